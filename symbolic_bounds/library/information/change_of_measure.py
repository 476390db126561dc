"""Change of measure: bounds on a probability or a mean under one law, from another law and their divergence."""

from ...kernel.axioms.declaring import BOUCHERON, POLYANSKIY
from ...kernel.axioms.divergences import VAN_ERVEN
from ...kernel.axioms.information import VERDU
from ...language import notation as n
from ...language.notation import KL, TV, E, I, chi2, drawn, equal, exp, finite, law, log, oo, renyi, sibson
from ...language.theorems import use
from ..declaring import Lemma
from .divergences import A, B, C, P, Q, f, laws, mean, order, r, x

alpha, v, t = n.reals("alpha v t")
inside, p, q = n.indicator(C(x)), P(C), Q(C)
bounded = [finite(KL(P, Q))]

tilted = Lemma(
    "donsker_varadhan_event",
    "the Donsker–Varadhan inequality (for an event)",
    claim=t * p - log(1 - q + q * exp(t)) <= KL(P, Q),
    source=POLYANSKIY,
    intuition="The test function is a multiple of an indicator.",
)
scaled = tilted.have(equal(mean(t * inside, P), t * p))
generating = tilted.chain(mean(exp(t * inside))).eq(mean(1 + (exp(t) - 1) * inside)).eq(1 - q + q * exp(t))
(
    tilted.chain(t * p - log(1 - q + q * exp(t)))
    .eq(mean(t * inside, P) - log(mean(exp(t * inside))), by=[scaled, generating])
    .le(KL(P, Q), by=use("donsker_varadhan", g=n.lam(x, t * inside), **laws))
)

pinsker_event = Lemma(
    "pinsker_event",
    "Pinsker's inequality (for an event)",
    claim=2 * (p - q) ** 2 <= KL(P, Q),
    source=BOUCHERON,
    intuition="An indicator is sub-Gaussian, so a large shift of its mean costs divergence.",
)
slope = 4 * (p - q)
(
    pinsker_event.chain(2 * (p - q) ** 2)
    .le(slope * p - log(1 - q + q * exp(slope)), by=use("bernoulli_cgf_bound", p=q, t=slope))
    .le(KL(P, Q), by=use(tilted.id, t=slope, C=C, **laws))
)

pinsker = Lemma(
    "pinsker",
    "Pinsker's inequality",
    claim=2 * TV(P, Q) ** 2 <= KL(P, Q),
    source=BOUCHERON,
    intuition="Total variation is the shift in probability of one event: that the density is below one.",
)
below = n.lam(x, r < 1)
moved = pinsker.have(equal(P(below), mean(n.indicator(r < 1) * r)), given=bounded)
attained = (
    pinsker.chain(TV(P, Q), given=bounded)
    .eq(1 - mean(n.minimum(r, 1)))
    .eq(Q(below) - mean(n.indicator(r < 1) * r))
    .eq(Q(below) - P(below), by=moved)
)
squared = (
    pinsker.chain(2 * TV(P, Q) ** 2, given=bounded)
    .eq(2 * (P(below) - Q(below)) ** 2, by=attained)
    .le(KL(P, Q), by=use(pinsker_event.id, C=below, **laws))
)
pinsker.conclude([use("cases", on=bounded[0]), squared])

rare = Lemma(
    "change_of_measure_kl",
    "a change of measure by KL",
    given=[q > 0],
    claim=p * log(1 / q) <= KL(P, Q) + log(2),
    source=POLYANSKIY,
    intuition="An event that is rare under Q can be common under P only at a high divergence.",
)
(
    rare.chain(p * log(1 / q) - log(2))
    .le(p * log(1 / q) - log(2 - q))
    .le(KL(P, Q), by=use(tilted.id, t=log(1 / q), C=C, **laws))
    .conclude()
)

