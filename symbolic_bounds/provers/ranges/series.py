"""Series of terms that are not known in closed form: convergence by a bound, and ties between two of them."""

from collections.abc import Iterator
from itertools import permutations

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import ZERO, Term, node
from ..analysis.approach import identity, tidy, value_of
from ..analysis.evaluation import evaluate, is_explicit
from ..analysis.folds import is_series, over, typical, unfold
from ..analysis.series import split_series
from ..core.binders import Binder
from ..core.building import leaves, swapped
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context


def _size_bound(binder: Binder, leaf: Term) -> Term | None:
    """A bound on the size of an entry that does not vary with the index, from what is known of it."""
    within = binder.context
    within.describe(leaf)
    for fact in [fact for fact in within.known if fact.op in ("le", "lt") and fact.args[0] in (leaf, abs(leaf))]:
        bound = fact.args[1]
        if binder.point not in bound.free and within.prove(abs(leaf) <= bound, OBVIOUS):
            return bound
    return None


def _dominated(context: Context, leaf: Term) -> Proof | None:
    """Its size is at most that of the series with each entry at its bound."""
    binder = typical(context, leaf)
    body = binder.at(leaf.args[0])
    bounds = {each: _size_bound(binder, each) for each in leaves(body) if binder.point in each.free}
    if not bounds or None in bounds.values():
        return None
    size = expand(swapped(body, {each: bound for each, bound in bounds.items() if bound is not None}))
    value = evaluate(context, binder.of(size), ROUTINE)
    each = value and binder.everywhere(abs(body) <= size, ROUTINE)
    if each is None:
        return None
    context.add(value)
    return context.use(Cite.series_dominated, ROUTINE, each, u=leaf.args[0], v=binder.function(size), m=leaf.args[1])


def converges(context: Context, goal: Term, level: int) -> Proof | None:
    leaf = goal.args[0] if goal.op in ("finite", "defined") else goal
    if not is_series(leaf) or is_explicit(leaf) or not context.first_time("dominated", leaf):
        return None
    with context.budget.share(300):
        return context.prove(goal, OBVIOUS) if context.add(_dominated(context, leaf)) else None
    return None


def _tail(context: Context, leaf: Term, start: Term) -> Iterator[Proof | None]:
    split = split_series(context, leaf, start) if context.first_time("tail", leaf, start) else None
    if split is not None:
        head, rest = value_of(split).args
        context.describe(head, rest)
        yield split
        yield unfold(context, head, 4)
        yield context.prove(node("finite", rest), ROUTINE)


def _entries(binder: Binder, body: Term) -> list[Term]:
    return [each for each in leaves(body) if binder.point in each.free]


def _shifts(context: Context, leaf: Term, other: Term) -> Iterator[Term]:
    """By how much the entries of `other` may lie further on than those of `leaf`."""
    binder = typical(context, other)
    yield ZERO
    places = (part.args[1] for part in binder.at(other.args[0]).subterms() if part.op in ("app", "eq"))
    for place in dict.fromkeys(each for each in places if each.sort.is_numeric and not each.loose):
        shift = tidy(binder.context, place - binder.point) if binder.point in place.free else ZERO
        if shift != ZERO and binder.point not in shift.free and context.prove(node("integer", shift), OBVIOUS):
            yield shift


def _as_multiple(context: Context, leaf: Term, other: Term, shift: Term) -> Iterator[Proof | None]:
    """`other` as a multiple of a tail of `leaf`."""
    binder = typical(context, other)
    body, within = binder.at(other.args[0]), binder.context
    moved = expand(leaf.args[0](binder.point + shift if shift != ZERO else binder.point))
    if set(_entries(binder, moved)) != set(_entries(binder, body)):
        return
    factor, start = tidy(within, body / moved), tidy(context, other.args[1] + shift)
    if binder.point in factor.free or not context.prove(leaf.args[1] <= start, OBVIOUS):
        return
    yield from _tail(context, leaf, start) if start != leaf.args[1] else ()
    if shift != ZERO:
        yield context.use(Cite.series_shift, ROUTINE, u=leaf.args[0], m=other.args[1], j=shift, n=start)
    each = binder.close(identity(within, body, expand(factor * moved + ZERO * moved)))
    tail = binder.function(moved)
    values = {"u": tail, "v": tail, "w": other.args[0], "c": factor, "d": ZERO, "m": other.args[1]}
    yield each and context.use(Cite.series_linear, ROUTINE, each, **values)


def ties(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """A series is cut where a sum of the same terms ends, and one series may be a multiple of another's tail."""
    sums = [leaf for leaf in leaves(goal) if leaf.op == "sum"][:4]
    for leaf, other in permutations(sums, 2):
        if not is_series(leaf) or not context.first_time("ties", leaf, other):
            continue
        if is_series(other) and context.prove(node("finite", leaf), ROUTINE):
            for shift in _shifts(context, leaf, other):
                yield from _as_multiple(context, leaf, other, shift)
        elif other.args[:2] == leaf.args[:2] and not is_explicit(leaf):
            start = tidy(context, other.args[2] + 1)
            yield context.use(Cite.series_split, ROUTINE, u=leaf.args[0], m=leaf.args[1], n=other.args[2], j=start)
            yield _dominated(context, over(leaf, start, leaf.args[2]))
