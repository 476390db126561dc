"""Variables with values in 1..M: means as sums over masses, and entropy as the least mean length of a code."""

from ...kernel.axioms.declaring import KALLENBERG, POLYANSKIY
from ...language import notation as n
from ...language.notation import KL, E, H, I, Pr, drawn, equal, exp, finite, forall, indicator, lam, law, log
from ...language.sorts import INTEGER, REAL, space
from ...language.terms import BASE, Term, TermLike
from ...language.theorems import use
from ..declaring import Lemma

B = space("B")
X, Y, y = n.random("X", INTEGER), n.random("Y", B), n.point("y", B)
M, m, k, j = n.integers("M m k j")
f, g, q = n.function("f"), n.function("g", REAL, B), n.function("q", REAL, B)
a, b, c, eps = n.reals("a b c epsilon")
letters = [X >= 1, X <= M]


def total(body: Term) -> Term:
    return n.summation(body, (k, 1, M))


def mass(letter: Term) -> Term:
    return Pr(equal(X, letter))


masses = Lemma(
    "expectation_masses",
    "a mean as a sum over the values",
    given=letters,
    claim=equal(E[f(X)], total(f(k) * mass(k))) & finite(E[f(X)]),
    source=KALLENBERG,
    intuition="Each value counts with its probability.",
)
picked = masses.have(
    equal(total(f(k) * indicator(equal(j, k))), f(j)),
    given=[j >= 1, j <= M],
    by=use("sum_single", u=lam(k, f(k) * indicator(equal(j, k))), j=j, m=1, n=M),
)
spread = masses.have(equal(total(f(k) * indicator(equal(X, k))), f(X)), by=picked)
(
    masses.chain(total(f(k) * mass(k)))
    .eq(total(E[f(k) * indicator(equal(X, k))]))
    .eq(E[total(f(k) * indicator(equal(X, k)))], by="linearity_family")
    .eq(E[f(X)], by=spread)
    .conclude()
)
masses.have(finite(total(f(k) * mass(k))))


def capped(top: TermLike) -> Term:
    return n.minimum(X, top)


bounded = Lemma(
    "entropy_finite",
    "finiteness of the entropy on a finite range",
    given=letters,
    claim=finite(H(X)),
    source=POLYANSKIY,
    intuition="Finitely many questions, each with two answers, find the value.",
)
beyond = indicator(X > m)
grown = bounded.have(equal(capped(m + 1), capped(m) + beyond))
asked = bounded.have(H(capped(m + 1)) <= H(capped(m)) + H(beyond), given=[grown.claim])
one_more = (
    bounded.chain(H(capped(m + 1)))
    .le(H(capped(m)) + H(beyond), by=[use("directly"), grown, asked])
    .le(H(capped(m)) + log(2))
)
lowest = bounded.have(equal(capped(0), 0))
known = bounded.have(equal(H(capped(0)), 0), by=lowest)
few = n.lam(m, H(capped(m)) <= m * log(2))
onwards = bounded.have(few(m + 1), given=[few(m)], by=[use("directly"), one_more])
at_first = bounded.have(few(0), by=known)
every = bounded.have(forall(m, n.implies(few(m), few(m + 1))), by=onwards)
questions = bounded.have(few(m), given=[m >= 0], by=[use("induction", on=m), at_first, every])
highest = bounded.have(equal(X, capped(abs(M))))
bounded.chain(H(X)).le(H(capped(abs(M))), by=highest).le(abs(M) * log(2), by=use(questions, m=abs(M)))

# H(X) is the mean logarithm of this density on the diagonal, where it is the reciprocal of the mass.
twice, apart = law(X, X), law(X) * law(X)
ratio = n.density(twice, apart)


def rarity(letter: Term) -> Term:
    return n.maximum(ratio(letter, letter), 1)


