"""Suprema and infima of elementary functions: finds where they are reached, inside the interval or towards an end."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ...kernel.proofs import Proof
from ...kernel.regularity import regularity
from ...kernel.rules.monotone import throughout, within
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import ONE, ZERO, Term, conjunction, conjuncts, node
from ..core.applying import finish_with
from ..core.building import by_order, discharge, generalise, is_order, leaves, noted, restore, rewritten, surface
from ..core.cited import Cite
from ..core.context import DEEP, ROUTINE, SEARCH, Context
from ..core.descent import extremum_at, extremum_bound
from ..core.logic import split
from ..scalar.differentiation import derivative_term
from ..scalar.equations import solve_for, stationary_points
from ..scalar.planning import Scope, scope_for, transcendental_parts
from ..scalar.relaxing import bounds_for
from ..scalar.sampling import UNDEFINED, is_infinite, names_in
from .evaluation import values_in
from .limits import limit_value

MAX_SPLITS = 3
MAX_TRIES = 3
MAX_KINKS = 2

_LIMIT_BOUNDS = {  # from the left, and from the right
    "sup": (Cite.limit_at_most_left, Cite.limit_at_most_right),
    "inf": (Cite.limit_at_least_left, Cite.limit_at_least_right),
}


@dataclass(frozen=True)
class Reached:
    """A value that a supremum is at least, or an infimum at most, and the way to show it."""

    value: Term
    show: Callable[[], Proof | None]


class Extremum:
    def __init__(self, context: Context, scope: Scope, term: Term) -> None:
        self.context, self.scope, self.region, self.term = context, scope, scope.region, term
        self.function, self.low, self.high = term.args
        self.t = context.fresh("t", REAL)
        self.body = self.at(self.t)
        if leaves(self.body):
            between = context.assuming((self.low < self.t) & (self.t < self.high))
            self.shape = rewritten(self.body, *values_in(between, self.body, ROUTINE))
        else:
            self.shape = self.body  # for guesses only
        self.inside = Scope(context, self.region.with_point(self.t, self.low, self.high))
        self.slope = derivative_term(self.shape, self.t)
        self.stationary = list(dict.fromkeys(self._critical(self.shape)))

    def _critical(self, body: Term, depth: int = MAX_KINKS) -> Iterator[Term]:
        """Where the function has a kink, or one of its smooth pieces is stationary."""
        kink = next((p for p in surface(body) if p.op in ("abs", "min", "max") and self.t in p.free), None)
        yield from stationary_points(body, self.t, self.inside.form)
        if kink is not None and depth:
            pieces = (kink.args[0], expand(-kink.args[0])) if kink.op == "abs" else kink.args
            yield from solve_for(pieces[0] - pieces[1], self.t, self.inside.form)
            for piece in pieces:
                yield from self._critical(expand(replace(body, {kink: piece})), depth - 1)

    def _best_for(self, goal: Term) -> list[Term]:
        """A quotient N/D reaches the stated value v, if it does at all, where N - vD is stationary."""
        if self.shape.op != "div" or self.term not in goal.args:
            return []
        top, bottom = self.shape.args
        return stationary_points(expand(top - goal.args[goal.args[0] == self.term] * bottom), self.t, self.inside.form)

    def at(self, point: Term) -> Term:
        return expand(self.function(point))

    def ordered(self, worse: Term, better: Term, relation: str = "le") -> Term:
        return node(relation, *((worse, better) if self.term.op == "sup" else (better, worse)))

    def conditions(self, point: Term) -> list[Term]:
        """The conditions under which a point is defined and lies in the interval."""
        ends = [end for end in conjuncts(expand(within(self.term, point))) if not any(map(is_infinite, end.args))]
        return [*regularity(point).required, *ends]

    def _guesses(self, goal: Term) -> Iterator[Term]:
        """Points that are good enough, where the best has no closed form."""
        for part in transcendental_parts(self.body):
            for _, _, bound, _ in bounds_for(self.inside, part):
                yield from stationary_points(expand(replace(self.body, {part: bound})), self.t, self.inside.form)
        if self.term in goal.args:
            yield from solve_for(self.body - goal.args[goal.args[0] == self.term], self.t, self.inside.form)
        names = [name for name in self.region.names if name != self.term]
        yield from (ONE, ZERO, *names, *(expand(form) for x in names for form in (1 / x, x**0.5, 1 / x**0.5)))
        if not (is_infinite(self.low) or is_infinite(self.high)):
            yield expand((self.low + self.high) / 2)

    def _at_points(self, points: Iterator[Term] | list[Term]) -> Iterator[Reached]:
        for point in points:
            self.context.budget.spend(1)
            if all(map(self.region.allows, self.conditions(point))) and self.t not in point.free:
                yield Reached(self.at(point), partial(extremum_at, self.context, self.term, point, SEARCH))

    def _towards(self, end: Term, side: str) -> Iterator[Reached]:
        if not is_infinite(end) and self.term.data[side == "-"] in "[]":
            yield from self._at_points([end])
        elif not is_infinite(end) and UNDEFINED not in self.region.sign_set(self.at(end)):
            yield Reached(self.at(end), partial(self._in_the_limit, end, side, self.at(end)))
        elif (equation := limit_value(self.context, node("limit", self.function, end, data=side), SEARCH)) is not None:
            yield Reached(
                equation.conclusion.args[1], partial(self._in_the_limit, end, side, equation.conclusion.args[1])
            )

    def _in_the_limit(self, end: Term, side: str, value: Term) -> Proof | None:
        context, t = self.context, self.t
        limit = node("limit", self.function, end, data=side)
        context.add(limit_value(context, limit, SEARCH))
        equal = context.prove(node("eq", limit, value), SEARCH)
        between = expand((self.low < t) & (t < self.high))
        defined = context.prove(throughout(self.term, bind(t, node("defined", self.body))), SEARCH)
        each = equal and defined and extremum_at(context.assuming(between), self.term, t)
        if equal is None or each is None:
            return None
        name = _LIMIT_BOUNDS[self.term.op][side == "+"]
        everywhere = generalise(t, discharge(between, each))
        bound = context.use(name, ROUTINE, everywhere, f=self.function, a=self.low, b=self.high, c=self.term)
        return bound and by_order(self.ordered(value, self.term), bound, equal)

    def best(self, goal: Term) -> Iterator[Reached]:
        yield from self._at_points(self.stationary or self._best_for(goal))
        slopes = self.inside.region.sign_set(ZERO if self.slope is None else self.slope)
        rising = 1 if self.term.op == "sup" else -1
        yield from self._towards(self.high, "-") if rising in slopes or slopes <= {0} else ()
        yield from self._towards(self.low, "+") if -rising in slopes else ()

    def from_one_side(self, goal: Term, level: int) -> Proof | None:
        """Proves a lower bound on a supremum, or an upper bound on an infimum, from one value of the function."""
        tries = 0
        for group in (self.best(goal), self._at_points(self._guesses(goal))):
            for reached in group:
                weaker = expand(replace(goal, {self.term: reached.value}))
                if not self.region.allows(weaker):
                    continue
                link = reached.show()
                if link and self.term in goal.args and (rest := self.context.prove(weaker, level)):
                    return noted(by_order(goal, link, rest), "optimiser", "taking the best value of the variable")
                if (
                    link
                    and self.term not in goal.args
                    and (proof := finish_with(self.context.child(), goal, link, SEARCH))
                ):
                    return proof
                if (tries := tries + 1) >= MAX_TRIES:
                    return None
        return None

    def evaluated(self, goal: Term, level: int) -> Proof | None:
        """Finds the extremum's exact value, and proves the goal with that in its place."""
        for reached in self.best(goal):
            simpler = expand(replace(goal, {self.term: reached.value}))
            if not self.inside.region.allows(self.ordered(self.body, reached.value)) or not self.region.allows(simpler):
                continue
            # The value as the author wrote it is usually the simpler.
            is_stated = goal.op == "eq" and self.term in goal.args
            value = goal.args[goal.args[0] == self.term] if is_stated else reached.value
            rest = self.context.prove(simpler, level)
            link = rest and reached.show()
            bound = link and extremum_bound(self.context, self.term, value, level)
            if rest and link and bound:
                equation = by_order(node("eq", self.term, value), link, bound, *([rest] if is_stated else []))
                proof = by_order(goal, equation) if is_stated else restore(goal, rest, equation)
                return noted(proof, "optimiser", "finding the best value of the variable")
        return None

    def undecided(self) -> Term | None:
        """A condition on which it depends whether a stationary point is in the interval."""
        for point in self.stationary:
            conditions = self.conditions(point)
            if any(self.region.satisfied(conjunction(conditions))):
                return next((c for c in conditions if not self.region.allows(c)), None)
        return None


