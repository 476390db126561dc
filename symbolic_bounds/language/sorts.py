"""The kinds of thing that a term can denote."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

NUMERIC_KINDS = frozenset(("integer", "real", "value"))


class Sort(NamedTuple):
    kind: str
    parts: tuple[Sort, ...] = ()
    name: str = ""

    @property
    def is_numeric(self) -> bool:
        return self.kind in NUMERIC_KINDS

    @property
    def domain(self) -> Sort:
        """A function's argument, or the space that a law lives on."""
        return self.parts[0]

    @property
    def result(self) -> Sort:
        return self.parts[1]

    @property
    def is_matrix(self) -> bool:
        """A vector is a matrix of one column, and its transpose one of one row."""
        return self.kind == "matrix"

    @property
    def is_vector(self) -> bool:
        return self.is_matrix and self.columns == UNIT

    @property
    def is_square(self) -> bool:
        return self.is_matrix and self.rows == self.columns

    @property
    def is_numeral(self) -> bool:
        """Whether it is one particular dimension."""
        return self.kind == "dimension" and self.name.isdecimal()

    @property
    def rows(self) -> Sort:
        return self.parts[0]

    @property
    def columns(self) -> Sort:
        return self.parts[1]

    def __str__(self) -> str:
        if self.is_matrix:
            return f"vector({self.rows})" if self.is_vector else f"matrix({self.rows}, {self.columns})"
        if self.kind == "function":
            return f"({self.domain} -> {self.result})"
        if self.kind == "tuple":
            return f"({', '.join(map(str, self.parts))})"
        return f"law on {self.domain}" if self.kind == "law" else self.name or self.kind


INTEGER = Sort("integer")
REAL = Sort("real")
VALUE = Sort("value")  # a real, an infinity, or undefined
PROPOSITION = Sort("proposition")
OUTCOME = Sort("outcome")  # the one base space on which random variables are functions
UNIT = Sort("unit", (), "1")  # the one column of a vector; no dimension stands for it, so a product's sort is fixed


def space(name: str) -> Sort:
    """An abstract, non-empty measurable space. A fact about it holds for every space."""
    return Sort("space", (), name)


def dimension_sort(name: str) -> Sort:
    """A numeral, or the name of an abstract dimension of at least 1. A fact about that holds for every dimension."""
    return Sort("dimension", (), name)


def matrix_sort(rows: Sort, columns: Sort = UNIT) -> Sort:
    return Sort("matrix", (rows, columns))


def function_sort(*sorts: Sort) -> Sort:
    """Arguments, then the result; several arguments are taken one at a time."""
    return sorts[0] if len(sorts) == 1 else Sort("function", (sorts[0], function_sort(*sorts[1:])))


def sequence_sort(entry: Sort) -> Sort:
    return function_sort(INTEGER, entry)


def tuple_sort(*parts: Sort) -> Sort:
    return Sort("tuple", parts)


def law_sort(points: Sort) -> Sort:
    return Sort("law", (points,))


@lru_cache(maxsize=1024)
def carrier(sort: Sort) -> Sort:
    """The space in which the proper values of such a term lie: every number counts as a real."""
    if sort.is_numeric:
        return REAL
    if sort.kind == "tuple":
        return tuple_sort(*map(carrier, sort.parts))
    return function_sort(sort.domain, carrier(sort.result)) if sort.kind == "function" else sort


@lru_cache(maxsize=1024)
def is_space(sort: Sort) -> bool:
    """Whether a law can live on it."""
    if sort.kind == "tuple":
        return all(map(is_space, sort.parts))
    if sort.kind == "function":
        return sort.domain == INTEGER and is_space(sort.result)
    return sort.kind in ("real", "space", "outcome", "matrix")


def replace_spaces(sort: Sort, spaces: Mapping[Sort, Sort]) -> Sort:
    if sort.kind in ("space", "dimension"):
        return spaces.get(sort, sort)
    return Sort(sort.kind, tuple(replace_spaces(part, spaces) for part in sort.parts)) if sort.parts else sort


def match_spaces(pattern: Sort, sort: Sort, spaces: dict[Sort, Sort]) -> bool:
    """Extends `spaces` so that a term of `sort` can stand where `pattern` is expected."""
    if pattern.kind == "space":
        return is_space(carrier(sort)) and spaces.setdefault(pattern, carrier(sort)) == carrier(sort)
    if pattern.kind == "dimension":
        return (
            sort == pattern
            if pattern.is_numeral
            else sort.kind == "dimension" and spaces.setdefault(pattern, sort) == sort
        )
    if pattern.is_numeric:
        return sort.is_numeric
    if pattern.kind != sort.kind or len(pattern.parts) != len(sort.parts):
        return False
    if not all(match_spaces(a, b, spaces) for a, b in zip(pattern.parts, sort.parts, strict=True)):
        return False
    return pattern.kind != "function" or replace_spaces(pattern.domain, spaces) == sort.domain
