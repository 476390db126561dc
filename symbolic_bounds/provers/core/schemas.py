"""General statements, from the library, the hypotheses or earlier steps, as patterns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from ...kernel.proofs import Proof
from ...language.binding import bind, substitute
from ...language.definitions import expand
from ...language.errors import InputError
from ...language.operators import FUNCTIONS
from ...language.sorts import OUTCOME, replace_spaces
from ...language.statements import Fact
from ...language.terms import OMEGA, Term, apply, conjuncts, variable
from .building import is_order, leaves, surface
from .matching import Match, matches, solve, spaces_in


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


class Schema:
    """A Fact, or a proved `forall`, with its names made unknowns."""

    def __init__(self, source: Fact | Proof, fixed: Mapping[str, Term] | None = None, label: str = "") -> None:
        self.source, self.label = source, label
        self.names: dict[Term, Term] = {}
        if isinstance(source, Fact):
            statements = [expand(part) for part in (source.claim, *source.given)]
            sorts = (part.data if part.op == "lam" else part.sort for s in statements for part in s.subterms())
            self._spaces = {old: old._replace(name=f"?{old.name}") for sort in sorts for old in spaces_in(sort)}
            self.names = {v: variable(f"?{v.name}", replace_spaces(v.sort, self._spaces)) for v in source.variables}
            claim, *self.conditions = map(self.pattern, statements)
        else:
            claim, self.conditions = source.conclusion, []
        self.quantified, more, self.claim = _strip(claim)
        self.conditions += more
        self.unknowns = sorted([*self.names.values(), *self.quantified], key=lambda unknown: unknown.name)
        self.fixed = dict(fixed or {})
        self.start = self._start()
        self.met: dict[Term, list[Match]] = {}  # of a hypothesis: its matches in each goal that it has been tried on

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

    def same_names(self, match: Match, names: Iterable[Term]) -> Match:
        """Lets names stand for themselves, where nothing else is known of them."""
        for name in sorted(names, key=lambda name: name.key):
            if name in self.names and self.names[name] not in match.values:
                match = match.assign(self.names[name], name) or match
        return match

    def from_goal(self, goal: Term, match: Match) -> Iterator[Match]:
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
        for pattern in self.triggers(match):
            for target in (target for target in targets if target.op == pattern.op):
                yield from matches(pattern, target, match)

    def triggers(self, match: Match) -> list[Term]:
        body = self.claim.args[0].args[0] if self.claim.op == "ae" else self.claim
        found = [part for part in leaves(body) if match.open_in(part) and not part.loose]
        found = found or [p for p in surface(body) if p.op in FUNCTIONS and match.open_in(p) and not p.loose]
        return sorted(found, key=lambda part: -len(match.open_in(part)))

    def statement(self, match: Match) -> tuple[Term, list[Term]]:
        """The claim and the conditions at a match."""
        return match.ground(self.claim), [match.ground(condition) for condition in self.conditions]


@lru_cache(maxsize=512)
def schema_of(fact: Fact) -> Schema:
    return Schema(fact, label=fact.name)
