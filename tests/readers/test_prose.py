"""What the words around a display give it: hypotheses, and reasons to doubt a counterexample. Nothing is judged."""

import random
import re
from pathlib import Path

import pytest

from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper

STEP = r"\[ 2x + y \le z \]"
LEMMA = r"\begin{lemma} %s \end{lemma} \begin{proof} We have STEP \end{proof}"


@pytest.fixture
def last(tmp_path):
    """The last step of a text. One with no display ends in STEP."""

    def last(text):
        text = text if "STEP" in text or r"\[" in text else text + " Then STEP"
        (tmp_path / "paper.tex").write_text(text.replace("STEP", STEP))
        return [each for each in read_paper(tmp_path / "paper.tex").relations if not each.is_inline][-1]

    return last


def given(relation):
    return [to_plain(each) for each in relation.variants[0].step.given]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $x > 1$.", "x > 1"),
        (r"Let $x$ and $y$ be positive reals.", "x > 0; y > 0"),
        (r"Fix non-negative numbers $x$, $y$ and $z$.", "x >= 0; y >= 0; z >= 0"),
        (r"Let $x$ be non negative.", "x >= 0"),
        (r"Take a strictly negative $x$ and a non-zero $y$.", "x < 0; y != 0"),
        (r"Let $x > 1$ and $y$ be a positive integer.", "x > 1; y >= 1"),
        (r"Let $x$ be an integer greater than 3.", "x > 3"),
        (r"Suppose $x$ is at most $y$ and $y$ is at least one.", "x <= y; y >= 1"),
        (r"Let $x$ lie in the interval $(0, 1]$.", "0 < x; x <= 1"),
        (r"Assume that $x$ is strictly between $0$ and $1$.", "x > 0; x < 1"),
        (r"Let $x, y > 0$ satisfy $x + y = 1$.", "x > 0; y > 0; x + y = 1"),
        (r"Pick $x > 0$ such that $x < y$, and let $z \ge 0$.", "x > 0; x < y; z >= 0"),
        (r"Consider two reals $x$ and $y$ with $x < y$.", "x < y"),
        (r"Suppose that either $x > 1$ or $x < -1$.", "x > 1 or x < -1"),
        (r"We may assume w.l.o.g.\ that $x \ge y$.", "x >= y"),
        (r"Let $x > 1$ be real and $y$ a positive integer.", "x > 1; y >= 1"),
        (r"Let $x = 1, 2$.", "x = 1 or x = 2"),
        (r"\[ 2x \le 7 \quad \text{for } x = 1, 2. \]", "x = 1 or x = 2"),
        (r"\[ 2x \le 7, \qquad x = 0, 1. \]", "x = 0 or x = 1"),
        (r"\[ 2x \le 7 \qquad (x = 0, 1) \]", "x = 0 or x = 1"),
        (r"Let $x$ belong to the open unit interval.", "0 < x; x < 1"),
        (r"Suppose that $x$ does not exceed $y$.", "x <= y"),
        (r"Let $x \ge 1$. For $x > 0$ we have STEP", "x > 0"),
        (r"Let $x > 0$. For $x \ge 1$ we have STEP", "x > 0; x >= 1"),
        (r"Let $x \ge 1$. Then \[ 2x \le 7 \quad \forall x > 0 \]", "x > 0"),
        (r"Let $x > 1$ be the thing that we made in Section 2.", "x > 1"),
        (r"Here $x > 1$ is the step size, and $y \ge 1$ denotes the number of rounds.", "x > 1; y >= 1; y >= 0"),
        (r"We run the method with learning rate $x > 1$ for $y \ge 2$ rounds.", "x > 1; y >= 2"),
        (r"The step size satisfies $0 < x \le 1/y$.", "0 < x; x <= 1/y"),
        (r"Assume $x \le cy$ for some $c > 0$.", "x <= c*y; c > 0"),
        (r"Given $x > 1$, we have STEP", "x > 1"),
        (r"If $x > 1$, $y > 1$ and $z > 1$, then STEP", "x > 1; y > 1; z > 1"),
        (r"For all $x > 1$ and every positive $y$ it holds that STEP", "x > 1; y > 0"),
        (r"Jensen's inequality gives, for $x > 1$, STEP", "x > 1"),
        (r"We have STEP whenever $x > 1$.", "x > 1"),
        (r"We have STEP for all $x > 1$ and $y > 0$.", "x > 1; y > 0"),
        (r"We have STEP where $x > 1$ is a constant.", "x > 1"),
        (r"We have \[ 2x \le z. \] Here $x > 1$.", "x > 1"),
        (r"Suppose that \[ x > 1. \] Then STEP", "x > 1"),
        (r"Assume the following: \begin{itemize} \item $x > 1$; \item $y > 0$. \end{itemize}", "x > 1; y > 0"),
        (r"\emph{Case 1:} $x > 1$. Then STEP", "x > 1"),
        (r"Let $x > 1$ (see Section 2) and $y > 0$.", "x > 1; y > 0"),
        (r"Let $x > 1$\footnote{Or take $y > 1$.} and $z > 0$.", "x > 1; z > 0"),
        (r"Let $x > 1$. Let $x < 0$.", "x < 0"),
        (r"Let $x > 1$; the case $x \le 1$ is similar.", "x > 1"),
        (r"Let $x > 1$. Now multiplying by $x$ gives a better bound.", "x > 1"),
        (r"Suppose $x > 1$. Suppose further that $x < 2$.", "x > 1; x < 2"),
        (r"Throughout, $x > 1$. \section{Later}", "x > 1"),
        (r"\section{Notation} Let $x > 1$. \section{Results}", "x > 1"),
        (LEMMA % r"If $x > 1$, then $x^3 > y$.", "x > 1"),
        (LEMMA % r"Let $x > 1$. For every $y > 0$, \[ xy > 0. \]", "x > 1; y > 0"),
        (r"\begin{assumption}\label{a} $x > 1$. \end{assumption} \section{B} By Assumption~\ref{a}, STEP", "x > 1"),
    ],
)
def test_hypotheses_in_words(last, text, expected):
    assert "; ".join(given(last(text))) == expected


