"""The rules for limits accept what is so, and reject what is nearly so."""

from itertools import product

import mpmath
import pytest

from symbolic_bounds.kernel.checker import check
from symbolic_bounds.kernel.proofs import Proof, Rejected
from symbolic_bounds.kernel.rules.limits import cases, direction
from symbolic_bounds.language import notation as n
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.notation import equal, exp, finite, forall, implies, log, oo
from symbolic_bounds.language.terms import as_term, node
from symbolic_bounds.numerics.evaluate import evaluate

x, y, a = n.reals("x y a")
c = n.extended("c")
f, g, h = (n.function(name, to=c.sort) for name in "fgh")


def accepts(rule, conclusion, premises, data=()):
    proof = Proof(rule, conclusion, [Proof("assume", premise) for premise in premises], data)
    try:
        check(proof, premises, conclusion, {})
    except Rejected:
        return False
    return True


def tends(body, value, to=0, side="+"):
    return equal(n.limit(body, x, to, side), value)


def near(claim, condition=0 < x):
    return forall(x, implies(condition, claim))


def true(a, op, b):
    return node(op, a, b)


ZERO_IS_ZERO = true(0, "eq", 0)
F_VANISHES, F_GROWS, G_GROWS = tends(f(x), 0), tends(f(x), oo), tends(g(x), oo)

# A valid inference, and a conclusion or premises that differ from it a little.
LIMITS = [
    ((tends(x, a, a), []), (tends(x, a, 0), [])),
    ((tends(c, c), [finite(c)]), (tends(c, c), [n.defined(c)])),
    ((tends(x, c, c), [finite(c)]), (tends(x, c, c), [])),
    ((tends(x, oo, oo, "-"), []), (tends(x, oo, oo, "+"), [])),
    ((tends(f(x) + g(x), oo), [F_GROWS, G_GROWS]), (tends(f(x) + g(x), oo), [F_GROWS, tends(g(x), -oo)])),
    ((tends(f(x) + g(x), oo), [F_GROWS, tends(g(x), a)]), (tends(f(x) + g(x), oo), [F_GROWS, tends(g(x), c)])),
    ((tends(a * f(x), oo), [F_GROWS, 0 < a]), (tends(a * f(x), oo), [F_GROWS, 0 <= a])),
    ((tends(f(x) * g(x), oo), [F_GROWS, G_GROWS]), (tends(f(x) * g(x), as_term(0) * oo), [F_VANISHES, G_GROWS])),
    ((tends(a / g(x), 0), [G_GROWS]), (tends(f(x) / g(x), 0), [F_GROWS, G_GROWS])),
    ((tends(exp(f(x)), oo), [F_GROWS]), (tends(exp(f(x)), oo), [tends(f(x), oo, side="-")])),
    ((tends(exp(f(x)), oo), [F_GROWS]), (tends(exp(f(x)), oo), [tends(f(x), oo, to=1)])),
    (
        (tends(log(f(x)), -oo), [F_VANISHES, ZERO_IS_ZERO, near(0 < f(x))]),
        (tends(log(f(x)), -oo), [F_VANISHES, ZERO_IS_ZERO, near(0 <= f(x))]),
    ),
    (
        (tends(a / x, oo), [0 < a, ZERO_IS_ZERO, near(0 < x)]),
        (tends(a / x, oo, side=""), [0 < a, ZERO_IS_ZERO, near(0 < x)]),
    ),
    (
        (tends(n.sqrt(f(x)), n.sqrt(0)), [F_VANISHES, true(0, "le", 0), near(0 <= f(x))]),
        (tends(n.sqrt(f(x)), n.sqrt(0)), [F_VANISHES, true(0, "le", 0)]),
    ),
    (
        (tends(x**a, as_term(0) ** a), [true(0, "le", 0), 0 <= a, near(0 < x)]),
        (tends(x ** f(x), as_term(0) ** 0), [F_VANISHES, true(0, "le", 0), near(0 < x)]),
    ),
    ((tends(n.floor(x), n.floor(a), a), [~node("integer", a)]), (tends(n.floor(x), n.floor(a), a), [])),
    ((tends(f(x) ** a, oo), [F_GROWS, 0 < a]), (tends(f(x) ** g(x), 1), [F_GROWS, tends(g(x), 0), ZERO_IS_ZERO])),
]
SANDWICH = [tends(g(x), a), near(g(x) <= f(x)), near(f(x) <= h(x))]
SQUEEZES = [
    ((tends(f(x), a), [*SANDWICH, tends(h(x), a)]), (tends(f(x), a), [*SANDWICH, tends(h(x), y)])),
    ((tends(f(x), a), [*SANDWICH, tends(h(x), a)]), (tends(f(x), a), SANDWICH[:2])),
    (
        (F_GROWS, [G_GROWS, near((g(x) <= f(x)) & finite(f(x)))]),
        (F_GROWS, [G_GROWS, near(g(x) <= f(x))]),
    ),
    (
        (F_GROWS, [G_GROWS, near((g(x) <= f(x)) & finite(f(x)))]),
        (F_GROWS, [G_GROWS, near((f(x) <= g(x)) & finite(f(x)))]),
    ),
    ((F_GROWS, [G_GROWS, near(equal(f(x), g(x)))]), (F_GROWS, [G_GROWS, near(equal(f(x), g(x)), x < 0)])),
    (
        (F_GROWS, [G_GROWS, near(equal(f(x), g(x)), 0 < h(x)), tends(h(x), a), 0 < a]),
        (F_GROWS, [G_GROWS, near(equal(f(x), g(x)), 0 < h(x)), tends(h(x), a), 0 <= a]),
    ),
    (
        (F_GROWS, [G_GROWS, near(equal(f(x), g(x)), finite(h(x))), tends(h(x), oo)]),
        (F_GROWS, [G_GROWS, near(equal(f(x), g(x)), finite(h(x)))]),
    ),
    ((F_GROWS, [G_GROWS, near(equal(f(x), g(x)))]), (F_GROWS, [G_GROWS, equal(f(x), g(x))])),
]


