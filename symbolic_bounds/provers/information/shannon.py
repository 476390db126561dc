"""Claims about entropy and mutual information: linear ones by the entropy program, and others with its consequences."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from ...kernel.proofs import Proof
from ...kernel.rules.arithmetic import STRATEGIES, query, run_z3
from ...kernel.rules.information_terms import SHANNON, triple
from ...kernel.rules.shannon import weighted_terms
from ...language.terms import FALSE, ZERO, Term, conjunction, node
from ..core.arithmetic import by_arithmetic, is_arithmetic, relevant
from ..core.building import by_order, is_order, leaves, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from .entropy_certificates import Frame, bound_by, finite_measures, frames, inequality, weighted_sum
from .entropy_program import deepest_cut

MAX_CUTS = 24
MAX_COMPARED = 4


def measures_in(*terms: Term) -> list[Term]:
    return [leaf for leaf in leaves(*terms) if leaf.op in SHANNON]


def _sides(weights: Sequence[tuple[Fraction, Term]]) -> tuple[Term, Term]:
    """`sum of weights >= 0`, without subtraction."""
    return weighted_sum([(-y, m) for y, m in weights if y < 0]), weighted_sum([(y, m) for y, m in weights if y > 0])


def _linear_sides(context: Context, goal: Term) -> tuple[Term, ...] | None:
    if all(weighted_terms(side) is not None for side in goal.args):
        return goal.args
    if any(leaf.op not in SHANNON for leaf in leaves(goal)):
        return None
    difference = context.normal_form(goal.args[1] - goal.args[0])
    measures = [[power for power in powers if power[0].op in SHANNON] for powers in difference]
    # They may share a factor, such as a unit or `1/n`, whose sign is left to arithmetic.
    factors = {tuple(power for power in powers if power[0].op not in SHANNON) for powers in difference}
    if len(factors) != 1 or not all(len(powers) == 1 and powers[0][1] == 1 for powers in measures):
        return None
    return _sides([(weight, powers[0][0]) for powers, weight in zip(measures, difference.values(), strict=True)])


def linear(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op == "lt" or not is_order(goal) or not measures_in(goal):
        return None
    sides, proofs = _linear_sides(context, goal), []
    if sides is None:
        return None
    for way in [sides] if goal.op == "le" else [sides, sides[::-1]]:
        if (proof := inequality(context, node("le", *way), level)) is None:
            return None
        proofs.append(proof)
    if sides != goal.args:
        return by_arithmetic(context, goal, ROUTINE, *proofs)
    return proofs[0] if goal.op == "le" else by_order(goal, by_order(node("eq", *sides), *proofs))


def finite_measure(context: Context, goal: Term, level: int) -> Proof | None:
    """A term is finite when some combination of finite ones bounds it."""
    if goal.op != "finite" or goal.args[0].op not in SHANNON:
        return None
    measure, finite = goal.args[0], finite_measures(context)
    for frame in frames(context, [measure, *finite]):
        if (finite or frame.nulls) and (bound := bound_by(frame, measure, finite, ROUTINE)):
            inner = context.child()
            inner.add(bound)
            return inner.by_sign(goal)
    return None


def structure(context: Context, goal: Term, level: int) -> Proof | None:
    """Two groups are independent, or three form a chain, when an information vanishes."""
    if (goal.op, len(goal.args)) not in (("independent", 2), ("markov", 3)):
        return None
    name = Cite.markov_criterion if goal.op == "markov" else Cite.independent_criterion
    return context.use(name, level, **dict(zip("XYZ", goal.args, strict=False)))


def _counter_model(context: Context, goal: Term, facts: Sequence[Term], measures: Sequence[Term]) -> list[float] | None:
    """Values for the measures at which arithmetic, knowing what it does, finds the goal false."""
    premises = [
        proof.conclusion for proof in relevant(context, conjunction([goal, *facts, *(m >= 0 for m in measures)]))
    ]
    signs = [node("le", ZERO, measure) for measure in measures]
    problem = query(context.search.plain, [*premises, *signs], goal)
    context.budget.spend(5)
    answer = run_z3(f"(set-option :pp.decimal true){problem}(check-sat-using {STRATEGIES['nlsat']})(get-model)", 60_000)
    if not problem or not answer.startswith("sat"):
        return None
    model = {name: float(value) for name, value in re.findall(r"define-fun (\w+) \(\) Real\s+([\d.]+)", answer)}
    symbols = [next(need[1] for need in context.search.plain.encode(sign)[1] if need[0] == "Real") for sign in signs]
    return [model.get(symbol, 0.0) for symbol in symbols]


def _cut(frame: Frame, measures: Sequence[Term], values: Sequence[float], level: int) -> Proof | None:
    terms = [triple(measure, frame.bits) for measure in measures]
    for rows in frame.row_sets(terms, min(level, SEARCH)):
        weights = deepest_cut(terms, values, frame.cone(rows), frame.context.budget)
        if weights is not None:
            claim = node("le", *_sides(list(zip(weights, measures, strict=True))))
            if claim not in frame.context.known and (proof := inequality(frame.context, claim, SEARCH, frame)):
                return proof
    return None


def _is_informative(context: Context, fact: Term) -> bool:
    """A statement about measures that says more than their range."""
    trivial = fact.op in ("finite", "defined") or (
        fact.op == "le" and fact.args[0] == ZERO and fact.args[1].op in SHANNON
    )
    return not trivial and fact not in context.derived and is_arithmetic(fact) and bool(measures_in(fact))


def consequences(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """While arithmetic has a counter-model that no random variables could give, cuts it off by a Shannon inequality."""
    if not any(fact.op == "le" and fact.args[1].op in SHANNON for fact in context.known):
        return
    facts = [fact for fact in context.known if _is_informative(context, fact)]
    if not measures_in(goal, *(proof.conclusion for proof in relevant(context, goal))):
        return
    measures = [m for m in measures_in(goal, *facts) if context.prove(node("finite", m), ROUTINE)]
    found = list(frames(context, measures)) if measures else []
    if not found or (len(measures) == 1 and not found[-1].nulls):
        return
    for _ in range(MAX_CUTS):
        values = _counter_model(context, goal, facts, measures)
        cut = values and next(filter(None, (_cut(frame, measures, values, level) for frame in found)), None)
        if not cut:
            break
        yield cut
    # Arithmetic does not know that these functions are monotone; the methods that do need plain comparisons.
    inside = measures_in(*(part for part in surface(goal) if part.op in ("exp", "log", "log2", "pow")))
    if inside and len(measures) <= MAX_COMPARED and values is not None:
        for low, high in permutations(measures, 2):
            yield inequality(context, node("le", low, high), ROUTINE)


def impossible(context: Context, goal: Term, level: int) -> Proof | None:
    """Derives `false` from hypotheses on entropies that contradict Shannon's inequalities."""
    stated = [fact for fact, proof in context.known.items() if proof.rule == "assume"] if goal == FALSE else []
    bounds = [fact for fact in stated if _is_informative(context, fact)]
    if not any(fact.op == "lt" or ZERO not in fact.args for fact in bounds):
        return None
    context.describe(*bounds)
    learnt = [context.add(proof) for proof in consequences(context, goal, level)]
    return by_arithmetic(context, goal, ROUTINE) if any(learnt) else None
