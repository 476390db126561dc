"""A model as a witness: exact values by name, small tables for laws, and formulas for functions on the line."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import Any

from ...language.binding import bind, substitute
from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, Sort
from ...language.terms import INFINITY, Term, as_term, node, variable
from ...language.witnesses import Assignment, Compound, Digits, Shape, Value
from ..evaluation.continuous_draws import Needs, Polynomial, Source
from ..evaluation.evaluator import Evaluator
from ..evaluation.values import Entries, Law, Outcome, is_label, masses
from ..models import function_formulas, real_line_spaces, set_values
from ..models.linear.places import index_sorts, is_linear
from ..models.model import Model
from ..models.plans import is_random, signature
from ..systems.arithmetic import Exhausted, Number, Undecided, Undefined
from ..systems.exact import Exact, ball
from ..systems.matrices import Matrix
from . import linear_values

_PROBLEMS = (Undecided, Undefined, Exhausted, Needs)
_MOST_ROWS = 64
_ROOM = 1.02  # so that an enclosure still encloses once it is rounded
_UNDEFINED, _INDESCRIBABLE, _ANY = map(Compound, (Shape.UNDEFINED, Shape.INDESCRIBABLE, Shape.ANY))


def _figures(x: Fraction) -> int:
    """How many it takes to write, with powers of ten."""
    small = x - 1 if abs(x - 1) < Fraction(1, 10**7) and x.denominator % 10**7 == 0 else x
    return sum(len(str(whole).rstrip("0")) for whole in small.as_integer_ratio())


def _rounded(x: Number, digits: int) -> Digits:
    figures, _, exponent = ball(x).str(digits, radius=False).partition("e")  # Arb rounds to decimal only as text
    return Digits(Decimal(figures), int(exponent or 0))


def _is_rational(x: Number) -> bool:
    return type(x).__name__ == "fmpq"


def number(N: Exact, x: Number, digits: int = 12) -> Value:
    """A short rational exactly; otherwise the leading digits."""
    if N.infinite(x):
        return INFINITY if x > 0 else -INFINITY
    if _is_rational(x) and x.height_bits() < 4000 and _figures(N.fraction(x)) < 2 * digits:
        return N.fraction(x)
    enclosure = ball(x)
    if not enclosure.is_finite():
        return _INDESCRIBABLE
    if enclosure.rel_accuracy_bits() >= 10:
        return _rounded(enclosure, digits)
    if enclosure.contains(0):
        return Compound(Shape.NEAR_ZERO, (_rounded(enclosure.abs_upper() * _ROOM, 3),))
    return Compound(Shape.ENCLOSED, (_rounded(enclosure.mid(), 6), _rounded(enclosure.rad() * _ROOM, 3)))


def sides(N: Exact, left: Number, right: Number) -> tuple[Value, Value]:
    """With digits enough to tell them apart."""
    for digits in (12, 24, 48, 96):
        shown = number(N, left, digits), number(N, right, digits)
        is_rounded = Digits in map(type, shown) and all(isinstance(side, Digits | Fraction) for side in shown)
        if not is_rounded or _rounded(left, digits - 3) != _rounded(right, digits - 3):
            return shown
    return number(N, left), number(N, right)


def ratio(N: Exact, left: Number, right: Number) -> Fraction | None:
    try:
        value = N.div(left, right)
        return None if N.infinite(value) else N.fraction(value)
    except _PROBLEMS:
        return None


def numbers(ev: Evaluator, model: Model) -> tuple[tuple[Term, Fraction], ...]:
    found = []
    for name in model.plan.scalars:
        try:
            found += [] if ev.N.infinite(value := ev.value(name)) else [(name, ev.N.fraction(value))]
        except _PROBLEMS:
            continue
    return tuple(found)


def closed_terms(ev: Evaluator, model: Model) -> dict[Term, Term]:
    """The numbers and the functions on the line that a closed term can stand for."""
    from ..models.user_values import exact_number

    closed: dict[Term, Term] = {}
    for name in model.plan.names:
        if model.given.has(name.name):
            written = model.given.values.get(name.name)
            written = exact_number(written) if name.sort.is_numeric else written
            if isinstance(written, Fraction | Term):
                closed[name] = as_term(written)
        elif model.is_formula(name):
            closed[name] = bind(function_formulas.x, model.formula(name, (name.name,)).written(function_formulas.x))
    for name in model.plan.scalars:
        try:
            value = ev.value(name)
        except _PROBLEMS:
            value = None
        cell = model.cells.get(("scalar", name.name))
        if cell is not None:
            exact = as_term(ev.N.fraction(value)) if _is_rational(value) else cell
            closed[name] = substitute(as_term(exact), closed)
    return closed


class _Writer:
    def __init__(self, ev: Evaluator, model: Model) -> None:
        self.ev, self.model, self.N = ev, model, ev.N
        self._read = list(model.read)
        self.draws: dict[Source, Term] = {}

    def point(self, x: Any) -> Value:
        N: Any = self.N
        if isinstance(x, Outcome):
            return Compound(Shape.OUTCOME, (Fraction(self.ev.points(OUTCOME).index(x) + 1),))
        if isinstance(x, bool) or is_label(x):
            return x if isinstance(x, bool) else str(x)
        if isinstance(x, Matrix):
            return linear_values.matrix(x, self.point, x.columns == 1)
        if isinstance(x, tuple):
            return tuple(map(self.point, x))
        if isinstance(x, Entries) or callable(x):
            if self.model.on_lines and isinstance(x, Entries) and x.items == (x.rest,):
                return Compound(Shape.CONSTANT, (self.point(x.rest),))
            items = x.items if isinstance(x, Entries) else [x(N.number(k + 1)) for k in range(self._horizon())]
            return Compound(Shape.SEQUENCE, tuple(map(self.point, items)))
        if isinstance(x, Law) and x.sources and len(x.atoms) == 1:
            return Compound(Shape.LAW_OF, (self.point(x.atoms[0].point),))
        if isinstance(x, Law):
            return self.table([(weight, self.point(point)) for weight, point in x.atoms])
        if isinstance(x, Polynomial):
            return Compound(Shape.SUM, tuple(self._monomial(monomial, c) for monomial, c in x.terms.items()))
        return N.fraction(x) if _is_rational(x) and x.height_bits() < 14000 else number(N, x, 20)

    def of_sort(self, x: Any, sort: Sort) -> Value:
        if sort.is_matrix:
            return linear_values.matrix(x, self.point, sort.is_vector)
        return linear_values.Formulas(self.ev, sort).value(x) if sort.kind == "function" else self.point(x)

    def _horizon(self) -> int:
        return self.model.horizon(self.ev)

    def _monomial(self, monomial: tuple[Source, ...], coefficient: Number) -> Value:
        names = tuple(self.draws.setdefault(source, variable(f"ξ{len(self.draws) + 1}")) for source in monomial)
        factor = self.point(coefficient)
        return Compound(Shape.PRODUCT, names if factor == 1 and names else (factor, *names))

    def table(self, rows: list[tuple[Number, Value]]) -> Value:
        return Compound(Shape.LAW, tuple((point, self.point(mass)) for point, mass in masses(self.N, rows).items()))

    def _at(self, name: Term, *arguments: Any) -> Value:
        try:
            return self.point(self.ev.value(name, *arguments))
        except Undefined:
            return _UNDEFINED

    def _drawn(self, name: Term, outcome: Outcome) -> Value:
        if self.model.plan.linear and name in self.model.plan.linear.names and len(index_sorts(name)) == 1:
            return self.of_sort(self.ev.value(name, outcome), name.sort.result)
        if name in self.model.plan.from_zero:
            return Compound(Shape.FROM_ZERO, (self._at(name, outcome, self.N.zero), self._at(name, outcome)))
        return self._at(name, outcome)

    def joint(self, names: list[Term]) -> Value:
        rows = []
        for weight, outcome in self.ev.base().atoms:
            shown = tuple(self._drawn(name, outcome) for name in names)
            rows.append((weight, shown[0] if len(shown) == 1 else shown))
        return rows[0][1] if len(rows) == 1 and self.draws else self.table(rows)

    def _indices(self, name: Term) -> list[int]:
        """The integer arguments at which the claim or a hypothesis read a function of one integer."""
        return [key[2] for key in self._read if key[1:2] == (name.name,) and key[2:] and isinstance(key[2], int)]

    def _domain(self, sort: Sort) -> list[Any]:
        N = self.N
        if sort == INTEGER:
            return [N.number(k) for k in range(-1, self._horizon() + 3)]
        if sort.kind == "tuple":
            return list(product(*map(self._domain, sort.parts)))
        if sort.kind == "function":
            rows = islice(product(self._domain(sort.result), repeat=self._horizon()), _MOST_ROWS)
            return [Entries(N, row, self.ev.padding(sort.result)) for row in rows]
        return self.model.support(self.ev, sort)

    def _where_read(self, name: Term, calls: list[tuple[Any, ...]]) -> Value:
        """A function's values at the points where the step reads it."""
        rows = {tuple(map(self.point, arguments)): arguments for arguments in calls}
        entries = ((shown[0] if len(shown) == 1 else shown, self._at(name, *rows[shown])) for shown in rows)
        return Compound(Shape.TABLE, tuple(islice(entries, _MOST_ROWS))) if calls else _ANY

    def function(self, name: Term) -> Value:
        model, (domains, result) = self.model, signature(name.sort)
        if model.on_lines and real_line_spaces.has_space(name.sort):
            return Compound(Shape.FORMULA, real_line_spaces.formula(model, name))
        if model.is_tabulated_on_sets(name) and name not in model.plan.pins and not model.given.has(name.name):
            return self._where_read(name, list(model.calls.get(name, ())))
        smooth = model.is_series(name) or (domains == [REAL] and result.is_numeric and not model.is_tabulated(name))
        if smooth and name not in model.plan.pins and not model.given.has(name.name):
            x, envelope = variable("x"), model.envelope(name)
            body = model.formula(name, (name.name,)).written(x)
            whole = partial(node, "floor") if result == INTEGER else as_term
            if envelope is not None:
                body = envelope.template(x, whole(function_formulas.SQUASHES[model.raw_kind(name)](body)))
            formula = Compound(Shape.FORMULA, (x, whole(body)))
            if improper := model.improper_part(name, x):
                other: Value = (INFINITY, -INFINITY, _UNDEFINED)[improper[0]]
                return Compound(Shape.EXCEPT, (formula, other, improper[1]))
            return formula
        if domains == [INTEGER] and result != PROPOSITION and min(self._indices(name), default=1) > 0:
            last = max([self._horizon(), *self._indices(name)])
            return Compound(Shape.SEQUENCE, tuple(self._at(name, self.N.number(k + 1)) for k in range(last)))
        entries = []
        is_drawn = not (name in model.plan.pins or model.given.has(name.name) or model.envelope(name))
        ignored = [is_drawn and sort is None for sort in model.arguments(name)]
        pools = [["any"] if skipped else self._domain(sort) for sort, skipped in zip(domains, ignored, strict=True)]
        for arguments in islice(product(*pools), _MOST_ROWS):
            shown = tuple(_ANY if skipped else self.point(x) for x, skipped in zip(arguments, ignored, strict=True))
            entries.append((shown[0] if len(shown) == 1 else shown, self._at(name, *arguments)))
        if result == PROPOSITION:
            return Compound(Shape.SET, tuple(point for point, truth in dict(entries).items() if truth is True))
        return Compound(Shape.TABLE, tuple(dict(entries).items()))


