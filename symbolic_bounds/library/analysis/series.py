"""Finite sums, products and extremes, by induction from their recursions; and infinite series."""

from typing import Any

from ...kernel.axioms.declaring import RUDIN
from ...kernel.axioms.sums import c, each, high, i, j, low, series, total, u, v, w, x
from ...language import notation as n
from ...language.notation import equal, exp, finite, forall, log, oo
from ...language.sorts import INTEGER, VALUE
from ...language.terms import Term, node
from ...language.theorems import use
from ..declaring import Lemma

_INDUCTION = use("induction", on=high)


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str, **options: Any) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=RUDIN, intuition=intuition, **options)


def _inductive(name: str, title: str, given: list[Term], claim: Term, intuition: str) -> Lemma:
    """A claim that holds for an empty range too, whatever its ends."""
    lemma = _lemma(name, title, given, claim, intuition)
    longer = lemma.have(claim, given=[low <= high + 1], by=_INDUCTION)
    lemma.conclude([use("cases", on=low <= high + 1), longer])
    return lemma


def _product(body: Term) -> Term:
    return n.product(body, (i, low, high))


each_finite = each(finite(u(i)))

power_abs = _lemma(
    "power_abs",
    "the size of a power",
    [high >= 0],
    equal(abs(x**high), abs(x) ** high),
    "The size of a product is the product of the sizes.",
    by=_INDUCTION,
)
telescoping = _lemma(
    "sum_telescoping",
    "telescoping",
    [low <= high + 1, finite(v(low)), each_finite, each(equal(u(i), v(i + 1) - v(i)))],
    equal(total(u(i)), v(high + 1) - v(low)),
    "All but the two outer values cancel.",
    by=_INDUCTION,
)
split = _lemma(
    "sum_split",
    "splitting the sum",
    [low <= j + 1, j <= high, each_finite],
    equal(total(u(i)), total(u(i), end=j) + total(u(i), start=j + 1)),
    "The range is cut in two.",
    by=_INDUCTION,
)
shift = _lemma(
    "sum_shift",
    "renumbering the sum",
    [low <= high + 1, each(finite(u(i + j)))],
    node("same", total(u(i + j)), total(u(i), low + j, high + j)),
    "The terms stay the same.",
    by=_INDUCTION,
)
longer = _lemma(
    "sum_longer",
    "adding non-negative terms",
    [low <= j + 1, j <= high, each_finite, forall(i, u(i) >= 0, where=[j < i, i <= high])],
    total(u(i), end=j) <= total(u(i)),
    "More terms give more.",
    by=use("sum_split", u=u, m=low, j=j, n=high),
)
term = _lemma(
    "sum_term",
    "the fact that a sum of non-negative terms bounds each of them",
    [low <= j, j <= high, each_finite, each(u(i) >= 0)],
    u(j) <= total(u(i)),
    "The other terms only add to it.",
    by=use("induction", on=high, start=j),
)
positive = _lemma(
    "sum_positive",
    "a sum of positive terms",
    [low <= high, each_finite, each(u(i) > 0)],
    total(u(i)) > 0,
    "It is at least its first term.",
    by=use("sum_term", u=u, m=low, j=low, n=high),
)
triangle = _inductive(
    "sum_triangle",
    "the triangle inequality (for a sum)",
    [each_finite],
    abs(total(u(i))) <= total(abs(u(i))),
    "Cancellation can only shrink a sum.",
)
cauchy_schwarz = _inductive(
    "cauchy_schwarz_sum",
    "the Cauchy–Schwarz inequality (for sums)",
    [each(finite(u(i)) & finite(v(i)) & finite(w(i))), each((v(i) >= 0) & (w(i) >= 0) & (u(i) ** 2 <= v(i) * w(i)))],
    total(u(i)) ** 2 <= total(v(i)) * total(w(i)),
    "A sum of geometric means is at most the geometric mean of the sums.",
)

k, first, last = n.integers("k p q")
table = n.function("t", INTEGER, INTEGER, to=VALUE)


def _columns(body: Term) -> Term:
    return n.summation(body, (k, first, last))


def _finite_table(end: Term) -> list[Term]:
    return [first <= last + 1, each(forall(k, finite(table(i, k)), where=[first <= k, k <= last]), end)]


