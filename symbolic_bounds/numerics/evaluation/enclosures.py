"""Rigorous bounds on integrals, series, suprema and limits, from Taylor expansions and asymptotics at open ends."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, pairwise
from math import inf
from typing import Any

from flint import arb, fmpq

from ..systems.arithmetic import Number, RealFunction, Undecided, Undefined
from ..systems.asymptotics import Germ, Tail, approach
from ..systems.derivatives import on_panel, taylor
from ..systems.exact import Exact, Span, ball, lower, upper

_ORDER = 8
_STARTS = (4, 6, 8, 12, 20, 40, 100)  # powers of two at which a tail may begin


def _width(x: Number) -> float:
    return float(ball(x).rad())


def _size(x: Number) -> float:
    return float(abs(ball(x)).upper())


def _tolerance(N: Exact) -> float:
    return (1e-2, 1e-5, 1e-12)[N.effort]


def near(N: Exact, f: Callable[[Any], Any], point: Number, side: int, start: int, length: int = 4) -> tuple[Any, Germ]:
    """f beyond 2**start, or within 2**-start of a finite point, with the variable that it was given."""
    if N.differentiating or isinstance(point, Span):
        raise Undecided("one limiting operation stands inside another")
    variable = approach(Tail(N, fmpq(2) ** start, length), point, side)
    return f(variable), variable


def limit(N: Exact, f: RealFunction, point: Number, sides: str) -> Number:
    point = N.plain(point)
    directions = [-N.sign(point)] if N.infinite(point) else {"+": [1], "-": [-1], "": [1, -1]}[sides]
    values = [_limit_from(N, f, point, side) for side in directions]
    if len(values) == 2 and not (agree := N.compare("eq", *values)):
        if agree is False:
            raise Undefined("the two one-sided limits differ")
        if not N.sampling and not _is_smooth(N, f, point):
            raise Undecided("the two one-sided limits may differ")
    return values[0]


def _is_smooth(N: Exact, f: RealFunction, point: Number) -> bool:
    try:
        taylor(N, f, ball(point), 2)
    except (Undecided, Undefined):
        return False
    return True


def _limit_from(N: Exact, f: RealFunction, point: Number, side: int) -> Number:
    for start, length in ((40, 2), (40, 4), (400, 7)):
        try:
            value, variable = near(N, f, point, side, start, length)
            if N.infinite(value):
                raise Undefined("the function is not finite near the point")
            return variable.tail.lift(value).limit()
        except Undecided:
            continue
    raise Undecided("the limit was not found")


def _cut(N: Exact, end: Number, side: int, start: int) -> Number:
    return fmpq(2) ** start * -side if N.infinite(end) else N.add(end, fmpq(side, 2**start))


def _inside(N: Exact, low: Number, high: Number) -> Number:
    """A rational strictly between the ends."""
    if N.infinite(low) and N.infinite(high):
        return N.zero
    if N.infinite(low) or N.infinite(high):
        return N.number(round(N.fraction(high)) - 2 if N.infinite(low) else round(N.fraction(low)) + 2)
    middle = N.number((N.fraction(low) + N.fraction(high)) / 2)
    if not (N.holds("lt", low, middle) and N.holds("lt", middle, high)):
        raise Undecided("the interval is too short")
    return middle


def _cuts(N: Exact, end: Number, side: int, middle: Number) -> Iterator[tuple[int, Number]]:
    """The places, from the middle outwards, where a germ may take over."""
    for start in _STARTS:
        cut = _cut(N, end, side, start)
        if N.compare("lt" if side > 0 else "gt", cut, middle):
            yield start, cut


def _steps(N: Exact, end: Number, side: int, middle: Number, start: int) -> list[Number]:
    """Points from the middle to the cut, in geometric progression."""
    cuts = [_cut(N, end, side, k) for k in range(0, start + 1, 2)]
    return [middle, *(cut for cut in cuts if N.compare("lt" if side > 0 else "gt", cut, middle))]


def _middle(N: Exact, a: Number, b: Number) -> Number:
    return N.div(N.add(a, b), N.two)


def _panel(N: Exact, f: RealFunction, a: Number, b: Number) -> Number | None:
    """The integral over a bounded panel, or None."""
    N.spend(40)
    middle, radius = _middle(N, a, b), ball(N.sub(b, a)) / 2
    best = None
    try:
        wide = taylor(N, f, ball(N.span(a, b)), _ORDER + 1)
        best = wide[0] * 2 * radius
        centre = [*taylor(N, f, ball(middle), _ORDER), wide[_ORDER]]
        fine = sum((centre[k] * 2 * radius ** (k + 1) / (k + 1) for k in range(0, _ORDER + 1, 2)), arb(0))
        if fine.rad() < best.rad() or best.is_exact():
            return N.span(fine)
    except Undecided:
        pass
    try:
        value = N.plain(f(N.span(a, b)))
        return value if N.infinite(value) else N.span(N.mul(value, N.sub(b, a)))
    except Undecided:
        return None if best is None else N.span(best)


def _end_mass(N: Exact, f: RealFunction, end: Number, side: int, start: int) -> Number | None:
    try:
        value, variable = near(N, f, end, side, start)
        if N.infinite(value):
            return value
        germ = variable.tail.lift(value)
        return (germ if N.infinite(end) else germ.times(variable.tail.variable.raised(-N.two))).mass()
    except Undecided:
        return None


def _half(N: Exact, f: RealFunction, end: Number, side: int, middle: Number) -> tuple[Number, list[Number]]:
    """The mass next to one end, and the points that divide the remainder up to the middle."""
    if not N.infinite(end):
        cut = _cut(N, end, side, 30)
        if N.compare("lt" if side > 0 else "gt", cut, middle) and _panel(N, f, *[end, cut][::side]) is not None:
            return N.zero, [middle, end]
    best = None
    for start, _ in _cuts(N, end, side, middle):
        if (mass := _end_mass(N, f, end, side, start)) is not None:
            best = mass, _steps(N, end, side, middle, start)
            if N.infinite(mass) or _width(mass) < _tolerance(N) / 100:
                break
    if best is None and N.infinite(end):
        raise Undecided("the tail of an integral could not be bounded")
    return best or (N.zero, [middle, end])


def integral(N: Exact, f: RealFunction, low: Number, high: Number, splits: int = 2) -> Number:
    """For low < high. It is infinite when an end diverges to one sign: the caller knows whether that is defined."""
    if N.differentiating or isinstance(low, Span) or isinstance(high, Span):
        raise Undecided("one limiting operation stands inside another")
    middle = _inside(N, low, high)
    (left, before), (right, after) = _half(N, f, low, 1, middle), _half(N, f, high, -1, middle)
    ends = N.add(left, right)
    queue: list[tuple[float, int, Number, Number, Number]] = []
    ticket = count()

    def push(a: Number, b: Number) -> None:
        value = _panel(N, f, a, b)
        if value is not None and N.infinite(value):
            raise Undecided("the integrand is infinite")
        heappush(queue, (-inf if value is None else -_width(value), -next(ticket), a, b, value))

    for a, b in pairwise([*reversed(before), *after[1:]]):
        push(a, b)
    for _ in range((12, 250, 1500)[N.effort]):
        if queue[0][4] is not None:
            scale = sum(float(abs(ball(entry[4])).lower()) for entry in queue[:: 1 + len(queue) // 64])
            if N.infinite(ends) or -queue[0][0] * len(queue) <= _tolerance(N) * min(scale, 1e300):
                break
        _, _, a, b, value = heappop(queue)
        if value is None and _width(N.span(a, b)) < 1e-9 * _size(N.span(a, b, N.one)):
            pole = N.number(N.fraction(a).limit_denominator(1000))
            if not (splits and N.holds("lt", low, pole) and N.holds("lt", pole, high)):
                raise Undecided("the integrand could not be bounded")
            return N.add(integral(N, f, low, pole, splits - 1), integral(N, f, pole, high, splits - 1))
        push(a, _middle(N, a, b))
        push(_middle(N, a, b), b)
    if queue[0][4] is None:
        raise Undecided("the integrand could not be bounded")
    return N.total([ends, *(entry[4] for entry in queue)])


def _remainder(N: Exact, f: RealFunction, last: int) -> Number | None:
    """The sum of the terms after an even index. Where signs alternate, the terms are taken in pairs."""
    with suppress(Undecided):
        tail = Tail(N, fmpq(last), whole=True)
        term = f(tail.variable)
        return term if N.infinite(term) else tail.lift(term).mass(discrete=True)
    with suppress(Undecided):
        tail = Tail(N, fmpq(last // 2), whole=True)
        even = tail.variable.times(N.two)
        terms = tail.lift(f(even.plus(-N.one))), tail.lift(f(even))
        return inf if N.sign(terms[1].limit()) else terms[0].plus(terms[1]).mass(discrete=True)
    return None


def infinite_sum(N: Exact, f: RealFunction, first: int) -> Number:
    total, done, best = N.zero, first - 1, None
    for last in (2 * max(first, 0) + size for size in (32, 256, 2048, 16384)[: N.effort + 2]):
        N.spend(4 * (last - done))
        for k in range(done + 1, last + 1):
            total = N.add(total, N.plain(f(fmpq(k))))
            if N.infinite(total):
                raise Undefined("a term of the sum is infinite")
        done = last
        if (rest := _remainder(N, f, last)) is None:
            continue
        if N.infinite(rest):
            raise Undefined("the sum diverges")
        best = N.add(total, rest)
        if N.effort < 2 and _width(best) <= _tolerance(N) * _size(best):
            break
    if best is None:
        raise Undecided("the tail of a sum could not be bounded")
    return best


def _ceiling(N: Exact, f: RealFunction, a: Number, b: Number) -> Number:
    """An upper bound of f on a closed panel where it is defined, or oo."""
    N.spend(20)
    try:
        wide = taylor(N, f, ball(N.span(a, b)), 3)
        if wide[1] >= 0 or wide[1] <= 0:
            return upper(N.plain(f(b if wide[1] >= 0 else a)))
        centre, offset = taylor(N, f, ball(_middle(N, a, b)), 2), arb(0, (ball(N.sub(b, a)) / 2).upper())
        bound = centre[0] + centre[1] * offset + wide[2].max(arb(0)).upper() * offset * offset
        return bound.upper().min(wide[0].upper()).upper()
    except Undecided:
        pass
    try:
        return upper(N.plain(f(N.span(a, b))))
    except Undecided:
        return inf


def _end_range(N: Exact, f: RealFunction, end: Number, side: int, start: int) -> tuple[Number, Number]:
    """A number that the supremum next to an end reaches, and one that it does not pass."""
    value, variable = near(N, f, end, side, start)
    if N.infinite(value):
        return value, value
    germ = variable.tail.lift(value)
    growing, constant, _ = germ.split()
    if not growing:
        return lower(constant), upper(germ.values())
    if N.sign(germ) > 0:
        return germ.limit(), inf
    coefficient, scale = germ.tail.collapse(germ.terms)
    return -inf, upper(N.div(upper(coefficient), germ.tail.largest(germ.tail.ratio({}, scale))))


def supremum(N: Exact, f: RealFunction, low: Number, high: Number) -> Number:
    """Over the open interval, for low < high."""
    middle = _inside(N, low, high)
    reached = lower(N.plain(f(middle)))
    ceilings, points = [], []
    for end, side in ((low, 1), (high, -1)):
        found = None
        for start, cut in _cuts(N, end, side, middle):
            try:
                bottom, top = _end_range(N, f, end, side, start)
            except Undecided:
                continue
            found = start, top
            reached = lower(N.max(N.max(reached, bottom), lower(N.plain(f(cut)))))
            if N.compare("le", top, reached) or _is_close(N, top, reached):
                break
        if found is None:
            raise Undecided("an end of the interval could not be bounded")
        ceilings.append(found[1])
        points.append(_steps(N, end, side, middle, found[0]))
    queue: list[tuple[float, int, Number, Number, Number]] = []
    ticket = count()

    def push(a: Number, b: Number) -> None:
        top = _ceiling(N, f, a, b)
        heappush(queue, (-float(top), -next(ticket), a, b, top))

    for a, b in pairwise([*reversed(points[0]), *points[1][1:]]):
        push(a, b)
        reached = lower(N.max(reached, lower(N.plain(f(b)))))
    for _ in range((40, 300, 1500)[N.effort]):
        if not N.infinite(queue[0][4]) and (
            N.compare("le", queue[0][4], reached) or _is_close(N, queue[0][4], reached)
        ):
            break
        _, _, a, b, _ = heappop(queue)
        reached = lower(N.max(reached, lower(N.plain(f(_middle(N, a, b))))))
        push(a, _middle(N, a, b))
        push(_middle(N, a, b), b)
    simple = N.number(N.fraction(_middle(N, *queue[0][2:4])).limit_denominator(24))  # where it may be attained exactly
    if N.compare("lt", low, simple) and N.compare("lt", simple, high):
        reached = lower(N.max(lower(N.plain(f(simple))), reached))
    tops = [entry[4] for entry in queue]
    if any(N.infinite(top) and top > 0 for top in tops) or (reached != inf and inf in map(float, ceilings)):
        raise Undecided("the function could not be bounded")
    for top in (*tops, *ceilings):
        ceilings[0] = upper(N.max(ceilings[0], top))
    if N.infinite(reached) and reached < 0 and not N.infinite(ceilings[0]):
        raise Undecided("the function could not be bounded")
    return reached if N.compare("le", ceilings[0], reached) else N.span(reached, ceilings[0])


def _is_close(N: Exact, a: Number, b: Number) -> bool:
    if N.infinite(a) or N.infinite(b):
        return False
    return bool(abs(ball(N.sub(a, b))) <= abs(ball(a)) * _tolerance(N) / 100)


def everywhere(N: Exact, holds: Callable[[Number], bool | None], landmarks: list[Fraction]) -> bool | None:
    """Whether a statement holds on the whole line: at the landmarks, as germs beside them, and on panels between."""
    marks = [N.number(mark) for mark in sorted({Fraction(0), *landmarks})]
    answers = [holds(mark) for mark in marks]
    if not all(answers):
        return False if False in answers else None
    panels: list[tuple[Number, Number]] = []
    for low, high in pairwise([-inf, *marks, inf]):
        middle = _inside(N, low, high)
        for end, side in ((low, 1), (high, -1)):
            for start, _ in _cuts(N, end, side, middle):
                if (answer := near(N, holds, end, side, start, 4 if start < 8 else 6)[0]) is not None:
                    break
            else:
                return None
            if not answer:
                return False
            panels += pairwise(_steps(N, end, side, middle, start)[::-side])
    for _ in range((300, 3000, 12000)[N.effort]):
        if not panels:
            return True
        N.spend(20)
        a, b = panels.pop()
        if (answer := on_panel(N, holds, ball(N.span(a, b)))) is None:
            answer = holds(N.span(a, b))
        if answer is None:
            if not (answer := holds(middle := _middle(N, a, b))) or b - a < fmpq(1, 2**60):
                return None if answer else answer
            panels += [(a, middle), (middle, b)]
        elif not answer:
            return False
    return None
