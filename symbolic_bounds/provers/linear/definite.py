"""Semidefinite matrices: their quadratic forms, traces, determinants and extreme eigenvalues."""

from collections.abc import Iterator
from fractions import Fraction

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import word_term
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.terms import ZERO, Term, dimension_token, node, number
from ..core.arithmetic import by_arithmetic
from ..core.building import is_linear_algebra, is_order, operands, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.instantiation import specialise
from .sight import Sight, atoms_of, has_matrices, is_semidefinite, operator_norm_of, word_of

Facts = Iterator[Proof | None]


def _about_each_vector(context: Context) -> list[Proof]:
    return [p for fact, p in context.known.items() if fact.op == "forall" and fact.args[0].sort.domain.is_vector]


def semidefinite(context: Context) -> list[Term]:
    """The matrices that are known to be positive semidefinite."""
    bodies = (proof.conclusion.args[0].args[0] for proof in _about_each_vector(context))
    forms = (
        body.args[1] for body in bodies if body.op == "le" and body.args[0] == ZERO and body.args[1].op == "matmul"
    )
    matrices = (form.args[1].args[0] for form in forms if form.args[1].op == "matmul")
    return [each for each in matrices if not each.loose and each.sort.is_square and context.by_sign(node("psd", each))]


def parts_of_inverted(sight: Sight) -> Facts:
    """A semidefinite summand of an inverted matrix bounds that inverse."""
    for power in (part for part in sight.written if part.op == "matrix_power" and part.args[0].op == "matrix_add"):
        for part in operands("matrix_add", power.args[0]):
            if is_semidefinite(sight.context, part):
                yield sight.context.by_sign(node("psd", part))


def quadratic_forms(sight: Sight) -> Facts:
    """What holds of every vector, at those in sight where it speaks of the same products."""
    context = sight.context
    for general in _about_each_vector(context):
        body = general.conclusion.args[0]
        for vector in (each for each in sight.vectors if each.sort == body.sort.domain):
            instance = expand(body(vector))
            instance = instance.args[1] if instance.op == "implies" else instance
            if not is_order(instance) or instance in context.known:
                continue
            atoms = [atom for atom in atoms_of(context, instance) if has_matrices(atom)]
            if any(
                atom in sight.atoms
                for atom in [a for a in atoms if len(word_of(context, a)) > 2 or a.op == "lambda_max"] or atoms
            ):
                yield specialise(context, general, [vector], ROUTINE)


def strict_forms(sight: Sight) -> Facts:
    context = sight.context
    for matrix in semidefinite(context) if sight.goal.op in ("lt", "ne") else ():
        for vector in (each for each in sight.vectors if each.sort.is_vector and each.sort.rows == matrix.sort.rows):
            is_strict = context.by_sign(node("norm", vector) > 0) and context.by_sign(node("invertible", matrix))
            if is_strict and sight.meets(inner(vector, matrix * vector)):
                yield context.use(Cite.definite_form, ROUTINE, A=matrix, x=vector)


def weighted_products(sight: Sight) -> Facts:
    """Cauchy–Schwarz in the inner product of a definite matrix, where weighted lengths stand under roots."""
    context = sight.context
    roots = [part.args[0] for part in sight.written if part.op == "pow" and part.args[1].op == "num"]
    forms = [form.args[1].args for form in roots if form.op == "matmul" and form.args[1].op == "matmul"]
    halves = [node("matrix_sqrt", a) * x for a, x in forms if a.sort.is_square and is_semidefinite(context, a)]
    for k, first in enumerate(halves):
        for second in (each for each in halves[:k] if each.sort == first.sort and sight.meets(inner(each, first))):
            yield context.use(Cite.cauchy_schwarz_vectors, ROUTINE, x=first, y=second)


