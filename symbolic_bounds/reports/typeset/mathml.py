"""Boxes as MathML Core, which browsers set without any script. The spacing is TeX's, and explicit."""

from html import escape
from itertools import groupby

from .boxes import (
    DISPLAY,
    PRIME,
    STRETCHED,
    Bracket,
    Break,
    Cases,
    Glyph,
    Grid,
    Group,
    Item,
    Over,
    Root,
    Row,
    Scripts,
    Space,
    Spelled,
)
from .metrics import BRACKET_HEIGHTS, of_script, smaller, spaced

_TIGHT = 'lspace="0" rspace="0"'


def math(row: Row, style: int = DISPLAY, after: str = "") -> str:
    return f'<math displaystyle="{str(style == DISPLAY).lower()}">{_row(row, style, after)}</math>'


def _space(points: float) -> str:
    return f'<mspace width="{points / 10:.2f}em"></mspace>' if points > 0 else ""


def _row(row: Row, style: int, after: str = "") -> str:
    parts = []
    items = (pair for pair in spaced(row, style, after) if not isinstance(pair[1], Break))
    for is_marked, group in groupby(items, key=lambda pair: pair[1].marked):
        (gap, first), *others = group
        inside = _item(first, style) + "".join(_space(gap) + _item(item, style) for gap, item in others)
        parts.append(_space(gap) + (f'<mrow class="changed">{inside}</mrow>' if is_marked else inside))
    return f"<mrow>{''.join(parts)}</mrow>"


def _glyph(glyph: Glyph) -> str:
    text = escape(glyph.text)
    if glyph.kind == "words":
        return f"<mtext>{text.replace(' ', '&nbsp;')}</mtext>"
    if glyph.text[:1].isdigit():
        return f"<mn>{text}</mn>"
    if glyph.text[:1].isalpha():
        return f"<mi>{text}</mi>" if glyph.italic or len(glyph.text) > 1 else f'<mi mathvariant="normal">{text}</mi>'
    return f'<mo {_TIGHT} stretchy="false">{text}</mo>'


def _bracket(bracket: Bracket) -> str:
    if bracket.size < 2:  # fonts have no glyph between the plain one and \Big
        return f'<mo {_TIGHT} stretchy="false">{bracket.shape}</mo>'
    size = f"{BRACKET_HEIGHTS[min(bracket.size, STRETCHED)] / 10}em"
    # The row of its own keeps taller neighbours from stretching it, where a browser ignores maxsize.
    attributes = f'{_TIGHT} stretchy="true" symmetric="true" minsize="{size}" maxsize="{size}"'
    return f"<mrow><mo {attributes}>{bracket.shape}</mo><mspace></mspace></mrow>"


def _scripts(item: Scripts, style: int) -> str:
    base, inner = _row((item.base,), style), of_script(style)
    sub, sup = _row(item.sub, inner), _row(item.sup, inner)
    if isinstance(item.base, Glyph) and not item.base.marked:
        base = _glyph(item.base)  # a bare operator keeps its italic correction
    if item.sup and all(isinstance(part, Glyph) and part.text == PRIME.text for part in item.sup):
        primed = f"<mrow>{base}{_row(item.sup, style)}</mrow>"  # the glyph is raised already
        return f"<msub>{primed}{sub}</msub>" if item.sub else primed
    below, above, both = (
        ("munder", "mover", "munderover") if item.limits and style == DISPLAY else ("msub", "msup", "msubsup")
    )
    tag = both if item.sub and item.sup else below if item.sub else above
    return f"<{tag}>{base}{sub if item.sub else ''}{sup if item.sup or not item.sub else ''}</{tag}>"


def _item(item: Item, style: int) -> str:
    match item:
        case Glyph():
            return _glyph(item)
        case Bracket():
            return _bracket(item)
        case Space():
            return _space(item.width)
        case Over():
            parts = _row(item.top, smaller(style)) + _row(item.bottom, smaller(style))
            if item.ruled:
                return f"<mfrac>{parts}</mfrac>"
            return f'<mrow><mo>(</mo><mfrac linethickness="0">{parts}</mfrac><mo>)</mo></mrow>'
        case Root():
            return f"<msqrt>{_row(item.body, style)}</msqrt>"
        case Scripts():
            return _scripts(item, style)
        case Group() if item.accent:
            return f'<mover accent="true">{_row(item.body, style)}<mo {_TIGHT}>{item.accent}</mo></mover>'
        case Group() | Spelled():
            return _row(item.body, style)
        case Cases() | Grid():
            cells = ("".join(f"<mtd>{_row(cell, smaller(style))}</mtd>" for cell in row) for row in item.rows)
            table = f"<mtable>{''.join(f'<mtr>{row}</mtr>' for row in cells)}</mtable>"
            around = "<mo>(</mo>{}<mo>)</mo>" if isinstance(item, Grid) else "<mo>{{</mo>{}"
            return f"<mrow>{around.format(table)}</mrow>"
    return ""
