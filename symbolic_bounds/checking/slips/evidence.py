"""Evidence of a slip in a chain, from its sketches alone. No test here needs the prose."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, product

import numpy as np

from ..findings import Finding, Kind
from .comparing import Comparison
from .copies import faithful_copies, heads_of, unmatched
from .edits import Change, Edit
from .lines import Lines
from .mending import Mender
from .parts import AVERAGES, BINDERS, Part, factors_of, terms_of
from .reasons import Reason, norms_by_entries
from .trials import WIDE, Trials

_MOST_REASONS = 6
_GENERIC_CONSTANTS = frozenset(("c", "C", "c_", "C_", "c'", "C'"))  # they may change from line to line


@dataclass
class Lead:
    """A link that looks false, with the edits that would mend it, the likeliest first."""

    link: int
    evidence: list[Finding]
    edits: list[Edit] = field(default_factory=list)
    is_exact: bool = False  # the first edit restores what another line has


def _quantities(part: Part) -> set[int]:
    """The parts that arithmetic sees as wholes."""
    if part.op in ("name", "unknown", "order", *BINDERS, *AVERAGES) or (part.op == "norm" and part.text):
        return set() if part.text in ("e", "pi") else {part.key}
    return set().union(*map(_quantities, part.args))


def _has_constant(side: Part) -> bool:
    return any(factor.bare.text in _GENERIC_CONSTANTS for term in terms_of(side) for factor in factors_of(term))


def _has_cases(*sides: Part) -> bool:
    return any(part.text in ("abs", "max", "min", "floor", "ceil", "sqrt") for side in sides for _, part in side.walk())


def _has_vectors(side: Part) -> bool:
    """They may be orthogonal."""
    return any(part.op == "norm" or part.text in ("inner", "transpose") for _, part in side.walk())


def _ranges(side: Part) -> set[int]:
    """Those that the trials do not model."""
    return {part.args[2].key for _, part in side.walk() if part.op == "over"}


def _is_plain(part: Part) -> bool:
    """Arithmetic in names alone, which no unread fact is likely to make 0 or 1."""
    return part.ops.isdisjoint(("unknown", "order", "norm", "event", *BINDERS, *AVERAGES)) and not any(
        each.text == "inner" for _, each in part.walk()
    )


def _fails_at_extremes(whole: Comparison, names: Iterable[str]) -> bool:
    """It may be meant for a quantity that is large or small enough, or with a constant that changes."""
    sides, excess = (whole.left, whole.right), 0.0
    for name, scale in product(sorted(names), (1e8, 1e-8)):
        trials = Trials(sides, whole.trials.definitions, scales={name: scale})
        extreme = Comparison(trials, whole.left, whole.direction, whole.right)
        if extreme.is_slack(~WIDE, 1e-3):
            return False
        excess = max(excess, extreme.excess)
    return excess > 2 * whole.excess or not any(map(_has_constant, sides))


class Examiner(Mender):
    def __init__(
        self,
        lines: Lines,
        definitions: Sequence[Reason],
        results: Callable[[], Iterable[Reason]],
        bound: frozenset[str],
    ) -> None:
        super().__init__(lines)
        self.definitions, self._results = definitions, results
        self.bound = bound | {each.old.bare.text for each in definitions}

    @cached_property
    def results(self) -> list[Reason]:
        return list(self._results())

    def lead(self, n: int) -> Lead | None:
        whole = self._world(n, {})
        if whole is None or whole.holds or not whole.fails.any():
            return None
        worlds, reasoned = [whole, *self._defined(n)], list(self._reasoned(n))
        if any(each.holds for each in worlds) or any(each.holds for _, each in reasoned):
            return None
        leads = list(islice(filter(None, (self._from_values(n, each) for each in worlds)), 1))
        if not leads:
            leads = [lead for reason, each in reasoned[:_MOST_REASONS] if (lead := self._from_reason(n, reason, each))]
        lead = leads[0] if leads else self._from_neighbours(n, whole) or self._from_copy(n, whole) or self._from_turn(n)
        return lead and self._with_closure(lead)

    def mending(self, n: int) -> list[Edit]:
        """For a link that is known to be false: the edits that make its sides agree."""
        whole = [self._world(n, {}), *self._defined(n)][-1]
        if whole is None or whole.holds:
            return []
        exact = [entry for entry in self.holding(n, whole, (n + 1, n)) if entry[1].is_identity]
        return self.ranked(n, [entry for entry in exact if entry[1].left.key != entry[1].right.key]) if exact else []

    # Other worlds, in which the paper's definitions or results have been put in.

    def _world(self, n: int, meanings: dict[int, Part]) -> Comparison | None:
        return self.compared(n, trials=Trials(filter(None, self.lines.sketches[n : n + 2]), meanings))

    def _one_sided(self, n: int, reason: Reason) -> Iterator[tuple[int, Part, Part]]:
        for line in (n, n + 1):
            ours, theirs = self.lines.sketches[line], self.lines.sketches[2 * n + 1 - line]
            if ours and theirs and (reason.general or reason.old.heads <= ours.heads):
                for part, meaning in reason.instances(ours):
                    if all(each.key != part.key for whole in (theirs, meaning) for _, each in whole.walk()):
                        yield line, part, meaning

    def _defined(self, n: int) -> Iterator[Comparison]:
        """With the definitions of what only one side has, and then with all."""
        meanings: dict[int, Part] = {}
        sides = list(filter(None, self.lines.sketches[n : n + 2]))
        reasons = [*reversed(self.definitions), *norms_by_entries(sides)]
        one_sided = [(part, meaning) for reason in reasons for _, part, meaning in self._one_sided(n, reason)]
        heads = heads_of(sides)
        near = (reason for reason in reasons if not reason.old.heads.isdisjoint(heads))
        for pairs in (one_sided, [pair for reason in near for side in sides for pair in reason.instances(side)]):
            count = len(meanings)
            for part, meaning in pairs:
                if all(each.key not in (*meanings, part.key) for _, each in meaning.walk()):  # no circle
                    meanings.setdefault(part.key, meaning)
            if len(meanings) > count and (world := self._world(n, dict(meanings))):
                yield world

    def _reasoned(self, n: int) -> Iterator[tuple[Reason, Comparison]]:
        for reason in self.results:
            for line, part, meaning in self._one_sided(n, reason):
                world = self._world(n, {part.key: meaning})
                assert world is not None
                if reason.direction:  # it must move the side the way that the step does
                    plain = Trials([world.left, world.right, meaning])
                    side = world.left if line == n else world.right
                    way = (plain.value(meaning) - plain.value(part)) * reason.direction
                    moved = (world.trials.value(side) - plain.value(side)) * world.direction * (1 if line == n else -1)
                    if (way * moved > 0).sum() <= 2 * (way * moved < 0).sum():
                        continue
                is_whole = part.key in (world.left.key, world.right.key)
                is_telling = reason.is_named or not is_whole
                is_telling &= not (reason.direction and world.is_stepped) and not reason.has_slip
                yield replace(reason, is_named=is_telling), world

    # The four kinds of evidence.

    def _is_telling(self, n: int, edit: Edit, after: Comparison) -> bool:
        """Whether it is unlikely that a fact about the quantities does the edit's work."""
        before = self.lines.sketches[edit.line]
        assert before is not None
        if not after.is_identity or self._is_absorbed(before, edit, after):
            return False
        is_backed = self.effect(n, edit) > 0
        if after.left.key == after.right.key:  # nobody writes that a thing equals itself
            return False
        is_small = max(after.left.size, after.right.size) < (8 if self.lines.guessed & {n, n + 1} else 4)
        if edit.is_arithmetical:
            return is_backed or not is_small or (len(self.lines.directions) > 1 and not self.lines.guessed)
        is_plain = edit.moved is not None and _is_plain(edit.moved) and edit.change != Change.NAME and not edit.is_inner
        if is_plain and not is_small and self.effect(n, edit) >= 0:
            return edit.moved is not None and edit.moved.heads <= before.heads & after.left.heads & after.right.heads
        return self.effect(n, edit) > 1

    def is_telling_alone(self, n: int, edit: Edit) -> bool:
        """The same, for an edit that needs the step's hypotheses."""
        sides = [each for each in self.lines.sketches[n : n + 2] if each]
        is_absorbed = any(map(_has_constant, sides)) and edit.change in (Change.CONSTANT, Change.COEFFICIENT)
        return edit.is_arithmetical and not edit.is_turn and not is_absorbed and max(each.size for each in sides) > 2

    def _is_absorbed(self, before: Part, edit: Edit, after: Comparison) -> bool:
        """By an `O`, or by a constant that is never given."""
        trials = after.trials
        old, new = trials.value(before), trials.value(edit.sketch)
        orders = [part for side in (after.left, after.right) for _, part in side.walk() if part.op == "order"]
        if orders:
            room = sum(np.abs(trials.value(part.args[0])) for part in orders)
            return not edit.is_arithmetical or not (np.abs(new - old) > 1000 * room).any()
        is_numeric = edit.change in (Change.CONSTANT, Change.COEFFICIENT)
        return is_numeric and after.direction != 0 and _has_constant(before)

    def _from_values(self, n: int, whole: Comparison) -> Lead | None:
        """It fails everywhere, and either one edit makes its sides agree or nothing unknown could."""
        if not whole.is_false(if_positive=True):
            return None
        if not (whole.direction or whole.is_stepped) and whole.ties > 2 and _has_cases(whole.left, whole.right):
            return None  # it holds in one case, which the text may have chosen
        if whole.direction and n + 1 == len(self.lines.directions) and self.lines.is_by_contradiction:
            return None
        ours, theirs = unmatched(whole.trials, terms_of(whole.left), terms_of(whole.right))
        left, right = (heads_of(whole.trials.unfolded(part) for part in side) for side in (ours, theirs))
        if len(left ^ right) > 1 + whole.direction**2 * 2:
            return None
        found = self.holding(n, whole, (n + 1, n))
        evidence = [Finding(Kind.FAILS_EVERYWHERE, number=whole.failures)]
        if telling := [entry for entry in found if self._is_telling(n, *entry)]:
            return Lead(n, evidence, self.ranked(n, found if whole.direction else telling))
        if self._is_beyond_saving(n, whole, ours, theirs):
            return Lead(n, evidence, self.ranked(n, found))
        return None

    def _is_beyond_saving(self, n: int, whole: Comparison, ours: list[Part], theirs: list[Part]) -> bool:
        sides = whole.left, whole.right
        if not whole.is_false() or self.lines.guessed & {n, n + 1} or any("order" in side.ops for side in sides):
            return False
        if not heads_of(sides):  # but a logarithm may be to base 10, and π a name
            parts = [part for side in sides for _, part in side.walk()]
            return not any(part.op == "name" or (part.text == "log" and len(part.args) == 1) for part in parts)
        if self.lines.is_by_contradiction or not (whole.left.heads and whole.right.heads):
            return False
        left, right = (heads_of(map(whole.trials.unfolded, side)) for side in (ours, theirs))
        if whole.direction:
            is_fair = left == right or (len(left ^ right) == 1 and len(left | right) <= 6)
            return is_fair and _ranges(whole.left) == _ranges(whole.right) and _fails_at_extremes(whole, left | right)
        left_parts, right_parts = (set().union(*map(_quantities, side)) for side in (ours, theirs))
        is_free = left.isdisjoint(self.bound) and not any(map(_has_vectors, (*ours, *theirs)))
        return (
            is_free and len(self.lines.directions) > 1 and left_parts == right_parts and min(len(ours), len(theirs)) > 0
        )

    def _from_reason(self, n: int, reason: Reason, world: Comparison) -> Lead | None:
        """A result of the paper, put in, gives what is one edit away."""
        if not reason.is_named or not world.is_false(if_positive=True):
            return None
        if len(heads_of([world.trials.unfolded(world.left)]) ^ heads_of([world.trials.unfolded(world.right)])) > 1:
            return None
        found = [entry for entry in self.holding(n, world, (n + 1, n)) if self._is_telling(n, *entry)]
        return Lead(n, [Finding(Kind.REASON_DIFFERS, place=reason.place)], self.ranked(n, found)) if found else None

    def _from_neighbours(self, n: int, whole: Comparison) -> Lead | None:
        """The lines before and after have a part that this line has with one edit."""
        for line in (n + 1, n):
            if not 0 < line < len(self.lines.directions) or not (self.lines.link(line - 1) and self.lines.link(line)):
                continue
            before, own, after = map(self.signatures, self.lines.sketches[line - 1 : line + 2])
            lost = {key: part for key, part in before.items() if key in after and key not in own and part.size >= 4}
            other = self.compared(line if line > n else line - 1)
            if not lost or other is None or other.is_identity:
                continue
            found = []
            for edit in self.edits(n, line, whole):
                old = self.lines.sketches[line]
                assert old is not None
                pairs = zip(old.along(edit.path), edit.sketch.along(edit.path), strict=True)
                sizes = [
                    new.size
                    for was, new in pairs
                    if self.trials.signature(new) in lost
                    and not {self.trials.signature(was)} & (before.keys() | after.keys())
                    and was.size >= 2 * (edit.moved.size if edit.moved else 0)
                    and was.size >= (4 if edit.is_arithmetical else 8 if edit.change == Change.NAME else 5)
                ]
                # Between two bounds on it, a line may well have something else than both.
                is_sandwiched = bool(whole.direction and other.direction)
                if sizes and not (is_sandwiched and (not edit.is_arithmetical or edit.change == Change.EXPONENT)):
                    found.append((max(sizes), edit))
            if found:
                edits = [edit for _, edit in sorted(found, key=lambda each: (-each[0], self.rank(n, each[1], True, 0)))]
                return Lead(n, [self._closing(line)], edits)
        return None

    def _closing(self, line: int) -> Finding:
        sketch = self.lines.sketches[line]
        assert sketch is not None
        return Finding(Kind.CHAIN_CLOSES, place=self.lines.statement.tokens[sketch.span[0]].place)

    def _from_copy(self, n: int, whole: Comparison) -> Lead | None:
        """Beside what the step brings in or takes out, the rest is one edit from being the same on both sides."""
        found = []
        for line, own, other in ((n + 1, whole.right, whole.left), (n, whole.left, whole.right)):
            for copy in islice(faithful_copies(whole.trials, other, own), 3):
                sides = (own, copy) if line == n else (copy, own)
                alone = Comparison(whole.trials, sides[0], whole.direction, sides[1])
                if alone.is_false(if_positive=True):
                    found += [
                        (edit, after)
                        for edit, after in self.holding(n, alone, [line], against=other)
                        if edit.is_arithmetical and self._is_telling(n, edit, after)
                    ]
        return Lead(n, [Finding(Kind.PARTS_DIFFER)], self.ranked(n, found)) if found else None

    def _from_turn(self, n: int) -> Lead | None:
        """One inequality points against all the others, so that the chain relates nothing."""
        others = [each for at, each in enumerate(self.lines.directions) if at != n and each]
        if None not in self.lines.directions and len(others) > 1 and set(others) == {-(self.lines.directions[n] or 0)}:
            return Lead(n, [Finding(Kind.TURNED_ROUND)], self.turned(n))
        return None

    def _with_closure(self, lead: Lead) -> Lead:
        if not lead.edits or lead.edits[0].is_turn:
            return lead
        edit = lead.edits[0]
        effect, is_closed = self.effect(lead.link, edit), lead.evidence[0].kind == Kind.CHAIN_CLOSES
        if effect > 1 and not is_closed:
            lead.evidence.append(self._closing(edit.line))
        return replace(lead, is_exact=lead.evidence[0].kind != Kind.FAILS_EVERYWHERE)
