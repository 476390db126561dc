"""Section IV-A's notation: n independent draws from N(m, σ²I) in d dimensions, their mean, and the squared loss."""

import symbolic_bounds as sb
from symbolic_bounds import E, gaussian_vector, squared_distance, summation

from ..duals import d
from ..setting import entries, i, n

sigma, k, j, m = sb.real("sigma"), sb.integer("k"), sb.integer("j"), sb.sequence("m")
w, z = sb.sequence("w"), sb.sequence("z")
S = sb.random_sequence("S", w.sort, latex="Z")
mu = sb.law(S[1])
sampled = [n >= 1, d >= 1, sigma > 0, sb.iid(S, n), gaussian_vector(S[1], m, sigma**2, d)]

# Nothing is known of a vector's entries beyond d, so the output must not carry them.
mean = sb.named("mean", sb.lam(k, summation(S[j][k], (j, 1, n)) / n), latex=r"\bar{Z}")
W = sb.named("W", mean[1:d])


def loss(output, example):
    return squared_distance(output, example, d)


population = sb.define("L_mu", w, E[loss(w, z), sb.drawn(z, mu)], latex=r"L_\mu(#1)")
empirical = sb.define("L_S", w, summation(loss(w, S[i]), entries) / n, latex=r"L_S(#1)")
gen = sb.named("gen", E[population(W) - empirical(W)], latex=r"\mathrm{gen}")
fresh = sb.drawn((w, z), sb.law(W) * mu)
individual, whole = sb.I(W, S[i]), sb.I(W, S[1:n])
information = d / 2 * sb.log(n / (n - 1))
