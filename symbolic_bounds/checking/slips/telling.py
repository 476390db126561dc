"""Which edits are evidence. Many mend a true step too, by doing the work of a fact that the sketch lacks."""

from __future__ import annotations

import re

import numpy as np

from .comparing import Comparison
from .edits import Change, Edit
from .mending import Mender
from .parts import AVERAGES, BINDERS, Part, factors_of, number, terms_of

_GENERIC_CONSTANTS = frozenset(("c", "C", "c_", "C_", "c'", "C'"))  # they may change from line to line
_COUNTS = frozenset("dKmnNT")
_MATRIX = re.compile(r"([ABPQUX]|Pi)(_\w+)?")


def has_constant(side: Part) -> bool:
    return any(factor.bare.text in _GENERIC_CONSTANTS for term in terms_of(side) for factor in factors_of(term))


def _is_plain(part: Part) -> bool:
    """Arithmetic in names alone, which no unread fact is likely to make 0 or 1."""
    return part.ops.isdisjoint(("unknown", "order", "norm", "event", *BINDERS, *AVERAGES)) and not any(
        each.text in ("inner", "log", "ln") for _, each in part.walk()
    )


def ranges(side: Part) -> set[tuple[bool, int]]:
    """Those that the trials do not model."""
    return {(part.text == "union", part.args[2].key) for _, part in side.walk() if part.op == "over"}


def _summed(*sides: Part) -> set[str]:
    return {part.args[1].text for side in sides for _, part in side.walk() if part.op in BINDERS and part.text == "sum"}


class Teller(Mender):
    def is_telling(self, n: int, edit: Edit, after: Comparison) -> bool:
        """Whether it makes an identity, and it is unlikely that a fact about the quantities does its work."""
        if not after.is_identity or not self.is_fair(edit, after):
            return False
        if edit.change in (Change.SIGN, Change.CONSTANT, Change.COEFFICIENT) and ranges(after.left) != ranges(
            after.right
        ):
            return False  # the constant may be the size that the trials give a set
        effect = self.effect(n, edit)
        is_small = max(after.left.size, after.right.size) < (8 if self.lines.guessed & {n, n + 1} else 4)
        if edit.is_arithmetical:
            return effect > 0 or not is_small or (len(self.lines.directions) > 1 and not self.lines.guessed)
        return effect > 1 or (effect > -2 and not is_small and self._is_miscopied(edit, after))

    def is_fair(self, edit: Edit, after: Comparison) -> bool:
        """Nobody writes that a thing equals itself, and some differences are never meant to count."""
        before = self.lines.sketches[edit.line]
        assert before is not None
        other = after.right if after.left is edit.sketch else after.left
        if _is_matrix_power(before, edit, other):
            return False
        is_same = after.left.shape == after.right.shape or _is_lone(before, other)
        return not (is_same or is_excusable(before, edit) or is_absorbed(before, edit, after))

    def _is_miscopied(self, edit: Edit, after: Comparison) -> bool:
        """For an edit of a name, a term or a factor."""
        before, moved, sides = self.lines.sketches[edit.line], edit.moved, (after.left, after.right)
        assert before is not None
        old, other = before.along(edit.path)[-1], sides[after.left is edit.sketch]
        if min(side.size for side in sides) < 3 or self.lines.guessed & {edit.line}:
            return False
        match edit.change:
            case Change.TERM | Change.FACTOR if moved is not None and _is_plain(moved) and not edit.is_inner:
                is_weighty = not after.direction or (moved.heads <= _COUNTS and not any(map(has_constant, sides)))
                is_kept = moved.heads <= before.heads & after.left.heads & after.right.heads
                return (
                    moved.is_scalar
                    and moved.atoms <= other.wholes | before.wholes
                    and (is_kept or (edit.change == Change.FACTOR and is_weighty))
                )
            case Change.NAME if moved is not None:
                if {old.text, moved.text} <= _summed(before) & _summed(other):  # no fact makes those equal
                    return old.op == moved.op == "name"
                is_bound = any(
                    part.op in BINDERS and part.text != "sum" and part.args[1].text in old.heads | moved.heads
                    for side in (before, other)
                    for _, part in side.walk()
                )
                is_mixed = any(part.key == moved.key for _, part in before.walk())  # so it is no substitution
                return (
                    is_mixed and edit.is_inner and not is_bound and before.size >= 12 and max(old.size, moved.size) <= 3
                )
            case Change.FUNCTION:
                return edit.sketch.along(edit.path)[-1].bare.text in ("factorial", "sqrt", "log", "ln", "exp")
            case Change.INDEX | Change.OFFSET:
                is_limit = any(
                    part.op == "fold" and at == 3 for part, at in zip(before.along(edit.path), edit.path, strict=False)
                )
                return is_limit and before.size >= 12
        return False

    def is_telling_alone(self, n: int, edit: Edit) -> bool:
        """The same, for an edit that needs the step's hypotheses."""
        sides = [each for each in self.lines.sketches[n : n + 2] if each]
        is_absorbed = any(map(has_constant, sides)) and edit.change in (Change.CONSTANT, Change.COEFFICIENT)
        return edit.is_arithmetical and not edit.is_turn and not is_absorbed and max(each.size for each in sides) > 2


def _is_matrix_power(before: Part, edit: Edit, other: Part) -> bool:
    """A matrix may be its own square, or the inverse of another."""
    is_raised = any(part.op == "pow" and at for part, at in zip(before.along(edit.path), edit.path, strict=False))
    parts = [part for side in (before, other) for _, part in side.walk()]
    atoms = set() if "over" in before.ops else before.atoms | other.atoms
    return (
        (is_raised or edit.change in (Change.EXPONENT, Change.FACTOR))
        and any(part.op == "name" and _MATRIX.fullmatch(part.text) and part.key in atoms for part in parts)
        and all(part.op not in ("norm", "call", "div", *AVERAGES) and part.text != "e" for part in parts)
    )


def _is_lone(*sides: Part) -> bool:
    """As in `t = t(1/4)`, where the brackets hold an argument."""
    return sides[0].atoms == sides[1].atoms == {min(sides, key=lambda side: side.size).key}


def is_excusable(before: Part, edit: Edit) -> bool:
    """A symmetry, a shifted law, an inverse matrix or a changing constant could do the same."""
    around = before.along(edit.path)
    old = around[-1]
    if any(part.op == "mean" for part in around[:-1]):
        if edit.change == Change.SIGN and any(part.op in BINDERS and part.text == "max" for part in around[:-1]):
            return True
        if edit.change == Change.OFFSET and old.op == "name" and not old.is_scalar:
            return True
    power = next((part for part in around[-2:-4:-1] if part.op == "pow"), None)
    if power and edit.change == Change.SIGN and old.key == Part("neg", (number(1),)).key:
        return power.args[1].key == old.key and not power.args[0].is_scalar
    return "order" in old.ops or (old.text in _GENERIC_CONSTANTS and edit.change == Change.EXPONENT)


def is_absorbed(before: Part, edit: Edit, after: Comparison) -> bool:
    """By an `O`, or by a constant that is never given."""
    trials = after.trials
    old, new = trials.value(before), trials.value(edit.sketch)
    parts = [part for side in (after.left, after.right) for _, part in trials.unfolded(side).walk()]
    if orders := [part for part in parts if part.op == "order"]:
        room = sum(np.abs(trials.value(part.args[0])) for part in orders)
        return not edit.is_arithmetical or not (np.abs(new - old) > 1000 * room).any()
    is_numeric = edit.change in (Change.CONSTANT, Change.COEFFICIENT)
    return is_numeric and after.direction != 0 and has_constant(before)
