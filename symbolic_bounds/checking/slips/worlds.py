"""A link with other values put in: the paper's definitions and results, and the field's usual meanings."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ...readers.latex.paper import Chain
from .comparing import Comparison
from .copies import heads_of
from .deriving import Derivation, derivations
from .lines import Lines
from .parts import Part
from .reasons import Reason, Reasons, norms_by_entries
from .standard import Notation
from .telling import Teller
from .trials import Rule, Trials


def _leads_to(part: Part, key: int, meanings: dict[int, Part]) -> bool:
    keys = {each.key for _, each in part.walk()}
    return key in keys or any(_leads_to(meanings[each], key, meanings) for each in keys & meanings.keys())


class Worlds(Teller):
    def __init__(self, lines: Lines, paper: Reasons, has_slip: Callable[[Chain], bool]) -> None:
        super().__init__(lines)
        self.paper, self.definitions, self._has_slip = paper, paper.definitions(lines), has_slip
        self.bound = paper.bound | {each.old.bare.text for each in self.definitions}

    @cached_property
    def around(self) -> list[Reason]:
        return self.paper.around(self.lines.chain, self.results)

    @cached_property
    def results(self) -> list[Reason]:
        return list(self.paper.results(self.lines.chain, self._has_slip))

    def world(self, n: int, meanings: dict[int, Part], rules: Sequence[Rule] = ()) -> Comparison | None:
        return self.compared(n, trials=Trials(filter(None, self.lines.sketches[n : n + 2]), meanings, rules=rules))

    def like(self, n: int, world: Comparison, notation: Notation | None = None, *, is_flat: bool = False) -> Comparison:
        rules: list[Rule] = [*world.trials.rules]
        rules += [notation] if notation else []
        trials = Trials((world.left, world.right), world.trials.definitions, rules=rules, is_flat=is_flat)
        return Comparison(trials, world.left, world.direction, world.right)

    def derived(self, n: int, whole: Comparison) -> Iterator[tuple[Derivation, Comparison, Comparison]]:
        """With its reasons as equations, and with a little slack in them."""
        ends = {whole.left.key, whole.right.key}
        reasons = [
            each
            for each in self.around
            if (whole.direction or not each.direction) and {each.old.key, each.new.key} != ends
        ]
        for each in derivations(whole.left, whole.right, reasons):
            tight, loose = (self.world(n, each.meanings(is_tight=is_tight)) for is_tight in (True, False))
            assert tight is not None
            assert loose is not None
            yield each, tight, loose

    def _one_sided(self, n: int, reason: Reason) -> Iterator[tuple[int, Part, Part]]:
        for line in (n, n + 1):
            ours, theirs = self.lines.sketches[line], self.lines.sketches[2 * n + 1 - line]
            if ours and theirs and (reason.general or reason.old.heads <= ours.heads):
                for part, meaning in reason.instances(ours):
                    if all(each.key != part.key for whole in (theirs, meaning) for _, each in whole.walk()):
                        yield line, part, meaning

    def defined(self, n: int) -> Iterator[Comparison]:
        """With the definitions of what only one side has, and then with all."""
        meanings: dict[int, Part] = {}
        sides = list(filter(None, self.lines.sketches[n : n + 2]))
        reasons = [*reversed(self.definitions), *norms_by_entries(sides)]
        one_sided = [(part, meaning) for reason in reasons for _, part, meaning in self._one_sided(n, reason)]
        heads = heads_of(sides)
        formulas = [reason for reason in reasons if reason.old.text in heads and reason.is_formula]
        near = (reason for reason in reasons if not reason.old.heads.isdisjoint(heads))
        for pairs in (one_sided, [pair for reason in near for side in sides for pair in reason.instances(side)]):
            count = len(meanings)
            for part, meaning in pairs:
                if part.key not in meanings and not _leads_to(meaning, part.key, meanings):  # no circle
                    meanings[part.key] = meaning
            if len(meanings) > count and (world := self.world(n, dict(meanings), formulas)):
                yield world

    def reasoned(self, n: int) -> Iterator[tuple[Reason, Comparison]]:
        for reason in self.results:
            for line, part, meaning in self._one_sided(n, reason):
                world = self.world(n, {part.key: meaning})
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
