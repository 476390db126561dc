"""A learning algorithm: W has any joint law with the sample S, whose entries are independent with the law mu."""

import symbolic_bounds as sb

from .setting import W, examples, outputs, w, z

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


def empirical(output):
    return average(loss(output, S[i]))
