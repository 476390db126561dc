"""Finite sums over other ranges: a wider one, the reversed one, and a triangle by its columns."""

from ...kernel.axioms.declaring import RUDIN
from ...kernel.axioms.sums import each, high, i, j, low, total, u
from ...language import notation as n
from ...language.notation import equal, finite, forall, if_else, summation
from ...language.sorts import INTEGER, VALUE, function_sort
from ...language.terms import variable
from ...language.theorems import use
from ..declaring import Lemma

k, p, q, d = n.integers("k p q d")
t = variable("t", function_sort(INTEGER, function_sort(INTEGER, VALUE)))

_inside = if_else((low <= i) & (i <= high), u(i), 0)
widened = Lemma(
    "sum_widened",
    "adding terms that are zero",
    given=[p <= low, high <= q, each(finite(u(i)))],
    claim=equal(total(u(i)), total(_inside, p, q)),
    source=RUDIN,
    intuition="Outside the old range the terms are zero.",
)
_terms = n.lam(i, _inside)
_none = widened.have(equal(0, total(_inside, p, q)), given=[high < low], by=use("sum_zero", u=_terms, m=p, n=q))
_empty = widened.have(widened.claim, given=[high < low], by=[_none, use("sum_base")])
_parts = [
    widened.have(claim, given=[low <= high], by=reason)
    for claim, reason in (
        (
            equal(total(_inside, p, q), total(_inside, p, high) + total(_inside, high + 1, q)),
            use("sum_split", u=_terms, m=p, j=high, n=q),
        ),
        (
            equal(total(_inside, p, high), total(_inside, p, low - 1) + total(_inside, low - 1 + 1, high)),
            use("sum_split", u=_terms, m=p, j=low - 1, n=high),
        ),
        (equal(0, total(_inside, high + 1, q)), use("sum_zero", u=_terms, m=high + 1, n=q)),
        (equal(0, total(_inside, p, low - 1)), use("sum_zero", u=_terms, m=p, n=low - 1)),
        (equal(total(_inside, low - 1 + 1, high), total(_inside)), ()),
        (equal(total(_inside), total(u(i))), ()),
    )
]
_some = widened.have(widened.claim, given=[low <= high], by=["directly", *_parts])
widened.conclude([use("cases", on=low <= high), _some, _empty])

reflected = Lemma(
    "sum_reflected",
    "reversing the order of the terms",
    given=[low <= high + 1, forall(i, finite(u(i)), where=[j - high <= i, i <= j - low])],
    claim=equal(total(u(j - i)), total(u(i), j - high, j - low)),
    source=RUDIN,
    intuition="The same terms are added from the other end.",
)
_next = [low <= k + 1, k + 1 <= high]
_first = reflected.have(
    equal(total(u(i), j - (k + 1), j - low), u(j - (k + 1)) + total(u(i), j - k, j - low)), given=_next
)
_up_to = equal(total(u(j - i), low, k), total(u(i), j - k, j - low))
_onwards = reflected.have(
    n.lam(k, _up_to)(k + 1),
    given=[*_next, _up_to],
    by=[_first, use("sum_last", u=n.lam(i, u(j - i)), m=low, j=k, n=k + 1)],
)
_every = reflected.have(_up_to, given=[low - 1 <= k, k <= high], by=[use("induction", on=k, start=low - 1), _onwards])
reflected.conclude(use(_every, k=high))

_cell, _rows, _columns = t(i)(k), (i, low, high), (k, p, high + d)
triangular = Lemma(
    "sum_triangular",
    "summing a triangle by its columns",
    given=[low + d <= p, p <= high + d + 1, each(forall(k, finite(_cell), where=[p <= k, k <= i + d]))],
    claim=equal(
        summation(summation(_cell, (k, p, i + d)), _rows), summation(summation(_cell, (i, k - d, high)), _columns)
    ),
    source=RUDIN,
    intuition="Each pair of indices is counted once in either order.",
)
_padded = if_else((p <= k) & (k <= i + d), _cell, 0)
_row = triangular.have(
    equal(summation(_cell, (k, p, i + d)), summation(_padded, _columns)),
    given=[low <= i, i <= high],
    by=use("sum_widened", u=n.lam(k, _cell), m=p, n=i + d, p=p, q=high + d),
)
_column = (
    triangular.chain(summation(_padded, _rows), given=[p <= k, k <= high + d])
    .eq(summation(if_else((k - d <= i) & (i <= high), _cell, 0), _rows))
    .eq(
        summation(_cell, (i, k - d, high)),
        by=use("sum_widened", u=n.lam(i, _cell), m=k - d, n=high, p=low, q=high),
    )
    .conclude()
)
(
    triangular.chain(triangular.claim.args[0])
    .eq(summation(summation(_padded, _columns), _rows), by=_row)
    .eq(
        summation(summation(_padded, _rows), _columns),
        by=use("sum_exchange", t=n.lam(i, n.lam(k, _padded)), m=low, n=high, p=p, q=high + d),
    )
    .eq(triangular.claim.args[1], by=_column)
)
