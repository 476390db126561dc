"""A paper is checked quickly and then deeply, on several threads, and only what changed is checked again."""

import threading

import pytest

from symbolic_bounds.checking.findings import Kind
from symbolic_bounds.checking.papers.ordering import Turns
from symbolic_bounds.checking.papers.scheduling import Pace, check_paper, checked
from symbolic_bounds.checking.results import Options, Result, Verdict
from symbolic_bounds.checking.running import pool, runner
from symbolic_bounds.checking.steps.effort import QUICK, THOROUGH, Effort, with_effort
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.kernel import storage
from symbolic_bounds.kernel.rules import arithmetic
from symbolic_bounds.readers.latex import read_paper
from symbolic_bounds.readers.plain import read_claim
from tests.readers.conftest import judge_steps

PAPER = r"""Let $\phi(x)$ be what the oracle happens to return. \input{more}
\begin{lemma}\label{l} For all $x > 0$, \[ \phi(x) \le x. \] \end{lemma}
Let $y > 0$. By \cref{l}, \[ \phi(2y) \le 2y. \]
"""


@pytest.fixture
def paper(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMBOLIC_BOUNDS_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "more.tex").write_text(r"\[ 1 < 2 \]")
    (tmp_path / "paper.tex").write_text(PAPER)
    return tmp_path / "paper.tex"


def test_nodes_wait_for_what_they_need_and_overlap_otherwise():
    turns, both, done = Turns(2), threading.Barrier(2, timeout=60), []

    def work(node):
        if node != "last":
            with turns.waiting():
                both.wait()
        done.append(node)

    assert list(turns.walk({"last": ["a", "b"], "a": [], "b": []}, work))[-1] == done[-1] == "last"


def test_an_error_in_a_thread_ends_the_walk():
    with pytest.raises(ZeroDivisionError):
        list(Turns(2).walk({0: [], 1: [0]}, lambda node: 1 / node))


def test_every_quick_verdict_is_told_before_any_deep_search(tmp_path):
    events = []

    def scripted(steps):
        (step,) = steps
        events.append((step.place.line, step.effort.depth))
        return [Result("", step.place, Verdict.PROVED if step.effort.depth or step.place.line == 2 else Verdict.TESTED)]

    (tmp_path / "paper.tex").write_text("\\[ 1 < 2 \\]\n\\[ 3 < 4 \\]\n")
    pace = Pace(on_result=lambda result: events.append((result.place.line, result.verdict)))
    checked(read_paper(tmp_path / "paper.tex"), scripted, pace)
    assert events == [
        (1, QUICK.depth),
        (1, "tested"),
        (2, QUICK.depth),
        (2, "proved"),
        (1, THOROUGH.depth),
        (1, "proved"),
    ]


def test_work_ends_a_search_that_time_would_allow():
    step = read_claim("log(1 + x) >= x - x**2/2", ["x > 0"])
    short = judge(with_effort(step, Effort(work=5, depth=0)), Options())
    assert (short.verdict, short.timed_out, short.findings[0].kind) == (Verdict.TESTED, False, Kind.OUT_OF_WORK)
    assert judge(with_effort(step, THOROUGH), Options()).verdict == Verdict.PROVED


def test_what_rests_on_a_step_is_known(paper):
    check = checked(read_paper(paper), judge_steps)
    first, lemma, last = check.paper.relations
    assert (check.resting_on(first), check.resting_on(lemma)) == ([], [last])


def test_a_proof_names_the_results_that_it_cites(tmp_path):
    first = "% sb: given real(x, y)\n\\begin{equation}\\label{e} x \\le e^x \\end{equation}\n"
    (tmp_path / "paper.tex").write_text(first + "\\[ 2y \\le e^{2y} \\] % sb: by \\eqref{e}\n")
    first, second = check_paper(tmp_path / "paper.tex", judge_steps).results
    assert second.cites == (first.id,)
    facts = storage.load(second.proof)[3]
    assert first.id in storage.replay(second.proof, facts).facts


def test_only_what_changed_is_checked_again(paper, monkeypatch):
    asked, run_jobs = [], pool.run_jobs
    monkeypatch.setattr(pool, "run_jobs", lambda job, steps, **how: asked.extend(steps) or run_jobs(job, steps, **how))

    def check():
        asked.clear()
        return [(each.verdict, each.place.line, each.rests_on) for each in runner.check(paper, jobs=2).results]

    assert check() == [("proved", 1, ()), ("unknown", 2, ()), ("proved", 3, ("paper.tex:2:52",))]
    paper.write_text("\n" + PAPER)
    moved = check()
    assert (moved[-1], asked) == (("proved", 4, ("paper.tex:3:52",)), [])
    with monkeypatch.context() as unread:
        unread.delattr("symbolic_bounds.checking.papers.scheduling.read_paper")
        assert check() == moved
    paper.with_name("more.tex").write_text(r"\[ 3 < 2 \]")
    assert check()[0][0] == "refuted"
    assert asked and not any(step.claim.free for step, _ in asked)


def test_a_file_that_appears_is_noticed(paper):
    paper.write_text(r"\IfFileExists{extra.tex}{\[ 3 < 2 \]}{\[ 1 < 2 \]}")
    assert runner.check(paper, jobs=1).summary == {"proved": 1}
    paper.with_name("extra.tex").touch()
    assert runner.check(paper, jobs=1).summary == {"refuted": 1}


def test_of_many_hypotheses_a_proof_gets_the_nearest_and_a_witness_all(tmp_path):
    sizes = []

    def counting(steps):
        sizes.append((steps[0].place.line, len(steps[0].given)))
        return judge_steps(steps)

    given = "".join(f"% sb: given a_{{{i}}} < a_{{{i + 1}}}\n" for i in range(30)) + "% sb: given x > 0\n"
    (tmp_path / "paper.tex").write_text(
        given + "\\[ x < 2x \\]\n\\[ a_3 < a_5 \\]\n\\[ a_0 < a_{30} \\]\n\\[ 2x < x \\]"
    )
    *true, false = check_paper(tmp_path / "paper.tex", counting).results
    assert [(each.verdict, len(each.step.given)) for each in true] == [("proved", 31)] * 3
    assert sizes[:4] == [(32, 1), (33, 24), (34, 24), (34, 31)]
    assert false.verdict != "proved"
    assert (35, 31) in sizes


@pytest.mark.parametrize(("spent", "limits"), [(0.099, [500, 2500]), (0.45, [500])])
def test_the_solver_gets_back_the_time_that_other_programs_took(monkeypatch, spent, limits):
    asked = []
    monkeypatch.setattr(
        arithmetic, "_evaluated", lambda commands, effort, milliseconds, cores: asked.append(milliseconds)
    )
    monkeypatch.setattr(arithmetic, "monotonic", iter([0, 0.5]).__next__)
    monkeypatch.setattr(arithmetic, "process_time", iter([0, spent]).__next__)
    arithmetic.run_z3("define-fun", 30_000)
    assert asked == limits
