"""Functions of a vector whose curvature, steepness and slopes are known exactly, since they are built that way."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from ...systems import matrices
from ...systems.arithmetic import Arithmetic, Number, Truth, Undefined
from ...systems.generic import Unknown
from ...systems.matrices import Matrix, all_of

# Each profile is even, is least at 0, where it is 0, and has slopes that fill (-1, 1). Beside it is its curvature.
FLAT, HUBER, ABS, LOG_COSH, WAVE = range(5)
_CURVATURES = {HUBER: (0, 1), ABS: (0, inf), LOG_COSH: (0, 1), WAVE: (-1, 1)}


class Axis(NamedTuple):
    """The function u -> slope·u + curve·u²/2 + weight·profile(u)."""

    slope: Number
    curve: Number
    weight: Number


def _profile(N: Any, profile: int, u: Number) -> Number:
    if isinstance(u, Unknown):
        return Unknown(N, 0)
    if profile == WAVE:
        return N.sub(N.one, N.primitive_of("cos", u))
    if profile == LOG_COSH:
        return N.log(N.div(N.add(N.exp(u), N.exp(N.neg(u))), N.two))
    if profile == HUBER and N.holds("le", u, N.one) and N.holds("ge", u, -N.one):
        return N.div(N.mul(u, u), N.two)
    return N.abs(u) if profile == ABS else N.sub(N.abs(u), N.number(Fraction(1, 2)))


def _profile_slope(N: Any, profile: int, u: Number) -> Number:
    """0 at a kink."""
    if isinstance(u, Unknown):
        return N.span(-N.one, N.one)
    if profile == WAVE:
        return N.primitive_of("sin", u)
    if profile == LOG_COSH:
        return N.sub(N.one, N.div(N.two, N.add(N.exp(N.mul(N.two, u)), N.one)))
    return N.number(N.sign(u)) if profile == ABS else N.max(-N.one, N.min(N.one, u))


class Objective:
    """offset + the sum of its axes' functions, at the coordinates of x - centre in an orthonormal frame."""

    proper = True

    def __init__(
        self, N: Arithmetic, axes: Sequence[Axis], profile: int, centre: Matrix, frame: Matrix | None, offset: Number
    ) -> None:
        self.N, self.axes, self.centre, self.frame, self.offset = N, axes, centre, frame, offset
        self.bent = [profile != FLAT and N.sign(axis.weight) != 0 for axis in axes]
        self.profile = profile if any(self.bent) else FLAT
        self._slopes: dict[int, tuple[Matrix, Matrix]] = {}

    def _coordinates(self, x: Matrix) -> Matrix:
        away = Matrix(matrices.sub(self.N, x, self.centre))
        return away if self.frame is None else matrices.product(self.N, self.frame, away)

    def __call__(self, x: Matrix) -> Number:
        N, total = self.N, self.offset
        N.spend(4 * len(x))
        for (slope, curve, weight), bent, u in zip(self.axes, self.bent, self._coordinates(x), strict=True):
            total = N.add(total, N.mul(u, N.add(slope, N.mul(u, N.div(curve, N.two)))))
            total = N.add(total, N.mul(weight, _profile(N, self.profile, u))) if bent else total
        return total

    def _kinks(self, x: Matrix) -> list[Truth]:
        at = zip(self.bent, self._coordinates(x), strict=True) if self.profile == ABS else ()
        return [bent and self.N.compare("eq", u, self.N.zero) for bent, u in at]

    def slope(self, x: Matrix) -> Matrix:
        """The gradient, or at a kink the middle of the slopes. It is one object for one point."""
        if id(x) not in self._slopes:
            N, entries = self.N, []
            N.spend(3 * len(x))
            for (slope, curve, weight), bent, u in zip(self.axes, self.bent, self._coordinates(x), strict=True):
                entry = N.add(slope, N.mul(curve, u))
                entries.append(N.add(entry, N.mul(weight, _profile_slope(N, self.profile, u))) if bent else entry)
            found = Matrix(entries) if self.frame is None else matrices.product(N, self.frame.T, Matrix(entries))
            self._slopes[id(x)] = x, found
        return self._slopes[id(x)][1]

    def gradient(self, x: Matrix) -> Matrix:
        if True in (kinks := self._kinks(x)):
            raise Undefined("the function has a kink there")
        if None in kinks:
            raise Unknown(self.N).refusal()
        return self.slope(x)

    def curvatures(self) -> list[Number]:
        """The least and the greatest along each axis."""
        N, found = self.N, []
        for (_, curve, weight), bent in zip(self.axes, self.bent, strict=True):
            ends = [end if end == inf else N.number(int(end)) for end in _CURVATURES[self.profile]] if bent else []
            found += [N.add(curve, N.mul(weight, end)) for end in ends] or [curve]
        return found

    @property
    def is_round(self) -> bool:
        """Whether it grows with the distance from its centre, and depends on nothing else."""
        N, first = self.N, self.axes[0].curve
        alike = (N.compare("eq", axis.slope, N.zero) and N.compare("eq", axis.curve, first) for axis in self.axes)
        return self.profile == FLAT and all(alike) and bool(N.compare("ge", first, N.zero))

    def curves_by(self, least: Number) -> Truth:
        return all_of(self.N.compare("ge", x, least) for x in self.curvatures())

    def is_smooth(self, most: Number) -> Truth:
        return all_of(self.N.compare("le", self.N.abs(x), most) for x in self.curvatures())

    def is_lipschitz(self, most: Number) -> Truth:
        N = self.N
        steepest = [
            N.add(N.abs(axis.slope), N.abs(axis.weight) if bent else N.zero)
            for axis, bent in zip(self.axes, self.bent, strict=True)
        ]
        straight = [N.compare("eq", axis.curve, N.zero) for axis in self.axes]
        return all_of([*straight, N.compare("le", matrices.length(N, steepest), most)])

    def has_subgradient(self, g: Matrix, x: Matrix) -> Truth:
        """None, too, when it is not convex and the slope is right."""
        N, convex = self.N, self.curves_by(self.N.zero)
        if convex and g is self.slope(x):
            return True
        if None in (kinks := self._kinks(x) or [False] * len(x)):
            return None
        ours, theirs = (v if self.frame is None else matrices.product(N, self.frame, v) for v in (self.slope(x), g))
        fits = all_of(
            N.compare("le", N.abs(N.sub(a, b)), axis.weight) if kink else N.compare("eq", a, b)
            for axis, kink, a, b in zip(self.axes, kinks, ours, theirs, strict=True)
        )
        return fits and (convex or None)


