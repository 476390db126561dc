"""Inequalities between divergences; their additivity, and data processing."""

from fractions import Fraction

from ...kernel.axioms.declaring import FOLLAND, POLYANSKIY
from ...kernel.axioms.divergences import VAN_ERVEN
from ...language import notation as n
from ...language.notation import KL, TV, E, chi2, drawn, equal, exp, finite, hellinger2, log, renyi, sqrt
from ...language.sorts import space
from ...language.terms import ONE, Term, TermLike, node
from ...language.theorems import Chain, use
from ..declaring import Lemma

A, B = space("A"), space("B")
P, Q, x = n.distribution("P", A), n.distribution("Q", A), n.point("x", A)
f, C, order = n.function("f", A), n.event("C", A), n.extended("alpha")
a, b, alpha = n.reals("a b alpha")
r, half = n.density(P, Q)(x), Fraction(1, 2)
laws = {"P": P, "Q": Q}
TSYBAKOV = "Tsybakov, Introduction to Nonparametric Estimation (2009)"


def mean(body: TermLike, law: Term = Q) -> Term:
    return E[body, drawn(x, law)]


mass = Lemma(
    "density_mass",
    "the mass of a density",
    claim=mean(r) <= 1,
    source=FOLLAND,
    intuition="The density accounts for at most all of P.",
    equality="Q dominates P.",
)
mass.chain(mean(r)).eq(mean(1 * r)).le(mean(1, P), by=use("lebesgue_decomposition", f=n.lam(x, 1), **laws)).eq(1)

whole = Lemma(
    "density_mass_dominated",
    "the mass of a density (under absolute continuity)",
    given=[P << Q],
    claim=equal(mean(r), 1),
    source=FOLLAND,
    intuition="With no singular part, the density accounts for all of P.",
)
whole.chain(mean(r)).eq(mean(1 * r)).eq(mean(1, P), by=use("change_of_measure", f=n.lam(x, 1), P=P, R=Q)).eq(1)

tv_finite = Lemma(
    "tv_finite",
    "the range of total variation",
    claim=TV(P, Q) <= 1,
    source=POLYANSKIY,
    intuition="Two laws share no less than nothing.",
    by="tv_definition",
)
hellinger_finite = Lemma(
    "hellinger_finite",
    "the range of the Hellinger distance",
    claim=hellinger2(P, Q) <= 2,
    source=POLYANSKIY,
    intuition="The roots of two densities are at worst orthogonal.",
    by="hellinger_definition",
)
tv_symmetric = Lemma(
    "tv_symmetric",
    "the symmetry of total variation",
    claim=equal(TV(P, Q), TV(Q, P)),
    source=POLYANSKIY,
    intuition="The mass that two laws share belongs to neither more than to the other.",
    by=use("triangle_tv", R=P, **laws),
)

renyi_dominated = Lemma(
    "renyi_dominated",
    "finiteness of the Rényi divergence",
    given=[order >= 1, finite(renyi(order, P, Q))],
    claim=P << Q,
    source=VAN_ERVEN,
    intuition="From order one up, a singular part makes the divergence infinite.",
)
renyi_dominated.have(finite(KL(P, Q)))

hellinger_renyi = Lemma(
    "hellinger_renyi",
    "the Hellinger distance as a Rényi divergence",
    claim=equal(1 - hellinger2(P, Q) / 2, exp(-renyi(half, P, Q) / 2)) & (hellinger2(P, Q) <= renyi(half, P, Q)),
    source=VAN_ERVEN,
    intuition="Both sides are the mean root of the density.",
)
(
    hellinger_renyi.chain(1 - hellinger2(P, Q) / 2)
    .eq(mean(sqrt(r)), by="hellinger_definition")
    .eq(exp((half - ONE) * renyi(half, P, Q)), by=use("renyi_definition", alpha=half, **laws))
    .eq(exp(-renyi(half, P, Q) / 2))
)
hellinger_renyi.have(1 - renyi(half, P, Q) / 2 <= exp(-renyi(half, P, Q) / 2))

