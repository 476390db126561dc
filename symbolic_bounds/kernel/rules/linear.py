"""What the normal form of matrices does not give: positivity of inner products, and passage through binders."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from ...language.binding import bind, fresh, open_binder
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.linear_signatures import SCALAR_FORMS
from ...language.sorts import REAL
from ...language.terms import Term, node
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


@rule("entrywise")
def _entrywise(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    first = conclusion.args[0]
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
