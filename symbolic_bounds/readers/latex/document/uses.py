"""Which names are sets, measures or maps, and which are surely numbers, going by the signs beside them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from ...syntax import Syntax, remembered
from ..syntax.formulas import NOTHING
from ..syntax.names import factors, is_enclosure, is_symbol, items, mentions, name_of, run_of, scripts
from ..syntax.signs import (
    ARRAYS,
    COMPLEX,
    INFIXES,
    MATRIX,
    MEASURE,
    NUMBER,
    SET,
    UNNORMALISED,
    UNSURE,
    VECTOR,
    WILD,
    by_font,
    is_differential,
    is_measure_letter,
    label,
    looks_like_density,
    of_members,
    shows_arrays,
)
from ..tex import symbols

_SIGNS = frozenset((*INFIXES, *symbols.MATRIX_ORDERS, "\\mapsto", "\\partial", "\\in", "in", "\\int"))


@remembered
def _has_objects(formula: Syntax) -> bool:
    if formula.text in _SIGNS or formula.kind == "arrow" or is_symbol(formula, "d"):
        return True
    return (formula.kind == "script" and name_of(formula.parts[2]) == "T") or any(map(_has_objects, formula.parts))


def kinds_of(formulas: Iterable[Syntax], known: Mapping[str, str]) -> dict[str, str]:
    """By label. `known` comes from the text before, and yields to what these formulas show."""
    formulas = list(formulas)
    if not known and not any(_has_objects(each) or shows_arrays(each) for each in formulas):
        return {}
    survey = _Survey()
    for formula in formulas:
        survey.find_numbers(formula)
    is_power = "T" in survey.numbers or not _has_power_t(formulas)
    if not is_power and not any(_shows_transposition(each, known) for each in formulas):
        survey.kinds["T"] = UNSURE
    for formula in formulas:
        survey.visit(formula, "")
    # Beside a vector x, x_i may be its entry, whatever it was before.
    entries = {key + "_" for key, kind in survey.kinds.items() if kind == VECTOR}
    kept = {key: kind for key, kind in known.items() if key not in survey.numbers | entries}
    shown = {key: UNNORMALISED if known.get(key) == UNNORMALISED else kind for key, kind in survey.kinds.items()}
    lasting = {key: kind for key, kind in known.items() if kind in (COMPLEX, WILD)}
    return dict.fromkeys(survey.numbers, NUMBER) | kept | shown | lasting


class _Survey:
    def __init__(self) -> None:
        self.kinds: dict[str, str] = {}
        self.numbers: set[str] = set()

    def find_numbers(self, formula: Syntax) -> None:
        """Names in a denominator, under a root or at the end of a range; and small letters beside a numeral."""
        for part in formula.walk():
            if part.kind == "sqrt" or (part.kind == "frac" and not is_differential(factors(part.parts[1])[0])):
                self._number(part.parts[part.kind == "frac"], "small" * (part.kind == "sqrt"))
            elif part.kind == "script" and part.parts[0].text in symbols.BIG_OPERATORS:
                self._number(part.parts[2], "")
            elif part.kind == "sum" and any(term.kind == "num" and term.text != "0" for term in part.parts):
                self._number(part, "small")
            elif part.text in ("lt", "le", "gt", "ge", "lt lt", "le le") and "num" in (s.kind for s in part.parts):
                self.numbers |= {
                    label(side) for side in part.parts if name_of(side)[:1].islower() or name_of(side) == "T"
                }

    def _number(self, part: Syntax, only: str) -> None:
        for term in part.parts if part.kind == "sum" else (part,):
            pieces = factors(term)
            if len(pieces) == 2 and is_enclosure(pieces[1]) and label(pieces[0])[:1].islower():
                self.numbers.add(label(pieces[0], is_called=True))
            if not any(is_enclosure(piece) or is_symbol(scripts(piece)[2], "\\top") for piece in pieces):
                self.numbers |= {key for key in map(label, pieces) if key and (not only or key[0].islower())}

    def visit(self, part: Syntax, place: str, *, surely: bool = True) -> None:
        kind, parts = part.kind, part.parts
        if kind == "sum" or (kind == "compare" and part.text in ("eq", ":=")):
            for term in parts:
                self.visit(term, place, surely=surely and kind == "sum")
        elif kind == "compare" and part.text == "in":
            self.visit(parts[0], of_members(parts[1]) * bool(label(parts[0]) or parts[0].kind == "bracket"))
            self.visit(parts[1], SET if name_of(parts[1]) else "")
        elif kind == "compare" and part.text in symbols.MATRIX_ORDERS:
            for side in parts:
                self.visit(side, MATRIX if name_of(side)[:1].isupper() else "")
        elif kind == "run":
            self._run(parts, place)
        elif kind == "bracket":
            is_group, last = len(parts) == 1 and part.text in ("()", "[]"), items(part)[-1]
            inner = of_members(last.parts[1]) if last.text == "in" else place if is_group else ""  # `u, v \in R^d`
            for each in parts:
                inner_kind = MATRIX if last.text in symbols.MATRIX_ORDERS else inner
                self.visit(each, inner_kind if each.kind != "compare" else "", surely=surely or not is_group)
        elif kind == "frac" and all(is_differential(factors(each)[0]) and factors(each)[1:] for each in parts):
            for each in parts:
                self.visit(run_of(factors(each)[1:]), MEASURE if looks_like_density(part) else "")
        elif key := label(part):
            self._mark(key, place, surely=surely)
            for script in parts[1:]:
                self.visit(script, "")
        else:
            for position, each in enumerate(parts):
                self.visit(each, place if position == 0 and kind in ("script", "frac") else "", surely=False)

    def _mark(self, key: str, place: str, *, surely: bool) -> None:
        if key and place and (surely or not (key in self.numbers or key.endswith("__"))):
            self.kinds.setdefault(key, place)

    def _run(self, pieces: Sequence[Syntax], place: str) -> None:
        cuts = [n for n, piece in enumerate(pieces) if piece.kind == "symbol" and piece.text in INFIXES]
        if not cuts:
            return self._product([piece for piece in pieces if not is_symbol(piece, *symbols.TIMES)], place)
        inner = INFIXES[pieces[cuts[0]].text][1]
        for start, end in zip([-1, *cuts], [*cuts, len(pieces)], strict=True):
            self._product(pieces[start + 1 : end], inner)

    def _product(self, pieces: Sequence[Syntax], place: str) -> None:
        slash = next((n for n, piece in enumerate(pieces) if is_symbol(piece, "/")), len(pieces))
        units: list[list[Syntax]] = []  # each factor, with the brackets that may hold its arguments
        for piece in pieces[:slash]:
            takes = bool(units) and len(units[-1]) == 1 and label(units[-1][0])
            units += [] if takes and is_enclosure(piece) else [[]]
            units[-1].append(piece)
        is_integral = False
        for position, (head, *argument) in enumerate(units):
            here = place if position == len(units) - 1 and (place not in ARRAYS or not position) else ""
            is_after_d = is_integral and position > 0 and is_differential(units[position - 1][0])
            has_integrand = bool(argument) and scripts(argument[0])[0].parts[0].kind == "arrow"
            if (is_after_d and is_measure_letter(head)) or (has_integrand and argument[0].text == "[]"):
                self.visit(head, MEASURE)
            is_integral |= is_symbol(scripts(head)[0], "\\int") and scripts(head)[2] is NOTHING
            self.visit(head, "" if argument else here, surely=False)
            for inside in (scripts(each)[0] for each in argument):
                self._mark(label(head, is_called=True), here, surely=False)
                self.visit(inside, "", surely=False)
        for piece in pieces[slash:]:
            self.visit(piece, "")


def _has_power_t(formulas: Sequence[Syntax]) -> bool:
    return any(part.kind == "script" and name_of(part.parts[2]) == "T" for each in formulas for part in each.walk())


def _shows_transposition(formula: Syntax, known: Mapping[str, str]) -> bool:
    """False only if each `^T` could as well be a power: on small letters, with no other factor beside it."""
    raised = [part for part in formula.walk() if part.kind == "script" and name_of(part.parts[2]) == "T"]
    runs = (part.parts for part in formula.walk() if part.kind == "run")
    beside = (pair for run in runs for pair in pairwise(run) if all(label(each) or is_enclosure(each) for each in pair))
    names = mentions(*(part.parts[0] for part in raised))
    return any(each[0].isupper() or by_font(each) or each in known for each in names) or any(
        each in raised for pair in beside for each in pair
    )
