"""Comparisons that the shape of their sums decides, before a normal form takes that shape apart."""

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import ZERO, Term, node
from ..analysis.folds import ONE_TERM, typical
from ..core.arithmetic import by_arithmetic
from ..core.building import by_order, operands, swapped
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from ..core.descent import descend
from .comparing import sums_in
from .normalising import entered, simplified
from .witnesses import on_terms

_WORK, _MOST_DIVERGENCES = 1200, 3


def _ratio(term: Term) -> tuple[Term, Term] | None:
    """The `a` and `b` of `a*log(a/b)`."""
    is_weighted = term.op == "mul" and term.args[1].op == "log" and term.args[1].args[0].op == "div"
    top, bottom = term.args[1].args[0].args if is_weighted else (term, term)
    return (top, bottom) if is_weighted and top == term.args[0] else None


def _total(context: Context, total: Term) -> Proof | None:
    """`total = value`, where no sum is left in the value."""
    if (same := simplified(context, total)) is None:
        return None
    value = context.tidy(same.conclusion.args[1])
    if sums_in(value) or not context.prove(node("finite", same.conclusion.args[1]), ROUTINE):
        return None
    plain = by_arithmetic(context, node("eq", same.conclusion.args[1], value), ROUTINE)
    return plain and by_order(node("eq", total, value), same, plain)


def _log_sum(context: Context, total: Term) -> Proof | None:
    """A divergence is at least what the totals of its masses give."""
    binder = entered(context, total)
    if (masses := _ratio(binder.at(total.args[0]))) is None:
        return None
    if binder.context.prove_all((each > 0 for each in masses), ROUTINE) is None:
        return None
    totals = [each for each in (_total(context, binder.of(mass)) for mass in masses) if context.add(each) and each]
    values = dict(
        zip("uvst", (*map(binder.function, masses), *(each.conclusion.args[1] for each in totals)), strict=False)
    )
    return context.use(Cite.log_sum, ROUTINE, **values, m=total.args[1], n=total.args[2]) if totals[1:] else None


def _averaged(context: Context, total: Term) -> Proof | None:
    """A conditional divergence is not negative, since none of the divergences that it averages is."""
    binder = entered(context, total)
    term = binder.at(total.args[0])
    inner = [each for each in operands("mul", term) if each in sums_in(each)]
    if len(inner) != 1 or not binder.context.add(_log_sum(binder.context, inner[0])):
        return None
    binder.context.describe(term)
    each = binder.close(binder.context.prove(node("le", ZERO, term), ROUTINE))
    return each and binder.signed("le", total.args[0], each, ROUTINE)


def by_log_sum(context: Context, goal: Term, level: int) -> Proof | None:
    """For a goal whose sums of logarithms are all divergences, but for those that cancel."""
    left, right = map(sums_in, goal.args) if goal.op == "le" else ([], [])
    sums = [each for each in (*left, *right) if (each in left) != (each in right)]
    sums = [each for each in sums if any(part.op == "log" for part in each.subterms())]
    if not 0 < len(sums) <= _MOST_DIVERGENCES or not context.first_time("log-sum", goal):
        return None
    with context.budget.share(_WORK):
        inner = context.child()
        if all(inner.add(_log_sum(inner, total) or _averaged(inner, total)) for total in sums):
            return by_arithmetic(inner, goal, ROUTINE) or inner.prove(goal, ROUTINE) or _without(inner, goal, sums)
    return None


def _without(context: Context, goal: Term, sums: list[Term]) -> Proof | None:
    """What is left when the divergences are dropped may need more than arithmetic."""
    rest = expand(swapped(goal, dict.fromkeys(sums, ZERO)))
    shown = context.prove(node("le", *map(context.tidy, rest.args)), SEARCH)
    return shown and by_arithmetic(context, goal, ROUTINE, shown)


def under_one_power(context: Context, goal: Term, level: int) -> Proof | None:
    """Two sums of the same power of inner sums compare as those do."""
    if goal.op != "le" or not all(side in sums_in(side) for side in goal.args):
        return None
    left, right = goal.args
    binder = typical(context, left) if left.args[1:] == right.args[1:] else None
    low, high = (binder.at(side.args[0]) for side in goal.args) if binder else goal.args
    if binder is None or not (low.op == high.op == "pow" and low.args[1] == high.args[1] and sums_in(low)):
        return None
    with context.budget.share(2 * _WORK):
        bases = binder.context.prove(low.args[0] <= high.args[0], level)
        each = bases and binder.close(descend(binder.context, low <= high, ROUTINE))
        return each and binder.compare("le", left.args[0], right.args[0], each, ROUTINE)
    return None


def by_largest_term(context: Context, goal: Term, level: int) -> Proof | None:
    """`sum(a*t**c) <= M**(c - 1)*sum(a*t)`, where `M` is the largest `t`."""
    if goal.op != "le" or goal.args[1].op != "mul":
        return None
    left, (power, right) = goal.args[0], goal.args[1].args
    if power.op != "pow" or power.args[0].op != "max_over" or sums_in(left, right)[:2] != [left, right]:
        return None
    (largest, exponent), binder = power.args, typical(context, left)
    if not left.args[1:] == right.args[1:] == largest.args[1:]:
        return None
    with context.budget.share(_WORK):
        here, term, scaled = binder.context, binder.at(largest.args[0]), expand(power * binder.at(right.args[0]))
        here.describe(term, scaled)
        here.add(on_terms(here, ONE_TERM["max_over"], largest, j=binder.point))
        here.prove(largest > 0, ROUTINE)
        bound = descend(here, expand(term**exponent <= power), ROUTINE)
        each = bound and binder.close(by_arithmetic(here, binder.at(left.args[0]) <= scaled, ROUTINE, bound))
        below = each and binder.compare("le", left.args[0], binder.function(scaled), each, ROUTINE)
        outside = below and binder.law("scale", right.args[0], c=power)
        return below and outside and by_order(goal, below, outside)
    return None
