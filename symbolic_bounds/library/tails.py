"""Tail bounds from moments and from generating functions."""

from ..authoring.theorems import use
from ..kernel.axioms.declaring import BOUCHERON
from ..language import notation as n
from ..language.notation import E, Pr, Var, almost_surely, drawn, exp, finite, implies, log
from ..language.sorts import VALUE, space
from ..language.terms import Term
from .declaring import Lemma

A = space("A")
P, x = n.distribution("P", A), n.point("x", A)
f, g, C, D = n.function("f", A, to=VALUE), n.function("g", A, to=VALUE), n.event("C", A), n.event("D", A)
a, b, c, s, t, v, theta = n.reals("a b c s t v theta")
draw = drawn(x, P)


def mean(body: Term) -> Term:
    return E[body, draw]


def chance(event: Term) -> Term:
    return Pr(event, draw)


def surely(claim: Term) -> Term:
    return almost_surely(claim, draw)


mu, variance = mean(f(x)), Var(f(x), draw)

markov = Lemma(
    "markov",
    "Markov's inequality",
    given=[surely(f(x) >= 0), t > 0],
    claim=chance(f(x) >= t) <= mu / t,
    source=BOUCHERON,
    intuition="The values above t contribute at least t times their probability to the mean.",
    equality="f takes only the values 0 and t.",
)

chernoff = Lemma(
    "chernoff",
    "the Chernoff bound",
    given=[surely(finite(f(x))), s >= 0],
    claim=chance(f(x) >= t) <= exp(-s * t) * mean(exp(s * f(x))),
    source=BOUCHERON,
    intuition="Markov's inequality for an exponential, which grows fast beyond t.",
)

union_bound = Lemma(
    "union_bound",
    "the union bound",
    given=[],
    claim=chance(C(x) | D(x)) <= chance(C(x)) + chance(D(x)),
    source=BOUCHERON,
    intuition="An outcome in both events is counted twice.",
    equality="The events are disjoint.",
)

chebyshev = Lemma(
    "chebyshev",
    "Chebyshev's inequality",
    given=[finite(mu), t > 0],
    claim=chance(abs(f(x) - mu) >= t) <= variance / t**2,
    source=BOUCHERON,
    intuition="Markov's inequality for the squared deviation.",
    equality="f deviates from its mean by 0 or by t.",
)
