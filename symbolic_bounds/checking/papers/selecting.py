"""One result or some lines of a paper: what has to be settled for them, and what is then reported."""

from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from ...language.errors import InputError, Place
from ...readers.latex.paper import Paper
from ...readers.latex.relations import Relation
from ..results import Result, Run, Verdict
from ..selection import Selection
from .graph import Graph
from .policy import FAILED


def selected(paper: Paper, path: Path, only: Selection) -> list[Relation]:
    """A theorem's label stands for its claims and its proof."""
    if not only.label:
        found = [each for each in paper.relations if only.covers(each.place)]
        if not found:
            lines = f"line {only.first}" if only.first == only.last else f"lines {only.first} to {only.last}"
            raise InputError(f"no step of the paper stands on {lines}", Place(str(only.file)))
        return found
    if only.label not in paper.labels:
        close = get_close_matches(only.label, paper.labels, n=3)
        hint = f"; did you mean {' or '.join(close)}?" if close else ""
        raise InputError(f"has no label `{only.label}`{hint}", Place(str(path)))
    claims = paper.labels[only.label]
    frames = [frame for frame, stated in paper.theorems.items() if stated.claims is claims]
    found = [*claims, *(each for chain in paper.chains if chain.proof_of in frames for each in chain.relations)]
    if not (found or frames):
        raise InputError(f"`{only.label}` labels neither a theorem nor a step", Place(str(path)))
    return found


def narrow(graph: Graph, wanted: Collection[Relation]) -> None:
    """Leaves the chains that these need. The edges come from the whole paper, so each keeps its context."""
    nodes = graph.beneath(wanted)
    while more := {graph.chain_of[each] for each in nodes if isinstance(each, Relation)} - nodes:
        nodes = graph.beneath(nodes | more)
    graph.needs = {node: needs for node, needs in graph.needs.items() if node in nodes}
    graph.chain_of = {relation: chain for relation, chain in graph.chain_of.items() if relation in nodes}
    paper = graph.paper
    graph.paper = replace(
        paper,
        chains=[chain for chain in paper.chains if chain in nodes],
        theorems={frame: stated for frame, stated in paper.theorems.items() if nodes.issuperset(stated.claims)},
    )


def reported(run: Run, graph: Graph, wanted: Collection[Relation], only: Selection) -> Run:
    """The selected steps, the unproved ones that they rest on, and the faults in what their text cites."""
    ids = {each.id for each in wanted}
    resting = {name for each in run.results if each.id in ids for name in each.rests_on}
    cited = {other.id for each in wanted for other in graph.supports[each].referenced}
    cited |= {
        other.id for each in wanted for citation in graph.supports[each].citations for other in citation.relations
    }

    def is_shown(result: Result) -> bool:
        is_faulty = result.verdict in FAILED or bool(result.suspect)
        return result.id in ids or result.id in resting or (result.id in cited and is_faulty)

    stated = {
        frame.place
        for frame, each in graph.paper.theorems.items()
        if (each.claims is graph.paper.labels[only.label] if only.label else only.covers(frame.place))
    }
    steps = {id(each.step) for each in run.results if each.id in ids}
    return replace(
        run,
        results=tuple(filter(is_shown, run.results)),
        cited=(*run.cited, *(each for each in run.results if not is_shown(each) and each.verdict == Verdict.PROVED)),
        derivations=tuple(
            each
            for each in run.derivations
            if all(id(step) in steps for step in each.steps[:-1]) and (id(each.conclusion) in steps or each.steps[1:])
        ),
        skipped=tuple(each for each in run.skipped if each.is_outside_root or only.covers(each.place)),
        theorems=tuple(each for each in run.theorems if each.place in stated),
    )
