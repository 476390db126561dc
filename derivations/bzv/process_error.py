"""Section IV-B: the empirical minimiser on the circle, and the true generalization errors (25) and (26)."""

import symbolic_bounds as sb
from symbolic_bounds import E, cos, drawn, equal, exp, implies, lam, law, pi, sqrt, subgaussian, use

from .process_setting import (
    NOISE,
    S,
    W,
    W_noisy,
    at_outcome,
    direction,
    directly,
    empirical,
    epsilon,
    gen,
    inner,
    length,
    loss,
    mean,
    mean_of,
    noisy,
    outcome,
    plane,
    population,
    result,
    sampled,
    standard,
    x,
    xi,
    y,
    z,
)
from .setting import n

w, t = sb.reals("w_1 w_2"), sb.real("t")
Z, X, s = sb.random("Z", plane), sb.random("X"), sb.sequence("s", plane)
unit = equal(w[0] ** 2 + w[1] ** 2, 1)

centred = result("bzv.gp.population", "The population risk vanishes", given=[], claim=equal(population(w), 0))
centred.conclude(directly(use("plane_mean", s=-w[0], t=-w[1], v=1), at=z))

light = result(
    "bzv.gp.generating",
    "The generating function of the loss",
    given=[unit],
    claim=equal(E[exp(t * loss(w, z)), drawn(z, standard)], exp(t**2 / 2))
    & subgaussian(loss(w, z), 1, drawn(z, standard)),
)
tilted, tilts = exp(t * loss(w, z)), use("plane_mgf", s=-t * w[0], t=-t * w[1], a=0, b=0, v=1)
exponent = 0 * (-t * w[0]) + 0 * (-t * w[1]) + 1 * ((-t * w[0]) ** 2 + (-t * w[1]) ** 2) / 2
exponent = light.have(equal(exp(exponent), exp(t**2 / 2)), by=light.have(equal(exponent, t**2 / 2)))
generating = light.have(light.claim.args[0], by=directly(tilts, exponent, at=z))
uncentred = light.have(
    equal(E[exp(t * (loss(w, z) - population(w))), drawn(z, standard)], E[tilted, drawn(z, standard)]),
    by=directly(centred, generating, at=z),
)
every = light.have(
    sb.forall(t, sb.cgf(loss(w, z), t, drawn(z, standard)) <= t**2 * 1 / 2), by=directly(uncentred, generating, at=t)
)
light.conclude(directly(centred, generating, every))

normal_loss = result(
    "bzv.gp.subgaussian",
    "The loss is standard normal, and so sub-Gaussian with R = 1",
    given=[unit, equal(law(Z), standard)],
    claim=sb.normal(loss(w, Z), 0, 1) & subgaussian(loss(w, z), 1, drawn(z, standard)),
    tag="22",
)
every = normal_loss.have(
    sb.forall(t, equal(E[exp(t * loss(w, Z))], exp(0 * t + 1 * t**2 / 2))),
    by=directly(use("law_transfer", U=Z, P=standard, h=lam(z, tilted)), generating, at=t),
)
normal_loss.conclude(directly(every, use("normal_characterisation", Y=loss(w, Z), m=0, v=1), use(light, t=0)))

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
u, r = sb.reals("u_1 u_2"), sb.real("r")
polar = [r > 0, equal(r * u[0], x), equal(r * u[1], y), equal(u[0] ** 2 + u[1] ** 2, 1)]
excess = minimiser.have(
    equal(inner((x, y), u) - inner((x, y), w), r / 2 * ((w[0] - u[0]) ** 2 + (w[1] - u[1]) ** 2)), given=polar
)
closest = minimiser.have(
    equal(u[0], x / r)
    & equal(u[1], y / r)
    & (-inner((x, y), u) <= -inner((x, y), w))
    & implies(-inner((x, y), w) <= -inner((x, y), u), equal(w[0], u[0]) & equal(w[1], u[1])),
    given=polar,
    by=excess,
)
minimiser.conclude(
    directly(
        use("polar_form", x=centre[0], y=centre[1]),
        risk,
        use(risk, w_1=best[0], w_2=best[1]),
        use(closest, x=centre[0], y=centre[1], r=length(centre), u_1=best[0], u_2=best[1]),
    )
)
minimiser.remark("The minimiser is unique. The mean of a normal sample is almost surely not 0.")

gain = result(
    "bzv.gp.gain",
    "The error of any output is its projection of the mean",
    given=[n >= 1],
    claim=equal(population(direction(X)) - empirical(direction(X)), inner(mean, direction(X))),
)
there = dict(zip(("w_1", "w_2"), direction(at_outcome(X)), strict=True))
gain.conclude(directly(use(centred, **there), use(risk, s=at_outcome(S), **there), at=outcome))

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
        use("normal_points_mean", S=S),
        use("law_transfer", U=mean, P=sb.normal_point(0, 0, 1 / n), h=lam(z, length(z))),
        use("rayleigh_mean", v=1 / n),
    ),
)
point = {"x": at_outcome(mean[0]), "y": at_outcome(mean[1])}
error.have(
    equal(gen(W), E[length(mean)]), by=directly(use(gain, X=W), distance, use("polar_length", **point), at=outcome)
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
    by=directly(distance, "circle_noise_cosine", use("independence", X=length(mean), Z=cos(xi))),
)
noisy_error.have(
    equal(gen(W_noisy, "W'"), E[length(mean) * cos(xi)]),
    by=directly(use(gain, X=W_noisy), product, use("polar_projection", phi=at_outcome(xi), **point), at=outcome),
)
noisy_error.remark(NOISE)
