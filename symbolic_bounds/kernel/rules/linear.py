"""What the normal form of matrices does not give: positivity of inner products, and passage through binders."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from ...language.binding import bind, fresh, open_binder
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.linear_signatures import SCALAR_FORMS
from ...language.sorts import INTEGER, REAL, UNIT, Sort
from ...language.terms import Term, node, size_of
from ..proofs import rule
from .logic import follows

# The arguments in which each operator is linear.
_LINEAR_IN = {"matmul": (0, 1), "scale": (1,), "transpose": (0,), "trace": (0,), "entry": (0,)}
OVER_MATRICES = ("matrix_sum", "matrix_mean", "matrix_condexp")


def quadratic_form(vectors: Sequence[Term], coefficients: Sequence[Term]) -> tuple[Term, Term]:
    """That a form is not negative on the line, and at the vectors. The coefficients are those of the pairs i <= j."""
    taken = [free for coefficient in coefficients for free in coefficient.free]
    points = [fresh(f"a{k}", REAL, taken) for k in range(len(vectors))]
    pairs = [(i, j) for i in range(len(vectors)) for j in range(i, len(vectors))]
    terms = list(zip(coefficients, pairs, strict=True))
    on_line = reduce(Term.__add__, (c * (points[i] * points[j]) for c, (i, j) in terms)) >= 0
    for point in points:
        on_line = node("forall", bind(point, on_line))
    return expand(on_line), expand(
        reduce(Term.__add__, (c * inner(vectors[i], vectors[j]) for c, (i, j) in terms)) >= 0
    )


@rule("on_the_line")
def _on_the_line(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """A quadratic form in vectors is the sum of its values at their entries."""
    vectors, coefficients = data
    on_line, at_vectors = quadratic_form(vectors, coefficients)
    needs = (on_line, *(node("finite", part) for part in (*vectors, *coefficients)))
    return conclusion == at_vectors and all(follows(need, premises) for need in needs)


def tested(claim: Term) -> Term:
    """An equation of matrices, or the finiteness of a sum or a mean, said of its inner product with each matrix."""
    first = claim.args[0]
    probe = fresh("v", first.sort, claim.free)
    if claim.op == "eq":
        each = node("eq", inner(probe, first), inner(probe, claim.args[1]))
    else:
        each = node("finite", passed_through(bind(probe, probe), first, probe))
    return expand(node("forall", bind(probe, each)))


def tested_surely(claim: Term) -> Term | None:
    """An almost-sure equation of matrices, said of its inner product with each matrix."""
    point, equation = open_binder(claim.args[0], claim.free)
    if equation.op != "eq" or not equation.args[0].sort.is_matrix:
        return None
    probe = fresh("v", equation.args[0].sort, (point, *claim.free))
    each = node("eq", *(inner(probe, side) for side in equation.args))
    return expand(node("forall", bind(probe, node("ae", bind(point, each), claim.args[1]))))


@rule("entrywise")
def _entrywise(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    first = conclusion.args[0]
    if conclusion.op == "ae":  # a basis is finite, and so is the number of null sets
        return list(premises) == [tested_surely(conclusion)]
    is_about = (
        first.sort.is_matrix if conclusion.op == "eq" else conclusion.op == "finite" and first.op in OVER_MATRICES
    )
    return is_about and list(premises) == [tested(conclusion)]


def is_linear(body: Term, point: Term) -> bool:
    holding = [k for k, arg in enumerate(body.args) if point in arg.free]
    through = len(holding) == 1 and holding[0] in _LINEAR_IN.get(body.op, ())
    return body == point or (through and is_linear(body.args[holding[0]], point))


def passed_through(function: Term, whole: Term, probe: Term | None = None) -> Term:
    """A sum or a mean with `function` applied inside it, and then its inner product with `probe`."""
    point, body = open_binder(whole.args[0], (*function.free, *(probe.free if probe is not None else ())))
    value = function(body) if probe is None else inner(probe, function(body))
    return expand(node(SCALAR_FORMS[whole.op], bind(point, value), *whole.args[1:]))


@rule("linear_map")
def _linear_map(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """A linear map passes through a finite sum or mean. Conditional means agree only almost surely."""
    function, whole = data
    point, body = open_binder(function)
    if whole.op not in ("matrix_sum", "matrix_mean") or not is_linear(body, point):
        return False
    outside = expand(function(whole))
    is_equation = conclusion == node("eq", outside, passed_through(function, whole))
    return is_equation and follows(node("finite", outside), premises)


def unfolded(term: Term) -> tuple[Term, list[Term]] | None:
    """A trace, an inner product or an entry of a product, by entries; and the conditions for that."""
    k = fresh("k", INTEGER, term.free)

    def at(matrix: Term, row: Term | None, column: Term | None) -> Term:
        if matrix.op == "transpose":
            return at(matrix.args[0], column, row)
        return node("entry", matrix, *(index for index in (row, column) if index is not None))

    def total(body: Term, over: Sort) -> Term:
        return expand(node("sum", bind(k, body), 1, size_of(over)))

    needs, whole = [node("finite", term)], term.args[0] if term.op in ("entry", "trace") else term
    if not term.sort.is_numeric or term.op not in ("entry", "trace", "matmul"):
        return None
    if term.op == "trace":
        return total(at(whole, k, k), whole.sort.rows), needs
    indices = iter(term.args[1:])
    row, column = (
        None if term is whole or side == UNIT else next(indices) for side in whole.sort.parts or (UNIT, UNIT)
    )
    for index, side in zip((row, column), whole.sort.parts, strict=False):
        needs += [] if index is None else [node("le", 1, index), index <= size_of(side)]
    if whole.op == "matmul":
        left, right = whole.args
        if left.sort.columns == UNIT:
            return at(left, row, None) * at(right, None, column), needs
        return total(at(left, row, k) * at(right, k, column), left.sort.columns), needs
    if whole.op == "transpose":
        return at(whole, row, column), needs
    if whole.op == "identity":
        return node("indicator", node("eq", *term.args[1:])), needs
    return (expand(whole.args[0](term.args[1])), needs) if whole.op == "vector_of" else None


@rule("written_out")
def _written_out(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    found = unfolded(conclusion.args[0]) if conclusion.op == "eq" else None
    return found is not None and found[0] == conclusion.args[1] and all(follows(need, premises) for need in found[1])
