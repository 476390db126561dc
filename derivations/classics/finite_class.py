"""A union bound over the hypotheses, with Hoeffding's inequality for each."""

import symbolic_bounds as sb
from symbolic_bounds import E, Pr, Theorem, drawn, exp, forall, indicator, log, summation, use

examples = sb.space("Z")
P, z, s = sb.distribution("P", examples), sb.point("z", examples), sb.sequence("s", examples)
n, M, i, j, k = sb.integers("n M i j k")
eps, delta, sigma, y = sb.reals("epsilon delta sigma y")
loss, sample = sb.function("ell", sb.INTEGER, examples), drawn(s, P**n)
gap = sb.define(
    "Delta", (k, s), abs(summation(loss(k, s[i]), (i, 1, n)) / n - E[loss(k, z), drawn(z, P)]), r"\Delta_{#1}(#2)"
)
worst, tail = sb.max_over(gap(k, s), (k, 1, M)), 2 * exp(-n * eps**2 / (2 * sigma**2))

finite_class = Theorem(
    "classics.finite_class",
    "The finite-class bound",
    given=[
        *(M >= 1, n >= 1, eps > 0, delta > 0, sigma > 0),
        forall(k, sb.subgaussian(loss(k, z), sigma**2, drawn(z, P))),
        n >= 2 * sigma**2 * log(2 * M / delta) / eps**2,
    ],
    claim=Pr(worst >= eps, sample) <= delta,
)
each = finite_class.have(
    Pr(gap(k, s) >= eps, sample) <= tail,
    by=use("hoeffding_sample", f=sb.lam(z, loss(k, z)), P=P, n=n, v=sigma**2, t=eps),
)
failures = summation(indicator(gap(k, s) >= eps), (k, 1, M))
counted = finite_class.have(indicator(gap(j, s) >= eps) <= failures, given=[1 <= j, j <= M], by=use("sum_term", j=j))
one_of_them = finite_class.have(
    indicator(worst >= eps) <= failures,
    by=[
        use("max_over_attained", C=sb.lam(y, indicator(y >= eps) <= failures), u=sb.lam(k, gap(k, s)), m=1, n=M),
        counted,
    ],
)
(
    finite_class.chain(Pr(worst >= eps, sample))
    .le(E[failures, sample], by=one_of_them)
    .eq(summation(Pr(gap(k, s) >= eps, sample), (k, 1, M)), by="linearity_family")
    .le(summation(tail, (k, 1, M)), by=each)
    .eq(2 * M * exp(-n * eps**2 / (2 * sigma**2)))
    .le(delta)
)
