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
t, v, b, lam, u = sb.reals("t v b lambda u")
one, sample = drawn(z, P), drawn(s, P**n)
total = summation(f(s[i]), (i, 1, n))
weight = sb.define("w", lam, lam**2 / (2 * (1 - lam * b / 3)))(lam)
small = [lam > 0, lam * b < 3]

bernstein = Theorem(
    "classics.bernstein",
    "Bernstein's inequality",
    given=[n >= 1, t > 0, v > 0, b > 0, forall(z, abs(f(z)) <= b), equal(E[f(z), one], 0), E[f(z) ** 2, one] <= v],
    claim=Pr(total >= n * t, sample) <= exp(-n * t**2 / (2 * (v + b * t / 3))),
)
right = bernstein.have(
    exp(lam * u) <= 1 + lam * u + weight * u**2, given=[*small, u >= 0, u <= b], by=use("exp_bernstein", x=lam * u)
)
left = bernstein.have(
    exp(lam * u) <= 1 + lam * u + weight * u**2, given=[*small, u <= 0], by=use("exp_taylor_upper_bound", x=lam * u)
)
parabola = bernstein.have(
    exp(lam * u) <= 1 + lam * u + weight * u**2, given=[*small, u <= b], by=[use("cases", on=u >= 0), right, left]
)
each = (
    bernstein.chain(E[exp(lam * f(z)), one], given=small)
    .le(E[1 + lam * f(z) + weight * f(z) ** 2, one], by=parabola)
    .le(1 + weight * v)
    .le(exp(weight * v), by=use("exp_tangent", x=weight * v))
    .conclude()
)
(
    bernstein.chain(Pr(total >= n * t, sample), given=small)
    .le(exp(-lam * n * t) * E[exp(lam * total), sample], by=use("chernoff", s=lam))
    .eq(exp(-lam * n * t) * E[exp(summation(lam * f(s[i]), (i, 1, n))), sample])
    .eq(exp(-lam * n * t) * E[exp(lam * f(z)), one] ** n, by="sample_independence")
    .le(exp(-lam * n * t) * exp(weight * v) ** n, by=each)
    .substitute({lam: t / (v + b * t / 3)})
    .eq(exp(-n * t**2 / (2 * (v + b * t / 3))))
)
