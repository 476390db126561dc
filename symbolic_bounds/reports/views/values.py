"""The values of a counterexample or an example, as a phrase or a small table. The JSON has them whole, as text."""

import re
from collections.abc import Iterable, Sequence
from decimal import Context
from fractions import Fraction

from ...deriving.tidying import tidy
from ...language.binding import bind
from ...language.plain import to_plain
from ...language.sorts import OUTCOME
from ...language.terms import Term, as_term, node, variable
from ...language.witnesses import Assignment, Compound, Digits, Shape, Value
from ..typeset.boxes import TEXT, Cases, Grid, Row, joined
from ..typeset.formulas import typeset
from ..typeset.metrics import bracketed, measure
from ..typeset.setter import LIST
from ..typeset.symbols import sign, words
from .inline import plain_text
from .prose import Binding, Prose, Symbols, counted, listing, separated
from .wording import numeral, rows, shown, value_text

_IN_A_PHRASE, _MOST_ROWS, _FIGURES = 2, 8, 6
_WIDEST_ROW, _LONGEST_LIST = 200.0, 520.0  # points
_BRACKETS = {Shape.SET: "{}", Shape.SEQUENCE: "()", Shape.VECTOR: "()"}
_TYPED = {"oo": node("oo"), "-oo": -node("oo"), "e": node("e"), "pi": node("pi")}


def _term(value: Value) -> Term | None:
    """A number or a formula as one term."""
    match value:
        case Fraction() | Digits():
            return numeral(value)
        case Term():
            return value
        case str():
            return _TYPED.get(value)
        case Compound(Shape.OUTCOME, (count,)):
            return variable(f"omega_{value_text(count)}")
        case Compound(Shape.ENCLOSED, (middle, _)):
            return _term(middle)
        case Compound(Shape.SUM | Shape.PRODUCT as shape, parts):
            whole = as_term(int(shape == Shape.PRODUCT))
            for part in map(_term, parts):
                if part is None:
                    return None
                whole = whole + part if shape == Shape.SUM else whole * part
            return whole if any(isinstance(part, Digits) for part in _leaves(value)) else tidy(whole)
    return None


def _leaves(value: Value) -> list[Value]:
    return [leaf for part in value.parts for leaf in _leaves(part)] if isinstance(value, Compound) else [value]


def _row(value: Value) -> Row:
    if (term := _term(value)) is not None:
        return typeset(term, style=TEXT)
    if isinstance(value, tuple) or (isinstance(value, Compound) and value.shape in _BRACKETS):
        parts, shapes = (value, "()") if isinstance(value, tuple) else (value.parts, _BRACKETS[value.shape])
        return bracketed(joined(list(map(_row, parts)), LIST), shapes, TEXT) if parts else sign(r"\emptyset")
    match value:
        case Compound(Shape.MATRIX, lines):
            return (Grid(tuple(tuple(map(_row, line.parts)) for line in lines if isinstance(line, Compound))),)
        case Compound(Shape.WHERE, (point, test)):
            return bracketed(_row(point) + sign(":") + _row(test), "{}", TEXT)
        case Compound(Shape.FORMULA, (point, image)):
            return _row(point) + sign(r"\mapsto") + _row(image)
    if isinstance(value, Compound) and value.shape in (Shape.LAW, Shape.TABLE):
        return joined([_row(point) + sign(r"\mapsto") + _row(image) for point, image in rows(value)], LIST)
    pieces = (typeset(part, style=TEXT) if isinstance(part, Term) else words(str(part)) for part in shown(value))
    return joined(list(pieces), ())


def _math(value: Value) -> Prose:
    term = _term(value)
    return [Symbols(_row(value), value_text(value)) if term is None else term]


def number_prose(value: Value) -> Prose:
    """A side of a failed relation."""
    match value:
        case Compound(Shape.NEAR_ZERO, (radius,)):
            return [as_term(0), " to within ", *_math(radius)]
        case Compound(Shape.ENCLOSED):
            return ["about ", *_math(value)]
    return _math(value)


