"""Markov's inequality for an exponential, then the best exponent."""

from symbolic_bounds import E, Pr, Theorem, exp, random, reals, subgaussian

X = random("X")
t, sigma, lam = reals("t sigma lambda")
deviation = X - E[X]

chernoff = Theorem(
    "classics.chernoff",
    "Chernoff's bound",
    given=[sigma > 0, subgaussian(X, sigma**2), t > 0],
    claim=Pr(deviation >= t) <= exp(-(t**2) / (2 * sigma**2)),
    grant=False,
)
(
    chernoff.chain(Pr(deviation >= t), given=lam > 0)
    .eq(Pr(exp(lam * deviation) >= exp(lam * t)))
    .le(exp(-lam * t) * E[exp(lam * deviation)], by="markov")
    .le(exp(-lam * t + lam**2 * sigma**2 / 2))
    .substitute({lam: t / sigma**2}, note="This choice minimises the exponent.")
    .eq(exp(-(t**2) / (2 * sigma**2)))
)
chernoff.example({"X": {-1: "1/2", 1: "1/2"}, "lambda": 1}, t=1, sigma=1)
