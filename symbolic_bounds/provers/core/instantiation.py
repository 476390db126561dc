"""The instances of a general statement that bear on a goal, and their proofs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from ...kernel.membership import membership
from ...kernel.proofs import Proof, Rejected
from ...kernel.regularity import is_comparison
from ...language.binding import substitute
from ...language.definitions import expand
from ...language.errors import SortError
from ...language.sorts import INTEGER
from ...language.statements import Fact
from ...language.terms import Term, apply, conjunction
from .building import discharge, generalise, leaves, modus_ponens, surface
from .cited import Cite
from .context import OBVIOUS, ROUTINE, Context
from .matching import Match, matches
from .schemas import Schema, schema_of

MAX_INSTANCES = 6
_WORK_A_PAIR = 0.004  # of a part of a goal and a part of a pattern


def specialise(context: Context, proof: Proof, values: Iterable[Term], level: int) -> Proof | None:
    """Puts values for the quantified names in turn, and proves the conditions that follow them."""
    for value in values:
        body = proof.conclusion.args[0]
        needed = membership(expand(value), body.sort.domain)
        member = context.prove_all([] if needed is None else [needed], level)
        if member is None:
            return None
        proof = Proof("forall_elim", apply(body, expand(value)), [proof, *member], (expand(value),))
        while proof.conclusion.op == "implies":
            if (condition := context.prove(proof.conclusion.args[0], level)) is None:
                return None
            proof = modus_ponens(proof, condition)
    return proof


def at_every_index(context: Context, fact: Fact) -> Proof | None:
    """A result about `x[t]` as a `forall` over `t`, its other names standing for themselves.

    It then serves as a hypothesis does: at several indices at once, under a sum, and in an induction.
    """
    claim = expand(fact.claim)
    arguments = (part.args[1] for part in claim.subterms() if part.op == "app" and part.args[0].sort.domain == INTEGER)
    indices = {name for each in arguments for name in each.free if name.sort == INTEGER}
    indices = indices.difference(*(each.free for each in fact.given if not is_comparison(each)))
    points = {name: context.fresh(name.name, INTEGER) for name in sorted(indices, key=lambda name: name.name)}
    if not points:
        return None
    own = (each for each in map(expand, fact.given) if each.free & indices)
    ranges = [expand(substitute(each, points)) for each in own]
    within = expand(conjunction(ranges))
    inner = context.assuming(*[within] * bool(ranges))
    proof = inner.instance(fact, {name: points.get(name, name) for name in fact.variables}, OBVIOUS)
    if proof is None:
        return None
    proof = discharge(within, proof) if ranges else proof
    for point in reversed(points.values()):
        proof = generalise(point, proof)
    return proof


def likeness(claim: Term, goal: Term) -> float:
    """Counts the subterms that two statements share, less those that only the first has."""
    ours, theirs = set(claim.subterms()), set(goal.subterms())
    sides = sum(side in surface(goal) for side in claim.args if side.args)
    return len(ours & theirs) - len(ours - theirs) / 2 + 10 * sides


def completed(schema: Schema, context: Context, goal: Term, match: Match, depth: int = 0) -> Iterator[Match]:
    """Finds the remaining unknowns in the goal's other leaves, then in what is known."""
    if all(unknown in match.values for unknown in schema.unknowns):
        yield match
        return
    if depth < 4:
        for pattern in schema.triggers(match)[:2]:
            for target in leaves(goal):
                for extended in matches(pattern, target, match) if target.op == pattern.op else ():
                    yield from completed(schema, context, goal, extended, depth + 1)
        for condition in sorted((c for c in schema.conditions if match.open_in(c)), key=lambda c: -c.depth)[:3]:
            for fact in [fact for fact in context.known if fact.op == condition.op and fact not in context.derived]:
                for extended in islice(matches(condition, fact, match), 2):
                    yield from completed(schema, context, goal, extended, depth + 1)
    in_sight = goal.free.union(*(fact.free for fact in context.known))
    match = schema.same_names(
        match, (n for n, unknown in schema.names.items() if n in in_sight or unknown not in schema.claim.free)
    )
    if all(unknown in match.values for unknown in schema.unknowns):
        yield match


