"""Section IV-B: the empirical minimiser on the circle, and the true generalization errors (25) and (26)."""

import symbolic_bounds as sb
from symbolic_bounds import E, cos, drawn, equal, implies, lam, law, pi, sqrt, subgaussian, use

from .._plane.angles import polar_length, polar_projection
from .._plane.circle import circle_noise_cosine
from .._plane.directions import direction_law, direction_mean, direction_nearest, direction_subgaussian
from .._plane.normal_points import rayleigh_mean
from .._plane.notation import PLANE, at_outcome, directly, outcome
from .._plane.samples import normal_points_mean
from ..setting import n
from .setting import (
    NOISE,
    S,
    W,
    W_noisy,
    direction,
    empirical,
    epsilon,
    gen,
    inner,
    length,
    loss,
    mean,
    mean_of,
    noisy,
    population,
    result,
    sampled,
    standard,
    xi,
    z,
)

w = sb.reals("w_1 w_2")
Z, X, s = sb.random("Z", PLANE), sb.random("X"), sb.sequence("s", PLANE)
unit = equal(w[0] ** 2 + w[1] ** 2, 1)

vector = {"a": w[0], "b": w[1]}
normal_loss = result(
    "bzv.gp.subgaussian",
    "The loss is standard normal, and so sub-Gaussian with R = 1",
    given=[unit, equal(law(Z), standard)],
    claim=sb.normal(loss(w, Z), 0, 1) & subgaussian(loss(w, z), 1, drawn(z, standard)),
    tag="22",
)
normal_loss.conclude(directly(use(direction_law, **vector), use(direction_subgaussian, **vector)))

centre = mean_of(s)
risk = result(
    "bzv.gp.risk",
    "The empirical risk is linear in the mean",
    given=[n >= 1],
    claim=equal(empirical(w, s), -inner(centre, w)),
)

best = direction(sb.phase(*centre))
minimiser = result(
    "bzv.23",
    "The empirical minimiser is the direction of the mean",
    given=[n >= 1, unit, length(centre) > 0],
    claim=equal(best[0], centre[0] / length(centre))
    & equal(best[1], centre[1] / length(centre))
    & (empirical(best, s) <= empirical(w, s))
    & implies(empirical(w, s) <= empirical(best, s), equal(w[0], best[0]) & equal(w[1], best[1])),
    tag="23",
)
minimiser.conclude(
    directly(risk, use(risk, w_1=best[0], w_2=best[1]), use(direction_nearest, x=centre[0], y=centre[1], **vector))
)
minimiser.remark("The minimiser is unique. The mean of a normal sample is almost surely not 0.")

gain = result(
    "bzv.gp.gain",
    "The error of any output is its projection of the mean",
    given=[n >= 1],
    claim=equal(population(direction(X)) - empirical(direction(X)), inner(mean, direction(X))),
)
u, v = direction(at_outcome(X))
gain.conclude(directly(use(direction_mean, a=u, b=v), use(risk, s=at_outcome(S), w_1=u, w_2=v), at=outcome))

rayleigh = sqrt(pi / (2 * n))
error = result(
    "bzv.25",
    "The generalization error of the minimiser",
    given=sampled,
    claim=equal(gen(W), E[length(mean)]) & equal(E[length(mean)], rayleigh),
    kind="proposition",
    tag="25",
)
distance = error.have(
    equal(E[length(mean)], rayleigh),
    by=directly(
        use(normal_points_mean, S=S),
        use("law_transfer", U=mean, P=sb.normal_point(0, 0, 1 / n), h=lam(z, length(z))),
        use(rayleigh_mean, v=1 / n),
    ),
)
point = {"x": at_outcome(mean[0]), "y": at_outcome(mean[1])}
error.have(
    equal(gen(W), E[length(mean)]), by=directly(use(gain, X=W), distance, use(polar_length, **point), at=outcome)
)


noisy_error = result(
    "bzv.26",
    "The generalization error under noise",
    given=[*sampled, *noisy],
    claim=equal(gen(W_noisy, "W'"), epsilon * rayleigh),
    kind="proposition",
    tag="26",
)
product = noisy_error.have(
    equal(E[length(mean) * cos(xi)], epsilon * rayleigh),
    by=directly(distance, circle_noise_cosine, use("independence", X=length(mean), Z=cos(xi))),
)
noisy_error.have(
    equal(gen(W_noisy, "W'"), E[length(mean) * cos(xi)]),
    by=directly(use(gain, X=W_noisy), product, use(polar_projection, phi=at_outcome(xi), **point), at=outcome),
)
noisy_error.remark(NOISE)
