"""Section II and the proof of Theorem 1: the generating function, Donsker–Varadhan, and three slips."""

import symbolic_bounds as sb
from symbolic_bounds import KL, E, cgf, drawn, equal, exp, finite, forall, log, subgaussian, use

from .setting import R, examples, lam, psi_plus, w, z
from .stating import lemma, remark
from .theorem1 import apart, coupled, decoupled, f, joint, rising

X, P, Q = sb.random("X"), sb.distribution("P", examples), sb.distribution("Q", examples)
s, t, x, theta, epsilon, b, c = sb.reals("s t x theta epsilon b c")
g, r = sb.function("g", examples), sb.density(P, Q)(z)


def mgf(at):
    return E[exp(at * (X - E[X]))]


between = theta * s + (1 - theta) * t
convexity = remark(
    "bzv.cgf.convex",
    "The cumulant generating function is convex",
    [finite(E[X]), finite(mgf(s)), finite(mgf(t)), 0 < theta, theta < 1],
    cgf(X, between) <= theta * cgf(X, s) + (1 - theta) * cgf(X, t),
)
convexity.have(mgf(between) <= mgf(s) ** theta * mgf(t) ** (1 - theta), by="holder_mean")

two_sided, near = [finite(E[X]), b > 0, finite(mgf(b)), finite(mgf(-b))], [-b <= t, t <= b]
spread, D = mgf(b) + mgf(-b), X - E[X]
flat = remark(
    "bzv.cgf.flat",
    "The cumulant generating function is quadratic at most, near 0",
    [*two_sided, *near],
    (cgf(X, t) >= 0) & (cgf(X, t) <= t**2 / b**2 * spread),
)
parabola = 1 + t * x + t**2 / b**2 * (exp(b * x) + exp(-b * x))
scaled = flat.have(exp(t * x) <= parabola, by=use("two_sided_parabola", theta=t / b, x=b * x))
mean = flat.chain(mgf(t)).le(E[sb.lam(x, parabola)(D)], by=scaled).eq(1 + t**2 / b**2 * spread)
flat.conclude([mean, "log_tangent"])

phi, width = sb.function("phi", to=sb.extended("c").sort), abs(t) * c / b**2
level = lemma(
    "bzv.cgf.level",
    "A function between 0 and a parabola has the slope 0 at 0",
    [b > 0, forall(t, (phi(t) >= 0) & (phi(t) <= t**2 / b**2 * c), where=near)],
    equal(sb.limit(phi(t) / t, t, 0), 0),
    by=use("sandwich", low=sb.lam(t, -width), high=sb.lam(t, width), radius=b),
)

no_slope = equal(sb.limit(cgf(X, t) / t, t, 0), 0)
shape = equal(cgf(X, 0), 0) & no_slope & sb.convex(sb.lam(t, cgf(X, t)), -b, b)
basics = remark("bzv.cgf", "The cumulant generating function starts flat at 0, and is convex", two_sided, shape)
basics.have(no_slope, by=[basics.have(forall(t, flat.claim, where=near), by=flat), level])
is_real = basics.have(finite(mgf(t)) & finite(cgf(X, t)), given=near, by=flat)
ordered, ends = [-b < s, s <= t, t < b], [use(is_real, t=s), is_real]
inside = basics.have(convexity.claim, given=[*ordered, 0 < theta, theta < 1], by=[*ends, convexity])
same_point = basics.have(equal(cgf(X, x), cgf(X, t)), given=[*near, equal(x, t)])
edges = [
    basics.have(convexity.claim, [*ordered, equal(theta, weight)], by=[use(same_point, x=between, t=end), *ends])
    for weight, end in ((0, t), (1, s))
]
cases = [use("cases", on=theta > 0), use("cases", on=theta < 1), inside, *edges]
basics.conclude(basics.have(convexity.claim, given=[*ordered, 0 <= theta, theta <= 1], by=cases))
basics.remark("Λ'(0) is written as the limit that defines it. Λ is taken to be finite at b and at -b.")


def objective(test):
    return E[test, drawn(z, P)] - log(E[exp(test), drawn(z, Q)])


def under_Q(term):
    return E[term, drawn(z, Q)]


A = sb.event("A", examples)
nearly_best, on_null_set = log(r + epsilon), t * sb.indicator(A(z))
approached, unbounded = objective(nearly_best) >= KL(P, Q) - epsilon, equal(objective(on_null_set), t * P(A))
variational = remark(
    "bzv.9",
    "The Donsker–Varadhan representation",
    [finite(E[g(z), drawn(z, P)]), epsilon > 0],
    (objective(g(z)) <= KL(P, Q)) & sb.implies(P << Q, approached) & sb.implies(equal(Q(A), 0), unbounded),
    by="donsker_varadhan",
    tag="9",
)
raised = variational.have(sb.xlogx(x) <= log(x + epsilon) * x, given=x >= 0)
floor = variational.have(nearly_best * r >= -1, by=raised)
has_mean = variational.have(under_Q(nearly_best * r) >= -1, by=["expectation_lower", floor])
gain = (
    variational.chain(under_Q(sb.xlogx(r)), given=P << Q)
    .le(under_Q(nearly_best * r), by=[raised, has_mean, "kl_definition"])
    .eq(E[nearly_best, drawn(z, P)], by=[has_mean, "change_of_measure"])
)
variational.have(approached, given=P << Q, by=["kl_definition", gain, "log_tangent"])
unseen = variational.have(equal(under_Q(exp(on_null_set)), under_Q(1 + (exp(t) - 1) * sb.indicator(A(z)))))
variational.have(unbounded, given=equal(Q(A), 0), by=unseen)
variational.remark(
    "The supremum over functions is written out. No g exceeds the divergence. If Q dominates P, one comes within ε of "
    "it, or is infinite with it. Otherwise some A has Q(A) = 0 < P(A), and the objective grows with t without bound."
)

attained = remark(
    "bzv.9.attained",
    "The supremum is attained at the log-density, as printed",
    [finite(KL(P, Q))],
    equal(objective(log(r)), KL(P, Q)),
    erratum="gap",
    note="Where the density vanishes its logarithm is not a real number. Nothing later uses this.",
)
positive = [finite(KL(P, Q)), sb.almost_surely(r > 0, drawn(z, Q))]
mended = remark(
    "bzv.9.attained.repaired", "The supremum is attained when the density is positive", positive, attained.claim
)

light = [R > 0, subgaussian(X, R**2)]
equality = remark(
    "bzv.dual.subgaussian.equality",
    "The generating function of a sub-Gaussian variable, as printed",
    light,
    equal(cgf(X, lam), R**2 * lam**2 / 2),
    grant=True,
    erratum="refuted",
    note="The sign should be ≤, which is all that the paper uses.",
)
inequality = remark(
    "bzv.dual.subgaussian.equality.repaired",
    "The generating function of a sub-Gaussian variable",
    light,
    cgf(X, lam) <= R**2 * lam**2 / 2,
)


def second_line(identifier, title, draw, **options):
    line = E[lam * f(w, z), joint] - log(E[exp(lam * f(w, z)), draw]) >= lam * (coupled - decoupled) - psi_plus(lam)
    return remark(identifier, title, [*rising, cgf(f(w, z), lam, apart) <= psi_plus(lam)], line, grant=True, **options)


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
