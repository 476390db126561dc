"""(35): Proposition 1 on each sample path, averaged over a random path that is independent of all else."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, drawn, equal, finite, forall, independent, lam, law, sqrt, use

from ..learning import S, average, each_entry, empirical, every_entry, gen, i, loss, mu, n, population, sampled
from ..proposition1 import at_each_hypothesis, centred, decoupling
from ..setting import R, W, examples, outputs
from ..stating import remark
from ..theorem2 import decomposition, integrable, tested, trained

paths, seeds = sb.space("U"), sb.space("N")
U, u = sb.random("U", paths), sb.point("u", paths)

given_path = tested - E(loss(W, S[i]), given=U)
conditioned = remark(
    "bzv.35.equality",
    "The generalization error, given the path",
    [n >= 1, *integrable],
    equal(gen, E[average(given_path)]),
)
conditioned.chain(gen).eq(average(tested - trained), by=decomposition).eq(E[average(given_path)], by="average_exchange")
conditioned.remark("The path U may be any random element. The first mean is over independent copies of W and Z.")

s, N, x = sb.sequence("s", examples), sb.random("N", seeds), sb.point("x", seeds)
algorithm = sb.function("A", paths, s.sort, seeds, to=outputs)
output = sb.define("W", u, algorithm(u, S, N), latex="W^{#1}")


def excess(hypothesis, example):
    return population(hypothesis) - loss(hypothesis, example)


def over_paths(term):
    return E[term, drawn(u, law(U))]


error = sb.named("gen", E[population(output(U)) - empirical(output(U))], latex=r"\mathrm{gen}")
individual, shortfall = I(output(u), S[i]), E[excess(output(u), S[i])]
share = sqrt(2 * R**2 * individual)
setting = [*sampled, *at_each_hypothesis(mu), independent(U, (S, N)), every_entry(finite(E[excess(output(U), S[i])]))]
pathwise = remark(
    "bzv.35.bound",
    "The individual-sample bound, path by path",
    [*setting, forall(u, every_entry(finite(individual)))],
    abs(error) <= over_paths(average(share)),
    tag="35",
)
exists = [*each_entry, finite(shortfall)]
opposite = pathwise.have(equal(E[centred(mu, output(u), S[i])], -shortfall), given=exists)
each = pathwise.have(abs(shortfall) <= share, given=exists, by=[decoupling, "iid_entry", opposite])
of_path = lam(i, lam(u, lam((s, x), excess(algorithm(u, s, x), s[i]))))
pathwise.conclude(
    ["average_difference", use("frozen_bound", U=U, X=(S, N), n=n, f=of_path, b=lam(i, lam(u, share))), each]
)
pathwise.remark(
    "The output is a function A of the path U, the sample and other randomness N, and U is independent of both. So "
    "given U = u it is A(u, S, N), whose information about an entry is I(W; Z | U = u). The path may have any law; "
    "the printed mean over all paths is the uniform case. Each entry's share of the error is taken to be finite, "
    "and so is its information on each path."
)
