"""Section II and the proof of Theorem 1: the generating function, Donsker–Varadhan, and three slips."""

import symbolic_bounds as sb
from symbolic_bounds import (
    KL,
    E,
    Theorem,
    cgf,
    density,
    drawn,
    equal,
    exp,
    finite,
    log,
    subgaussian,
    use,
)

from .setting import PAPER, R, examples, lam, psi_plus, w, z
from .theorem1 import apart, coupled, decoupled, f, joint, rising

X, P, Q = sb.random("X"), sb.distribution("P", examples), sb.distribution("Q", examples)
s, t, theta, epsilon, b = sb.reals("s t theta epsilon b")
g, r = sb.function("g", examples), density(P, Q)(z)


def claim(identifier, title, statement, given=(), **options):
    return Theorem(identifier, title, kind="remark", given=given, claim=statement, source=PAPER, **options)


def mgf(at):
    return E[exp(at * (X - E[X]))]


between = theta * s + (1 - theta) * t
convexity = claim(
    "bzv.cgf.convex",
    "The cumulant generating function is convex",
    cgf(X, between) <= theta * cgf(X, s) + (1 - theta) * cgf(X, t),
    [finite(E[X]), finite(mgf(s)), finite(mgf(t)), 0 < theta, theta < 1],
    grant=False,
)
left, right = exp(s * (X - E[X])), exp(t * (X - E[X]))
holder = (
    convexity.chain(mgf(between))
    .eq(E[left**theta * right ** (1 - theta)])
    .le(mgf(s) ** theta * mgf(t) ** (1 - theta), by=use("holder_mean", a=theta, b=1 - theta))
    .conclude()
)
convexity.chain(log(mgf(between))).le(log(mgf(s) ** theta * mgf(t) ** (1 - theta)), by=holder).eq(
    theta * log(mgf(s)) + (1 - theta) * log(mgf(t))
)

x = sb.real("x")
spread = mgf(b) + mgf(-b)
near = [-b <= t, t <= b]
flat = claim(
    "bzv.cgf.flat",
    "The cumulant generating function is quadratic at most, near 0",
    (cgf(X, t) >= 0) & (cgf(X, t) <= t**2 / b**2 * spread),
    [finite(E[X]), b > 0, finite(mgf(b)), finite(mgf(-b)), *near],
    grant=False,
)
parabola = flat.have(exp(theta * x) <= 1 + theta * x + theta**2 * (exp(x) + exp(-x)), given=[-1 <= theta, theta <= 1])
D = X - E[X]
scaled = flat.have(
    exp(t * x) <= 1 + t * x + t**2 / b**2 * (exp(b * x) + exp(-b * x)), by=use(parabola, theta=t / b, x=b * x)
)
mean = (
    flat.chain(mgf(t))
    .le(E[1 + t * D + t**2 / b**2 * (exp(b * D) + exp(-b * D))], by=scaled)
    .eq(1 + t**2 / b**2 * spread)
    .conclude()
)
flat.have(cgf(X, t) <= t**2 / b**2 * spread, by=[mean, "log_tangent"])
flat.have(cgf(X, t) >= 0, by="jensen_cgf")

basics = claim(
    "bzv.cgf",
    "The cumulant generating function starts flat at 0, and is convex",
    equal(cgf(X, 0), 0) & (cgf(X, lam) >= 0) & (cgf(X, lam) <= lam**2 / b**2 * spread) & convexity.claim,
    [*convexity.given, b > 0, finite(mgf(b)), finite(mgf(-b)), -b <= lam, lam <= b],
    grant=False,
)
basics.have(equal(cgf(X, 0), 0))
basics.have((cgf(X, lam) >= 0) & (cgf(X, lam) <= lam**2 / b**2 * spread), by=use(flat, t=lam, b=b))
basics.have(convexity.claim, by=convexity)
basics.remark("In place of Λ'(0) = 0 stands the stronger claim that Λ lies between 0 and a parabola near 0.")


def objective(test):
    return E[test, drawn(z, P)] - log(E[exp(test), drawn(z, Q)])


