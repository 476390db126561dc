"""Finite sets and mass functions in a paper: what the notation and the words give, and what they must not."""

import pytest

from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from tests.readers.conftest import verdicts

PMF = r"Let $p$ and $q$ be probability mass functions on a finite set $S$. "
TOTAL = r" Then \[ \sum_{x \in S} p(x) \le 1 \]"


@pytest.fixture
def last(tmp_path):
    def last(text):
        (tmp_path / "paper.tex").write_text(text)
        return read_paper(tmp_path / "paper.tex").relations[-1]

    return last


def given(relation):
    return "; ".join(to_plain(each) for variant in relation.variants[:1] for each in variant.step.given)


def left(relation):
    claim = relation.variants[0].step.claim
    return to_plain(claim.args[0]).removeprefix("(" * (claim.op == "ae")).removesuffix(" <= 7)")


@pytest.mark.parametrize(
    ("text", "formula", "plain"),
    [
        (r"Let $H$ be a finite hypothesis class.", r"|H| + \max_{h \in H} L(h)", "size(H) + max(L(h), h in H)"),
        (r"Let $H$ be a countable class.", r"\max_{h \in H} L(h)", "sup(L(h), h in H)"),
        (r"Let $H$ be a class that is not finite.", r"\max_{h \in H} L(h)", "sup(L(h), h in H)"),
        ("", r"\sum_{xy} p(x,y) p(y)", "sum(sum(P_XY(x, y)*P_Y(y), y in values_of_y), x in values_of_x)"),
        ("", r"\sum_{y \in \mathcal{Y}} W(y|x)", "sum(W_y_given_x(y, x), y in Y_cal)"),
        (r"Let $X \sim p$.", r"\sum_x p(x)", "sum(P_X(x), x in values_of_x)"),
        (PMF, r"\mathbb{E}_{x \sim p}[q(x)] + \sum_x p(x)", "sum(p(x)*q(x), x in S) + sum(p(x), x in S)"),
        (r"Let $H$ be a finite class.", r"\Pr[\exists h \in H: g(h, X) > 0]", "Pr(exists(h in H, g(h, X) > 0))"),
        ("", r"\Pr(\exists i \in [n], X_i > 0)", "Pr(1 <= sum(indicator(X[i] > 0), (i, 1, n)))"),
        ("", r"\max_{j \in \{0, 1\}} a_j", "max(a[0], a[1])"),
        (
            PMF + r"Let $B = \{x \in S : p(x) > q(x)\}$.",
            r"\sum_{y \in B} p(y)",
            "sum(if_else(p(y) > q(y), p(y), 0), y in S)",
        ),
        (r"Let $\mathbb{E}_t$ denote the conditional expectation.", r"\mathbb{E}_t[X]", "E[X | the_past[t]]"),
        (r"Assume that $X_t$ is $F_t$-measurable.", r"E[Y | F_t]", "E[Y | F_t, X_t]"),
        (r"Assume that $X_t$ is $F_t$-measurable.", r"E[Y | F_s]", "E[Y | F_s]"),
        (r"Assume that $X_t$ is not $F_t$-measurable.", r"E[Y | F_t]", "E[Y | F_t]"),
        (r"Let $X_t$ be given. We claim that $X_t$ is $F_t$-measurable.", r"E[Y | F_t]", "E[Y | F_t]"),
        ("", r"\sum_i a_i - \sum_{i=1}^n b_i", "sum(a[i], (i, 1, n)) - sum(b[i], (i, 1, n))"),
    ],
)
def test_notation(last, text, formula, plain):
    assert left(last(rf"{text} Then \[ {formula} \le 7 \]")) == plain


