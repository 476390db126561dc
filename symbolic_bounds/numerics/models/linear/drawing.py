"""Draws matrices of each kind from a model's cells. Every one is rational, and has its property exactly."""

from __future__ import annotations

from collections.abc import Set
from fractions import Fraction
from typing import Any

from ....language.sorts import Sort
from ...evaluation.evaluator import Evaluator
from ...systems import matrices
from ...systems.arithmetic import Number
from ...systems.matrices import Matrix
from .. import random_numbers
from ..cells import Cell, Cells, Key
from ..random_numbers import MODERATE, ONE, ROUND, ZERO

_SMALL = [Fraction(k) for k in ("0", "0", "1", "1", "1", "-1", "-1", "2", "-2", "3", "1/2")]
_UNITS = [[Fraction(k) for k in row.split()] for row in ("1", "3/5 4/5", "1/3 2/3 2/3", "1/2 1/2 1/2 1/2")]
_PLAIN, _TRIMMED = {"positive": ONE, "inside": ONE / 2}, ("trimmed",)
_ROOTS = {"matrix_sqrt", "matrix_power"}
_SYMMETRIC = {"lambda_max", "lambda_min", "psd", "pd", "loewner", "strict_loewner", "multinormal", *_ROOTS}


def trimmed(model: Cells) -> dict[Key, Cell | None]:
    """The changes that make 0 of every entry that has not been read."""
    return {**{key: None for key in model.cells if key[0] == "value" and key not in model.read}, _TRIMMED: ONE}


class Drawing:
    """The cells of one value: a name, and some of its indices. One that is `resting` is as near to 0 as may be."""

    def __init__(self, model: Cells, ev: Evaluator, key: Key, resting: bool = False) -> None:
        self.model, self.ev, self.key, self.resting = model, ev, key, resting
        self.N: Any = ev.N

    def _first(self, kind: str) -> Fraction:
        random = self.model.random
        is_round = self.model.style <= ROUND or random.random() < 0.25
        if is_round and kind == "real":
            return random.choice(_SMALL)
        return random_numbers.draw(random, ROUND if is_round else MODERATE, kind)

    def fraction(self, kind: str, *part: Any) -> Fraction:
        plain = _PLAIN.get(kind, ZERO)
        if self.resting:
            return plain
        return self.model.cell(
            ("value", *self.key, *part), kind, lambda: plain if _TRIMMED in self.model.cells else self._first(kind)
        )

    def number(self, kind: str, *part: Any) -> Number:
        return self.N.number(self.fraction(kind, *part))

    def choice(self, what: str, count: int, likely: tuple[int, ...]) -> int:
        """One for all the indices of the name."""
        return self.model.choice((what, self.key[0]), count, likely)

    @property
    def magnitude(self) -> Number:
        model = self.model

        def first() -> Fraction:
            is_wide = model.style > MODERATE and model.random.random() < 0.4
            return random_numbers.size(model.random, random_numbers.WIDE) if is_wide else ONE

        return self.N.number(model.cell(("scale", self.key[0]), "positive", first))

    def entries(self, height: int, columns: int = 1, part: str = "") -> Matrix:
        return matrices.build(height, columns, lambda i, j: self.number("real", part, i, j))

    def frame(self, size: int, likely: tuple[int, ...] = (0, 1)) -> Matrix | None:
        """An orthogonal matrix; None stands for the identity."""
        if size == 1 or self.resting or not self.choice("turned", 2, likely):
            return None
        return matrices.rotation(self.N, size, lambda i, j: self.number("real", "angle", i, j))

    def with_spectrum(self, values: list[Number]) -> Matrix:
        plain, frame = matrices.diagonal(self.N, values), self.frame(len(values), (0, 1, 1))
        return plain if frame is None else matrices.product(self.N, frame, plain, frame.T)

    def unit(self, size: int) -> Matrix:
        """A vector of length exactly 1."""
        row = _UNITS[min(self.choice("direction", 4, (0, 0, 1, 1, 2, 3)), size - 1)]
        row, turn = [*row, *[ZERO] * (size - len(row))], self.choice("turn", 4, (0, 0, 1, 2, 3))
        signs = [-1 if self.fraction("real", "", k, 0) < 0 else 1 for k in range(size)]
        return Matrix([self.N.number(sign * row[(k + turn) % size]) for k, sign in enumerate(signs)])

    def _semidefinite(self, size: int, strict: bool) -> Matrix:
        N, has_roots = self.N, bool(self.model.plan.operators & _ROOTS)
        if self.choice("spectral", 2, (0, 1, 1, 1) if has_roots else (0, 0, 0, 1)):  # its root is rational
            sizes = [self.number("positive" if strict else "size", "root", k) for k in range(size)]
            return self.with_spectrum([N.mul(x, x) for x in sizes])
        factor = matrices.build(size, size, lambda i, j: self.number("real", "", i, j) if j <= i else N.zero)
        shift = matrices.diagonal(N, [self.number("positive", "shift") if strict else N.zero] * size)
        return matrices.add(N, matrices.product(N, factor, factor.T), shift)

    def _orthogonal(self, height: int, columns: int) -> Matrix:
        N, size = self.N, max(height, columns)
        frame = self.frame(size, (0, 1, 1, 1)) or matrices.identity(N, size)
        sign = N.number(1 - 2 * self.choice("mirrored", 2, (0, 1)))
        return matrices.build(height, columns, lambda i, j: N.mul(N.one if i else sign, frame[i * size + j]))

    def _idempotent(self, size: int, is_symmetric: bool) -> Matrix:
        N, rank = self.N, self.choice("rank", 5, (0, 1, 1, 1, 2))
        if is_symmetric:
            return self.with_spectrum([N.number(int(k < rank)) for k in range(size)])
        return matrices.build(
            size, size, lambda i, j: self.number("real", "", i, j) if i < rank <= j else N.number(int(i == j < rank))
        )

    def matrix(self, sort: Sort, kinds: Set[str] = frozenset()) -> Matrix:
        N, height, columns = self.N, self.ev.size(sort.rows), self.ev.size(sort.columns)
        N.spend(2 * height * columns)
        if sort.is_square and not kinds and self.model.plan.operators & _SYMMETRIC:
            kinds = {("any", "symmetric", "pd")[self.choice("kind", 3, (0, 1, 2, 2))]}
        if "ordered" in kinds:
            kinds = {*kinds, ("psd", "symmetric")[self.choice("indefinite", 2, (0, 0, 1))]}
        if "orthogonal" in kinds:
            return self._orthogonal(height, columns)
        if "idempotent" in kinds:
            return self._idempotent(height, bool(kinds & {"symmetric", "psd"}))
        if "unit" in kinds:
            return self.unit(height)
        if "singular" in kinds and kinds & {"psd", "symmetric"}:
            found = self.with_spectrum([self.number("size", "root", k) if k else N.zero for k in range(height)])
        elif kinds & {"psd", "pd"}:
            found = self._semidefinite(height, "pd" in kinds)
        elif "symmetric" in kinds:
            found = matrices.build(height, height, lambda i, j: self.number("real", "", min(i, j), max(i, j)))
        elif "singular" in kinds:
            rows = self.entries(height - 1, columns)
            found = rows.like([*rows, *(N.mul(self.number("real", "last"), x) for x in rows[:columns] or [N.zero])])
        else:
            found = self.entries(height, columns)
        return found if self.resting else matrices.scale(N, self.magnitude, found)
