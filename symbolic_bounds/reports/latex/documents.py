"""Whole LaTeX documents from the templates: the report and the worksheet."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...checking.running.loading import bundled_names, bundled_title
from ...language.statements import Fact
from ...language.terms import Term
from ...library.catalogue import is_axiom
from ..typeset.formulas import to_latex
from ..typeset.metrics import measure
from ..typeset.statements import RELATIONS
from ..typeset.symbols import words
from ..typeset.tex import escape
from ..views import examples, exhibits, reasons, statements
from ..views.contents import Contents
from ..views.errata import errata, slips, unharmed
from ..views.exercises import Exercise
from ..views.outline import STANDINGS, Display, Entry, Line, Outline, slug
from ..views.prose import Link, Prose, capitalised, counted, sentence
from .writer import Equation, Writer, code

_TEXT_WIDTH = 440.0  # as the preamble sets it
_INDENT = 40.0
_MOST_COLUMNS = 4
_LONGEST_CELL = 28


class Latex(str):
    """Source that is ready. The templates escape everything else."""


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("symbolic_bounds.reports"),
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
        finalize=lambda value: value if isinstance(value, Latex) else escape(value),
    )
    environment.filters.update(
        code=lambda text: Latex(code(text)),
        slug=lambda text: Latex(slug(text)),
        latex=Latex,
        number=_number,
        sentence=sentence,
        capitalised=capitalised,
        counted=counted,
    )
    environment.globals.update(
        statements=statements, reasons=reasons, examples=examples, exhibits=exhibits, standings=STANDINGS
    )
    return environment


def _number(value: Any, digits: int = 2) -> Latex:
    if value is None:
        return Latex("---")
    if (found := reasons.rounded(str(value), digits)) is None:
        return Latex({"+inf": r"$\infty$", "oo": r"$\infty$", "-inf": r"$-\infty$"}.get(str(value)) or code(str(value)))
    return Latex(rf"${found[0]} \times 10^{{{found[1]}}}$" if found[1] else f"${found[0]}$")


class Page:
    """What a template calls to set the mathematics of one entry."""

    def __init__(self, names: frozenset[str], anchors: frozenset[str] = frozenset()) -> None:
        self._anchors = anchors
        self._wide = Writer(_TEXT_WIDTH, names=names, link=self._link)
        self._indented = replace(self._wide, width=_TEXT_WIDTH - _INDENT)

    def _link(self, link: Link) -> str:
        anchor = link.id if link.id in self._anchors and not link.is_fact else f"fact:{link.id}"
        return rf"\hyperlink{{{slug(anchor)}}}{{{escape(link.text)}}}" if anchor in self._anchors else escape(link.text)

    def prose(self, *parts: Any) -> Latex:
        flat: Prose = [item for part in parts for item in (part if isinstance(part, list) else [part])]
        return Latex(self._indented.prose(flat))

    def claim(self, claim: Term, tag: str = "") -> Latex:
        return Latex(self._indented.claim(claim, rf"\tag{{{escape(tag)}}}" if tag else "", reserve=_room(tag)))

    def display(self, display: Display, verdicts: bool = True) -> Latex:
        def ending(line: Line) -> str:
            return (
                rf"\tag*{{\verdictmark{{{line.standing}}}\,({escape(line.label)})}}"
                if verdicts
                else rf"\tag{{{escape(line.label)}}}"
            )

        equations = [Equation(line.step.claim, ending(line), reserve=_room(line.label) + 14) for line in display.lines]
        return Latex(self._wide.display(equations))

    def cell(self, cell: Term | str) -> Latex:
        if isinstance(cell, Term):
            return Latex(rf"$\displaystyle {to_latex(cell)}$")
        text = escape(cell)
        return Latex(rf"\parbox[c]{{110pt}}{{\raggedright {text}}}" if len(cell) > _LONGEST_CELL else text)

    def relation(self, line: Line) -> Latex:
        return Latex(f"${RELATIONS[line.relation.op]}$" if line.relation is not None else "")


def _room(tag: str) -> float:
    return measure(words(tag)).width + 18 if tag else 0.0


def title_of(name: str) -> str:
    return bundled_title(name) if name in bundled_names() else "Checked results" if name == "report" else name


def _figure_path(entry: Entry, number: int) -> str:
    return f"figures/{slug(entry.id).replace('.', '--')}-{number}.pdf"


def figures(outline: Outline) -> dict[str, bytes]:
    """The files that the reports include, by path."""
    return {
        _figure_path(entry, number): exhibits.drawn(entry, figure, "pdf")
        for entry in outline.theorems
        for number, figure in enumerate(exhibits.figures(entry), 1)
    }


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)


def reports(outline: Outline) -> dict[str, str]:
    """Each file's source, by its stem."""
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in outline.theorems:
        groups[entry.group].append(entry)
    # Results outside every theorem join the only file, when they are there because its proofs rest on them.
    beneath = {name for entry in outline.theorems for name in entry.statement.result.rests_on}
    only = len(groups) == 1 and all(result.id in beneath for result in outline.others)
    home = next(iter(groups)) if only else "report"
    if outline.others or not groups:
        groups.setdefault(home, [])
    return {slug(name)[:80]: _report(outline, name, entries, name == home) for name, entries in groups.items()}


def _report(outline: Outline, name: str, theorems: list[Entry], is_home: bool) -> str:
    claims = outline.claims if is_home else []
    unread = [result for result in outline.others if result.step is None and is_home]
    entries = theorems + claims
    lines = [line for entry in entries for line in (entry.statement, *entry.lines)]
    facts: list[Fact] = outline.facts_in(entries) + outline.supporting(entries)
    anchors = frozenset([*(line.step.id for line in lines), *(f"fact:{fact.name}" for fact in facts)])
    counts = Counter([*(line.standing for line in lines), *(result.verdict.value for result in unread)])
    return (
        _environment()
        .get_template("report.tex.jinja")
        .render(
            title=title_of(name),
            theorems=theorems,
            claims=claims,
            unread=unread,
            counts={verdict: counts[verdict] for verdict in STANDINGS if counts[verdict]},
            errata=(found := errata(outline, entries)),
            contents=Contents(theorems, found),
            slips=slips(outline, entries),
            unharmed=unharmed(entries),
            facts=facts,
            is_axiom=is_axiom,
            outline=outline,
            page_for=lambda entry: Page(entry.names if entry else frozenset(), anchors),
            reasons_for=lambda entry: reasons.Reasons(outline, entry),
            figure_path=lambda entry, number: Latex(_figure_path(entry, number)),
            most_columns=_MOST_COLUMNS,
        )
    )


def worksheets(by_theorem: dict[str, list[Exercise]], seed: int) -> dict[str, str]:
    """The worksheet and its solutions, by file name; nothing when there is no exercise."""
    questions = [question for found in by_theorem.values() for question in found]
    template = _environment().get_template("worksheet.tex.jinja")
    return {
        f"{name}.tex": template.render(
            questions=questions, seed=seed, solutions=name == "solutions", page_for=lambda entry: Page(entry.names)
        )
        for name in ("worksheet", "solutions")
        if questions
    }
