"""The Gamma function, the arctangent and binomial coefficients."""

from collections.abc import Callable

from ...kernel.axioms.declaring import RUDIN
from ...kernel.axioms.sums import high, i, total, x
from ...language.notation import Gamma, atan, binomial, equal, exp, integral, lam, oo, pi, real, sqrt
from ...language.terms import ONE, ZERO, Term
from ...language.theorems import use
from ..declaring import Lemma

y = real("y")

gamma_half = Lemma(
    "gamma_half",
    "the Gamma function at one half",
    claim=equal(Gamma(ONE / 2), sqrt(pi)),
    source=RUDIN,
    intuition="With x = u² it is the Gaussian integral.",
)
euler = integral(x ** (ONE / 2 - 1) * exp(-x), (x, 0, oo))
gamma_half.have(equal(euler, Gamma(ONE / 2)), by=use("gamma_integral", s=ONE / 2))
gamma_half.have(equal(euler, sqrt(pi)))


complement = Lemma(
    "atan_reciprocal",
    "complementary angles",
    given=[x > 0],
    claim=equal(atan(x) + atan(1 / x), pi / 2),
    source=RUDIN,
    intuition="They are the two acute angles of one right triangle.",
)


def _weight(top: Term, k: Term) -> Term:
    return binomial(top, k) * x**k * y ** (top - k)


def _moment(name: str, order: int, factor: Callable[[Term], Term], rest: Term, value: Term) -> Lemma:
    """`factor(i + 1)` is `(i + 1) * rest`, and i + 1 cancels against the binomial coefficient."""
    body, moved = factor(i) * _weight(high, i), factor(i + 1) * _weight(high, i + 1)
    lemma = Lemma(
        name,
        f"the binomial theorem ({'first' if order == 1 else 'second'} moment)",
        given=[high >= order],
        claim=equal(total(body, 0), value),
        source=RUDIN,
        intuition="The index cancels against the binomial coefficient, which leaves a sum with one bracket fewer.",
    )
    smaller = high * x * rest * _weight(high - 1, i)
    absorbed = lemma.have(equal(moved, smaller), given=[0 <= i, i <= high - 1])
    top = high - 1 + 1  # as the renumbering will write it
    cut, tail = use("sum_split", u=lam(i, body), m=0, j=0, n=top), total(body, ZERO + 1, top)
    chain = lemma.chain(total(body, 0)).eq(total(body, 0, top)).eq(total(body, 0, 0) + tail, by=cut).eq(tail)
    chain.eq(total(moved, 0, high - 1), by=use("sum_shift", u=lam(i, body), m=0, n=high - 1, j=1))
    chain.eq(total(smaller, 0, high - 1), by=absorbed).eq(value)
    return lemma


mean = _moment("binomial_theorem_mean", 1, lambda k: k, ONE, high * x * (x + y) ** (high - 1))
square = _moment(
    "binomial_theorem_square", 2, lambda k: k * (k - 1), i, high * (high - 1) * x**2 * (x + y) ** (high - 2)
)
