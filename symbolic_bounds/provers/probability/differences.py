"""McDiarmid's inequality, for a function of an independent sample whose differences a hypothesis bounds."""

from collections.abc import Iterator
from typing import NamedTuple

from ...kernel.proofs import Proof
from ...language.binding import bind, open_binder, replace
from ...language.definitions import expand
from ...language.sorts import INTEGER, REAL
from ...language.terms import BASE, ONE, ZERO, Term, conjuncts, node
from ..core.binders import Binder, opened
from ..core.building import by_logic, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from ..scalar.differentiation import derivative_term
from .generating import tidy
from .tail_bounds import added_up, chance_of, included, one_sided


class Differences(NamedTuple):
    statistic: Term  # a function of a sequence
    ranges: Term  # a function of the index


def _stated(context: Context) -> Iterator[Differences]:
    """The hypotheses that compare a function of a sequence with its value after one entry is changed."""
    for fact in context.search.hypotheses:
        points: list[Term] = []
        while fact.op in ("forall", "implies"):
            if fact.op == "implies":
                fact = fact.args[1]
            else:
                point, fact = open_binder(fact.args[0], [*points, *fact.free])
                points.append(point)
        sequences = [point for point in points if point.sort.kind == "function"]
        indices = [point for point in points if point.sort == INTEGER]
        if fact.op != "le" or len(sequences) != 1 or len(indices) != 1:
            continue
        (s,), (index,), (change, bound) = sequences, indices, fact.args
        change = change.args[0] if change.op == "abs" else change
        if change.op == "add" and change.args[1].op == "neg" and bound.free & set(points) <= {index}:
            for value in (change.args[0], change.args[1].args[0]):
                if value.free & set(points) == {s}:
                    yield Differences(bind(s, value), bind(index, bound))


def _samples(binder: Binder) -> Iterator[tuple[Cite, Term, dict[str, Term]]]:
    """The fact that applies under this law, the sample at the binder's point, and the fact's names for it."""
    (law,) = binder.range
    if law.op == "power_law":
        yield Cite.mcdiarmid_tails, binder.point, {"P": law.args[0], "n": law.args[1]}
    for fact in list(binder.outer.known) if law == BASE else ():
        if fact.op == "iid":
            family, size = fact.args
            yield Cite.mcdiarmid_iid, binder.at(family)[ONE:size], {"S": family, "n": size}


def _side(binder: Binder, event: Term, value: Term, name: Cite, names: dict[str, Term]) -> Proof | None:
    """A bound for an event that puts a multiple of the value beyond a threshold."""
    context, x = binder.outer, binder.outer.fresh("x", REAL)
    margin = replace(expand(event.args[1] - event.args[0]), {value: x}) if event.op in ("le", "lt") else None
    slope = None if margin is None or binder.point in margin.free else derivative_term(margin, x)
    if margin is None or slope is None or x in (slope := tidy(slope)).free:
        return None
    is_upper = context.prove(slope > 0, ROUTINE) is not None
    if not is_upper and context.prove(slope < 0, ROUTINE) is None:
        return None
    if (centred := context.use(name, SEARCH, **names, t=ZERO)) is None:
        return None
    context.add(by_logic(node("finite", binder.of(value)), centred))
    distance = tidy(expand(replace(margin, {x: binder.of(value)}) / (-slope if is_upper else slope)))
    tails = context.use(name, SEARCH, **names, t=distance)
    if tails is None:
        return None
    _, above, below = conjuncts(tails.conclusion)
    return included(binder, event, by_logic(above if is_upper else below, tails))


def _bound(binder: Binder, event: Term, value: Term, name: Cite, names: dict[str, Term]) -> Proof | None:
    shown = []
    for side in one_sided(event, binder.point):
        if (proof := _side(binder, side, value, name, names)) is None:
            return None
        shown.append(proof)
    return added_up(binder.outer, chance_of(binder, event), shown)


def bounded_differences(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for statistic, ranges in _stated(context):
        for _, binder, body in opened(context, ours):
            if body.op != "indicator":
                continue
            for name, sample, names in _samples(binder):
                if sample.sort != statistic.sort.domain or (value := expand(statistic(sample))) not in surface(body):
                    continue
                index, bound = open_binder(ranges, names["n"].free)
                varies = index in bound.free
                squares = node("sum", bind(index, bound**2), ONE, names["n"]) if varies else names["n"] * bound**2
                yield _bound(binder, body.args[0], value, name, {**names, "f": statistic, "c": ranges, "v": squares})
