"""Breaks a row into lines that fit, at the cheapest operators."""

from dataclasses import replace
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from .boxes import DISPLAY, STRETCHED, TIMES, Bracket, Break, Item, Row, Scripts, nesting, nucleus
from .metrics import measure_item, spaced

QUAD = 10.0
_LINE_COST, _DEPTH_COST, _OVERFULL_COST = 10.0, 6.0, 5.0


class Line(NamedTuple):
    row: Row
    indent: int = 0  # in quads
    between_factors: bool = False

    @property
    def shown(self) -> Row:
        return (TIMES, *self.row) if self.between_factors else self.row


class Broken(NamedTuple):
    lines: tuple[Line, ...]
    cost: float


def break_lines(row: Row, width: float, *, indent: int = 1, reserve: float = 0.0, after: str = "") -> Broken:
    """`reserve` is kept free on the last line, for an equation number."""
    ends = [0.0, *accumulate(gap + measure_item(item, DISPLAY).width for gap, item in spaced(row, DISPLAY, after))]
    depths = [0, *accumulate(map(nesting, row))]
    breaks = {place: item for place, item in enumerate(row) if isinstance(item, Break) and place}
    indents = {0: 0, **{place: indent + min(depths[place], 2) for place in breaks}}
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, (0,))}
    for stop in (*breaks, len(row)):
        room = width - (reserve if stop == len(row) else 0)
        found: tuple[float, tuple[int, ...]] = (inf, ())
        for start in reversed(best):
            before, places = best[start]
            sign = 12.2 if start and breaks[start].between_factors else 0
            used = ends[stop] - ends[start] + QUAD * indents[start] + sign
            overfull = _OVERFULL_COST * (used - room + QUAD) if used > room else 0
            # Of two choices that are otherwise alike, the one with lines of even length wins.
            found = min(found, (before + _LINE_COST + overfull + 4 * (1 - min(used / room, 1)) ** 2, places))
            if used > 2 * room:
                break
        toll = breaks[stop].cost + _DEPTH_COST * depths[stop] if stop in breaks else 0
        best[stop] = (found[0] + toll, (*found[1], stop))
    cost, places = best[len(row)]
    return Broken(
        tuple(
            Line(_paired(row[start:stop]), indents[start], start > 0 and breaks[start].between_factors)
            for start, stop in pairwise(places)
        ),
        cost,
    )


def _paired(row: Row) -> Row:
    r"""\left and \right must share a line, so a bracket that has lost its partner takes the largest fixed size."""
    items, waiting, lonely = list(row), [], []
    for place, item in enumerate(row):
        if nesting(item) > 0:
            waiting.append(place)
        elif nesting(item) < 0:
            (waiting.pop() if waiting else lonely.append(place))
    for place in (*waiting, *lonely):
        items[place] = _fixed(items[place])
    return tuple(items)


def _fixed(item: Item) -> Item:
    core = nucleus(item)
    if isinstance(core, Bracket) and core.size == STRETCHED:
        core = replace(core, size=STRETCHED - 1)
    return replace(item, base=core) if isinstance(item, Scripts) else core
