"""A place in a sentence, and the rules for single words and values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from ...syntax import Syntax
from . import vocabulary as known
from .properties import Description
from .subjects import listing
from .vocabulary import Phrases, T
from .words import DISPLAY, FORMULA, Word

_CHOOSING = ("taking", "setting", "choosing", "picking")
P = ParamSpec("P")
R = TypeVar("R", bound="Cursor")


def rule(read: Callable[Concatenate[R, P], T]) -> Callable[Concatenate[R, P], T]:
    """A rule that fails reads nothing."""

    @wraps(read)
    def attempt(parser: R, /, *arguments: P.args, **options: P.kwargs) -> T:
        start = parser.at
        if not (found := read(parser, *arguments, **options)):
            parser.at = start
        return found

    return attempt


@dataclass
class Cursor:
    """Each rule reads from `at`, and returns None or False if it fails."""

    words: list[Word]
    at: int = 0
    has_gaps: bool = False  # the verb may be left out: "let $x$ be real and $n$ an integer"
    is_fronted: bool = False  # the main clause may follow with no comma
    texts: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.texts = [word.text for word in self.words]

    def peek(self, ahead: int = 0) -> str:
        return self.texts[self.at + ahead] if 0 <= self.at + ahead < len(self.texts) else ""

    def take(self, *texts: str) -> bool:
        self.at += (found := self.peek() in texts)
        return found

    def phrase(self, table: Phrases[T]) -> T | None:
        if found := table.at(self.texts, self.at):
            self.at = found[1]
            return found[0]
        return None

    def back(self, start: int) -> None:
        self.at = start

    @property
    def is_at_boundary(self) -> bool:
        text = self.peek()
        if text == "by" and self.peek(1) in _CHOOSING and self.peek(2) == FORMULA:
            return DISPLAY in self.texts[self.at :] and self.peek(3) in known.YIELDING
        if text in known.BREAKING:
            return bool(known.CUES.at(self.texts, self.at + (text in ("we", "one"))))
        return text in ("", ",", ";", ":", "(", ")", "and", "but", "with", DISPLAY) or (
            self.peek(1) == "such" and text == "be"
        )

    def _comma_and(self) -> bool:
        return self.take(",") | self.take("and")

    def value(self) -> Syntax | None:
        """One term, as a formula or in words."""
        word = self.words[self.at] if self.peek() else Word("")
        text = known.NUMERALS.get(word.text, word.text)
        if text.replace(".", "", 1).isdecimal() and text.isascii():
            self.at += 1
            return Syntax("num", (), text, word.place)
        found = listing(word.formula) if word.formula is not None else None
        is_one = found is not None and len(found.subjects) == 1 and not found.said.ranges
        is_one |= word.formula is not None and word.formula.is_tuple
        if found and is_one and not found.is_relation and not self.peek(1).startswith("-"):
            self.at += 1
            return word.formula
        return None

    def _named_value(self, description: Description) -> Syntax | None:
        """The `v` of "variance $v$" or "variance $v > 0$"."""
        word = self.words[self.at] if self.peek() else Word("")
        found = listing(word.formula) if word.formula is not None else None
        if found and found.is_relation and len(found.subjects) == 1:
            self.at += 1
            description.others.statements += found.said.statements
            return found.subjects[0].written
        return self.value()
