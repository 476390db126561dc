"""Hoeffding's bound for the average of a bounded function over a sample, by one lemma and with no search for a tilt."""

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.definitions import expand
from ...language.terms import BASE, ONE, ZERO, Term, node
from ..analysis.folds import is_fold, typical
from ..binders.linearity import parts
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder, binder_at
from ..core.building import by_order, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..probability import laws
from ..probability.families import Family
from ..probability.ranges import value_range

_WORK = 500


def _deviation(binder: Binder, value: Term) -> tuple[Term, Family, Term] | None:
    """The value as `c * total - m`."""
    found = parts(binder, value) or []
    varying = [(weight, part) for weight, part in found if part != ONE]
    family = Family.of(binder, varying[0][1]) if len(varying) == 1 and varying[0][1].op == "sum" else None
    offset = next((weight for weight, part in found if part == ONE), ZERO)
    return None if family is None else (varying[0][0], family, binder.outer.tidy(-offset))


def _centred(context: Context, mean: Term, claim: Term) -> Proof | None:
    """The author's mean may be under the law of an entry, or of another variable with that law."""
    for leaf in dict.fromkeys([mean, *(part for part in surface(claim) if part.op == "E")]):
        context.add(context.prove(node("finite", leaf), ROUTINE))
        context.add(laws.value(context, leaf))
    return context.prove(claim, ROUTINE)


def _bound(binder: Binder, event: Term) -> Proof | None:
    context, (level, value) = binder.outer, event.args
    found = _deviation(binder, value.args[0] if value.op == "abs" else value)
    if found is None or binder.point in level.free or (sample := found[1].sample()) is None:
        return None
    (scale, family, centre), entries = found, sample.conclusion.args[0]
    shape, (low, high) = family.of_entry(family.term, entries), value_range(family.binder, family.term)
    if shape is None or low is None or high is None or family.index.point in shape(family.index.point).free:
        return None
    each = family.index.close(family.binder.everywhere((low <= family.term) & (family.term <= high), ROUTINE))
    first = expand(bind(family.index.point, family.binder.of(family.term))(ONE))
    centred = each and _centred(context, first, expand(node("eq", centre, scale * family.high * first)))
    if each is None or centred is None:
        return None
    values = {"S": entries, "n": family.high, "g": shape(ONE), "a": low, "b": high, "c": scale, "m": centre, "t": level}
    name = Cite.hoeffding_iid_both if value.op == "abs" else Cite.hoeffding_iid
    return context.use(name, ROUTINE, sample, each, centred, **values)


def for_each_average(context: Context, goal: Term, level: int) -> Proof | None:
    """The same for each term of a union bound."""
    total, limit = goal.args if goal.op == "le" else (goal, goal)
    if total.op != "sum" or not is_fold(total) or total.args[0].op != "lam" or total.args[0].args[0].op != "E":
        return None
    is_termwise = limit.op == "sum" and limit.args[1:] == total.args[1:]
    if not any(fact.op == "iid" for fact in context.known):
        return None
    inner = context.child()
    binder = typical(inner, total)
    share = binder.at(limit.args[0]) if is_termwise else inner.tidy(limit / (total.args[2] - total.args[1] + 1))
    each = binder.close(for_an_average(binder.context, binder.at(total.args[0]) <= share, level))
    summed = each and binder.compare("le", total.args[0], binder.function(share), each, ROUTINE)
    if summed is None or is_termwise:
        return summed
    inner.describe(summed.conclusion)
    return by_arithmetic(inner, goal, ROUTINE, summed)


def for_an_average(context: Context, goal: Term, level: int) -> Proof | None:
    chance = goal.args[0] if goal.op == "le" else goal
    if chance.op != "E" or chance.args[1] != BASE or not any(fact.op == "iid" for fact in context.known):
        return None
    if all(part.op != "exp" for part in surface(goal.args[1])) or any(part.op == "E" for part in surface(goal.args[1])):
        return None
    inner = context.child()
    binder = binder_at(inner, chance)
    body = binder.at(chance.args[0])
    if body.op != "indicator" or body.args[0].op not in ("le", "lt"):
        return None
    with context.budget.share(_WORK):
        if (bound := _bound(binder, body.args[0])) is None:
            return None
        larger, limit = bound.conclusion.args
        within = binder.everywhere(body <= binder.at(larger.args[0]), ROUTINE)
        below = within and binder.compare("le", chance.args[0], larger.args[0], within, ROUTINE)
        link = below and by_order(chance <= limit, below, bound)
        last = link and inner.prove(limit <= goal.args[1], level)
        return link and last and by_arithmetic(inner, goal, ROUTINE, link, last)
    return None
