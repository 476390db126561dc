"""Checking a LaTeX file: one result for each relation symbol, in the order of the paper's dependency graph."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...language.errors import Place
from ...language.plain import to_plain
from ...language.statements import Step
from ...language.terms import Term
from ...readers.latex import read_paper
from ...readers.latex.paper import BadComments, Paper
from ...readers.latex.relations import Relation
from ..results import Result, Run, Verdict
from .assembling import assembled
from .graph import Graph
from .judging import PaperCheck
from .ordering import Turns

JudgeSteps = Callable[[Sequence[Step]], list[Result]]
_SUGGESTIONS = 20


@dataclass(frozen=True)
class Pace:
    """How a paper is worked through, and who hears of it meanwhile. None of this changes a verdict."""

    jobs: int = 1  # how many threads may ask for a step to be judged at once
    progress: Callable[[int, int], None] | None = None  # called with the relations done, and their number
    on_result: Callable[[Result], None] | None = None  # called with each relation's result, and again if it changes


def check_paper(
    path: Path,
    judge_steps: JudgeSteps,
    *,
    root: Path | None = None,
    main: Path | None = None,
    hypotheses: Path | None = None,
    pace: Pace | None = None,
) -> Run:
    """`judge_steps` gives one result for each step, in order."""
    try:
        paper = read_paper(path, root=root, main=main, hypotheses=hypotheses)
    except BadComments as bad:
        return Run((), errors=bad.errors)
    return assembled(checked(paper, judge_steps, pace))


def checked(paper: Paper, judge_steps: JudgeSteps, pace: Pace | None = None) -> PaperCheck:
    pace = pace or Pace()
    check, turns = PaperCheck(Graph(paper)), Turns(pace.jobs)

    def judge(step: Step) -> Result:
        with turns.waiting():
            return judge_steps([step])[0]

    for node in turns.walk(check.graph.needs, lambda node: check.settle(node, judge)):
        if isinstance(node, Relation) and pace.on_result:
            pace.on_result(replace(check.results[node], is_inline=node.is_inline))
        if pace.progress:
            pace.progress(len(check.results), len(check.chain_of))
    return check


def suggest(
    path: Path,
    judge_steps: JudgeSteps,
    *,
    root: Path | None = None,
    main: Path | None = None,
    hypotheses: Path | None = None,
) -> list[str]:
    """The comments that bear on the most unproved steps, as lines of a hypotheses file."""
    check = checked(read_paper(path, root=root, main=main, hypotheses=hypotheses), judge_steps)
    counts: Counter[tuple[object, str]] = Counter()
    first: dict[tuple[object, str], Place] = {}
    for chain in check.paper.chains:
        for relation in (each for each in chain.relations if check.results[each].verdict != Verdict.PROVED):
            for advice in (*relation.advice, *(f"given {_as_typed(each)}" for each in check.mended(relation))):
                scope = None if advice.startswith("read") else chain.statement_of or chain.proof_of or chain.section
                counts[scope, advice] += 1
                first.setdefault((scope, advice), chain.start)
    return [
        f"{first[key].file}:{first[key].line}: % sb: {key[1]} % {count} step{'s' * (count > 1)}"
        for key, count in counts.most_common(_SUGGESTIONS)
    ]


def _as_typed(condition: Term) -> str:
    """An opaque part as the LaTeX that it stands for."""
    return re.sub("⟦|⟧'*", "", to_plain(condition))
