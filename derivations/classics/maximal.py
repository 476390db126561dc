"""The largest of n sub-Gaussian variables, however they depend on each other."""

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, exp, forall, log, sqrt, summation

X = sb.random_sequence("X")
n, i = sb.integers("n i")
sigma, lam = sb.reals("sigma lambda")
largest = sb.max_over(X[i], (i, 1, n))
light = forall(i, forall(lam, E[exp(lam * X[i])] <= exp(lam**2 * sigma**2 / 2)), where=[1 <= i, i <= n])

maximal = Theorem(
    "classics.maximal",
    "The sub-Gaussian maximal inequality",
    given=[n >= 2, sigma > 0, light],
    claim=E[largest] <= sigma * sqrt(2 * log(n)),
)
exponential = (
    maximal.chain(exp(lam * E[largest]), given=lam > 0)
    .le(E[exp(lam * largest)], by="jensen")
    .le(E[summation(exp(lam * X[i]), (i, 1, n))], note="The largest term is at most the sum.")
    .eq(summation(E[exp(lam * X[i])], (i, 1, n)), by="linearity_family")
    .le(summation(exp(lam**2 * sigma**2 / 2), (i, 1, n)))
    .eq(n * exp(lam**2 * sigma**2 / 2))
)
(
    maximal.chain(E[largest], given=lam > 0)
    .eq(log(exp(lam * E[largest])) / lam)
    .le(log(n * exp(lam**2 * sigma**2 / 2)) / lam, by=exponential)
    .substitute({lam: sqrt(2 * log(n)) / sigma})
    .eq(sigma * sqrt(2 * log(n)))
)
