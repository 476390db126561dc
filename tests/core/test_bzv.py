"""The paper of Bu, Zou and Veeravalli: its verdicts by the ledger's ids, and the values of its bounds."""

import json
from pathlib import Path

import mpmath
import pytest

import symbolic_bounds as sb

REFERENCE = json.loads((Path(__file__).parents[1] / "data/reference-values.json").read_text())
PROVED = """lemma1 cgf lemma2.shape lemma2.inverse 9 thm2 thm2.decomposition prop1 prop1.repaired 17 prop1.jensen rem1
20 21 21.rate 36.dpi sgld.schedule 39 sgld.c.repaired sgld.integral.repaired sgld.one_epoch""".split()  # noqa: SIM905
ERRATA = {
    "dual.subgaussian.equality": ("refuted", "proved"),
    "9.attained": ("gap", "proved"),
    "10.tildes": ("refuted", "proved"),
    "prop1.subgaussian": ("refuted", "proved"),
    "30": ("refuted", "tested"),
    "36.chain": ("refuted", "proved"),
    "36.drop": ("refuted", "proved"),
    "sgld.b": ("gap", "proved"),
}


@pytest.fixture(scope="module")
def results(bundled_run):
    return {result.id.removeprefix("bzv."): result for result in bundled_run.results if result.id.startswith("bzv.")}


@pytest.mark.parametrize("name", PROVED)
def test_what_holds_is_proved(results, name):
    assert (results[name].verdict, results[name].rests_on) == ("proved", ())


@pytest.mark.parametrize("name", ERRATA)
def test_each_erratum_has_a_witness_and_a_repair(results, name):
    printed, repaired = results[name], results[f"{name}.repaired"]
    assert (printed.verdict, repaired.verdict) == ERRATA[name]
    assert printed.witness is not None
    assert repaired.rests_on == ()


def stating_side(identifier):
    """The theorem, and the side of its claim, whose value a reference entry gives."""
    if identifier.startswith("bzv.sgld.c.n=") and ".K=1." in identifier:
        return "bzv.sgld.one_epoch", 1
    return {
        "bzv.21": ("bzv.21", 1),
        "bzv.34": ("bzv.39", 0),
        "bzv.39": ("bzv.39", 1),
        "bzv.sgld.a": ("bzv.sgld.b.repaired", 0),
        "bzv.sgld.b": ("bzv.sgld.b.repaired", 1),
        "bzv.sgld.c": ("bzv.sgld.c.repaired", 1),
    }.get(identifier.partition(".n=")[0])


# Longer sums are beyond what one evaluation may spend.
STATED = [e for e in REFERENCE if stating_side(e["id"]) and e["inputs"]["n"] * e["inputs"].get("K", 1) <= 1000]


@pytest.mark.parametrize("entry", STATED, ids=lambda entry: entry["id"])
def test_the_bounds_give_the_reference_values(entry):
    theorem, side = stating_side(entry["id"])
    values = dict(entry["inputs"])
    if "sigma2" in values:
        values["sigma"] = f"sqrt({values.pop('sigma2')})"
    with mpmath.workdps(50):
        value = sb.evaluate(sb.load(theorem).claim.args[side], values)
        assert mpmath.almosteq(value, mpmath.mpf(entry["value"]), rel_eps=1e-28, abs_eps=0)
