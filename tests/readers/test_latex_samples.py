"""Samples in a paper: what the words and the subscripts of a mean give, and what they must not."""

from dataclasses import replace

import pytest

from symbolic_bounds.checking.steps.grants import can_be_met
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from symbolic_bounds.readers.plain import read_claim

SAMPLE = r"Let $S = (z_1, \dots, z_m)$ be an i.i.d.\ sample from $D$. "
LOSS = r"Let $\ell : H \times Z \to [0, 1]$ be a loss function. "
RISKS = r"Put $L_S(h) = \frac{1}{m} \sum_{i=1}^m \ell(h, z_i)$ and $L(h) = \mathbb{E}_{z \sim D}[\ell(h, z)]$. "
SIGNS = r"Let $\sigma_1, \dots, \sigma_m$ be independent Rademacher variables. "
TOTAL = r"\mathbb{E}[\sum_{i=1}^m g(z_i)]"


@pytest.fixture
def step(tmp_path):
    def step(text, claim):
        (tmp_path / "paper.tex").write_text(rf"{text} Then \[ {claim} \]")
        return read_paper(tmp_path / "paper.tex").relations[-1].variants[0].step

    return step


def given(step):
    return [to_plain(each) for each in step.given]


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        r"Let $S = \{z_i\}_{i=1}^m \sim D^m$.",
        r"Let $z_1, \dots, z_m$ be drawn i.i.d.\ from an unknown distribution $D$.",
        r"The learner receives a sample $S = (z_1, \dots, z_m)$, drawn independently from $D$, and stops.",
        r"With probability $1 - \delta$ over an i.i.d.\ sample $S = (z_1, \dots, z_m) \sim D^{\otimes m}$, it stops.",
        r"Let $z_1, z_2, \dots$ be i.i.d.\ random variables with law $D$.",
    ],
)
def test_words_for_a_sample(step, text):
    assert {"iid(z, m)", "law(z[1]) = D"} <= set(given(step(text, TOTAL + " = 0")))


@pytest.mark.parametrize(
    "text",
    [
        r"Let $S = (z_1, \dots, z_m)$ be a sample from $D$.",
        r"Let $S = (z_1, \dots, z_m) \sim D^n$.",
        r"Let $S = (z_1, \dots, z_m)$ be a pairwise independent sample from $D$.",
        r"We do not observe an i.i.d.\ sample $S = (z_1, \dots, z_m)$.",
        r"Conditionally on $\theta$, the learner receives an i.i.d.\ sample $S = (z_1, \dots, z_m)$.",
        r"It receives a nearly i.i.d.\ sample $S = (z_1, \dots, z_m)$.",
        r"It receives a sample $S = (z_1, \dots, z_m)$ drawn without replacement from $D$.",
        r"If it receives an i.i.d.\ sample $S = (z_1, \dots, z_m)$, it stops.",
        r"Earlier work uses an i.i.d.\ sample $S = (z_1, \dots, z_m)$.",
    ],
)
def test_words_for_no_sample(step, text):
    assert not any("iid" in each for each in given(step(text, TOTAL + " = 0")))


@pytest.mark.parametrize(
    ("text", "mean", "plain"),
    [
        (SAMPLE, r"\mathbb{E}_S[g(z_1)]", "E[g(z[1])]"),
        (SAMPLE, r"\mathbb{P}_{S \sim D^m}[z_1 > 0]", "Pr(z[1] > 0)"),
        (SAMPLE, r"\mathbb{E}_{z_1, \dots, z_m \sim D}[g(z_1)]", "E[g(z[1])]"),
        (r"Write $S = (z_1, \dots, z_m)$.", r"\mathbb{E}_{S \sim D^m}[g(z_1)]", "E[g(z[1])]"),
        (SIGNS, r"\mathbb{E}_{\boldsymbol{\sigma}}[\sigma_1 x_1]", "E[sigma[1]*x_1]"),
        (SAMPLE + SIGNS, r"\mathbb{E}_\sigma[\sigma_1 z_1]", "E[sigma(ω')[1]*z[1], ω' ~ base]"),
        (SAMPLE + r"Let $P_m f = \frac{1}{m} \sum_{i=1}^m f(z_i)$.", "P_m g", "1/m*sum(g(z[i]), (i, 1, m))"),
    ],
)
def test_means_over_samples(step, text, mean, plain):
    assert plain in to_plain(step(text, mean + " = 7").claim)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        (SAMPLE, r"\mathbb{E}_{S \sim Q^m}[g(z_1)]"),
        (SAMPLE + "Let $W$ be a random variable.", r"\mathbb{E}_S[g(W, z_1)]"),
        (SAMPLE + r"Let $S' = (z_1', \dots, z_m')$ be an i.i.d.\ sample from $D$.", r"\mathbb{E}_S[g(z_1, z_1')]"),
    ],
)
def test_a_mean_over_part_of_the_chance_is_not_the_whole_mean(step, text, mean):
    assert to_plain(step(text, mean + " = 7").claim).lstrip("(").startswith("⟦")


