"""Divergences and information."""

from ...language import notation as n
from ...language.notation import KL, E, I, drawn, equal, exp, finite, law, log, sibson
from ...language.sorts import space
from .declaring import POLYANSKIY, axiom

A, B = space("A"), space("B")
P, Q = n.distribution("P", A), n.distribution("Q", A)
X, Y, x, y = n.random("X", A), n.random("Y", B), n.point("x", A), n.point("y", B)
g, alpha = n.function("g", A), n.real("alpha")
joint, apart = law(X, Y), law(X) * law(Y)
VERDU = "Verdú, α-Mutual Information (2015)"

AXIOMS = (
    axiom(
        "donsker_varadhan",
        [finite(E[g(x), drawn(x, P)])],
        E[g(x), drawn(x, P)] - log(E[exp(g(x)), drawn(x, Q)]) <= KL(P, Q),
        "the Donsker–Varadhan inequality",
        POLYANSKIY,
        "Divergence is the price of moving an average from one law to another.",
        "g is the logarithm of the density of P, up to a constant.",
    ),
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
        "sibson_dominated",
        [alpha >= 1, finite(sibson(alpha, X, Y))],
        joint << apart,
        "finiteness of Sibson's information",
        VERDU,
        "From order one up, a singular part makes the information infinite.",
    ),
)
