"""The bundled derivations: that they are proved, and that the checker can say no to them."""

import dataclasses
from fractions import Fraction
from pathlib import Path

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language.binding import replace
from symbolic_bounds.language.terms import node
from symbolic_bounds.library import catalogue, stored_proofs

ROOT = Path(__file__).parents[2]
CORE = """egi.11 egi.12 egi.13 egi.14 egi.15 egi.16 egi.thm1 egi.cor2 egi.27 egi.28 egi.29 egi.cor4 egi.33 egi.34
egi.cor6 egi.35 egi.36 egi.37 egi.38 egi.lemma1 egi.lemma1.exact bzv.10 bzv.12 bzv.13 bzv.14 bzv.thm1
bzv.dual.subgaussian bzv.mean.dual""".split()  # noqa: SIM905
a, b, alpha, gamma, eta, R, y = sb.reals("a b alpha gamma eta R y")
n = sb.integer("n")


def step(identifier):
    return next(step for step in sb.load(identifier).derivation().steps if step.id == identifier)


@pytest.fixture(scope="module")
def results(bundled_run):
    return {result.id: result for result in bundled_run.results}


@pytest.mark.parametrize("identifier", CORE)
def test_core_results_are_proved_and_tested(results, identifier):
    result = results[identifier]
    assert (result.verdict, result.rests_on) == ("proved", ())
    assert result.numeric.trials >= result.numeric.compared > 0
    assert result.numeric.digits == 50


ERRATA = {
    "refuted": (
        "intro.chain",
        "footnote.zero_one",
        "cor5",
        "table.mi.bound",
        "table.mi.complexity",
        "table.dp.bound",
        "table.vc.bound",
    ),
    "gap": ("thm2", "cor7", "cor5.alpha_one"),
}


@pytest.mark.parametrize(("verdict", "name"), [(verdict, name) for verdict, names in ERRATA.items() for name in names])
def test_each_erratum_is_confirmed_and_repaired(results, verdict, name):
    printed, repaired = results[f"egi.{name}"], results[f"egi.{name}.repaired"]
    assert printed.verdict == verdict
    assert printed.witness is not None
    assert (repaired.verdict, repaired.rests_on) == ("proved", ())


def test_the_gallery_is_proved(results):
    gallery = {name: result.verdict for name, result in results.items() if name.startswith("classics.")}
    assert len({name.split(".")[1] for name in gallery}) == 18
    assert {name: verdict for name, verdict in gallery.items() if verdict != "proved"} == {}


def test_a_users_proof_needs_no_change_to_the_package():
    run = sb.check(ROOT / "examples/chernoff.py")
    assert run.results[-1].id == "chernoff"
    assert set(run.summary) == {"proved"}


def changed(identifier, old, new):
    original = step(identifier)
    mutant = dataclasses.replace(
        original,
        id="mutant",
        claim=replace(original.claim, {old: new}),
        given=tuple(replace(hypothesis, {old: new}) for hypothesis in original.given),
    )
    assert (mutant.claim, mutant.given) != (original.claim, original.given)
    return mutant


def wrong_steps():
    u = sb.sqrt(sb.log(2 * b))
    holder = step("egi.16").claim
    return {
        "non-conjugate exponents": changed(
            "egi.14", sb.equal(1 / alpha + 1 / gamma, 1), sb.equal(1 / alpha + 1 / gamma, Fraction(3, 2))
        ),
        "Hölder reversed": changed("egi.16", holder, node("ge", *holder.args)),
        "3 for 2 in the exponent": changed("egi.28", -2 * n * eta**2, -3 * n * eta**2),
        "a dropped factor 2": changed("egi.28", 2 * sb.exp(-2 * n * eta**2), sb.exp(-2 * n * eta**2)),
        "a dropped 2 under the root": changed("bzv.dual.subgaussian", sb.sqrt(2 * R**2 * y), sb.sqrt(R**2 * y)),
        "no second term": changed("egi.38", u + 1 / (2 * u), u),
        "Lemma 1 with no second term": changed("egi.lemma1", u + 1 / (2 * u), u),
    }


@pytest.mark.parametrize("name", list(wrong_steps()))
def test_it_can_say_no(name):
    mutant = dataclasses.replace(wrong_steps()[name], context=())
    (result,) = (result for result in sb.check(mutant, timeout=30).results if result.id == "mutant")
    assert result.verdict in ("refuted", "gap")
    assert result.witness is not None


@pytest.mark.parametrize(
    ("fact", "line", "theorem"),
    [
        ("holder", "egi.14", "egi.thm1"),
        ("mcdiarmid_upper", "egi.cor4.concentration", "egi.cor4"),
        ("donsker_varadhan", "bzv.9.applied", "bzv.thm1"),
    ],
)
def test_a_proof_needs_its_fact(results, fact, line, theorem):
    under = [fact] if catalogue.is_axiom(fact) else catalogue.foundations()[fact]["axioms"]
    assert set(under) <= set(results[theorem].axioms)
    gone = {fact}
    for name in catalogue.lemmas():
        if any(gone.intersection(proof["facts"]) for proof in stored_proofs.read(name).values()):
            gone.add(name)
    left = {name: kept for name, kept in catalogue.facts().items() if name not in gone}
    assert not prove_step(step(line), 5, left).proved
