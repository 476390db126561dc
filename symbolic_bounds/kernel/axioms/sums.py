"""Finite sums and integrals as linear, order-preserving operations."""

from ...language import notation as n
from ...language.notation import defined, equal, finite, forall
from ...language.sorts import INTEGER, VALUE
from ...language.terms import Term, node
from .declaring import FOLLAND, RUDIN, axiom

i, j, low, high = n.integers("i j m n")
u, v = n.function("u", INTEGER, to=VALUE), n.function("v", INTEGER, to=VALUE)
f, g = n.function("f", to=VALUE), n.function("g", to=VALUE)
x, c = n.reals("x c")
a, b = n.extended("a"), n.extended("b")


def total(body: Term) -> Term:
    return n.summation(body, (i, low, high))


def each(claim: Term) -> Term:
    return forall(i, claim, where=[low <= i, i <= high])


def area(body: Term, start: Term = a, end: Term = b) -> Term:
    return n.integral(body, (x, start, end))


def inside(claim: Term) -> Term:
    return forall(x, claim, where=[a < x, x < b])


AXIOMS = (
    axiom(
        "sum_finite", [each(finite(u(i)))], finite(total(u(i))), "a finite sum", RUDIN, "Finitely many reals add up."
    ),
    axiom(
        "sum_nonnegative",
        [each(u(i) >= 0)],
        total(u(i)) >= 0,
        "a sum of non-negative terms",
        RUDIN,
        "Nothing is taken away.",
    ),
    axiom(
        "sum_constant",
        [low <= high + 1],
        equal(total(c), (high - low + 1) * c),
        "counting equal terms",
        RUDIN,
        "A sum of equal terms is a product.",
    ),
    axiom(
        "sum_add",
        [each(finite(u(i))), each(finite(v(i)))],
        equal(total(u(i) + v(i)), total(u(i)) + total(v(i))),
        "linearity of sums",
        RUDIN,
        "Terms can be added in any order.",
    ),
    axiom(
        "sum_scale",
        [each(finite(u(i)))],
        equal(total(c * u(i)), c * total(u(i))),
        "linearity of sums",
        RUDIN,
        "A common factor leaves the sum.",
    ),
    axiom(
        "sum_congruence",
        [each(node("same", u(i), v(i)))],
        node("same", total(u(i)), total(v(i))),
        "termwise equality",
        RUDIN,
        "Only the terms in its range matter to a sum.",
    ),
    axiom(
        "sum_monotone",
        [each(u(i) <= v(i)), defined(total(u(i))), defined(total(v(i)))],
        total(u(i)) <= total(v(i)),
        "a termwise bound",
        RUDIN,
        "Larger terms have a larger sum.",
        "The terms agree.",
    ),
    axiom(
        "sum_single",
        [low <= j, j <= high, finite(u(j)), each(equal(i, j) | equal(u(i), 0))],
        equal(total(u(i)), u(j)),
        "a sum with one term",
        RUDIN,
        "Terms that vanish can be dropped.",
    ),
    axiom(
        "integral_nonnegative",
        [a <= b, inside(f(x) >= 0)],
        area(f(x)) >= 0,
        "positivity of the integral",
        FOLLAND,
        "A non-negative function has an integral, which may be infinite.",
    ),
    axiom(
        "integral_constant",
        [finite(a), finite(b)],
        equal(area(c), (b - a) * c),
        "the integral of a constant",
        FOLLAND,
        "The area of a rectangle.",
    ),
    axiom(
        "integral_add",
        [finite(area(f(x))), finite(area(g(x)))],
        equal(area(f(x) + g(x)), area(f(x)) + area(g(x))),
        "linearity of the integral",
        FOLLAND,
        "Areas add.",
    ),
    axiom(
        "integral_scale",
        [finite(area(f(x)))],
        equal(area(c * f(x)), c * area(f(x))),
        "linearity of the integral",
        FOLLAND,
        "A constant factor leaves the integral.",
    ),
    axiom(
        "integral_congruence",
        [a <= b, inside(node("same", f(x), g(x)))],
        node("same", area(f(x)), area(g(x))),
        "equality of integrands",
        FOLLAND,
        "Only the values between its ends matter to an integral.",
    ),
    axiom(
        "integral_monotone",
        [a <= b, inside(f(x) <= g(x)), defined(area(f(x))), defined(area(g(x)))],
        area(f(x)) <= area(g(x)),
        "monotonicity of the integral",
        FOLLAND,
        "A larger function has a larger integral.",
        "The integrands agree almost everywhere, or both sides are infinite.",
    ),
    axiom(
        "integral_split",
        [a <= c, c <= b, inside(f(x) >= 0)],
        equal(area(f(x)), area(f(x), end=c) + area(f(x), start=c)),
        "splitting the integral",
        FOLLAND,
        "The area is cut in two by a vertical line.",
    ),
)
