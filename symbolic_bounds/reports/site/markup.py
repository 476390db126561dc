"""Prose and formulas as HTML."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from markupsafe import Markup, escape

from ...language.display import room_for
from ...language.terms import Term
from ..typeset.boxes import DISPLAY, TEXT, Break, Row, nesting
from ..typeset.breaking import break_lines
from ..typeset.formulas import typeset
from ..typeset.mathml import math
from ..typeset.setter import AT_RELATION, SUM, WORDS
from ..typeset.statements import RELATIONS
from ..typeset.symbols import sign
from ..views.changes import highlighted
from ..views.inline import binding_row, plain_text
from ..views.outline import Line
from ..views.prose import Binding, Code, Link, Part, Symbols
from ..views.reasons import rounded

# MathML does not break lines. So a formula is cut into pieces that fit a phone, which flow like words.
_PIECE_WIDTH = {DISPLAY: 150.0, TEXT: 130.0}
_WIDEST_UNBROKEN = 260.0
# A browser may break a line on either side of a formula, even before its comma.
_PUNCTUATED = re.compile(r"(<math(?:(?!</math>).)*</math>)</span>([,;:.)]+)")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: Any, digits: int = 2) -> str:
    if value is None:
        return "no value"
    if (found := rounded(str(value), digits)) is None:
        return str(value).replace("+inf", "∞").replace("-inf", "−∞")
    return found[0].replace("-", "−") + (f" × 10{str(found[1]).translate(_SUPERSCRIPTS)}" if found[1] else "")


def _flowing(row: Row, style: int) -> str:
    lines = break_lines(row, _PIECE_WIDTH[style], indent=0).lines
    return "<wbr>".join(
        math(line.row, style, "ord" if line.row and isinstance(line.row[0], Break) else "") for line in lines
    )


def _pieces(row: Row, style: int, spoken: str) -> Markup:
    """In a display, each side of a relation stays on one line if it can."""
    depths = accumulate(map(nesting, row))
    cuts = [at for at, depth in enumerate(depths) if style == DISPLAY and depth == 0 and row[at] == AT_RELATION]
    sides = [_flowing(row[start:stop], style) for start, stop in pairwise([0, *cuts, len(row)])]
    inside = "".join(f'<span class="side">{side}</span>' for side in sides) if cuts else sides[0]
    return Markup('<span class="formula" title="{}">{}</span>').format(spoken, Markup(inside))


@dataclass(frozen=True)
class Marker:
    """What a template calls to set the mathematics of one page."""

    names: frozenset[str] = frozenset()
    address: Callable[[Link], str | None] = lambda _: None

    def _row(self, term: Term, style: int, at_least: int = WORDS) -> Row:
        return typeset(term, style=style, room=_WIDEST_UNBROKEN, names=self.names, at_least=at_least)

    def formula(self, term: Term, style: int = DISPLAY, at_least: int = WORDS) -> Markup:
        with room_for(term):
            spoken = plain_text([term]).replace("«", "").replace("»", "")
            return _pieces(self._row(term, style, at_least), style, spoken)

    def sides(self, line: Line) -> list[Markup]:
        """Both sides of a relation, each with what changes marked."""
        assert line.relation is not None
        return [self.formula(side, at_least=SUM) for side in highlighted(*line.relation.args)]

    def relation(self, line: Line) -> Markup:
        return Markup(math(sign(RELATIONS[line.relation.op]))) if line.relation is not None else Markup()

    def prose(self, *parts: Any) -> Markup:
        html = "".join(self._part(item) for part in parts for item in (part if isinstance(part, list) else [part]))
        return Markup(_PUNCTUATED.sub(r'<span class="punctuated">\1\2</span></span>', html))

    def _part(self, part: Part) -> Markup:
        if isinstance(part, Term):
            return self.formula(part, TEXT)
        if isinstance(part, Binding):
            return _pieces(binding_row(part, lambda term: self._row(term, TEXT)), TEXT, plain_text([part]))
        if isinstance(part, Symbols):
            return _pieces(part.row, TEXT, part.plain)
        if isinstance(part, Code):
            return Markup("<code>{}</code>").format(part.text)
        if isinstance(part, Link):
            address = self.address(part)
            return Markup('<a href="{}">{}</a>').format(address, part.text) if address else escape(part.text)
        return escape(part)

    def unlinked(self) -> "Marker":
        return replace(self, address=lambda _: None)
