"""The size of a row in points, by TeX's rules with 10-point Computer Modern."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_letters
from typing import NamedTuple

from .boxes import (
    DISPLAY,
    SCRIPT,
    SCRIPT_OF_SCRIPT,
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
    nucleus,
)


def _tenths(characters: str, widths: str) -> dict[str, float]:
    return {character: int(width) / 10 for character, width in zip(characters, widths.split(), strict=True)}


# Measured with pdflatex, italic correction included.
_ITALIC = _tenths(
    ascii_letters,
    "53 43 43 52 47 60 51 58 34 47 55 32 88 60 48 50 48 48 47 36 57 52 74 57 53 51 "
    "75 81 79 86 80 78 79 91 52 65 92 68 108 91 79 78 79 77 67 72 79 81 108 91 80 75",
)
_UPRIGHT = {
    **_tenths(
        ascii_letters,
        "50 56 44 56 44 31 50 56 28 31 53 28 83 56 50 56 53 39 39 39 56 54 74 53 54 44 "
        "75 71 72 76 68 65 78 75 36 51 78 63 92 75 78 68 78 74 56 72 75 76 104 75 78 61",
    ),
    **_tenths(
        "αβγδϵεζηθϑικλμνξπρστυϕφχψωΓΔΘΛΞΠΣΥΦΨΩ",
        "64 62 57 48 41 47 51 53 50 59 35 58 58 60 56 48 61 52 61 55 58 60 65 63 69 66 "
        "63 83 78 69 67 75 72 78 72 78 72",
    ),
    **_tenths(
        ".,;:!′|∣‖/- ∞→←↦≪…⟹⟺𝔼ℙ𝟏ℓ∗",
        "28 28 28 28 28 29 28 28 50 50 33 33 100 100 100 100 100 133 217 239 67 61 58 42 50",
    ),
    **dict.fromkeys("0123456789", 5.0),
    "⋅": 2.8,
    "\N{THIN SPACE}": 1.7,
}
_UNLISTED = 7.8
_WIDTH_SCALE = (1.0, 1.0, 0.8, 0.69)  # small sizes are cut wider
_HEIGHT_SCALE = (1.0, 1.0, 0.7, 0.5)
_AXIS = 2.5
_DESCENDERS = frozenset("fgjpqyQβγζημξρϕφχψ,;/|‖∣")
_SHORT = frozenset("acegmnopqrsuvwxyzαγϵεηικμνπρστυφχω")
BRACKET_HEIGHTS = (10.0, 12.0, 18.0, 24.0, 30.0, 40.0)
_BRACKET_WIDTHS = {
    "()": (3.9, 4.6, 6.0, 7.4, 7.9, 10.4),
    "[]⌊⌋⌈⌉": (2.8, 4.2, 4.7, 5.3, 5.8, 8.3),
    "{}⟨⟩‖": (5.0, 5.8, 6.7, 7.5, 8.1, 10.6),
    "|": (2.8, 3.3, 3.3, 3.3, 3.3, 5.0),
}
# The tallest contents for each size. As in The TeXbook, a sum's limits may stand out a little.
_HOLDS = (12.6, 16.0, 19.5, 32.0, 39.0)
_THIN, _MEDIUM, _THICK = 1.67, 2.22, 2.78


class Size(NamedTuple):
    width: float
    height: float
    depth: float


def _kind(item: Item) -> str:
    core = nucleus(item)
    if isinstance(core, Bracket):
        return "open" if core.opens else "close"
    if isinstance(core, Glyph):
        return {"large": "op", "words": "ord"}.get(core.kind, core.kind)
    return "ord"


def _gap(left: str, right: str, style: int) -> float:
    if (left == "op" and right in ("ord", "op")) or (right == "op" and left in ("ord", "close")):
        return _THIN * _HEIGHT_SCALE[style]
    if style >= SCRIPT or not left:
        return 0.0
    if "bin" in (left, right):
        return _MEDIUM
    if left == "punct":
        return _THIN
    return _THICK if (left == "rel") != (right == "rel") and left != "open" and right not in ("close", "punct") else 0.0


def spaced(row: Row, style: int, after: str = "") -> Iterator[tuple[float, Item]]:
    """Each item with the space that TeX puts before it. `after` is the class of what precedes the row."""
    for item in row:
        if isinstance(item, Break | Space):
            yield 0.0, item
            continue
        kind = _kind(item)
        if kind == "bin" and after in ("", "bin", "op", "rel", "open", "punct"):
            kind = "ord"
        yield _gap(after, kind, style), item
        after = kind


def smaller(style: int) -> int:
    """The style of a fraction's parts."""
    return min(style + 1, SCRIPT_OF_SCRIPT)


def of_script(style: int) -> int:
    return max(smaller(style), SCRIPT)


@lru_cache(maxsize=1 << 12)
def measure(row: Row, style: int = DISPLAY, after: str = "") -> Size:
    width = height = depth = 0.0
    for gap, item in spaced(row, style, after):
        size = measure_item(item, style)
        width, height, depth = width + gap + size.width, max(height, size.height), max(depth, size.depth)
    return Size(width, height, depth)


