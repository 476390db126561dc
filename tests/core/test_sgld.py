"""Langevin dynamics: the verdicts for any path, and that the hypotheses of its lemmas are needed."""

import pytest

import symbolic_bounds as sb
from symbolic_bounds.library import catalogue
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.counterexamples import Search

PROVED = ["lemma3", "35.equality", "35.bound", "36", "36.drop.repaired", "38", "39", "sgld.a", "sgld.a.error"]
PATIENCE = 600  # seconds: effort is counted in operations


@pytest.mark.parametrize("name", PROVED)
def test_it_is_proved_outright(bundled_run, name):
    (result,) = (result for result in bundled_run.results if result.id == f"bzv.{name}")
    assert (result.verdict, result.rests_on) == ("proved", ())


def test_lemma_3_assumes_nothing_about_information():
    hypotheses = sb.load("bzv.lemma3").fact.given
    assert {"information", "entropy", "markov"}.isdisjoint(part.op for given in hypotheses for part in given.subterms())


def test_step_a_is_tight_for_one_epoch_and_strict_for_two():
    left, right = sb.load("bzv.sgld.a").claim.args
    one, two = {"n": 3, "K": 1, "u": [2, 3, 1]}, {"n": 3, "K": 2, "u": [2, 3, 1, 1, 3, 2]}
    assert float(sb.evaluate(left, one)) == pytest.approx(1 + 2**-0.5 + 3**-0.5)
    assert float(sb.evaluate(right, one)) == pytest.approx(1 + 2**-0.5 + 3**-0.5)
    assert float(sb.evaluate(left, two)) == pytest.approx((7 / 12) ** 0.5 + (7 / 6) ** 0.5 + (7 / 10) ** 0.5)
    assert sb.evaluate(left, two) < sb.evaluate(right, two)


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("permuted_sum", 4),  # each label once
        ("grouping", 2),  # the labels are in range
        ("frozen_integrable", 0),  # independence
        ("accumulated_information", 1),  # the first term tells nothing
        ("past_shorter", 0),  # the Markov property
    ],
)
def test_a_dropped_hypothesis_has_a_counterexample(name, position):
    fact = catalogue.facts()[name]
    search = Search(Problem(fact.given[:position] + fact.given[position + 1 :], fact.claim))
    assert search.screen(PATIENCE).counterexample or search.deepen(PATIENCE, 0.3).counterexample
