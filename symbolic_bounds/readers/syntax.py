"""The surface tree that both readers produce, and the limits on what they accept."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import wraps
from itertools import chain
from typing import Any, TypeVar

from ..language.errors import InputError, Place
from ..language.terms import Term

MAX_CHARACTERS = 100_000  # of one formula
MAX_NESTING = 100  # levels of the surface tree
MAX_DIGITS = 4_000  # of a literal, and the largest exponent in 1e-9
MAX_CONSTANT_DIGITS = 100_000  # of a constant power or factorial


@dataclass(unsafe_hash=True, slots=True)  # never changed; a frozen one takes three times as long to make
class Syntax:
    """A formula before its names mean anything.

    | kind | parts | text |
    | num, name, string | none | as written |
    | sum, product | operands | the sign before each: `+ -`, or `* /` and a space for juxtaposition |
    | compare | operands | the relations, separated by spaces |
    | call, index | the head, then the arguments | the separator before each argument but the first |
    | bracket | the items | the two brackets, then the separators |
    | neg, pow, not, and, or, implies, iff, colon, arrow | operands | |
    """

    kind: str
    parts: tuple[Syntax, ...] = ()
    text: str = ""
    place: Place = field(default_factory=Place, compare=False)
    term: Term | None = field(default=None, compare=False)  # of the kind `built`
    memory: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    depth: int = field(default=1, init=False, compare=False)

    def __post_init__(self) -> None:
        if self.parts:
            self.depth = 1 + max([part.depth for part in self.parts])
            if self.depth > MAX_NESTING:
                raise self.error(f"the formula is nested more than {MAX_NESTING} levels deep")

    def error(self, message: str) -> InputError:
        return InputError(message, self.place)

    def walk(self) -> Iterator[Syntax]:
        """Itself, and then all that is in it. A paper's hypotheses are walked again at each of its displays."""
        if not self.parts:
            return iter((self,))
        inside = self.memory.get("walk")
        if inside is None:
            inside = self.memory["walk"] = []
            stack = list(self.parts[::-1])
            while stack:
                inside.append(part := stack.pop())
                stack += part.parts[::-1]
        return chain((self,), inside)

    @property
    def callee(self) -> str:
        """The name that this calls or indexes, if any."""
        return self.parts[0].text if self.kind in ("call", "index") and self.parts[0].kind == "name" else ""

    @property
    def arguments(self) -> tuple[Syntax, ...]:
        return self.parts[1:]

    @property
    def is_tuple(self) -> bool:
        return self.kind == "bracket" and self.text.rstrip(",") == "()" and (self.text != "()" or not self.parts)

    @property
    def bare(self) -> Syntax:
        """Without the brackets that only group it."""
        part = self
        while part.kind == "bracket" and len(part.parts) == 1 and part.text in ("()", "[]"):
            part = part.parts[0]
        return part


T = TypeVar("T")


def remembered(compute: Callable[[Syntax], T]) -> Callable[[Syntax], T]:
    """Keeps the answer on the node: hashing a tree for an ordinary cache would cost as much as computing it."""
    key = compute.__name__

    @wraps(compute)
    def recall(syntax: Syntax) -> T:
        found = syntax.memory.get(key)
        if found is None:
            found = syntax.memory[key] = compute(syntax)
        return found

    return recall


def name(text: str, place: Place) -> Syntax:
    return Syntax("name", (), text, place)


def call(head: str, place: Place, *arguments: Syntax, separators: str | None = None) -> Syntax:
    between = "," * (len(arguments) - 1) if separators is None else separators
    return Syntax("call", (name(head, place), *arguments), between, place)


def bracket(*items: Syntax, ends: str = "()") -> Syntax:
    return Syntax("bracket", items, ends + "," * (len(items) - 1), items[0].place)


def compare(left: Syntax, relation: str, right: Syntax) -> Syntax:
    return Syntax("compare", (left, right), relation, left.place)


def literal_value(number: Syntax) -> Fraction:
    if number.text.isdecimal() and len(number.text) < 10:
        return Fraction(int(number.text))
    mantissa, _, exponent = number.text.lower().partition("e")
    if len(mantissa) > MAX_DIGITS or len(exponent) > 6 or abs(int(exponent or 0)) > MAX_DIGITS:
        raise number.error(f"a number may have at most {MAX_DIGITS} digits")
    return Fraction(number.text)


_VARIANT_LETTERS = {"ε": "varepsilon", "ϵ": "epsilon", "φ": "varphi", "ϕ": "phi", "ϑ": "vartheta", "ℓ": "ell"}


def spell(text: str) -> str:
    """`α` and `\\alpha` as `alpha`, `x₁` as `x_1`."""
    text = text.replace("\\", "")
    if text.isascii():
        return text
    letters: list[str] = []
    was_subscript = False
    for character in text:
        is_subscript = unicodedata.decomposition(character).startswith("<sub>")
        if is_subscript and not was_subscript:
            letters.append("_")
        was_subscript = is_subscript
        plain = unicodedata.normalize("NFKC", character)
        words = unicodedata.name(plain[0], "").replace("LAMDA", "LAMBDA").split()
        if character in _VARIANT_LETTERS:
            plain = _VARIANT_LETTERS[character]
        elif len(words) == 4 and words[0] == "GREEK" and words[2] == "LETTER":
            plain = words[3].lower() if words[1] == "SMALL" else words[3].capitalize()
        letters.append(plain)
    return "".join(letters)
