"""Which names are no numbers: vectors, matrices, sets and measures, going by how the text uses them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from ...syntax import Syntax, remembered
from ..tex import symbols
from .formulas import NOTHING
from .names import factors, is_enclosure, is_symbol, mentions, name_of, run_of, scripts

VECTOR, MATRIX, SET, MEASURE, MAP = "vector", "matrix", "set", "measure", "map"
UNNORMALISED = "unnormalised"  # a measure that the text does not call a probability
NUMBER, COMPLEX = "number", "complex"
WILD = "wild"  # it may be infinite, or have no mean
UNSURE = "unsure"  # of the letter T, as a superscript
ARRAYS = (VECTOR, MATRIX)
MEASURES = (MEASURE, UNNORMALISED)
_ARRAY = "array"  # a place for a vector or a matrix; the name's case tells which
# Each sign between two objects: its name, and what it makes of its operands.
INFIXES = {
    **{"\\circ": ("compose", MAP), "\\otimes": ("tensor", MAP), "\\oplus": ("oplus", MAP)},
    **{"\\boxtimes": ("boxtimes", MAP), "\\odot": ("hadamard", _ARRAY), "\\wedge": ("meet", ""), "\\vee": ("join", "")},
    **{"\\cup": ("union", SET), "\\cap": ("intersection", SET), "\\setminus": ("difference", SET)},
    "\\backslash": ("difference", SET),
}
OF_MATRICES = ("tr", "Tr", "trace", "det", "rank")
FUNCTION_LETTERS = re.compile(r"([fghFGHIJLPQ]|[Pp]si|(var)?[Pp]hi|ell)(_.*|'*)")
_USUALLY_NUMBERS = ("eta", "epsilon", "varepsilon", "lambda", "alpha", "gamma", "kappa", "c", "n", "t")
_MATRIX_ORDERS = ("\\succeq", "\\preceq", "\\succ", "\\prec")
_SIGNS = frozenset(
    (*INFIXES, *_MATRIX_ORDERS, "\\top", "\\nabla", "\\mapsto", "\\partial", "\\in", "in", "‖‖", "\\int", *OF_MATRICES)
)


def label(piece: Syntax, *, is_called: bool = False) -> str:
    """What a kind is recorded under. `x`, `x_i` and `x(t)` may be of three kinds; `x^*` and `x'` go with `x`."""
    found = _label(piece)
    return found + "(" if found and is_called else found


@remembered
def _label(piece: Syntax) -> str:
    base, below, _ = scripts(piece)
    is_double = below.text.startswith("  ,") or (below.kind == "num" and len(below.text) == 2)
    is_double = is_double or (below.kind == "run" and all(name_of(index) in tuple("ijkl") for index in below.parts))
    return name_of(base) and name_of(base) + "_" * ((below is not NOTHING) + is_double)


def by_font(stem: str) -> str:
    if stem.endswith(("_bf", "_vec")):
        return MATRIX if stem[0].isupper() else VECTOR
    return SET if stem.endswith(("_cal", "_bb")) else ""


def is_differential(piece: Syntax) -> bool:
    return is_symbol(piece, "d", "\\partial")


@remembered
def _has_objects(formula: Syntax) -> bool:
    if formula.text in _SIGNS or formula.text[:2] == "⟨⟩" or formula.kind == "arrow":
        return True
    if formula.kind == "script" and name_of(formula.parts[2]) == "T":
        return True
    if formula.kind == "symbol":
        return formula.text == "d" or formula.text.startswith(("\\mathbf", "\\vec"))
    return any(map(_has_objects, formula.parts))


def kinds_of(formulas: Iterable[Syntax], known: Mapping[str, str]) -> dict[str, str]:
    """`known` comes from the text before, and yields to what these formulas show."""
    formulas = list(formulas)
    if not known and not any(map(_has_objects, formulas)):
        return {}
    survey = _Survey()
    for formula in formulas:
        survey.find_numbers(formula)
    if (
        "T" not in survey.numbers
        and _has_power_t(formulas)
        and not any(_shows_transposition(f, known) for f in formulas)
    ):
        survey.kinds["T"] = UNSURE
    for formula in formulas:
        survey.visit(formula, "")
    # Beside a vector x, x_i is its entry, whatever it was before.
    entries = {key + "_" for key, kind in survey.kinds.items() if kind == VECTOR}
    survey.kinds = {key: kind for key, kind in known.items() if key not in survey.numbers | entries} | {
        key: known[key] if known.get(key) == {VECTOR: MATRIX}.get(kind, UNNORMALISED) else kind
        for key, kind in survey.kinds.items()
    }
    for _ in range(2 if survey.kinds else 0):
        count = len(survey.kinds)
        for formula in formulas:
            survey.visit(formula, "")
        if count == len(survey.kinds):
            break
    complex_names = {key: kind for key, kind in known.items() if kind in (COMPLEX, WILD)}
    return dict.fromkeys(survey.numbers, NUMBER) | survey.kinds | complex_names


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
            if not any(is_enclosure(piece) or self.is_transposed(piece, surely=True) for piece in pieces):
                self.numbers |= {key for key in map(label, pieces) if key and (not only or key[0].islower())}

    def is_transposed(self, piece: Syntax, *, surely: bool = False) -> bool:
        base, _, above = scripts(piece)
        is_letter = name_of(above) == "T" and "T" not in self.numbers and self.kinds.get("T") != UNSURE
        is_letter = is_letter and not surely and may_be_transposed(base)
        return is_symbol(above, "\\top") or is_letter

    def _mark(self, key: str, place: str, *, surely: bool = True) -> None:
        is_number = key in self.numbers or (place == _ARRAY and key in _USUALLY_NUMBERS) or key.endswith("__")
        if key and place and (surely or not is_number) and key not in self.kinds:
            self.kinds[key] = place if place != _ARRAY else MATRIX if key[0].isupper() else VECTOR

    def _place_of(self, term: Syntax) -> str:
        """The kind that a term passes on to those that it is added to."""
        if is_enclosure(term) and scripts(term)[1] is NOTHING and (inside := scripts(term)[0].bare).kind == "sum":
            return next(filter(None, map(self._place_of, inside.parts)), "")
        pieces = factors(term)
        if any(map(self.is_transposed, pieces)) or any(piece.text in INFIXES for piece in pieces):
            return ""
        if is_symbol(scripts(pieces[0])[0], "\\nabla"):
            return _ARRAY
        if not all(label(piece) or piece.kind in ("num", "frac") for piece in pieces) or any(
            scripts(piece)[0].kind == "word" for piece in pieces[:-1]
        ):
            return ""
        last = pieces[-1]
        kind = self.kinds.get(label(last)) or by_font(name_of(scripts(last)[0]))
        return _ARRAY if kind in ARRAYS else ""

    def visit(self, part: Syntax, place: str, *, surely: bool = True) -> None:
        kind, parts = part.kind, part.parts
        if kind == "sum" or (kind == "compare" and part.text in ("eq", ":=")):
            place = place or next(filter(None, map(self._place_of, parts)), "")
            for term in parts:
                self.visit(term, place, surely=surely and kind == "sum")
        elif kind == "compare" and part.text == "in":
            self.visit(parts[0], of_members(parts[1]))
            self.visit(parts[1], SET if name_of(parts[1]) else "")
        elif kind == "compare" and part.text in _MATRIX_ORDERS:
            for side in parts:
                self.visit(side, MATRIX if name_of(side)[:1].isupper() else "")
        elif kind == "run":
            self._run(parts, place)
        elif kind == "bracket":
            is_group = len(parts) == 1 and part.text in ("()", "[]")
            inner = _ARRAY if part.text[:2] in ("‖‖", "⟨⟩") else place if is_group else ""
            if part.text.rstrip(",") == "  " and parts[-1].text == "in":  # `u, v \in R^d`
                inner = of_members(parts[-1].parts[1])
            if part.text.rstrip(",") == "  " and parts[-1].text in _MATRIX_ORDERS:
                inner = MATRIX
            for each in parts:
                self.visit(each, inner if each.kind != "compare" else "", surely=surely or not is_group)
        elif kind == "frac" and all(is_differential(factors(each)[0]) and factors(each)[1:] for each in parts):
            for each in parts:
                self.visit(run_of(factors(each)[1:]), MEASURE if looks_like_density(part) else "")
        elif key := label(part):
            is_transposed = self.is_transposed(part)
            self._mark(key, _ARRAY if is_transposed else place, surely=surely or is_transposed)
            for script in parts[1:]:
                self.visit(script, "")
        elif kind == "script" and self.is_transposed(part):
            self.visit(parts[0], _ARRAY)
        else:
            for position, each in enumerate(parts):
                self.visit(each, place if position == 0 and kind in ("script", "frac") else "", surely=False)

    def _run(self, pieces: Sequence[Syntax], place: str) -> None:
        cuts = [n for n, piece in enumerate(pieces) if piece.kind == "symbol" and piece.text in INFIXES]
        if not cuts:
            return self._product([piece for piece in pieces if not is_symbol(piece, *symbols.TIMES)], place)
        inner = INFIXES[pieces[cuts[0]].text][1]
        for start, end in zip([-1, *cuts], [*cuts, len(pieces)], strict=True):
            self._product(pieces[start + 1 : end], place if place == _ARRAY and inner == MAP and start >= 0 else inner)

    def _product(self, pieces: Sequence[Syntax], place: str) -> None:
        slash = next((n for n, piece in enumerate(pieces) if is_symbol(piece, "/")), len(pieces))
        units: list[list[Syntax]] = []  # each factor, with the brackets that may hold its arguments
        for piece in pieces[:slash]:
            takes = bool(units) and len(units[-1]) == 1 and label(units[-1][0]) and not self.is_transposed(units[-1][0])
            units += [] if takes and is_enclosure(piece) else [[]]
            units[-1].append(piece)
        turned = [self.is_transposed(unit[-1]) for unit in units]
        places = [self._place_of(unit[0]) for unit in units]
        is_linear = place == _ARRAY or any(turned) or any(places)
        of_matrices = [unit for unit in units if any(self._is_matrix(each) for each in (unit[0], *unit[-1].parts[:1]))]
        for head, *argument in of_matrices if of_matrices[1:] else ():  # f(A) g(B)
            if argument and FUNCTION_LETTERS.fullmatch(name_of(head)) and name_of(head) != "ell":
                self._mark(label(head, is_called=True), MATRIX)
        is_integral, awaits_vector, is_operand = False, False, False
        for position, (head, *argument) in enumerate(units):
            key, here = label(head, is_called=bool(argument)), place if position == len(units) - 1 else ""
            is_capital = key[:1].isupper() and not by_font(name_of(scripts(head)[0])) and name_of(head) != "Pr"
            is_outer = bool(key) and position == len(units) - 2 and turned[-1]
            is_awaited = awaits_vector and (bool(key) or is_enclosure(head))
            if (is_linear and is_capital) or is_awaited or is_outer or (argument and turned[position]):
                here = _ARRAY
            is_matrix = bool(places[position]) and not argument and self._is_matrix(head)
            awaits_vector = turned[position] or is_matrix or (awaits_vector and (is_capital or not is_awaited))
            is_after_d = is_integral and position > 0 and is_differential(units[position - 1][0])
            has_integrand = bool(argument) and scripts(argument[0])[0].parts[0].kind == "arrow"
            if (is_after_d and _is_measure_letter(head)) or (has_integrand and argument[0].text == "[]"):
                self.visit(head, MEASURE)
            is_integral |= is_symbol(scripts(head)[0], "\\int") and scripts(head)[2] is NOTHING
            self._unit(head, argument[0] if argument else None, "" if is_operand else here)
            is_operand = is_symbol(scripts(head)[0], "\\nabla")
        for piece in pieces[slash:]:
            self.visit(piece, "")

    def _is_matrix(self, piece: Syntax) -> bool:
        terms = piece.bare.parts if piece.bare.kind == "sum" else (piece,)
        return any(self.kinds.get(label(factors(term)[-1])) == MATRIX for term in terms)

    def _unit(self, head: Syntax, argument: Syntax | None, place: str) -> None:
        if argument is None:
            return self.visit(head, place, surely=False)
        base, inside = scripts(head)[0], scripts(argument)[0]
        stem = name_of(base)
        self.visit(head, "")
        if stem in OF_MATRICES:
            for piece in (piece for each in inside.parts for piece in factors(each)):
                self._mark(label(piece), _ARRAY if label(piece) not in _USUALLY_NUMBERS else "", surely=False)
            return self.visit(inside, _ARRAY)
        if stem == "E_bb":
            return self.visit(inside.parts[0], place, surely=False)
        self._mark(label(head, is_called=True), place, surely=False)
        may_multiply = inside.parts[0].kind == "sum" and base.kind != "word" and not FUNCTION_LETTERS.fullmatch(stem)
        self.visit(inside, place if may_multiply else "", surely=False)
        if may_multiply and place == _ARRAY and stem[:1].isupper():
            self._mark(label(head), place, surely=False)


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


def may_be_transposed(base: Syntax) -> bool:
    """`e^T` and `(1 - p)^T` are powers."""
    inside = base.bare
    is_numeral = inside.kind in ("num", "frac") or (inside.kind == "sum" and "num" in (p.kind for p in inside.parts))
    return not is_numeral and not is_symbol(base, "e", *symbols.BIG_OPERATORS)


def _is_measure_letter(piece: Syntax) -> bool:
    return name_of(scripts(piece)[0]).partition("_")[0] in ("mu", "nu", "pi", "P", "Q") or is_enclosure(piece)


def looks_like_density(fraction: Syntax) -> bool:
    """Whether `\\frac{dA}{dB}` is more likely between measures than an ordinary derivative."""
    top, bottom = (factors(part)[1:] for part in fraction.parts)
    greek = "\\" + name_of(scripts(bottom[0])[0]) in symbols.LETTERS if bottom else False
    if not top or not bottom:
        return False
    if is_enclosure(bottom[0]) or bottom[1:]:
        return not any(map(is_differential, bottom))
    return _is_measure_letter(top[0]) and (_is_measure_letter(bottom[0]) or (greek and not top[1:]))


def of_members(where: Syntax) -> str:
    base, _, above = scripts(factors(where)[0])
    if name_of(base) == "C_bb" and not any(is_symbol(piece, "\\times") for piece in factors(above)):
        return COMPLEX
    if name_of(base) in ("R_bb", "C_bb", "S_bb") and (name_of(above) or above.kind in ("num", "run", "sum")):
        is_grid = any(is_symbol(piece, "\\times") for piece in factors(above))
        return MATRIX if is_grid else _ARRAY * (above.text != "1")
    return {"M_cal": UNNORMALISED, "P_cal": MEASURE}.get(name_of(base), "") if where.kind == "run" else ""
