"""Finite sums whose terms are selected by a label: grouping by the label, and renumbering by a permutation."""

from ...kernel.axioms.declaring import RUDIN
from ...language import notation as n
from ...language.notation import equal, finite, forall, indicator, summation
from ...language.sorts import INTEGER, VALUE
from ...language.terms import ONE, Term, TermLike, node
from ...language.theorems import use
from ..declaring import Lemma

i, t, k, low, high, size = n.integers("i t k m T n")
label, a = n.sequence("u", INTEGER), n.function("a", INTEGER, to=VALUE)
f = n.function("f", to=VALUE)
labels, in_range, is_label = (i, 1, size), [low <= t, t <= high], [1 <= i, i <= size]


def selected(body: TermLike, end: TermLike = high) -> Term:
    return summation(indicator(equal(label[t], i)) * body, (t, low, end))


def count(end: TermLike = high) -> Term:
    return summation(indicator(equal(label[t], i)), (t, low, end))


def each(claim: Term) -> Term:
    return forall(t, claim, where=in_range)


holds = n.event("C", INTEGER)
stepwise = Lemma(
    "stepwise",
    "induction over a range",
    given=[low <= high + 1, holds(low - 1), forall(t, holds(t), where=[*in_range, holds(t - 1)])],
    claim=holds(high),
    source=RUDIN,
    intuition="What holds before the first step, and is kept by each, holds after the last.",
)
_forth = stepwise.have(holds(k + 1), given=[low <= k + 1, k + 1 <= high, holds(k)])
_every = stepwise.have(holds(k), given=[low - 1 <= k, k <= high], by=[use("induction", on=k, start=low - 1), _forth])
stepwise.conclude(use(_every, k=high))

labelled = each((1 <= label[t]) & (label[t] <= size))
grouping = Lemma(
    "grouping",
    "grouping the terms by their labels",
    given=[size >= 0, low <= high + 1, labelled, each(finite(a(t)))],
    claim=equal(summation(selected(a(t)), labels), summation(a(t), (t, low, high))),
    source=RUDIN,
    intuition="Each term is in exactly one group.",
)
_cell = indicator(equal(label[t], i)) * a(t)
_column = (
    grouping.chain(summation(_cell, labels), given=in_range)
    .eq(indicator(equal(label[t], label[t])) * a(t), by=use("sum_single", u=n.lam(i, _cell), m=1, n=size, j=label[t]))
    .eq(a(t))
    .conclude()
)
(
    grouping.chain(summation(selected(a(t)), labels))
    .eq(
        summation(summation(_cell, labels), (t, low, high)),
        by=use("sum_exchange", t=n.lam(i, n.lam(t, _cell)), m=1, n=size, p=low, q=high),
    )
    .eq(summation(a(t), (t, low, high)), by=_column)
)

unselected = Lemma(
    "selection_empty",
    "a selection of no terms",
    given=[each(finite(a(t))), equal(count(), 0)],
    claim=equal(selected(a(t)), 0),
    source=RUDIN,
    intuition="Indicators that add up to zero are all zero.",
)
_flag = indicator(equal(label[t], i))
_below = unselected.have(_flag <= count(), given=in_range, by=use("sum_term", u=n.lam(t, _flag), m=low, n=high, j=t))
_vanishes = unselected.have(equal(_cell, 0), given=in_range, by=_below)
unselected.chain(selected(a(t))).eq(summation(0, (t, low, high)), by=_vanishes).eq(0)

_regular = each(finite(a(t)) & finite(f(a(t))))
single = Lemma(
    "selection_single",
    "a selection of one term",
    given=[low <= high + 1, _regular, equal(count(), 1)],
    claim=equal(f(selected(a(t))), selected(f(a(t)))),
    source=RUDIN,
    intuition="Both sides are the function's value at the one term that is selected.",
)
_hit = equal(label[k], i)
_step = [low <= k, k <= high]


def _so_far(end: TermLike) -> Term:
    return n.implies(equal(count(end), 1), equal(f(selected(a(t), end)), selected(f(a(t)), end)))


