"""A proof as running text: the lines that a textbook would show, and the sentences between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ...checking.explanation import Form, is_bookkeeping
from ...checking.results import Verdict
from ...language.definitions import expand
from ...language.signatures import COMPARISONS
from ...language.terms import Term
from ...library import catalogue
from . import statements
from .inline import plain_text
from .outline import Display, Entry, Line, Outline, is_substitution, letters
from .prose import Link, Prose, capitalised, each, sentence, separated
from .reasons import Because, Detail, Reasons, by_all, since_all

UNPROVED = {
    Verdict.TESTED: " is only tested numerically",
    Verdict.ASSUMED: " is assumed",
    Verdict.UNKNOWN: " could not be decided",
    Verdict.GAP: " has a gap",
    Verdict.REFUTED: " is false",
}
_STATEMENT_NAME = re.compile(r"\b(inequality|theorem|identity|formula|lemma|bound|rule|definition)\b")
_PLURALS = {"is": "are", "has": "have", "follows": "follow", "holds": "hold", "uses": "use"}
_DONE: Prose = ["This proves the claim."]
_UNNAMED = re.compile(r"\.step\d+$")
_ORDINARY_WORD = re.compile(r"A [a-z]|[A-Z][a-z]+[ ,]")  # not `Hölder's`, `X` or `Radon–Nikodym`


class Row(NamedTuple):
    claim: Term
    name: str  # the id that labels it
    mark: str  # the letter over its relation


@dataclass(frozen=True)
class Shown:
    rows: tuple[Row, ...]
    stop: str


class Argument:
    def __init__(self, outline: Outline, entry: Entry, detail: Detail) -> None:
        self.outline, self.entry, self.detail = outline, entry, detail
        self.reasons = Reasons(outline, entry)
        self._settled = [*entry.statement.step.given, entry.statement.step.claim]
        self._own = {line.step.id: line for line in entry.lines}

    def _cites(self, line: Line) -> list[str]:
        """The lines of this proof that its reasons name."""
        if line.result.verdict != Verdict.PROVED:
            return [reason.name for reason in line.step.reasons if reason.name in self._own]
        return [use.name for use in self.reasons.carriers(line) if use.name in self._own]

    def _is_plain(self, line: Line) -> bool:
        """Whether it is proved, and nothing outside this proof can know it by name."""
        step = line.step
        is_named = step.tag or step.note or not _UNNAMED.search(step.id) or step.id in self._cited_elsewhere
        return self.detail != Detail.FULL and line.is_sound and not is_named

    @cached_property
    def _cited_elsewhere(self) -> set[str]:
        others = (line for name, line in self.outline.lines.items() if self.outline.homes[name] is not self.entry)
        return {name for line in others for name in line.result.cites}

    @cached_property
    def _finite(self) -> dict[str, Line]:
        """The lines that only say that something is finite, which get a sentence at most."""
        if is_bookkeeping(expand(self.entry.statement.step.claim)):
            return {}
        lone = (display.lines[0] for display in self.entry.displays if len(display.lines) == 1)
        return {line.step.id: line for line in lone if self._is_plain(line) and is_bookkeeping(expand(line.step.claim))}

    @cached_property
    def _needed(self) -> set[str]:
        """Without what serves only the checks of finiteness."""
        served, wanted = set(self._finite), set[str]()
        for line in (self.entry.statement, *reversed(self.entry.lines)):
            is_needed = line.step.id in wanted or line.step.id not in served or not self._is_plain(line)
            (wanted if is_needed and line.step.id not in self._finite else served).update(line.result.cites)
            if is_needed:
                wanted.add(line.step.id)
        return wanted

    @cached_property
    def _summaries(self) -> dict[str, list[str]]:
        """A step that joins a chain's ends is not printed. It stands for the lines that it joins."""
        found = {}
        for line in (display.lines[0] for display in self.entry.displays if display.is_summary):
            joined = [fact.name for fact in line.step.context]
            keeps_number = line.step.tag and not _UNNAMED.search(joined[-1])
            if line.result.verdict == Verdict.PROVED and self.detail != Detail.FULL and not keeps_number:
                found[line.step.id] = joined
        return found

    @cached_property
    def displays(self) -> list[Display]:
        """A step that is declared wrong is no part of a proof."""
        is_printed = bool(self.entry.statement.step.erratum)
        return [
            replace(display, lines=tuple(self._merged(display.lines)))
            for display in self.entry.displays
            if (is_printed or not all(line.step.erratum for line in display.lines))
            and any(line.step.id in self._needed for line in display.lines)
            and display.lines[0].step.id not in (*self._finite, *self._summaries)
        ]

    def _is_algebra(self, line: Line) -> bool:
        return line.step.claim.op == "eq" and line.is_sound and not line.step.note and not self.reasons.carriers(line)

    def _merged(self, lines: Sequence[Line]) -> Iterator[Line]:
        """A line of algebra takes the place of the substitution, or the algebra, just above it."""
        direct = {
            name for line in self.entry.lines if line.step.id not in self._summaries for name in self._cites(line)
        }
        held = {*direct, *(names[-1] for names in self._summaries.values())}
        last, *rest = lines
        for line in rest:
            is_first = last.result is lines[0].result and is_substitution(last.result.step or last.step)
            can_go = self._is_plain(replace(last, step=replace(last.step, note=""))) and last.step.id not in held
            if (
                can_go
                and self._is_algebra(line)
                and line.step.id not in direct
                and last.step.claim.op in COMPARISONS
                and (is_first or self._is_algebra(last))
            ):
                claim = last.step.claim.with_args((last.step.claim.args[0], line.step.claim.args[1]))
                last = replace(last, step=replace(last.step, id=line.step.id, tag=line.step.tag, claim=claim))
            else:
                yield last
                last = line
        yield last

    @cached_property
    def _labels(self) -> dict[str, str]:
        """By a printed line's id. A chain's last line takes the id that its author gave to the whole."""
        labels = {line.step.id: line.step.id for display in self.displays for line in display.lines}
        for name, joined in self._summaries.items():
            if not _UNNAMED.search(name) and _UNNAMED.search(labels.get(joined[-1], "")):
                labels[joined[-1]] = name
        return labels

    def labels(self, name: str) -> list[str]:
        """The printed line that a step is, or the first and last of those that it joins."""
        found = [self._labels[each] for each in self._summaries.get(name, [name]) if each in self._labels]
        return list(dict.fromkeys(found[:1] + found[-1:]))

    def passages(self) -> Iterator[Prose | Shown]:
        marks = letters()
        shown = [line for display in self.displays for line in display.lines]
        finite = [
            line for name, line in self._finite.items() if name in self._needed and line.step.claim.op == "finite"
        ]
        yield statements.proof_notation(self.entry, [*shown, *finite])
        if finite:
            yield self._finiteness(finite)
        passages = [part for place, d in enumerate(self.displays) for part in self._display(d, place, marks)]
        yield from passages
        if (ending := self._ending()) != _DONE or not passages[-1]:  # a proof does not end on a display
            yield ending

    def _finiteness(self, lines: Sequence[Line]) -> Prose:
        local = dict.fromkeys(
            term for line in lines for term in line.step.given if term not in self.entry.statement.step.given
        )
        where = [" for ", *statements.conditions(list(local))] if local else []
        return ["One checks that ", *statements.finiteness([line.step.claim for line in lines]), *where, "."]

    def _told(self, line: Line) -> list[Because]:
        """Without the lines that are not printed."""
        told = self.reasons.told(line, self.detail)
        return [one for one in told if one.use.name not in self._own or self.labels(one.use.name)]

    def _note(self, line: Line) -> str:
        return "" if self.detail == Detail.TERSE else line.step.note.strip()

    def _clause(self, line: Line) -> Prose:
        """What follows a step's letter. It starts with a verb."""
        if line.result.verdict != Verdict.PROVED:
            return [UNPROVED[line.result.verdict]]
        if not (told := self._told(line)):
            return []
        if clauses := since_all(told):
            return [" holds because ", *clauses]
        first = told[0].noun[0]
        is_named = (
            len(told) == 1
            and told[0].use.form in (Form.FACT, Form.METHOD)
            and isinstance(first, Link)
            and _STATEMENT_NAME.search(first.text)
        )
        return [" is " if is_named else " follows from ", *by_all(told)]

    def _display(self, display: Display, place: int, marks: Iterator[str]) -> Iterator[Prose | Shown]:
        first, is_chain = display.lines[0], len(display.lines) > 1
        taking = self._taking(first)
        told = [line for line in display.lines if is_chain and not (taking and line is first)]
        clauses = {line.step.id: self._clause(line) for line in told}
        marked = {line.step.id: f"({next(marks)})" for line in told if clauses[line.step.id] or self._note(line)}
        yield self._opening(display, place, taking or ([] if is_chain else self._lead(first)))
        rows = (
            Row(line.step.claim, self._labels[line.step.id], marked.get(line.step.id, "")) for line in display.lines
        )
        where = _gathered([(mark, clauses[name]) for name, mark in marked.items() if clauses[name]])
        yield Shown(tuple(rows), "," if where else ".")
        if not is_chain and first.result.verdict != Verdict.PROVED:
            where = [f"This step{UNPROVED[first.result.verdict]}."]
        notes = (_noted(self._note(line), marked.get(line.step.id)) for line in display.lines if self._note(line))
        yield [*where, *(f" {note}" for note in notes)]

    def _taking(self, line: Line) -> Prose:
        """For a line that is an earlier one at chosen values."""
        told = self._told(line) if line.result.verdict == Verdict.PROVED else []
        if len(told) != 1 or told[0].use.name not in self._own or self.detail == Detail.FULL:
            return []
        values = self.reasons.chosen(line, told[0].use)
        return ["taking ", *values, " in ", self.reasons.link(told[0].use.name), " gives"] if values else []

    def _lead(self, line: Line) -> Prose:
        """A single relation needs no letter: its reason comes before it."""
        if line.result.verdict != Verdict.PROVED or not (told := self._told(line)):
            return []
        return ["since ", *clauses, ","] if (clauses := since_all(told)) else ["by ", *by_all(told), ","]

    def _opening(self, display: Display, place: int, lead: Prose) -> Prose:
        """A condition that the lead would only repeat is said once."""
        if display.local:
            if lead[:1] == ["since "] and any(term in lead for term in display.local):
                lead = []
            is_again = place > 0 and self.displays[place - 1].local == display.local
            lead = statements.under(display.local, lead, is_again)
        elif scope := statements.for_every([line.step.claim for line in display.lines], self._settled):
            lead = [*scope, " ", *lead] if lead else scope
        is_last = place == len(self.displays) - 1 > 1
        first, *rest = lead or [
            "we have" if place == 0 else "finally," if is_last else "next," if place % 2 else "also,"
        ]
        return [capitalised(str(first)), *rest]

    def _ending(self) -> Prose:
        line = self.entry.statement
        if line.result.verdict != Verdict.PROVED:
            return [f"The statement{UNPROVED[line.result.verdict]}."]
        told = self._told(line)
        if not self.displays:
            return (
                ["This follows from ", *by_all(told), "."] if told else [*self.reasons.because(line, self.detail), "."]
            )
        # Each display that it draws on is named once, by its range of lines if it is a chain.
        outside = [one for one in told if one.use.name not in self._own]
        own = [one for one in told if one.use.name in self._own]
        used = {label for one in own for label in self.labels(one.use.name)}
        drawn = [d for d in self.displays if any(self._labels[other.step.id] in used for other in d.lines)]
        last = self.displays[-1]
        ends = last.lines[0].step.claim.args[:1] + last.lines[-1].step.claim.args[1:]
        if (
            last in drawn
            and not last.local
            and (ends == line.step.claim.args or last.lines[0].step.claim == line.step.claim)
        ):
            return _DONE
        spans = [Because(own[0].use, self._span(display, used)) for display in drawn]
        return ["The claim follows from ", *by_all([*spans, *outside]), "."] if told else _DONE

    def _span(self, display: Display, used: set[str]) -> Prose:
        names = [line.step.id for line in display.lines if self._labels[line.step.id] in used]
        return separated(([self.reasons.link(name)] for name in dict.fromkeys((names[0], names[-1]))), "–")


def _noted(note: str, mark: str | None) -> str:
    if mark is None:
        return capitalised(sentence(note))
    is_name = any(note.split()[0] in fact.title.split() for fact in catalogue.facts().values())
    return f"In {mark}, " + sentence(note[0].lower() + note[1:] if _ORDINARY_WORD.match(note) and not is_name else note)


def _gathered(clauses: Sequence[tuple[str, Prose]]) -> Prose:
    """`where (a) is ..., and (b) and (c) follow from ...`."""
    groups: dict[str, tuple[Prose, list[str]]] = {}
    for mark, clause in clauses:
        groups.setdefault(plain_text(clause), (clause, []))[1].append(mark)
    said: list[Prose] = []
    for (verb, *rest), members in groups.values():
        plural = re.sub(r"^ (\w+)", lambda found: " " + _PLURALS.get(found[1], found[1]), str(verb))
        said.append([*each(members), verb if len(members) == 1 else plural, *rest])
    has_commas = any(isinstance(part, str) and re.search(",| and ", part) for clause in said for part in clause[1:])
    if len(said) > 1:
        said[-1].insert(0, "and ")
    return ["where ", *separated(said, "; " if has_commas else ", " if said[2:] else " "), "."] if said else []
