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
    forall,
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
D = X - E[X]
scaled = flat.have(
    exp(t * x) <= 1 + t * x + t**2 / b**2 * (exp(b * x) + exp(-b * x)),
    by=use("two_sided_parabola", theta=t / b, x=b * x),
)
mean = (
    flat.chain(mgf(t))
    .le(E[1 + t * D + t**2 / b**2 * (exp(b * D) + exp(-b * D))], by=scaled)
    .eq(1 + t**2 / b**2 * spread)
    .conclude()
)
flat.have(cgf(X, t) <= t**2 / b**2 * spread, by=[mean, "log_tangent"])
flat.have(cgf(X, t) >= 0, by="jensen_cgf")

phi, c = sb.function("phi", to=sb.extended("c").sort), sb.real("c")
level = Theorem(
    "bzv.cgf.level",
    "A function between 0 and a parabola has the slope 0 at 0",
    kind="lemma",
    given=[b > 0, forall(t, (phi(t) >= 0) & (phi(t) <= t**2 / b**2 * c), where=near)],
    claim=equal(sb.limit(phi(t) / t, t, 0), 0),
)
width = abs(t) * c / b**2
quotient = level.have(abs(phi(t) / t) <= width, given=[*near, sb.unequal(t, 0)])
level.conclude([use("sandwich", low=sb.lam(t, -width), high=sb.lam(t, width), radius=b), quotient])

basics = claim(
    "bzv.cgf",
    "The cumulant generating function starts flat at 0, and is convex",
    equal(cgf(X, 0), 0) & equal(sb.limit(cgf(X, t) / t, t, 0), 0) & sb.convex(sb.lam(t, cgf(X, t)), -b, b),
    [finite(E[X]), b > 0, finite(mgf(b)), finite(mgf(-b))],
    grant=False,
)
basics.have(equal(cgf(X, 0), 0), by=["directly", use(flat, t=0)])
parabolic = basics.have(forall(t, flat.claim, where=near), by=[use("directly", at=t), use(flat, t=t)])
basics.have(
    equal(sb.limit(cgf(X, t) / t, t, 0), 0), by=["directly", parabolic, use(level, phi=sb.lam(t, cgf(X, t)), c=spread)]
)
is_real = basics.have(finite(mgf(t)) & finite(cgf(X, t)), given=near, by=flat)
ordered = [-b < s, s <= t, t < b]
ends = [use(is_real, t=s), is_real]
inside = basics.have(convexity.claim, given=[*ordered, 0 < theta, theta < 1], by=["directly", *ends, convexity])
same_point = basics.have(equal(cgf(X, x), cgf(X, t)), given=[*near, equal(x, t)], by=["directly", is_real])
edges = [
    basics.have(
        convexity.claim,
        given=[*ordered, equal(theta, weight)],
        by=["directly", use(same_point, x=between, t=end), *ends],
    )
    for weight, end in ((0, t), (1, s))
]
chord = basics.have(
    convexity.claim,
    given=[*ordered, 0 <= theta, theta <= 1],
    by=[use("cases", on=theta > 0), use("cases", on=theta < 1), inside, *edges],
)
basics.have(sb.convex(sb.lam(t, cgf(X, t)), -b, b), by=[chord, is_real])
basics.remark("Λ'(0) is written as the limit that defines it. Λ is taken to be finite at b and at -b.")


def objective(test):
    return E[test, drawn(z, P)] - log(E[exp(test), drawn(z, Q)])


nearly_best = log(r + epsilon)
A = sb.event("A", examples)
on_null_set = t * sb.indicator(A(z))
variational = claim(
    "bzv.9",
    "The Donsker–Varadhan representation",
    (objective(g(z)) <= KL(P, Q))
    & sb.implies(P << Q, objective(nearly_best) >= KL(P, Q) - epsilon)
    & sb.implies(equal(Q(A), 0), equal(objective(on_null_set), t * P(A))),
    [finite(E[g(z), drawn(z, P)]), epsilon > 0],
    grant=False,
    tag="9",
)
variational.have(objective(g(z)) <= KL(P, Q), by="donsker_varadhan")
dominated = P << Q
mass = variational.have(equal(E[exp(nearly_best), drawn(z, Q)], 1 + epsilon), given=dominated)
raised = variational.have(sb.xlogx(x) <= log(x + epsilon) * x, given=x >= 0, by=use("cases", on=x > 0))
floor = variational.have(nearly_best * r >= -1, by=use(raised, x=r))
has_mean = variational.have(E[nearly_best * r, drawn(z, Q)] >= -1, by=["expectation_lower", floor])
entropy = variational.have(equal(KL(P, Q), E[sb.xlogx(r), drawn(z, Q)]), given=dominated, by="kl_definition")
gain = (
    variational.chain(E[sb.xlogx(r), drawn(z, Q)], given=dominated)
    .le(E[nearly_best * r, drawn(z, Q)], by=[raised, has_mean, entropy])
    .eq(
        E[nearly_best, drawn(z, P)],
        by=["directly", has_mean, use("change_of_measure", f=sb.lam(z, nearly_best), P=P, R=Q)],
    )
    .conclude()
)
variational.have(
    objective(nearly_best) >= KL(P, Q) - epsilon,
    given=dominated,
    by=[mass, entropy, gain, use("log_tangent", x=1 + epsilon)],
)
unseen = variational.have(
    equal(E[exp(on_null_set), drawn(z, Q)], E[1 + (exp(t) - 1) * sb.indicator(A(z)), drawn(z, Q)])
)
variational.have(equal(objective(on_null_set), t * P(A)), given=equal(Q(A), 0), by=unseen)
variational.remark(
    "The supremum over functions is written out. No g exceeds the divergence. If Q dominates P, one comes within ε of "
    "it, or is infinite with it. Otherwise some A has Q(A) = 0 < P(A), and the objective grows with t without bound."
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
    witness={
        "W,Z": {(0, 1): "1/2", (1, 0): "1/2"},
        "f": {(0, 0): -10, (0, 1): 0, (1, 0): 0, (1, 1): 0},
        "lambda": "1/5",
        "b_plus": 1,
        "psi_plus": sb.lam(x, 15 * x**2 / 2),
    },
    note="The logarithm should be under the product law. Theorem 1 stands.",
)
tildes = second_line("bzv.10.tildes.repaired", "The second inequality of (10)", apart)
tildes.have(log(E[exp(lam * f(w, z)), apart]) <= lam * decoupled + psi_plus(lam))
tildes.have(equal(E[lam * f(w, z), joint], lam * coupled))
