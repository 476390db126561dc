"""Corollary 1: equal exponents give a bound in Rényi's divergence."""

from symbolic_bounds import E, Pr, Theorem, drawn, equal, exp, renyi, use

from ..setting import PAPER, alpha, apart, chance, conjugate, event, fibre, gamma, joint, moment, over_y, r, x, y
from ..theorem1 import theorem1

independent = Pr(event(x, y), drawn((x, y), apart))
divergence = renyi(alpha, joint, apart)

corollary1 = Theorem(
    "egi.cor1",
    "Corollary 1",
    kind="corollary",
    given=[joint << apart, *conjugate],
    claim=chance <= independent ** (1 / gamma) * exp(divergence / gamma),
    source=PAPER,
    tag="17",
)
mean_fibre = corollary1.have(equal(E[fibre(y), over_y], independent), by="tonelli")
mean_moment = (
    corollary1.chain(E[moment, over_y])
    .eq(E[r**alpha, drawn((x, y), apart)], by="tonelli")
    .eq(exp((alpha - 1) * divergence), by="renyi_definition")
    .conclude()
)
(
    corollary1.chain(chance)
    .le(
        E[fibre(y), over_y] ** (1 / gamma) * E[moment, over_y] ** (1 / alpha),
        by=use(theorem1, alpha_prime=alpha, gamma_prime=gamma),
    )
    .eq(independent ** (1 / gamma) * exp((alpha - 1) * divergence) ** (1 / alpha), by=[mean_fibre, mean_moment])
    .eq(independent ** (1 / gamma) * exp(divergence / gamma))
)