logarithm = Lemma(
    "hellinger_logarithm",
    "the Hellinger distance as a Rényi divergence (as a logarithm)",
    given=[finite(renyi(half, P, Q))],
    claim=equal(renyi(half, P, Q), -2 * log(1 - hellinger2(P, Q) / 2)),
    source=VAN_ERVEN,
    intuition="Unless the laws are singular, the mean root of the density has a logarithm.",
)
affine = logarithm.have(equal(1 - hellinger2(P, Q) / 2, exp(-renyi(half, P, Q) / 2)), by=hellinger_renyi.id)
logarithm.have(equal(log(1 - hellinger2(P, Q) / 2), log(exp(-renyi(half, P, Q) / 2))), by=affine)

hellinger_symmetric = Lemma(
    "hellinger_symmetric",
    "the symmetry of the Hellinger distance",
    claim=equal(hellinger2(P, Q), hellinger2(Q, P)),
    source=VAN_ERVEN,
    intuition="Order one half is the fixed point of skew symmetry.",
)
mirrored = hellinger_symmetric.have(equal(renyi(half, P, Q), renyi(half, Q, P)))
(
    hellinger_symmetric.chain(1 - hellinger2(P, Q) / 2)
    .eq(exp(-renyi(half, P, Q) / 2))
    .eq(exp(-renyi(half, Q, P) / 2), by=mirrored)
    .eq(1 - hellinger2(Q, P) / 2)
    .conclude()
)

chi2_renyi = Lemma(
    "chi2_renyi",
    "the χ² divergence as a Rényi divergence",
    claim=equal(1 + chi2(P, Q), exp(renyi(2, P, Q))) & equal(renyi(2, P, Q), log(1 + chi2(P, Q))),
    source=VAN_ERVEN,
    intuition="Both sides are the second moment of the density.",
)
moment = chi2_renyi.have(
    equal(1 + mean((r - 1) ** 2), mean(r**2)), given=[P << Q], by=use("density_mass_dominated", **laws)
)
second_order = (
    chi2_renyi.chain(1 + chi2(P, Q), given=[P << Q])
    .eq(1 + mean((r - 1) ** 2), by="chi2_definition")
    .eq(mean(r**2), by=moment)
    .eq(exp(renyi(2, P, Q)), by=use("renyi_definition", alpha=2, **laws))
)
cases = [use("cases", on=finite(divergence)) for divergence in (chi2(P, Q), renyi(2, P, Q))]
either = chi2_renyi.have(equal(1 + chi2(P, Q), exp(renyi(2, P, Q))), by=[*cases, second_order])
chi2_renyi.chain(renyi(2, P, Q)).eq(log(exp(renyi(2, P, Q)))).eq(log(1 + chi2(P, Q)), by=either).conclude()

kl_chi2 = Lemma(
    "kl_chi2",
    "the bound on KL by χ²",
    claim=(KL(P, Q) <= log(1 + chi2(P, Q))) & (KL(P, Q) <= chi2(P, Q)),
    source=TSYBAKOV,
    intuition="Order one lies below order two.",
)
kl_chi2.chain(KL(P, Q)).le(renyi(2, P, Q)).eq(log(1 + chi2(P, Q))).le(chi2(P, Q))

hellinger_kl = Lemma(
    "hellinger_kl",
    "the bound on the Hellinger distance by KL",
    claim=(exp(-KL(P, Q) / 2) <= 1 - hellinger2(P, Q) / 2) & (hellinger2(P, Q) <= KL(P, Q)),
    source=TSYBAKOV,
    intuition="Order one half lies below order one.",
)
affinity = hellinger_kl.chain(exp(-KL(P, Q) / 2)).le(exp(-renyi(half, P, Q) / 2)).eq(1 - hellinger2(P, Q) / 2)
hellinger_kl.chain(1 - KL(P, Q) / 2).le(exp(-KL(P, Q) / 2)).le(1 - hellinger2(P, Q) / 2, by=affinity).conclude()

