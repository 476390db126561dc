"""The rules for derivatives, continuity and intervals accept what is so, and reject what is nearly so."""

import mpmath
import pytest

from symbolic_bounds.kernel.checker import check
from symbolic_bounds.kernel.proofs import Proof, Rejected
from symbolic_bounds.kernel.rules.derivatives import continuity_conditions, derivative_at
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.operators import FUNCTIONS
from symbolic_bounds.language.terms import ZERO, as_term, node
from symbolic_bounds.numerics.evaluate import evaluate

x, y, a = n.reals("x y a")
f = n.function("f")


def accepts(rule, conclusion, premises, data=()):
    proof = Proof(rule, conclusion, [Proof("assume", premise) for premise in premises], data)
    try:
        check(proof, premises, conclusion, {})
    except Rejected:
        return False
    return True


def derivative(body, point=y):
    slope = expand(n.diff(body, x, point))
    return slope, *derivative_at(*slope.args)


SMOOTH = [
    name for name, record in FUNCTIONS.items() if (record.derivative or record.definition) and name != "factorial"
]
BODIES = [node(name, x**2 + x / 4, *([1 - x] if name == "kl" else [])) for name in SMOOTH] + [
    x**x,
    2**x / (1 + x),
    (x - 1) ** 3 * (x - 2) ** -2,
    abs(1 - 5 * x),
    n.minimum(x, x**2) + n.maximum(n.exp(x), 3 * x),
    x * n.floor(5 * x),
    n.diff(a**3 * n.log(a), a, 2 * x),
]


@pytest.mark.parametrize("body", BODIES, ids=repr)
def test_a_derivative_is_the_slope_of_a_short_chord(body):
    _, value, conditions = derivative(body)
    assert all(evaluate(condition, {"y": as_term(0.375).data}) for condition in conditions)
    here, step = as_term(0.375).data, as_term(1e-9).data
    with mpmath.workdps(40):
        rise = evaluate(body, {"x": here + step}) - evaluate(body, {"x": here - step})
        assert float(evaluate(value, {"y": here})) == pytest.approx(float(rise) / 2e-9, rel=1e-7)


@pytest.mark.parametrize(
    ("body", "point"),
    [
        (abs(x), 0),
        (n.sqrt(x), 0),
        (x ** as_term(1.5), 0),
        (n.xlogx(x), 0),
        (n.h2(x), 1),
        (n.maximum(x, 1), 1),
        (n.floor(x), 2),
        (x / x, 0),
        (0 * n.log(x), -1),
        (x**x, -1),
        (x + n.log(0), 1),
        (n.diff(abs(a), a, x), 0),
    ],
    ids=repr,
)
def test_no_derivative_at_a_kink_or_an_end(body, point):
    slope, value, conditions = derivative(body, as_term(point))
    assert not all(evaluate(condition, {}) for condition in conditions)
    assert not accepts("derivative", n.equal(slope, value), [])


def test_a_derivative_needs_each_condition_and_its_own_value():
    slope, value, conditions = derivative(n.log(x) / (x - 1) + f(2 * x))
    assert accepts("derivative", n.equal(slope, value), conditions)
    assert not accepts("derivative", n.equal(slope, value + 1), conditions)
    for left_out in conditions:
        assert not accepts("derivative", n.equal(slope, value), [c for c in conditions if c != left_out])


@pytest.mark.parametrize("body", [1 / x, n.log(x), n.floor(x), f(x), n.indicator(x > 0), ZERO**x, x**a], ids=repr)
def test_continuity_is_not_free(body):
    claim = expand(node("continuous", n.lam(x, body), 0, 1))
    *ends, pointwise = continuity_conditions(claim)
    assert accepts("continuity", claim, [*ends, pointwise])
    assert not accepts("continuity", claim, ends)


def bisected(depth):
    return (0, bisected(depth - 1), bisected(depth - 1)) if depth else ()


BOX = [ZERO <= x, x <= 2]


def test_subdivision_accepts_a_fine_enough_cover():
    claim = 2.7 * x < n.exp(x)
    assert accepts("subdivision", claim, BOX, (bisected(6),))
    assert not accepts("subdivision", claim, BOX, (bisected(1),))


@pytest.mark.parametrize(
    ("claim", "bounds"),
    [
        (2.72 * x < n.exp(x), BOX),
        (n.e * x < n.exp(x), BOX),
        (ZERO < 1 + 0 / (x - 1), BOX),
        (ZERO < 9 + n.sqrt(x - 1), BOX),
        (ZERO < 1 + 2 * (x - 1) ** 2 - 1.001 * n.floor(x), BOX),
        (x < y, BOX),
        (x < 3, [ZERO <= x, y <= 2]),
        (x < 3, [ZERO <= x, x <= y]),
        (x < 3, [ZERO <= x, n.unequal(x, 2)]),
        (x < 3, BOX[:1]),
        (n.equal(x, 3), BOX),
    ],
    ids=repr,
)
def test_subdivision_rejects(claim, bounds):
    assert not accepts("subdivision", claim, bounds, (bisected(7),))
