"""Averages of finitely many expectations, and bounds proved by conditioning on an independent variable."""

from ...kernel.axioms.declaring import KALLENBERG
from ...language import notation as n
from ...language.notation import E, almost_surely, drawn, equal, finite, forall, independent, law, summation
from ...language.sorts import INTEGER, VALUE, space
from ...language.terms import Term, node
from ...language.theorems import use
from ..declaring import Lemma

A, B = space("A"), space("B")
U, X, x, y = n.random("U", A), n.random("X", B), n.point("u", A), n.point("y", B)
P, c, (i, size) = n.distribution("P", A), n.extended("c"), n.integers("i n")
family, g = n.function("f", INTEGER, A, to=VALUE), n.function("g", A, to=VALUE)
each_index = [1 <= i, i <= size]


def average(term: Term) -> Term:
    return summation(term, (i, 1, size)) / size


def each(claim: Term) -> Term:
    return forall(i, claim, where=each_index)


def mean(term: Term, under: Term = P) -> Term:
    return E[term, drawn(x, under)]


capped = Lemma(
    "capped_mean",
    "monotonicity of expectation (below a constant)",
    given=[almost_surely(g(x) <= c, drawn(x, P)), almost_surely(g(x) >= 0, drawn(x, P)), n.defined(c)],
    claim=mean(g(x)) <= c,
    source=KALLENBERG,
    intuition="An average is no larger than a bound on all its values.",
)
capped.chain(mean(g(x))).le(mean(c), by="expectation_monotone").eq(c, by="expectation_constant")

exchange = Lemma(
    "average_exchange",
    "linearity of expectation (for an average)",
    given=[size >= 1, each(finite(mean(family(i, x))))],
    claim=equal(mean(average(family(i, x))), average(mean(family(i, x)))),
    source=KALLENBERG,
    intuition="An average of finitely many terms and an expectation can be taken in either order.",
)
exchange.have(
    equal(mean(summation(family(i, x), (i, 1, size))), summation(mean(family(i, x)), (i, 1, size))),
    by="linearity_family",
)

_gap = g(x) - family(i, x)
difference = Lemma(
    "average_difference",
    "linearity of expectation (for a difference from an average)",
    given=[size >= 1, forall(x, finite(g(x))), forall(x, each(finite(family(i, x)))), each(finite(mean(_gap)))],
    claim=equal(mean(g(x) - average(family(i, x))), average(mean(_gap))),
    source=KALLENBERG,
    intuition="Only the differences need to have means.",
)
_inside = difference.have(equal(g(x) - average(family(i, x)), average(_gap)))
_swapped = difference.have(
    equal(mean(average(_gap)), average(mean(_gap))), by=use(exchange.id, f=n.lam(i, n.lam(x, _gap)), P=P, n=size)
)
difference.have(equal(mean(g(x) - average(family(i, x))), mean(average(_gap))), by=[_inside, _swapped])

f = n.function("f", A, B, to=VALUE)
_frozen, _over_law = E[f(x, X)], E[f(x, y), drawn(y, law(X))]
frozen = Lemma(
    "frozen_integrable",
    "conditioning on an independent variable",
    given=[independent(U, X), finite(E[f(U, X)])],
    claim=equal(E[f(U, X)], mean(_frozen, law(U))),
    source=KALLENBERG,
    intuition="Hold the first variable fixed while averaging over the second, whose law it does not change.",
)
_joint = frozen.have(equal(law(U, X), law(U) * law(X)), by="independence_law")
_image = frozen.have(equal(E[f(U, X)], E[f(x, y), drawn((x, y), law(U, X))]), by="pushforward")
_product = frozen.have(equal(E[f(U, X)], E[f(x, y), drawn((x, y), law(U) * law(X))]), by=[_joint, _image])
frozen.have(forall(x, node("same", _over_law, _frozen)), by="pushforward")
frozen.have(equal(E[f(U, X)], mean(_over_law, law(U))), by=[_product, "tonelli_swapped"])
frozen.conclude(use("expectation_congruence", f=n.lam(x, _over_law), g=n.lam(x, _frozen), P=law(U)))

terms, bound = n.function("f", INTEGER, A, B, to=VALUE), n.function("b", INTEGER, A, to=VALUE)
_whole, _part, _law = E[terms(i, U, X)], E[terms(i, x, X)], law(U)
bounded = Lemma(
    "frozen_bound",
    "conditioning on an independent variable (for a bound)",
    given=[
        size >= 1,
        independent(U, X),
        each(finite(_whole)),
        forall(x, each(bound(i, x) >= 0)),
        forall((x, i), abs(_part) <= bound(i, x), where=[*each_index, finite(_part)]),
    ],
    claim=abs(average(_whole)) <= mean(average(bound(i, x)), _law),
    source=KALLENBERG,
    intuition="Bounds that hold at each value of an independent variable can be averaged over it.",
)
_each = bounded.have(
    equal(_whole, mean(_part, _law)),
    given=each_index,
    by=use(frozen.id, U=U, X=X, f=n.lam(x, n.lam(y, terms(i, x, y)))),
)
_means = bounded.have(each(finite(mean(_part, _law))), by=_each)
_one = bounded.have(almost_surely(finite(_part), drawn(x, _law)), given=each_index, by=[_each, "integrable_finite"])
_ones = bounded.have(each(_one.claim), by=_one)
_all = bounded.have(
    almost_surely(each(finite(_part)), drawn(x, _law)),
    by=[use("surely_every", C=n.lam(i, n.lam(x, finite(_part))), R=n.lam(i, (1 <= i) & (i <= size)), P=_law), _ones],
)
_pointwise = (
    bounded.chain(abs(average(_part)), given=each(finite(_part)))
    .le(average(abs(_part)), by="sum_triangle")
    .le(average(bound(i, x)))
    .conclude()
)
_inner, _outer = mean(average(_part), _law), average(mean(_part, _law))
_exchanged = bounded.have(
    equal(_inner, _outer), by=[use(exchange.id, f=n.lam(i, n.lam(x, _part)), P=_law, n=size), _means]
)
_outside = bounded.have(finite(_outer), by=_means)
_real = bounded.have(finite(_inner), by=[_exchanged, _outside])
_size = bounded.have(
    mean(abs(average(_part)), _law) < n.oo, by=[use("integrable", f=n.lam(x, average(_part)), P=_law), _real]
)
(
    bounded.chain(abs(average(_whole)))
    .eq(abs(_outer), by=_each)
    .eq(abs(_inner), by=["directly", _exchanged, _real, _outside])
    .le(mean(abs(average(_part)), _law), by=["jensen_abs", _real, _size])
    .le(mean(average(bound(i, x)), _law), by=[_pointwise, _all])
)
