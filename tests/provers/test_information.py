"""Claims on entropy, information and divergences, each beside a near miss that must stay open."""

import random
from dataclasses import replace

import pytest

from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.kernel.storage import load, replay
from symbolic_bounds.language.statements import Reason
from symbolic_bounds.readers.plain import read_claim

VARIABLES = ["random(X, Y, Z, W)", "function(f)"]
SAMPLE = ["integer(n)", "n >= 1", "iid(Z, n)", "random(W)"]
LAWS = ["distribution(P, Q, R)", "event(A)", "function(f)"]
CHAIN = [*VARIABLES, "markov(X, Y, Z)"]


def attempt(claim, given, seconds=20, **changes):
    return prove_step(replace(read_claim(claim, given), **changes), seconds)


PAIRS = [
    (VARIABLES, "I(X; Y) <= 1.00000001*H(X)", "I(X; Y) <= 0.99999999*H(X)"),
    (VARIABLES, "I(X; Y)**2 <= H(X)*H(Y)", "I(X; Y)**2 <= H(X)"),
    (VARIABLES, "H(X + Y | Y) = H(X | Y)", "H(X*Y | Y) = H(X | Y)"),
    (VARIABLES, "H(2*X + 1) = H(X)", "H(c*X + 1) = H(X)"),
    (VARIABLES, "H(X | Y) <= H(X | f(Y))", "H(X | f(Y)) <= H(X | Y)"),
    (VARIABLES, "H(indicator(X > 0)) <= log(2)", "H(indicator(X > 0)) <= 1/2"),
    (
        VARIABLES,
        "2*I(Z; W) <= I(X; Y) + I(X; Z, W) + 3*I(Z; W | X) + I(Z; W | Y)",
        "I(Z; W) <= I(X; Y) + I(Z; W | X) + I(Z; W | Y)",
    ),
    (CHAIN, "exp(-H(X | Z)) <= exp(-H(X | Y))", "exp(-H(X | Y)) <= exp(-H(X | Z))"),
    ([*CHAIN, "0 <= t <= 1"], "t*I(X; Z) + (1 - t)*I(X; Y | Z) <= I(X; Y)", "t*I(X; Z) + (1 - t)*H(Z) <= I(X; Y)"),
    ([*CHAIN, "alphabet(Y, M)"], "I(X; Z) <= log(M)", "H(Z) <= log(M)"),
    (
        [*CHAIN, "alphabet(X, M)", "M >= 2"],
        "H(X | Y) <= log(2) + Pr(X != Z)*log(M)",
        "H(X | Z) <= log(2) + Pr(X != Y)*log(M)",
    ),
    (SAMPLE, "sum(I(Z[k]; W), (k, 1, n)) <= H(W)", "sum(I(Z[k]; W), (k, 1, n + 1)) <= H(W)"),
    (SAMPLE, "I(W; Z[n]) <= I(W; Z[1:n])", "I(W; Z[n]) <= I(W; Z[1:n-1])"),
    (SAMPLE, "H(Z[1:n]) = n*H(Z[1])", "H(Z[0:n]) = (n + 1)*H(Z[1])"),
    (SAMPLE, "H(Z[1:n] | W) <= sum(H(Z[i] | W), (i, 1, n))", "H(Z[1:n] | W) >= sum(H(Z[i] | W), (i, 1, n))"),
    (LAWS, "TV(P, Q) <= sqrt(1 - exp(-KL(Q, P)))", "TV(P, Q) <= 1 - exp(-KL(Q, P))"),
    (LAWS, "P(A) + Q(not A) >= 1 - TV(P, Q)", "P(A) + Q(A) >= 1 - TV(P, Q)"),
    (LAWS, "abs(TV(P, R) - TV(Q, R)) <= TV(P, Q)", "abs(KL(P, R) - KL(Q, R)) <= KL(P, Q)"),
    (LAWS, "hellinger2(P, Q) <= renyi(1/2, Q, P)", "hellinger2(P, Q) <= renyi(1/4, Q, P)"),
    (LAWS, "KL(P, Q) = E[log(density(P, Q)(x)), x ~ P]", "KL(P, Q) = E[log(density(P, Q)(x)), x ~ Q]"),
    (LAWS, "E[density(P, Q)(x), x ~ Q] <= 1", "E[density(P, Q)(x), x ~ Q] = 1"),
    ([*LAWS, "integer(n)", "n >= 1"], "2*TV(P**n, Q**n)**2 <= n*KL(P, Q)", "2*TV(P**n, Q**n)**2 <= KL(P, Q)"),
    (
        [*LAWS, "forall(x, abs(f(x)) <= B)"],
        "E[f(x), x ~ P] - E[f(x), x ~ Q] <= 2*B*TV(P, Q)",
        "E[f(x), x ~ P] - E[f(x), x ~ Q] <= B*TV(P, Q)",
    ),
    (
        VARIABLES,
        "t*E[X] <= KL(law(X), law(Y)) + log(E[exp(t*Y)])",
        "t*E[X] <= KL(law(Y), law(X)) + log(E[exp(t*Y)])",
    ),
    (
        [*LAWS, "KL(P, R) <= 1", "KL(Q, R) <= 1"],
        "2*TV(P, Q) = E[abs(density(P, R)(x) - density(Q, R)(x)), x ~ R]",
        "TV(P, Q) = E[abs(density(P, R)(x) - density(Q, R)(x)), x ~ R]",
    ),
    (VARIABLES, "leakage(X, f(Y)) <= leakage(X, Y)", "leakage(X, Y) <= leakage(f(X), Y)"),
    ([*CHAIN, "alphabet(Y, 4)"], "leakage(X, Z) <= log(4)", "leakage(X, W) <= log(4)"),
    ([*VARIABLES, "0 < a < 1"], "sibson(a, X, Y) <= I(Y; X)", "sibson(1 + a, X, Y) <= I(Y; X)"),
]


