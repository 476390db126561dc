"""Models that are shared between steps, fitted to a hypothesis, defined by a recurrence, or heavy-tailed."""

from dataclasses import replace

import pytest

from symbolic_bounds.checking.results import InternalError, Options, Verdict
from symbolic_bounds.checking.steps import proving
from symbolic_bounds.checking.steps.judge import judge, judge_doubted
from symbolic_bounds.checking.steps.proving import Attempt
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.linear.sequences import gaussian_vector, squared_norm
from symbolic_bounds.language.notation import E, drawn, equal, forall, law
from symbolic_bounds.language.sorts import INTEGER, REAL, sequence_sort, space
from symbolic_bounds.language.statements import lone_claim
from symbolic_bounds.numerics.models.trials import Problem, Status
from symbolic_bounds.numerics.search import shared_models
from symbolic_bounds.numerics.search.counterexamples import ENOUGH, Search
from symbolic_bounds.readers.plain import read_claim

PATIENCE = 600  # seconds: effort is counted in operations
SUBGAUSSIAN = ["random(X)", "v > 0", "subgaussian(X, v)"]


def search_for(step):
    return Search(Problem(step.hypotheses, step.claim))


def broken(step, share=0.1):
    search = search_for(step)
    search.screen(PATIENCE)
    evidence = search.deepen(PATIENCE, share)
    return evidence.counterexample or evidence.undefined


def test_a_step_sees_the_same_models_whichever_step_came_first():
    def glanced(claim, *given):
        search = search_for(read_claim(claim, [*SUBGAUSSIAN, *given]))
        search.glance(PATIENCE)
        return search.confirm(PATIENCE)

    shared_models._stock.cache_clear()
    alone = glanced("Var(X) <= v + t", "t > 0")
    shared_models._stock.cache_clear()
    glanced("Var(X) <= v*s", "s > 10", "s < 11 - v")
    assert glanced("Var(X) <= v + t", "t > 0") == alone
    assert shared_models._stock.cache_info().hits == 1
    assert alone.trials >= ENOUGH and alone.compared > 0


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Var(X) <= v + t", [*SUBGAUSSIAN, "t > v"]),
        ("Var(X) <= v + Y**2", [*SUBGAUSSIAN, "random(Y)", "Y >= X"]),
        ("E[X[k]] = E[X[1]]", ["iid(X, n)", "integer(k)", "1 <= k <= n", "subgaussian(X[1], v)"]),
        (
            "sum(a[i], (i, 1, m)) >= 0",
            ["sequence(a)", "integer(m, n)", "a[i] >= 0", "forall(t > 0, t*a[n] <= t**2 + 1)"],
        ),
    ],
)
def test_shared_models_meet_the_hypotheses_that_are_not_read_again(claim, given):
    search = search_for(read_claim(claim, given))
    assert search.glance(PATIENCE).trials >= ENOUGH
    with search.sampler.precision():
        assert {search.sampler.read(reading.model).status for reading in search._passed} == {Status.HOLDS}


def test_a_line_of_a_theorem_is_tested_when_proved_and_searched_when_not(monkeypatch):
    def judged(claim, *given):
        return judge(replace(read_claim(claim, given), in_theorem=True), Options(timeout=PATIENCE))

    for result in (judged("x**2 + 1 >= 2*x"), judged('limit((exp(a*x) - 1)/x, (x, 0, "+")) = a')):
        assert result.verdict == Verdict.PROVED
        assert result.numeric.trials >= ENOUGH and result.numeric.compared > 0
    monkeypatch.setattr(proving, "prove_step", lambda *_, **__: Attempt())
    assert judged("log(1 + x) <= x - 10**(-60)", "x >= 0").verdict == Verdict.REFUTED
    monkeypatch.setattr(proving, "prove_step", lambda *_, **__: Attempt(proved=True))
    with pytest.raises(InternalError):
        judged("x <= x**2")


def test_a_doubted_step_that_is_true_is_still_proved():
    assert judge_doubted(read_claim("x**2 + 2 >= 2*x", []), Options(timeout=PATIENCE)).verdict == Verdict.PROVED


def test_what_cannot_be_evaluated_is_given_up_early():
    given = ["independent(X, Y)", "normal(X, 0, v)", "normal(Y, 0, 1)", "v > 0"]
    search = search_for(read_claim("E[sqrt(X**2 + Y**2)*atan(X*Y)] <= 10*v + 10", given))
    assert search.glance(PATIENCE).trials == 0
    assert search.work < 130_000  # a few of the evaluations that it allows


