"""A theorem and its proof as an author would have typed them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ...checking.results import Verdict
from ...language.errors import InputError
from ...language.terms import Term
from ...library import catalogue
from ..typeset.notation import Style
from ..typeset.tex import escape
from ..views import statements
from ..views.argument import UNPROVED, Argument, Shown
from ..views.inline import plain_text
from ..views.outline import NUMBERED, Entry, Outline, slug
from ..views.prose import Link, capitalised
from ..views.reasons import Detail, Reasons
from .bibliography import Source, source_of
from .writer import Environment, Equation, Writer

COLUMN_WIDTHS = {"two-column": 252.0, "one-column": 345.0}  # IEEEtran's column, and article's text
_POINTS = {"pt": 1.0, "mm": 72.27 / 25.4, "cm": 72.27 / 2.54, "in": 72.27}
_NARROWEST = 120
_LONG_FORMULA = 30  # characters of source
_NUMBER_WIDTH = 28.0
_ENVIRONMENTS = ("theorem", "lemma", "corollary", "proposition")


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
    verdict = "" if line.result.verdict == Verdict.PROVED else f"it{UNPROVED[line.result.verdict]}"
    return "; ".join(part for part in (verdict, resting and f"it rests on {resting}") if part)


class _Typist:
    def __init__(self, entry: Entry, layout: Layout, arguments: Mapping[str, Argument]) -> None:
        self.entry, self.layout, self.arguments = entry, layout, arguments
        self.argument = arguments[entry.id]
        self.writer = Writer(layout.width, layout.notation, layout.environment, entry.names, self._link)
        self.sources: dict[Source, None] = {}

    def _link(self, link: Link) -> str:
        home = self.argument.outline.homes.get(link.id)
        if home is not None and home.id in self.arguments:
            if labels := self.arguments[home.id].labels(link.id):
                return "--".join(rf"\eqref{{eq:{slug(label)}}}" for label in labels)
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
        *preamble, then = statements.preamble(step.as_fact(), step.granted)
        is_numeric = all(name.sort.is_numeric for name in step.claim.free)  # where "for all" goes without saying
        scope = [] if is_numeric else statements.for_every([step.claim], step.given)
        opening = (
            [then] if not scope else [f"{then}, ", *scope] if preamble else [capitalised(str(scope[0])), *scope[1:]]
        )
        yield self.writer.prose([*preamble, *opening])
        yield self.writer.claim(step.claim, rf"\label{{eq:{slug(step.id)}}}", reserve=_NUMBER_WIDTH)
        yield rf"\end{{{kind}}}"

    def proof(self) -> Iterator[str]:
        yield r"\begin{proof}"
        for passage in self.argument.passages():
            if isinstance(passage, Shown):
                yield self.writer.display([self._equation(*row) for row in passage.rows], passage.stop)
            else:
                yield self.writer.prose(passage)
        yield r"\end{proof}"

    def _equation(self, claim: Term, name: str, mark: str) -> Equation:
        return Equation(claim, rf"\label{{eq:{slug(name)}}}", mark and rf"\text{{{mark}}}", _NUMBER_WIDTH)


def _environment(lines: Iterable[str]) -> str:
    """TeX cannot always justify a paragraph with a long formula in it, unless its spaces may stretch."""
    opening, *rest = (line for line in lines if line)
    inline = re.split(r"(?<!\\)\$", "".join(rest))[1::2]
    loose = any(len(formula) > _LONG_FORMULA for formula in inline)
    return "\n".join([opening + r"\sloppy" * loose, *rest, ""])


def write_snippets(outline: Outline, layout: Layout) -> Iterator[Snippet]:
    """The theorems will be in one paper, so they cite each other by reference."""
    arguments = {entry.id: Argument(outline, entry, layout.detail) for entry in outline.asked}
    for entry in outline.asked:
        typist, warning = _Typist(entry, layout, arguments), warning_for(outline, entry)
        parts = [typist.statement(warning), *([] if layout.statement_only else [typist.proof()])]
        yield Snippet(entry.id, "".join(map(_environment, parts)), warning, tuple(typist.sources))
