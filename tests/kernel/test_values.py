"""The kernel's tables for signs, order and normal forms, against the numeric lane's values."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbolic_bounds import InputError, evaluate, extended, oo, reals
from symbolic_bounds.kernel.algebra.normal_form import NormalForm
from symbolic_bounds.kernel.algebra.polynomials import TooLarge
from symbolic_bounds.kernel.algebra.smt_encoding import Encoder
from symbolic_bounds.kernel.regularity import regularity
from symbolic_bounds.kernel.rules import signs
from symbolic_bounds.kernel.rules.arithmetic import decide, query
from symbolic_bounds.kernel.rules.monotone import sufficient
from symbolic_bounds.language.binding import substitute
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.terms import as_term, conjunction, node, number

GRID = [-oo, *map(number, (-2, Fraction(-1, 2), 0, Fraction(1, 2), 1, 3)), oo]
x, y = reals("x y")


def holds(statement, values=None):
    return bool(evaluate(statement, values or {}, digits=30))


def class_of(term):
    if not holds(node("defined", term)):
        return signs.UNDEFINED
    value = evaluate(term)
    size = 2 if abs(value) == float("inf") else 1
    return signs.CLASSES[2 + size * ((value > 0) - (value < 0))]


@pytest.mark.parametrize("op", ["add", "mul", "div", "pow", "min", "max", "neg", "abs", "exp", "log"])
def test_signs_contain_the_true_value(op):
    for args in product(GRID, repeat=1 if op in ("neg", "abs", "exp", "log") else 2):
        term = node(op, *args)
        assert signs.Signs().of(term)[0] & class_of(term), term


@pytest.mark.parametrize("relation", ["le", "lt"])
@pytest.mark.parametrize("op", ["add", "mul", "div", "pow", "min", "max"])
def test_monotonicity_holds_at_zeros_and_infinities(op, relation):
    value = {term: evaluate(term) for term in map(expand, GRID)}
    results = {args: evaluate(t) for args in product(value, repeat=2) if holds(node("defined", t := node(op, *args)))}

    def true(condition):
        sides = [value[side] for side in condition.args]
        return abs(sides[0]) < float("inf") if condition.op == "finite" else compare(condition.op, *sides)

    def compare(how, a, b):
        return a <= b if how == "le" else a < b

    met = 0
    for left, right in product(results, repeat=2):
        claim = node(relation, node(op, *left), node(op, *right))
        if any(all(map(true, way)) for way in sufficient(claim)):
            met += 1
            assert compare(relation, results[left], results[right]), claim
    assert met > 20


LEAVES = st.sampled_from([x, y, x, y, *map(as_term, (0, 1, 2, -1, Fraction(1, 2), 6))])
EXPONENTS = st.sampled_from([*map(as_term, (0, 2, 3, -1, -2, Fraction(1, 2), Fraction(-3, 2))), y, y + 1])
UNARY = ["neg", "abs", "exp", "log", "sqrt", "xlogx", "cosh", "atanh", "sin", "Q", "floor"]
TERMS = st.recursive(
    LEAVES,
    lambda inner: (
        st.builds(node, st.sampled_from(["add", "add", "mul", "div", "max"]), inner, inner)
        | st.builds(node, st.sampled_from(UNARY), inner)
        | st.builds(node, st.just("pow"), inner, EXPONENTS)
    ),
    max_leaves=6,
).map(expand)
POINTS = st.sampled_from([Fraction(k) for k in (-2, -1, 0, 1, 2, "1/3", "-3/4", "5/2")])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(TERMS, POINTS, POINTS, st.booleans())
def test_a_regular_term_equals_its_normal_form(term, a, b, informed):
    values = {"x": a, "y": b}
    try:
        if not holds(conjunction(sum(regularity(term), ())), values):
            return
        form = NormalForm(lambda question: informed and holds(question, values)).tidy(term)
        expected = evaluate(term, values)
    except (TooLarge, InputError):
        return
    assert abs(evaluate(form, values) - expected) <= 1e-25 * (1 + abs(expected))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(TERMS, TERMS, st.sampled_from(["le", "lt", "eq", "ne"]), POINTS, POINTS)
def test_arithmetic_never_excludes_what_is_true_at_a_point(left, right, relation, a, b):
    claim = node(relation, left, right)
    try:
        truth = claim if holds(substitute(claim, {x: number(a), y: number(b)})) else ~claim
    except InputError:
        return
    point = [node("eq", x, number(a)), node("eq", y, number(b))]
    problem = query(Encoder(NormalForm()), [*point, truth], node("false"))
    assert decide(problem, "nlsat", 50_000) != "unsat"


def test_an_extended_name_is_not_finite():
    v = extended("v")
    assert signs.signs_from([expand(v > 0)], node("finite", v)) is None
    assert signs.signs_from([expand(v > 0), v <= x], node("finite", v)) is not None
