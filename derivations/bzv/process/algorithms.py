"""Section IV-B: the empirical minimiser W, and the output W' that adds noise to it."""

import symbolic_bounds as sb
from symbolic_bounds import E, pi

from .setting import S, direction, empirical, mean_of, population


def gen(angle, shown="W"):
    w = direction(angle)
    return sb.named(f"gen({shown})", E[population(w) - empirical(w)], latex=rf"\mathrm{{gen}}({shown})")


mean = mean_of(S)
W = sb.named("W", sb.phase(*mean))

# The noise is 0 with probability ε, and otherwise uniform.
B, U, epsilon = sb.random("B"), sb.random("U"), sb.real("epsilon")
xi = sb.named("xi", (1 - B) * U)
noisy = [0 <= epsilon, epsilon <= 1, sb.bernoulli(B, epsilon), sb.uniform(U, -pi, pi), sb.independent(S, B, U)]
NOISE = "The noise is ξ = (1 - B)U, for a Bernoulli B and a uniform U that are independent of each other and of S."
W_noisy = sb.named("W_prime", sb.wrapped(xi + W), latex="W'")
