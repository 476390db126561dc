"""The tool writes the next line."""

import pytest
import sympy

import symbolic_bounds as sb
from symbolic_bounds import E, InputError, Pr, Theorem, exp, legendre_dual, log, solve_for, sqrt

t, v, c, y, n, eta, delta, alpha, J = sb.reals("t v c y n eta delta alpha J")
X = sb.random("X")


def same_value(left, right, **values):
    return abs(sb.evaluate(left, values) - sb.evaluate(right, values)) < 1e-40


def all_proved(theorem):
    return set(sb.check(theorem, timeout=30).summary) == {"proved"}


def test_the_subgamma_inverse_dual_is_derived_and_proved():
    theorem = legendre_dual(v * t**2 / (2 * (1 - c * t)), t, 1 / c, [v > 0, c > 0]).inverse.theorem("subgamma", y)
    assert same_value(theorem.claim.args[1], sqrt(2 * v * y) + c * y, v=3, c=5, y=7)
    assert all_proved(theorem)


def test_a_dual_has_a_proved_closed_form():
    assert same_value(legendre_dual(v * t**2 / 2, t, given=v > 0).closed_form(y), y**2 / (2 * v), v=3, y=5)


def test_a_stated_closed_form_is_checked():
    theorem = legendre_dual(t**2 / 2, t).inverse.theorem("wrong", y, equals=sqrt(y))
    assert sb.check(theorem).results[-1].verdict == "refuted"


def test_with_no_closed_form_there_is_still_a_number():
    inverse = legendre_dual(t**2 / 2 + exp(t) - t - 1, t).inverse
    assert inverse.closed_form(y) is None
    assert 2 < inverse.evaluate(1) < 2.3  # between the inverse duals of t² and 1.3 t²


def test_solving_for_the_sample_size():
    rate = (alpha - 1) / alpha
    threshold = solve_for(exp(rate * (J + log(2) - 2 * n * eta**2)) <= delta, n, [eta > 0, delta > 0, alpha > 1])
    expected = (J + log(2) + log(1 / delta) / rate) / (2 * eta**2)
    assert (threshold.op, threshold.args[0]) == ("ge", n)
    assert same_value(threshold.args[1], expected, J=1, alpha=3, eta="1/10", delta="1/20")


def test_answers_come_in_the_form_of_a_paper():
    assert repr(solve_for(exp(-2 * n * eta**2) <= delta, n, [eta > 0, delta > 0])) == "n >= log(1/delta)/(2*eta**2)"
    theorem = Theorem("bennett", given=[v > 0, y > 0], claim=c <= 1)
    chain = theorem.chain(c, given=t > 0).le(exp(-t * y + v * (exp(t) - 1 - t))).optimise(t)
    assert repr(chain.end) == "exp(y - (y + v)*log(y/v + 1))"
    assert not any(step.note for step in theorem.derivation().steps)


def test_a_threshold_that_is_not_equivalent_is_refused():
    with pytest.raises(InputError, match="no threshold"):
        solve_for(c * n <= 1, n)


def test_a_fact_applies_in_either_direction():
    theorem = Theorem("applied", given=[t > 0, X >= 0], claim=2 * Pr(X >= t) <= 2 * E[X] / t)
    upwards = theorem.chain(2 * Pr(X >= t)).apply("markov")
    downwards = theorem.chain(1 - exp(E[X])).apply("jensen", to=exp(E[X]))
    assert (upwards.relation(), upwards.end) == ("le", 2 * (E[X] / t))
    assert (downwards.relation(), downwards.end) == ("ge", 1 - E[exp(X)])
    assert all_proved(theorem)


def test_a_fact_that_does_not_apply_is_an_error_at_the_authors_line():
    with pytest.raises(InputError, match="applies to no part") as caught:
        Theorem("no", claim=t <= t).chain(Pr(X >= t)).apply("markov")
    assert caught.value.place.file == __file__


def test_optimising_a_parameter():
    theorem = Theorem("best", given=[v > 0, y > 0, sb.forall(t > 0, c <= y / t + t * v)], claim=c <= 2 * sqrt(v * y))
    chain = theorem.chain(c, given=t > 0).le(y / t + t * v).optimise(t)
    assert same_value(chain.end, 2 * sqrt(v * y), v=2, y=3)
    assert all_proved(theorem)


def test_sympy_goes_in_and_comes_out():
    x = sympy.Symbol("x")
    assert sb.prove(sympy.log(1 + x) <= x, [x > -1]).verdict == "proved"
    assert sympy.diff(sb.parse("t^2").to_sympy()).args[0] == 2