_peeled = [
    single.have(
        equal(summation(body, (t, low, k)), summation(body, (t, low, k - 1)) + n.lam(t, body)(k)),
        given=_step,
        by=use("sum_last", u=n.lam(t, body), m=low, j=k - 1, n=k),
    )
    for body in (_flag, _cell, _flag * f(a(t)))
]
_same = equal(f(selected(a(t), k)), selected(f(a(t)), k))
_now = [*_step, equal(count(k), 1), _hit]
_first = single.have(equal(count(k - 1), 0), given=_now, by=["directly", _peeled[0]])
_values = [
    single.have(
        equal(selected(value(t), k), value(k)),
        given=_now,
        by=["directly", _first, use(unselected.id, u=label, i=i, a=value, m=low, T=k - 1), last],
    )
    for value, last in zip((a, n.lam(t, f(a(t)))), _peeled[1:], strict=True)
]
_found = single.have(_same, given=_now, by=_values)
_before = [*_step, _so_far(k - 1), equal(count(k), 1), ~_hit]
_earlier = single.have(equal(count(k - 1), 1), given=_before, by=["directly", _peeled[0]])
_kept = [
    single.have(equal(selected(body, k), selected(body, k - 1)), given=_before, by=["directly", last])
    for body, last in zip((a(t), f(a(t))), _peeled[1:], strict=True)
]
_old = single.have(_so_far(k - 1).args[1], given=_before, by=_earlier)
_passed = single.have(_same, given=_before, by=["directly", _old, *_kept])
_either = single.have(_same, given=_before[:-1], by=[use("cases", on=_hit), _found, _passed])
_onward = single.have(forall(k, _so_far(k), where=[*_step, _so_far(k - 1)]), by=_either)
_start = single.have(_so_far(low - 1))
_end = single.have(_so_far(high), by=[use("stepwise", C=n.lam(k, _so_far(k)), m=low, T=high), _onward, _start])

permutation = Lemma(
    "permuted_sum",
    "renumbering by a permutation",
    given=[size >= 0, low <= high + 1, labelled, _regular, forall(i, equal(count(), 1), where=is_label)],
    claim=equal(summation(f(selected(a(t))), labels), summation(f(a(t)), (t, low, high))),
    source=RUDIN,
    intuition="When each label is used once, going through the labels goes through the terms in another order.",
)
_only = permutation.have(
    equal(f(selected(a(t))), selected(f(a(t)))),
    given=is_label,
    by=use(single.id, f=f, a=a, u=label, i=i, m=low, T=high),
)
(
    permutation.chain(summation(f(selected(a(t))), labels))
    .eq(summation(selected(f(a(t))), labels), by=_only)
    .eq(summation(f(a(t)), (t, low, high)), by=use(grouping.id, a=n.lam(t, f(a(t))), u=label, n=size, m=low, T=high))
)

K, j = n.integers("K j")


def _up_to(end: TermLike) -> Term:
    return summation(a(t), (t, 1, end))


def _block(number: Term) -> Term:
    return summation(a(t), (t, size * number + 1, size * (number + 1)))


def _in_blocks(last: Term) -> Term:
    return equal(_up_to(size * (last + 1)), _up_to(size) + summation(_block(j), (j, 1, last)))


blocks = Lemma(
    "blockwise_sum",
    "cutting a sum into blocks",
    given=[size >= 1, K >= 1, forall(t, finite(a(t)), where=[1 <= t, t <= size * K])],
    claim=equal(_up_to(size * K), _up_to(size) + summation(_block(j), (j, 1, K - 1))),
    source=RUDIN,
    intuition="The first n terms are followed by K − 1 more blocks of n.",
)
_later = [1 <= k, k <= K - 1]
_inside = blocks.have(forall(t, finite(a(t)), where=[1 <= t, t <= size * (k + 1)]), given=_later)
_real = blocks.have(finite(_block(k)), given=_later)
_cut = blocks.have(
    equal(_up_to(size * (k + 1)), _up_to(size * k) + _block(k)),
    given=_later,
    by=[use("sum_split", u=a, m=1, j=size * k, n=size * (k + 1)), _inside],
)
_earlier_blocks = blocks.have(
    equal(_up_to(size * k), _up_to(size) + summation(_block(j), (j, 1, k - 1))), given=[*_later, _in_blocks(k - 1)]
)
_last_block = blocks.have(
    node("same", summation(_block(j), (j, 1, k)), summation(_block(j), (j, 1, k - 1)) + _block(k)),
    given=_later,
    by=use("sum_last", u=n.lam(j, _block(j)), m=1, j=k - 1, n=k),
)
_grown = blocks.have(
    _in_blocks(k), given=[*_later, _in_blocks(k - 1)], by=["directly", _cut, _earlier_blocks, _last_block, _real]
)
_growing = blocks.have(forall(k, _in_blocks(k), where=[*_later, _in_blocks(k - 1)]), by=_grown)
_plain = blocks.have(equal(_up_to(size), _up_to(size) + summation(_block(j), (j, 1, ONE - 1))))
_opening = blocks.have(_in_blocks(ONE - 1), by=_plain)
blocks.have(_in_blocks(K - 1), by=[use(stepwise.id, C=n.lam(k, _in_blocks(k)), m=1, T=K - 1), _opening, _growing])
