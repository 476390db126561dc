"""A paper as chains of steps, each with its readings and with the reasons to doubt a counterexample."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from pathlib import Path
from typing import Any

from ...language import notation
from ...language.errors import InputError, Place
from ...language.statements import Reason, Step, lone_claim
from ...language.terms import EULER, Term, conjunction, node, number
from ..declarations import as_integers, family_ranges
from ..scope import distinct_variants
from ..syntax import Syntax
from . import symbols
from .directives import Directive, read_annotations
from .displays import Statement
from .expansion import Expander
from .formulas import parse_formula, unparse
from .hypotheses import Entry, as_hypotheses
from .meaning import Reading
from .names import mentions, name_of, scripts
from .outline import Display, Frame, Outline
from .setting import Built, Setting, counting_names
from .tokens import Token

MAX_READINGS = 8


@dataclass(frozen=True)
class Variant:
    """One honest reading of a relation."""

    step: Step
    choices: tuple[str, ...] = ()


@dataclass(eq=False)
class Relation:
    """One relation symbol. Without `variants` it could not be read, and `problem` says why."""

    id: str
    place: Place
    text: str = ""
    variants: list[Variant] = field(default_factory=list)
    problem: str = ""
    is_annotated: bool = False  # a `given` is in scope
    inferred: tuple[Term, ...] = ()  # those of the hypotheses that no comment states
    in_prose: tuple[Term, ...] = ()  # conditions in the text, on names that comments speak for
    opaque: tuple[str, ...] = ()  # the parts that were taken as real numbers without knowing what they are
    notes: list[str] = field(default_factory=list)  # what else the reading took for granted
    doubts: list[str] = field(default_factory=list)  # why a counterexample may not be one
    names: frozenset[str] = frozenset()
    cites: list[tuple[str, tuple[tuple[str, Term], ...]]] = field(default_factory=list)  # `by \eqref`, with values
    advice: list[str] = field(default_factory=list)  # directives that would settle a doubt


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

    outline.read(tokens(), annotations.everywhere)
    annotations.require_all_used()
    return _Assembler(outline).paper()


def _relevant(entries: Sequence[Entry], names: set[str]) -> tuple[list[Entry], list[Entry]]:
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
    while more := [e for e in usable if e not in chosen and not reached.isdisjoint(_handles(e))]:
        chosen.update(more)
        reached.update(*(entry.names for entry in more))
    return [entry for entry in usable if entry in chosen], [entry for entry in overridden if entry.names & reached]


def _handles(entry: Entry) -> set[str] | frozenset[str]:
    """The names through which a formula comes to depend on this entry."""
    return {entry.defined_name, entry.defined_name.partition("_")[0]} if entry.target is not None else entry.names


class _Assembler:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.result = outline, Paper(skipped=list(outline.expander.unfollowed))
        self.distinct = distinct_variants(outline.letters)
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
        for display in self.outline.displays:
            for symbol in _relation_symbols(display):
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
        used, overridden = _relevant([*display.entries, *display.local[id(statement)]], names)
        base = display.log_base.text if display.log_base else ""
        reading = Reading(
            is_strict=False,
            is_annotated=display.is_annotated,
            log_base=None if not base else EULER if base == "e" else number(int(base)),
            bare_letters=frozenset(self.outline.letters),
        )
        reader = _ChainReader(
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
    premises, premise = [], statement.premise
    while premise is not None and not statement.is_equivalent and len(premises) < 20:
        premises, premise = [premise, *premises], premise.premise
    for condition in (*statement.conditions, *premises):
        try:
            parts = as_hypotheses(parse_formula(condition.tokens))
            entries += [Entry(part, part.place, is_inferred=True) for part in parts if not name_of(part)]
        except InputError:
            doubts.append("a condition beside it could not be read")
    return entries, doubts


class _ChainReader:
    def __init__(self, setting: Setting, display: Display, statement: Statement, overridden: list[Entry]) -> None:
        self.setting, self.display, self.statement, self.overridden = setting, display, statement, overridden
        self.alternatives: dict[frozenset[tuple[str, int]], Setting] = {frozenset(): setting}

    def read(
        self,
        relation: Relation,
        symbol: Token,
        left: Syntax | InputError,
        right: Syntax | InputError,
        marks: list[tuple[Directive, list[Entry]]],
        tag: str,
    ) -> None:
        try:
            if isinstance(left, InputError) or isinstance(right, InputError):
                raise left if isinstance(left, InputError) else right  # type: ignore[misc]
            relation.text, relation.names = (
                f"{unparse(left)} {symbol.text} {unparse(right)}",
                frozenset(mentions(left, right)),
            )
            if symbol.text not in symbols.COMPARISONS:
                raise InputError(f"`{symbol.text}` is not an exact relation between numbers", symbol.place)
            step, met = self._step(self.setting, relation, symbol, left, right)
        except InputError as error:
            relation.problem = error.message + (
                f" (line {error.place.line}, column {error.place.column})" if error.place and error.place.line else ""
            )
            if undefined := re.match(r"`(\\[A-Za-z]+)` is not defined", error.message):
                relation.advice.append(f"read {undefined[1]}{{#1}} as ...")
            return
        self._describe(relation, step, left, right)
        steps = {(step.given, step.claim): Variant(step, tuple(readings[0] for readings in met.values()))}
        combinations = list(islice(product(*(range(len(readings)) for readings in met.values())), 1, MAX_READINGS + 1))
        relation.doubts += ["it has too many readings to try"] if len(combinations) == MAX_READINGS else []
        for combination in combinations[: MAX_READINGS - 1]:
            choices = frozenset((text, n) for text, n in zip(met, combination, strict=True) if n)
            try:
                if choices not in self.alternatives:
                    self.alternatives[choices] = self.setting.choosing(dict(choices))
                other, _ = self._step(self.alternatives[choices], relation, symbol, left, right)
            except InputError:
                continue
            described = tuple(readings[n] for readings, n in zip(met.values(), combination, strict=True))
            steps.setdefault((other.given, other.claim), Variant(other, described))
        options = self._marked(relation, marks, step)
        tag = tag if re.fullmatch(r"[\w.*']{1,8}", tag) and not tag.isalpha() else ""
        relation.variants = [
            Variant(replace(each.step, tag=tag, **options), each.choices * (len(steps) > 1)) for each in steps.values()
        ]

    def _step(
        self, setting: Setting, relation: Relation, symbol: Token, left: Syntax, right: Syntax
    ) -> tuple[Step, dict[str, tuple[str, ...]]]:
        sides = []
        for formula in (left, right):
            built = setting.side(formula)
            if not isinstance(built, Built):
                raise built
            sides.append(built)
        terms = [side.term for side in sides]
        if terms[0].sort.is_numeric != terms[1].sort.is_numeric and symbol.text == "=":
            written = (left, right)[terms[0].sort.is_numeric]
            raise written.error(f"`{unparse(written)}` is not a number, and the other side is")
        claim = node(symbols.COMPARISONS[symbol.text], *terms)
        if self.statement.is_equivalent and self.statement.premise is not None:
            if len(self.statement.relations) > 1:
                raise InputError("a chain on one side of `\\iff` is not checked", symbol.place)
            claim = notation.iff(setting.builder.term(parse_formula(self.statement.premise.tokens)), claim)
        stated = _connected(setting.hypotheses, claim)
        ranges = family_ranges([term for _, term in stated], claim)
        norms = _norms(setting, conjunction([claim, *(term for _, term in stated)]))
        counts = set().union(*map(counting_names, (claim, *(term for _, term in stated))))
        given = [as_integers(term, counts) for term in (*(term for _, term in stated), *ranges, *norms)]
        if setting is self.setting:
            relation.inferred = tuple(
                as_integers(term, counts) for term in (*(t for entry, t in stated if entry.is_inferred), *ranges)
            )
            relation.notes += [f"{each.name} as an integer" for each in sorted(counts, key=lambda each: each.name)]
            relation.in_prose = tuple(as_integers(term, counts) for term in self._overridden() if term not in given)
        step = lone_claim(relation.id, dict.fromkeys(given), as_integers(claim, counts), relation.place)
        return step, setting.met | sides[0].met | sides[1].met

    def _overridden(self) -> list[Term]:
        if not self.overridden:
            return []
        setting = Setting([*self.setting.entries, *self.overridden], (), self.setting.reading, self.setting.distinct)
        return [term for entry, term in setting.hypotheses if entry in self.overridden]

    def _describe(self, relation: Relation, step: Step, left: Syntax, right: Syntax) -> None:
        """Says what the reading took for granted, and why a counterexample to it may be none to the paper."""
        setting, reading = self.setting, self.setting.reading
        free = step.claim.free.union(*(term.free for term in step.given))
        operators = {part.op for part in step.claim.subterms()}
        relation.opaque = tuple(
            dict.fromkeys(unparse(written) for symbol, written in reading.opaque.items() if symbol in step.claim.free)
        )
        hidden = [unparse(written) for symbol, written in reading.opaque.items() if symbol in free]
        relation.doubts += [f"it is not known what `{text}` is" for text in hidden[:3]]
        functions = [
            name_of(written)
            for symbol, written in reading.opaque.items()
            if symbol in step.claim.free and symbol.name[0] != "⟦"
        ]
        relation.advice += [f"let {each}(x) = ..." for each in functions]
        for each in sorted(free - reading.opaque.keys(), key=lambda each: each.name):
            guess = reading.guesses.get(each.name) or reading.guesses.get(each.name + "_")
            if guess == each.sort:
                kind = _kind(each)
                relation.notes.append(f"{each.name} as {kind[1]}")
                relation.doubts.append(f"nothing declares {each.name}, which was taken as {kind[1]}")
                relation.advice += [f"given {kind[0]}({each.name})"] if kind[0] else []
        for op, text in reading.conventions.items():
            if op in operators:
                relation.notes.append(text)
                relation.doubts += [f"it was read with {text}"] if op == "limit" or not relation.is_annotated else []
        shown = {part.data.name for part in step.claim.subterms() if part.op == "named"}
        relation.notes += [
            f"{key} as defined on line {entry.place.line}"
            for key, entry in setting.definitions.items()
            if key in shown and not entry.is_comment
        ]
        relation.doubts += [
            f"the definition of {key} is taken from the text"
            for key, entry in setting.definitions.items()
            if key in shown and entry.is_inferred and entry.place.line < self._nearby()
        ]
        names = {each.name for each in free} | shown | relation.names - ({"e", "pi"} - self.display.named.keys())
        commented = {name for entry in setting.entries if entry.is_comment for name in entry.names}
        spoken = commented.union(*(entry.names for entry in setting.entries if entry not in setting.unread))
        unsure = {name: place for name, place in self.display.described.items() if name not in commented}
        unsure |= {name: entry.place for entry in setting.unread for name in entry.names - commented}
        if not relation.is_annotated:
            unsure = {name: place for name, place in self.display.named.items() if name not in spoken} | unsure
            relation.doubts += _doubts_from_form(step, left, right, is_alone=len(self.statement.relations) == 1)
        relation.doubts += [
            f"line {unsure[name].line} says more about {name}" for name in sorted(names & unsure.keys())
        ][:3]

    def _nearby(self) -> int:
        """The first line of the environment, or of the passage, that the display stands in."""
        starts = [frame.place.line for frame in self.display.frames if frame.kind]
        return min(starts, default=self.display.place.line - 15)

    def _marked(self, relation: Relation, marks: list[tuple[Directive, list[Entry]]], step: Step) -> dict[str, Any]:
        reasons = []
        counts = {notation.real(each.name) for each in step.claim.free if each.sort.kind == "integer"}
        for directive, entries in marks:
            values = tuple(
                (self.setting.scope.key(e.defined_name), as_integers(self.setting.builder.term(e.formula), counts))
                for e in entries
            )
            cited = (
                re.split(r"\s+with\s+", directive.text, maxsplit=1, flags=re.IGNORECASE)[0]
                if directive.keyword == "by"
                else ""
            )
            for labels in re.findall(r"\\\w*ref\s*\{(.*?)\}", cited):
                relation.cites += [(label.strip(), values) for label in labels.split(",")]
            for words in re.split(r",|\band\b", re.sub(r"(\w+[ ~])?\(?\\\w*ref\s*\{.*?\}\)?", "", cited)):
                if spelt := re.sub(r"[\s-]+", "_", words.strip(" .").lower()):
                    reasons.append(Reason(spelt, values))
        return {"reasons": tuple(reasons), "assumed": any(directive.keyword == "assume" for directive, _ in marks)}


def _kind(guessed: Term) -> tuple[str, str]:
    """The declaration that would say so, and the words for it."""
    sort = guessed.sort
    if sort.kind == "law":
        return "distribution", "a probability law"
    if sort.result.kind == "proposition":
        return "event", "an event"
    if sort.domain.kind == "outcome":
        return ("random", "a random variable") if sort.result.is_numeric else ("", "a sequence of random variables")
    return "sequence", "a sequence"


def _connected(hypotheses: list[tuple[Entry, Term]], claim: Term) -> list[tuple[Entry, Term]]:
    """Every comment's hypothesis, and those from the text that share a name with the claim, at any remove."""
    reached, count = set(claim.free), 0
    while count < len(reached):
        count = len(reached)
        reached.update(*(term.free for _, term in hypotheses if not term.free.isdisjoint(reached)))
    return [(entry, term) for entry, term in hypotheses if not entry.is_inferred or not term.free.isdisjoint(reached)]


