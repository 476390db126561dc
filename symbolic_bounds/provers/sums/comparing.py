"""Proves a comparison by bringing its sums to their normal form, and what is left of it term by term."""

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.operators import sets
from ...language.terms import ONE, ZERO, Term, node
from ..analysis.folds import is_fold
from ..analysis.termwise import termwise
from ..core.arithmetic import by_arithmetic
from ..core.building import is_order, leaves, restore, rewrite, rewritten
from ..core.context import ROUTINE, Context
from . import masses, measures
from .normalising import entered, simplified

_WORK = 1500


def sums_in(*terms: Term) -> list[Term]:
    return [leaf for leaf in leaves(*terms) if leaf.op == "sum" and is_fold(leaf)]


def _is_over_a_set(goal: Term) -> bool:
    return any(sets.is_size(leaf.args[2]) for leaf in sums_in(goal))


def _has_masses(context: Context, goal: Term) -> bool:
    is_random = any(leaf.op == "E" or leaf.op in measures.MEASURES for leaf in leaves(goal))
    return is_random and any(each.value.free - {masses.AT} <= goal.free for each in masses.finite_variables(context))


def _normalised(context: Context, statement: Term) -> list[Proof]:
    found = (simplified(context, side) for side in statement.args)
    return [proof for proof in found if proof is not None]


def _learn_totals(context: Context, goal: Term) -> None:
    """The masses in the goal's sums have totals, which a termwise argument may spread."""
    for leaf in sums_in(goal):
        binder = entered(context, leaf)
        for part in leaves(binder.at(leaf.args[0])):
            if masses.tests_of(part) is not None and binder.point in part.free:
                context.add(masses.marginal(binder, binder.of(part)))


def _termwise(context: Context, goal: Term, level: int) -> Proof | None:
    with context.budget.share(_WORK * level / 2):
        _learn_totals(context, goal)
        return termwise(context, goal, level)
    return None


def _in_normal_form(context: Context, goal: Term, level: int) -> Proof | None:
    equations = _normalised(context, goal)
    plain, inner = rewritten(goal, *equations), context.child(("normal form", goal))
    stated = [fact for fact in (*context.search.hypotheses, *context.local) if is_order(fact) and fact in context.known]
    for fact in (fact for fact in stated if sums_in(fact) or _has_masses(context, fact)):
        if fact.args[0] != ONE and (changes := _normalised(context, fact)):
            inner.add(rewrite(context.known[fact], *changes))
    inner.learn_from(context)
    for equation in equations:  # a side that is known to be finite stays so
        inner.add(equation, derived=True)
    if not all(inner.add(inner.prove(node("finite", side), level)) for side in plain.args):
        return None
    proof = by_arithmetic(inner, plain, ROUTINE)
    if proof is not None:
        return restore(goal, proof, *equations)
    # An author's own grouping most often shows the argument, unless a definition had to be unfolded.
    is_unfolded = any(leaf.op in ("E", *measures.MEASURES) for leaf in set(leaves(goal)) - set(leaves(plain)))
    if not is_unfolded and (proof := _termwise(context.child(("normal form", goal)), goal, level)) is not None:
        return proof
    rest = expand(node(goal.op, ZERO, inner.tidy(plain.args[1] - plain.args[0])))
    if set(leaves(rest)) == set(leaves(goal)):
        return None
    inner.done.add(("normal form", rest))
    shown = _termwise(inner, rest, level) if sums_in(rest) else None
    with context.budget.share(_WORK / 3):
        shown = shown or inner.prove(rest, level)
    proof = shown and by_arithmetic(inner, plain, ROUTINE, shown)
    return proof and restore(goal, proof, *equations)


def _compared(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op == "same" or ("normal form", goal) in context.done:
        return None
    with context.budget.share(3 * _WORK * level):
        if goal.op != "eq" and goal.args[0].op == "abs" and sums_in(goal.args[0]):
            inside, bound = goal.args[0].args[0], goal.args[1]
            both = context.prove_all((node(goal.op, side, bound) for side in (inside, -inside)), level)
            return by_arithmetic(context, goal, ROUTINE, *both) if both else None
        return _in_normal_form(context, goal, level)
    return None


def over_sets(context: Context, goal: Term, level: int) -> Proof | None:
    return _compared(context, goal, level) if is_order(goal) and _is_over_a_set(goal) else None


def written_as_sums(context: Context, goal: Term, level: int) -> Proof | None:
    """For sums within sums over integers, and for means and entropies, which have many other methods to try first."""
    if not is_order(goal) or _is_over_a_set(goal):
        return None
    is_nested = any(part.op in ("sum", "E") for leaf in sums_in(goal) for part in leaf.args[0].subterms())
    return _compared(context, goal, level) if is_nested or _has_masses(context, goal) else None
