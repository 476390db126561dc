"""Sums and series over different ranges. Each claim is proved, and a near miss of it is not."""

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.readers.plain import read_claim

ANY = ["integer(n)", "n >= 1", "sequence(a, b)"]
SIGNED = [*ANY, "forall(k: integer, a[k] >= 0)", "integer(m)", "1 <= m <= n"]
REWARDS = ["0 < g < 1", "sequence(r)", "forall(k: integer, 0 <= r[k] <= 1)", "integer(h)", "h >= 0"]
RUNNING = [
    "integer(T, t)",
    "1 <= t <= T",
    "sequence(a, S)",
    "forall(i: integer, implies(1 <= i <= T, a[i] > 0))",
    "forall(i: integer, implies(i >= 1, S[i] = S[i - 1] + a[i]))",
]
# The hypotheses, the claim, and the edit that makes it false.
CASES = {
    "equal terms": (
        ANY,
        "sum(min(a[i], b[i]), (i, 1, n)) = sum(a[i] + b[i] - abs(a[i] - b[i]), (i, 1, n))/2",
        ("- abs", "+ abs"),
    ),
    "a wider range": (SIGNED, "sum(a[i], (i, m, n)) <= sum(a[i], (i, 0, n + 1))", ("(i, 0, n + 1)", "(i, 2, n + 1)")),
    "more binomial terms": (
        ["integer(n, d)", "1 <= d <= n"],
        "sum(binomial(n, i)*(d/n)**i, (i, 0, d)) <= sum(binomial(n, i)*(d/n)**i, (i, 0, n))",
        ("(i, 0, n)", "(i, 1, n)"),
    ),
    "backwards": (ANY, "sum(a[n - i], (i, 0, n)) = sum(a[i], (i, 0, n))", ("n - i]", "n - i + 1]")),
    "backwards with weights": (
        [*ANY, "0 < q < 1"],
        "sum(q**(n - i)*a[i], (i, 1, n)) = sum(q**j*a[n - j], (j, 0, n - 1))",
        ("q**j", "q**(j + 1)"),
    ),
    "a triangle": (
        ANY,
        "sum(b[t]*sum(a[i], (i, 1, t)), (t, 1, n)) = sum(a[i]*sum(b[t], (t, i, n)), (i, 1, n))",
        ("(t, i, n)", "(t, i + 1, n)"),
    ),
    "one term": (
        [*ANY, "integer(j)", "1 <= j <= n"],
        "sum(a[i]*indicator(i = j), (i, 1, n)) = a[j]",
        ("i, 1,", "i, 2,"),
    ),
    "roots of running sums": (
        SIGNED,
        "sum(sqrt(sum(a[s], (s, 1, t))) - sqrt(sum(a[s], (s, 1, t - 1))), (t, 1, n)) = sqrt(sum(a[s], (s, 1, n)))",
        ("(t, 1, n)", "(t, 2, n)"),
    ),
    "the size of a difference": (
        ANY,
        "abs(sum(a[i], (i, 1, n))/n - sum(b[i], (i, 1, n))/n) <= sum(abs(a[i] - b[i]), (i, 1, n))/n",
        ("abs(a[i] - b[i])", "(a[i] - b[i])"),
    ),
    "a discounted tail": (
        REWARDS,
        "sum(g**t*r[t], (t, 0, oo)) <= sum(g**t*r[t], (t, 0, h)) + g**(h + 1)/(1 - g)",
        ("h + 1", "h + 2"),
    ),
    "one step of a return": (
        REWARDS,
        "sum(g**t*r[t], (t, 0, oo)) = r[0] + g*sum(g**t*r[t + 1], (t, 0, oo))",
        ("+ g*sum", "+ sum"),
    ),
    "a running sum is positive": (
        [*RUNNING, "S[0] = 0"],
        "a[t]/sqrt(S[t]) <= 2*(sqrt(S[t]) - sqrt(S[t - 1]))",
        ("2*(", "("),
    ),
}


def is_proved(given, claim, work):
    attempt = prove_step(read_claim(claim, given), 60, work=work)
    assert not attempt.faults
    return attempt.proved


@pytest.mark.parametrize(("given", "claim", "edit"), CASES.values(), ids=list(CASES))
def test_the_claim_and_not_its_near_miss(given, claim, edit):
    assert is_proved(given, claim, 2400)
    assert edit[0] in claim
    assert not is_proved(given, claim.replace(*edit), 1200)


def test_a_running_sum_needs_its_start():
    assert not is_proved(RUNNING, "sqrt(S[t]) >= 0", 600)
