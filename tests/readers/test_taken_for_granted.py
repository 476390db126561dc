"""What writing a term presupposes, and what later sections keep of an earlier one. Each beside its near misses."""

import pytest

from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.effort import QUICK, for_proof
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from tests.readers.conftest import verdicts


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (r"\[ \sum_{i=1}^n (a_i - c) = \sum_{i=1}^n a_i - nc \]", True),
        (r"\[ \sum_{i=1}^n (a_i - c) = \sum_{i=1}^n a_i - (n-1)c \]", False),
        (r"\[ \sum_{i=1}^n a_i - a_n = \sum_{i=1}^{n-1} a_i \]", True),
        (r"\[ \sum_{i=1}^{n-1} a_i = \sum_{i=2}^{n-1} a_i + a_1 \]", False),
        (r"Let $n \ge -3$ be an integer. \[ \sum_{i=1}^n c = nc \]", False),
        (r"Suppose $n = 0$. Then \[ \sum_{i=1}^n |a_i| \ge |a_1| \]", False),
        (r"\[ \sum_{t=1}^T (\mathbb{E}X_t - \mathbb{E}X_{t+1}) = \mathbb{E}X_1 - \mathbb{E}X_{T+1} \]", True),
        (r"Let $n$ be the number of mistakes, possibly zero. \[ \sum_{i=1}^n 2 \ge 2 \]", False),
        (r"\[ \sum_{i=m}^n 1 = n - m + 1 \]", False),
        (r"\[ \sum_{i=1}^n |a_i| \le |nb| = n|b| \]", True),
        (r"\[ |nb| = n|b| \]", False),
        (r"\[ g\left(\frac{2u}{2v}\right) = g\left(\frac{u}{v}\right) \]", True),
        (r"Let $v \ge 0$. \[ g\left(\frac{2u}{2v}\right) = g\left(\frac{u}{v}\right) \]", False),
        (r"\[ \frac{2 N(a, m)}{N(a, m)} = 2 \]", True),
        (r"Let $m \le M$. \[ \frac{m M}{m} = M \]", True),
        (r"Let $m \le M$. \[ \frac{M - m}{M - m} = 1 \]", False),
        (r"Let $0 \le m \le M$. \[ \frac{m M}{M} = m \]", False),
        (r"\[ \frac{n}{n^{1-\alpha}} = n^{\alpha} \]", True),
        (r"\[ |x^k| = x^k \]", False),
        (r"\[ |x^t| = x^t \]", False),
        (r"\[ x^{\alpha} > 0 \]", False),
        (r"\[ \Pr(\log Y \le u - s) = \Pr(u - \log Y \ge s) \]", True),
        (r"\[ \Pr(\log Y \le u - s) = \Pr(u - \log Y > s) \]", False),
        (r"Let $Y$ be standard normal. \[ \Pr(\sqrt{Y}^2 \ge 0) = 1 \]", False),
        (r"Let $Y$ be a random variable with $\mathbb{E}[Y] = 0$. \[ \mathbb{E}[Y/Y] = 1 \]", False),
        (r"\[ \mathbb{E}\left[\mathbf{1}\{Y \ne 0\} \frac{Y}{Y}\right] = 1 \]", False),
        (r"\[ \sum_{i=1}^n \frac{c\, w(i, m)}{w(i, m)} = cn \]", True),
        (r"\[ \sum_{i=1}^n \frac{n - i}{n - i} = n \]", False),
        (r"\[ \sum_{i=1}^n \sum_{j=1}^n \frac{a_i - a_j}{a_i - a_j} = 0 \]", False),
        (r"\[ \sum_{i=1}^n 2 q_{i/n} = 2 \sum_{i=1}^n q_{i/n} \]", True),
        (r"\[ (1 - \eta c)^{t+1} = (1 - \eta c)(1 - \eta c)^t \]", True),
        (r"\[ (1 - \eta c)^{t+1} \le (1 - \eta c)^t \]", False),
        (r"\[ \max_{i \in [n]} |a_i| \le \sum_{i=1}^n |a_i| \]", True),
        (r"\[ \sum_{t=1}^T a_t = \sum_{t=1}^m a_t + \sum_{t=m+1}^T a_t \]", True),
        (r"\[ \sum_{t=1}^T a_t = \sum_{t=1}^m a_t + \sum_{t=m}^T a_t \]", False),
        (r"\[ \sum_{t=1}^T \mathbb{E}[2 X_t] = 2 \sum_{t=1}^T \mathbb{E}[X_t] \]", True),
        (r"\[ \int_0^M 2 g(t) \, dt = 2 \int_0^M g(t) \, dt \]", True),
        (r"\[ \sum_{t=1}^\infty a_t < \infty \]", False),
        (r"\[ \int_0^1 \frac{1}{t} \, dt < 1 + \int_0^1 \frac{1}{t} \, dt \]", False),
        (r"Let $p$ be the dimension. \[ |px| = p \cdot |x| \]", True),
        (r"Let $p$ be the effect size. \[ |px| = p \cdot |x| \]", False),
        (r"\[ \Pr(Y \ge s) = \Pr(3^Y \ge 3^s) \]", True),
        (r"\[ \Pr(Y \ge s) = \Pr(3^Y > 3^s) \]", False),
        (r"\[ \Pr(Y \ge s) = \Pr(Y^2 \ge s^2) \]", False),
    ],
)
def test_a_step_is_proved_where_its_terms_are_defined(tmp_path, text, holds):
    (tmp_path / "paper.tex").write_text(text)
    readings = read_paper(tmp_path / "paper.tex").relations[-1].open_variants
    results = (judge(for_proof(each.step, QUICK), Options(timeout=5)) for each in readings)
    assert readings
    assert all(each.verdict.value == "proved" for each in results) == holds


