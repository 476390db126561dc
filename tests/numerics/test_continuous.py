"""What no finite model shows: singular laws, missing means, angles of normal points, and rates of tails."""

from math import atan2, pi

import pytest
from mpmath import ncdf

from symbolic_bounds.checking.results import Options, Verdict
from symbolic_bounds.checking.steps.judge import judge_doubted
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.linear.plane import phase
from symbolic_bounds.language.notation import E, Pr, drawn, equal, forall, law
from symbolic_bounds.language.sorts import space
from symbolic_bounds.language.statements import lone_claim
from symbolic_bounds.language.terms import node
from symbolic_bounds.numerics.evaluate import evaluate
from symbolic_bounds.numerics.evaluation import angles
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.counterexamples import Search

PATIENCE = 600  # seconds: effort is counted in operations
POINTS = space("A")
X, Y = n.random("X", POINTS), n.random("Y", POINTS)
a, b, g = n.point("a", POINTS), n.point("b", POINTS), n.function("g", POINTS, POINTS)
x, y, t = n.reals("x y t")
APART = E(g(a, b), drawn((a, b), law(X) * law(Y)))
DOMINATED = node("dominated", law(X, Y), law(X) * law(Y))
PLANE = drawn((x, y), node("normal", 0, 1) * node("normal", 0, 1))


def broken(given, claim, share=0.002):
    search = Search(Problem(given, claim))
    search.screen(PATIENCE, brief=True)
    evidence = search.deepen(PATIENCE, share)
    return evidence.counterexample or evidence.undefined


@pytest.mark.parametrize(
    ("claim", "weak", "strong"),
    [
        (DOMINATED, [], [n.independent(X, Y)]),
        (node("defined", APART), [node("finite", E[g(X, Y)])], [forall(a, forall(b, g(a, b) >= 0))]),
        (node("finite", APART), [node("finite", E[g(X, Y)])], [node("finite", E[g(X, Y)]), n.independent(X, Y)]),
        (node("defined", APART), [DOMINATED], [node("finite", E(abs(g(a, b)), drawn((a, b), law(X) * law(Y))))]),
    ],
)
def test_a_space_may_be_the_line(claim, weak, strong):
    assert broken(weak, claim).values["every space"] == "the real line"
    assert broken(strong, claim) is None


def test_an_integrand_that_is_undefined_on_a_box_has_no_mean():
    assert broken([], E(n.sqrt(x**2 - y**2), PLANE) >= 0).undefined is not None
    assert broken([], E(n.sqrt(x**2 + y**2), PLANE) >= 0) is None


def test_the_angle_of_a_normal_point_has_the_right_law():
    # The upper half-plane, for a shifted and correlated point, and a sector, for a sheared one.
    upper = evaluate(Pr(phase(2 * x + y - 1, 3 * x + 4 * y + 2) < n.pi, PLANE), {}, digits=15)
    assert float(upper) == pytest.approx(float(ncdf(2 / 5)), abs=1e-9)
    sector = evaluate(Pr(phase(x + y, 3 * y) < n.pi / 4, PLANE), {}, digits=15)
    assert float(sector) == pytest.approx(atan2(1, 2) / (2 * pi), abs=1e-9)


def test_only_a_function_of_one_true_phase_is_integrated_over_the_angle():
    assert angles.split(n.lam((x, y), n.cos(phase(x, y)))) is not None
    formula = phase(x, 2 * y).args[0]
    for body in (formula, n.named("bearing", formula)):
        assert angles.split(n.lam((x, y), body))[1] == n.lam((x, y), (x, 2 * y))
    shifted = formula.with_args([*formula.args[:2], n.pi])
    for body in (shifted, x * phase(x, y), phase(x, y) - phase(y, x), n.named("phase", x + y, x, y)):
        assert angles.split(n.lam((x, y), body)) is None


def test_a_wrong_mean_angle_is_refuted():
    assert broken([], equal(E(phase(x, y), PLANE), 3)).certified
    assert broken([], equal(E(phase(x, y), PLANE), n.pi)) is None


def test_a_wrong_rate_shows_in_a_longer_sample():
    S, P = n.random_sequence("S", POINTS), n.distribution("P", POINTS)
    hit, size, k = n.event("hit", POINTS), n.integer("n"), n.integer("k")
    error = n.summation(n.indicator(hit(S[k])), (k, 1, size)) / size - Pr(hit(a), drawn(a, P))
    given = [size >= 1, equal(law(S), P**size), t > 0]
    bound = 2 * n.exp(-2 * size * t**2)
    assert broken(given, Pr(abs(error) > t) <= bound**2, 1 / 15).certified
    assert broken(given, Pr(abs(error) > t) <= bound, 1 / 50) is None


def test_a_hypothesis_about_pairs_of_reals_goes_to_the_kernel():
    f = n.function("f")
    star = forall(x, forall(y, n.implies((x > 0) & (x < y), f(x) <= x / y * f(y))))
    step = lone_claim("slope", [star, t > 0], f(2 * t) <= 2 * f(t))
    assert judge_doubted(step, Options(timeout=60)).verdict == Verdict.REFUTED
