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
        (r"$x \in B_2^d(1)$ and $\log d$", "e"),
        (IN_BITS, "2"),
        (IN_BITS + r"$\exp(\log x)$", "e 2"),
    ],
)
def test_the_base_that_the_field_and_the_formulas_show(tmp_path, text, bases):
    (tmp_path / "paper.tex").write_text(text)
    found = read_paper(tmp_path / "paper.tex").conventions.logarithm
    assert found.possible[: 1 if found.is_first_usual else None] == tuple(bases.split())


@pytest.mark.parametrize(
    ("elsewhere", "formula", "expected"),
    [
        (r"\sum_{i=1}^n x_{ij}", "x_{kj} + x_{1,j}", "x[k][j] + x[1][j]"),
        (r"\sum_{i=1}^n w_i(t)", "w_1(0)", "w_·(1, 0)"),
        (r"\sum_{t=1}^n w_t", r"w_t + w_{\lceil n/2 \rceil}", "w[t] + w[ceil(n/2)]"),
        (r"\sum_{t=1}^n w_t", "w_t + w_X", "w_t + w_X"),
        (r"\sum_{x \in S} p_x", "p_y + p_X", "p_·(y) + p_X"),
        (r"\sum_{i=1}^n X_{(i)}", "X_{(1)}", "X_(·)(1)"),
        (r"\sum_{t=1}^n f(a_{1:t})", "f(a_{1:h})", "f(a_·:·(1, h))"),
        (r"\sum_{i=1}^n \mu_i", r"\mu_{A_t}", "mu[A_t]"),
        (r"\sum_{i=1}^n B_i", r"B_{t_i}", "B_{t_i}"),
        (r"\sum_{t=1}^n w_i^{(t)}", "w_i^{(t+1)} - w_i^{(t)}", "w^[t + 1][i] - w^[t][i]"),
        ("1", r"\gamma^{(t+1)}", "gamma**(t + 1)"),
        ("U^1", "U^j", "U^·(j)"),
        (r"w_i^{t+1} = w_i^t / 2 \] \[ 1", "w_i^t", "w_·^·(i, t)"),
        (r"a^{t+1} = a \cdot a^t \] \[ 1", "a^t", "a**t"),
    ],
)
def test_an_index_is_one_throughout(readings, elsewhere, formula, expected):
    assert readings(rf"\[ {elsewhere} < 2 \] \[ {formula} < 1 \]") == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $d_{ij} = x_i - x_j$. \[ \sum_{i=1}^n d_{ik} = \sum_{i=1}^n x_i - n x_k \]", True),
        (r"Let $d_{ij} = x_i - x_j$. \[ \sum_{i=1}^n d_{ij} = n (x_i - x_j) \]", False),
        (r"Let $c_{t,i} = i + \ell_{t,i}$. \[ \sum_{i=1}^2 c_{t,i} = 3 + 2 \ell_{t,i} \]", False),
        (r"Let $c = i + x_i$. \[ \sum_{i=1}^2 c = 3 + 2 x_i \]", False),
        (r"Let $m_i = \sum_{k=1}^n x_{ki}$. \[ m_j \le \sum_{k=1}^n x_{kj} \]", True),
        (r"Let $m_i = \sum_{k=1}^n x_{ki}$. \[ m_j \le \sum_{k=1}^n x_{jk} \]", False),
        (r"Let $a_i = 1 + i$ and $a_j = 2j$. \[ a_i = 2i \]", False),
        (r"Write $\Delta_a = m - \mu_a$. \[ \sum_{a \in A} \Delta_a = \sum_{a \in A} (m - \mu_a) \]", True),
        (r"\[ \sum_{t=1}^n (x^{(t+1)} - x^{(t)}) = x^{(n+1)} - x^{(1)} \]", True),
        (r"\[ x^{(t+1)} = x \cdot x^{(t)} \]", False),
    ],
)
def test_a_definition_follows_its_indices(check, text, expected):
    verdict = verdicts(check("Let $n$ be a positive integer. " + text))[-1]
    assert verdict == "proved" if expected else verdict != "proved"


