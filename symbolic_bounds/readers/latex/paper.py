"""A paper as chains of steps, each with its readings and with the reasons to doubt a counterexample."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ...language.errors import InputError, Place
from ...language.terms import EULER, number
from ..scope import distinct_variants
from ..syntax import Syntax
from . import symbols
from .directives import Directive, read_annotations
from .displays import Statement
from .expansion import Expander
from .formulas import parse_formula
from .hypotheses import Entry, as_hypotheses
from .kinds import kinds_of
from .names import mentions, name_of
from .outline import Outline
from .reading import Reading
from .relations import ChainReader, Relation
from .roles import Display, Frame
from .setting import Setting
from .tokens import Token


@dataclass(eq=False)
class Chain:
    relations: list[Relation]
    start: Place  # of its display
    section: Frame
    statement_of: Frame | None = None
    proof_of: Frame | None = None
    references: tuple[str, ...] = ()  # labels that the text around it refers to
    is_tentative: bool = False  # the wording makes it a goal or a condition


@dataclass
class Paper:
    chains: list[Chain] = field(default_factory=list)
    skipped: list[tuple[Place, str]] = field(default_factory=list)
    labels: dict[str, list[Relation]] = field(default_factory=dict)  # empty for what is no step
    displays: list[Place] = field(default_factory=list)

    @property
    def relations(self) -> list[Relation]:
        return [relation for chain in self.chains for relation in chain.relations]


def read_paper(
    path: str | Path,
    *,
    root: str | Path | None = None,
    main: str | Path | None = None,
    hypotheses: str | Path | None = None,
) -> Paper:
    """`main` is the file whose preamble a chapter needs; `hypotheses` holds directives that are not in the source."""
    annotations = read_annotations(Path(hypotheses) if hypotheses else None)
    expander = Expander(Path(root) if root else Path(main or path).parent, annotations)
    outline = Outline(expander)

    def tokens() -> Iterator[Token]:
        if main and Path(main).resolve() != Path(path).resolve():
            yield from expander.document(Path(main), preamble_only=True)
        yield from expander.document(Path(path))

    with _without_collection():
        outline.read(tokens(), annotations.everywhere)
        annotations.require_all_used()
        return _Assembler(outline).paper()


@contextmanager
def _without_collection() -> Iterator[None]:
    """Nearly all that reading allocates stays, so the collector would only walk it again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _relevant(entries: Sequence[Entry], names: set[str], described: set[str]) -> tuple[list[Entry], list[Entry]]:
    """The entries to use, and the prose's conditions on names that comments speak for."""
    commented = {name for entry in entries if entry.is_comment for name in entry.names}
    usable, overridden = [], []
    for entry in entries:
        is_declared = entry.formula.kind == "call" and entry.target is None
        if not entry.is_inferred or not (entry.defined_name in commented or entry.names <= commented):
            usable.append(entry)
        elif entry.target is None and len(entry.names) > 1 and not is_declared:
            overridden.append(entry)
    reached, chosen = set(names), {entry for entry in usable if entry.is_comment}
    reached.update(*(entry.names for entry in chosen))
    # A definition matters to what mentions its name, and to its own names if something is said about it.
    constrained = described.union(*(entry.names for entry in usable if entry.target is None))
    handles = {
        entry: entry.names
        if entry.target is None or entry.defined_name in constrained
        else {entry.defined_name, entry.defined_name.partition("_")[0]}
        for entry in usable
    }
    while more := [e for e in usable if e not in chosen and not reached.isdisjoint(handles[e])]:
        chosen.update(more)
        reached.update(*(entry.names for entry in more))
    return [entry for entry in usable if entry in chosen], [entry for entry in overridden if entry.names & reached]