@pytest.mark.parametrize(
    "formula",
    [
        r"\Pr[\exists t \in [0, 1]: X_t > 0]",
        r"\Pr[\exists t \le T: X_t > 0]",
        r"\Pr[\exists h \in H: g(h, X) > 0]",
        r"\Pr[\exists i \in [n]: \forall j \in [n]: X_i > X_j]",
    ],
)
def test_an_event_over_a_range_that_may_be_infinite_is_not_counted(last, formula):
    relation = last(rf"\[ {formula} \le 7 \]")
    assert relation.problem or relation.blobs


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $p \in \Delta(S)$." + TOTAL, "sum(p(x), x in S) = 1"),
        (r"Let $M$ be uniform on $\{1, \dots, K\}$. \[ H(M) \le 1 \]", ") = K"),
        (r"Let $s_1, \dots, s_n$ be independent Rademacher signs. \[ E[s_1] \le 1 \]", "iid(s, n)"),
        (PMF + TOTAL, "sum(p(x), x in S) = 1"),
        (r"Let $p$ be a distribution with full support on a finite alphabet $S$." + TOTAL, "p(x) > 0"),
        (r"Let $p$ be a strictly positive pmf on $S$." + TOTAL, "p(x) > 0"),
        (r"Let $X$ have mass function $p$ on $S$." + TOTAL, "X in S"),
        (r"Let $X$ be uniform on a finite set $S$. \[ H(X) \le |S| \]", "Pr(X = x) = 1/size(S)"),
        (r"Let $p_1, \dots, p_n$ be a probability vector. \[ p_1 \le 1 \]", "(iota, 1, n)) = 1"),
        (r"Let $g \in \arg\min_{f \in F} R(f)$. \[ R(g) \le 1 \]", "forall(f in F, R(g) <= R(f))"),
        (r"Let $g = \arg\max_{f \in F} R(f)$. \[ R(g) \le 1 \]", "forall(f in F, R(g) >= R(f))"),
        (PMF + r"Assume $p(x) \le q(x)$ for all $x$." + TOTAL, "forall(x in S, p(x) <= q(x))"),
        (
            r"Let $(M_k)_{k=0}^n$ be a supermartingale with respect to $(F_k)_{k=0}^n$. \[ E[M_1] \le 1 \]",
            "E[M[iota] | F[iota - 1], M[iota - 1]] <= M[iota - 1]",
        ),
    ],
)
def test_words(last, text, expected):
    assert expected in given(last(text))


@pytest.mark.parametrize(
    "text",
    [
        r"We do not assume that $p$ is a probability mass function on a finite set $S$.",
        r"Let $p$ be an unnormalised mass function on a finite set $S$.",
        r"Let $p$ be a mass function or a weight on a finite set $S$.",
        r"Typically $p$ is a probability mass function on a finite set $S$.",
        r"Let $p$ be given. We claim that $p$ is a probability mass function on a finite set $S$.",
        r"Let $p$ be a nonnegative function on a finite set $S$.",
        r"Let $p$ be a probability mass function on a finite set $T$, and let $S \subset T$.",
        r"Let $p$ be a probability mass function.",
        r"Let $p$ be a sub-probability mass function on a finite set $S$.",
        r"\begin{lemma} Let $p$ be a pmf on a finite set $S$. Then it is bounded. \end{lemma}",
    ],
)
def test_no_total_without_the_words(last, text):
    assert "x in S) = 1" not in given(last(text + TOTAL))


@pytest.mark.parametrize(
    "text",
    [
        r"Let $(M_k)_{k=0}^n$ be a local martingale with respect to a filtration $(F_k)_{k=0}^n$.",
        r"We do not assume that $(M_k)_{k=0}^n$ is a martingale with respect to a filtration $(F_k)_{k=0}^n$.",
        r"We show that $(M_k)_{k=0}^n$ is a martingale with respect to a filtration $(F_k)_{k=0}^n$.",
        r"Let $(M_t)_{t \ge 0}$ be a continuous-time martingale with respect to a filtration $(F_t)_{t \ge 0}$.",
    ],
)
def test_no_martingale_without_the_words(last, text):
    assert "|" not in given(last(text + r" Then \[ E[M_1] \le 1 \]"))


