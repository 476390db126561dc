"""Theorem 2: the tail bound of Corollary 2, integrated by Lemma 1."""

import symbolic_bounds as sb
from symbolic_bounds import E, Pr, Theorem, drawn, exp, forall, log, sqrt

from .lemma1 import at_any_information, integral_at, integrate_tail, lemma1
from .setting import PAPER, H, P, S, alpha, eta, general, h, information, n, s, sampled, sigma
from .substitution import closed_tail, substitute_tail

sample, gamma = drawn(s, P**n), sb.named("gamma", alpha / (alpha - 1))
tail = 2 * exp(-n * eta**2 / (2 * sigma**2))
given = [
    *sampled,
    alpha > 1,
    sigma > 0,
    forall(h, sb.finite(general.population(h))),
    forall((h, eta), Pr(general.far(s, h), sample) <= tail, where=eta > 0),
]
a, b = sqrt(2 * gamma * sigma**2 / n), 2 ** (1 / gamma - 1) * exp(information / gamma)
u = sqrt((log(2) + information) / gamma)
claim = E[general.gap(S, H)] <= sqrt(2 * sigma**2 * gamma / n) * (u + 1 / (2 * u))
difference = general.population(H) - general.empirical(S, H)

tails = Theorem(
    "egi.thm2.tail.repaired",
    "The tail that Theorem 2 integrates",
    kind="lemma",
    given=[*given, eta > 0],
    claim=Pr(general.gap(S, H) >= eta) <= 2 * b * exp(-(eta**2) / a**2),
    source=PAPER,
)
substitute_tail(tails, general.reaches, tail, closed_tail(tails, general, tail, sample))

as_printed = Theorem(
    "egi.thm2",
    "Theorem 2, by Lemma 1 as printed",
    given=given,
    claim=claim,
    erratum="gap",
    note="Lemma 1 is stated for b ≥ e, and this b can be smaller. It holds for every b > 1/2, so the theorem stands.",
    source=PAPER,
    tag="40",
)
theorem2 = Theorem("egi.thm2.repaired", "Theorem 2", given=given, claim=claim, grant=False, source=PAPER, tag="40")
as_printed.conclude(integrate_tail(as_printed, lemma1, difference, a, b, tails)[0])
at_any_information(theorem2, information, difference, a, b, tails)

sharp = integral_at(a)(b)  # with the integral (36) in place of Lemma 1's estimate of it


def at_information(bound):
    def curve(nats):
        relation = sb.Theorem("curve", claim=claim.args[0] <= bound)
        return sb.Bound(relation, digits=8)(sibson=nats, alpha=2, sigma=1, n=100).value

    return curve


theorem2.figure(
    "Theorem 2, and the same bound with the integral (36) taken exactly, at α = 2, σ = 1 and n = 100",
    [k / 4 for k in range(21)],
    {"the bound (40)": at_information(claim.args[1]), "with the exact integral": at_information(sharp)},
    x="Sibson's information, in nats",
)
