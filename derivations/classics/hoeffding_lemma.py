"""A variable in [0, 1] is no more spread out than a coin with the same mean."""

from symbolic_bounds import E, Theorem, cgf, exp, log, named, random, real, use

X, lam = random("X"), real("lambda")
p = named("p", E[X])

hoeffding_lemma = Theorem(
    "classics.hoeffding_lemma",
    "Hoeffding's lemma",
    kind="lemma",
    given=[X >= 0, X <= 1],
    claim=cgf(X, lam) <= lam**2 / 8,
    grant=False,
)
mean = hoeffding_lemma.have((p >= 0) & (p <= 1))
chord = hoeffding_lemma.have(exp(lam * X) <= 1 - X + X * exp(lam), by=use("exp_chord", a=0, b=1, t=lam))
(
    hoeffding_lemma.chain(cgf(X, lam))
    .eq(log(E[exp(lam * X)]) - lam * p, by=mean)
    .le(log(E[1 - X + X * exp(lam)]) - lam * p, by=[chord, mean])
    .eq(log(1 - p + p * exp(lam)) - lam * p, by=mean)
    .le(lam**2 / 8, by=["bernoulli_cgf_bound", mean])
)
hoeffding_lemma.example({"X": {0: "1/4", "1/2": "1/4", 1: "1/2"}, "lambda": 2})