@pytest.mark.parametrize(("given", "true", "false"), PAIRS, ids=[true for _, true, _ in PAIRS])
def test_proves_the_claim_and_not_its_neighbour(given, true, false):
    assert attempt(true, given).proved
    assert not attempt(false, given, seconds=0.6).proved


def test_hypotheses_that_no_random_variables_meet_are_a_contradiction():
    assert attempt("H(X) >= 0", [*CHAIN, "I(X; Z) > I(X; Y)"]).contradictory
    assert not attempt("H(X) >= 0", [*CHAIN, "I(X; Z) < I(X; Y)"]).contradictory


def test_no_entropy_is_assumed_finite():
    assert attempt("I(X; Z) <= I(X; Y)", CHAIN, granted=()).proved
    assert attempt("H(X) = I(X; Y) + H(X | Y)", VARIABLES, granted=()).proved
    assert not attempt("H(X) - I(X; Y) = H(X | Y)", VARIABLES, 1, granted=()).proved
    assert attempt("H(X) - I(X; Y) = H(X | Y)", [*VARIABLES, "H(X, Z) <= 5"], granted=()).proved


@pytest.mark.parametrize("reason", ["chain_rule", "data_processing", "conditioning"])
def test_the_certificate_names_its_steps(reason):
    found = attempt("I(X; Z) <= I(X; Y)", CHAIN, reasons=(Reason(reason),))
    assert (found.proved, found.message) == (True, "")
    named = (step for step in load(found.proof)[0].nodes() if step.rule == "logic" and step.data)
    lines = {step.data[0]: repr(step.conclusion) for step in named}
    assert lines["chain_rule"] == "I(X; Z) + I(X; Y | Z) = I(X; Y) + I(X; Z | Y)"
    assert lines["markov_chain"] == "I(X; Z | Y) = 0"


def test_hans_inequality_on_twelve_variables_replays():
    names = [f"X{k}" for k in range(12)]
    without_one = " + ".join(f"H({', '.join(other for other in names if other != name)})" for name in names)
    found = attempt(f"11*H({', '.join(names)}) <= {without_one}", [f"random({', '.join(names)})"])
    assert replay(found.proof).facts == ()


def test_random_linear_claims_are_never_both_proved_and_refuted():
    generator, verdicts = random.Random(4), []

    def term():
        a, b, c = (", ".join(generator.sample(["X", "Y", "Z", "f(Y)"], generator.randint(low, 2))) for low in (1, 1, 0))
        return generator.choice([f"H({a}", f"I({a}; {b}"]) + (f" | {c})" if c else ")")

    for _ in range(30):
        given = [*VARIABLES, generator.choice(["markov(X, Y, Z)", "independent(X, Y)", "H(Z | X, Y) = 0"])]
        verdicts.append(judge(read_claim(f"{term()} <= {term()} + {term()}", given), Options(timeout=2)).verdict)
    assert verdicts.count("proved") >= 10
    assert verdicts.count("refuted") >= 3