@pytest.mark.parametrize("text", [r"\[ \sum_{i=1}^n 2 \ge n + 1 \]", r"Let $y$ and $x$ be as above. \[ y = x^k \]"])
def test_a_presupposition_is_no_range_within_which_to_refute(check, text):
    assert verdicts(check(text)) != ["refuted"]


DISCOUNT = r"The agent collects rewards, where $\gamma \in (0, 1)$ is the discount factor."
VALUE = r"Define \[ V(s) := 2s + 1. \]"


def _later(tmp_path, earlier, text):
    (tmp_path / "paper.tex").write_text(f"\\section{{Introduction}}\n{earlier}\n\\section{{Analysis}}\n{text}")
    return read_paper(tmp_path / "paper.tex").relations[-1]


@pytest.mark.parametrize(
    ("earlier", "between", "is_kept"),
    [
        (DISCOUNT, "", True),
        (DISCOUNT, r"We turn to the undiscounted case $\gamma = 1$.", False),
        (DISCOUNT, r"Nothing stops $\gamma$ from being large here.", False),
        (DISCOUNT, r"Let $\gamma$ be a real number.", False),
        (DISCOUNT, r"Let $\gamma > 0$ be the margin.", False),
        (DISCOUNT, r"Suppose $\gamma > 1$.", False),
        (r"Let $\gamma \in (0, 1)$.", "", False),
        (r"\begin{example}" + DISCOUNT + r"\end{example}", "", False),
    ],
)
def test_the_range_of_a_named_parameter_outlasts_its_section(tmp_path, earlier, between, is_kept):
    given = _later(tmp_path, earlier, between + r" We have \[ \gamma^2 \le \gamma. \]").variants[0].step.given
    assert ("gamma < 1" in map(to_plain, given)) == is_kept


@pytest.mark.parametrize(
    ("earlier", "between", "is_kept"),
    [
        (VALUE, "", True),
        (VALUE, r"Let $V$ be a convex function.", False),
        (VALUE, r"We replace $V$ by its smoothed version.", False),
        (VALUE, r"Now let $V(s)$ denote the optimal value.", False),
        (VALUE, r"Here $V(s)$ is the optimal value.", False),
        (r"\begin{example}" + VALUE + r"\end{example}", "", False),
        (r"Define \[ V(s) = 2s + 1. \]", "", False),
    ],
)
def test_so_does_a_displayed_definition_of_a_function(check, earlier, between, is_kept):
    text = f"\\section{{Introduction}}\n{earlier}\n\\section{{Analysis}}\n{between} We have \\[ V(3) - V(2) = 2. \\]"
    assert (verdicts(check(text))[-1] == "proved") == is_kept
