"""The extended-real rules of docs/semantics.md, written once for every number system.

An infinity is a Python float in every system. What is undefined, or what a system cannot settle, is an exception.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import inf
from time import process_time
from typing import Any, ClassVar, TypeAlias

Number: TypeAlias = Any
Signs: TypeAlias = tuple[int, int]  # the lowest and the highest sign that a value may have
Truth: TypeAlias = bool | None  # None is undecided, and never false
RealFunction: TypeAlias = Callable[[Number], Number]

ALLOWED_SIGNS = {"eq": {0}, "ne": {-1, 1}, "le": {-1, 0}, "lt": {-1}, "ge": {0, 1}, "gt": {1}}
_DECISIONS: dict[tuple[str, Signs], Truth] = {
    (relation, (low, high)): True if signs <= allowed else None if signs & allowed else False
    for relation, allowed in ALLOWED_SIGNS.items()
    for low in (-1, 0, 1)
    for high in range(low, 2)
    for signs in [set(range(low, high + 1))]
}


class Undefined(Exception):
    """The term has no value. `term` is the innermost subterm that has none."""

    term: Any = None


class Undecided(Exception):
    """This number system, at this precision, cannot tell."""


class Exhausted(Exception):
    """The work or the time allowed for one evaluation is spent."""


class Lifted:
    """A number that stands for a whole function of some variable. In a mixed operation the higher rank leads."""

    rank: float = 0
    __hash__: ClassVar[None] = None  # type: ignore[assignment]

    def plus(self, other: Number) -> Number:
        raise NotImplementedError

    def times(self, other: Number) -> Number:
        raise NotImplementedError

    def raised(self, exponent: Number) -> Number:
        """To a lower-ranked power, inside the domain."""
        raise self.refusal()

    def primitive(self, name: str) -> Number:
        """exp, log, sin, cos, atan, erf, erfc, Gamma, lambertw or floor, inside the domain."""
        raise self.refusal()

    def signs(self) -> Signs:
        raise self.refusal()

    def magnitude(self) -> Number:
        """The absolute value, when the sign is not known."""
        raise self.refusal()

    def anchor(self) -> Number:
        """An exact constant part, or None. Taking it out of an exponent keeps a power exact."""
        return None

    def normal_tail(self) -> Number:
        """Q, where going through erfc and sqrt(2) would lose exactness; otherwise None."""
        return None

    def is_whole(self) -> bool:
        """Whether it is known to take integer values only."""
        return False

    def refusal(self) -> Exception:
        return Undecided("one limiting operation stands inside another")


class Arithmetic:
    """A number system. Subclasses supply the operations on plain finite numbers."""

    exact = False  # whether its answers are certain
    sampling = True  # whether `forall` may be accepted on samples
    digits = 15

    def __init__(self) -> None:
        self.zero, self.one, self.two = self.number(0), self.number(1), self.number(2)
        self.work, self.allowance, self.deadline = 0, inf, inf
        self.trace: list[Number] | None = None  # the differences on which branches were taken
        self.balls: dict[Any, Number] = {}  # the roots and logarithms of one reading; under its id, a root's square
        self.differentiating = 0  # how many enclosing derivatives are being taken
        self.smooth = 0  # how many enclosing Taylor expansions rule out a hull of two branches

    def number(self, value: int | Fraction) -> Number:
        raise NotImplementedError

    def constant(self, name: str) -> Number:
        raise NotImplementedError

    def fraction(self, x: Number) -> Fraction:
        """A rational at or near a plain finite number."""
        raise NotImplementedError

    def whole(self, x: Number) -> int | None:
        """The integer that a plain finite number is known to be."""
        raise NotImplementedError

    def _add(self, a: Number, b: Number) -> Number:
        return a + b

    def _mul(self, a: Number, b: Number) -> Number:
        return a * b

    def _div(self, a: Number, b: Number) -> Number:
        return a / b

    def _power(self, x: Number, y: Number) -> Number:
        raise NotImplementedError

    def _signs(self, x: Number) -> Signs:
        sign = (x > 0) - (x < 0)
        return sign, sign

    def _order(self, a: Number, b: Number) -> Signs:
        return self._signs(self._add(a, -b))

    def primitive(self, name: str, x: Number) -> Number:
        raise NotImplementedError

    def straddling(self, name: str, *args: Number) -> Number:
        """abs, min, max or xlogx of values that lie across the place where the formula changes."""
        raise Undecided(f"the branch of {name} is not known")

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.allowance or (self.work & 1023 < work and process_time() > self.deadline):
            raise Exhausted

    def infinite(self, x: Number) -> bool:
        return type(x) is float

    def plain(self, x: Number) -> Number:
        if isinstance(x, Lifted):
            raise x.refusal()
        return x

    def signs(self, x: Number) -> Signs:
        if isinstance(x, Lifted):
            return x.signs()
        return ((1, 1) if x > 0 else (-1, -1)) if type(x) is float and x else self._signs(x)

    def sign(self, x: Number) -> int:
        low, high = self.signs(x)
        if low != high:
            raise Undecided("a sign is not known")
        return low

    def order(self, a: Number, b: Number) -> Signs:
        """The signs of a - b."""
        if self.infinite(a) or self.infinite(b):
            gap = (a if self.infinite(a) else 0) > (b if self.infinite(b) else 0)
            return (0, 0) if self.infinite(a) and self.infinite(b) and a == b else (1, 1) if gap else (-1, -1)
        if isinstance(a, Lifted) or isinstance(b, Lifted):
            return self.signs(self.sub(a, b))
        if self.trace is not None:
            self.trace.append(a - b)
        return (0, 0) if a is b else self._order(a, b)

    def compare(self, relation: str, a: Number, b: Number) -> Truth:
        return _DECISIONS[relation, self.order(a, b)]

    def holds(self, relation: str, a: Number, b: Number) -> bool:
        answer = _DECISIONS[relation, self.order(a, b)]
        if answer is None:
            raise Undecided("two numbers are too close to compare")
        return answer

    def integer(self, x: Number) -> int | None:
        """The integer that x is, or None when it is certainly not one."""
        if self.infinite(x):
            return None
        found = None if isinstance(x, Lifted) else self.whole(x)
        if found is None and self.exact and not self.holds("gt", x, self.primitive_of("floor", x)):
            raise Undecided("a number may be an integer")
        if found is None and not self.exact:
            self.plain(x)
        return found

    def add(self, a: Number, b: Number) -> Number:
        if type(a) is float or type(b) is float:
            if self.infinite(a):
                if self.infinite(b) and a != b:
                    raise Undefined("oo - oo")
                return a
            if self.infinite(b):
                return b
        if isinstance(a, Lifted):
            return b.plus(a) if isinstance(b, Lifted) and b.rank > a.rank else a.plus(b)
        return b.plus(a) if isinstance(b, Lifted) else self._add(a, b)

    def neg(self, a: Number) -> Number:
        return a.times(-self.one) if isinstance(a, Lifted) else -a

    def sub(self, a: Number, b: Number) -> Number:
        return self.add(a, self.neg(b))

    def mul(self, a: Number, b: Number) -> Number:
        if (type(a) is float or type(b) is float) and (self.infinite(a) or self.infinite(b)):
            sign = self.sign(a) * self.sign(b)
            return sign * inf if sign else self.zero
        if isinstance(a, Lifted):
            return b.times(a) if isinstance(b, Lifted) and b.rank > a.rank else a.times(b)
        return b.times(a) if isinstance(b, Lifted) else self._mul(a, b)

    def div(self, a: Number, b: Number) -> Number:
        sign = self.sign(b)
        if sign == 0:
            raise Undefined("division by 0")
        if self.infinite(b):
            if self.infinite(a):
                raise Undefined("oo / oo")
            return self.zero
        if self.infinite(a):
            return a * sign
        if isinstance(b, Lifted):
            return self.mul(a, b.raised(-self.one))
        return a.times(self._div(self.one, b)) if isinstance(a, Lifted) else self._div(a, b)

    def total(self, terms: Iterable[Number]) -> Number:
        result = self.zero
        for term in terms:
            result = self.add(result, term)
        return result

    def power(self, x: Number, y: Number) -> Number:
        if self.infinite(y) or self.infinite(x):
            if self.infinite(y) or x < 0:
                raise Undefined("a power with an infinity")
            return (self.zero, self.one, inf)[self.sign(y) + 1]
        count = None if isinstance(y, Lifted) else self.whole(y)
        if count is not None:
            if count == 0:
                return self.one
            if count < 0 and self.sign(x) == 0:
                raise Undefined("0 to a negative power")
            return x.raised(y) if isinstance(x, Lifted) else self._power(x, y)
        low, high = self.signs(x)
        if high < 0:
            if isinstance(y, Lifted) and y.is_whole():
                return self.mul(self._alternating(y), self.power(self.neg(x), y))
            if self.integer(y) is None:
                raise Undefined("a negative number to a fractional power")
        if low == high == 0:
            if self.sign(y) < 0:
                raise Undefined("0 to a negative power")
            return self.zero if self.sign(y) else self.one
        if low < 0 or (low == 0 and (isinstance(y, Lifted) or self.sign(y) <= 0)):
            raise Undecided("the sign of a base is not known")
        if isinstance(y, Lifted):
            if (anchor := y.anchor()) is not None:
                return self.mul(self.power(x, anchor), self.exp(self.mul(self.sub(y, anchor), self.log(x))))
            return self.exp(self.mul(y, self.log(x)))
        return x.raised(y) if isinstance(x, Lifted) else self._power(x, y)

    def _alternating(self, y: Lifted) -> Number:
        """(-1)**y, for a y that takes integer values."""
        for shift, sign in ((self.zero, self.one), (self.one, -self.one)):
            if self.div(self.add(y, shift), self.two).is_whole():
                return sign
        return self.straddling("sign")

    def primitive_of(self, name: str, x: Number) -> Number:
        return x.primitive(name) if isinstance(x, Lifted) else self.primitive(name, x)

    def exp(self, x: Number) -> Number:
        if self.infinite(x):
            return inf if x > 0 else self.zero
        return self.primitive_of("exp", x)

    def log(self, x: Number) -> Number:
        if self.sign(x) <= 0:
            raise Undefined("log needs a positive argument")
        return x if self.infinite(x) else self.primitive_of("log", x)

    def log_mean_exp(self, t: Number, weighted: Sequence[tuple[Number, Number]]) -> Number:
        """log Σ weight·exp(t·x)."""
        return self.log(self.total(self.mul(weight, self.exp(self.mul(t, x))) for weight, x in weighted))

    def sqrt(self, x: Number) -> Number:
        if self.signs(x)[1] < 0:
            raise Undefined("sqrt needs a non-negative argument")
        return self.power(x, self._div(self.one, self.two))

    def abs(self, x: Number) -> Number:
        low, high = self.order(x, self.zero)
        return x if low >= 0 else self.neg(x) if high <= 0 else self.straddling("abs", x)

    def min(self, a: Number, b: Number) -> Number:
        low, high = self.order(a, b)
        return a if high <= 0 else b if low >= 0 else self.straddling("min", a, b)

    def max(self, a: Number, b: Number) -> Number:
        low, high = self.order(a, b)
        return a if low >= 0 else b if high <= 0 else self.straddling("max", a, b)
