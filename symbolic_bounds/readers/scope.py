"""What names mean at one point of a text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..language.sorts import Sort
from ..language.terms import Term

_VARIANT = re.compile(r"var(epsilon|phi|theta|rho|sigma|kappa)")


@dataclass(frozen=True)
class Definition:
    """`template` is a `named` term over `parameters`."""

    template: Term
    parameters: tuple[Term, ...] = ()
    indexed: bool = False  # its first parameter is written as a subscript


@dataclass
class Scope:
    """A name that is absent is a real number."""

    names: dict[str, Term | Definition] = field(default_factory=dict)
    spaces: dict[str, Sort] = field(default_factory=dict)
    bound: frozenset[str] = frozenset()
    distinct: frozenset[str] = frozenset()  # variant letters that the text uses beside their plain forms
    latex: dict[str, str] = field(default_factory=dict)  # how the author writes each name; shared by all copies

    def key(self, written: str) -> str:
        """`varepsilon` is `epsilon`, unless the text uses both."""
        if "var" not in written:
            return written
        return _VARIANT.sub(lambda found: found[0] if found[0] in self.distinct else found[1], written)

    def get(self, written: str) -> Term | Definition | None:
        return self.names.get(self.key(written))

    def binding(self, variables: Iterable[Term]) -> Scope:
        inner = {each.name: each for each in variables}
        return replace(self, names=self.names | inner, bound=self.bound.union(inner))


def distinct_variants(spellings: Iterable[str]) -> frozenset[str]:
    """The variant letters that occur beside their plain forms."""
    words = {word for spelling in spellings for word in re.findall(r"[A-Za-z]+", spelling)}
    return frozenset(word for word in words if _VARIANT.fullmatch(word) and word[3:] in words)
