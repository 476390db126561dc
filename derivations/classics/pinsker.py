"""Total variation is the shift in the chance of one event, and Donsker–Varadhan prices that shift."""

import symbolic_bounds as sb
from symbolic_bounds import KL, TV, E, Theorem, drawn, finite, indicator, sqrt, use

outcomes = sb.space("X")
P, Q, x = sb.distribution("P", outcomes), sb.distribution("Q", outcomes), sb.point("x", outcomes)
ratio, under_q = sb.density(P, Q)(x), drawn(x, Q)
rarer = sb.lam(x, ratio < 1)
p, q = sb.named("p", P(rarer)), sb.named("q", Q(rarer))
bounded = finite(KL(P, Q))

pinsker = Theorem("classics.pinsker", "Pinsker's inequality", claim=TV(P, Q) <= sqrt(KL(P, Q) / 2), grant=False)
attained = (
    pinsker.chain(TV(P, Q), given=bounded)
    .eq(1 - E[sb.minimum(ratio, 1), under_q], by="tv_definition")
    .eq(q - E[indicator(ratio < 1) * ratio, under_q])
    .eq(q - p, by="change_of_measure", note="The density exists because the divergence is finite.")
    .conclude()
)
t = sb.real("t")
coins = (
    pinsker.chain(t * (p - q) - t**2 / 8)
    .le(t * p - sb.log(1 - q + q * sb.exp(t)), by=use("bernoulli_cgf_bound", p=q, t=t))
    .le(KL(P, Q), by=use("donsker_varadhan_event", t=t, C=rarer, P=P, Q=Q))
    .conclude()
)
squared = (
    pinsker.chain(2 * TV(P, Q) ** 2, given=bounded)
    .eq(2 * (p - q) ** 2, by=attained)
    .le(KL(P, Q), by=use(coins, t=4 * (p - q)))
)
pinsker.conclude([use("cases", on=bounded), squared])
pinsker.remark("If the divergence is infinite there is nothing to prove. For every event, |P(A) − Q(A)| ≤ TV(P, Q).")
