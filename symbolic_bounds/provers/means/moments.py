"""Goals about means of vectors: all is reduced to simplest moments, and the inequalities among those are supplied."""

from functools import lru_cache

from ...kernel.proofs import Proof
from ...kernel.regularity import is_comparison
from ...kernel.rules.means import CONDITIONALS, MEANS, SUMS
from ...language.definitions import expand
from ...language.terms import BASE, ZERO, Term, node
from ..core.binders import Binder
from ..core.building import (
    by_logic,
    flipped,
    is_matrix_equation,
    leaves,
    restore,
    rewritten,
)
from ..core.context import ROUTINE, SEARCH, Context
from ..linear.sight import has_matrices
from . import conditions, families, integrable, normal_vectors
from .inequalities import SUPPLIERS, View, semidefinite
from .integrable import outer_factor
from .reading import indices_in, last_indices, read
from .reducing import AT_A_POINT, Means, Rules, Step, has_mean, linear, wholes

_REDUCED = ("means reduced",)


def _finite_after(step: Step) -> Step:
    return lambda means, whole: means.finite_by(means.steps.get(whole) or means.learnt(step(means, whole)))


def _as_a_number(means: Means, whole: Term) -> Proof | None:
    """What the provers of scalar means can show, as for a bounded function or an independent product."""
    if whole.op != "E" or not means.context.first_time("as a number", whole):
        return None
    with means.context.budget.share(150):
        return means.context.prove(node("finite", whole), ROUTINE)
    return None


_DIRECT = (linear, conditions.tower, normal_vectors.normal_mean, normal_vectors.moved, normal_vectors.as_trace)
RULES = Rules(
    steps={
        MEANS: (*_DIRECT, families.exchanged, conditions.conditioned, conditions.unconditioned),
        CONDITIONALS: (conditions.known_factors, conditions.unaffected, conditions.coarser),
        SUMS: (families.summed, families.diagonal),
    },
    finiteness=(
        *map(_finite_after, (*_DIRECT, families.exchanged)),
        integrable.square_integrable,
        integrable.as_conditional,
        integrable.by_factors,
        _as_a_number,
    ),
    read=read,
)


@lru_cache(maxsize=1 << 14)
def _has_vector_mean(term: Term) -> bool:
    if term.op in (*MEANS, *CONDITIONALS):
        return any(part.sort.is_matrix for part in term.subterms())
    return has_mean(term) and any(map(_has_vector_mean, term.args))


def _means(context: Context, goal: Term) -> Means:
    if "means" not in context.memo:
        context.memo["means"] = Means(context, RULES)
    means: Means = context.memo["means"]
    if ("reading",) not in context.done:
        context.done.add(("reading",))
        try:
            read(means, [*indices_in(goal), *last_indices(goal)])
        finally:
            context.done.discard(("reading",))
    return means


def finite_mean(context: Context, goal: Term, level: int) -> Proof | None:
    whole = goal.args[0] if goal.op == "finite" else goal
    if whole.op not in (*MEANS, *SUMS) or not _has_vector_mean(whole) or ("as a number", whole) in context.done:
        return None
    varies = not whole.free.isdisjoint(context.search.random_points)
    if (varies and whole.op in SUMS) or (not varies and AT_A_POINT in context.done):
        return None
    means = _means(context, goal)
    return means.finite(whole) if whole.op in MEANS else families.finite_sum(means, whole)


def covariances(context: Context, goal: Term, level: int) -> Proof | None:
    """Learns once that a matrix which is said to be a covariance, or a second moment, is semidefinite."""
    if not has_matrices(goal) or not _is_outside(context, goal) or not context.first_time("covariances"):
        return None
    for fact in (each for each in context.search.hypotheses if each.op == "eq" and each in context.known):
        for whole, value in (fact.args, fact.args[::-1]):
            if value.op == "multinormal":
                normal_vectors.parameters(context, value)
            if whole.op == "matrix_mean" and outer_factor(whole.args[0].args[0]) is not None:
                means = Means(context.child(("reading",)), RULES)
                read(means, ())
                stated = (proof for proof in semidefinite(means, fact) if proof)
                context.add(next((proof for proof in stated if proof.conclusion == expand(node("psd", value))), None))
    return context.by_sign(goal)


def symmetric_moment(context: Context, goal: Term, level: int) -> Proof | None:
    """The normal form asks this, so it must be quick."""
    whole = goal.args[1] if is_matrix_equation(goal) and goal.args[0] == goal.args[1].T else goal
    if (
        whole.op != "matrix_mean"
        or outer_factor(whole.args[0].args[0]) is None
        or not context.by_sign(node("finite", whole))
    ):
        return None
    if ("symmetric", whole) in context.done:
        return None
    means = Means(context.child(("symmetric", whole)), RULES)
    (binder, body), hole = means.opened(whole), means.hole(whole)
    turned = means.combine(whole, binder, hole.T, {body: hole})
    return turned and flipped(turned)