@pytest.mark.parametrize(
    ("given", "false", "true"),
    [
        ([], "limit(t**2*Pr(abs(X) >= t), (t, oo)) = 0", "limit(Pr(abs(X) >= t), (t, oo)) = 0"),
        (["finite(E[X**2])"], "limit(t**3*Pr(X > 2*t), (t, oo)) = 0", "limit(t**2*Pr(X > 2*t), (t, oo)) = 0"),
        (["E[abs(X)] < oo"], "E[X**2] < oo", "E[sqrt(abs(X))] < oo"),
        (["X >= 1", "E[X**3] < oo"], "E[X**4 - X] < oo", "E[X**2 - X**4] < oo"),
    ],
)
def test_a_heavy_tail_breaks_only_the_false_claim(given, false, true):
    assert "pareto" in broken(read_claim(false, ["random(X)", *given]), 0).values["ξ1"]
    assert broken(read_claim(true, ["random(X)", *given]), 0) is None


def test_a_quantified_tail_bound_is_read_under_a_continuous_law():
    step = read_claim("E[abs(X)] <= 2", ["normal(X, 0, 1)", "forall(t > 0, Pr(abs(X) >= t) <= 2*exp(-t**2/2))"])
    assert search_for(step).glance(PATIENCE).counterexample is None


def test_only_the_first_entry_of_a_sequence_is_kept_independent():
    X, W = n.random("X"), n.random_sequence("W")
    given = [n.independent(X, W[0])]
    assert " then " in broken(lone_claim("later", given, equal(n.I(X, W[1]), 0))).values["W,X"]
    assert broken(lone_claim("first", given, equal(n.I(X, W[0]), 0)), 0.01) is None


def test_a_function_with_integer_values_gets_no_others():
    size, a, x, j = n.function("size", REAL, to=INTEGER), n.sequence("a", INTEGER), n.real("x"), n.integer("j")
    assert broken(lone_claim("range", [], n.summation(1, (j, 1, size(x))) >= 0), 0.01) is None
    assert broken(lone_claim("bounded", [forall(j, 2 * a[j] >= 1)], a[1] >= 1), 0.01) is None
    assert "floor" in broken(lone_claim("false", [], size(x) <= 0)).values["size"]


def test_the_square_of_a_root_is_exact():
    step = read_claim("s**2 <= 1 + 1/(2*n)", ["integer(n)", "n >= 1", "s > 0", "s**2 = (n + 1)/n"])
    assert broken(step).certified


def test_an_almost_sure_claim_is_refuted_only_where_it_fails_with_some_probability():
    assert broken(read_claim("X**2 >= X", ["normal(X, 0, 1)"])).certified
    assert broken(read_claim("(X - 1)**2 > 0", ["normal(X, 0, 1)"]), 0.01) is None


def test_a_bound_on_a_cumulant_function_is_fitted_tightly():
    A = space("A")
    Z, W, z, w = n.random("Z", A), n.random("W", A), n.point("z", A), n.point("w", A)
    f, psi, (t, s) = n.function("f", A, A), n.function("psi"), n.reals("t s")
    apart = drawn((z, w), law(Z) * law(W))
    given = [s > 0, forall(t <= 0, n.cgf(f(z, w), t, apart) <= psi(-t))]
    gain = s * (E[f(z, w), apart] - E[f(Z, W)]) - psi(s)
    assert "x**2" in broken(lone_claim("halved", given, gain <= n.I(Z, W) / 2), 0.5).values["psi"]
    assert broken(lone_claim("whole", given, gain <= n.I(Z, W)), 0.02) is None


def test_iterates_follow_their_recurrence():
    vector = sequence_sort(REAL)
    W, noise, x = n.random_sequence("W", vector), n.random_sequence("noise", vector), n.sequence("x")
    g, (t, k, T, d) = n.function("g", vector, to=vector), n.integers("t k T d")
    moved = n.lam(k, W[t][k] - g(W[t])[k] + noise[t + 1][k])[1:d]
    given = [
        *(T >= 1, d >= 1, n.iid(noise, T), gaussian_vector(noise[1], 0, 1, d)),
        forall(x, squared_norm(g(x), d) <= 1),
        forall(t, n.almost_surely(equal(W[t + 1], moved)), where=[t >= 0, t < T]),
    ]
    assert broken(lone_claim("walk", given, n.Var(W[T][1]) <= T / 2)).certified
    assert search_for(lone_claim("walk", given, n.Var(W[T][1]) >= 1)).glance(PATIENCE).trials >= ENOUGH


@pytest.mark.parametrize(
    "side", ["sup(min(1, integral(t/x, (x, 1, oo))), (t, 1, 2))", "inf(integral(x**(-t), (x, 1, oo)), (t, 0, 2))"]
)
def test_an_integral_that_diverges_under_a_supremum_is_undefined(side):
    found = search_for(read_claim(f"{side} = 1", [])).screen(PATIENCE)
    assert (found.counterexample, found.undefined.why) == (None, "the integral diverges")
