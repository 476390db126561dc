"""Shorthand that is spelt out before a chain is read: `P_n f`, the coordinates of a vector, and a bounded loss."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from ....syntax import Syntax, bracket, call, compare, name
from ...prose.properties import OF_FUNCTIONS
from ...prose.vocabulary import INDEX_LETTERS
from ...syntax.formulas import NOTHING
from ...syntax.hypotheses import Entry
from ...syntax.names import bound_in, factors, is_enclosure, is_symbol, mentions, name_of, run_of, scripts, without
from ...syntax.samples import entry_of, rewritten, subscripted
from ...syntax.signs import shows_arrays
from ..sample_table import COORDINATE, Samples

Change = Callable[[Syntax], Syntax]


def _everywhere(
    change: Change, entries: Sequence[Entry], formulas: Sequence[Syntax]
) -> tuple[list[Entry], list[Syntax]]:
    changed = [(each, rewritten(each.formula, change)) for each in entries]
    kept = [each if formula is each.formula else replace(each, formula=formula) for each, formula in changed]
    return kept, [rewritten(each, change) for each in formulas]


def usual_averages(law: Syntax, stem: Syntax, size: Syntax) -> list[tuple[Syntax, Syntax]]:
    """`Pf` and `P_n f`, each with its meaning."""
    f, index, mean, total = (Syntax("symbol", (), text, law.place) for text in ("f", "i", "\\mathbb{E}", "\\sum"))
    one = Syntax("num", (), "1", law.place)
    head = Syntax("script", (total, compare(index, "eq", one), size), "", law.place)
    average = run_of([Syntax("frac", (one, size), "", law.place), head, f, bracket(entry_of(stem, index))])
    first = run_of([mean, bracket(run_of([f, bracket(entry_of(stem, one))]), ends="[]")])
    return [(run_of([law, f]), first), (run_of([entry_of(law, size), f]), average)]


def with_operators(entries: Sequence[Entry], formulas: Sequence[Syntax]) -> tuple[list[Entry], list[Syntax]]:
    """`Pf`, `P_n g` and `(P - P_n) f`, where the text says what they stand for."""
    found = {each: each.formula.arguments for each in entries if each.formula.callee == "averages"}
    bodies = {use.parts[0]: (name_of(use.parts[1]), body) for use, body in found.values()}

    def applied(head: Syntax, function: Syntax) -> Syntax | None:
        if head.bare.kind == "sum":
            terms = [applied(each, function) for each in head.bare.parts]
            return bracket(replace(head.bare, parts=tuple(filter(None, terms)))) if all(terms) else None
        key, body = bodies.get(head, ("", NOTHING))
        is_function = name_of(scripts(function)[0])[:1] in tuple("fgh") and bool(name_of(function))
        if not key or not is_function or not bound_in(body).isdisjoint(mentions(function)):
            return None
        return bracket(rewritten(body, lambda part: function if name_of(part) == key else part))

    def change(run: Syntax) -> Syntax:
        for at, (head, function) in enumerate(pairwise(factors(run))):
            if not any(map(is_enclosure, run.parts[at + 2 : at + 3])) and (value := applied(head, function)):
                return rewritten(run_of([*run.parts[:at], value, *run.parts[at + 2 :]]), change)
        return run

    rebound = set().union(*map(bound_in, formulas)) if found else set()
    used = mentions(*bodies, *(body for _, body in bodies.values())) - {key for key, _ in bodies.values()}
    used -= set().union(*(bound_in(body) for _, body in bodies.values()))
    others = [each for each in entries if each not in found]
    if not found or len(bodies) < len(found) or rebound & used:
        return others, list(formulas)
    return _everywhere(change, others, formulas)


class _Coordinates:
    """Vectors that are only ever taken apart: a sample, and a member of a finite set."""

    def __init__(self, table: Samples, sets: Mapping[str, Syntax], formulas: Sequence[Syntax]) -> None:
        self.table, self.members = table, dict[str, Syntax]()  # with their dimensions
        for part in (part for each in formulas for part in each.walk() if part.text == "in"):
            if name_of(part.parts[1]) in sets and part.parts[0].kind == "symbol":
                key = name_of(part.parts[0])
                self.members |= dict.fromkeys((key, key.removesuffix("_bf")), sets[name_of(part.parts[1])])
        self.index = Syntax("symbol", (), "\\iota")

    def _size(self, vector: Syntax) -> Syntax | None:
        sample = self.table.wholes.get(name_of(vector), "")
        return self.members.get(name_of(vector)) or (
            None if sample in self.table.pairs else self.table.sizes.get(sample)
        )

    def _member(self, written: Syntax) -> Syntax:
        """By a name that shows no vector."""
        return name(name_of(written).removesuffix("_bf"), written.place)

    def _at(self, vector: Syntax, index: Syntax) -> Syntax:
        if name_of(vector) in self.members:
            return call(COORDINATE, vector.place, self._member(vector), index)
        return entry_of(self.table.letters[self.table.wholes[name_of(vector)]][0], index)

    def _product(self, first: Syntax, second: Syntax) -> Syntax | None:
        if (size := self._size(first)) is None or size != self._size(second):
            return None
        start = compare(self.index, "eq", Syntax("num", (), "1", size.place))
        head = Syntax("script", (Syntax("symbol", (), "\\sum", first.place), start, size), "", first.place)
        entries = [bracket(self._at(each, self.index)) for each in (first, second)]
        return bracket(run_of([head, entries[0], Syntax("symbol", (), "\\cdot", size.place), entries[1]]))

    def change(self, part: Syntax) -> Syntax:
        base, below, above = scripts(part)
        if part.text == "⟨⟩," and (product := self._product(*part.parts)):
            return product
        if base.text == "‖‖" and below.text == "2" and (square := self._product(base.parts[0], base.parts[0])):
            if above.text == "2":
                return square
            root = Syntax("sqrt", (square,), "", part.place)
            return root if above is NOTHING else Syntax("script", (bracket(root), NOTHING, above), "", part.place)
        for at, (first, second) in enumerate(pairwise(factors(part))):
            is_row = is_symbol(scripts(first)[2], "\\top") and scripts(first)[1] is NOTHING
            if is_row and (product := self._product(without(first, above=True), second)):
                return rewritten(run_of([*part.parts[:at], product, *part.parts[at + 2 :]]), self.change)
        if part.text == "in" and name_of(part.parts[0]) in self.members:
            return compare(self._member(part.parts[0]), "in", part.parts[1])
        if name_of(base) in self.members and below is not NOTHING and name_of(below) and not part.text:
            entry = bracket(self._at(base, below))
            return entry if above is NOTHING else Syntax("script", (entry, NOTHING, above), "", part.place)
        return part


def with_coordinates(
    entries: Sequence[Entry], formulas: Sequence[Syntax], table: Samples
) -> tuple[list[Entry], list[Syntax]]:
    """Inner products and Euclidean norms as sums, if that leaves no vector whole."""
    marks = [each for each in entries if each.formula.callee == "vectors"]
    sets = {name_of(each.formula.arguments[0]): each.formula.arguments[1] for each in marks}
    if not sets:
        return list(entries), list(formulas)
    vectors = _Coordinates(table, sets, [*formulas, *(each.formula for each in entries)])

    def only_describes(entry: Entry) -> bool:
        return entry.formula.callee == "sample" and name_of(entry.formula.arguments[0]) in vectors.members

    rest = [each for each in entries if each not in marks and not only_describes(each)]
    kept, sides = _everywhere(vectors.change, rest, formulas)
    parts = (part for each in (*sides, *(x for entry in kept for x in entry.formulas)) for part in each.walk())
    if any(part.kind == "symbol" and name_of(part) in vectors.members for part in parts) or any(
        map(shows_arrays, sides)
    ):
        return list(entries), list(formulas)
    place = marks[0].place
    return [replace(marks[0], formula=call("function", place, name(COORDINATE, place))), *kept], sides


def with_plain_subscripts(
    entries: Sequence[Entry], formulas: Sequence[Syntax], table: Samples
) -> tuple[list[Entry], list[Syntax]]:
    """A bold name for a sample, below a mean, is no sign that the chain has vectors."""

    def plain(part: Syntax) -> Syntax:
        key = table.wholes.get(name_of(part), "") if "_bf" in name_of(part) else ""
        return name(key, part.place) if table.wholes.get(key) == key else part

    def change(part: Syntax) -> Syntax:
        if part.kind != "script" or part not in subscripted(part)[:1]:
            return part
        below = rewritten(part.parts[1], plain)
        return part if below is part.parts[1] else replace(part, parts=(part.parts[0], below, part.parts[2]))

    return _everywhere(change, entries, formulas)


def _arity(key: str, formulas: Sequence[Syntax]) -> int:
    """0 unless the name is always applied, and to as many arguments."""
    pairs = (pair for formula in formulas for part in formula.walk() for pair in pairwise(factors(part)))
    shapes = [scripts(after)[0].text for head, after in pairs if name_of(head) == key and is_enclosure(after)]
    uses = sum(name_of(part) == key for formula in formulas for part in formula.walk())
    return len(shapes[0]) - 1 if len(shapes) == uses and len(set(shapes)) == 1 and shapes[0].rstrip(",") == "()" else 0


def _within_range(mark: Entry, others: Sequence[Entry], formulas: Sequence[Syntax]) -> list[Syntax]:
    """The range is stated at all points, so nothing else may be: a definition or a shape could contradict it."""
    function, *interval = mark.formula.arguments
    key, place = name_of(function), mark.place
    arity = _arity(key, [*formulas, *(each.formula for each in others)])
    is_general = any(
        each.defined_name == key or (key in each.names and each.formula.callee in ("forall", *OF_FUNCTIONS))
        for each in others
    )
    may_be_learnt = key[0].isupper() or "_" in key or (arity == 1 and not interval)
    has_arrays = any(map(shows_arrays, (*formulas, *(each.formula for each in others if key in each.names))))
    if not 0 < arity < 4 or is_general or may_be_learnt or has_arrays:
        return []
    points = [name(each, place) for each in "ξζχ"[:arity]]
    value = call(key, place, *points)
    bound = compare(call("abs", place, value), "le", name(f"bound_of_{key}", place))
    claim = compare(value, "in", interval[0]) if interval else bound
    return [call("function", place, function), call("forall", place, bracket(*points), claim)]


def _below_envelope(mark: Entry, others: Sequence[Entry]) -> list[Syntax]:
    (functions, *interval), place = mark.formula.arguments, mark.place
    if any(name_of(functions) in each.names and each.formula.callee == "forall" for each in others):
        return []
    member, point = Syntax("symbol", (), "f", place), name("ξ", place)
    value = run_of([member, bracket(point)])
    bound = compare(bracket(value, ends="||"), "le", name(f"bound_of_{name_of(functions)[0]}", place))
    claim = call("forall", place, point, compare(value, "in", interval[0]) if interval else bound)
    return [call("forall", place, name("f", place), compare(member, "in", functions), claim)]


def with_bounds(entries: Sequence[Entry], formulas: Sequence[Syntax]) -> list[Entry]:
    """A mark that cannot be stated stays, and is unread."""
    kept: list[Entry] = []
    for entry in entries:
        stated: list[Syntax] = []
        if entry.formula.callee in ("ranged", "enveloped"):
            others = [each for each in entries if each is not entry]
            is_ranged = entry.formula.callee == "ranged"
            stated = _within_range(entry, others, formulas) if is_ranged else _below_envelope(entry, others)
        kept += [replace(entry, formula=each) for each in stated] or [entry]
    return kept


def at_each_round(entries: Sequence[Entry], formulas: Sequence[Syntax]) -> list[Entry]:
    """`A_t \\in [K]` declares no single integer where the chain sums over the `A_t`: it is a statement about each."""
    kept = list(entries)
    for at, entry in enumerate(entries):
        subject = entry.formula.arguments[0] if entry.formula.callee == "integer" else NOTHING
        stem, _, letter = subject.text.rpartition("_") if subject.kind == "name" else ("", "", "")
        if stem and letter in INDEX_LETTERS:
            bodies = (*formulas, *(each.formula for each in entries if each.target))
            entered = ((part, body) for body in bodies for part in body.walk() if part.kind == "script")
            if base := next((x for x, body in entered if _runs(x, stem, bound_in(body))), None):
                member = entry_of(without(base, below=True), Syntax("symbol", (), letter, subject.place))
                kept[at] = replace(entry, formula=call("integer", subject.place, member))
                ranges = (
                    each.formula for each in entries if each.formula.text == "le le" and each.quote == entry.quote
                )
                ends = [
                    each.parts[::2]
                    for each in ranges
                    if each.parts[1] == member and letter not in mentions(*each.parts[::2])
                ]
                kept += [replace(entry, formula=compare(low, "le", high)) for low, high in ends]  # it is not empty
    return kept


def _runs(entry: Syntax, stem: str, bound: set[str]) -> bool:
    return name_of(entry.parts[1]) in bound and name_of(without(entry, below=True)) == stem
