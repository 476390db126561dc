"""Sums, products and extremes over a range of integers; series; integrals as linear, order-preserving operations."""

from ...language import notation as n
from ...language.notation import defined, equal, finite, forall, limit, oo
from ...language.sorts import INTEGER, VALUE
from ...language.statements import Fact
from ...language.terms import Term, TermLike, node
from .declaring import FOLLAND, RUDIN, axiom

i, j, low, high = n.integers("i j m n")
u, v = n.function("u", INTEGER, to=VALUE), n.function("v", INTEGER, to=VALUE)
f, g = n.function("f", to=VALUE), n.function("g", to=VALUE)
w = n.function("w", INTEGER, to=VALUE)
x, c, d = n.reals("x c d")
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


AXIOMS = (
    *_recursion("sum", "add", "a sum", 0),
    *_recursion("product", "mul", "a product", 1),
    *_recursion("max_over", "max", "a maximum"),
    *_recursion("min_over", "min", "a minimum"),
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
        "integral_nonnegative",
        [a <= b, inside(f(x) >= 0)],
        area(f(x)) >= 0,
        "positivity of the integral",
        FOLLAND,
        "A non-negative function has an integral, which may be infinite.",
    ),
    axiom(
        "integral_add",
        [finite(area(f(x))), finite(area(g(x)))],
        equal(area(f(x) + g(x)), area(f(x)) + area(g(x))),
        "linearity of the integral (for a sum)",
        FOLLAND,
        "Areas add.",
    ),
    axiom(
        "integral_scale",
        [finite(area(f(x)))],
        equal(area(c * f(x)), c * area(f(x))),
        "linearity of the integral (for a multiple)",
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
)
