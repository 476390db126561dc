"""Definitions that apply by putting an argument's text in place of a parameter: `L_\\mu(w)`, `D(p \\| q)`, `F(p)`.

A function of numbers cannot stand for these. A subscript is a parameter, or a parameter has entries, or the body
does not show how it depends on one.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from ...syntax import Syntax, bracket
from ..tex.symbols import BIG_OPERATORS
from .formulas import NOTHING
from .names import bound_in, factors, mentions, name_of, scripts, without

OF_INFORMATION = ("H", "D", "I", "KL")  # of a capital letter they mean what they usually do
_VALUES = ("num", "sum", "run", "frac", "script", "sqrt", "bracket")


def stem_of(head: Syntax) -> str:
    return name_of(without(head, below=True) if head.kind == "script" else head)


def restates_built_in(target: Syntax, body: Syntax) -> bool:
    """`D(p \\| q) = \\sum ...` is about the divergence of laws, where `D(p \\| q) = p \\log ...` names a function."""
    head, *rest = factors(target)
    is_of_numbers = all(name_of(each)[:1].islower() for brackets in rest for each in brackets.parts)
    is_summed = any(part.text in (*BIG_OPERATORS, "\\mathbb{E}", "E", *OF_INFORMATION) for part in body.walk())
    return bool(rest) and name_of(head) in OF_INFORMATION and (is_summed or not is_of_numbers)


def _indices(below: Syntax, count: int) -> tuple[Syntax, ...]:
    """`ij` and `i,j` are two, where two are expected."""
    is_several = count > 1 and (below.kind == "run" or below.text.startswith("  ,"))
    return below.parts if is_several else () if below is NOTHING else (below,)


def _is_letter(part: Syntax) -> bool:
    return part.kind == "symbol" and bool(name_of(part))


def substituted(part: Syntax, values: Mapping[str, Syntax], *, is_whole: bool = True) -> Syntax:
    """With `is_whole` it fills a script or a place between brackets, and needs none of its own."""
    if part.kind == "symbol" and (value := values.get(name_of(part))) is not None:
        return value if is_whole or value.kind == "symbol" else bracket(value)
    if values.keys().isdisjoint(mentions(part)):
        return part
    parts = tuple(
        substituted(each, values, is_whole=part.kind not in ("run", "sum") and (part.kind != "script" or at > 0))
        for at, each in enumerate(part.parts)
    )
    return Syntax(part.kind, parts, part.text, part.place)


def _only_for_letters(body: Syntax) -> tuple[set[str], set[str]]:
    """The names with entries; and those around which brackets would change what an operator reaches: `\\log t^2`."""
    entered, reached = set[str](), set[str]()
    for part in body.walk():
        if part.kind == "script" and (part.parts[1] is not NOTHING or part.text):
            entered.add(name_of(part.parts[0]))
        for before, piece in pairwise(factors(part)):
            is_operand = scripts(before)[0].kind == "word" or name_of(scripts(before)[0]) in ("E", "E_bb")
            if is_operand and (piece.kind == "script" or piece is not part.parts[-1]):
                reached.add(name_of(scripts(piece)[0]))
    return entered, reached


@dataclass(frozen=True)
class Template:
    stem: str
    parameters: tuple[Syntax, ...]  # those of the subscript first
    subscripts: int
    brackets: str  # with the separators
    body: Syntax
    fixed: frozenset[str]  # parameters for which nothing else can be put
    lettered: frozenset[str]  # those for which only a letter can
    others: frozenset[str]  # the letters of the body that are neither parameters nor bound in it
    is_function: bool  # a function of numbers says the same, where the subscript is as written

    @classmethod
    def of(cls, target: Syntax, body: Syntax) -> Template | None:
        if target.kind != "run":
            return None
        known = target.memory.get("template")
        if known is None or known[0] is not body:
            known = target.memory["template"] = body, cls._made(target, body)
        template: Template | None = known[1]
        return template

    @classmethod
    def _made(cls, target: Syntax, body: Syntax) -> Template | None:
        head, *rest = factors(target)
        if len(rest) != 1 or rest[0].kind != "bracket" or not (stem := stem_of(head)):
            return None
        if any(stem_of(part) == stem for part in body.walk()):  # a recursion has no end
            return None
        below = scripts(head)[1]
        indices = _indices(below, len(below.parts))
        parameters = (*indices, *rest[0].parts)
        keys, arguments = {*map(name_of, parameters)}, {*map(name_of, rest[0].parts)}
        letters = {name_of(part) for part in body.walk() if part.kind in ("symbol", "word")} - {""}
        entered, reached = _only_for_letters(body)
        hidden = {  # behind `\bar x`, behind the entries `x_i` of `X`, or altogether
            key
            for key in keys
            if key not in mentions(body)
            or any(other.startswith(key + "_") for other in letters)
            or (key.isupper() and key.lower() in entered)
        }
        fixed = hidden | (keys - letters) | (keys & bound_in(body))
        is_plain = rest[0].text.rstrip(",") in ("()", "[]") and stem not in OF_INFORMATION
        is_function = is_plain and (not letters or arguments.isdisjoint(hidden | entered))
        if len(keys) < len(parameters):
            fixed = keys
        others = letters - keys - bound_in(body)
        names = map(frozenset, (fixed, keys & (entered | reached), others))
        return cls(
            stem, parameters, len(indices), rest[0].text, body, next(names), next(names), next(names), is_function
        )

    def values(self, head: Syntax, argument: Syntax) -> dict[str, Syntax] | None:
        """What a use puts for each parameter that it changes. None if it is no use of this definition."""
        given = (*_indices(scripts(head)[1], self.subscripts), *argument.parts)
        if stem_of(head) != self.stem or argument.text != self.brackets or len(given) != len(self.parameters):
            return None
        changed = {}
        for at, (old, new) in enumerate(zip(self.parameters, given, strict=True)):
            key = name_of(old)
            if old == new:
                continue
            is_label = name_of(new)[:1].isupper() and not key[:1].isupper()  # f_X beside f_n, and H(X) beside H(p)
            is_label &= at < self.subscripts or self.stem in OF_INFORMATION
            is_value = _is_letter(new) or (new.kind in _VALUES and key not in self.lettered)
            if key in self.fixed or is_label or not is_value:
                return None
            changed[key] = new
        return changed if bound_in(self.body).isdisjoint(mentions(*changed.values())) else None

    def instance(self, values: Mapping[str, Syntax]) -> Syntax:
        return substituted(self.body, values)
