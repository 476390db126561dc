"""Orders of growth, from both lanes."""

import pytest

import symbolic_bounds as sb
from symbolic_bounds.reports.typeset.formulas import to_latex


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("big_o(3*n**2 + a*n + 5000, n**2, n)", [], "proved"),
        ("big_o(n**2*log(n), n**2, n)", [], "refuted"),
        ("big_o(L/T + s*sqrt(L/T), 1/sqrt(T), T)", ["L > 0", "integer(T)", "T >= 1"], "proved"),
        ("big_o(L/T + s*sqrt(L/T), 1/T, T)", ["L > 0", "integer(T)", "T >= 1"], "refuted"),
        ("big_o(a*n*sin(n), n, n)", [], "proved"),
        ("big_o(sum(1/k, (k, 1, n)), log(n), n)", ["integer(n)"], "proved"),
        ("big_o(u[n], 1/n, n)", ["sequence(u)", "forall(k >= 1, abs(u[k]) <= 3/k)"], "proved"),
        ("big_omega(sqrt(n), log(n)**2, n)", [], "proved"),
        ("big_theta(log(n**2 + 1), log(n), n)", [], "proved"),
        ("big_theta(n, n*log(n), n)", [], "refuted"),
        ("lesssim((a + b)**2, a**2 + b**2)", [], "proved"),
        ("lesssim(5000*sqrt(d/n), sqrt(d/n) + d/n)", ["d >= 1", "n >= 1"], "proved"),
        ("lesssim(d/n, sqrt(d/n))", ["1 <= d <= n"], "proved"),
        ("lesssim(d/n, sqrt(d/n))", ["d >= 1", "n >= 1"], "refuted"),
        ("lesssim(log(1/delta), 1)", ["0 < delta < 1"], "refuted"),
        ("lesssim(a, c)", ["lesssim(a, b)", "lesssim(b, c)"], "proved"),
    ],
)
def test_a_rate_has_its_meaning(claim, given, verdict):
    assert sb.prove(claim, given).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("a <= b", ["lesssim(a, b)"]),
        ("lesssim(b, a)", ["lesssim(a, b)"]),
        ("lesssim(x, -x)", ["x > 0"]),
        ("not lesssim(2*x, x)", ["x > 0"]),
        ("big_o(u[n], 1/n, n)", ["sequence(u)", "forall(k >= 1, u[k] <= 3/k)"]),
    ],
)
def test_a_near_miss_is_not_proved(claim, given):
    assert sb.prove(claim, given, timeout=1).verdict != "proved"


def test_a_path_must_stay_within_the_hypotheses():
    assert sb.prove("lesssim(exp(x), 1)", ["x <= 30"], timeout=1).verdict != "refuted"


def test_the_path_and_the_constant_are_shown():
    assert "grows without bound" in sb.prove("lesssim(x**2, x)", ["x >= 1"]).message
    assert "<= 2*" in sb.prove("lesssim((a + b)**2, a**2 + b**2)").read_as


def test_a_name_that_grows_cannot_be_tied_to_a_fixed_one():
    with pytest.raises(sb.InputError, match="grows while"):
        sb.prove("big_o(m, 1, n)", ["m = 2*n"])


def test_rates_are_printed():
    n = sb.integer("n")
    assert repr(sb.big_theta(n**2, n, n)) == "big_theta(n**2, n, n)"
    assert r"\Theta" in to_latex(sb.big_theta(n**2, n, n)) and r"\lesssim" in to_latex(sb.lesssim(n, n**2))
