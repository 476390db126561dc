"""Models with a heavy tail, for the claims about finiteness and decay that every finite law satisfies.

Each random variable is a multiple of one Pareto draw, which may have a random sign.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, Any

from ..language.sorts import REAL
from .arithmetic import Arithmetic, Number, Truth, Undecided
from .sources import Needs, Source, affine, draw
from .values import Atom, Law, Outcome, fill

if TYPE_CHECKING:
    from .models import Model
    from .plans import Plan

INDICES = tuple(map(Fraction, ("2", "1", "3", "4", "3/2", "1/2")))
_MOST_CUTS = 4


def is_possible(plan: Plan) -> bool:
    is_free = not (plan.roots or plan.pins or plan.rules or plan.barred)
    return bool(plan.random) and is_free and all(name.sort.result == REAL for name in plan.random)


def base_law(model: Model, N: Arithmetic) -> Law:
    source = Source("pareto", N.number(INDICES[model.choice(("tail index",), len(INDICES))]))
    signs = (1, -1)[: 1 + model.choice(("two tails",), 2)]
    factors = {name.name: model.cell(("value", name.name, "factor"), "real") for name in model.plan.random}
    atoms = [
        Atom(
            N.number(Fraction(1, len(signs))),
            Outcome((sign,), {name: N.mul(N.number(sign * k), draw(N, source)) for name, k in factors.items()}),
        )
        for sign in signs
    ]
    return Law(atoms, (source,))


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