A = space("A")
Z, (point, u, v) = n.random("X", A), (n.point(name, A) for name in "kab")
both, copies, chance = law(Z, Z), law(Z) * law(Z), Pr(equal(Z, point))
density = n.density(both, copies)
atom = Lemma(
    "density_diagonal",
    "the density at an atom",
    claim=n.maximum(density(point, point), 1) * chance <= 1,
    source=POLYANSKIY,
    intuition="Two independent copies both take a value with the square of its probability.",
)
here, there = indicator(equal(u, point)), indicator(equal(v, point))
pairs = drawn((u, v), copies)
single = atom.have(equal(E[here, drawn(u, law(Z))], chance), by=use("pushforward", h=lam(u, here), T=Z, P=BASE))
moved = atom.have(equal(density(u, v), density(point, point)), given=[equal(u, point), equal(v, point)])
fixed = atom.have(
    equal(here * there * density(u, v), density(point, point) * here * there),
    by=[use("cases", on=equal(u, point)), use("cases", on=equal(v, point)), moved],
)
inner = (
    atom.chain(E[density(point, point) * here * there, drawn(u, law(Z))])
    .eq(density(point, point) * there * E[here, drawn(u, law(Z))])
    .eq(density(point, point) * chance * there, by=single)
)
(
    atom.chain(density(point, point) * chance * chance)
    .eq(density(point, point) * chance * E[there, drawn(v, law(Z))], by=single)
    .eq(E[density(point, point) * chance * there, drawn(v, law(Z))])
    .eq(E[E[density(point, point) * here * there, drawn(u, law(Z))], drawn(v, law(Z))], by=inner)
    .eq(E[density(point, point) * here * there, pairs], by="tonelli")
    .eq(E[here * there * density(u, v), pairs], by=fixed)
    .le(
        E[here * there, drawn((u, v), both)],
        by=use("lebesgue_decomposition", f=lam((u, v), here * there), P=both, Q=copies),
    )
    .eq(E[indicator(equal(Z, point)) * indicator(equal(Z, point))], by="pushforward")
    .eq(chance)
    .conclude()
)

surprise = Lemma(
    "entropy_diagonal",
    "entropy as the information of a variable on itself",
    given=letters,
    claim=H(X) <= E[log(rarity(X))],
    source=POLYANSKIY,
    intuition="The pair of a variable and itself lies on the diagonal.",
)
has_entropy = surprise.have(finite(H(X)), by=bounded.id)
has_information = surprise.have(finite(I(X, X)), by=has_entropy)
dominated = surprise.have(twice << apart, by=[has_information, use("information_dominated", X=X, Y=X)])
exact = (
    surprise.chain(H(X))
    .eq(I(X, X))
    .eq(KL(twice, apart), by="information_as_divergence")
    .eq(
        E[log(ratio(a, b)), drawn((a, b), twice)],
        by=[use("directly"), dominated, use("kl_definition_mean", P=twice, Q=apart)],
    )
    .conclude()
)
image = surprise.have(
    equal(H(X), E[log(ratio(X, X))]),
    by=[use("directly"), exact, use("pushforward", h=lam((a, b), log(ratio(a, b))), T=(X, X), P=BASE)],
)
has_mean = surprise.have(finite(E[log(ratio(X, X))]), by=[has_entropy, image])
real = surprise.have(finite(log(ratio(X, X))), by=[has_mean, use("integrable_finite", f=log(ratio(X, X)), P=BASE)])
positive = surprise.have(ratio(X, X) > 0, by=real)
surprise.have(E[log(ratio(X, X))] <= E[log(rarity(X))], by=[has_mean, positive])

