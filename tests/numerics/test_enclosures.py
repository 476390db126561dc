"""The certifying system: its enclosures hold the truth, and what it cannot tell it does not claim."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbolic_bounds.numerics.evaluation.evaluator import Evaluator
from symbolic_bounds.numerics.models.user_values import Given
from symbolic_bounds.numerics.systems.arithmetic import Undecided, Undefined
from symbolic_bounds.numerics.systems.exact import Exact, ball
from symbolic_bounds.readers.plain import read_claim, read_term


def certified(term, values=None):
    N = Exact()
    with N.precision():
        try:
            return Evaluator(N, Given(values or {}, term.free), probabilistic=False).value(term)
        except Undecided:
            return None


def encloses(written, closed_form, values=None):
    value, truth = (certified(read_term(text), values) for text in (written, closed_form))
    with Exact().precision():
        return (
            value is not None and ball(value).overlaps(ball(truth)) and ball(value).rad() < (abs(ball(truth)) + 1) / 50
        )


@pytest.mark.parametrize(
    ("written", "closed_form"),
    [
        ("integral(exp(-(x - 100)**2), (x, -oo, oo))", "sqrt(pi)"),
        ("integral(sqrt(x), (x, 1, 4))", "14/3"),
        ("integral(3*sqrt(1 - x)*log(1 - x), (x, 0, 1))", "-4/3"),
        ("integral(1/sqrt(abs(x)), (x, -1, 4))", "6"),
        ("integral(floor(x), (x, 0, 7/2))", "9/2"),
        ("integral(Q(x), (x, 0, oo))", "1/sqrt(2*pi)"),
        ("integral(exp(-exp(x) + x), (x, -oo, oo))", "1"),
        ("sum(1/k**2, (k, 1, oo))", "pi**2/6"),
        ("sum((-1)**(k + 1)/k, (k, 1, oo))", "log(2)"),
        ("sum(exp(-300)*300**k/factorial(k), (k, 0, oo))", "1"),
        ("product(1 - 1/k**2, (k, 2, oo))", "1/2"),
        ("sup(2*exp(-10**6*(x - 5/13)**2), (x, 0, 1))", "2"),
        ("inf(x*log(x), (x, 0, oo))", "-1/e"),
        ("limit(log(x)/x**0.01, (x, oo))", "0"),
        ("limit(t*exp(t**2/2)*Q(t), (t, oo))", "1/sqrt(2*pi)"),
        ("limit(factorial(n)**(1/n)/n, (n, oo))", "1/e"),
        ("limit(x*sin(1/x), (x, 0))", "0"),
        ("limit(atan(x) + erf(-x), (x, oo))", "pi/2 - 1"),
    ],
)
def test_enclosures_hold_the_closed_form(written, closed_form):
    assert encloses(written, closed_form)


@settings(derandomize=True, max_examples=12, deadline=None, database=None)
@given(*[st.fractions(Fraction(1, 4), 6, max_denominator=8)] * 2)
def test_families_of_enclosures(a, b):
    for written, closed_form in (
        ("integral(x**(a - 1)*exp(-b*x), (x, 0, oo))", "Gamma(a)/b**a"),
        ("integral(min(a, x)*exp(-b*x), (x, 0, oo))", "(1 - exp(-a*b))/b**2"),
        ("sup(x**a*exp(-b*x), (x, 0, oo))", "(a/(b*e))**a"),
        ("sum(k*exp(-a*k), (k, 1, oo))", "exp(a)/(exp(a) - 1)**2"),
        ("limit((1 + a/x)**(b*x), (x, oo))", "exp(a*b)"),
        ('limit((1 - cos(a*x))/(x*sinh(b*x)), (x, 0, "+"))', "a**2/(2*b)"),
    ):
        assert encloses(written, closed_form, {"a": a, "b": b}), written


@pytest.mark.parametrize(
    "written",
    [
        "integral(x/(1 + x**2), (x, -oo, oo))",
        "integral(1/x**2, (x, -1, 2))",
        "integral(1/(x*log(x)), (x, 2, oo))",
        "integral(log(x - 1), (x, 0, 2))",
        "sum(1/(k - 3) - 1/(k - 2), (k, 1, oo))",
        "sup(log(x), (x, -1, 1))",
        "limit(1/x, (x, 0))",
    ],
)
def test_certainly_undefined(written):
    with pytest.raises(Undefined):
        certified(read_term(written))


@pytest.mark.parametrize(
    "written",
    [
        "limit(sin(x), (x, oo))",
        "limit(x - floor(x), (x, oo))",
        "sup(1/(x**2 - 2), (x, 0, 2))",
        "integral(sin(x), (x, 0, oo))",
        "1/(sqrt(2)*sqrt(3) - sqrt(6))",
        "1/indicator(log(e) = 1)",
    ],
)
def test_no_value_is_claimed_without_proof(written):
    assert certified(read_term(written)) is None


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("floor(erf(3)) = 0", True),
        ("exp(2**(-40)) <= 1 + 2**(-40)", False),
        ("sin(1)**2 + cos(1)**2 != 1", None),
        ("sin(1)**2 + cos(1)**2 < 1 or 1 < 2", True),
        ("sup(t/(1 + t), (t, 0, oo)) < 1", False),
        ("inf(x + 1/x, (x, 0, oo)) > 2", False),
        ("forall(t > 0, log(cosh(t)) <= t**2/2)", True),
        ("forall(t > 0, log(cosh(t)) <= t**2/2.000001)", False),
        ("forall(t > 0, log(t) <= 2*sqrt(t))", True),
    ],
)
def test_three_valued_statements(claim, truth):
    assert certified(read_claim(claim, []).claim) is truth


@pytest.mark.parametrize(
    "claim", ["forall(t > 0, 2*exp(-10**20*(t**3 + t - 7)**2) <= 1)", "forall(t > 0, log(t) <= 10**5 + 1/t)"]
)
def test_a_violation_between_or_beyond_the_samples_is_never_passed(claim):
    assert certified(read_claim(claim, []).claim) is not True


@pytest.mark.parametrize(("proxy", "truth"), [("0.2165", True), ("0.216", False), ("0.16", False)])
def test_a_variance_proxy_is_certified_for_every_t(proxy, truth):
    """The best proxy of a Bernoulli(1/5) variable is 0.21640..., and its variance is 0.16."""
    claim = read_claim(f"subgaussian(X, {proxy})", ["random(X)"]).claim
    assert certified(claim, {"X": {0: "4/5", 1: "1/5"}}) is truth
