"""Reads the hypotheses about vectors and matrices, and gives each to one name, which is then built to meet it.

An equation that defines a name holds by construction, wherever its right side is finite. So that is all that is
checked of it. Every other hypothesis is checked as it stands.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from typing import NamedTuple

from ....language.binding import bind, fresh, open_binder, replace, substitute
from ....language.operators import sets
from ....language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, Sort, function_sort, law_sort
from ....language.terms import BASE, TRUE, Term, as_term, conjunction, node, size_of, variable
from ..plans import Clause, Plan, Root, clauses, is_random, signature
from . import conditions, places
from .conditions import Condition
from .places import Dependencies, Place, calls, has_entries, index_sorts, is_valued, place_of, spine, time_of

_PROPERTIES = ("convex_function", "strongly_convex", "smooth", "lipschitz", "differentiable", "is_norm", "convex_set")
_EXISTENCE = {"grad": "differentiable", "hessian": "twice differentiable", "projection": "convex_set"}
_INEQUALITIES = ("le", "lt", "ge", "gt")


class Rule(NamedTuple):
    """Functions of a name's indices: where the rule applies, and what it gives."""

    applies: Term
    value: Term
    is_general: bool  # it is not about one entry


class Centring(NamedTuple):
    """Functions of a random name's indices: where its mean is stated, given what, and what it is."""

    applies: Term
    given: Term | None
    mean: Term


class Wish(NamedTuple):
    """A property of a function or a set. `constant` is a function of that many of its indices."""

    op: str
    constant: Term | None = None
    arity: int = 0


def _isolated(side: Term, other: Term) -> Iterator[tuple[Term, Term]]:
    """The summands of one side of an equation, each with what it equals."""
    if side.op == "matrix_add":
        for a, b in (side.args, side.args[::-1]):
            yield from _isolated(a, other - b)
    elif side.op == "matrix_neg":
        yield from _isolated(side.args[0], -other)
    else:
        yield side, other


def _bound_on_length(body: Term) -> tuple[Term, Term] | None:
    if body.op not in _INEQUALITIES:
        return None
    low, high = body.args[:: 1 if body.op in ("le", "lt") else -1]
    if low.op == "pow" and low.args[0].op == "norm":
        low, high = low.args[0], high ** (1 / low.args[1])
    return (low.args[0], high) if low.op == "norm" else None


def _instances(clause: Clause) -> list[Term]:
    """A bound by a lone number at every index, at the first few. The number is then drawn to meet those."""
    points, guards, body = clause
    if [point.sort for point in points] != [INTEGER] or body.op not in _INEQUALITIES:
        return []
    if not any(side.op == "var" and side.sort == REAL for side in body.args) or not any(map(has_entries, body.free)):
        return []
    statement = node("implies", conjunction(guards), body)
    return [substitute(statement, {points[0]: as_term(k)}) for k in range(4)]


