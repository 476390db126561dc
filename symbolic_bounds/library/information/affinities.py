"""Two bounds by a discriminant: on the affinity of densities, and on the cost of decoupling a pair."""

from ...kernel.axioms.declaring import KALLENBERG, POLYANSKIY
from ...language import notation as n
from ...language.notation import E, almost_surely, drawn, finite
from ...language.sorts import VALUE, space
from ...language.terms import Term
from ..arguing import Argument, lemma, use

A = space("A")
x, P, t = n.point("x", A), n.distribution("P", A), n.real("t")
f, g, h = (n.function(key, A, to=VALUE) for key in "fgh")


def mean(body: Term) -> Term:
    return E[body, drawn(x, P)]


def surely(claim: Term) -> Term:
    return almost_surely(claim, drawn(x, P))


@lemma(
    "geometric_means",
    [
        *(finite(mean(each(x))) for each in (f, g, h)),
        *(surely(finite(each(x))) for each in (f, g, h)),
        *(surely(g(x) >= 0), surely(h(x) >= 0), surely(f(x) ** 2 <= g(x) * h(x))),
    ],
    mean(f(x)) ** 2 <= mean(g(x)) * mean(h(x)),
    "the Cauchy–Schwarz inequality (for geometric means)",
    KALLENBERG,
    "A quadratic whose mean is nowhere negative has no positive discriminant.",
)
def geometric_means(proof: Argument) -> None:
    a, b, c = (mean(each(x)) for each in (g, f, h))
    quadratic = t**2 * g(x) - 2 * t * f(x) + h(x)
    signed = proof.search(mean(quadratic) >= 0, proof.search(surely(quadratic >= 0)))
    everywhere = proof.have(
        t**2 * a - 2 * t * b + c >= 0, signed, proof.search(n.equal(mean(quadratic), t**2 * a - 2 * t * b + c))
    )
    signs = proof.search((a >= 0) & (c >= 0))
    curved = proof.assuming(a > 0).have(proof.claim, use(everywhere, t=b / a))
    flat = proof.assuming(a <= 0, n.unequal(b, 0)).have(proof.claim, signs, use(everywhere, t=(c + 1) / b))
    proof.cases(proof.claim, [a > 0, n.unequal(b, 0)], signs, curved, flat)


B = space("B")
X, Y, U, V = n.random("X", A), n.random("Y", B), n.random("U", A), n.random("V", B)
score, v = n.function("f", A, B), n.real("v")
gap, news = E[score(X, Y)] - E[score(U, V)], n.I(X, Y)


@lemma(
    "decoupling",
    [
        n.equal(n.law(U, V), n.law(X) * n.law(Y)),
        n.subgaussian(score(U, V), v),
        *(v >= 0, finite(E[score(X, Y)]), finite(E[score(U, V)]), finite(news)),
    ],
    gap**2 <= 2 * v * news,
    "the decoupling lemma",
    POLYANSKIY,
    "Donsker–Varadhan at the best multiple of a sub-Gaussian function.",
)
def decoupling(proof: Argument) -> None:
    generating = n.log(E[n.exp(t * score(U, V))])
    scaled = proof.search(finite(E[t * score(X, Y)]) & n.equal(E[t * score(X, Y)], t * E[score(X, Y)]))
    variational = proof.search(E[t * score(X, Y)] - generating <= news, scaled)
    bounded = proof.search(generating <= t * E[score(U, V)] + t**2 * v / 2)
    real = proof.search(finite(generating), bounded)
    everywhere = proof.have(t * gap - t**2 * v / 2 <= news, scaled, variational, bounded, real)
    curved = proof.assuming(v > 0).have(proof.claim, use(everywhere, t=gap / v))
    flat = proof.assuming(v <= 0, n.unequal(gap, 0)).have(proof.claim, use(everywhere, t=(news + 1) / gap))
    proof.cases(proof.claim, [v > 0, n.unequal(gap, 0)], proof.search(news >= 0), curved, flat)
