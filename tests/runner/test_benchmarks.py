"""The benchmarks' own logic: a score must be able to show a wrong verdict, and a variant must keep a claim's truth."""

from pathlib import Path

import pytest

from symbolic_bounds.readers.plain import read_claim


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")


@pytest.mark.parametrize(
    ("variant", "claim", "given"),
    [
        ("renamed", "log(1 + w10) <= 2*w10 - w11", ["w10 > 0", "w11 < 0"]),
        ("reordered", "-a + x*2 >= log(x + 1)", ["a < 0", "x > 0"]),
        ("moved", "log(1 + x) + a <= 2*x", ["x > 0", "a < 0"]),
    ],
)
def test_a_variant(variant, claim, given):
    from variants import rewritten

    assert read_claim(*rewritten(variant, "log(1 + x) <= 2*x - a", ["x > 0", "a < 0"])) == read_claim(claim, given)


def test_a_term_that_may_be_infinite_is_not_moved():
    from variants import rewritten

    assert rewritten("moved", "limit(x, (x, oo)) = oo", []) is None


def test_a_mislabelled_claim_is_scored_as_wrong(capsys):
    from score import report, score_claims

    labels = {"1 < 2": "true", "2 < 1": "true", "3 < 1": "false"}
    claims = [{"id": claim, "given": [], "claim": claim, "truth": truth} for claim, truth in labels.items()]
    assert report("set", score_claims(claims, ["--jobs", "1"]), False) == 1
    assert capsys.readouterr().out.startswith("| set | 1/2 (50%) | 1/1 (100%) | 1 |")


@pytest.mark.parametrize(
    ("claim", "answer"), [("a*b <= (a**2 + b**2)/2", True), ("a/a = 1", False), ("a <= a**2", False)]
)
def test_a_peer_is_given_the_claim_with_its_domain(claim, answer):
    from peers.with_smt import z3_decides

    assert z3_decides(claim, ["a >= 0"], 30) is answer


def test_a_plant_counts_only_with_a_new_flag_on_its_lines():
    from public import plant_counts, planted

    original = ["a + a = 2a", "b + b = 2b", "c + c = 2c"]
    plants = [{"line": n, "old": "2", "new": "3", "lines": [n, n]} for n in (1, 2, 3)]
    edited = planted(original, plants)

    def step(line, verdict, new=None):
        fix = new and {"line": line, "column": 9, "old": "3", "new": new}
        return {"line": line, "verdict": verdict, "suspect": False, "read_as": "", "fix": fix}

    after = [step(1, "refuted", "{2}"), step(2, "refuted", "4"), step(3, "proved")]
    counts = plant_counts(plants, [], after, [edited, original])
    assert dict(counts) == {"plants": 3, "flagged": 2, "with a fix": 2, "with the right fix": 1, "plants proved": 1}
    assert plant_counts(plants, after[:1], after, [edited, original])["flagged"] == 1
