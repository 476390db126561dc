"""Vectors, matrices and functions of vectors, for writing formulas in Python. `+`, `*`, `/` and `**` work on them."""

from collections.abc import Callable

from ..binding import bind
from ..errors import SortError
from ..notation import Draw, lam
from ..sorts import UNIT, Sort, dimension_sort, matrix_sort
from ..terms import BASE, OMEGA, Term, TermLike, as_term, dimension_token, node, size_of, variable

Dimension = Term | int | str


def dimension(name: str) -> Term:
    """An integer of at least 1 that can be the length of a vector."""
    return size_of(dimension_of(name))


def dimension_of(size: Dimension) -> Sort:
    if isinstance(size, Term) and size.op == "dimension":
        return size.args[0].sort
    text = str(size.data if isinstance(size, Term) and size.op == "num" else size)
    if text.isdecimal() and int(text) > 0:
        return dimension_sort(str(int(text)))
    if isinstance(size, str) and size and not size.isdecimal():
        return dimension_sort(size)
    raise SortError(f'a dimension is a positive whole number or a `dimension("d")`, and {text} is not one')


def vector_space(size: Dimension) -> Sort:
    """The sort of a vector, for `sequence`, `function`, `random` and `distribution`."""
    return matrix_sort(dimension_of(size), UNIT)


def matrix_space(rows: Dimension, columns: Dimension) -> Sort:
    return matrix_sort(dimension_of(rows), dimension_of(columns))


def vector(name: str, size: Dimension, latex: str | None = None) -> Term:
    return variable(name, vector_space(size), latex)


def vectors(names: str, size: Dimension) -> tuple[Term, ...]:
    return tuple(vector(name, size) for name in names.split())


def matrix(name: str, rows: Dimension, columns: Dimension, latex: str | None = None) -> Term:
    return variable(name, matrix_space(rows, columns), latex)


def identity(size: Dimension) -> Term:
    return node("identity", dimension_token(dimension_of(size)))


def vector_of(entry: TermLike, index: Term, size: Dimension) -> Term:
    """The vector with that entry at each index from 1."""
    return node("vector_of", lam(index, entry), dimension_token(dimension_of(size)))


def norm(value: Term, order: TermLike | None = None) -> Term:
    """A vector's Euclidean norm or p-norm; a matrix's operator norm."""
    if order is not None and (value.sort.is_vector or as_term(order) != as_term(2)):
        return node("p_norm", value, order)
    return node("norm" if UNIT in value.sort.parts else "operator_norm", value)


def frobenius(value: Term) -> Term:
    return node("norm", value)


def covariance(value: Term, draw: Draw | None = None) -> Term:
    return node("covariance", *((lam(draw.bound, value), draw.law) if draw else (bind(OMEGA, value), BASE)))


def _operator(op: str) -> Callable[..., Term]:
    return lambda *arguments: node(op, *arguments)


transpose, inverse, trace, det = map(_operator, ("transpose", "inverse", "trace", "det"))
lambda_max, lambda_min, weighted_norm = map(_operator, ("lambda_max", "lambda_min", "weighted_norm"))
symmetric, psd, pd, invertible = map(_operator, ("symmetric", "psd", "pd", "invertible"))
loewner, strict_loewner, is_norm, dual_norms = map(_operator, ("loewner", "strict_loewner", "is_norm", "dual_norms"))
grad, hessian, bregman, projection = map(_operator, ("grad", "hessian", "bregman", "projection"))
differentiable, smooth, lipschitz = map(_operator, ("differentiable", "smooth", "lipschitz"))
strongly_convex, convex_set = map(_operator, ("strongly_convex", "convex_set"))
subgradient, minimiser = map(_operator, ("subgradient", "minimiser"))