SUM, MEAN = r" \[ \sum_{k=1}^n a_k \le 7 \]", r" \[ \mathbb{E}[XY] \le 7 \]"
FAMILY, VALUES = r" \[ \mathbb{E}[\sum_{k=1}^n X_k] \le 7 \]", r" \[ f(1) + f(2) \le 7 \]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $a_1, \dots, a_n$ be positive." + SUM, "n >= 1; forall(i: integer, implies(1 <= i <= n, a[i] > 0))"),
        (r"Let $a_0, \ldots, a_n \ge 1$." + SUM, "n >= 0; forall(i: integer, implies(0 <= i <= n, a[i] >= 1))"),
        (r"Suppose $a_j \le 1$ for all $j \ge 2$." + SUM, "forall(j: integer, implies(j >= 2, a[j] <= 1))"),
        (r"Assume that for each $j$ we have $a_j \le 1$." + SUM, "forall(j: integer, a[j] <= 1)"),
        (r"Let $a_{j+1} = 2a_j$ for $j \ge 0$." + SUM, "forall(j: integer, implies(j >= 0, a[j + 1] = 2*a[j]))"),
        (r"Let $X$ and $Y$ be independent." + MEAN, "independent(X, Y)"),
        (r"Let $X$ be a random variable independent of $Y$." + MEAN, "independent(X, Y)"),
        (r"Let $X$ have mean $m$ and unit variance." + MEAN, "E[X] = m; Var(X) = 1"),
        (r"Let $X$ be standard normal." + MEAN, "normal(X, 0, 1)"),
        (r"Let $X$ be a Gaussian with mean $m$ and variance $v > 0$." + MEAN, "v > 0; normal(X, m, v)"),
        (r"Let $X$ be uniformly distributed on $[0, 1]$." + MEAN, "uniform(X, 0, 1)"),
        (r"Let $X$ be a Bernoulli random variable with parameter $p$." + MEAN, "bernoulli(X, p)"),
        (r"Let $X$ be a $[0,1]$-valued random variable." + MEAN, "0 <= X; X <= 1"),
        (r"Let $X$ be $\sigma^2$-sub-Gaussian." + MEAN, "subgaussian(X, sigma**2)"),
        (
            r"Suppose $X$ equals $1$ with probability $p$ and $0$ otherwise." + MEAN,
            "X = 1 or X = 0; Pr(X = 1) = p; Pr(X = 0) = 1 - p",
        ),
        (
            r"Suppose $X$ takes the values $1$ and $2$ with probabilities $1/3$ and $1/2$." + MEAN,
            "Pr(X = 1) = 1/3; Pr(X = 2) = 1/2",
        ),
        (r"Suppose $X \to Y \to Z$ is a Markov chain. \[ I(X;Z) \le 7 \]", "markov(X, Y, Z)"),
        (r"Let $X_1, \dots, X_n$ be i.i.d.\ with mean $m$." + FAMILY, "n >= 1; iid(X, n); E[X[1]] = m"),
        (r"Let $X_1, \dots, X_n$ be independent standard Gaussians." + FAMILY, "n >= 1; iid(X, n); normal(X[1], 0, 1)"),
        (r"Suppose $X - Y - Z$ forms a Markov chain. \[ I(X;Z) \le 7 \]", "markov(X, Y, Z)"),
        (r"Let $X$ follow a normal distribution with mean $m$ and variance $1$." + MEAN, "normal(X, m, 1)"),
        (r"Let $X$ be exponentially distributed with rate $r$." + MEAN, "exponential(X, r)"),
        (r"Let $X$ be a Poisson($r$) random variable." + MEAN, "poisson(X, r)"),
        (r"Draw $X_1, \dots, X_n$ i.i.d.\ from $\mathrm{Bern}(p)$." + FAMILY, "n >= 1; iid(X, n); bernoulli(X[1], p)"),
        (r"Let $X_1, \dots, X_n \overset{iid}{\sim} \mathrm{Poi}(r)$." + FAMILY, "n >= 1; iid(X, n); poisson(X[1], r)"),
        (r"Let $a_1, \dots, a_n$ be numbers summing to one." + SUM, "n >= 1; sum(a[iota], (iota, 1, n)) = 1"),
        (
            r"Let $(a_j)_{j \ge 1}$ be a sequence of positive reals." + SUM,
            "forall(i: integer, implies(1 <= i, a[i] > 0))",
        ),
        (r"Let $f$ be decreasing." + VALUES, "forall(ξ, forall(ζ, implies(ξ <= ζ, f(ξ) >= f(ζ))))"),
        (r"Let $X$ be uniform on $\{0, 1\}$." + MEAN, "X = 0 or X = 1; Pr(X = 0) = 1/2; Pr(X = 1) = 1/2"),
        (r"Let $X$ be a random variable taking values in the unit interval." + MEAN, "0 <= X; X <= 1"),
        (r"Let $X$ and $Y$ be random variables, with the input $X$ independent of $Y$." + MEAN, "independent(X, Y)"),
        (r"Let $Y$ be an independent copy of $X$." + MEAN, "independent(Y, X); law(Y) = law(X)"),
        (
            r"Let $f : \mathbb{R} \to \mathbb{R}$ be Lipschitz with constant $L$." + VALUES,
            "forall(ξ, forall(ζ, abs(f(ξ) - f(ζ)) <= L*abs(ξ - ζ)))",
        ),
        (r"Let $f$ be a convex, increasing function." + VALUES, "convex(f); increasing(f)"),
        (r"Let $f : (0, \infty) \to \mathbb{R}$. Suppose $f$ is concave." + VALUES, "concave(f, 0, oo)"),
    ],
)
def test_families_laws_and_functions_in_words(last, text, expected):
    relation = last(text)
    stated = (each for each in relation.variants[0].step.given if each not in relation.presupposed)
    assert "; ".join(map(to_plain, stated)) == expected


