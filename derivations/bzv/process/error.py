"""Section IV-B: the empirical minimiser on the circle, and the true generalization errors (25) and (26)."""

import symbolic_bounds as sb
from symbolic_bounds import E, cos, drawn, equal, implies, lam, law, pi, sqrt, subgaussian, use

from .._plane.angles import polar_length, polar_projection
from .._plane.circle import circle_noise_cosine
from .._plane.directions import direction_law, direction_mean, direction_nearest, direction_subgaussian
from .._plane.normal_points import rayleigh_mean
from .._plane.notation import PLANE, at_outcome, directly, outcome
from .._plane.samples import normal_points_mean
from ..learning import n
from ..stating import lemma, proposition
from .algorithms import NOISE, W, W_noisy, epsilon, gen, mean, noisy, xi
from .setting import S, direction, empirical, inner, length, loss, mean_of, population, sampled, standard, z

w = sb.reals("w_1 w_2")
Z, X, s = sb.random("Z", PLANE), sb.random("X"), sb.sequence("s", PLANE)
unit = equal(w[0] ** 2 + w[1] ** 2, 1)

vector = {"a": w[0], "b": w[1]}
normal_loss = lemma(
    "bzv.gp.subgaussian",
    "The loss is standard normal, and so sub-Gaussian with R = 1",
    [unit, equal(law(Z), standard)],
    sb.normal(loss(w, Z), 0, 1) & subgaussian(loss(w, z), 1, drawn(z, standard)),
    tag="22",
)
normal_loss.conclude([use(direction_law, **vector), use(direction_subgaussian, **vector)])

centre = mean_of(s)
risk = lemma(
    "bzv.gp.risk", "The empirical risk is linear in the mean", [n >= 1], equal(empirical(w, s), -inner(centre, w))
)

best = direction(sb.phase(*centre))
minimiser = lemma(
    "bzv.23",
    "The empirical minimiser is the direction of the mean",
    [n >= 1, unit, length(centre) > 0],
    equal(best[0], centre[0] / length(centre))
    & equal(best[1], centre[1] / length(centre))
    & (empirical(best, s) <= empirical(w, s))
    & implies(empirical(w, s) <= empirical(best, s), equal(w[0], best[0]) & equal(w[1], best[1])),
    tag="23",
)
minimiser.conclude(
    directly(risk, use(risk, w_1=best[0], w_2=best[1]), use(direction_nearest, x=centre[0], y=centre[1], **vector))
)
minimiser.remark("The minimiser is unique. The mean of a normal sample is almost surely not 0.")

gain = lemma(
    "bzv.gp.gain",
    "The error of any output is its projection of the mean",
    [n >= 1],
    equal(population(direction(X)) - empirical(direction(X)), inner(mean, direction(X))),
)
u, v = direction(at_outcome(X))
gain.conclude(directly(use(direction_mean, a=u, b=v), use(risk, s=at_outcome(S), w_1=u, w_2=v), at=outcome))

rayleigh = sqrt(pi / (2 * n))
error = proposition(
    "bzv.25",
    "The generalization error of the minimiser",
    sampled,
    equal(gen(W), E[length(mean)]) & equal(E[length(mean)], rayleigh),
    tag="25",
)
transfer = use("law_transfer", U=mean, P=sb.normal_point(0, 0, 1 / n), h=lam(z, length(z)))
distance = error.have(
    equal(E[length(mean)], rayleigh), by=[use(normal_points_mean, S=S), transfer, use(rayleigh_mean, v=1 / n)]
)
point = {"x": at_outcome(mean[0]), "y": at_outcome(mean[1])}
error.have(
    equal(gen(W), E[length(mean)]), by=directly(use(gain, X=W), distance, use(polar_length, **point), at=outcome)
)


noisy_error = proposition(
    "bzv.26",
    "The generalization error under noise",
    [*sampled, *noisy],
    equal(gen(W_noisy, "W'"), epsilon * rayleigh),
    tag="26",
)
product = noisy_error.have(
    equal(E[length(mean) * cos(xi)], epsilon * rayleigh), by=[distance, circle_noise_cosine, "independence"]
)
noisy_error.conclude(
    directly(use(gain, X=W_noisy), product, use(polar_projection, phi=at_outcome(xi), **point), at=outcome)
)
noisy_error.remark(NOISE)
