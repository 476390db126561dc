"""A strict inequality on a box, from enclosures on each cell of a given subdivision."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from flint import arb

from ...language.binding import bind
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import Term
from ..algebra.enclosures import NoEnclosure, ball, certainly, closed_bounds, enclose, precision
from ..proofs import rule
from .derivatives import derivative_at

BITS = 96
Box = Mapping[Term, tuple[Fraction, Fraction]]
Cells = tuple[Any, ...]  # empty for one cell, or (the position of a name, its lower half, its upper half)


def _holds(condition: Term, balls: Mapping[Term, arb]) -> bool:
    return enclose(condition.args[0], balls).is_finite() if condition.op == "finite" else certainly(condition, balls)


def _centred(gap: Term, box: Box, balls: Mapping[Term, arb]) -> arb:
    """The mean value form: from the centre, one name moves at a time, at a slope that is enclosed on the whole box."""
    centre = {name: ball((low + high) / 2) for name, (low, high) in box.items()}
    total = enclose(gap, centre)
    for name in box:
        slope, conditions = derivative_at(bind(name, gap), name)
        if not all(_holds(condition, balls) for condition in conditions):
            raise NoEnclosure
        total += enclose(slope, balls) * (balls[name] - centre[name])
    return total


def is_positive(gap: Term, box: Box) -> bool:
    """True only when the term is finite and positive throughout the box."""
    with precision(BITS):
        balls = {name: ball(low).union(ball(high)) for name, (low, high) in box.items()}
        try:
            return bool(enclose(gap, balls) > 0 or _centred(gap, box, balls) > 0)
        except NoEnclosure:
            return False


def halves(box: Box, position: int) -> tuple[Box, Box]:
    name = list(box)[position]
    low, high = box[name]
    return {**box, name: (low, (low + high) / 2)}, {**box, name: ((low + high) / 2, high)}


def _covers(gap: Term, box: Box, cells: Cells) -> bool:
    if not cells:
        return is_positive(gap, box)
    position, lower, upper = cells
    first, second = halves(box, position)
    return _covers(gap, first, lower) and _covers(gap, second, upper)


def box_of(bounds: Sequence[Term]) -> Box | None:
    """From `a <= x, x <= b` for each real name in turn, with constant ends."""
    box = {}
    for lower, upper in zip(bounds[::2], bounds[1::2], strict=True):
        if lower.op not in ("le", "lt") or upper.op not in ("le", "lt"):
            return None
        name, low, high = upper.args[0], closed_bounds(lower.args[0]), closed_bounds(upper.args[1])
        if name != lower.args[1] or name.op != "var" or name.sort != REAL or low is None or high is None:
            return None
        box[name] = low[0], high[1]
    return box


@rule("subdivision", trusts=("arb",))
def _subdivision(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    (cells,) = data
    box = box_of(premises)
    if conclusion.op not in ("le", "lt") or box is None:
        return False
    return _covers(expand(conclusion.args[1] - conclusion.args[0]), box, cells)
