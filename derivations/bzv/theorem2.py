"""Theorem 2: Theorem 1, applied to the output and one entry of the sample at a time."""

from symbolic_bounds import E, cgf, distribution, drawn, equal, finite, law, use

from .learning import S, average, each_entry, every_entry, fresh, gen, i, individual, loss, mu, n, population, sampled
from .lemma2 import is_finite
from .setting import W, Z, b_minus, b_plus, examples, lam, lower, psi_minus, psi_plus, upper, w, z
from .stating import lemma, theorem
from .theorem1 import apart, information, joint, lower_bound, tail_bounds, upper_bound

tested, trained = E[loss(w, z), fresh], E[loss(W, S[i])]
integrable = [finite(tested), every_entry(finite(trained))]

decomposition = lemma(
    "bzv.thm2.decomposition",
    "The generalization error, one entry at a time",
    [n >= 1, *integrable],
    equal(gen, average(tested - trained)),
)
risk = decomposition.have(equal(tested, E[population(W)]), by=["tonelli_swapped", "pushforward"])
decomposition.chain(gen).eq(tested - average(trained), by=risk).eq(average(tested - trained))

P = distribution("P", examples)
copies = drawn((w, z), law(W) * P)
shift, below, above = E[loss(w, z), copies] - E[loss(W, Z)], lower.inverse(information), upper.inverse(information)
single = lemma(
    "bzv.thm2.single",
    "Theorem 1 for one entry, whose law is P",
    [equal(law(Z), P), *tail_bounds(loss(w, z), copies)],
    (shift <= below) & (-shift <= above) & finite(below) & finite(above),
    grant=True,
)
coupled, decoupled = E[loss(w, z), joint], E[loss(w, z), apart]
first = single.chain(shift).eq(decoupled - coupled).le(below, by=[lower_bound, "pushforward"])
second = single.chain(-shift).eq(coupled - decoupled).le(above, by=[upper_bound, "pushforward"])
for bound, psi, end, sign in ((above, psi_plus, b_plus, 1), (below, psi_minus, -b_minus, -1)):
    positive = single.chain(psi(lam), given=[0 <= lam, lam < end]).ge(cgf(loss(w, z), sign * lam, copies)).ge(0)
    single.have(finite(bound), by=[use(is_finite, psi=psi, b=end, y=information), positive])

theorem2 = theorem(
    "bzv.thm2",
    "Theorem 2",
    [*sampled, *tail_bounds(loss(w, z), fresh), *integrable, every_entry(finite(individual))],
    (gen <= average(lower.inverse(individual))) & (-gen <= average(upper.inverse(individual))),
)
same_law = theorem2.have(equal(law(S[i]), mu), given=each_entry, by="iid_entry")


def one_side(error, share, bound, side, tag):
    real = theorem2.have(finite(bound), given=each_entry, by=[use(single, Z=S[i], P=mu), same_law])
    each = theorem2.have(share <= bound, given=each_entry, by=[use(side, Z=S[i], P=mu), same_law])
    termwise = [theorem2.have(every_entry(step.claim), by=step) for step in (real, each)]
    line = theorem2.chain(error).eq(average(share), by=decomposition).le(average(bound), by=termwise)
    return line.conclude(id=f"bzv.{tag}", tag=tag)


upper_side = one_side(gen, tested - trained, lower.inverse(individual), first, "15")
lower_side = one_side(-gen, -(tested - trained), upper.inverse(individual), second, "16")
theorem2.remark(
    "The means and each sample's information are taken to be finite. Convexity and normalisation of ψ are not needed."
)
