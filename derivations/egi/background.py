"""The introduction and Section II: divergences, Sibson's information and the 0-1 loss."""

import symbolic_bounds as sb
from symbolic_bounds import E, Pr, Theorem, density, drawn, equal, esssup, exp, leakage, log, oo, renyi, sibson

from .setting import PAPER, P, X, Y, alpha, apart, examples, h, joint, mistake, over_x, over_y, r, z, zero_one

Q, mu = sb.distribution("Q", examples), sb.distribution("mu", examples)
p, q = density(P, mu)(z), density(Q, mu)(z)


def claim(identifier, title, statement, given=(), **options):
    return Theorem(identifier, title, kind="remark", given=given, claim=statement, source=PAPER, **options)


q_form = claim(
    "egi.rem1.q_form",
    "Remark 1: the divergence as an average under Q",
    equal(exp((alpha - 1) * renyi(alpha, P, Q)), E[density(P, Q)(z) ** alpha, drawn(z, Q)]),
    [alpha > 0, sb.unequal(alpha, 1), (P << Q) | (alpha < 1)],
    grant=False,
    by="renyi_definition",
)
singular = claim(
    "egi.renyi.singular",
    "A singular part makes the divergence infinite",
    sb.implies(sb.finite(renyi(alpha, P, Q)), P << Q),
    [alpha > 1],
    grant=False,
    by="renyi_dominated",
)

mean_largest = E[esssup(r, over_x), over_y]
as_sibson = claim(
    "egi.leakage_is_sibson", "Maximal leakage is the order ∞", equal(leakage(X, Y), sibson(oo, X, Y)), grant=False
)
at_infinity = claim(
    "egi.sibson.limit_inf",
    "Sibson's information of order ∞",
    equal(sibson(oo, X, Y), log(mean_largest)),
    [joint << apart],
)
at_infinity.chain(sibson(oo, X, Y)).eq(leakage(X, Y), by=as_sibson).eq(log(mean_largest), by="leakage_identity")

printed_chain = claim(
    "egi.intro.chain",
    "The introduction's chain, as printed",
    equal(exp(leakage(X, Y)), E[log(esssup(r, over_x)), over_y])
    & equal(E[log(esssup(r, over_x)), over_y], sibson(oo, X, Y)),
    [joint << apart],
    erratum="refuted",
    note="Two exponentials are missing. Nothing later uses this chain.",
)
repaired_chain = claim(
    "egi.intro.chain.repaired",
    "The introduction's chain",
    equal(exp(leakage(X, Y)), mean_largest) & equal(mean_largest, exp(sibson(oo, X, Y))),
    [joint << apart],
)
repaired_chain.chain(exp(leakage(X, Y))).eq(mean_largest, by="leakage_identity").eq(
    exp(sibson(oo, X, Y)), by=["leakage_identity", as_sibson]
)

risk = claim(
    "egi.8", "The risk of the 0-1 loss", equal(zero_one.population(h), Pr(mistake(h, z), drawn(z, P))), tag="8"
)
risk.remark("This is the population risk. The empirical risk is the fraction of mistakes by its definition.")

B, (lam, mean) = sb.random("B"), sb.reals("lambda p")
coin = [mean >= 0, mean <= 1, sb.bernoulli(B, mean)]
uncentred = claim(
    "egi.footnote.zero_one",
    "The 0-1 loss is sub-Gaussian, by the footnote's definition",
    E[exp(lam * B)] <= exp(lam**2 / 8),
    coin,
    erratum="refuted",
    note="The definition leaves out the centring. Corollaries 4, 6 and 7 stand.",
)
centred = claim(
    "egi.footnote.zero_one.repaired",
    "The centred 0-1 loss is sub-Gaussian",
    E[exp(lam * (B - E[B]))] <= exp(lam**2 / 8),
    coin,
)
bounded = centred.have((B >= 0) & (B <= 1))
centred.have(sb.cgf(B, lam) <= lam**2 / 8, by=[sb.use("hoeffding_lemma", a=0, b=1, t=lam), bounded])