le_cam = Lemma(
    "le_cam",
    "Le Cam's inequalities",
    claim=(hellinger2(P, Q) / 2 <= TV(P, Q)) & (TV(P, Q) ** 2 <= 1 - (1 - hellinger2(P, Q) / 2) ** 2),
    source=TSYBAKOV,
    intuition="The geometric mean of two densities is that of their minimum and their maximum.",
)
low, high = n.minimum(r, 1), n.maximum(r, 1)
le_cam.have(equal(mean(low), 1 - TV(P, Q)), by="tv_definition")
le_cam.have(equal(mean(sqrt(r)), 1 - hellinger2(P, Q) / 2), by="hellinger_definition")
le_cam.have(mean(low) <= mean(sqrt(r)))
le_cam.have(finite(mean(r)) & finite(mean(low)) & finite(mean(high)))
le_cam.chain(mean(high)).eq(mean(r) + 1 - mean(low)).le(2 - mean(low))
(
    le_cam.chain(mean(sqrt(r)))
    .eq(mean(sqrt(low) * sqrt(high)))
    .le(sqrt(mean(low)) * sqrt(mean(high)), by=use("holder", p=2, q=2, f=n.lam(x, low), g=n.lam(x, high), P=Q))
)

bretagnolle_huber = Lemma(
    "bretagnolle_huber",
    "the Bretagnolle–Huber inequality",
    claim=TV(P, Q) ** 2 <= 1 - exp(-KL(P, Q)),
    source=TSYBAKOV,
    intuition="Laws at a finite divergence always share some mass.",
)
(
    bretagnolle_huber.chain(TV(P, Q) ** 2)
    .le(1 - (1 - hellinger2(P, Q) / 2) ** 2, by="le_cam")
    .le(1 - exp(-KL(P, Q) / 2) ** 2, by="hellinger_kl")
    .eq(1 - exp(-KL(P, Q)))
)

tv_mean = Lemma(
    "tv_mean",
    "the bound on a difference of means by total variation",
    given=[n.forall(x, f(x) >= a), n.forall(x, f(x) <= b)],
    claim=abs(mean(f(x), P) - mean(f(x))) <= (b - a) * TV(P, Q),
    source=POLYANSKIY,
    intuition="Only the mass that the laws do not share can move a mean, and by no more than the range.",
)
tv_mean.have(finite(mean(f(x), P)) & finite(mean(f(x))))
for first, second in ((P, Q), (Q, P)):
    ratio, rise = n.density(first, second)(x), f(x) - a
    (
        tv_mean.chain(mean(f(x), second) - a - (b - a) * TV(first, second))
        .eq(mean(f(x), second) - a - (b - a) * (1 - mean(n.minimum(ratio, 1), second)), by="tv_definition")
        .le(mean(rise * ratio, second))
        .le(mean(rise, first), by=use("lebesgue_decomposition", f=n.lam(x, rise), P=first, Q=second))
        .eq(mean(f(x), first) - a)
        .conclude()
    )

tv_event = Lemma(
    "tv_event",
    "total variation as the largest difference of probabilities",
    claim=abs(P(C) - Q(C)) <= TV(P, Q),
    source=POLYANSKIY,
    intuition="An event is a function with range one.",
    equality="The event is where P has the larger density.",
    by=use("tv_mean", f=n.lam(x, n.indicator(C(x))), a=0, b=1, **laws),
)

tv_distance = Lemma(
    "tv_definition_mean",
    "total variation as a mean distance",
    given=[P << Q],
    claim=equal(TV(P, Q), mean(abs(r - 1)) / 2),
    source=POLYANSKIY,
    intuition="The density is as much above one as below it, on average.",
)
tv_distance.have(finite(mean(abs(r - 1))) & equal(mean(r), 1))
tv_distance.chain(TV(P, Q)).eq(1 - mean(low)).eq((mean(abs(r - 1)) + 1 - mean(r)) / 2)

