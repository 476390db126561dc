"""The indices in a name's scripts, and the family that they pick an entry of; and their ranges."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...syntax import Syntax, name, remembered
from .formulas import NOTHING, unparse
from .names import (
    bound_names,
    factors,
    is_enclosure,
    is_index_list,
    is_mark,
    items,
    mentions,
    name_of,
    scripts,
    without,
)

_CHOICES = frozenset("AIJKNSXYZaijky") | {"pi", "sigma"}


def is_counter(above: Syntax) -> bool:
    """`^{(t)}`, `^{(0)}` or `^{(t+1)}`, which is an index where the document uses the first."""
    inside = above.bare
    if above.kind != "bracket" or above.text != "()":
        return False
    terms = inside.parts if inside.kind == "sum" and inside.text[0] == "+" and name_of(inside.parts[0]) else (inside,)
    return all(each.kind == "num" or (each.kind == "symbol" and name_of(each)) for each in terms)


def lower_indices(below: Syntax) -> tuple[Syntax, ...]:
    """`i,j` and `ij` are two. A word is none."""
    if below.kind in ("nothing", "word", "words") or below.text in ("*", "\\max", "\\min", "+", "-"):
        return ()
    if below.text[:2] == "  " and below.text[2:].strip(","):  # `P_{Y|X}`
        return ()
    is_letters = is_index_list(below) and all(each.kind == "num" or name_of(each) for each in below.parts)
    return below.parts if is_letters else items(below)


@remembered
def parted(written: Syntax) -> tuple[Syntax, tuple[Syntax, ...]]:
    """The stem and the indices: `w^` with `t` and `i` for `w_i^{(t)}`. A power is left out."""
    _, below, above = scripts(written)
    lower, upper = lower_indices(below), (above.bare,) if is_counter(above) else ()
    if not lower and not upper:
        return written, ()
    stem = without(written, below=bool(lower), above=bool(upper) or not is_mark(above))
    if not name_of(stem):
        return written, ()
    return name(name_of(stem) + "^", written.place) if upper else stem, (*upper, *lower)


def _form(index: Syntax) -> str:
    return ":" if index.kind == "colon" else index.text[:2] if index.kind == "bracket" and is_enclosure(index) else "·"


@remembered
def family_of(written: Syntax) -> str:
    """The same for `x_{ij}` and `x_{1,k}`, and another for `x_i`, `x_{(i)}` and `x_{1:t}`. Empty without indices."""
    stem, indices = parted(written)
    return f"{name_of(stem)} {''.join(map(_form, indices))}" if indices else ""


def is_wrapped(index: Syntax) -> bool:
    """As the `(i)` of an order statistic, or a slice."""
    return _form(index) != "·"


def is_choice(index: Syntax) -> bool:
    """The `A_t` of `\\mu_{A_t}`, or the `\\pi(i)` of `x_{\\pi(i)}`: it picks an entry, as a time `t_i` need not."""
    head, *rest = factors(index)
    is_picked = not any(map(is_wrapped, parted(head)[1])) and all(map(is_enclosure, rest))
    return is_picked and name_of(scripts(head)[0]) in _CHOICES


def is_shifted(index: Syntax) -> bool:
    index = index.bare
    return index.kind == "sum" and unparse(index).replace(" ", "")[1:] in ("+1", "-1") and bool(mentions(index))


def letters_of(index: Syntax) -> set[str]:
    """Those that it computes with: the `t` of `t+1`, and the `s` of `j_s`."""
    if name_of(index):
        return letters_of(scripts(index)[1]) if scripts(index)[1] is not NOTHING else {name_of(index)}
    return set().union(*map(letters_of, index.parts))


def domain_of(below: Syntax) -> str:
    """What tells apart the sets below operators: the `S` of `x \\in S`, or the letter of a bare `s'`."""
    if below.text == "in" and name_of(below.parts[0]):
        return "in " + name_of(below.parts[1]) if name_of(below.parts[1]) else ""
    return name_of(below).rstrip("'")


@dataclass
class Ranges:
    """What the operators of one section run over."""

    last: dict[str, Syntax] = field(default_factory=dict)  # of each letter that always runs from 1 to one name
    families: dict[str, set[str]] = field(default_factory=dict)  # those in a formula with that range, by letter
    summed: set[str] = field(default_factory=set)  # the domains of sums, which are finite unless one has no end
    narrowed: frozenset[str] = frozenset()  # the letters whose range the text may give in words

    @classmethod
    def of(cls, formulas: Sequence[Syntax]) -> Ranges:
        found, ends = cls(), dict[str, set[Syntax]]()
        heads = [part for formula in formulas for part in formula.walk() if part.kind == "script" and bound_names(part)]
        for command, below, above in (head.parts for head in heads):
            found.summed |= {domain_of(below)} - {""} if command.text == "\\sum" and above is NOTHING else set()
            first = below.parts[0] if below.kind == "colon" else items(below)[0]
            if first.kind == "compare" and first.text not in ("ne", "lt", "gt", "le", "ge"):
                for letter in mentions(first.parts[len(first.parts) > 2]):
                    ends.setdefault(letter, set()).add(_last_of(first, above))
        found.last = {key: each.pop() for key, each in ends.items() if len(each) == 1 and NOTHING not in each}
        found.last = {key: last for key, last in found.last.items() if name_of(last) not in ends}
        found.summed = {each for each in found.summed if each not in ends and not each.endswith("_bb")}
        is_endless = any(
            part.text == "\\infty" for head in heads if head.parts[0].text == "\\sum" for part in head.walk()
        )
        for formula in formulas if found.last else ():
            ranged = (part for part in formula.walk() if part.kind == "script" and part.parts[1].kind == "compare")
            for letter in found.last.keys() & {key for part in ranged for key in bound_names(part)}:
                found.families.setdefault(letter, set()).update(_families(formula, letter))
        return replace(found, summed=set()) if is_endless else found

    def last_of(self, letter: str, body: Syntax) -> Syntax | None:
        """Where a bare operator ends, if its body has a family that is seen with the range."""
        return None if self.families.get(letter, set()).isdisjoint(_families(body, letter)) else self.last.get(letter)


def _families(formula: Syntax, letter: str) -> set[str]:
    return {family_of(part) for part in formula.walk() if letter in mentions(*parted(part)[1])}


def _last_of(below: Syntax, above: Syntax) -> Syntax:
    """The n of `i = 1` below `n`, of `i \\in [n]` and of `1 \\le i \\le n`; else NOTHING."""
    last = NOTHING
    if below.text == "eq" and below.parts[1].text == "1":
        last = above
    elif below.text == "in" and below.parts[1].text == "[]" and below.parts[1].parts:
        last = below.parts[1].parts[0]
    elif below.text == "le le" and below.parts[0].text == "1":
        last = below.parts[2]
    return last if last.kind == "symbol" and name_of(last) in tuple("dmnKMNT") else NOTHING


@remembered
def outside_operators(formula: Syntax) -> frozenset[str]:
    """Its names, but for those that stand below an operator before them. `\\sum_{i<j} a_{ij}` has neither i nor j."""
    if formula.kind != "run":
        return frozenset([name_of(formula)]).union(*map(outside_operators, formula.parts)) - {""}
    found, spoken = set[str](), set[str]()
    for part in formula.parts:
        spoken |= mentions(part.parts[1]) if bound_names(part) else set()
        found |= outside_operators(part) - spoken
    return frozenset(found)