def traces(sight: Sight) -> Facts:
    """The trace of a product of two semidefinite matrices is not negative."""
    context = sight.context
    words = [word for atom in sight.atoms if atom.op == "trace" and (word := word_of(context, atom))]
    for matrix in semidefinite(context) if words else ():
        others = [node("identity", dimension_token(matrix.sort.rows))]
        for own in context.normal_form.matrices(matrix):
            turns = (word[k:] + word[:k] for word in words for k in range(len(word)))
            others += [word_term(w[len(own) :]) for w in turns if own and w[: len(own)] == own and len(w) > len(own)]
        for other in dict.fromkeys(each for each in others if each.sort == matrix.sort):
            if sight.meets(node("trace", matrix * other)):
                yield context.use(Cite.trace_of_product, ROUTINE, A=matrix, B=other)


def _is_compared(goal: Term, smaller: Term, larger: Term) -> bool:
    sides = zip(goal.args, (smaller, larger), strict=True)
    return goal.op == "le" and all(node("det", matrix) in surface(side) for side, matrix in sides)


def determinants(sight: Sight) -> Facts:
    context = sight.context
    matrices = list(dict.fromkeys(part.args[0] for part in sight.written if part.op == "det"))
    has_trace = any(part.op == "trace" for part in sight.written)
    for matrix in matrices[:4]:
        if has_trace:
            yield context.use(Cite.det_trace, ROUTINE, A=matrix)
            yield context.use(Cite.log_det_trace, ROUTINE, A=matrix)
        for larger in (each for each in matrices[:4] if each != matrix and each.sort == matrix.sort):
            if _is_compared(sight.goal, matrix, larger):
                yield context.use(Cite.det_monotone, ROUTINE, A=matrix, B=larger)


def forms_and_traces(sight: Sight) -> Facts:
    """A semidefinite matrix stretches no vector by more than its trace."""
    context = sight.context
    for matrix in (each for each in semidefinite(context) if sight.meets(node("trace", each))):
        for vector in (each for each in sight.vectors if each.sort.is_vector and each.sort.rows == matrix.sort.rows):
            if sight.meets(inner(vector, matrix * vector)):
                yield context.use(Cite.form_below_trace, ROUTINE, A=matrix, x=vector)


def _negated(matrix: Term) -> Term | None:
    return matrix.args[1] if matrix.op == "scale" and matrix.args[0] == number(-1) else None


def _is_definite(context: Context, matrix: Term) -> bool:
    return is_semidefinite(context, matrix) and context.prove(node("invertible", matrix), ROUTINE) is not None


def eigenvalues(sight: Sight) -> Facts:
    context, extremes = sight.context, [part for part in sight.written if part.op == "lambda_max"]
    for gram in (part for part in extremes if operator_norm_of(part) is not None):
        is_traced = any(atom.op == "trace" and len(word_of(context, atom)) > 2 for atom in sight.atoms)
        yield context.use(Cite.rayleigh_bound, ROUTINE, A=gram.args[0]) if is_traced else None
    is_mixed = len({operator_norm_of(part) is None for part in extremes}) == 2
    for part in extremes:
        matrix, inside = part.args[0], operator_norm_of(part)
        plain = (each.args[0] for each in extremes if operator_norm_of(each) is None)
        is_own = inside is not None and any(inside.free <= each.free for each in plain)
        if (
            inside is not None
            and inside.sort.is_square
            and (is_mixed or context.normal_form.knows(expand(node("symmetric", inside))))
        ):
            yield context.use(Cite.operator_norm_eigenvalue, ROUTINE, A=inside)
            yield (
                context.use(Cite.operator_norm_semidefinite, ROUTINE, A=inside)
                if (is_semidefinite(context, inside) if is_own else context.by_sign(node("psd", inside)))
                else None
            )
        matrix = matrix if inside is None else inside
        if matrix.op == "matrix_power" and matrix.args[1] == number(-1) and _is_definite(context, matrix.args[0]):
            yield context.use(Cite.eigenvalue_of_inverse, ROUTINE, A=matrix.args[0])