class _Assembler:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.result = outline, Paper(skipped=list(outline.expander.unfollowed))
        self.distinct = distinct_variants(outline.letters)
        self.letters = frozenset(outline.letters)
        self.ids: set[str] = set()
        self.marks = self._place_marks()
        self.last_side: Syntax | InputError | None = None

    def paper(self) -> Paper:
        for display in self.outline.displays:
            self.result.displays.append(display.place)
            self._display(display)
        statements: dict[Frame | None, list[Relation]] = {}
        for chain in self.result.chains:
            statements.setdefault(chain.statement_of, []).extend(chain.relations)
        for label, frame in self.outline.labels.items():
            self.result.labels.setdefault(label, statements.get(frame, []))
        for relation in self.result.relations:
            for label, _ in relation.cites:
                if label not in self.result.labels:
                    relation.doubts.append(f"it cites `{label}`, which is no label of the files that were read")
        return self.result

    def _place_marks(self) -> dict[Token, list[tuple[Directive, list[Entry]]]]:
        """A mark is for the relations on its line; failing that, for the one whose side it follows."""
        by_line: dict[tuple[str, int], list[Token]] = {}
        for symbol in (symbol for each in self.outline.displays for symbol in _relation_symbols(each)):
            by_line.setdefault((symbol.file, symbol.line), []).append(symbol)
        placed: dict[Token, list[tuple[Directive, list[Entry]]]] = {}
        for directive, line, values, display in self.outline.marks:
            marked = by_line.get((line.file, line.line), [])
            if not marked:
                near = (
                    each
                    for each in self.outline.displays
                    if each.place.file == line.file and each.place.line - 1 <= line.line <= each.end.line
                )
                around = display or next(near, None)
                symbols_there = _relation_symbols(around) if around else []
                before, after = (
                    [s for s in symbols_there if s.line < line.line],
                    [s for s in symbols_there if s.line > line.line],
                )
                is_alone = around is not None and line.line not in around.lines
                marked = (after[:1] or before[-1:]) if is_alone else (before[-1:] or after[:1])
            if not marked:
                raise InputError(f"`sb: {directive.keyword}` belongs on the line of a step", directive.place)
            for symbol in marked:
                placed.setdefault(symbol, []).append((directive, values))
        return placed

    def _display(self, display: Display) -> None:
        before = len(self.result.chains), len(self.result.skipped)
        rows: list[tuple[int, Relation]] = []
        for statement in display.layout.statements:
            role = display.roles.get(id(statement), "")
            if any(other.premise is statement for other in display.layout.statements) and statement.premise is None:
                role = role or "premise of an implication"
            links = [
                n for n, at in enumerate(statement.relations) if statement.tokens[at].text in symbols.STEP_RELATIONS
            ]
            is_definition = role.startswith("definition")
            skipped = [
                n
                for n in links
                if role
                and (
                    not is_definition
                    or role == f"definition {n}"
                    or statement.tokens[statement.relations[n]].text in symbols.DEFINING
                )
            ]
            why = {"condition": "side condition", "remark": "remark"}.get(role, "definition" if is_definition else role)
            self.result.skipped += [(statement.tokens[statement.relations[n]].place, why) for n in skipped]
            if steps := [n for n in links if n not in skipped]:
                relations = self._chain(display, statement, steps)
                rows += [(statement.rows[n], relation) for n, relation in zip(steps, relations, strict=True)]
            if statement.role == "claim" and statement.relations:
                self.last_side = display.sides[id(statement)][-1]
        for row, label in display.layout.labels:
            on_row = [relation for at, relation in rows if at == row] or [
                relation for at, relation in rows if at < row
            ][-1:]
            self.result.labels[label] = on_row if len(display.layout.labels) > 1 else [relation for _, relation in rows]
        if before == (len(self.result.chains), len(self.result.skipped)):
            marked = "marked `skip`" in display.roles.values()
            why = (
                display.problem.message
                if display.problem
                else "marked `skip`"
                if marked
                else "no equation or inequality"
            )
            self.result.skipped.append((display.place, why))

    def _identifier(self, place: Place) -> str:
        identifier = f"{Path(place.file).name}:{place.line}:{place.column}"
        while identifier in self.ids:
            identifier += "'"
        self.ids.add(identifier)
        return identifier

    def _chain(self, display: Display, statement: Statement, links: list[int]) -> list[Relation]:
        sides, doubts = list(display.sides[id(statement)]), [*statement.doubts]
        if not statement.sides[0] and self.last_side is not None and statement is display.layout.statements[0]:
            sides[0] = self.last_side
            doubts.append("its left side is taken from the display before")
        entries, unread = _conditions(statement)
        doubts += unread
        formulas = [side for side in sides if isinstance(side, Syntax)]
        values = [
            entry
            for at in statement.relations
            for _, given in self.marks.get(statement.tokens[at], ())
            for entry in given
        ]
        names = mentions(*formulas, *(entry.formula for entry in (*entries, *values)))
        used, overridden = _relevant([*display.entries, *display.local[id(statement)]], names, set(display.described))
        base = display.log_base.text if display.log_base else ""
        reading = Reading(
            is_strict=False,
            is_annotated=display.is_annotated,
            log_base=None if not base else EULER if base == "e" else number(int(base)),
            bare_letters=self.letters,
            kinds=kinds_of(
                [*formulas, *(part for entry in (*used, *entries) for part in entry.formulas)], display.kinds
            ),
        )
        reader = ChainReader(
            Setting.settled([*used, *entries], formulas, reading, self.distinct), display, statement, overridden
        )
        relations = []
        for n in links:
            symbol = statement.tokens[statement.relations[n]]
            relation = Relation(self._identifier(symbol.place), symbol.place, is_annotated=reading.is_annotated)
            relation.doubts += [*doubts, *display.doubts]
            reader.read(
                relation,
                symbol,
                sides[n],
                sides[n + 1],
                self.marks.get(symbol, []),
                display.layout.tags.get(statement.rows[n], ""),
            )
            relations.append(relation)
        inner = next(
            (
                frame
                for frame in reversed(display.frames)
                if frame.is_statement or frame.kind == "proof" or frame.proves
            ),
            None,
        )
        self.result.chains.append(
            Chain(
                relations,
                display.place,
                display.frames[1],
                inner if inner and inner.is_statement else None,
                inner.proves if inner else None,
                tuple(display.references),
                bool(display.doubts or statement.doubts),
            )
        )
        return relations


def _relation_symbols(display: Display) -> list[Token]:
    return [each.tokens[at] for each in display.layout.statements if each.role == "claim" for at in each.relations]


def _conditions(statement: Statement) -> tuple[list[Entry], list[str]]:
    """The hypotheses that the display itself states, and the doubts that come of those that cannot be read."""
    entries, doubts = [], []
    premises, premise = list[Statement](), statement.premise
    while premise is not None and not statement.is_equivalent and len(premises) < 20:
        premises, premise = [premise, *premises], premise.premise
    for condition in (*statement.conditions, *premises):
        try:
            parts = as_hypotheses(parse_formula(condition.tokens))
            entries += [Entry(part, part.place, is_inferred=True) for part in parts if not name_of(part)]
        except InputError:
            doubts.append("a condition beside it could not be read")
    return entries, doubts
