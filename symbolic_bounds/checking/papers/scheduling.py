"""Checking a LaTeX file: one result for each relation symbol, in the order of the paper's dependency graph."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...language.statements import Step
from ...readers.latex import read_paper
from ...readers.latex.chapters import BadComments
from ...readers.latex.paper import Paper
from ...readers.latex.relations import Relation
from ..results import Result, Run, Verdict
from ..selection import Selection
from ..steps.effort import DEEP, OBSCURE, THOROUGH, Effort
from .asking import Asker, JudgeSteps
from .assembling import assembled
from .blaming import find_slips
from .graph import Graph, Node
from .judging import PaperCheck
from .ordering import Turns
from .policy import FAILED
from .selecting import narrow, reported, selected

_FEW = 20  # relations; the wait for a paper this short is short at any effort


@dataclass(frozen=True)
class Pace:
    """How a paper is worked through, and who hears of it meanwhile. None of this changes a verdict."""

    jobs: int = 1  # how many threads may ask for a step to be judged at once
    progress: Callable[[int, int], None] | None = None  # called with the relations done in this pass, and their number
    on_result: Callable[[Result], None] | None = None  # called with each relation's result, and again if it changes


def check_paper(
    path: Path,
    judge_steps: JudgeSteps,
    *,
    root: Path | None = None,
    main: Path | None = None,
    hypotheses: Path | None = None,
    only: Selection | None = None,
    pace: Pace | None = None,
) -> Run:
    """`judge_steps` gives one result for each step, in order."""
    try:
        paper = read_paper(path, root=root, main=main, hypotheses=hypotheses)
    except BadComments as bad:
        return Run((), errors=bad.errors)
    wanted = selected(paper, path, only) if only else None
    check = checked(paper, judge_steps, pace, wanted)
    find_slips(check, judge_steps)
    run = assembled(check)
    return reported(run, check.graph, wanted or (), only) if only else run


def checked(
    paper: Paper, judge_steps: JudgeSteps, pace: Pace | None = None, wanted: Sequence[Relation] | None = None
) -> PaperCheck:
    """One quick pass over all the relations, and then a deeper one, which is free where the first has decided."""
    pace = pace or Pace()
    graph = Graph(paper)
    if wanted is not None:
        narrow(graph, wanted)
    check, turns = PaperCheck(graph), Turns(pace.jobs)
    asker, told = Asker(judge_steps, turns), dict[Relation, Verdict]()

    def work(is_quick: bool, node: Node | _Ahead) -> None:
        effort = _effort(check, node.relation if isinstance(node, _Ahead) else node)
        effort = effort.at_first if is_quick else effort
        if isinstance(node, _Ahead):
            asker.ask(effort, node.step)
            return
        check.settle(node, partial(asker.ask, effort), is_glance=is_quick)
        if isinstance(node, Relation) and check.results[node].verdict in FAILED:
            check.settle(node, partial(asker.ask, THOROUGH))  # no fault is reported on a glance

    ahead = [_Ahead(each, step) for each in check.chain_of if pace.jobs > 1 and (step := check.first_question(each))]
    needs: dict[Node | _Ahead, Sequence[Node]] = {**check.graph.needs, **dict.fromkeys(ahead, ())}  # type: ignore[dict-item]
    for is_quick in (True, False):
        settled = (each for each in turns.walk(needs, partial(work, is_quick)) if isinstance(each, Relation))
        for done, relation in enumerate(settled, 1):
            result = check.results[relation]
            if pace.on_result and told.get(relation) != result.verdict:
                told[relation] = result.verdict
                pace.on_result(replace(result, is_inline=relation.is_inline))
            if pace.progress:
                pace.progress(done, len(check.chain_of))
    return check


@dataclass(frozen=True, eq=False)
class _Ahead:
    """A question that a relation is sure to ask, for a worker that would otherwise be idle."""

    relation: Relation
    step: Step


def _effort(check: PaperCheck, node: Node) -> Effort:
    """A step for which the author has written comments gets all that a lone claim would."""
    relations = [node] if isinstance(node, Relation) else node.relations
    if len(check.chain_of) <= _FEW or any(each.is_annotated for each in relations):
        return THOROUGH
    return OBSCURE if any(each.blobs or each.unknowns for each in relations) else DEEP