@pytest.mark.parametrize(
    ("text", "is_apart"),
    [
        (r"Let $S' = (z_1', \dots, z_m')$ be a ghost sample.", True),
        (r"Let $S'$ be an independent copy of $S$.", True),
        (r"Let $z_1', \dots, z_m'$ be independent copies of $z_1, \dots, z_m$.", True),
        (r"Let $z_1', \dots, z_m'$ be i.i.d.\ with law $D$, independent of the sample.", True),
        (r"Let $z_1', \dots, z_m'$ be i.i.d.\ with law $D$.", False),
        (r"Let $z_1', \dots, z_m'$ be i.i.d.\ with law $D$, not independent of $S$.", False),
    ],
)
def test_copies(step, text, is_apart):
    stated = given(step(SAMPLE + text, r"\mathbb{E}[g(z_1) g(z_1')] = 0"))
    assert ("independent(z[1:m], z'[1:m])" in stated) == is_apart


UNBIASED = r"\mathbb{E}_S[L_S(#)] = L(#)"
PAIRS = r"We observe independent copies $(x_1, y_1), \dots, (x_m, y_m)$ of a random pair $(x, y)$. "


@pytest.mark.parametrize(
    ("text", "claim", "holds"),
    [
        (SAMPLE + LOSS + RISKS + r"Fix $h \in H$.", UNBIASED.replace("#", "h"), True),
        (SAMPLE + LOSS + RISKS + r"Let $\hat h \in H$.", UNBIASED.replace("#", r"\hat h"), False),
        (SAMPLE + LOSS + RISKS + r"Let $h_S \in H$.", UNBIASED.replace("#", "h_S"), False),
        (SAMPLE + LOSS + RISKS + r"Let $h \in H$ be what the learner picks.", UNBIASED.replace("#", "h"), False),
        (SAMPLE + LOSS + RISKS + r"Let $h \in \arg\min_{g \in H} L_S(g)$.", UNBIASED.replace("#", "h"), False),
        (SAMPLE + LOSS + RISKS + r"The learner looks at $S$ and picks $h$.", UNBIASED.replace("#", "h"), False),
        (PAIRS, r"\mathbb{E}[g(x_1, y_1)] = \mathbb{E}[g(x, y)]", True),
        (PAIRS, r"\mathbb{E}[g(x_1, y_m)] = \mathbb{E}[g(x, y)]", False),
        (LOSS, r"\ell(h, z) \le 1", True),
        (r"Let $\ell : [0, 1] \to [0, 1]$.", r"\ell(2) \le 1", False),
    ],
)
def test_what_follows(step, text, claim, holds):
    assert prove_step(step(text, claim), 5, work=900 if holds else 400).proved == holds


def test_a_finite_set_of_vectors_is_read_by_its_coordinates(step):
    text = SIGNS + r"Let $A \subset \mathbb{R}^m$ be a finite set with at least two elements."
    read = step(text, r"\mathbb{E}_\sigma[\max_{a \in A} \langle \sigma, a \rangle] \le \max_{a \in A} \|a\|_2^2")
    assert "size(A) >= 2" in given(read)
    assert to_plain(read.claim).startswith("E[max(sum(sigma[iota]*coordinate(a, iota), (iota, 1, m)), a in A)]")
    other = step(text, r"\max_{a \in A} \|a\|_1 \le \max_{a \in A} \|a\|_2")
    assert "coordinate" not in to_plain(other.claim)


def test_a_sum_may_have_the_letter_of_its_terms(step):
    text = r"Let $X_1, \dots, X_n$ be i.i.d.\ random variables, and put $X = \sum_{i=1}^n X_i$."
    assert prove_step(step(text, r"X - X_1 = \sum_{i=1}^n X_i - X_1"), 5).proved


