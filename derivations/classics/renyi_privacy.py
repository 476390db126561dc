"""From Rényi privacy to (ε, δ) privacy: P and Q are a mechanism's outputs on neighbouring inputs."""

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, drawn, exp, indicator, log, renyi, use

outputs = sb.space("X")
P, Q, A, x = (
    sb.distribution("P", outputs),
    sb.distribution("Q", outputs),
    sb.event("A", outputs),
    sb.point("x", outputs),
)
alpha, rho, eps, delta, r = sb.reals("alpha rho epsilon delta r")
ratio, under_q = sb.density(P, Q)(x), drawn(x, Q)

privacy = Theorem(
    "classics.renyi_privacy",
    "From Rényi to approximate privacy",
    given=[alpha > 1, delta > 0, renyi(alpha, P, Q) <= rho, eps >= rho + log(1 / delta) / (alpha - 1)],
    claim=P(A) <= exp(eps) * Q(A) + delta,
)
dominated = privacy.have(P << Q, by="renyi_dominated")
excess = exp(-(alpha - 1) * eps)
large = privacy.have(r <= excess * r**alpha, given=r > exp(eps))
split = privacy.have(
    indicator(A(x)) * r <= exp(eps) * indicator(A(x)) + excess * r**alpha,
    given=r >= 0,
    by=[use("cases", on=r > exp(eps)), large],
)
moment = privacy.have(
    sb.equal(E[ratio**alpha, under_q], exp((alpha - 1) * renyi(alpha, P, Q))), by=["renyi_definition", dominated]
)
(
    privacy.chain(P(A))
    .eq(E[indicator(A(x)) * ratio, under_q], by=["change_of_measure", dominated])
    .le(E[exp(eps) * indicator(A(x)) + excess * ratio**alpha, under_q], by=split)
    .eq(exp(eps) * Q(A) + excess * E[ratio**alpha, under_q], by=moment)
    .eq(exp(eps) * Q(A) + excess * exp((alpha - 1) * renyi(alpha, P, Q)), by=moment)
    .le(exp(eps) * Q(A) + delta)
)
