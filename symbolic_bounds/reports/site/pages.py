"""The pages of the site, by their paths."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os.path import commonpath
from pathlib import Path

from ...checking.audit.auditing import Hypothesis, hypotheses
from ...checking.running.runner import Execution
from ...language.statements import Fact
from ...library import catalogue
from ..latex.documents import title_of, worksheets
from ..views import exercises, exhibits, reasons
from ..views.errata import Erratum, errata, slips
from ..views.outline import Entry, Outline, slug
from ..views.prose import Link
from . import graph, lemmas, sliders
from .clashes import without_clashes
from .markup import Marker
from .rendering import asset, render

_ASSETS = ("site.css", "site.js")


@dataclass
class _Part:
    """Results whose ids differ. Nearly every site has one part."""

    outline: Outline
    suffix: str  # of its pages' names
    facts: dict[str, Fact]  # those that some page of the site links to
    execution: Execution

    def __post_init__(self) -> None:
        self.questions = exercises.exercises(self.outline, self.execution)
        self.errata: list[Erratum] = errata(self.outline, self.outline.entries)
        self.slips = slips(self.outline, self.outline.entries)

    def stem(self, entry: Entry) -> str:
        return slug(entry.id) + self.suffix

    def marker(self, entry: Entry | None, root: str = "../", outline: Outline | None = None) -> Marker:
        """`outline` is that of a library fact's proof, whose steps are on the fact's own page."""

        def address(link: Link) -> str | None:
            if link.is_fact:
                self.facts.setdefault(link.id, catalogue.facts()[link.id])
                return f"{root}facts/{slug(link.id)}.html"
            if (home := (outline or self.outline).homes.get(link.id)) is None:
                return None
            page = "" if outline and home is entry else f"{root}results/{self.stem(home)}.html"
            return page + ("" if link.id == home.id else f"#{slug(link.id)}")

        return Marker(entry.names if entry else frozenset(), address)

    def pages(self) -> Iterator[tuple[str, str]]:
        outline, graphs = self.outline, graph.graphs(self.outline)
        checked = {id(each.step): each for each in outline.run.results}
        steps = (step for derivation in outline.run.derivations for step in derivation.steps)
        stated = tuple(checked[id(step)] for step in steps if id(step) in checked)
        dropped: dict[str, list[Hypothesis]] = {}
        for case in hypotheses(replace(outline.run, results=stated), self.execution):
            dropped.setdefault(case.of.id, []).append(case)
        for entry in outline.entries:
            stem, (rows, examples) = self.stem(entry), sliders.explored(entry)
            questions = self.questions.get(entry.id, [])
            shared = {"entry": entry, "stem": stem, "page": self.marker(entry), "questions": questions}
            yield (
                f"results/{stem}.html",
                render(
                    "result",
                    "../",
                    **shared,
                    why=reasons.Reasons(outline, entry),
                    rows=rows,
                    examples=examples,
                    dropped=dropped.get(entry.id, []),
                    errata=[erratum for erratum in self.errata if erratum.entry is entry],
                    repaired=[
                        outline.link(erratum.printed.step.id)
                        for erratum in self.errata
                        if erratum.repair is entry.statement
                    ],
                    slips=slips(outline, [entry]),
                    graph=graphs[entry.id],
                ),
            )
            for count, figure in enumerate(exhibits.figures(entry), 1):
                yield f"figures/{stem}-{count}.svg", exhibits.drawn(entry, figure, "svg").decode()
            if questions:
                yield f"exercises/{stem}.html", render("exercises", "../", **shared)

    def library(self) -> Iterator[tuple[str, str]]:
        """Writing one fact's page can link to more."""
        done: set[str] = set()
        while waiting := [fact for name, fact in self.facts.items() if name not in done]:
            done.update(fact.name for fact in waiting)
            proofs = lemmas.outlines([fact.name for fact in waiting], self.execution)
            for fact in waiting:
                outline = proofs.get(fact.name)
                entry = outline.theorems[0] if outline else None
                why = reasons.Reasons(outline, entry) if outline and entry else None
                page = self.marker(entry, outline=outline)
                yield (
                    f"facts/{slug(fact.name)}.html",
                    render("fact", "../", page=page, fact=fact, entry=entry, why=why),
                )


def _groups(parts: list[_Part]) -> dict[str, list[tuple[_Part, Entry]]]:
    """The index's lists, by heading. Where ids repeat, only the file tells two results apart."""
    entries = [(part, entry) for part in parts for entry in part.outline.entries]
    counts = Counter(entry.id for _, entry in entries)
    clashing = {entry.statement.step.place.file for _, entry in entries if counts[entry.id] > 1}
    folder = commonpath([Path(file).absolute().parent for file in clashing]) if clashing else ""
    groups: dict[str, list[tuple[_Part, Entry]]] = {}
    for part, entry in entries:
        file = entry.statement.step.place.file
        title = Path(file).absolute().relative_to(folder).as_posix() if file in clashing else title_of(entry.group)
        groups.setdefault(title, []).append((part, entry))
    return groups


def pages(outline: Outline, execution: Execution, papers: Sequence[str] = ()) -> dict[str, str]:
    """The index comes first. It links to `papers`, which are pages made elsewhere."""
    facts: dict[str, Fact] = {}
    parts = [
        _Part(Outline(run), f"~{at + 1}" if at else "", facts, execution)
        for at, run in enumerate(without_clashes(outline.run))
    ]
    made = dict(page for part in parts for page in part.pages())
    questions = {part.stem(entry): part.questions[entry.id] for part in parts for entry in part.outline.theorems}
    sheets = worksheets(questions, outline.run.options.seed)
    index = render(
        "index",
        "",
        parts=parts,
        papers=papers,
        groups=_groups(parts),
        counts=Counter(line.standing for part in parts for line in part.outline.lines.values()),
        unread=[result for result in outline.others if result.step is None],
        has_worksheet=bool(sheets),
    )
    assets = {name: asset(name) for name in _ASSETS}
    return {"index.html": index, **made, **sheets, **dict(parts[0].library()), **assets}