nearly_best = log(r + epsilon)
variational = claim(
    "bzv.9",
    "The Donsker–Varadhan representation",
    (objective(g(z)) <= KL(P, Q)) & (objective(nearly_best) >= KL(P, Q) - epsilon),
    [finite(KL(P, Q)), finite(E[g(z), drawn(z, P)]), epsilon > 0],
    grant=False,
    tag="9",
)
variational.have(objective(g(z)) <= KL(P, Q), by="donsker_varadhan")
dominated = variational.have(P << Q, by="kl_dominated")
mass = (
    variational.chain(E[exp(nearly_best), drawn(z, Q)])
    .eq(E[r + epsilon, drawn(z, Q)])
    .eq(1 + epsilon, by=dominated)
    .conclude()
)
raised = variational.have(sb.xlogx(x) <= log(x + epsilon) * x, given=x >= 0, by=use("cases", on=x > 0))
split = variational.have(log(x + epsilon) * x <= sb.xlogx(x) + epsilon, given=x >= 0, by=use("cases", on=x > 0))
entropy = variational.have(equal(KL(P, Q), E[sb.xlogx(r), drawn(z, Q)]), by=["kl_definition", dominated])
size = variational.have(abs(nearly_best * r) <= abs(sb.xlogx(r)) + epsilon, by=[use(raised, x=r), use(split, x=r)])
envelope = variational.have(finite(E[abs(sb.xlogx(r)) + epsilon, drawn(z, Q)]), by=entropy)
domination = use("dominated_integrable", f=sb.lam(z, nearly_best * r), g=sb.lam(z, abs(sb.xlogx(r)) + epsilon), P=Q)
has_mean = variational.have(finite(E[nearly_best * r, drawn(z, Q)]), by=[domination, size, envelope])
gain = (
    variational.chain(KL(P, Q))
    .eq(E[sb.xlogx(r), drawn(z, Q)], by=entropy)
    .le(E[nearly_best * r, drawn(z, Q)], by=[raised, has_mean])
    .eq(
        E[nearly_best, drawn(z, P)],
        by=[use("change_of_measure", f=sb.lam(z, nearly_best), P=P, R=Q), dominated, has_mean],
    )
    .conclude()
)
variational.have(objective(nearly_best) >= KL(P, Q) - epsilon, by=[mass, gain, use("log_tangent", x=1 + epsilon)])
variational.remark(
    "The supremum over functions is written as its two halves: no g exceeds the divergence, and one comes within ε. "
    "The case of an infinite divergence is left out."
)

attained = claim(
    "bzv.9.attained",
    "The supremum is attained at the log-density, as printed",
    equal(objective(log(r)), KL(P, Q)),
    [finite(KL(P, Q))],
    grant=False,
    erratum="gap",
    note="Where the density vanishes its logarithm is not a real number. Nothing later uses this.",
)
positive_density = claim(
    "bzv.9.attained.repaired",
    "The supremum is attained when the density is positive",
    attained.claim,
    [finite(KL(P, Q)), sb.almost_surely(r > 0, drawn(z, Q))],
    grant=False,
)
dominated = positive_density.have(P << Q, by="kl_dominated")
positive_density.chain(E[exp(log(r)), drawn(z, Q)]).eq(E[r, drawn(z, Q)]).eq(1, by=dominated).conclude()
positive_density.have(equal(KL(P, Q), E[log(r), drawn(z, P)]), by=["kl_definition_mean", dominated])

equality = claim(
    "bzv.dual.subgaussian.equality",
    "The generating function of a sub-Gaussian variable, as printed",
    equal(cgf(X, lam), R**2 * lam**2 / 2),
    [R > 0, subgaussian(X, R**2)],
    erratum="refuted",
    note="The sign should be ≤, which is all that the paper uses.",
)
inequality = claim(
    "bzv.dual.subgaussian.equality.repaired",
    "The generating function of a sub-Gaussian variable",
    cgf(X, lam) <= R**2 * lam**2 / 2,
    [R > 0, subgaussian(X, R**2)],
)


def second_line(identifier, title, draw, **options):
    return claim(
        identifier,
        title,
        E[lam * f(w, z), joint] - log(E[exp(lam * f(w, z)), draw]) >= lam * (coupled - decoupled) - psi_plus(lam),
        [*rising, cgf(f(w, z), lam, apart) <= psi_plus(lam)],
        **options,
    )


no_tildes = second_line(
    "bzv.10.tildes",
    "The second inequality of (10), as printed",
    joint,
    erratum="refuted",
    note="The logarithm should be under the product law. Theorem 1 stands.",
)
tildes = second_line("bzv.10.tildes.repaired", "The second inequality of (10)", apart)
tildes.have(log(E[exp(lam * f(w, z)), apart]) <= lam * decoupled + psi_plus(lam))
tildes.have(equal(E[lam * f(w, z), joint], lam * coupled))
