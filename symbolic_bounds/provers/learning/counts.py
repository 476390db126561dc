"""Sums of means, compared at each outcome: in each round exactly one arm is pulled."""

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.terms import BASE, Term, node
from ..analysis.folds import is_fold, typical
from ..binders.linearity import linearise
from ..core.binders import binder_at
from ..core.building import by_order, is_order, leaves
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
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