def matrix_sides(ev: Evaluator, model: Model, link: Term | None) -> tuple[Value, ...]:
    if link is None or link.op not in ("eq", "ne", "loewner", "strict_loewner") or not link.args[0].sort.is_matrix:
        return ()
    N: Any = ev.N
    try:
        shown = partial(number, N, digits=8)
        return tuple(linear_values.matrix(ev.value(side), shown, side.sort.is_vector) for side in link.args)
    except _PROBLEMS:
        return ()


def describe(ev: Evaluator, model: Model) -> tuple[Assignment, ...]:
    """Random variables share one entry, which is their joint law."""
    writer, closed = _Writer(ev, model), closed_terms(ev, model)
    values: dict[tuple[Term, ...], Value] = {}
    random = [name for name in model.plan.names if is_random(name) and name not in model.plan.rules]
    linear = model.plan.linear
    random = [name for name in random if not (linear and name in linear.rules)]
    for name in model.plan.names:
        if name.sort.kind in ("dimension", "unit") and name.name.isdecimal():
            continue
        try:
            if name.sort.kind == "dimension":
                values[name,] = Fraction(ev.size(name.sort))
            elif (
                linear
                and (is_linear(name.sort) or name in linear.rules)
                and name not in random
                and name not in model.plan.sets
            ):
                values[name,] = linear_values.described(ev, model, name, writer.of_sort)
            elif name in model.plan.rules:
                values[name,] = Compound(Shape.RECURSIVE, (writer.point(model.start(ev, name)),))
            elif name in model.plan.sets and (elements := set_values.elements(ev, name)):
                values[name,] = Compound(Shape.SET, tuple(dict.fromkeys(map(writer.point, elements))))
            elif name in random:
                if name == random[0]:
                    values[tuple(random)] = writer.joint(random)
            elif name.sort.kind == "function":
                values[name,] = closed[name] if name in closed and model.given.has(name.name) else writer.function(name)
            elif name in closed and not _is_plain_rational(ev, name):
                values[name,] = closed[name]
            else:
                values[name,] = writer.point(ev.value(name))
        except _PROBLEMS:
            values[name,] = _INDESCRIBABLE
    if model.on_lines:
        values[()] = Compound(Shape.REAL_LINE)
    for source, name in writer.draws.items():
        parameters = tuple(map(Fraction, source.family.standard)) or (writer.point(source.mean),)
        is_pareto = source.kind == "pareto"
        values[name,] = (
            Compound(Shape.PARETO, (name, *parameters))
            if is_pareto
            else Compound(Shape.DRAW, (source.kind, parameters))
        )
    return tuple(Assignment(*entry) for entry in values.items())


def _is_plain_rational(ev: Evaluator, name: Term) -> bool:
    try:
        return _is_rational(ev.value(name))
    except _PROBLEMS:
        return False
