"""Sets that are written out: `\\{0, 1\\}`, and `B = \\{x \\in S : ...\\}`. A binder over one is restated without it."""

from __future__ import annotations

from .....language.terms import Term
from ....scope import Definition
from ....syntax import Syntax, bracket, compare
from ...syntax.formulas import NOTHING, unparse
from ...syntax.masses import without_complement
from ...syntax.names import bound_in, mentions, name_of, run_of, scripts
from ...syntax.templates import substituted
from ..builder import LatexBuilder

_MOST = 4  # elements that are written out


def _numeral(written: Syntax) -> int | None:
    digits = unparse(written).replace(" ", "")
    return int(digits) if digits.removeprefix("-").removeprefix("+").isdecimal() and len(digits) < 9 else None


def _by_elements(command: Syntax, written: Syntax, listed: Syntax, body: Syntax) -> Syntax | None:
    values = {_numeral(each) for each in listed.parts}
    if None in values or not 1 < len(values) == len(listed.parts) <= _MOST or name_of(written) in bound_in(body):
        return None
    terms = [bracket(substituted(body, {name_of(written): each})) for each in listed.parts]
    if command.text == "\\sum":
        return Syntax("sum", tuple(terms), "+" * len(terms), command.place)
    if command.text == "\\prod":
        return run_of([part for each in terms for part in (Syntax("symbol", (), "\\cdot", each.place), each)][1:])
    extreme = {"\\sup": "\\max", "\\inf": "\\min"}.get(command.text, command.text)
    return run_of([Syntax("symbol", (), extreme, command.place), bracket(*terms)])


def _by_conditions(builder: LatexBuilder, written: Syntax, where: Syntax) -> Syntax | None:
    """`x \\in B` as `x \\in S : ...`."""
    if (subset := builder.reading.alphabets.subsets.get(name_of(without_complement(where)))) is None:
        return None
    own, others = name_of(subset.member), mentions(subset.whole, *subset.conditions)
    others = {key for key in others if own not in key.split("_")}
    if not others.isdisjoint((*builder.scope.bound, name_of(written))) or name_of(where) in builder.scope.bound:
        return None
    first, *rest = (substituted(each, {own: written}) for each in subset.conditions)
    if without_complement(where) is not where:
        inside = Syntax("and", (first, *rest), "", where.place) if rest else first
        first, rest = Syntax("not", (inside,), "", where.place), []
    head = Syntax("colon", (compare(written, "in", subset.whole), first), "", written.place)
    return bracket(head, *rest, ends="  ") if rest else head


def restated(builder: LatexBuilder, head: Syntax, body: Syntax) -> Syntax | None:
    command, below, above = scripts(head)
    if below.text != "in" or above is not NOTHING or below.parts[0].kind != "symbol" or not name_of(below.parts[0]):
        return None
    written, where = below.parts
    if where.kind == "bracket" and where.text.rstrip(",") == "{}":
        defined = (builder.scope.names.get(builder.scope.key(key)) for key in mentions(body))
        follows = any(free.name == name_of(written) for each in defined for free in _names_behind(each))
        return None if follows else _by_elements(command, written, where, body)
    if (narrowed := _by_conditions(builder, written, where)) is None:
        return None
    return run_of([Syntax("script", (command, narrowed, NOTHING), "", head.place), bracket(body)])


def _names_behind(meaning: Term | Definition | None) -> set[Term]:
    return set(meaning.template.free) - set(meaning.parameters) if isinstance(meaning, Definition) else set()


def counted(builder: LatexBuilder, where: Syntax) -> Syntax | None:
    """`|B|` as a sum of ones."""
    subset = builder.reading.alphabets.subsets.get(name_of(where))
    if subset is None or (name_of(subset.whole) not in builder.reading.alphabets.finite and subset.whole.text != "[]"):
        return None
    below, one = compare(subset.member, "in", where), Syntax("num", (), "1", where.place)
    return restated(
        builder, Syntax("script", (Syntax("symbol", (), "\\sum", where.place), below, NOTHING), "", where.place), one
    )