def describe_eigenvalue(context: Context, leaf: Term) -> None:
    if (inside := operator_norm_of(leaf)) is not None:
        context.add(context.use(Cite.operator_norm_defined, ROUTINE, A=inside))
        return
    if (matrix := _negated(leaf.args[0])) is not None and _is_definite(context, matrix):
        context.add(context.use(Cite.least_eigenvalue_positive, ROUTINE, A=matrix))
    context.add(context.use(Cite.rayleigh_bound, ROUTINE, A=leaf.args[0]))


def describe_determinant(context: Context, leaf: Term) -> None:
    with context.budget.share(300):
        if is_semidefinite(context, leaf.args[0]):
            context.add(context.use(Cite.det_nonnegative, ROUTINE, A=leaf.args[0]))
            context.prove(node("ne", leaf, 0), ROUTINE)


def invertible(context: Context, goal: Term, level: int) -> Proof | None:
    """A matrix whose inverse is known to exist, or whose quadratic form is positive."""
    if goal.op != "ne" or goal.args[0].op != "det" or goal.args[1] != ZERO or ("invertible",) in context.done:
        return None
    matrix = goal.args[0].args[0]
    if context.by_sign(node("finite", node("inverse", matrix))):
        return context.use(Cite.inverse_exists, OBVIOUS, A=matrix)
    for atom in (atom for atom in atoms_of(context, goal) if atom.op == "det" and atom != goal.args[0]):
        if context.tidy(atom.args[0]) not in (context.tidy(matrix), context.tidy(node("transpose", matrix))):
            context.prove(node("ne", atom, 0), level)
    if (proof := by_arithmetic(context, goal, ROUTINE)) is not None:
        return proof
    stated = (each for each in semidefinite(context) if all(part.op != "lambda_max" for part in surface(each)))
    is_bounded = any(each != matrix and matrix in surface(each) for each in stated)
    if (is_bounded or is_linear_algebra(matrix)) and context.first_time("positive form", matrix, *context.local):
        with context.budget.share(400):
            return context.child(("invertible",)).use(Cite.positive_invertible, ROUTINE, A=matrix)
    return None


def _isolated(context: Context, goal: Term, atom: Term, power: poly.Exponent) -> Term | None:
    """The c for which the goal says `atom**power <= c`."""
    gap = context.normal_form(expand(goal.args[1] - goal.args[0]))
    size = gap.get(((atom, power),))
    rest = {monomial: c for monomial, c in gap.items() if monomial != ((atom, power),)}
    if size is None or size > 0 or atom in poly.atoms(rest):
        return None
    return expand(poly.to_term(poly.scale(rest, -1 / size)))


def eigenvalue_bound(context: Context, goal: Term, level: int) -> Proof | None:
    """A bound on the largest eigenvalue, or on an operator norm, is one on the quadratic form at each vector."""
    leaves = [part for part in surface(goal) if part.op == "lambda_max"] if goal.op == "le" else []
    if not leaves or ("at each vector",) in context.done:
        return None
    for leaf in leaves:
        inside, (atom, *_) = operator_norm_of(leaf), atoms_of(context, leaf)
        bound = _isolated(context, goal, atom, 1 if inside is None else Fraction(1, 2))
        inner_context = context.child(("at each vector",))
        if bound is None:
            continue
        name, matrix = (
            (Cite.eigenvalue_at_most, leaf.args[0]) if inside is None else (Cite.operator_norm_at_most, inside)
        )
        if inside is not None and inside.sort.is_square and context.prove(node("symmetric", inside), ROUTINE):
            name = Cite.operator_norm_between
        if shown := inner_context.use(name, level, A=matrix, c=bound):
            return by_arithmetic(context, goal, ROUTINE, shown)
    eye = node("identity", dimension_token(leaves[0].args[0].sort.rows))
    gap = goal.args[1] - goal.args[0]
    shown = context.child(("at each vector",)).use(Cite.trace_of_product, level, A=gap * eye, B=eye)
    return shown and by_arithmetic(context, goal, ROUTINE, shown)
