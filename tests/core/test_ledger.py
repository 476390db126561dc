"""The two papers against their ledger: what holds has an entry, and what does not is in the errata."""

import json
from pathlib import Path

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.outcome import is_confirmed_erratum
from symbolic_bounds.reports.views.errata import errata, slips
from symbolic_bounds.reports.views.outline import Outline

LEDGER = json.loads((Path(__file__).parents[1] / "data/ledger.json").read_text())
HOLD = [claim["id"] for claim in LEDGER if claim["status"] == "holds"]
SLIPS = [claim["id"] for claim in LEDGER if claim["status"] != "holds"]
NUMBERED = ("thm", "lemma", "cor", "prop")


@pytest.fixture(scope="module")
def outline(bundled_run):
    return Outline(bundled_run)


def is_proved(result):
    return result.verdict == "proved" and not result.rests_on


def test_at_least_95_of_the_97_claims_that_hold_are_proved(outline):
    assert len(HOLD) == 97
    assert [name for name in HOLD if name not in outline.results] == []
    others = [outline.results[name] for name in HOLD if not is_proved(outline.results[name])]
    assert len(HOLD) - len(others) >= 95, [result.id for result in others]
    assert [result.id for result in others if result.id.split(".")[1].startswith(NUMBERED)] == []
    for result in others:
        assert result.verdict in ("tested", "assumed"), result.id
        assert result.step.note or outline.homes[result.id].remarks, f"{result.id} does not say why"


def test_every_slip_is_an_erratum_or_a_note(outline):
    confirmed = [found.printed.step.id for found in errata(outline, outline.theorems) if found.confirmed]
    noted = [slip.id for slip, _ in slips(outline, outline.theorems)]
    assert sorted(confirmed + noted) == sorted(SLIPS)


def test_every_erratum_has_a_repair_and_those_of_numbered_results_are_proved(outline):
    for printed in filter(is_confirmed_erratum, outline.results.values()):
        repair = outline.results[f"{printed.id}.repaired"]
        is_numbered = printed.id.split(".")[1].startswith(NUMBERED)
        assert is_proved(repair) or (repair.verdict == "tested" and not is_numbered), repair.id


def test_a_step_that_is_only_checked_numerically_is_tested_or_refuted():
    x = sb.real("x")
    true, false = (sb.Theorem("step", claim=claim, by="numerically") for claim in (x <= x + 1, x <= x**2))
    assert [sb.check(theorem).results[0].verdict for theorem in (true, false)] == ["tested", "refuted"]
