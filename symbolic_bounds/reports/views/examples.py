"""Each line's value on the author's examples, and along each of their numeric parameters."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import Any

from ...language.display import digits
from ...language.errors import InputError
from ...language.sorts import INTEGER, OUTCOME, REAL, Sort
from ...language.terms import OMEGA, Term, variable
from ...language.witnesses import Assignment, Compound, Digits, Shape, Value
from ...numerics.models.user_values import exact_number
from ...numerics.models.user_values import rows as outcomes
from .outline import Entry, Line, relation_of
from .prose import Prose
from .values import assignments
from .wording import value_text

_DIGITS = 20
_SCALES = tuple(
    Fraction(percent, 100) for percent in (10, 20, 30, 40, 50, 60, 75, 90, 100, 125, 150, 200, 300, 500, 1000)
)
_FEWEST_POSITIONS = 3


@dataclass(frozen=True)
class Quantity:
    """One side of one line. A row that starts a display is a left side."""

    line: Line
    side: int

    @property
    def term(self) -> Term:
        assert self.line.relation is not None
        return self.line.relation.args[self.side]


@dataclass(frozen=True)
class Reading:
    values: Mapping[str, Any]
    numbers: tuple[Any, ...]  # an mpmath number for each quantity, or None where it has no value
    unmet: tuple[Term, ...] = ()  # hypotheses that fail here


@dataclass(frozen=True)
class Sweep:
    parameter: Term
    followers: tuple[Term, ...]  # the names that an equation ties to it
    readings: tuple[Reading, ...]
    start: int  # the position of the example itself


def quantities(entry: Entry) -> list[Quantity]:
    groups = [display.lines for display in entry.displays if not display.is_summary] + [(entry.statement,)]
    found = []
    for lines in groups:
        if all((pair := relation_of(line.step.claim)) and OMEGA not in pair[0].free for line in lines):
            found += [Quantity(lines[0], 0), *(Quantity(line, 1) for line in lines)]
    return found


def _value(term: Term, values: Mapping[str, Any]) -> Any:
    from ...numerics.evaluate import evaluate

    try:
        return evaluate(term, values, _DIGITS)
    except InputError:
        return None


def read(entry: Entry, rows: list[Quantity], values: Mapping[str, Any]) -> Reading:
    unmet = tuple(term for term in entry.statement.step.given if _value(term, values) is False)
    known = {term: _value(term, values) for term in dict.fromkeys(row.term for row in rows)}
    barred = {
        line.step.id
        for display in entry.displays
        if any(_value(term, values) is False for term in display.local)
        for line in display.lines
    }
    return Reading(values, tuple(None if row.line.step.id in barred else known[row.term] for row in rows), unmet)


def tabulate(entry: Entry) -> tuple[list[Quantity], list[Reading]]:
    """The quantities that have a value on some example, and each example's values."""
    rows = quantities(entry) if entry.derivation.examples else []
    readings = [read(entry, rows, values) for values in entry.derivation.examples]
    valued = {row.line.step.id for at, row in enumerate(rows) if any(r.numbers[at] is not None for r in readings)}
    kept = [at for at, row in enumerate(rows) if row.line.step.id in valued]
    trimmed = [Reading(r.values, tuple(r.numbers[at] for at in kept), r.unmet) for r in readings]
    return [rows[at] for at in kept], trimmed if kept else []


def _rational(written: Any) -> Fraction | None:
    try:
        return None if isinstance(written, bool) else Fraction(str(written))
    except (ValueError, ZeroDivisionError):
        return None


def _tied(entry: Entry, parameter: Term, values: dict[str, Any]) -> list[Term]:
    """Solves each numeric equation on the parameter for another of its names, in `values`; returns those names."""
    followers = []
    for equation in entry.statement.step.given:
        others = sorted(equation.free - {parameter}, key=lambda name: name.name)
        if equation.op == "eq" and parameter in equation.free and others and all(n.sort.is_numeric for n in others):
            import sympy

            try:
                known = {name.to_sympy(): _rational(values.get(name.name)) for name in (parameter, *others[:-1])}
                roots = sympy.solve(equation.to_sympy().subs(known), others[-1].to_sympy())
            except (InputError, NotImplementedError, ValueError):
                continue
            if len(roots) == 1 and roots[0].is_Rational:
                values[others[-1].name] = Fraction(str(roots[0]))
                followers.append(others[-1])
    return followers


