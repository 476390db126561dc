"""Gradients of functions of a vector, and properties such as convexity.

A property is certain for a function that was built with it, or that is a quadratic. Samples can only refute it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any

from ...systems import matrices, spectra
from ...systems.arithmetic import Lifted, Number, Truth, Undecided, Undefined
from ...systems.derivatives import derivative, smooth_slope
from ...systems.generic import Unknown, coefficients, generic_matrix
from ...systems.matrices import Matrix, all_of
from ..quantifiers import Evaluator, matrix_samples, sampled
from .objectives import ABS, FLAT, Norm, Objective
from .sets import Region

Function = Callable[[Matrix], Any]


def _along(N: Any, f: Function, x: Matrix, v: Matrix) -> Callable[[Number], Any]:
    return lambda t: f(matrices.add(N, x, matrices.scale(N, t, v)))


def _slopes(N: Any, f: Function, x: Matrix) -> Matrix:
    """Partial derivatives make a gradient when no branch was decided on the way to them."""
    if N.infinite(f(x)):
        raise Undefined("a derivative needs a finite value")
    axes = matrices.units(N, x)
    with suppress(Undecided):
        return x.like(smooth_slope(N, _along(N, f, x, axis), N.zero) for axis in axes)
    found = x.like(derivative(N, _along(N, f, x, axis), N.zero) for axis in axes)
    for a, b in combinations(axes, 2):
        v = matrices.add(N, a, b)
        if N.compare("ne", derivative(N, _along(N, f, x, v), N.zero), matrices.dot(N, found, v)):
            raise Undefined("the function has a kink there")
    if len(x) > 1 and not N.sampling:
        raise Undecided("the function may have a kink there")
    return found


def gradient(N: Any, f: Function, x: Matrix) -> Matrix:
    return f.gradient(x) if isinstance(f, Objective) else _slopes(N, f, x)


def hessian(N: Any, f: Function, x: Matrix) -> Matrix:
    rows = [_slopes(N, lambda y, k=k: gradient(N, f, y)[k], x) for k in range(len(x))]  # type: ignore[misc]
    return Matrix([entry for row in rows for entry in row], len(x))


def bregman(N: Any, f: Function, x: Matrix, y: Matrix) -> Number:
    return N.sub(N.sub(f(x), f(y)), matrices.dot(N, gradient(N, f, y), matrices.sub(N, x, y)))


class Properties:
    """Of the functions and sets on the vectors of one size."""

    def __init__(self, ev: Evaluator, size: int) -> None:
        self.N: Any = ev.N
        self.ev, self.size = ev, size

    def _curvature(self, f: Function) -> Matrix | None:
        """The Hessian, when the exact system sees that the function is a quadratic."""
        N, x = self.N, generic_matrix(self.N, self.size)
        if N.sampling:
            return None
        try:
            terms = coefficients(N, matrices.finite(N, f(x)), 2)
        except (Undecided, Undefined):
            return None
        if any(isinstance(c, Lifted) and not hasattr(c, "tail") for c in terms.values()):
            return None  # an interval may hide any function
        names = [next(iter(entry.terms)) for entry in x]
        return matrices.build(
            self.size,
            self.size,
            lambda i, j: N.mul(N.number(1 + (i == j)), terms.get(names[min(i, j)] + names[max(i, j)], N.zero)),
        )

    def _multiple(self, c: Number) -> Matrix:
        return matrices.diagonal(self.N, [c] * self.size)

    def _points(self) -> list[Matrix]:
        return matrix_samples(self.ev, self.size, 1)

    def _sampled(self, holds: Callable[..., Truth], points: Iterable[tuple[Matrix, ...]]) -> Truth:
        def at(point: tuple[Matrix, ...]) -> Truth:
            try:
                return holds(*point)
            except Undefined:
                return False

        answer = sampled(at, points)
        return answer if self.N.sampling or answer is False else None

    def _at_points(self, holds: Callable[[Matrix], Truth], others: Iterable[Matrix] = ()) -> Truth:
        return self._sampled(holds, ((x,) for x in (*others, *self._points())))

    def _at_pairs(self, holds: Callable[[Matrix, Matrix], Truth]) -> Truth:
        return self._sampled(holds, combinations(self._points()[:7], 2))

    def _middle(self, x: Matrix, y: Matrix) -> Matrix:
        return matrices.scale(self.N, self.N.number(Fraction(1, 2)), matrices.add(self.N, x, y))

    def _distance(self, x: Matrix, y: Matrix) -> Number:
        return matrices.length(self.N, matrices.sub(self.N, x, y))

    def _finite(self, f: Function, x: Matrix) -> Number:
        return matrices.finite(self.N, f(x))

    def convex_function(self, f: Function) -> Truth:
        return self.strongly_convex(f, self.N.zero)

    def strongly_convex(self, f: Function, least: Number) -> Truth:
        N = self.N
        if N.infinite(least):
            return False
        if isinstance(f, Objective):
            return f.curves_by(least)
        if isinstance(f, Norm):
            return N.compare("le", least, N.zero)
        if (curvature := self._curvature(f)) is not None:
            return spectra.is_above(N, curvature, self._multiple(least))

        def below(x: Matrix, y: Matrix) -> Truth:
            dip = N.div(N.mul(least, matrices.square(N, matrices.sub(N, x, y))), N.number(4))
            ends = N.add(self._finite(f, x), self._finite(f, y))
            return N.compare("le", N.add(N.mul(N.two, self._finite(f, self._middle(x, y))), dip), ends)

        return self._at_pairs(below)

    def differentiable(self, f: Function) -> Truth:
        if isinstance(f, Objective | Norm):
            return isinstance(f, Objective) and f.profile != ABS
        if not self.N.sampling:
            with suppress(Undecided, Undefined):
                return bool(gradient(self.N, f, generic_matrix(self.N, self.size)))
        return self._at_points(lambda x: bool(gradient(self.N, f, x)))

    def smooth(self, f: Function, most: Number) -> Truth:
        N = self.N
        if N.infinite(most) or isinstance(f, Norm):
            return False
        if isinstance(f, Objective):
            return f.is_smooth(most)
        if (curvature := self._curvature(f)) is not None:
            bounds = (self._multiple(most), curvature), (curvature, self._multiple(N.neg(most)))
            return all_of(spectra.is_above(N, *pair) for pair in bounds)
        slope = partial(gradient, N, f)
        return self._at_pairs(
            lambda x, y: N.compare("le", self._distance(slope(x), slope(y)), N.mul(most, self._distance(x, y)))
        )

    def lipschitz(self, f: Function, most: Number) -> Truth:
        N = self.N
        if N.infinite(most):
            return False
        if isinstance(f, Objective):
            return f.is_lipschitz(most)
        if (curvature := self._curvature(f)) is not None:
            slope = matrices.length(N, gradient(N, f, self._points()[0]))
            return all_of([matrices.same(N, curvature, self._multiple(N.zero)), N.compare("le", slope, most)])
        return self._at_pairs(lambda x, y: N.compare("le", N.abs(N.sub(f(x), f(y))), N.mul(most, self._distance(x, y))))

    def _around(self, x: Matrix) -> list[Matrix]:
        N, steps = self.N, [self.N.number(Fraction(k, 64)) for k in (1, -1)]
        return [matrices.add(N, x, matrices.scale(N, step, v)) for v in matrices.units(N, x) for step in steps]

    def subgradient(self, g: Matrix, f: Function, x: Matrix) -> Truth:
        N = self.N
        if isinstance(f, Objective):
            if (answer := f.has_subgradient(g, x)) is not None:
                return answer
            if f.profile == FLAT and f.curves_by(N.zero) is False:
                return False

        def is_below(y: Matrix) -> Truth:
            return N.compare("le", N.add(f(x), matrices.dot(N, g, matrices.sub(N, y, x))), f(y))

        with suppress(Undecided, Undefined):  # where there is a gradient, no other vector will do
            if not isinstance(f, Objective) and not N.infinite(f(x)):
                slope = x.like(smooth_slope(N, _along(N, f, x, axis), N.zero) for axis in matrices.units(N, x))
                if matrices.same(N, x.like([*slope, N.one]), x.like([*g, N.one])) is False:
                    return False
        if not N.sampling:
            with suppress(Undecided, Undefined):
                if is_below(generic_matrix(N, self.size)):
                    return True
        return self._at_points(is_below, self._around(x))

    def minimiser(self, x: Matrix, f: Function, within: Callable[[Matrix], Truth] | None = None) -> Truth:
        N, zero = self.N, x.like([self.N.zero] * len(x))
        if within is None or type(within) is Region:
            return self.subgradient(zero, f, x)
        if (inside := within(x)) is False:
            return False
        if self.subgradient(zero, f, x):
            return inside
        if not isinstance(within, Region):
            return all_of([inside, self._at_points(lambda y: not within(y) or N.compare("le", f(x), f(y)))])
        # x is least if it stays put when it moves against a subgradient and is projected.
        with suppress(Undecided, Undefined):
            if inside and within.is_convex and self.convex_function(f):
                slope = f.slope(x) if isinstance(f, Objective) else gradient(N, f, x)
                stays = matrices.same(N, within.nearest(matrices.sub(N, x, slope)), x)
                if stays or (stays is False and self.differentiable(f)):
                    return stays
            if inside and isinstance(f, Objective) and f.is_round and matrices.same(N, within.nearest(f.centre), x):
                return True
        members = [*within.extremes(), *(y for y in (*self._around(x), *self._points()) if within(y))]
        return all_of([inside, self._sampled(lambda y: N.compare("le", f(x), f(y)), ((y,) for y in members))])

    def convex_set(self, members: Callable[[Matrix], Truth]) -> Truth:
        if isinstance(members, Region):
            return members.is_convex
        return self._at_pairs(lambda x, y: not (members(x) and members(y)) or members(self._middle(x, y)))

    def is_norm(self, f: Function) -> Truth:
        N = self.N
        if isinstance(f, Norm):
            return True

        def fits(x: Matrix, y: Matrix) -> Truth:
            size, apart = self._finite(f, x), matrices.sub(N, x, y)
            return all_of(
                [
                    N.compare("le", f(matrices.add(N, x, y)), N.add(size, f(y))),
                    N.compare("eq", f(matrices.scale(N, -N.two, x)), N.mul(N.two, size)),
                    matrices.same(N, x, y) or N.compare("gt", f(apart), N.zero),
                ]
            )

        return self._at_pairs(fits)

    def dual_norms(self, f: Function, g: Function) -> Truth:
        N = self.N
        if isinstance(f, Norm) and isinstance(g, Norm):
            return f.dual().equals(g)
        holder = self._at_pairs(lambda x, y: N.compare("le", N.abs(matrices.dot(N, x, y)), N.mul(f(x), g(y))))
        if all_of([self.is_norm(f), self.is_norm(g), holder]) is False:
            return False
        raise Unknown(N).refusal()  # no sample shows that g is the least such function
