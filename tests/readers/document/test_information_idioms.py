"""Codes, channels, probability vectors and densities in a paper. Each reading has a near miss."""

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from tests.readers.conftest import verdicts

BITS, NATS = "Information is measured in bits. ", "Logarithms are natural. "
DMC = r"Consider a discrete memoryless channel $p(y|x)$, used without feedback. "
CODE = DMC + r"The message $M$ is uniform on $\{1, \dots, 2^{nR}\}$. The encoder sends $X^n = f(M)$. "
MEMORY = r"\sum_{i=1}^n H(Y_i | X^n, Y^{i-1}) = \sum_{i=1}^n H(Y_i | X_i)"
PAIRS = r"\sum_{i=1}^n H(X_i | Y^n, X^{i-1}) = \sum_{i=1}^n H(X_i | Y_i)"
CAPACITY = r"\sum_{i=1}^n I(X_i; Y_i) \le n C"
VECTORS = NATS + r"Let $p = (p_1, \dots, p_m)$ and $q = (q_1, \dots, q_m)$ be probability vectors. "
TOTAL, ON_S = r"\sum_{i=1}^m p_i = 1", r"\sum_{x \in S} p(x) = 1"
PMFS = NATS + r"Let $P$ and $Q$ be pmfs on a finite set $S$. "
DENSITIES = NATS + r"Let $p$ and $q$ be positive probability densities on $\mathbb{R}^d$. "
QUERY = r"Let $f$ map databases to $\mathbb{R}^k$, with $\|f(x) - f(y)\|_1 \le \Delta$ for neighbouring $x, y$. "
SENSITIVITY = r"\|f(D') - f(D)\|_1 \le \Delta"
PRIVACY = r"\Pr[M(y) \in T] \le e^{\epsilon} \Pr[M(x) \in T]"
UNDER_Q = r"\mathbb{E}_{q(z|x)}\left[\log \frac{p(x,z)}{q(z|x)}\right]"
ABOVE = r"$B = \{x \in S : P(x) > Q(x)\}$."
EXCESS = r"\sum_{x \in B} (P(x) - Q(x)) \ge 0"


@pytest.fixture
def steps(tmp_path):
    def steps(text, claim):
        (tmp_path / "paper.tex").write_text(rf"{text} Then \[ {claim} \]")
        return [each.step for each in read_paper(tmp_path / "paper.tex").relations[-1].open_variants]

    return steps