def test_a_sequence_is_the_same_beside_its_plain_letter(check):
    earlier = r"The $w$ are chosen by the algorithm. By construction \[ \sum_{i=1}^n w_i \le 1 \] and so "
    assert verdicts(check(earlier + r"\[ w + \sum_{i=1}^n w_i \le w + 1 \]")) == ["unknown", "proved"]
    assert verdicts(check(earlier + r"\[ w + \sum_{i=1}^n w_i \le 2 \]")) == ["unknown", "unknown"]


def test_entries_of_a_grid_are_refuted_unless_the_letter_has_other_uses(check):
    given = "% sb: given integer(n), n \\ge 2\n"
    assert verdicts(check(given + r"\[ \sum_{i=1}^n x_{i,1} = \sum_{i=1}^n x_{1,i} \]")) == ["refuted"]
    assert verdicts(check(given + r"\[ \sum_{i=1}^2 x_{i1} = x_{11} + x_{21} \]")) != ["refuted"]
    assert verdicts(check(given + r"\[ \sum_{j=1}^n x_{ij} = x_i \]")) == ["unknown"]


@pytest.mark.parametrize(
    ("elsewhere", "formula", "expected"),
    [
        ("1", r"\sum_{s=1}^n f(t)", "sum(f(t), (s, 1, n))"),
        ("1", r"\sup_{0 < s < 1} f(t)", r"⟦\sup_{0<s<1}f(t)⟧"),
        ("1", r"\sum_0^{n-1} a_i", "sum(a[i], (i, 0, n - 1))"),
        ("1", r"\sum_0^{n-1} a_i b_j", r"⟦\sum_0^{n-1}a_ib_j⟧"),
        ("1", r"\sum_{1 \le i, j \le n} a_i b_j", "sum(sum(a[i]*b[j], (j, 1, n)), (i, 1, n))"),
        ("1", r"\sum_{j=1, i \ne j}^n a_j", "sum(if_else(i != j, a[j], 0), (j, 1, n))"),
        (r"\sum_{j=1}^K a_j", r"\sum_{j \ne i} a_j", "sum(if_else(j != i, a[j], 0), (j, 1, K))"),
        (r"\sum_{i=1}^K a_i", r"a_j + \sum_{i < j} a_i", "a[j] + sum(a[i], (i, 1, j - 1))"),
        (r"\sum_{i=1}^K a_i + \sum_{i=1}^n a_i", r"\sum_i a_i", "sum(a[member(range_i, i)], (i, 1, size(range_i)))"),
        (r"\sum_{i=1}^K b_i", r"\sum_i a_i", "sum(a[member(range_i, i)], (i, 1, size(range_i)))"),
        (r"\sum_{j=1}^K a_j", r"a_i + \sum_{j > i} a_j", "a[i] + sum(if_else(j > i, a[j], 0), (j, 1, K))"),
        ("1", r"\max\{|a_i| : i \in [d]\} b", "max(abs(a[i]), (i, 1, d))*b"),
        ("1", r"\max\{a : i \in [d]\}", r"⟦\max\{a: i\in[d]\}⟧"),
        ("1", r"\sum_{(i,j) \in [m] \times [n]} a_i b_j", "sum(sum(a[i]*b[j], (j, 1, n)), (i, 1, m))"),
        ("1", r"\sum_{(i,j) \in [d]^2} a_i b_j", "sum(sum(a[i]*b[j], (j, 1, d)), (i, 1, d))"),
        (r"\sum_s f(s)", r"\max_s f(s)", "max(f(member(range_s, s)), (s, 1, size(range_s)))"),
        (r"\sum_t a_t", r"\sup_t (t - t^2)", "sup(t - t**2, (t, -oo, oo))"),
        ("1", r"\int_{x=1}^2 x\,dx", "integral(x, (x, 1, 2))"),
        ("1", r"\int_0^1 xy\,dx\,dy", r"⟦\int_0^1 xydxdy⟧"),
        ("1", r"|b| \sum_{i=1}^n |a_i|", "abs(b)*sum(abs(a[i]), (i, 1, n))"),
        ("1", r"1\{x > 0\} + 1_{\{y > 0\}}", "indicator(x > 0) + indicator(y > 0)"),
        ("1", r"rank(A + B) + xyz(a + b) + z", "rank(A + B) + x*y*z*(a + b) + z"),
        ("1", r"\Delta x / \Delta y", "x_Delta/y_Delta"),
        (r"\Delta", r"\Delta T", "Delta*T"),
        ("1", r"\ln K/(nK)", "log(K)/(n*K)"),
        ("1", r"\ln 2/\delta", "log(2/delta)"),
        ("S(n)", r"\ln S(2n)", "log(S(2*n))"),
        ("1", r"\ensuremath{\widehat}{P} + 1", "P_hat + 1"),
    ],
)
def test_what_the_rest_of_a_document_makes_of_a_formula(readings, elsewhere, formula, expected):
    assert readings(rf"\[ {elsewhere} < 2 \] \[ {formula} < 1 \]")[:2] == [expected]


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        (r"x \le \dots \le x + 1", "proved proved"),
        (r"x = \dots < x + 1", "proved proved"),
        (r"x \le \dots < x", "refuted refuted"),
        (r"x \le \dots \ge x", "unknown unknown"),
        (r"x \le x + 1 (\text{since one is positive})", "proved"),
    ],
)
def test_dots_and_remarks_in_a_chain(check, chain, expected):
    assert verdicts(check(f"% sb: given real(x)\n\\[ {chain} \\]")) == expected.split()


