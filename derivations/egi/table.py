"""Table I: each row's tail bound, and its sample size."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, Pr, Theorem, drawn, exp, iff, law, log, use

from .corollaries.corollary4 import concentration, corollary4, tail
from .corollaries.corollary5 import delta, threshold
from .corollaries.corollary7 import leaked, tails
from .privacy import both, joint, over_h, private
from .setting import PAPER, H, S, eta, examples, h, mistake, n, s, sampled, zero_one

chance, information = Pr(zero_one.far(S, H)), I(S, H)
learning = [*sampled, eta > 0]
asked = [n >= 1, eta > 0, delta > 0, delta < 1]


def row(name, title, given, claim, **options):
    return Theorem(
        f"egi.table.{name}", f"Table I: {title}", kind="claim", given=given, claim=claim, source=PAPER, **options
    )


c = sb.real("c")
stability = row("stability", "stability", [*asked, c > 0], iff(2 * exp(-c * n) <= delta, n >= log(2 / delta) / c))
stability.remark(
    "The row gives no formula. This is its shape: a tail exponential in n needs a multiple of log(2/δ) samples."
)

by_leakage = 2 * exp(leaked - 2 * n * eta**2)
maximal_leakage = [
    row("leakage.bound", "maximal leakage", learning, chance <= by_leakage, by=tails),
    row(
        "leakage.complexity",
        "maximal leakage, sample size",
        asked,
        iff(by_leakage <= delta, n >= (leaked + log(2 / delta)) / (2 * eta**2)),
    ),
]

ignores_sample = [*learning, sb.independent(S, H)]
privacy = [
    row(
        "dp.bound",
        "differential privacy at ε = 0, as printed",
        ignores_sample,
        chance <= exp(-n * eta**2 / 12) / 4,
        erratum="refuted",
        note="An algorithm that ignores its sample is ε-private for every ε. The factor 1/4 seems to be inverted.",
    ),
    row(
        "dp.complexity",
        "differential privacy, sample size",
        asked,
        iff(exp(-n * eta**2 / 12) / 4 <= delta, n >= 12 * log(1 / (4 * delta)) / eta**2),
    ),
]
private_size = row(
    "dp.complexity.inverted",
    "differential privacy, sample size for the factor 4",
    asked,
    iff(private.claim.args[1] <= delta, n >= 12 * log(4 / delta) / eta**2),
)

by_information = (information + 1) / (2 * n * eta**2 - 1)
mutual_information = [
    row(
        "mi.bound",
        "mutual information, as printed",
        learning,
        chance <= by_information,
        erratum="refuted",
        note="The condition 2nη² > 1 is left out.",
    ),
    row("mi.bound.repaired", "mutual information", [*learning, 2 * n * eta**2 > 1], chance <= by_information),
    row(
        "mi.complexity",
        "mutual information, sample size as printed",
        [*asked, eta < 1, n >= information / (eta**2 * delta)],
        by_information <= delta,
        erratum="refuted",
        note="The entry is right in order only.",
    ),
    row(
        "mi.complexity.repaired",
        "mutual information, sample size",
        [*asked, n >= ((information + 1) / delta + 1) / (2 * eta**2)],
        by_information <= delta,
    ),
]
by_divergence, far, slope = mutual_information[1], zero_one.far(s, h), 2 * n * eta**2 - 1
alone, tilt = Pr(far, both), sb.real("q")
seldom = by_divergence.have(Pr(far, drawn(s, law(S))) <= tail, by=concentration)
rare = (
    by_divergence.chain(alone)
    .eq(E[Pr(far, drawn(s, law(S))), over_h], by="tonelli")
    .le(E[tail, over_h], by=seldom)
    .eq(tail)
    .conclude()
)
cheap = (
    by_divergence.chain(log(1 - tilt + tilt * exp(slope)), given=[tilt >= 0, tilt <= tail])
    .le(tilt * exp(slope) - tilt, by="log_tangent")
    .le(tail * exp(slope))
    .le(1)
    .conclude()
)
variational = use("donsker_varadhan_event", P=joint, Q=both.law, C=sb.lam((s, h), far), t=slope)
(
    by_divergence.chain(slope * chance - 1)
    .eq(slope * Pr(far, drawn((s, h), joint)) - 1, by="pushforward")
    .le(slope * Pr(far, drawn((s, h), joint)) - log(1 - alone + alone * exp(slope)), by=[use(cheap, q=alone), rare])
    .le(sb.KL(joint, both.law), by=variational)
    .eq(information, by="information_as_divergence")
)

sibson = [
    row("sibson.bound", "Sibson's information", corollary4.given, corollary4.claim, by=corollary4),
    row("sibson.complexity", "Sibson's information, sample size", threshold.given, threshold.claim, by=threshold),
]

K = sb.integer("K")
by_dimension = 2 * exp(log(K) - 2 * n * eta**2)
u, v = sb.point("u", examples), sb.point("v", examples)
one_right = sb.forall((h, u, v), mistake(h, u) | mistake(h, v) | sb.equal(u, v))
dimension = [
    row(
        "vc.bound",
        "VC dimension one, as printed",
        [*learning, sb.equal(K, 1), one_right],
        chance <= by_dimension,
        erratum="refuted",
        witness={
            "K": 1,
            "n": 1,
            "eta": "3/5",
            "P": ["1/3"] * 3,
            "S,H": {((k,), k): "1/3" for k in range(3)},
            "wrong": {(k, j) for k in range(3) for j in range(3) if k != j},
        },
        note="Each hypothesis is right on one point at most, so no pair is shattered. "
        "The entry is the bound for a class of K hypotheses.",
    ),
    row(
        "vc.complexity",
        "a class of size K, sample size",
        [*asked, K >= 1],
        iff(by_dimension <= delta, n >= (log(K) + log(2 / delta)) / (2 * eta**2)),
    ),
    row(
        "vc.bound.repaired",
        "a class of size K",
        [*learning, sb.alphabet(H, K)],
        chance <= by_dimension,
    ),
]
few = dimension[2].have(leaked <= log(K), by="leakage_alphabet")
dimension[2].chain(chance).le(by_leakage, by=[maximal_leakage[0], few]).le(by_dimension, by=few)


def entry(name, bound, size):
    """A row of the table, from the statements that were checked."""
    return [name, bound.claim.args[1], size.claim.args[1].args[1] if size.claim.op == "iff" else size.given[-1].args[1]]


dimension[2].table(
    "Table I, with the repaired bounds",
    ["measure", "tail bound", "sample size"],
    [
        entry("privacy, ε ≤ η/2", private, private_size),
        entry("mutual information", mutual_information[1], mutual_information[3]),
        entry("maximal leakage", *maximal_leakage),
        entry("Sibson", *sibson),
        entry("class of size K", dimension[2], dimension[1]),
    ],
)
