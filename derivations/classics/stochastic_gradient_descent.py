"""On average a noisy step behaves as an exact one, and its noise costs only a term in the squared step size."""

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, equal, finite, forall, grad, inner, norm, summation

d = sb.dimension("d")
space = sb.vector_space(d)
f, best = sb.function("f", space), sb.vector("x_star", d, r"x^\star")
x, g = sb.random_sequence("x", space), sb.random_sequence("g", space)
(eta, G), (t, T) = sb.reals("eta G"), sb.integers("t T")
gap, pull = E[f(x[t])] - f(best), inner(g[t], x[t] - best)


def distance(index):
    return E[norm(x[index] - best) ** 2]


def each_round(claim):
    return forall(t >= 1, sb.almost_surely(claim))


descent = Theorem(
    "classics.stochastic_gradient_descent",
    "The convergence of stochastic gradient descent",
    given=[
        *(eta > 0, T >= 1, sb.convex(f), sb.differentiable(f)),
        each_round(equal(x[t + 1], x[t] - eta * g[t])),
        each_round(equal(E(g[t], given=x[t]), grad(f, x[t]))),
        forall(t >= 1, (E[norm(g[t]) ** 2] <= G**2) & finite(distance(t)) & finite(E[f(x[t])])),
    ],
    claim=summation(gap, (t, 1, T)) / T <= distance(1) / (2 * eta * T) + eta * G**2 / 2,
)
unbiased = (
    descent.chain(gap, given=t >= 1)
    .le(E[inner(grad(f, x[t]), x[t] - best)])
    .eq(E[pull], note="Given the iterate, the noisy gradient has the true one as its mean.")
    .conclude()
)
closer = (
    descent.chain(distance(t + 1), given=t >= 1)
    .eq(E[norm(x[t] - eta * g[t] - best) ** 2])
    .eq(distance(t) - 2 * eta * E[pull] + eta**2 * E[norm(g[t]) ** 2])
    .le(distance(t) - 2 * eta * gap + eta**2 * G**2, by=unbiased)
    .conclude()
)
progress = (distance(t) - distance(t + 1)) / (2 * eta) + eta * G**2 / 2
paid = descent.have(gap <= progress, given=t >= 1, by=closer)
(
    descent.chain(summation(gap, (t, 1, T)))
    .le(summation(progress, (t, 1, T)), by=paid)
    .eq((distance(1) - distance(T + 1)) / (2 * eta) + eta * G**2 * T / 2)
    .le(distance(1) / (2 * eta) + eta * G**2 * T / 2)
    .conclude()
)
descent.remark("By Jensen's inequality the same bound holds at the average of the iterates.")
