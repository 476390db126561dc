"""The kernel trusts the records, so every field of each is checked against the evaluator, which never reads them."""

from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import mpmath
import pytest
import sympy

from symbolic_bounds.kernel.algebra.enclosures import ball, precision
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.errors import InputError
from symbolic_bounds.language.operators import FUNCTIONS, LAWS
from symbolic_bounds.language.sympy_bridge import from_sympy, to_sympy
from symbolic_bounds.language.terms import as_term, node
from symbolic_bounds.numerics.evaluate import evaluate
from symbolic_bounds.readers.plain import read_term
from tests.operators import tables

POINTS = sorted([Fraction(1, 100), *(Fraction(k, 4) for k in (-14, -8, -6, -4, -3, -1, 0, 1, 2, 3, 4, 6, 8, 12, 18))])
FEW = [Fraction(k, 4) for k in (-8, -2, 0, 1, 2, 4, 12)]
STEP = Fraction(1, 10**12)
x = n.real("x")


@cache
def value(term):
    """None where it is undefined."""
    try:
        return evaluate(term, digits=30)
    except InputError as error:
        if "undefined" not in str(error):
            raise
        return None


def close(a, b, tolerance=1e-20):
    return abs(a - b) <= tolerance * (1 + abs(b))


def call(record, *point):
    return node(record.name, *point)


def points_of(record):
    grid = [(each,) for each in POINTS] if record.arity == 1 else product(FEW, repeat=record.arity)
    return [tuple(map(as_term, point)) for point in grid]


def inside(record):
    return [point for point in points_of(record) if all(map(value, record.domain(*point)))]


def on_branch(record):
    return [point for point in inside(record) if all(map(value, record.branch(point[0])))]


def check_domain(record):
    for point in points_of(record):
        is_exception = record.name == "kl" and value(point[1]) in (0, 1)
        assert is_exception or (value(call(record, *point)) is not None) == (point in inside(record)), point


def check_values(record):
    for point in inside(record):
        y, rationals = call(record, *point), [expand(each).data for each in point]
        assert not record.definition or close(value(record.definition(*point)), value(y)), point
        assert (exact := record.exact(*rationals)) is None or close(value(as_term(exact)), value(y)), point
        assert not record.positive or value(y) > 0, point
        if record.ball:
            with precision(128):
                assert close(mpmath.mpf(record.ball(*map(ball, rationals)).mid()), value(y), 1e-14), point
        if record.successor and rationals[0] > 0:
            assert close(value(record.successor(y, *point)), value(call(record, point[0] + 1))), point
        if record.parity:
            assert close(value(record.parity * call(record, -point[0])), value(y)), point


def check_bounds(record):
    for point in inside(record):
        for bound in record.bounds(call(record, *point), *point):
            assert all(value(part) is not None for part in bound.subterms() if part.sort.is_numeric), bound
            assert close(*map(value, bound.args)) if bound.op == "eq" else value(bound), bound


def check_derivative(record):
    for (at,) in inside(record) if record.derivative else ():
        if value(call(record, at - STEP)) is not None:
            chord = (call(record, at + STEP) - call(record, at - STEP)) / (2 * STEP)
            assert close(value(chord), value(record.derivative(at)), 1e-12), at


def check_continuity(record):
    for point in inside(record) if record.continuous else ():
        for side in (STEP, -STEP):
            near = value(call(record, point[0] + side, *point[1:]))
            assert near is None or close(near, value(call(record, *point)), 1e-5), point


def check_slope(record):
    points = on_branch(record) if record.slope else []
    for (a,), (b,) in pairwise(points):
        assert record.slope * value(call(record, b) - call(record, a)) > 0, (a, b)


def check_curvature(record):
    for first, last in pairwise(on_branch(record) if record.curvature else []):
        middle = call(record, *((a + b) / 2 for a, b in zip(first, last, strict=True)))
        assert record.curvature * value(call(record, *first) + call(record, *last) - 2 * middle) >= -1e-20, first


def check_limits(record):
    for sign, limit in zip((-1, 1), record.limits, strict=True):
        if limit is not None:
            far, end = value(call(record, sign * Fraction(2 * 10**6 + 1, 2))), value(limit)
            assert far * mpmath.sign(end) > 10 if mpmath.isinf(end) else close(far, end, 1e-5), sign


def parameters_of(record, valid=True):
    grid = product((Fraction(-1, 2), 0, Fraction(1, 3), 1, 2), repeat=len(record.parameters))
    return [each for each in (tuple(map(as_term, point)) for point in grid) if value(record.valid(*each)) == valid]


def mean(record, parameters, body):
    return n.E[body, n.drawn(x, call(record, *parameters))]


