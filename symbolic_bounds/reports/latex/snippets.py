"""A theorem and its proof as an author would have typed them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ...checking.results import Verdict
from ...language.errors import InputError
from ...library import catalogue
from ..typeset.notation import Style
from ..typeset.tex import escape
from ..views import statements
from ..views.inline import plain_text
from ..views.outline import NUMBERED, Display, Entry, Line, Outline, letters, slug
from ..views.prose import Link, Prose, capitalised, each, sentence, separated
from ..views.reasons import Detail, Reasons
from .bibliography import Source, source_of
from .writer import Environment, Equation, Writer

COLUMN_WIDTHS = {"two-column": 252.0, "one-column": 345.0}  # IEEEtran's column, and article's text
_POINTS = {"pt": 1.0, "mm": 72.27 / 25.4, "cm": 72.27 / 2.54, "in": 72.27}
_NARROWEST = 120
_LONG_FORMULA = 30  # characters of source
_NUMBER_WIDTH = 28.0
_ENVIRONMENTS = ("theorem", "lemma", "corollary", "proposition")
_STATEMENT_NAME = re.compile(r"\b(inequality|theorem|identity|formula|lemma|bound|rule)\b")
_PLURALS = {"is": "are", "has": "have", "follows": "follow", "holds": "hold"}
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


def _displays(outline: Outline, entry: Entry) -> list[Display]:
    """A step that is declared wrong is no part of a proof, and a chain's summary is kept only when a step cites it."""
    cited = {name for line in outline.lines.values() if line is not entry.statement for name in line.result.cites}
    return [
        display
        for display in entry.displays
        if (entry.statement.step.erratum or not all(line.step.erratum for line in display.lines))
        and (not display.is_summary or display.lines[0].step.id in cited or display.lines[0].step.tag)
    ]


class _Typist:
    def __init__(self, outline: Outline, entry: Entry, layout: Layout, together: set[str]) -> None:
        self.entry, self.layout, self.reasons = entry, layout, Reasons(outline, entry)
        self.outline, self.together = outline, together
        self.writer = Writer(layout.width, layout.notation, layout.environment, entry.names, self._link)
        self.sources: dict[Source, None] = {}
        self.letters = letters()
        self.displays = _displays(outline, entry)

    def _link(self, link: Link) -> str:
        home = self.outline.homes.get(link.id)
        if home is not None and home.id in self.together:
            if link.id != home.id and any(
                line.step.id == link.id for d in _displays(self.outline, home) for line in d.lines
            ):
                return rf"\eqref{{eq:{slug(link.id)}}}"
            return (
                "the proof of " * (link.id != home.id) + rf"{capitalised(self._kind(home))}~\ref{{thm:{slug(home.id)}}}"
            )
        if link.is_fact and (source := source_of(catalogue.facts()[link.id].source)):
            self.sources[source] = None
            return escape(link.text) + (f"~{source.citation}" if self.layout.cite else "")
        # Another paper's equation number would be taken for one of this paper's.
        return escape(f"step {link.text} of the source" if link.text.startswith("(") else link.text)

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
        """What follows a step's letter. It starts with a verb."""
        grounds, used = self.reasons.grounds(line, self.layout.detail), self.reasons.hypotheses_used(line)
        clause: Prose = []
        if line.result.verdict != Verdict.PROVED:
            clause = [_UNPROVED[line.result.verdict]]
        elif grounds:
            links = [part for part in grounds if isinstance(part, Link)]
            is_named = len(links) == 1 and links[0].is_fact and _STATEMENT_NAME.search(links[0].text)
            clause = [" is " if is_named else " follows from ", *grounds]
        elif used and self.layout.detail != Detail.TERSE:
            clause = [" holds because ", *each(used)]
        if note := self._note(line).rstrip("."):
            clause = [*(clause or [" is algebra"]), f" ({note})"]
        return clause

    def _note(self, line: Line) -> str:
        return "" if self.layout.detail == Detail.TERSE else line.step.note.strip()

    def _opening(self, display: Display, place: int, reason: Prose) -> str:
        opening = reason or ["hence" if display.is_summary else "we have" if place == 0 or display.local else "next,"]
        if display.local:
            opening = ["whenever ", *statements.conditions(display.local), ", ", *opening]
        return self.writer.prose([capitalised(str(opening[0])), *opening[1:]])

    def _display(self, display: Display, place: int) -> Iterator[str]:
        clauses = [self._clause(line) for line in display.lines] if len(display.lines) > 1 else [[]]
        marks = [f"({next(self.letters)})" if clause else "" for clause in clauses]
        equations = [
            Equation(
                line.step.claim, rf"\label{{eq:{slug(line.step.id)}}}", mark and rf"\text{{{mark}}}", _NUMBER_WIDTH
            )
            for line, mark in zip(display.lines, marks, strict=True)
        ]
        reason, after = self._about_one(display) if len(display.lines) == 1 else ([], _gathered(clauses, marks))
        yield self._opening(display, place, reason)
        yield self.writer.display(equations, "," if any(clauses) else ".")
        yield self.writer.prose(after)

    def _about_one(self, display: Display) -> tuple[Prose, Prose]:
        """A single relation needs no letter: its reason comes before it, and anything else after."""
        (line,) = display.lines
        note = capitalised(sentence(self._note(line)))
        if line.result.verdict != Verdict.PROVED:
            return [], [f"This step{_UNPROVED[line.result.verdict]}. {note}"]
        if display.is_summary:
            return [], []
        grounds, used = self.reasons.grounds(line, self.layout.detail), self.reasons.hypotheses_used(line)
        return ["by ", *grounds, ","] if grounds else ["since ", *each(used), ","] if used else [], [note]

    def _ending(self) -> str:
        line = self.entry.statement
        if line.result.verdict != Verdict.PROVED:
            return escape(f"The statement{_UNPROVED[line.result.verdict]}.")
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


def _gathered(clauses: list[Prose], marks: list[str]) -> Prose:
    """`where (a) is ..., and (b) and (c) follow from ...`."""
    groups: dict[str, tuple[Prose, list[str]]] = {}
    for clause, mark in zip(clauses, marks, strict=True):
        if clause:
            groups.setdefault(plain_text(clause), (clause, []))[1].append(mark)
    said: list[Prose] = []
    for (verb, *rest), members in groups.values():
        plural = re.sub(r"^ (\w+)", lambda found: " " + _PLURALS.get(found[1], found[1]), str(verb))
        said.append([*each(members), verb if len(members) == 1 else plural, *rest])
    between = "; " if any(len(clause) > 4 for clause in said) else ", "
    if len(said) > 1:
        said[-1].insert(0, "and ")
    return ["where ", *separated(said, between), "."] if said else []


def _environment(lines: Iterable[str]) -> str:
    """TeX cannot always justify a paragraph with a long formula in it, unless its spaces may stretch."""
    opening, *rest = (line for line in lines if line)
    inline = re.split(r"(?<!\\)\$", "".join(rest))[1::2]
    loose = any(len(formula) > _LONG_FORMULA for formula in inline)
    return "\n".join([opening + r"\sloppy" * loose, *rest, ""])


def write_snippet(outline: Outline, entry: Entry, layout: Layout, together: set[str]) -> Snippet:
    """`together` holds the ids of the theorems that will be in the same paper, which are cited by reference."""
    typist, warning = _Typist(outline, entry, layout, together), warning_for(outline, entry)
    parts = [typist.statement(warning), *([] if layout.statement_only else [typist.proof()])]
    return Snippet(entry.id, "".join(map(_environment, parts)), warning, tuple(typist.sources))