def measure_item(item: Item, style: int) -> Size:
    match item:
        case Glyph():
            return _glyph(item, style)
        case Bracket():
            width = next(widths for shapes, widths in _BRACKET_WIDTHS.items() if item.shape in shapes)[item.size]
            half, scale = BRACKET_HEIGHTS[item.size] / 2, _HEIGHT_SCALE[style]
            return Size(width * _WIDTH_SCALE[style], (half + _AXIS) * scale, (half - _AXIS) * scale)
        case Space():
            return Size(item.width, 0, 0)
        case Over():
            return _over(item, style)
        case Root():
            body = measure(item.body, style)
            sign = 8.4 * _WIDTH_SCALE[style] if body.height + body.depth < 9 else 10.0
            return Size(body.width + sign, body.height + (2.3 if style == DISPLAY else 1.3), body.depth + 0.8)
        case Scripts():
            return _scripts(item, style)
        case Group() | Spelled():
            return measure(item.body, style)
        case Grid():
            widths = [
                max(measure(cell, smaller(style)).width for cell in cells) for cells in zip(*item.rows, strict=True)
            ]
            return Size(sum(widths) + 10 * len(widths) + 6, 6 * len(item.rows) + _AXIS, 6 * len(item.rows) - _AXIS)
        case Cases():
            columns = sum(max(measure(row[side], smaller(style)).width for row in item.rows) for side in (0, 1))
            return Size(columns + 21, 7.2 * len(item.rows) + _AXIS, 7.2 * len(item.rows) - _AXIS)
    return Size(0, 0, 0)


def _glyph(glyph: Glyph, style: int) -> Size:
    if glyph.kind == "large":
        if style == DISPLAY:
            return Size(10.0, 13.6, 8.6) if glyph.text == "∫" else Size(14.4, 10.5, 5.5)
        return Size((6.7 if glyph.text == "∫" else 10.6) * _WIDTH_SCALE[style], 7.5, 2.5)
    widths = (
        0.0
        if unicodedata.combining(letter)
        else (glyph.italic and _ITALIC.get(letter)) or _UPRIGHT.get(letter, _UNLISTED)
        for letter in glyph.text
    )
    height = 4.3 if _SHORT.issuperset(glyph.text) else 6.8
    depth = 0.0 if _DESCENDERS.isdisjoint(glyph.text) else 2.0
    return Size(sum(widths) * _WIDTH_SCALE[style], height * _HEIGHT_SCALE[style], depth * _HEIGHT_SCALE[style])


def _over(item: Over, style: int) -> Size:
    top, bottom = measure(item.top, smaller(style)), measure(item.bottom, smaller(style))
    up, down, clear = (6.8, 6.9, 1.4) if style == DISPLAY else (3.9, 3.4, 0.6)
    scale = _HEIGHT_SCALE[style]
    height = max(up * scale, _AXIS * scale + clear + top.depth) + top.height
    depth = max(down * scale, bottom.height + clear - _AXIS * scale) + bottom.depth
    return Size(
        max(top.width, bottom.width) + (2.4 if item.ruled else 14.8 if style == DISPLAY else 9.2), height, depth
    )


def _scripts(item: Scripts, style: int) -> Size:
    base = measure_item(item.base, style)
    sub, sup = measure(item.sub, of_script(style)), measure(item.sup, of_script(style))
    if item.limits and style == DISPLAY:
        above, below = (part.height + part.depth + 2.5 if part.width else 0 for part in (sup, sub))
        return Size(max(base.width, sub.width, sup.width), base.height + above, base.depth + below)
    scale = _HEIGHT_SCALE[style]
    is_tall = base.height > 8
    up = max(3.6 * scale, base.height - 2.5 if is_tall else 0, sup.depth + 1.1)
    down = max((2.5 if item.sup else 1.5) * scale, base.depth + 0.5 if is_tall else 0)
    # A subscript tucks under a slanted base.
    text = item.base.text if isinstance(item.base, Glyph) else ""
    tuck = 4.4 if text == "∫" and style == DISPLAY else 1.2 if text and text in "PTVWYFf" else 0
    width = base.width + max(sub.width - tuck, sup.width) + 0.5
    return Size(
        width,
        max(base.height, up + sup.height if item.sup else 0),
        max(base.depth, down + sub.depth if item.sub else 0),
    )


def bracketed(body: Row, shapes: str, style: int) -> Row:
    """`body` between brackets of the size that a careful typist picks."""
    size = 0
    if style < SCRIPT:
        extent = measure(body, style)
        needed = 2 * max(extent.height - _AXIS, extent.depth + _AXIS)
        size = next((size for size, holds in enumerate(_HOLDS) if needed <= holds), STRETCHED)
        inside = [core for item in body if isinstance(core := nucleus(item), Bracket)]
        size = max([size, *(inner.size for inner in inside), *(int(inner.shape in shapes) for inner in inside)])
        if size == STRETCHED and needed < BRACKET_HEIGHTS[STRETCHED] and not any(b.size == STRETCHED for b in inside):
            size -= 1
    return (Bracket(shapes[0], True, size), *body, Bracket(shapes[1], False, size))
