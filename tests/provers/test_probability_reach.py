"""Conditioning, second moments, envelopes of generating functions and divergences, each beside a near miss."""

from fractions import Fraction

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.kernel.storage import replay
from symbolic_bounds.language import notation as n
from symbolic_bounds.library import catalogue
from symbolic_bounds.provers.information.elimination import combinations_of_two
from symbolic_bounds.readers.plain import read_claim

VARIABLES = ["random(X, Y, Z)"]
CENTRED = [*VARIABLES, "E[X] = 0"]
PROXY = [*CENTRED, "v > 0", "subgaussian(X, v)"]
SAMPLE = ["integer(n)", "n >= 1", "iid(X, n)"]
LAWS = ["distribution(P, Q, R, S)", "function(f)", "event(A)"]
TOTAL = "sum(X[i], (i, 1, n))"
MISS_SECONDS = 0.25

# A claim, and the replacement in it that makes it false.
CLAIMS = [
    ([*VARIABLES, "function(g)"], "E[(X - E[X | Y])**2] <= E[(X - g(Y))**2]", ("g(Y)", "g(Z)")),
    ([*CENTRED, "independent(X, Y)"], "E[abs(Y)] <= E[abs(Y + X)]", ("+ X", "+ X + 1")),
    ([*VARIABLES, "p >= 1"], "E[abs(E[X | Y])**p] <= E[abs(X)**p]", ("**p", "**(p/2)")),
    ([*CENTRED, "E[X**2] = 1"], "E[X**4] >= E[X**3]**2 + 1", ("+ 1", "+ 2")),
    (CENTRED, "E[max(X, 0)] <= sqrt(Var(X))/2", ("/2", "/3")),
    (VARIABLES, "Pr(X > 0 and Y > 0) - Pr(X > 0)*Pr(Y > 0) >= -1/4", ("1/4", "1/5")),
    ([*VARIABLES, "increasing(f)", "increasing(g)"], "E[f(X)*g(X)] >= E[f(X)]*E[g(X)]", ("g(X)", "g(-X)")),
    ([*VARIABLES, "X >= 0"], "Pr(E[X | Y] >= 2) <= E[X]/2", ("/2", "/3")),
    ([*VARIABLES, "0 <= X <= 1"], "log(E[exp(t*X)]) <= E[X]*(exp(t) - 1)", ("E[X]*", "E[X]**2*")),
    ([*VARIABLES, "X >= 0", "E[X**2] = 1", "t > 0"], "Pr(X <= E[X] - t) <= exp(-t**2/2)", ("<= E[X] -", ">= E[X] +")),
    (PROXY, "E[exp(X**2/(4*v))] <= sqrt(2)", ("4*v", "3*v")),
    (PROXY, "E[X**4] <= 16*v**2", ("16", "2")),
    ([*SAMPLE, "normal(X[i], 0, 1)"], "E[max(X[i], (i, 1, n))] <= sqrt(2*log(n))", ("2*log", "log")),
    ([*SAMPLE, "0 < p < 1", "bernoulli(X[i], p)"], f"Var({TOTAL}) = n*p*(1 - p)", ("*(1 - p)", "")),
    ([*SAMPLE, "t > 0"], f"Pr({TOTAL} >= a) <= exp(n*log(E[exp(t*X[1])]) - t*a)", (">= a", "<= a")),
    (SAMPLE, f"E[sum((X[j] - {TOTAL}/n)**2, (j, 1, n))] = (n - 1)*Var(X[1])", ("(n - 1)", "n")),
    ([*VARIABLES, "independent(X, Y)", "normal(X, 2, 1)", "normal(Y, 0, 3)"], "Pr(X < Y) = Q(1)", ("Q(1)", "Q(2)")),
    ([*VARIABLES, "independent(X, Y, Z)"], "H(X + Y + Z) + H(Y) <= H(X + Y) + H(Y + Z)", ("H(X + Y) +", "H(X) +")),
    (LAWS, "E[f(x), x ~ P] <= sqrt(E[f(x)**2, x ~ Q]*exp(renyi(2, P, Q)))", ("P, Q)", "Q, P)")),
    (LAWS, "E[f(x)**2, x ~ P] <= E[f(x)**2, x ~ Q]*exp(renyi(oo, P, Q))", ("**2", "**3")),
    (LAWS, "(sqrt(P(A)) - sqrt(Q(A)))**2 <= hellinger2(P, Q)", ("P, Q)", "P, Q)/2")),
    (LAWS, "hellinger2(P*R, Q*S) <= hellinger2(P, Q) + hellinger2(R, S)", ("<=", "=")),
    ([*VARIABLES, "distribution(Q)"], "I(X; Y) <= KL(law(X, Y), law(X)*Q)", ("<=", ">=")),
    ([*VARIABLES, "random(W)"], "KL(law(X), law(Z)) <= KL(law(X, Y), law(Z, W))", ("law(Z))", "law(W))")),
    ([*VARIABLES, "E[Y | X] = 0"], "E[(X + Y)**2] = E[X**2] + E[Y**2]", ("X", "Z")),
    ([*VARIABLES, "forall(t > 0, Pr(abs(X) >= t) <= 2*exp(-t**2/2))"], "E[X**2] <= 4", ("4", "3")),
    ([*LAWS, "forall(x, 0 <= f(x) <= 1)"], "E[f(x), x ~ P] <= (e - 1)*E[f(x), x ~ Q] + KL(P, Q)", ("(e - 1)*", "")),
]


@pytest.mark.parametrize(("given", "claim", "slip"), CLAIMS, ids=[claim for _, claim, _ in CLAIMS])
def test_a_claim_is_proved_and_its_near_miss_is_not(given, claim, slip):
    found = prove_step(read_claim(claim, given), 30)
    assert found.proved, found.message
    assert replay(found.proof, catalogue.facts()).facts == found.facts
    missed = prove_step(read_claim(claim.replace(*slip), given), MISS_SECONDS)
    assert not missed.proved
    assert not missed.faults


def test_a_sum_is_eliminated_only_by_sums_that_span_it():
    x, y, z = n.reals("x y z")
    assert (x, x + y, x - y, [Fraction(1, 2), Fraction(1, 2)]) in list(combinations_of_two([x, x + y, x - y]))
    assert not list(combinations_of_two([x, x + y, x - z]))
