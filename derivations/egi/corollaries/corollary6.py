"""Corollary 6: Hoeffding's inequality for a sub-Gaussian loss."""

from symbolic_bounds import Pr, Theorem, drawn, exp, forall, lam, log, subgaussian, use

from ..setting import PAPER, H, P, S, conjugate, eta, gamma, general, h, information, n, s, sampled, sigma, z
from ..substitution import substitute_tail

sample = drawn(s, P**n)
tail = 2 * exp(-n * eta**2 / (2 * sigma**2))
subgaussian_loss = forall(h, subgaussian(general.loss(h, z), sigma**2, drawn(z, P)))

corollary6 = Theorem(
    "egi.cor6",
    "Corollary 6",
    kind="corollary",
    given=[*sampled, eta > 0, *conjugate, sigma > 0, subgaussian_loss],
    claim=Pr(general.far(S, H)) <= exp(1 / gamma * (information + log(2) - n * eta**2 / (2 * sigma**2))),
    source=PAPER,
    tag="32",
)
for_each_hypothesis = corollary6.have(
    Pr(general.far(s, h), sample) <= tail,
    by=use("hoeffding_sample", f=lam(z, general.loss(h, z)), P=P, n=n, v=sigma**2, t=eta),
    id="egi.33",
    tag="33",
)
substitute_tail(corollary6, general.far, tail, for_each_hypothesis, id="egi.34", tag="34")
corollary6.remark("Sub-Gaussian is meant after centring, with variance proxy σ². The bound holds for every η > 0.")