@pytest.mark.parametrize(
    "text",
    [
        r"Put $c = 2y$. \[ c \le 7 \]",
        r"Write $c = 2y$ for the double. \[ c \le 7 \]",
        r"Let $c$ be $2y$. \[ c \le 7 \]",
        r"Define the total cost $c = 2y$. \[ c \le 7 \]",
        r"The cost is $c = 2y$. \[ c \le 7 \]",
        r"We have \[ c \le 7, \] where $c = 2y$.",
        r"We have \[ c \le 7 \] with $c := 2y$.",
        r"Choosing $c = 2y$ gives \[ c \le 7 \]",
        r"Define \[ c = 2y. \] Then \[ c \le 7 \]",
        r"Let $g(t) = 2t$. \[ g(y) \le 7 \]",
        r"Let $L_\mu(t) = 2t$. \[ L_\mu(y) \le 7 \]",
        "% sb: let L_\\mu(t) = 2t\n\\[ L_\\mu(y) \\le 7 \\]",
        r"\begin{definition} Let $c = 2y$. \end{definition} \section{B} \[ c \le 7 \]",
    ],
)
def test_definitions_wherever_they_stand(last, text):
    assert to_plain(expand(last(text).variants[0].step.claim)) == "2*y <= 7"


@pytest.mark.parametrize(
    "lead",
    ["Substituting,", "Plugging in,", "Substituting again:", r"Substituting \eqref{a},", "Substituting", "Taking"],
)
def test_a_claim_after_a_substitution_is_a_step_and_no_hypothesis(last, lead):
    text = rf"Let $x > 0$. {lead} \[ 2x + 1 = 3y \]"
    assert given(last(text)) == given(last(text + " and so STEP")) == ["x > 0"]


