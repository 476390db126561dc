"""Section V's notation: the update rule (33) of stochastic gradient Langevin dynamics, and Assumptions 1 and 2."""

import symbolic_bounds as sb
from symbolic_bounds import E, almost_surely, drawn, equal, forall, independent, sqrt, summation

from ..setting import R, S, average, entries, every_entry, examples, i, mu, n, sampled, z
from .information import T, each_step, t, within_sample
from .noise import L, d, gradient, k, w
from .paths import U, s, u

eta, sigma, vectors = sb.sequence("eta"), sb.sequence("sigma"), sb.sequence("x", w.sort)
xi, start = sb.random_sequence("xi", w.sort), sb.random_sequence("W_0")
signal_to_noise = eta[t] ** 2 * L**2 / sigma[t] ** 2


def stepped(last, example, noise):
    """The slice keeps the entries beyond d, which mean nothing, from carrying anything."""
    return sb.lam(k, last[k] - eta[t] * gradient(last, example)[k] + sigma[t] * noise[k])[1:d]


def follows_rule(iterates, path, end=T):
    rule = equal(iterates[t], stepped(iterates[t - 1], S[path[t]], xi[t]))
    return [within_sample(path, end), each_step(almost_surely(rule), end)]


def noisy(end=T):
    return [
        d >= 1,
        end >= 0,
        each_step(sigma[t] > 0, end),
        sb.iid(xi, end),
        each_step(sb.gaussian_vector(xi[t], 0, 1, d), end),
        forall((w, z), sb.squared_norm(gradient(w, z), d) <= L**2),
    ]


def selected(term, path, times=(t, 1, T)):
    """The sum over the steps that use entry i."""
    return summation(sb.indicator(equal(path[t], i)) * term, times)


def bound_on(path, end=T):
    return R / n * summation(sqrt(selected(signal_to_noise, path, (t, 1, end))), entries)


def over_all_steps(end=T):
    return sqrt(R**2 / n * summation(signal_to_noise, (t, 1, end)))


# The algorithm makes its iterates from the path, the sample, the starting point and the noise.
algorithm = sb.function("A", u.sort, s.sort, w.sort, vectors.sort, to=vectors.sort)
run = sb.define("W", u, algorithm(u, S, start, xi), latex="W^{#1}")
indices = sb.function("J", u.sort, to=sb.sequence("u", sb.INTEGER).sort)(u)
loss = sb.function("ell", w.sort, examples)
population = sb.define("L_mu", w, E[loss(w, z), drawn(z, mu)], latex=r"L_\mu(#1)")


def gen(end=T):
    output = run(U)[end]
    return sb.named("gen", E[population(output) - average(loss(output, S[i]))], latex=r"\mathrm{gen}")


def langevin(end=T):
    output = run(U)[end]
    return [
        *sampled,
        *noisy(end),
        independent(U, S, start, xi),
        forall(u, almost_surely(equal(run(u)[0], start))),
        *(forall(u, condition) for condition in follows_rule(run(u), indices, end)),
        R > 0,
        forall(w, sb.subgaussian(loss(w, z), R**2, drawn(z, mu))),
        every_entry(sb.finite(E[population(output) - loss(output, S[i])])),
    ]


ALGORITHM = (
    "On the path u, step t uses entry J(u, t), and the iterates are a function A of u, the sample, the starting point "
    "and the noise. The output is the last iterate on the random path U, which may have any law. "
    "Any bounded field may stand for the gradient. As in Proposition 1, each entry's share of the error is taken to be "
    "finite; the informations are shown to be."
)