def _has_sequences(sort: Sort) -> bool:
    return (sort.kind == "function" and sort.domain == INTEGER) or any(map(_has_sequences, sort.parts))


def _positions(entry: Entry, parameter: Term, centre: Fraction) -> list[Fraction]:
    if parameter.sort != INTEGER:
        return sorted({centre * scale if centre else scale - 1 for scale in _SCALES})
    # Where an integer may count the entries of a sample, the work grows exponentially with it.
    sorts = (part.sort for step in entry.derivation.steps for part in step.claim.subterms())
    most = (
        centre
        if any(_has_sequences(sort) and sort.parts[:1] != (INTEGER,) and sort != OUTCOME for sort in sorts)
        else 10 * centre + 9
    )
    return sorted({Fraction(round(centre * scale)) for scale in _SCALES if centre * scale <= most})


def sweeps(entry: Entry, rows: list[Quantity], example: Reading) -> Iterator[Sweep]:
    """One for each parameter that can move while every hypothesis still holds, and that changes some line."""
    given = entry.statement.step.given
    moved: set[Term] = set()
    for parameter in _variables(entry):
        centre = _rational(example.values.get(parameter.name)) if parameter.sort in (REAL, INTEGER) else None
        if centre is None or example.unmet or parameter in moved:
            continue
        readings: list[Reading] = []
        followers, start = [], 0
        for position in _positions(entry, parameter, centre):
            values = {**example.values, parameter.name: position}
            tied = _tied(entry, parameter, values)
            if position == centre:
                start, followers = len(readings), tied
                readings.append(Reading(values, example.numbers))
            elif all(_value(term, values) is True for term in given if not term.free.isdisjoint((parameter, *tied))):
                readings.append(read(entry, rows, values))
        if len(readings) >= _FEWEST_POSITIONS and len({reading.numbers for reading in readings}) > 1:
            moved.update(followers)
            yield Sweep(parameter, tuple(followers), tuple(readings), start)


def _variables(entry: Entry) -> list[Term]:
    found = {name for step in entry.derivation.steps for name in step.as_fact().variables}
    return sorted(found, key=lambda name: (name.name, str(name.sort)))


def _typed(value: Any, shape: Shape = Shape.TABLE) -> Value:
    """An example's value as a witness would hold it. A mapping has that `shape`."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return Compound(shape, tuple((_typed(key), _typed(item)) for key, item in value.items()))
    if isinstance(value, set | frozenset):
        return Compound(Shape.SET, tuple(map(_typed, sorted(value, key=written))))
    if isinstance(value, list | tuple):
        items = tuple(map(_typed, value))
        return Compound(Shape.SEQUENCE, items) if isinstance(value, list) else items
    if isinstance(value, Term | bool):
        return value
    if isinstance(value, Fraction | int):
        decimal = digits(Fraction(value))
        return Digits(Decimal(decimal)) if decimal and len(decimal) < len(str(value)) else Fraction(value)
    if isinstance(value, float) and isfinite(value):
        return Digits(Decimal(str(value)))
    if isinstance(value, str) and "/" in value:
        with suppress(ValueError, ZeroDivisionError):
            return Fraction(value)
    return "<a Python function>" if callable(value) else str(value)


def written(value: Any) -> str:
    """An example's value as text that is the same on every machine."""
    return value_text(_typed(value))


def described(entry: Entry, values: Mapping[str, Any]) -> Prose:
    known, point = {name.name: name for name in _variables(entry)}, []
    for key, value in values.items():
        names = tuple(known.get(name, variable(name)) for name in map(str.strip, key.split(",")))
        sort = names[0].sort
        if isinstance(value, str) and sort.is_numeric:
            with suppress(InputError):
                value = exact_number(value)
        is_law = sort.kind != "function" or sort.domain == OUTCOME
        if (names[1:] or sort.kind == "law" or sort.parts[:1] == (OUTCOME,)) and not callable(value):
            with suppress(InputError):  # a law that is given as a list or a matrix is on the indices
                value = dict(outcomes(value))
        point.append(Assignment(names, _typed(value, Shape.LAW if is_law else Shape.TABLE)))
    return assignments(point)
