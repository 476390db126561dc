"""The entry points. Each imports its format late, so that the command line starts quickly."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ..checking.files.outputs import inputs_of, require_replaceable, sealed, write_outputs
from ..checking.results import Run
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


def write_report(run: Run, format: str, directory: Path | str, *, paper: str = "", **execution: Any) -> list[Path]:
    """Writes the run as `tex`, `pdf` or `html`, and returns the files to open.

    With `paper`, all results from LaTeX files share the report `<paper>.checked`; without it, each file has its own.
    The site searches for counterexamples, in workers that `execution` sets up as it does for `check`.
    """
    if format not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {format}")
    if format == "html":
        from ..checking.running.runner import Execution
        from .site.pages import pages

        return _write(pages(_outline(run), Execution(**execution)), directory, inputs_of(run))[:1]
    from .latex.documents import figures, reports
    from .latex.pdf import compile_pdf

    outline = _outline(run)
    drawings = figures(outline)
    documents = {f"{stem}.tex": source for stem, source in reports(outline, paper).items()}
    inputs = inputs_of(run)
    if format == "pdf":
        require_replaceable([Path(directory, name).with_suffix(".pdf") for name in documents])
    sources = _write(documents | drawings, directory, inputs)[: len(documents)]
    if format == "tex":
        return sources
    for source in sources:
        _write({f"{source.stem}.pdf": compile_pdf(source, drawings).pdf}, directory, inputs)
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
