"""How samples are written: `(Z_1, \\dots, Z_n)`, `\\{(x_i, y_i)\\}_{i=1}^n` and `\\mathcal{D}^n`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...syntax import Syntax, remembered
from .formulas import NOTHING
from .names import factors, is_enclosure, is_symbol, name_of, run_of, scripts, without

_AVERAGES = ("E_bb", "E_bf", "E", "Pr", "P_bb", "P_bf", "Var")
_MEASURES = ("P", "P_bb", "P_hat", "P_bb_hat", "Q", "mu", "nu")


class Listed(NamedTuple):
    """Entries 1 to `size` of one family, or of several that come in tuples."""

    stems: tuple[Syntax, ...]
    size: Syntax

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(map(name_of, self.stems))


def entry_of(stem: Syntax, index: Syntax) -> Syntax:
    base, _, above = scripts(stem)
    return Syntax("script", (base, index, above), stem.text if stem.kind == "script" else "", stem.place)


def _at_one_index(member: Syntax) -> tuple[tuple[Syntax, ...], Syntax]:
    """The stems of `z_i` or `(x_i, y_i)`, and the index; no stems for anything else."""
    parts = member.parts if member.is_tuple else (member,)
    indices = {scripts(each)[1] for each in parts}
    if not all(map(name_of, parts)) or len(indices) != 1 or NOTHING in indices:
        return (), NOTHING
    stems = tuple(without(each, below=True) for each in parts)
    return stems if len(set(stems)) == len(stems) else (), indices.pop()


def listed(items: Sequence[Syntax]) -> Listed | None:
    """A list with dots, perhaps in brackets, or one member with the range of its index."""
    base, below, above = scripts(items[0])
    if len(items) == 1 and base.kind == "bracket" and base.text[:2] in ("()", "{}", "  ") and base.parts:
        if base is items[0]:
            return listed(base.parts) if base.parts[1:] and not base.text[2:].strip(",") else None
        stems, index = _at_one_index(base.parts[0] if len(base.parts) == 1 else base)
        if below.text == "in" and below.parts[1].text == "[]" and above is NOTHING:
            above = below.parts[1].parts[0]
        elif below.text != "eq" or below.parts[1].text != "1" or above is NOTHING or is_symbol(above, "\\infty"):
            return None
        return Listed(stems, above) if stems and index == below.parts[0] else None
    if len(items) < 3 or not is_symbol(items[-2], "\\dots"):
        return None
    *first, last = map(_at_one_index, (*items[:-2], items[-1]))
    is_counted = all(stems == last[0] and index.text == str(n) for n, (stems, index) in enumerate(first, 1))
    return Listed(*last) if last[0] and is_counted else None


def power_of_law(written: Syntax) -> tuple[Syntax, Syntax] | None:
    """The law and the number of draws in `D^m` or `D^{\\otimes m}`."""
    if written.kind != "script" or name_of(written) or not name_of(law := without(written, above=True)):
        return None
    exponent = factors(written.parts[2])
    return law, run_of(exponent[1:] if is_symbol(exponent[0], "\\otimes") and exponent[1:] else exponent)


def is_both_signs(written: Syntax) -> bool:
    """`\\{-1, +1\\}` or `\\{\\pm 1\\}`."""
    if written.kind != "bracket" or written.text[:2] != "{}":
        return False
    spelt = sorted("".join(each.text for each in part.walk()).lstrip("+") for part in written.parts)
    return spelt in (["-1", "1"], ["\\pm1"])


@remembered
def subscripted(formula: Syntax) -> list[Syntax]:
    """The means and probabilities that say what they average over."""
    heads = (part for part in formula.walk() if part.kind == "script" and part.parts[1] is not NOTHING)
    return [head for head in heads if name_of(head.parts[0]) in _AVERAGES]


def defines_average(use: Syntax, body: Syntax) -> bool:
    """Whether it is `P_n f = \\frac{1}{n} \\sum f(X_i)` or the like."""
    if len(factors(use)) != 2 or name_of(scripts(use.parts[0])[0]) not in _MEASURES or use.parts[1].kind != "symbol":
        return False
    function = use.parts[1]
    calls = [a for part in body.walk() for a, b in pairwise(factors(part)) if a == function and is_enclosure(b)]
    is_mean = any(part.text in ("\\sum", "\\int") or name_of(part) in _AVERAGES for part in body.walk())
    return is_mean and len(calls) == sum(part == function for part in body.walk()) > 0


def rewritten(formula: Syntax, change: Callable[[Syntax], Syntax]) -> Syntax:
    """With each outermost part that `change` alters. What holds no such part stays the same object."""
    if (changed := change(formula)) is not formula:
        return changed
    parts = tuple(rewritten(each, change) for each in formula.parts)
    is_same = all(new is old for new, old in zip(parts, formula.parts, strict=True))
    return formula if is_same else Syntax(formula.kind, parts, formula.text, formula.place)
