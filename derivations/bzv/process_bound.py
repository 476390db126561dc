"""Section IV-B: the individual-sample bound (32), for the minimiser and for the noisy output."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, drawn, equal, finite, forall, lam, law, sqrt, subgaussian, use

from .process_error import centred, light
from .process_information import limited, noisy_form, noisy_limited, radial_form
from .process_law import noisy_joint
from .process_setting import (
    NOISE,
    S,
    W,
    W_noisy,
    at_outcome,
    direction,
    directly,
    each_entry,
    empirical,
    gen,
    loss,
    noisy,
    outcome,
    phi,
    population,
    result,
    sampled,
    standard,
    z,
)
from .proposition1 import decoupling
from .setting import average, every_entry, i, n

X = sb.random("X")
w = direction(X)
share, limit = E[loss(w, S[i])], sqrt(2 * I(X, S[1]))

A, c = sb.random_sequence("A"), sb.real("c")
shares = result(
    "bzv.32.shares",
    "A mean of small terms",
    given=[n >= 1, every_entry(abs(E[A[i]]) <= c)],
    claim=abs(E[-average(A[i])]) <= c,
)
real = shares.have(every_entry(finite(E[A[i]])))
(
    shares.chain(abs(E[-average(A[i])]))
    .eq(abs(average(E[A[i]])), by=["linearity_family", real])
    .le(average(abs(E[A[i]])), by=["sum_triangle", real])
    .le(c)
)


def bounds(angle, shown="W"):
    each = average(sqrt(2 * I(angle, S[i])))
    return (abs(gen(angle, shown)) <= each) & equal(each, sqrt(2 * I(angle, S[1])))


symmetric = result(
    "bzv.32.any",
    "The bound for any output that holds as much on each point",
    given=[*sampled, finite(I(X, S[1])), every_entry(equal(I(X, S[i]), I(X, S[1])))],
    claim=bounds(X, "X"),
)
on_circle = dict(zip(("w_1", "w_2"), direction(phi), strict=True))
tails = symmetric.have(
    forall(phi, subgaussian(loss(direction(phi), z), sb.as_term(1) ** 2, drawn(z, standard))),
    by=directly(use(light, t=0, **on_circle), at=phi),
)
same_law = symmetric.have(equal(law(S[i]), standard), given=each_entry, by="iid_entry")
vanishes = use(centred, **dict(zip(("w_1", "w_2"), direction(at_outcome(X)), strict=True)))
integrable = use("plane_projection", X=X, Z=S[i], v=1)
uncentred = symmetric.have(
    equal(E[loss(w, S[i]) - population(w)], share),
    given=each_entry,
    by=directly(same_law, integrable, vanishes, at=outcome),
)
transport = use(decoupling, W=X, Z=S[i], Q=standard, R=1, ell=lam(phi, lam(z, loss(direction(phi), z))))
each = symmetric.have(
    every_entry(abs(share) <= limit), by=directly(same_law, integrable, uncentred, transport, tails, at=i)
)
total = use(shares, A=lam(i, loss(w, S[i])), c=limit)
training = symmetric.have(equal(gen(X, "X"), E[-empirical(w)]), by=directly(each, total, vanishes, at=outcome))
alike = symmetric.have(
    equal(average(sqrt(2 * I(X, S[i]))), average(limit)), by=directly(use("sum_constant", c=limit, m=1), at=i)
)
symmetric.conclude(directly(each, total, use("sum_constant", c=limit, m=1), training, alike))


def for_output(theorem, angle, formula, *reasons):
    first = use(formula, i=1)
    alike = theorem.have(every_entry(equal(I(angle, S[i]), I(angle, S[1]))), by=directly(first, formula, at=i))
    return [alike, *reasons, use(symmetric, X=angle)]


many = [n >= 2, *sampled[1:]]
bound = result(
    "bzv.32", "The individual-sample bound for the minimiser", given=many, claim=bounds(W), kind="corollary", tag="32"
)
bound.conclude(directly(*for_output(bound, W, radial_form, use(limited, i=1))))
bound.remark("At n = 1 the information is infinite, and the bound says nothing.")

noisy_bound = result(
    "bzv.gp.noisy.bound",
    "The individual-sample bound under noise",
    given=[*many, *noisy],
    claim=bounds(W_noisy, "W'"),
    kind="corollary",
)
noisy_bound.conclude(directly(*for_output(noisy_bound, W_noisy, noisy_form, use(noisy_limited, i=1))))

summary = result(
    "bzv.gp.noisy",
    "The conditional density of the noisy output, and its bound",
    given=noisy_joint.given,
    claim=noisy_joint.claim & (abs(gen(W_noisy, "W'")) <= sqrt(2 * I(W_noisy, S[1]))),
    by=directly(noisy_joint, noisy_bound),
    kind="proposition",
)
summary.remark(NOISE)
