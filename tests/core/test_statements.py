"""Each bundled result states what its title says: nothing essential is assumed, granted or cited."""

import dataclasses

import pytest

import symbolic_bounds as sb
from symbolic_bounds.language.binding import replace
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.statements import hypotheses
from symbolic_bounds.library import catalogue

GALLERY = """chernoff hoeffding_lemma hoeffding bernstein maximal holder pinsker data_processing fano finite_class
pac_bayes renyi_privacy""".split()  # noqa: SIM905
AT_ANY_INFORMATION = ["bzv.prop1", "bzv.lemma1", "bzv.17", "bzv.rem1", "egi.thm2.repaired", "egi.cor7.repaired"]
MEASURES = {"entropy", "information", "sibson", "leakage", "KL"}
X, guess, Y = sb.random("X", sb.INTEGER), sb.random("Xhat", sb.INTEGER), sb.random("Y", sb.space("Y"))
M, n = sb.integers("M n")
delta, lam, p, q = sb.reals("delta lambda p q")


@pytest.fixture(scope="module")
def results(bundled_run):
    return {result.id: result for result in bundled_run.results}


def operators(*terms):
    return {part.op for term in terms for part in expand(term).subterms()}


@pytest.mark.parametrize("identifier", [*(f"classics.{name}" for name in GALLERY), *AT_ANY_INFORMATION])
def test_it_is_proved_with_no_grant_and_no_hypothesis_on_an_information(results, identifier):
    theorem, result = sb.load(identifier), results[identifier]
    assert theorem.granted == ()
    assert MEASURES.isdisjoint(operators(*theorem.given))
    assert (result.verdict, result.rests_on) == ("proved", ())
    assert result.numeric.compared > 0


def test_fano_is_stated_for_any_guess_in_the_alphabet():
    fano, error = sb.load("classics.fano"), sb.Pr(sb.unequal(X, guess))
    assert fano.given == hypotheses([sb.markov(X, Y, guess), M >= 2, X >= 1, X <= M, guess >= 1, guess <= M])
    assert expand(fano.claim) == expand(sb.H(X, given=Y) <= sb.h2(error) + error * sb.log(M - 1))


def test_pinsker_is_stated_for_total_variation_and_any_two_laws():
    P, Q = (sb.distribution(name, sb.space("X")) for name in "PQ")
    pinsker = sb.load("classics.pinsker")
    assert (pinsker.given, pinsker.claim) == ((), sb.TV(P, Q) <= sb.sqrt(sb.KL(P, Q) / 2))


def test_holder_asks_nothing_of_the_signs():
    U, V = sb.random("X"), sb.random("Y")
    moments = [sb.finite(sb.E[abs(U) ** p]), sb.finite(sb.E[abs(V) ** q])]
    assert sb.load("classics.holder").given == hypotheses([p > 1, q > 1, sb.equal(1 / p + 1 / q, 1), *moments])


def test_pac_bayes_bounds_a_chance_and_asks_nothing_of_the_sample_or_the_posterior():
    theorem = sb.load("classics.pac_bayes")
    chance, level = theorem.claim.args
    assert (theorem.claim.op, chance.op, level) == ("ge", "Pr", 1 - delta)
    assert {name.name for hypothesis in theorem.given for name in hypothesis.free} == {"n", "lambda", "delta", "ell"}
    (posterior,) = (name for name in chance.free if name.name == "Q")
    assert (posterior.sort.domain, posterior.sort.result.kind) == (chance.args[1].sort.domain, "law")


@pytest.mark.parametrize("name", ["fano", "holder", "pinsker", "hoeffding_lemma"])
def test_a_proof_does_not_cite_the_result_that_it_proves(results, name):
    steps = [result for result in results.values() if result.id.split(".")[:2] == ["classics", name]]
    used = {fact for result in steps for fact in (*result.rules, *result.axioms)}
    assert name in catalogue.facts()
    assert [fact for fact in used if fact.startswith(name)] == []


def weakened(identifier, dropped=None, changes=None):
    step = sb.load(identifier).derivation().conclusion
    given = tuple(part for part in step.given if dropped is None or (part,) != hypotheses([dropped]))
    claim = replace(step.claim, changes or {})
    assert (given, claim) != (step.given, step.claim)
    return dataclasses.replace(step, id="mutant", given=given, claim=claim, context=(), reasons=())


NEAR_MISSES = {
    "Fano with a guess that sees X": ("classics.fano", sb.markov(X, Y, guess), None),
    "Fano with a guess outside the alphabet": ("classics.fano", guess <= M, None),
    "Hölder with any exponents": ("classics.holder", sb.equal(1 / p + 1 / q, 1), None),
    "PAC-Bayes with no price for confidence": ("classics.pac_bayes", None, {sb.log(1 / delta): sb.log(delta)}),
}


@pytest.mark.parametrize("name", NEAR_MISSES)
def test_a_near_miss_is_refuted(name):
    (result,) = sb.check(weakened(*NEAR_MISSES[name]), timeout=30).results
    assert result.verdict == "refuted"