# In none of these may `x > 1` be assumed. Each may still be meant to restrict x, so none may be refuted at will.
UNSURE = [
    r"We do not assume that $x > 1$.",
    r"It is false that $x > 1$.",
    r"Suppose it is not the case that $x > 1$.",
    r"Suppose $x > 1$ fails.",
    r"Suppose $x > 1$ or $y$ is small.",
    r"Suppose $x > 1$, except in degenerate cases.",
    r"Suppose $x > 1$ with high probability.",
    r"Suppose $x > 1$, at least on average.",
    r"Suppose that $x > 1$ and $y > 1$ do not both hold.",
    r"Suppose that, in the limit, $x > 1$.",
    r"Suppose one of $y > 1$, $x > 1$ holds.",
    r"Suppose the sum of $y$ and $x$ is greater than $1$.",
    r"Let $x$ be a point of a ball of radius greater than $1$.",
    r"Is $x > 1$?",
    r"One might hope that $x > 1$.",
    r"We claim that $x > 1$.",
    r"Let $x$ be real. Clearly $x > 1$.",
    r"Let $x$ be real. By Lemma 2, $x > 1$.",
    r"Let $x$ be real. We have STEP since $x > 1$.",
    r"Let $x$ be real. We have STEP where we used $x > 1$.",
    r"Unless $x > 1$, we have STEP",
    r"It remains to show that $x > 1$.",
    r"If $x > 1$ there is nothing to prove.",
    r"The case $x > 1$ is easy.",
    r"The claim is clear for $x > 1$, so STEP",
    r"If $x > 1$ then \[ x > 0, \] and otherwise STEP",
    r"If $x > 1$ then \[ x > 0. \] Hence STEP",
    r"Suppose $x > 1$. Then \[ x > 0. \] In the opposite situation STEP",
    r"Suppose first that $x > 1$. Then \[ x > 0. \] Having dealt with that, we get STEP",
    r"Suppose $x > 1$. Then \[ x > 0. \] Now suppose $y > 1$. Then STEP",
    r"Suppose $x > 1$. Then \[ x > 0. \] For smaller $x$ we have STEP",
    r"Case 1: $x > 1$. Then \[ x > 0. \] Case 2: $y > 1$. Then STEP",
    r"Assume towards a contradiction that $x > 1$. This is absurd. Hence STEP",
    r"For example, take $x > 1$. We return to the proof: STEP",
    r"Let $x > 1$. We now remove this restriction.",
    r"Let $x > 1$. From here on $x$ need not be large.",
    r"\begin{enumerate} \item Let $x > 1$. \item We have STEP \end{enumerate}",
    r"Assume one of the following: \begin{itemize} \item $x > 1$; \item $y > 0$. \end{itemize}",
    r"\unknowncommand{Let $x > 1$.}",
    r"We must check that the step size $x > 1$.",
    r"Suppose that if $y > 1$ then $x > 1$.",
    r"Let $x > 1$ (resp.\ $x < 0$).",
    r"Let $x > 1$. Now let $x$ vary.",
    r"Let $x > 1$. By abuse of notation, the letter $x$ henceforth stands for a point of the open unit interval.",
    r"Let $x > 1$. From now on $x$ denotes a point of the unit ball.",
    r"Let $x > 1$. Below, $x$ refers to an angle.",
    r"Let $x > 1$. We also use $x$ for a point of the unit ball.",
    r"Let $x > 1$. By $x$ we mean a point of the unit ball.",
    r"Let $x > 1$. Now $x$ is a point of the unit ball.",
    r"Let $x > 1$. Pick $x$ anywhere left of the origin.",
    r"Let $x > 1$. The variable $x$ now lives in the open unit interval.",
    r"Let $x > 1$. Next, $x$ is taken from the open unit interval.",
    r"We can find $x \in (0, 1)$ so that STEP",
    r"For a point $x \in (0, 1)$ given by the mean value theorem, we have STEP",
    r"Let $x$ be a real number which solves our problem.",
    r"Let $x$ be a real number (which lies left of the origin).",
    r"Let $x$ be real and lie left of the origin.",
    r"For every real $x$ which lies left of the origin, we have STEP",
    r"The mean value theorem yields a point $x \in (0, 1)$ with STEP",
    r"Continuity provides a number $x > 0$ at which STEP",
    r"By continuity we find a point $x \in (0, 1)$. Then STEP",
    r"Rolle's theorem gives $x \in (0, 1)$ with STEP",
    r"Let $x > 0$. The estimate STEP is valid outside the interval $(0, 1)$.",
    r"Let $x > 0$. We have STEP away from the origin.",
    r"Let $x > 0$. The bound STEP follows on the right half of the range.",
    r"Let $x > 0$. We have \[ 2x \le 7. \] This is true left of the pole.",
    r"Let $x$ be real.\footnote{We assume $x > 1$ throughout.}",
    r"Let $x$ be real\footnote{Only $x > 1$ is of interest.} and let $y > 0$.",
    r"For real $x$\footnote{Here $x > 1$.} we have STEP",
    r"Let $x$ be real.\footnote{All quantities are positive.}",
    r"Let $x > 1$; the case $x \le 1$ is similar. In that case STEP",
    r"Let $x > 1$. The case $x \le 1$ is similar. There we have STEP",
    r"Let $x > 1$; for $x \le 1$ the proof is similar. In the latter case we get STEP",
    r"Let $x$ be real. Assume $x > 1$. Then \[ x > 0. \] It is left to treat small values. Then STEP",
    r"(i) Let $x > 1$. Then \[ x > 0. \] (ii) We have STEP",
    r"Let $x$ be real. The algorithm stops as soon as STEP",
    r"Let $x$ be real. We impose STEP",
    r"Let $x$ be real. The test rejects exactly on STEP",
    r"Let $x$ be real. To first order, STEP",
    r"Let $x$ be real. By construction, STEP",
    LEMMA % r"The method has error $x > 1$.",
    r"Let $x > 1,000$.",
    r"Let $x > 1{,}5$.",
    r"\[ 2x \le 7 \quad \text{for } x > 1,000 \]",
    r"\begin{restatable}{theorem}{again} Let $x > 1$. \end{restatable}",
    r"Let $x > 1$. Replacing $x$ by $-x$, STEP",
    r"In \cite{a}, where $x > 1$, this is easy.",
    r"Instead of a step size $x > 1$, we use another.",
    r"We have STEP for $x > 1$ and for $x < 0$.",
    r"Let $x$ be real. A common mistake is to write STEP",
    r"Let $x$ and $y$ be reals, listed in decreasing order.",
    r"Let $x$ and $y$ be reals. The former is the larger.",
    LEMMA % r"Let $x$ be real. The method converges. If $x > 1$, then $x^2 > 1$.",
    r"Let $x$ be real. In the symmetric situation, \[ x < 2x \le y \]",
    r"\section{Notation} Example: Let $x > 1$. \section{Results}",
    r"Let $x$ be real (but small).",
    r"All quantities below are positive. \section{A} Let $x$ be real.",
    r"Let $x$ be real. Large values are easy to handle.",
    r"Let $x$ be real. Beyond the critical point, \[ x < 2x \le y \]",
    r"Let $x$ be real. The claim reduces to STEP",
    r"Let $x$ be real. The break-even point is given by STEP",
    r"\begin{exercise} Let $x$ be real. Then STEP \end{exercise}",
    r"Let $x$ be a constant from the unit ball.",
    r"Sei $x > 1$ nicht erlaubt.",
    r"Let $x > 1$. \section{Another topic}",
    r"\begin{lemma} Let $x > 1$. \end{lemma}",
    r"\begin{example} Let $x > 1$. \end{example}",
    r"\begin{assumption}\label{a} $x > 1$. \end{assumption} Without Assumption~\ref{a} we have STEP",
    r"\begin{assumption}\label{a} $x > 1$. \end{assumption} \begin{assumption}\label{b} $y > 1$. \end{assumption}"
    r"Under Assumption~\ref{b}, STEP",
    LEMMA % r"If $x > 1$, then $x^3 > 1$. For every $x$, $x^2 \ge 0$.",
    LEMMA % r"Let $x$ be real. Then \[ x^2 \ge 0. \] If moreover $x > 1$, then \[ x^2 > 1. \]",
]


