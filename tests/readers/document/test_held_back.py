"""Words that give a reason or make a claim hold no counterexample back. The same words may also hide a condition."""

import pytest

from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from tests.readers.conftest import verdicts

X = r"Let $x > 0$. "
SMALL = r"\[ x^2 \le x . \]"  # it needs x <= 1
FALSE = r"\[ (x + 1)^2 \le x^2 + 1 . \]"
RULE = r"Let $u_k \in \mathbb{R}^d$ and $u_{k+1} = 2u_k$ for $k \ge 0$. Let $n \ge 1$ be an integer. "
MAP = (
    r"A map $Q : \mathbb{R}^d \to \mathbb{R}^d$ is called a $c$-shrinker, for $c \in (0, 1)$, "
    r"if $\|Q(v)\| \le c\|v\|$ for all $v \in \mathbb{R}^d$. "
)
SHRUNK = r"Let $y \in \mathbb{R}^d$. Then \[ \|S(y)\| \le %s \|y\| . \]"
NORMAL = r"Take a Gaussian $p = \mathcal{N}(m, S)$ on $\mathbb{R}^k$ with %s. Then \[ \mathrm{tr}(S) \le k . \]"


def lemma(statement, proof):
    return rf"\begin{{lemma}} {statement} \end{{lemma}} \begin{{proof}} {proof} \end{{proof}}"


FREED = [
    X + r"We apply \eqref{a} at the point $x$: " + FALSE,
    X + r"We use \eqref{a} with $a = x$ and $b = 1$: " + FALSE,
    X + r"Convexity, together with Cauchy-Schwarz, shows that " + FALSE,
    X + r"We use the mean inequality for the pair $(x, 1)$: " + FALSE,
    X + r"The cross terms cancel, and we are left with " + FALSE,
    X + r"For the second term we have " + FALSE,
    X + r"We have \[ (x + 1)^2 \ge 2x . \] Rearranging, " + FALSE,
    RULE + r"Unrolling this recursion, we get \[ u_n = 2^{n+1} u_0 . \]",
    lemma(X + r"The square of $x + 1$ is no larger than $x^2 + 1$.", "We have " + FALSE),
    lemma(X + r"Then $x < x + 2$.", r"The square of $x + 1$ is at least $2x$. We have " + FALSE),
    MAP + r"\begin{lemma} Let $S$ be a $b$-shrinker. " + SHRUNK % "b^2" + r"\end{lemma}",
    r"$\mathsf{E}$ denotes the expectation. Let $Y$ be a random variable. "
    r"Then \[ \mathsf{E}[Y^2] \le \mathsf{E}[Y]^2 . \]",
    r"Suppose $\mathbb{E}[Y] = 0$. Then \[ \mathbb{E}[(Y + 1)^2] \le \mathbb{E}[Y^2] . \]",
    r"Let $Y$ be a random variable. For $z = Y - s$ we get \[ \mathbb{E}[Y^2] \le \mathbb{E}[Y]^2 . \]",
    NORMAL % "positive definite covariance",
    lemma(r"If $x > 0$, then $x < x + 2$.", "We have " + FALSE),
    lemma(X + r"The distortion $J = x^2$ obeys \[ J > 0 . \]", r"We have \[ J \le x^2/2 . \]"),
]
HELD = [
    r"List the weights $w_1, \dots, w_n$ from largest to smallest. Then \[ w_n \le w_1 + 0 w_2 . \]",
    X + r"We tune the step size $\eta$ by a line search. Then \[ \eta x \le x . \]",
    r"We have \[ 0 \le w_e . \]",
    r"Let $y > 0$. We have \[ u \le y^2 + 1 . \]",
    X + r"We apply \eqref{a} at the point $x$ of the unit interval: " + SMALL,
    X + r"We apply \eqref{a} at the point $x = 1$: " + SMALL,
    X + r"We apply \eqref{a} at the point $x_0$: " + SMALL,
    X + r"At the point $x$ that we found, " + SMALL,
    X + r"We apply \eqref{a} at the optimum: " + SMALL,
    X + r"We use \eqref{a} with $x = 1/2$: " + SMALL,
    X + r"We use \eqref{a} with $a = 2$ and $x$ small: " + SMALL,
    X + r"We use \eqref{a} with the best constant: " + SMALL,
    X + r"We use \eqref{a} with $a = 2$ and the bound $x \le 1$: " + SMALL,
    X + r"We use \eqref{a} with $2x = 1$: " + SMALL,
    X + r"We use the mean inequality for the numbers $x \le 1$: \[ x^3 \le x^2 . \]",
    X + r"We use the inequality for the numbers $x \le 1$: " + SMALL,
    r"Let $x > 0$ be a subcritical rate. Then " + SMALL,
    r"Let $x > 0$ be an achievable rate. Then " + SMALL,
    lemma(X + r"The subcritical rate $x$ dominates $x^2$.", "We have " + SMALL),
    X + r"We use the mean inequality for the numbers $x$ below one: \[ x^3 \le x^2 . \]",
    X + r"We use the mean inequality for the small values of $x$: " + SMALL,
    X + r"Convexity, together with smallness, shows that " + SMALL,
    r"Suppose $\mathbb{E}[aY] = 0$. Then \[ \mathbb{E}[aY^2] = a \mathbb{E}[Y^2] . \]",
    lemma(X + r"The distortion $J = x^2$ obeys \[ J > 0 . \]", r"We have \[ J \le 2x^2 . \]"),
    lemma(X + r"The distortion $J = x^2$ satisfies $J > 0$.", r"We have \[ J \le 2x^2 . \]"),
    lemma(r"If $x > 0$, then $x^3 \le x$, where $x \le 1$.", "We have " + SMALL),
    lemma(r"If $x > 0$, then $x^3 \le x$, provided that $x$ is small.", "We have " + SMALL),
    lemma(r"If $x > 0$ is small, then $x^3 \le x$.", "We have " + SMALL),
    lemma(r"If $x > 0$, then $x^3 \le x$. Here $x$ is tiny.", "We have " + SMALL),
    lemma(r"If $0 < x < 1$, then $x^3 \le x$, and if $x > 1$, then $x^3 > x$.", "We have " + SMALL),
    lemma(r"If $0 < x < 1$, then $x^3 \le x$. If $x > 1$, then the reverse holds.", "We have " + SMALL),
    lemma(r"If $x > 1$, then $x^3 > x$, and otherwise the reverse holds.", "We have " + SMALL),
    lemma(r"If $x > 1$, then $x^3 > x$, and conversely.", "We have " + SMALL),
    lemma(r"If $x > 1$, then $x^3 > x$.", "Suppose not. We have " + SMALL),
    lemma(r"If $x^3 > x > 0$, then $x > 1$.", "We prove the contrapositive. We have " + SMALL),
    lemma(X + r"Then $x^3 \le x$, where $x \le 1$.", "We have " + SMALL),
    X + r"We keep the points with " + SMALL,
    X + r"For the second case we have " + SMALL,
    X + r"For the remaining terms we have " + SMALL,
    X + r"We need \[ x \le 1 . \] Rearranging, " + SMALL,
    X + r"Rearranging, " + SMALL,
    X + r"Unrolling this recursion, we get " + SMALL,
    lemma(X + r"The square of $x$ is no larger than $x$ on the unit interval.", "We have " + SMALL),
    lemma(X + r"The square of a small $x$ is no larger than $x$.", "We have " + SMALL),
    lemma(X + r"The square of the subcritical rate $x$ is no larger than $x$.", "We have " + SMALL),
    lemma(X + r"The square of $x$ is no larger than $1$. Then squaring shrinks it.", "We have " + SMALL),
    lemma(X + r"Then $x^3 \le x$. The square of $x$ is no larger than $1$ throughout.", "We have " + SMALL),
    lemma(X + r"Then $x < x + 2$.", r"The square of $x$ is at most $1$, say. We have " + SMALL),
    lemma(X + r"Then $x < x + 2$.", r"We shrink it. The square of $x$ is at most $1$. We have " + SMALL),
    lemma(X + r"Then $x < x + 2$.", r"The square of $x$ is at most $1$. Otherwise we swap. We have " + SMALL),
    lemma(X + r"Then $x < x + 2$.", r"\textbf{Case 1.} The square of $x$ is at most $1$. We have " + SMALL),
    X + r"The square of $x$ is at most $1$. We have " + SMALL,
    MAP + r"It is also idempotent. \begin{lemma} Let $S$ be a $b$-shrinker. " + SHRUNK % "b^2" + r"\end{lemma}",
    MAP + r"\begin{lemma} Let $S$ be a $b$-shrinker of order two. " + SHRUNK % "b^2" + r"\end{lemma}",
    r"$\mathsf{E}$ denotes the conditional expectation. Let $Y$ be a random variable. "
    r"Then \[ \mathsf{E}[Y^2] \le \mathsf{E}[Y]^2 . \]",
    NORMAL % "positive definite covariance of unit trace",
]


