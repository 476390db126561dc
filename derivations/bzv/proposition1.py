"""Proposition 1 and Lemma 1: a loss that is sub-Gaussian at each hypothesis, once it is centred there."""

import symbolic_bounds as sb
from symbolic_bounds import KL, E, I, cgf, drawn, equal, exp, finite, forall, law, sqrt, subgaussian, summation, use

from .learning import (
    S,
    average,
    each_entry,
    entries,
    every_entry,
    gen,
    i,
    individual,
    loss,
    mu,
    n,
    population,
    sampled,
    whole,
)
from .setting import R, W, Z, examples, lam, outputs, w, y, z
from .stating import lemma, proposition

P, Q = sb.distribution("P", outputs), sb.distribution("Q", examples)
both = drawn((w, z), P * Q)


def at_each_hypothesis(under):
    return [R > 0, forall(w, subgaussian(loss(w, z), R**2, drawn(z, under)))]


def centred(under, hypothesis=w, example=z):
    return loss(hypothesis, example) - E[loss(hypothesis, z), drawn(z, under)]


printed = lemma(
    "bzv.prop1.subgaussian",
    "The loss of independent copies is sub-Gaussian, as printed",
    at_each_hypothesis(Q),
    cgf(loss(w, z), lam, both) <= R**2 * lam**2 / 2,
    grant=True,
    erratum="refuted",
    note="The population risk varies with the hypothesis, and that spread is not bounded. Proposition 1 stands.",
)

deviation = centred(Q)
repaired = lemma(
    "bzv.prop1.subgaussian.repaired",
    "The centred loss of independent copies is sub-Gaussian",
    at_each_hypothesis(Q),
    equal(E[deviation, both], 0) & subgaussian(deviation, R**2, both),
)
section = repaired.have(E[exp(lam * deviation), drawn(z, Q)] <= exp(R**2 * lam**2 / 2))
generating = repaired.have(E[exp(lam * deviation), both] <= exp(R**2 * lam**2 / 2), by=["tonelli_swapped", section])
envelope = exp(1 * deviation) + exp(-1 * deviation)
domination = use("dominated_integrable", f=sb.lam((w, z), deviation), g=sb.lam((w, z), envelope), P=P * Q)
two_sides = repaired.have(finite(E[envelope, both]), by=[use(generating, lambda_=1), use(generating, lambda_=-1)])
sizes = repaired.have(abs(deviation) <= envelope, by=repaired.have(abs(y) <= exp(1 * y) + exp(-1 * y)))
has_mean = repaired.have(finite(E[deviation, both]), by=[domination, sizes, two_sides])
mean_zero = repaired.have(equal(E[deviation, both], 0), by=["tonelli_swapped", has_mean])
repaired.have(cgf(deviation, lam, both) <= lam**2 * R**2 / 2, by=[mean_zero, generating])

excess = E[centred(Q, W, Z)]
decoupling = lemma(
    "bzv.prop1.decoupling",
    "Theorem 1 for the centred loss",
    [equal(law(Z), Q), *at_each_hypothesis(Q)],
    abs(excess) <= sqrt(2 * R**2 * I(W, Z)),
    grant=True,
)
joint, apart = law(W, Z), law(W) * Q
image = decoupling.have(equal(E[deviation, drawn((w, z), joint)], excess), by="pushforward")
transport = use("transportation", f=sb.lam((w, z), deviation), P=joint, Q=apart, v=R**2)
squared = decoupling.chain(excess**2).le(
    2 * R**2 * KL(joint, apart), by=[transport, image, use(repaired, P=law(W), Q=Q)]
)
squared.eq(2 * R**2 * I(W, Z), by="information_as_divergence")

news = summation(I(W, S[i], given=S[1 : i - 1]), entries)
chained = equal(whole, news) & (news >= summation(individual, entries))
superadditive = lemma("bzv.17", "The entries of a sample tell no more apart than together", sampled, chained, tag="17")
superadditive.chain(whole).eq(news, by="chain_rule_information").ge(summation(individual, entries))

a = sb.sequence("a")
jensen = lemma(
    "bzv.prop1.jensen",
    "The mean of square roots",
    [n >= 1, every_entry(a[i] >= 0)],
    average(sqrt(a[i])) <= sqrt(average(a[i])),
)

shortfall, share = E[population(W) - loss(W, S[i])], sqrt(2 * R**2 * individual)
setting = [*sampled, *at_each_hypothesis(mu), every_entry(finite(shortfall))]
one_by_one, all_at_once = average(share), sqrt(2 * R**2 / n * whole)
statement = (abs(gen) <= one_by_one) & (one_by_one <= all_at_once)

proposition1 = proposition("bzv.prop1.repaired", "Proposition 1, by centring", setting, statement)
same_excess = proposition1.have(equal(E[centred(mu, W, S[i])], -shortfall), given=each_entry)
each = proposition1.have(
    abs(shortfall) <= share,
    given=each_entry,
    by=[use("cases", on=finite(individual)), use(decoupling, Z=S[i], W=W, Q=mu), "iid_entry", same_excess],
    note="If the information is infinite, so is the right side.",
)
split = (
    proposition1.chain(gen).eq(E[average(population(W) - loss(W, S[i]))]).eq(average(shortfall), by="linearity_family")
)
proposition1.chain(abs(gen)).le(average(abs(shortfall)), by=[split, "sum_triangle"]).le(one_by_one, by=each)
bounded = proposition1.have(every_entry(finite(individual)), given=finite(whole))
concave = proposition1.chain(one_by_one, given=finite(whole)).le(sqrt(average(2 * R**2 * individual)), by=bounded)
proposition1.conclude([use("cases", on=finite(whole)), concave.le(all_at_once, by=[bounded, superadditive])])
proposition1.remark(
    "Each entry's share of the error is taken to be finite. "
    "No information is: I(W; S) may be infinite while the first bound is finite."
)

as_stated = proposition("bzv.prop1", "Proposition 1", setting, statement, by=proposition1)
as_stated.remark(
    "The statement is true. The printed proof takes the loss of independent copies to be sub-Gaussian, which is false, "
    "so the proof here centres the loss first."
)

lemma1 = lemma("bzv.lemma1", "Lemma 1", setting, abs(gen) <= all_at_once, by=proposition1, tag="4")
lemma1.remark("The paper imports this from Xu and Raginsky (2017). Here it follows from Proposition 1.")
