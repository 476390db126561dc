"""Extremes over a class, against the members in sight and against a sum over the class."""

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.operators import sets
from ...language.sorts import REAL
from ...language.terms import BASE, Term, node
from ..analysis.folds import ONE_TERM, is_fold, typical
from ..binders.linearity import constant_bound
from ..core.arithmetic import by_arithmetic
from ..core.binders import binder_at
from ..core.building import by_order, generalise, is_order, leaves
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.descent import extremum_at, extremum_bound
from ..core.instantiation import specialise
from ..sums.agreeing import is_supremum
from ..sums.normalising import simplified
from ..sums.witnesses import membership, on_terms

_WORK = 800


def below_largest(context: Context, goal: Term, level: int) -> Proof | None:
    """A sum against a formula in the maximum over its range, of which each term gets an equal share."""
    if goal.op != "le" or goal.args[0].op != "sum" or not is_fold(total := goal.args[0]):
        return None
    alike = [leaf for leaf in leaves(goal.args[1]) if leaf.args[1:] == total.args[1:]]
    if not alike or any(leaf.op not in ("max_over", "min_over") for leaf in alike):
        return None
    inner = context.child()
    binder, share = typical(inner, total), inner.tidy(goal.args[1] / (total.args[2] - total.args[1] + 1))
    with context.budget.share(_WORK * level):
        for leaf in alike:
            binder.context.add(on_terms(binder.context, ONE_TERM[leaf.op], leaf, j=binder.point))
        bound = constant_bound(binder, total, share, True, level)
        return bound and by_arithmetic(inner, goal, ROUTINE, bound)
    return None


def equal_for_each(context: Context, goal: Term, level: int) -> Proof | None:
    """Two means of suprema, whose terms are equal once the means inside them are worked out."""
    if goal.op != "eq" or any(side.op != "E" or side.args[1] != BASE for side in goal.args):
        return None
    inner = context.child()
    binder = binder_at(inner, goal.args[0])
    ours, theirs = (binder.at(side.args[0]) for side in goal.args)
    if not (is_supremum(ours) and is_supremum(theirs)) or not any(part.op == "E" for part in theirs.subterms()):
        return None
    member, point = binder.context.child(), inner.fresh("t", REAL)
    claim = expand(node("eq", ours.args[0](point), theirs.args[0](point)))
    with context.budget.share(_WORK * level):
        for mean in (leaf for leaf in leaves(claim) if leaf.op == "E"):
            member.add(_worked_out(member, mean))
        each = member.prove(claim, level)
        same = each and binder.context.use(
            Cite.sup_congruence, ROUTINE, generalise(point, each), u=ours.args[0], v=theirs.args[0]
        )
        surely = same and binder.close(by_order(node("same", ours, theirs), same))
        means = surely and binder.compare("same", goal.args[0].args[0], goal.args[1].args[0], surely, ROUTINE)
        real = means and inner.prove(node("finite", goal.args[0]), ROUTINE)
        return means and real and by_order(goal, means, real)
    return None


def _worked_out(context: Context, mean: Term) -> Proof | None:
    """The sums under a mean are split, so that their fixed terms leave it."""
    binder = binder_at(context, mean)
    split = simplified(binder.context, binder.at(mean.args[0]))
    moved = split and binder.rewritten(mean, split)
    real = moved and context.prove(node("finite", moved.conclusion.args[1]), ROUTINE)
    return moved and real and by_order(node("eq", *moved.conclusion.args), moved, real)


def _members(context: Context, goal: Term) -> list[Term]:
    """The members of classes in the goal, and those that hypotheses compare with all others."""
    general = (fact for fact in context.known if fact.op == "forall" and fact not in context.derived)
    parts = (part for term in (goal, *general) for part in term.subterms() if part.op == "app" and not part.loose)
    return list(dict.fromkeys(part for part in parts if sets.is_any_set(part.args[0])))


def at_members(context: Context, goal: Term, level: int) -> Proof | None:
    """Arithmetic, once each supremum and infimum over a class is compared with its value at each member in sight."""
    if not is_order(goal) or not any(map(sets.is_any_set, goal.free)) or not (members := _members(context, goal)[:4]):
        return None
    if any(membership(fact) and ("witness", fact) not in context.done for fact in context.known if fact.op == "not"):
        return None
    inner = context.child()
    with context.budget.share(_WORK):
        inner.describe(goal)
        for leaf in (leaf for leaf in leaves(goal) if leaf.op in ("sup", "inf")):
            for member in (each for each in members if each.args[0] in leaf.free):
                inner.add(extremum_at(inner, leaf, member.args[1]))
                if _is_best(inner, member, value := expand(leaf.args[0](member.args[1]))):
                    inner.add(extremum_bound(inner, leaf, value, ROUTINE))
        for fact, proof in list(context.known.items()):
            is_general = fact.op == "forall" and fact not in context.derived and fact.args[0].args[0].op == "le"
            for member in (each for each in members if is_general and each.args[0] in fact.free):
                inner.add(specialise(inner, proof, [member.args[1]], OBVIOUS))
        learnt = [fact for fact in inner.known if fact not in context.known and is_order(fact)]
        for leaf in leaves(goal, *learnt):
            inner.prove(node("finite", leaf), ROUTINE)
        return by_arithmetic(inner, goal, ROUTINE)
    return None


def _is_best(context: Context, member: Term, value: Term) -> bool:
    general = (fact.args[0].args[0] for fact in context.known if fact.op == "forall" and member.args[0] in fact.free)
    return any(claim.op == "le" and value in claim.args for claim in general)