@pytest.mark.parametrize("text", UNSURE)
def test_a_near_miss_is_no_hypothesis_and_holds_back_a_counterexample(last, text):
    relation = last(text)
    assert "x > 1" not in given(relation)
    assert relation.doubts or any(
        "x > 1" in to_plain(each) for each in (*relation.possible().terms, *relation.inferred)
    )


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x$ be real (typically $x > 1$).",
        r"Let $x$ be real; in practice $x > 1$.",
        r"Let $x$ be real.\footnote{Earlier work has $x > 1$.}",
        r"Let $x$ be real. \begin{figure} \caption{The case $x > 1$.} \end{figure}",
        r"Let $x > 1$. For all real $x$, STEP",
        r"Let $x$ be real. We have STEP which completes the proof.",
        r"Let $x$ be real. We have STEP by convexity of the square.",
        r"Let $x$ be real. We have STEP with equality if $x > 1$.",
        r"\begin{enumerate} \item Let $x > 1$. \item Let $x$ be real. Then STEP \end{enumerate}",
        LEMMA % r"For all real $x$, $x > 1$.",
        LEMMA % r"Let $x$ be real. Then \[ x > 1. \]",
    ],
)
def test_an_aside_a_claim_or_an_old_name_gives_nothing(last, text):
    relation = last(text)
    doubts = [each for each in relation.doubts if "limits z" not in each]  # the passages say nothing of z
    assert (given(relation), doubts, relation.possible().terms) == ([], [], ())


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        (r"Let $x$ be non-positive.", "x > 0"),
        (r"Let $x$ be almost positive.", "x > 0"),
        (r"Let $x$ be positive or zero.", "x > 0"),
        (r"Let $x$ be positive on average.", "x > 0"),
        (r"Let $x$ be the negative entropy.", "x < 0"),
        (r"Let $x$ be a real, not necessarily positive.", "x > 0"),
        (r"Let $y$ be positive and $x$ arbitrary.", "x > 0"),
        (r"Take a positive integer $y$ and $x$.", "x"),
        (r"Suppose $a_j > 0$ for some $j$." + SUM, "a["),
        (r"Suppose $a_j > 0$ for infinitely many $j$." + SUM, "a["),
        (r"Suppose $a_j > 0$ for all large $j$." + SUM, "a["),
        (r"Fix $j$ and suppose $a_j > 0$." + SUM, "forall"),
        (r"Let $X$ and $Y$ be conditionally independent given $Z$." + MEAN, "independent"),
        (r"Let $X$ and $Y$ be independent given $Z$." + MEAN, "independent"),
        (r"Suppose that, given $Z$, $X$ and $Y$ are independent." + MEAN, "independent"),
        (r"Let $X$ and $Y$ be nearly independent." + MEAN, "independent"),
        (r"Let $X$ have mean at most $m$." + MEAN, "E[X] = m"),
        (r"Let $X$ have conditional mean $m$." + MEAN, "E[X] = m"),
        (r"Let $X$ be approximately standard normal." + MEAN, "normal"),
        (r"Let $X$ be uniform on $\{0, \dots, n\}$." + MEAN, "X = 0"),
        (r"Let $X_1, \dots, X_n$ be pairwise independent." + FAMILY, "independent"),
        (r"Let $X_1, \dots, X_n$ be independent with mean $m$." + FAMILY, "iid"),
        (r"Let $X_1, \dots, X_n$ be identically distributed." + FAMILY, "iid"),
        (r"Let $X_1, \dots, X_n \sim \mathrm{Poi}(r)$." + FAMILY, "iid"),
        (r"Let $a_1, \dots, a_n$ be numbers with mean $m$." + SUM, "E["),
        (r"Let $f$ be $L$-Lipschitz." + VALUES, "forall"),
        (r"Let $x$ be the log probability.", "x >= 0"),
        (r"Let $S$ be the set of all $j$ such that $a_j > 0$." + SUM, "a["),
        (r"Let $y$ be real and let $x$ be its negative.", "x < 0"),
        (r"Let $X$ and $Y$ have means $0$ and $1$." + MEAN, "E[Y]"),
        (r"Let $X_1, \dots, X_n$ be independent Poisson variables with mean $r_i$." + FAMILY, "iid"),
        (r"Case 1: $a_j > 0$. Then" + SUM, "forall"),
        (r"Let $f$ be a non-convex function." + VALUES, "convex"),
        (r"Let $f$ be convex near the origin." + VALUES, "convex"),
        (r"Let $f : K \to \mathbb{R}$ be convex." + VALUES, "convex"),
        (r"Let $f$ be the convex conjugate of $g$." + VALUES, "convex"),
    ],
)
def test_a_property_that_is_not_quite_said(last, text, absent):
    assert not any(absent in each for each in given(last(text)))


