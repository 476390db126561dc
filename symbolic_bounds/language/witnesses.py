"""A witness as data: terms, exact numbers and tables, which the views put into words."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ..conversions import worded
from .terms import Term


class Shape(Enum):
    """Beside each are the parts of a `Compound` of that shape."""

    LAW = auto()  # pairs of a point and its mass
    TABLE = auto()  # pairs of an argument and the value there
    SET = auto()  # the members
    SEQUENCE = auto()  # the entries, from index 1
    VECTOR = auto()  # the entries
    MATRIX = auto()  # the rows, each a sequence
    WHERE = auto()  # a variable, and what the members of the set meet
    SPARSE = auto()  # a table of a sequence's entries; the others are 0
    AS_REQUIRED = auto()  # a table of a sequence's entries; the hypotheses settle the others
    SUM = auto()  # the summands
    PRODUCT = auto()  # the factors
    FORMULA = auto()  # a variable or a tuple of them, and the value there
    EXCEPT = auto()  # a formula, another value, and the condition under which that one applies
    CONSTANT = auto()  # a sequence's only entry
    FROM_ZERO = auto()  # a sequence's entry at 0, and the rest
    RECURSIVE = auto()  # a sequence's value where the hypotheses do not define it
    LAW_OF = auto()  # a function of draws
    DRAW = auto()  # the name of a family of laws, and a tuple of its parameters
    PARETO = auto()  # a draw's name, and the index of its tail
    OUTCOME = auto()  # its number
    ENCLOSED = auto()  # a midpoint and a radius
    NEAR_ZERO = auto()  # a radius
    REAL_LINE = auto()
    WHOLE_SPACE = auto()
    ANY = auto()
    UNDEFINED = auto()
    INDESCRIBABLE = auto()


@dataclass(frozen=True)
class Compound:
    shape: Shape
    parts: tuple[Value, ...] = ()


@dataclass(frozen=True)
class Digits:
    """A number in decimal, perhaps rounded. The power of ten stands apart, since it may be too vast for a Decimal."""

    figures: Decimal
    exponent: int = 0


Value: TypeAlias = "Fraction | Digits | Term | bool | str | Compound | tuple[Value, ...]"  # a str is a label


class Assignment(NamedTuple):
    names: tuple[Term, ...]  # several share a joint law; with none, the value is that of every space
    value: Value


@dataclass(frozen=True)
class Witness:
    """A point, described exactly, at which `link` fails or the term `undefined` has no value."""

    point: tuple[Assignment, ...]
    link: Term | None = None
    sides: tuple[Value, ...] = ()  # the left and the right, when both have a value
    undefined: Term | None = None
    why: str = ""  # the evaluator's error
    certified: bool = True
    ratio: Fraction | None = None  # about left / right
    numbers: tuple[tuple[Term, Fraction], ...] = ()  # about what each number is
    values: dict[str, str] = field(init=False, compare=False, default=worded("point", lambda witness: witness.point))
    left: str | None = field(init=False, compare=False, default=worded("side", lambda witness: witness.sides[:1]))
    right: str | None = field(init=False, compare=False, default=worded("side", lambda witness: witness.sides[1:]))