scores = Lemma(
    "gibbs_scores",
    "Gibbs' inequality (for scores)",
    given=[*letters, c > 0, total(exp(g(k, Y))) <= c, finite(E[g(X, Y)])],
    claim=H(X, Y) <= log(c) - E[g(X, Y)],
    source=POLYANSKIY,
    intuition="Scores, once normalised, are a guess at the law of X given Y, and no guess beats the truth.",
)
test, separate = log(rarity(a)) + g(a, y), law(X) * law(Y)
weight = lam(a, exp(test))
term = scores.have(weight(k) * mass(k) <= exp(g(k, y)), by=[use("directly"), use(atom.id, X=X, k=k)])
section = (
    scores.chain(E[exp(test), drawn(a, law(X))])
    .eq(E[weight(X)], by="pushforward")
    .eq(total(weight(k) * mass(k)), by=[use("directly"), use(masses.id, f=weight, X=X, M=M)])
    .le(total(exp(g(k, y))), by=term)
    .conclude()
)
fits = lam(y, total(exp(g(k, y))) <= c)
usually = scores.have(n.almost_surely(fits(y), drawn(y, law(Y))), by=use("pushforward_null", D=fits, T=Y, P=BASE))
below = scores.have(n.almost_surely(E[exp(test), drawn(a, law(X))] <= c, drawn(y, law(Y))), by=[usually, section])
decoupled = E[exp(test), drawn((a, y), separate)]
normalised = (
    scores.chain(decoupled)
    .eq(E[E[exp(test), drawn(a, law(X))], drawn(y, law(Y))], by="tonelli")
    .le(c, by=below)
    .conclude()
)
has_mean = scores.have(finite(E[log(rarity(X))]), by=use(masses.id, f=lam(a, log(rarity(a))), X=X, M=M))
added = scores.have(equal(E[log(rarity(X)) + g(X, Y)], E[log(rarity(X))] + E[g(X, Y)]), by=has_mean)
priced = scores.have(
    E[log(rarity(X)) + g(X, Y)] - log(decoupled) <= I(X, Y),
    by=[use("directly"), has_mean, added, use("donsker_varadhan_information", g=lam(a, lam(y, test)), X=X, Y=Y)],
)
logarithm = scores.have(finite(log(decoupled)) & (log(decoupled) <= log(c)), by=normalised)
has_entropy = scores.have(finite(H(X)), by=bounded.id)
parts = scores.have(finite(I(X, Y)) & equal(H(X, Y), H(X) - I(X, Y)), by=has_entropy)
scores.conclude([use("directly"), has_mean, added, priced, logarithm, has_entropy, parts, use(surprise.id, X=X, M=M)])

loss = E[-log(q(X, Y))]
gibbs = Lemma(
    "gibbs_conditional",
    "Gibbs' inequality",
    given=[M >= 1, *letters, forall((k, y), q(k, y) >= 0), total(q(k, Y)) <= 1, q(X, Y) > 0, finite(loss)],
    claim=H(X, Y) <= loss,
    source=POLYANSKIY,
    intuition="No forecast of X from Y has a smaller mean logarithmic loss than the true conditional law.",
    equality="q is the law of X given Y.",
)


def floored(letter: Term, seen: Term) -> Term:
    """A score for the values that q rules out too."""
    return log(n.if_else(q(letter, seen) > 0, q(letter, seen), eps))


small = [eps > 0]
raised = gibbs.have(exp(floored(k, y)) <= q(k, y) + eps, given=small, by=use("cases", on=q(k, y) > 0))
nearly = (
    gibbs.chain(total(exp(floored(k, y))), given=small)
    .le(total(q(k, y) + eps), by=raised)
    .eq(total(q(k, y)) + M * eps)
    .conclude()
)
unseen = gibbs.have(equal(floored(X, Y), log(q(X, Y))), given=small)
alike = gibbs.have(equal(E[floored(X, Y)], -loss), given=small, by=unseen)
every = gibbs.have(total(exp(floored(k, Y))) <= 1 + M * eps, given=small, by=nearly)
within = (
    gibbs.chain(H(X, Y), given=small)
    .le(
        log(1 + M * eps) - E[floored(X, Y)],
        by=[
            use("directly"),
            every,
            alike,
            use(scores.id, g=lam(a, lam(y, floored(a, y))), c=1 + M * eps, X=X, Y=Y, M=M),
        ],
    )
    .eq(log(1 + M * eps) + loss, by=alike)
    .le(M * eps + loss)
    .conclude()
)
has_entropy = gibbs.have(finite(H(X, Y)), by=use(within, epsilon=1))
halved = gibbs.have(
    H(X, Y) <= loss,
    given=[H(X, Y) > loss],
    by=[use("directly"), has_entropy, use(within, epsilon=(H(X, Y) - loss) / (2 * M))],
)
gibbs.conclude([use("contradiction"), has_entropy, halved])
