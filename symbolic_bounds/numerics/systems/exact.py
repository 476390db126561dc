"""The number system that certifies: exact rationals where possible, otherwise Arb balls and intervals."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from math import factorial

from flint import arb, ctx, fmpq

from .arithmetic import Arithmetic, Lifted, Number, Signs, Undecided
from .elementary import PRIMITIVES
from .generic import Unknown

_LARGEST_RATIONAL = 30000  # bits
_HALF = fmpq(1, 2)


def lower(x: Number) -> Number:
    """An exact number that is at most x."""
    return x.low if isinstance(x, Span) else x.lower() if type(x) is arb else x


def upper(x: Number) -> Number:
    return x.high if isinstance(x, Span) else x.upper() if type(x) is arb else x


def ball(x: Number) -> Number:
    return arb(x.low).union(arb(x.high)) if isinstance(x, Span) else arb(x)


def _least(ends: list[Number]) -> Number:
    best = ends[0]
    for end in ends[1:]:
        if type(end) is type(best) or end < best or end >= best:
            best = end if end < best else best
        else:  # a rational and a binary number that are too close to compare
            best = arb(end).min(arb(best)).lower()
    return best


class Exact(Arithmetic):
    """With `sampling`, it stands in for mpmath in trials: overlapping narrow enclosures count as equal."""

    exact = True

    def __init__(self, bits: int = 192, effort: int = 1, sampling: bool = False) -> None:
        self.bits, self.effort, self.sampling, self.digits = bits, effort, sampling, int(bits * 0.3)
        super().__init__()

    @contextmanager
    def precision(self) -> Iterator[None]:
        saved = ctx.prec, ctx.cap
        ctx.prec, ctx.cap = self.bits, 16
        try:
            yield
        finally:
            ctx.prec, ctx.cap = saved

    def number(self, value: int | Fraction) -> Number:
        return fmpq(value.numerator, value.denominator)

    def constant(self, name: str) -> Number:
        return arb.pi() if name == "pi" else arb.const_e()

    def fraction(self, x: Number) -> Fraction:
        if type(x) is fmpq:
            return Fraction(int(x.p), int(x.q))
        mantissa, exponent = ball(x).mid().man_exp()
        if exponent > _LARGEST_RATIONAL:
            raise Undecided("overflow")
        return int(mantissa) * Fraction(2) ** int(exponent) if exponent > -_LARGEST_RATIONAL else Fraction(0)

    def whole(self, x: Number) -> int | None:
        return int(x.p) if type(x) is fmpq and x.q == 1 else None

    def plain(self, x: Number) -> Number:
        return x if isinstance(x, Span) else super().plain(x)

    def settled(self, x: Number) -> Number:
        """A rational when it is exact and of moderate size, and otherwise a finite ball."""
        if type(x) is fmpq:
            return x if x.height_bits() < _LARGEST_RATIONAL else arb(x)
        if not x.is_finite():
            raise Undecided("an enclosure is unbounded")
        if x.is_exact():
            mantissa, exponent = x.man_exp()
            if abs(exponent) < 2000:
                return fmpq(mantissa) * fmpq(2) ** int(exponent)
        return x

    def _add(self, a: Number, b: Number) -> Number:
        # Keeping the object lets a ball be seen to equal itself.
        if type(a) is not type(b) and (a if type(a) is fmpq else b) == 0:
            return b if type(a) is fmpq else a
        return self.settled(a + b)

    def _mul(self, a: Number, b: Number) -> Number:
        if type(a) is not type(b) and (a if type(a) is fmpq else b) == 1:
            return b if type(a) is fmpq else a
        return self.settled(a * b)

    def _div(self, a: Number, b: Number) -> Number:
        return self.settled(a / b)

    def _power(self, x: Number, y: Number) -> Number:
        if type(x) is fmpq and x in (0, 1):
            return x
        if type(x) is fmpq and type(y) is fmpq and y.q < 64 and abs(y.p) * x.height_bits() < _LARGEST_RATIONAL:
            root = x if y.q == 1 else fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
            if y.q == 1 or root ** int(y.q) == x:
                return root ** int(y.p)
        count = self.whole(y)
        if type(x) is fmpq and type(y) is fmpq and y == _HALF and x > 0:
            root = self._same_ball("sqrt", x)
            self.balls[id(root)] = x
            return root
        if count is not None and count % 2 == 0 and id(x) in self.balls:
            return self._power(self.balls[id(x)], y / 2)
        low, high = self._signs(x)
        if count is not None and high < 0:
            return (-1 if count % 2 else 1) * self._power(-x, y)
        if low <= 0:
            size = self._power(abs(x).upper(), y) if abs(x).upper() > 0 else self.zero
            return arb(size).union(arb(-size))
        return self.settled(arb(x) ** arb(y))

    def _signs(self, x: Number) -> Signs:
        low, high = (1 if x > 0 else 0 if x >= 0 else -1), (-1 if x < 0 else 0 if x <= 0 else 1)
        return (0, 0) if low != high and self.sampling and x.rad() < 2.0 ** (-self.bits // 2) else (low, high)

    def primitive(self, name: str, x: Number) -> Number:
        if name == "floor" and type(x) is fmpq:
            return fmpq(x.floor())
        if name == "Gamma" and (count := self.whole(x)) is not None and 0 < count < 2000:
            return fmpq(factorial(count - 1))
        if type(x) is fmpq and name in ("exp", "log"):
            return self._same_ball(name, x)
        return self.settled(getattr(arb(x), name.lower())())

    def _same_ball(self, name: str, x: Number) -> Number:
        """One object for one number, so that it is seen to equal itself wherever it is computed."""
        if (key := (name, x.p, x.q)) not in self.balls:
            self.balls[key] = self.settled(getattr(arb(x), name)())
        return self.balls[key]

    def span(self, *values: Number) -> Span:
        """The hull of finite values."""
        values = tuple(map(self.plain, values))
        return Span(self, _least([lower(x) for x in values]), -_least([-upper(x) for x in values]))

    def straddling(self, name: str, *args: Number) -> Number:
        if name in ("sign", "indicator"):
            if self.smooth:
                raise Undecided("a jump lies inside a Taylor expansion")
            return self.span(-self.one if name == "sign" else self.zero, self.one)
        if name == "abs" and isinstance(args[0], Lifted):
            return args[0].magnitude()
        if name == "abs":
            return abs(args[0])
        is_real = all(isinstance(x, Unknown | Span) or not isinstance(x, Lifted) for x in args)
        if name in ("min", "max") and is_real and any(isinstance(x, Unknown) for x in args):
            return Unknown(self, *map(min if name == "min" else max, *map(self.signs, args)))
        args = tuple(map(self.plain, args))
        if name == "xlogx":
            top = upper(args[0])
            end = self.mul(top, self.log(top))
            return self.span(self.zero, end, end if top < fmpq(1, 3) else fmpq(-3, 8))
        if not any(isinstance(x, Span) for x in args):
            return getattr(arb(args[0]), name)(arb(args[1]))
        if name == "max":
            return self.neg(self.straddling("min", *map(self.neg, args)))
        return Span(self, _least([lower(x) for x in args]), _least([upper(x) for x in args]))


class Span(Lifted):
    """Some finite value between two exact ends. Unlike a ball, it may be another value at each point of a range."""

    def __init__(self, N: Exact, low: Number, high: Number) -> None:
        self.N, self.low, self.high = N, low, high

    def plus(self, other: Number) -> Number:
        return Span(self.N, lower(self.N.add(self.low, lower(other))), upper(self.N.add(self.high, upper(other))))

    def times(self, other: Number) -> Number:
        if type(other) is fmpq:
            return self._image(lambda end: self.N.mul(end, other)) if other else other
        return self.N.span(*(self.N.mul(a, b) for a in (self.low, self.high) for b in (lower(other), upper(other))))

    def _image(self, monotone: Callable[[Number], Number]) -> Span:
        return self.N.span(monotone(self.low), monotone(self.high))

    def raised(self, exponent: Number) -> Number:
        count = self.N.whole(exponent)
        base = self.magnitude() if count is not None and count % 2 == 0 else self
        return base._image(lambda end: self.N.power(end, exponent))

    def primitive(self, name: str) -> Number:
        if name in PRIMITIVES and PRIMITIVES[name].monotone:
            image = self._image(lambda end: self.N.primitive(name, end))
            return image.low if name == "floor" and image.low == image.high else image
        return self.N.span(self.N.primitive(name, ball(self)))

    def signs(self) -> Signs:
        return self.N.signs(self.low)[0], self.N.signs(self.high)[1]

    def magnitude(self) -> Span:
        if self.low >= 0:
            return self
        return self.N.span(-self.low, -self.high) if self.high <= 0 else self.N.span(self.N.zero, -self.low, self.high)
