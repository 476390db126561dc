"""Reads the hypotheses once, to find how a model can be built so that it meets them. Every model is checked anyway."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from ...language.binding import bind, fresh, open_binder, replace
from ...language.linear.sequences import VECTOR
from ...language.operators import sets
from ...language.signatures import COMPARISONS
from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, VALUE, Sort
from ...language.terms import BASE, INFINITY, ONE, TRUE, ZERO, Term, conjunction, conjuncts, node
from ..evaluation.breakpoints import extremes, landmarks, solve, thresholds
from . import finite_sets
from .recurrences import Rule, read_rule

_NUMBERS = ("integer", "real", "value", "dimension")
_SLOW = {"integral", "sup", "inf", "limit", "legendre", "legendre_inverse", "forall", "subgaussian"}


@dataclass
class Scalar:
    """A number is drawn near `marks` or `hints`, or at a root of an equation, until its `conditions` hold."""

    conditions: list[Term] = field(default_factory=list)  # functions of the number
    marks: list[Term] = field(default_factory=list)
    roots: list[Term] = field(default_factory=list)
    hints: list[Term] = field(default_factory=list)
    atoms: list[Term] = field(default_factory=list)  # of the laws whose tails the claim takes at this number


class Limit(NamedTuple):
    side: str  # "lower", "upper" or "equal"
    value: Term
    strict: bool = False


@dataclass
class Envelope:
    """The bounds on a function's values. `template` takes the arguments, then a raw number of the given kind."""

    template: Term
    raw_kind: str  # as in `draws.draw`
    intricate: bool  # its bounds are not plain formulas, so that it is hard to certify


class Root(NamedTuple):
    """Random variables whose joint law is stated; with `copies`, the law of each entry of one sequence."""

    names: tuple[Term, ...]
    law: Term
    copies: bool = False


def is_random(name: Term) -> bool:
    return name.sort.kind == "function" and name.sort.domain == OUTCOME


@lru_cache(maxsize=1024)
def signature(sort: Sort) -> tuple[list[Sort], Sort]:
    """The arguments of a function, and its result. The list is shared, and must not be changed."""
    domains = []
    while sort.kind == "function":
        domains.append(sort.domain)
        sort = sort.result
    return domains, sort


def _ordered(names: frozenset[Term] | set[Term]) -> list[Term]:
    return sorted(names, key=lambda name: (name.name, str(name.sort)))


def _unnamed(term: Term) -> Term:
    return _unnamed(term.args[0]) if term.op == "named" else term


def _spine(term: Term) -> tuple[Term, tuple[Term, ...]]:
    arguments: tuple[Term, ...] = ()
    while (term := _unnamed(term)).op == "app":
        term, arguments = term.args[0], (term.args[1], *arguments)
    return term, arguments


def _as_law(statement: Term) -> Term:
    """A law that makes `gaussian_vector` true, and that a model can draw from."""
    if statement.op != "named" or statement.data.name != "gaussian_vector" or len(statement.args) != 5:
        return statement
    vector, mean, variance, size = statement.args[1:]
    size = node("max", size, 1)  # the statement speaks of the first entry in any dimension
    draws, k = fresh("s", VECTOR, statement.free), fresh("k", INTEGER, statement.free)
    shifted = bind(k, draws[k] + (mean if mean.sort.is_numeric else mean[k]))[1:size]
    law = node("law", bind(draws, shifted), node("normal", 0, variance) ** size)
    return node("eq", node("law", vector, BASE), law)


class Clause(NamedTuple):
    """A hypothesis without its quantifiers: `body` holds at all `points` that meet the `guards`."""

    points: tuple[Term, ...]
    guards: tuple[Term, ...]
    body: Term


