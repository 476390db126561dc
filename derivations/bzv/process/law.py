"""Section IV-B: the laws of the two outputs, alone and given one point of the sample."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, Pr, drawn, equal, forall, indicator, lam, normal_point, oo, phase, use, wrapped

from .._plane.circle import circle_noise_atom, circle_noise_joint, circle_noise_uniform, uniform_atomless
from .._plane.circle_entropy import circle_phase_mixture
from .._plane.normal_points import plane_phase, plane_phase_centred, plane_rotation
from .._plane.notation import PLANE, TURN, around, at_outcome, directly, first, outcome, second
from .._plane.samples import normal_points_given, normal_points_mean
from ..learning import each_entry, i, n
from ..stating import lemma, proposition
from .algorithms import NOISE, W, W_noisy, epsilon, mean, noisy
from .phase import density_at, h, spread
from .setting import S, length, mean_of, phi, sampled, standard, x, y, z

t, X, p, s = sb.real("t"), sb.random("X"), sb.point("p", PLANE), sb.sequence("s", PLANE)
g = sb.function("g", sb.REAL, PLANE)
flat, below = sb.uniform(X, 0, TURN).args[1], lam(x, indicator(x <= t))
one_of_many = [n >= 2, *sampled[1:], *each_entry]


def over_entry(body):
    return E[body, drawn(z, standard)]


def noisy_density_at(point, share=epsilon):
    return share * density_at(point) + (1 - share) / TURN


def is_test(function, *names):
    return forall(names, (0 <= function(*names)) & (function(*names) <= 1))


def show_uniform(theorem, angle, *reasons):
    """The reasons give the distribution function at t."""
    agree = theorem.have(forall(t, equal(Pr(angle <= t), Pr(x <= t, drawn(x, flat)))), by=directly(*reasons, at=t))
    return [agree, use("distribution_function", X=angle, P=flat)]


symmetric = lemma("bzv.gp.uniform.erm", "The minimiser is uniform", sampled, sb.uniform(W, 0, TURN))
transfer = use("law_transfer", U=mean, P=normal_point(0, 0, 1 / n), h=lam((x, y), below(phase(x, y))))
centred = use(normal_points_mean, S=S), transfer, use(plane_phase_centred, g=below, v=1 / n)
symmetric.conclude(show_uniform(symmetric, W, *centred))

uniform = lemma(
    "bzv.gp.uniform",
    "Both outputs are uniform on the circle",
    [*sampled, *noisy],
    symmetric.claim & sb.uniform(W_noisy, 0, TURN),
)
uniform.conclude([symmetric, *show_uniform(uniform, W_noisy, symmetric, use(circle_noise_uniform, X=W, g=below))])
uniform.remark(NOISE)

recovered = lemma(
    "bzv.27.recovered",
    "A uniform angle that is sometimes the minimiser holds infinite information",
    [n >= 1, sb.uniform(X, 0, TURN), Pr(equal(X, W)) > 0],
    equal(I(X, S[1:n]), oo),
)
algorithm = lam(s, phase(*mean_of(s)))
totals = [use("summed_slice", s=at_outcome(S), f=part) for part in (first, second)]
recovered.have(equal(Pr(equal(X, algorithm(S[1:n]))), Pr(equal(X, W))), by=directly(*totals, at=outcome))
atomless = use("information_atomless", X=S[1:n], Y=X, f=algorithm)
recovered.conclude([use(uniform_atomless, a=0, b=TURN), atomless, use("symmetric_information", U=X, V=S[1:n])])

singular = lemma("bzv.27.erm", "The minimiser holds infinite information", sampled, equal(I(W, S[1:n]), oo))
singular.conclude([symmetric, recovered])

infinite = proposition(
    "bzv.27",
    "The information in the whole sample is infinite",
    [*sampled, *noisy, epsilon > 0],
    singular.claim & equal(I(W_noisy, S[1:n]), oo),
    tag="27",
)
infinite.conclude([singular, uniform, circle_noise_atom, recovered])
infinite.remark(
    "The paper subtracts the entropy -∞ of the noise. Here the reason is that, with probability ε at least, "
    "the sample names the output exactly, which has no atoms."
)

angle, centre = phase(first(p), second(p)), (first(z) / n, second(z) / n)
given_entry = drawn(p, normal_point(*centre, spread))
turned = E[h(wrapped(angle + phase(*centre))), drawn(p, normal_point(length(centre), 0, spread))]
nested = over_entry(E[g(angle, z), given_entry])
is_positive, fixing = forall((phi, z), g(phi, z) >= 0), use(normal_points_given, S=S, f=lam(p, lam(z, g(angle, z))))
point = {"a": centre[0], "b": centre[1], "v": spread}
conditional = lemma(
    "bzv.gp.conditional",
    "Given one point, the minimiser is the phase of a normal point",
    [*one_of_many, is_positive, is_test(h, phi)],
    equal(E[g(W, S[i])], nested) & equal(E[h(angle), given_entry], turned),
    by=[fixing, plane_rotation],
    tag="29",
)
conditional.remark("Laws are stated by their averages of g and h. The second equation turns z onto the positive axis.")

joint = lemma(
    "bzv.gp.density",
    "The density of the minimiser, given one point",
    [*one_of_many, is_positive],
    equal(E[g(W, S[i])], over_entry(around(g(phi, z) * density_at(z)))),
)
section = lam(phi, g(phi, z))
joint.conclude(directly(fixing, use(plane_phase, g=section, **point), at=z, then=phi))

noisy_joint = lemma(
    "bzv.gp.density.noisy",
    "The density of the noisy output, given one point",
    [*one_of_many, *noisy, is_test(g, phi, z)],
    equal(E[g(W_noisy, S[i])], over_entry(around(g(phi, z) * noisy_density_at(z)))),
)
smoothed = epsilon * g(wrapped(phi), z) + (1 - epsilon) * (around(g(phi, z)) / TURN)
entry = {"a": first(z), "b": second(z), "v": n - 1}
noisy_joint.conclude(
    directly(
        use(circle_noise_joint, X=W, Z=S[i], f=g),
        use(joint, g=lam(phi, lam(z, smoothed))),
        use(circle_phase_mixture, g=section, **entry),
        at=z,
    )
)
