"""Screens edits as the reader reads them, on models of the step's hypotheses. That sees what a sketch cannot."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from fractions import Fraction
from itertools import islice

import numpy as np

from ...language.statements import Step
from ...language.terms import Term
from ...numerics.models import random_numbers
from ...numerics.models.sampling import Sampler
from ...numerics.models.trials import Problem, Reading, Status
from ...readers.latex.relations import Relation
from .comparing import PROBES, solved
from .edits import Edit, Editor
from .evidence import Examiner
from .parts import Part, factors_of

_MODELS, _DRAWS, _RARE_DRAWS = 10, 40, 200
_MOST_WORK = 400_000
_MOST_EDITS = 90
_MOST_SOLVED = 8
_TIGHT = 1e-9


class Screen:
    def __init__(self, examiner: Examiner, n: int, relation: Relation, step: Step, *, is_refuted: bool) -> None:
        """`step` is false as read, and has all the hypotheses that a witness must meet."""
        self.examiner, self.lines, self.n, self.relation = examiner, examiner.lines, n, relation
        self.sampler = Sampler(Problem(step.hypotheses, step.claim), 0)
        self.possible = relation.possible()
        self.readings: list[Reading] = []
        with self.sampler.precision():
            while len(self.readings) < _MODELS and self.sampler.drawn < _DRAWS and self.sampler.work < _MOST_WORK / 4:
                reading = self.sampler.fresh()
                if reading.status in (Status.HOLDS, Status.FAILS, Status.UNDEFINED):
                    self.readings += [reading] * (reading.model.style <= random_numbers.WIDE)
            for _ in range(_RARE_DRAWS if is_refuted else 0):  # it may fail in few models
                if sum(each.status == Status.FAILS for each in self.readings) > 2 or self.sampler.work > _MOST_WORK / 3:
                    break
                reading = self.sampler.fresh()
                self.readings += [reading] * (reading.status == Status.FAILS)
        self.readings.sort(key=lambda each: each.slack)
        self._solved = 0

    @property
    def failures(self) -> int:
        """None are counted if it holds with room to spare in some model."""
        count = sum(each.status == Status.FAILS for each in self.readings)
        is_slack = any(each.status == Status.HOLDS and each.slack > _TIGHT for each in self.readings)
        return 0 if is_slack or 2 * count < max(len(self.readings), _MODELS) else count

    def _claim(self, edit: Edit) -> Term | None:
        splice = self.lines.splice(edit)
        edited = splice and self.lines.written.reread(splice.applied(self.lines.statement), self.n)
        return self.possible.applied(edited.open_variants[0].step).claim if edited and edited.variants else None

    def _read(self, claim: Term | None) -> Iterator[Reading]:
        """Nothing for a claim with a name that the models lack."""
        if claim is None or not claim.free <= set(self.sampler.problem.plan.names):
            return
        sampler = copy(self.sampler)
        sampler.problem = copy(sampler.problem)
        sampler.problem.claim, sampler.problem.links = claim, [claim]
        for reading in self.readings:
            with sampler.precision():
                again = sampler.read(reading.model, met=True)
            yield again

    def _solve(self, made: Callable[[Fraction], Edit]) -> list[Fraction]:
        self._solved += 1
        if self._solved > _MOST_SOLVED:
            return []
        gaps = [[_gap(each) for each in self._read(self._claim(made(value)))] for value in PROBES]
        return solved(*map(np.array, gaps)) if all(gaps) else []

    def _slack(self, edit: Edit) -> float | None:
        """The least, or None if it fails."""
        slacks = []
        for reading in self._read(self._claim(edit)):
            if reading.status in (Status.FAILS, Status.UNDEFINED):
                return None
            slack = reading.slack if reading.sides else 0.0  # there is none under a quantifier
            slacks += [slack] * (reading.status == Status.HOLDS)
        return max(min(slacks), 0) if 2 * len(slacks) > len(self.readings) else None

    def _candidates(self) -> list[Edit]:
        n, examiner, found = self.n, self.examiner, dict[tuple[int, int], Edit]()
        for line in (n + 1, n):
            sketch, other = self.lines.sketches[line], self.lines.sketches[2 * n + 1 - line]
            assert sketch is not None
            assert other is not None
            editor = Editor(self.lines.texts, line, sketch, examiner.beside(line, other), self._solve)
            for edit in editor.edits(examiner.shared(examiner.trials, sketch, other)):
                if edit.sketch.key != other.key and not _repeats_a_factor(edit.sketch, sketch):
                    found.setdefault((line, edit.sketch.key), edit)
        return [*examiner.turned(n), *sorted(found.values(), key=lambda edit: (edit.change.value, edit.line != n + 1))]

    def edits(self, is_wanted: Callable[[Edit], bool] = lambda _: True) -> list[tuple[Edit, bool]]:
        """Those that pass, the likeliest first, each with whether it leaves the sides equal in some model."""
        if not any(each.status != Status.HOLDS for each in self.readings):
            return []
        found = []
        for edit in islice(filter(is_wanted, self._candidates()), _MOST_EDITS):
            if self.sampler.work > _MOST_WORK:
                break
            if (slack := self._slack(edit)) is not None:
                found.append((edit, slack))
                is_exact = self.lines.directions[self.n] == 0 and edit.line == self.n + 1
                if is_exact and self.examiner.effect(self.n, edit) >= 0:
                    break
        found = [
            (edit, slack)
            for edit, slack in found
            if self.examiner.is_near(self.n, edit, slack) or (slack < _TIGHT and not self.lines.directions[self.n])
        ]
        found.sort(key=lambda entry: self.examiner.rank(self.n, entry[0], entry[1] < _TIGHT, entry[1]))
        return [(edit, slack < _TIGHT) for edit, slack in found]


def _repeats_a_factor(after: Part, before: Part) -> bool:
    """Nobody means `xx`."""

    def count(whole: Part) -> int:
        products = ([each.key for each in factors_of(part)] for _, part in whole.walk())
        return sum(len(keys) - len(set(keys)) for keys in products)

    return count(after) > count(before)


def _gap(reading: Reading) -> float:
    try:
        return float(reading.margin)
    except (TypeError, ValueError, OverflowError):
        return np.nan
