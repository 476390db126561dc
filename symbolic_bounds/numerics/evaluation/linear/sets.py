"""Sets of vectors whose nearest points and convexity are known."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

from ...systems import matrices
from ...systems.arithmetic import Arithmetic, Number, Truth, Undecided, Undefined
from ...systems.generic import Unknown
from ...systems.matrices import Matrix


@dataclass(eq=False)
class Region:
    """The whole space. Each subclass is closed and not empty too."""

    N: Any
    is_convex = proper = True

    def __post_init__(self) -> None:
        self._members: dict[int, Matrix] = {}  # a ball on the boundary could not be seen to lie inside

    def __call__(self, x: Matrix) -> Truth:
        return id(x) in self._members or self._contains(x)

    def _contains(self, x: Matrix) -> Truth:
        return True

    def nearest(self, x: Matrix) -> Matrix:
        if (inside := self(x)) is None and self.is_convex:
            found = self.hull() or x.like(Unknown(self.N) for _ in x)
        else:
            found = x if inside else self._from_outside(x)
        self._members[id(found)] = found
        return found

    def _from_outside(self, x: Matrix) -> Matrix:
        raise NotImplementedError

    def ranges(self) -> list[tuple[Number, Number]]:
        """Of each entry, if the set is bounded."""
        return []

    def hull(self) -> Matrix | None:
        """Intervals that hold every point, in the exact system."""
        ranges = self.ranges() if self.N.exact else []
        return Matrix([self.N.span(*ends) for ends in ranges]) if ranges else None

    def extremes(self) -> list[Matrix]:
        """Points that lie far apart, in opposite pairs."""
        ranges = self.ranges()[:4]
        corners = [Matrix([*row, *(low for low, _ in self.ranges()[4:])]) for row in product(*ranges)] * bool(ranges)
        return [self.nearest(x) for pair in zip(corners[:2], corners[::-1], strict=False) for x in pair]


@dataclass(eq=False)
class Ball(Region):
    centre: Matrix
    radius: Number

    def _excess(self, x: Matrix) -> tuple[Number, Number]:
        return matrices.square(self.N, matrices.sub(self.N, x, self.centre)), self.N.mul(self.radius, self.radius)

    def _contains(self, x: Matrix) -> Truth:
        return self.N.compare("le", *self._excess(x))

    def _from_outside(self, x: Matrix) -> Matrix:
        N, away = self.N, matrices.sub(self.N, x, self.centre)
        return matrices.add(N, self.centre, matrices.scale(N, N.div(self.radius, matrices.length(N, away)), away))

    def ranges(self) -> list[tuple[Number, Number]]:
        return [(self.N.sub(c, self.radius), self.N.add(c, self.radius)) for c in self.centre]


@dataclass(eq=False)
class Outside(Ball):
    """What is left without an open ball, of positive radius."""

    is_convex = False

    def _contains(self, x: Matrix) -> Truth:
        return self.N.compare("ge", *self._excess(x))

    def _from_outside(self, x: Matrix) -> Matrix:
        if self(x) is None:
            raise Undecided("a point may lie in the set")
        if matrices.same(self.N, x, self.centre):
            raise Undefined("the set has several nearest points")
        return super()._from_outside(x)

    def ranges(self) -> list[tuple[Number, Number]]:
        return []


@dataclass(eq=False)
class Box(Region):
    low: Matrix
    high: Matrix

    def _contains(self, x: Matrix) -> Truth:
        pairs = [*zip(self.low, x, strict=True), *zip(x, self.high, strict=True)]
        return matrices.all_of(self.N.compare("le", a, b) for a, b in pairs)

    def _from_outside(self, x: Matrix) -> Matrix:
        return x.like(map(self.N.min, self.high, map(self.N.max, self.low, x)))

    def ranges(self) -> list[tuple[Number, Number]]:
        return list(zip(self.low, self.high, strict=True))


@dataclass(eq=False)
class HalfSpace(Region):
    normal: Matrix  # not 0
    level: Number

    def _contains(self, x: Matrix) -> Truth:
        return self.N.compare("le", matrices.dot(self.N, self.normal, x), self.level)

    def _from_outside(self, x: Matrix) -> Matrix:
        N = self.N
        step = N.div(N.sub(matrices.dot(N, self.normal, x), self.level), matrices.square(N, self.normal))
        return matrices.sub(N, x, matrices.scale(N, step, self.normal))


def projection(members: Callable[[Matrix], Truth], x: Matrix) -> Matrix:
    if isinstance(members, Region):
        return members.nearest(x)
    if not members(x):
        raise Undecided("the nearest point of this set is not evaluated")
    return x


def ball(N: Arithmetic, centre: Matrix, radius: Number) -> Region | None:
    return None if N.infinite(radius) or not N.compare("ge", radius, N.zero) else Ball(N, centre, radius)


def half_space(N: Arithmetic, normal: Matrix, level: Number) -> Region | None:
    is_plain = not N.infinite(level) and N.compare("gt", matrices.square(N, normal), N.zero)
    return HalfSpace(N, normal, level) if is_plain else None
