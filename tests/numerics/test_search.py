"""The numeric lane alone: it breaks each false claim, and tests its true twin without an alarm."""

import pytest

from symbolic_bounds.language import notation as n
from symbolic_bounds.language.notation import E, Pr, drawn, equal, exp, forall, law, log, sqrt
from symbolic_bounds.language.sorts import space
from symbolic_bounds.language.statements import lone_claim
from symbolic_bounds.language.terms import node
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.counterexamples import ENOUGH, Search
from symbolic_bounds.readers.plain import read_claim

PATIENCE = 600  # seconds: effort is counted in operations, and no test may depend on the clock
TWINS = [
    ("x > 0", "log(x) < x - 1", "log(x) <= x - 1"),
    ("x >= 0", "log(1 + x) <= x - 10**(-60)", "log(1 + x) <= x"),
    ("x >= 1", "x**(1/20) <= 2 + log(x)", "x**(1/20) <= 2 + x"),
    ("0 < x < 1", "-log(1 - x) <= x + 1000*x**2", "-log(1 - x) <= x/(1 - x)"),
    ("0 <= x <= 1", "2*exp(-10**20*(x - 5/13)**2) <= 1", "exp(-10**20*(x - 5/13)**2) <= 1"),
    ("u >= 0", "(1+u)*log(1+u) - u >= u**2/(2*(1 + u/3.01))", "(1+u)*log(1+u) - u >= u**2/(2*(1 + u/3))"),
    ("0 < r < 1; w = log((1 - r)/r)/2", "r*exp(w) = r", "r*exp(w) = sqrt(r*(1 - r))"),
    ("integer(n); n >= 1; sequence(a); a[i] > 0", "sum(a[i], (i, 1, n)) <= n*a[1]", "sum(a[i], (i, 1, n)) >= a[1]"),
    ("c > 0", "integral(exp(-c*t**2), (t, 0, oo)) = sqrt(pi/c)", "integral(exp(-c*t**2), (t, 0, oo)) = sqrt(pi/c)/2"),
    ("a > 0", 'limit((a**x - 1)/x, (x, 0, "+")) = a', 'limit((a**x - 1)/x, (x, 0, "+")) = log(a)'),
    ("random(X); convex(f)", "f(E[X]) >= E[f(X)]", "f(E[X]) <= E[f(X)]"),
    ("random(X); 0 <= X <= 1", "E[X**4] <= 1000*E[X**2]**2", "E[X**4] <= E[X**2]"),
    ("random(X, Y); Cov(X, Y) = 0", "E[X**2*Y**2] = E[X**2]*E[Y**2]", "E[X*Y] = E[X]*E[Y]"),
    ("independent(X, Y); independent(X, Z); independent(Y, Z)", "I(X; Y, Z) = 0", "H(X, Z) = H(X) + H(Z)"),
    ("markov(X, Y, Z)", "I(Y; Z) <= I(X; Y)", "I(X; Z) <= I(X; Y)"),
    ("subgaussian(X, v); v > 0; t > 0", "Pr(X - E[X] >= t) <= exp(-t**2/v)", "Pr(X - E[X] >= t) <= exp(-t**2/(2*v))"),
    ("normal(X, 0, 1); normal(Y, 0, 1)", "Var(X + Y) = 2", "Var(X + Y) <= 4"),
    (
        "independent(X, Y); normal(X, 0, 1); normal(Y, 0, v); v > 0",
        "I(X; X+Y) = log(1+v)/2",
        "I(X; X+Y) = log(1+1/v)/2",
    ),
    ("bernoulli(X, p); bernoulli(Y, 1/2); 0 < p < 1", "E[X*Y] = p/2", "E[X*Y] <= p"),
    ("distribution(P, Q)", "KL(P, Q) <= 50*hellinger2(P, Q)", "KL(P, Q) >= hellinger2(P, Q)"),
]


def searched(step, deep=1.0, seed=0):
    search = Search(Problem(step.hypotheses, step.claim), seed)
    search.screen(PATIENCE)
    return search.deepen(PATIENCE, deep)


