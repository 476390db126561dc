"""Steps that hold on events of given probability.

A stated bound such as `Pr(A) >= 1 - delta` has a margin, `Pr(A) - 1 + delta`, that is not negative. The goal follows if
it still holds once it has paid a price for each margin, and that is a claim about each outcome. The price is 1 between
probabilities, which is the union bound. For a mean it is the most that can be lost off the event.
"""

from collections.abc import Iterator
from itertools import combinations

from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.terms import ONE, ZERO, Term, conjuncts, node
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder, binder_at
from ..core.building import combined, is_order, leaves, noted, surface
from ..core.context import ROUTINE, Context
from ..probability.integrability import surely_constant
from ..probability.pointwise import by_tangent

_MOST_EVENTS, _MOST_PRICES, _WORK = 5, 6, 1200


def _is_chance(leaf: Term) -> bool:
    return leaf.op == "E" and leaf.args[0].op == "lam" and leaf.args[0].args[0].op == "indicator"


def _margins(context: Context, law: Term) -> list[Term]:
    """Those of the stated bounds on probabilities under one law."""
    margins = []
    for fact in context.known:
        found = leaves(fact) if fact.op in ("le", "lt", "eq") and fact not in context.derived else []
        chances = [leaf for leaf in found if leaf.op == "E"]
        if chances and all(_is_chance(leaf) and leaf.args[1] == law for leaf in chances) and is_order(fact):
            low, high = fact.args
            if not ((low == ZERO and high in chances) or (high == ONE and low in chances)) or fact.op == "eq":
                margins += [high - low, low - high] if fact.op == "eq" else [high - low]
    return margins[-_MOST_EVENTS:]


def _prices(binder: Binder, goal: Term, margins: list[Term]) -> Iterator[Term]:
    """How fast the goal loosens with a name that bounds the probabilities; then the sure bounds, and their gaps."""
    context = binder.outer
    room = goal.args[1] - goal.args[0]
    for name in dict.fromkeys(part for margin in margins for part in surface(margin) if part.op == "var"):
        if name in surface(room) and name.sort.is_numeric:
            slope = context.tidy(replace(room, {name: name + 1}) - room)
            yield from [slope] if name not in slope.free and slope != ZERO else []
    sure = (binder.at(fact.args[0]) for fact in context.known if fact.op == "ae" and fact.args[1:] == binder.range)
    limits = (claim.args for fact in sure for claim in conjuncts(fact) if is_order(claim))
    ends = list(dict.fromkeys(side for sides in limits for side in sides if binder.point not in side.free))
    yield from (end for end in ends if end != ZERO)
    yield from (context.tidy(abs(a - b)) for a, b in combinations(ends, 2) if ZERO not in (a, b))
    yield ONE


def _not_negative(binder: Binder, price: Term) -> Proof | None:
    """That may be known only from almost-sure facts, as of T from `0 <= R <= T`."""
    if (proof := binder.outer.prove(price >= 0, ROUTINE)) is not None:
        return proof
    surely = binder.everywhere(price >= 0, ROUTINE)
    return surely and surely_constant(binder.outer, binder.range[0], surely)


def on_good_events(context: Context, goal: Term, level: int) -> Proof | None:
    means = [leaf for leaf in leaves(goal) if leaf.op == "E"] if goal.op in ("le", "lt") else []
    margins = _margins(context, means[0].args[1]) if means and ("good events",) not in context.done else []
    if not margins or goal.free & context.search.random_points:
        return None
    inner = context.child(("good events",))
    binder = binder_at(inner, means[0])
    prices = [ONE] if all(map(_is_chance, means)) else list(dict.fromkeys(_prices(binder, goal, margins)))
    with context.budget.share(_WORK * level):
        for price in prices[:_MOST_PRICES]:
            if not inner.add(_not_negative(binder, price)):
                continue
            for chosen in (some for count in range(len(margins), 0, -1) for some in combinations(margins, count)):
                paid = expand(node("le", goal.args[0] + price * combined("add", chosen), goal.args[1]))
                inner.describe(paid)
                shown = by_tangent(inner, paid, ROUTINE, linear=True)
                if shown and (proof := by_arithmetic(inner, goal, ROUTINE, shown)):
                    return noted(proof, "good_events", "splitting on the events of given probability")
    return None
