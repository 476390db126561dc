"""Claims about entropy and mutual information: linear ones by the entropy program, and others with its consequences."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from ..kernel.arithmetic import STRATEGIES, query, run_z3
from ..kernel.dependence import stretch
from ..kernel.measures import SHANNON, components, triple
from ..kernel.proofs import Proof
from ..kernel.shannon import weighted_terms
from ..language.terms import BASE, ONE, ZERO, Term, conjunction, node
from .arithmetic import by_arithmetic, is_arithmetic, relevant
from .building import by_order, is_order, leaves, restore, rewritten, surface
from .context import ROUTINE, SEARCH, Context, describer, method, relater
from .dependence import connected, elements, of_outcome, slot
from .entropy_certificates import Frame, bound_by, finite_measures, frames, inequality, weighted_sum
from .entropy_program import deepest_cut

MAX_CUTS = 24
MAX_COMPARED = 4


def _measures(*terms: Term) -> list[Term]:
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
    if not all(len(powers) == 1 and powers[0][1] == 1 and powers[0][0].op in SHANNON for powers in difference):
        return None
    return _sides([(weight, powers[0][0]) for powers, weight in difference.items()]) if difference else None


@method(ROUTINE, 14)
def linear(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op not in ("le", "eq") or not is_order(goal) or not _measures(goal):
        return None
    sides, proofs = _linear_sides(context, goal), []
    if sides is None:
        return None
    for way in [sides] if goal.op == "le" else [sides, sides[::-1]]:
        if (proof := inequality(context, node("le", *way), level)) is None:
            return None
        proofs.append(proof)
    return by_order(goal, *proofs) if sides == goal.args else by_arithmetic(context, goal, ROUTINE, *proofs)


def _entropy_facts(context: Context, parts: Sequence[Term]) -> Iterator[Proof | None]:
    """What an alphabet or a named law says of the entropy of these elements."""
    for fact in list(context.known):
        if fact.op == "alphabet" and not set(parts).isdisjoint(group := components(fact.args[0])):
            value = of_outcome(group[0]) if len(group) == 1 else slot(group)
            yield context.use("entropy_alphabet", X=value, M=fact.args[1])
        elif fact.op == "eq" and (fact.args[0].op, fact.args[1].op) == ("law", "bernoulli"):
            (value, under), (p,) = fact.args[0].args, fact.args[1].args
            if under == BASE and components(value)[0] in parts:
                yield context.use("entropy_bernoulli", X=value, p=p)
    for part in parts:
        if part.op == "indicator":
            yield context.use("entropy_indicator", C=of_outcome(part.args[0]))


@describer(*SHANNON)
def _describe(context: Context, leaf: Term) -> None:
    for proof in _entropy_facts(context, connected(context, elements(leaf))):
        if proof is not None and context.add(proof):
            context.describe(proof.conclusion)


@method(ROUTINE, 23)
def finite_measure(context: Context, goal: Term, level: int) -> Proof | None:
    """A term is finite when some combination of finite ones bounds it."""
    if goal.op != "finite" or goal.args[0].op not in SHANNON:
        return None
    measure, finite = goal.args[0], finite_measures(context)
    for frame in frames(context, [measure, *finite]):
        if (finite or frame.nulls) and context.add(bound_by(frame, measure, finite, ROUTINE), derived=True):
            return context.by_sign(goal)
    return None


@method(ROUTINE, 34)
def structure(context: Context, goal: Term, level: int) -> Proof | None:
    """Two groups are independent, or three form a chain, when an information vanishes."""
    if (goal.op, len(goal.args)) not in (("independent", 2), ("markov", 3)):
        return None
    return context.use(f"{goal.op}_criterion", level, **dict(zip("XYZ", goal.args, strict=False)))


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


def _fano(context: Context, goal: Term) -> Iterator[Proof | None]:
    stated = [fact for fact, proof in context.known.items() if proof.rule == "assume" and is_order(fact)]
    means = [leaf for leaf in leaves(goal, *stated) if leaf.op == "E" and leaf.args[1] == BASE]
    events = [body.args[0] for leaf in means if (body := components(leaf.args[0])[0]).op == "indicator"]
    for fact in [fact for fact in context.known if fact.op == "alphabet"]:
        for event in (event for event in events if event.op in ("ne", "eq")):
            for message, guess in (event.args, event.args[::-1]):
                if components(fact.args[0]) == (message,):
                    for name in ("fano", "fano_weak"):
                        yield context.use(name, X=of_outcome(message), Y=of_outcome(guess), M=fact.args[1])


def _is_informative(context: Context, fact: Term) -> bool:
    """A statement about measures that says more than their sign, and that the entropy program did not give."""
    trivial = fact.op in ("finite", "defined") or (
        fact.op == "le" and fact.args[0] == ZERO and fact.args[1].op in SHANNON
    )
    return not trivial and fact not in context.derived and is_arithmetic(fact) and bool(_measures(fact))


@relater(SEARCH, 40)
def consequences(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """While arithmetic has a counter-model that no random variables could give, cuts it off by a Shannon inequality."""
    if not any(fact.op == "le" and fact.args[1].op in SHANNON for fact in context.known):
        return
    for proof in _fano(context, goal):
        yield proof
        context.describe(*([proof.conclusion] if proof else []))
    facts = [fact for fact in context.known if _is_informative(context, fact)]
    if not _measures(goal, *(proof.conclusion for proof in relevant(context, goal))):
        return
    measures = [m for m in _measures(goal, *facts) if context.prove(node("finite", m), ROUTINE)]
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
    inside = _measures(*(part for part in surface(goal) if part.op in ("exp", "log", "log2", "pow")))
    if inside and len(measures) <= MAX_COMPARED and values is not None:
        for low, high in permutations(measures, 2):
            yield inequality(context, node("le", low, high), ROUTINE)


def _of_prefix(context: Context, measure: Term) -> Iterator[tuple[Proof | None, Proof | None]]:
    """The chain rule for a measure of Z[1:n], and what independent entries add to it."""
    *sides, given = map(components, measure.args)
    for ours, theirs in dict.fromkeys([(sides[0], sides[-1]), (sides[-1], sides[0])]):
        if not given and len(ours) == 1 and ours[0].op == "slice" and stretch(ours[0]) and ours[0].args[1] == ONE:
            other = of_outcome(theirs[0]) if len(theirs) == 1 else slot(theirs)
            values = {"Z": of_outcome(ours[0].args[0]), "n": ours[0].args[2], "W": other}
            bound = context.use("individual_samples", **values) if measure.op == "information" else None
            yield context.use(f"chain_rule_{measure.op}", **values), bound


@method(SEARCH, 49)
def entry_by_entry(context: Context, goal: Term, level: int) -> Proof | None:
    """Sets a measure of a whole sample against a sum over its entries."""
    sums = [leaf for leaf in leaves(goal) if leaf.op == "sum" and any(p.op in SHANNON for p in leaf.subterms())]
    if not is_order(goal) or not sums or ("entry by entry",) in context.done:
        return None
    for measure in _measures(goal):
        for chain, bound in _of_prefix(context, measure):
            inner = context.child()
            inner.done.add(("entry by entry",))
            with context.budget.share(800 * level):
                if bound is not None and bound.conclusion.args[0] in sums and inner.add(bound):
                    if proof := inner.prove(goal, ROUTINE):
                        return proof
                link = chain and inner.prove(node("eq", measure, chain.conclusion.args[0]), ROUTINE)
                if chain is not None and link is not None:
                    equation = by_order(node("eq", measure, chain.conclusion.args[1]), link, chain)
                    if proof := inner.prove(rewritten(goal, equation), level):
                        return restore(goal, proof, equation)
    return None
