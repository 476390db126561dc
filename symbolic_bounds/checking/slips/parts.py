"""The tree of a sketch: a formula's arithmetic, with all else as unknown quantities.

| op | args | text |
| number | | its value |
| name | | the name |
| unknown | the indices and arguments | what it is called |
| add, neg, mul, div, pow, group | operands | |
| call | operands | a function that all know, such as `log` or `abs` |
| norm, mean, chance | the operand, then what the subscript holds | which one |
| event | two sides | their relation |
| order | the operand of an `O` | |
| fold | the body, the variable, and the two ends | sum, prod, max, min, int |
| over | the body, the variable, and its set | the same |
| extreme | the body, the variable, and -1 if that may be negative | max, min |
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

Span: TypeAlias = tuple[int, int]  # of tokens
Path: TypeAlias = tuple[int, ...]
NOWHERE: Span = (0, 0)
BINDERS = ("fold", "over", "extreme")
AVERAGES = ("mean", "chance")
_SCALAR = re.compile(r"(alpha|beta|gamma|delta|(var)?epsilon|eta|kappa|lambda|mu|rho|sigma|tau|[dkmnKLNT])_?")


class Part:
    def __init__(self, op: str, args: tuple[Part, ...] = (), text: str = "", span: Span = NOWHERE) -> None:
        self.op, self.args, self.text, self.span = op, args, text, span
        # The same for parts that are written alike, up to brackets.
        self.key: int = args[0].key if op == "group" else hash((op, text, *[arg.key for arg in args]))

    def __repr__(self) -> str:
        return f"{self.text or self.op}{list(self.args) or ''}"

    @property
    def bare(self) -> Part:
        return self.args[0].bare if self.op == "group" else self

    @cached_property
    def size(self) -> int:
        return (self.op not in ("group", "neg", "add", "mul")) + sum(arg.size for arg in self.args)

    @cached_property
    def heads(self) -> frozenset[str]:
        """The names and unknown operations that it is made of, but for indices and bound names."""
        if self.op == "name" or (self.op == "unknown" and "(" not in self.text):
            return frozenset((self.text,))
        if self.op in BINDERS:
            ends = (arg.heads for arg in self.args[2:] if self.op == "fold")
            return (self.args[0].heads - self.args[1].heads).union(*ends)
        return frozenset([self.text] * (self.op == "unknown")).union(*(arg.heads for arg in self.args))

    @cached_property
    def atoms(self) -> frozenset[int]:
        """The keys of its free names and unknown quantities."""
        if self.op in ("name", "unknown", "order", "chance"):
            return frozenset(() if self.text in ("e", "pi") else (self.key,))
        if self.op in BINDERS:
            return self.args[0].atoms.union(*(arg.atoms for arg in self.args[2:])) - {self.args[1].key}
        return frozenset[int]().union(*(arg.atoms for arg in self.args[: 1 if self.op == "mean" else None]))

    @property
    def is_scalar(self) -> bool:
        """By its form or its letters, so that it is no matrix and no random variable."""
        return self.bare.op == "div" or self.bare.text == "sqrt" or all(map(_SCALAR.fullmatch, self.heads))

    @cached_property
    def is_coefficient(self) -> bool:
        """Made of numbers and of the letters for scalars."""
        if self.op in ("name", "unknown"):
            return self.text == "e" or bool(_SCALAR.fullmatch(self.text))
        is_arithmetic = self.op not in ("order", "norm", "event", *BINDERS, *AVERAGES)
        return is_arithmetic and all(arg.is_coefficient for arg in self.args)

    @cached_property
    def wholes(self) -> frozenset[int]:
        """As `atoms`, with each norm, inner product and mean as one quantity."""
        if self.op in ("norm", "mean") or self.text == "inner":
            return frozenset((self.key,))
        if self.op in ("name", "unknown", "order", "chance"):
            return self.atoms
        bound = {self.args[1].key} if self.op in BINDERS else set()
        return frozenset[int]().union(*(arg.wholes for arg in self.args)) - bound

    @cached_property
    def shape(self) -> int:
        """The same for parts that differ only in the order of terms and factors, and in factors 1."""
        if self.op in ("add", "mul", "group"):
            operands = terms_of(self) if self.bare.op == "add" else factors_of(self.bare)
            shapes = sorted(each.bare.shape for each in operands if each.bare.text != str(int(self.bare.op != "add")))
            return shapes[0] if len(shapes) == 1 else hash((self.bare.op == "add", *shapes))
        return hash((self.op, self.text, *[arg.shape for arg in self.args]))

    @cached_property
    def ops(self) -> frozenset[str]:
        return frozenset((self.op,)).union(*(arg.ops for arg in self.args))

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, Part]]:
        yield path, self
        for position, arg in enumerate(self.args):
            yield from arg.walk((*path, position))

    def along(self, path: Path) -> list[Part]:
        """From itself down to the part at the path."""
        return [self, *self.args[path[0]].along(path[1:])] if path else [self]

    def replaced(self, path: Path, new: Part) -> Part:
        if not path:
            return new
        args, at = self.args, path[0]
        return Part(self.op, (*args[:at], args[at].replaced(path[1:], new), *args[at + 1 :]), self.text, self.span)


ENDLESS = Part("endless")  # the upper end of a series


def number(value: Fraction | int) -> Part:
    return Part("number", (), str(value))


def combined(op: str, args: Sequence[Part]) -> Part:
    """A sum or a product of any number of parts."""
    if len(args) < 2:
        return args[0] if args else number(int(op == "mul"))
    return Part(op, tuple(args), "", (args[0].span[0], args[-1].span[1]))


def terms_of(part: Part) -> list[Part]:
    bare = part.bare
    return [term for arg in bare.args for term in terms_of(arg)] if bare.op == "add" else [part]


def factors_of(part: Part) -> list[Part]:
    """With a sign as -1, and a denominator as reciprocals."""
    bare = part.bare
    if bare.op == "mul":
        return [factor for arg in bare.args for factor in factors_of(arg)]
    if bare.op == "neg":
        return [number(-1), *factors_of(bare.args[0])]
    if bare.op == "div":
        return [*factors_of(bare.args[0]), *(Part("div", (number(1), each)) for each in factors_of(bare.args[1]))]
    return [part]
