"""Every axiom and library fact, tested from its own declaration."""

import pytest

from symbolic_bounds.language.statements import Fact
from symbolic_bounds.library import catalogue
from symbolic_bounds.numerics.search import Search
from symbolic_bounds.numerics.trials import Problem

PATIENCE = 600  # seconds: effort is counted in operations


def examined(fact, thorough):
    # A fact may be used in a step about probability, where an integral can be infinite.
    search = Search(Problem(fact.given, fact.claim, probabilistic=True))
    plan = search.problem.plan
    evidence = search.screen(PATIENCE, brief=not thorough or plan.has_series or "limit" in plan.operators)
    return evidence if evidence.trials else search.deepen(PATIENCE, 0.5)


@pytest.mark.parametrize("name", catalogue.facts())
def test_a_fact_is_met_and_never_broken(name):
    evidence = examined(catalogue.facts()[name], thorough=catalogue.is_axiom(name))
    assert (evidence.counterexample, evidence.undefined) == (None, None)
    assert evidence.trials > 0, evidence.obstacle


@pytest.mark.parametrize(
    "name", ["holder", "linearity_sum", "change_of_measure", "expectation_monotone", "esssup_upper"]
)
def test_an_axiom_short_of_a_hypothesis_is_caught(name):
    axiom = catalogue.facts()[name]
    given = [hypothesis for hypothesis in axiom.given if hypothesis.op != "eq"] if name == "holder" else axiom.given[1:]
    evidence = examined(Fact(name, tuple(given), axiom.claim), thorough=True)
    assert evidence.counterexample or evidence.undefined
