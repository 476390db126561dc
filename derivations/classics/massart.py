"""How well the best of finitely many vectors can follow a sequence of fair signs."""

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, exp, for_each, log, size, sqrt, summation, use

A = sb.finite_set("A", sb.space("V"))
a, entry = sb.point("a", sb.space("V")), sb.function("x", sb.space("V"), sb.INTEGER)
signs = sb.random_sequence("sigma")
n, i = sb.integers("n i")
r, lam = sb.reals("r lambda")
correlation, squares = summation(signs[i] * entry(a, i), (i, 1, n)), summation(entry(a, i) ** 2, (i, 1, n))
largest = sb.max_over(correlation, (a, A))
fair = [n >= 1, sb.iid(signs, n), sb.rademacher(signs[1])]

massart = Theorem(
    "classics.massart",
    "Massart's lemma",
    given=[*fair, size(A) >= 2, r > 0, for_each(a, A, squares <= r**2)],
    claim=E[largest] <= r * sqrt(2 * log(size(A))),
)
massart.remark("The vector a has the entries x(a, 1), ..., x(a, n), and its length is at most r.")
exponential = (
    massart.chain(exp(lam * E[largest]), given=lam > 0)
    .le(E[exp(lam * largest)], by="jensen_exp")
    .le(E[summation(exp(lam * correlation), (a, A))], note="The largest term is at most the sum.")
    .eq(summation(E[exp(lam * correlation)], (a, A)), by="linearity_family")
    .le(summation(exp(lam**2 * squares / 2), (a, A)), by=use("rademacher_sum", S=signs))
    .le(size(A) * exp(lam**2 * r**2 / 2))
    .conclude()
)
(
    massart.chain(E[largest], given=lam > 0)
    .eq(log(exp(lam * E[largest])) / lam)
    .le(log(size(A) * exp(lam**2 * r**2 / 2)) / lam, by=exponential)
    .substitute({lam: sqrt(2 * log(size(A))) / r})
    .eq(r * sqrt(2 * log(size(A))))
)
