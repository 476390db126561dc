"""Remark 1: with one ψ, the bound by single entries is never worse than the bound by the whole sample."""

from symbolic_bounds import finite, summation, use

from .learning import average, each_entry, entries, every_entry, individual, n, sampled, whole
from .lemma2 import any_level, at_infinity, below_ratio, dual, formula, inside, is_finite, non_negative, ratio, smallest
from .proposition1 import superadditive
from .stating import remark

share, limited = dual.inverse(individual), finite(whole)
remark1 = remark("bzv.rem1", "Remark 1", [*sampled, *non_negative], average(share) <= dual.inverse(whole / n))
real_terms = remark1.have(every_entry(finite(share)), given=limited, by=is_finite)
each = remark1.have(share <= ratio(individual), given=[*each_entry, *inside, limited], by=below_ratio)
at_each_slope = (
    remark1.chain(average(share), given=[*inside, limited])
    .le(average(ratio(individual)), by=[real_terms, each])
    .eq(ratio(average(individual)))
    .le(ratio(whole / n), by=superadditive)
)
usual = remark1.chain(average(share), given=limited).le(smallest(whole / n), by=at_each_slope)
usual.eq(dual.inverse(whole / n), by=formula)
exists = remark1.have(share >= 0, by=any_level)
total = remark1.have(summation(share, entries) >= 0, by=["sum_nonnegative", exists])
remark1.conclude([use("cases", on=limited), usual, total, use(at_infinity, y=whole / n)])
remark1.remark("Concavity of the inverse dual need not be assumed. Of ψ only ψ ≥ 0 is used.")
