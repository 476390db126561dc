"""The verdicts on a paper's steps, with the real judge."""

import pytest

from symbolic_bounds.checking.papers.scheduling import check_paper
from symbolic_bounds.cli.document import entry
from tests.readers.conftest import judge_steps, verdicts


def test_each_relation_symbol_has_a_verdict_at_its_place(check):
    run = check("% sb: given x > 1\n\\[ 0 < x\n  \\le x^2 < 2x \\approx 1 \\]")
    assert [(each.place.line, each.place.column) for each in run.results] == [(2, 6), (3, 3), (3, 11), (3, 16)]
    assert verdicts(run) == ["proved", "proved", "refuted", "unknown"]
    assert "\\approx" in run.results[-1].message


@pytest.mark.parametrize(("end", "outcome"), [("3x", "survives: it is proved"), ("x + 1", "is false too")])
def test_whether_a_chain_survives_its_false_step(check, end, outcome):
    run = check(f"% sb: given x > 0\n\\[ 2x \\le x \\le {end} \\]")
    assert verdicts(run) == ["refuted", "proved"]
    assert outcome in run.results[0].message


def test_a_refutation_needs_every_reading(check):
    (result,) = check("% sb: given a > 0, b > 0, c > 0\n\\[ a/bc < 0 \\]").results
    assert result.verdict == "refuted"
    assert "all 2 readings" in result.message


def test_a_missing_sign_condition_is_a_gap_that_names_it(check, tmp_path):
    (result,) = check(r"\[ 2\theta + c \le 3\theta + c \]").results
    assert result.verdict == "gap"
    assert result.message.startswith("holds if theta > 0;")
    (tmp_path / "notes").write_text(f"{tmp_path / 'paper.tex'}:1: % sb: given theta > 0 % 1 step")
    assert verdicts(check_paper(tmp_path / "paper.tex", judge_steps, hypotheses=tmp_path / "notes")) == ["proved"]


def test_an_impossible_condition_makes_no_gap(check):
    text = r"Let $n \ge 3$, $x \ge \log_2 n + 1/2$ and $t > c \log_2 n$. Then \[ f(t) \ge f(3 \log_2 n + \sqrt{2s}) \]"
    assert verdicts(check(text)) == ["unknown"]


def test_an_error_is_found_without_any_comment(check):
    run = check(r"Let $a, b > 0$. Then \[ (a + b)^2 = a^2 + 2ab + b^2 \le 2ab + b^2 - a^2 \]")
    assert verdicts(run) == ["proved", "refuted"]
    assert "inferred from the text: a > 0, b > 0" in run.results[1].message


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x > 0$. We want to show that \[ x^2 \le x - 1 \]",
        r"Let $x > 0$. Solving \[ x^2 = 2x + 1 \] gives the result.",
        r"Let $x > 0$ be small enough. Then \[ 4x^2 \le x \]",
        r"Let $x > 0$. Then \[ 4x^2 \le x \] provided that it is small enough.",
        r"Let $x > 0$. Then \[ 4x^2 \le x \quad \text{for small } x \]",
        r"Let $x > 0$, and let $y$ be its square. Then \[ x^2 + y \le 2y \]",
        r"Let $x > 0$ and $y > 0$ satisfy $g(x) = y$. Then \[ 2xy \le x \]",
        r"Let $x > 0$ and $y > 0$. At the optimum, \[ x + y = 1. \] Hence \[ xy \le 2y \]",
        r"With $X$ and $Y$ independent, \[ \mathbb{E}[XY] = \mathbb{E}[X]\,\mathbb{E}[Y] \]",
        r"By linearity, \[ f(x + y) \le f(x) + f(y) \]",
        r"Numerically, \[ \ln 2 = 0.693 \]",
        r"In bits, \[ \frac12 \log 4 = 1 \]",
        r"Recall \[ \|u + v\| \le \|u\| + \|v\| \]",
        "% sb: given x > 0, y > 0\nSuppose $x < y$. Then \\[ 2x < x + y \\]",
        "% sb: given x > 0\nWrite $M$ for twice that. Then \\[ x \\le M \\]",
        "% sb: given random(X, Y)\nLet $X$ and $Y$ be independent. \\[ E[XY] = E[X] E[Y] \\]",
        "% sb: given random(X), function(f)\nAs $f$ is convex, \\[ f(E[X]) \\le E[f(X)] \\]",
        "% sb: given x > 0\nIt suffices to have \\[ 2x \\le 1 \\]",
    ],
)
def test_what_the_text_may_explain_is_never_refuted(check, text):
    run = check(text)
    assert run.results
    assert "refuted" not in verdicts(run)


