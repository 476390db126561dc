"""Claims for the methods that no labelled set needs, each beside a near miss."""

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.readers.plain import read_claim

# The hypotheses, a true claim, and a change of text that makes it false.
CASES = [
    (["a*b <= 1"], "exp(a*b) <= 1 + a*b + (e - 2)*(a*b)**2", "e - 2", "e - 2.1"),
    (["x >= 3"], "log(ceil(x))/ceil(x) <= log(x)/x", "<=", "<"),
    (["0 < x < 1", "0 < y < 1"], "x**y + y**x > 1", "> 1", "> 1.1"),
    (["0 <= p <= 1", "0 < q < 1"], "kl(p, q) <= (p - q)**2/(q*(1 - q))", "<=", "<"),
    ([], "max(exp(x), 1 + x) = exp(x)", "1 + x", "2 + x"),
    (["x > -1"], "atan(x) + atan((1 - x)/(1 + x)) = pi/4", "pi/4", "pi/3"),
    (["t > 0"], "integral(1/(1 + x**2), (x, t, oo)) = atan(1/t)", "1/t", "t"),
    (["function(f)"], "1 + f(s) <= sup(exp(f(t)), (t, -oo, oo))", "1 +", "2 +"),
    (["function(f)", "integer(n, m)"], "sum(f(i), (i, 1, n + m)) - sum(f(i), (i, 1, m + n)) = 0", "m + n", "m - n"),
    (["random(X)", "a > 0"], "integral(Pr(X >= t), (t, 0, a)) <= a", "<= a", "<= a/2"),
    (["random(X)"], "log(E[exp(X)]) <= log(E[exp(abs(X))]) + 1", "+ 1", "- 1"),
    (["random(X, Y)"], "abs(Pr(X > 0) - Pr(Y > 0)) <= Pr(X != Y)", "!=", ">"),
    (["random(X)", "finite(E[exp(s*X)])", "0 < a < s"], "finite(E[exp(a*X)])", "a*X", "2*a*X"),
    (["distribution(P, Q)", "finite(chi2(P, Q))"], "finite(KL(P, Q))", "P, Q", "Q, P"),
]


@pytest.mark.parametrize(("given", "claim", "old", "new"), CASES, ids=[case[1] for case in CASES])
def test_proves_the_claim_and_not_its_near_miss(given, claim, old, new):
    assert prove_step(read_claim(claim, given), 60).proved
    assert not prove_step(read_claim(claim.replace(old, new), given), 0.3).proved
