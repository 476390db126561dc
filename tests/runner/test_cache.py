import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.running import cache
from symbolic_bounds.checking.running.runner import Execution, judge_steps
from symbolic_bounds.language.errors import Place
from symbolic_bounds.language.notation import integer, real
from symbolic_bounds.language.statements import Fact, Reason, Step
from tests.runner.scripted import JOB

x = real("x")
LEMMA = Fact("lemma", (), x * x >= 0)
STEP = Step("a", (x > 0,), x + 1 > 1, reasons=(Reason("lemma", result=LEMMA),), place=Place("a.py", 3, 1))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMBOLIC_BOUNDS_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def judged(step=STEP, options=None, **execution):
    return judge_steps([step], options or Options(), Execution(jobs=1, **execution), JOB)[0]


def test_a_second_run_is_served_from_the_cache_at_its_new_place():
    first = judged()
    moved = pickle.loads(pickle.dumps(replace(STEP, place=Place("b.py", 9, 1))))
    assert not first.cached
    assert judged(moved) == replace(first, cached=True, step=moved, place=moved.place)


@pytest.mark.parametrize(
    "change",
    [
        {"claim": x + 1 > 2},
        {"claim": integer("x") + 1 > 1},
        {"given": (x >= 0,)},
        {"given": (), "granted": (x > 0,)},
        {"reasons": ()},
        {"reasons": (Reason("lemma", result=replace(LEMMA, claim=x * x > 0)),)},
        {"context": (LEMMA,)},
        {"assumed": True},
        {"witness": (("x", 1),)},
    ],
)
def test_any_change_to_the_step_misses(change):
    judged()
    assert not judged(replace(STEP, **change)).cached


@pytest.mark.parametrize("options", [Options(seed=1), Options(digits=60), Options(timeout=5.0)])
def test_any_change_to_the_options_misses(options):
    judged()
    assert not judged(options=options).cached


def test_another_engine_misses(monkeypatch):
    judged()
    monkeypatch.setattr(cache, "engine_version", lambda: "0" * 32)
    assert not judged().cached


@pytest.mark.parametrize(
    "damage", [lambda entry: b"", lambda entry: entry[:-9], lambda entry: entry.replace(b"proved", b"tested")]
)
def test_a_damaged_entry_gives_no_verdict(folder, damage):
    first = judged()
    [entry] = folder.glob("*/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert judged() == first
    assert judged().cached


def test_an_entry_under_another_key_gives_no_verdict(folder):
    other = replace(STEP, claim=x > 5)
    judged()
    [first] = folder.glob("*/*")
    judged(other)
    [second] = set(folder.glob("*/*")) - {first}
    second.write_bytes(first.read_bytes())
    assert judged(other).message == "x > 5 with seed 0"


@pytest.mark.parametrize("identifier", ["late", "die", "raise"])
def test_what_did_not_finish_is_not_kept(folder, identifier):
    judged(replace(STEP, id=identifier))
    assert not list(folder.glob("*/*"))


def test_without_the_cache_nothing_is_read_or_written(folder):
    judged(cache=False)
    assert not folder.exists()
    judged()
    assert not judged(cache=False).cached


def test_a_cache_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file, where the folder should be")
    assert judged().verdict == "proved"


def test_two_runs_at_once_agree():
    steps = [replace(STEP, claim=x > number) for number in range(40)]
    with ThreadPoolExecutor(2) as threads:
        runs = list(threads.map(lambda _: judge_steps(steps, Options(), Execution(jobs=1), JOB), range(2)))
    for results in runs:
        assert [result.message for result in results] == [f"x > {number} with seed 0" for number in range(40)]


def test_a_remembered_function_runs_once_for_each_input_and_only_with_a_cache():
    calls = []

    @cache.remembered
    def multiples(term):
        calls.append(term)
        yield from (term * 2, term * 3)

    for term in (x, x, x + 1):
        with cache.remembering(cache.Cache()):
            assert next(multiples(term)) == term * 2
    assert calls == [x, x + 1]
    assert list(multiples(x)) == [x * 2, x * 3] and len(calls) == 3


def test_a_witness_that_holds_a_set_is_kept_under_its_members():
    def with_event(*points):
        return replace(STEP, witness=(("A", set(points)),))

    assert not judged(with_event(0, 8)).cached
    assert judged(with_event(8, 0)).cached
    assert not judged(with_event(0, 9)).cached
