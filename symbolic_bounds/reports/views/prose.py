"""Sentences with mathematics in them. A `str` is always text, and each format escapes it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ...language.signatures import FUNCTION_ARITIES
from ...language.terms import Term
from ..typeset.boxes import Row

_FIRST_WORD = re.compile(r"(a(?= (?!and)[A-Za-z]{3})|[a-z][a-z'-]+)(?![\w(\[*/^]|\.\w| [=<>+*/])")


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
    """Unless it starts with a formula or a name in one, whose case matters."""
    from ..typeset.symbols import is_greek  # late, since a plain message should not wait for pylatexenc

    word = _FIRST_WORD.match(text)
    is_word = word and word[1] not in FUNCTION_ARITIES and not is_greek(word[1])
    return text[0].upper() + text[1:] if is_word else text


def unqualified(title: str) -> str:
    """`Jensen's inequality`, for the variant whose title is `Jensen's inequality (for exp)`."""
    return re.sub(r" \([a-z][^()]+\)$", "", title)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
