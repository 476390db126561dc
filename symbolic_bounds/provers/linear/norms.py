"""The Cauchy–Schwarz, triangle and operator-norm inequalities, at the vectors in sight."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import Form, add, scale, word_term
from ...kernel.membership import is_square
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.sorts import UNIT
from ...language.terms import ONE, Term, node
from ..core.arithmetic import by_arithmetic
from ..core.building import operands
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from .sight import Sight, atoms_of, operator_norm_of

Facts = Iterator[Proof | None]
# For each operator, the fact about its norm, and that fact's names for the arguments.
_OPERATOR_NORMS = {
    "matmul": (Cite.operator_norm_product, "AB"),
    "matrix_add": (Cite.operator_norm_sum, "AB"),
    "scale": (Cite.operator_norm_multiple, "cA"),
    "transpose": (Cite.operator_norm_transpose, "A"),
    "matrix_power": (Cite.operator_norm_power, "Ak"),
}


def _for_shape(context: Context, of_vectors: Cite, of_matrices: Cite, x: Term, y: Term) -> Proof | None:
    if x.sort.rows.kind != "dimension":
        return None
    return context.use(of_vectors if x.sort.is_vector else of_matrices, ROUTINE, x=x, y=y)


def squared_bounds(sight: Sight) -> Facts:
    """`norm(x) <= c` as a bound on `inner(x, x)`, and the same for an equation."""
    context = sight.context
    for fact in sight.statements[1:]:
        left, right = fact.args
        has_norm = any(atom.op == "norm" for atom in atoms_of(context, fact))
        is_plain = has_norm and all(len(context.normal_form(side)) <= 1 for side in fact.args)
        if is_plain and fact in context.known and fact.op != "ne" and context.by_sign(left >= 0):
            yield by_arithmetic(context, node("eq" if fact.op == "eq" else "le", left**2, right**2), OBVIOUS)


def _lengths(sight: Sight) -> list[Term]:
    """The vectors whose length is in sight, and the summands of those sums that a matrix acts in."""
    parts = (part for whole in sight.measured for part in operands("matrix_add", whole) if part != whole)
    acted = [part for part in parts if any(each.sort.is_square for each in part.subterms())]
    products = (each.args for each in sight.measured if each.op == "matmul" and each.args[0].op == "matrix_add")
    acted += [part * vector for matrix, vector in products for part in operands("matrix_add", matrix)]
    return sight.distinct((*sight.measured, *acted))


def cauchy_schwarz(sight: Sight) -> Facts:
    context, lengths = sight.context, _lengths(sight)
    products = [part for part in sight.written if part.op == "matmul" and part.args[0].op == "transpose"]
    written = [(p.args[0].args[0], p.args[1]) for p in products if p.sort.is_numeric and not is_square(p)]
    known = {context.tidy(node("norm", each)) for each in lengths}
    acted = [pair for pair in written if any(context.tidy(node("norm", each)) in known for each in pair)]
    pairs = [(x, y) for x, y in combinations(lengths, 2) if x.sort == y.sort]
    pairs = [(x, y) for x, y in pairs if _is_wanted(sight, inner(x, y))]
    for x, y in dict.fromkeys([*acted, *pairs][:8]):
        yield _for_shape(context, Cite.cauchy_schwarz_vectors, Cite.cauchy_schwarz_matrices, x, y)


def _is_wanted(sight: Sight, product: Term) -> bool:
    """Whether all its cross terms are in sight."""
    crossing = [atom for atom in atoms_of(sight.context, product) if atom.op in ("matmul", "trace")]
    return bool(crossing) and all(atom in sight.atoms for atom in crossing) and not all(map(is_square, crossing))


def combination(whole: Form, parts: Sequence[Form]) -> list[poly.Poly] | None:
    """Coefficients with which the parts add up to the whole, when they can be read off one word at a time."""
    found: dict[int, poly.Poly] = {}
    while len(found) < len(parts):
        rest = [k for k in range(len(parts)) if k not in found]
        alone = ((k, w) for k in rest for w in parts[k] if all(w not in parts[j] for j in rest if j != k))
        if (first := next(alone, None)) is None or first[1] not in whole:
            return None
        k, word = first
        found[k] = poly.divide_out(poly.multiply(whole[word], poly.inverse(parts[k][word])))
        whole = add(whole, scale(parts[k], poly.scale(found[k], -1)))
        whole = {word: c for word, c in whole.items() if poly.together(c)[0]}
    return None if whole else [found[k] for k in range(len(parts))]


def decompositions(
    context: Context, whole: Term, among: Sequence[Term], least: int = 2
) -> Iterator[list[tuple[Term, Term]]]:
    """`whole` as a sum of multiples of up to four of the others."""
    form = context.normal_form.matrices
    others = [each for each in among if each != whole and each.sort == whole.sort]
    for parts in (parts for size in range(least, 5) for parts in combinations(others[:8], size)):
        if (factors := combination(form(whole), [form(part) for part in parts])) is not None:
            yield [(expand(poly.to_term(c)), part) for c, part in zip(factors, parts, strict=True)]


def triangles(sight: Sight) -> Facts:
    context, lengths = sight.context, _lengths(sight)
    plain = [each for each in lengths if sight.meets(node("norm", each))]
    for whole in lengths if plain else ():
        for multiples in list(decompositions(context, whole, lengths))[:2]:
            total, *parts = (c * part for c, part in multiples)
            for part in parts:
                yield _for_shape(context, Cite.triangle_vectors, Cite.triangle_matrices, total, part)
                total = total + part


def stretches(sight: Sight) -> Facts:
    """A matrix lengthens a vector by at most its operator norm, and by at most its Frobenius norm."""
    context, form = sight.context, sight.context.normal_form.matrices
    operators = [matrix for part in sight.written if (matrix := operator_norm_of(part)) is not None]
    frobenius = [each for each in sight.measured if not each.sort.is_vector and each.sort.rows.kind == "dimension"]
    written = [part for part in sight.written if part.op == "matmul" and part.sort.is_vector]
    words = [word for each in (*sight.measured, *written) if each.sort.is_vector for word in form(each)]
    splits = [part.args for part in written]
    splits += [(word_term(w[j:k]), word_term(w[k:])) for w in words for k in range(1, len(w)) for j in range(k)]
    for matrix, vector in dict.fromkeys(splits) if operators or frobenius else ():
        for name, measured in ((Cite.operator_norm_bound, operators), (Cite.frobenius_bound, frobenius)):
            for same in (each for each in measured if each.sort == matrix.sort and form(each) == form(matrix)):
                yield context.use(name, ROUTINE, A=same, x=vector)
    for matrix in operators:
        for whole in (each for each in sight.measured if each.sort.is_vector and each.sort.rows == matrix.sort.rows):
            yield from _through_sum(context, matrix, whole, sight)


def symmetric_forms(sight: Sight) -> Facts:
    """A quadratic form is at most the operator norm, at the vectors in sight."""
    context = sight.context
    squares = [
        matrix for part in sight.written if (matrix := operator_norm_of(part)) is not None and matrix.sort.is_square
    ]
    pairs = [(a, x) for a in squares for x in sight.vectors if x.sort.is_vector and x.sort.rows == a.sort.rows]
    for matrix, vector in pairs:
        own = atoms_of(context, expand(inner(vector, matrix * vector)))
        if any(atom in atoms_of(context, sight.goal) and not is_square(atom) for atom in own):
            yield context.use(Cite.operator_norm_form, ROUTINE, A=matrix, x=vector)


def _through_sum(context: Context, matrix: Term, whole: Term, sight: Sight) -> Facts:
    """The same where the product has been multiplied out."""
    for vector in (each for each in sight.measured if each.sort.is_vector and each.sort.rows == matrix.sort.columns):
        if context.tidy(node("norm", matrix * vector)) == context.tidy(node("norm", whole)):
            yield context.use(Cite.operator_norm_bound, ROUTINE, A=matrix, x=vector)


def sums_of_vectors(sight: Sight) -> Facts:
    for whole in (part for part in sight.written if part.op == "matrix_sum" and part.sort.is_vector):
        if sight.meets(node("norm", whole)) or sight.meets(inner(whole, whole)):
            for name in (Cite.norm_of_sum, Cite.norm_of_sum_squared):
                yield sight.context.use(name, ROUTINE, u=whole.args[0], m=whole.args[1], n=whole.args[2])


def operator_norms(sight: Sight) -> Facts:
    """The operator norm of a sum, a product, a power or a transpose, by those of its parts."""
    context, wholes = (
        sight.context,
        [matrix for part in sight.written if (matrix := operator_norm_of(part)) is not None],
    )
    powers = (part for part in sight.written if part.op == "matrix_power" and part.args[0] in wholes)
    for whole in (wholes := list(dict.fromkeys((*wholes, *powers)))):
        name, parts = _OPERATOR_NORMS.get(whole.op, (None, ""))
        if name and all(UNIT not in arg.sort.parts for arg in whole.args):
            yield context.use(name, ROUTINE, **dict(zip(parts, whole.args, strict=True)))
            wholes += [arg for arg in whole.args if arg.sort.is_matrix and arg not in wholes]


def other_norms(sight: Sight) -> Facts:
    """The triangle and Hölder inequalities for functions that are known to be norms."""
    context = sight.context
    values = [
        part for part in sight.written if part.op == "app" and part.args[1].sort.is_vector and part.sort.is_numeric
    ]
    values = [part for part in values if context.by_sign(node("is_norm", part.args[0]))][:8]
    for size, whole in (value.args for value in values):
        others = [other.args[1] for other in values if other.args[0] == size]
        for (c, total), *parts in list(decompositions(context, whole, others, 1))[:2]:
            yield context.use(Cite.norm_combination, ROUTINE, N=size, a=c, x=total, b=0, y=total)
            for b, part in parts:
                yield context.use(Cite.norm_combination, ROUTINE, N=size, a=c, x=total, b=b, y=part)
                c, total = ONE, c * total + b * part
    for (size, x), (dual, y) in permutations([value.args for value in values], 2):
        if x.sort == y.sort and context.by_sign(node("dual_norms", size, dual)) and sight.meets(inner(x, y)):
            yield context.use(Cite.holder_dual_norms, ROUTINE, N=size, M=dual, x=x, y=y)


def vanishing(context: Context, goal: Term, level: int) -> Proof | None:
    """Two vectors are equal when their distance is 0; and one that is not 0 has a positive length."""
    if goal.op == "eq" and goal.args[0].sort.is_vector:
        return context.use(Cite.norm_definite, ROUTINE, x=goal.args[0], y=goal.args[1])
    return None


def describe_norm(context: Context, leaf: Term) -> None:
    for fact in [fact for fact in context.known if fact.op == "ne" and fact.args[0].sort == leaf.args[0].sort]:
        if fact.args[0].sort.is_vector:
            context.add(context.use(Cite.norm_positive, OBVIOUS, x=fact.args[0], y=fact.args[1]))
