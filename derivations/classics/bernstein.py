"""Chernoff's method again, with the variance in place of the range."""

import symbolic_bounds as sb
from symbolic_bounds import E, Pr, Theorem, drawn, equal, exp, forall, summation, use

examples = sb.space("Z")
P, z, s, f = (
    sb.distribution("P", examples),
    sb.point("z", examples),
    sb.sequence("s", examples),
    sb.function("f", examples),
)
n, i = sb.integers("n i")
t, v, lam, u = sb.reals("t v lambda u")
one, sample = drawn(z, P), drawn(s, P**n)
total = summation(f(s[i]), (i, 1, n))
weight = lam**2 / (2 * (1 - lam / 3))
small = [lam > 0, lam < 3]

bernstein = Theorem(
    "classics.bernstein",
    "Bernstein's inequality",
    given=[n >= 1, t > 0, v > 0, forall(z, abs(f(z)) <= 1), equal(E[f(z), one], 0), E[f(z) ** 2, one] <= v],
    claim=Pr(total >= n * t, sample) <= exp(-n * t**2 / (2 * (v + t / 3))),
)
right = bernstein.have(
    exp(lam * u) <= 1 + lam * u + weight * u**2, given=[*small, u >= 0, u <= 1], by=use("exp_bernstein", x=lam * u)
)
left = bernstein.have(
    exp(lam * u) <= 1 + lam * u + weight * u**2, given=[*small, u <= 0], by=use("exp_taylor_upper_bound", x=lam * u)
)
parabola = bernstein.have(
    exp(lam * u) <= 1 + lam * u + weight * u**2, given=[*small, u <= 1], by=[use("cases", on=u >= 0), right, left]
)
each = (
    bernstein.chain(E[exp(lam * f(z)), one], given=small)
    .le(E[1 + lam * f(z) + weight * f(z) ** 2, one], by=parabola)
    .le(1 + weight * v)
    .le(exp(weight * v), by=use("exp_tangent", x=weight * v))
)
(
    bernstein.chain(Pr(total >= n * t, sample), given=small)
    .le(exp(-lam * n * t) * E[exp(lam * total), sample], by=use("chernoff", s=lam))
    .eq(exp(-lam * n * t) * E[exp(summation(lam * f(s[i]), (i, 1, n))), sample])
    .eq(exp(-lam * n * t) * E[exp(lam * f(z)), one] ** n, by="sample_independence")
    .le(exp(-lam * n * t) * exp(weight * v) ** n, by=each)
    .substitute({lam: t / (v + t / 3)})
    .eq(exp(-n * t**2 / (2 * (v + t / 3))))
)
