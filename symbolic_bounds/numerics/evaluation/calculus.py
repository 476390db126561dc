"""Sums, products, integrals, suprema and limits: handles their end points, then calls quadrature or enclosures."""

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any

from ..systems.arithmetic import Arithmetic, Number, RealFunction, Undecided, Undefined
from ..systems.derivatives import Dual, of_moving_ends
from . import enclosures, quadrature

MOST_TERMS = 200000


class NeedsEnclosures(Undecided):
    """Only the exact system evaluates this."""


def _methods(N: Arithmetic) -> Any:
    return enclosures if N.exact else quadrature


def indices(N: Arithmetic, low: Number, high: Number) -> Iterator[Number]:
    first, last = N.integer(low), N.integer(high)
    if first is None or last is None:
        raise Undefined("the ends of a range must be integers")
    if last - first > MOST_TERMS:
        raise Undecided("a range is too long")
    N.spend(max(last - first, 0))
    return map(N.number, range(first, last + 1))


def _infinite_sum(N: Arithmetic, f: RealFunction, low: Number) -> Number:
    if (first := N.integer(low)) is None:
        raise Undefined("the ends of a range must be integers")
    try:
        return _methods(N).infinite_sum(N, f, first)
    except Undecided as error:
        raise (error if N.exact else NeedsEnclosures(*error.args)) from None


def summation(N: Arithmetic, f: RealFunction, low: Number, high: Number) -> Number:
    if N.infinite(high) and high > 0:
        return _infinite_sum(N, f, low)
    return N.total(map(f, indices(N, low, high)))


def product(N: Arithmetic, f: RealFunction, low: Number, high: Number) -> Number:
    if N.infinite(high) and high > 0:
        try:
            return N.exp(_infinite_sum(N, lambda k: N.log(f(k)), low))
        except Undefined:
            raise Undecided("an infinite product was not settled") from None
    result = N.one
    for k in indices(N, low, high):
        result = N.mul(result, f(k))
    return result


def extreme(N: Arithmetic, pick: Any, f: RealFunction, low: Number, high: Number) -> Number:
    values = [f(k) for k in indices(N, low, high)]
    if not values:
        raise Undefined("the range is empty")
    best = values[0]
    for value in values[1:]:
        best = pick(best, value)
    return best


def signed_integral(N: Arithmetic, f: RealFunction, low: Number, high: Number) -> Number:
    """Infinite when it diverges to one sign."""
    return _methods(N).integral(N, f, N.plain(low), N.plain(high))


def integral(
    N: Arithmetic, f: RealFunction, low: Number, high: Number, may_be_infinite: bool, fixed: bool = False
) -> Number:
    """`fixed` says that the integrand depends on no enclosing variable."""
    if fixed and (isinstance(low, Dual) or isinstance(high, Dual)):
        return of_moving_ends(N, lambda a, b: integral(N, f, a, b, False), f, low, high)
    if N.holds("eq", low, high):
        return N.zero
    if N.holds("gt", low, high):
        return N.neg(integral(N, f, high, low, may_be_infinite))
    value = signed_integral(N, f, low, high)
    if N.infinite(value) and (value < 0 or not may_be_infinite):
        raise Undefined("the integral diverges")
    if N.infinite(value) and not N.sampling:
        raise Undecided("an infinite integral is defined only if its integrand is never negative")
    return value


def supremum(N: Arithmetic, f: RealFunction, low: Number, high: Number, ends: str) -> Number:
    closed = [end for end, bracket in zip((low, high), ends, strict=True) if bracket in "[]" and not N.infinite(end)]
    if N.holds("ge", low, high):
        if len(closed) == 2 and N.holds("eq", low, high):
            return f(low)
        raise Undefined("the interval is empty")
    at_ends = [f(end) for end in closed]
    best = _methods(N).supremum(N, f, N.plain(low), N.plain(high))
    for value in at_ends:
        best = N.max(value, best)
    return best


def infimum(N: Arithmetic, f: RealFunction, low: Number, high: Number, ends: str) -> Number:
    return N.neg(supremum(N, lambda x: N.neg(f(x)), low, high, ends))


def limit(N: Any, f: RealFunction, point: Number, side: str) -> Number:
    if not N.exact:
        raise NeedsEnclosures("a limit")
    return enclosures.limit(N, f, point, side)


def is_within(N: Any, f: RealFunction, g: RealFunction) -> bool | None:
    """Whether f is O(g), where the limit of their ratio says."""
    try:
        return not N.infinite(limit(N, lambda n: N.div(f(n), g(n)), inf, ""))
    except Undefined:
        return None


def legendre(N: Arithmetic, psi: RealFunction, end: Number, x: Number) -> Number:
    return supremum(N, lambda t: N.sub(N.mul(t, x), psi(t)), N.zero, end, "[)")


def legendre_inverse(N: Arithmetic, psi: RealFunction, end: Number, y: Number) -> Number:
    """The dual passes y at x just when t·x - psi(t) > y for one t, and for t > 0 that is x > (y + psi(t)) / t."""

    def excess(t: Number) -> Number:
        value = psi(t)
        return inf if any(N.infinite(part) and part > 0 for part in (y, value)) else N.add(y, value)

    if N.sign(end) <= 0:
        raise Undefined("the interval is empty")
    threshold = infimum(N, lambda t: N.div(excess(t), t), N.zero, end, "()")
    return N.zero if N.holds("lt", excess(N.zero), N.zero) else N.max(N.zero, threshold)


def interior(N: Arithmetic, low: Number, high: Number) -> list[Number]:
    """A few points of an open interval, in order."""
    if N.holds("ge", low, high):
        return []
    if N.infinite(low) and N.infinite(high):
        return [*interior(N, -inf, N.zero), N.zero, *interior(N, N.zero, inf)]
    if N.infinite(low):
        return [N.neg(x) for x in reversed(interior(N, N.neg(high), inf))]
    if N.infinite(high):
        return [N.add(low, N.number(Fraction(k, 64))) for k in (1, 8, 24, 48, 80, 128, 224, 384, 1024)]
    width = N.sub(high, low)
    return [N.add(low, N.mul(width, N.number(Fraction(k, 64)))) for k in (1, 6, 14, 23, 32, 41, 50, 58, 63)]