def candidates(schema: Schema, context: Context, goal: Term, most: int = MAX_INSTANCES) -> list[Match]:
    """Values for all the unknowns, those whose claim looks most like the goal first."""
    found: dict[tuple[Term, ...], Match] = {}
    for match in islice(_all_candidates(schema, context, goal), 40):
        context.budget.spend(0.3)
        found.setdefault(tuple(match.values[unknown] for unknown in schema.unknowns), match)
    if len(found) < 2:
        return list(found.values())
    return sorted(found.values(), key=lambda match: -likeness(match.ground(schema.claim), goal))[:most]


def _shared_start(schema: Schema, context: Context, goal: Term) -> Match:
    """An earlier result most often speaks of the same objects as the hypotheses that it shares with this step."""
    if not isinstance(schema.source, Fact) or schema.source.name in context.search.library:
        return schema.start
    shared = [given.free for given in schema.source.given if expand(given) in context.search.hypotheses]
    functions = {name for name in goal.free & schema.names.keys() if name.sort.kind == "function"}
    return schema.same_names(schema.start, functions.union(*shared) & schema.names.keys())  # a dimension is no name


def as_it_stands(schema: Schema, context: Context, goal: Term) -> Match | None:
    """An earlier result, or a fact with chosen values, with its other names standing for themselves."""
    if not isinstance(schema.source, Fact) or (schema.source.name in context.search.library and not schema.fixed):
        return None
    in_sight = goal.free.union(*(fact.free for fact in context.known))
    own = schema.source.name not in context.search.library
    match = schema.same_names(schema.start, (name for name in schema.names if own and name in in_sight))
    return match if all(unknown in match.values for unknown in schema.unknowns) else None


def _from_goal(schema: Schema, context: Context, goal: Term, start: Match) -> Iterable[Match]:
    """Every context of a search offers its goals to the same hypotheses."""
    if isinstance(schema.source, Proof) and goal in schema.met:
        return schema.met[goal]
    context.budget.deduct(len(surface(goal)) * len(surface(schema.claim)) * _WORK_A_PAIR)
    found = islice(schema.from_goal(goal, start), 40)
    return schema.met.setdefault(goal, list(found)) if isinstance(schema.source, Proof) else found


def _all_candidates(schema: Schema, context: Context, goal: Term) -> Iterator[Match]:
    shared = _shared_start(schema, context, goal)
    for start in [shared] if shared.values == schema.start.values else [shared, schema.start]:
        if all(unknown in start.values for unknown in schema.unknowns):
            yield start
            return
        found = False
        for match in _from_goal(schema, context, goal, start):
            for whole in islice(completed(schema, context, goal, match), 3):
                found = True
                yield whole
        if start.values and not found:
            yield from islice(completed(schema, context, goal, start), 2)
        if found or len(shared.values) > len(schema.unknowns) / 2:
            return


def instance_at(schema: Schema, context: Context, match: Match, level: int = ROUTINE) -> Proof | None:
    try:
        if isinstance(schema.source, Fact):
            values = {name: match.values[unknown] for name, unknown in schema.names.items()}
            proof = context.instance(schema.source, values, level)
        else:
            proof = schema.source
        return proof and specialise(context, proof, [match.values[unknown] for unknown in schema.quantified], level)
    except (SortError, Rejected):
        return None


def instances(context: Context, name: Cite, goal: Term, level: int = ROUTINE, most: int = 3) -> Iterator[Proof]:
    """The instances of a named fact at the terms of a goal, whose conditions can be proved."""
    if name in context.search.facts:
        schema = schema_of(context.search.facts[name])
        for match in candidates(schema, context, goal, most):
            if (proof := instance_at(schema, context, match, level)) is not None:
                yield proof