def is_proved(steps, work):
    return bool(steps) and all(prove_step(step, 60, work=work).proved for step in steps)


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (BITS, r"I(X^n; Y^n) = \sum_{i=1}^n [H(Y_i | Y^{i-1}) - H(Y_i | X^n, Y^{i-1})]"),
        (BITS, r"I(M; Y^n) - I(M; Z^n) = \sum_{i=1}^n [I(M; Y_i | Y^{i-1}) - I(M; Z_i | Z^{i-1})]"),
        (BITS + DMC, MEMORY),
        (BITS + DMC + r"Let $C = \max_{p(x)} I(X; Y)$.", CAPACITY),
        (
            BITS + CODE + r"Put $\hat{M} = g(Y^n)$ and $P_e = \Pr(\hat{M} \ne M)$.",
            r"I(M; Y^n) + H(M | Y^n) \le I(X^n; Y^n) + 1 + P_e n R",
        ),
        (BITS + r"The encoder picks an index $M \in \{1, \dots, 2^{nR}\}$.", r"H(M) \le n R"),
        (BITS + r"Let $X^n$ be drawn i.i.d. from $p$.", r"H(X^n) = \sum_{i=1}^n H(X_i)"),
        (BITS + r"Let $(X_i, Y_i)$ be i.i.d.", PAIRS),
        (BITS + r"The message $M$ is uniform on $\{1, \dots, 2^{nR}\}$.", r"n R = H(M)"),
        (PMFS + "The maximum is attained at " + ABOVE, EXCESS),
        (r"Let $p \in \Delta_m$.", TOTAL),
        (VECTORS, r"D(p \| q) \ge 0"),
        (r"A source emits one of $m \ge 2$ symbols, the $i$th with probability $p_i > 0$.", TOTAL),
        (r"Two pmfs $p, q$ on a finite set $S$ are given.", ON_S),
        (PMFS + r"Let $M = \frac12 (P + Q)$.", r"\sum_{x \in S} M(x) = \sum_{x \in S} P(x)"),
        (PMFS + r"Let $A \subseteq S$.", r"P(A) + P(A^c) = 1"),
        (DENSITIES, r"\int p(x) \log \frac{p(x)}{q(x)} dx \ge 0"),
        (NATS, r"\log p(x) \ge " + UNDER_Q),
        (DENSITIES, r"\left(\int \sqrt{pq}\right)^2 \le \int \min(p, q) \int \max(p, q)"),
        (NATS + "We use differential entropy.", r"h(X | Y) \le h(X)"),
        (QUERY + r"Fix neighbours $D$ and $D'$.", SENSITIVITY),
        (r"Suppose $M$ is $\epsilon$-DP. Let $x, y$ be neighbours.", PRIVACY),
        (NATS, r"\log p(x) - " + UNDER_Q + r" = \mathrm{KL}(q(z|x) \| p(z|x))"),
    ],
)
def test_proved(steps, text, claim):
    assert is_proved(steps(text, claim), 3000)


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (BITS, r"I(X^n; Y^n) = \sum_{i=1}^n [H(Y_i) - H(Y_i | X^n, Y^{i-1})]"),
        (BITS + CODE + r"Put $\hat{M} = g(Y^n)$ and $P_e = \Pr(\hat{M} \ne M)$.", r"H(M | Y^n) \le P_e n R"),
        (BITS + DMC + "The encoder may use feedback.", MEMORY),
        (VECTORS, r"D(p \| q) \le 0"),
        (PMFS + r"Let $A \subseteq S$.", r"P(A) + Q(A^c) = 1"),
        (NATS, r"\log p(x) \le " + UNDER_Q),
        (NATS, r"\log p(x) - " + UNDER_Q + r" = \mathrm{KL}(q(z|x) \| p(z))"),
        (DENSITIES, r"\int \sqrt{p(x) q(x)} dx = 1"),
        (DENSITIES, r"\int \sqrt{pq} \le \int \min(p, q) \int \max(p, q)"),
    ],
)
def test_near_misses_are_not_proved(steps, text, claim):
    assert not is_proved(steps(text, claim), 600)


