"""Proofs that are stored beside supporting lemmas: replayed when they fit, and never believed."""

from dataclasses import replace
from pathlib import Path

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.audit.supporting import renew, steps_in
from symbolic_bounds.checking.running.loading import BUNDLED
from symbolic_bounds.checking.steps import stored
from symbolic_bounds.checking.steps.judge import judge

SOURCE = """
import symbolic_bounds as sb
x = sb.real("x")
first = sb.Theorem("first", given=[x > 1], claim=x**3 > 1)
second = sb.Theorem("second", given=[x > 2], claim=x**3 > 1, by=first)
"""


@pytest.fixture
def steps(tmp_path):
    (tmp_path / "lemmas.py").write_text(SOURCE)
    assert renew(tmp_path) == []
    return steps_in(tmp_path)


def test_the_bundled_proofs_are_fresh():
    folder = BUNDLED / "bzv/_plane"
    found = steps_in(folder)
    stale = [step.id for step in found if not stored.replayed(step)]
    assert not stale, f"run: python -m symbolic_bounds.checking.audit.supporting {folder}"
    assert stored.proofs_in(folder).keys() == {step.id for step in found}


def test_supporting_lemmas_are_proved_beneath_the_results_and_not_listed(bundled_run):
    assert not [result.id for result in bundled_run.results if result.id.startswith("bzv.plane.")]
    assert "bzv.plane.plane_phase" in {result.id for result in bundled_run.cited}


def test_a_supporting_lemma_is_found_by_id():
    assert sb.load("bzv.plane.angle_sum").title == "the addition formulas"


def test_a_report_states_the_supporting_lemmas_that_it_cites(cli):
    assert cli("report", "bzv.gp.subgaussian", "--jobs", "1").status == 0
    text = Path("out/bzv.tex").read_text()
    for command in ("hyperlink", "anchor"):
        assert rf"\{command}{{fact-3a-bzv.plane.direction_law}}" in text
    assert "plane_mgf" not in text  # it lies further down


def test_a_replay_says_what_it_cites(steps):
    assert [stored.replayed(step).cites for step in steps] == [(), ("first",)]


def test_a_stored_proof_does_not_prove_a_changed_step(steps):
    first, second = steps
    (x,) = first.claim.free
    weaker = replace(second.reasons[0], result=replace(second.reasons[0].result, claim=x**3 > 0))
    for changed in (replace(first, claim=x**3 > 2), replace(first, given=(x > 0,))):
        assert judge(changed).verdict == "refuted"
    for changed in (replace(second, reasons=()), replace(second, reasons=(weaker,))):
        assert stored.replayed(changed) is None


def test_a_damaged_file_only_costs_a_search(steps, tmp_path):
    (tmp_path / stored.FILE_NAME).write_bytes(b"damaged")
    stored.proofs_in.cache_clear()
    assert stored.replayed(steps[0]) is None
    assert judge(steps[0]).verdict == "proved"
