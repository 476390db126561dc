"""Remark 1: the integral that defines Rényi's divergence is the same under every dominating law."""

from symbolic_bounds import (
    E,
    Theorem,
    almost_surely,
    density,
    drawn,
    equal,
    if_else,
    lam,
    oo,
    reals,
    unequal,
    use,
)

from .background import Q, mu, p, q
from .setting import PAPER, P, alpha, z

a, b, c = reals("a b c")
order = [alpha > 0, unequal(alpha, 1)]
ratio, common = density(Q, P)(z), drawn(z, mu)


def power(base):
    """With a negative power of 0 read as ∞."""
    return if_else(base > 0, base ** (1 - alpha), if_else(alpha < 1, 0, oo))


def agree(of_p, of_q, quotient):
    return equal(power(quotient) * of_p, of_p**alpha * power(of_q))


measure = Theorem(
    "egi.rem1.measure",
    "Remark 1: the dominating measure does not matter",
    kind="remark",
    given=[*order, P << mu, Q << mu],
    claim=equal(E[p**alpha * power(q), common], E[power(ratio), drawn(z, P)]),
    grant=False,
    source=PAPER,
)
null = measure.have(agree(a, b, c), given=[equal(a, 0), b >= 0, c >= 0])
singular = measure.have(agree(a, b, c), given=[a > 0, equal(b, 0), equal(c, 0)])
regular = (
    measure.chain(power(c) * a, given=[a > 0, b > 0, c > 0, equal(c * a, b)])
    .eq(c ** (1 - alpha) * a)
    .eq(a**alpha * (c * a) ** (1 - alpha))
    .eq(a**alpha * power(b))
    .conclude()
)
positive = measure.have(
    agree(a, b, c), given=[a > 0, c >= 0, equal(c * a, b)], by=[use("cases", on=c > 0), singular, regular]
)
pointwise = measure.have(
    agree(a, b, c),
    given=[a >= 0, b >= 0, c >= 0, equal(a, 0) | equal(c * a, b)],
    by=[use("cases", on=a > 0), null, positive],
)
tied = equal(p, 0) | equal(ratio * p, q)
anywhere = measure.have(agree(p, q, ratio), given=tied, by=use(pointwise, a=p, b=q, c=ratio))
chained = measure.have(almost_surely(tied, common), by=use("density_chain", P=Q, Q=P, R=mu))
surely = measure.have(almost_surely(agree(p, q, ratio), common), by=[chained, anywhere])
(
    measure.chain(E[power(ratio), drawn(z, P)])
    .eq(E[power(ratio) * p, common], by=use("change_of_measure", f=lam(z, power(ratio)), P=P, R=mu))
    .eq(E[p**alpha * power(q), common], by=surely)
)
measure.remark("The right side does not mention μ. Its density is q/p wherever p > 0, and both sides may be infinite.")
measure.remark("Here μ is a law. A σ-finite measure has the null sets of some law, and that reduction is not checked.")
