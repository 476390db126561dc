"""Corollary 2: the outer Hölder inequality at its endpoint, and the same bound in Sibson's information."""

from symbolic_bounds import E, Theorem, equal, esssup, exp, sibson, use

from ..setting import PAPER, X, Y, alpha, apart, chance, conjugate, fibre, gamma, joint, moment, over_y, y
from ..theorem1 import after_first_holder

largest = esssup(fibre(y), over_y)
norm = E[moment ** (1 / alpha), over_y]

corollary2 = Theorem(
    "egi.cor2",
    "Corollary 2",
    kind="corollary",
    given=[joint << apart, *conjugate],
    claim=chance <= largest ** (1 / gamma) * norm,
    grant=False,
    source=PAPER,
    tag="19",
)
(
    corollary2.chain(chance)
    .le(
        E[fibre(y) ** (1 / gamma) * moment ** (1 / alpha), over_y],
        by=use(after_first_holder, alpha_prime=2, gamma_prime=2),
    )
    .le(esssup(fibre(y) ** (1 / gamma), over_y) * norm, by="holder_endpoint")
    .le(largest ** (1 / gamma) * norm)
)
corollary2.remark(
    "The proof uses the exponents (∞, 1) directly: the limit α' → 1 of (10) can be infinite when (19) is finite."
)

exponent = (alpha - 1) / alpha
in_sibson = Theorem(
    "egi.cor2.sibson",
    "Corollary 2, in Sibson's information",
    kind="corollary",
    given=[joint << apart, alpha > 1],
    claim=chance <= largest**exponent * exp(exponent * sibson(alpha, X, Y)),
    grant=False,
    source=PAPER,
    tag="20",
)
identity = in_sibson.have(equal(norm, exp(exponent * sibson(alpha, X, Y))), by="sibson_identity", id="egi.20")
(
    in_sibson.chain(chance)
    .le(largest**exponent * norm, by=use(corollary2, gamma=alpha / (alpha - 1)))
    .eq(largest**exponent * exp(exponent * sibson(alpha, X, Y)), by=identity)
)
