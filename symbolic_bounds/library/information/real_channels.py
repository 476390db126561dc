"""Differential entropy and the Gaussian channel on the line: a real variable is a vector with one entry."""

from ...kernel.axioms.declaring import POLYANSKIY
from ...kernel.axioms.differential import of_slots
from ...language import notation as n
from ...language.linear.sequences import gaussian_vector, inner, squared_norm
from ...language.notation import E, I, e, equal, exp, independent, lam, log, normal, pi
from ...language.sorts import space
from ...language.terms import OMEGA, Term, TermLike, node
from ...language.theorems import use
from ..declaring import Lemma

X, Y, Z, T = map(n.random, "XYZT")
C, D = n.random("C", space("A")), n.random("D", space("B"))
(a, m, mu, v, P), k, t = n.reals("a m mu v P"), n.integer("k"), n.sequence("t")


def vector(value: TermLike) -> Term:
    return lam(k, value)


def h(value: Term, given: TermLike = ()) -> Term:
    return node("differential_entropy", lam(OMEGA, vector(value)), 1, lam(OMEGA, given))


news, sliced = of_slots("information", (X,), D, C), vector(X)[1:1]
conditioning = Lemma(
    "differential_conditioning_real",
    "information as a fall in differential entropy (on the line)",
    given=[equal(of_slots("entropy", C, D), 0), n.defined(h(X, C) - news)],
    claim=equal(h(X, D), h(X, C) - news),
    source=POLYANSKIY,
    intuition="A finer condition lowers the entropy by what it tells beyond the coarser one.",
)
entry = conditioning.have(equal(X, sliced[1]))
alike = conditioning.have(equal(of_slots("information", (sliced,), D, C), news), by=entry)
(
    conditioning.chain(h(X, D))
    .eq(h(X, C) - alike.claim.args[0], by=[use("differential_conditioning", X=vector(X), C=C, D=D, d=1), alike])
    .eq(h(X, C) - news, by=alike)
)

affine = Lemma(
    "differential_affine_real",
    "the change of differential entropy under scaling and translation (on the line)",
    given=[n.unequal(a, 0), equal(of_slots("entropy", (T,), C), 0), equal(Y, a * X + T)],
    claim=node("same", h(Y, C), h(X, C) + log(abs(a))),
    source=POLYANSKIY,
    intuition="A shift that the condition determines keeps lengths, and a factor a multiplies them by |a|.",
)
known = affine.have(equal(of_slots("entropy", (vector(T)[1:1],), C), 0))
affine.have(
    node("same", h(Y, C), h(X, C) + 1 * log(abs(a))),
    by=[use("differential_affine", X=vector(X), Y=vector(Y), T=vector(T), C=C, a=a, d=1), known],
)

of_normal = Lemma(
    "differential_normal",
    "the entropy of a normal variable",
    given=[v > 0, normal(X, m, v)],
    claim=equal(h(X), log(2 * pi * e * v) / 2),
    source=POLYANSKIY,
    intuition="The logarithm of the density is quadratic, so its mean needs only the variance.",
)
generating = (
    of_normal.chain(E[exp(inner(t, vector(X), 1))])
    .eq(E[exp(t[1] * X)])
    .eq(exp(m * t[1] + v * t[1] ** 2 / 2))
    .eq(exp(inner(t, vector(m), 1) + v * squared_norm(t, 1) / 2))
    .conclude()
)
names: dict[str, TermLike] = {"X": vector(X), "m": vector(m), "v": v, "d": 1}
everywhere = of_normal.have(n.forall(t, generating.claim), by=generating)
is_gaussian = of_normal.have(gaussian_vector(vector(X), m, v, 1), by=[use("gaussian_of_mgf", **names), everywhere])
of_normal.conclude([use("differential_gaussian", **names), is_gaussian])

largest = Lemma(
    "maximum_entropy_real",
    "the maximum-entropy property of the Gaussian (on the line)",
    given=[v > 0, E[(X - m) ** 2] <= v],
    claim=h(X, D) <= log(2 * pi * e * v) / 2,
    source=POLYANSKIY,
    intuition="Among variables of one variance the normal has most entropy, and a condition only lowers it.",
    equality="X is normal with mean m and variance v, and independent of D.",
)
power = largest.chain(E[squared_norm(vector(X - m), 1)]).eq(E[(X - m) ** 2]).le(1 * v).conclude()
top = largest.have(
    h(X - m, D) <= 1 / n.as_term(2) * log(2 * pi * e * v),
    by=[use("maximum_entropy_conditional", X=vector(X - m), D=D, v=v, d=1), power],
)
largest.have(
    node("same", h(X, D), h(X - m, D) + log(abs(n.as_term(1)))), by=use(affine.id, X=X - m, Y=X, T=m, C=D, a=1)
)

noisy = [v > 0, normal(Z, m, v), independent(X, Z), equal(Y, X + Z)]
spread = E[(X - mu) ** 2]
capacity = Lemma(
    "gaussian_channel_real",
    "the capacity of the Gaussian channel (on the line)",
    given=[*noisy, spread <= P],
    claim=I(X, Y) <= log(1 + P / v) / 2,
    source=POLYANSKIY,
    intuition="The output has at most the entropy of a normal variable with the two variances added.",
    equality="X is normal with mean μ and variance P.",
)
added = capacity.chain(E[(Y - (mu + m)) ** 2]).eq(E[((X - mu) + (Z - m)) ** 2]).eq(spread + v).le(P + v).conclude()
positive = capacity.have(P >= 0)
top = capacity.have(
    h(Y) <= log(2 * pi * e * (P + v)) / 2, by=[use(largest.id, X=Y, D=(), m=mu + m, v=P + v), added, positive]
)
noise = capacity.have(equal(h(Z), log(2 * pi * e * v) / 2))
capacity.chain(I(X, Y)).eq(h(Y) - h(Z), by=[top, noise]).le(
    log(2 * pi * e * (P + v)) / 2 - log(2 * pi * e * v) / 2, by=[top, noise]
).eq(capacity.claim.args[1], by=positive)

attained = Lemma(
    "gaussian_input_real",
    "the information of a normal input",
    given=[*noisy, P > 0, normal(X, mu, P)],
    claim=equal(I(X, Y), log(1 + P / v) / 2),
    source=POLYANSKIY,
    intuition="A normal input makes the output normal, and so attains the capacity.",
)
generating = (
    attained.chain(E[exp(a * Y)]).eq(E[exp(a * X) * exp(a * Z)]).eq(exp((mu + m) * a + (P + v) * a**2 / 2)).conclude()
)
summed = attained.have(
    normal(Y, mu + m, P + v), by=[use("normal_characterisation", Y=Y, m=mu + m, v=P + v), generating]
)
entropies = attained.have(equal(h(Y), log(2 * pi * e * (P + v)) / 2) & equal(h(Z), log(2 * pi * e * v) / 2), by=summed)
attained.chain(I(X, Y)).eq(h(Y) - h(Z), by=entropies).eq(attained.claim.args[1], by=entropies)