def sides_prose(left: Value, right: Value) -> tuple[Prose, Prose]:
    """With six figures, where those tell the sides apart."""
    short = [
        Digits(Context(_FIGURES).normalize(x.figures), x.exponent) if isinstance(x, Digits) else x
        for x in (left, right)
    ]
    sizes = {
        Context(_FIGURES - 1).divide(x.numerator, x.denominator)
        if isinstance(x, Fraction)
        else Context(_FIGURES - 1).scaleb(x.figures, x.exponent)
        if isinstance(x, Digits) and abs(x.exponent) < 999
        else x
        for x in (left, right)
    }
    first, second = short if len(sizes) == 2 else (left, right)
    return number_prose(first), number_prose(second)


def _table(subject: Prose, pairs: Sequence[tuple[Value, ...]], between: str) -> Prose | None:
    """Each row is a value, and the words for when it is taken."""
    cells = tuple((_row(value), words(between.lstrip()) + _row(when)) for value, when in pairs)
    if len(pairs) > _MOST_ROWS or max(measure(value + when).width for value, when in cells) > _WIDEST_ROW:
        return None
    (name,) = subject
    head = Symbols(typeset(name, style=TEXT), to_plain(name)) if isinstance(name, Term) else name
    assert isinstance(head, Symbols)
    plain = ", ".join(f"{value_text(value)}{between}{value_text(when)}" for value, when in pairs)
    return [Symbols((*head.row, *sign("="), Cases(cells)), f"{head.plain} = {plain}")]


def _fits(value: Value) -> bool:
    return len(value_text(value)) < _LONGEST_LIST and measure(_row(value)).width <= _LONGEST_LIST


def _equated(names: Value, value: Value) -> Prose:
    return [Symbols((*_row(names), *sign("="), *_row(value)), f"{value_text(names)} = {value_text(value)}")]


def _law(names: Value, law: Compound, is_random: bool) -> Prose:
    subject, pairs = _math(names), rows(law)
    points = Compound(Shape.SET, tuple(point for point, _ in pairs))
    too_long: Prose = [
        *subject,
        f" {'with' if is_random else 'to be'} a law on {counted(len(pairs), 'point')} (too long to list here)",
    ]
    if not _fits(points):
        return too_long
    if len(pairs) == 1:
        return _equated(names, pairs[0][0]) if is_random else [*subject, " concentrated at ", *_math(pairs[0][0])]
    if len({mass for _, mass in pairs}) == 1:
        return [*subject, " uniform on ", *_math(points)]
    if len(pairs) > _IN_A_PHRASE and is_random and (table := _table(subject, pairs, " with probability ")):
        return table
    if len(pairs) > _MOST_ROWS:
        return too_long
    if is_random:
        return [
            *subject,
            " equal to ",
            *listing([*_math(point), " with probability ", *_math(mass)] for point, mass in pairs),
        ]
    return [*subject, " with mass ", *listing([*_math(mass), " at ", *_math(point)] for point, mass in pairs)]


def _function(subject: Prose, table: Compound) -> Prose:
    pairs = [(image, point) for point, image in rows(table)]
    if len({image for image, _ in pairs}) == 1 and len(pairs) > _MOST_ROWS and _fits(pairs[0][0]):
        return [*subject, " equal to ", *_math(pairs[0][0]), " at each point that the claim reads"]
    if len(pairs) > _IN_A_PHRASE and (found := _table(subject, pairs, " at ")):
        return found
    if len(pairs) > _MOST_ROWS or not _fits(table):
        return [*subject, f" from a table of {counted(len(pairs), 'value')} (too long to list here)"]
    return [*subject, " equal to ", *listing([*_math(image), " at ", *_math(point)] for image, point in pairs)]


