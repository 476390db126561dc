"""Table I's row for differential privacy, repaired on its whole range."""

import symbolic_bounds as sb
from symbolic_bounds import E, Pr, Theorem, drawn, equal, exp, lam, law, use

from .corollaries.corollary4 import concentration, j, sample, tail
from .setting import PAPER, H, P, S, eta, h, hypotheses, n, s, sampled, z, zero_one

epsilon, g = sb.real("epsilon", r"\varepsilon"), sb.function("g", s.sort, hypotheses)
joint, apart = law(S, H), law(S) * law(H)
ratio, both, over_h = sb.density(joint, apart)(s, h), drawn((s, h), apart), drawn(h, law(H))
far, weight = sb.indicator(zero_one.far(s, h)), exp(g(s, h))

private = Theorem(
    "egi.table.dp.bound.repaired",
    "Table I: differential privacy",
    kind="claim",
    given=[
        *sampled,
        eta > 0,
        epsilon > 0,
        epsilon <= eta / 2,
        joint << apart,
        sb.almost_surely(equal(ratio, weight), both),
        sb.forall((h, s, j, z), abs(g(s, h) - g(sb.update(s, j, z), h)) <= epsilon, where=[1 <= j, j <= n]),
    ],
    claim=Pr(zero_one.far(S, H)) <= 4 * exp(-n * eta**2 / 12),
    source=PAPER,
    note="Privacy is stated through densities: by (21), exp g(s, ·) is the density of the output's law for the sample "
    "s, and one entry moves its logarithm by ε at most. What is private for ε = 0 is so for every ε.",
)
factor = sb.sqrt(2 * tail * exp(n * epsilon**2))
seldom = private.have(Pr(zero_one.far(s, h), sample) <= tail, by=concentration)
tilting = use(
    "bounded_differences_tilting", f=lam(s, g(s, h)), C=lam(s, zero_one.far(s, h)), v=tail, P=P, n=n, c=epsilon
)
each = private.have(E[far * weight, sample] <= factor * E[weight, sample], by=[tilting, seldom])
mass = private.have(E[ratio, both] <= 1, by="density_mass")
(
    private.chain(Pr(zero_one.far(S, H)))
    .eq(E[far, drawn((s, h), joint)], by="pushforward")
    .eq(E[far * ratio, both], by="change_of_measure")
    .eq(E[far * weight, both])
    .eq(E[E[far * weight, drawn(s, law(S))], over_h], by="tonelli")
    .le(E[factor * E[weight, drawn(s, law(S))], over_h], by=each)
    .eq(factor * E[E[weight, drawn(s, law(S))], over_h], by="linearity_scale")
    .eq(factor * E[weight, both], by="tonelli")
    .eq(factor * E[ratio, both])
    .le(factor * 1, by=mass)
    .eq(2 * exp(n * epsilon**2 / 2 - n * eta**2))
    .le(4 * exp(-n * eta**2 / 12))
)
