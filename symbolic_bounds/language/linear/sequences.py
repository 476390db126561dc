"""Vectors of any dimension d. A vector is a real sequence, of which only the entries 1..d are read."""

from collections.abc import Callable

from ..binding import fresh
from ..errors import SortError
from ..notation import Notation, equal, iid, lam, law, summation
from ..sorts import INTEGER, REAL, carrier, sequence_sort
from ..terms import OMEGA, Term, TermLike, as_term, node

VECTOR = sequence_sort(REAL)
NORM = Notation("squared_norm", r"\|#1\|^2")
DISTANCE = Notation("squared_distance", r"\|#1 - #2\|^2")
INNER = Notation("inner", r"\langle #1, #2 \rangle")
GAUSSIAN = Notation("gaussian_vector", r"#1 \sim \mathcal{N}(#2, #3 I_{#4})")
GAUSSIAN_LAW = Notation("gaussian_law", r"\mathcal{N}(0, #1 I_{#2})")
CHI_SQUARED = Notation("chi_squared_law", r"#1\chi^2_{#2}")
WELL_KNOWN = (GAUSSIAN, GAUSSIAN_LAW, CHI_SQUARED)  # a reader needs no definition of these


def _vector(candidate: TermLike) -> Term:
    term = as_term(candidate)
    if carrier(term.sort) != VECTOR:
        raise SortError(f"a vector is a sequence of reals, and {term!r} is not one")
    return term


def _number(candidate: TermLike, role: str) -> Term:
    term = as_term(candidate)
    if not term.sort.is_numeric:
        raise SortError(f"a {role} is a number, and {term!r} is not one")
    return term


def _index(*terms: Term) -> Term:
    return fresh("k", INTEGER, [name for term in terms for name in term.free])


def _summed(shown: Notation, term: Callable[..., Term], dimension: TermLike, *vectors: TermLike) -> Term:
    size, arguments = _number(dimension, "dimension"), [_vector(vector) for vector in vectors]
    k = _index(size, *arguments)
    return node("named", summation(term(*(vector[k] for vector in arguments)), (k, 1, size)), *arguments, data=shown)


def squared_norm(x: TermLike, dimension: TermLike) -> Term:
    return _summed(NORM, lambda a: a**2, dimension, x)


def squared_distance(x: TermLike, y: TermLike, dimension: TermLike) -> Term:
    return _summed(DISTANCE, lambda a, b: (a - b) ** 2, dimension, x, y)


def inner(x: TermLike, y: TermLike, dimension: TermLike | None = None) -> Term:
    if dimension is None or as_term(x).sort.is_matrix:
        return node("inner", x, y)
    return _summed(INNER, lambda a, b: a * b, dimension, x, y)


def gaussian_vector(x: TermLike, mean: TermLike, variance: TermLike, dimension: TermLike) -> Term:
    """That the entries 1..d of x are independent and normal, with one variance. A number is a constant mean."""
    value, shown = _vector(x), as_term(mean)
    spread, size = _number(variance, "variance"), _number(dimension, "dimension")
    if any(OMEGA in parameter.free for parameter in (shown, spread, size)):
        raise SortError("the mean, variance and dimension of a Gaussian vector cannot be random")
    k = _index(value, shown, size)
    centre = lam(k, shown) if shown.sort.is_numeric else _vector(shown)
    body = iid(lam(k, value[k] - centre[k]), size) & equal(law(value[1]), node("normal", centre[1], spread))
    # Shown as a function of the outcome, since a free outcome would make the statement an almost-sure one.
    return node("named", body, lam(OMEGA, value), shown, spread, size, data=GAUSSIAN)


def is_gaussian_vector(statement: Term) -> bool:
    return statement.op == "named" and statement.data == GAUSSIAN


def gaussian_law(variance: TermLike, dimension: TermLike) -> Term:
    """The law of a centred Gaussian vector, to draw from."""
    spread, size = _number(variance, "variance"), _number(dimension, "dimension")
    return node("named", node("normal", 0, spread) ** size, spread, size, data=GAUSSIAN_LAW)


def chi_squared_law(scale: TermLike, dimension: TermLike) -> Term:
    """The law of `scale` times the squared norm of a standard Gaussian vector."""
    factor, size = _number(scale, "scale"), _number(dimension, "dimension")
    point = fresh("g", VECTOR, factor.free | size.free)
    body = node("law", lam(point, factor * squared_norm(point, size)), gaussian_law(1, size))
    return node("named", body, factor, size, data=CHI_SQUARED)
