"""Generating functions and moments of the named laws, from their densities."""

from ...kernel.axioms.declaring import KALLENBERG
from ...language import notation as n
from ...language.notation import E, drawn, equal, exp
from ...language.sorts import space
from ...language.terms import ONE, ZERO, Term, node
from ...language.theorems import use
from ..declaring import Lemma

x, m, v, t, r = n.reals("x m v t r")


def _mean(name: str, law: Term, given: list[Term], body: Term, value: Term, title: str, intuition: str) -> Lemma:
    claim = equal(E[body, drawn(x, law)], value)
    return Lemma(name, title, given=given, claim=claim, source=KALLENBERG, intuition=intuition)


A, B = space("A"), space("B")
image = Lemma(
    "image_is_law",
    "the definition of a law (total mass)",
    claim=n.finite(node("law", n.function("T", A, to=B), n.distribution("P", A))),
    source=KALLENBERG,
    intuition="A function with finite values carries a law to a law.",
)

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
_PARTS = "Integration by parts lowers the power by two."
normal_second = _mean("normal_moment_2", normal, [v > 0], x**2, m**2 + v, "the second moment of the normal law", _PARTS)
normal_first = _mean(
    "normal_moment_1", normal, [v > 0], x, m, "the mean of the normal law", "The density is symmetric about m."
)
normal_fourth = _mean(
    "normal_moment_4",
    normal,
    [v > 0],
    x**4,
    m**4 + 6 * m**2 * v + 3 * v**2,
    "the fourth moment of the normal law",
    _PARTS,
)
normal_third = _mean(
    "normal_moment_3", normal, [v > 0], x**3, m**3 + 3 * m * v, "the third moment of the normal law", _PARTS
)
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

k, g = n.integer("k"), n.function("g")


def _weighted(value: Term, index: Term = k) -> Term:
    return value * exp(-m) * m**index / n.factorial(index)


def _series(body: Term, start: int = 0) -> Term:
    return n.summation(body, (k, start, n.oo))


_SHIFT = "A factor k shifts the masses by one."
_biased, _moved = _weighted(g(k)), m * _weighted(g(k + 1) / (k + 1))
size_bias = Lemma(
    "poisson_size_bias",
    "size-biasing the Poisson law",
    given=[m > 0, equal(g(0), 0), n.finite(_series(_moved))],
    claim=equal(_series(_biased), _series(_moved)),
    source=KALLENBERG,
    intuition=_SHIFT,
)
_terms, _next = n.lam(k, _biased), _weighted(g(k + 1), k + 1)
_head = n.summation(_biased, (k, 0, 0))
_empty = size_bias.have(equal(_head, 0))
_values = {"u": n.lam(k, _moved), "v": n.lam(k, _moved), "w": n.lam(k, _next), "c": ONE, "d": ZERO, "m": ZERO}
_termwise = size_bias.have(equal(_series(_next), _series(_moved)), by=use("series_linear", **_values))
_renumbered = size_bias.have(
    node("same", _series(_next), _series(_biased, 1)), by=use("series_shift", u=_terms, j=1, m=0, n=1)
)
size_bias.conclude([_empty, _termwise, _renumbered, use("series_split", u=_terms, m=0, n=0, j=1)])

poisson_first = _mean("poisson_moment_1", poisson, [m > 0], x, m, "the mean of the Poisson law", _SHIFT)
poisson_second = _mean(
    "poisson_moment_2", poisson, [m > 0], x**2, m**2 + m, "the second moment of the Poisson law", _SHIFT
)
_lowered = _series(m * _weighted((k + 1) ** 2 / (k + 1)))
_value = poisson_second.have(equal(_lowered, m**2 + m))
poisson_second.have(
    equal(_series(_weighted(k**2)), m**2 + m), by=[_value, use("poisson_size_bias", g=n.lam(x, x**2), m=m)]
)
