"""Each way of proving a scalar claim finds a proof, and finds none for a claim that just fails."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.statements import Step
from symbolic_bounds.language.terms import as_term
from symbolic_bounds.numerics.evaluate import evaluate
from symbolic_bounds.provers.scalar.differentiation import derivative_term
from symbolic_bounds.provers.scalar.equations import solve_for, stationary_points
from symbolic_bounds.readers.plain import read_claim

AMPLE, BRIEF = 60, 0.7
x, a, b = n.reals("x a b")

# A claim, its hypotheses, and a replacement in either that makes it false or undefined.
CASES = {
    "derivative": ("diff(x**a, x) = a*x**(a-1)", "x > 0", ("x > 0", "x >= 0")),
    "kink": ("diff(abs(x), x) = 1", "x > 0", ("x > 0", "x >= 0")),
    "anchor": ("(1+u)*log(1+u) - u >= u**2/(2+2*u/3)", "u >= 0", ("2*u/3", "0.66*u")),
    "strict": ("atan(x) < x", "x > 0", ("x > 0", "x >= 0")),
    "parameters": ("p*log(p/q) + (1-p)*log((1-p)/(1-q)) >= 2*(p-q)**2", "0 < p < 1; 0 < q < 1", ("2*(", "2.001*(")),
    "two ends": ("s <= 2*log(1+s)", "0 <= s <= 2.5", ("2.5", "2.513")),
    "intervals": ("log(1-r) >= -r - r**2", "r <= 0.68", ("0.68", "0.684")),
    "limit": ("atan(x) > pi/2 - 1/x", "x > 0", ("1/x", "0.999/x")),
    "library": ("exp(-x)*(1+x) <= 1", "", ("<=", "<")),
    "logarithms": ("(1 - x/n)**n <= exp(-x)", "n >= 1; 0 <= x <= n", ("exp(-x)", "exp(-1.001*x)")),
    "zero base": ("(x+y)**s <= x**s + y**s", "x >= 0; y >= 0; 0 < s <= 1", ("s <= 1", "s <= 1.001")),
    "threshold": ("g**H <= eps", "0 < g < 1; 0 < eps < 1; H >= log(1/eps)/(1-g)", ("H >= log", "H >= 0.99*log")),
    "contrapositive": ("x <= 2*a*log(2*a)", "a >= 1; x > 0; x <= a*log(x)", ("2*a*log(2*a)", "a*log(2*a)")),
    "integers": ("2**n >= 1 + n", "integer(n); n >= 0", ("integer(n); ", "")),
    "branches": ("exp(s*max(x, y)) = max(exp(s*x), exp(s*y))", "s > 0", ("s > 0", "s > -1")),
    "identity": ("atan(x) + atan(1/x) = pi/2", "x > 0", ("x > 0", "x != 0")),
    "apart": ("exp(x) != x", "", ("!= x", "!= 3*x")),
    "one side": ("0 < (y+z+1)**55 - (x+z+w)**33", "0 < x < y; z > 0; 0 < w < 1", ("y+z+1", "y+z+w")),
    "floor": ("floor(erf(30)) = 0", "", ("= 0", "= 1")),
    "supremum": ("sup(l*x + log(1-l), (l, 0, 1)) = x - 1 - log(x)", "x >= 1", ("x >= 1", "x >= 0.99")),
    "at an end": ("inf((y + t**2/2)/t, (t, 0, oo)) = sqrt(2*y)", "y >= 0", ("oo", "1000")),
    "not reached": ("sup(t/(1+t), (t, 0, oo)) <= 1", "", ("<=", "<")),
    "indicator": ("log2(1 + exp(-m)) >= indicator(m <= 0)", "", ("m <= 0", "m <= 0.01")),
    "tangent": ("n >= a*log(n)", "a > 0; n > 0; n >= 2*a*log(a)", ("2*a*log", "a*log")),
    "at a kink": ("sup(min(n*t, 1/t), (t, 0, oo)) = sqrt(n)", "n > 0", ("oo", "1")),
    "good point": ("inf(exp(-l*t)*cosh(l), (l, 0, oo)) <= exp(-t**2/2)", "t > 0", ("t > 0", "t > -1")),
}


def proved(claim, hypotheses, seconds):
    return prove_step(read_claim(claim, [part for part in hypotheses.split("; ") if part]), seconds).proved


@pytest.mark.parametrize("name", CASES)
def test_a_true_claim_is_proved(name):
    claim, hypotheses, _ = CASES[name]
    assert proved(claim, hypotheses, AMPLE)


@pytest.mark.parametrize("name", CASES)
def test_its_near_miss_is_not(name):
    claim, hypotheses, change = CASES[name]
    changed = claim.replace(*change), hypotheses.replace(*change)
    assert changed != (claim, hypotheses)
    assert not proved(*changed, BRIEF)


def test_convexity_is_told_from_concavity():
    logarithm = n.lam(x, n.log(x))
    assert prove_step(Step("shape", (), n.concave(logarithm, 0)), AMPLE).proved
    assert not prove_step(Step("shape", (), n.convex(logarithm, 0)), BRIEF).proved


VALUES = {"a": as_term(0.75).data, "b": 3}


@pytest.mark.parametrize(
    "difference",
    [a * x - b, x**2 - a * x - b, n.exp(a * x) - b, n.log(x / (1 - x)) - a, n.sqrt(x + a) - x + b, b / x**a - x],
    ids=repr,
)
def test_solve_for_finds_a_root(difference):
    roots = solve_for(difference, x)
    values = [n.lam(x, difference)(root) for root in roots]
    assert any(evaluate(n.defined(value), VALUES) and abs(evaluate(value, VALUES)) < 1e-30 for value in values)


@pytest.mark.parametrize("body", [a / x + b * x, a * x - n.log(1 + b * n.exp(x)), x**a * n.exp(-b * x)], ids=repr)
def test_stationary_points_are_flat(body):
    slope = n.lam(x, derivative_term(body, x))
    points = stationary_points(body, x)
    assert points
    assert all(abs(evaluate(slope(point), VALUES)) < 1e-30 for point in points)


def test_an_unknown_function_has_no_formal_derivative():
    assert derivative_term(n.function("f")(x) * x, x) is None


TERMS = st.recursive(
    st.sampled_from([x, x, as_term(1), as_term(2)]),
    lambda inner: st.one_of(
        st.builds(lambda f, u: f(u), st.sampled_from([n.exp, n.atan, n.sqrt, lambda u: n.log(1 + u)]), inner),
        st.builds(lambda u, v: u + v, inner, inner),
        st.builds(lambda u, v: u * v, inner, inner),
    ),
    max_leaves=3,
)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(TERMS, TERMS)
def test_what_is_proved_holds_at_sample_points(left, right):
    if prove_step(Step("random", (x >= 0, x <= 1), left <= right), 0.3).proved:
        for point in (0, 0.001, 0.3, 0.7, 1):
            assert evaluate(right - left, {"x": as_term(point).data}) > -1e-30
