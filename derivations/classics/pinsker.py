"""Reduce both laws to a coin, and compare the coins."""

from symbolic_bounds import KL, REAL, Theorem, distribution, event, kl, sqrt

P, Q, A = distribution("P"), distribution("Q"), event("A", REAL)

pinsker = Theorem(
    "classics.pinsker",
    "Pinsker's inequality",
    given=[Q(A) > 0, Q(A) < 1],
    claim=abs(P(A) - Q(A)) <= sqrt(KL(P, Q) / 2),
)
pinsker.chain(2 * (P(A) - Q(A)) ** 2).le(kl(P(A), Q(A)), by="binary_pinsker").le(KL(P, Q), by="data_processing_event")
