"""Doubles for quick trials, and mpmath to repeat them precisely. Neither is enough to refute a claim.

Both take numbers that agree to within rounding as equal, so that equality hypotheses can be met.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from .arithmetic import Arithmetic, Number, Signs, Undecided

GUARD_DIGITS = 12
_INFINITIES = (math.inf, -math.inf)


@lru_cache(maxsize=8)
def _context(digits: int) -> Any:
    import mpmath

    context = mpmath.mp.clone()
    context.dps = digits
    return context


class Floats(Arithmetic):
    """Overflow and underflow are undecided, so an infinity or a zero is always a true one."""

    tolerance = 1e-10
    flushing = 0  # positive inside an integral, a sum or a search over a line
    flushed = 0  # how often a number has been taken as 0 there

    def number(self, value: int | Fraction) -> Number:
        top, bottom = value.as_integer_ratio()
        try:
            result = top / bottom
        except OverflowError:
            raise Undecided("overflow") from None
        return result if 1e-305 < abs(result) < 1e308 or not top else self._checked(result)

    def constant(self, name: str) -> Number:
        return getattr(math, name)

    def fraction(self, x: Number) -> Fraction:
        return Fraction(x)

    def whole(self, x: Number) -> int | None:
        nearest = round(x)
        return nearest if abs(x - nearest) <= 1e-14 * abs(x) else None

    def infinite(self, x: Number) -> bool:
        return type(x) is float and x in _INFINITIES

    # The operations below take a short cut for ordinary numbers, and leave every other case to the general rules.

    def add(self, a: Number, b: Number) -> Number:
        if type(a) is float and type(b) is float and (size := abs(total := a + b)) < 1e308:
            return total if size > 4e-15 * abs(a) else 0.0
        return super().add(a, b)

    def neg(self, a: Number) -> Number:
        return -a if type(a) is float else super().neg(a)

    def mul(self, a: Number, b: Number) -> Number:
        if type(a) is float and type(b) is float:
            if 1e-300 < abs(product := a * b) < 1e308:
                return product
            if not (a and b):
                return 0.0
        return super().mul(a, b)

    def div(self, a: Number, b: Number) -> Number:
        if type(a) is float and type(b) is float and b and (1e-300 < abs(ratio := a / b) < 1e308 or not a):
            return ratio
        return super().div(a, b)

    def power(self, x: Number, y: Number) -> Number:
        if type(x) is float and type(y) is float and 1e-30 < abs(x) < 1e30 and (y == 2 or (x > 0 and abs(y) < 10)):
            return x**y
        return super().power(x, y)

    def sqrt(self, x: Number) -> Number:
        return math.sqrt(x) if type(x) is float and x >= 0 else super().sqrt(x)

    def exp(self, x: Number) -> Number:
        return math.exp(x) if type(x) is float and -700 < x < 700 else super().exp(x)

    def log(self, x: Number) -> Number:
        return math.log(x) if type(x) is float and x > 0 and abs(x - 1) >= 4e-15 else super().log(x)

    def sign(self, x: Number) -> int:
        return (x > 0) - (x < 0) if type(x) is float else super().sign(x)

    def order(self, a: Number, b: Number) -> Signs:
        if type(a) is float and type(b) is float and abs(gap := a - b) < 1e308:
            if self.trace is not None:
                self.trace.append(gap)
            tolerance = 1e-14 if self.flushing else self.tolerance
            return (0, 0) if abs(gap) <= tolerance * abs(a) else (1, 1) if gap > 0 else (-1, -1)
        return super().order(a, b)

    def log_mean_exp(self, t: Number, weighted: Sequence[tuple[Number, Number]]) -> Number:
        if type(t) is float and all(type(x) is float and type(w) is float and abs(t * x) < 600 for w, x in weighted):
            return self.log(sum([weight * math.exp(t * x) for weight, x in weighted]))
        return super().log_mean_exp(t, weighted)

    def _checked(self, x: float) -> float:
        if not 1e-305 < abs(x) < 1e308:
            raise OutOfRange("overflow" if abs(x) > 1 else "underflow")
        return x

    def _add(self, a: Number, b: Number) -> Number:
        return 0.0 if abs(a + b) <= 4e-15 * abs(a) else self._checked(a + b)

    def _mul(self, a: Number, b: Number) -> Number:
        return self._small(a * b) if a and b else 0.0

    def _div(self, a: Number, b: Number) -> Number:
        return self._small(a / b) if a else 0.0

    def _small(self, x: float) -> float:
        """Far out in a tail, what underflows is negligible."""
        if self.flushing and abs(x) <= 1e-305:
            self.flushed += 1
            return 0.0
        return self._checked(x)

    def _power(self, x: Number, y: Number) -> Number:
        try:
            return self._small(x ** (round(y) if x < 0 else y)) if x else 0.0
        except OverflowError:
            raise OutOfRange("overflow") from None

    def _order(self, a: Number, b: Number) -> Signs:
        gap, tolerance = a - b, 1e-14 if self.flushing else self.tolerance
        return (0, 0) if abs(gap) <= tolerance * abs(a) else (1, 1) if gap > 0 else (-1, -1)

    def primitive(self, name: str, x: Number) -> Number:
        if name == "log" and abs(x - 1) < 4e-15:
            return 0.0
        if name == "floor":
            return _floor(self, x, math.floor)
        try:
            if not hasattr(math, name.lower()):
                return float(getattr(_context(20), name)(x).real)
            value = getattr(math, name.lower())(x)
        except OverflowError:
            raise OutOfRange("overflow") from None
        except ValueError:
            raise _at_the_edge(name) from None
        return self._small(value) if name in ("exp", "erfc", "Gamma") else value


class OutOfRange(Undecided):
    """A number is too large or too small for the system."""


def _at_the_edge(name: str) -> OutOfRange:
    """The caller has tested the domain, so rounding put the argument outside."""
    return OutOfRange(f"the argument of {name} is too close to a pole, or to the edge of its domain")


def _floor(N: Arithmetic, x: Number, floor: Any) -> Number:
    whole = N.whole(x)
    result = N.number(int(floor(x)) if whole is None else whole)
    if N.trace is not None:
        N.trace.append(math.sin(math.pi * math.fmod(float(x), 2)) * N.one)
    return result


class Digits(Arithmetic):
    """mpmath, with guard digits."""

    flushing = flushed = 0

    def __init__(self, digits: int) -> None:
        self.digits = digits
        self.context = _context(digits + GUARD_DIGITS)
        self.tolerance = self.context.mpf(10) ** -digits
        self._noise = self.context.prec - 6
        super().__init__()

    def number(self, value: int | Fraction) -> Number:
        top = self.context.mpf(value.numerator)
        return top if value.denominator == 1 else top / value.denominator

    def constant(self, name: str) -> Number:
        return +getattr(self.context, name)

    def fraction(self, x: Number) -> Fraction:
        sign, mantissa, exponent, _ = self._moderate(x, 20000)._mpf_
        return (-1) ** sign * int(mantissa) * Fraction(2) ** max(exponent, -40000)

    def _moderate(self, x: Number, bits: int) -> Number:
        if _size(x) > bits:
            raise OutOfRange("overflow")
        return x

    def whole(self, x: Number) -> int | None:
        if x._mpf_[2] >= 0:
            return int(self._moderate(x, 20000))
        if x._mpf_[2] > -30:
            return None
        nearest = self.context.nint(x)
        return None if self._add(x, -nearest) else int(nearest)

    def _add(self, a: Number, b: Number) -> Number:
        total = a + b
        return self.zero if a._mpf_[1] and total._mpf_[1] and _size(total) < _size(a) - self._noise else total

    def _power(self, x: Number, y: Number) -> Number:
        self._moderate(y, 400)
        return x ** (self.whole(y) if x._mpf_[0] else y)

    def _signs(self, x: Number) -> Signs:
        negative, mantissa, _, _ = x._mpf_
        return (0, 0) if not mantissa else (-1, -1) if negative else (1, 1)

    def _order(self, a: Number, b: Number) -> Signs:
        gap, bits = a - b, self._noise if self.flushing else 3.32 * self.digits
        return (0, 0) if a._mpf_[1] and _size(gap) < _size(a) - bits else self._signs(gap)

    def primitive(self, name: str, x: Number) -> Number:
        if name == "floor":
            return _floor(self, x, self.context.floor)
        if name == "log" and not self._add(x, -self.one):
            return self.zero
        try:
            value = getattr(self.context, name.lower())(x if name == "log" else self._moderate(x, 400))
        except ValueError:
            raise _at_the_edge(name) from None
        if not self.context.isfinite(value) or (value.imag and name != "lambertw"):
            raise _at_the_edge(name)
        return value.real


def _size(x: Number) -> int:
    """The binary exponent."""
    return x._mpf_[2] + x._mpf_[3]
