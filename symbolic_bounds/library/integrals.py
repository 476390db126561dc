"""Bounds on integrals."""

from ..language import notation as n
from ..language.notation import exp, integral, oo
from .declaring import Lemma

VERSHYNIN = "Vershynin, High-Dimensional Probability (2018)"
a, c, t, x = n.reals("a c t x")

tail = integral(c * exp(-(x**2) / a**2), (x, t, oo))
gaussian_tail = Lemma(
    "gaussian_tail",
    "the Gaussian tail bound",
    given=[a > 0, t > 0, c >= 0],
    claim=tail <= c * a**2 / (2 * t) * exp(-(t**2) / a**2),
    source=VERSHYNIN,
    intuition="Beyond t the factor x/t is at least one, and it makes the integral elementary.",
)
gaussian_tail.chain(tail).le(integral(x / t * (c * exp(-(x**2) / a**2)), (x, t, oo))).eq(
    c * a**2 / (2 * t) * exp(-(t**2) / a**2)
)