by_renyi = Lemma(
    "change_of_measure_renyi",
    "a change of measure by Hölder's inequality",
    given=[alpha > 1, finite(renyi(alpha, P, Q))],
    claim=p <= (q * exp(renyi(alpha, P, Q))) ** ((alpha - 1) / alpha),
    source=VAN_ERVEN,
    intuition="Hölder's inequality parts the event from the density.",
    equality="P is Q conditioned on the event.",
)
conjugate = alpha / (alpha - 1)
holder = use("holder", f=n.lam(x, inside), g=n.lam(x, r**alpha), p=conjugate, q=alpha, P=Q)
(
    by_renyi.chain(p)
    .eq(mean(inside * r))
    .eq(mean(inside ** (1 / conjugate) * (r**alpha) ** (1 / alpha)))
    .le(q ** (1 / conjugate) * mean(r**alpha) ** (1 / alpha), by=holder)
    .eq(q ** (1 / conjugate) * exp((alpha - 1) * renyi(alpha, P, Q)) ** (1 / alpha), by="renyi_definition")
    .eq((q * exp(renyi(alpha, P, Q))) ** ((alpha - 1) / alpha), by=use("cases", on=q > 0))
)

by_ratio = Lemma(
    "change_of_measure_infinity",
    "a change of measure by the largest density",
    given=[finite(renyi(oo, P, Q))],
    claim=p <= exp(renyi(oo, P, Q)) * q,
    source=VAN_ERVEN,
    intuition="No event gains more than the largest value of the density.",
)
(
    by_ratio.chain(p)
    .eq(mean(r * inside))
    .le(n.esssup(r, drawn(x, Q)) * q, by="holder_endpoint")
    .eq(exp(renyi(oo, P, Q)) * q, by="renyi_infinity")
)

by_chi2 = Lemma(
    "change_of_measure_chi2",
    "the Hammersley–Chapman–Robbins bound",
    given=[finite(chi2(P, Q)), finite(mean(f(x), P)), finite(mean(f(x))), finite(n.Var(f(x), drawn(x, Q)))],
    claim=(mean(f(x), P) - mean(f(x))) ** 2 <= chi2(P, Q) * n.Var(f(x), drawn(x, Q)),
    source=POLYANSKIY,
    intuition="The shift of a mean is a covariance with the density, and Cauchy–Schwarz bounds it.",
    equality="The density is an affine function of f.",
)
centred = f(x) - mean(f(x))
reweighted = by_chi2.have(equal(mean(f(x), P), mean(f(x) * r)))
variance = by_chi2.have(equal(chi2(P, Q), mean((r - 1) ** 2)))
covariance = by_chi2.have(equal(mean(f(x), P) - mean(f(x)), mean((r - 1) * centred)), by=reweighted)
(
    by_chi2.chain((mean(f(x), P) - mean(f(x))) ** 2)
    .eq(mean((r - 1) * centred) ** 2, by=covariance)
    .le(mean((r - 1) ** 2) * mean(centred**2), by=[variance, "cauchy_schwarz"])
    .eq(chi2(P, Q) * mean(centred**2), by=variance)
)

by_moment = Lemma(
    "change_of_measure_moment",
    "a change of measure by the Cauchy–Schwarz inequality",
    given=[finite(chi2(P, Q)), finite(mean(f(x), P)), finite(mean(f(x) ** 2))],
    claim=mean(f(x), P) ** 2 <= mean(f(x) ** 2) * (1 + chi2(P, Q)),
    source=POLYANSKIY,
    intuition="Cauchy–Schwarz parts the function from the density.",
    equality="The density is a multiple of f.",
)
second_moment = by_moment.have(equal(mean(r**2), 1 + chi2(P, Q)))
(
    by_moment.chain(mean(f(x), P) ** 2)
    .eq(mean(f(x) * r) ** 2)
    .le(mean(f(x) ** 2) * mean(r**2), by=[second_moment, "cauchy_schwarz"])
    .eq(mean(f(x) ** 2) * (1 + chi2(P, Q)), by=second_moment)
)

chi2_event = Lemma(
    "change_of_measure_chi2_event",
    "the Hammersley–Chapman–Robbins bound (for an event)",
    given=[finite(chi2(P, Q))],
    claim=(p - q) ** 2 <= chi2(P, Q) * q * (1 - q),
    source=POLYANSKIY,
    intuition="An indicator has variance q(1 - q).",
)
spread = chi2_event.have(equal(n.Var(inside, drawn(x, Q)), q * (1 - q)))
(
    chi2_event.chain((p - q) ** 2)
    .le(chi2(P, Q) * n.Var(inside, drawn(x, Q)), by=use(by_chi2.id, f=n.lam(x, inside), **laws))
    .eq(chi2(P, Q) * q * (1 - q), by=spread)
)