tv_chi2 = Lemma(
    "tv_chi2",
    "the bound on total variation by χ²",
    claim=4 * TV(P, Q) ** 2 <= chi2(P, Q),
    source=POLYANSKIY,
    intuition="A mean distance is at most a root-mean-square distance.",
)
spread = tv_chi2.have(finite(mean((r - 1) ** 2)), given=[finite(chi2(P, Q))], by=use("chi2_definition", **laws))
squared = (
    tv_chi2.chain(4 * TV(P, Q) ** 2, given=[finite(chi2(P, Q))])
    .eq(mean(abs(r - 1)) ** 2)
    .le(mean((r - 1) ** 2), by=spread)
    .eq(chi2(P, Q))
)
tv_chi2.conclude([use("cases", on=finite(chi2(P, Q))), squared])

kl_mean = Lemma(
    "kl_definition_mean",
    "KL as the mean log-likelihood ratio",
    given=[P << Q],
    claim=equal(KL(P, Q), mean(log(r), P)),
    source=POLYANSKIY,
    intuition="The density moves the average from Q to P, under which it is positive.",
)
null = n.indicator(n.equal(r, 0))
safe_log = n.if_else(r > 0, log(r), 0)
never = kl_mean.chain(mean(null, P)).eq(mean(null * r)).eq(0)
flagged = kl_mean.have(n.almost_surely(equal(null, 0), drawn(x, P)), by=[never, "expectation_zero"])
positive = kl_mean.have(n.almost_surely(r > 0, drawn(x, P)), by=flagged)
product = kl_mean.have(n.forall(x, equal(n.xlogx(r), safe_log * r)))
moved = kl_mean.have(
    node("same", mean(safe_log, P), mean(safe_log * r)), by=use("change_of_measure", f=n.lam(x, safe_log), P=P, R=Q)
)
agree = kl_mean.have(node("same", mean(safe_log, P), mean(log(r), P)), given=[positive.claim])
kl_mean.have(node("same", mean(safe_log, P), mean(log(r), P)), by=[positive, agree])
kl_mean.chain(KL(P, Q)).eq(mean(n.xlogx(r))).eq(mean(safe_log * r), by=[product, use("kl_definition", **laws)])

R = n.distribution("R", A)
of_p, of_q, common = n.density(P, R)(x), n.density(Q, R)(x), [P << R, Q << R]


def against_common_law(lemma: Lemma, of_ratio: Term, of_densities: Term) -> Chain:
    """A mean of a function of the density under Q, as a mean of a function of two densities under R."""
    quotient = equal(of_q, 0) | equal(r * of_q, of_p)
    agree = equal(of_ratio * of_q, of_densities)
    chained = lemma.have(n.almost_surely(quotient, drawn(x, R)), by=use("density_chain", R=R, **laws))
    implied = lemma.have(n.almost_surely(agree, drawn(x, R)), given=[chained.claim])
    surely = lemma.have(implied.claim, by=[chained, implied])
    return (
        lemma.chain(mean(of_ratio))
        .eq(mean(of_ratio * of_q, R), by=use("change_of_measure", f=n.lam(x, of_ratio), P=Q, R=R))
        .eq(mean(of_densities, R), by=surely)
    )


tv_common = Lemma(
    "tv_definition_common",
    "total variation as a distance between densities",
    given=common,
    claim=equal(TV(P, Q), mean(abs(of_p - of_q), R) / 2),
    source=TSYBAKOV,
    intuition="Whatever law the densities are taken against, their minimum is the shared mass.",
)
overlap = against_common_law(tv_common, low, n.minimum(of_p, of_q))
(
    tv_common.chain(TV(P, Q))
    .eq(1 - mean(low))
    .eq(1 - mean(n.minimum(of_p, of_q), R), by=overlap)
    .eq((mean(of_p, R) + mean(of_q, R)) / 2 - mean(n.minimum(of_p, of_q), R))
    .eq(mean(abs(of_p - of_q), R) / 2)
)

