"""Derivatives by forward differentiation, and Taylor coefficients over a whole interval."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from .arithmetic import Arithmetic, Lifted, Number, RealFunction, Signs, Undecided, Undefined
from .elementary import PRIMITIVES, no_slope
from .exact import ball


class Dual(Lifted):
    """value + slope·h, for a small h > 0. `ties` records each branch that the slope had to decide."""

    def __init__(self, N: Arithmetic, value: Number, slope: Number, rank: float, ties: list[Number]) -> None:
        self.N, self.value, self.slope, self.rank, self.ties = N, value, slope, rank, ties

    def _new(self, value: Number, slope: Number) -> Dual:
        return Dual(self.N, value, slope, self.rank, self.ties)

    def parts(self, x: Number) -> tuple[Number, Number]:
        return (x.value, x.slope) if isinstance(x, Dual) and x.rank == self.rank else (x, self.N.zero)

    def plus(self, other: Number) -> Number:
        value, slope = self.parts(other)
        return self._new(self.N.add(self.value, value), self.N.add(self.slope, slope))

    def times(self, other: Number) -> Number:
        N, (value, slope) = self.N, self.parts(other)
        return self._new(N.mul(self.value, value), N.add(N.mul(self.value, slope), N.mul(self.slope, value)))

    def raised(self, exponent: Number) -> Number:
        N = self.N
        try:
            rate = N.mul(exponent, N.power(self.value, N.sub(exponent, N.one)))
            return self._new(N.power(self.value, exponent), N.mul(rate, self.slope))
        except Undefined:
            return no_slope()

    def primitive(self, name: str) -> Number:
        N = self.N
        try:
            value = N.log(self.value) if name == "log" else N.primitive_of(name, self.value)
            return self._new(value, N.mul(PRIMITIVES[name].slope(N, self.value, value), self.slope))
        except Undefined:
            return no_slope()

    def signs(self) -> Signs:
        signs = self.N.signs(self.value)
        if signs == (0, 0):
            self.ties.append(self.value)
            signs = self.N.signs(self.slope)
        return signs if signs in ((1, 1), (-1, -1)) else (-1, 1)


def _one_sided(N: Arithmetic, f: RealFunction, x: Number, direction: Number, ties: list[Number]) -> list[Number]:
    N.differentiating += 1
    N.smooth += 1
    try:
        variable = Dual(N, x, direction, 1 + N.differentiating, ties)
        value, slope = variable.parts(f(variable))
    finally:
        N.differentiating -= 1
        N.smooth -= 1
    if N.infinite(value):
        raise Undefined("the function is not finite near the point")
    return [value, N.mul(slope, direction)]


def derivative(N: Arithmetic, f: RealFunction, x: Number) -> Number:
    if N.infinite(x) or N.infinite(centre := f(x)):
        raise Undefined("a derivative needs a finite point and value")
    ties: list[Number] = []
    try:
        right = _one_sided(N, f, x, N.one, ties)
        if not ties:
            return right[1]
        left = _one_sided(N, f, x, -N.one, ties)
    except Undecided:
        if N.exact:
            raise
        return _by_differences(N, f, N.plain(x), centre)
    agree = [N.compare("eq", left[0], centre), N.compare("eq", right[0], centre), N.compare("eq", left[1], right[1])]
    if False in agree:
        raise Undefined("the function has a kink or a jump there")
    return right[1] if all(agree) else no_slope()


def smooth_slope(N: Arithmetic, f: RealFunction, x: Number) -> Number:
    """The derivative, where it decides no branch. Such partial derivatives make up a gradient."""
    ties: list[Number] = []
    slope = _one_sided(N, f, x, N.one, ties)[1]
    return no_slope() if ties else slope


def of_moving_ends(N: Any, area: Callable[[Number, Number], Number], f: RealFunction, *ends: Number) -> Number:
    """An integral whose ends, and not its integrand, depend on the variable of a derivative."""
    moving = next(end for end in ends if isinstance(end, Dual))
    (low, falling), (high, rising) = map(moving.parts, ends)
    slope = N.zero
    saved, N.differentiating = N.differentiating, 0
    try:
        for end, rate in ((low, N.neg(falling)), (high, rising)):
            if N.signs(rate) != (0, 0):
                if N.exact:
                    taylor(N, f, ball(N.plain(end)), 2)  # the integrand must be continuous there
                slope = N.add(slope, N.mul(f(end), rate))
        return Dual(N, area(N.plain(low), N.plain(high)), slope, moving.rank, moving.ties)
    except Undefined:
        return no_slope()
    finally:
        N.differentiating = saved


def _by_differences(N: Arithmetic, f: RealFunction, x: Number, centre: Number) -> Number:
    h = N.number(Fraction(1, 10 ** (N.digits // 5 + 1))) * (abs(x) or 1)
    far_left, left, right, far_right = (N.plain(f(x + k * h)) for k in (-2, -1, 1, 2))
    if not abs(left + right - 2 * N.plain(centre)) <= abs(right - left) / 50 + h * h:
        no_slope()
    return (8 * (right - left) - (far_right - far_left)) / (12 * h)


class Series(Lifted):
    """The Taylor coefficients of a function, enclosed at every point of a ball. Only for the exact system."""

    rank = 1

    def __init__(self, N: Any, series: Any, variable: object) -> None:
        self.N, self.series, self.variable = N, series, variable

    def _new(self, series: Any) -> Series:
        if not all(coefficient.is_finite() for coefficient in series.coeffs()):
            raise Undecided("a Taylor coefficient is unbounded")
        return Series(self.N, series, self.variable)

    def operand(self, other: Number) -> Any:
        if isinstance(other, Series) and other.variable is self.variable:
            return other.series
        return ball(self.N.plain(other))

    def plus(self, other: Number) -> Number:
        return Series(self.N, self.series + self.operand(other), self.variable)

    def times(self, other: Number) -> Number:
        return Series(self.N, self.series * self.operand(other), self.variable)

    def raised(self, exponent: Number) -> Number:
        count = self.N.whole(exponent)
        if count is None or abs(count) > 64:
            if self.signs() != (1, 1):
                raise Undecided("the sign of a base is not known")
            return self._new((self.series.log() * self.operand(exponent)).exp())
        result = base = self.series if count > 0 else self.series.inv()
        for _ in range(abs(count) - 1):
            result = result * base
        return self._new(result)

    def primitive(self, name: str) -> Number:
        if name == "floor":
            value = self.N.primitive("floor", self.series[0])
            return value if self.N.whole(value) is not None and self.series[0] > value else no_slope()
        return self._new(getattr(self.series, name.lower(), no_slope)())

    def signs(self) -> Signs:
        value = self.series[0]
        return (1, 1) if value > 0 else (-1, -1) if value < 0 else (-1, 1)


def taylor(N: Any, f: RealFunction, at: Any, length: int) -> list[Any]:
    """Balls that hold the first coefficients of f at each point of the ball `at`, where f is then smooth."""
    from flint import arb, arb_series

    variable = Series(N, arb_series([at, 1], prec=length), object())
    N.smooth += 1
    try:
        value = f(variable)
    except (ValueError, ZeroDivisionError):
        raise Undecided("no Taylor expansion was found") from None
    finally:
        N.smooth -= 1
    if N.infinite(value):
        raise Undecided("the function is infinite")
    result = variable.operand(value)
    coefficients = [result] if type(result) is arb else result.coeffs()
    if not all(coefficient.is_finite() for coefficient in coefficients):
        raise Undecided("a Taylor coefficient is unbounded")
    return [*coefficients, *[arb(0)] * length][:length]


class Form(Lifted):
    """A function's Taylor series at the middle of a panel and over all of it, which together bound it tightly."""

    rank = 1

    def __init__(self, centre: Series, wide: Series, offset: Any) -> None:
        self.centre, self.wide, self.offset = centre, wide, offset

    def _both(self, method: str, other: Number) -> Number:
        pair = (other.centre, other.wide) if isinstance(other, Form) else (other, other)
        centre, wide = getattr(self.centre, method)(pair[0]), getattr(self.wide, method)(pair[1])
        return Form(centre, wide, self.offset) if isinstance(wide, Series) else wide

    def plus(self, other: Number) -> Number:
        return self._both("plus", other)

    def times(self, other: Number) -> Number:
        return self._both("times", other)

    def raised(self, exponent: Number) -> Number:
        return self._both("raised", exponent)

    def primitive(self, name: str) -> Number:
        return self._both("primitive", name)

    def signs(self) -> Signs:
        value = self.wide.series[3]
        for k in (2, 1, 0):
            value = value * self.offset + self.centre.series[k]
        return (1, 1) if value > 0 else (-1, -1) if value < 0 else self.wide.signs()


def on_panel(N: Any, holds: Callable[[Number], bool | None], panel: Any) -> bool | None:
    """Whether a statement holds, or fails, on the whole of a ball."""
    from flint import arb_series

    centre, wide = (Series(N, arb_series([at, 1], prec=4), object()) for at in (panel.mid(), panel))
    N.smooth += 1
    try:
        return holds(Form(centre, wide, panel - panel.mid()))
    except (ValueError, ZeroDivisionError):
        return None
    finally:
        N.smooth -= 1
