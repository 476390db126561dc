"""Claims on expectations and tails, each beside a near miss that must stay open."""

from dataclasses import replace

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.kernel.storage import replay
from symbolic_bounds.language.statements import Reason
from symbolic_bounds.library import catalogue
from symbolic_bounds.readers.plain import read_claim

VARIABLES = ["random(X, Y, Z)"]
APART = [*VARIABLES, "independent(X, Y)"]
UNIT = [*VARIABLES, "0 <= X <= 1"]
SAMPLE = ["integer(n)", "n >= 2", "iid(X, n)"]
PROXY = [*VARIABLES, "v > 0", "subgaussian(X, v)", "t > 0"]
LAWS = ["distribution(P, Q)", "function(f)"]
# A search that is going to fail is cut short; the proofs of the true neighbours are found in about this time.
MISS_SECONDS = 0.6


def attempt(claim, given, seconds=30, **changes):
    return prove_step(replace(read_claim(claim, given), **changes), seconds)


PAIRS = [
    (VARIABLES, "Var(2*X - Y) = 4*Var(X) + Var(Y) - 4*Cov(X, Y)", "Var(2*X - Y) = 4*Var(X) + Var(Y)"),
    (APART, "Cov(X**2, exp(Y)) = 0", "Cov(X**2, exp(X + Y)) = 0"),
    (APART, "Pr(min(X, Y) > t) = Pr(X > t)*Pr(Y > t)", "Pr(max(X, Y) > t) = Pr(X > t)*Pr(Y > t)"),
    (VARIABLES, "E[Y*E[X | Y]] = E[X*Y]", "E[Z*E[X | Y]] = E[X*Z]"),
    (VARIABLES, "E[E[X | Y] | Y, Z] = E[X | Y]", "E[E[X | Y] | Z] = E[X | Z]"),
    (VARIABLES, "E[X | Y]**2 <= E[X**2 | Y]", "E[X | Y]**3 <= E[X**3 | Y]"),
    (VARIABLES, "Pr(X + Y > 2) <= Pr(X > 1) + Pr(Y > 1)", "Pr(X + Y >= 2) <= Pr(X > 1) + Pr(Y > 1)"),
    ([*VARIABLES, "X > 0"], "1/E[X] <= E[1/X]", "E[1/X] <= 1/E[X]"),
    ([*VARIABLES, "concave(f)"], "E[f(X)] <= f(E[X])", "f(E[X]) <= E[f(X)]"),
    (["convex(f)"], "f((x + y)/2) <= (f(x) + f(y))/2", "f(2*x - y) <= 2*f(x) - f(y)"),
    (VARIABLES, "E[X**2]**3 <= E[abs(X)]**2*E[X**4]", "E[X**2]**3 <= E[X]**2*E[X**4]"),
    (UNIT, "Var(X) <= 1/4", "Var(X) <= 1/5"),
    (UNIT, "log(E[exp(t*X)]) <= t*E[X] + t**2/8", "log(E[exp(t*X)]) <= t*E[X] + t**2/9"),
    (PROXY, "Pr(E[X] - X >= t) <= exp(-t**2/(2*v))", "Pr(E[X] - X >= t) <= exp(-t**2/v)"),
    ([*VARIABLES, "E[X**2] <= 3"], "Pr(abs(X) > 2) <= 3/4", "Pr(abs(X) > 2) <= 2/3"),
    (SAMPLE, "Var(sum(X[i], (i, 1, n))) = n*Var(X[1])", "Var(sum(X[i], (i, 1, n))) = n**2*Var(X[1])"),
    (SAMPLE, "Pr(max(X[i], (i, 1, n)) > t) <= n*Pr(X[1] > t)", "Pr(max(X[i], (i, 1, n)) > t) <= Pr(X[1] > t)"),
    ([*VARIABLES, "exponential(X, 2)", "t > 0"], "Pr(X > t) = exp(-2*t)", "Pr(X > -t) = exp(2*t)"),
    ([*VARIABLES, "bernoulli(X, p)"], "Var(X) = p*(1 - p)", "Var(X) = p"),
    ([*APART, "normal(X, 0, 1)", "normal(Y, 0, 3)"], "Pr(X + Y > 2) = Q(1)", "Pr(X + Z > 2) = Q(1)"),
    ([*VARIABLES, "poisson(X, m)"], "Var(X) = m", "E[X**2] = m**2"),
    (PROXY, "Var(X) <= v", "Var(X) <= v/2"),
    (LAWS, "E[f(x), x ~ P]**2 <= E[f(x)**2, x ~ P]", "E[f(x), x ~ P]**2 <= E[f(x)**2, x ~ Q]"),
]


@pytest.mark.parametrize(("given", "claim", "near_miss"), PAIRS, ids=[claim for _, claim, _ in PAIRS])
def test_a_claim_is_proved_and_its_near_miss_is_not(given, claim, near_miss):
    found = attempt(claim, given)
    assert found.proved, found.message
    assert replay(found.proof, catalogue.facts()).facts == found.facts
    assert not attempt(near_miss, given, MISS_SECONDS).proved