def _without_fixed_names(context: Context, scope: Scope, goal: Term) -> Proof | None:
    """An equation for a name of the goal that can take only one value."""
    for name in (name for name in scope.region.names if name in goal.free):
        for value in (bound for bound in scope.region.bounds(name) if not names_in(bound)):
            if scope.region.sign_set(expand(name - value)) <= {0}:
                return scope.deduce(node("eq", name, scope.tidy(value)))
    return None


def _about(goal: Term, term: Term) -> Term:
    """A statement in the names that the goal depends on."""
    parts = [expand(term.args[0](ONE)), *(end for end in term.args[1:] if not is_infinite(end))]
    return conjunction([expand(replace(goal, {term: ZERO})), *(node("defined", part) for part in parts)])


def _solve(context: Context, goal: Term, level: int, splits: int) -> Proof | None:
    term = next((part for part in surface(goal) if part.op in ("sup", "inf")), None)
    scope = None if term is None else scope_for(context, _about(goal, term))
    if term is None or scope is None:
        return None
    if (fixed := _without_fixed_names(context, scope, goal)) is not None:
        proof = _solve(context, rewritten(goal, fixed), level, splits)
        return proof and restore(goal, proof, fixed)
    extremum = Extremum(context, scope, term)
    if extremum.slope is None:
        return None
    lower = goal.op != "eq" and goal.args[term.op == "sup"] == term
    proof = extremum.from_one_side(goal, level) if lower else extremum.evaluated(goal, level)
    if proof is None and splits and (case := extremum.undecided()) is not None:
        proof = split(context, case, lambda inner: _solve(inner, goal, level, splits - 1))
    if proof is None and goal.op != "eq" and term not in goal.args:
        proof = extremum.from_one_side(goal, level)
    return proof


def optimised(context: Context, goal: Term, level: int) -> Proof | None:
    terms = [part for part in surface(goal) if part.op in ("sup", "inf")] if is_order(goal) else []
    if not terms or goal.op == "same" or ("optimised", terms[0]) in context.done:
        return None
    with context.budget.share(6000 if level >= DEEP else 2000):
        return _solve(context.child(("optimised", terms[0])), goal, level, MAX_SPLITS)
    return None
