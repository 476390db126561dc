"""Approximate integrals, series and suprema. They only suggest counterexamples, which are certified elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import Any

from ..systems.arithmetic import Exhausted, Number, RealFunction, Undecided, Undefined
from ..systems.rounded import Digits, Floats, OutOfRange

_FRACTIONS = (1e-9, 1e-4, 0.01, 0.11, 0.23, 0.37, 0.5, 0.63, 0.77, 0.89, 0.99, 1 - 1e-4, 1 - 1e-9)
_FEWEST_NODES = 50
_DISTANCES = (1e-9, 1e-4, 0.01, 0.11, 0.37, 0.9, 1.7, 3.1, 6.3, 13.0, 41.0, 170.0, 1e3, 1e5, 1e9)


@contextmanager
def along_a_line(N: Any) -> Iterator[None]:
    """Branches taken in here belong to this variable, and not to an enclosing integral's."""
    if N.differentiating:
        raise Undecided("one limiting operation stands inside another")
    saved, N.trace = N.trace, None
    N.flushing += 1
    try:
        yield
    finally:
        N.trace = saved
        N.flushing -= 1


def _guarded(N: Any, f: RealFunction) -> RealFunction:
    """A 0 that came from an underflow makes nothing undefined."""

    def at(x: Number) -> Number:
        flushed = N.flushed
        try:
            return f(x)
        except Undefined:
            if N.flushed == flushed:
                raise
            raise OutOfRange("underflow") from None

    return at


def grid(N: Any, low: Number, high: Number) -> list[Number]:
    """Interior points in order, at many scales."""
    if N.infinite(low) and N.infinite(high):
        return [*grid(N, low, N.zero), N.zero, *grid(N, N.zero, high)]
    if N.infinite(low):
        points = [high - distance for distance in reversed(_DISTANCES)]
    elif N.infinite(high):
        points = [low + distance for distance in _DISTANCES]
    else:
        points = [low + (high - low) * fraction for fraction in _FRACTIONS]
    return [x for x in points if low < x < high]


def _traced(N: Any, f: RealFunction, x: Number) -> list[Number] | None:
    branches: list[Number] = []
    N.trace = branches
    try:
        f(x)
    except (Undefined, OutOfRange):
        return None
    finally:
        N.trace = None
    return branches


def _crossing(N: Any, f: RealFunction, a: Number, b: Number, index: int, left: Number, right: Number) -> Number:
    """Where one recorded difference changes sign, by the Illinois method."""
    small, kept = min(abs(left), abs(right)) * N.tolerance / 10**5, 0
    for step in range(40 + 2 * N.digits):
        x = (a * right - b * left) / (right - left) if step % 4 < 3 else (a + b) / 2
        branches = _traced(N, f, x)
        if not a < x < b or branches is None or len(branches) <= index or abs(value := branches[index]) <= small:
            break
        if (value > 0) == (left > 0):
            a, left, right, kept = x, value, right / 2 if kept > 0 else right, 1
        else:
            b, right, left, kept = x, value, left / 2 if kept < 0 else left, -1
    return x


