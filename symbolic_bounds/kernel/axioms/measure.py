"""Expectation and almost-sure truth, for any law on any space."""

from ...language import notation as n
from ...language.notation import E, Pr, almost_surely, defined, drawn, equal, exp, finite, forall, iff, oo
from ...language.sorts import VALUE, sequence_sort, space, tuple_sort
from ...language.terms import Term, node
from .declaring import BOUCHERON, FOLLAND, KALLENBERG, axiom

A, B = space("A"), space("B")
P, R, Q = n.distribution("P", A), n.distribution("R", A), n.distribution("Q", B)
x, y, z, s = n.point("x", A), n.point("y", B), n.point("z", A), n.sequence("s", A)
f, g, h = n.function("f", A, to=VALUE), n.function("g", A, to=VALUE), n.function("h", B, to=VALUE)
pair = n.function("f", tuple_sort(A, B), to=VALUE)
T, (c, t) = n.function("T", A, to=B), n.reals("c t")
bound, size, i = n.extended("c"), n.integer("n"), n.integer("i")
image = node("law", T, P)
statistic, ranges, u = n.function("f", sequence_sort(A)), n.sequence("c"), n.function("f", A)


def mean(body: Term, law: Term = P) -> Term:
    return E[body, drawn(x, law)]


def surely(claim: Term, law: Term = P) -> Term:
    return almost_surely(claim, drawn(x, law))


def same(a: Term, b: Term) -> Term:
    return node("same", a, b)


sample = drawn(s, P**size)
joint_mean = E[pair((x, y)), drawn((x, y), P * Q)]
squares = n.summation(ranges[i] ** 2, (i, 1, size))
top = n.esssup(f(x), drawn(x, P))

AXIOMS = (
    axiom(
        "expectation_constant",
        [defined(bound)],
        equal(mean(bound), bound),
        "the expectation of a constant",
        FOLLAND,
        "A law has total mass one.",
    ),
    axiom(
        "expectation_nonnegative",
        [surely(f(x) >= 0)],
        mean(f(x)) >= 0,
        "positivity of expectation",
        FOLLAND,
        "A non-negative function has an average, which may be infinite.",
    ),
    axiom(
        "linearity_sum",
        [defined(mean(f(x)) + mean(g(x)))],
        equal(mean(f(x) + g(x)), mean(f(x)) + mean(g(x))),
        "linearity of expectation (for a sum)",
        FOLLAND,
        "Averages add, unless opposite infinities meet.",
    ),
    axiom(
        "linearity_scale",
        [defined(mean(f(x)))],
        equal(mean(c * f(x)), c * mean(f(x))),
        "linearity of expectation (for a multiple)",
        FOLLAND,
        "A constant factor leaves the average.",
    ),
    axiom(
        "expectation_congruence",
        [surely(same(f(x), g(x)))],
        same(mean(f(x)), mean(g(x))),
        "almost-sure equality",
        FOLLAND,
        "A null set does not change an average.",
    ),
    axiom(
        "expectation_zero",
        [surely(f(x) >= 0), mean(f(x)) <= 0],
        surely(equal(f(x), 0)),
        "the fact that a non-negative variable of mean zero vanishes",
        FOLLAND,
        "Positive values on a set of positive mass would show in the average.",
    ),
    axiom(
        "integrable",
        [],
        iff(finite(mean(f(x))), mean(abs(f(x))) < oo),
        "absolute integrability",
        FOLLAND,
        "An expectation is finite when its positive and negative parts both are.",
    ),
    axiom(
        "esssup_upper",
        [surely(defined(f(x)))],
        surely(f(x) <= top),
        "the definition of the essential supremum (an upper bound)",
        FOLLAND,
        "It bounds the function outside a null set.",
    ),
    axiom(
        "esssup_least",
        [surely(f(x) <= bound)],
        top <= bound,
        "the definition of the essential supremum (the least bound)",
        FOLLAND,
        "It is the least almost-sure bound.",
    ),
    axiom(
        "pushforward",
        [],
        same(E[h(y), drawn(y, image)], mean(h(T(x)))),
        "the definition of a law",
        KALLENBERG,
        "An average over the values of T is an average over its arguments.",
    ),
    axiom(
        "tonelli",
        [defined(joint_mean)],
        equal(joint_mean, E[mean(pair((x, y))), drawn(y, Q)]),
        "the Fubini–Tonelli theorem",
        FOLLAND,
        "Average over the first coordinate, then over the second.",
    ),
    axiom(
        "tonelli_swapped",
        [defined(joint_mean)],
        equal(joint_mean, mean(E[pair((x, y)), drawn(y, Q)])),
        "the Fubini–Tonelli theorem (in the other order)",
        FOLLAND,
        "Average over the second coordinate, then over the first.",
    ),
    axiom(
        "change_of_measure",
        [P << R, surely(defined(f(x)), R)],
        same(mean(f(x)), mean(f(x) * n.density(P, R)(x), R)),
        "the Radon–Nikodym theorem",
        FOLLAND,
        "The density reweights one law into the other.",
    ),
    axiom(
        "sample_law",
        [size >= 0],
        finite(P**size),
        "the law of an independent sample (total mass)",
        KALLENBERG,
        "Any number of independent copies exist.",
    ),
    axiom(
        "sample_marginal",
        [1 <= i, i <= size],
        same(E[f(s[i]), sample], mean(f(x))),
        "the law of one entry of a sample",
        KALLENBERG,
        "Each entry has the common law.",
    ),
    axiom(
        "sample_independence",
        [size >= 1],
        equal(E[exp(n.summation(u(s[i]), (i, 1, size))), sample], mean(exp(u(x))) ** size),
        "the independence of the sample's entries",
        KALLENBERG,
        "The expectation of a product of independent factors is the product of their expectations.",
    ),
    axiom(
        "mcdiarmid_upper",
        [
            size >= 1,
            t >= 0,
            squares > 0,
            forall((s, i, z), abs(statistic(s) - statistic(n.update(s, i, z))) <= ranges[i], where=[1 <= i, i <= size]),
        ],
        finite(E[statistic(s), sample])
        & (Pr(statistic(s) - E[statistic(s), sample] >= t, sample) <= exp(-2 * t**2 / squares)),
        "McDiarmid's inequality (upper tail)",
        BOUCHERON,
        "A function that no single entry moves much is concentrated near its mean.",
    ),
)
