import pytest

from symbolic_bounds.checking.papers.scheduling import check_paper
from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.judge import judge


def judge_steps(steps):
    return [judge(step, Options(timeout=2)) for step in steps]


@pytest.fixture
def check(tmp_path):
    def check(text):
        (tmp_path / "paper.tex").write_text(text)
        return check_paper(tmp_path / "paper.tex", judge_steps)

    return check


def verdicts(run):
    return [result.verdict.value for result in run.results]
