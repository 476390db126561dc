"""Proposition 1 and Lemma 1: a loss that is sub-Gaussian at each hypothesis, once it is centred there."""

from symbolic_bounds import (
    KL,
    E,
    I,
    Theorem,
    cgf,
    distribution,
    drawn,
    equal,
    exp,
    finite,
    forall,
    law,
    sequence,
    sqrt,
    subgaussian,
    summation,
    use,
)
from symbolic_bounds import lam as function_of

from .setting import (
    PAPER,
    R,
    S,
    W,
    Z,
    average,
    each_entry,
    entries,
    every_entry,
    examples,
    gen,
    i,
    individual,
    lam,
    loss,
    mu,
    n,
    outputs,
    population,
    sampled,
    w,
    whole,
    y,
    z,
)

P, Q = distribution("P", outputs), distribution("Q", examples)
both = drawn((w, z), P * Q)


def at_each_hypothesis(under):
    return [R > 0, forall(w, subgaussian(loss(w, z), R**2, drawn(z, under)))]


def centred(under, hypothesis=w, example=z):
    return loss(hypothesis, example) - E[loss(hypothesis, z), drawn(z, under)]


def lemma(identifier, title, given, claim, **options):
    return Theorem(identifier, title, kind="lemma", given=given, claim=claim, source=PAPER, **options)


printed = lemma(
    "bzv.prop1.subgaussian",
    "The loss of independent copies is sub-Gaussian, as printed",
    at_each_hypothesis(Q),
    cgf(loss(w, z), lam, both) <= R**2 * lam**2 / 2,
    erratum="refuted",
    note="The population risk varies with the hypothesis, and that spread is not bounded. Proposition 1 stands.",
)

repaired = lemma(
    "bzv.prop1.subgaussian.repaired",
    "The centred loss of independent copies is sub-Gaussian",
    at_each_hypothesis(Q),
    equal(E[centred(Q), both], 0) & subgaussian(centred(Q), R**2, both),
    grant=False,
)
section = repaired.have(E[exp(lam * centred(Q)), drawn(z, Q)] <= exp(R**2 * lam**2 / 2))
generating = (
    repaired.chain(E[exp(lam * centred(Q)), both])
    .eq(E[E[exp(lam * centred(Q)), drawn(z, Q)], drawn(w, P)], by="tonelli_swapped")
    .le(exp(R**2 * lam**2 / 2), by=section)
    .conclude()
)
two_sides = [use(generating, lambda_=1), use(generating, lambda_=-1)]
envelope = repaired.have(finite(E[exp(1 * centred(Q)) + exp(-1 * centred(Q)), both]), by=two_sides)
size = repaired.have(abs(y) <= exp(1 * y) + exp(-1 * y))
sizes = repaired.have(abs(centred(Q)) <= exp(1 * centred(Q)) + exp(-1 * centred(Q)), by=use(size, y=centred(Q)))
domination = use(
    "dominated_integrable",
    f=function_of((w, z), centred(Q)),
    g=function_of((w, z), exp(1 * centred(Q)) + exp(-1 * centred(Q))),
    P=P * Q,
)
has_mean = repaired.have(finite(E[centred(Q), both]), by=[domination, sizes, envelope])
unbiased = repaired.have(equal(E[centred(Q), drawn(z, Q)], 0))
mean_zero = (
    repaired.chain(E[centred(Q), both])
    .eq(E[E[centred(Q), drawn(z, Q)], drawn(w, P)], by=["tonelli_swapped", has_mean])
    .eq(0, by=unbiased)
    .conclude()
)
repaired.have(cgf(centred(Q), lam, both) <= lam**2 * R**2 / 2, by=[mean_zero, generating])

excess = E[centred(Q, W, Z)]
decoupling = lemma(
    "bzv.prop1.decoupling",
    "Theorem 1 for the centred loss",
    [equal(law(Z), Q), *at_each_hypothesis(Q)],
    abs(excess) <= sqrt(2 * R**2 * I(W, Z)),
)
joint, apart = law(W, Z), law(W) * Q
coupled, decoupled = (E[centred(Q), drawn((w, z), under)] for under in (joint, apart))
image = decoupling.have(equal(coupled, excess), by="pushforward")
light_tails = decoupling.have(
    equal(decoupled, 0) & subgaussian(centred(Q), R**2, drawn((w, z), apart)), by=use(repaired, P=law(W), Q=Q)
)
divergence = (
    decoupling.chain(KL(joint, apart))
    .eq(KL(joint, law(W) * law(Z)))
    .eq(I(W, Z), by="information_as_divergence")
    .conclude()
)
transport = use("transportation", f=function_of((w, z), centred(Q)), P=joint, Q=apart, v=R**2)
(
    decoupling.chain(excess**2)
    .eq((coupled - decoupled) ** 2, by=[image, light_tails])
    .le(2 * R**2 * KL(joint, apart), by=[transport, image, light_tails])
    .eq(2 * R**2 * I(W, Z), by=divergence)
    .conclude()
)

