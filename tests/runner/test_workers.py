import os
from dataclasses import replace

import pytest

from symbolic_bounds.checking.results import InternalError, Options
from symbolic_bounds.checking.running import pool, runner
from symbolic_bounds.checking.running.runner import Execution, judge_steps
from symbolic_bounds.language.notation import exp, real
from symbolic_bounds.language.statements import Step
from symbolic_bounds.provers.core.budget import Budget
from symbolic_bounds.provers.information.entropy_program import Column, _highs, minimise
from tests.runner.scripted import JOB

x = real("x")


def judged(*ids, jobs=1):
    steps = [Step(identifier, (), x <= position) for position, identifier in enumerate(ids)]
    return judge_steps(steps, Options(), Execution(jobs=jobs, cache=False), JOB)


@pytest.mark.parametrize(
    ("fault", "said"),
    [("sleep", "not finished"), ("spin", "not finished"), ("die", "died"), ("hoard", "memory"), ("raise", "KeyError")],
)
def test_a_fault_costs_one_unknown(fault, said, monkeypatch):
    if said == "not finished":
        monkeypatch.setattr(runner, "hard_limit", lambda _: 3.0)  # time enough for the healthy steps on a busy machine
    results = judged("a", fault, "b")
    assert [result.verdict for result in results] == ["proved", "unknown", "proved"]
    assert said in results[1].message
    assert results[1].read_as == "x <= 1"
    assert results[1].timed_out == (said == "not finished")


def test_results_keep_their_order_with_any_number_of_workers():
    ids = [f"print:{number}" for number in range(30)]
    expected = [f"x <= {number} with seed 0" for number in range(30)]
    for jobs in (1, 3):
        assert [result.message for result in judged(*ids, jobs=jobs)] == expected


def test_contradicting_lanes_give_no_verdict():
    with pytest.raises(InternalError, match="contradict: the lanes disagree"):
        judged("a", "contradict")


def test_workers_stay_warm_until_shut_down():
    def worker():
        return dict(pool.run_jobs("tests.runner.scripted:process_id", [()], seconds=30, jobs=1))[0]

    first = worker()
    assert worker() == first != os.getpid()
    pool.shut_down()
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)
    assert worker() != first


def test_a_worker_that_cannot_start_is_an_internal_error():
    pool.shut_down()
    with pytest.raises(InternalError, match="could not start"):
        list(pool.run_jobs("no_such_module:judge", [()], seconds=30, jobs=1))


def test_a_worker_killed_as_it_starts_is_replaced(tmp_path, monkeypatch):
    pool.shut_down()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "die-at-start-0").touch()
    assert [result.verdict for result in judged("a", "b")] == ["proved", "proved"]
    assert not list(tmp_path.iterdir())
    pool.shut_down()
    for number in range(9):
        (tmp_path / f"die-at-start-{number}").touch()
    with pytest.raises(InternalError, match="no worker could start"):
        judged("a")


def test_a_job_inherits_no_solver_state():
    step = Step("a", (x > 0,), exp(x) > 1 + x + x**2 / 3)
    assert judge_steps([step], Options(), Execution(jobs=1, cache=False))[0].verdict == "proved"
    assert dict(pool.run_jobs("tests.runner.scripted:solver_state", [()], seconds=30, jobs=1))[0] == 0


def test_each_linear_programme_has_its_own_clock():
    assert minimise([Column([(1, 1)]), Column([(1, 1), (2, 1)]), Column([(2, 1)])], {1: 1, 2: 1}, Budget(9)) == [
        0,
        1,
        0,
    ]
    assert _highs().getRunTime() == 0


def test_the_deepest_term_travels_to_a_worker_and_the_cache():
    term = x
    for _ in range(398):
        term = exp(term)
    [result] = judge_steps([Step("deep", (), term >= 0)], Options(), Execution(jobs=1), JOB)
    assert result.message.count("exp") == 398


def test_a_value_that_cannot_be_sent_costs_one_unknown():
    step = Step("a", (), x <= 0)
    steps = [replace(step, witness=(("f", lambda t: t),)), step]
    assert [result.verdict for result in judge_steps(steps, Options(), Execution(jobs=1), JOB)] == ["unknown", "proved"]


def test_workers_take_runs_of_neighbouring_tasks():
    waiting, taken = dict.fromkeys(range(10)), {"first": [], "second": []}
    for worker in ["first", "second"] + ["first"] * 8:
        taken[worker].append(pool._next_task(waiting, taken[worker][-1] if taken[worker] else None))
    assert not waiting
    assert taken["second"] == [5]
    assert taken["first"][:5] == [0, 1, 2, 3, 4]
    assert sorted(taken["first"][5:]) == [6, 7, 8, 9]
