"""Operator norms that are tied to other matrices in sight: by Weyl's inequality, as inverses, sums or products."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import add, form_term, word_term
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.sorts import UNIT, matrix_sort
from ...language.terms import TWO, Term, node, number
from ..core.arithmetic import by_arithmetic
from ..core.building import combined, operands, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from .definite import semidefinite
from .equations import identity
from .magnitudes import as_numbers
from .quadratic import by_squares
from .sight import Sight, has_matrices, operator_norm_of

Facts = Iterator[Proof | None]


def _operators(sight: Sight) -> list[Term]:
    return list(dict.fromkeys(matrix for part in sight.written if (matrix := operator_norm_of(part)) is not None))[:6]


def _is_same(context: Context, first: Term, second: Term) -> bool:
    form = context.normal_form.matrices
    return first.sort == second.sort and form(expand(first)) == form(expand(second))


def moved_eigenvalues(sight: Sight) -> Facts:
    context, operators = sight.context, _operators(sight)
    inside = (part.args[0] for part in sight.written if part.op == "lambda_max" and operator_norm_of(part) is None)
    plain = [each.args[1] if each.op == "scale" and each.args[0] == number(-1) else each for each in inside]
    plain += [each.args[0] for each in operators if each.op == "matrix_power"]
    for a, b in permutations(list(dict.fromkeys(plain))[:4], 2) if operators else ():
        for change in (each for each in operators if a.sort == b.sort and _is_same(context, each, a - b)):
            yield context.use(Cite.weyl, ROUTINE, A=a, B=b, M=change)


def _floors(context: Context, matrix: Term) -> Iterator[Term]:
    """What its eigenvalues may be at least: its multiple of the identity, or what a hypothesis takes off it."""
    form = context.normal_form.matrices
    if () in form(matrix):
        yield expand(poly.to_term(form(matrix)[()]))
    for known in (each for each in semidefinite(context) if each.sort == matrix.sort):
        rest = form(expand(matrix - known))
        if rest.keys() == {()} and not has_matrices(floor := expand(poly.to_term(rest[()]))):
            yield floor
    if context.by_sign(node("symmetric", matrix)):
        yield expand(node("lambda_min", matrix))


def _inverse_bounds(context: Context, inverse: Term) -> Facts:
    matrix = inverse.args[0]
    for floor in dict.fromkeys(_floors(context, matrix)) if inverse.args[1] == number(-1) else ():
        sign = (
            context.by_sign(floor > 0)
            or as_numbers(context, expand(floor > 0), 30)
            or context.prove(floor > 0, OBVIOUS)
        )
        yield sign
        yield sign and _about(context, matrix).use(Cite.inverse_below_form, ROUTINE, sign, A=matrix, c=floor)


def inverses(sight: Sight) -> Facts:
    """The length of an inverse times a vector."""
    context = sight.context
    for inverse, vector in (each.args for each in sight.measured if each.op == "matmul" and each.sort.is_vector):
        for shown in filter(None, _inverse_bounds(context, inverse)) if inverse.op == "matrix_power" else ():
            if inverse in surface(shown.conclusion):
                bound = shown.conclusion.args[1]
                yield context.use(Cite.operator_norm_at_a_vector, ROUTINE, shown, A=inverse, x=vector, c=bound)


def composed(sight: Sight) -> Facts:
    """One operator in sight that is, up to its sign, a product or a sum of others."""
    context, operators = sight.context, _operators(sight)
    for whole in (each for each in operators if each.sort.is_square and len(operators) > 2):
        others = [each for each in operators if each != whole and each.sort.is_square and each.sort == whole.sort]
        for parts, sign in product((*permutations(others[:4], 2), *permutations(others[:4], 3)), (1, -1)):
            first, last = expand(combined("mul", parts[:-1])), parts[-1]
            if _is_same(context, sign * first * last, whole):
                yield context.use(Cite.operator_norm_of_product, ROUTINE, M=whole, c=sign, A=first, B=last)
                yield context.use(Cite.operator_norm_product, ROUTINE, A=parts[0], B=parts[1]) if parts[2:] else None
            for other in (1, -1) if len(parts) == 2 else ():
                if _is_same(context, sign * first + other * last, whole):
                    yield context.use(Cite.operator_norm_of_sum, ROUTINE, M=whole, a=sign, A=first, b=other, B=last)


def frobenius_products(sight: Sight) -> Facts:
    """Where the operator norm of a first or a last factor is in sight."""
    context, operators = sight.context, _operators(sight)
    wholes = [each for each in sight.measured if UNIT not in each.sort.parts]
    for word in (word for each in wholes if operators for word in context.normal_form.matrices(each)):
        for left, right in ((word_term(word[:k]), word_term(word[k:])) for k in range(1, len(word))):
            if UNIT not in left.sort.parts and any(_is_same(context, left, each) for each in operators):
                yield context.use(Cite.frobenius_product, ROUTINE, A=left, B=right)
            if UNIT not in left.sort.parts and any(_is_same(context, right, each) for each in operators):
                yield context.use(Cite.frobenius_product, ROUTINE, A=right.T, B=left.T)
                yield context.use(Cite.operator_norm_transpose, ROUTINE, A=right)


def _acting(context: Context, whole: Term, vector: Term) -> Term | None:
    """The matrix that takes one vector to the other."""
    form = context.normal_form.matrices
    for last, size in list(form(vector).items())[:1]:
        ending = {word[: -len(last)]: c for word, c in form(whole).items() if word[-len(last) :] == last}
        parts = add(*({word: poly.multiply(c, poly.inverse(size))} for word, c in ending.items()))
        if any(parts) and whole.sort == vector.sort:
            matrix = expand(form_term(parts, matrix_sort(whole.sort.rows, whole.sort.rows)))
            return matrix if _is_same(context, matrix * vector, whole) else None
    return None


def _root(side: Term, is_squared: bool) -> Term | None:
    if not is_squared:
        return side
    squares = operands("mul", side)
    is_square = all(each.op == "pow" and each.args[1] == TWO for each in squares)
    return combined("mul", [each.args[0] for each in squares]) if is_square else None


def contracted(context: Context, goal: Term, level: int) -> Proof | None:
    """`norm(M*x) <= c*norm(x)` for a symmetric M, such as a gradient step on a quadratic, by its quadratic form."""
    if goal.op != "le" or not any(part.sort.is_square for part in surface(goal.args[0])):
        return None
    left, right = (_root(side, goal.args[0].op == "pow") for side in goal.args)
    if left is None or right is None or left.op != "norm" or not left.args[0].sort.is_vector:
        return None
    *others, length = sorted(operands("mul", right), key=lambda each: each.op == "norm")
    if length.op != "norm" or not length.args[0].sort.is_vector or not context.first_time("contracted", goal):
        return None
    vector, bound = length.args[0], combined("mul", others or [number(1)])
    if (matrix := _acting(context, left.args[0], vector)) is None or not context.prove(
        node("symmetric", matrix), ROUTINE
    ):
        return None
    with context.budget.share(500):
        inner = context.child()
        if inner.add(_between(context, matrix, bound)):
            stretch = inner.use(Cite.operator_norm_at_a_vector, ROUTINE, A=matrix, x=vector, c=bound)
            same = stretch and identity(inner, node("eq", stretch.conclusion.args[0], left))
            shown = same and stretch and by_arithmetic(inner, left <= right, ROUTINE, stretch, same)
            return shown and by_arithmetic(inner, goal, ROUTINE, shown)
    return None


def _about(context: Context, *matrices: Term) -> Context:
    """Without the facts about other vectors and matrices, and those about operator norms."""
    inner, names = Context(context.search), frozenset().union(*(each.free for each in matrices))
    inner.local, inner.done = context.local, {("at each vector",), ("by bounds",), ("as numbers",)}
    for fact, proof in context.known.items():
        others = (name for name in fact.free - names if any(part.is_matrix for part in (name.sort, *name.sort.parts)))
        if next(others, None) is None and all(operator_norm_of(part) is None for part in fact.subterms()):
            inner.add(proof, derived=fact in context.derived)
    return inner


def _between(context: Context, matrix: Term, bound: Term) -> Proof | None:
    return _about(context, matrix).use(Cite.operator_norm_between, SEARCH, A=matrix, c=bound)


def _beside_the_rest(goal: Term, length: Term) -> Term | None:
    """The c of `length*a <= c*a`."""
    left, right = (list(operands("mul", side)) for side in goal.args)
    for each in left if length in left else ():
        if each != length and each not in right:
            return None
        right = [other for other in right if other != each]
    return combined("mul", right or [number(1)]) if length in left and all(not has_matrices(c) for c in right) else None


def by_bounds(context: Context, goal: Term, level: int) -> Proof | None:
    """Bounds each operator norm by itself, and ends among numbers."""
    roots = [part for part in surface(goal) if part.op == "pow" and operator_norm_of(part.args[0]) is not None]
    if goal.op != "le" or not roots or ("by bounds",) in context.done or not context.first_time("bounds", goal):
        return None
    inner = context.child(("by bounds",))
    with context.budget.share(500):
        sight = Sight(inner, goal)
        for proof in (*moved_eigenvalues(sight), *composed(sight)):
            inner.add(proof)
        if len(inner.known) > len(context.known) and (proof := as_numbers(inner, goal, 60)):
            return proof
        count = len(inner.known)
        for root in roots:
            matrix, bound = root.args[0].args[0].args[1], _beside_the_rest(goal, root)
            if matrix.op == "matrix_power":
                for proof in _inverse_bounds(inner, matrix):
                    inner.add(proof)
            elif bound is not None and matrix.sort.is_square and context.prove(node("symmetric", matrix), ROUTINE):
                inner.add(_between(context, matrix, bound))
        return as_numbers(inner, goal, 120) if len(inner.known) > count else None
    return None


def within_the_norm(context: Context, goal: Term, level: int) -> Proof | None:
    """A quadratic form, where the operator norm of its matrix has a stated bound."""
    vectors = [name for name in goal.free if name.sort.is_vector] if goal.op == "le" else []
    if len(vectors) != 1 or any(part.op == "norm" or part.op == "lambda_max" for part in surface(goal)):
        return None
    bounds = [fact for fact in context.known if fact.op == "le" and fact.args[0].op == "pow"]
    for fact in bounds if context.first_time("within the norm", goal) else ():
        matrix = operator_norm_of(fact.args[0].args[0])
        if matrix is None or not matrix.sort.is_square or matrix.sort.rows != vectors[0].sort.rows:
            continue
        lasts = {word[-1] for word in context.normal_form.matrices(matrix) if word}
        roots = [last.base for last in lasts if last.exponent == number(Fraction(-1, 2))]  # it is whitened by those
        inner = _about(context, goal, matrix)
        with context.budget.share(150):
            for vector in (vectors[0], *(node("matrix_sqrt", each) * vectors[0] for each in roots)):
                known = context.known[fact]
                inner.add(inner.use(Cite.form_within_norm, ROUTINE, known, A=matrix, x=vector, c=fact.args[1]))
            if proof := by_squares(inner, goal):
                return proof
    return None
