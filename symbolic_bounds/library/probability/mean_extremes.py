"""Maxima and suprema over a class, term by term and against a mean."""

from ...kernel.axioms.declaring import BOUCHERON, FOLLAND
from ...language import notation as n
from ...language.notation import E, almost_surely, drawn, equal, finite, forall, lam, oo
from ...language.sorts import INTEGER, REAL, space
from ...language.terms import Term
from ..arguing import Argument, lemma, use

A = space("A")
P, x, (i, low, high), (t, c) = n.distribution("P", A), n.point("x", A), n.integers("i m n"), n.reals("t c")
u, v, f, draw = n.sequence("u"), n.sequence("v"), n.function("f", INTEGER, A), drawn(x, P)
within = [low <= i, i <= high]


def each(claim: Term) -> Term:
    return forall(i, claim, where=within)


def largest(body: Term) -> Term:
    return n.max_over(body, (i, low, high))


@lemma(
    "max_over_congruence",
    [low <= high, each(equal(u[i], v[i]))],
    equal(largest(u[i]), largest(v[i])),
    "equality of the terms of a maximum",
    FOLLAND,
    "Equal terms have the same largest one.",
)
def max_over_congruence(proof: Argument) -> None:
    here = proof.assuming(*within)
    equals, sides = here.search(equal(u[i], v[i])), []
    for ours, theirs in ((u, v), (v, u)):
        top = largest(theirs[i])
        one = here.have(ours[i] <= top, equals, use("max_over_term", u=theirs, j=i))
        rule = use("max_over_attained", u=ours, C=lam(t, t <= top))
        sides.append(proof.have(largest(ours[i]) <= top, proof.have(each(one.claim), one, at=i), rule))
    proof.infer(proof.claim, "order", *sides)


@lemma(
    "max_below_mean",
    [low <= high, each(finite(E[f(i, x), draw])), each(u[i] <= E[f(i, x), draw])],
    largest(u[i]) <= E[largest(f(i, x)), draw],
    "Jensen's inequality (for a maximum)",
    BOUCHERON,
    "Each term is at most the maximum, and so is its mean.",
)
def max_below_mean(proof: Argument) -> None:
    here, top, mean = proof.assuming(*within), largest(f(i, x)), proof.claim.args[1]
    exists = proof.have(finite(mean), "max_integrable")
    surely = here.have(almost_surely(f(i, x) <= top, draw), use("max_over_term", u=top.args[0], j=i), at=x)
    rule = use("expectation_monotone", f=f(i), g=lam(x, top))
    facts = here.search(finite(E[f(i, x), draw])), here.search(u[i] <= E[f(i, x), draw])
    one = here.have(u[i] <= mean, exists, *facts, surely, rule)
    proof.have(proof.claim, proof.have(each(one.claim), one, at=i), use("max_over_attained", C=lam(t, t <= mean)))


g, h, family = n.function("u"), n.function("v"), n.function("f", REAL, A)


def supremum(body: Term) -> Term:
    return n.sup(body, (t, -oo, oo))


@lemma(
    "sup_congruence",
    [forall(t, equal(g(t), h(t)))],
    equal(supremum(g(t)), supremum(h(t))),
    "equality of the terms of a supremum",
    FOLLAND,
    "Equal functions have the same upper bounds.",
)
def sup_congruence(proof: Argument) -> None:
    sides = proof.claim.args
    proof.infer(proof.claim, "order", proof.search(sides[0] <= sides[1]), proof.search(sides[1] <= sides[0]))


top = supremum(family(t, x))


@lemma(
    "sup_below_mean",
    [finite(E[top, draw]), forall(t, g(t) <= E[family(t, x), draw])],
    supremum(g(t)) <= E[top, draw],
    "Jensen's inequality (for a supremum)",
    BOUCHERON,
    "Each term is at most the supremum, and so is its mean.",
)
def sup_below_mean(proof: Argument) -> None:
    surely = proof.have(almost_surely(family(t, x) <= top, draw), proof.search(family(t, x) <= top), at=x)
    rule = use("expectation_monotone", f=family(t), g=lam(x, top))
    one = proof.have(g(t) <= E[top, draw], proof.search(g(t) <= E[family(t, x), draw]), surely, rule)
    proof.search(proof.claim, proof.have(forall(t, one.claim), one, at=t))
