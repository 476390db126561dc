"""The paper of Bu, Zou and Veeravalli: its verdicts by the ledger's ids."""

import pytest

PROVED = """lemma1 cgf lemma2.shape lemma2.inverse 9 thm2 thm2.decomposition prop1 prop1.repaired 17 prop1.jensen rem1
20 21 21.rate 36.dpi sgld.schedule 39 sgld.c.repaired sgld.integral.repaired sgld.one_epoch""".split()  # noqa: SIM905
ERRATA = {
    "dual.subgaussian.equality": ("refuted", "proved"),
    "9.attained": ("gap", "proved"),
    "10.tildes": ("refuted", "proved"),
    "prop1.subgaussian": ("refuted", "proved"),
    "30": ("refuted", "proved"),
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
