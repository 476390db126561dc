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
    grant=False,
)
inside = [1 <= i, i <= n]
both_tails = exp(X[i]) + exp(-X[i])
size = maximal.have(abs(X[i]) <= both_tails)
moment = maximal.have(sb.finite(E[exp(lam * X[i])]), given=inside)
tails = [
    maximal.have(sb.finite(E[tail]), given=inside, by=sb.use(moment, lambda_=sign))
    for tail, sign in zip(both_tails.args, (1, -1), strict=True)
]
envelope = maximal.have(sb.finite(E[both_tails]), given=inside, by=tails)
each = maximal.have(sb.finite(E[X[i]]), given=inside, by=["dominated_integrable", size, envelope])
has_mean = maximal.have(sb.finite(E[largest]), by=["max_integrable", each])
exponential = (
    maximal.chain(exp(lam * E[largest]), given=lam > 0)
    .le(E[exp(lam * largest)], by=["jensen", has_mean])
    .le(E[summation(exp(lam * X[i]), (i, 1, n))], note="The largest term is at most the sum.")
    .eq(summation(E[exp(lam * X[i])], (i, 1, n)), by="linearity_family")
    .le(summation(exp(lam**2 * sigma**2 / 2), (i, 1, n)))
    .eq(n * exp(lam**2 * sigma**2 / 2))
    .conclude()
)
(
    maximal.chain(E[largest], given=lam > 0)
    .eq(log(exp(lam * E[largest])) / lam, by=has_mean)
    .le(log(n * exp(lam**2 * sigma**2 / 2)) / lam, by=[exponential, has_mean])
    .substitute({lam: sqrt(2 * log(n)) / sigma})
    .eq(sigma * sqrt(2 * log(n)))
)