def check_twins(false, true):
    assert searched(false).counterexample is not None
    evidence = searched(true, deep=0.02)
    assert evidence.trials >= ENOUGH
    assert (evidence.counterexample, evidence.undefined, evidence.suspicion) == (None, None, None)


@pytest.mark.parametrize(("given", "false", "true"), TWINS)
def test_plain_twins(given, false, true):
    check_twins(*(read_claim(claim, given.split(";")) for claim in (false, true)))


def _abstract_twins():
    A, B = space("A"), space("B")
    S, W, P = n.random_sequence("S", A), n.random("W", B), n.distribution("P", A)
    z, w, loss, f = n.point("z", A), n.point("w", B), n.function("loss", B, A), n.function("f", A, B)
    (count, i), (sigma, eta, a, b, t) = n.integers("n i"), n.reals("sigma eta a b t")
    gap = n.summation(loss(W, S[i]), (i, 1, count)) / count - E[loss(W, z), drawn(z, P)]
    sampled = [count >= 1, equal(law(S), P**count)]
    X, Z, psi, end = n.random("X"), n.random("Z", A), n.function("psi"), n.extended("b")
    apart, root = drawn((z, w), law(Z) * law(W)), sqrt(log(2 * b))
    inverse = node("legendre_inverse", psi, end, n.I(Z, W))
    return {
        "a tail from leakage": (
            [*sampled, eta > 0, forall((w, z), (loss(w, z) >= 0) & (loss(w, z) <= 1))],
            *(Pr(abs(gap) >= eta) <= 2 * exp(n.leakage(S, W) - k * count * eta**2) for k in (3, 2)),
        ),
        "a mean from information": (
            [*sampled, sigma > 0, forall(w, n.subgaussian(loss(w, z), sigma**2, drawn(z, P)))],
            *(abs(E[gap]) <= sqrt(k * sigma**2 * n.I(S, W) / count) for k in (1, 2)),
        ),
        "a mean from a tail": (
            [a > 0, 2 * b > 1, forall(eta > 0, Pr(abs(X) >= eta) <= 2 * b * exp(-(eta**2) / a**2))],
            *(E[abs(X)] <= a * (root + k / (2 * root)) for k in (0, 1)),
        ),
        "an inverse dual": (
            [end > 0, forall(t, n.cgf(f(z, w), t, apart) <= psi(t), where=[t >= 0, t < end])],
            *(E[f(Z, W)] - E[f(z, w), apart] <= inverse / k for k in (3, 1)),
        ),
    }


@pytest.mark.parametrize("name", _abstract_twins())
def test_twins_on_abstract_spaces(name):
    given, *claims = _abstract_twins()[name]
    check_twins(*(lone_claim(name, given, claim) for claim in claims))


def test_witnesses_are_round():
    found = searched(read_claim("sqrt(sigma**2/n) = sigma/sqrt(n)", ["integer(n)", "n >= 1"])).counterexample
    assert (found.values, found.left, found.right) == ({"n": "1", "sigma": "-1"}, "1", "-1")
    found = searched(read_claim("Var(X + Y) = Var(X) + Var(Y)", ["random(X, Y)"])).counterexample
    assert found.values["X,Y"].count(": 1/2") == 2


def test_a_hypothesis_that_only_samples_accept_gives_no_witness():
    """The hypothesis fails beyond t = exp(c), which no sample reaches."""
    evidence = searched(read_claim("c < 0", ["c > 1000", "forall(t > 1, log(t) <= c)"]), deep=0.02)
    assert evidence.counterexample is None


def test_an_expectation_that_does_not_converge_absolutely_gives_no_witness():
    step = read_claim("E[X*exp(Y**2)] = 1", ["independent(X, Y)", "normal(X, 0, 1)", "normal(Y, 0, 1)"])
    assert searched(step, deep=0).counterexample is None


def test_results_depend_on_the_seed_alone():
    step = read_claim("E[X]**2 <= E[X**2] + t**2", ["random(X)"])
    first, again, other = (searched(step, deep=0, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first.compared >= ENOUGH
