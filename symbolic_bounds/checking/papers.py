"""Checking a LaTeX file: one result for each relation symbol."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ..language.errors import InputError, Place
from ..language.statements import Step
from .results import Result, Run

JudgeSteps = Callable[[Sequence[Step]], list[Result]]


def check_paper(
    path: Path,
    judge_steps: JudgeSteps,
    *,
    root: Path | None = None,
    main: Path | None = None,
    hypotheses: Path | None = None,
) -> Run:
    """`judge_steps` gives one result for each step, in order. It is called several times. `rests_on` is filled."""
    raise InputError("LaTeX files cannot be read yet", Place(str(path)))


def suggest(
    path: Path,
    judge_steps: JudgeSteps,
    *,
    root: Path | None = None,
    main: Path | None = None,
    hypotheses: Path | None = None,
) -> list[str]:
    """Lines to print: the `% sb:` comments that would unlock the most steps, each with its place."""
    raise InputError("LaTeX files cannot be read yet", Place(str(path)))
