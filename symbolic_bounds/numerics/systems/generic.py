"""Numbers that stand for every real at once, so that one evaluation settles a statement about all vectors.

A polynomial's sign is known when it is a semidefinite quadratic. Anything harder keeps its sign alone.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from itertools import count

from .arithmetic import Arithmetic, Lifted, Number, Signs, Undecided
from .matrices import Matrix
from .spectra import eliminated

Monomial = tuple[int, ...]
_serials = count()
_HIGHEST_DEGREE = 4


def _is_zero(N: Arithmetic, x: Number) -> bool:
    return not isinstance(x, Lifted) and N.signs(x) == (0, 0)


class Unknown(Lifted):
    """Some real number, between two signs."""

    rank = 1.7

    def __init__(self, N: Arithmetic, low: int = -1, high: int = 1) -> None:
        self.N, self._signs = N, (low, high)

    def refusal(self) -> Exception:
        return Undecided("a statement about all vectors was not settled")

    def signs(self) -> Signs:
        return self._signs

    def plus(self, other: Number) -> Number:
        if _is_zero(self.N, other):
            return self
        lows, highs = zip(self.signs(), self.N.signs(other), strict=True)
        return Unknown(self.N, -1 if -1 in lows else max(lows), 1 if 1 in highs else min(highs))

    def times(self, other: Number) -> Number:
        if _is_zero(self.N, other):
            return other
        ends = [a * b for a in self.signs() for b in self.N.signs(other)]
        return Unknown(self.N, min(ends), max(ends))

    def raised(self, exponent: Number) -> Number:
        whole = None if isinstance(exponent, Lifted) else self.N.whole(exponent)
        return Unknown(self.N, *self.signs()) if whole is None or whole % 2 else Unknown.magnitude(self)

    def magnitude(self) -> Number:
        low, high = self.signs()
        return Unknown(self.N, int(low > 0 or high < 0))

    def primitive(self, name: str) -> Number:
        return Unknown(self.N, 1 if name == "exp" else -1)


class Roots(Unknown):
    """sqrt(above) - sqrt(below), where neither is negative."""

    rank = 1.6

    def __init__(self, N: Arithmetic, above: Number, below: Number) -> None:
        self.N, self.above, self.below = N, above, below

    def signs(self) -> Signs:
        return self.N.order(self.above, self.below)

    def _lifted(self, x: Number) -> Roots | None:
        if isinstance(x, Roots):
            return x
        N, (low, high) = self.N, self.N.signs(x)
        if low < 0 < high:
            return None
        return Roots(N, N.mul(x, x), N.zero) if low >= 0 else Roots(N, N.zero, N.mul(x, x))

    def _has_one_root(self) -> bool:
        return _is_zero(self.N, self.above) or _is_zero(self.N, self.below)

    def plus(self, other: Number) -> Number:
        N = self.N
        if (b := self._lifted(other)) is not None and all(
            _is_zero(N, x) or _is_zero(N, y) for x, y in ((self.above, b.above), (self.below, b.below))
        ):
            return Roots(N, N.add(self.above, b.above), N.add(self.below, b.below))
        return super().plus(other)

    def times(self, other: Number) -> Number:
        N = self.N
        if _is_zero(N, other) or (b := self._lifted(other)) is None or not b._has_one_root():
            return super().times(other)
        if _is_zero(N, b.below):
            return Roots(N, N.mul(self.above, b.above), N.mul(self.below, b.above))
        return Roots(N, N.mul(self.below, b.below), N.mul(self.above, b.below))

    def raised(self, exponent: Number) -> Number:
        if self._has_one_root() and not isinstance(exponent, Lifted) and self.N.whole(exponent) == 2:
            return self.N.add(self.above, self.below)
        return super().raised(exponent)


class Generic(Unknown):
    """A polynomial in variables that range over all the reals."""

    rank = 1.5

    def __init__(self, N: Arithmetic, terms: dict[Monomial, Number]) -> None:
        self.N, self.terms = N, terms

    @property
    def degree(self) -> int:
        return max(map(len, self.terms))

    def _from(self, terms: Iterable[tuple[Monomial, Number]]) -> Number:
        N, merged = self.N, dict[Monomial, "Number"]()
        for monomial, coefficient in terms:
            merged[monomial] = N.add(merged[monomial], coefficient) if monomial in merged else coefficient
        N.spend(len(merged))
        merged = {monomial: c for monomial, c in merged.items() if not _is_zero(N, c)}
        return Generic(N, merged) if any(merged) else merged.get((), N.zero)

    def plus(self, other: Number) -> Number:
        return self._from([*self.terms.items(), *terms_of(other).items()])

    def times(self, other: Number) -> Number:
        if isinstance(other, Generic) and self.degree + other.degree > _HIGHEST_DEGREE:
            return super().times(other)
        pairs = terms_of(other).items()
        return self._from((tuple(sorted(m + n)), self.N.mul(a, b)) for m, a in self.terms.items() for n, b in pairs)

    def raised(self, exponent: Number) -> Number:
        N = self.N
        if not isinstance(exponent, Lifted):
            if (whole := N.whole(exponent)) in (1, 2) and self.degree * whole <= 2:
                return self if whole == 1 else self.times(self)
            if N.compare("eq", exponent, N.number(Fraction(1, 2))):
                return Roots(N, self, N.zero)
        return super().raised(exponent)

    def magnitude(self) -> Number:
        return Roots(self.N, self.times(self), self.N.zero) if self.degree == 1 else super().magnitude()

    def signs(self) -> Signs:
        if self.degree != 2:
            return -1, 1
        N, names = self.N, [*sorted({k for monomial in self.terms for k in monomial}), None]

        def entry(a: int | None, b: int | None) -> Number:
            coefficient = self.terms.get(tuple(sorted(k for k in (a, b) if k is not None)), N.zero)
            return coefficient if a == b else N.div(coefficient, N.two)

        for sign in (1, -1):
            rows = [[N.mul(N.number(sign), entry(a, b)) for b in names] for a in names]
            if eliminated(N, rows):
                least = N.signs(rows[-1][-1])[0]  # the sign of the smallest value
                return (least, 1) if sign > 0 else (-1, -least)
        return -1, 1


def terms_of(x: Number) -> dict[Monomial, Number]:
    return x.terms if isinstance(x, Generic) else {(): x}


def generic(N: Arithmetic) -> Generic:
    return Generic(N, {(next(_serials),): N.one})


def generic_matrix(N: Arithmetic, height: int, columns: int = 1) -> Matrix:
    return Matrix([generic(N) for _ in range(height * columns)], columns)


def coefficients(N: Arithmetic, x: Number, degree: int) -> dict[Monomial, Number]:
    """Of a polynomial of at most that degree."""
    terms = terms_of(x)
    if (isinstance(x, Unknown) and not isinstance(x, Generic)) or max(map(len, terms)) > degree:
        raise Unknown(N).refusal()
    return terms
