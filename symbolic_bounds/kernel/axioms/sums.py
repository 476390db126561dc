"""Sums, products and extremes over a range of integers; series; integrals as linear, order-preserving operations."""

from ...language import notation as n
from ...language.notation import defined, equal, finite, forall, limit, oo
from ...language.sorts import INTEGER, REAL, VALUE
from ...language.statements import Fact
from ...language.terms import Term, TermLike, node
from .declaring import FOLLAND, RUDIN, axiom

i, j, low, high = n.integers("i j m n")
u, v = n.function("u", INTEGER, to=VALUE), n.function("v", INTEGER, to=VALUE)
f, g = n.function("f", to=VALUE), n.function("g", to=VALUE)
w, holds = n.function("w", INTEGER, to=VALUE), n.event("C", REAL)
x, y, c, d = n.reals("x y c d")
a, b = n.extended("a"), n.extended("b")


def total(body: Term, start: TermLike = low, end: TermLike = high) -> Term:
    return n.summation(body, (i, start, end))


def series(body: Term, start: TermLike = low) -> Term:
    return total(body, start, oo)


def each(claim: Term, end: TermLike = high) -> Term:
    return forall(i, claim, where=[low <= i, i <= end])


def area(body: Term, start: Term = a, end: Term = b) -> Term:
    return n.integral(body, (x, start, end))


def inside(claim: Term) -> Term:
    return forall(x, claim, where=[a < x, x < b])


def _recursion(op: str, join: str, title: str, neutral: int | None = None) -> list[Fact]:
    """What defines an operation over a range: its shortest case, and one more term."""

    def upto(end: Term) -> Term:
        return node(op, n.lam(i, u(i)), low, end)

    is_empty = neutral is not None
    return [
        axiom(
            f"{op}_base",
            [high < low if is_empty else equal(high, low)],
            node("same", upto(high), u(high) if neutral is None else neutral),
            f"{title} of {'no terms' if is_empty else 'one term'}",
            RUDIN,
            "The recursion starts here.",
        ),
        axiom(
            f"{op}_last",
            [low <= (high if is_empty else j), equal(j + 1, high)],
            node("same", upto(high), node(join, upto(j), u(high))),
            f"the last term of {title}",
            RUDIN,
            "Terms are taken in one at a time.",
        ),
    ]


def _attained(op: str, title: str) -> Fact:
    return axiom(
        f"{op}_attained",
        [low <= high, each(finite(u(i)) & holds(u(i)))],
        holds(node(op, n.lam(i, u(i)), low, high)),
        f"{title} is attained",
        RUDIN,
        "What holds of each of finitely many values holds of the extreme one.",
    )


AXIOMS = (
    *_recursion("sum", "add", "a sum", 0),
    *_recursion("product", "mul", "a product", 1),
    *_recursion("max_over", "max", "a maximum"),
    *_recursion("min_over", "min", "a minimum"),
    _attained("max_over", "a maximum"),
    _attained("min_over", "a minimum"),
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
        "binomial_theorem",
        [high >= 0],
        equal(total(n.binomial(high, i) * x**i * y ** (high - i), 0), (x + y) ** high),
        "the binomial theorem",
        RUDIN,
        "Each product counts the ways to choose x from some brackets and y from the rest.",
    ),
    axiom(
        "series_finite",
        [defined(series(u(i)))],
        finite(series(u(i))) & each(finite(u(i)), oo),
        "a convergent series",
        RUDIN,
        "Only a series of reals that converges has a value.",
    ),
    axiom(
        "series_limit",
        [forall(j >= low, abs(total(u(i), end=j) - c) <= g(j)), equal(limit(g(x), x, oo), 0)],
        equal(series(u(i)), c),
        "the limit of the partial sums",
        RUDIN,
        "It defines the sum of a series.",
    ),
    axiom(
        "series_bounded",
        [each(u(i) >= 0, oo), forall(j >= low, total(u(i), end=j) <= c)],
        series(u(i)) <= c,
        "bounded partial sums",
        RUDIN,
        "Partial sums that rise and stay below a bound converge below it.",
    ),
    axiom(
        "series_lower",
        [defined(series(u(i))), forall(j >= high, g(j) <= total(u(i), end=j)), equal(limit(g(x), x, oo), a)],
        a <= series(u(i)),
        "a bound on the partial sums",
        RUDIN,
        "A weak inequality passes to the limit.",
    ),
    axiom(
        "series_linear",
        [finite(series(u(i))), finite(series(v(i))), each(equal(w(i), c * u(i) + d * v(i)), oo)],
        equal(series(w(i)), c * series(u(i)) + d * series(v(i))),
        "linearity of series",
        RUDIN,
        "Limits add.",
    ),
    axiom(
        "series_split",
        [low <= high + 1, finite(total(u(i))), equal(high + 1, j)],
        node("same", series(u(i)), total(u(i)) + series(u(i), j)),
        "the head and tail of a series",
        RUDIN,
        "Finitely many terms do not affect convergence.",
    ),
    axiom(
        "series_shift",
        [equal(low + j, high)],
        node("same", series(u(i + j)), series(u(i), high)),
        "renumbering a series",
        RUDIN,
        "The terms and their order stay the same.",
    ),
    axiom(
        "series_dominated",
        [each(abs(u(i)) <= v(i), oo), finite(series(v(i)))],
        abs(series(u(i))) <= series(v(i)),
        "the comparison test",
        RUDIN,
        "A series no larger in size than a convergent one converges.",
    ),
    axiom(
        "exponential_series",
        [],
        equal(series(x**i / n.factorial(i), 0), n.exp(x)),
        "the exponential series",
        RUDIN,
        "It defines the exponential function.",
    ),
    axiom(
        "basel",
        [],
        equal(series(1 / i**2, 1), n.pi**2 / 6),
        "Euler's sum of the inverse squares",
        RUDIN,
        "It is Parseval's identity for the function x.",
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
