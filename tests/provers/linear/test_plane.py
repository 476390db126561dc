"""The reason `directly`, the methods that angles need, and near misses of the facts on the plane."""

from dataclasses import replace

import pytest

import symbolic_bounds as sb
from derivations.bzv._plane.angles import angle_reduced, angle_wrapped
from derivations.bzv._plane.normal_points import rayleigh_mean
from derivations.bzv.process import bound, error, information, law, phase
from symbolic_bounds import E, cos, drawn, equal, finite, forall, integral, normal_point, pi, use
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language.statements import Step, hypotheses
from symbolic_bounds.library import catalogue
from tests.numerics.plane_instances import LEMMAS, at_instance

a, b, t, v, x, y = sb.reals("a b t v x y")
P, X = sb.distribution("P"), sb.random("X")


def attempt(claim, given=(), *reasons, **points):
    cited = (use("directly", **points), *map(use, reasons)) if reasons or points else ()
    return prove_step(Step("step", hypotheses(given), claim, reasons=cited), 0.5)


WRAPPED = cos(sb.wrapped(x))


@pytest.mark.parametrize(
    ("claim", "wrong", "reasons", "points"),
    [
        (equal(2 * WRAPPED, cos(x) + cos(x)), equal(2 * WRAPPED, cos(x)), [angle_wrapped], {}),
        (forall(x, WRAPPED <= cos(x)), forall(x, WRAPPED < cos(x)), [angle_wrapped], {"at": x}),
        (
            equal(1 - E[WRAPPED, drawn(x, P)], 1 - E[cos(x), drawn(x, P)]),
            equal(1 - E[WRAPPED, drawn(x, P)], 2 - E[cos(x), drawn(x, P)]),
            [angle_wrapped],
            {"at": x},
        ),
        (
            equal(integral(sb.wrapped(x), (x, 0, 6)), integral(x, (x, 0, 6))),
            equal(integral(sb.wrapped(x), (x, 0, 7)), integral(x, (x, 0, 7))),
            [use(angle_reduced, y=x, k=0)],
            {"at": x},
        ),
    ],
)
def test_directly_uses_its_reasons_and_no_more(claim, wrong, reasons, points):
    found = attempt(claim, [], *reasons, **points)
    assert (found.proved, found.message) == (True, "")
    assert not attempt(wrong, [], *reasons, **points).proved


def test_directly_keeps_the_conditions_of_a_reason():
    claim = equal(E[sb.sqrt(x**2 + y**2), drawn((x, y), normal_point(0, 0, v))], sb.sqrt(pi * v / 2))
    assert attempt(claim, [v > 0], rayleigh_mean).proved
    assert not attempt(claim, [v >= 0], rayleigh_mean).proved


@pytest.mark.parametrize(
    ("reasons", "points", "message"),
    [
        ([], {"at": x + 1}, "takes names for the bound points"),
        ([], {"at": sb.integer("k")}, "is of sort real"),
        ([use("law_transfer", U=X)], {}, "a name without a value stands for itself"),
    ],
)
def test_directly_explains_a_wrong_call(reasons, points, message):
    assert message in attempt(forall(x, x**2 >= 0), [], *reasons, **points).message


@pytest.mark.parametrize(
    ("term", "wrong"),
    [
        (sb.if_else(x > 0, sb.log(x), 0) + 1, sb.if_else(x >= 0, sb.log(x), 0) + 1),
        (cos(sb.phase(x, y)), cos(sb.if_else(x < y, 1 / (y + x), 0))),
        (normal_point(a, b, v**2 + 1), sb.normal(X, a, 1).args[1] * sb.normal(X, b, v**2).args[1]),
    ],
)
def test_finiteness_of_a_guarded_formula_and_of_a_product_law(term, wrong):
    assert attempt(finite(term)).proved
    assert not attempt(finite(wrong)).proved


@pytest.mark.parametrize(
    ("point", "angle"), [((2, 0), 0), ((0, 0), 0), ((1, 1), 1), ((0, 3), 2), ((-1, 0), 4), ((1, -1), 7)]
)
def test_the_phase_in_eighths_of_a_turn(point, angle):
    assert float(sb.evaluate(sb.phase(*point) * 4 / pi, {}, 20)) == pytest.approx(angle)


@pytest.mark.parametrize("name", ["bzv.plane.plane_phase", "bzv.plane.plane_rotation", "polar_coordinates_swapped"])
def test_an_instance_notices_an_error_of_two_percent(name):
    fact = (catalogue.facts() | LEMMAS)[name]
    left, right = fact.claim.args
    larger = right.with_args([right.args[0].with_args([right.args[0].args[0] * 51 / 50]), *right.args[1:]])
    assert at_instance(replace(fact, claim=equal(left, larger))).obstacle.startswith("FAILS")


@pytest.mark.parametrize(
    ("theorem", "hypothesis"),
    [
        (error.normal_loss, error.unit),
        (law.infinite, law.epsilon > 0),
        (law.joint, law.n >= 2),
        (information.radial_form, law.sampled[2]),
        (bound.noisy_bound, law.noisy[-1]),
    ],
)
def test_a_result_on_the_circle_needs_its_hypothesis(theorem, hypothesis):
    step = theorem.derivation().conclusion
    assert hypothesis in step.given
    assert not prove_step(replace(step, given=tuple(h for h in step.given if h != hypothesis)), 0.5).proved


def test_the_density_of_the_phase_peaks_at_the_point():
    ahead, behind = (sb.evaluate(phase.f, {"n": 3, "r": 2, "phi": angle}, 15) for angle in (0, "pi"))
    assert ahead > 1 / 6.28 > behind > 0
