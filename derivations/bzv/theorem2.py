"""Theorem 2: Theorem 1, applied to the output and one entry of the sample at a time."""

from symbolic_bounds import (
    E,
    I,
    Theorem,
    cgf,
    distribution,
    drawn,
    equal,
    finite,
    forall,
    law,
    sequence,
    summation,
    use,
)
from symbolic_bounds import lam as function_of

from .lemma2 import is_finite
from .setting import (
    PAPER,
    S,
    W,
    Z,
    average,
    b_minus,
    b_plus,
    each_entry,
    entries,
    every_entry,
    examples,
    fresh,
    gen,
    i,
    individual,
    lam,
    loss,
    lower,
    mu,
    n,
    population,
    psi_minus,
    psi_plus,
    sampled,
    upper,
    w,
    z,
)
from .theorem1 import falling, lower_bound, rising, upper_bound

tested, trained = E[loss(w, z), fresh], E[loss(W, S[i])]
integrable = [finite(tested), every_entry(finite(trained))]

decomposition = Theorem(
    "bzv.thm2.decomposition",
    "The generalization error, one entry at a time",
    kind="lemma",
    given=[n >= 1, *integrable],
    claim=equal(gen, average(tested - trained)),
    grant=False,
    source=PAPER,
)
iterated = decomposition.have(equal(tested, E[population(w), drawn(w, law(W))]), by="tonelli_swapped")
image = decomposition.have(equal(E[population(w), drawn(w, law(W))], E[population(W)]), by=["pushforward", iterated])
risk = decomposition.have(equal(tested, E[population(W)]), by=[iterated, image])
total = decomposition.have(
    equal(E[summation(loss(W, S[i]), entries)], summation(trained, entries)), by="linearity_family"
)
(
    decomposition.chain(gen)
    .eq(E[population(W)] - E[summation(loss(W, S[i]), entries)] / n, by=[risk, total])
    .eq(tested - average(trained), by=[risk, total])
    .eq(average(tested - trained))
)


def tail_bounds(draw):
    return [
        b_plus > 0,
        b_minus < 0,
        forall(lam, cgf(loss(w, z), lam, draw) <= psi_plus(lam), where=rising),
        forall(lam, cgf(loss(w, z), lam, draw) <= psi_minus(-lam), where=falling),
    ]


P = distribution("P", examples)
copies, apart = drawn((w, z), law(W) * P), drawn((w, z), law(W) * law(Z))
shift, information = E[loss(w, z), copies] - E[loss(W, Z)], I(W, Z)
single = Theorem(
    "bzv.thm2.single",
    "Theorem 1 for one entry, whose law is P",
    kind="lemma",
    given=[equal(law(Z), P), *tail_bounds(copies)],
    claim=(shift <= lower.inverse(information))
    & (-shift <= upper.inverse(information))
    & finite(lower.inverse(information))
    & finite(upper.inverse(information)),
    source=PAPER,
)
coupled, decoupled = E[loss(w, z), drawn((w, z), law(W, Z))], E[loss(w, z), apart]
means = [
    single.have(equal(decoupled, E[loss(w, z), copies])),
    single.have(equal(coupled, E[loss(W, Z)]), by="pushforward"),
]
tails = [single.have(bound) for bound in tail_bounds(apart)[2:]]
sides = [
    single.chain(start)
    .eq(middle, by=means)
    .le(dual.inverse(information), by=[use(bound, Z=Z, W=W, f=loss), *means, *tails])
    .conclude()
    for start, middle, dual, bound in (
        (shift, decoupled - coupled, lower, lower_bound),
        (-shift, coupled - decoupled, upper, upper_bound),
    )
]
jensen = single.have(cgf(loss(w, z), lam, copies) >= 0, by="jensen")
for dual, psi, end, sign in ((upper, psi_plus, b_plus, 1), (lower, psi_minus, -b_minus, -1)):
    inside = [0 <= lam, lam < end]
    dominates = single.have(cgf(loss(w, z), sign * lam, copies) <= psi(lam), given=inside)
    positive = single.have(psi(lam) >= 0, given=inside, by=[dominates, use(jensen, lambda_=sign * lam)])
    single.have(finite(dual.inverse(information)), by=[use(is_finite, psi=psi, b=end, y=information), positive])

u, v = sequence("u"), sequence("v")
termwise = Theorem(
    "bzv.thm2.termwise",
    "Averaging a bound over the entries",
    kind="lemma",
    given=[n >= 1, every_entry(u[i] <= v[i])],
    claim=average(u[i]) <= average(v[i]),
)


def averaged(smaller, larger):
    return use(termwise, u=function_of(i, smaller), v=function_of(i, larger))


theorem2 = Theorem(
    "bzv.thm2",
    "Theorem 2",
    given=[*sampled, *tail_bounds(fresh), *integrable, every_entry(finite(individual))],
    claim=(gen <= average(lower.inverse(individual))) & (-gen <= average(upper.inverse(individual))),
    grant=False,
    source=PAPER,
)
same_law = theorem2.have(equal(law(S[i]), mu), given=each_entry, by="iid_entry")


def one_side(error, share, dual, side, tag):
    bound, at_entry = dual.inverse(individual), {"Z": S[i], "P": mu}
    real_terms = theorem2.have(finite(bound), given=each_entry, by=[use(single, **at_entry), same_law])
    each = theorem2.have(share <= bound, given=each_entry, by=[use(side, **at_entry), same_law])
    termwise_facts = [theorem2.have(every_entry(step.claim), by=step) for step in (real_terms, each)]
    return (
        theorem2.chain(error)
        .eq(average(share), by=decomposition)
        .le(average(bound), by=[averaged(share, bound), *termwise_facts])
        .conclude(id=f"bzv.{tag}", tag=tag)
    )


from_above = one_side(gen, tested - trained, lower, sides[0], "15")
from_below = one_side(-gen, -(tested - trained), upper, sides[1], "16")
theorem2.remark(
    "The means and each sample's information are taken to be finite. Convexity and normalisation of ψ are not needed."
)
