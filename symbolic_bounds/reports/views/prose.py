"""Sentences with mathematics in them. A `str` is always text, and each format escapes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ...language.terms import Term
from ..typeset.boxes import Row


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Link:
    """The name of a result, a step or a library fact, which a format may turn into a reference."""

    id: str
    text: str
    is_fact: bool = False


@dataclass(frozen=True)
class Symbols:
    """Mathematics that is no term, such as a set."""

    row: Row
    plain: str


@dataclass(frozen=True)
class Binding:
    """`name = value`, for things of any sort."""

    name: Term
    value: Term
    defines: bool = False


Part: TypeAlias = str | Term | Code | Link | Symbols | Binding
Prose: TypeAlias = list[Part]


def separated(items: Iterable[Sequence[Part]], between: str) -> Prose:
    return [part for place, item in enumerate(items) for part in ([between] * bool(place) + list(item))]


def listing(items: Iterable[Sequence[Part]], stop: str = "") -> Prose:
    """`a, b and c`. With a `stop` such as ";", for items that have commas of their own: `a; b; and c`."""
    *others, last = list(items) or [[]]
    return [*separated(others, f"{stop or ','} "), f"{stop} and ", *last] if others else list(last)


def each(parts: Iterable[Part]) -> Prose:
    return listing([part] for part in parts)


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text.endswith((".", "!", "?", ":")) else f"{text}."


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:] if text[:1].isascii() else text


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
