"""Mutual information, entropy, Sibson's information and maximal leakage."""

from ...language import notation as n
from ...language.notation import KL, E, H, I, drawn, equal, exp, law, leakage, log, markov, oo, sibson
from ...language.sorts import space
from ...language.terms import OMEGA, node
from .declaring import POLYANSKIY, axiom

A, B, C = space("A"), space("B"), space("C")
output = n.distribution("Q", B)
X, Y, Z, x, y = n.random("X", A), n.random("Y", B), n.random("Z", C), n.point("x", A), n.point("y", B)
alpha, p, M = n.reals("alpha p M")
order, higher = n.extended("alpha"), n.extended("beta")
bit = n.random("X")
mass = n.Pr(equal(X, x))
joint, apart = law(X, Y), law(X) * law(Y)
# Whole slots, so that a group of variables can stand for each.
first, second, third, nothing = (n.lam(OMEGA, value) for value in (X, Y, Z, ()))
VERDU = "Verdú, α-Mutual Information (2015)"
ISSA = "Issa, Wagner and Kamath, An Operational Approach to Information Leakage (2020)"

AXIOMS = (
    axiom(
        "information_as_divergence",
        [],
        equal(I(X, Y), KL(joint, apart)),
        "the definition of mutual information",
        POLYANSKIY,
        "Information is the divergence from independence.",
    ),
    axiom(
        "sibson_identity",
        [alpha > 1, joint << apart],
        equal(
            E[E[n.density(joint, apart)(x, y) ** alpha, drawn(x, law(X))] ** (1 / alpha), drawn(y, law(Y))],
            exp((alpha - 1) / alpha * sibson(alpha, X, Y)),
        ),
        "Sibson's identity",
        VERDU,
        "The minimum over output laws in Sibson's information has a closed form.",
    ),
    axiom(
        "independent_criterion",
        [equal(node("information", first, second, nothing), 0)],
        node("independent", first, second),
        "the vanishing of mutual information",
        POLYANSKIY,
        "Only independent variables tell nothing of each other.",
    ),
    axiom(
        "markov_criterion",
        [equal(node("information", first, third, second), 0)],
        node("markov", first, second, third),
        "the vanishing of conditional information",
        POLYANSKIY,
        "Three variables form a chain when the middle one leaves the ends nothing to tell of each other.",
    ),
    axiom(
        "entropy_bernoulli",
        [n.bernoulli(bit, p), p >= 0, p <= 1],
        equal(H(bit), n.h2(p)),
        "the entropy of a Bernoulli variable",
        POLYANSKIY,
        "The definition of entropy, on two points.",
    ),
    axiom(
        "entropy_masses",
        [n.finite(node("entropy", first, nothing))],
        equal(node("entropy", first, nothing), -E[n.lam(x, log(mass + n.indicator(mass <= 0)))(X)]),
        "the definition of entropy",
        POLYANSKIY,
        "A finite entropy is the mean surprise at the value taken, whose mass is almost surely positive.",
    ),
    axiom(
        "sibson_least",
        [order > 0],
        sibson(order, X, Y) <= n.renyi(order, joint, law(X) * output),
        "the definition of Sibson's information",
        VERDU,
        "It is the least divergence of the joint law from a product with the same input law.",
    ),
    axiom(
        "sibson_one",
        [],
        equal(sibson(1, X, Y), I(X, Y)),
        "Sibson's information of order one",
        VERDU,
        "At order one the best output law is the true one.",
    ),
    axiom(
        "sibson_monotone",
        [order > 0, order <= higher],
        sibson(order, X, Y) <= sibson(higher, X, Y),
        "monotonicity of Sibson's information in its order",
        VERDU,
        "A higher order gives more weight to the most revealing outcomes.",
    ),
    axiom(
        "data_processing_sibson",
        [order > 0, markov(X, Y, Z)],
        (sibson(order, X, Z) <= sibson(order, X, Y)) & (sibson(order, X, Z) <= sibson(order, Y, Z)),
        "data processing for Sibson's information",
        VERDU,
        "A cascade passes no more than either of its stages.",
    ),
    axiom(
        "leakage_as_sibson",
        [],
        equal(leakage(X, Y), sibson(oo, X, Y)),
        "maximal leakage as Sibson's information of order ∞",
        ISSA,
        "The best gain in guessing any function of the input is an information of infinite order.",
    ),
    axiom(
        "leakage_identity",
        [joint << apart],
        equal(E[n.esssup(n.density(joint, apart)(x, y), drawn(x, law(X))), drawn(y, law(Y))], exp(leakage(X, Y))),
        "the closed form of maximal leakage",
        ISSA,
        "Each output counts with the input that makes it likeliest.",
    ),
    axiom(
        "leakage_alphabet",
        [n.alphabet(X, M) | n.alphabet(Y, M)],
        leakage(X, Y) <= log(M),
        "the bound on leakage by the size of an alphabet",
        ISSA,
        "No channel multiplies the chance of a right guess by more than its number of inputs, or of outputs.",
    ),
)
