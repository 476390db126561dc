"""Remark 1: with one ψ, the bound by single entries is never worse than the bound by the whole sample."""

from symbolic_bounds import Theorem, equal, finite, oo, use
from symbolic_bounds import lam as function_of

from .lemma2 import any_level, at_infinity, below_ratio, dual, formula, inside, is_finite, non_negative, ratio, smallest
from .proposition1 import superadditive
from .setting import PAPER, average, each_entry, every_entry, i, individual, lam, n, sampled, whole

one_by_one = average(dual.inverse(individual))
limited = finite(whole)
remark1 = Theorem(
    "bzv.rem1",
    "Remark 1",
    kind="remark",
    given=[*sampled, *non_negative],
    claim=one_by_one <= dual.inverse(whole / n),
    grant=False,
    source=PAPER,
)
bounded = remark1.have(finite(individual), given=[*each_entry, limited])
real_terms = remark1.have(every_entry(finite(dual.inverse(individual))), given=limited, by=[is_finite, bounded])
each = remark1.have(
    dual.inverse(individual) <= ratio(individual),
    given=[*each_entry, *inside, limited],
    by=[use(below_ratio, y=individual, lambda_=lam), bounded],
)
at_each_slope = (
    remark1.chain(one_by_one, given=[*inside, limited])
    .le(average(ratio(individual)), by=[real_terms, each])
    .eq(ratio(average(individual)), by=bounded)
    .le(ratio(whole / n), by=superadditive)
    .conclude()
)
usual = (
    remark1.chain(one_by_one, given=limited)
    .le(smallest(whole / n), by=at_each_slope)
    .eq(dual.inverse(whole / n), by=use(formula, y=whole / n))
)
exists = remark1.have(dual.inverse(individual) >= 0, by=use(any_level, y=individual))
total = remark1.have(
    one_by_one.args[0] >= 0, by=[use("sum_nonnegative", u=function_of(i, dual.inverse(individual)), m=1, n=n), exists]
)
averaged = remark1.have(one_by_one >= 0, by=total)
endless = remark1.have(equal(dual.inverse(whole / n), oo), given=~limited, by=use(at_infinity, y=whole / n))
remark1.conclude([use("cases", on=limited), usual, averaged, endless])
remark1.remark("Concavity of the inverse dual need not be assumed. Of ψ only ψ ≥ 0 is used.")
