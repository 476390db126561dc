"""Remark 1: with one ψ, the bound by single entries is never worse than the bound by the whole sample."""

from symbolic_bounds import Theorem, finite, use

from .lemma2 import below_ratio, dual, formula, inside, is_finite, non_negative, ratio, smallest
from .proposition1 import superadditive
from .setting import PAPER, average, each_entry, every_entry, individual, lam, n, sampled, whole

one_by_one = average(dual.inverse(individual))
remark1 = Theorem(
    "bzv.rem1",
    "Remark 1",
    kind="remark",
    given=[*sampled, *non_negative],
    claim=one_by_one <= dual.inverse(whole / n),
    source=PAPER,
)
bounded = remark1.have(finite(individual), given=each_entry)
real_terms = remark1.have(every_entry(finite(dual.inverse(individual))), by=[is_finite, bounded])
each = remark1.have(
    dual.inverse(individual) <= ratio(individual),
    given=[*each_entry, *inside],
    by=[use(below_ratio, y=individual, lambda_=lam), bounded],
)
at_each_slope = (
    remark1.chain(one_by_one, given=inside)
    .le(average(ratio(individual)), by=[real_terms, each])
    .eq(ratio(average(individual)), by=bounded)
    .le(ratio(whole / n), by=superadditive)
    .conclude()
)
remark1.chain(one_by_one).le(smallest(whole / n), by=at_each_slope).eq(
    dual.inverse(whole / n), by=use(formula, y=whole / n)
)
remark1.remark("Concavity of the inverse dual need not be assumed. Of ψ only ψ ≥ 0 is used.")
