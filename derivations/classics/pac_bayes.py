"""Change of measure from the posterior to the prior, whose average is seldom large."""

import symbolic_bounds as sb
from symbolic_bounds import KL, E, Pr, Theorem, drawn, exp, finite, forall, log, summation, use

hypotheses, examples = sb.space("H"), sb.space("Z")
prior, any_law, mu = sb.distribution("P", hypotheses), sb.distribution("Q", hypotheses), sb.distribution("mu", examples)
h, z, s = sb.point("h", hypotheses), sb.point("z", examples), sb.sequence("s", examples)
loss, posterior = sb.function("ell", hypotheses, examples), sb.function("Q", s.sort, to=prior.sort)
n, i = sb.integers("n i")
lam, delta = sb.reals("lambda delta")
one, sample = drawn(z, mu), drawn(s, mu**n)
risk = sb.define("L", h, E[loss(h, z), one])
gap = sb.define("Delta", (h, s), risk(h) - summation(loss(h, s[i]), (i, 1, n)) / n)
tilt, level = exp(lam * gap(h, s)), exp(lam**2 / (8 * n))
threshold = sb.named("tau", level / delta)
average = sb.define("M", s, E[tilt, drawn(h, prior)])
setting = [n >= 1, lam > 0, delta > 0, forall((h, z), (loss(h, z) >= 0) & (loss(h, z) <= 1))]


def lemma(name, title, claim, *given):
    return Theorem(
        f"classics.pac_bayes.{name}", title, kind="lemma", given=[*setting, *given], claim=claim, grant=False
    )


def bound(Q):
    return E[gap(h, s), drawn(h, Q)] <= (KL(Q, prior) + log(1 / delta)) / lam + lam / (8 * n)


typical = lemma("typical", "The rarity of atypical samples", Pr(average(s) >= threshold, sample) <= delta)
share = lam / n * (risk(h) - loss(h, z))
each = typical.have(E[exp(share), one] <= exp(lam**2 / (8 * n**2)), by="hoeffding_lemma")
fixed = (
    typical.chain(E[tilt, sample])
    .eq(E[exp(summation(lam / n * (risk(h) - loss(h, s[i])), (i, 1, n))), sample])
    .eq(E[exp(share), one] ** n, by="sample_independence")
    .le(exp(lam**2 / (8 * n**2)) ** n, by=each)
    .eq(level)
    .conclude()
)
mean = (
    typical.chain(E[average(s), sample])
    .eq(E[tilt, drawn((h, s), prior * mu**n)], by="tonelli")
    .eq(E[E[tilt, sample], drawn(h, prior)], by="tonelli_swapped")
    .le(level, by=fixed)
    .conclude()
)
(
    typical.chain(Pr(average(s) >= threshold, sample))
    .le(E[average(s), sample] / threshold, by="markov")
    .le(delta, by=mean)
)

usual, mean_gap = average(s) < threshold, E[gap(h, s), drawn(h, any_law)]
bounded = lemma("bounded", "The integrability of the gap", finite(mean_gap))
small = bounded.have(abs(gap(h, s)) <= 1)
bounded.conclude([small, use("dominated_integrable", f=sb.lam(h, gap(h, s)), g=sb.lam(h, 1), P=any_law)])

every = lemma("posteriors", "The bound for every posterior on a typical sample", bound(any_law), usual)
moved = (
    every.chain(lam * mean_gap)
    .eq(E[lam * gap(h, s), drawn(h, any_law)], by=bounded)
    .le(KL(any_law, prior) + log(average(s)), by=[bounded, use("donsker_varadhan", P=any_law, Q=prior)])
    .le(KL(any_law, prior) + log(threshold))
)
every.conclude([bounded, moved, use("cases", on=finite(KL(any_law, prior)))])

pac_bayes = Theorem(
    "classics.pac_bayes",
    "The PAC-Bayes bound",
    given=setting,
    claim=Pr(bound(posterior(s)), sample) >= 1 - delta,
    grant=False,
)
holds, fails = bound(posterior(s)), average(s) >= threshold
exists = pac_bayes.have(forall(s, finite(holds) & finite(fails)), by=bounded)
below = pac_bayes.have(usual, given=~fails, by="contradiction")
on_typical = pac_bayes.have(holds, given=~fails, by=[use("directly"), below, use(every, Q=posterior(s))])
(
    pac_bayes.chain(Pr(holds, sample))
    .ge(
        1 - Pr(fails, sample),
        by=[use("exceptional_event", C=sb.lam(s, holds), D=sb.lam(s, fails), P=mu**n), exists, on_typical],
    )
    .ge(1 - delta, by=typical)
)
pac_bayes.remark(
    "Q(s) is any posterior, chosen in any way from the sample; its divergence may be infinite. "
    "The typical samples do not depend on Q, so on them the bound holds for all posteriors at once."
)
