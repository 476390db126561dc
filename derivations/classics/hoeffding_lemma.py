"""A variable in [a, b] is no more spread out than a coin on the two ends with the same mean."""

from symbolic_bounds import E, Theorem, cgf, exp, log, named, random, reals, use

X, (a, b, lam) = random("X"), reals("a b lambda")
p, t = named("p", (E[X] - a) / (b - a)), lam * (b - a)
line = ((b - X) * exp(lam * a) + (X - a) * exp(lam * b)) / (b - a)

hoeffding_lemma = Theorem(
    "classics.hoeffding_lemma",
    "Hoeffding's lemma",
    kind="lemma",
    given=[a < b, a <= X, X <= b],
    claim=cgf(X, lam) <= lam**2 * (b - a) ** 2 / 8,
    grant=False,
)
mean = hoeffding_lemma.have((p >= 0) & (p <= 1))
chord = hoeffding_lemma.have(exp(lam * X) <= line, by=use("exp_chord", a=a, b=b, t=lam))
(
    hoeffding_lemma.chain(cgf(X, lam))
    .eq(log(E[exp(lam * X)]) - lam * E[X], by=mean)
    .le(log(E[line]) - lam * E[X], by=[chord, mean])
    .eq(log(exp(lam * a) * (1 - p + p * exp(t))) - lam * E[X], by=mean)
    .eq(log(1 - p + p * exp(t)) - t * p, by=mean)
    .le(lam**2 * (b - a) ** 2 / 8, by=[use("bernoulli_cgf_bound", p=p, t=t), mean])
)
hoeffding_lemma.example({"X": {0: "1/4", "1/2": "1/4", 1: "1/2"}, "lambda": 2}, a=0, b=1)
