"""Independent factors, counts of pulls, classes and tail integrals: each claim is proved, and its near miss is not."""

import pytest

from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.at_rest import at_rest
from symbolic_bounds.checking.steps.grants import can_be_met
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language.terms import TRUE
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.satisfiability import has_model
from symbolic_bounds.readers.plain import read_claim

SIZE = "integer(n); n >= 1; "
SAMPLE = SIZE + "iid(Z, n); function(l); forall((a, z), 0 <= l(a, z) <= 2); "
UNLIKE = SIZE + "random_sequence(X); forall(i: integer, 2 <= i <= n, independent(X[i], X[1:i-1])); "
COINS = UNLIKE + "sequence(p); forall(i: integer, 1 <= i <= n, bernoulli(X[i], p[i]))"
ARMS = "integer(T, K); T >= 1; K >= 1; random_sequence(A); forall(t: integer, integer(A[t])); 1 <= A[t] <= K"
GAP = "abs(sum(l(h, Z[i]), (i, 1, n))/n - E[l(h, Z[1])])"
TAIL = "random(X); X >= 0; b > 0; u >= 0; forall(t >= 0, Pr(X > t) <= 3*exp(-t/b))"
BEST = "F: set(real); function(R, G); u in F; v in F; forall(f in F, G(u) <= G(f)); forall(f in F, R(v) <= R(f)); "
BEST += "finite(inf(R(f), f in F)); finite(sup(abs(R(f) - G(f)), f in F))"
GAINS = SIZE + "random_sequence(X, Y); forall(i: integer, X[i] >= 0); forall(i: integer, E[X[i]] <= 2*Pr(Y[i] > 0))"
SIGNS = SIZE + "iid(s, n); rademacher(s[1]); integer(d); d >= 1; x: integer -> vector(d)"
CHORD = "random(X, Y, U); c > 0; s > 0; abs(X - Y) <= c"


@pytest.mark.parametrize(
    ("given", "claim", "right", "wrong"),
    [
        (
            SAMPLE,
            "E[exp(c - sum(l(h, Z[i]), (i, 1, n))/n)] = product(E[exp(# - l(h, Z[i])/n)], (i, 1, n))",
            "c/n",
            "c",
        ),
        (COINS, "E[exp(t*sum(X[i], (i, 1, n)))] = product(1 + p[i]*(exp(t) #), (i, 1, n))", "- 1", "+ 1"),
        (
            SIZE + "random_sequence(X); forall(i: integer, E[exp(X[i])] <= exp(v))",
            "product(E[exp(X[i])], (i, 1, n)) <= exp(#)",
            "n*v",
            "v",
        ),
        (SAMPLE + "t > 0", f"Pr({GAP} > t) <= 2*exp(-n*t**2/#)", "2", "1"),
        (SAMPLE + "t > 0; finite_set(H)", f"sum(Pr({GAP} >= t), h in H) <= #*exp(-n*t**2/2)", "2*size(H)", "2"),
        (ARMS, "sum(E[sum(indicator(A[t] = a), (t, 1, T))], (a, #, K)) = T", "1", "2"),
        ("finite_set(S); function(g)", "sum(exp(g(x)), x in S) <= #*exp(max(g(x), x in S))", "size(S)", "1"),
        (BEST, "R(u) - inf(R(f), f in F) <= #*sup(abs(R(f) - G(f)), f in F)", "2", "1"),
        ("random(X); X >= #", "E[X] = integral(Pr(X > t), (t, 0, oo))", "0", "-1"),
        (TAIL, "integral(Pr(X > t), (t, 0, oo)) <= # + 3*integral(exp(-t/b), (t, u, oo))", "u", "u/2"),
        (CHORD, "E[exp(s*(X - Y)) | U] <= E[cosh(s*c) + (X - Y)*sinh(s*c)/# | U]", "c", "(2*c)"),
        (GAINS, "E[sum(X[i], (i, 1, n))] <= sum(#*Pr(Y[i] > 0), (i, 1, n))", "2", "1"),
        (SIGNS, "E[norm(sum(s[i]*x[i], (i, 1, n)))**2] = sum(norm(x[i])**#, (i, 1, n))", "2", "1"),
    ],
)
def test_claim_and_near_miss(given, claim, right, wrong):
    def is_proved(value, work):
        hypotheses = [each.replace("#", value) for each in given.split(";") if each.strip()]
        attempt = prove_step(read_claim(claim.replace("#", value), hypotheses), 20, work=work)
        assert not attempt.faults
        return attempt.proved

    assert is_proved(right, 1500)
    assert not is_proved(wrong, 150)


BOUNDED = ["random_sequence(X)", "v > 0", "forall(s, forall(i: integer, E[exp(s*X[i])] <= exp(s**2*v/2)))"]


def test_a_claim_about_constants_is_refuted_with_the_variables_at_rest():
    result = judge(read_claim("sqrt(2*v) <= sqrt(v)", BOUNDED), Options(timeout=4))
    assert result.verdict.value == "refuted"
    assert result.witness.values["X"] == "{[0 at every index]: 1}"


def test_variables_that_cannot_rest_give_no_counterexample():
    assert judge(read_claim("v >= 1", [*BOUNDED, "E[X[1]**2] = 1"]), Options(timeout=1)).verdict.value != "refuted"


def test_a_grant_beside_a_bound_on_all_generating_functions_has_a_model():
    step = read_claim("E[X[1]*X[2]] < 1 + E[X[1]*X[2]]", BOUNDED)
    assert can_be_met(step, step.granted, 0, 3, lambda *_: False)
    step = read_claim("E[X[1] + E[1/y**2, y ~ Normal(0, 1)]] < 1", BOUNDED)
    assert not can_be_met(step, step.granted, 0, 1, lambda *_: False)


def test_the_law_of_a_constant_is_not_drawn_from():
    """It is an image of the base law, which is what is being built."""
    step = read_claim("E[X] < 1 + E[X]", ["random(X)", "law(X) = law(Y)", "random(Y)"])
    given = at_rest(step.given, [each for each in step.given[0].free if each.name == "Y"])
    has_model(Problem(given, TRUE, probabilistic=True), 0, 0.3, lambda _: False)
