import pytest

from symbolic_bounds.checking.papers.scheduling import check_paper
from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.readers.plain import read_claim


@pytest.fixture
def verdict():
    return lambda claim, given: judge(read_claim(claim, given), Options(timeout=30)).verdict.value


@pytest.fixture
def verdict_in_paper(tmp_path):
    def of(before, display):
        (tmp_path / "paper.tex").write_text(f"{before}\n\\[ {display} \\]\n")
        run = check_paper(tmp_path / "paper.tex", lambda steps: [judge(step, Options(timeout=30)) for step in steps])
        return run.results[0].verdict.value

    return of
