"""Limits, and what integrals have to do with derivatives."""

from ...language import notation as n
from ...language.notation import Gamma, defined, diff, equal, exp, finite, limit, oo, unequal
from ...language.sorts import VALUE
from ...language.statements import Fact
from ...language.terms import Term, node
from .declaring import FOLLAND, RUDIN, axiom
from .sums import a, area, b, c, f, g, inside, x

F = n.function("F", to=VALUE)
p, q = n.extended("p"), n.extended("q")
s, t, top, k = n.reals("s t n k")

primitive = equal(diff(F(x), x), f(x)) & finite(diff(f(x), x))


def _lhopital(name: str, side: str) -> Fact:
    def there(body: Term) -> Term:
        return limit(body, x, a, side)

    slopes = there(diff(f(x), x) / diff(g(x), x))
    return axiom(
        name,
        [defined(slopes), (equal(there(f(x)), 0) & equal(there(g(x)), 0)) | equal(abs(there(g(x))), oo)],
        equal(there(f(x) / g(x)), slopes),
        "L'Hôpital's rule" + {"+": " (from the right)", "-": " (from the left)"}.get(side, ""),
        RUDIN,
        "Two functions that both vanish, or both blow up, compare as their slopes do.",
    )


def _runs(start: Term, end: Term) -> Term:
    return equal(limit(g(x), x, a, "+"), start) & equal(limit(g(x), x, b, "-"), end)


AXIOMS = (
    _lhopital("lhopital", ""),
    _lhopital("lhopital_right", "+"),
    _lhopital("lhopital_left", "-"),
    axiom(
        "limit_sides",
        [],
        n.iff(equal(limit(f(x), x, c), p), equal(limit(f(x), x, c, "+"), p) & equal(limit(f(x), x, c, "-"), p)),
        "limits from both sides",
        RUDIN,
        "A limit exists when the two sides agree.",
    ),
    axiom(
        "fundamental_theorem_improper",
        [
            a < b,
            inside(primitive),
            equal(limit(F(x), x, a, "+"), p),
            equal(limit(F(x), x, b, "-"), q),
            finite(q - p) | inside(f(x) >= 0),
        ],
        equal(area(f(x)), q - p),
        "the fundamental theorem of calculus (for an improper integral)",
        RUDIN,
        "Small changes add up to the whole change, up to each end in the limit.",
    ),
    axiom(
        "integral_converges",
        [a < b, inside(primitive), finite(area(f(x)))],
        finite(limit(F(x), x, a, "+")) & finite(limit(F(x), x, b, "-")),
        "convergence of an improper integral (limits of a primitive)",
        RUDIN,
        "The area settles at each end separately.",
    ),
    axiom(
        "integral_signed",
        [a < c, c < b, f(c) < 0, finite(diff(f(x), x, c)), defined(area(f(x)))],
        finite(area(f(x))),
        "convergence of an improper integral (from a primitive)",
        RUDIN,
        "Only a non-negative function is given an infinite integral.",
    ),
    axiom(
        "integral_reversed",
        [],
        node("same", area(f(x)), -area(f(x), b, a)),
        "exchanging the ends of an integral",
        RUDIN,
        "Going backwards changes the sign.",
    ),
    axiom(
        "integral_additive",
        [
            a <= c,
            c <= b,
            finite(area(f(x), end=c)),
            finite(area(f(x), start=c)),
            finite(limit(f(x), x, c, "-")),
            finite(limit(f(x), x, c, "+")),
        ],
        equal(area(f(x)), area(f(x), end=c) + area(f(x), start=c)),
        "splitting the integral (when it converges)",
        RUDIN,
        "The area is cut in two at a point near which the function is bounded.",
    ),
    axiom(
        "integral_continuous",
        [s <= t, node("continuous", n.lam(x, f(x)), s, t)],
        finite(area(f(x), s, t)),
        "integrability of a continuous function",
        RUDIN,
        "A continuous function is bounded on a closed interval.",
    ),
    axiom(
        "substitution",
        [a < b, p < q, inside(unequal(diff(g(x), x), 0)), _runs(p, q) | _runs(q, p)],
        node("same", area(f(g(x)) * abs(diff(g(x), x))), area(f(x), p, q)),
        "a change of variable",
        FOLLAND,
        "Stretching the axis is made up for by the slope of the stretch.",
    ),
    axiom(
        "gamma_integral",
        [s > 0],
        equal(n.integral(x ** (s - 1) * exp(-x), (x, 0, oo)), Gamma(s)),
        "the Gamma integral",
        RUDIN,
        "It defines the Gamma function.",
    ),
    axiom(
        "binomial_gamma",
        [top > -1, k > -1, top - k > -1],
        equal(n.binomial(top, k), Gamma(top + 1) / (Gamma(k + 1) * Gamma(top - k + 1))),
        "the definition of the binomial coefficient",
        RUDIN,
        "Orderings of the whole, over orderings of each part.",
    ),
)
