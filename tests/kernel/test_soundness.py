"""False or undefined claims that were once proved, each beside a true neighbour."""

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.readers.plain import read_claim

# A claim and its hypotheses.
UNSOUND = [
    ("E[X**2] < oo", "random(X)", "E[abs(X)] < oo"),
    ("sqrt(E[X**2]) < oo", "random(X)"),
    ("E[X] > -oo", "random(X)"),
    ("finite(E[X])", "random(X)"),
    ("defined(Cov(X, Y))", "random(X, Y)"),
    ("KL(P, Q) < oo", "distribution(P, Q)", "P << Q"),
    ("integral(1/x, (x, 0, 1)) >= 0 or 1 < 0",),
    ("sum(integral(1/x, (x, 0, 1)), (k, 1, 2)) >= 0",),
    ("sup(exp(-integral(t, (x, 0, oo))), (t, 1, 2)) <= 1",),
    ("sum(exp(-integral(k, (x, 0, oo))), (k, 1, 2)) <= 2",),
    ("integral(exp(-integral(t, (x, 0, oo))), (t, 1, 2)) <= 1",),
    ("limit(0*integral(t, (x, 0, oo)), (t, oo)) = 0",),
    ("defined(integral(1/x, (x, 0, 1)))",),
    ("limit(integral(1/x, (x, 0, 1))*0 + t, (t, 0)) = 0",),
    ("(x < 0 implies log(x) > 0) iff x >= 0",),
    ("(log(x) > 0 or sqrt(x) > 1) iff x > 1",),
]
SOUND = [
    ("finite(E[X])", "random(X)", "0 <= X <= 1"),
    ("E[X] - E[X] = 0", "random(X)"),
    ("E[X] = oo", "random(X)", "E[X] >= oo"),
    ("integral(x, (x, 0, 1)) >= 0 or 1 < 0",),
    ("sum(integral(x, (x, 0, 1)), (k, 1, 2)) >= 0",),
    ("defined(integral(x, (x, 0, 1)))",),
    ("limit(integral(x, (x, 0, 1))*0 + t, (t, 0)) = 0",),
    ("(x > 0 implies log(x) > 0) iff (x <= 0 or x > 1)",),
    ("(x <= 0 or log(x) > 0) iff (x <= 0 or x > 1)",),
]


@pytest.mark.parametrize("case", UNSOUND, ids=lambda case: case[0])
def test_a_false_or_undefined_claim_has_no_proof(case):
    assert not prove_step(read_claim(case[0], case[1:]), 1).proved


@pytest.mark.parametrize("case", SOUND, ids=lambda case: case[0])
def test_its_true_neighbour_has_one(case):
    assert prove_step(read_claim(case[0], case[1:]), 30).proved


@pytest.mark.parametrize("hypothesis", ["a[k] >= 1/k", "a[k] = log(k)", "a[k] <= sqrt(k)", "a[k] <= c/(k - 1)"])
def test_a_general_hypothesis_that_is_undefined_somewhere_proves_nothing(hypothesis):
    attempt = prove_step(read_claim("a[2] <= a[2] + 1", ["sequence(a)", hypothesis]), 10)
    assert attempt.contradictory and not attempt.proved
    assert "fails at k = " in attempt.message


def test_a_general_hypothesis_on_its_own_range_is_used():
    assert prove_step(read_claim("a[2] > 0", ["sequence(a)", "integer(k)", "forall(k >= 1, a[k] >= 1/k)"]), 10).proved
