"""The probability of an event under a Pareto law."""

from collections.abc import Callable
from math import inf
from typing import Any

from ..systems.arithmetic import Arithmetic, Number, Truth, Undecided
from .continuous_draws import Needs, Source, affine, draw
from .values import Law, fill

_MOST_CUTS = 4


def chance(N: Arithmetic, event: Callable[[Any], Truth], law: Law) -> Number | None:
    """In closed form, so that it can stand in a limit. None unless the event is a few intervals of a Pareto draw."""
    if len(law.sources) != 1 or (source := law.sources[0]).kind != "pareto" or law.after:
        return None

    def beyond(x: Number) -> Number:
        return N.zero if N.infinite(x) else N.power(x, N.neg(source.mean))

    def within(point: Any, low: Number, high: Number, cuts: int) -> Number:
        part = Source(source.kind, source.mean, between=(low, high))
        try:
            truth = event(fill(point, {source: draw(N, part)}))
        except Needs as need:
            if need.sources != {part} or not cuts:
                raise Undecided("an event is no interval") from None
            shift, slopes = affine(N, need.polynomial)
            cut = N.div(N.neg(shift), slopes[part])
            if not (N.holds("lt", low, cut) and N.holds("lt", cut, high)):
                raise Undecided("an event is no interval") from None
            return N.add(within(point, low, cut, cuts - 1), within(point, cut, high, cuts - 1))
        if truth is None:
            raise Undecided("an event is too close to call")
        return N.sub(beyond(low), beyond(high)) if truth else N.zero

    try:
        return N.total(N.mul(weight, within(point, N.one, inf, _MOST_CUTS)) for weight, point in law.atoms)
    except Undecided:
        return None
