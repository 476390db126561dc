"""Finite sums over different ranges are brought to one, so that they can be compared term by term."""

from collections.abc import Iterator
from itertools import permutations

from ...kernel.proofs import Proof
from ...language.binding import substitute
from ...language.definitions import expand
from ...language.operators.sets import is_size
from ...language.terms import ZERO, Term, conjuncts, node
from ..analysis.approach import chained, identity, tidy, value_of
from ..analysis.evaluation import is_explicit
from ..analysis.folds import distance, is_fold, names_of, typical
from ..analysis.termwise import MAX_LEAVES, over_one_range
from ..binders.respelling import respellings
from ..core.binders import Binder
from ..core.building import flipped, is_order, leaves, restore, rewritten, surface, swapped
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context


def _sums(*terms: Term) -> list[Term]:
    return [leaf for leaf in leaves(*terms) if leaf.op == "sum" and is_fold(leaf) and not is_size(leaf.args[2])]


def _outermost(context: Context, ends: list[Term], *, is_lowest: bool) -> Term | None:
    def is_beyond(end: Term, other: Term) -> bool:
        return end == other or bool(context.prove(end <= other if is_lowest else other <= end, OBVIOUS))

    ends = list(dict.fromkeys(ends))
    return next((end for end in ends if all(is_beyond(end, other) for other in ends)), None)


def on_both_sides(context: Context, goal: Term, level: int) -> Proof | None:
    """Sums with no closed form, compared with each other before estimates of each spend all the effort."""
    is_due = goal.op == "le" and all(any(map(is_explicit, _sums(side))) for side in goal.args)
    return on_one_range(context, goal, level) if is_due else None


def on_one_range(context: Context, goal: Term, level: int) -> Proof | None:
    """Pads each sum with zeros up to the widest range."""
    sums = _sums(goal) if goal.op in ("le", "eq") and is_order(goal) else []
    if not 1 < len(sums) <= MAX_LEAVES or not context.first_time("one range", goal):
        return None
    low = _outermost(context, [leaf.args[1] for leaf in sums], is_lowest=True)
    high = None if low is None else _outermost(context, [leaf.args[2] for leaf in sums], is_lowest=False)
    narrower = [leaf for leaf in sums if leaf.args[1:] != (low, high)]
    if low is None or high is None or not (narrower or goal.op == "eq" or all(map(is_explicit, sums))):
        return None
    found = [context.use(Cite.sum_widened, ROUTINE, **names_of(leaf), p=low, q=high) for leaf in narrower]
    equations = [each for each in found if each is not None]
    if len(equations) < len(found):
        return None
    wider, inner = rewritten(goal, *equations), context.child()
    inner.describe(wider)
    with context.budget.share(300 * level):
        proof = over_one_range(inner, wider, _sums(wider), level)
        return proof and (restore(goal, proof, *equations) if equations else proof)
    return None


def _indices(body: Term, point: Term) -> list[Term]:
    return [part.args[1] for part in surface(body) if part.op == "app" and point in part.args[1].free]


def _with_tidy_indices(binder: Binder, leaf: Term) -> Proof | None:
    """`a[n - (n - i)]` is `a[i]`."""
    places = (place for place in _indices(binder.at(leaf.args[0]), binder.point) if place.sort.is_numeric)
    pairs = {place: tidy(binder.context, place) for place in places}
    same = [identity(binder.context, *pair) for pair in pairs.items() if pair[0] != pair[1]]
    return binder.rewritten(leaf, *filter(None, same)) if any(same) else None


def _backwards(context: Context, leaf: Term, other: Term) -> Proof | None:
    """`other` as a sum over the range of `leaf`, if the two run through the same terms in opposite orders."""
    mirror = tidy(context, leaf.args[1] + other.args[2])
    if distance(context, mirror, leaf.args[2] + other.args[1]) != 0:
        return None
    binder = typical(context, leaf)
    theirs = substitute(binder.at(other.args[0]), {binder.point: mirror - binder.point})

    def places(body: Term) -> set[Term]:
        found = (*_indices(body, binder.point), *(part.args[1] for part in surface(body) if part.op == "pow"))
        return {tidy(binder.context, each) for each in found if each.sort.is_numeric and binder.point in each.free}

    if not places(expand(theirs)) or places(expand(theirs)) != places(binder.at(leaf.args[0])):
        return None
    turned = context.use(Cite.sum_reflected, ROUTINE, u=other.args[0], j=mirror, m=leaf.args[1], n=leaf.args[2])
    if turned is None:
        return None
    ends = [identity(context, *pair) for pair in zip(value_of(turned).args[1:], other.args[1:], strict=True)]
    same = Proof("congruence", node("same", other, value_of(turned)), [each for each in ends if each])
    return chained("eq", same, flipped(turned)) if all(ends) else None


