"""Section IV-A's notation: n independent draws from N(m, σ²I) in d dimensions, their mean, and the squared loss."""

import symbolic_bounds as sb
from symbolic_bounds import E

from ..learning import average, i, n

d, sigma, j = sb.dimension("d"), sb.real("sigma"), sb.integer("j")
m, w, z = sb.vectors("m w z", d)
S = sb.random_sequence("S", w.sort, latex="Z")
mu = sb.law(S[1])
normal_sample = [sigma > 0, sb.iid(S, n), sb.gaussian_vector(S[1], m, sigma**2)]
sampled = [n >= 1, *normal_sample]
W = sb.named("W", sb.summation(S[j], (j, 1, n)) / n)


def loss(output, example):
    return sb.norm(output - example) ** 2


population = sb.define("L_mu", w, E[loss(w, z), sb.drawn(z, mu)], latex=r"L_\mu(#1)")
empirical = sb.define("L_S", w, average(loss(w, S[i])), latex=r"L_S(#1)")
gen = sb.named("gen", E[population(W) - empirical(W)], latex=r"\mathrm{gen}")
fresh = sb.drawn((w, z), sb.law(W) * mu)
information = d / 2 * sb.log(n / (n - 1))
