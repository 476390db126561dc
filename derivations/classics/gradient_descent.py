"""Each step gains a multiple of the squared gradient, which strong convexity bounds below by the gap."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, equal, forall, grad, inner, norm

d = sb.dimension("d")
space = sb.vector_space(d)
f, x, best = sb.function("f", space), sb.sequence("x", space), sb.vector("x_star", d, r"x^\star")
(mu, L), (k, n) = sb.reals("mu L"), sb.integers("k n")
slope, rate = grad(f, x[k]), 1 - mu / L


def gap(index):
    return f(x[index]) - f(best)


descent = Theorem(
    "classics.gradient_descent",
    "The linear rate of gradient descent",
    given=[
        *(mu > 0, mu <= L, sb.strongly_convex(f, mu), sb.smooth(f, L), sb.minimiser(best, f)),
        forall(k >= 0, equal(x[k + 1], x[k] - slope / L)),
        n >= 0,
    ],
    claim=gap(n) <= rate**n * gap(0),
)
dominated = descent.have(2 * mu * gap(k) <= norm(slope) ** 2, by="strong_convexity")
contracts = (
    descent.chain(gap(k + 1), given=k >= 0)
    .le(gap(k) + inner(slope, x[k + 1] - x[k]) + L / 2 * norm(x[k + 1] - x[k]) ** 2)
    .eq(gap(k) - norm(slope) ** 2 / (2 * L))
    .le(rate * gap(k), by=dominated)
    .conclude()
)
descent.have(forall(k >= 0, gap(k + 1) <= rate * gap(k)), by=contracts)