hellinger_common = Lemma(
    "hellinger_definition_common",
    "the Hellinger distance as a distance between roots of densities",
    given=common,
    claim=equal(hellinger2(P, Q), mean((sqrt(of_p) - sqrt(of_q)) ** 2, R)),
    source=TSYBAKOV,
    intuition="Whatever law the densities are taken against, their roots are unit vectors at the same angle.",
)
angle = against_common_law(hellinger_common, sqrt(r), sqrt(of_p) * sqrt(of_q))
(
    hellinger_common.chain(hellinger2(P, Q))
    .eq(2 - 2 * mean(sqrt(r)))
    .eq(2 - 2 * mean(sqrt(of_p) * sqrt(of_q), R), by=angle)
    .eq(mean(of_p, R) + mean(of_q, R) - 2 * mean(sqrt(of_p) * sqrt(of_q), R))
    .eq(mean((sqrt(of_p) - sqrt(of_q)) ** 2, R))
)

U, V, T = n.distribution("U", B), n.distribution("V", B), n.function("T", A, to=B)
size, images = n.integer("n"), (node("law", T, P), node("law", T, Q))

additive = Lemma(
    "kl_additive",
    "additivity of KL",
    claim=equal(KL(P * U, Q * V), KL(P, Q) + KL(U, V)),
    source=POLYANSKIY,
    intuition="Independent observations add their evidence.",
)
additive.chain(KL(P * U, Q * V)).eq(renyi(1, P * U, Q * V)).eq(renyi(1, P, Q) + renyi(1, U, V)).eq(KL(P, Q) + KL(U, V))

sampled = Lemma(
    "kl_additive_sample",
    "additivity of KL (over a sample)",
    given=[size >= 0],
    claim=equal(KL(P**size, Q**size), size * KL(P, Q)),
    source=POLYANSKIY,
    intuition="Each independent entry adds the same evidence.",
)
sampled.chain(KL(P**size, Q**size)).eq(renyi(1, P**size, Q**size)).eq(size * renyi(1, P, Q)).eq(size * KL(P, Q))

processed = Lemma(
    "data_processing_kl",
    "data processing (for KL)",
    claim=KL(*images) <= KL(P, Q),
    source=POLYANSKIY,
    intuition="A statistic holds no more evidence than the observation.",
    equality="The statistic is sufficient.",
)
processed.chain(KL(*images)).eq(renyi(1, *images)).le(renyi(1, P, Q)).eq(KL(P, Q))

processed_chi2 = Lemma(
    "data_processing_chi2",
    "data processing (for χ²)",
    claim=chi2(*images) <= chi2(P, Q),
    source=POLYANSKIY,
    intuition="χ² grows with the Rényi divergence of order two.",
)
processed_chi2.chain(chi2(*images)).eq(exp(renyi(2, *images)) - 1).le(exp(renyi(2, P, Q)) - 1).eq(chi2(P, Q))

processed_hellinger = Lemma(
    "data_processing_hellinger2",
    "data processing (for the Hellinger distance)",
    claim=hellinger2(*images) <= hellinger2(P, Q),
    source=POLYANSKIY,
    intuition="The Hellinger distance grows with the Rényi divergence of order one half.",
)
(
    processed_hellinger.chain(1 - hellinger2(P, Q) / 2)
    .eq(exp(-renyi(half, P, Q) / 2))
    .le(exp(-renyi(half, *images) / 2))
    .eq(1 - hellinger2(*images) / 2)
    .conclude()
)

binary = Lemma(
    "data_processing_event",
    "data processing (for KL and an event)",
    claim=n.kl(P(C), Q(C)) <= KL(P, Q),
    source=POLYANSKIY,
    intuition="Seeing only whether an event happened tells the laws apart no better.",
)
flags = [node("law", n.lam(x, n.indicator(C(x))), law) for law in (P, Q)]
coins = [use("indicator_law", C=C, P=law) for law in (P, Q)]
(
    binary.chain(n.kl(P(C), Q(C)))
    .eq(KL(node("bernoulli", P(C)), node("bernoulli", Q(C))))
    .eq(KL(*flags), by=coins)
    .le(KL(P, Q))
)