@pytest.mark.parametrize(
    ("reason", "given", "claim"),
    [
        ("markov", [*VARIABLES, "Y >= 0", "c > 0"], "c*Pr(Y > c) <= E[Y]"),
        ("chebyshev", VARIABLES, "Pr(abs(X - E[X]) > 2) <= Var(X)/4"),
        ("chernoff", VARIABLES, "Pr(X <= a) <= exp(2*a)*E[exp(-2*X)]"),
        ("union_bound", VARIABLES, "Pr(X > 0 or Y > 0 or Z > 0) <= Pr(X > 0) + Pr(Y > 0) + Pr(Z > 0)"),
        ("cantelli", VARIABLES, "Pr(X >= E[X] + 1) <= Var(X)/(1 + Var(X))"),
        ("paley_zygmund", [*VARIABLES, "X >= 0"], "E[X]**2 <= E[X**2]*Pr(X > 0)"),
        ("jensen", [*VARIABLES, "X >= 0"], "E[log(1 + X)] <= log(1 + E[X])"),
        ("jensen", [*VARIABLES, "X >= 0"], "E[sqrt(X)] <= sqrt(E[X])"),
        ("holder", VARIABLES, "E[abs(X*Y)] <= E[abs(X)**3]**(1/3)*E[abs(Y)**(3/2)]**(2/3)"),
        ("cauchy_schwarz", VARIABLES, "E[X*Y] <= sqrt(E[X**2])*sqrt(E[Y**2])"),
        ("minkowski", VARIABLES, "sqrt(E[(X - Y)**2]) <= sqrt(E[X**2]) + sqrt(E[Y**2])"),
        ("lyapunov", VARIABLES, "E[abs(X)] <= E[X**4]**(1/4)"),
        ("hoeffding_lemma", [*UNIT, "E[X] = 1/2"], "E[exp(2*X - 1)] <= exp(1/2)"),
        ("hoeffding", PROXY, "Pr(X - E[X] >= t) <= exp(-t**2/(2*v))"),
        ("bennett", [*VARIABLES, "X <= 1", "E[X] = 0"], "log(E[exp(X)]) <= (e - 2)*E[X**2]"),
        ("tower", VARIABLES, "E[E[X**2 | Y]] = E[X**2]"),
        ("independence", APART, "E[X*exp(Y)] = E[X]*E[exp(Y)]"),
        ("linearity", VARIABLES, "E[3*X - Y] = 3*E[X] - E[Y]"),
    ],
)
def test_a_cited_reason_serves(reason, given, claim):
    found = attempt(claim, given, reasons=(Reason(reason),))
    assert found.proved
    assert found.message == ""


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        ([*VARIABLES, "t > 0"], "Pr(abs(X) >= t) <= E[X**2]/t**2"),
        (VARIABLES, "E[abs(X)] <= 1 + E[X**2]"),
        ([*VARIABLES, "finite(E[X])"], "exp(E[X]) <= E[exp(X)]"),
        ([*APART, "X >= 0", "Y >= 0"], "E[X*Y] = E[X]*E[Y]"),
        ([*VARIABLES, "E[X**4] <= 1", "E[Y**2] <= 1"], "finite(E[X**2*Y])"),
    ],
)
def test_no_finiteness_is_asked_where_none_is_needed(given, claim):
    assert attempt(claim, given, granted=()).proved


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        # Each holds for every law with finitely many values.
        (VARIABLES, "E[X - Y] = E[X] - E[Y]"),
        ([*VARIABLES, "X >= 0"], "E[X] - E[X] = 0"),
        ([*VARIABLES, "X >= 0", "finite(E[X])"], "E[X**2] - E[X]**2 < oo"),
        ([*VARIABLES, "finite(E[X])", "finite(E[Y])"], "finite(E[X*Y])"),
        ([*VARIABLES, "finite(E[X + Y])"], "finite(E[X])"),
        ([*APART, "finite(E[X*Y])"], "E[X*Y] = E[X]*E[Y]"),
        (VARIABLES, "E[E[X | Y]] = E[X]"),
        ([*VARIABLES, "finite(Var(X))"], "finite(E[exp(X)])"),
        ([*VARIABLES, "X >= 0"], "E[X] < 1 + E[X]"),
        ([*VARIABLES, "exponential(X, 1)"], "finite(E[exp(X)])"),
    ],
)
def test_a_heavy_tail_is_not_overlooked(given, claim):
    assert not attempt(claim, given, MISS_SECONDS, granted=()).proved


def test_a_fact_of_the_joint_law_is_not_used_under_the_product():
    given = [*VARIABLES, "X = Y"]
    assert attempt("E[(X - Y)**2] = 0", given).proved
    assert not attempt("E[(x - y)**2, (x, y) ~ law(X)*law(Y)] = 0", given, MISS_SECONDS).proved
