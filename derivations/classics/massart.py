"""How well the best of finitely many vectors can follow fair signs, and why that bounds a uniform deviation."""

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, exp, for_each, log, size, sqrt, summation, use

A = sb.finite_set("A", sb.space("V"))
a, entry = sb.point("a", sb.space("V")), sb.function("x", sb.space("V"), sb.INTEGER)
signs = sb.random_sequence("sigma")
n, i = sb.integers("n i")
r, lam = sb.reals("r lambda")
correlation, squares = summation(signs[i] * entry(a, i), (i, 1, n)), summation(entry(a, i) ** 2, (i, 1, n))
largest = sb.max_over(correlation, (a, A))
fair = [n >= 1, sb.iid(signs, n), sb.rademacher(signs[1])]

massart = Theorem(
    "classics.massart",
    "Massart's lemma",
    given=[*fair, size(A) >= 2, r > 0, for_each(a, A, squares <= r**2)],
    claim=E[largest] <= r * sqrt(2 * log(size(A))),
)
massart.remark("The vector a has the entries x(a, 1), ..., x(a, n), and its length is at most r.")
exponential = (
    massart.chain(exp(lam * E[largest]), given=lam > 0)
    .le(E[exp(lam * largest)], by="jensen_exp")
    .le(E[summation(exp(lam * correlation), (a, A))], note="The largest term is at most the sum.")
    .eq(summation(E[exp(lam * correlation)], (a, A)), by="linearity_family")
    .le(summation(exp(lam**2 * squares / 2), (a, A)), by=use("rademacher_sum", S=signs))
    .le(size(A) * exp(lam**2 * r**2 / 2))
    .conclude()
)
(
    massart.chain(E[largest], given=lam > 0)
    .eq(log(exp(lam * E[largest])) / lam)
    .le(log(size(A) * exp(lam**2 * r**2 / 2)) / lam, by=exponential)
    .substitute({lam: sqrt(2 * log(size(A))) / r})
    .eq(r * sqrt(2 * log(size(A))))
)

F, examples = sb.finite_set("F", sb.space("H")), sb.space("Z")
f, z, loss = sb.point("f", sb.space("H")), sb.point("z", examples), sb.function("ell", sb.space("H"), examples)
sample, ghost = sb.random_sequence("Z", examples), sb.random_sequence("Z'", examples)
ours, theirs = loss(f, sample[i]), loss(f, ghost[i])


def average(term):
    return summation(term, (i, 1, n)) / n


def worst(term):
    return E[sb.max_over(term, (f, F))]


deviation, complexity = worst(E[loss(f, sample[1])] - average(ours)), worst(average(signs[i] * ours))
symmetrisation = Theorem(
    "classics.massart.symmetrisation",
    "The symmetrisation lemma",
    given=[
        *fair,
        sb.iid(sample, n),
        sb.iid(ghost, n),
        sb.equal(sb.law(ghost[1]), sb.law(sample[1])),
        sb.independent(sample[1:n], ghost[1:n], signs[1:n]),
        sb.forall((f, z), (loss(f, z) >= 0) & (loss(f, z) <= 1)),
    ],
    claim=deviation <= 2 * complexity,
)
symmetrisation.remark("The ghost sample Z' is an independent copy of the sample Z.")
(
    symmetrisation.chain(deviation)
    .le(worst(average(theirs - ours)), note="The risk is a mean over the ghost sample, and a maximum is convex.")
    .eq(worst(average(signs[i] * (theirs - ours))), note="A sign exchanges an entry with its ghost.")
    .le(worst(average(signs[i] * theirs)) + worst(average(-signs[i] * ours)))
    .eq(2 * complexity, note="The opposite signs have the same law, and so has the ghost sample.")
)
