"""What a font or a sign shows of a name: that it is a vector, a matrix, a set or a measure."""

from __future__ import annotations

import re

from ...syntax import Syntax, remembered
from ..tex import symbols
from .formulas import NOTHING
from .names import factors, is_enclosure, is_symbol, name_of, scripts

VECTOR, MATRIX, SET, MEASURE, MAP = "vector", "matrix", "set", "measure", "map"
UNNORMALISED = "unnormalised"  # a measure that the text does not call a probability
NUMBER, COMPLEX = "number", "complex"
WILD = "wild"  # it may be infinite, or have no mean
UNSURE = "unsure"  # of the letter T, as a superscript
ARRAYS = (VECTOR, MATRIX)
MEASURES = (MEASURE, UNNORMALISED)
# Each sign between two objects: its name, and what it makes of its operands.
INFIXES = {
    **{"\\circ": ("compose", MAP), "\\otimes": ("tensor", MAP), "\\oplus": ("oplus", MAP)},
    **{"\\boxtimes": ("boxtimes", MAP), "\\odot": ("hadamard", ""), "\\wedge": ("meet", ""), "\\vee": ("join", "")},
    **{"\\cup": ("union", SET), "\\cap": ("intersection", SET), "\\setminus": ("difference", SET)},
    "\\backslash": ("difference", SET),
}
FUNCTION_LETTERS = re.compile(r"([fghFGHIJLPQ]|[Pp]si|(var)?[Pp]hi|ell)(_.*|'*)")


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
def shows_arrays(formula: Syntax) -> bool:
    if is_symbol(formula, "\\mathbf{E}"):  # a mean
        return False
    if formula.text in ("\\top", "\\nabla", "‖‖", "⟨⟩,", "tr", "Tr", "det") or by_font(name_of(formula)) in ARRAYS:
        return True
    return any(map(shows_arrays, formula.parts))


def may_be_transposed(base: Syntax) -> bool:
    """`e^T` and `(1 - p)^T` are powers."""
    inside = base.bare
    is_numeral = inside.kind in ("num", "frac") or (inside.kind == "sum" and "num" in (p.kind for p in inside.parts))
    return not is_numeral and not is_symbol(base, "e", *symbols.BIG_OPERATORS)


def is_measure_letter(piece: Syntax) -> bool:
    return name_of(scripts(piece)[0]).partition("_")[0] in ("mu", "nu", "pi", "P", "Q") or is_enclosure(piece)


def looks_like_density(fraction: Syntax) -> bool:
    """Whether `\\frac{dA}{dB}` is more likely between measures than an ordinary derivative."""
    top, bottom = (factors(part)[1:] for part in fraction.parts)
    greek = "\\" + name_of(scripts(bottom[0])[0]) in symbols.LETTERS if bottom else False
    if not top or not bottom:
        return False
    if is_enclosure(bottom[0]) or bottom[1:]:
        return not any(map(is_differential, bottom))
    return is_measure_letter(top[0]) and (is_measure_letter(bottom[0]) or (greek and not top[1:]))


def of_members(where: Syntax) -> str:
    base, _, above = scripts(factors(where)[0])
    if name_of(base) == "C_bb" and not any(is_symbol(piece, "\\times") for piece in factors(above)):
        return COMPLEX
    if (
        name_of(base) in ("R_bb", "C_bb", "S_bb")
        and not (name_of(base) == "S_bb" and above.kind == "sum")
        and (name_of(above) or above.kind in ("num", "run", "sum"))
    ):
        is_grid = any(is_symbol(piece, "\\times") for piece in factors(above))
        return MATRIX if is_grid or name_of(base) == "S_bb" else VECTOR * (above.text != "1")
    return {"M_cal": UNNORMALISED, "P_cal": MEASURE}.get(name_of(base), "") if where.kind == "run" else ""