def clauses(statement: Term, avoid: Sequence[Term], outer: Clause | None = None) -> Iterator[Clause]:
    points, guards, _ = outer or Clause((), (), statement)
    for part in map(_unnamed, map(_as_law, conjuncts(statement))):
        if (over := finite_sets.opened(part, [*avoid, *points])) is not None:
            yield from clauses(over.body, avoid, Clause((*points, over.point), (*guards, over.inside), over.body))
        elif part.op in ("forall", "ae"):
            point, body = open_binder(part.args[0], [*avoid, *points])
            yield from clauses(body, avoid, Clause((*points, point), guards, body))
        elif part.op == "implies":
            yield from clauses(part.args[1], avoid, Clause(points, (*guards, *conjuncts(part.args[0])), part))
        elif part.op == "and":
            yield from clauses(part, avoid, Clause(points, guards, part))
        else:
            yield Clause(points, guards, part)


def _limits(slot: Term, low: Term, high: Term, strict: bool) -> list[Limit]:
    """What low <= high says of a name that stands once, under sums, positive numerals and one absolute value."""
    if (slot in low.free) == (slot in high.free):
        return []
    below = slot in low.free
    inner, other = (_unnamed(low), high) if below else (_unnamed(high), low)
    if inner == slot:
        return [Limit("upper" if below else "lower", other, strict)]

    def through(part: Term, bound: Term, keeps: bool = True) -> list[Limit]:
        return _limits(slot, *((part, bound) if below == keeps else (bound, part)), strict)

    if inner.op == "neg":
        return through(inner.args[0], -other, keeps=False)
    if inner.op == "abs" and below:
        return through(inner.args[0], other) + through(inner.args[0], -other, keeps=False)
    if inner.op in ("add", "mul"):
        part, rest = inner.args if slot in inner.args[0].free else inner.args[::-1]
        if inner.op == "add" or (rest.op == "num" and rest.data > 0):
            return through(part, other - rest if inner.op == "add" else other / rest)
    return []


def _limits_of(slot: Term, body: Term) -> list[Limit]:
    if body == slot:
        return [Limit("equal", TRUE)]
    if body.op in ("eq", "same") and slot.sort.is_numeric:
        return [Limit("equal", root) for root in solve(slot, *body.args)[:1]]
    if body.op in ("eq", "same", "iff"):
        return [Limit("equal", b) for a, b in (body.args, body.args[::-1]) if a == slot and slot not in b.free]
    if body.op == "or" and all(part.op == "eq" for part in body.args):
        choices = [limit.value for part in body.args for limit in _limits_of(slot, part)]
        return [Limit("equal", node("ite", slot > 0, *choices[:2]))] if len(choices) > 1 else []
    if body.op in ("le", "lt", "ge", "gt"):
        low, high = body.args[:: -1 if body.op in ("ge", "gt") else 1]
        return _limits(slot, low, high, body.op in ("lt", "gt"))
    return []


def _envelope(parameters: list[Term], raw: Term, limits: list[tuple[Term, Limit]]) -> Envelope:
    def tightest(side: str, pick: str) -> Term | None:
        values = [limit.value for _, limit in limits if limit.side == side]
        return reduce(lambda a, b: node(pick, a, b), values) if values else None

    low, high = tightest("lower", "max"), tightest("upper", "min")
    if low is not None and high is not None:
        body, kind = low + (high - low) * raw, "unit"
    else:
        body, kind = (low + raw, "size") if low is not None else (raw, "real") if high is None else (high - raw, "size")
    for guard, limit in limits:
        if limit.side == "equal":
            body = limit.value if guard.op == "true" else node("ite", guard, limit.value, body)
    template = reduce(lambda inner, parameter: bind(parameter, inner), reversed([*parameters, raw]), body)
    strict = any(limit.strict for _, limit in limits)
    intricate = kind != "real" and any(part.op == "lam" for part in body.subterms())
    return Envelope(template, {"size": "positive", "unit": "inside"}.get(kind, kind) if strict else kind, intricate)


