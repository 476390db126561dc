"""Every axiom and library fact, tested from its own declaration."""

from dataclasses import replace

import pytest

import symbolic_bounds as sb
from symbolic_bounds.language.binding import substitute
from symbolic_bounds.language.sorts import REAL
from symbolic_bounds.language.statements import Fact
from symbolic_bounds.language.terms import OMEGA
from symbolic_bounds.library import catalogue
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.counterexamples import Search
from tests.numerics.plane_instances import INSTANCES, LEMMAS, at_instance

PATIENCE = 600  # seconds: effort is counted in operations


# No finite model meets these, and an abstract space has only finite models.
NEED_A_DENSITY = ("information_singular", "information_diffuse", "information_atomless", "information_deterministic")
NEED_NORMAL_VECTORS = (
    "additive_noise_vector",
    "chi_squared_difference",
    "isotropic_of_entries",
    "gaussian_image_combination",
    "gaussian_image_information",
)


def on_the_line(fact):
    """Its instance at a normal X and Y = 7X."""
    X, (x, y) = sb.random("X"), sb.reals("x y")
    values = {"X": sb.lam(OMEGA, X), "Y": sb.lam(OMEGA, 7 * X), "f": sb.lam(x, 7 * x)}
    values["C"] = sb.lam(x, sb.lam(y, sb.equal(y, 7 * x)))
    names, spaces = {name: values[name.name] for name in fact.variables}, {sb.space(name): REAL for name in "AB"}
    claim, *given = (substitute(part, names, spaces) for part in (fact.claim, *fact.given))
    return Fact(fact.name, (sb.normal(X, 0, 1), *given), claim)


def with_gaussian_signal(fact):
    """The output is Gaussian only when the signal is, and no model ties two stated laws together."""
    V, N, s, k = sb.random_sequence("V"), sb.random_sequence("N"), sb.sequence("s"), sb.integer("k")
    values = {"X": sb.lam(OMEGA, V), "g": sb.lam(s, s), "Y": sb.lam(OMEGA, sb.lam(k, V[k] + N[k]))}
    values |= {"u": sb.sequence("m"), "w": sb.real("v") + 3}
    names = {name: values[name.name] for name in fact.variables if name.name in values}
    claim, *given = (substitute(part, names, {sb.space("A"): s.sort}) for part in (fact.claim, *fact.given))
    return Fact(fact.name, (sb.gaussian_vector(V, 0, 3, sb.integer("d")), *given), claim)


def at_normal_vectors(fact):
    """A model has a density only where a hypothesis names a law, and it compares two such laws by a moment."""
    named = {name.name: name for name in fact.variables}
    if fact.name == "additive_noise_vector":
        return replace(fact, given=(sb.gaussian_vector(named["N"](OMEGA), 0, 2), *fact.given))
    if fact.name == "chi_squared_difference":
        x = sb.real("x")
        return replace(fact, claim=sb.equal(*(sb.E[x**2, sb.drawn(x, side)] for side in fact.claim.args)))
    V, s, k, d = sb.random_sequence("V"), sb.sequence("s"), sb.integer("k"), sb.dimension("d")
    if fact.name == "isotropic_of_entries":
        values = {named["X"]: sb.lam(OMEGA, sb.vector_of(V[k], k, d)), named["m"]: sb.vector_of(s[k], k, d)}
        claim, *given = (substitute(part, values) for part in (fact.claim, *fact.given))
        return Fact(fact.name, (sb.gaussian_vector(V, s, named["v"], d), *given), claim)
    values, spaces = {named["f"]: sb.lam(s, s)}, {sb.space("A"): s.sort}
    claim, *given = (substitute(part, values, spaces) for part in (fact.claim, *fact.given))
    return Fact(fact.name, tuple(given), claim)


def examined(fact, thorough):
    fact = at_normal_vectors(fact) if fact.name in NEED_NORMAL_VECTORS else fact
    if fact.name in INSTANCES:
        return at_instance(fact)
    fact = with_gaussian_signal(fact) if fact.name == "gaussian_output_information" else fact
    fact = on_the_line(fact) if fact.name in NEED_A_DENSITY else fact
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


@pytest.mark.parametrize("name", LEMMAS)
def test_a_lemma_whose_proof_is_only_replayed_is_met_and_never_broken(name):
    evidence = examined(LEMMAS[name], thorough=False)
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
