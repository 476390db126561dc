"""Stochastic gradient Langevin dynamics: from the update rule to the bound (38), and from that to Lemma 3."""

import symbolic_bounds as sb
from symbolic_bounds import I, Theorem, equal, finite, independent, indicator, lam, log, sqrt, summation, use

from .. import setting
from ..proposition1 import jensen
from ..setting import PAPER, R, S, average, each_entry, entries, every_entry, i, n, sampled, z
from . import information as sgld_information
from . import paths as sgld_paths
from .information import FIXED_PATH, T, each_step, ends, memoryless, shortened, steps, t, times, u, within_sample
from .noise import L, d, one_step, w
from .paths import over_paths, pathwise, s
from .setting import (
    ALGORITHM,
    algorithm,
    bound_on,
    eta,
    follows_rule,
    gen,
    indices,
    langevin,
    loss,
    noisy,
    over_all_steps,
    run,
    selected,
    sigma,
    signal_to_noise,
    start,
    stepped,
    vectors,
    xi,
)


def lemma(identifier, title, given, claim, kind="lemma", **options):
    return Theorem(identifier, title, kind=kind, given=given, claim=claim, grant=False, source=PAPER, **options)


def heard(iterates):
    return I(S[u[t]], iterates[t], given=iterates[t - 1])


def halves(along):
    return selected(half, along)


# The update rule is brought in last: the lemmas before it have finite models, on which they are also tested.
W, half, flag = sgld_information.W, eta[t] ** 2 * L**2 / (2 * sigma[t] ** 2), indicator(equal(u[t], i))
summed = lemma(
    "bzv.38.steps",
    "The information of all steps",
    [*ends.given, each_step(sigma[t] > 0), each_step(heard(W) <= half)],
    I(W[T], S[i]) <= halves(u),
)
own = summed.chain(shortened, given=[*steps, equal(u[t], i)]).le(heard(W)).le(half).conclude()
either = summed.have(
    flag * shortened <= flag * half, given=steps, by=[use("cases", on=equal(u[t], i)), "directly", own]
)
summed.chain(I(W[T], S[i])).le(selected(shortened, u), by=ends).le(halves(u), by=either)

V, ratios = setting.W, selected(signal_to_noise, u)
positive = [n >= 1, T >= 0, R > 0, each_step(sigma[t] > 0)]


def share(output):
    return sqrt(2 * R**2 * I(output, S[i]))


on_path = lemma(
    "bzv.38.path",
    "The bound (38) on one path",
    [*positive, every_entry(I(V, S[i]) <= halves(u))],
    average(share(V)) <= bound_on(u),
)
root = on_path.have(share(V) <= R * sqrt(ratios), given=each_entry)
on_path.chain(average(share(V))).le(average(R * sqrt(ratios)), by=root).eq(bound_on(u))

path, expected, output = sgld_paths.u, over_paths(bound_on(indices)), sgld_paths.output(sgld_paths.u)
combined = lemma(
    "bzv.38.paths",
    "The error from the information on each path",
    [*pathwise.given[:-1], T >= 0, positive[-1], sb.forall(path, every_entry(I(output, S[i]) <= halves(indices)))],
    pathwise.claim.args[0] <= expected,
)
each = combined.have(average(share(output)) <= bound_on(indices), by=use(on_path, W=output, u=indices))
bounded = combined.have(I(output, S[i]) <= halves(indices), given=each_entry)
summable = combined.have(finite(halves(indices)))
real = combined.have(finite(I(output, S[i])), given=each_entry, by=[bounded, summable])
combined.chain(pathwise.claim.args[0]).le(pathwise.claim.args[1], by=[pathwise, real]).le(expected, by=each)


def unrelated(origin):
    return independent(S[1:n], origin) & independent((S[1:n], origin), xi[1:T])


origin = sb.random_sequence("X")
begun = lemma(
    "bzv.38.start",
    "The independence of the starting point",
    [independent(sgld_paths.U, S, start, xi), equal(origin, start)],
    unrelated(origin),
)
begun.have(independent(S[1:n], start, xi[1:T]))

capacity = d / 2 * log(1 + eta[t] ** 2 * L**2 / (d * sigma[t] ** 2))
tangent = lemma(
    "bzv.38.logarithm",
    "The capacity at a small signal",
    [d >= 1, sigma[t] > 0],
    capacity <= half,
    by="log_tangent",
)

iterates, x = sb.random_sequence("W", w.sort), sb.sequence("x")
leak = lemma(
    "bzv.38.information",
    "What the last iterate tells about one entry",
    [*sampled, *noisy(), unrelated(iterates[0]), *follows_rule(iterates, u), *each_entry],
    I(iterates[T], S[i]) <= halves(u),
)
rule = lam(t, lam(w, lam(z, lam(x, stepped(w, z, x)))))
recursion = use("noisy_recursion", W=iterates, S=S, N=xi, F=rule, u=u, n=n, T=T, t=t)
at_step = use(one_step, X=iterates[t - 1], Y=iterates[t], Z=S[u[t]], xi=xi[t], eta=eta[t], sigma=sigma[t])
leak.have(
    memoryless(iterates) & (heard(iterates) <= half),
    given=steps,
    by=["directly", recursion, at_step, tangent],
)
leak.conclude(use(summed, W=iterates))
leak.remark(FIXED_PATH)

error = abs(gen())
individual = lemma(
    "bzv.38",
    "The individual-sample bound for Langevin dynamics",
    langevin(),
    error <= expected,
    "proposition",
    tag="38",
)
individual.have(
    I(run(path)[T], S[i]) <= halves(indices),
    given=each_entry,
    by=["directly", use(begun, X=run(path)[0]), use(leak, W=run(path), u=indices)],
)
last = lam(path, lam(s, lam((w, vectors), algorithm(path, s, w, vectors)[T])))
individual.conclude(use(combined, A=last, N=(start, xi), ell=loss))
individual.remark(ALGORITHM)

tighter = lemma(
    "bzv.lemma3.jensen",
    "The comparison of the two bounds on one path",
    [*positive, within_sample(u)],
    bound_on(u) <= over_all_steps(),
)
grouped = tighter.have(
    equal(summation(ratios, entries), summation(signal_to_noise, times)),
    by=use("grouping", u=u, a=lam(t, signal_to_noise), m=1, T=T, n=n),
)
(
    tighter.chain(bound_on(u))
    .eq(R * average(sqrt(ratios)))
    .le(R * sqrt(average(ratios)), by=use(jensen, a=lam(i, ratios)))
    .eq(over_all_steps(), by=grouped)
)


def at_most(on_each_path, bound):
    return use("capped_mean", g=lam(path, on_each_path), c=bound, P=sb.law(sgld_paths.U))


averaged = lemma(
    "bzv.lemma3.averaged",
    "The comparison of the two bounds",
    [*positive, sb.forall(path, within_sample(indices))],
    expected <= over_all_steps(),
)
always = averaged.have(bound_on(indices) <= over_all_steps(), by=use(tighter, u=indices))
averaged.conclude([at_most(bound_on(indices), over_all_steps()), always])

lemma3 = lemma("bzv.lemma3", "Lemma 3", langevin(), error <= over_all_steps(), tag="34", by=[individual, averaged])
lemma3.remark(
    "The paper imports this from Pensia, Jog and Loh (2018). Here it follows from (38), in the same setting: "
    "the path, the starting point and the noise are independent of each other and of the sample."
)
