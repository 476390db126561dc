"""A paper's theorem is as good as the weakest of its claims, wherever it is shown."""

import json

import pytest

from symbolic_bounds import reports
from tests.readers.conftest import verdicts

TWO_CLAIMS = "\\begin{lemma}[Two]\\label{two}\nLet $x > 0$. Then\n\\[ x + 1 = x \\]\n\\[ x \\le 2x \\]\n\\end{lemma}\n"


def lemma(statement, proof=""):
    return f"\\begin{{lemma}} {statement} \\end{{lemma}}\n\\begin{{proof}} {proof}\n\\end{{proof}}"


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        (r"\[ x < x + 1 \]", "proved"),
        (r"with $y = 2x$, \[ z := x + y \]", "proved"),
        (r"\[ x + 1 = x \]", "refuted"),
        (r"\[ \foo x \le 1 \]", "unknown"),
        (r"\[ A \subseteq B \]", "unknown"),
        (r"$x + 1 = x$ and", "refuted"),
        (r"$x \in (0, 1)$ and", "unknown"),
    ],
)
def test_a_theorem_covers_all_its_claims(check, first, expected):
    run = check(lemma(rf"Let $x > 0$. Then {first} \[ x \le 2x \]"))
    assert verdicts(run)[-1] == "proved"
    assert [theorem.result.verdict for theorem in run.theorems] == [expected]
    assert reports.explain(run)[0].splitlines()[0].endswith(f": {expected}")


@pytest.mark.parametrize(
    "proof",
    [
        r"\[ f(x) \le g(x) \]",
        r"\[ g(x) - f(x) \ge 0 \]",
        r"\[ 2f(x) \le 2g(x) \] so \[ f(x) \le g(x) \]",
        r"\[ f(x) + 1 \le g(x) + 1 \] % sb: by \eqref{own}",
    ],
)
def test_a_repetition_proves_nothing(check, proof):
    run = check(lemma(r"\begin{equation}\label{own} f(x) \le g(x) \end{equation}", proof))
    assert (run.results[0].verdict, run.theorems[0].result.verdict) == ("unknown", "unknown")
    assert all(run.results[0].id not in result.cites for result in run.results)


def test_an_inline_claim_is_no_hypothesis_of_its_proof(check):
    run = check(lemma(r"For all $x > 0$, $\ln(1 + x) \ge x/2$.", r"\[ \ln(1 + x) \ge x/2 \]"))
    assert (verdicts(run), run.theorems[0].result.verdict) == (["refuted", "refuted"], "refuted")


def test_a_theorem_is_no_better_than_what_it_rests_on(check):
    run = check(lemma(r"\[ 2\|u\| \le \|w\| \]", r"\[ 2\|u\| \le \|v\| \le \|w\| \]"))
    (theorem,) = run.theorems
    assert (theorem.result.verdict, set(theorem.result.rests_on)) == ("unknown", {each.id for each in run.results[1:]})


def test_every_view_shows_the_whole_theorem(cli, tmp_path):
    (tmp_path / "paper.tex").write_text(TWO_CLAIMS)
    (theorem,) = json.loads(cli("check", "paper.tex", "--json").out)["theorems"]
    assert theorem.pop("file").endswith("paper.tex")
    assert theorem == {"label": "two", "title": "Two", "line": 1, "verdict": "refuted", "rests_on": [], "answers": []}
    assert ": refuted: Two" in cli("check", "paper.tex").out
    assert "paper.tex:1:1 is not proved" in cli("latex", "paper.tex").err
    cli("report", "paper.tex", "--format", "tex", "-o", "out")
    assert r"{Lemma 1} & \verdict{refuted}" in next((tmp_path / "out").glob("*.tex")).read_text()


def test_the_rest_is_checked_when_an_included_file_is_missing(cli, tmp_path):
    (tmp_path / "paper.tex").write_text("\\input{gone}\n\\[ 1 < 2 \\]\n")
    outcome = cli("check", "paper.tex", "--json")
    (error,) = json.loads(outcome.out)["errors"]
    assert (outcome.status, [step["verdict"] for step in outcome.steps.values()]) == (2, ["proved"])
    assert error["line"] == 1 and "gone" in error["message"] and "gone" in outcome.err
