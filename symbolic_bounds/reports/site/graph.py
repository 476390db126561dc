"""Positions for a dependency graph: what a result uses stands to its left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from statistics import mean

WIDTH, HEIGHT = 150, 56
_ACROSS, _DOWN, _MARGIN = 186, 68, 4


@dataclass(frozen=True)
class Graph:
    places: dict[str, tuple[int, int]]
    edges: list[tuple[str, str, str]]  # from, to, and an SVG path
    width: int
    height: int


def _columns(uses: Mapping[str, Sequence[str]]) -> dict[str, int]:
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError:  # a circular proof is reported as such, and still drawn
        order = list(uses)
    column: dict[str, int] = {}
    for name in order:
        column[name] = max((column[other] + 1 for other in uses[name] if other in column), default=0)
    for name in uses:  # what uses nothing waits until it is needed
        if not uses[name]:
            column[name] = min((max(column[user] - 1, 0) for user in uses if name in uses[user]), default=0)
    return column


def lay_out(uses: Mapping[str, Sequence[str]]) -> Graph:
    """Each node goes as near as it can to the height of those it uses."""
    column, row = _columns(uses), dict[str, int]()
    for level in sorted(set(column.values())):
        members = [name for name in uses if column[name] == level]
        wanted = {name: mean([row[other] for other in uses[name] if other in row] or [0]) for name in members}
        free = 0
        for name in sorted(members, key=lambda name: (not uses[name], wanted[name])):
            row[name] = max(free, round(wanted[name]))
            free = row[name] + 1
    places = {name: (_MARGIN + _ACROSS * column[name], _MARGIN + _DOWN * row[name]) for name in uses}
    edges = [(used, name, _path(places[used], places[name])) for name in uses for used in uses[name]]
    right, bottom = (max((place[axis] for place in places.values()), default=0) for axis in (0, 1))
    return Graph(places, edges, right + WIDTH + _MARGIN, bottom + _DOWN)


def _path(start: tuple[int, int], end: tuple[int, int]) -> str:
    """An edge that skips a column runs along the gap between two rows, so as not to pass behind a node."""
    x, y, to_x, to_y = start[0] + WIDTH, start[1] + HEIGHT // 2, end[0], end[1] + HEIGHT // 2
    gap = _ACROSS - WIDTH

    def bend(from_x: int, from_y: int, height: int) -> str:
        return f"C{from_x + gap // 2} {from_y} {from_x + gap // 2} {height} {from_x + gap} {height}"

    if to_x - x <= gap:
        return f"M{x} {y}{bend(x, y, to_y)}"
    lane = to_y + (_DOWN // 2 if y > to_y or end[1] == _MARGIN else -_DOWN // 2)
    return f"M{x} {y}{bend(x, y, lane)}H{to_x - gap}{bend(to_x - gap, lane, to_y)}"
