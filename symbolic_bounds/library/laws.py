"""Generating functions and moments of the named laws, from their densities."""

from ..kernel.axioms.declaring import KALLENBERG
from ..language import notation as n
from ..language.notation import E, drawn, equal, exp
from ..language.terms import Term, node
from .declaring import Lemma

x, m, v, t, r = n.reals("x m v t r")


def _mean(name: str, law: Term, given: list[Term], body: Term, value: Term, title: str, intuition: str) -> Lemma:
    claim = equal(E[body, drawn(x, law)], value)
    return Lemma(name, title, given=given, claim=claim, source=KALLENBERG, intuition=intuition)


normal, exponential, poisson = node("normal", m, v), node("exponential", r), node("poisson", m)

normal_mgf = _mean(
    "normal_mgf",
    normal,
    [v > 0],
    exp(t * x),
    exp(m * t + v * t**2 / 2),
    "the generating function of the normal law",
    "Completing the square leaves another normal density.",
)
_MOMENT, _PARTS = "a moment of the normal law", "Integration by parts lowers the power by two."
normal_second = _mean("normal_moment_2", normal, [v > 0], x**2, m**2 + v, _MOMENT, _PARTS)
normal_first = _mean("normal_moment_1", normal, [v > 0], x, m, _MOMENT, "The density is symmetric about m.")
normal_fourth = _mean("normal_moment_4", normal, [v > 0], x**4, m**4 + 6 * m**2 * v + 3 * v**2, _MOMENT, _PARTS)
normal_third = _mean("normal_moment_3", normal, [v > 0], x**3, m**3 + 3 * m * v, _MOMENT, _PARTS)
exponential_mgf = _mean(
    "exponential_mgf",
    exponential,
    [r > 0, t < r],
    exp(t * x),
    r / (r - t),
    "the generating function of the exponential law",
    "The tilt only lowers the rate.",
)
poisson_mgf = _mean(
    "poisson_mgf",
    poisson,
    [m > 0],
    exp(t * x),
    exp(m * (exp(t) - 1)),
    "the generating function of the Poisson law",
    "The tilted masses are again an exponential series.",
)
