"""Section IV-B: the information (28) and (31) that an output holds on one point, from its conditional density."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, drawn, equal, exp, finite, forall, integral, lam, law, log, oo, use, xlogx

from .phase import density_at, f, forms, on_axis, r
from .process_law import (
    flat,
    is_test,
    joint,
    noisy_density_at,
    noisy_joint,
    one_of_many,
    over_entry,
    symmetric,
    uniform,
)
from .process_setting import (
    NOISE,
    TURN,
    B,
    S,
    U,
    W,
    W_noisy,
    around,
    directly,
    epsilon,
    mean,
    noisy,
    perturbed,
    phi,
    plane,
    result,
    standard,
    x,
    z,
)
from .setting import i, n

X, Z = sb.random("X"), sb.random("Z", plane)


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
    return lam(phi, lam(z, sb.indicator(ratio > TURN * noisy_density_at(z, share))))


p, where, c = noisy_density_at(z), excess(X, Z), sb.real("c")
share = [n >= 2, 0 <= epsilon, epsilon <= 1]
divergence = result(
    "bzv.gp.divergence",
    "The divergence of the conditional density from the uniform one",
    given=[*share, equal(E[xlogx(TURN * p), drawn((phi, z), flat * standard)], c)],
    claim=equal(c, by_entry(p)) & equal(c, by_length(mixed(f))),
)
averaged, regular = (
    use("circle_phase_divergence", Q=standard, v=n - 1),
    use("circle_phase_radial", a=r, s=r**2, v=n - 1),
)
rewritten = divergence.have(equal(entropy(mixed(on_axis)), entropy(mixed(f))), by=directly(regular, forms, at=phi))
rayleigh = use("rayleigh_density", g=lam(r, entropy(mixed(on_axis))), v=1)
divergence.have(
    equal(over_entry(entropy(p)), over_length(entropy(mixed(f)))),
    by=directly(averaged, rayleigh, regular, rewritten, at=r),
)
divergence.conclude(directly(averaged))

formula = result(
    "bzv.gp.entropy",
    "The information of a uniform angle with this conditional density",
    given=[
        *share,
        sb.uniform(X, 0, TURN),
        equal(law(Z), standard),
        finite(I(X, Z)),
        equal(E[where(X, Z)], over_entry(around(where(phi, z) * p))),
    ],
    claim=equal(I(X, Z), by_entry(p)) & equal(I(X, Z), by_length(mixed(f))),
)
formula.conclude(
    directly(
        use("circle_phase_family", Q=standard, v=n - 1),
        use("circle_reweighted", f=where, p=lam(phi, lam(z, p)), Q=standard),
        use("information_of_density", U=X, V=Z, P=flat, Q=standard, rho=lam(phi, lam(z, TURN * p))),
        use(divergence, c=I(X, Z)),
    )
)
formula.remark("The last hypothesis is the one instance of the conditional density that the proof needs.")

limited = result(
    "bzv.gp.finite",
    "The minimiser holds finite information on one point",
    given=one_of_many,
    claim=equal(law(S[i]), standard) & finite(I(W, S[i])),
)
limited.have(equal(law(S[i]), standard), by="iid_entry")
limited.chain(I(W, S[i])).le(I(S[i], mean)).le(log(n / (n - 1)), by=directly(use("normal_points_information", S=S)))

bounded = result(
    "bzv.gp.test",
    "An indicator is a test function",
    given=[n >= 2],
    claim=forall((phi, z), finite(where(phi, z))) & forall((phi, z), where(phi, z) >= 0) & is_test(where, phi, z),
)

one = sb.as_term(1)
test = excess(W, S[i], one)
entropies = result(
    "bzv.28",
    "The information on one point, as a difference of entropies",
    given=one_of_many,
    claim=equal(I(W, S[i]), by_entry(density_at(z))),
    tag="28",
)
unmixed = entropies.have(equal(mixed(x, one), x))
has_density = entropies.have(
    equal(E[test(W, S[i])], over_entry(around(test(phi, z) * mixed(density_at(z), one)))),
    by=directly(
        use(bounded, X=W, Z=S[i], epsilon=1), use(joint, g=test), use(unmixed, x=density_at(z)), at=z, then=phi
    ),
)
both_forms = [symmetric, limited, has_density, use(formula, X=W, Z=S[i], epsilon=1)]
entropies.conclude(directly(*both_forms, use(unmixed, x=density_at(z)), at=z, then=phi))
entropies.remark("The entropy given a point is written out, as the integral of the density of bzv.gp.density.")

radial_form = result(
    "bzv.31",
    "The information on one point, as a double integral",
    given=one_of_many,
    claim=equal(I(W, S[i]), by_length(f)),
    by=directly(*both_forms, use(unmixed, x=f), at=r, then=phi),
    kind="proposition",
    tag="31",
)
radial_form.remark("The density is that of bzv.30.repaired.")

noisy_limited = result(
    "bzv.gp.noisy.finite",
    "The noisy output holds finite information on one point",
    given=[*one_of_many, *noisy],
    claim=finite(I(W_noisy, S[i])),
)
processed = noisy_limited.have(I(perturbed(X), Z) <= I(X, Z), given=sb.independent((X, Z), B, U))
noisy_limited.conclude(directly(limited, use(processed, X=W, Z=S[i])))

noisy_form = result(
    "bzv.gp.noisy.information",
    "The information of the noisy output on one point",
    given=[*one_of_many, *noisy],
    claim=equal(I(W_noisy, S[i]), by_length(mixed(f))),
    kind="proposition",
)
noisy_form.conclude(
    directly(
        limited,
        uniform,
        noisy_limited,
        use(bounded, X=W_noisy, Z=S[i]),
        use(noisy_joint, g=excess(W_noisy, S[i])),
        use(formula, X=W_noisy, Z=S[i]),
    )
)
noisy_form.remark(NOISE)
