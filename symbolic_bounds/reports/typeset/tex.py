"""Boxes and plain text as LaTeX source."""

import re
import unicodedata
from functools import cache

from pylatexenc.latexencode import unicode_to_latex

from .boxes import (
    PRIME,
    Bracket,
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
    nesting,
    nucleus,
)

SHAPES = {
    **{"{": r"\{", "}": r"\}", "‖": r"\|", "⌊": r"\lfloor", "⌋": r"\rfloor"},
    **{"⌈": r"\lceil", "⌉": r"\rceil", "⟨": r"\langle", "⟩": r"\rangle"},
}
_SIZES = ("", r"\big", r"\Big", r"\bigg", r"\Bigg")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_SPECIAL = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", '"': "''", "`": "{`}", "[": "{[}", "]": "{]}", "*": "{*}"},
    **{"–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''", "…": r"\dots{}", "§": r"\S{}"},
    **{
        letter: rf"\ensuremath{{{tex}}}"
        for letter, tex in zip("²³¹′−⊗√", ("^2", "^3", "^1", "'", "-", r"\otimes", r"\surd"), strict=True)
    },
}
# What pylatexenc spells with commands that LaTeX, amsmath and amssymb have in the default font encoding.
_SPELLED = frozenset("αβγδεζηθικλμνξπρστυφχψωϕϵΓΔΘΛΞΠΣΦΨΩ≤≥≠≈≪≫∞∈∉⊂⊆∪∩→←↦⇒⇔∀∃∑∏∫∂∇±×·∼ℓℝℕℤßøØłŁæÆœŒ°")
_ACCENTS = frozenset("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327")


@cache
def _character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isascii() and character.isprintable():
        return character
    parts = unicodedata.normalize("NFD", character)
    accented = ord(character) < 0x180 and len(parts) == 2 and parts[1] in _ACCENTS
    if character in _SPELLED or accented:
        return unicode_to_latex(character, replacement_latex_protection="braces-all", unknown_char_warning=False)
    return f"{{[U+{ord(character):04X}]}}"


def escape(text: object) -> str:
    """Any text as one paragraph of LaTeX. A character that pdflatex has no glyph for shows as its code point."""
    return "".join(map(_character, re.sub(r"\s+", " ", unicodedata.normalize("NFC", str(text)))))


def row_tex(row: Row, tight: bool = False) -> str:
    source, previous = "", "open"
    for item in row:
        if not (part := _item(item)):
            continue
        core = nucleus(item)
        kind = core.kind if isinstance(core, Glyph) else "open" if nesting(item) > 0 else ""
        if kind == "bin" and previous in ("open", "rel", "punct", "bin"):
            kind = "open"  # a sign
        spaced = previous in ("rel", "bin", "punct", "words") or kind in ("rel", "bin", "words")
        spaced = spaced and not tight
        would_run_on = (
            _ENDS_IN_COMMAND.search(source[-20:]) or source[-2:-1] in ("_", "^") or previous in ("large", "op")
        )
        if source and (spaced or (would_run_on and not nesting(item) and part[0] not in "|,;.!")):
            source += " "
        source, previous = source + part, kind
    return source


def _script(row: Row) -> str:
    source = row_tex(row, tight=True)
    return source if len(source) == 1 and source.isalnum() else f"{{{source}}}"


def _item(item: Item) -> str:
    match item:
        case Glyph() | Space() | Spelled():
            return item.tex
        case Bracket():
            shape = SHAPES.get(item.shape, item.shape)
            if item.size >= len(_SIZES):
                return (r"\left" if item.opens else r"\right") + shape
            if item.size:
                return _SIZES[item.size] + ("l" if item.opens else "r") + shape
            return (r"\lvert" if item.opens else r"\rvert") if shape == "|" else shape
        case Over():
            return (r"\frac" if item.ruled else r"\binom") + f"{{{row_tex(item.top)}}}{{{row_tex(item.bottom)}}}"
        case Root():
            return rf"\sqrt{{{row_tex(item.body)}}}"
        case Group():
            return f"{item.command}{{{row_tex(item.body)}}}"
        case Scripts():
            base = (
                f"{{{item.base.tex}}}"
                if isinstance(item.base, Spelled) and re.search("[_^']", item.base.tex)
                else _item(item.base)
            )
            sub = f"_{_script(item.sub)}" if item.sub else ""
            if item.sup and all(isinstance(part, Glyph) and part.tex == PRIME.tex for part in item.sup):
                return base + "'" * len(item.sup) + sub
            primed = tuple(Glyph(r"\prime", "′") if part == PRIME else part for part in item.sup)
            return base + sub + (f"^{_script(primed)}" if item.sup else "")
        case Grid():
            rows = r" \\ ".join(" & ".join(map(row_tex, cells)) for cells in item.rows)
            columns = "c" * len(item.rows[0])  # amsmath's matrices stop at ten columns
            return rf"\left(\begin{{array}}{{@{{}}{columns}@{{}}}} {rows} \end{{array}}\right)"
        case Cases():
            rows = r" \\ ".join(f"{row_tex(value)} & {row_tex(when)}" for value, when in item.rows)
            return rf"\begin{{cases}} {rows} \end{{cases}}"
    return ""
