"""The vectors, matrices, functions and sets of a model, as the values of a witness."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

from ...language.sorts import INTEGER, OUTCOME, Sort
from ...language.terms import INFINITY, ZERO, Term, as_term, conjunction, node, variable
from ...language.witnesses import Compound, Shape, Value
from ..evaluation.evaluator import Evaluator
from ..evaluation.linear import sets
from ..evaluation.linear.objectives import ABS, FLAT, HUBER, LOG_COSH, Norm, Objective
from ..evaluation.values import Entries
from ..models.linear.functions import Affine, Joint, entries_of
from ..models.linear.places import index_sorts
from ..models.model import Model
from ..models.plans import signature
from ..models.random_numbers import decimal
from ..systems.arithmetic import Lifted, Number, Undecided
from ..systems.matrices import Matrix

_INDESCRIBABLE = Compound(Shape.INDESCRIBABLE)
_MOST_ENTRIES = 14


def matrix(value: Matrix, show: Callable[[Number], Value], is_vector: bool) -> Value:
    if is_vector:
        return Compound(Shape.VECTOR, tuple(map(show, value)))
    return Compound(Shape.MATRIX, tuple(Compound(Shape.SEQUENCE, tuple(map(show, row))) for row in value.rows))


def _combination(pairs: list[tuple[Fraction, Term | None]]) -> Term:
    """A sum of multiples, as one would write it. None stands for 1."""
    total = None
    for c, term in (pair for pair in pairs if pair[0]):
        top, bottom = abs(c).as_integer_ratio()
        part = as_term(top) if term is None else term if top == 1 else top * term
        part = part if bottom == 1 else part / bottom
        total = (part if c > 0 else -part) if total is None else total + part if c > 0 else total - part
    return ZERO if total is None else total


class Formulas:
    """Writes functions and sets in the entries of their arguments."""

    def __init__(self, ev: Evaluator, sort: Sort) -> None:
        self.N: Any = ev.N
        domains = signature(sort)[0]
        self.points = [variable("xyzuvw"[k % 6] + "'" * (k // 6), each) for k, each in enumerate(domains)]
        self.entries = [entry for x in self.points for entry in entries_of(ev, x)]
        self.whole = self.points[0] if len(domains) == 1 and domains[0].is_vector else None

    def _rational(self, x: Number) -> Fraction:
        return self.N.fraction(x) if type(x).__name__ == "fmpq" else decimal(self.N.fraction(self.N.plain(x)), 12)

    def _form(self, row: Any, constant: Fraction = Fraction(0)) -> Term:
        return _combination([*zip(map(self._rational, row), self.entries, strict=True), (constant, None)])

    def _coordinates(self, centre: Matrix, frame: Matrix | None) -> list[Term]:
        shifts = [
            _combination([(Fraction(1), x), (-self._rational(c), None)])
            for x, c in zip(self.entries, centre, strict=True)
        ]
        return (
            [_combination(list(zip(map(self._rational, row), shifts, strict=True))) for row in frame.rows]
            if frame
            else shifts
        )

    def _is_centred(self, centre: Matrix) -> bool:
        return self.whole is not None and not any(map(self._rational, centre))

    def objective(self, f: Objective) -> Term:
        axes = [tuple(map(self._rational, axis)) for axis in f.axes]
        pairs: list[tuple[Fraction, Term | None]] = []
        is_round = self._is_centred(f.centre) and len({curve for _, curve, _ in axes}) == 1
        pairs += [(axes[0][1] / 2, node("norm", self.points[0]) ** 2)] if is_round else []
        for (slope, curve, weight), u in zip(axes, self._coordinates(f.centre, f.frame), strict=True):
            pairs += [(Fraction(0) if is_round else curve / 2, u**2), (slope, u)]
            pairs += [(weight, _profile(f.profile, u))] if f.profile != FLAT else []
        return _combination([*pairs, (self._rational(f.offset), None)])

    def norm(self, f: Norm) -> Term:
        order = INFINITY if self.N.infinite(f.order) else as_term(self._rational(f.order))
        weights = list(map(self._rational, f.weights))
        if self.whole is not None and len(set(weights)) == 1:
            plain = node("norm", self.whole) if order == as_term(2) else node("p_norm", self.whole, order)
            return _combination([(weights[0], plain)])
        sizes = [_combination([(weight, abs(x))]) for weight, x in zip(weights, self.entries, strict=True)]
        if order in (INFINITY, as_term(1)):
            return reduce(lambda a, b: node("max" if order == INFINITY else "add", a, b), sizes)
        return reduce(lambda a, b: a + b, (size**order for size in sizes)) ** as_term(1 / self._rational(f.order))

    def region(self, members: sets.Region) -> Term | None:
        if isinstance(members, sets.Ball):
            relation, radius = "le" if members.is_convex else "ge", self._rational(members.radius)
            if self._is_centred(members.centre):
                return node(relation, node("norm", self.points[0]), radius)
            return node(
                relation,
                _combination([(Fraction(1), u**2) for u in self._coordinates(members.centre, None)]),
                radius**2,
            )
        if isinstance(members, sets.HalfSpace):
            return self._form(members.normal) <= self._rational(members.level)
        if not isinstance(members, sets.Box):
            return None
        ends = zip(map(self._rational, members.low), self.entries, map(self._rational, members.high), strict=True)
        return conjunction(
            part
            for low, x, high in ends
            for part in ([node("eq", x, low)] if low == high else [as_term(low) <= x, x <= high])
        )

    def affine(self, f: Affine) -> Value:
        self.entries = list(map(abs, self.entries)) if f.folded else self.entries
        images = f.offset.like(
            self._form(row, self._rational(c)) for row, c in zip(f.slope.rows, f.offset, strict=True)
        )
        return matrix(images, lambda term: term, f.offset.columns == 1)

    def value(self, f: Any) -> Value:
        f = f.whole if isinstance(f, Joint) else f
        point: Value = self.points[0] if len(self.points) == 1 else tuple(self.points)
        if isinstance(f, sets.Region):
            test = self.region(f)
            return Compound(Shape.WHOLE_SPACE) if test is None else Compound(Shape.WHERE, (point, test))
        writers: dict[type, Any] = {Objective: self.objective, Norm: self.norm, Affine: self.affine}
        return Compound(Shape.FORMULA, (point, writers[type(f)](f))) if type(f) in writers else _INDESCRIBABLE


def _profile(profile: int, u: Term) -> Term:
    if profile == HUBER:
        return node("ite", abs(u) <= 1, u**2 / 2, abs(u) - as_term(Fraction(1, 2)))
    return abs(u) if profile == ABS else node("log", node("cosh", u)) if profile == LOG_COSH else 1 - node("cos", u)


def _indices(ev: Evaluator, model: Model, name: Term) -> list[tuple[Any, ...]]:
    """Those at which the step reads the name, and those where it was drawn other than 0."""
    sorts, count = index_sorts(name), len(index_sorts(name))
    found = set(model.calls.get(name, ()))
    if OUTCOME not in sorts:
        drawn = (key[2 : 2 + count] for key in model.read if key[:2] == ("value", name.name) and model.cells[key])
        found |= set(drawn)
    return sorted(found, key=lambda key: [(isinstance(x, str), x) for x in key])[:_MOST_ENTRIES]


def described(ev: Evaluator, model: Model, name: Term, show: Callable[[Any, Sort], Value]) -> Value:
    """Of a name that is not random, or that follows rules."""
    plan, sorts, sort = model.plan.linear, index_sorts(name), name.sort
    for _ in sorts:
        sort = sort.result
    if name in plan.defined and name.sort.kind == "function":
        return Compound(Shape.AS_REQUIRED, (Compound(Shape.TABLE),))
    if name.sort.kind == "function" and (model.given.has(name.name) or name in model.plan.pins):
        written = model.plan.pins.get(name, model.given.values.get(name.name))
        if isinstance(written, Term):
            return written
        is_list = isinstance(value := ev.value(name), Entries)
        return Compound(Shape.SEQUENCE, tuple(show(x, sort) for x in value.items)) if is_list else _INDESCRIBABLE
    if not sorts:
        return show(ev.value(name), sort)
    if sorts[0] == OUTCOME:
        outcome, first = ev.points(OUTCOME)[0], plan.first - 1
        start = Fraction(first), show(ev.value(name, outcome, *[ev.N.number(first)] * (len(sorts) - 1)), sort)
        return Compound(Shape.AS_REQUIRED, (Compound(Shape.TABLE, (start,)),))
    rows: list[Value] = []
    for key in _indices(ev, model, name):
        try:
            entry = ev.value(
                name, *(ev.N.number(x) if each == INTEGER else x for each, x in zip(sorts, key, strict=True))
            )
        except Undecided:
            continue
        labels = tuple(Fraction(x) if each == INTEGER else str(x) for each, x in zip(sorts, key, strict=True))
        if not (isinstance(entry, Matrix) and any(isinstance(x, Lifted) for x in entry)):
            rows.append((labels[0] if len(labels) == 1 else labels, show(entry, sort)))
    table = Compound(Shape.TABLE, tuple(rows))
    is_required = plan.alters(name) or name in plan.wishes or name in plan.structures or not sort.is_matrix
    if INTEGER not in sorts:
        return table
    if not (rows or is_required):
        return Compound(Shape.CONSTANT, (Fraction(0),))
    return Compound(Shape.AS_REQUIRED if is_required or len(rows) == _MOST_ENTRIES else Shape.SPARSE, (table,))
