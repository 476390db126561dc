"""Remark 3: Corollary 2 through the channel from X to Y."""

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, almost_surely, drawn, equal, indicator, lam, law, use

from .corollaries.corollary2 import corollary2, largest
from .setting import PAPER, X, Y, alpha, apart, chance, conjugate, first, gamma, joint, over_x, over_y, r, second, x, y

noise = sb.space("U")
U, u, T = sb.random("U", noise), sb.point("u", noise), sb.function("T", first, noise, to=second)
channel, both = law(T(x, U)), drawn((x, y), apart)
k = sb.density(channel, law(Y))(y)
through_channel = [joint << apart, sb.independent(X, U), equal(Y, T(X, U)), almost_surely(channel << law(Y), over_x)]
about = {"grant": False, "source": PAPER}

B = sb.event("B", first, second)
inside, sent = indicator(B(x, y)), indicator(B(x, T(x, u)))
same_mass = Theorem(
    "egi.21.mass",
    "The two densities give each event one mass",
    kind="lemma",
    given=through_channel,
    claim=equal(E[inside * r, both], E[inside * k, both]) & (E[inside * r, both] <= 1),
    **about,
)
(
    same_mass.chain(E[inside * r, both])
    .eq(E[inside, drawn((x, y), joint)], by="change_of_measure")
    .eq(E[indicator(B(X, Y))], by="pushforward")
    .eq(E[indicator(B(X, T(X, U)))])
    .eq(E[sent, drawn((x, u), law(X, U))], by="pushforward")
    .eq(E[sent, drawn((x, u), law(X) * law(U))], by="independence_law")
    .eq(E[E[sent, drawn(u, law(U))], over_x], by="tonelli_swapped")
    .eq(E[E[indicator(B(x, T(x, U)))], over_x], by="pushforward")
    .eq(E[E[inside, drawn(y, channel)], over_x], by="pushforward")
    .eq(E[E[inside * k, over_y], over_x], by="change_of_measure")
    .eq(E[inside * k, both], by="tonelli_swapped")
)

bound = largest ** (1 / gamma) * E[E[k**alpha, over_x] ** (1 / alpha), over_y]
remark3 = Theorem(
    "egi.21",
    "Remark 3: the channel form",
    kind="remark",
    given=[*through_channel, *conjugate],
    claim=almost_surely(equal(r, k), both) & (chance <= bound),
    tag="21",
    **about,
)


def at_most(one, other):
    above = indicator(one > other)
    excess = above * one - above * other
    there = remark3.have(
        equal(E[above * r, both], E[above * k, both]) & (E[above * r, both] <= 1),
        by=use(same_mass, B=lam(x, lam(y, one > other))),
    )
    on_average = remark3.have(equal(E[excess, both], 0), by=there)
    none = remark3.have(almost_surely(equal(excess, 0), both), by=[on_average, "expectation_zero"])
    return remark3.have(almost_surely(one <= other, both), by=none)


same = remark3.have(almost_surely(equal(r, k), both), by=[at_most(r, k), at_most(k, r)])
iterated = remark3.have(almost_surely(almost_surely(equal(r, k), over_x), over_y), by=[same, "product_null"])
remark3.chain(chance).le(corollary2.claim.args[1], by=corollary2).eq(bound, by=iterated)
remark3.remark(
    "The channel is written as Y = T(X, U) with independent noise U, as every channel between standard Borel spaces "
    "can be. The law of T(x, U) is then that of Y given X = x."
)
remark3.remark(
    "That the law of Y dominates almost every such law is a hypothesis here. It follows from the first one on these "
    "spaces, and that is not checked."
)