@pytest.mark.parametrize(
    ("rule", "valid", "invalid"), [*(("limit", *p) for p in LIMITS), *(("squeeze", *p) for p in SQUEEZES)]
)
def test_a_rule_tells_an_inference_from_its_near_miss(rule, valid, invalid):
    assert accepts(rule, *valid)
    assert not accepts(rule, *invalid)


def test_composition_needs_the_inner_function_to_reach_the_right_infinity():
    claim, outer = tends(f(g(x)), a), tends(f(x), a, oo, "")
    parts, others = ((n.lam(x, f(x)), n.lam(x, inner(x))) for inner in (g, h))
    assert accepts("composition", claim, [G_GROWS, outer], parts)
    assert not accepts("composition", claim, [tends(g(x), -oo), outer], parts)
    assert not accepts("composition", claim, [tends(g(x), 1), tends(f(x), a, 1, "")], parts)
    assert not accepts("composition", claim, [G_GROWS, outer], others)


UNARY = ("neg", "abs", "exp", "log", "atan", "erf", "floor", "ceil", "lambertw", "xlogx", "sin", "tanh")
VALUES = [expand(as_term(value)) for value in (-oo, -2, 0, 3, oo)]


@pytest.mark.parametrize("op", [*UNARY, "add", "mul", "div", "pow", "min", "max"])
def test_each_case_of_the_table_is_what_values_near_the_limits_give(op):
    names = (x,) if op in UNARY else (x, y)
    body, checked = node(op, *names), 0
    for values, sides in product(product(VALUES, repeat=len(names)), product((1, -1), repeat=len(names))):
        point = {}
        for name, value, side in zip(names, values, sides, strict=True):
            step = 0 if (op, name) == ("pow", y) else side * mpmath.mpf(10) ** -12
            point[name.name] = direction(value) * mpmath.mpf(10) ** (4 if op == "exp" else 12) or int(value.data) + step
        for case in cases(body, values, x):
            if all(evaluate(claim, point) for claim in (*case.conditions, *case.nearby)):
                found, checked = evaluate(body, point), checked + 1
                if direction(case.value):
                    assert found * direction(case.value) > 20
                else:
                    assert abs(found - evaluate(case.value, {})) < 1e-6
    assert checked
