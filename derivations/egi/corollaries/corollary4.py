"""Corollary 4: McDiarmid's inequality for the 0-1 loss."""

from symbolic_bounds import E, Pr, Theorem, drawn, equal, exp, integer, lam, log, update, use

from ..setting import PAPER, H, P, S, alpha, eta, h, information, n, s, sampled, z, zero_one
from ..substitution import substitute_tail
from .corollary2 import exponent

j, L, sample = integer("j"), zero_one.empirical, drawn(s, P**n)
tail = 2 * exp(-2 * n * eta**2)

concentration = Theorem(
    "egi.cor4.fixed",
    "Concentration for a fixed hypothesis",
    kind="lemma",
    given=[n >= 1, eta > 0],
    claim=Pr(zero_one.reaches(s, h), sample) <= tail,
    source=PAPER,
)
differences = concentration.have(
    abs(L(s, h) - L(update(s, j, z), h)) <= 1 / n, given=[1 <= j, j <= n], by="sum_update", id="egi.27", tag="27"
)
unbiased = concentration.have(equal(E[L(s, h), sample], zero_one.population(h)), by="sample_mean")
(
    concentration.chain(Pr(zero_one.reaches(s, h), sample))
    .eq(Pr(abs(L(s, h) - E[L(s, h), sample]) >= eta, sample), by=unbiased)
    .le(tail, by=[use("mcdiarmid", f=lam(s, L(s, h)), c=1 / n), differences], id="egi.cor4.concentration")
)

corollary4 = Theorem(
    "egi.cor4",
    "Corollary 4",
    kind="corollary",
    given=[*sampled, eta > 0, alpha > 1],
    claim=Pr(zero_one.far(S, H)) <= exp(exponent * (information + log(2) - 2 * n * eta**2)),
    source=PAPER,
    tag="26",
)
for_each_hypothesis = corollary4.have(Pr(zero_one.far(s, h), sample) <= tail, by=concentration, id="egi.28", tag="28")
substitute_tail(corollary4, zero_one.far, tail, for_each_hypothesis, id="egi.29", tag="29")
corollary4.remark("The event wrong(h, z) is any notion of a mistake, such as h(x) ≠ y. At α = 1 the bound is 1.")
