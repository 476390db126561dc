"""Moves on ranges with constant ends: interval arithmetic where there is room, and cuts that set the rest apart."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from math import ceil

from ...kernel.proofs import Proof
from ...kernel.rules.intervals import Box, Cells, box_of, halves, is_positive
from ...language.definitions import expand
from ...language.terms import Term, number
from ..core.building import noted
from .equations import size
from .planning import Move, Problem
from .reshaping import by_cases_on
from .sampling import Region, names_in
from .slopes import curves

MAX_CELLS = 400
MAX_DEPTH = 24
MAX_NAMES = 3
CUT_COST = 1.55


def constant_bounds(region: Region, name: Term, edges: list[Term]) -> tuple[Term | None, Term | None]:
    """Among some terms, the nearest constant below the name and the nearest above it."""
    found: list[Term | None] = []
    for side in (1, -1):
        ours = [e for e in edges if not names_in(e) and region.sign_set(expand(name - e)) <= {0, side}]
        found.append(max(ours, key=lambda edge: side * float(region.values(edge)[0] or 0), default=None))
    return found[0], found[1]


class _Bisection:
    def __init__(self, problem: Problem) -> None:
        self.gap, self.budget = expand(problem.goal.args[1] - problem.goal.args[0]), problem.scope.root.budget
        self.left = MAX_CELLS

    def cells(self, box: Box, depth: int = 0) -> Cells | None:
        self.left -= 1
        self.budget.spend(size(self.gap) / 80)
        if is_positive(self.gap, box):
            return ()
        if self.left <= 0 or depth >= MAX_DEPTH * len(box):
            return None
        position = depth % len(box)
        parts = []
        for half in halves(box, position):
            if (cells := self.cells(half, depth + 1)) is None:
                return None
            parts.append(cells)
        return position, *parts


def _corners(box: Box) -> list[Box]:
    corners: list[Box] = [{}]
    for name, ends in box.items():
        corners = [{**corner, name: (end, end)} for corner in corners for end in ends]
    return corners


def on_a_box(problem: Problem) -> Iterator[Move]:
    region, names, bounds = problem.region, names_in(problem.goal), []
    for name in names if len(names) <= MAX_NAMES else ():
        low, high = constant_bounds(region, name, region.bounds(name))
        if low is None or high is None:
            return
        bounds += [low <= name, name <= high]
    box, search = box_of(bounds), _Bisection(problem)
    if not box or not all(is_positive(search.gap, corner) for corner in _corners(box)):
        return
    if (cells := search.cells(box)) is not None:
        yield Move(
            [problem.scope.problem(bound) for bound in bounds],
            lambda *shown: noted(
                Proof("subdivision", problem.goal, shown, (cells,)), "intervals", "interval arithmetic"
            ),
        )


def _round_between(low: float, high: float) -> Term:
    denominator = 1
    while (value := Fraction(ceil(low * denominator), denominator)) > high:
        denominator *= 2
    return number(value)


def _cut_at(problem: Problem, point: Term, x: Term) -> Move:
    """Splits the range at a point. The pieces are easier than their estimates say, so the move's cost is lowered."""
    move = by_cases_on(problem, point <= x)
    move.cost = 0.1 - CUT_COST - 0.25 * problem.difficulty
    return move


def cut(problem: Problem) -> Iterator[Move]:
    """In one name: cuts at a point of equality, or next to an end from which the gap is monotone for a while."""
    region = problem.region
    for curve in curves(problem) if len(names_in(problem.goal)) == 1 else ():
        x = curve.pivot
        marks = [mark for mark in curve.marks if not names_in(mark)]
        for mark in marks:
            if region.sign_set(curve.at(mark)) != {1} and {-1, 1} <= region.sign_set(expand(x - mark)):
                yield _cut_at(problem, mark, x)
                return
        points = zip(region.values(x), region.signs(curve.slope), strict=True)
        sloped = sorted((float(value), sign) for value, sign in points if value is not None and sign in (-1, 1))
        runs = [[value for value, _ in run] for _, run in groupby(sloped, key=lambda point: point[1])]
        low, high = constant_bounds(region, x, region.bounds(x))
        for end, run, side in ((low, runs[0], -1), (high, runs[-1], 1)) if len(runs) > 1 else ():
            if len(run) > 1 and (end is None or region.sign_set(curve.at(end)) != {1}):
                yield _cut_at(problem, _round_between(*(run[:2] if side > 0 else run[-2:])), x)
                return
