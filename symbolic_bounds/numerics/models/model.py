"""A model: a value for every name of a step, computed from a table of free parameters."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, VALUE, Sort
from ...language.terms import INFINITY, ONE, Term, as_term, variable
from ..evaluation.evaluator import Evaluator
from ..evaluation.values import Atom, Entries, Law, Outcome, index_of, is_label, merged
from ..systems.arithmetic import Number, Undecided, Undefined
from . import finite_sets, function_formulas, joint_laws, random_numbers, real_line_spaces, recurrences, set_values
from .cells import Cell, Cells, Key
from .linear import entries
from .linear.drawing import Drawing
from .linear.places import is_linear
from .plans import Envelope, is_random, signature
from .scalars import draw_scalar

_IMPROPER = (INFINITY, -INFINITY, ONE / 0)
_PROBES = [sign * Fraction(2) ** k for k in (-7, -5, -3, -2, -1, 0, 1, 2, 3, 5) for sign in (1, -1)]


class Formula(NamedTuple):
    """offset + Σ coefficient · member(parameter, ±x), and the shapes that it has by construction."""

    offset: Fraction
    terms: list[tuple[Fraction, Term, Fraction]]
    mirror: int
    shapes: set[str]

    def written(self, x: Term) -> Term:
        parts = [as_term(self.offset)] if self.offset else []
        for coefficient, member, parameter in self.terms:
            part = member(parameter, x if self.mirror > 0 else -x)
            parts += [part if coefficient == 1 else coefficient * part] if coefficient else []
        return sum(parts[1:], parts[0]) if parts else as_term(0)


def _steepness(ev: Evaluator, demands: list[Term]) -> Fraction:
    N, most = ev.N, 0.0
    for demand, x in product(demands, _PROBES):
        with suppress(Undefined, Undecided):
            if not N.infinite(value := ev.value(demand, N.number(x))):
                most = max(most, float(min(N.fraction(value), Fraction(10**100))))
    return random_numbers.decimal(1.1 * most, 2)


def _whole(ev: Evaluator, x: Number) -> Number:
    return ev.N.primitive_of("floor", x)


class Model(Cells):
    def base(self, ev: Evaluator) -> Law:
        return real_line_spaces.base_law(self, ev) if self.on_lines else joint_laws.base_law(self, ev)

    @property
    def has_recursions(self) -> bool:
        """Whether a distant entry of a sequence costs all those before it."""
        return bool(self.plan.linear and self.plan.linear.lags)

    def size(self, dimension: Sort, ev: Evaluator) -> int:
        return self.given.sizes.get(dimension) or entries.size(self, ev, dimension)

    def value(self, name: Term, ev: Evaluator) -> Any:
        linear = self.plan.linear
        if linear and "supposing" in ev.memo and name not in linear.circling:
            return ev.memo["supposing"].outer.value(name)
        if self.given.has(name.name):
            return self.given.value(name, ev)
        if linear and entries.is_built_here(linear, name):
            return entries.value(self, ev, name)
        if name in self.plan.pins:
            return ev.value(self.plan.pins[name])
        if name in self.plan.rules:
            return recurrences.follower(ev, self.plan.rules[name], lambda: self.start(ev, name))
        if name in self.plan.sets:
            return set_values.listing(self, ev, name, self.element)
        if name in self.plan.members and not is_random(name):
            elements = set_values.elements(ev, self.plan.members[name])
            if elements:
                return elements[self.choice(("element", name.name), 4) % len(elements)]
        if name in self.plan.totals:
            return ev.value(self.plan.totals[name])
        if name.name.startswith(finite_sets.RAW):
            name = variable(name.name.removeprefix(finite_sets.RAW), name.sort)
        if name in self.plan.scalars:
            return self._scalar(ev, name)
        if linear and name in linear.names:
            return entries.value(self, ev, name)
        if self.on_lines and real_line_spaces.has_space(name.sort) and not is_random(name):
            return real_line_spaces.value(self, ev, name)
        if name.sort.kind != "function":
            return self.element(ev, name.sort, (name.name,))
        if self.is_fitted(name):
            self.cell(("ceiling", name.name), "size", lambda: _steepness(ev, self.plan.ceilings[name]))
        function: Any = (
            joint_laws.variable(self, ev, name) if is_random(name) else self.function(ev, name, name.sort, (), ())
        )
        function.proper = signature(name.sort)[1] != VALUE
        if self.is_formula(name):
            function.shapes = self.formula(name, (name.name,)).shapes
        return function

    def start(self, ev: Evaluator, name: Term) -> Any:
        """What a name is wherever its recurrence says nothing."""
        sort = name.sort
        for _ in range(self.plan.rules[name][0].arity):
            sort = sort.result
        return self.element(ev, sort, (name.name, "start"))

    def _scalar(self, ev: Evaluator, name: Term) -> Number:
        if name in self._drawing:
            raise Undecided("a name depends on itself")
        self._drawing.add(name)
        try:
            kind = "integer" if name.sort == INTEGER else "real"
            value = self.number(ev, self.cell(("scalar", name.name), kind, lambda: draw_scalar(self, ev, name)))
        except Undefined:
            if name.sort == VALUE:
                raise
            raise Undecided("a boundary is undefined") from None
        finally:
            self._drawing.discard(name)
        if name.sort != VALUE and (ev.N.infinite(value) or (name.sort == INTEGER and ev.N.whole(value) is None)):
            raise Undecided("a boundary lies outside the name's sort")
        return value

    def support(self, ev: Evaluator, sort: Sort) -> list[Any]:
        """The points that the laws on a space share."""
        if sort.kind == "tuple":
            return list(product(*(self.support(ev, part) for part in sort.parts)))
        if sort.kind == "function":
            rows = product(self.support(ev, sort.result), repeat=min(self.horizon(ev), 2))
            return [Entries(ev.N, row, ev.padding(sort.result)) for row in rows]
        if sort.is_matrix:
            return [self.element(ev, sort, ("·support", str(sort), k)) for k in self.points(REAL)]
        if not sort.is_numeric:
            return ev.points(sort)
        count = len(self.points(REAL))
        if self.choice(("counting",), 2) == 0:
            return [ev.N.number(k) for k in range(count)]
        return [ev.N.number(self.cell(("support", k), "real")) for k in range(count)]

    def element(self, ev: Evaluator, sort: Sort, key: Key) -> Any:
        """A value that is not a function."""
        if sort.kind == "tuple":
            return tuple(self.element(ev, part, (*key, k)) for k, part in enumerate(sort.parts))
        if sort.kind == "law":
            support = self.support(ev, sort.domain)
            return merged(ev.N, [Atom(w, support[k]) for w, k in self.weights(ev, ("weight", *key), len(support))])
        if sort.kind == "function":
            items = tuple(self.element(ev, sort.result, (*key, k)) for k in range(self.horizon(ev)))
            return Entries(ev.N, items, items[0])
        if sort.is_matrix:
            return Drawing(self, ev, key).matrix(sort)
        if sort == PROPOSITION:
            return bool(self.choice(("point", *key), 2))
        if sort.is_numeric:
            value = self.cell(("value", *key), "real")
            return ev.N.number(round(value) if sort == INTEGER else value)
        points = ev.points(sort)
        return points[self.choice(("point", *key), len(points))]

    def function(self, ev: Evaluator, name: Term, sort: Sort, taken: Key, labels: Key) -> Any:
        if self.plan.linear and is_linear(sort):
            return entries.drawn(self, ev, name, sort, taken, labels)
        if sort.kind == "function":
            known: dict[Any, Any] = {}
            result, index = sort.result, type(ev.N.zero) if sort.domain == INTEGER else None

            def at(x: Any) -> Any:
                if type(x) is not index and (not is_label(x) or (type(x) is Outcome and x.values)):
                    return self.function(ev, name, result, (*taken, x), labels)
                if x not in known:
                    known[x] = self.function(ev, name, result, (*taken, x), labels)
                return known[x]

            return at
        domains, envelope, kind, template = ev.memo.get(("recipe", name.data)) or self._recipe(ev, name)
        key: list[Any] = [name.data[0], *labels]
        reals: list[Number] = []
        for place in range(len(labels), len(taken)):
            if domains[place] is not None:
                self._flatten(ev, domains[place], taken[place], key, reals)
        ev.N.spend(3)
        if ev.N.exact and name in self.plan.on_sets:
            self.calls.setdefault(name, []).append(taken)
        if envelope is None:
            return self._raw(ev, name, sort, tuple(key), reals, kind)
        raw = self._raw(ev, name, REAL if sort == VALUE else sort, tuple(key), reals, kind)
        # A declared function is finite everywhere, even where its bounds are not.
        try:
            value = template(())
            for argument in (*taken, raw):
                value = value(argument)
        except Undefined:
            if sort == VALUE and envelope.raw_kind == "real":
                raise
            return raw
        if sort != VALUE and ev.N.infinite(value):
            return raw
        return _whole(ev, value) if sort.kind == "integer" else value

    def _recipe(self, ev: Evaluator, name: Term) -> tuple[Any, Envelope | None, str, Any]:
        """What all the values of a function have in common, worked out once for each reading."""
        domains = [REAL] if self.is_series(name) else self.arguments(name)
        envelope = self.envelope(name)
        bounded = ("real", None) if envelope is None else (self.raw_kind(name), ev.code(envelope.template))
        return ev.memo.setdefault(("recipe", name.data), (domains, envelope, *bounded))

    def arguments(self, name: Term) -> list[Sort | None]:
        """None for an argument that it ignores. Only then can a `forall` over real sequences be certified."""
        domains = signature(name.sort)[0]
        endless = [sort.kind == "function" and signature(sort)[1].is_numeric for sort in domains]
        likely = (0,) * 9 + (1,) if self.plan.rules else (0, 1)
        ignores = any(endless) and self.choice(("attentive", name.name), 2, likely) == 0
        return [None if ignores and skipped else sort for sort, skipped in zip(domains, endless, strict=True)]

    def envelope(self, name: Term) -> Envelope | None:
        """Some models leave a function free, so that it can also break its bounds where no hypothesis looks."""
        envelope = None if self.is_fitted(name) else self.plan.envelopes.get(name)
        if envelope is None or not (self.wild or envelope.intricate):
            return envelope
        likely = (0, 1, 1, 1) if not envelope.intricate else (0,) if self.style == random_numbers.BARE else (0, 1)
        return envelope if self.choice(("bounded", name.name), 2, likely) else None

    def is_fitted(self, name: Term) -> bool:
        """Whether it is about the flattest parabola that stays above what a hypothesis puts under it."""
        return name in self.plan.ceilings and bool(self.choice(("fitted", name.name), 2, (0, 1, 1, 1, 1)))

    @property
    def is_intricate(self) -> bool:
        return any(envelope.intricate and self.envelope(name) for name, envelope in self.plan.envelopes.items())

    def _flatten(self, ev: Evaluator, sort: Sort, x: Any, key: list[Any], reals: list[Number]) -> None:
        if sort.kind == "space":
            key.append(x)
        elif sort.kind == "integer":
            key.append(index_of(ev.N, x, -1, self.horizon(ev) + 2))
        elif sort.is_numeric:
            if ev.N.infinite(x):
                raise Undecided("a function was given an infinite argument")
            reals.append(x)
        elif sort.kind == "tuple":
            for part, item in zip(sort.parts, x, strict=True):
                self._flatten(ev, part, item, key, reals)
        elif sort.kind == "function":
            if not sort.domain.is_numeric:
                raise Undecided("a function was given a function that does not take numbers")
            for k in range(1, self.horizon(ev) + 1):
                self._flatten(ev, sort.result, x.entry(k) if isinstance(x, Entries) else x(ev.N.number(k)), key, reals)
        else:
            key.append(x.label if sort == OUTCOME else x)

    def _raw(self, ev: Evaluator, name: Term, sort: Sort, key: Key, reals: list[Number], kind: str) -> Any:
        N = ev.N
        if reals and self.is_tabulated_on_sets(name):
            elements = set_values.numbers(self, ev)
            found = [next((k for k, y in enumerate(elements) if N.holds("eq", x, y)), None) for x in reals]
            key, reals = (*key, *found), [x for x, place in zip(reals, found, strict=True) if place is None]
        elif reals and self.plan.has_real_laws and self.is_tabulated(name):
            support = self.support(ev, REAL)
            places = (next((k for k, y in enumerate(support) if N.holds("eq", x, y)), -1) for x in reals)
            key, reals = (*key, *places), []
        if reals:
            x = reals[0]
            for k, other in enumerate(reals[1:]):
                x = N.add(x, N.mul(N.number(self.cell(("mix", name.name, k), "real")), other))
            if len(reals) > 1 and self.choice(("coupled", name.name), 2, (0, 0, 1)):
                x = N.add(x, N.mul(reals[0], reals[1]))
            if sort.is_numeric and not (sort == VALUE and self._is_improper(ev, key, x)):
                value = self._evaluated(ev, name, key, x)
                value = value if kind == "real" else ev.value(function_formulas.SQUASHES[kind], value)
                return _whole(ev, value) if sort == INTEGER else value
            key = (*key, N.holds("ge", x, N.number(self.cell(("threshold", name.name), "real"))))
        if not sort.is_numeric:
            return self.element(ev, sort, key)
        if sort == VALUE and self.wild and (reals or self.choice(("improper", *key), 2, (0, 0, 0, 1))):
            return ev.value(_IMPROPER[self.choice(("which", *key), 3, (0, 0, 1, 2))])
        is_new = self.style == random_numbers.BARE and ("value", *key) not in self.cells and kind in ("real", "unit")
        value = self.cell(("value", *key), kind, self._parity(name, key, kind) if is_new else None)
        if sort == INTEGER:
            return N.number(round(value))
        if kind in ("unit", "inside") or (scale := self.scale(name)) is random_numbers.ONE:
            return N.number(value)
        return N.mul(N.number(value), N.number(scale))

    def _parity(self, name: Term, key: Key, kind: str) -> Callable[[], Cell] | None:
        """In some bare models a table takes two values, by the parity of its arguments, which shows dependence."""
        labels = [label for label in key[1:] if type(label) is int]
        if len(labels) < 2 or not (way := self.choice(("parity", name.name), 3, (0, 1, 2))):
            return None
        return lambda: (
            random_numbers.ONE
            if (sum(labels) + way) % 2
            else random_numbers.ZERO
            if kind == "unit"
            else -random_numbers.ONE
        )

    def _is_improper(self, ev: Evaluator, key: Key, x: Number) -> bool:
        """On a half-line, in some wild models."""
        side = self.choice(("improper side", *key), 3, (0, 0, 1, 2)) if self.wild else 0
        return bool(side) and ev.N.holds(("ge", "lt")[side - 1], x, ev.N.number(self.cell(("edge", *key), "real")))

    def improper_part(self, name: Term, x: Term) -> tuple[int, Term] | None:
        """For a witness: whether the function is oo (0), -oo (1) or undefined (2), and for which `x`."""
        side, edge = (self.cells.get((kind, name.name)) for kind in ("improper side", "edge"))
        if not isinstance(side, Fraction) or not side or edge is None or not self.wild or name.sort.result != VALUE:
            return None
        return self.choice(("which", name.name), 3), x >= edge if side == 1 else x < edge

    def scale(self, name: Term) -> Fraction:
        return self.cell(("scale", name.name), "positive", lambda: random_numbers.ONE)

    def is_series(self, name: Term) -> bool:
        """A sequence in an infinite sum follows a formula, since one that is constant in the end mostly diverges."""
        domains, result = signature(name.sort)
        return self.plan.has_series and domains == [INTEGER] and result in (REAL, VALUE)

    def raw_kind(self, name: Term) -> str:
        kind = self.plan.envelopes[name].raw_kind
        return "size" if kind == "positive" and self.is_series(name) else kind  # a margin would make a sum diverge

    def kinks(self, ev: Evaluator) -> list[Number]:
        places = [self.cells[key] for key in self.read if key[0] in ("parameter", "edge")]
        return [self.number(ev, place) for place in places[:4]]

    def is_tabulated(self, name: Term) -> bool:
        """A function on the reals that only finite laws sample is best given by a table on their support."""
        smooth = self.plan.shapes[name] or self.plan.has_calculus or name in self.plan.ceilings
        return self.plan.has_real_laws and not smooth and self.choice(("smooth", name.name), 2, (0, 0, 0, 1)) == 0

    def is_tabulated_on_sets(self, name: Term) -> bool:
        """Elsewhere it follows a formula."""
        return name in self.plan.on_sets and name not in self.plan.ceilings

    def is_formula(self, name: Term) -> bool:
        """Whether `formula` is the whole of it."""
        domains, result = signature(name.sort)
        plain = self.envelope(name) is None and name not in self.plan.pins and not self.given.has(name.name)
        total = result == REAL or (result == VALUE and not self.wild)
        return (
            domains == [REAL] and total and plain and not (self.is_tabulated_on_sets(name) or self.is_tabulated(name))
        )

    def formula(self, name: Term, key: Key) -> Formula:
        if ("ceiling", name.name) in self.cells and self.is_fitted(name):
            steepness = self.cell(("ceiling", name.name), "size") * self.scale(name)
            return Formula(
                random_numbers.ZERO,
                [(steepness, function_formulas.SQUARE, random_numbers.ZERO)],
                1,
                {"continuous", "convex"},
            )
        wanted = self.plan.shapes[name]
        members, signed = function_formulas.members(wanted), not wanted - {"continuous"}
        sign = -1 if "concave" in wanted else 1
        # What must stay above an intricate bound, such as a cumulant function, is most often a parabola.
        if self.plan.has_series and not wanted and self.choice(("falling", name.name), 2, (0, 1, 1, 1)):
            members = function_formulas.FALLING
        envelope, squares = self.plan.envelopes.get(name), [m.formula == function_formulas.SQUARE for m in members]
        above = envelope is not None and envelope.intricate and any(squares)
        parabola = (squares.index(True),) * 30 if above else ()
        signed &= not above
        terms, shapes = [], {"continuous", "convex", "increasing"}
        for k in range(1 + self.choice(("terms", *key), 2, (0, 0, 1))):
            member = members[self.choice(("member", *key, k), len(members), parabola + tuple(range(len(members))))]
            coefficient = self.cell(("value", *key, "coefficient", k), "real" if signed else "size")
            parameter = self.cell(("parameter", *key, k), member.parameter)
            terms.append((sign * coefficient * self.scale(name), member.formula, parameter))
            shapes &= (member.shapes if coefficient > 0 else member.shapes & {"continuous"}) if coefficient else shapes
        first = (
            (lambda: random_numbers.ZERO)
            if self.random.random() < (0.9 if above or self.plan.has_series else 0.6)
            else None
        )
        offset = self.cell(("value", *key, "offset"), "real", first) * self.scale(name)
        # -g(-x) is concave when g is convex, and increasing when g is.
        return Formula(offset, terms, sign, {"concave" if s == "convex" and sign < 0 else s for s in shapes})

    def _evaluated(self, ev: Evaluator, name: Term, key: Key, x: Number) -> Number:
        N = ev.N
        if ("formula", key) not in ev.memo:
            offset, terms, mirror, _ = self.formula(name, key)
            parts = [(N.number(c), ev.value(member, N.number(p))) for c, member, p in terms if c]
            ev.memo["formula", key] = N.number(offset), parts, mirror
        total, parts, mirror = ev.memo["formula", key]
        for coefficient, member in parts:
            total = N.add(total, N.mul(coefficient, member(x if mirror > 0 else N.neg(x))))
        return total
