"""Divergences: their definitions through densities, and the theorems on them that are taken without proof.

`density(P, Q)` is the density of the part of P that Q dominates, so the formulas under Q need no third law.
"""

from ...language import notation as n
from ...language.notation import KL, TV, E, chi2, drawn, equal, exp, finite, hellinger2, oo, renyi, sqrt
from ...language.sorts import VALUE, space
from ...language.terms import Term, node
from .declaring import FOLLAND, POLYANSKIY, axiom

A, B = space("A"), space("B")
P, Q, R = (n.distribution(name, A) for name in "PQR")
U, V = n.distribution("U", B), n.distribution("V", B)
x, f, T = n.point("x", A), n.function("f", A, to=VALUE), n.function("T", A, to=B)
alpha, order, higher, size = n.real("alpha"), n.extended("alpha"), n.extended("beta"), n.integer("n")
C, p, q = n.event("C", A), n.real("p"), n.real("q")
atom = n.point("a", A)
ratio, of_p, of_q = n.density(P, Q)(x), n.density(P, R)(x), n.density(Q, R)(x)
images = node("law", T, P), node("law", T, Q)
VAN_ERVEN = "van Erven and Harremoës, Rényi Divergence and Kullback–Leibler Divergence (2014)"


def mean(body: Term, law: Term = Q) -> Term:
    return E[body, drawn(x, law)]


AXIOMS = (
    axiom(
        "lebesgue_decomposition",
        [n.forall(x, f(x) >= 0)],
        mean(f(x) * ratio) <= mean(f(x), P),
        "Lebesgue's decomposition",
        FOLLAND,
        "The density accounts for one part of P; the singular part can only add to it.",
        "Q dominates P.",
    ),
    axiom(
        "density_atom",
        [n.Pr(equal(x, atom), drawn(x, Q)) > 0],
        equal(n.density(P, Q)(atom), n.Pr(equal(x, atom), drawn(x, P)) / n.Pr(equal(x, atom), drawn(x, Q))),
        "the density at a point of positive mass",
        FOLLAND,
        "The singular part of P has no mass where Q has some, so the density there is the ratio of the masses.",
    ),
    axiom(
        "density_chain",
        [P << R, Q << R],
        n.almost_surely(equal(of_q, 0) | equal(ratio * of_q, of_p), drawn(x, R)),
        "the chain rule for densities",
        FOLLAND,
        "Where Q has mass, the density of P is the quotient of the two densities against any dominating law.",
    ),
    axiom(
        "kl_definition",
        [P << Q],
        equal(KL(P, Q), mean(n.xlogx(ratio))),
        "the definition of the Kullback–Leibler divergence",
        POLYANSKIY,
        "It is the f-divergence of x log x.",
    ),
    axiom(
        "indicator_law",
        [],
        equal(node("law", n.lam(x, n.indicator(C(x))), P), node("bernoulli", P(C))),
        "the law of an indicator",
        POLYANSKIY,
        "It is one with the probability of the event, and otherwise zero.",
    ),
    axiom(
        "kl_bernoulli",
        [p >= 0, p <= 1, q >= 0, q <= 1],
        equal(KL(node("bernoulli", p), node("bernoulli", q)), n.kl(p, q)),
        "the divergence of two Bernoulli laws",
        POLYANSKIY,
        "The definition of the divergence, on two points.",
    ),
    axiom(
        "chi2_definition",
        [P << Q],
        equal(chi2(P, Q), mean((ratio - 1) ** 2)),
        "the definition of the χ² divergence",
        POLYANSKIY,
        "It is the variance of the density.",
    ),
    axiom(
        "tv_definition",
        [],
        equal(TV(P, Q), 1 - mean(n.minimum(ratio, 1))),
        "the definition of total variation",
        POLYANSKIY,
        "It is the mass that the two laws do not share.",
    ),
    axiom(
        "hellinger_definition",
        [],
        equal(hellinger2(P, Q), 2 - 2 * mean(sqrt(ratio))),
        "the definition of the Hellinger distance",
        POLYANSKIY,
        "It is the squared distance between the roots of the densities, which are unit vectors.",
    ),
    axiom(
        "renyi_definition",
        [alpha > 0, (alpha < 1) | (P << Q), n.unequal(alpha, 1)],
        equal(exp((alpha - 1) * renyi(alpha, P, Q)), mean(ratio**alpha)),
        "the definition of the Rényi divergence",
        VAN_ERVEN,
        "It measures a moment of the density on a logarithmic scale.",
    ),
    axiom(
        "renyi_one",
        [],
        equal(renyi(1, P, Q), KL(P, Q)),
        "the Rényi divergence of order one",
        VAN_ERVEN,
        "The limit of the orders below one.",
    ),
    axiom(
        "renyi_infinity",
        [P << Q],
        equal(exp(renyi(oo, P, Q)), n.esssup(ratio, drawn(x, Q))),
        "the Rényi divergence of order ∞",
        VAN_ERVEN,
        "High moments see only the largest value of the density.",
    ),
    axiom(
        "kl_dominated",
        [finite(KL(P, Q)) | finite(chi2(P, Q))],
        P << Q,
        "finiteness of the Kullback–Leibler divergence",
        POLYANSKIY,
        "By definition, a singular part makes these divergences infinite.",
    ),
    axiom(
        "renyi_self",
        [order > 0],
        equal(renyi(order, P, P), 0),
        "the divergence of a law from itself",
        VAN_ERVEN,
        "The density of a law against itself is one.",
    ),
    axiom(
        "renyi_monotone",
        [order > 0, order <= higher],
        renyi(order, P, Q) <= renyi(higher, P, Q),
        "monotonicity of the Rényi divergence in its order",
        VAN_ERVEN,
        "Power means grow with their exponent.",
    ),
    axiom(
        "renyi_skew_symmetry",
        [alpha > 0, alpha < 1],
        equal((1 - alpha) * renyi(alpha, P, Q), alpha * renyi(1 - alpha, Q, P)),
        "skew symmetry of the Rényi divergence",
        VAN_ERVEN,
        "Both sides come from the integral of one weighted geometric mean of the two densities.",
    ),
    axiom(
        "renyi_additive",
        [order > 0],
        equal(renyi(order, P * U, Q * V), renyi(order, P, Q) + renyi(order, U, V)),
        "additivity of the Rényi divergence",
        VAN_ERVEN,
        "The density of a product is the product of the densities.",
    ),
    axiom(
        "renyi_additive_sample",
        [order > 0, size >= 0],
        equal(renyi(order, P**size, Q**size), size * renyi(order, P, Q)),
        "additivity of the Rényi divergence (over a sample)",
        VAN_ERVEN,
        "Each independent entry adds the same divergence.",
    ),
    axiom(
        "data_processing_divergence",
        [order > 0],
        (renyi(order, *images) <= renyi(order, P, Q)) & (TV(*images) <= TV(P, Q)),
        "data processing (for Rényi divergence and total variation)",
        POLYANSKIY,
        "No function of an observation tells two laws apart better than the observation does.",
        "The function is a sufficient statistic.",
    ),
    axiom(
        "triangle_tv",
        [],
        equal(TV(P, Q), TV(Q, P)) & (TV(P, R) <= TV(P, Q) + TV(Q, R)),
        "the symmetry and triangle inequality of total variation",
        POLYANSKIY,
        "It is half the L¹ distance between densities against a common dominating law.",
    ),
)
