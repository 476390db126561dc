"""Bounds on integrals."""

from ...kernel.axioms.declaring import RUDIN
from ...kernel.axioms.sums import area, each, f, high, i, low, total, u
from ...language import notation as n
from ...language.notation import equal, exp, finite, forall, integral, oo
from ...language.terms import node
from ...language.theorems import use
from ..declaring import Lemma

VERSHYNIN = "Vershynin, High-Dimensional Probability (2018)"
a, c, t, x = n.reals("a c t x")

tail = integral(c * exp(-(x**2) / a**2), (x, t, oo))
gaussian_tail = Lemma(
    "gaussian_tail",
    "the Gaussian tail bound (for an integral)",
    given=[a > 0, t > 0, c >= 0],
    claim=tail <= c * a**2 / (2 * t) * exp(-(t**2) / a**2),
    source=VERSHYNIN,
    intuition="Beyond t the factor x/t is at least one, and it makes the integral elementary.",
)
gaussian_tail.chain(tail).le(integral(x / t * (c * exp(-(x**2) / a**2)), (x, t, oo))).eq(
    c * a**2 / (2 * t) * exp(-(t**2) / a**2)
)

start, end = low + c, high + 1 + c
strip = area(f(x), i + c, i + 1 + c)
above_axis = [low <= high + 1, forall(x, f(x) >= 0, where=[start < x, x < end])]
strips = Lemma(
    "integral_strips",
    "splitting the integral (into unit strips)",
    given=above_axis,
    claim=equal(total(strip), area(f(x), start, end)),
    source=RUDIN,
    intuition="The area is cut into strips of width one.",
    by=use("induction", on=high),
)


def _against_strips(name: str, relation: str, intuition: str) -> Lemma:
    heights = each(forall(x, node(relation, u(i), f(x)), where=[i + c < x, x < i + 1 + c]))
    lemma = Lemma(
        name,
        f"comparison with an integral (from {'above' if relation == 'le' else 'below'})",
        given=[*above_axis, each(finite(u(i))), heights],
        claim=node(relation, total(u(i)), area(f(x), start, end)),
        source=RUDIN,
        intuition=intuition,
    )
    whole = use("integral_strips", f=f, m=low, n=high, c=c)
    lemma.have(node(relation, total(u(i)), total(strip)))
    lemma.have(equal(total(strip), area(f(x), start, end)), by=whole)
    return lemma


below = _against_strips("sum_below_integral", "le", "Each term is a rectangle of width one under the graph.")
above = _against_strips("sum_above_integral", "ge", "Each term is a rectangle of width one that covers the graph.")
