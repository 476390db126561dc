"""Evaluates `forall`, convexity and monotonicity. One point can refute them; samples only suggest that they hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise, product
from random import Random
from typing import Any, Protocol

from ...language.sorts import INTEGER, REAL, Sort
from ..systems.arithmetic import Arithmetic, Number, RealFunction, Truth, Undecided, Undefined
from ..systems.matrices import Matrix
from . import calculus, enclosures, quadrature
from .values import Entries, index_of

Statement = Callable[[Any], Truth]
_ROUND = [Fraction(sign * k, 64) for k in (64, 32, 128, 8, 256, 1, 16, 96, 48, 1024) for sign in (1, -1)]
_FINE = [sign * Fraction(5, 4) ** k for k in range(-24, 25) for sign in (1, -1)]
_BETWEEN = [Fraction(k, 16) for k in (1, 5, 8, 11, 15)]
_BESIDE = [Fraction(sign, k) for k in (1024, 4) for sign in (1, -1)]
_SHORT_OF = [Fraction(1, 2), Fraction(63, 64)]
_WINDOW, _FAR = 18, (24, 200)


class Evaluator(Protocol):
    """What a quantifier needs of the evaluation that it stands in."""

    N: Arithmetic
    nesting: int  # how many quantifiers stand around this one
    world: Any

    def points(self, space: Sort) -> list[Any]: ...
    def padding(self, sort: Sort) -> Any: ...
    def size(self, dimension: Sort) -> int: ...
    def at_all_matrices(self, sort: Sort, holds: Statement) -> Truth: ...


def _all(answers: Iterable[Truth]) -> Truth:
    result: Truth = True
    for answer in answers:
        if answer is False:
            return False
        result = result and answer
    return result


def _reals(ev: Evaluator, marks: list[Number]) -> Iterator[Number]:
    N = ev.N
    yield from marks
    yield N.zero
    for a, b in islice(pairwise(marks), 3):
        yield from (N.add(a, N.mul(N.sub(b, a), N.number(share))) for share in _BETWEEN)
    steps = _ROUND + _FINE * (not N.sampling) if ev.nesting < 2 else _ROUND[: 12 if ev.nesting == 2 else 6]
    yield from map(N.number, steps)
    for mark in marks:
        yield from (N.add(mark, N.number(step)) for step in _BESIDE)
        yield from (N.mul(mark, N.number(share)) for share in _SHORT_OF)


def matrix_samples(ev: Evaluator, height: int, columns: int) -> list[Matrix]:
    """0, then points along the axes and off them, near and far."""
    size, random = height * columns, Random(0)
    axes = [[Fraction(c) * (k == at % size) for k in range(size)] for at, c in enumerate(("1", "-1", "40", "1/8"))]
    others = [[scale * random.choice(_ROUND[:6]) for _ in range(size)] for scale in (1, -30, 1, Fraction(1, 20), 3)]
    rows = [[Fraction(0)] * size, axes[0], *others[:2], *axes[1:], *others[2:]]
    return [Matrix(map(ev.N.number, row), columns) for row in dict.fromkeys(map(tuple, rows))]


def _samples(ev: Evaluator, sort: Sort, marks: list[Number]) -> list[Any]:
    N = ev.N
    if sort == INTEGER:
        far = _FAR * (ev.nesting < 2 and not getattr(ev.world, "has_recursions", False))
        return [N.number(k) for k in (*range(1, min(ev.world.horizon(ev), 12) + 3), 0, -1, *far)]
    if sort.is_numeric:
        points = list(_reals(ev, marks))
        return points if N.exact else list(dict.fromkeys(points))
    if sort.kind in ("space", "outcome"):
        return ev.points(sort)
    if sort.is_matrix:
        return matrix_samples(ev, *map(ev.size, sort.parts))
    parts = sort.parts if sort.kind == "tuple" else [sort.result] * min(ev.world.horizon(ev), 8)
    pools, random = [_samples(ev, part, []) for part in parts], Random(0)
    rows = list(islice(product(*pools), 28))
    if len(rows) == 28:
        rows = [tuple(map(random.choice, pools)) for _ in range(12)]
    return rows if sort.kind == "tuple" else [Entries(N, row, ev.padding(sort.result)) for row in rows]


def _attempt(holds: Statement, point: Any) -> Truth:
    try:
        return holds(point)
    except calculus.NeedsEnclosures:
        raise
    except Undecided:
        return None


def sampled(holds: Statement, points: Iterable[Any]) -> Truth:
    """Where the system cannot decide a few far-out points, the others stand for them."""
    answers = []
    for point in points:
        answers.append(_attempt(holds, point))
        if answers[-1] is False:
            return False
    return True if 2 * answers.count(None) <= len(answers) else None


def for_all(ev: Evaluator, sort: Sort, holds: Statement, landmarks: Callable[[], list[Number]]) -> Truth:
    N: Any = ev.N
    if sort.kind == "law":  # no model ranges over laws, so only a leading quantifier is tested, as a free name
        return None
    if sort.kind in ("space", "outcome"):
        return _all(map(holds, ev.points(sort)))
    if sort.is_matrix:
        return ev.at_all_matrices(sort, holds)
    if sort.kind == "tuple" and not N.sampling:
        return _components(ev, sort.parts, holds, ())
    marks = landmarks() if sort.is_numeric and sort != INTEGER else []
    ev.nesting += 1
    try:
        if sort.kind == "function" and sort.result.kind != "space":
            with suppress(Undecided):  # a statement that reads no entry needs no samples
                if (answer := _sequences(ev, sort.result, holds)) is not None:
                    return answer
        answer = sampled(holds, _samples(ev, sort, marks))
        if answer and sort == REAL:
            answer = sampled(holds, ev.world.kinks(ev))
        if N.sampling or answer is False:
            return answer
        if sort == INTEGER:
            return _integers(N, holds)
        if sort.is_numeric:
            return enclosures.everywhere(N, partial(_attempt, holds), [N.fraction(mark) for mark in marks])
        return _sequences(ev, sort.result, holds) if sort.kind == "function" and sort.result.kind == "space" else None
    finally:
        ev.nesting -= 1


def _components(ev: Evaluator, sorts: tuple[Sort, ...], holds: Statement, fixed: tuple[Any, ...]) -> Truth:
    if not sorts:
        return holds(fixed)
    return for_all(ev, sorts[0], lambda x: _components(ev, sorts[1:], holds, (*fixed, x)), list)


def _integers(N: Any, holds: Statement) -> Truth:
    from ..systems.asymptotics import Tail

    answer = _all(holds(N.number(k)) for k in range(-_WINDOW, _WINDOW + 1))
    far = Tail(N, N.number(_WINDOW), whole=True).variable
    return answer and _all([holds(far), holds(N.neg(far))])


def _sequences(ev: Evaluator, space: Sort, holds: Statement) -> Truth:
    """Every sequence of points of a finite space, branching only on the entries that the statement reads.

    Other sequences are only covered when it reads none of their entries.
    """

    class Unread(Exception):
        pass

    pending: list[dict[int, Any]] = [{}]
    while pending:
        known = pending.pop()

        def sequence(i: Number, known: dict[int, Any] = known) -> Any:
            if abs(k := index_of(ev.N, i, -99, 99)) == 99:
                raise Undecided("a statement reads a sequence without end")
            if k not in known:
                raise Unread(k)
            return known[k]

        try:
            if not (answer := holds(sequence)):
                return answer
        except Unread as unread:
            if space.kind != "space":
                return None
            pending += [{**known, unread.args[0]: point} for point in ev.points(space)]
    return True


def between(N: Any, low: Callable[[Any], Number], high: Callable[[Any], Number], bound: Any) -> tuple[Number, Number]:
    """The ends of an open interval. No point compares with an undefined end, so the interval is then empty."""
    try:
        return low(bound), high(bound)
    except Undefined:
        return N.zero, N.zero


def has_shape(ev: Evaluator, shape: str, f: RealFunction, low: Number, high: Number) -> Truth:
    """convex, concave, increasing or continuous."""
    N = ev.N
    known = shape in getattr(f, "shapes", ())
    if known and N.exact:
        return True
    points = calculus.interior(N, low, high)
    if shape == "continuous" and N.holds("le", low, high):
        points = [x for x in (low, *points, high) if not N.infinite(x)]
    values = [f(x) for x in points]
    if shape != "increasing" and any(map(N.infinite, values)):
        return False
    if shape == "continuous":
        answer = known or not points or _is_continuous(N, f, points)
    elif shape == "increasing":
        answer = _all(N.compare("le", a, b) for a, b in pairwise(values))
    else:
        rows = zip(points, points[1:], points[2:], values, values[1:], values[2:], strict=False)
        answer = _all(
            N.compare(
                "le" if shape == "convex" else "ge",
                N.mul(v, N.sub(z, x)),
                N.add(N.mul(u, N.sub(z, y)), N.mul(w, N.sub(y, x))),
            )
            for x, y, z, u, v, w in rows
        )
    return answer if N.sampling or answer is False or not points else None


def _is_continuous(N: Any, f: RealFunction, points: list[Number]) -> Truth:
    if N.exact:
        return None
    with quadrature.along_a_line(N):
        for x in (points[0], *quadrature.breaks(N, f, points), points[-1]):
            for side in (1, -1):
                if points[0] <= x + side * 1e-9 <= points[-1]:
                    try:
                        near, nearer = (abs(f(x + side * step) - f(x)) for step in (1e-9, 1e-12))
                    except Undefined:
                        return False
                    if nearer > near * 0.9 and nearer > 1e-9 * abs(f(x)):
                        return False
    return True
