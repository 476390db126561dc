"""Matrices over any number system, with the operations that need no eigenvalue. A vector has one column."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .arithmetic import Arithmetic, Lifted, Number, Truth, Undecided, Undefined

_LARGEST = 40  # rows or columns


class Matrix(tuple[Any, ...]):
    """The entries, row by row. They are finite."""

    columns: int

    def __new__(cls, entries: Iterable[Number], columns: int = 1) -> Matrix:
        matrix = super().__new__(cls, entries)
        matrix.columns = columns
        return matrix

    @property
    def height(self) -> int:
        return len(self) // self.columns

    @property
    def rows(self) -> list[list[Number]]:
        return [list(self[k : k + self.columns]) for k in range(0, len(self), self.columns)]

    @property
    def T(self) -> Matrix:
        return Matrix([x for k in range(self.columns) for x in self[k :: self.columns]], self.height)

    @property
    def diagonal(self) -> Sequence[Number]:
        return self[:: self.columns + 1]

    def like(self, entries: Iterable[Number]) -> Matrix:
        return Matrix(entries, self.columns)


def checked_size(size: int) -> int:
    if size > _LARGEST:
        raise Undecided("a dimension is too large")
    return size


def build(height: int, columns: int, entry: Callable[[int, int], Number]) -> Matrix:
    return Matrix([entry(i, j) for i in range(height) for j in range(columns)], columns)


def diagonal(N: Arithmetic, entries: Sequence[Number]) -> Matrix:
    return build(len(entries), len(entries), lambda i, j: entries[i] if i == j else N.zero)


def identity(N: Arithmetic, size: int) -> Matrix:
    return diagonal(N, [N.one] * size)


def units(N: Arithmetic, shape: Matrix) -> list[Matrix]:
    """The standard basis of the matrices of that shape."""
    return [shape.like(row) for row in identity(N, len(shape)).rows]


def mirrored(a: Matrix) -> Matrix:
    """For a matrix that is known to be symmetric: a ball is only seen to equal itself."""
    return build(a.columns, a.columns, lambda i, j: a[min(i, j) * a.columns + max(i, j)])


def finite(N: Arithmetic, x: Number) -> Number:
    if N.infinite(x):
        raise Undefined("the entries of a matrix must be finite")
    return x


def add(N: Arithmetic, a: Matrix, b: Matrix) -> Matrix:
    N.spend(len(a))
    return Matrix(map(N.add, a, b), a.columns)


def negated(N: Arithmetic, a: Matrix) -> Matrix:
    return Matrix(map(N.neg, a), a.columns)


def sub(N: Arithmetic, a: Matrix, b: Matrix) -> Matrix:
    return add(N, a, negated(N, b))


def scale(N: Arithmetic, c: Number, a: Matrix) -> Matrix:
    finite(N, c)
    N.spend(len(a))
    return Matrix([N.mul(c, x) for x in a], a.columns)


def dot(N: Arithmetic, a: Sequence[Number], b: Sequence[Number]) -> Number:
    N.spend(len(a))
    terms = list(map(N.mul, a, b))
    total = N.total(terms)
    if N.exact or any(isinstance(term, Lifted) for term in terms):
        return total
    return denoised(N, total, max(map(abs, terms)))


def denoised(N: Any, x: Number, size: Number) -> Number:
    """In a rounded system, 0 for what is left when numbers of that size cancel."""
    return N.zero if abs(x) <= size * N.tolerance / 1000 else x


def square(N: Arithmetic, a: Sequence[Number]) -> Number:
    """The squared Euclidean length."""
    N.spend(len(a))
    return N.total(N.power(x, N.two) for x in a)


def length(N: Arithmetic, a: Sequence[Number]) -> Number:
    return N.abs(a[0]) if len(a) == 1 else N.sqrt(square(N, a))


def product(N: Arithmetic, a: Matrix, b: Matrix, *others: Matrix) -> Matrix:
    columns = [b[k :: b.columns] for k in range(b.columns)]
    result = Matrix([dot(N, row, column) for row in a.rows for column in columns], b.columns)
    return product(N, result, *others) if others else result


def all_of(answers: Iterable[Truth]) -> Truth:
    result: Truth = True
    for answer in answers:
        if answer is False:
            return False
        result = result and answer
    return result


def same(N: Any, a: Matrix, b: Matrix) -> Truth:
    """A rounded system judges each entry against the largest."""
    if N.exact or any(isinstance(x, Lifted) for x in (*a, *b)):
        return all_of(N.compare("eq", x, y) for x, y in zip(a, b, strict=True))
    room = N.tolerance * max(map(abs, a))
    return all(abs(x - y) <= room for x, y in zip(a, b, strict=True))


def is_symmetric(N: Arithmetic, a: Matrix) -> Truth:
    return a.height == a.columns and (all(x is y for x, y in zip(a, a.T, strict=True)) or same(N, a, a.T))


def _expanded(N: Arithmetic, rows: list[list[Number]]) -> Number:
    if len(rows) == 1:
        return rows[0][0]
    minors = [_expanded(N, [row[:k] + row[k + 1 :] for row in rows[1:]]) for k in range(len(rows))]
    return dot(N, rows[0], [N.neg(minor) if k % 2 else minor for k, minor in enumerate(minors)])


def determinant(N: Arithmetic, a: Matrix) -> Number:
    """A small one needs no division, so its entries may be polynomials or derivatives."""
    if a.columns < 5:
        return _expanded(N, a.rows)
    pivots, volume = _reduce(N, a.rows, a.columns)
    return volume if len(pivots) == a.columns else N.zero


def _pivot(N: Arithmetic, entries: list[Number]) -> int | None:
    if not N.exact and not any(isinstance(x, Lifted) for x in entries):
        return max((k for k, x in enumerate(entries) if x), key=lambda k: abs(entries[k]), default=None)
    signs = [N.signs(_underlying(x)) for x in entries]
    if found := [k for k, (low, high) in enumerate(signs) if low > 0 or high < 0]:
        return found[0]
    if any(N.signs(x) != (0, 0) for x in entries):
        raise Undecided("a matrix may be singular")
    return None


def _underlying(x: Number) -> Number:
    """A derivative's value, without its slope."""
    return _underlying(x.value) if hasattr(x, "slope") else x