@pytest.mark.parametrize(
    ("text", "claim", "absent"),
    [
        (r"Consider a channel $p(y|x)$ that is not memoryless.", MEMORY, "I("),
        (r"If $p(y|x)$ is a memoryless channel, all is easy.", MEMORY, "I("),
        (r"Consider a memoryless channel $p(y|x,s)$.", MEMORY, "I("),
        (r"Consider a memoryless channel $p(y|x)$ with state.", MEMORY, "I("),
        (DMC + r"Let $C = \max_{p(x): E[X^2] \le 1} I(X; Y)$.", CAPACITY, "<= C"),
        (r"The encoder does not send $X^n = f(M)$.", r"H(X^n) \le H(M)", "= 0"),
        (r"Given $U$, the block $X^n$ is i.i.d.", r"H(X^n) = n H(X_1)", "iid"),
        (r"Toss $m$ coins with probabilities $p_1, \dots, p_m$.", TOTAL, ") = 1"),
        (r"A source emits bits independently with probabilities $p_1, \dots, p_m$.", TOTAL, ") = 1"),
        (r"Take an unnormalised distribution $p$ on a finite set $S$.", ON_S, "= 1"),
        (r"We claim that $p$ is a pmf on the finite set $S$.", ON_S, "= 1"),
        (r"Here $q$ is unnormalised.", r"D(p \| q) \le \sum_x p(x) q(x)", "sum(q("),
        (r"Here $p$ is improper.", r"\mathrm{KL}(q(z) \| p(z)) \ge 0", "reference"),
        (QUERY + r"Fix databases $D$ and $D'$.", SENSITIVITY, "<= Delta"),
        (r"The mechanism $M$ is $\epsilon$-DP. Let $x, y$ be neighbours.", PRIVACY, "epsilon"),
        (r"Suppose $M$ is not $\epsilon$-DP. Let $x, y$ be neighbours.", PRIVACY, "epsilon"),
        (r"Suppose $M$ is $\epsilon$-DP. Let $x, z$ be neighbours, and $z, y$ too.", PRIVACY, "epsilon"),
        (r"Consider a memoryless channel $p(y|x)$. The sender sees each output.", MEMORY, "X[1:n]"),
        (DMC + "We now turn to channels with memory.", MEMORY, "I("),
        (r"The decoder outputs $X^n = g(M)$ plus noise.", r"H(X^n) \le H(M)", "= 0"),
        (r"Consider a randomized encoder $X^n = f(M)$.", r"H(X^n) \le H(M)", "= 0"),
        (r"Let $X^n$ be i.i.d. under the null hypothesis.", r"H(X^n) = n H(X_1)", "iid"),
        (r"Let $(X_i, Y_i)$ be i.i.d. given $U$.", PAIRS, "I("),
        (r"A source has one of $m$ symbols, the $i$th with probability $p_i$, or else none.", TOTAL, ") = 1"),
        (r"Let $p$ be a pmf on the integers. Take a finite alphabet $S$.", ON_S, "x in S) = 1"),
        (r"Let $p \in \Delta^m$.", r"\sum_{i=0}^m p_i = 1", ") = 1"),
        (r"Let $p$ be a probability density on $[0, 1]$.", r"\int_{-\infty}^\infty p(x) dx = 1", "reference"),
        (r"Let $p$ and $q$ be densities, whose supports may differ.", r"E_{q(x)}[p(x)/q(x)] = 1", "reference"),
        (r"Let $\rho(x)$ be the density of a fluid.", r"\int \rho(x) dx = 1", "reference"),
        (r"Let $V$ be random. Denote by $P$ the law of $X$ given $V = v$.", r"H(V) \le 0", "V = v"),
        (DENSITIES, r"\int_A p(x) dx = 1", "reference"),
        (PMFS + r"Let $B \subseteq S$. The maximum is attained at " + ABOVE, EXCESS, "> Q(x)"),
        (r"Let $p$ be an unnormalised density.", r"\int p(x) dx = 1", "reference"),
    ],
)
def test_what_the_words_do_not_give(steps, text, claim, absent):
    assert not any(absent in to_plain(each) for step in steps(text, claim) for each in step.given)


def test_a_sentence_that_is_accounted_for_holds_no_counterexample_back(check):
    claim = r" Then \[ \sum_{x \in S} \min(p(x), q(x)) = 1 - \sum_{x \in S} |p(x) - q(x)| \]"
    assert verdicts(check(r"Two pmfs $p, q$ on a finite set $S$ are given." + claim)) == ["refuted"]
    assert verdicts(check(r"Two pmfs $p, q$ on a finite set $S$ are given, and agree." + claim)) == ["unknown"]


def test_a_slip_among_densities_is_refuted(check):
    claim = r"\[ 1 - \int \sqrt{p(x) q(x)} \, dx = \int (\sqrt{p(x)} - \sqrt{q(x)})^2 \, dx \]"
    assert verdicts(check(DENSITIES + "Then " + claim)) == ["refuted"]


@pytest.mark.parametrize(("factor", "holds"), [("2", True), ("1", False)])
def test_the_cost_of_decoupling(steps, factor, holds):
    text = r"Let $(U, V) \sim P_X \otimes P_Y$. Suppose $f(U, V)$ is $\tau$-subgaussian."
    claim = rf"E[f(X, Y)] - E[f(U, V)] \le \sqrt{{{factor} \tau^2 I(X; Y)}}"
    assert is_proved(steps(NATS + text, claim), 2000 if holds else 400) == holds