def test_a_mere_finite_set_may_be_empty(last):
    assert "size(S) >= 1" not in given(last(r"Let $S$ be a finite set. Then \[ \sum_{x \in S} 1 \ge 1 \]"))


def test_an_alphabet_is_not_taken_for_finite_beside_an_infimum(last):
    assert "finite_set" not in given(last(r"\[ \inf_x P_X(x) \sum_x P_X(x) > 0 \]"))


def test_the_total_variation_norm_is_open_until_the_text_defines_it(last):
    step = PMF + r"Then \[ \|p - q\|_{TV} \le \sum_x p(x) \]"
    defined = r"Let $\|P - Q\|_{TV} := %s\sup_A |P(A) - Q(A)|$. "
    assert len(last(step).open_variants) == 2
    assert len(last(defined % "" + step).open_variants) == 1
    assert not any("TV}(p,q)" in to_plain(each.step.claim) for each in last(defined % "2" + step).variants)


@pytest.mark.parametrize("body", [r"\sum_s d(s) V(s|\theta)", r"\sum_x \log p(x|\theta)", r"\sum_x L(x|y) f(x)"])
def test_a_bar_alone_makes_no_mass_function(last, body):
    assert "= 1" not in given(last(rf"\[ {body} \le 1 \]"))


def test_no_witness_picks_the_numbers_of_an_alphabet(last):
    relation = last(r"Let $p$ be a pmf on $\mathbb{N}$. Then \[ \sum_x x p(x) \ge 0 \]")
    assert "the text does not say which numbers its alphabet holds" in relation.doubts


def test_another_use_of_an_own_operator_is_not_the_built_in(last):
    assert last(r"Define \[ I_\alpha(X;Y) := 2 I(X;Y). \] Then \[ I_\beta(X;Z) \ge 0 \]").blobs


def test_a_density_is_no_mass(last):
    assert "P_X" not in left(last(r"Let $X$ be a random variable. Then \[ p(x) + \int p(x, y) dy \le 1 \]"))


def test_positive_masses_are_presupposed_only_where_the_limit_keeps_the_claim(last):
    assert "p(x) > 0" in given(last(PMF + r"Then \[ \sum_x p(x) \log p(x) \le 0 \]"))
    strict = last(PMF + r"Then \[ \sum_x p(x) \log p(x) < 0 \]")
    assert "p(x) > 0" not in given(strict) and "xlogy" in left(strict)
    vanishing = last(PMF + r"Let $a \in S$ and suppose $p(a) \le 0$. Then \[ \sum_x p(x) \log p(x) \le -1 \]")
    assert "p(x) > 0" not in given(vanishing)


def test_the_own_definition_of_an_operator_beats_the_built_in(check):
    text = r"Define \[ I_\alpha(X;Y) := 2 I(X;Y). \] Then \[ I_\alpha(X;Y) - I(X;Y) = I(Y;X) \]"
    assert verdicts(check(text)) == ["proved"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PMF + r"Then \[ D(p \| q) = \sum_x p(x) \ln \frac{p(x)}{q(x)} \ge 0 \] in nats.", ["proved", "proved"]),
        (PMF + r"Then \[ \sum_x p(x) q(x) \ge \sum_x p(x)^2 \]", ["refuted"]),
        (
            r"Let $(M_k)_{k=0}^n$ be a martingale with respect to $(F_k)_{k=0}^n$. Fix $1 \le k \le n$. Then "
            r"\[ \mathbb{E}[M_k] = \mathbb{E}[M_{k-1}] \]",
            ["proved"],
        ),
        (PMF + r"Let $a \in S$. Then \[ p(a) \le 1 \]", ["proved"]),
        (r"\[ \sum_{x,y} p(x,y) \log_2 p(y) = \sum_y p(y) \log_2 p(y) = -H(Y) \]", ["proved", "proved"]),
    ],
)
def test_verdicts(check, text, expected):
    assert verdicts(check(text)) == expected
