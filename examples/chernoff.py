"""Chernoff's bound for a sub-Gaussian variable."""

from symbolic_bounds import E, Pr, Theorem, exp, random, reals, subgaussian

X = random("X")
t, sigma, lam = reals("t sigma lambda")

chernoff = Theorem(
    "chernoff",
    "Chernoff's bound",
    given=[sigma > 0, subgaussian(X, sigma**2), t > 0],
    claim=Pr(X - E[X] >= t) <= exp(-(t**2) / (2 * sigma**2)),
)
(
    chernoff.chain(Pr(X - E[X] >= t), given=lam > 0)
    .eq(Pr(exp(lam * (X - E[X])) >= exp(lam * t)))
    .le(exp(-lam * t) * E[exp(lam * (X - E[X]))], by="markov")
    .le(exp(-lam * t + lam**2 * sigma**2 / 2))
    .optimise(lam)
)
