"""Lengths and Gaussian laws, of a vector or of the entries 1..d of a real sequence.

The library argues entry by entry, on sequences; `library/linear/entries.py` carries its results over to vectors.
"""

from collections.abc import Callable

from ..binding import fresh
from ..errors import SortError
from ..notation import Notation, equal, iid, lam, law, summation
from ..sorts import INTEGER, REAL, Sort, carrier, sequence_sort
from ..terms import OMEGA, ONE, ZERO, Term, TermLike, as_term, node, size_of, zero_of
from .notation import identity, norm, vector_of, vector_space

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
        raise SortError(f"with a dimension given apart, a vector is a sequence of reals, and {term!r} is not one")
    return term


def _is_typed(dimension: TermLike | None, *candidates: TermLike) -> bool:
    """Whether these are vectors, which know their dimension, and not sequences."""
    terms = [as_term(candidate) for candidate in candidates]
    if not any(term.sort.is_matrix for term in terms):
        return False
    for term in terms:
        if not term.sort.is_vector:
            raise SortError(f"{term!r} is not a vector; `vector_of` makes one from its entries")
        size = size_of(term.sort.rows)
        if dimension is not None and as_term(dimension) != size:
            raise SortError(f"{term!r} has {size!r} entries, and not {dimension!r}")
    return True


def _number(candidate: TermLike | None, role: str) -> Term:
    if candidate is None:
        raise SortError(f"a sequence does not know its {role}: give that too, or declare a `vector`")
    term = as_term(candidate)
    if not term.sort.is_numeric:
        raise SortError(f"a {role} is a number, and {term!r} is not one")
    return term


def _index(*terms: Term) -> Term:
    return fresh("k", INTEGER, [name for term in terms for name in term.free])


def _summed(shown: Notation, term: Callable[..., Term], dimension: TermLike | None, *vectors: TermLike) -> Term:
    size, arguments = _number(dimension, "dimension"), [_vector(vector) for vector in vectors]
    k = _index(size, *arguments)
    return node("named", summation(term(*(vector[k] for vector in arguments)), (k, 1, size)), *arguments, data=shown)


def entries(x: Term) -> Term:
    """The sequence of a vector's entries."""
    k = _index(x)
    return lam(k, x[k])


def squared_norm(x: TermLike, dimension: TermLike | None = None) -> Term:
    if _is_typed(dimension, x):
        return norm(as_term(x)) ** 2
    return _summed(NORM, lambda a: a**2, dimension, x)


def squared_distance(x: TermLike, y: TermLike, dimension: TermLike | None = None) -> Term:
    if _is_typed(dimension, x, y):
        return norm(as_term(x) - as_term(y)) ** 2
    return _summed(DISTANCE, lambda a, b: (a - b) ** 2, dimension, x, y)


def inner(x: TermLike, y: TermLike, dimension: TermLike | None = None) -> Term:
    if dimension is None or _is_typed(dimension, x, y):
        return node("inner", x, y)
    return _summed(INNER, lambda a, b: a * b, dimension, x, y)


def _isotropic(mean: Term, variance: Term, size: Term) -> Term:
    if mean.sort.is_numeric:
        mean = zero_of(vector_space(size)) if mean == ZERO else vector_of(mean, _index(mean), size)
    return node("multinormal", mean, identity(size) if variance == ONE else variance * identity(size))


def gaussian_vector(x: TermLike, mean: TermLike, variance: TermLike, dimension: TermLike | None = None) -> Term:
    """That the entries of x are independent and normal, with one variance. A number is a constant mean."""
    value, shown, spread = as_term(x), as_term(mean), _number(variance, "variance")
    is_typed = _is_typed(dimension, value, *([] if shown.sort.is_numeric else [shown]))
    size = size_of(value.sort.rows) if is_typed else _number(dimension, "dimension")
    if any(OMEGA in parameter.free for parameter in (shown, spread, size)):
        raise SortError("the mean, variance and dimension of a Gaussian vector cannot be random")
    if is_typed:
        return equal(law(value), _isotropic(shown, spread, size))
    value = _vector(value)
    k = _index(value, shown, size)
    centre = lam(k, shown) if shown.sort.is_numeric else _vector(shown)
    body = iid(lam(k, value[k] - centre[k]), size) & equal(law(value[1]), node("normal", centre[1], spread))
    # Shown as a function of the outcome, since a free outcome would make the statement an almost-sure one.
    return node("named", body, lam(OMEGA, value), shown, spread, size, data=GAUSSIAN)


def is_gaussian_vector(statement: Term) -> bool:
    return statement.op == "named" and statement.data == GAUSSIAN


def _centred_entries(variance: Term, size: Term) -> Term:
    return node("named", node("normal", 0, variance) ** size, variance, size, data=GAUSSIAN_LAW)


def gaussian_law(variance: TermLike, dimension: TermLike | Sort) -> Term:
    """The law of a centred Gaussian vector, to draw from: of a sequence, unless a `dimension` or a space is given."""
    spread = _number(variance, "variance")
    if isinstance(dimension, Sort):
        if not dimension.is_vector:
            raise SortError(f"a Gaussian law is on a `vector_space`, and {dimension} is not one")
        return _isotropic(ZERO, spread, size_of(dimension.rows))
    size = _number(dimension, "dimension")
    return _isotropic(ZERO, spread, size) if size.op == "dimension" else _centred_entries(spread, size)


def chi_squared_law(scale: TermLike, dimension: TermLike) -> Term:
    """The law of `scale` times the squared norm of a standard Gaussian vector."""
    factor, size = _number(scale, "scale"), _number(dimension, "dimension")
    point = fresh("g", VECTOR, factor.free | size.free)
    body = node("law", lam(point, factor * squared_norm(point, size)), _centred_entries(ONE, size))
    return node("named", body, factor, size, data=CHI_SQUARED)
