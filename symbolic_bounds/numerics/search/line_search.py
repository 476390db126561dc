"""Searches along one parameter, on exact numbers. Neither proves that what it finds is the best of all."""

from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_HALF_EVEN, Context
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import Any

DIGITS = 10  # of a real parameter
LARGEST = 10**18
_DISTANCES = [Fraction(10) ** power * step for power in range(-6, 9) for step in (1, 3)]
_GOLDEN = Fraction(382, 1000)


def _rounded(x: Fraction, whole: bool, rounding: str = ROUND_HALF_EVEN) -> Fraction:
    return Fraction(round(x) if whole else Context(DIGITS, rounding).divide(x.numerator, x.denominator))


def grid_around(edges: Sequence[Fraction], whole: bool) -> list[Fraction]:
    """Points at all scales beside each edge, and evenly between them."""
    ends = sorted({*edges}) or [Fraction(0)]
    points = {*ends, *(end + sign * distance for end in ends for distance in _DISTANCES for sign in (1, -1))}
    points |= {low + (high - low) * k / 16 for low, high in pairwise(ends) for k in range(16)}
    return sorted({_rounded(x, whole) for x in points})


def lowest(height: Callable[[Fraction], Any], grid: Sequence[Fraction], whole: bool) -> tuple[Fraction, bool] | None:
    """Where `height` is least, and whether that is at an end of the search. `height` is None where x is not allowed.

    The lowest point of the grid is refined by golden sections.
    """

    def at(x: Fraction) -> Any:
        return inf if (found := height(x)) is None else found

    heights = list(map(at, grid))
    if (best := min(heights)) == inf:
        return None
    k = heights.index(best)
    if k in (0, len(grid) - 1):
        return grid[k], True
    low, x, high = grid[k - 1 : k + 2]
    blocked = {grid[j] for j in (k - 1, k + 1) if heights[j] == inf}
    for _ in range(8 * DIGITS):
        far = max(low, high, key=lambda end: abs(end - x))
        y = _rounded(x + (far - x) * _GOLDEN, whole)
        if y in (x, far):
            break
        if (found := at(y)) < best:
            low, high = (x, high) if y > x else (low, x)
            x, best = y, found
        else:
            low, high = (low, y) if y > x else (y, high)
            blocked |= {y} if found == inf else set()
    return x, not blocked.isdisjoint((low, high))


def _rising(edges: Sequence[Fraction], whole: bool) -> Iterator[Fraction]:
    powers = {Fraction(2) ** k for k in range(0 if whole else -40, LARGEST.bit_length() + 1)}
    near = {_rounded(edge + step, whole) for edge in edges for step in (-1, 0, 1)}
    yield from sorted(x for x in {*map(Fraction, range(1, 9)), *powers, *near} if x > 0)


def first(passes: Callable[[Fraction], bool], edges: Sequence[Fraction], whole: bool) -> Fraction | None:
    """A positive x that passes while the one before it does not, by doubling and bisection."""
    low = Fraction(0)
    for high in _rising(edges, whole):
        if passes(high):
            break
        low = high
    else:
        return None
    for _ in range(8 * DIGITS):
        middle = _rounded((low + high) / 2, whole, ROUND_CEILING)
        if not low < middle < high:
            break
        low, high = (low, middle) if passes(middle) else (middle, high)
    return high
