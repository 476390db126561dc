"""Goals about means of vectors: all is reduced to simplest moments, and the inequalities among those are supplied."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from ...kernel.proofs import Proof
from ...kernel.regularity import is_comparison
from ...kernel.rules.means import CONDITIONALS, MEANS, SUMS
from ...language.binding import replace
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.terms import BASE, ZERO, Term, conjuncts, node
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder
from ..core.building import (
    by_logic,
    combined,
    flipped,
    is_matrix_equation,
    is_order,
    leaves,
    restore,
    rewrite,
    rewritten,
    surface,
)
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..linear.sight import Sight, atoms_of
from . import conditions, families, integrable, normal_vectors
from .integrable import lengths, outer_factor
from .reading import indices_in, read
from .reducing import AT_A_POINT, Means, Rules, Step, has_mean, linear, wholes

_MAX_VECTORS, _MAX_POINTWISE = 4, 12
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
            read(means, indices_in(goal))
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


def _written(means: Means, binder: Binder, goal: Term) -> list[Term]:
    """The random vectors whose lengths, products or means the goal and the hypotheses speak of."""
    found = []
    for statement in (goal, *(proof.conclusion for proof in means.stated if proof.conclusion.op != "finite")):
        for whole in (each for each in wholes(statement) if each.op in MEANS and each.args[1:] == binder.range):
            body = binder.at(whole.args[0])
            products = (p for p in surface(body) if p.op == "matmul" and p.args[0].op == "transpose")
            found += [*lengths(body), body, *(v for p in products for v in (p.args[0].args[0], p.args[1]))]
    vectors = (each for each in found if each.sort.is_vector and binder.point in each.free)
    return list({binder.context.tidy(each): each for each in vectors}.values())[:_MAX_VECTORS]


def _classical(means: Means, binder: Binder, goal: Term, reduced: Term) -> Iterator[Proof | None]:
    """Jensen's inequality for each vector, and Cauchy–Schwarz for each pair."""
    context, vectors = means.context, _written(means, binder, goal)
    squares = [each for each in vectors if means.finite(binder.of(inner(each, each)))]
    has_length = any(part.op == "norm" for part in context.tidy(reduced.args[1] - reduced.args[0]).subterms())
    for vector in vectors:
        values = {"f": binder.function(vector), "P": binder.range[0]}
        yield context.use(Cite.jensen_squared_norm, ROUTINE, **values) if vector in squares else None
        if has_length and means.finite(binder.of(node("norm", vector))):
            yield context.use(Cite.jensen_norm, ROUTINE, **values)
            yield context.use(Cite.mean_length, ROUTINE, **values) if vector in squares else None
    for first, second in (pair for pair in combinations(squares, 2) if pair[0].sort == pair[1].sort):
        values = {"f": binder.function(first), "g": binder.function(second), "P": binder.range[0]}
        yield context.use(Cite.cauchy_schwarz_means, ROUTINE, **values)


def _semidefinite(means: Means, goal: Term) -> Iterator[Proof | None]:
    """Second moments are semidefinite, and so are covariances."""
    for statement in (goal, *(proof.conclusion for proof in means.stated if proof.conclusion.op != "finite")):
        for whole in (each for each in wholes(statement) if each.op == "matrix_mean"):
            binder, body = means.opened(whole)
            if (vector := outer_factor(body)) is None or not means.finite(whole):
                continue
            for each in (vector, expand(vector - binder.of(vector))) if not has_mean(vector) else (vector,):
                if means.finite(binder.of(each * each.T)):
                    proof = means.context.use(Cite.second_moment_psd, ROUTINE, f=binder.function(each), P=whole.args[1])
                    is_stated = statement.op == "eq" and whole in statement.args and each == vector
                    if proof and is_stated and statement in means.context.known:
                        equation = means.context.known[statement]
                        yield rewrite(proof, equation if whole == statement.args[0] else flipped(equation))
                    else:
                        yield proof


def _pointwise(means: Means, binder: Binder, statements: list[Term], is_far: Callable[[Term], bool]) -> Iterator[Proof]:
    """The inequalities that hold at the random point, among the functions whose means are in sight."""
    found = [w for each in statements for w in wholes(each) if w.op in CONDITIONALS or w.args[1:] == binder.range]
    bodies = {whole: binder.at(whole.args[0]) for whole in found}
    binder.catch_up()
    context = binder.context.child()
    for fact in (proof.conclusion for proof in means.stated):
        claim = binder.at(fact.args[0]) if fact.op == "ae" and fact.args[1:] == binder.range else ZERO
        if claim.op in ("le", "lt") and claim in context.known and not is_far(claim):
            yield context.known[claim]
    for fact in [fact for fact in context.known if (has_mean(fact) and is_order(fact)) or is_far(fact)]:
        context.derived.add(fact)
    sides = (side for each in statements if is_order(each) for side in each.args)
    shape = expand(replace(sum(sides, ZERO) <= 0, bodies))
    for suppliers in context.search.strategy.suppliers[:2]:
        sight = Sight(context, shape)
        for proof in filter(None, (proof for supply in suppliers for proof in supply(sight))):
            new = [part for part in conjuncts(proof.conclusion) if part not in context.known]
            context.add(proof)
            yield from (context.known[part] for part in new if part.op == "le" and binder.point in part.free)