class LinearPlan:
    """With `loose`, a bound by a lone number is left for that number to meet."""

    def __init__(self, plan: Plan, hypotheses: Sequence[Term], fixed: frozenset[str], loose: bool = False) -> None:
        self.plan, self._loose = plan, loose
        self.names = [name for name in plan.names if has_entries(name) and name.name not in fixed]
        self._fixed, self.has_lone_bounds = fixed, False
        self.defined: dict[Term, Term] = {}
        self.rules: dict[Term, list[Rule]] = {}
        self.followed: dict[Term, tuple[Term, Rule]] = {}  # the predicates that say where a name obeys a rule
        self.centred: dict[Term, Centring] = {}
        self.spreads: dict[Term, tuple[Term, bool]] = {}  # laws, with their covariance and whether the mean is 0
        self.conditions: dict[Term, list[Condition]] = defaultdict(list)
        self.structures: dict[Term, set[str]] = defaultdict(set)
        self.wishes: dict[Term, list[Wish]] = defaultdict(list)
        self.guessed: set[Term] = set()  # the ratios and steps of the rules that were made up
        self.duals: dict[Term, Term] = {}
        self.sizes: dict[Sort, list[Term]] = defaultdict(list)  # conditions on each dimension
        self._graph, self._starts = Dependencies(), dict[Term, list[int]]()
        self._instead: dict[Clause, Clause] = {}
        self._opened = {hypothesis: list(clauses(hypothesis, plan.names)) for hypothesis in hypotheses}
        everything = left = [clause for opened in self._opened.values() for clause in opened]
        laws = (side for clause in left if clause.body.op in ("eq", "same") for side in clause.body.args)
        self._with_laws = {name for side in laws if side.op == "law" for name in side.free if is_random(name)}
        self._stated_laws = frozenset(self._with_laws)
        for stated in (each.body for each in left if each.body.op == "eq" and each.body.args[0].op == "law"):
            for name in self._with_laws & stated.args[0].free & {*self.names}:
                self._needs(name, stated.args[1])  # so no moment of it defines a parameter of its law
        equated = (side for each in left if each.points and each.body.op == "eq" for side in each.body.args)
        self._series = {name for name, _ in map(spine, equated) if name in plan.names and places.is_series(name)}
        self._series -= set(sets.finite_sets(plan.names))
        for read in (self._read_size, self._read_spread, self._read_equation, self._read_mean, self._read_progress):
            left = [clause for clause in left if not read(clause)]
        for name, rules in self.rules.items():
            self.rules[name] = sorted(rules, key=lambda rule: rule.is_general)
        self._formulas = self._closed_forms()
        left.sort(key=lambda clause: clause.body.op not in ("subgradient", "minimiser", "psd", "pd", "symmetric"))
        self._slopes_of: dict[Term, Term] = {}
        for clause in left:
            self._read_wishes(self._inlined(clause))
        unowned = [clause for clause in left if not self._read_condition(self._inlined(clause))]
        self.instances = [each for clause in unowned for each in _instances(clause)]
        self.has_lone_bounds |= bool(self.instances)
        left = [each for each in left if not (each.body.op in ("eq", "same") and each.body.args[0].sort.is_matrix)]
        self.left = [clause for clause in everything if clause in left]
        self._read_state()
        # Whether a hypothesis compares entries of a recursion, which must then be known behind its start too.
        self.is_related = any(
            len(
                {
                    call
                    for name, call in calls(self._inlined(each).body)
                    if name == carried and call.free & set(each.points)
                }
            )
            > 1
            for each in left
            for carried in self.lags
        )

    @property
    def needs(self) -> dict[Term, set[Term]]:
        return {name: {other for other, _ in reads} for name, reads in self._graph.reads.items()}

    def _needs(self, name: Term, term: Term) -> bool:
        return self._graph.admits(name, [(other, places.FIXED) for other in term.free])

    def _read_size(self, clause: Clause) -> bool:
        statement = places.closed(clause)
        tokens = [name for name in statement.free if name.sort.kind == "dimension"]
        if not tokens or len(tokens) < len(statement.free):
            return False
        last = max(tokens, key=lambda token: (not token.sort.is_numeral, token.name))
        size = fresh("n", INTEGER, tokens)
        body = replace(statement, {size_of(last.sort): size})
        if last not in body.free:
            self.sizes[last.sort].append(bind(size, body))
        return False

    def _read_spread(self, clause: Clause) -> bool:
        """A random vector with a stated covariance, or second moment, is drawn from a finite law that has it."""
        for side, spread in (clause.body.args, clause.body.args[::-1]) if clause.body.op == "eq" else ():
            if clause.points or side.op not in ("covariance", "matrix_mean") or side.args[1] != BASE:
                continue
            outcome, value = open_binder(side.args[0], self.plan.names)
            if side.op == "matrix_mean" and (value.op != "matmul" or value.args[1] != value.args[0].T):
                continue
            name, arguments = spine(value if side.op == "covariance" else value.args[0])
            if name not in self.names or arguments != (outcome,) or not name.sort.result.is_vector:
                continue
            if name not in self._with_laws and not any(map(is_random, spread.free)) and self._needs(name, spread):
                law = variable(f"·law of {name.name}", law_sort(name.sort.result))
                self.spreads[law] = spread, side.op == "matrix_mean"
                self.plan.roots.append(Root((name,), law))
                self._with_laws.add(name)
                self.structures[spread].add("psd")
                return True
        return False

    def _read_equation(self, clause: Clause) -> bool:
        body = clause.body
        is_equation = body.op == "eq" and (body.args[0].sort.is_matrix or body.args[0].sort.is_numeric)
        if not (is_equation or (body.op == "iff" and clause.points)):
            return False
        pairs: list[tuple[Term, ...]] = [body.args, body.args[::-1]]
        pairs += [pair for a, b in pairs for pair in _isolated(a, b)] if clause.points else []
        return any(self._define(call, value, clause) for call, value in pairs)

    def _define(self, call: Term, value: Term, clause: Clause) -> bool:
        name, arguments = spine(call)
        is_number = name.sort == REAL and name in self.plan.names and any(map(has_entries, value.free))
        is_series = name in self._series
        is_number |= is_series
        if not (name in self.names or (is_number and name.name not in self._fixed)) or name in self.defined:
            return False
        place = place_of(call, clause, self.plan.names)
        if place is None or place.rest.points or place.rest.guards or name in self._with_laws:
            return False
        is_listed = is_valued(name) or is_series
        is_whole = place.applies == TRUE and not (is_listed and time_of(name) is not None)
        if not (is_whole or (is_listed and arguments)) or signature(name.sort)[1] == INTEGER:
            return False
        if is_whole and (name in value.free or name in self.rules):
            return False
        if not self._graph.admits(name, place.reads(value, place.applies)):
            return False
        instead = TRUE if places.is_total(value) else node("finite", value)
        if is_whole:
            self.defined[name] = place.of(value)
        else:
            rule = self._add_rule(place, value)
            follows = variable(f"·rule {len(self.followed)}", function_sort(*index_sorts(name), PROPOSITION))
            self.followed[follows] = name, rule
            instead = (follows(*arguments) & instead) | clause.body
            self._note_start(call)
        self._instead[clause] = clause._replace(body=instead)
        return True

    def _add_rule(self, place: Place, value: Term) -> Rule:
        """A recursion that is stated twice, for two ranges, is one rule."""
        rules = self.rules.setdefault(place.name, [])
        rule = Rule(place.of(place.applies), place.of(value), place.time is not None)
        if twin := next((each for each in rules if each.is_general and each[1:] == rule[1:]), None):
            rule = rule._replace(applies=place.of(twin.applies(*place.parameters) | place.applies))
            rules.remove(twin)
            self.followed |= {key: (place.name, rule) for key, old in self.followed.items() if old[1] is twin}
        rules.append(rule)
        return rule

    def _note_start(self, call: Term) -> None:
        name, arguments = spine(call)
        if (position := time_of(name)) is not None and (k := places.shift_from(arguments[position], None)) is not None:
            self._starts.setdefault(name, []).append(k)

    def _read_mean(self, clause: Clause) -> bool:
        for side, mean in (clause.body.args, clause.body.args[::-1]) if clause.body.op == "eq" else ():
            given: Term | None
            if side.op == "matrix_condexp" and side.args[2] in clause.points:
                outcome, given, points = side.args[2], side.args[1], clause.points
            elif side.op == "matrix_mean" and side.args[1] == BASE:
                outcome = fresh("ω", OUTCOME, (*self.plan.names, *clause.points))
                given, points = None, (*clause.points, outcome)
            else:
                continue
            place = place_of(side.args[0](outcome), clause._replace(points=points), self.plan.names)
            if place is None or place.rest.points or place.name not in self.names or not is_random(place.name):
                continue
            if place.name in self._stated_laws:  # that settles its mean
                continue
            if not is_valued(place.name) or any(
                place.name in each for each in (self.defined, self.rules, self.centred)
            ):
                continue
            # What is given is read only at the few indices where there is noise.
            reads = [(name, places.FIXED) for name, _ in place.reads(*([] if given is None else [given]))]
            if self._graph.admits(place.name, [*reads, *place.reads(mean, place.applies)]):
                known = given if given is None else place.of(given)
                self.centred[place.name] = Centring(place.of(place.applies), known, place.of(mean))
                if given is not None:
                    self._note_measurable(clause, place, mean, given(outcome), outcome)
                return True
        return False

    def _read_progress(self, clause: Clause) -> bool:
        """An endless inequality between an entry and the one before is tried on x[t] = ratio·x[t - 1] + step."""
        ends = (each.args[each.op in ("ge", "gt")] for each in clause.guards if each.op in _INEQUALITIES)
        if clause.body.op not in (*_INEQUALITIES, "loewner") or any(set(clause.points) & end.free for end in ends):
            return False
        for name, call in calls(clause.body):
            is_free = name in self.names and is_valued(name) and index_sorts(name) == [INTEGER]
            if not is_free or any(rule.is_general for rule in self.rules.get(name, ())) or name in self.defined:
                continue
            place = place_of(call, clause, self.plan.names) if call.sort.is_matrix else None
            if place is None or place.time is None:
                continue
            if {offset for other, offset in place.reads(clause.body) if other == name} != {0, -1}:
                continue
            ratio, step = variable(f"·ratio of {name.name}"), variable(f"·step of {name.name}", call.sort)
            centre = conditions.anchor(clause.body, call)
            is_fixed = centre is not None and centre.free.isdisjoint((name, *clause.points))
            value = ratio * name(place.time - 1) + (
                (1 - ratio) * centre + step if centre is not None and is_fixed else step
            )
            if self._graph.admits(name, place.reads(value, place.applies)):
                self.guessed |= {ratio, step}
                self.rules.setdefault(name, []).append(Rule(place.of(place.applies), place.of(value), True))
        return False

    def _note_measurable(self, clause: Clause, place: Place, mean: Term, given: Term, outcome: Term) -> None:
        """A conditional mean is met by construction if it is written in what is given, and that is surely defined."""
        if place.rest.guards or not places.is_total(given):
            return
        known, needed = [], [node("finite", mean)]
        for part in given.args if given.op == "tuple" else (given,):
            known.append(part.args[0](part.args[2]) if part.op == "slice" else part)
            if part.op == "slice" and known[-1] in mean.subterms():
                needed.append(part.args[1] <= part.args[2])
        stand_ins = {part: variable(f"·known {k}", part.sort) for k, part in enumerate(known)}
        if outcome not in replace(mean, stand_ins).free | place.applies.free:
            self._instead[clause] = clause._replace(body=conjunction(needed) | clause.body)

    def _closed_forms(self) -> dict[Term, Term]:
        single = {name: rules[-1].value for name, rules in self.rules.items() if rules[-1].is_general}
        return self.defined | {name: value for name, value in single.items() if name not in value.free}

    def _inlined(self, clause: Clause) -> Clause:
        """In the names that are free to choose."""
        body = clause.body
        for _ in range(4):
            body = substitute(body, self._formulas)
        return clause._replace(body=body)

    def _wish(self, subject: Term, clause: Clause, op: str, constant: Term | None = None) -> None:
        place = place_of(subject, clause, self.plan.names)
        if place is not None and len(place.parameters) == len(index_sorts(place.name)) and constant is not None:
            if constant.free.isdisjoint(place.rest.points) and self._graph.admits(place.name, place.reads(constant)):
                self.wishes[place.name].append(Wish(op, place.of(constant), len(place.parameters)))
            return
        for name in (name for name in self.names if name in subject.free and not is_valued(name)):
            if constant is None or (constant.free.isdisjoint(clause.points) and self._needs(name, constant)):
                self.wishes[name].append(Wish(op, constant))

    def _read_wishes(self, clause: Clause) -> None:
        body = clause.body
        if body.op in _PROPERTIES:
            self._wish(body.args[0], clause, body.op, *body.args[1:])
        elif body.op == "dual_norms":
            self._wish(body.args[0], clause, "is_norm")
            self._wish(body.args[1], clause, "is_norm")
            for name, other in (body.args[::-1], body.args):
                if name in self.names and other.op == "var" and self._needs(name, other):
                    self.duals[name] = other
                    break
        elif body.op == "finite" and body.args[0].op == "lam":
            for part in (part for part in body.subterms() if part.op in _EXISTENCE):
                self._wish(spine(part.args[0])[0], clause, _EXISTENCE[part.op])
        elif body.op == "minimiser":
            self._wish(body.args[1], clause, "minimum" if len(body.args) == 2 else "likely convex")
        elif body.op == "subgradient":
            self._wish(body.args[1], clause, "likely convex")
            self._slopes_of[spine(body.args[0])[0]] = body.args[1]
        elif (bounded := _bound_on_length(body)) is not None:
            slope, most = bounded
            function = slope.args[0] if slope.op == "grad" else self._slopes_of.get(spine(slope)[0])
            if function is not None and most.free.isdisjoint(clause.points) and not self._loose:
                self._wish(spine(function)[0], clause, "gentle", most)
        for guard in clause.guards:
            if guard.op == "app" and guard.args[1].sort.is_vector:
                self._wish(guard.args[0], clause, "bounded")

    def _read_condition(self, clause: Clause) -> bool:
        body = clause.body
        if body.op in (*_PROPERTIES, "dual_norms", "finite", "defined", "independent", "markov", "iid"):
            return False
        if body.op in ("eq", "same") and body.args[0].sort.kind in ("law", "function"):
            return False
        if not body.free.isdisjoint(sets.finite_sets(self.plan.names)) and sets.spelling(body) is not None:
            return False
        if body.op in _INEQUALITIES and not clause.points and any(side.op == "var" for side in body.args):
            self.has_lone_bounds |= any(map(has_entries, body.free))
            if self._loose:
                return False
        found = dict.fromkeys(call for name, call in calls(body) if name in self.names and call.sort.is_matrix)
        candidates = [
            call for call in reversed(found) if is_valued(spine(call)[0]) and spine(call)[0] not in self.defined
        ]
        for call in candidates:
            if (kind := conditions.structure(body, call)) is not None:
                self.structures[spine(call)[0]].add(kind)
        for call in sorted(candidates, key=lambda call: self._reluctance(call, clause)):
            if (place := place_of(call, clause, self.plan.names)) is None:
                continue
            slot = fresh("·value", call.sort, self.plan.names)
            others = [replace(term, {call: slot}) for term in (body, *clause.guards, place.applies)]
            reads = [read for read in place.reads(*others) if read[0] in self.plan.names]
            if place.time is not None and place.name in self.rules and any(name == place.name for name, _ in reads):
                continue
            if self._graph.admits(place.name, reads):
                self.structures[place.name] |= {"psd"} if conditions.structure(body, call) == "ordered" else set()
                self.conditions[place.name].append(conditions.condition(place, call, slot))
                self._note_start(call)
                return True
        return False

    def _reluctance(self, call: Term, clause: Clause) -> tuple[bool, ...]:
        (name, arguments), body = spine(call), clause.body
        is_subject = body.op in ("subgradient", "minimiser", "app") and call == body.args[body.op == "app"]
        is_running = not call.free.isdisjoint(clause.points)
        is_placed = any(each.op in ("subgradient", "minimiser") for each in self.conditions.get(name, ()))
        is_computed = name in self.rules and (is_running or bool(arguments[-1].free))
        return not is_subject, is_computed, is_placed, not is_running, call not in body.args, not call.sort.is_vector

    def _read_state(self) -> None:
        """The sequences that carry a recursion, with how far back each is read, if that is a fixed number."""
        graph = self._graph
        self.self_reading = {name for name in graph.reads if any(graph.paths(name, {name}))}
        self.circling = {name for name in graph.reads if graph.is_recursive(name)}
        state = sorted(self.circling, key=lambda name: (name in self.rules, name not in self._formulas, name.name))
        for name in list(state):
            rest = frozenset(state) - {name}
            if not graph.is_recursive(name, rest):
                state.remove(name)
        self.lags = dict.fromkeys(state, 0)
        self.is_regular = all(name in self.rules for name in state)
        for path in (path for name in state for path in graph.paths(name, set(state))):
            if isinstance(total := places.total_offset(path), int) and total <= 0:
                self.lags[path[-1][0]] = max(self.lags[path[-1][0]], -total)
            else:
                self.is_regular &= total == places.FIXED
        self.first = 1 + min((max(self._starts[name]) for name in state if name in self._starts), default=0)

    @cached_property
    def obligations(self) -> dict[Term, Term]:
        """What remains to be checked of the hypotheses that a model meets by construction."""
        found = {}
        for hypothesis, opened in self._opened.items():
            parts = list(hypothesis.subterms())
            is_sure = not any(part.op == "forall" and part.args[0].sort.domain == OUTCOME for part in parts)
            is_faithful = len(opened) == 1 or all(part.op != "named" for part in parts)
            if is_faithful and any(clause in self._instead for clause in opened):
                found[hypothesis] = conjunction(_statement(self._instead.get(c, c), is_sure) for c in opened)
        others = {*self.plan.pins, *self.plan.rules}
        for names, law, copies in self.plan.roots:
            outcome, name = variable("ω", OUTCOME), names[0]
            if len(names) == 1 and not copies and name in self.names and not self.alters(name) and name not in others:
                stated = node("law", bind(outcome, name(outcome)), BASE)
                found |= {node("eq", *sides): node("finite", law) for sides in ((stated, law), (law, stated))}
        return found

    @cached_property
    def needs_integrals(self) -> bool:
        """Whether it takes a chance or a mean length of a normal vector, which is one integral for each entry."""
        outer = (part for part in self.plan.parts if part.op != "pow")
        lengths = (arg for part in outer for arg in part.args if arg.op in ("norm", "p_norm", "weighted_norm"))
        is_rough = "Pr" in self.plan.operators or any(length.loose for length in lengths)
        return is_rough and "multinormal" in self.plan.operators

    def alters(self, name: Term) -> bool:
        return any(name in table for table in (self.defined, self.rules, self.centred, self.conditions))


def _statement(clause: Clause, is_almost_sure: bool) -> Term:
    def quantified(inner: Term, point: Term) -> Term:
        if is_almost_sure and point.sort == OUTCOME:
            return node("ae", bind(point, inner), BASE)
        return node("forall", bind(point, inner))

    return reduce(quantified, reversed(clause.points), places.closed(clause._replace(points=())))
