"""Change of measure from the posterior to the prior, on a sample where the prior's average is not large."""

import symbolic_bounds as sb
from symbolic_bounds import KL, E, Pr, Theorem, drawn, exp, forall, log, use

hypotheses, samples = sb.space("H"), sb.space("S")
prior, D = sb.distribution("P", hypotheses), sb.distribution("D", samples)
posterior = sb.distribution("Q", hypotheses)
h, s, gap = sb.point("h", hypotheses), sb.point("s", samples), sb.function("Delta", hypotheses, samples)
lam, v, delta = sb.reals("lambda v delta")
tilt, level = exp(lam * gap(h, s)), exp(lam**2 * v / 2)
average = sb.define("M", s, E[tilt, drawn(h, prior)])

typical = Theorem(
    "classics.pac_bayes.typical",
    "Most samples are typical",
    kind="lemma",
    given=[delta > 0, forall(h, E[tilt, drawn(s, D)] <= level)],
    claim=Pr(average(s) >= level / delta, drawn(s, D)) <= delta,
)
mean = (
    typical.chain(E[average(s), drawn(s, D)])
    .eq(E[tilt, drawn((h, s), prior * D)], by="tonelli")
    .eq(E[E[tilt, drawn(s, D)], drawn(h, prior)], by="tonelli_swapped")
    .le(E[level, drawn(h, prior)])
    .eq(level)
)
(
    typical.chain(Pr(average(s) >= level / delta, drawn(s, D)))
    .le(E[average(s), drawn(s, D)] / (level / delta), by="markov")
    .le(delta, by=mean)
)

pac_bayes = Theorem(
    "classics.pac_bayes",
    "A PAC-Bayes bound",
    given=[lam > 0, delta > 0, average(s) < level / delta],
    claim=E[gap(h, s), drawn(h, posterior)] <= (KL(posterior, prior) + log(1 / delta)) / lam + lam * v / 2,
)
(
    pac_bayes.chain(lam * E[gap(h, s), drawn(h, posterior)])
    .eq(E[lam * gap(h, s), drawn(h, posterior)])
    .le(KL(posterior, prior) + log(average(s)), by=use("donsker_varadhan", P=posterior, Q=prior))
    .le(KL(posterior, prior) + log(level / delta))
)
pac_bayes.remark("By the lemma, the hypothesis on s holds with probability at least 1 − δ, and it does not mention Q.")