def test_a_bare_sum_is_no_partial_sum(check):
    text = r"Let $p_1, \dots, p_n$ be positive with $\sum_i p_i = 1$. \[ \sum_{i=1}^{%s} p_i \ge 1 \]"
    assert verdicts(check(text % "n")) == ["proved"]
    assert verdicts(check(text % "m")) != ["proved"]


@pytest.mark.parametrize(
    ("text", "misleading"),
    [
        (r"Let $a_i \ge 0$. %s \[ \sum_i a_i = \sum_{i=1}^n a_i \]", "Summing over the active indices only, we get"),
        (r"Let $a_i \ge 0$. %s \[ \sum_i a_i \le \sum_{i=1}^n a_i \]", "Below $i$ ranges over $S$. We get"),
        (r"%s \[ \max_s f(s)^2 \le \sum_s f(s)^2 \]", "Let $s$ range over the continuous space. We get"),
        (r"Put $d_{ij} = i - j$. %s \[ \sum_{k=1}^2 d_{k,1} \le 1 \]", "All other entries are one. Then"),
        (r"%s Set $g_i = i - p_i$. Then \[ \sum_{j=1}^2 (p_j + g_j) \le 3 \]", "Let $i$ be the chosen arm."),
        (
            r"%s We have $\sigma/2 \le 1$. \section{A} %s \[ \sigma(2a+2b) = 2\sigma(a+b) \]",
            r"Let $\sigma$ be the sigmoid.",
        ),
    ],
)
def test_words_that_keep_a_notation_narrow(check, text, misleading):
    assert verdicts(check(text.replace("%s", "")))[-1] == "proved"
    assert verdicts(check(text.replace("%s", misleading)))[-1] not in ("proved", "refuted")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"|\mathsf{X}| - |\mathcal{X}|", "size(X_sf_cal) - size(X_cal)"),
        (r"\Pr(X > s \wedge Y \le v)", "Pr(X > s and Y <= v)"),
    ],
)
def test_signs_that_are_easily_confused(readings, formula, expected):
    assert readings(rf"\[ {formula} < 1 \]") == [expected]
