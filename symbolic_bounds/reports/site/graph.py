"""Each result's own graph: what its proof uses, and the results that use it."""

from dataclasses import dataclass, replace

from ...checking.results import Verdict
from ...library import catalogue
from ..views.outline import Entry, Outline, standing_of
from ..views.prose import Link, capitalised, unqualified


@dataclass(frozen=True)
class Node:
    link: Link
    standing: str


@dataclass(frozen=True)
class Graph:
    uses: list[Node]
    used_by: list[Node]


def _node(outline: Outline, name: str) -> Node:
    if name in outline.results:
        standing = standing_of(outline.results[name])
    else:
        standing = "axiom" if catalogue.is_axiom(name) else "proved" if name in catalogue.facts() else "unknown"
    link = outline.link(name)
    return Node(replace(link, text=capitalised(link.text)), standing)


def _used(outline: Outline, entry: Entry) -> list[str]:
    """Results first. Routine facts appear only where the proof has none that is cited or has a name."""
    lines = (*entry.lines, entry.statement)
    outside = [name for line in lines for name in line.result.cites if name not in outline.homes]
    asked = tuple(reason.name for line in lines for reason in line.step.reasons)
    # A step that is not proved has no proof to ask, and rests on what its author cites.
    cited = (reason.name for line in lines if line.result.verdict != Verdict.PROVED for reason in line.step.reasons)
    claimed = [home.id for name in cited if (home := outline.homes.get(name)) and home is not entry]
    facts = outline.facts_in([entry])
    chief = [fact for fact in facts if fact.name.startswith(asked) or not unqualified(fact.title).islower()]
    return list(dict.fromkeys([*outline.cited_by(entry), *claimed, *outside, *(fact.name for fact in chief or facts)]))


def graphs(outline: Outline) -> dict[str, Graph]:
    uses = {entry.id: _used(outline, entry) for entry in outline.entries}
    return {
        name: Graph(
            [_node(outline, other) for other in used],
            [_node(outline, other) for other in uses if name in uses[other]],
        )
        for name, used in uses.items()
    }
