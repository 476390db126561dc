"""Stochastic gradient Langevin dynamics: from the update rule to the bound (38), and from that to Lemma 3."""

import symbolic_bounds as sb
from symbolic_bounds import I, Theorem, equal, finite, independent, indicator, lam, log, sqrt, summation, use

from . import sgld_paths
from .noise_information import L, d, one_step, w
from .proposition1 import jensen
from .setting import PAPER, R, S, average, each_entry, entries, i, n, sampled, z
from .sgld_information import FIXED_PATH, T, each_step, ends, memoryless, steps, t, times, u, within_sample
from .sgld_paths import over_paths, pathwise, s
from .sgld_setting import (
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


def unrelated(origin):
    return independent(S[1:n], origin) & independent((S[1:n], origin), xi[1:T])


W, x = sb.random_sequence("W", w.sort), sb.sequence("x")
fixed = [*sampled, *noisy(), unrelated(W[0]), *follows_rule(W, u)]
read, shortened = S[u[t]], I(S[i], W[t], given=W[t - 1])
ratios, halves = selected(signal_to_noise, u), selected(signal_to_noise / 2, u)

capacity, flag = d / 2 * log(1 + eta[t] ** 2 * L**2 / (d * sigma[t] ** 2)), indicator(equal(u[t], i))
tangent = lemma(
    "bzv.38.logarithm",
    "Removing the logarithm from (37)",
    [d >= 1, sigma[t] > 0],
    capacity <= signal_to_noise / 2,
    by="log_tangent",
)

leak = lemma(
    "bzv.38.information",
    "What the last iterate tells about one entry",
    [*fixed, *each_entry],
    I(W[T], S[i]) <= halves,
)
rule = lam(t, lam(w, lam(z, lam(x, stepped(w, z, x)))))
structure = leak.have(
    independent(xi[t], (read, W[t - 1])) & memoryless(W),
    given=steps,
    by=use("noisy_recursion", W=W, S=S, N=xi, F=rule, u=u, n=n, T=T, t=t),
)
at_step = use(one_step, X=W[t - 1], Y=W[t], Z=read, xi=xi[t], eta=eta[t], sigma=sigma[t])
heard = leak.have(I(read, W[t], given=W[t - 1]) <= signal_to_noise / 2, given=steps, by=[at_step, structure, tangent])
own = leak.have(shortened <= signal_to_noise / 2, given=[*steps, equal(u[t], i)], by=heard)
either = leak.have(
    flag * shortened <= flag * (signal_to_noise / 2), given=steps, by=[use("cases", on=equal(u[t], i)), own]
)
leak.chain(I(W[T], S[i])).le(selected(shortened, u), by=[use(ends, W=W), structure]).le(halves, by=either)
leak.remark(FIXED_PATH)


def share(iterates):
    return sqrt(2 * R**2 * I(iterates[T], S[i]))


on_path = lemma("bzv.38.path", "The bound (38) on one path", [*fixed, R > 0], average(share(W)) <= bound_on(u))
root = on_path.have(share(W) <= R * sqrt(ratios), given=each_entry, by=leak)
on_path.chain(average(share(W))).le(average(R * sqrt(ratios)), by=root).eq(bound_on(u))

path, error, expected = sgld_paths.u, abs(gen()), over_paths(bound_on(indices))
individual = lemma(
    "bzv.38",
    "The individual-sample bound for Langevin dynamics",
    langevin(),
    error <= expected,
    "proposition",
    tag="38",
)
begun = individual.have(equal(run(path)[0], start))
sliced = individual.have(independent(S[1:n], start, xi[1:T]))
apart = individual.have(unrelated(run(path)[0]), by=[begun, sliced])
along = {"W": run(path), "u": indices}
real = individual.have(finite(I(run(path)[T], S[i])), given=each_entry, by=[use(leak, **along), apart])
each = individual.have(average(share(run(path))) <= bound_on(indices), by=[use(on_path, **along), apart])
last = lam(path, lam(s, lam((w, vectors), algorithm(path, s, w, vectors)[T])))
(
    individual.chain(error)
    .le(over_paths(average(share(run(path)))), by=[use(pathwise, A=last, N=(start, xi), ell=loss), real])
    .le(expected, by=each)
)
individual.remark(ALGORITHM)

tighter = lemma(
    "bzv.lemma3.jensen",
    "On every path, (38) is at most (34)",
    [n >= 1, T >= 0, R > 0, each_step(sigma[t] > 0), within_sample(u)],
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
    "(38) is at most (34)",
    [*tighter.given[:-1], sb.forall(path, within_sample(indices))],
    expected <= over_all_steps(),
)
always = averaged.have(bound_on(indices) <= over_all_steps(), by=use(tighter, u=indices))
averaged.conclude([at_most(bound_on(indices), over_all_steps()), always])

lemma3 = lemma("bzv.lemma3", "Lemma 3", langevin(), error <= over_all_steps(), tag="34", by=[individual, averaged])
lemma3.remark(
    "The paper imports this from Pensia, Jog and Loh (2018). Here it follows from (38), in the same setting: "
    "the path, the starting point and the noise are independent of each other and of the sample."
)