def _entries(name: Term, table: Compound, otherwise: str) -> Prose:
    """x_0 = (1, 0), x_1 = (0, 1), and how the sequence goes on."""
    subject = variable(name.name, name.sort.result, name.hint) if name.sort.domain == OUTCOME else name
    items = []
    for index, value in rows(table):
        indices = index if isinstance(index, tuple) else (index,)
        if not all(isinstance(each, Fraction) for each in indices):
            return [*_function([name], table), f", and otherwise {otherwise}"]
        entry = subject(*map(as_term, indices))
        if isinstance(value, Compound) and value.shape == Shape.FORMULA:
            point, value = value.parts
            entry = entry(*(point if isinstance(point, tuple) else (point,)))  # type: ignore[arg-type]
        items.append(_equated(entry, value))
    if not items:
        return [name, f" {otherwise}" if otherwise != "0" else " equal to 0"]
    return [*separated(items, ", "), ", with ", name, f" otherwise {otherwise}"]


def _described(names: tuple[Term, ...], value: Value) -> Prose:
    subject: Prose = _math(names if names[1:] else names[0]) if names else ["every space"]
    is_random = any(name.sort.parts[:1] == (OUTCOME,) for name in names)
    match value:
        case Compound(Shape.FORMULA, (point, body)) if (formula := _term(body)) is not None:
            if isinstance(point, tuple) and names[0].sort.domain.kind != "tuple":  # one argument after another
                return _equated(names[0](*point), formula)  # type: ignore[arg-type]
            return [Binding(names[0], bind(point, formula))]  # type: ignore[arg-type]
        case Compound(Shape.FORMULA, (point, body)):
            return _equated(names[0](*(point if isinstance(point, tuple) else (point,))), body)  # type: ignore[arg-type]
        case Compound(Shape.SPARSE | Shape.AS_REQUIRED as shape, (Compound() as table,)):
            return _entries(names[0], table, "0" if shape == Shape.SPARSE else "as the hypotheses require")
        case Compound(Shape.WHOLE_SPACE):
            return [*subject, " to be the whole space"]
        case Compound(Shape.EXCEPT, (formula_, other, Term() as when)):
            return [*_described(names, formula_), ", but ", *_math(other), " for ", when]
        case Compound(Shape.LAW, (_, *_)):
            return _law(names if names[1:] else names[0], value, is_random)
        case Compound(Shape.TABLE, (_, *_)):
            return _function(subject, value)
        case Compound(Shape.DRAW, (kind, tuple() as parameters)):
            with_values = [" with parameter" + "s" * bool(parameters[1:]) + " ", *listing(map(_math, parameters))]
            return [*subject, f" an independent {kind} variable", *with_values]
        case Compound(Shape.PARETO, (_, index)):
            return [
                *subject,
                " an independent Pareto variable on ",
                Symbols(sign(r"[1,\infty)"), "[1, ∞)"),
                " of index ",
                *_math(index),
            ]
        case Compound(Shape.CONSTANT, (entry,)):
            return [*subject, " equal to ", *_math(entry), " at every index"]
        case Compound(Shape.LAW_OF | Shape.RECURSIVE | Shape.REAL_LINE | Shape.UNDEFINED | Shape.INDESCRIBABLE):
            return [*subject, " to be ", *_math(value)]
        case str() if value not in _TYPED:
            return [*subject, " to be ", value]
    if not _fits(value):
        return [*subject, " with a value that is too long to list here"]
    if (term := _term(value)) is not None and len(names) == 1:
        return [Binding(names[0], term)]
    is_law = is_random or names[0].sort.kind == "law"
    if (
        is_law
        and isinstance(value, Compound)
        and value.shape == Shape.SEQUENCE
        and all(isinstance(leaf, Fraction | Digits | str) for leaf in _leaves(value))
    ):
        return [*subject, " with the masses ", *_math(value)]  # an example may give a joint law as a matrix
    return _equated(names if names[1:] else names[0], value)


def assignments(point: Iterable[Assignment]) -> Prose:
    """The equations come first, and then what takes words."""
    items = [_described(*entry) for entry in point]
    long = [item for item in items if re.search(" (at|with|to|on|an) ", plain_text(item))]
    short = [item for item in items if item not in long]
    if any(re.search(", | and ", plain_text(item)) for item in long):
        return listing([*([separated(short, ", ")] if short else []), *long], ";" if items[2:] else ",")
    return listing([*short, *long])
