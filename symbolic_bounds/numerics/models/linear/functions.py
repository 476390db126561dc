"""Draws functions and sets of vectors that have the properties which the hypotheses ask for, often only just."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import inf
from typing import Any

from ....language.sorts import INTEGER, PROPOSITION, Sort
from ....language.terms import Term, project, variable
from ...evaluation.evaluator import Evaluator
from ...evaluation.linear import sets
from ...evaluation.linear.objectives import ABS, FLAT, HUBER, LOG_COSH, WAVE, Axis, Norm, Objective
from ...systems import matrices
from ...systems.arithmetic import Arithmetic, Number, Undecided, Undefined
from ...systems.matrices import Matrix
from ..plans import signature
from .drawing import Drawing
from .planning import Wish

_READ = (1, 2)  # the entries of a sequence on which a function of it depends
Wanted = dict[str, list[Number]]  # each property, with the constants that it was stated with


@dataclass(eq=False)
class Affine:
    """x -> slope·x + offset, in the shape of the offset; if `folded`, of the entries' absolute values."""

    N: Arithmetic
    slope: Matrix
    offset: Matrix
    folded: bool
    proper = True

    def __call__(self, x: Matrix) -> Matrix:
        image = matrices.product(self.N, self.slope, Matrix(map(self.N.abs, x) if self.folded else x))
        return matrices.add(self.N, self.offset, image)


@dataclass(eq=False)
class Joint:
    """A function of several arguments, as one of the vector of all their entries."""

    whole: Callable[[Matrix], Any]
    domains: Sequence[Sort]
    ev: Evaluator
    taken: tuple[Number, ...] = ()
    proper = True

    def __call__(self, x: Any) -> Any:
        sort, *rest = self.domains
        taken = (*self.taken, *self._entries(sort, x))
        if any(type(entry) is float and abs(entry) == inf for entry in taken):
            raise Undecided("a function was given an infinite argument")
        return Joint(self.whole, rest, self.ev, taken) if rest else self.whole(Matrix(taken))

    def _entries(self, sort: Sort, x: Any) -> list[Number]:
        if sort.kind == "function" and sort.domain == INTEGER:
            return [entry for k in _READ for entry in self._entries(sort.result, x(self.ev.N.number(k)))]
        if sort.kind == "space":
            return [self.ev.N.number(self.ev.points(sort).index(x))]
        if sort.kind == "tuple":
            return [entry for pair in zip(sort.parts, x, strict=True) for entry in self._entries(*pair)]
        return list(x) if sort.is_matrix else [x] * sort.is_numeric


def entries_of(ev: Evaluator, x: Term) -> list[Term]:
    """Those that a `Joint` reads of an argument."""
    if x.sort.kind == "function" and x.sort.domain == INTEGER:
        return [entry for k in _READ for entry in entries_of(ev, x[k])]
    if x.sort.kind == "tuple":
        return [entry for k in range(len(x.sort.parts)) for entry in entries_of(ev, project(x, k))]
    if x.sort.kind == "space":  # a point counts as its number
        return [variable(x.name if x.op == "var" else repr(x))]
    ranges = (range(1, ev.size(part) + 1) for part in x.sort.parts if part.kind == "dimension")
    return [x(*at) for at in product(*ranges)] if x.sort.is_matrix else [x] * x.sort.is_numeric


def wanted(draw: Drawing, wishes: Sequence[Wish], indices: Sequence[Any]) -> Wanted:
    found: Wanted = {}
    for op, constant, arity in wishes:
        values = found.setdefault(op, [])
        try:
            values += [] if constant is None else [matrices.finite(draw.N, draw.ev.value(constant, *indices[:arity]))]
        except Undefined:
            continue
    return found


def _between(draw: Drawing, low: Number, high: Number, *part: Any) -> Number:
    N, share = draw.N, draw.fraction("unit", *part)
    return low if share == 0 else high if share == 1 else N.add(low, N.mul(N.number(share), N.sub(high, low)))


def _gentle_axes(draw: Drawing, size: int, steepest: Number, most: Number, is_flat: bool, sign: Number) -> list[Axis]:
    """With no quadratic part, so that the slopes are bounded."""
    N = draw.N
    reach = N.zero if draw.resting else _between(draw, steepest, N.zero, "gentleness")
    shares = [N.mul(reach, x) for x in draw.unit(size)]
    if is_flat:
        return [Axis(share, N.zero, N.zero) for share in shares]
    return [Axis(N.zero, N.zero, N.mul(sign, N.min(N.abs(share), most))) for share in shares]


def _curved_axes(draw: Drawing, size: int, least: Number, most: Number, is_flat: bool, may_tilt: bool) -> list[Axis]:
    N = draw.N
    span = N.mul(draw.number("positive", "curvature"), draw.magnitude) if N.infinite(most) else most
    low = N.neg(span) if N.infinite(least) else least
    floor = N.max(low, N.zero)
    high = N.add(floor, span) if N.infinite(most) else most
    is_tilted = may_tilt and draw.choice("tilted", 2, (0, 0, 1))
    axes = []
    for k in range(size):
        curve = floor if draw.resting else _between(draw, high, low, "flatness", k)
        slope = draw.number("real", "slope", k) if is_tilted else N.zero
        axes.append(Axis(slope, curve, N.zero) if is_flat else Axis(slope, floor, N.sub(curve, floor)))
    return axes