class Plan:
    def __init__(
        self,
        hypotheses: Sequence[Term],
        claim: Term,
        fixed: frozenset[str] = frozenset(),
        linear: Callable[[Plan, Sequence[Term], frozenset[str]], Any] | None = None,
    ) -> None:
        """`linear` plans for the vectors and matrices first, and leaves the other clauses."""
        self.names = _ordered(claim.free.union(*(hypothesis.free for hypothesis in hypotheses)))
        self.parts = parts = [part for term in (*hypotheses, claim) for part in term.subterms()]
        self.operators = {part.op for part in parts if not finite_sets.is_finite_quantifier(part)}
        self.slow = bool(self.operators & _SLOW)
        self.has_series = any(part.op in ("sum", "product") and part.args[2] == INFINITY for part in parts)
        self.slow |= self.has_series
        self.has_calculus = bool(self.operators & {"diff", "integral", "limit", "sup", "inf"})
        self.random = [name for name in self.names if is_random(name) and name.name not in fixed]
        self.has_real_laws = any(name.sort.kind == "law" and name.sort.domain == REAL for name in self.names)
        self.has_samples = bool(self.operators & {"power_law", "iid"}) or any(
            name.sort.result.kind == "function" for name in self.random
        )
        self.has_sequences = self.has_samples or any(INTEGER in signature(name.sort)[0] for name in self.names)
        numerals = [(part, arg.data) for part in parts for arg in part.args if arg.op == "num"]
        self.constants = sorted({value for _, value in numerals})
        indices = [k for part, k in numerals if part.op in ("app", "slice", "sum", "product", "power_law", "iid")]
        self.longest = int(min(max([1, *indices]), 8))

        self.pins: dict[Term, Term] = {}  # the names, other than numbers, that an equation defines
        self.rules: dict[Term, list[Rule]] = {}  # and those that equations define entry by entry
        self.envelopes: dict[Term, Envelope] = {}
        self.shapes: dict[Term, set[str]] = defaultdict(set)
        self.roots: list[Root] = []
        self.families: dict[Term, Term] = {}  # each i.i.d. sequence, with its length
        self.barred: set[tuple[Term, Term]] = set()  # pairs of which neither may be drawn given the other
        self.indexed: set[Term] = set()  # sequences that may be barred on account of single entries only
        self._needs: dict[Term, set[Term]] = defaultdict(set)
        self._fixed = fixed
        opened = [clause for hypothesis in hypotheses for clause in clauses(hypothesis, self.names)]
        self.linear: Any = linear(self, hypotheses, fixed) if linear else None
        if self.linear:
            opened = self.linear.left
            self._needs.update(self.linear.needs)
            self._fixed |= {name.name for name in (*self.linear.defined, *self.linear.rules)}
            self.random = [name for name in self.random if name.name not in self._fixed]
        for clause in opened:
            self._read_structure(clause)
        self._read_envelopes(opened)
        self._read_sets(opened, parts)
        self.ceilings: dict[Term, list[Term]] = {}  # each function, with how steep a parabola must be at each point
        for clause in opened:
            self._read_ceiling(clause)
        # Those that a hypothesis ties down come first, in the order written, and the free ones may depend on them.
        tied = [
            name for clause in opened if clause.body.op == "markov" for name in self._groups(clause.body, flat=True)
        ]
        tied += [name for name in self.random if name in self.families or any(name in pair for pair in self.barred)]
        self.random = [name for name in dict.fromkeys([*tied, *self.random]) if name in self.random]
        self.random = [name for name in self.random if name not in self.rules]
        self.continuous = self._continuous(parts)
        starts = [_spine(part.args[0])[0] for part in parts if part.op in ("app", "slice") and part.args[1] == ZERO]
        drawn = self.indexed - self.continuous - {*self.families, *self.pins, *(n for r in self.roots for n in r.names)}
        self.from_zero = drawn.intersection(starts, self.random)  # sequences whose entry 0 has a value of its own
        if self.linear and ZERO in (arg for part in parts for arg in part.args[1:]):
            self.from_zero |= {name for name in self.linear.centred if name not in self.families}
        instances = self.linear.instances if self.linear else []
        self._statements = [*(part for h in hypotheses for part in conjuncts(h)), *instances], claim
        self.scalars = self._read_scalars(*self._statements)

    def after(self, earlier: Plan) -> Plan:
        """The same plan for a model that takes some of its numbers from a model of the `earlier` one."""
        plan = copy(self)
        plan._fixed = self._fixed | {name.name for name in earlier.scalars}
        plan.scalars = earlier.scalars | plan._read_scalars(*self._statements)
        return plan

    def _continuous(self, parts: list[Term]) -> set[Term]:
        """The real variables that may have densities: nothing ties them down, and no function is applied to them."""
        sorts = [REAL] if {"information", "normal"} <= self.operators else []
        sorts += [REAL, VECTOR] if "differential_entropy" in self.operators else []
        if not sorts:
            return set()
        tied = {*self.pins, *self.envelopes, *(name for root in self.roots for name in root.names)}
        tied.update(*(part.args[1].free for part in parts if part.op == "app"))
        return {name for name in self.random if name.sort.result in sorts} - tied

    def _may_define(self, name: Term, needs: frozenset[Term] | set[Term]) -> bool:
        """Records that the name depends on others, unless that would go round in a circle."""
        seen, stack = set(), list(needs)
        while stack:
            if (other := stack.pop()) not in seen:
                seen.add(other)
                stack.extend(self._needs[other])
        if name in seen or name.name in self._fixed:
            return False
        self._needs[name] |= needs
        return True

    def _groups(self, body: Term, flat: bool = False) -> list:
        groups = [[name for name in _ordered(group.free) if is_random(name)] for group in body.args]
        return [name for group in groups for name in group] if flat else groups

    def _read_structure(self, clause: Clause) -> None:
        body = clause.body
        if body.op in ("convex", "concave", "increasing", "continuous"):
            for name in body.args[0].free:
                self.shapes[name].add(body.op)
        elif body.op in ("independent", "markov"):
            groups, reach = self._groups(body), 1 if body.op == "independent" else 2
            for k, group in enumerate(groups):
                far = [name for other in groups[k + reach :] for name in other]
                self.barred |= {pair for a in group for b in far for pair in ((a, b), (b, a))}
            calls = (_spine(part) for part in body.subterms() if part.op == "app")
            self.indexed |= {name for name, arguments in calls if is_random(name) and len(arguments) > 1}
        elif body.op == "iid":
            self.families |= dict.fromkeys(self._groups(body)[0][:1], body.args[1])
        elif body.op in ("eq", "same") and not body.args[0].sort.is_numeric:
            sides = [_unnamed(side) for side in body.args]
            if not any(self._read_root(a, b, clause) for a, b in (sides, sides[::-1])) and not clause.points:
                for name, value in (sides, sides[::-1]):
                    if name.op == "var" and name not in self.pins and self._may_define(name, value.free):
                        self.pins[name] = value
                        break
            elif sides[0].sort.kind == "function" and len(clause.points) == 1 and not clause.guards:
                self._read_vector(sides, clause.points[0])
            if sides[0].sort.kind == "function" and clause.points:
                self._read_recurrence(sides, clause)

    def _read_recurrence(self, sides: list[Term], clause: Clause) -> None:
        for side, value in (sides, sides[::-1]):
            name, arguments = _spine(side)
            if name not in self.names or name in self.pins or any(name in root.names for root in self.roots):
                continue
            rule, earlier = read_rule(arguments, clause.points, clause.guards, value), self.rules.get(name, [])
            fits = rule is not None and all(other.arity == rule.arity for other in earlier)
            if rule and fits and self._may_define(name, (rule.applies.free | rule.value.free) - {name}):
                self.rules[name] = [*earlier, rule]
                return

    def _read_vector(self, sides: list[Term], outcome: Term) -> None:
        """A random sequence that is almost surely given by a formula."""
        taken = {*self.pins, *(name for root in self.roots for name in root.names)}
        for side, value in (sides, sides[::-1]):
            name, arguments = _spine(side)
            is_free = name in self.random and name not in taken and arguments == (outcome,)
            if is_free and self._may_define(name, value.free - {outcome}):
                self.pins[name] = bind(outcome, value)
                return

    def _read_root(self, image: Term, law: Term, clause: Clause) -> bool:
        if image.op != "law" or image.args[1] != BASE or any(map(is_random, law.free)) or BASE in law.subterms():
            return False
        outcome, value = open_binder(image.args[0])
        if value.op == "slice" and law.op == "power_law" and value.args[1:] == (ONE, law.args[1]):
            value = value.args[0]
        spines = [_spine(part) for part in (value.args if value.op == "tuple" else (value,))]
        names = tuple(head for head, _ in spines)
        taken = {name for root in self.roots for name in root.names}
        if not all(name in self.random and name not in taken for name in names) or law.free & set(clause.points):
            return False
        copies = len(spines) == 1 and len(spines[0][1]) == 2
        if not copies and (len(set(names)) < len(names) or any(arguments != (outcome,) for _, arguments in spines)):
            return False
        if not all(self._may_define(name, law.free) for name in names):
            return False
        self.roots.append(Root(names, law, copies))
        return True

    def _read_envelopes(self, opened: list[Clause]) -> None:
        found: dict[Term, list[tuple[Term, Limit]]] = defaultdict(list)
        rooted = {name for root in self.roots for name in root.names}
        for points, guards, body in opened:
            calls = [part for part in body.subterms() if part.op == "app" and part.sort.kind != "function"]
            for call in sorted(calls if points else [], key=lambda part: part not in body.args):
                name, arguments = _spine(call)
                if name not in self.names or name in rooted or name in self.pins or call.loose:
                    continue
                if self.linear and name in self.linear.names:
                    continue
                if len(set(arguments)) < len(arguments) or not set(arguments) <= set(points):
                    continue
                *parameters, raw = self._parameters(name)
                slot = fresh("·", call.sort, self.names) if call.sort == PROPOSITION else raw
                renamed = {call: slot, **dict(zip(arguments, parameters, strict=True))}
                guard = replace(conjunction(guards), renamed)
                limits = _limits_of(slot, replace(body, renamed))
                used = {free for limit in limits for free in limit.value.free} - {*parameters, raw}
                used |= guard.free - set(parameters) if limits and limits[0].side == "equal" else set()
                if limits and used <= set(self.names) and self._may_define(name, used):
                    found[name] += [(guard, limit) for limit in limits]
                    break
        for name, guarded in found.items():
            *parameters, raw = self._parameters(name)
            if signature(name.sort)[1].is_numeric or all(guard.op == "true" for guard, _ in guarded):
                self.envelopes[name] = _envelope(parameters, raw, guarded)

    def _read_sets(self, opened: list[Clause], parts: list[Term]) -> None:
        self.sets = sets.finite_sets(self.names) | {name: ONE for name in self.names if sets.is_any_set(name)}
        self.members: dict[Term, Term] = {}  # the names and random variables that lie in a set, with that set
        self.totals: dict[Term, Term] = {}  # the functions that are scaled to a total, with their formulas
        taken = {*self.pins, *self.rules, *(name for root in self.roots for name in root.names)}
        for points, _, body in opened:
            found = finite_sets.membership(body)
            if found and found[0] in self.names and found[0] not in taken and (is_random(found[0]) or not points):
                self.members.setdefault(*found)
            found = finite_sets.scaled_to_total(body, points)
            if found and found[0] in self.envelopes and self._may_define(found[0], found[1].free):
                self.totals.setdefault(*found)
        endless = (part for part in parts if part.op == "forall" and not finite_sets.is_finite_quantifier(part))
        everywhere = frozenset().union(*(part.free for part in endless if part.args[0].sort.domain == REAL))
        has_numbers = any(name.sort.result.is_numeric for name in self.sets) and not self.has_calculus
        functions = (name for name in self.names if has_numbers and REAL in signature(name.sort)[0])
        # The functions that are given by a table on the elements of the sets.
        self.on_sets = {name for name in functions if not (self.shapes[name] or name in everywhere)} - set(self.sets)

    def _read_ceiling(self, clause: Clause) -> None:
        """A function on the line that must stay above an expectation, as a bound on a cumulant function does."""
        points, guards, body = clause
        if body.op not in ("le", "ge") or [point.sort for point in points] != [REAL]:
            return
        low, high = body.args[:: 1 if body.op == "le" else -1]
        name, arguments = _spine(high)
        if name not in self.names or name in self.pins or signature(name.sort)[0] != [REAL] or len(arguments) != 1:
            return
        demand = bind(points[0], node("ite", conjunction(guards), low / arguments[0] ** 2, 0))
        is_intricate = any(part.op in ("E", "cgf") for part in low.subterms())
        if is_intricate and name.sort.result in (REAL, VALUE) and self._may_define(name, demand.free):
            self.ceilings.setdefault(name, []).append(demand)

    def _parameters(self, name: Term) -> list[Term]:
        domains, result = signature(name.sort)
        sorts = [*domains, REAL if result.is_numeric or result.kind == "proposition" else result]
        return [fresh(f"·{k}", sort, self.names) for k, sort in enumerate(sorts)]

    def _read_scalars(self, hypotheses: list[Term], claim: Term) -> dict[Term, Scalar]:
        """Orders the numbers so that each hypothesis can be solved for the last one in it."""
        remaining = [name for name in self.names if name.sort.is_numeric and name.name not in self._fixed]
        structural = {need for needs in self._needs.values() for need in needs}
        structural |= {name for name in remaining if name.sort == INTEGER and self.has_sequences}
        open_ = [h for h in hypotheses if h.op not in ("forall", "ae", "finite") or h.args[0].op == "var"]
        scalars: dict[Term, Scalar] = {}

        def marks(name: Term, hypothesis: Term) -> Sequence[Term]:
            if hypothesis.op == "subgaussian":
                return solve(name, hypothesis.args[1], node("Var", hypothesis.args[0], hypothesis.args[2]))
            return landmarks(name, hypothesis, comparisons_only=True)

        def owned(name: Term) -> list[Term]:
            mine = [h for h in open_ if name in h.free]
            simple = [h for h in mine if all(other.sort.kind in _NUMBERS for other in h.free)]
            return simple if name in structural else [h for h in mine if h in simple or marks(name, h)]

        def difficulty(name: Term) -> tuple[bool, int, int]:
            mine = [h for h in owned(name) if len(h.free) > 1]
            unsolved = sum(1 + 3 * (h.op == "eq") for h in mine if not marks(name, h))
            unsolved += 4 * max(sum(h.op == "eq" for h in mine) - (name.sort != INTEGER), 0)
            alone = [h for h in mine if h.op in COMPARISONS and name in h.args]
            return name in structural, unsolved, -sum(h.depth * (1 + 3 * (h.op == "eq")) for h in alone)

        while remaining:
            name = min(reversed(remaining), key=difficulty)
            remaining.remove(name)
            scalar = scalars[name] = Scalar()
            implied = _eliminated(name, owned(name))
            for hypothesis in owned(name):
                open_.remove(hypothesis)
                scalar.conditions.append(_of_number(name, hypothesis))
                (scalar.roots if hypothesis.op in ("eq", "same") else scalar.marks).extend(marks(name, hypothesis))
            open_ += implied
            usable = set(remaining) if name in structural else set(self.names) - set(scalars)
            scalar.hints = [mark for mark in landmarks(name, claim) if mark.free <= usable]
            if name not in structural:
                laws = [law for law in thresholds(name, claim) if law.free <= usable][:2]
                scalar.atoms = [term for law in laws for term in (law, *extremes(law))]
        return dict(reversed(scalars.items()))


def _eliminated(name: Term, hypotheses: list[Term]) -> list[Term]:
    """What the other names must meet for this one to have room."""
    limits = [limit for h in hypotheses for limit in _limits_of(name, h)]
    pairs = [(a, b) for a in limits for b in limits if a is not b and a.side != "upper" and b.side != "lower"]
    found = [node("lt" if a.strict or b.strict else "le", a.value, b.value) for a, b in pairs]
    for limit in limits:
        if limit.strict and limit.value.op == "var" and limit.value.sort == VALUE:
            found.append(limit.value < INFINITY if limit.side == "lower" else limit.value > -INFINITY)
    return [statement for statement in found if statement.free][:6]


def _of_number(name: Term, statement: Term) -> Term:
    """The statement as a function of one of its numbers."""
    if name.sort == VALUE:
        stand_in = fresh(name.name, REAL, statement.free)
        name, statement = stand_in, replace(statement, {name: stand_in})
    return bind(name, statement)
