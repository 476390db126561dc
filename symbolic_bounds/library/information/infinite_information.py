"""Mutual information is infinite when the joint law gives mass to a set that the product of marginals does not."""

from ...kernel.axioms.declaring import KALLENBERG, POLYANSKIY
from ...language import notation as n
from ...language.notation import KL, I, Pr, almost_surely, drawn, equal, finite, forall, lam, law, oo
from ...language.sorts import space
from ...language.terms import BASE, Term, node
from ...language.theorems import use
from ..declaring import Lemma

A, B = space("A"), space("B")
X, Y, x, y, z = n.random("X", A), n.random("Y", B), n.point("x", A), n.point("y", B), n.point("z", B)
P, Q, rare, f = n.distribution("P", A), n.distribution("Q", A), n.event("C", A), n.function("f", A, to=B)

divergence = Lemma(
    "kl_singular",
    "a singular part",
    given=[almost_surely(~rare(x), drawn(x, Q)), P(rare) > 0],
    claim=equal(KL(P, Q), oo),
    source=POLYANSKIY,
    intuition="One observation that Q rules out tells the two laws apart for certain.",
)
bounded = finite(KL(P, Q))
never = divergence.have(
    almost_surely(~rare(x), drawn(x, P)), given=bounded, by=use("dominated_null", C=lam(x, ~rare(x)), P=P, R=Q)
)
null = divergence.have(P(rare) <= 0, given=bounded, by=never)
divergence.conclude([use("cases", on=bounded), null])

jointly, joint, apart = n.event("C", A, B), law(X, Y), law(X) * law(Y)
singular = Lemma(
    "information_singular",
    "a singular joint law",
    given=[almost_surely(~jointly(x, y), drawn((x, y), apart)), Pr(jointly(X, Y)) > 0],
    claim=equal(I(X, Y), oo),
    source=POLYANSKIY,
    intuition="The pair sometimes does what independent copies of its members never do.",
)
image = use("pushforward", h=lam((x, y), n.indicator(jointly(x, y))), T=(X, Y), P=BASE)
possible = singular.have(Pr(jointly(x, y), drawn((x, y), joint)) > 0, by=image)
(
    singular.chain(I(X, Y))
    .eq(KL(joint, apart), by="information_as_divergence")
    .eq(oo, by=[possible, use(divergence.id, P=joint, Q=apart, C=lam((x, y), jointly(x, y)))])
)


def mass(point: Term) -> Term:
    return Pr(equal(z, point), drawn(z, law(Y)))


def hit(source: Term, value: Term) -> Term:
    return equal(value, f(source)) & equal(mass(f(source)), 0)


diffuse = Lemma(
    "information_diffuse",
    "the exact recovery of a value that is no atom",
    given=[Pr(hit(X, Y)) > 0],
    claim=equal(I(X, Y), oo),
    source=POLYANSKIY,
    intuition="X sometimes names a value of Y exactly, which a blind guess would never hit.",
)
no_atom, copy = equal(mass(f(x)), 0), drawn(y, law(Y))
missed = diffuse.have(
    almost_surely(equal(n.indicator(equal(y, f(x))), 0), copy),
    given=no_atom,
    by=use("expectation_zero", f=lam(y, n.indicator(equal(y, f(x)))), P=law(Y)),
)
each = diffuse.have(almost_surely(~hit(x, y), copy), by=[use("cases", on=no_atom), missed])
every = diffuse.have(forall(x, each.claim), by=each)
blind = diffuse.have(
    almost_surely(~hit(x, y), drawn((y, x), law(Y) * law(X))),
    by=[every, use("product_null", C=lam((y, x), ~hit(x, y)), P=law(Y), Q=law(X))],
)
diffuse.chain(I(X, Y)).eq(I(Y, X)).eq(oo, by=[blind, use(singular.id, X=Y, Y=X, C=lam(y, lam(x, hit(x, y))))])

atomless = Lemma(
    "information_atomless",
    "the exact recovery of a variable without atoms",
    given=[forall(y, equal(Pr(equal(Y, y)), 0)), Pr(equal(Y, f(X))) > 0],
    claim=equal(I(X, Y), oo),
    source=POLYANSKIY,
    intuition="No finite number of bits names one point of a continuum.",
)
each = atomless.have(equal(mass(y), 0), by=use("pushforward", h=lam(z, n.indicator(equal(z, y))), T=Y, P=BASE))
every = atomless.have(forall(y, each.claim), by=each)
same_event = atomless.have(Pr(equal(Y, f(X))) <= Pr(hit(X, Y)), by=every)
atomless.conclude([same_event, use(diffuse.id, X=X, Y=Y, f=f)])

deterministic = Lemma(
    "information_deterministic",
    "the information of a function that is not discrete",
    given=[equal(Y, f(X)), Pr(equal(mass(Y), 0)) > 0],
    claim=equal(I(X, Y), oo),
    source=POLYANSKIY,
    intuition="The information is the entropy of Y, which is infinite unless atoms carry all of its law.",
)
alike = deterministic.have(equal(mass(f(X)), mass(Y)))
same_event = deterministic.have(Pr(equal(mass(Y), 0)) <= Pr(hit(X, Y)), by=alike)
deterministic.conclude([same_event, use(diffuse.id, X=X, Y=Y, f=f)])

V, (m, v, t, c) = n.random("X"), n.reals("m v t c")
continuous = Lemma(
    "normal_atomless",
    "the density of the normal law (no atoms)",
    given=[v > 0, n.normal(V, m, v)],
    claim=equal(Pr(equal(V, c)), 0),
    source=KALLENBERG,
    intuition="A density gives a single point no mass.",
)
at_point = n.indicator(equal(t, c))
weighted = at_point * (n.exp(-((t - m) ** 2) / (2 * v)) / n.sqrt(2 * n.pi * v))
below, above, whole = (n.integral(weighted, (t, a, b)) for a, b in ((-oo, c), (c, oo), (-oo, oo)))
halves = [
    continuous.chain(half).eq(n.integral(0, (t, half.args[1], half.args[2])), by="integral_congruence").eq(0).conclude()
    for half in (below, above)
]
(
    continuous.chain(Pr(equal(V, c)))
    .eq(Pr(equal(t, c), drawn(t, node("normal", m, v))))
    .eq(whole, by=use("normal_density", f=lam(t, at_point), m=m, v=v))
    .eq(below + above, by=["integral_split", *halves])
    .eq(0, by=halves)
)