transportation = Lemma(
    "transportation",
    "the transportation lemma",
    given=[n.subgaussian(f(x), v, drawn(x, Q)), v > 0, finite(mean(f(x), P))],
    claim=(mean(f(x), P) - mean(f(x))) ** 2 <= 2 * v * KL(P, Q),
    source=BOUCHERON,
    intuition="Donsker–Varadhan at the best multiple of a sub-Gaussian function.",
)
shift = mean(f(x), P) - mean(f(x))
test = shift / v * centred
tails = transportation.have(log(mean(exp(test))) <= (shift / v) ** 2 * v / 2, by=use("at", point=shift / v))
gain = transportation.have(equal(mean(test, P), shift**2 / v))
(
    transportation.chain(shift**2 / (2 * v))
    .le(mean(test, P) - log(mean(exp(test))), by=[gain, tails])
    .le(KL(P, Q), by=use("donsker_varadhan", g=n.lam(x, test), **laws))
    .conclude()
)

X, other, Y, y = n.random("X", A), n.random("Y", A), n.random("Y", B), n.point("y", B)
g, pair = n.function("g", A), n.function("g", A, B)
joint, apart = law(X, Y), law(X) * law(Y)

of_variables = Lemma(
    "donsker_varadhan_variables",
    "the Donsker–Varadhan inequality (for random variables)",
    given=[finite(E[g(X)])],
    claim=E[g(X)] - log(E[exp(g(other))]) <= KL(law(X), law(other)),
    source=POLYANSKIY,
    intuition="A mean of a function of a variable is a mean under its law.",
)
first = of_variables.have(equal(mean(g(x), law(X)), E[g(X)]), by="pushforward")
second = of_variables.have(equal(mean(exp(g(x)), law(other)), E[exp(g(other))]), by="pushforward")
(
    of_variables.chain(E[g(X)] - log(E[exp(g(other))]))
    .eq(mean(g(x), law(X)) - log(mean(exp(g(x)), law(other))), by=[first, second])
    .le(KL(law(X), law(other)), by=[first, use("donsker_varadhan", g=g, P=law(X), Q=law(other))])
)

decoupled = E[exp(pair(x, y)), drawn((x, y), apart)]
of_information = Lemma(
    "donsker_varadhan_information",
    "the Donsker–Varadhan inequality (for mutual information)",
    given=[finite(E[pair(X, Y)])],
    claim=E[pair(X, Y)] - log(decoupled) <= I(X, Y),
    source=POLYANSKIY,
    intuition="Information is the price of treating two variables as independent.",
)
coupled = E[pair(x, y), drawn((x, y), joint)]
image = of_information.have(equal(coupled, E[pair(X, Y)]), by="pushforward")
(
    of_information.chain(E[pair(X, Y)] - log(decoupled))
    .eq(coupled - log(decoupled), by=image)
    .le(KL(joint, apart), by=[image, use("donsker_varadhan", g=n.lam((x, y), pair(x, y)), P=joint, Q=apart)])
    .eq(I(X, Y))
)

information_dominated = Lemma(
    "information_dominated",
    "finiteness of mutual information",
    given=[finite(I(X, Y))],
    claim=joint << apart,
    source=POLYANSKIY,
    intuition="A singular part makes the information infinite.",
)
information_dominated.have(finite(KL(joint, apart)), by=use("information_as_divergence", X=X, Y=Y))

leakage_dominated = Lemma(
    "leakage_dominated",
    "finiteness of maximal leakage",
    given=[finite(n.leakage(X, Y))],
    claim=joint << apart,
    source=VERDU,
    intuition="A singular part makes the leakage infinite.",
)
leakage_dominated.have(finite(sibson(1, X, Y)))

unrelated = Lemma(
    "sibson_independent",
    "independence (for Sibson's information)",
    given=[order > 0, n.independent(X, Y)],
    claim=equal(sibson(order, X, Y), 0),
    source=VERDU,
    intuition="The joint law is already a product.",
)
(
    unrelated.chain(sibson(order, X, Y))
    .le(renyi(order, joint, apart), by="sibson_least")
    .eq(renyi(order, apart, apart), by=use("independence_law", U=X, V=Y))
    .eq(0)
)