def _gap(proofs: Sequence[Proof]) -> Term:
    return expand(combined("add", (proof.conclusion.args[1] - proof.conclusion.args[0] for proof in proofs)))


def _averaged(means: Means, binder: Binder, proofs: Sequence[Proof], group: Term | None) -> Proof | None:
    """The sum of inequalities at the point, in the mean or given a condition."""
    gap = _gap(proofs)
    if not means.finite(binder.of(gap)):
        return None
    binder.catch_up()
    finite = binder.context.prove(node("finite", gap), ROUTINE)
    surely = finite and binder.close(by_arithmetic(binder.context, ZERO <= gap, OBVIOUS, *proofs))
    if surely is None or group is None:
        return surely and binder.signed("le", binder.function(gap), surely, OBVIOUS)
    values = {"X": binder.function(ZERO), "Z": binder.function(gap), "U": group}
    return means.at_the_point(
        means.finite(binder.of(ZERO)) and means.context.use(Cite.conditional_monotone, ROUTINE, surely, **values)
    )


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
        return not set(indices_in(fact)) <= set(indices_in(self.goals[-1]))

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

    def prove(self, level: int) -> Proof | None:
        if self.binder:
            self.binder.catch_up()
        context = (self.binder.context if self.binder else self.means.context).child(_REDUCED)
        context.derived |= self.replaced
        context.done -= {("described", leaf) for leaf in leaves(self.goals[-1]) if leaf.op != "E"}  # more is known now
        for proof in self.facts:
            context.add(proof)
            context.derived.discard(proof.conclusion)
        found = None
        with context.budget.share(700 * level):
            found = context.prove(self.goals[-1], level)
        for goal, equations in reversed(list(zip(self.goals, self.rounds, strict=False))) if found else ():
            found = found and restore(goal, found, *equations)
        return found

    def supplies(self) -> Iterator[Callable[[], Iterator[Proof | None]]]:
        means, conditionals = self.means, [w for w in wholes(self.goal) if w.op in CONDITIONALS]
        laws = [whole.args[1] for whole in wholes(self.goal) if whole.op in MEANS]
        binder = self.binder or means.place(laws[0] if laws else BASE)
        group = conditionals[0].args[1] if conditionals else None

        def pointwise() -> Iterator[Proof | None]:
            found = list(
                _pointwise(means, binder, [self.goals[-1], *(proof.conclusion for proof in self.facts)], self.is_far)
            )
            averaged = {proof: _averaged(means, binder, [proof], group) for proof in found[:_MAX_POINTWISE]}
            yield from averaged.values()
            # Two inequalities may add up to one without the values that are not known to be integrable.
            for pair in combinations([proof for proof, mean in averaged.items() if mean is None], 2):
                atoms = [set(atoms_of(binder.context, _gap(some))) for some in (pair[:1], pair)]
                if any(atom.op == "app" and binder.point in atom.free for atom in atoms[0] - atoms[1]):
                    yield _averaged(means, binder, pair, group)

        def jensen() -> Iterator[Proof | None]:
            bodies = (binder.at(whole.args[0]) for whole in conditionals)
            for vector in dict.fromkeys(v for body in bodies for v in (*lengths(body), body) if v.sort.is_vector):
                if means.finite(binder.of(inner(vector, vector))):
                    both = means.context.use(Cite.conditional_square, ROUTINE, X=binder.function(vector), U=group)  # type: ignore[arg-type]
                    yield both and means.at_the_point(by_logic(both.conclusion.args[1], both))

        yield pointwise
        yield jensen if self.binder else lambda: _classical(means, binder, self.goal, self.goals[-1])


def _compared(context: Context, goal: Term, level: int, *, surely: bool = False) -> Proof | None:
    tried = ("means compared", goal.op, goal.free, frozenset(wholes(goal)))
    if tried in context.done and ("comparison", goal) not in context.memo:
        return None
    means = _means(context, goal)
    binder = means.place() if surely else None
    key = ("comparison", goal)
    if is_new := key not in context.memo or level == ROUTINE:
        context.memo[key] = _Comparison(means, binder.at(goal.args[0]) if binder else goal, binder)
        for proof in _semidefinite(means, context.memo[key].goal):
            context.memo[key].add(proof)
    comparison: _Comparison = context.memo[key]
    found = comparison.prove(ROUTINE) if is_new else None
    is_inequality = comparison.goal.op in ("le", "lt")
    for supply in comparison.supplies() if level >= SEARCH and is_inequality else ():
        if found is None and sum(map(comparison.add, supply())):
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
