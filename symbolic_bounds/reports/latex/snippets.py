"""A theorem and its proof as an author would have typed them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...checking.results import Verdict
from ...language.errors import InputError
from ...library import catalogue
from ..typeset.notation import Style
from ..typeset.tex import escape
from ..views import statements
from ..views.inline import plain_text
from ..views.outline import NUMBERED, Display, Entry, Line, Outline, letters, slug
from ..views.prose import Link, Prose, capitalised, each, sentence
from ..views.reasons import Detail, Reasons
from .bibliography import Source, source_of
from .writer import Environment, Equation, Writer

COLUMN_WIDTHS = {"two-column": 252.0, "one-column": 345.0}  # IEEEtran's column, and article's text
_POINTS = {"pt": 1.0, "mm": 72.27 / 25.4, "cm": 72.27 / 2.54, "in": 72.27}
_NARROWEST = 120
_NUMBER_WIDTH = 28.0
_ENVIRONMENTS = ("theorem", "lemma", "corollary", "proposition")
_UNPROVED = {
    Verdict.TESTED: " is only tested numerically",
    Verdict.ASSUMED: " is assumed",
    Verdict.UNKNOWN: " could not be decided",
    Verdict.GAP: " has a gap",
    Verdict.REFUTED: " is false",
}


def points(width: str | float) -> float:
    found = re.fullmatch(r"(\d+(?:\.\d*)?)\s*(pt|mm|cm|in|)", str(width).strip())
    value = float(found[1]) * _POINTS[found[2] or "pt"] if found else COLUMN_WIDTHS.get(str(width), 0)
    if value < _NARROWEST:
        raise InputError(f"a width is {', '.join(COLUMN_WIDTHS)} or a length of at least {_NARROWEST}pt, not {width}")
    return value


@dataclass(frozen=True)
class Layout:
    width: float = COLUMN_WIDTHS["two-column"]
    environment: Environment = Environment.ALIGN
    statement_only: bool = False
    detail: Detail = Detail.NORMAL
    notation: Style = field(default_factory=Style)
    cite: bool = False  # \cite the facts' sources
    kinds: bool = False  # a lemma goes in a `lemma` environment, which the paper must define


@dataclass(frozen=True)
class Snippet:
    id: str
    latex: str
    warning: str = ""  # why it is not simply proved
    sources: tuple[Source, ...] = ()


def warning_for(outline: Outline, entry: Entry) -> str:
    line = entry.statement
    if line.is_sound:
        return ""
    resting = plain_text(Reasons(outline, entry).resting(line.result))
    verdict = "" if line.result.verdict == Verdict.PROVED else f"it{_UNPROVED[line.result.verdict]}"
    return "; ".join(part for part in (verdict, resting and f"it rests on {resting}") if part)


class _Typist:
    def __init__(self, outline: Outline, entry: Entry, layout: Layout, together: set[str]) -> None:
        self.entry, self.layout, self.reasons = entry, layout, Reasons(outline, entry)
        self.outline, self.together = outline, together
        self.writer = Writer(layout.width, layout.notation, layout.environment, entry.names, self._link)
        self.sources: dict[Source, None] = {}
        self.letters = letters()
        self.displays = self._displays()
        self.labelled = {line.step.id for display in self.displays for line in display.lines}

    def _displays(self) -> list[Display]:
        """A step that is declared wrong is no part of a proof, and a chain's summary is needed only when cited."""
        steps = self.entry.derivation.steps
        cited = {reason.name for step in steps for reason in step.reasons}
        cited |= {name for line in self.entry.lines for name in line.result.cites}
        declared = bool(self.entry.statement.step.erratum)
        return [
            display
            for display in self.entry.displays
            if (declared or not all(line.step.erratum for line in display.lines))
            and (not display.is_summary or display.lines[0].step.id in cited)
        ]

    def _link(self, link: Link) -> str:
        if link.id in self.labelled and not self.layout.statement_only:
            return rf"\eqref{{eq:{slug(link.id)}}}"
        if link.id in self.together:
            return rf"{capitalised(self._kind(self.outline.homes[link.id]))}~\ref{{thm:{slug(link.id)}}}"
        if link.is_fact and (source := source_of(catalogue.facts()[link.id].source)):
            self.sources[source] = None
            return escape(link.text) + (f"~{source.citation}" if self.layout.cite else "")
        return escape(link.text)

    def _kind(self, entry: Entry) -> str:
        return entry.derivation.kind if self.layout.kinds and entry.derivation.kind in _ENVIRONMENTS else "theorem"

    def statement(self, warning: str) -> Iterator[str]:
        step, kind = self.entry.statement.step, self._kind(self.entry)
        title = NUMBERED.sub("", self.entry.derivation.title)  # the paper that it goes into has its own numbers
        title = title[1:-1] if title.startswith("(") and title.endswith(")") else title
        yield (
            rf"\begin{{{kind}}}"
            + (f"[{escape(capitalised(title))}]" if title else "")
            + rf"\label{{thm:{slug(step.id)}}}"
        )
        if warning:
            yield rf"\textbf{{Not proved: {escape(warning)}.}}"
        yield self.writer.prose(statements.preamble(step.as_fact(), step.granted))
        yield self.writer.claim(step.claim, rf"\label{{eq:{slug(step.id)}}}", reserve=_NUMBER_WIDTH)
        yield rf"\end{{{kind}}}"

    def proof(self) -> Iterator[str]:
        yield r"\begin{proof}"
        yield self.writer.prose(statements.proof_notation(self.entry))
        for place, display in enumerate(self.displays):
            yield from self._display(display, place)
        yield self._ending()
        yield r"\end{proof}"

    def _clause(self, line: Line) -> Prose:
        """What follows a step's letter."""
        grounds, note = self.reasons.grounds(line, self.layout.detail), line.step.note.strip().rstrip(".")
        used = self.reasons.hypotheses_used(line)
        clause: Prose = []
        if line.result.verdict != Verdict.PROVED:
            clause = [_UNPROVED[line.result.verdict]]
        elif grounds:
            single = sum(isinstance(part, Link) for part in grounds) == 1
            is_named = single and isinstance(grounds[0], Link) and grounds[0].is_fact
            clause = [" is " if is_named else " follows from ", *grounds]
        elif used and self.layout.detail != Detail.TERSE:
            clause = [" uses ", *each(used)]
        if note and self.layout.detail != Detail.TERSE:
            clause += [f" ({note})"] if clause else [f": {note}"]
        return clause

    def _display(self, display: Display, place: int) -> Iterator[str]:
        clauses = [self._clause(line) for line in display.lines]
        local = statements.conditions(display.local)
        grounds = self.reasons.grounds(display.lines[0], self.layout.detail)
        by_name = len(clauses) == 1 and grounds and display.lines[0].is_sound and not display.lines[0].step.note
        opening: Prose = ["We have" if place == 0 else "Next,"]
        if display.is_summary or by_name:
            opening, clauses = ["Hence"] if display.is_summary else ["By ", *grounds, ","], [[]]
        if local:
            first = str(opening[0])
            opening = [
                "Whenever ",
                *local,
                ", ",
                "" if first == "Next," else first[0].lower() + first[1:],
                *opening[1:],
            ]
        marks = [
            next(self.letters) if clause and line.relation is not None else ""
            for clause, line in zip(clauses, display.lines, strict=True)
        ]
        equations = [
            Equation(
                line.step.claim, rf"\label{{eq:{slug(line.step.id)}}}", mark and rf"\text{{({mark})}}", _NUMBER_WIDTH
            )
            for line, mark in zip(display.lines, marks, strict=True)
        ]
        yield self.writer.prose(opening)
        yield self.writer.display(equations, "," if any(clauses) else ".")
        if said := self._gathered(clauses, marks):
            yield self.writer.prose(["where ", *said, "."])

    def _gathered(self, clauses: list[Prose], marks: list[str]) -> Prose:
        said = [
            [f"({mark})" if mark else "this", *clause] for clause, mark in zip(clauses, marks, strict=True) if clause
        ]
        between = "; " if any(len(clause) > 4 for clause in said) else ", "
        prose: Prose = []
        for place, clause in enumerate(said):
            prose += ["" if not place else between + "and " * (place == len(said) - 1), *clause]
        return prose

    def _ending(self) -> str:
        line = self.entry.statement
        if line.result.verdict != Verdict.PROVED:
            return escape(sentence(f"The statement is not proved: {line.result.message or line.result.verdict.value}"))
        own = {other.step.id for other in self.entry.lines}
        outside = replace(
            line.result,
            uses=tuple(use for use in line.result.uses if use.name not in own),
            cites=tuple(name for name in line.result.cites if name not in own),
        )
        if grounds := self.reasons.grounds(replace(line, result=outside), self.layout.detail):
            return self.writer.prose(
                ["The claim follows by " if self.displays else "This follows from ", *grounds, "."]
            )
        if not self.displays:
            return self.writer.prose([*self.reasons.because(line, self.layout.detail), "."])
        return "This proves the claim." if len(self.displays) == 1 else "Together these prove the claim."


def write_snippet(outline: Outline, entry: Entry, layout: Layout, together: set[str]) -> Snippet:
    """`together` holds the ids of the theorems that will be in the same paper, which are cited by reference."""
    typist, warning = _Typist(outline, entry, layout, together), warning_for(outline, entry)
    lines = [*typist.statement(warning), *([] if layout.statement_only else typist.proof())]
    return Snippet(entry.id, "\n".join(line for line in lines if line) + "\n", warning, tuple(typist.sources))