news = summation(I(W, S[i], given=S[1 : i - 1]), entries)
superadditive = lemma(
    "bzv.17",
    "The entries of a sample tell no more apart than together",
    sampled,
    equal(whole, news) & (news >= summation(individual, entries)),
    tag="17",
    grant=False,
)
superadditive.chain(whole).eq(news, by="chain_rule_information").ge(summation(individual, entries))

a = sequence("a")
jensen = lemma(
    "bzv.prop1.jensen",
    "The mean of square roots",
    [n >= 1, every_entry(a[i] >= 0)],
    average(sqrt(a[i])) <= sqrt(average(a[i])),
)
schwarz = jensen.have(
    summation(sqrt(a[i]), entries) ** 2 <= summation(1, entries) * summation(a[i], entries), by="cauchy_schwarz_sum"
)
jensen.have(average(sqrt(a[i])) ** 2 <= average(a[i]), by=schwarz)

shortfall = E[population(W) - loss(W, S[i])]
setting = [*sampled, *at_each_hypothesis(mu), every_entry(finite(shortfall))]
one_by_one, all_at_once = average(sqrt(2 * R**2 * individual)), sqrt(2 * R**2 / n * whole)
statement = (abs(gen) <= one_by_one) & (one_by_one <= all_at_once)

INFINITE = "If the information is infinite, so is the right side."

proposition1 = Theorem(
    "bzv.prop1.repaired",
    "Proposition 1, by centring",
    kind="proposition",
    given=setting,
    claim=statement,
    source=PAPER,
    grant=False,
)
share = sqrt(2 * R**2 * individual)
same_law = proposition1.have(equal(law(S[i]), mu), given=each_entry, by="iid_entry")
own_excess = E[centred(mu, W, S[i])]
same_excess = proposition1.have(equal(own_excess, -shortfall), given=each_entry)
informative = (
    proposition1.chain(abs(shortfall), given=[*each_entry, finite(individual)])
    .eq(abs(own_excess), by=same_excess)
    .le(share, by=[use(decoupling, Z=S[i], W=W, Q=mu), same_law, same_excess])
    .conclude()
)
each = proposition1.have(
    abs(shortfall) <= share, given=each_entry, by=[use("cases", on=finite(individual)), informative], note=INFINITE
)
split = (
    proposition1.chain(gen)
    .eq(E[average(population(W) - loss(W, S[i]))])
    .eq(average(shortfall), by="linearity_family")
    .conclude()
)
(
    proposition1.chain(abs(gen))
    .eq(abs(average(shortfall)), by=split)
    .le(average(abs(shortfall)), by="sum_triangle")
    .le(one_by_one, by=each)
    .conclude()
)
bounded = proposition1.have(every_entry(finite(individual)), given=finite(whole))
by_jensen = (
    proposition1.chain(one_by_one, given=finite(whole))
    .le(sqrt(average(2 * R**2 * individual)), by=[use(jensen, a=function_of(i, 2 * R**2 * individual)), bounded])
    .eq(sqrt(2 * R**2 / n * summation(individual, entries)), by=bounded)
    .le(all_at_once, by=superadditive)
    .conclude()
)
proposition1.have(one_by_one <= all_at_once, by=[use("cases", on=finite(whole)), by_jensen], note=INFINITE)
proposition1.remark(
    "Each entry's share of the error is taken to be finite. "
    "No information is: I(W; S) may be infinite while the first bound is finite."
)

as_stated = Theorem(
    "bzv.prop1",
    "Proposition 1",
    kind="proposition",
    given=setting,
    claim=statement,
    source=PAPER,
    by=proposition1,
    grant=False,
)
as_stated.remark(
    "The statement is true. The printed proof takes the loss of independent copies to be sub-Gaussian, which is false, "
    "so the proof here centres the loss first."
)

lemma1 = lemma("bzv.lemma1", "Lemma 1", setting, abs(gen) <= all_at_once, by=proposition1, tag="4", grant=False)
lemma1.remark("The paper imports this from Xu and Raginsky (2017). Here it follows from Proposition 1.")
