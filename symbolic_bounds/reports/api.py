"""The entry points. Each imports its format late, so that the command line starts quickly."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ..checking.files.outputs import inputs_of, require_replaceable, sealed, write_outputs
from ..checking.results import CheckedPaper, Run
from ..checking.running.worker import allow_deep_terms
from ..language.errors import InputError
from .views.outline import Outline, slug

FORMATS = ("tex", "pdf", "html")
_Choice = TypeVar("_Choice", bound=StrEnum)

if TYPE_CHECKING:
    from .terminal import Paragraph


@dataclass(frozen=True)
class Snippets:
    parts: dict[str, str]  # LaTeX, by the theorem's id
    bibtex: str  # for the library facts that the proofs name
    unproved: dict[str, str]  # for each theorem that is not simply proved, why
    inputs: frozenset[Path] = frozenset()  # the files that were checked

    def __str__(self) -> str:
        return "\n".join(self.parts.values())

    def write(self, directory: Path | str) -> list[Path]:
        r"""One file for each theorem, to `\input`, and `facts.bib`."""
        files = {f"{slug(name)}.tex": source for name, source in self.parts.items()}
        return _write(files | ({"facts.bib": self.bibtex} if self.bibtex else {}), directory, self.inputs)


def _write(files: Mapping[str, str | bytes], directory: Path | str, inputs: Iterable[Path]) -> list[Path]:
    outputs = {Path(directory, name): sealed(Path(name), content) for name, content in files.items()}
    write_outputs(outputs, inputs)
    return list(outputs)


def _outline(run: Run) -> Outline:
    if not isinstance(run, Run):
        raise InputError("a report is made from what `check` returns")
    allow_deep_terms()
    return Outline(run)


def _chosen(kind: type[_Choice], value: str) -> _Choice:
    if value not in list(kind):
        raise InputError(f"the {kind.__name__.lower()} is one of {', '.join(kind)}, not {value}")
    return kind(value)


def _without_papers(run: Run) -> Run | None:
    """The derivations and claims of a run, if it has any, or has no paper."""
    if not run.papers:
        return run
    places = {result.place for paper in run.papers for result in paper.run.results}
    derivations = {id(each) for paper in run.papers for each in paper.run.derivations}
    rest = replace(
        run,
        results=tuple(result for result in run.results if result.place not in places),
        derivations=tuple(each for each in run.derivations if id(each) not in derivations),
        skipped=(),
        theorems=(),
        papers=(),
    )
    return rest if rest.results else None


def _named(papers: Sequence[CheckedPaper], name: str) -> dict[str, CheckedPaper]:
    """Papers in different folders may share a file name."""
    named: dict[str, CheckedPaper] = {}
    for paper in papers:
        stem = name if name and len(papers) == 1 else paper.path.stem
        named[next(each for each in chain([stem], (f"{stem}-{n}" for n in count(2))) if each not in named)] = paper
    return named


def _site(rest: Run | None, papers: dict[str, CheckedPaper], execution: dict[str, Any]) -> dict[str, str]:
    """The first page is the index: the paper itself, when there is nothing else."""
    from ..checking.running.runner import Execution
    from .marked.page import page
    from .site.pages import pages

    marked = {f"{name}.checked.html": page(paper, name) for name, paper in papers.items()}
    if rest is None and len(marked) == 1:
        return {"index.html": marked.popitem()[1]}
    return pages(Outline(rest or Run(())), Execution(**execution), list(marked)) | marked


def write_report(
    run: Run,
    format: str,
    directory: Path | str,
    *,
    paper: str = "",
    warn: Callable[[str], None] = warnings.warn,
    **execution: Any,
) -> list[Path]:
    """Writes the run as `tex`, `pdf` or `html`, and returns the files to open.

    A LaTeX paper is marked, as `<name>.checked`; `paper` gives a lone one another name. For a PDF its TeX is run, and
    `warn` hears what went wrong there. The site searches for counterexamples, in workers that `execution` sets up as it
    does for `check`.
    """
    if format not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {format}")
    _outline(run)
    rest, papers = _without_papers(run), _named(run.papers, paper)
    inputs = inputs_of(run) | {each.path for each in run.papers}
    if format == "html":
        return _write(_site(rest, papers, execution), directory, inputs)[:1]
    from .latex.documents import figures, reports
    from .latex.pdf import compile_pdf, require_pdflatex
    from .marked.pdf import MarkedPaper

    outline = Outline(rest) if rest else None
    drawings = figures(outline) if outline else {}
    marked = {f"{name}.checked.tex": MarkedPaper(each, name) for name, each in papers.items()}
    documents = {f"{stem}.tex": source for stem, source in (reports(outline) if outline else {}).items()}
    documents |= {name: each.findings() for name, each in marked.items()}
    if format == "pdf":
        require_replaceable([Path(directory, name).with_suffix(".pdf") for name in documents])
    sources = _write(documents | drawings, directory, inputs)[: len(documents)]
    if format == "tex":
        return sources
    for source in sources:
        require_pdflatex(source)
        made = marked[source.name].pdf(warn) if source.name in marked else compile_pdf(source, drawings).pdf
        _write({f"{source.stem}.pdf": made}, directory, inputs)
    return [path for source in sources for path in (source, source.with_suffix(".pdf"))]


def write_worksheet(run: Run, directory: Path | str, **execution: Any) -> list[Path]:
    """Writes exercises on the run's proofs, chosen by its seed, as `worksheet.tex` and `solutions.tex`."""
    from ..checking.running.runner import Execution
    from .latex.documents import worksheets
    from .views.exercises import exercises

    questions = exercises(_outline(run), Execution(**execution))
    if not any(questions.values()):
        raise InputError("no exercise can be made: that takes a proved step that uses a library fact, or several steps")
    return _write(worksheets(questions, run.options.seed), directory, inputs_of(run))


def snippet(
    run: Run,
    *,
    width: str | float = "two-column",
    environment: str = "align",
    statement_only: bool = False,
    detail: str = "normal",
    symbols: Mapping[str, str] | None = None,
    macros: Mapping[str, str] | None = None,
    explicit: bool = False,
    cite: bool = False,
    kinds: bool = False,
) -> Snippets:
    """The run's theorems and their proofs, ready for a paper. docs/reports.md describes the options."""
    from .latex.bibliography import bibtex
    from .latex.snippets import Layout, points, write_snippets
    from .latex.writer import Environment
    from .typeset.notation import Style
    from .views.reasons import Detail

    notation = Style(symbols or {}, macros or {}, short_subscripts=not explicit)
    layout = Layout(
        points(width), _chosen(Environment, environment), statement_only, _chosen(Detail, detail), notation, cite, kinds
    )
    outline = _outline(run)
    found = list(write_snippets(outline, layout))
    unread = {result.id: result.message for result in outline.others if result.step is None}
    return Snippets(
        {part.id: part.latex for part in found},
        bibtex(source for part in found for source in part.sources),
        {part.id: part.warning for part in found if part.warning} | unread,
        inputs_of(run),
    )


def paragraphs(run: Run) -> list["Paragraph"]:
    from .terminal import Paragraph, walk

    outline = _outline(run)
    unread = [Paragraph(f"{each.id}: {each.verdict}", each.message, []) for each in outline.others if each.step is None]
    return [paragraph for entry in outline.asked for paragraph in walk(outline, entry)] + unread


def explain(run: Run) -> list[str]:
    """The walk through each proof, a paragraph a step."""
    return list(map(str, paragraphs(run)))
