"""A model's free parameters, called cells: exact numbers, each drawn at random when it is first read.

So one model can be evaluated in every number system, and searching and shrinking only ever change cells.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import Any, Self, TypeAlias

from ...language.sorts import INTEGER, Sort
from ...language.terms import Term
from ..evaluation.evaluator import Evaluator
from ..systems.arithmetic import Number, Undecided
from . import random_numbers
from .plans import Plan
from .user_values import Given

Key: TypeAlias = tuple[Any, ...]
Cell: TypeAlias = Fraction | Term  # a term stands for a boundary, and may use the names drawn before
_LONGEST = 12


class Cells(ABC):
    def __init__(self, plan: Plan, given: Given, random: Random, style: int, wild: bool = False) -> None:
        self.plan, self.given, self.random, self.style = plan, given, random, style
        self.wild = wild  # whether a name of sort `value` may be infinite or undefined
        self.heavy = False  # whether its random variables have a Pareto tail
        self.on_lines = False  # whether its abstract spaces are the real line
        self.unrelated = False  # whether the joint laws that it has yet to draw are products
        self.cells: dict[Key, Cell] = {}
        self.kinds: dict[Key, str | int] = {}
        self.read: dict[Key, None] = {}  # the cells that have been read, in order
        self.calls: dict[Term, list[Key]] = {}  # the exact arguments at which each function on a set has been read
        self._drawing: set[Term] = set()

    def changed(self, changes: Mapping[Key, Cell | None]) -> Self:
        """A copy with other cells; None draws one afresh."""
        model = type(self)(self.plan, self.given, self.random, self.style, self.wild)
        model.cells, model.kinds, model.heavy = dict(self.cells), self.kinds, self.heavy
        model.on_lines = self.on_lines
        for key, cell in changes.items():
            if cell is None:
                model.cells.pop(key, None)
            else:
                model.cells[key] = cell
        return model

    def cell(self, key: Key, kind: str | int, first: Callable[[], Cell] | None = None) -> Any:
        if key not in self.cells:
            style = self.style if kind == "weight" or not self.plan.slow else min(self.style, random_numbers.MODERATE)
            self.cells[key] = first() if first else random_numbers.draw(self.random, style, kind)
        self.kinds[key], self.read[key] = kind, None
        return self.cells[key]

    def choice(self, key: Key, count: int, likely: tuple[int, ...] = ()) -> int:
        if likely and key not in self.cells:
            self.cells[key] = random_numbers.whole(self.random.choice(likely))
        return min(self.cell(key, count).numerator, count - 1)

    def number(self, ev: Evaluator, cell: Cell) -> Number:
        return ev.value(cell) if isinstance(cell, Term) else ev.N.number(cell)

    def weights(self, ev: Evaluator, key: Key, count: int) -> list[tuple[Number, int]]:
        """The positive probabilities of a law on 0..count-1, with their points."""
        if (*key, 0) not in self.cells and (roll := self.random.random()) < 0.17:
            self.concentrate(key, count)
            self.cells.update({(*key, k): random_numbers.ONE for k in range(count) if roll > 0.1})
        row = [self.cell((*key, k), "weight") for k in range(count)]
        N, values = ev.N, [(ev.N.number(weight), k) for k, weight in enumerate(row) if weight]
        total = N.total(weight for weight, _ in values)
        return [(N.div(weight, total), k) for weight, k in values] or [(N.one, 0)]

    def concentrate(self, key: Key, count: int, point: int | None = None) -> None:
        point = self.random.randrange(count) if point is None else point
        self.cells.update({(*key, k): random_numbers.ONE if k == point else random_numbers.ZERO for k in range(count)})

    def points(self, space: Sort) -> list[Any]:
        if self.on_lines:
            raise Undecided("the points of a space cannot be listed")
        if self.given.knows(space):
            return self.given.points(space)
        likely: tuple[int, ...] = (0, 1, 1, 1, 1, 2) if self.plan.has_samples else (0, 1, 1, 1, 2, 2, 3)
        likely = (1,) if self.style == random_numbers.BARE else likely
        if any(name.sort.result == space for name in self.plan.sets):
            likely = (3,)  # room for the set
        return list(range(1 + self.choice(("size", space), 4, likely)))

    def horizon(self, ev: Evaluator) -> int:
        if "horizon" not in ev.memo:
            counts = [ev.N.whole(ev.value(name)) or 0 for name in self.plan.names if name.sort == INTEGER]
            ev.memo["horizon"] = min(max(self.plan.longest, *(counts or [3])), _LONGEST)
        return ev.memo["horizon"]

    @abstractmethod
    def element(self, ev: Evaluator, sort: Sort, key: Key) -> Any:
        """A value that is not a function."""

    @abstractmethod
    def function(self, ev: Evaluator, name: Term, sort: Sort, taken: Key, labels: Key) -> Any:
        """What a function gives once it has `taken` some arguments, of which `labels` stand for the first."""
