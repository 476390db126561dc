"""Unification of shapes. A number has one row and one column, and a product may be by a number or of matrices."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from .....language.sorts import INTEGER, VALUE, Sort


class Size:
    """A number of rows or columns: 1, a dimension, or not yet known to be either."""

    __slots__ = ("is_wide", "name", "parent")

    def __init__(self, is_wide: bool | None = None, name: str = "") -> None:
        self.is_wide, self.name = is_wide, name
        self.parent: Size | None = None

    @property
    def root(self) -> Size:
        size = self
        while size.parent is not None:
            size = size.parent
        return size


class Shape(NamedTuple):
    rows: Size
    columns: Size

    @property
    def state(self) -> tuple[bool | None, bool | None]:
        return self.rows.root.is_wide, self.columns.root.is_wide

    @property
    def is_array(self) -> bool:
        return True in self.state

    def is_same(self, other: Shape) -> bool:
        return self.rows.root is other.rows.root and self.columns.root is other.columns.root


# Of a term of any sort: a shape for each number in that sort.
Slot: TypeAlias = Shape | list["Slot"]
Pair: TypeAlias = tuple[Slot, Slot] | tuple[Size, Size]
IS_NUMBER, IS_VECTOR, IS_MATRIX = (False, False), (True, False), (True, True)
ONE = Size(False)  # always its own root
NUMBER = Shape(ONE, ONE)


class Product(NamedTuple):
    left: Shape
    right: Shape
    result: Shape
    is_dot: bool = False  # of two vectors it is their inner product


def any_shape() -> Shape:
    return Shape(Size(), Size())


def shaped(state: tuple[bool, bool]) -> Shape:
    return Shape(*(Size(True) if is_wide else ONE for is_wide in state))


def slot_for(sort: Sort) -> Slot:
    if sort.is_numeric:
        return NUMBER if sort == INTEGER else any_shape()
    return [slot_for(part) for part in sort.parts]


def name_slot(sort: Sort) -> Slot:
    return NUMBER if sort == VALUE else slot_for(sort)


class Unifier:
    """Each demand is met if it agrees with those before it, and otherwise leaves no trace."""

    def __init__(self) -> None:
        self.products: list[Product] = []  # those that may still be of either kind
        self._joined: list[Size] = []

    def mark(self) -> tuple[int, list[Product]]:
        return len(self._joined), self.products

    def undo(self, mark: tuple[int, list[Product]]) -> None:
        while len(self._joined) > mark[0]:
            self._joined.pop().parent = None
        self.products = mark[1]

    def demand(self, *pairs: Pair, products: Sequence[Product] = ()) -> bool:
        mark = self.mark()
        self.products = [*self.products, *products] if products else self.products
        if self._all(pairs) and ((len(self._joined) == mark[0] and not products) or self._propagate()):
            return True
        self.undo(mark)
        return False

    def each(self, demands: Sequence[Sequence[Pair]]) -> None:
        if not self.demand(*(pair for pairs in demands for pair in pairs)):
            for pairs in demands:
                self.demand(*pairs)

    def _all(self, pairs: Iterable[tuple[Slot | Size, Slot | Size]]) -> bool:
        return all(self._unify(first, second) for first, second in pairs)

    def _unify(self, first: Slot | Size, second: Slot | Size) -> bool:
        if not (isinstance(first, Size) and isinstance(second, Size)):
            if isinstance(first, Size) or isinstance(second, Size) or type(first) is not type(second):
                return False
            return first is second or (len(first) == len(second) and self._all(zip(first, second, strict=True)))
        kept, other = first.root, second.root
        if kept is other:
            return True
        if kept.is_wide is None or (other.name and not kept.name):
            kept, other = other, kept
        if other.is_wide not in (None, kept.is_wide) or other.name not in ("", kept.name):
            return False
        other.parent = kept
        self._joined.append(other)
        return True

    def _propagate(self) -> bool:
        count = -1
        while count != len(self._joined) and self.products:
            count, still = len(self._joined), []
            for product in self.products:
                pairs, is_decided = _consequences(product)
                if not self._all(pairs):
                    return False
                still += [] if is_decided else [product]
            self.products = still
        return True


def _consequences(product: Product) -> tuple[list[Pair], bool]:
    left, right, result, is_dot = product
    first, second, whole = left.state, right.state, result.state
    if IS_NUMBER in (first, second):
        return [(result, right if first == IS_NUMBER else left)], True
    if is_dot:
        if first == second == IS_VECTOR or (whole == IS_NUMBER and (first[0] or second[0]) and first[0] is not False):
            return [(left, right), (left.columns, ONE), (result, NUMBER)], True
        if IS_MATRIX not in (first, second) and first[0] is not False:
            return [], False
    pairs: list[Pair] = [(result.rows, left.rows)] if True in first else []
    pairs += [(result.columns, right.columns)] if True in second else []
    is_left = True in first or (True in second and {second[0], whole[0]} == {True, False})
    is_right = True in second or (True in first and {first[1], whole[1]} == {True, False})
    if is_left and is_right:
        return [(left.columns, right.rows), (result, Shape(left.rows, right.columns))], True
    return pairs, False
