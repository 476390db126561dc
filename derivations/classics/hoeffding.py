"""Chernoff's method for the mean of an independent sample in [a, b]."""

import symbolic_bounds as sb
from symbolic_bounds import E, Pr, Theorem, drawn, exp, forall, summation, use

examples = sb.space("Z")
P, z, s, f = (
    sb.distribution("P", examples),
    sb.point("z", examples),
    sb.sequence("s", examples),
    sb.function("f", examples),
)
n, i = sb.integers("n i")
t, a, b, lam = sb.reals("t a b lambda")
one, sample = drawn(z, P), drawn(s, P**n)
mu = sb.named("mu", E[f(z), one])
excess = summation(lam * (f(s[i]) - mu), (i, 1, n))
deviation = summation(f(s[i]), (i, 1, n)) / n - mu

hoeffding = Theorem(
    "classics.hoeffding",
    "Hoeffding's inequality",
    given=[n >= 1, t > 0, a < b, forall(z, (a <= f(z)) & (f(z) <= b))],
    claim=Pr(deviation >= t, sample) <= exp(-2 * n * t**2 / (b - a) ** 2),
    grant=False,
)
each = hoeffding.have(E[exp(lam * (f(z) - mu)), one] <= exp(lam**2 * (b - a) ** 2 / 8), by="hoeffding_lemma")
(
    hoeffding.chain(Pr(deviation >= t, sample), given=lam > 0)
    .le(exp(-lam * n * t) * E[exp(lam * n * deviation), sample], by=use("chernoff", s=lam * n))
    .eq(exp(-lam * n * t) * E[exp(excess), sample])
    .eq(exp(-lam * n * t) * E[exp(lam * (f(z) - mu)), one] ** n, by="sample_independence")
    .le(exp(-lam * n * t) * exp(lam**2 * (b - a) ** 2 / 8) ** n, by=each)
    .substitute({lam: 4 * t / (b - a) ** 2}, note="This choice minimises the exponent.")
    .eq(exp(-2 * n * t**2 / (b - a) ** 2))
)
