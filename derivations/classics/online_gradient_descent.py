"""The regret of a round is paid for by the progress towards the comparator, and that progress telescopes."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, equal, forall, inner, norm, summation

d = sb.dimension("d")
space = sb.vector_space(d)
f, K = sb.function("f", sb.INTEGER, space), sb.event("K", space)
x, g, u = sb.sequence("x", space), sb.sequence("g", space), sb.vector("u", d)
(eta, D, G), (t, T) = sb.reals("eta D G"), sb.integers("t T")


def total(term):
    return summation(term, (t, 1, T))


def distance(index):
    return norm(x[index] - u) ** 2


regret = Theorem(
    "classics.online_gradient_descent",
    "The regret of online gradient descent",
    given=[
        *(eta > 0, T >= 1, sb.convex_set(K), K(u), norm(x[1] - u) <= D),
        forall(t >= 1, sb.subgradient(g[t], f(t), x[t]) & (norm(g[t]) <= G)),
        forall(t >= 1, equal(x[t + 1], sb.projection(K, x[t] - eta * g[t]))),
    ],
    claim=total(f(t, x[t]) - f(t, u)) <= D**2 / (2 * eta) + eta * G**2 * T / 2,
)
closer = (
    regret.chain(distance(t + 1), given=t >= 1)
    .le(norm(x[t] - eta * g[t] - u) ** 2)
    .eq(distance(t) - 2 * eta * inner(g[t], x[t] - u) + eta**2 * norm(g[t]) ** 2)
    .conclude()
)
(
    regret.chain(total(f(t, x[t]) - f(t, u)))
    .le(total(inner(g[t], x[t] - u)))
    .le(total((distance(t) - distance(t + 1)) / (2 * eta) + eta / 2 * G**2), by=closer)
    .eq((distance(1) - distance(T + 1)) / (2 * eta) + eta * G**2 * T / 2)
    .le(D**2 / (2 * eta) + eta * G**2 * T / 2)
)
regret.remark("The step size D/(G√T) makes the bound DG√T.")
