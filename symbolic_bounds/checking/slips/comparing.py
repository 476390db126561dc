"""How the two sides of a sketched relation compare over the trials, and which constant would make them agree."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property

import numpy as np

from .parts import Part
from .trials import IN_BITS, SIGNED, WIDE, Trials, Values

_ORDINARY = ~SIGNED & ~WIDE
_BASES = (_ORDINARY & IN_BITS, _ORDINARY & ~IN_BITS)
PROBES = (Fraction(2), Fraction(3), Fraction(4))
_ENOUGH = 4  # trials for one base of the logarithm
_LARGEST_DENOMINATOR = 16


class Comparison:
    """`direction` is 1 for `left <= right`, -1 for `>=`, and 0 for an equation."""

    def __init__(self, trials: Trials, left: Part, direction: int, right: Part) -> None:
        self.trials, self.left, self.direction, self.right = trials, left, direction, right
        ours, theirs = trials.value(left), trials.value(right)
        size = np.abs(ours) + np.abs(theirs)
        self.gap = (theirs - ours) * (direction or 1)
        self.is_stepped = "event" in left.ops | right.ops  # so its sides often agree by chance
        if left.op == "add" or right.op == "add":  # terms may cancel
            size = size + sum(np.abs(trials.value(side.args[0])) for side in (left, right) if side.op == "add")
        self.size = size
        self.is_known = np.isfinite(size) & ((size > 1e-200) | self.is_stepped)
        self.is_tied = np.abs(self.gap) <= trials.tolerance * size
        self.fails = self.is_known & ~self.is_tied & ((self.gap < 0) | (direction == 0))

    def _nowhere(self, found: Values) -> bool:
        return any(not (found & base).any() and (self.is_known & base).sum() >= _ENOUGH for base in _BASES)

    @cached_property
    def is_identity(self) -> bool:
        differs = self.is_known & ~self.is_tied
        return self._nowhere(differs) and bool((self.is_known & (self.size > 0)).sum() >= _ENOUGH)

    @cached_property
    def holds(self) -> bool:
        """For positive quantities, in one base of the logarithm."""
        return self._nowhere(self.fails)

    @property
    def failures(self) -> int:
        return int(self.fails.sum())

    @property
    def ties(self) -> int:
        return int((self.is_known & self.is_tied & ~WIDE).sum())

    @property
    def is_tight(self) -> bool:
        """It always holds, and its sides often meet."""
        return self.ties >= 2 * _ENOUGH and not self.failures

    @property
    def is_near(self) -> bool:
        """As near as a rounded number is."""
        return bool((np.abs(self.gap) <= 0.02 * self.size)[self.is_known & _ORDINARY].all())

    @property
    def excess(self) -> float:
        """The usual ratio of the side that should be the smaller to the other."""
        ratios = ((self.size - self.gap) / (self.size + self.gap))[self.is_known & _ORDINARY]
        return float(np.median(ratios)) if len(ratios) else 0.0

    def is_slack(self, among: Values, share: float = 1e-6) -> bool:
        return bool((self.is_known & among & (self.gap > share * self.size)).any())

    def is_false(self, *, if_positive: bool = False) -> bool:
        """An equation hardly ever holds; an inequality often fails, and is never slack."""
        known = self.is_known & (~SIGNED if if_positive else True)
        share = 0.15 if self.is_stepped or self.direction else 0.6
        is_slack = self.direction != 0 and self.is_slack(known)
        return not (is_slack or self.holds) and bool(
            (self.fails & known).sum() >= max(share * known.sum(), 2 * _ENOUGH)
        )

    @property
    def slack(self) -> float:
        """Between the least and the usual, as a share of the sides."""
        shares = (self.gap / self.size)[self.is_known & _ORDINARY & (self.size > 0)]
        return float(shares.min() + np.median(shares)) / 2 if len(shares) else 1.0


def solved(first: Values, second: Values, third: Values) -> list[Fraction]:
    """From the gaps at the `PROBES`, the simple constants at which they just close.

    It is exact where a gap is a ratio of linear functions of the constant.
    """
    ratio = first * (second - third) / (third * (second - first))
    roots = np.where(third == 0, 4, (2 + 4 * ratio) / (1 + ratio))
    roots = roots[np.isfinite(roots) & (np.abs(roots) < 1e6)]
    if not len(roots):
        return []
    found = []
    for root, tolerance in ((np.median(roots), 1e-5), (roots.min(), 0.03), (roots.max(), 0.03)):
        for denominator in range(1, _LARGEST_DENOMINATOR + 1 if tolerance < 0.01 else 5):
            value = Fraction(round(root * denominator), denominator)
            if abs(value - root) <= tolerance * min(abs(root), 1) and (tolerance < 0.01 or value.numerator <= 8):
                found.append(value)
                break
    return found
