"""Vectors of any dimension d. A vector is a real sequence, of which only the entries 1..d are read."""

from collections.abc import Callable

from .binding import fresh
from .errors import SortError
from .notation import equal, iid, lam, law, named, summation
from .sorts import INTEGER, REAL, carrier, sequence_sort
from .terms import OMEGA, Term, TermLike, as_term, node

VECTOR = sequence_sort(REAL)


def _vector(candidate: TermLike) -> Term:
    term = as_term(candidate)
    if carrier(term.sort) != VECTOR:
        raise SortError(f"a vector is a sequence of reals, and {term!r} is not one")
    return term


def _index(*terms: Term) -> Term:
    return fresh("k", INTEGER, [name for term in terms for name in term.free])


def _summed(name: str, latex: str, term: Callable[..., Term], dimension: TermLike, *vectors: TermLike) -> Term:
    size, arguments = as_term(dimension), [_vector(vector) for vector in vectors]
    k = _index(size, *arguments)
    return named(name, summation(term(*(vector[k] for vector in arguments)), (k, 1, size)), *arguments, latex=latex)


def squared_norm(x: TermLike, dimension: TermLike) -> Term:
    return _summed("squared_norm", r"\|#1\|^2", lambda a: a**2, dimension, x)


def squared_distance(x: TermLike, y: TermLike, dimension: TermLike) -> Term:
    return _summed("squared_distance", r"\|#1 - #2\|^2", lambda a, b: (a - b) ** 2, dimension, x, y)


def inner(x: TermLike, y: TermLike, dimension: TermLike) -> Term:
    return _summed("inner", r"\langle #1, #2 \rangle", lambda a, b: a * b, dimension, x, y)


def gaussian_vector(x: TermLike, mean: TermLike, variance: TermLike, dimension: TermLike) -> Term:
    """That the entries 1..d of x are independent and normal, with one variance. A number is a constant mean."""
    value, shown, spread, size = _vector(x), as_term(mean), as_term(variance), as_term(dimension)
    k = _index(value, shown, size)
    centre = lam(k, shown) if shown.sort.is_numeric else _vector(shown)
    body = iid(lam(k, value[k] - centre[k]), size) & equal(law(value[1]), node("normal", centre[1], spread))
    # Shown as a function of the outcome, since a free outcome would make the statement an almost-sure one.
    return named(
        "gaussian_vector", body, lam(OMEGA, value), shown, spread, size, latex=r"#1 \sim \mathcal{N}(#2, #3 I_{#4})"
    )


def is_gaussian_vector(statement: Term) -> bool:
    return statement.op == "named" and statement.data.name == "gaussian_vector" and len(statement.args) == 5


def gaussian_law(variance: TermLike, dimension: TermLike) -> Term:
    """The law of a centred Gaussian vector, to draw from."""
    spread, size = as_term(variance), as_term(dimension)
    return named("gaussian_law", node("normal", 0, spread) ** size, spread, size, latex=r"\mathcal{N}(0, #1 I_{#2})")


def chi_squared_law(scale: TermLike, dimension: TermLike) -> Term:
    """The law of `scale` times the squared norm of a standard Gaussian vector."""
    factor, size = as_term(scale), as_term(dimension)
    point = fresh("g", VECTOR, factor.free | size.free)
    body = node("law", lam(point, factor * squared_norm(point, size)), gaussian_law(1, size))
    return named("chi_squared_law", body, factor, size, latex=r"#1\chi^2_{#2}")
