"""Section IV-B: the individual-sample bound (32), for the minimiser and for the noisy output."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, cos, drawn, equal, finite, forall, lam, law, sin, sqrt, subgaussian, use

from .. import learning, setting
from .._plane.directions import direction_integrable, direction_subgaussian
from .._plane.notation import directly
from .._plane.samples import normal_points_law
from ..learning import average, each_entry, every_entry, i, n
from ..proposition1 import Q, centred, decoupling
from ..stating import corollary, lemma, proposition
from .algorithms import NOISE, W, W_noisy, gen, noisy
from .information import limited, noisy_form, noisy_limited, radial_form
from .law import noisy_joint
from .setting import S, direction, loss, phi, population, sampled, standard, z


def bounds(error, output, sample):
    each = average(sqrt(2 * I(output, sample[i])))
    return (abs(error) <= each) & equal(each, sqrt(2 * I(output, sample[1])))


def alike(output, sample):
    return every_entry(equal(I(output, sample[i]), I(output, sample[1])))


# The first inequality of Proposition 1, with the common information of the entries in place of their average.
V, T, ell = setting.W, learning.S, learning.loss
unit, limit, deviation = sb.as_term(1) ** 2, sqrt(2 * I(V, T[1])), centred(Q, V, T[i])
error = E[E[ell(V, setting.z), drawn(setting.z, Q)] - average(ell(V, T[i]))]
exchangeable = lemma(
    "bzv.32.any",
    "The individual-sample bound when each entry tells as much",
    [
        *learning.sampled,
        equal(law(T[1]), Q),
        forall(setting.w, subgaussian(ell(setting.w, setting.z), unit, drawn(setting.z, Q))),
        every_entry(finite(E[deviation])),
        finite(I(V, T[1])),
        alike(V, T),
    ],
    bounds(error, V, T),
)
same_law = exchangeable.have(equal(law(T[i]), Q), given=each_entry, by="iid_entry")
each = exchangeable.have(every_entry(abs(E[deviation]) <= limit), by=[same_law, decoupling])
total, count = use("small_terms", X=lam(i, deviation), c=limit), use("sum_constant", c=limit, m=1)
exchangeable.have(equal(error, E[-average(deviation)]), by=[each, total])
exchangeable.have(equal(average(sqrt(2 * I(V, T[i]))), average(limit)))
exchangeable.conclude(directly(each, total, count))

linear = lam(phi, lam(z, loss(direction(phi), z)))
tails = lemma(
    "bzv.32.tails",
    "The loss is sub-Gaussian at every angle",
    [],
    forall(phi, subgaussian(linear(phi, z), unit, drawn(z, standard))),
    by=directly(use(direction_subgaussian, a=cos(phi), b=sin(phi)), at=phi),
)


def for_output(theorem, angle, formula, finiteness):
    integrable = every_entry(finite(E[linear(angle, S[i]) - population(direction(angle))]))
    same = theorem.have(alike(angle, S), by=[use(formula, i=1), formula])
    has_mean = theorem.have(integrable, by=[normal_points_law, direction_integrable])
    return directly(
        tails, use(finiteness, i=1), same, has_mean, use(exchangeable, W=angle, S=S, ell=linear, Q=standard)
    )


many = [n >= 2, *sampled[1:]]
bound = corollary("bzv.32", "The individual-sample bound for the minimiser", many, bounds(gen(W), W, S), tag="32")
bound.conclude(for_output(bound, W, radial_form, limited))
bound.remark("At n = 1 the information is infinite, and the bound says nothing.")

noisy_bound = corollary(
    "bzv.gp.noisy.bound",
    "The individual-sample bound under noise",
    [*many, *noisy],
    bounds(gen(W_noisy, "W'"), W_noisy, S),
)
noisy_bound.conclude(for_output(noisy_bound, W_noisy, noisy_form, noisy_limited))

summary = proposition(
    "bzv.gp.noisy",
    "The conditional density of the noisy output, and its bound",
    noisy_joint.given,
    noisy_joint.claim & (abs(gen(W_noisy, "W'")) <= sqrt(2 * I(W_noisy, S[1]))),
    by=[noisy_joint, noisy_bound],
)
summary.remark(NOISE)