@pytest.mark.parametrize("text", FREED)
def test_a_reason_or_a_claim_holds_no_counterexample_back(check, text):
    assert verdicts(check(text))[-1] == "refuted"


@pytest.mark.parametrize("text", HELD)
def test_the_same_words_may_hide_a_condition(check, text):
    assert verdicts(check(text))[-1] not in ("refuted", "gap")


def stated(tmp_path, text):
    (tmp_path / "paper.tex").write_text(text)
    return [to_plain(each) for each in read_paper(tmp_path / "paper.tex").relations[-1].inferred]


@pytest.mark.parametrize(
    ("use", "holds"),
    [
        ("Let $S$ be a $b$-shrinker.", True),
        ("Let $S$ be a $b$-shrinker, or a rotation.", False),
        ("Let $S$ be a weak $b$-shrinker.", False),
        ("Let $S$ be a $b$-shrinker on a ball.", False),
        ("Let $S$ be a $2b$-shrinker.", False),
        ("Let $S$ be a $v$-shrinker.", False),
        ("Let $S$ be a shrinker.", False),
    ],
)
def test_a_named_property_is_spelt_out_only_where_it_is_plainly_used(tmp_path, use, holds):
    assert any("norm(S(" in each for each in stated(tmp_path, f"{MAP} {use} {SHRUNK % 'b'}")) == holds


@pytest.mark.parametrize(
    ("joint", "holds"), [(", and that there is a constant", True), (", there is a constant", False)]
)
def test_a_for_all_behind_its_statement_does_not_govern_what_exists(tmp_path, joint, holds):
    text = rf"Suppose that $a_k \le 1$ for all $k${joint} $c > 0$ with $a_k \ge c$. Then \[ a_k > 0 . \]"
    assert ("c > 0" in stated(tmp_path, text)) == holds


def test_a_recursion_that_is_stated_for_two_ranges_has_a_model(check):
    text = r"Let $w_t, s_t \in \mathbb{R}^d$ and $w_{t+1} = w_t - s_t$. Then \[ \|w_{t+1}\| \le \|w_t\| . \]"
    assert verdicts(check(text)) == ["refuted"]