def check_valid(record):
    for valid in (True, False):
        assert all((value(mean(record, each, x)) is not None) == valid for each in parameters_of(record, valid))


def check_weights(record):
    for parameters, power in product(parameters_of(record)[1::4], range(4)):
        if record.density:
            ends = [value(as_term(end)) for end in record.interval(*parameters)]
            cuts = sorted({*ends, *(cut for cut in map(value, parameters) if ends[0] < cut < ends[1])})  # at any kink
            weighted = sympy.lambdify("x", to_sympy(x**power * record.density(x, *parameters)), "mpmath")
            total = mpmath.quad(weighted, cuts)
        elif record.masses:
            total = sum(value(point**power * mass) for point, mass in record.masses(*parameters).items())
        else:
            total = sum(value(record.series(as_term(k**power), as_term(k), *parameters)) for k in range(30))
        assert close(total, value(mean(record, parameters, x**power)), 1e-9), (parameters, power)


def check_support(record):
    for parameters in parameters_of(record)[1::4] if record.support else ():
        assert value(n.almost_surely(record.support(x), n.drawn(x, call(record, *parameters))))


def check_cumulants(record):
    parameters, t = parameters_of(record)[-1], as_term(Fraction(1, 5))
    if record.cumulants:
        tilted = evaluate(n.log(mean(record, parameters, n.exp(t * x))), digits=10)
        assert close(value(record.cumulants(t, *parameters)), tilted, 1e-8)


OF_FUNCTIONS = (
    *(check_domain, check_values, check_bounds, check_derivative),
    *(check_continuity, check_slope, check_curvature, check_limits),
)
OF_LAWS = (check_valid, check_weights, check_support, check_cumulants)
RECORDS = FUNCTIONS | LAWS


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_agrees_with_the_evaluator(name):
    for check in OF_LAWS if name in LAWS else OF_FUNCTIONS:
        check(RECORDS[name])


@pytest.mark.parametrize(
    ("check", "name", "fault"),
    [
        (check_domain, "log", {"domain": lambda x: [x >= 0]}),
        (check_values, "cosh", {"definition": lambda x: (n.exp(x) - n.exp(-x)) / 2}),
        (check_values, "atan", {"ball": lambda x: x.tanh()}),
        (check_values, "cos", {"exact": lambda x: None if x else 0}),
        (check_values, "cos", {"parity": -1}),
        (check_values, "sinh", {"positive": True}),
        (check_values, "Gamma", {"successor": lambda y, x: (x + 1) * y}),
        (check_bounds, "cos", {"bounds": lambda y, x: [y < 1]}),
        (check_bounds, "exp", {"bounds": lambda y, x: [(x <= 0) | (y > n.log(x))]}),
        (check_derivative, "cos", {"derivative": n.sin}),
        (check_continuity, "floor", {"continuous": True}),
        (check_slope, "Gamma", {"slope": 1, "branch": lambda x: [x > 0]}),
        (check_curvature, "atan", {"curvature": -1}),
        (check_limits, "erf", {"limits": (None, n.oo)}),
        (check_limits, "atan", {"limits": (n.pi / 2, None)}),
        (check_valid, "poisson", {"valid": lambda m: m >= 0}),
        (check_weights, "exponential", {"density": lambda x, r: n.exp(-x / r) / (r + 1)}),
        (check_weights, "exponential", {"interval": lambda r: (1, n.oo)}),
        (check_weights, "bernoulli", {"masses": lambda p: {0: p, 1: 1 - p}}),
        (check_weights, "poisson", {"series": lambda y, k, m: y * m**k / n.factorial(k)}),
        (check_support, "poisson", {"support": lambda x: x > 0}),
        (check_cumulants, "normal", {"cumulants": lambda t, m, v: m * t + v * t**2}),
    ],
)
def test_a_planted_fault_is_found(check, name, fault):
    with pytest.raises(AssertionError):
        check(RECORDS[name]._replace(**fault))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_keeps_its_meaning_in_text_and_in_sympy(name):
    record = FUNCTIONS[name]
    term = call(record, *n.reals("x y")[: record.arity])
    assert all(read_term(repr(term).replace(name, word)) == term for word in (name, *record.aliases))
    assert callable(record.sympy) or from_sympy(to_sympy(term)) == term
    at = call(record, *[Fraction(3, 8), Fraction(1, 4)][: record.arity])
    assert close(float(to_sympy(at)), value(at), 1e-12)


def test_the_docs_show_the_records():
    assert tables.PAGE.read_text(encoding="utf-8") == tables.page(), "run `python -m tests.operators.tables`"