@pytest.mark.parametrize(
    "text",
    [
        r"\[ f(x + y) = f(x) + f(y) \]",
        r"\[ \mathbb{E}[xy] = \mathbb{E}[x]\,\mathbb{E}[y] \]",
        r"\[ 2\mathbb{E}[\|x\|] = 2\|x\| \]",
        r"\[ 2\nabla(uv) = 2u \nabla v \]",
        r"\[ 2A^\top B = 2B A^\top \]",
        r"For $x \neq 0$ and $d \neq 0$, \[ \frac{\partial y}{\partial x} = \frac{y}{x} \]",
        r"\[ 2\theta^* = 2\theta_* \]",
        r"\[ \sum_{i=1}^3 \|x_i\| = 3\|x_i\| \]",
        r"\[ \mathbb{E}_{S}[L(h)] = L(h) \]",
        r"\[ 2\mathbb{E}[X] = \sum_{i=1}^2 \mathbb{E}[X \mid i] \]",
        r"For $x = 1$ it is clear. In general \[ 2x = 2x^2 \]",
    ],
)
def test_a_misreading_proves_nothing(check, text):
    (result,) = check(text).results
    assert result.verdict != "proved"


def test_a_property_that_the_text_denies_excuses_nothing(check):
    run = check("% sb: given random(X, Y)\n$X$ and $Y$ are not independent. \\[ E[XY] = E[X] E[Y] \\]")
    assert verdicts(run) == ["refuted"]


def test_a_proof_says_what_it_took_for_granted(check):
    (result,) = check(r"\[ 2\|u\|\|v\| \le \|u\|^2 + \|v\|^2 \]").results
    assert result.verdict == "proved"
    assert "u as a vector, v as a vector" in result.message


def test_a_step_that_uses_an_unproved_one_rests_on_it(check):
    run = check(
        "\\begin{equation}\\label{first} 2\\|u\\| \\le \\|v\\| \\end{equation}\n"
        "\\[ 4\\|u\\| \\le 2\\|v\\| + 1 \\] % sb: by \\eqref{first}"
    )
    assert verdicts(run) == ["unknown", "proved"]
    assert run.results[1].rests_on == (run.results[0].id,)


def test_a_refuted_step_supports_nothing(check):
    run = check(
        "% sb: given x > 0\n\\begin{equation}\\label{first} 2x \\le 1 \\end{equation}\n"
        "\\[ 4x \\le 2 \\] % sb: by \\eqref{first}"
    )
    assert verdicts(run) == ["refuted", "refuted"]


def test_steps_that_cite_each_other_are_not_proved_by_that(check):
    run = check(
        "\\begin{align} 2\\|u\\| &\\le \\|v\\| \\label{a} \\\\ % sb: by \\eqref{b}\n"
        "4\\|u\\| &\\le 2\\|v\\| \\label{b} % sb: by \\eqref{a}\n\\end{align}"
    )
    assert not any(result.verdict == "proved" and not result.rests_on for result in run.results)