def _norms(setting: Setting, statement: Term) -> list[Term]:
    """Whatever is inside, a norm and the size of a set are not negative."""
    found = []
    for symbol, written in setting.reading.opaque.items():
        if symbol in statement.free and symbol.sort.is_numeric and scripts(written)[0].text in ("‖‖", "||"):
            found.append(symbol >= 0)
    return found


def _doubts_from_form(step: Step, left: Syntax, right: Syntax, *, is_alone: bool) -> list[str]:
    """Without comments, some relations look like a fact about particular quantities, not about all numbers."""
    claim = step.claim
    if any(not free.sort.is_numeric for free in claim.free):
        return ["what the text says of its random variables, laws and functions is not read"]
    if claim.op not in symbols.COMPARISONS.values():
        return []
    ours, theirs = (side.free for side in claim.args)
    linked = any(len(term.free) > 1 and not term.free.isdisjoint(ours ^ theirs) for term in step.given)
    if claim.op == "eq" and any(
        part.kind == "num" and "." in part.text for side in (left, right) for part in side.walk()
    ):
        return ["its decimals may be rounded"]
    if claim.op == "ne" or (claim.op == "eq" and ours != theirs and (is_alone or not linked)):
        return ["it may be an equation that fixes a name, rather than an identity"]
    if not linked and (
        not (ours <= theirs or theirs <= ours)
        or (ours != theirs and any(side.op in ("var", "num") for side in claim.args) and not step.given)
    ):
        return ["it may be a condition on its names, rather than true of all values"]
    return []
