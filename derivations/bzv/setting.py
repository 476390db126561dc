"""The paper's notation."""

import symbolic_bounds as sb

PAPER = "Bu, Zou and Veeravalli, Tightening Mutual Information Based Bounds on Generalization Error (2019)"

outputs, examples = sb.space("W"), sb.space("Z")
W, Z, w, z = sb.random("W", outputs), sb.random("Z", examples), sb.point("w", outputs), sb.point("z", examples)
lam, R, y = sb.reals("lambda R y")
psi_plus, psi_minus = sb.function("psi_plus", latex=r"\psi_+"), sb.function("psi_minus", latex=r"\psi_-")
b_plus, b_minus = sb.extended("b_plus", "b_+"), sb.extended("b_minus", "b_-")
upper, lower = sb.legendre_dual(psi_plus, end=b_plus), sb.legendre_dual(psi_minus, end=-b_minus)

# A learning algorithm: W has any joint law with the sample S, whose entries are independent with the law mu.
n, i = sb.integers("n i")
S, loss = sb.random_sequence("S", examples), sb.function("ell", outputs, examples)
mu, entries, each_entry = sb.law(S[1]), (i, 1, n), [1 <= i, i <= n]
sampled = [n >= 1, sb.iid(S, n)]
population = sb.define("L_mu", w, sb.E[loss(w, z), sb.drawn(z, mu)], latex=r"L_\mu(#1)")
gen = sb.named("gen", sb.E[population(W) - sb.summation(loss(W, S[i]), entries) / n], latex=r"\mathrm{gen}")
fresh = sb.drawn((w, z), sb.law(W) * mu)
individual, whole = sb.I(W, S[i]), sb.I(W, S[1:n])


def average(term):
    return sb.summation(term, entries) / n


def every_entry(claim):
    return sb.forall(i, claim, where=each_entry)