class Norm:
    """The p-norm of a vector whose entries are multiplied by positive weights."""

    proper = True

    def __init__(self, N: Arithmetic, order: Number, weights: Sequence[Number]) -> None:
        self.N, self.order, self.weights = N, order, weights

    def __call__(self, x: Matrix) -> Number:
        return p_norm(self.N, list(map(self.N.mul, self.weights, x)), self.order)

    def dual(self) -> Norm:
        N, p = self.N, self.order
        order = N.one if N.infinite(p) else inf if N.holds("eq", p, N.one) else N.div(p, N.sub(p, N.one))
        return Norm(N, order, [N.div(N.one, weight) for weight in self.weights])

    def equals(self, other: Norm) -> Truth:
        N = self.N
        weights = (N.compare("eq", a, b) for a, b in zip(self.weights, other.weights, strict=True))
        return all_of([len(self.weights) == 1 or N.compare("eq", self.order, other.order), *weights])


def p_norm(N: Arithmetic, x: Sequence[Number], order: Number) -> Number:
    if N.compare("eq", order, N.two):
        return matrices.length(N, x)
    N.spend(2 * len(x))
    sizes = list(map(N.abs, x))
    if not (N.infinite(order) and order > 0):
        return N.power(N.total(N.power(size, order) for size in sizes), N.div(N.one, order))
    best = sizes[0]
    for size in sizes[1:]:
        best = Unknown(N, 0) if isinstance(size, Unknown) or isinstance(best, Unknown) else N.max(best, size)
    return best
