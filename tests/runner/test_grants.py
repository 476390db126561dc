"""Nothing is proved from a finiteness that the tool grants and no model meets."""

import json
from pathlib import Path

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.judge import judge, judge_proof
from symbolic_bounds.readers.plain import read_claim

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "data/claims/grants.jsonl").read_text().splitlines()]
ACCEPTED = {"true": ("proved",), "false": ("refuted", "unknown"), "undefined": ("gap", "unknown")}


def verdict(claim, *given):
    return judge(read_claim(claim, given), Options(timeout=5)).verdict


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_labelled_cases(case):
    assert verdict(case["claim"], *case["given"]) in ACCEPTED[case["truth"]]


@pytest.mark.parametrize(
    ("claim", "given", "expected"),
    [
        ("E[1/X] < 0", "uniform(X, 0, 1)", "refuted"),
        ("E[1/X] >= 1", "uniform(X, 0, 1)", "proved"),
        ("KL(P, Q) < 0", "distribution(P, Q), TV(P, Q) = 1", "refuted"),
        ("KL(P, Q) < 0", "distribution(P, Q), TV(P, Q) >= 1", "refuted"),
        ("implies(TV(P, Q) = 1, KL(P, Q) < 0)", "distribution(P, Q)", "refuted"),
        ("KL(P, Q) + 1 > KL(P, Q)", "distribution(P, Q), TV(P, Q) = 1/2", "proved"),
    ],
)
def test_an_impossible_grant_is_withdrawn(claim, given, expected):
    assert verdict(claim, given) == expected


@pytest.mark.parametrize(
    ("claim", "given", "condition"),
    [
        ("E[log(X)] <= log(E[X])", "random(X)", "X > 0"),
        ("E[sqrt(t)*X] <= E[sqrt(t)*X] + t", "random(X)", "t >= 0"),
        ("Var(1/X) >= 0", "random(X)", "X != 0"),
        ("renyi(a, P, Q) <= renyi(a, P, Q) + a", "distribution(P, Q)", "a > 0"),
        ("E[x**2, x ~ Normal(0, v)] >= -v", "real(v)", "v > 0"),
        ("H(log(X)) >= 0", "random(X)", "X > 0"),
    ],
)
def test_a_grant_does_not_narrow_a_lone_claim(claim, given, condition):
    assert verdict(claim, given) == "gap"
    assert judge_proof(read_claim(claim, [given]), Options(timeout=1)).verdict != "proved"
    assert verdict(claim, given, condition) == "proved"


def test_a_theorem_is_not_proved_from_its_impossible_grant():
    P, Q = sb.distribution("P"), sb.distribution("Q")
    theorem = sb.Theorem("t", given=[sb.equal(sb.TV(P, Q), 1)], claim=sb.KL(P, Q) <= 2)
    theorem.chain(sb.KL(P, Q)).le(1).le(2)
    assert [result.verdict for result in sb.check(theorem).results] == ["refuted", "proved", "refuted"]


def test_a_paper_is_not_proved_from_its_impossible_grant(tmp_path):
    paper = tmp_path / "paper.tex"
    paper.write_text("% sb: given random(X), uniform(X, 0, 1)\n\\[ \\mathbb{E}[1/X] < 0 \\]\n")
    assert [result.verdict for result in sb.check(paper).results] == ["refuted"]


def test_only_the_grants_in_the_proof_are_shown(tmp_path, cli):
    claims = tmp_path / "claims.jsonl"
    records = [
        {"id": "needs", "given": ["random(X)"], "claim": "E[X] < E[X] + 1"},
        {"id": "stated", "given": ["random(X)", "finite(E[X])"], "claim": "E[X] < E[X] + 1"},
    ]
    claims.write_text("\n".join(map(json.dumps, records)))
    lines = cli("check", claims).out.splitlines()
    assert [line.split() for line in lines if "granted" in line] == [["granted", "finite(E[X])"]] == [lines[1].split()]
    steps = json.loads(cli("check", claims, "--json").out)["steps"]
    assert [step["grants_used"] for step in steps] == [["finite(E[X])"], []]


def test_a_report_shows_the_grant_of_a_line_in_a_papers_proof(tmp_path, cli):
    paper = tmp_path / "paper.tex"
    paper.write_text(
        "% sb: given random(X)\n\\begin{lemma}\\[ 0 < 1 \\]\\end{lemma}\n"
        "\\begin{proof}\\[ \\mathbb{E}[X] < \\mathbb{E}[X] + 1 \\]\\end{proof}\n"
    )
    assert "We take it that E[X] is finite" in cli("explain", paper).out


@pytest.mark.parametrize(
    ("over", "is_proved"), [("H", True), (r"\mathbb{N}", False), (r"\mathbb{Q}", False), (r"\mathbb{R}^d", False)]
)
def test_a_supremum_over_all_numbers_is_not_taken_to_be_finite(tmp_path, over, is_proved):
    paper, supremum = tmp_path / "paper.tex", rf"\sup_{{x \in {over}}} \|x\|_2"
    paper.write_text(rf"\[ {supremum} < ({supremum}) + 1 \]")
    assert (sb.check(paper, timeout=2).results[0].verdict == "proved") == is_proved


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("E[c/X] <= 0", "uniform(X, 0, 1), c >= 0"),
        ("E[c/X] = 0", "uniform(X, 0, 1)"),
        ("E[exp(t*X**2) + 1] > E[exp(t*X**2)]", "exponential(X, 1), t >= 0"),
    ],
)
def test_a_grant_that_holds_at_one_value_proves_nothing(claim, given):
    assert verdict(claim, given) != "proved"


@pytest.mark.parametrize("given", ["uniform(X, 1, 2), c >= 0", "uniform(X, 0, 1), c = 0", "random(X), X > 0"])
def test_a_grant_that_leaves_the_numbers_as_free_as_they_were_is_used(given):
    assert verdict("E[c/X] < E[c/X] + 1", given) == "proved"


@pytest.mark.parametrize(("given", "expected"), [("", "proved"), (", X >= 0", "proved"), (", X <= 0", "gap")])
def test_a_paper_presupposes_a_domain_unless_its_range_leaves_it(tmp_path, given, expected):
    paper = tmp_path / "paper.tex"
    paper.write_text(f"% sb: given random(X){given}\n" + r"\[ \mathbb{E}[\sqrt{X}] \ge 0 \]")
    assert sb.check(paper).results[0].verdict == expected


def test_a_theorem_is_not_narrowed_within_its_stated_range():
    X = sb.random("X")
    theorem = sb.Theorem("t", given=[X <= 0], claim=sb.equal(sb.E[sb.sqrt(X)], sb.E[X]))
    assert sb.check(theorem).results[0].verdict == "gap"
