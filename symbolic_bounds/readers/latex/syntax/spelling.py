"""What a phrase means, written as LaTeX with places for the text's own formulas."""

from collections.abc import Mapping
from functools import cache

from ....language.errors import Place
from ...syntax import Syntax, bracket
from ..tex.tokens import tokenize
from .cleaning import clean
from .formulas import NOTHING, parse_formula


@cache
def _parsed(latex: str) -> Syntax:
    return parse_formula(clean(tokenize(latex)))


def spelt(latex: str, place: Place, **values: Syntax) -> Syntax:
    """Each keyword is a letter of `latex`."""
    return _filled(_parsed(latex), place, values)


def _filled(part: Syntax, place: Place, values: Mapping[str, Syntax]) -> Syntax:
    if part is NOTHING:
        return part
    if part.kind == "symbol" and (value := values.get(part.text)) is not None:
        return bracket(value) if value.kind in ("sum", "run") else value
    return Syntax(part.kind, tuple(_filled(each, place, values) for each in part.parts), part.text, place)
