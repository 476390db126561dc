"""Sums of means, compared term by term, or at each outcome: in each round exactly one arm is pulled."""

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.definitions import expand
from ...language.terms import BASE, Term, node
from ..analysis.folds import is_fold, typical
from ..binders.linearity import linearise
from ..core.binders import binder_at
from ..core.building import by_order, is_order, leaves
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..probability.laws import learn_entry
from ..sums.normalising import simplified

_WORK = 1500


def _as_mean(context: Context, total: Term) -> Proof | None:
    """`total = E[...]`, for a nest of sums with a mean inside."""
    binder = typical(context, total)
    term, inner = binder.at(total.args[0]), None
    if term.op == "sum" and is_fold(term):
        if (inner := _as_mean(binder.context, term)) is None:
            return None
        term = inner.conclusion.args[1]
    if term.op != "E" or term.args[1] != BASE:
        return None
    same = inner and binder.rewritten(total, inner)
    each = binder.everywhere(node("finite", term), ROUTINE)
    values = {"f": bind(binder.point, term.args[0]), "m": total.args[1], "n": total.args[2], "P": BASE}
    swapped = each and context.use(Cite.linearity_family, ROUTINE, each, **values)
    if swapped is None or (inner and not same):
        return None
    mean, means = swapped.conclusion.args
    context.describe(means)
    context.add(swapped, derived=True)
    equation = by_order(node("eq", total, mean), swapped, *filter(None, [same]))
    context.add(equation, derived=True)
    return equation


def _selects(total: Term) -> bool:
    """Whether an indicator under it tests a random value for being its index."""
    tests = (part.args[0] for part in total.subterms() if part.op == "indicator" and part.args[0].op == "eq")
    return any(side.op == "bound" for test in tests for side in test.args)


def at_each_outcome(context: Context, goal: Term, level: int) -> Proof | None:
    totals = [leaf for leaf in leaves(goal) if leaf.op == "sum" and is_fold(leaf)] if is_order(goal) else []
    totals = [total for total in totals if _selects(total) and any(part.op == "E" for part in total.subterms())]
    if len(totals) != 1 or not goal.free.isdisjoint(context.search.random_points):
        return None
    inner = context.child()
    with context.budget.share(_WORK * level):
        if (equation := _as_mean(inner, totals[0])) is None:
            return None
        binder = binder_at(inner, mean := equation.conclusion.args[1])
        plainer = simplified(binder.context, binder.at(mean.args[0]))
        if same := plainer and binder.rewritten(mean, plainer):
            equation = by_order(node("eq", totals[0], same.conclusion.args[1]), equation, same)
            inner.add(equation, derived=True)
            if value := linearise(inner, same.conclusion.args[1]):
                equation = by_order(node("eq", totals[0], value.conclusion.args[1]), equation, value)
        return inner.prove_by([equation], goal, level)
    return None


def term_by_term(context: Context, goal: Term, level: int) -> Proof | None:
    """The mean of a sum against a sum of formulas in means, whose bounds also show that the terms have means."""
    mean, total = goal.args if goal.op == "le" else (goal, goal)
    if mean.op != "E" or total.op != "sum" or not is_fold(total) or all(part.op != "E" for part in total.subterms()):
        return None
    inner, point = context.child(), context.fresh("x", mean.args[1].sort.domain)
    if (inside := expand(mean.args[0](point))).op != "sum" or inside.args[1:] != total.args[1:]:
        return None
    binder = typical(inner, total)
    learn_entry(binder.context, binder.point)
    term = expand(node("E", bind(point, binder.at(inside.args[0])), mean.args[1]))
    with context.budget.share(_WORK):
        below = binder.everywhere(term <= binder.at(total.args[0]), level)
        each = below and binder.everywhere(node("finite", term), ROUTINE)
        values = {"f": bind(binder.point, term.args[0]), "m": total.args[1], "n": total.args[2], "P": mean.args[1]}
        swapped = each and inner.use(Cite.linearity_family, ROUTINE, each, **values)
        summed = below and swapped and binder.compare("le", binder.function(term), total.args[0], below, ROUTINE)
        return swapped and summed and by_order(goal, swapped, summed)
    return None