@pytest.mark.parametrize(
    "text",
    [
        r"Let $g(t) = 2t$ for $t > 0$, and $g(t) = 0$ for $t \le 0$. \[ g(y) \le 7 \]",
        r"Let $g(t) = 2t$ if $t > 0$. For $t \le 0$ put $g(t) = 0$. \[ g(y) \le 7 \]",
        r"Let $c$ be real. Lemma 2 with $c = 2y$ gives \[ c \le 7 \]",
        r"Let $c$ be real. The maximum is at $c = 2y$. \[ c \le 7 \]",
        r"Let $c$ be real. Then $c = 2y$. \[ c \le 7 \]",
        r"Take $c = 2y$. Then \[ c \ge y. \] For every $c$, \[ c \le 7 \]",
        r"If $y > 0$, put $c = 2y$. Otherwise \[ c \le 7 \]",
        r"Let $c = 2y$. \section{Another topic} \[ c \le 7 \]",
    ],
)
def test_what_only_looks_like_a_definition(last, text):
    assert to_plain(expand(last(text).variants[0].step.claim)) in ("c <= 7", "g(y) <= 7")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (r"It is not true that \[ 2x < 1. \]", "the text denies it"),
        (r"The bound \[ 2x < 1 \] does not hold in general.", "the text denies it"),
        (r"\begin{algorithm} \[ x = x + 1 \] \end{algorithm}", "a step of an algorithm"),
    ],
)
def test_a_display_that_claims_nothing_is_skipped(tmp_path, text, why):
    (tmp_path / "paper.tex").write_text(text)
    paper = read_paper(tmp_path / "paper.tex")
    assert (paper.relations, [each for _, each in paper.skipped]) == ([], [why])