def _objective(draw: Drawing, size: int, wants: Wanted) -> Objective:
    N, most = draw.N, reduce(draw.N.min, wants.get("smooth", []), inf)
    least = reduce(N.max, [*wants.get("strongly_convex", []), *[N.zero] * ("convex_function" in wants)], -inf)
    has_minimum = "minimum" in wants
    odds = 9 if has_minimum or "likely convex" in wants else 2
    if N.infinite(least) and not draw.choice("concave", 2, (0,) * odds + (1,)):
        least = N.zero
    is_convex = N.compare("ge", least, N.zero)
    bounds = wants.get("lipschitz", [])
    if wants.get("gentle") and N.compare("le", least, N.zero) and draw.choice("gentle", 2, (0, 1, 1, 1)):
        bounds = [*bounds, *wants["gentle"]]
    likely = (FLAT,) * (2 - has_minimum) + (HUBER, HUBER, ABS) if bounds else (FLAT,) * 9 + (HUBER, ABS, LOG_COSH, WAVE)
    profile = draw.choice("profile", 5, likely)
    if (profile == ABS and ("differentiable" in wants or "smooth" in wants)) or (profile == WAVE and is_convex):
        profile = HUBER
    if profile in (ABS, HUBER) and "twice differentiable" in wants:
        profile = LOG_COSH
    if bounds:
        axes = _gentle_axes(draw, size, reduce(N.min, bounds), most, profile == FLAT, N.one if is_convex else -N.one)
    else:
        axes = _curved_axes(draw, size, least, most, profile == FLAT, not has_minimum)
    is_moved = not (bounds and profile == FLAT) and draw.choice("moved", 2, (0, 1))
    centre = draw.entries(size, part="centre") if is_moved else Matrix([N.zero] * size)
    offset = draw.number("real", "offset") if draw.choice("raised", 2, (0, 0, 1)) else N.zero
    return Objective(N, axes, profile, centre, draw.frame(size, (0, 0, 1)), offset)


def _norm(draw: Drawing, size: int) -> Norm:
    N = draw.N
    order = (N.two, N.one, inf, N.number(3))[draw.choice("order", 4, (0, 1, 1, 2, 2, 3))]
    is_weighted = draw.choice("weighted", 2, (0, 1))
    return Norm(N, order, [draw.number("positive", "weight", k) if is_weighted else N.one for k in range(size)])


def _region(draw: Drawing, size: int, wants: Wanted) -> sets.Region:
    N = draw.N
    likely = (1, 1, 1, 2) if "bounded" in wants else (0, 1, 1, 2, 3, 3, *(() if "convex_set" in wants else (4, 4)))
    kind = draw.choice("region", 5, likely)
    if kind == 0:
        return sets.Region(N)
    corner = draw.entries(size, part="corner") if draw.choice("moved", 2, (0, 0, 1)) else Matrix([N.zero] * size)
    if kind == 1:
        widths = Matrix([draw.number("size", "width", k) for k in range(size)])
        return sets.Box(N, corner, matrices.add(N, corner, matrices.scale(N, draw.magnitude, widths)))
    if kind == 3:
        return sets.HalfSpace(N, draw.unit(size), corner[0])
    radius = N.mul(draw.magnitude, draw.number("positive", "radius"))
    return (sets.Ball if kind == 2 else sets.Outside)(N, corner, radius)


def _affine(draw: Drawing, size: int, result: Sort) -> Affine:
    N, height, columns = draw.N, draw.ev.size(result.rows), draw.ev.size(result.columns)
    kind = draw.choice("map", 4, (0, 0, 0, 1, 1, 2, 3))
    if kind == 0:
        factor = draw.number("unit" if draw.choice("contracting", 2, (0, 1, 1)) else "real", "factor")
        slope = matrices.build(height * columns, size, lambda i, j: factor if i == j else N.zero)
    else:
        slope = draw.entries(height * columns, size)
    offset = draw.entries(height, columns, "offset") if kind > 1 else matrices.build(height, columns, lambda *_: N.zero)
    return Affine(N, matrices.scale(N, draw.magnitude, slope), offset, kind == 3)


def function(draw: Drawing, sort: Sort, wants: Wanted, constant: Callable[[Sort], Any]) -> Callable[[Any], Any]:
    """It ignores an argument that has no entries. `constant` gives a result that is no number, matrix or truth."""
    (domains, result), ev = signature(sort), draw.ev
    is_plain = len(domains) == 1 and domains[0].is_vector
    size = ev.size(domains[0].rows) if is_plain else sum(len(entries_of(ev, variable("x", each))) for each in domains)
    whole: Callable[[Matrix], Any]
    if not size or result == INTEGER or not (result.is_numeric or result.is_matrix or result == PROPOSITION):
        value = constant(result)
        return Joint(lambda _: value, domains, ev)
    if result.is_matrix:
        whole = _affine(draw, size, result)
    elif result == PROPOSITION:
        whole = _region(draw, size, wants)
    else:
        whole = _norm(draw, size) if "is_norm" in wants else _objective(draw, size, wants)
    return whole if is_plain else Joint(whole, domains, ev)
