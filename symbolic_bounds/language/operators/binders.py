"""The operators that bind a number. Those that average under a law take any sort, and are in `signatures.py`."""

from typing import NamedTuple

from ..sorts import INTEGER, REAL, Sort

BRACKETS = ("()", "[)", "(]", "[]")


class Binder(NamedTuple):
    """Its arguments are a function of the variable, then the two ends of a range, or one point."""

    name: str
    variable: Sort
    latex: str = ""
    sympy: str = ""
    ends: int = 2
    options: tuple[str | None, ...] = (None,)  # what the term's `data` may be


_RECORDS = (
    Binder("sum", INTEGER, r"\sum", "Sum"),
    Binder("product", INTEGER, r"\prod", "Product"),
    Binder("max_over", INTEGER, r"\max"),
    Binder("min_over", INTEGER, r"\min"),
    Binder("integral", REAL, r"\int", "Integral"),
    Binder("sup", REAL, r"\sup", options=BRACKETS),
    Binder("inf", REAL, r"\inf", options=BRACKETS),
    Binder("limit", REAL, r"\lim", ends=1, options=("", "+", "-")),
    Binder("diff", REAL, ends=1),
)
BINDERS = {record.name: record for record in _RECORDS}
OVER_RANGES = tuple(record.name for record in _RECORDS if record.ends == 2)
