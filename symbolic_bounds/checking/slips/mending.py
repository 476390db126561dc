"""The edits that make a sketched link hold, and which of them the author most likely meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

import numpy as np

from .comparing import PROBES, Comparison, solved
from .copies import unmatched
from .edits import REVERSED, Change, Edit, Editor
from .lines import Lines
from .parts import NOWHERE, Part, number, terms_of
from .trials import WIDE, Trials

_MOST_WORK = 40_000  # for one search among the edits
_MOST_SLACK = 0.25  # as a share of the two sides
_MOST_BESIDE = 14
_SHORT = 30


def _familiar(part: Part, known: set[int]) -> int:
    """How much of it is written in pieces of several symbols that are known."""
    if part.key in known and part.size > 1:
        return part.size
    return sum(_familiar(arg, known) for arg in part.args)


class Mender:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.trials = Trials(filter(None, lines.sketches))

    def compared(self, n: int, edit: Edit | None = None, trials: Trials | None = None) -> Comparison | None:
        if (link := self.lines.link(n)) is None:
            return None
        left, direction, right = link
        if edit is not None and edit.is_turn:  # it turns a relation round
            direction *= -1 if edit.line == n + 1 else 1
        elif edit is not None:
            left, right = edit.sketch if edit.line == n else left, edit.sketch if edit.line == n + 1 else right
        return Comparison(trials or self.trials, left, direction, right)

    def signatures(self, line: Part | None) -> dict[bytes, Part]:
        parts = (part for _, part in line.walk()) if line else ()
        return {self.trials.signature(part): part for part in parts if part.op not in ("neg", "group")}

    def beside(self, line: int, other: Part) -> list[Part]:
        """The terms, factors and names of the other side, those that this line lacks first."""
        own = self.lines.sketches[line]
        present = Counter(part.key for _, part in own.walk()) if own else Counter()
        parts = [term.args[0] if term.op == "neg" else term for term in terms_of(other)]
        parts += [arg for _, part in other.walk() if part.op in ("mul", "div", "add") for arg in part.args]
        parts += [part for _, part in other.walk() if part.op in ("name", "unknown")]
        theirs = Counter(part.key for _, part in other.walk())
        usable = {part.key: part for part in parts if part.span != NOWHERE and part.op != "neg"}
        likely = sorted(usable.values(), key=lambda part: (present[part.key] == theirs[part.key], part.size > 7))
        return likely[:_MOST_BESIDE]

    @staticmethod
    def shared(trials: Trials, line: Part, other: Part) -> Callable[[Part], bool]:
        """Tells the terms of a line that the other has too, if it is long."""
        if line.size <= _SHORT:  # the slip may be that a term has stayed as it was
            return lambda _: False
        differing = unmatched(trials, terms_of(line), terms_of(other))[0]
        return {term for term in terms_of(line) if term not in differing}.__contains__

    def edits(self, n: int, line: int, against: Comparison, original: Part | None = None) -> Iterator[Edit]:
        """Those of one side of the link, outside the terms that it shares with the other."""
        trials, sketch = against.trials, self.lines.sketches[line]
        other, neighbour = against.right if line == n else against.left, self.lines.sketches[2 * n + 1 - line]
        assert sketch is not None
        assert neighbour is not None
        target, limit = trials.value(other), trials.work + _MOST_WORK

        def solve(made: Callable[[Fraction], Edit]) -> list[Fraction]:
            return solved(*((trials.value(made(value).sketch) - target)[~WIDE] for value in PROBES))

        editor = Editor(self.lines.texts, line, sketch, self.beside(line, neighbour), solve)
        for edit in editor.edits(self.shared(trials, sketch, original or other), trials.ruled):
            if trials.work > limit:
                return
            yield edit

    def turned(self, n: int) -> list[Edit]:
        at, sketch = self.lines.statement.relations[n], self.lines.sketches[n + 1] or Part("unknown")
        symbol = REVERSED.get(self.lines.texts[at])
        return [Edit(Change.DIRECTION, n + 1, sketch, (at, at + 1), (symbol,), is_turn=True)] if symbol else []

    def holding(
        self, n: int, false: Comparison, lines: Iterable[int], against: Part | None = None
    ) -> list[tuple[Edit, Comparison]]:
        found = []
        for line in lines:
            for edit in self.edits(n, line, false, against):
                left, right = (edit.sketch, false.right) if line == n else (false.left, edit.sketch)
                after = Comparison(false.trials, left, false.direction, right)
                if after.holds and 4 * after.is_known.sum() >= false.is_known.sum():
                    found.append((edit, after))
        return found

    def _other_link(self, n: int, edit: Edit) -> int:
        return n - 1 if edit.line == n else n + 1

    def effect(self, n: int, edit: Edit) -> int:
        """On the other link beside the edited line: 2 if it comes to hold, 1 if its sides come closer, and so on."""
        if edit.is_turn:
            others = sum(each or 0 for at, each in enumerate(self.lines.directions) if at != n)
            return -int(np.sign(others * (self.lines.directions[n] or 0))) * 2
        link = self._other_link(n, edit)
        before, after = self.compared(link), self.compared(link, edit)
        if before is None or after is None:
            return 0
        if (before.holds, before.is_identity) != (after.holds, after.is_identity):
            is_clear = after.is_identity or before.is_identity or before.is_false(if_positive=True)
            if is_clear or after.is_false(if_positive=True):
                return 2 * (after.holds - before.holds) or after.is_identity - before.is_identity
        theirs = self.signatures(self.lines.sketches[link if link < n else link + 1])
        old, new = (
            sum(part.size for key, part in self.signatures(each).items() if key and key in theirs)
            for each in (self.lines.sketches[edit.line], edit.sketch)
        )
        return (new > old + 2) - (new < old - 2)

    def rank(self, n: int, edit: Edit, is_tight: bool, slack: float) -> tuple[float, ...]:
        """Lower for a likelier edit: it suits the other link, leaves no slack, and writes little that is new."""
        effect, sketches = self.effect(n, edit), self.lines.sketches
        neighbours = filter(None, sketches[max(edit.line - 1, 0) : edit.line] + sketches[edit.line + 1 : edit.line + 2])
        known = {part.key for neighbour in neighbours for _, part in neighbour.walk()}
        old, other = sketches[edit.line], sketches[2 * n + 1 - edit.line]
        assert old is not None
        assert other is not None
        is_trivial = edit.sketch.key == other.key
        is_tight = edit.is_turn or (is_tight and (edit.is_arithmetical or not self.lines.directions[n]))
        likeness = _familiar(edit.sketch, known) - _familiar(old, known)
        is_earlier = edit.line == n  # the step starts from it
        cost = (
            edit.change.value
            + 10 * edit.is_negation
            - min(max(likeness, -3), 3) / (2 if is_earlier else 1)
            + 0.5 * min(max(edit.sketch.size - old.size, -1), 1)
            + 0.3 * len(edit.path)
            + is_earlier * (4 if n else 6)
            + 30 * slack * (not is_tight)
        )
        return effect < -1, is_trivial, effect < 2, not is_tight, cost - 4 * effect

    def is_near(self, n: int, edit: Edit, slack: float) -> bool:
        """Whether an edit that leaves an inequality some room could be the meant one. Many others make it true."""
        other = self.lines.sketches[2 * n + 1 - edit.line]
        if other and other.key == number(0).key and edit.change in (Change.EXPONENT, Change.FACTOR):
            return False  # any square has a sign
        is_own = edit.line == n + 1 or n == 0 or self.effect(n, edit) > 0
        return edit.is_turn or (
            is_own and not edit.is_inner and slack < _MOST_SLACK and edit.change not in (Change.TERM, Change.NAME)
        )

    def ranked(self, n: int, found: Sequence[tuple[Edit, Comparison]], *, may_turn: bool = True) -> list[Edit]:
        found = [
            (edit, after)
            for edit, after in found
            if after.is_identity or after.is_tight or self.is_near(n, edit, after.slack)
        ]
        likely = sorted(found, key=lambda entry: (not entry[1].is_identity, round(entry[1].slack, 2)))[:24]
        likely += [
            (edit, after) for edit in self.turned(n) * may_turn if (after := self.compared(n, edit)) and after.holds
        ]
        likely.sort(key=lambda entry: self.rank(n, entry[0], entry[1].is_identity, round(entry[1].slack, 2)))
        return [edit for edit, _ in likely]
