"""Section IV-B: the information (28) and (31) that an output holds on one point, from its conditional density."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, equal, exp, finite, forall, implies, integral, lam, law, log, oo, use, xlogx

from .._plane.circle_entropy import circle_phase_divergence, circle_phase_family, circle_phase_radial, circle_reweighted
from .._plane.normal_points import rayleigh_density
from .._plane.notation import PLANE, TURN, around, directly
from .._plane.samples import normal_points_information, normal_points_law
from ..learning import i, n
from ..stating import lemma, proposition
from .algorithms import NOISE, B, U, W, W_noisy, epsilon, noisy
from .law import flat, joint, noisy_density_at, noisy_joint, one_of_many, over_entry, symmetric, uniform
from .phase import density_at, f, forms, on_axis, r
from .setting import S, length, phi, standard, x, y, z

X, Z = sb.random("X"), sb.random("Z", PLANE)


def entropy(density):
    return -around(xlogx(density))


def by_entry(density):
    return log(TURN) - over_entry(entropy(density))


def over_length(body):
    return integral(r * exp(-(r**2) / 2) * body, (r, 0, oo))


def by_length(density):
    return log(TURN) - over_length(entropy(density))


def mixed(density, share=epsilon):
    return share * density + (1 - share) / TURN


def excess(angle, point, share=epsilon):
    """The indicator of where the joint law has a larger density than the formula gives it."""
    ratio = sb.density(law(angle, point), flat * standard)(phi, z)
    beyond = sb.indicator(ratio > TURN * noisy_density_at(z, share))
    return lam(phi, lam(z, sb.named("excess", beyond, phi, z, latex=r"\chi(#1, #2)")))


def pair(angle, point, share=epsilon):
    """The names in the library's facts on the density of a pair."""
    ratio = lam(phi, lam(z, TURN * noisy_density_at(z, share)))
    return {"U": angle, "V": point, "P": flat, "Q": standard, "rho": ratio}


p, where, radial = noisy_density_at(z), excess(X, Z), lam(r, entropy(mixed(on_axis)))
on_circles = over_entry(radial(length(z)))
share = [n >= 2, 0 <= epsilon, epsilon <= 1]
averaged = lemma(
    "bzv.gp.rayleigh.average",
    "Averaging an entropy over the length of the point",
    share,
    implies(finite(on_circles), equal(on_circles, over_length(entropy(mixed(f))))),
)
regular = use(circle_phase_radial, a=r, s=r**2, v=n - 1)
rewritten = averaged.have(equal(radial(r), entropy(mixed(f))), by=directly(regular, forms, at=phi))
real = averaged.have(forall(r, finite(radial(r))), by=directly(regular, at=r))
averaged.conclude(directly(real, use(rayleigh_density, g=radial, v=1), regular, rewritten, at=r))

has_density = equal(E[where(X, Z)], over_entry(around(where(phi, z) * p)))
formula = lemma(
    "bzv.gp.entropy",
    "The information of a uniform angle with this conditional density",
    [*share, sb.uniform(X, 0, TURN), equal(law(Z), standard), finite(I(X, Z))],
    implies(has_density, equal(I(X, Z), by_entry(p)) & equal(I(X, Z), by_length(mixed(f)))),
    by=directly(
        use(circle_phase_family, Q=standard, v=n - 1),
        use(circle_reweighted, f=where, p=lam(phi, lam(z, p)), Q=standard),
        use("information_of_density", **pair(X, Z)),
        use(circle_phase_divergence, Q=standard, v=n - 1),
        averaged,
    ),
)
formula.remark("The premise is the one instance of the conditional density that the proof needs.")

limited = lemma(
    "bzv.gp.finite",
    "The minimiser holds finite information on one point",
    one_of_many,
    equal(law(S[i]), standard) & (I(W, S[i]) <= log(n / (n - 1))),
    by=[normal_points_law, normal_points_information],
)

one = sb.as_term(1)
test = excess(W, S[i], one)
entropies = lemma(
    "bzv.28",
    "The information on one point, as a difference of entropies",
    one_of_many,
    equal(I(W, S[i]), by_entry(density_at(z))),
    tag="28",
)
unmixed = entropies.have(equal(mixed(x, one), x))
density_holds = entropies.have(
    equal(E[test(W, S[i])], over_entry(around(test(phi, z) * mixed(density_at(z), one)))),
    by=directly(
        use("density_event", **pair(W, S[i], one)), use(joint, g=test), use(unmixed, x=density_at(z)), at=z, then=phi
    ),
)
both_forms = [symmetric, limited, density_holds, use(formula, X=W, Z=S[i], epsilon=1)]
entropies.conclude(directly(*both_forms, use(unmixed, x=density_at(z)), at=z, then=phi))
entropies.remark("The entropy given a point is written out, as an integral over the minimiser's conditional density.")

radial_form = proposition(
    "bzv.31",
    "The information on one point, as a double integral",
    one_of_many,
    equal(I(W, S[i]), by_length(f)),
    by=directly(*both_forms, use(unmixed, x=f), at=r, then=phi),
    tag="31",
)
radial_form.remark("The density is (30), as corrected.")

noisy_limited = lemma(
    "bzv.gp.noisy.finite",
    "The noisy output holds finite information on one point",
    [*one_of_many, *noisy],
    I(W_noisy, S[i]) <= log(n / (n - 1)),
)
channel = lam(phi, lam((x, y), sb.wrapped((1 - x) * y + phi)))
noisy_limited.conclude([limited, use("processed_with_noise", U=W, V=S[i], N=(B, U), T=channel)])

noisy_form = proposition(
    "bzv.gp.noisy.information",
    "The information of the noisy output on one point",
    [*one_of_many, *noisy],
    equal(I(W_noisy, S[i]), by_length(mixed(f))),
)
noisy_form.conclude(
    directly(
        limited,
        uniform,
        noisy_limited,
        use("density_event", **pair(W_noisy, S[i])),
        use(noisy_joint, g=excess(W_noisy, S[i])),
        use(formula, X=W_noisy, Z=S[i]),
    )
)
noisy_form.remark(NOISE)