shorter = _columns(total(table(i, k), end=j)) + _columns(table(j + 1, k))
row = _lemma(
    "sum_last_row",
    "the last row of a double sum",
    [low <= j + 1, *_finite_table(j + 1)],
    equal(_columns(total(table(i, k), end=j + 1)), shorter),
    "Each column gains one term.",
)
grown = total(table(i, k), end=j) + table(j + 1, k)
column = row.have(equal(total(table(i, k), end=j + 1), grown), given=[first <= k, k <= last])
row.chain(_columns(total(table(i, k), end=j + 1))).eq(_columns(grown), by=column).eq(shorter)
exchange = _lemma(
    "sum_exchange",
    "exchanging two sums",
    [low <= high + 1, *_finite_table(high)],
    equal(total(_columns(table(i, k))), _columns(total(table(i, k)))),
    "A table can be added up by rows or by columns.",
    by=[_INDUCTION, use("sum_last_row", t=table, m=low, p=first, q=last)],
)

product_finite = _inductive(
    "product_finite", "a finite product", [each_finite], finite(_product(u(i))), "Finitely many reals have a product."
)
product_nonnegative = _inductive(
    "product_nonnegative",
    "a product of non-negative factors",
    [each_finite, each(u(i) >= 0)],
    _product(u(i)) >= 0,
    "No factor changes the sign.",
)
product_positive = _inductive(
    "product_positive",
    "a product of positive factors",
    [each_finite, each(u(i) > 0)],
    _product(u(i)) > 0,
    "No factor changes the sign.",
)
product_constant = _lemma(
    "product_constant",
    "counting equal factors",
    [low <= high],
    equal(_product(c), c ** (high - low + 1)),
    "A product of equal factors is a power.",
    by=_INDUCTION,
)
product_monotone = _inductive(
    "product_monotone",
    "a bound on each factor",
    [each(finite(u(i)) & finite(v(i))), each((u(i) >= 0) & (u(i) <= v(i)))],
    _product(u(i)) <= _product(v(i)),
    "Larger non-negative factors have a larger product.",
)
product_congruence = _inductive(
    "product_congruence",
    "equality of each factor",
    [each(finite(u(i)) & finite(v(i))), each(n.equal(u(i), v(i)))],
    n.equal(_product(u(i)), _product(v(i))),
    "Only the factors in its range matter to a product.",
)
product_logarithms = _inductive(
    "product_logarithms",
    "a product as a sum of logarithms",
    [each_finite, each(u(i) > 0)],
    equal(_product(u(i)), exp(total(log(u(i))))),
    "The exponential turns sums into products.",
)

max_term = _lemma(
    "max_over_term",
    "the fact that a maximum bounds each term",
    [low <= j, j <= high, each_finite],
    u(j) <= n.max_over(u(i), (i, low, high)),
    "Later terms can only raise it.",
    by=[use("cases", on=low < j), use("induction", on=high, start=j)],
)
min_term = _lemma(
    "min_over_term",
    "the fact that a minimum bounds each term",
    [low <= j, j <= high, each_finite],
    n.min_over(u(i), (i, low, high)) <= u(j),
    "Later terms can only lower it.",
    by=[use("cases", on=low < j), use("induction", on=high, start=j)],
)

partial = _lemma(
    "series_partial",
    "a partial sum of non-negative terms",
    [low <= high + 1, n.defined(series(u(i))), each(u(i) >= 0, oo)],
    total(u(i)) <= series(u(i)),
    "The partial sums rise to their limit.",
)
rising = partial.have(forall(j >= high, total(u(i)) <= total(u(i), end=j)), by="sum_longer")
partial.conclude(use("series_lower", u=u, m=low, n=high, g=n.lam(x, total(u(i))), a=total(u(i))))
strict = _lemma(
    "series_partial_strict",
    "a partial sum of positive terms",
    [low <= high + 1, n.defined(series(u(i))), each(u(i) > 0, oo)],
    total(u(i)) < series(u(i)),
    "The next term already raises it.",
)
strict.chain(total(u(i))).lt(total(u(i), end=high + 1)).le(series(u(i)), by="series_partial")

monotone = _lemma(
    "series_monotone",
    "a termwise bound (for series)",
    [n.defined(series(u(i))), n.defined(series(v(i))), each(u(i) <= v(i), oo)],
    series(u(i)) <= series(v(i)),
    "The differences have a non-negative sum.",
)
margin = series(v(i) - u(i))
linear = monotone.have(
    equal(margin, series(v(i)) - series(u(i))), by=use("series_linear", u=v, v=u, w=margin.args[0], c=1, d=-1, m=low)
)
monotone.have(margin >= 0, by=[linear, use("series_partial", u=margin.args[0], m=low, n=low - 1)])