def _reduce(N: Arithmetic, rows: list[list[Number]], unknowns: int) -> tuple[list[int], Number]:
    """Gauss-Jordan elimination, in place. Gives the columns of the pivots, and their signed product."""
    pivots, volume = list[int](), N.one
    for column in range(unknowns):
        top = len(pivots)
        if (found := _pivot(N, [row[column] for row in rows[top:]])) is None:
            continue
        rows[top], rows[top + found] = rows[top + found], rows[top]
        pivot = rows[top][column]
        volume = N.mul(N.neg(volume) if found else volume, pivot)
        rows[top] = lead = [N.div(x, pivot) for x in rows[top]]
        N.spend(len(rows) * len(lead))
        for k, row in enumerate(rows):
            if k != top:
                rows[k] = [N.sub(x, N.mul(row[column], y)) for x, y in zip(row, lead, strict=True)]
            rows[k][column] = N.one if k == top else N.zero
        pivots.append(column)
    return pivots, volume


def inverse(N: Arithmetic, a: Matrix) -> Matrix:
    size = a.columns
    rows = [row + unit for row, unit in zip(a.rows, identity(N, size).rows, strict=True)]
    if len(_reduce(N, rows, size)[0]) < size:
        raise Undefined("the matrix is singular")
    result = a.like(x for row in rows for x in row[size:])
    return mirrored(result) if N.exact and all(x is y for x, y in zip(a, a.T, strict=True)) else result


def solver(N: Arithmetic, gap: Callable[[Matrix], Sequence[Number]], shape: Matrix) -> Callable[[Matrix], Matrix]:
    """For an affine `gap`, the map that changes as few entries of a point as it takes to reach a zero, if any."""
    offset = gap(shape.like([N.zero] * len(shape)))
    columns = [list(map(N.sub, gap(unit), offset)) for unit in units(N, shape)]
    rows = [list(row) for row in zip(*columns, offset, strict=True)]
    pivots = _reduce(N, rows, len(shape))[0]

    def solved(point: Matrix) -> Matrix:
        entries = [N.zero if k in pivots else x for k, x in enumerate(point)]
        known = [*entries, N.one]
        for row, k in zip(rows, pivots, strict=False):
            entries[k] = N.neg(dot(N, row, known))
        return shape.like(entries)

    return solved


def whole_power(N: Arithmetic, a: Matrix, count: int) -> Matrix:
    if count < 0:
        return whole_power(N, inverse(N, a), -count)
    if count < 2:
        return a if count else identity(N, a.columns)
    if count.bit_length() > 64:
        raise Undecided("overflow")
    half = whole_power(N, a, count // 2)
    return product(N, half, half, *[a] * (count % 2))


def rotation(N: Arithmetic, size: int, angle: Callable[[int, int], Number]) -> Matrix:
    """The Cayley map of a skew matrix, which is orthogonal, and rational if the entries are."""
    skew = build(size, size, lambda i, j: N.zero if i == j else angle(i, j) if i < j else N.neg(angle(j, i)))
    return product(N, sub(N, identity(N, size), skew), inverse(N, add(N, identity(N, size), skew)))
