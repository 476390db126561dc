"""A notation has one meaning in a document, which all its uses settle."""

import pytest

from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from tests.readers.conftest import verdicts


@pytest.fixture
def readings(tmp_path):
    def readings(text):
        """The open readings of the left side of the last relation."""
        (tmp_path / "paper.tex").write_text(text)
        relation = read_paper(tmp_path / "paper.tex").relations[-1]
        return [to_plain(each.step.claim.args[0]) for each in relation.open_variants] or relation.problem

    return readings


@pytest.mark.parametrize(
    ("elsewhere", "formula", "expected"),
    [
        ("", "c(a + b)", ["c*(a + b)", "c(a + b)"]),
        (r"\frac{c}{2}", "c(a + b)", ["c*(a + b)"]),
        ("c(x)", "c(a + b)", ["c(a + b)"]),
        (r"c(x) + \frac{c}{2}", "c(a + b)", ["c*(a + b)", "c(a + b)"]),
        (r"W(t) + Wx", "W(t + 1)", ["W(t + 1)"]),
        (r"\beta_1(t) + \beta_2 x", r"\beta_r(t + 1)", ["beta_·(r, t + 1)"]),
        ("V(a) + 1 - V", "V(2a)", ["V(2*a)"]),
        ("n(i) + 1/n", "n(n + 1)", ["n*(n + 1)"]),
        ("w^+(0)", "w^+(1 - p)", ["w_plus(1 - p)"]),
        ("1 - f", "f(1 - p) + f", ["f*(1 - p) + f"]),
        ("1 - f", "f(1 - p)", ["f(1 - p)"]),
        ("1 - f + f(x)", "f(1 - p)", ["f(1 - p)"]),
    ],
)
def test_a_name_before_a_bracket(readings, elsewhere, formula, expected):
    assert readings(rf"\[ {elsewhere} < 2 \] \section{{Next}} \[ {formula} < 1 \]") == expected


def test_a_function_is_not_multiplied_out(check):
    number = r"\[ \frac{u}{2} \le u^2 + 1 \] \section{Next} "
    step = r"\[ u(x + y) + u(x - y) = u(x + z) + u(x - z) \]"
    assert verdicts(check(number + step))[-1] == "proved"
    assert verdicts(check(number + "Let $u$ be a utility function. " + step))[-1] == "unknown"
    assert verdicts(check(number + "Here $u(0)$ is fixed. " + step))[-1] == "unknown"


STATISTICS = "The gradient estimate has small variance. "
IN_BITS = r"$2^{-nH(X)}$ and $2^{nR}$ and $2^{n(H(Y) + 1)}$ "


@pytest.mark.parametrize(
    ("text", "bases"),
    [
        (r"$\ln x \le \log y$", "e 2"),
        (STATISTICS + r"$\ln x \le \log y$", "e"),
        (r"$\ln x \le e^{-2 \log y}$", "e"),
        (STATISTICS + r"$H(t) \le \log n$", "e"),
        (STATISTICS + r"$\mathrm{KL}(p, q) \le \log n$", "e"),
        (STATISTICS + r"The entropy is $H(X) \le \log n$", "e 2"),
        (STATISTICS + r"We send $\log n$ bits.", "e 2"),
        (r"It is a bit smaller than $\log n$.", "e"),
        (r"$\log(en/d) \le \log E[e^X]$", "e"),
        (IN_BITS, "2"),
        (IN_BITS + r"$\exp(\log x)$", "e 2"),
    ],
)
def test_the_base_that_the_field_and_the_formulas_show(tmp_path, text, bases):
    (tmp_path / "paper.tex").write_text(text)
    found = read_paper(tmp_path / "paper.tex").conventions.logarithm
    assert found.possible[: 1 if found.is_first_usual else None] == tuple(bases.split())