def test_a_statement_follows_from_its_proof(check):
    run = check(
        r"\begin{lemma}[R\'enyi] \[ 2\|u\| \le \|w\| \] \end{lemma}"
        r"\begin{proof} \[ 2\|u\| \le \|v\| \le \|w\| \] \end{proof}"
    )
    statement, *links = run.results
    assert (statement.verdict, set(statement.rests_on)) == ("proved", {link.id for link in links})
    (derivation,) = run.derivations
    assert (derivation.kind, derivation.title, derivation.conclusion.id) == ("lemma", "Rényi", "paper.tex:1:1")
    blocks = [[step.id for step in block.steps] for block in derivation.blocks]
    assert blocks == [[link.id for link in links], [statement.id]]


def test_definitions_unfold(check):
    run = check("% sb: let g(x) = x^2 + 1\nPut \\[ s := a + b. \\] Then \\[ g(s) - 1 = a^2 + 2ab + b^2 \\]")
    assert (verdicts(run), [each.why for each in run.skipped]) == (["proved"], ["definition"])


def test_a_proved_chain_is_reported_under_its_two_ends(check):
    run = check("% sb: given x > 0\n\\[ x < 2x \\le 3x \\]")
    (derivation,), (ends,) = run.derivations, run.cited
    assert (ends.read_as, ends.verdict, ends.step) == ("x < 3*x", "proved", derivation.conclusion)
    assert [block.steps for block in derivation.blocks] == [tuple(result.step for result in run.results)]


def test_an_operator_on_random_variables_is_a_function_of_their_law(check):
    run = check(r"\[ H(X | Y = y) \le |H(X | Y = y)| \le \mathrm{Cov}(X) + \mathrm{Cov}(X) \]")
    assert verdicts(run) == ["proved", "unknown"]


def test_a_verdict_quotes_only_the_hypotheses_that_it_used(check):
    (result,) = check("Let $x$ be positive and let $y > 1$.\nThen \\[ x + y > y \\]").results
    assert [(each["hypothesis"], each["quote"], each["line"]) for each in entry(result)["uses"]] == [
        ("x > 0", "Let $x$ be positive", 1)
    ]
    assert result.message == "inferred from the text: x > 0"


def test_an_inline_claim_has_an_entry_when_it_is_decided(check):
    run = check(r"Let $x > 0$. Then $x + 1 > 2\sqrt{x} - 1$, hence $2x \le x/2$, and so $2g(x) \le 3x$.")
    assert [(entry(each)["inline"], each.verdict) for each in run.results] == [(True, "proved"), (True, "refuted")]
    assert [each.why for each in run.skipped] == ["inline, and not decided"]


def test_an_inline_claim_supports_no_display(check):
    run = check(r"Note that $2\|u\| \le \|v\|$. Hence \[ 4\|u\| \le 2\|v\| \]")
    assert verdicts(run) == ["unknown"]


def test_all_bad_comments_are_reported_together(check):
    run = check("% sb: log base 1\n% sb: let x + 1 = 2\n% sb: given sqr(x) > 0\n\\[ x < 1 \\]\n\n\n% sb: by jensen")
    assert (run.results, [error.place.line for error in run.errors]) == ((), [1, 2, 3, 7])


@pytest.mark.parametrize("formula", [r"x = x \text{ + 1}", r"x = x \text{ mod } 2", r"3\tfrac{1}{2} < 2"])
def test_printed_arithmetic_is_not_dropped_or_guessed(check, formula):
    assert verdicts(check(rf"\[ {formula} \]")) == ["unknown"]


def test_an_inline_formula_never_gets_the_tokens_of_an_earlier_one(check):
    """The earlier formulas are freed as the text goes on, and later ones take their place in memory."""
    text = "".join(f"Can $u+1 < {k}u$?\n\n\\begin{{lemma}} Then $y z$. \\end{{lemma}}\n\n" for k in range(200))
    assert verdicts(check(text + r"\[ 1 < 2 \]"))[-1] == "proved"