def test_the_range_of_an_arm_holds_in_each_round(step):
    total = r"\sum_{a=1}^K \mathbb{E}[\sum_{t=1}^T \mathbb{1}\{A_t = a\}] = T"
    assert prove_step(step(r"In round $t$ it pulls an arm $A_t \in [K]$.", total), 5).proved
    assert not prove_step(step(r"In round $t$ it pulls an arm $A_t \in [1, K]$.", total), 5, work=300).proved


def test_a_mean_under_a_sum_is_finite_only_by_a_grant_which_needs_a_model(step):
    read = step("", r"\sum_{i=1}^n \sum_{j=1}^n \mathbb{E}[X_i X_j] \le 1")
    assert not any("finite" in each for each in given(read))
    (grant,) = read.granted
    assert "finite(E[X[i]*X[j]])" in to_plain(grant)
    impossible = read_claim("0 < 1", ["sequence(a)", "forall(i: integer, finite(E[1/x**2 + a[i], x ~ Normal(0, 1)]))"])
    assert not can_be_met(
        replace(impossible, given=(), granted=impossible.given), impossible.given, 0, 1, lambda *_: False
    )


@pytest.mark.parametrize(
    ("words", "is_read"),
    [
        (r"a family of functions mapping $Z$ to $[0, 1]$", True),
        (r"a class of $[0, 1]$-valued functions", True),
        (r"a class of functions $g : Z \to [0, 1]$", True),
        (r"a class of functions from $[0, 1]$ to $Z$", False),
        (r"a class of functions on $[0, 1]$", False),
    ],
)
def test_the_range_of_a_class(step, words, is_read):
    read = step(rf"Let $\mathcal{{G}}$ be {words}. " + SAMPLE, r"\mathbb{E}[\sup_{g \in \mathcal{G}} g(z_1)] \le 1")
    assert any("in G" in each and "<= 1" in each for each in given(read)) == is_read


@pytest.mark.parametrize(("law", "values", "is_fair"), [("uniform", -1, True), ("", -1, False), ("uniform", 0, False)])
def test_uniform_on_both_signs(step, law, values, is_fair):
    text = rf"Let $s_1, \dots, s_m$ be independent {law} random variables taking values in $\{{{values}, +1\}}$."
    assert any("ademacher" in each for each in given(step(text, r"\mathbb{E}[\sum_{i=1}^m s_i] = 0"))) == is_fair


@pytest.mark.parametrize(("tie", "is_one"), [("a ghost sample", True), (r"an i.i.d.\ sample from $D$", False)])
def test_nested_means_are_one_mean_only_over_independent_samples(step, tie, is_one):
    text = SAMPLE + rf"Let $S' = (z_1', \dots, z_m')$ be {tie}."
    claim = step(text, r"\mathbb{E}_S \mathbb{E}_{S'}[g(z_1, z_1')] = 7").claim
    assert (to_plain(claim) == "E[g(z[1], z'[1])] = 7") == is_one


def test_suprema_are_equal_where_a_ghost_sample_averages_out(step):
    text = SAMPLE + LOSS + RISKS + r"Let $S' = (z_1', \dots, z_m')$ be a ghost sample."
    claim = r"\mathbb{E}_S[\sup_{h \in H} (L(h) - L_S(h))] = "
    claim += r"\mathbb{E}_S[\sup_{h \in H} \mathbb{E}_{S'}[L_{S'}(h) # L_S(h)]]"
    assert prove_step(step(text, claim.replace("#", "-")), 20, work=1500).proved
    assert not prove_step(step(text, claim.replace("#", "+")), 5, work=400).proved


@pytest.mark.parametrize(
    ("words", "is_fixed"),
    [
        ("", True),
        (r"The learner looks at $S$ and builds $H$.", False),
        (r"Let $H$ be a random set.", False),
        (r"Let $H$ be a data-dependent class.", False),
        (r"Let $H$ be the hypotheses that fit $S$.", False),
        (r"Put $H = \{h : L_S(h) = 0\}$.", False),
    ],
)
def test_a_class_is_fixed_unless_it_is_made_from_the_sample(step, words, is_fixed):
    read = step(SAMPLE + LOSS + RISKS + words, r"\mathbb{E}_S[\sup_{h \in H} L_S(h)] = 7")
    assert any(each.name == "H" and each.sort.is_numeric for each in read.claim.free) == is_fixed
