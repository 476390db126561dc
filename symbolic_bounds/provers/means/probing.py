"""Equations between means or sums of matrices, from the same equations for their inner product with any matrix."""

from collections.abc import Callable, Sequence

from ...kernel.proofs import Proof
from ...kernel.rules.linear import passed_through
from ...language.binding import bind
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.terms import Term, node
from ..core.building import by_order, generalise
from .reducing import Means

Measure = Callable[[Term], Term]  # the inner product with the probe; for a number, the number itself
Links = Sequence[Proof | None]


def passed(means: Means, measure: Measure, whole: Term) -> Proof | None:
    """The measure of a finite mean or sum is the mean or sum of the measures."""
    hole = means.hole(whole)
    function, outside = expand(bind(hole, measure(hole))), measure(whole)
    finite = means.context.by_sign(node("finite", outside))
    if finite is None or outside == whole:
        return finite and by_order(node("eq", whole, whole), finite)
    return Proof("linear_map", node("eq", outside, passed_through(function, whole)), [finite], (function, whole))


def by_probe(means: Means, whole: Term, value: Term, argue: Callable[[Measure], Links]) -> Proof | None:
    """`whole = value`, for a finite value. The links lead from the mean or sum of measures to the value's measure."""
    probe = means.hole(whole)

    def measure(term: Term) -> Term:
        return expand(inner(probe, term)) if whole.sort.is_matrix else term

    finite = means.finite(value) and means.context.by_sign(node("finite", measure(value)))
    found = argue(measure) if finite else [None]
    if finite is None or not all(found):
        return None
    links = [finite, *filter(None, found)]
    if not whole.sort.is_matrix:
        return by_order(node("eq", whole, value), *links)
    each = by_order(node("eq", passed_through(bind(probe, probe), whole, probe), measure(value)), *links)
    exists = generalise(probe, Proof("sign", node("finite", each.conclusion.args[0]), [each, finite]))
    means.context.add(Proof("entrywise", node("finite", whole), [exists]), derived=True)
    first = passed(means, measure, whole)
    same = first and by_order(node("eq", measure(whole), measure(value)), first, each)
    return same and Proof("entrywise", node("eq", whole, value), [generalise(probe, same)])


def surely_by_probe(means: Means, whole: Term, value: Term, argue: Callable[[Measure], Links]) -> Proof | None:
    """The same at the random point, for a conditional mean. The links lead from its own measure."""
    probe, binder = means.hole(whole), means.place()

    def measure(term: Term) -> Term:
        return expand(inner(probe, term)) if whole.sort.is_matrix else term

    links = argue(measure)
    if not all(links):
        return None
    same = by_order(node("eq", measure(whole), measure(value)), *filter(None, links))
    surely = binder.close(same) if whole.sort.is_matrix else None
    if surely is None:
        return None if whole.sort.is_matrix else same
    claim = node("ae", binder.function(node("eq", whole, value)), *binder.range)
    return means.at_the_point(Proof("entrywise", claim, [generalise(probe, surely)]))


def measured(means: Means, measure: Measure, whole: Term) -> Proof | None:
    """Takes the measure out of a mean, or of a conditional mean."""
    binder, body = means.opened(whole)
    hole = means.hole(body)
    inside = node("E" if len(whole.args) == 2 else "condexp", binder.function(measure(body)), *whole.args[1:])
    if len(whole.args) == 3:
        means.finite_by(measured(means, measure, binder.of(body)))
    return means.combine(inside, binder, measure(hole), {body: hole})
