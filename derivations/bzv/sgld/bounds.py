"""Stochastic gradient Langevin dynamics: from the update rule (33) to the bound (38), and from that to Lemma 3."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, almost_surely, drawn, equal, forall, independent, indicator, lam, sqrt, summation, use

from ..learning import S, average, each_entry, entries, every_entry, i, mu, n, sampled
from ..proposition1 import jensen
from ..setting import R, examples, z
from ..stating import lemma, proposition
from . import paths
from .information import FIXED_PATH, T, W, each_step, ends, memoryless, shortened, steps, t, u, within_sample
from .noise import L, bounded, d, gradient, one_step, w
from .paths import U, over_paths, pathwise, s

eta, sigma, vectors, x = sb.sequence("eta"), sb.sequence("sigma"), sb.sequence("x", w.sort), sb.vector("x", d)
xi, start, path = sb.random_sequence("xi", w.sort), sb.random("W_0", w.sort), paths.u
signal_to_noise, half = eta[t] ** 2 * L**2 / sigma[t] ** 2, eta[t] ** 2 * L**2 / (2 * sigma[t] ** 2)
stepped = lam(w, lam(z, lam(x, w - eta[t] * gradient(w, z) + sigma[t] * x)))

# The algorithm makes its iterates from the path, the sample, the starting point and the noise.
algorithm = sb.function("A", path.sort, s.sort, w.sort, vectors.sort, to=vectors.sort)
run = sb.define("W", path, algorithm(path, S, start, xi), latex="W^{#1}")
indices = sb.function("J", path.sort, to=u.sort)(path)
loss = sb.function("ell", w.sort, examples)
population = sb.define("L_mu", w, E[loss(w, z), drawn(z, mu)], latex=r"L_\mu(#1)")


def follows_rule(iterates, along, end=T):
    rule = equal(iterates[t], stepped(iterates[t - 1], S[along[t]], xi[t]))
    return [within_sample(along, end), each_step(almost_surely(rule), end)]


def noisy(end=T):
    standard = each_step(sb.gaussian_vector(xi[t], 0, 1), end)
    return [end >= 0, each_step(sigma[t] > 0, end), sb.iid(xi, end), standard, bounded]


def langevin(end=T):
    return [
        *sampled,
        *noisy(end),
        independent(U, S, start, xi),
        forall(path, almost_surely(equal(run(path)[0], start))),
        *(forall(path, condition) for condition in follows_rule(run(path), indices, end)),
        R > 0,
        forall(w, sb.subgaussian(loss(w, z), R**2, drawn(z, mu))),
        every_entry(sb.finite(E[population(run(U)[end]) - loss(run(U)[end], S[i])])),
    ]


def error(end=T):
    return abs(sb.named("gen", E[population(run(U)[end]) - average(loss(run(U)[end], S[i]))], latex=r"\mathrm{gen}"))


def selected(term, along, times=(t, 1, T)):
    """The sum over the steps that use entry i."""
    return summation(indicator(equal(along[t], i)) * term, times)


def bound_on(along, end=T):
    return R / n * summation(sqrt(selected(signal_to_noise, along, (t, 1, end))), entries)


def over_all_steps(end=T):
    return sqrt(R**2 / n * summation(signal_to_noise, (t, 1, end)))


def is_quiet(iterates):
    return I(S[u[t]], iterates[t], given=iterates[t - 1]) <= half


def tells_little(output, along):
    return I(output, S[i]) <= selected(half, along)


# The update rule is brought in last: the lemmas before it have finite models, on which they are also tested.
quiet, flag = [*ends.given, each_step(sigma[t] > 0), each_step(is_quiet(W))], indicator(equal(u[t], i))
summed = lemma("bzv.38.steps", "The information of all steps", quiet, tells_little(W[T], u))
own = summed.have(shortened <= half, given=[*steps, equal(u[t], i)])
either = summed.have(flag * shortened <= flag * half, given=steps, by=[use("cases", on=equal(u[t], i)), own])
summed.chain(I(W[T], S[i])).le(selected(shortened, u), by=ends).le(selected(half, u), by=either)

V, ratios = sb.random("W", W[0].sort), selected(signal_to_noise, u)
positive, shares = [n >= 1, T >= 0, R > 0, each_step(sigma[t] > 0)], average(sqrt(2 * R**2 * I(V, S[i])))
on_path = lemma(
    "bzv.38.path", "The bound (38) on one path", [*positive, every_entry(tells_little(V, u))], shares <= bound_on(u)
)
on_path.chain(shares).le(average(R * sqrt(ratios))).eq(bound_on(u))

expected, each_path = (
    over_paths(bound_on(indices)),
    forall(path, every_entry(tells_little(paths.output(path), indices))),
)
combined = lemma(
    "bzv.38.paths",
    "The error from the information on each path",
    [*paths.setting, T >= 0, each_step(sigma[t] > 0), each_path],
    abs(paths.error) <= expected,
)
each = combined.have(average(paths.share) <= bound_on(indices), by=on_path)
little = combined.have(tells_little(paths.output(path), indices), given=each_entry)
real = combined.have(
    sb.finite(paths.individual), given=each_entry, by=[little, combined.have(sb.finite(selected(half, indices)))]
)
combined.chain(abs(paths.error)).le(over_paths(average(paths.share)), by=[pathwise, real]).le(expected, by=each)


def unrelated(origin):
    return independent(S[1:n], origin) & independent((S[1:n], origin), xi[1:T])


origin, iterates = sb.random("X", w.sort), sb.random_sequence("W", w.sort)
apart = [independent(U, S, start, xi), equal(origin, start)]
begun = lemma("bzv.38.start", "The independence of the starting point", apart, unrelated(origin))

leak = lemma(
    "bzv.38.information",
    "What the last iterate tells about one entry",
    [*sampled, *noisy(), unrelated(iterates[0]), *follows_rule(iterates, u), *each_entry],
    tells_little(iterates[T], u),
)
tangent = leak.have(d / 2 * sb.log(1 + eta[t] ** 2 * L**2 / (d * sigma[t] ** 2)) <= half, given=steps)
recursion = use("noisy_recursion", W=iterates, S=S, N=xi, F=lam(t, stepped), u=u, n=n, T=T, t=t)
at_step = use(one_step, X=iterates[t - 1], Y=iterates[t], Z=S[u[t]], xi=xi[t], eta=eta[t], sigma=sigma[t])
leak.have(memoryless(iterates) & is_quiet(iterates), given=steps, by=[recursion, at_step, tangent])
leak.conclude(use(summed, W=iterates))
leak.remark(FIXED_PATH)

individual = proposition(
    "bzv.38", "The individual-sample bound for Langevin dynamics", langevin(), error() <= expected, tag="38"
)
individual.have(tells_little(run(path)[T], indices), given=each_entry, by=[begun, leak])
last = lam(path, lam(s, lam((w, vectors), algorithm(path, s, w, vectors)[T])))
individual.conclude(use(combined, A=last, N=(start, xi), ell=loss))
individual.remark(
    "On the path u, step t uses entry J(u, t), and the iterates are a function A of u, the sample, the starting point "
    "and the noise. The output is the last iterate on the random path U, which may have any law. "
    "Any bounded field may stand for the gradient. As in Proposition 1, each entry's share of the error is taken to be "
    "finite; the informations are shown to be."
)

tighter = lemma(
    "bzv.lemma3.jensen",
    "The comparison of the two bounds on one path",
    [*positive, within_sample(u)],
    bound_on(u) <= over_all_steps(),
)
concave = tighter.chain(bound_on(u)).eq(R * average(sqrt(ratios)))
concave.le(R * sqrt(average(ratios)), by=use(jensen, a=lam(i, ratios))).eq(over_all_steps(), by="grouping")

lemma3 = lemma("bzv.lemma3", "Lemma 3", langevin(), error() <= over_all_steps(), tag="34")
always = lemma3.have(bound_on(indices) <= over_all_steps(), by=tighter)
lemma3.chain(error()).le(expected, by=individual).le(over_all_steps(), by=["capped_mean", always])
lemma3.remark(
    "The paper imports this from Pensia, Jog and Loh (2018). Here it follows from (38), in the same setting: "
    "the path, the starting point and the noise are independent of each other and of the sample."
)
