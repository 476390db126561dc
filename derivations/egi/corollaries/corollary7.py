"""Corollary 7: the same for the 0-1 loss and maximal leakage."""

from symbolic_bounds import E, Pr, Theorem, drawn, esssup, exp, law, leakage, log, sqrt, use

from ..lemma1 import at_any_information, integrate_tail, lemma1
from ..setting import PAPER, H, S, eta, h, n, s, sampled, zero_one
from .corollary3 import corollary3
from .corollary4 import concentration, tail

leaked = leakage(S, H)
u = sqrt(log(2) + leaked)
claim = E[zero_one.gap(S, H)] <= (u + 1 / (2 * u)) / sqrt(2 * n)
difference = zero_one.population(H) - zero_one.empirical(S, H)
a, b = 1 / sqrt(2 * n), exp(leaked)
largest = esssup(Pr(zero_one.reaches(s, h), drawn(s, law(S))), drawn(h, law(H)))

tails = Theorem(
    "egi.cor7.tail",
    "The tail that Corollary 7 integrates",
    kind="lemma",
    given=[*sampled, eta > 0],
    claim=Pr(zero_one.reaches(S, H)) <= 2 * exp(leaked - 2 * n * eta**2),
    source=PAPER,
)
dominated = tails.have(
    law(S, H) << law(S) * law(H), by=["leakage_as_sibson", use("sibson_dominated", alpha=2, X=S, Y=H)]
)
uniform = tails.have(largest <= tail, by=concentration)
(
    tails.chain(Pr(zero_one.reaches(S, H)))
    .eq(Pr(zero_one.reaches(s, h), drawn((s, h), law(S, H))), by="pushforward")
    .le(largest * exp(leaked), by=[use(corollary3, X=S, Y=H, A=zero_one.reaches), dominated])
    .le(tail * exp(leaked), by=uniform)
)

as_printed = Theorem(
    "egi.cor7",
    "Corollary 7, by Lemma 1 as printed",
    kind="corollary",
    given=sampled,
    claim=claim,
    erratum="gap",
    note="Here b is the exponential of the leakage, and may be below e. With Lemma 1 for b > 1/2 the corollary stands.",
    source=PAPER,
    tag="42",
)
corollary7 = Theorem(
    "egi.cor7.repaired",
    "Corollary 7",
    kind="corollary",
    given=sampled,
    claim=claim,
    grant=False,
    source=PAPER,
    tag="42",
)
as_printed.conclude(integrate_tail(as_printed, lemma1, difference, a, b, tails)[0])
at_any_information(corollary7, leaked, difference, a, b, tails)
