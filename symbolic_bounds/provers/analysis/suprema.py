"""Suprema and infima of unknown functions, compared point by point; and the triangle inequality for sums of squares."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product

from ...kernel.proofs import Proof
from ...language.binding import bind, fresh, replace
from ...language.definitions import expand
from ...language.sorts import INTEGER, REAL
from ...language.terms import ONE, TWO, ZERO, Term, node
from ..core.arithmetic import by_arithmetic
from ..core.building import surface
from ..core.context import ROUTINE, SEARCH, Context
from ..core.descent import extremum_at, extremum_bound

_MOST_LENGTHS = 6


def _calls(term: Term) -> set[Term]:
    return {part for part in term.subterms() if part.op == "app"}


def _extrema(goal: Term) -> list[Term]:
    """The suprema and infima of unknown functions in a goal."""
    found = (part for part in surface(goal) if part.op in ("sup", "inf"))
    return [part for part in found if any(call.loose for call in _calls(part.args[0]))]


def _points(extremum: Term, goal: Term) -> list[Term]:
    """The names at which the goal evaluates the extremum's function."""
    calls = _calls(goal)
    names = sorted((each for each in goal.free - extremum.free if each.sort == REAL), key=lambda each: each.name)
    return [name for name in names if any(name in call.free for call in calls & _calls(extremum.args[0](name)))]


def values_of_extrema(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    for extremum in _extrema(goal):
        for point in _points(extremum, goal):
            yield extremum_at(context, extremum, point)


def isolated(context: Context, goal: Term, level: int) -> Proof | None:
    """Solves a linear inequality for one extremum, and bounds that point by point."""
    for extremum in _extrema(goal) if goal.op == "le" else ():
        if ("isolated", extremum) in context.done or goal.args[extremum.op == "inf"] == extremum:
            continue
        at_zero, at_one = (replace(goal.args[0] - goal.args[1], {extremum: value}) for value in (ZERO, ONE))
        slope = at_one - at_zero
        inner = context.child(("isolated", extremum))
        with context.budget.share(1500):
            sign = inner.prove(expand(slope > 0 if extremum.op == "sup" else slope < 0), ROUTINE)
            bound = sign and extremum_bound(inner, extremum, expand(-at_zero / slope), level)
            if sign and bound and (proof := by_arithmetic(inner, goal, ROUTINE, sign, bound)):
                return proof
    return None


def _summands(term: Term, sign: int = 1) -> Counter[Term]:
    counts: Counter[Term] = Counter()
    for part in term.args if term.op in ("add", "neg") else ():
        counts.update(_summands(part, -sign if term.op == "neg" else sign))
    return counts if term.op in ("add", "neg") else Counter({term: sign})


def _entry(length: Term, index: Term) -> Term | None:
    """The `u` of `sqrt(sum(u*u))`."""
    if length.op != "pow" or length.args[0].op != "sum" or length.args[1].data != Fraction(1, 2):
        return None
    square = length.args[0].args[0](index)
    is_square = square.op in ("mul", "pow") and square.args[1] == (square.args[0] if square.op == "mul" else TWO)
    return square.args[0] if is_square else None


def triangles(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """For Euclidean lengths of which one vector is the sum or the difference of two others."""
    roots = [part for part in surface(goal) if part.op == "pow" and part.args[0].op == "sum"]
    if not 3 <= len(roots) <= _MOST_LENGTHS or ("triangles",) in context.done:
        return
    index = fresh("j", INTEGER, goal.free)
    entries = {root: entry for root in roots if (entry := _entry(root, index)) is not None}
    shorter = set(surface(goal.args[0]))
    for (whole, first, second), signs in product(permutations(entries, 3), product((1, -1), repeat=2)):
        rest = _summands(entries[whole])
        for part, sign in zip((first, second), signs, strict=True):
            rest.subtract(_summands(entries[part], sign))
        is_wanted = whole in shorter and roots.index(first) < roots.index(second)
        if (
            is_wanted
            and not any(rest.values())
            and len({each.args[0].args[1:] for each in (whole, first, second)}) == 1
        ):
            mixed = first.args[0].with_args((bind(index, entries[first] * entries[second]), *first.args[0].args[1:]))
            yield _triangle(context, whole, first, second, mixed if signs[0] == signs[1] else -mixed)


def _triangle(context: Context, whole: Term, first: Term, second: Term, mixed: Term) -> Proof | None:
    inner = context.child(("triangles",))
    squared = node("eq", whole.args[0], first.args[0] + second.args[0] + 2 * mixed)
    shown = inner.prove_all(map(expand, (squared, mixed <= first * second)), SEARCH)
    return by_arithmetic(inner, expand(whole <= first + second), ROUTINE, *shown) if shown else None