def breaks(N: Any, f: RealFunction, points: list[Number]) -> list[Number]:
    """The places among the points where f changes from one formula to another."""
    _traced(N, f, points[len(points) // 2])  # what does not depend on the variable is now remembered
    if not _traced(N, f, points[len(points) // 2]):
        return []
    traces = [(x, trace) for x in points if (trace := _traced(N, f, x)) is not None]
    found: list[Number] = []
    for (a, before), (b, after) in pairwise(traces):
        pairs = {(p, q): index for index, (p, q) in enumerate(zip(before, after, strict=False)) if (p > 0) != (q > 0)}
        found += [b if not q else a if not p else _crossing(N, f, a, b, index, p, q) for (p, q), index in pairs.items()]
    found.sort()
    return [x for previous, x in pairwise([None, *found]) if previous is None or N.holds("lt", previous, x)]


@lru_cache(maxsize=64)
def _nodes(digits: int, level: int, bounded: bool) -> list[list[tuple[Number, Number]]]:
    """The new double-exponential nodes of one level, as (distance from an end, weight), outwards each way."""
    N: Any = Floats() if digits == Floats.digits else Digits(digits)
    half_pi, rows = N.constant("pi") / 2, []
    for direction in (1,) if bounded else (1, -1):
        row = []
        for k in range(1 if level or direction < 0 else 0, 11 * 2**level // 2 + 1, 2 if level else 1):
            t = N.one * direction * k / 2**level
            u, speed = half_pi * N.primitive("sinh", t), half_pi * N.primitive("cosh", t) / 2**level
            if bounded:
                distance = 1 / (1 + N.exp(2 * u))
                row.append((distance, speed * distance * (1 - distance) * (2 if k else 1)))
            else:
                row.append((N.exp(u), speed * N.exp(u)))
        rows.append(row)
    return rows


def _smooth(N: Any, f: RealFunction, a: Number, b: Number, scale: Number, depth: int = 0) -> Number:
    """The integral of a smooth function; `scale` is its width when an end is infinite."""
    bounded = not (N.infinite(a) or N.infinite(b))
    if bounded:
        runs = [(a, b - a, 0), (b, a - b, 0)]
    else:
        runs = [(b, -scale, k) if N.infinite(a) else (a, scale, k) for k in (0, 1)]
    total = size = N.zero
    negligible = N.tolerance / 1000
    for level in range(6 if N.digits < 20 else 7 + N.digits // 40):
        previous, total, size = total, total / 2, size / 2
        for end, length, row in runs:
            quiet, last = 0, N.zero
            for distance, weight in _nodes(N.digits, level, bounded)[row]:
                x = end + length * distance
                try:
                    last = N.plain(f(x)) * weight * abs(length) if x != end else N.zero
                except (OutOfRange, Undefined) as error:
                    if isinstance(error, Undefined) and distance > 1e-12:
                        raise
                    last = N.zero if abs(last) <= size / 10**4 else last
                    break
                if abs(last) == inf:
                    return float(last)
                total, size = total + last, size + abs(last)
                quiet = quiet + 1 if abs(last) < negligible * size else 0
                if quiet > 1:
                    break
            if level > 2 and abs(last) > size / 10**6:
                raise Undecided("an integral may diverge")
        # Each level about doubles the correct digits.
        if level > 1 and abs(total - previous) <= size * N.tolerance**0.7:
            return N.zero if abs(total) <= size * negligible else total
    if depth >= 3:
        raise Undecided("an integral did not converge")
    middle = (a + b) / 2 if bounded else b - 2 * scale if N.infinite(a) else a + 2 * scale
    return N.add(_smooth(N, f, a, middle, scale, depth + 1), _smooth(N, f, middle, b, scale, depth + 1))


def _is_isolated(N: Any, f: RealFunction, x: Number) -> bool:
    return _traced(N, f, x + (abs(x) or 1) / 10**5) is not None


def _sampled(N: Any, f: RealFunction, points: list[Number], isolated: bool = True) -> list[tuple[Number, Number]]:
    """With `isolated`, a lone point at which f is undefined is passed over."""
    samples = []
    for x in points:
        try:
            samples.append((x, N.plain(f(x))))
        except OutOfRange:
            continue
        except Undefined:
            if not isolated or not _is_isolated(N, f, x):
                raise
    if not samples:
        raise Undecided("overflow")
    return samples


def _piece(N: Any, f: RealFunction, a: Number, b: Number) -> Number:
    points, flushed = grid(N, a, b), N.flushed
    if len(points) < 5:
        return N.zero
    probes = _sampled(N, f, points[2:-2:3])
    if len(probes) > 2 and all(value == probes[0][1] for _, value in probes) and N.flushed == flushed:
        return N.mul(probes[0][1], N.sub(b, a))
    bounded = not (N.infinite(a) or N.infinite(b))
    if bounded and N.flushed == flushed:
        return _smooth(N, f, a, b, N.one)
    end = b if N.infinite(a) else a

    def mass(x: Number) -> Number:
        return abs(f(x) if bounded else f(x) * (x - end))

    samples = _sampled(N, mass, points)
    k = max(range(len(samples)), key=lambda k: samples[k][1])
    peak, height = samples[k]
    if not height:
        if N.flushed == flushed:
            return N.zero
        raise OutOfRange("underflow")
    if 0 < k < len(samples) - 1 and max(samples[k - 1][1], samples[k + 1][1]) < height / 1000:
        # A narrow peak is split at its top, where the nodes crowd.
        peak = _golden(N, mass, samples[k - 1][0], peak, samples[k + 1][0], height, 1e-3)[0]
        return N.add(*(_smooth(N, f, low, high, abs(peak - end) / 8) for low, high in ((a, peak), (peak, b))))
    return _smooth(N, f, a, b, abs(peak - end))


def _check_affordable(N: Any, f: RealFunction, x: Number) -> None:
    """Gives up at once where the integrand is so slow, as another integral is, that the work allowed cannot suffice."""
    for offset in (0, 1e-9) if N.allowance < inf else ():  # the first call also pays for what is then remembered
        before = N.work
        _traced(N, f, x + offset * x)
        if _FEWEST_NODES * (N.work - before) < N.allowance - N.work:
            return
    if N.allowance < inf:
        raise Exhausted


def integral(N: Any, f: RealFunction, low: Number, high: Number) -> Number:
    f = _guarded(N, f)
    with along_a_line(N):
        points = grid(N, low, high) or [low]
        _check_affordable(N, f, points[len(points) // 2])
        cuts = breaks(N, f, points)
        if not cuts and N.infinite(low) and N.infinite(high):
            cuts = [N.zero]
        return N.total(_piece(N, f, a, b) for a, b in pairwise([low, *cuts, high]))


def infinite_sum(N: Any, f: RealFunction, first: int) -> Number:
    """Only series that converge about geometrically; the exact system bounds the others."""
    total, size, quiet = N.zero, N.zero, 0
    with along_a_line(N):
        for k in range(first, first + 25 * N.digits):
            term = N.plain(f(N.number(k)))
            if N.infinite(term):
                raise Undefined("a term of the sum is infinite")
            total, size = N.add(total, term), size + abs(term)
            quiet = quiet + 1 if abs(term) <= size * N.tolerance / 10**4 else 0
            if quiet > (8 if size else 40):
                return total
    raise Undecided("a sum converges slowly")


def _golden(N: Any, f: RealFunction, a: Number, x: Number, b: Number, best: Number, share: float = 0) -> Any:
    """The place and the height of a maximum between a and b: Brent's method, parabolas guarded by golden sections."""
    small = (b - a) * (share or N.tolerance**0.5 / 100)
    others: list[tuple[Number, Number]] = []  # the next two highest points, as (height, place)
    moves = [b - a, b - a]
    while b - a > small:
        longer = b - x if b - x > x - a else a - x
        move = _to_vertex(x, best, others)
        if move is None or not (a < x + move < b and abs(move) < abs(moves[-2]) / 2):
            move = longer * 0.381966
            moves.append(longer)
        else:
            moves.append(move)
            move = move if abs(move) > small / 3 else small / (3 if longer > 0 else -3)
        if (y := x + move) == x:
            break
        value = N.plain(f(y))
        if value > best:
            a, b = (x, b) if y > x else (a, x)
            (x, best), (y, value) = (y, value), (x, best)
        else:
            a, b = (a, y) if y > x else (y, b)
        others = sorted([*others, (value, y)], reverse=True)[:2]
    return x, best


def _to_vertex(x: Number, best: Number, others: list[tuple[Number, Number]]) -> Number | None:
    """From x to the top of the parabola through the three highest points."""
    if len(others) < 2 or inf in (best, -others[1][0]):
        return None
    (second, u), (third, v) = others
    p, q = (x - u) * (best - third), (x - v) * (best - second)
    return ((x - v) * q - (x - u) * p) / (2 * (p - q)) if p != q else None


def _towards(N: Any, f: RealFunction, end: Number, before: Number, x: Number, best: Number) -> Number:
    """The supremum when f is largest at the last point before an end."""
    gains: list[Number] = []
    for _ in range(N.digits):
        y = x * 1000 if N.infinite(end) else end + (x - end) / 1000
        try:
            value = N.plain(f(y)) if N.infinite(end) or N.sub(y, end) else None
        except (OutOfRange, Undefined):
            value = None
        if value is None:
            break
        if value <= best:
            return _golden(N, f, min(before, y), x, max(before, y), best)[1]
        gains.append(value - best)
        before, x, best = x, y, value
        if gains[-1] <= abs(best) * N.tolerance / 100:
            return best
    if len(gains) > 1 and gains[-1] < gains[-2] / 2:
        return N.add(best, gains[-1] ** 2 / (gains[-2] - gains[-1]))
    if len(gains) > 1 and gains[-1] >= gains[-2] * 0.999:
        return inf
    raise Undecided("the function's behaviour at an end is not known")


def supremum(N: Any, f: RealFunction, low: Number, high: Number) -> Number:
    """Over the open interval."""
    f = _guarded(N, f)
    with along_a_line(N):
        points = grid(N, low, high)
        if not N.infinite(low) or not N.infinite(high):  # leave room to extrapolate towards a finite end
            points = points[0 if N.infinite(low) else 2 : None if N.infinite(high) else -2]
        if len(points) < 3:
            raise Undecided("the interval is too short")
        samples = _sampled(N, f, sorted({*points, *breaks(N, f, points)}), isolated=False)
        index = max(range(len(samples)), key=lambda k: samples[k][1])
        x, best = samples[index]
        if N.infinite(best) or all(value == best for _, value in samples):
            return best
        if 0 < index < len(samples) - 1:
            return _golden(N, f, samples[index - 1][0], x, samples[index + 1][0], best)[1]
        return _towards(N, f, high if index else low, samples[-2 if index else 1][0], x, best)