def _picked(context: Context, leaf: Term) -> Iterator[Proof | None]:
    """A factor `1{i = j}` leaves one term."""
    binder = typical(context, leaf)
    choices = (part for part in surface(binder.at(leaf.args[0])) if part.op in ("indicator", "ite"))
    for test in (test for part in choices for test in conjuncts(part.args[0]) if test.op == "eq"):
        for index, value in (test.args, test.args[::-1]):
            if index == binder.point and binder.point not in value.free:
                yield context.use(Cite.sum_single, ROUTINE, **names_of(leaf), j=value)


def _telescoped(context: Context, leaf: Term) -> Proof | None:
    """`F(t) - F(t - 1)`, where the index stands inside a sum or a mean, out of the reach of arithmetic."""
    binder = typical(context, leaf)
    body, within = binder.at(leaf.args[0]), binder.context
    if body.op != "add" or body.args[1].op != "neg" or all(each.op == "app" for each in leaves(body)):
        return None
    before = body.args[1].args[0]
    after = expand(substitute(before, {binder.point: binder.point + 1}))
    equations = respellings(within, after, body.args[0])
    claim = expand(node("eq", body, after - before))
    shown = equations and identity(within, *rewritten(claim, *equations).args)
    each = binder.close(restore(claim, shown, *equations)) if shown and equations else None
    return each and context.use(Cite.sum_telescoping, ROUTINE, each, **names_of(leaf), v=binder.function(before))


def telescoping(context: Context, goal: Term, level: int) -> Proof | None:
    for leaf in _sums(goal)[:MAX_LEAVES] if is_order(goal) else ():
        with context.budget.share(300):
            found = _telescoped(context, leaf) if context.first_time("telescoping", leaf) else None
            if found and (proof := context.prove_by([found], goal, level)):
                return proof
    return None


def renumbered(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    sums = _sums(goal)[:MAX_LEAVES]
    for leaf in (each for each in sums if context.first_time("picked", each)):
        yield from _picked(context, leaf)
    for leaf, other in permutations(sums, 2):
        is_new = sums.index(leaf) < sums.index(other) and context.first_time("backwards", leaf, other)
        if is_new and leaf.args[0] != other.args[0] and (turned := _backwards(context, leaf, other)):
            tidied = _with_tidy_indices(typical(context, leaf), value_of(turned))
            yield chained("eq", turned, tidied) if tidied else turned


def _by_columns(context: Context, leaf: Term) -> Proof | None:
    """A sum of running sums, each perhaps with a factor, in the other order."""
    binder = typical(context, leaf)
    body = binder.at(leaf.args[0])
    inner = [each for each in _sums(body) if binder.point in each.args[2].free]
    if len(inner) != 1 or binder.point in inner[0].args[1].free:
        return None
    (running,), within = inner, binder.context
    offset, factor = tidy(within, running.args[2] - binder.point), tidy(within, body / running)
    if binder.point in offset.free or running in leaves(factor) or tidy(within, swapped(body, {running: ZERO})) != ZERO:
        return None
    cells = typical(within, running)
    scaled = cells.law("scale", running.args[0], c=factor)
    end = identity(within, running.args[2], expand(binder.point + offset))
    product = identity(within, body, expand(factor * running))
    if scaled is None or end is None or product is None:
        return None
    row = scaled.conclusion.args[0]
    moved = Proof("congruence", node("same", row, row.with_args((*row.args[:2], value_of(end)))), [end])
    rows = binder.close(chained("same", product, flipped(scaled), moved))
    table = rows and binder.compare("same", leaf.args[0], binder.function(value_of(moved)), rows, ROUTINE)
    values = {"m": leaf.args[1], "n": leaf.args[2], "p": running.args[1], "d": offset}
    swap = table and context.use(Cite.sum_triangular, ROUTINE, t=binder.function(row.args[0]), **values)
    return swap and chained("eq", table, swap)


def by_columns(context: Context, goal: Term, level: int) -> Proof | None:
    for leaf in _sums(goal)[:3] if goal.op in ("le", "eq") and ("by columns",) not in context.done else ():
        with context.budget.share(400 * level):
            swap = _by_columns(context, leaf)
            if swap and (proof := context.child(("by columns",)).prove_by([swap], goal, level)):
                return proof
    return None
