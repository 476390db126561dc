"""(35): Proposition 1 on each sample path, averaged over a random path that is independent of all else."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, Theorem, drawn, equal, finite, forall, independent, law, sqrt, use

from ..proposition1 import at_each_hypothesis, centred, decoupling
from ..setting import (
    PAPER,
    R,
    S,
    W,
    average,
    each_entry,
    every_entry,
    examples,
    gen,
    i,
    loss,
    mu,
    n,
    outputs,
    population,
    sampled,
)
from ..theorem2 import decomposition, integrable, tested, trained

paths, seeds = sb.space("U"), sb.space("N")
U, u = sb.random("U", paths), sb.point("u", paths)

given_path = E(loss(W, S[i]), given=U)
conditioned = Theorem(
    "bzv.35.equality",
    "The generalization error, given the path",
    kind="remark",
    given=[n >= 1, *integrable],
    claim=equal(gen, E[average(tested - given_path)]),
    grant=False,
    source=PAPER,
)
tower = conditioned.have(equal(E[tested - given_path], tested - trained), given=each_entry, by="tower")
(
    conditioned.chain(gen)
    .eq(average(tested - trained), by=decomposition)
    .eq(average(E[tested - given_path]), by=tower)
    .eq(E[average(tested - given_path)], by=["average_exchange", tower])
)
conditioned.remark("The path U may be any random element. The first mean is over independent copies of W and Z.")

s, N, x = sb.sequence("s", examples), sb.random("N", seeds), sb.point("x", seeds)
algorithm = sb.function("A", paths, s.sort, seeds, to=outputs)
output = sb.define("W", u, algorithm(u, S, N), latex="W^{#1}")


def excess(hypothesis, example):
    return population(hypothesis) - loss(hypothesis, example)


def shortfall(path):
    return E[excess(output(path), S[i])]


def over_paths(term):
    return E[term, drawn(u, law(U))]


error = sb.named("gen", E[population(output(U)) - average(loss(output(U), S[i]))], latex=r"\mathrm{gen}")
individual = I(output(u), S[i])
on_path = average(sqrt(2 * R**2 * individual))
pathwise = Theorem(
    "bzv.35.bound",
    "The individual-sample bound, path by path",
    kind="remark",
    given=[
        *sampled,
        *at_each_hypothesis(mu),
        independent(U, (S, N)),
        every_entry(finite(shortfall(U))),
        forall(u, every_entry(finite(individual))),
    ],
    claim=abs(error) <= over_paths(on_path),
    grant=False,
    source=PAPER,
    tag="35",
)
exists = [*each_entry, finite(shortfall(u))]
same_law = pathwise.have(equal(law(S[i]), mu), given=each_entry, by="iid_entry")
own_excess = E[centred(mu, output(u), S[i])]
opposite = pathwise.have(equal(own_excess, -shortfall(u)), given=exists)
each = pathwise.have(
    abs(shortfall(u)) <= sqrt(2 * R**2 * individual),
    given=exists,
    by=[use(decoupling, Z=S[i], W=output(u), Q=mu), same_law, opposite],
)
freezing = use(
    "frozen_bound",
    U=U,
    X=(S, N),
    n=n,
    f=sb.lam(i, sb.lam(u, sb.lam((s, x), excess(algorithm(u, s, x), s[i])))),
    b=sb.lam(i, sb.lam(u, sqrt(2 * R**2 * individual))),
)
(
    pathwise.chain(abs(error))
    .eq(abs(average(shortfall(U))), by="average_difference")
    .le(over_paths(on_path), by=[freezing, each])
)
pathwise.remark(
    "The output is a function A of the path U, the sample and other randomness N, and U is independent of both. So "
    "given U = u it is A(u, S, N), whose information about an entry is I(W; Z | U = u). The path may have any law; "
    "the printed mean over all paths is the uniform case. Each entry's share of the error is taken to be finite, "
    "and so is its information on each path."
)
