"""Section IV-B: the individual-sample bound (32), for the minimiser and for the noisy output."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, cos, drawn, equal, finite, forall, lam, law, sin, sqrt, subgaussian, use

from .. import proposition1, setting
from .._plane.directions import direction_integrable, direction_subgaussian
from .._plane.notation import directly
from .._plane.samples import normal_points_law
from ..proposition1 import centred, decoupling
from ..setting import average, every_entry, i, n
from .information import limited, noisy_form, noisy_limited, radial_form
from .law import noisy_joint
from .setting import (
    NOISE,
    S,
    W,
    W_noisy,
    direction,
    each_entry,
    gen,
    loss,
    noisy,
    phi,
    population,
    result,
    sampled,
    standard,
    z,
)


def bounds(error, output, sample):
    each = average(sqrt(2 * I(output, sample[i])))
    return (abs(error) <= each) & equal(each, sqrt(2 * I(output, sample[1])))


def alike(output, sample):
    return every_entry(equal(I(output, sample[i]), I(output, sample[1])))


# The first inequality of Proposition 1, with the common information of the entries in place of their average.
V, T, ell, Q = setting.W, setting.S, setting.loss, proposition1.Q
unit, limit, deviation = sb.as_term(1) ** 2, sqrt(2 * I(V, T[1])), centred(Q, V, T[i])
error = E[E[ell(V, setting.z), drawn(setting.z, Q)] - average(ell(V, T[i]))]
exchangeable = result(
    "bzv.32.any",
    "The individual-sample bound when each entry tells as much",
    given=[
        *setting.sampled,
        equal(law(T[1]), Q),
        forall(setting.w, subgaussian(ell(setting.w, setting.z), unit, drawn(setting.z, Q))),
        every_entry(finite(E[deviation])),
        finite(I(V, T[1])),
        alike(V, T),
    ],
    claim=bounds(error, V, T),
)
same_law = exchangeable.have(equal(law(T[i]), Q), given=each_entry, by="iid_entry")
each = exchangeable.have(
    every_entry(abs(E[deviation]) <= limit), by=directly(same_law, use(decoupling, Z=T[i], R=1), at=i)
)
total, count = use("small_terms", X=lam(i, deviation), c=limit), use("sum_constant", c=limit, m=1)
exchangeable.have(equal(error, E[-average(deviation)]), by=[each, total])
exchangeable.have(equal(average(sqrt(2 * I(V, T[i]))), average(limit)), by=directly(count, at=i))
exchangeable.conclude(directly(each, total, count))

linear = lam(phi, lam(z, loss(direction(phi), z)))
tails = result(
    "bzv.32.tails",
    "The loss is sub-Gaussian at every angle",
    claim=forall(phi, subgaussian(linear(phi, z), unit, drawn(z, standard))),
    by=directly(use(direction_subgaussian, a=cos(phi), b=sin(phi)), at=phi),
)


def for_output(theorem, angle, formula, finiteness):
    integrable = every_entry(finite(E[linear(angle, S[i]) - population(direction(angle))]))
    entry = use(normal_points_law, S=S), use(direction_integrable, X=angle, Z=S[i])
    return directly(
        tails,
        use(finiteness, i=1),
        theorem.have(alike(angle, S), by=directly(use(formula, i=1), formula, at=i)),
        theorem.have(integrable, by=directly(*entry, at=i)),
        use(exchangeable, W=angle, S=S, ell=linear, Q=standard),
    )


many = [n >= 2, *sampled[1:]]
bound = result(
    "bzv.32",
    "The individual-sample bound for the minimiser",
    given=many,
    claim=bounds(gen(W), W, S),
    kind="corollary",
    tag="32",
)
bound.conclude(for_output(bound, W, radial_form, limited))
bound.remark("At n = 1 the information is infinite, and the bound says nothing.")

noisy_bound = result(
    "bzv.gp.noisy.bound",
    "The individual-sample bound under noise",
    given=[*many, *noisy],
    claim=bounds(gen(W_noisy, "W'"), W_noisy, S),
    kind="corollary",
)
noisy_bound.conclude(for_output(noisy_bound, W_noisy, noisy_form, noisy_limited))

summary = result(
    "bzv.gp.noisy",
    "The conditional density of the noisy output, and its bound",
    given=noisy_joint.given,
    claim=noisy_joint.claim & (abs(gen(W_noisy, "W'")) <= sqrt(2 * I(W_noisy, S[1]))),
    by=directly(noisy_joint, noisy_bound),
    kind="proposition",
)
summary.remark(NOISE)
