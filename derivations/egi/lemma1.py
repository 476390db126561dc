"""Lemma 1: from a Gaussian tail to a bound on the mean."""

from symbolic_bounds import (
    E,
    Pr,
    Theorem,
    e,
    equal,
    erfc,
    exp,
    forall,
    integral,
    log,
    minimum,
    oo,
    pi,
    random,
    real,
    reals,
    sqrt,
    use,
)

from .setting import PAPER, eta

a, b = reals("a b")
X, centre = random("X"), real("x_hat", r"\hat{x}")
distance, tail = abs(X - centre), 2 * b * exp(-(eta**2) / a**2)
u, switch = sqrt(log(2 * b)), sqrt(a**2 * log(2 * b))
has_tail = forall(eta > 0, Pr(distance >= eta) <= tail)
envelope = integral(minimum(1, tail), (eta, 0, oo))

lemma1 = Theorem(
    "egi.lemma1",
    "Lemma 1",
    kind="lemma",
    given=[a > 0, b >= e, has_tail],
    claim=E[distance] <= a * (u + 1 / (2 * u)),
    grant=False,
    source=PAPER,
)
(
    lemma1.chain(E[distance])
    .eq(integral(Pr(distance >= eta), (eta, 0, oo)), by="layer_cake", id="egi.35", tag="35")
    .le(envelope, id="egi.36", tag="36")
    .eq(
        integral(1, (eta, 0, switch)) + integral(tail, (eta, switch, oo)),
        by=use("integral_split", c=switch),
        id="egi.37",
        tag="37",
    )
    .le(a * (u + 1 / (2 * u)), by="gaussian_tail", id="egi.38", tag="38")
)
lemma1.remark("The paper admits a = 0, where its hypothesis divides by zero.")

exact = Theorem(
    "egi.lemma1.exact",
    "The integral (36), exactly",
    kind="remark",
    given=[a > 0, 2 * b > 1],
    claim=equal(envelope, a * (u + b * sqrt(pi) * erfc(u))) & (envelope <= a * (u + 1 / (2 * u))),
    source=PAPER,
)
halves = integral(1, (eta, 0, switch)) + integral(tail, (eta, switch, oo))
exact.chain(envelope).eq(halves, by=use("integral_split", c=switch)).eq(a * (u + b * sqrt(pi) * erfc(u)))
exact.have(halves <= a * (u + 1 / (2 * u)), by="gaussian_tail")
exact.example(a=1, b="e")
exact.example(a=1, b="3/5")