@pytest.mark.parametrize(
    ("text", "granted"),
    [
        (r"\[ \frac{n}{n} \le \sqrt{t} \]", ["n != 0", "t >= 0"]),
        (r"\[ \lceil \ln n \rceil \le 7 \]", ["n > 0"]),
        (r"Let $n \ge 0$. \[ \frac{n}{n} \le 7 \]", []),
        (r"For all real $t$, \[ \sqrt{t} \le 7 \]", []),
    ],
)
def test_a_term_is_presupposed_to_be_defined_unless_its_names_have_a_range(last, text, granted):
    assert list(map(to_plain, last(text).presupposed)) == granted


def test_shuffled_prose_is_read_without_a_fault(tmp_path):
    """The words and formulas of this file's own passages, spliced at random."""
    passages = re.findall(r'r"(.*?)"', Path(__file__).read_text())
    pieces = [
        re.findall(r"\$.*?\$|\\\[.*?\\\]|[\w.-]+|[,;:()]", re.sub(r"\\\w+\{\w*\}", "", each)) for each in passages
    ]
    pieces, chance = [each for each in pieces if each[3:] and "\\$" not in "".join(each)], random.Random(15)
    for _ in range(300):
        spliced = [
            word for each in chance.sample(pieces, 6) for word in each[chance.randrange(3) :][: chance.randrange(9)]
        ]
        text = " ".join(spliced).replace("STEP", STEP) + STEP
        (tmp_path / "paper.tex").write_text(LEMMA.replace("STEP", STEP) % text if chance.random() < 0.3 else text)
        relations = read_paper(tmp_path / "paper.tex").relations
        assert all(each.problem or each.possible() for each in relations), text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"Let $y$ be a function of $x$. \[ \frac{d}{dx}(xy) = y \]", "may depend on x"),
        (r"The step size $y$ varies with $n$. \[ \lim_{n \to \infty} \frac{y}{n} = 0 \]", "may depend on n"),
        (r"Write $y = y(n)$. \[ \lim_{n \to \infty} \frac{y}{n} = 0 \]", "may depend on n"),
        (r"Let $y$ be a constant. \[ \frac{d}{dx}(xy) = y \]", ""),
    ],
)
def test_what_may_depend_on_the_variable_is_not_held_fixed(last, text, words):
    problem = last(text).problem
    assert words in problem if words else not problem


@pytest.mark.parametrize(
    ("text", "is_random"),
    [
        (r"Let $c$ be a constant.", False),
        (r"Let $c$ be the sample size.", False),
        (r"Let $c$ be an estimator.", True),
        (r"After seeing $X$ she picks a weight $c \in [0, 1]$.", True),
    ],
)
def test_what_may_be_random_is_not_taken_out_of_a_mean(last, text, is_random):
    claim = last(text + r" \[ \mathbb{E}[cX] = c \mathbb{E}[X] \]").variants[0].step.claim
    assert [not each.sort.is_numeric for each in claim.free if each.name == "c"] == [is_random]


@pytest.mark.parametrize(
    ("text", "is_built_in"),
    [
        (r"Let $\Phi$ be the standard normal distribution function.", True),
        (r"Let $\Phi$ be the potential.", False),
        (r"Consider the softplus function, which we denote by $\Phi$.", False),
    ],
)
def test_the_texts_own_meaning_beats_a_built_in(last, text, is_built_in):
    assert (not last(text + r" \[ \Phi(x) \le 1 \]").opaque) == is_built_in
