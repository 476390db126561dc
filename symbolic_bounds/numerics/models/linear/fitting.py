"""Moves a drawn vector or matrix until it meets its conditions: the first of some candidates that does is taken."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import Any

from ...evaluation.linear import properties, sets
from ...evaluation.linear.objectives import ABS, Objective
from ...systems import matrices
from ...systems.arithmetic import Lifted, Number, Truth, Undecided, Undefined
from ...systems.generic import Unknown
from ...systems.matrices import Matrix
from .. import random_numbers
from .conditions import Condition
from .drawing import Drawing

_STEPS = [Fraction(k) for k in ("1", "-1", "1/2", "-1/2", "1/10", "-1/10", "0", "3", "-3", "1/100", "-1/100", "20")]
_MOST_CANDIDATES = 60


def _tidy(x: float) -> list[Fraction]:
    """The simple fraction that it is, and short ones on both sides. Every number system then takes the same."""
    simple = Fraction(x).limit_denominator(2000)
    return [simple] * (abs(simple - x) <= 1e-11 * abs(x)) + [random_numbers.decimal(x * k, 2) for k in (0.947, 1.053)]


def _require_known(*numbers: Number) -> None:
    """The candidates must not depend on which of many values a number has."""
    if any(isinstance(x, Lifted) for x in numbers):
        raise Undecided("a condition varies along a sequence")


class Fitting:
    def __init__(self, draw: Drawing, conditions: Sequence[Condition], indices: Sequence[Any], raw: Matrix) -> None:
        self.draw, self.N, self.indices, self.raw = draw, draw.N, indices, raw
        self.zero = raw.like([self.N.zero] * len(raw))
        applying = [(each, self._at(each.applies)) for each in conditions]
        self.is_sure = all(applies is not None for _, applies in applying)
        self.conditions = [each for each, applies in applying if applies]

    def _at(self, term: Any) -> Any:
        return self.draw.ev.value(term, *self.indices)

    def _entries(self, terms: list[Any], x: Matrix) -> list[Number]:
        values = (self._at(term)(x) for term in terms)
        return [matrices.finite(self.N, y) for each in values for y in (each if isinstance(each, Matrix) else [each])]

    @cached_property
    def _solved(self) -> Callable[[Matrix], Matrix]:
        """Puts a point on the solutions of the affine equations."""
        gaps = [each.gap for each in self.conditions if each.op == "eq" and each.is_affine]
        if not gaps:
            return lambda x: x
        is_symmetric = any(each.op in ("symmetric", "psd", "pd") for each in self.conditions)

        def gap(x: Matrix) -> list[Number]:
            return [*self._entries(gaps, x), *(matrices.sub(self.N, x, x.T) if is_symmetric else ())]

        return matrices.solver(self.N, gap, self.raw)

    def _placed(self, op: str, about: list[Any]) -> Iterator[Matrix]:
        """Subgradients, minimisers and members."""
        N, f = self.N, about[0]
        if op == "subgradient":
            slope = f.slope(about[1]) if isinstance(f, Objective) else properties.gradient(N, f, about[1])
            if isinstance(f, Objective) and f.profile == ABS and not self.draw.resting:
                yield matrices.add(N, slope, self.raw)  # at a kink there are others
            yield slope
        elif op == "app" and isinstance(f, sets.Region):
            yield f.nearest(self.raw)
            yield from f.extremes()
        elif op == "minimiser":
            region = about[1] if about[1:] and isinstance(about[1], sets.Region) else sets.Region(N)
            if isinstance(f, Objective):
                yield region.nearest(f.centre)
                yield region.nearest(matrices.sub(N, f.centre, matrices.scale(N, N.number(1000), f.slope(f.centre))))
            yield from region.extremes()

    def _on_boundaries(self, anchor: Matrix, direction: Matrix) -> Iterator[Matrix]:
        """Where a comparison turns along the ray, if it changes there as a length or as a square does."""
        N = self.N
        for each in self.conditions:
            if each.gap is None or (each.op == "eq" and each.is_affine):
                continue
            try:
                near, far = (self._entries([each.gap], x)[0] for x in (anchor, matrices.add(N, anchor, direction)))
            except Undefined:
                continue
            _require_known(near, far)
            ratio = N.fraction(N.div(near, N.sub(near, far))) if N.compare("ne", near, far) else 0
            if 1e-30 < abs(ratio) < 1e30:
                steps = _tidy(float(ratio))
                steps += _tidy(float(ratio) ** 0.5) if ratio > 0 and not each.is_affine else []
                for step in sorted(steps, key=abs, reverse=each.op in ("le", "lt")):
                    yield matrices.add(N, anchor, matrices.scale(N, N.number(step), direction))

    def _between(self, low: Matrix, high: Matrix) -> Iterator[Matrix]:
        N, room = self.N, matrices.sub(self.N, high, low)
        if room.height == room.columns:
            shares = self.draw.with_spectrum([self.draw.number("unit", "share", k) for k in range(room.height)])
            part = matrices.product(N, room, shares)
            yield matrices.add(N, low, matrices.scale(N, N.number(Fraction(1, 2)), matrices.add(N, part, part.T)))
        yield matrices.add(N, low, matrices.scale(N, self.draw.number("inside", "share"), room))

    def _candidates(self) -> Iterator[Matrix]:
        N = self.N
        for each in (each for each in self.conditions if each.about):
            with suppress(Undefined):
                yield from self._placed(each.op, list(map(self._at, each.about)))
        start = self._solved(self.raw)
        is_bounded = any(each.op in ("le", "ge", "loewner") for each in self.conditions)
        if self.draw.resting or not is_bounded or not self.draw.choice("tight", 2, (0, 0, 1)):
            yield start
        centres = (term for each in self.conditions for term in each.centres)
        anchors = [matrices.solver(N, partial(self._entries, [term]), start)(self.zero) for term in centres]
        origin = self._solved(self.zero)
        direction = matrices.sub(N, start, origin)
        _require_known(*direction)
        if all(N.signs(x) == (0, 0) for x in direction):
            unit = matrices.identity(N, start.height) if start.height == start.columns else matrices.units(N, start)[0]
            direction = matrices.sub(N, self._solved(unit), origin)
        if len(anchors) > 1:
            yield from map(self._solved, self._between(*anchors[:2]))
        anchors = [*map(self._solved, anchors[:2]), origin]
        for anchor in anchors:
            yield from self._on_boundaries(anchor, direction)
        if any(each.op == "eq" and not each.is_affine for each in self.conditions):  # such as a length of sqrt(2)
            for count in range(2, len(start) + 1):
                yield from self._on_boundaries(
                    anchors[0], start.like(N.number(int(k < count)) for k in range(len(start)))
                )
        yield start
        positive = self.raw.like(map(N.abs, self.raw))
        yield positive
        if N.sign(total := N.total(positive)):
            yield matrices.scale(N, N.div(N.one, total), positive)
        for step in _STEPS:
            yield from (matrices.add(N, anchor, matrices.scale(N, N.number(step), direction)) for anchor in anchors)

    def _fits(self, x: Matrix) -> Truth:
        return matrices.all_of(self._at(each.holds)(x) for each in self.conditions)

    def _first_to_fit(self, is_many: bool) -> Matrix | None:
        for candidate in islice(self._candidates(), _MOST_CANDIDATES):
            if (fits := self._fits(candidate)) is not False:
                return None if fits is None and is_many else candidate
        return self.raw

    def value(self) -> Matrix:
        """At an index that stands for many, a candidate is taken only if it is the first to fit at each of them."""
        if not self.conditions and self.is_sure:
            return self.raw
        ev, seen, found = self.draw.ev, self.draw.ev.undefined, None
        is_many = any(isinstance(index, Lifted) for index in self.indices) or "supposing" in ev.memo
        try:
            found = self._first_to_fit(is_many) if self.is_sure else None
        except Undefined:
            found = self.raw
        except Undecided:
            if not is_many:
                raise
        finally:
            ev.undefined = seen
        if found is None and not self.N.exact:
            raise Undecided("a condition is too close to call")
        return self.raw.like(Unknown(self.N) for _ in self.raw) if found is None else found
