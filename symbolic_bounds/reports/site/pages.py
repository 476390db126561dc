"""The pages of the site, by their paths."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from textwrap import wrap
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...checking.runner import Execution
from ...language.statements import Fact
from ...library import catalogue
from ..latex.documents import title_of, worksheets
from ..views import examples, exercises, exhibits, reasons, statements
from ..views.errata import errata
from ..views.outline import STANDINGS, Entry, Outline, slug, standing_of
from ..views.prose import Link, capitalised, counted, sentence
from . import graph, lemmas
from .markup import Marker, number

_SMALL_GRAPH = 8
_ASSETS = ("site.css", "site.js")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("symbolic_bounds.reports"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.filters.update(
        slug=slug,
        number=number,
        sentence=sentence,
        capitalised=capitalised,
        counted=counted,
        two_lines=lambda title: wrap(capitalised(title.removeprefix("the ")), 20, max_lines=2, placeholder="…"),
    )
    environment.globals.update(
        statements=statements,
        reasons=reasons,
        examples=examples,
        exercises=exercises,
        exhibits=exhibits,
        standings=STANDINGS,
    )
    return environment


def _render(template: str, root: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.html.jinja").render(root=root, **values)


def _sliders(entry: Entry) -> tuple[list[examples.Quantity], list[dict[str, Any]]]:
    """For each example, the numbers that the script shows at each position of each slider."""
    rows, readings = examples.tabulate(entry)

    def frame(reading: examples.Reading, shown: tuple[Any, ...] = ()) -> dict[str, Any]:
        sizes = [float(value) if value is not None and abs(value) < 1e300 else None for value in reading.numbers]
        at = [examples.written(reading.values[name.name]) for name in shown]
        return {"at": at, "texts": [number(value, 5) for value in reading.numbers], "sizes": sizes}

    return rows, [
        {
            "reading": reading,
            "frame": frame(reading),
            "sweeps": [
                (sweep, [frame(moved, (sweep.parameter, *sweep.followers)) for moved in sweep.readings])
                for sweep in examples.sweeps(entry, rows, reading)
            ],
        }
        for reading in readings
    ]


class _Site:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.facts: dict[str, Fact] = {}  # those that some page links to

    def marker(self, outline: Outline, entry: Entry | None, root: str = "../") -> Marker:
        def address(link: Link) -> str | None:
            if link.is_fact:
                self.facts.setdefault(link.id, catalogue.facts()[link.id])
                return f"{root}facts/{slug(link.id)}.html"
            if (home := outline.homes.get(link.id)) is None:
                return None
            page = "" if home is entry and outline is not self.outline else f"{root}results/{slug(home.id)}.html"
            return page + ("" if link.id == home.id else f"#{slug(link.id)}")

        return Marker(entry.names if entry else frozenset(), address)

    def results(self, execution: Execution) -> Iterator[tuple[str, str]]:
        outline = self.outline
        dropped, questions = exercises.without_hypotheses(outline, execution), exercises.exercises(outline, execution)
        uses = {entry.id: outline.cited_by(entry) for entry in outline.entries}
        for entry in outline.entries:
            rows, sliders = _sliders(entry)
            shared = {"entry": entry, "page": self.marker(outline, entry), "questions": questions.get(entry.id, [])}
            yield (
                f"results/{slug(entry.id)}.html",
                _render(
                    "result",
                    "../",
                    **shared,
                    why=reasons.Reasons(outline, entry),
                    rows=rows,
                    sliders=sliders,
                    dropped=dropped[entry.id],
                    errata=errata(outline, [entry]),
                    uses=[outline.link(name) for name in uses[entry.id]],
                    used_by=[outline.link(name) for name in uses if entry.id in uses[name]],
                ),
            )
            for count, figure in enumerate(exhibits.figures(entry), 1):
                yield f"figures/{slug(entry.id)}-{count}.svg", exhibits.drawn(entry, figure, "svg").decode()
            if shared["questions"]:
                yield f"exercises/{slug(entry.id)}.html", _render("exercises", "../", **shared)
        sheets = worksheets(questions, outline.run.options.seed)
        yield from sheets.items()
        nodes, edges = self._graph(uses)
        groups: dict[str, list[Entry]] = {}
        for entry in outline.entries:
            groups.setdefault(title_of(entry.group), []).append(entry)
        yield (
            "index.html",
            _render(
                "index",
                "",
                outline=outline,
                groups=groups,
                page=self.marker(outline, None, ""),
                counts=Counter(line.standing for line in outline.lines.values()),
                unread=[result for result in outline.others if result.step is None],
                questions=questions,
                has_worksheet=bool(sheets),
                graph=graph.lay_out(edges),
                nodes=nodes,
                size=(graph.WIDTH, graph.HEIGHT),
            ),
        )

    def _graph(self, uses: dict[str, list[str]]) -> tuple[dict[str, tuple[str, str, str | None]], dict[str, list[str]]]:
        """Each node's title, standing and address, and what it uses. A small graph has room for the facts too."""
        outline, address = self.outline, self.marker(self.outline, None, "").address
        edges = {name: list(used) for name, used in uses.items()}
        for entry in outline.entries:
            lines = (entry.statement, *entry.lines)
            edges[entry.id] += dict.fromkeys(
                name for line in lines for name in line.result.cites if name not in outline.homes
            )
            if len(uses) <= _SMALL_GRAPH:
                asked = tuple(reason.name for line in lines for reason in line.step.reasons)
                facts = outline.facts_in([entry])
                edges[entry.id] += [f.name for f in facts if f.name.startswith(asked) or not f.title.islower()]
        used = dict.fromkeys(name for found in edges.values() for name in found)
        edges = {name: [] for name in used} | {
            name: found for name, found in edges.items() if found or name in used or len(uses) <= _SMALL_GRAPH
        }

        def standing(name: str) -> str:
            if name in outline.results:
                return standing_of(outline.results[name])
            return "axiom" if catalogue.is_axiom(name) else "proved" if name in catalogue.facts() else "unknown"

        return {name: (outline.link(name).text, standing(name), address(outline.link(name))) for name in edges}, edges

    def library(self, execution: Execution) -> Iterator[tuple[str, str]]:
        """Writing one fact's page can link to more."""
        done: set[str] = set()
        while waiting := [fact for name, fact in self.facts.items() if name not in done]:
            done.update(fact.name for fact in waiting)
            proofs = lemmas.outlines([fact.name for fact in waiting], execution)
            for fact in waiting:
                outline = proofs.get(fact.name, self.outline)
                entry = outline.theorems[0] if fact.name in proofs else None
                values = {"fact": fact, "entry": entry, "why": reasons.Reasons(outline, entry) if entry else None}
                yield (
                    f"facts/{slug(fact.name)}.html",
                    _render("fact", "../", page=self.marker(outline, entry), **values),
                )


def pages(outline: Outline, execution: Execution) -> dict[str, str]:
    site = _Site(outline)
    made = dict(site.results(execution)) | dict(site.library(execution))
    assets = {name: (files("symbolic_bounds.reports") / "templates" / name).read_text("utf-8") for name in _ASSETS}
    return {"index.html": made.pop("index.html"), **made, **assets}
