"""Products under sums: a total of geometric means against the two totals, and a product of exponentials."""

from itertools import combinations

from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.terms import BASE, Term, node
from ..analysis.folds import is_fold, names_of, typical
from ..binders.linearity import congruent
from ..core.arithmetic import by_arithmetic
from ..core.binders import binder_at
from ..core.building import by_order, leaves, rewrite, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, Context

_MOST = 4


def _has_root(term: Term) -> bool:
    return any(
        part.op == "pow" and part.args[1].op == "num" and part.args[1].data.denominator == 2 for part in term.subterms()
    )


def by_geometric_means(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "le" or not (small := [each for each in leaves(goal.args[0]) if _has_root(each)]):
        return None
    total = small[0]
    if not ((total.op == "sum" and is_fold(total)) or (total.op == "E" and total.args[1] != BASE)):
        return None
    stated = [each for each in context.search.hypotheses if each.op == "eq" and not each.free.isdisjoint(goal.free)]
    named = (each for each in stated if any(part.op == "var" and part in surface(goal) for part in surface(each)))
    others = [each for each in leaves(goal.args[1], *named) if (each.op, each.args[1:]) == (total.op, total.args[1:])]
    if not context.first_time("geometric means", goal):
        return None
    for first, second in combinations([each for each in others if each != total][:_MOST], 2):
        with context.budget.share(400):
            binder = binder_at(inner := context.child(), total)
            u, v, w = (binder.at(each.args[0]) for each in (total, first, second))
            binder.context.describe(u, v, w)
            if binder.context.prove_all((node("finite", each) for each in (u, v, w)), ROUTINE) is None:
                continue
            each = binder.close(by_arithmetic(binder.context, u**2 <= v * w, ROUTINE))
            names = ("u", "v", "w", "m", "n") if total.op == "sum" else ("f", "g", "h", "P")
            values = dict(zip(names, (total.args[0], first.args[0], second.args[0], *total.args[1:]), strict=True))
            name = Cite.cauchy_schwarz_sum if total.op == "sum" else Cite.geometric_means
            if inner.add(each) and (bound := inner.use(name, ROUTINE, **values)) is not None:
                inner.describe(bound.conclusion)
                if proof := by_arithmetic(inner, goal, level, bound):
                    return proof
    return None


def product_of_exponentials(context: Context, goal: Term, level: int) -> Proof | None:
    """It equals the exponential of a multiple of a sum over the same range, if it does so factor by factor."""
    sides = sorted(goal.args, key=lambda side: side.op) if goal.op == "eq" else []
    if [side.op for side in sides] != ["exp", "product"] or not is_fold(factors := sides[1]):
        return None
    exponent = sides[0].args[0]
    for total in (each for each in leaves(exponent) if each.op == "sum" and each.args[1:] == factors.args[1:]):
        with context.budget.share(1000):
            binder = typical(context, total)
            term = replace(exponent, {total: binder.at(total.args[0])})
            logarithm = node("log", binder.at(factors.args[0]))
            binder.context.describe(term, logarithm)
            same = congruent(binder, logarithm, term)
            logs = same and context.use(Cite.product_logarithms, ROUTINE, **names_of(factors))
            scaled = binder.law("scale", total.args[0], c=(rate := context.tidy(exponent / total)))
            moved = scaled and congruent(binder, term, expand(rate * binder.at(total.args[0])))
            if not (same and logs and scaled and moved):
                continue
            context.describe(total)
            plain = by_arithmetic(context, node("eq", scaled.conclusion.args[1], exponent), ROUTINE)
            whole = plain and by_order(node("eq", same.conclusion.args[0], exponent), same, moved, scaled, plain)
            return whole and by_order(goal, rewrite(logs, whole))
    return None