class _Comparison:
    """One goal, at the random point or away from it, and a context that knows each fact in its reduced form."""

    def __init__(self, means: Means, goal: Term, binder: Binder | None) -> None:
        self.means, self.goal, self.binder = means, goal, binder
        self.point = binder.point if binder else None
        self.rounds = list(means.rounds(goal, self.point))
        self.goals = [goal]
        for equations in self.rounds:
            self.goals.append(rewritten(self.goals[-1], *equations))
        self.facts: list[Proof] = []
        self.replaced: set[Term] = set()
        for proof in list(means.stated):
            fact = proof.conclusion
            is_sign = fact.op == "le" and fact.args[0] == ZERO and fact.args[1].op == "E" and proof.rule == "fact"
            if fact not in means.context.search.hypotheses and (is_sign or self.is_far(fact)):
                self.replaced.add(fact)
            elif binder and fact.op == "ae" and fact.args[1] == BASE:
                binder.catch_up()
                self.add(binder.context.known.get(binder.at(fact.args[0])))
            elif fact.op not in ("finite", "ae"):
                self.add(proof)

    def is_far(self, fact: Term) -> bool:
        """Whether it reads a sequence where the reduced goal does not."""
        return not set(indices_in(fact)) <= {*indices_in(self.goals[-1]), *last_indices(self.goals[-1])}

    def add(self, proof: Proof | None) -> bool:
        for part in proof.conclusion.args if proof and proof.conclusion.op == "and" else ():
            self.add(by_logic(part, proof))  # type: ignore[arg-type]
        if proof is None or proof.conclusion.op in ("and", "finite"):
            return proof is not None
        simpler = self.means.rewritten(proof, self.point)
        self.replaced |= {proof.conclusion} - {simpler.conclusion}
        is_trivial = (
            simpler.conclusion.op == "eq" and len(set(map(self.means.context.tidy, simpler.conclusion.args))) == 1
        )
        self.facts += [] if is_trivial else [simpler]
        return True

    def view(self) -> View:
        laws = [whole.args[1] for whole in wholes(self.goal) if whole.op in MEANS]
        groups = [whole.args[1] for whole in wholes(self.goal) if whole.op in CONDITIONALS and self.binder]
        binder = self.binder or self.means.place(laws[0] if laws else BASE)
        facts = [proof.conclusion for proof in self.facts]
        return View(self.means, binder, groups[0] if groups else None, self.goal, self.goals[-1], facts, self.is_far)

    def prove(self, level: int) -> Proof | None:
        if self.binder:
            self.binder.catch_up()
        context = (self.binder.context if self.binder else self.means.context).child(_REDUCED)
        context.derived |= self.replaced
        context.done -= {("described", leaf) for leaf in leaves(self.goals[-1]) if leaf.op != "E"}  # more is known now
        for proof in self.facts:
            context.done -= {("supports",)} if proof.conclusion.args[0].op == "law" else set()
            context.add(proof)
            context.derived.discard(proof.conclusion)
        found = None
        with context.budget.share(700 * level):
            found = context.prove(self.goals[-1], level)
        for goal, equations in reversed(list(zip(self.goals, self.rounds, strict=False))) if found else ():
            found = found and restore(goal, found, *equations)
        return found


def _compared(context: Context, goal: Term, level: int, *, surely: bool = False) -> Proof | None:
    tried = ("means compared", goal.op, goal.free, frozenset(wholes(goal)))
    if tried in context.done and ("comparison", goal) not in context.memo:
        return None
    means = _means(context, goal)
    binder = means.place() if surely else None
    key = ("comparison", goal)
    if is_new := key not in context.memo or level == ROUTINE:
        context.memo[key] = _Comparison(means, binder.at(goal.args[0]) if binder else goal, binder)
        for proof in semidefinite(means, context.memo[key].goal):
            context.memo[key].add(proof)
    comparison: _Comparison = context.memo[key]
    found = comparison.prove(ROUTINE) if is_new else None
    for law in normal_vectors.functionals(means, comparison.goals[-1]) if level >= SEARCH and not found else ():
        comparison.facts.append(law)
    is_inequality = comparison.goal.op in ("le", "lt")
    for supply in SUPPLIERS if level >= SEARCH and is_inequality else ():
        if found is None and sum(map(comparison.add, supply(comparison.view()))):
            found = comparison.prove(ROUTINE)
    found = found or (comparison.prove(level) if level >= SEARCH else None)
    if found is None and level >= SEARCH and not surely:
        context.done.add(tried)  # other provers will restate the goal
    return binder.close(found) if binder else found


def _is_ours(context: Context, claim: Term) -> bool:
    return (is_comparison(claim) or is_matrix_equation(claim)) and _REDUCED not in context.done


def _is_outside(context: Context, goal: Term) -> bool:
    """The other provers of vectors restate a goal that has been here already."""
    is_inside = any(
        move == AT_A_POINT or move[0] in ("reading", "among matrices", "entrywise") for move in context.done
    )
    return goal.free.isdisjoint(context.search.random_points) and not is_inside


def of_vectors(context: Context, goal: Term, level: int) -> Proof | None:
    if not _is_ours(context, goal) or not _is_outside(context, goal):
        return None
    stated = (_has_vector_mean(fact) and fact.free & goal.free for fact in context.search.hypotheses)
    is_about = _has_vector_mean(goal) or (level >= SEARCH and any(stated))
    return _compared(context, goal, level) if is_about else None


def of_numbers(context: Context, goal: Term, level: int) -> Proof | None:
    """Scalar means come here for what a hypothesis says of conditional means, as of martingale differences."""
    if not _is_ours(context, goal) or not _is_outside(context, goal) or not wholes(goal) or _has_vector_mean(goal):
        return None
    if not any(part.op == "condexp" for fact in context.search.hypotheses for part in fact.subterms()):
        return None
    with context.budget.share(2500):
        return _compared(context, goal, level)
    return None


def given_a_condition(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "ae" or goal.args[1] != BASE or not _is_ours(context, goal.args[0].args[0]):
        return None
    parts = [part for part in goal.subterms() if part.op in CONDITIONALS]
    is_past = any(each.op == "slice" for part in parts for each in part.args[1].subterms())
    if not _is_outside(context, goal) or not (is_past or any(map(_has_vector_mean, parts))):
        return None
    return _compared(context, goal, level, surely=True)
