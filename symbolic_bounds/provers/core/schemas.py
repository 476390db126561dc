"""General statements, from the library, the hypotheses or earlier steps, and their instances at a goal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

from ...kernel.membership import membership
from ...kernel.proofs import Proof, Rejected
from ...language.binding import apply, bind, substitute
from ...language.definitions import expand
from ...language.errors import InputError, SortError
from ...language.functions import FUNCTIONS
from ...language.sorts import OUTCOME, replace_spaces, space
from ...language.statements import Fact
from ...language.terms import OMEGA, Term, conjuncts, variable
from .building import is_order, leaves, modus_ponens, surface
from .context import ROUTINE, Context
from .matching import Match, matches, solve, spaces_in

MAX_INSTANCES = 6


def _strip(claim: Term, count: int = 0) -> tuple[list[Term], list[Term], Term]:
    """The unknowns and conditions in front of a claim, and what is left."""
    if claim.op == "forall":
        unknown = variable(f"?{count}", claim.args[0].sort.domain)
        unknowns, conditions, body = _strip(expand(apply(claim.args[0], unknown)), count + 1)
        return [unknown, *unknowns], conditions, body
    if claim.op == "implies" and count:
        unknowns, conditions, body = _strip(claim.args[1], count)
        return unknowns, [*conjuncts(claim.args[0]), *conditions], body
    return [], [], claim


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


def likeness(claim: Term, goal: Term) -> float:
    """Counts the subterms that two statements share, less those that only the first has."""
    ours, theirs = set(claim.subterms()), set(goal.subterms())
    sides = sum(side in surface(goal) for side in claim.args if side.args)
    return len(ours & theirs) - len(ours - theirs) / 2 + 10 * sides


class Schema:
    """A Fact, or a proved `forall`, with its names made unknowns."""

    def __init__(self, source: Fact | Proof, fixed: Mapping[str, Term] | None = None, label: str = "") -> None:
        self.source, self.label = source, label
        self.names: dict[Term, Term] = {}
        if isinstance(source, Fact):
            statements = [expand(part) for part in (source.claim, *source.given)]
            sorts = (part.data if part.op == "lam" else part.sort for s in statements for part in s.subterms())
            self._spaces = {old: space(f"?{old.name}") for sort in sorts for old in spaces_in(sort)}
            self.names = {v: variable(f"?{v.name}", replace_spaces(v.sort, self._spaces)) for v in source.variables}
            claim, *self.conditions = map(self.pattern, statements)
        else:
            claim, self.conditions = source.conclusion, []
        self.quantified, more, self.claim = _strip(claim)
        self.conditions += more
        self.unknowns = sorted([*self.names.values(), *self.quantified], key=lambda unknown: unknown.name)
        self.fixed = dict(fixed or {})
        self.start = self._start()

    def pattern(self, part: Term) -> Term:
        """A part of the Fact, in the unknowns."""
        return expand(substitute(expand(part), self.names, self._spaces))

    def _start(self) -> Match:
        match: Match | None = Match()
        for name, unknown in self.names.items():
            if match is not None and name.name in self.fixed:
                value = self.fixed[name.name]
                is_random = unknown.sort.kind == "function" and unknown.sort.domain == OUTCOME
                match = match.assign(unknown, bind(OMEGA, value) if is_random or OMEGA in value.free else value)
                if match is None:
                    raise InputError(f"{value!r} cannot stand for {name.name} in {self.label}")
        assert match is not None
        return match

    def _same_names(self, match: Match, names: Iterable[Term]) -> Match:
        """Lets names stand for themselves, where nothing else is known of them."""
        for name in sorted(names, key=lambda name: name.key):
            if self.names[name] not in match.values:
                match = match.assign(self.names[name], name) or match
        return match

    def _from_goal(self, goal: Term, match: Match) -> Iterator[Match]:
        targets = [part for part in reversed(list(surface(goal))) if part.args]
        for claim in conjuncts(self.claim):
            if is_order(claim) and is_order(goal):
                for ours in (claim.args, claim.args[::-1]):
                    yield from solve([(a, b, ()) for a, b in zip(ours, goal.args, strict=True)], match)
            elif claim.op == goal.op:
                yield from matches(claim, goal, match)
        for claim in conjuncts(self.claim):
            sides = [side for side in claim.args if claim.op in ("le", "lt", "eq", "same", "iff", "implies")]
            for side in sorted(sides, key=lambda side: -len(match.open_in(side))):
                if match.open_in(side) and side.op != "var":
                    for target in (target for target in targets if target.op == side.op):
                        yield from matches(side, target, match)
        for pattern in self._triggers(match):
            for target in (target for target in targets if target.op == pattern.op):
                yield from matches(pattern, target, match)

    def _triggers(self, match: Match) -> list[Term]:
        body = self.claim.args[0].args[0] if self.claim.op == "ae" else self.claim
        found = [part for part in leaves(body) if match.open_in(part) and not part.loose]
        found = found or [p for p in surface(body) if p.op in FUNCTIONS and match.open_in(p) and not p.loose]
        return sorted(found, key=lambda part: -len(match.open_in(part)))

    def completed(self, context: Context, goal: Term, match: Match, depth: int = 0) -> Iterator[Match]:
        """Finds the remaining unknowns in the goal's other leaves, then in what is known."""
        if all(unknown in match.values for unknown in self.unknowns):
            yield match
            return
        if depth < 4:
            for pattern in self._triggers(match)[:2]:
                for target in leaves(goal):
                    for extended in matches(pattern, target, match) if target.op == pattern.op else ():
                        yield from self.completed(context, goal, extended, depth + 1)
            for condition in sorted((c for c in self.conditions if match.open_in(c)), key=lambda c: -c.depth)[:3]:
                for fact in [fact for fact in context.known if fact.op == condition.op and fact not in context.derived]:
                    for extended in islice(matches(condition, fact, match), 2):
                        yield from self.completed(context, goal, extended, depth + 1)
        in_sight = goal.free.union(*(fact.free for fact in context.known))
        match = self._same_names(
            match, (n for n, unknown in self.names.items() if n in in_sight or unknown not in self.claim.free)
        )
        if all(unknown in match.values for unknown in self.unknowns):
            yield match

    def candidates(self, context: Context, goal: Term, most: int = MAX_INSTANCES) -> list[Match]:
        """Values for all the unknowns, those whose claim looks most like the goal first."""
        found: dict[tuple[Term, ...], Match] = {}
        for match in islice(self._all_candidates(context, goal), 40):
            context.budget.spend(0.3)
            found.setdefault(tuple(match.values[unknown] for unknown in self.unknowns), match)
        if len(found) < 2:
            return list(found.values())
        return sorted(found.values(), key=lambda match: -likeness(match.ground(self.claim), goal))[:most]

    def _shared_start(self, context: Context, goal: Term) -> Match:
        """An earlier result most often speaks of the same objects as the hypotheses that it shares with this step."""
        if not isinstance(self.source, Fact) or self.source.name in context.search.library:
            return self.start
        shared = [given.free for given in self.source.given if expand(given) in context.search.hypotheses]
        functions = {name for name in goal.free & self.names.keys() if name.sort.kind == "function"}
        return self._same_names(self.start, functions.union(*shared))

    def as_it_stands(self, context: Context, goal: Term) -> Match | None:
        """An earlier result, or a fact with chosen values, with its other names standing for themselves."""
        if not isinstance(self.source, Fact) or (self.source.name in context.search.library and not self.fixed):
            return None
        in_sight = goal.free.union(*(fact.free for fact in context.known))
        own = self.source.name not in context.search.library
        match = self._same_names(self.start, (name for name in self.names if own and name in in_sight))
        return match if all(unknown in match.values for unknown in self.unknowns) else None

    def _all_candidates(self, context: Context, goal: Term) -> Iterator[Match]:
        shared = self._shared_start(context, goal)
        for start in [shared] if shared.values == self.start.values else [shared, self.start]:
            if all(unknown in start.values for unknown in self.unknowns):
                yield start
                return
            found = False
            for match in islice(self._from_goal(goal, start), 40):
                for whole in islice(self.completed(context, goal, match), 3):
                    found = True
                    yield whole
            if start.values and not found:
                yield from islice(self.completed(context, goal, start), 2)
            if found or len(shared.values) > len(self.unknowns) / 2:
                return

    def statement(self, match: Match) -> tuple[Term, list[Term]]:
        """The claim and the conditions at a match."""
        return match.ground(self.claim), [match.ground(condition) for condition in self.conditions]

    def instance(self, context: Context, match: Match, level: int = ROUTINE) -> Proof | None:
        try:
            if isinstance(self.source, Fact):
                values = {name: match.values[unknown] for name, unknown in self.names.items()}
                proof = context.instance(self.source, values, level)
            else:
                proof = self.source
            return proof and specialise(context, proof, [match.values[unknown] for unknown in self.quantified], level)
        except (SortError, Rejected):
            return None


@lru_cache(maxsize=512)
def schema_of(fact: Fact) -> Schema:
    return Schema(fact, label=fact.name)


def instances(context: Context, name: str, goal: Term, level: int = ROUTINE, most: int = 3) -> Iterator[Proof]:
    """The instances of a named fact at the terms of a goal, whose conditions can be proved."""
    if name in context.search.facts:
        schema = schema_of(context.search.facts[name])
        for match in schema.candidates(context, goal, most):
            if (proof := schema.instance(context, match, level)) is not None:
                yield proof
