"""Names, and an author's own LaTeX for them, as boxes."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text

from .boxes import (
    COMMA,
    PRIME,
    Bracket,
    Break,
    Glyph,
    Group,
    Item,
    Over,
    Root,
    Row,
    Space,
    joined,
    nesting,
    nucleus,
    scripted,
)
from .metrics import bracketed, of_script, smaller
from .tex import SHAPES, escape, row_tex

Argument = Callable[[int, int, bool], Row]  # position, style, and whether brackets or commas already set it off


def _table(entries: str) -> dict[str, str]:
    return dict(entry.split(":") for entry in entries.split())


_GREEK = _table(
    "alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ iota:ι kappa:κ lambda:λ "
    "mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ upsilon:υ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω ell:ℓ "
    "Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω"
)
_BY_LETTER = {letter: name for name, letter in _GREEK.items()}
_CHARACTERS = {
    **dict.fromkeys("+-*", "bin"),
    **dict.fromkeys("=<>:", "rel"),
    **dict.fromkeys(",;", "punct"),
}
_SIGNS = {
    "rel": "le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ ll:≪ gg:≫ in:∈ notin:∉ sim:∼ to:→ leftarrow:← mapsto:↦ mid:∣ "
    "implies:⟹ iff:⟺ perp:⊥ equiv:≡ lesssim:≲ preceq:⪯ succeq:⪰ prec:≺ succ:≻",
    "bin": "cdot:⋅ times:× otimes:⊗ circ:∘ setminus:∖ cup:∪ cap:∩ pm:± ast:∗ star:⋆",
    "large": "sum:∑ prod:∏ int:∫",
    "ord": "infty:∞ dots:… |:‖ prime:′ Vert:‖ vert:| top:⊤ nabla:∇ partial:∂",
}
_WITH_LIMITS = ("min", "max", "sup", "inf", "lim")
_OPERATORS = (*_WITH_LIMITS, "exp", "log", "ln", "sin", "cos", "tan", "arctan", "sinh", "cosh", "tanh", "det", "Pr")
_COMMANDS = {
    **{name: (text, kind) for kind, entries in _SIGNS.items() for name, text in _table(entries).items()},
    **{name: (name, "op") for name in _OPERATORS},
}
_ACCENTS = {
    "hat": "^",
    "widehat": "^",
    "tilde": "~",
    "widetilde": "~",
    "bar": "¯",
    "overline": "‾",
    "dot": "˙",
    "vec": "→",
}
_FONTS = {"mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathscr": "SCRIPT", "mathbf": "BOLD", "mathsf": "SANS-SERIF"}
_UPRIGHT = ("mathrm", "mathit", "text", "textrm", "textup", "operatorname", "operatorname*")
_SPACES = {",": 1.7, ":": 2.2, ";": 2.8, "!": -1.7, " ": 3.3, "quad": 10.0, "qquad": 20.0}
_SIZING = re.compile(r"\\(left|right|middle|[bB]igg?[lrm]?)")
_OPENING = {"(": "(", "[": "[", r"\lvert": "|", r"\lVert": "‖", **{SHAPES[shape]: shape for shape in "{⌊⌈⟨"}}
_CLOSING = {")": ")", "]": "]", r"\rvert": "|", r"\rVert": "‖", **{SHAPES[shape]: shape for shape in "}⌋⌉⟩"}}
_SETS_OFF = frozenset(("", "{", "}", ",", ";", "|", r"\|", r"\mid", r"\to", r"\sim", *_OPENING, *_CLOSING))
_TOKEN = re.compile(r"\\operatorname\*|\\[A-Za-z]+|\\.|#\d|\d+(?:\.\d+)?|.", re.DOTALL)


def is_greek(name: str) -> bool:
    return name in _GREEK


def words(text: str) -> Row:
    return (Glyph(rf"\text{{{escape(text)}}}", text, "words"),)


def _letters(text: str, in_script: bool = False) -> Row:
    name = _BY_LETTER.get(text, text)
    if name in _GREEK or (len(name) == 1 and name.isascii() and name.isalpha()) or (name.isascii() and name.isdigit()):
        return (_glyph("\\" * (name in _GREEK) + name),)
    if in_script and len(name) == 2 and name.isascii() and name.isalnum():
        return tuple(map(_glyph, name))
    command = r"\mathrm" if name.isascii() and name.isalnum() else r"\text"
    return (Glyph(f"{command}{{{escape(name)}}}", name),)


@cache
def name_row(name: str, literal: bool = False) -> Row:
    """`alpha_1'` as an author would set it. A `literal` name keeps its digits on the line, to differ from `x_1`."""
    stem = name.rstrip("'")
    primes = (PRIME,) * (len(name) - len(stem))
    stem, *parts = stem.split("_") if all(stem.split("_")) else [stem]
    accents = [part for part in parts if part in _ACCENTS]
    if (
        not literal
        and (numbered := re.fullmatch(r"(\D+)(\d+)", stem))
        and (len(numbered[1]) == 1 or numbered[1] in _GREEK)
    ):
        stem, parts = numbered[1], [numbered[2], *parts]
    row = _letters(stem)
    if "·" in parts:  # a paper's symbol whose scripts became arguments
        fonts = [f"math{part}" for part in parts if f"math{part}" in _FONTS]
        row = read_tex(rf"\{fonts[0]}{{{row_tex(row)}}}") if fonts else row
        parts = [part for part in parts if part != "·" and f"math{part}" not in _FONTS]
    for accent in accents:
        row = (Group(row, "\\" + accent, _ACCENTS[accent]),)
    sub = joined([_letters(part, in_script=True) for part in parts if part not in _ACCENTS], (COMMA,))
    return scripted(row, sub, primes) if sub or primes else row


@cache
def _glyph(token: str) -> Glyph:
    name = token[1:]
    if not token.startswith("\\"):
        if token in _BY_LETTER:
            return _glyph("\\" + _BY_LETTER[token])
        tex = token if token.isascii() and token not in "%$&#" else rf"\text{{{escape(token)}}}"
        return Glyph(tex, {"-": "−", "*": "∗"}.get(token, token), _CHARACTERS.get(token, "ord"), token.isalpha())
    if name in _GREEK:
        return Glyph(token, _GREEK[name], italic=name.islower())
    if name in _COMMANDS:
        return Glyph(token, *_COMMANDS[name])
    return Glyph(token, LatexNodes2Text().latex_to_text(token).strip() or name)


def _in_font(letter: str, font: str) -> str:
    plain = unicodedata.name(letter, "").replace("LATIN ", "").replace("LETTER ", "")
    for name in (f"MATHEMATICAL {font} {plain}", f"{font} {plain}"):  # a few, such as ℝ, have older code points
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return letter


class _Reader:
    """Enough of TeX to measure a notation and show it in a browser. What it does not know it passes through."""

    def __init__(self, source: str, argument: Argument | None) -> None:
        self.tokens = [token for token in _TOKEN.findall(source) if not _SIZING.fullmatch(token)]
        self.place = 0
        self.argument = argument

    def row(self, style: int, inner: bool = False) -> Row:
        row: Row = ()
        while token := self._next():
            if token == "}":
                if inner:
                    break
            elif token in "_^":
                script = self._group(of_script(style))
                core = nucleus(row[-1]) if row else None
                limits = isinstance(core, Glyph) and (core.text in ("∑", "∏", *_WITH_LIMITS) or "*" in core.tex[1:])
                row = scripted(row, script, limits=limits) if token == "_" else scripted(row, sup=script, limits=limits)
            elif token == "'":
                row = scripted(row, sup=(PRIME,) * (1 + self._primes()))
            elif token in _CLOSING:
                row = _closed(row, _CLOSING[token], style)
            else:
                row += self._atom(token, style)
        return row

    def _primes(self) -> int:
        start = self.place
        while self.tokens[self.place : self.place + 1] == ["'"]:
            self.place += 1
        return self.place - start

    def _next(self) -> str:
        while self.place < len(self.tokens):
            self.place += 1
            if not (token := self.tokens[self.place - 1]).isspace():
                return token
        return ""

    def _group(self, style: int) -> Row:
        token = self._next()
        if token.startswith("#") and token[1:] and self.argument:
            return self.argument(int(token[1]) - 1, style, True)
        return self.row(style, inner=True) if token == "{" else self._atom(token, style) if token else ()

    def _is_set_off(self) -> bool:
        before = next((token for token in reversed(self.tokens[: self.place - 1]) if not token.isspace()), "")
        after = next((token for token in self.tokens[self.place :] if not token.isspace()), "")
        return before in _SETS_OFF and after in _SETS_OFF

    def _atom(self, token: str, style: int) -> Row:
        name = token[1:] if token.startswith("\\") else ""
        if token == "{":
            return (Group(self.row(style, inner=True)),)
        if token.startswith("#") and token[1:] and self.argument:
            return self.argument(int(token[1]) - 1, style, self._is_set_off())
        if token in _OPENING:
            return (Bracket(_OPENING[token], True),)
        if name in _SPACES:
            return (Space(token, _SPACES[name]),)
        if name in ("frac", "tfrac", "dfrac", "binom"):
            return (Over(self._group(smaller(style)), self._group(smaller(style)), name != "binom"),)
        if name == "sqrt":
            return (Root(self._group(style)),)
        if name in _ACCENTS:
            return (Group(self._group(style), token, _ACCENTS[name]),)
        if name in _FONTS or name in _UPRIGHT:
            return (self._font(token, style),)
        glyph = _glyph(token)
        return (glyph, Break(30)) if glyph.kind == "punct" else (glyph,)

    def _font(self, command: str, style: int) -> Item:
        start = self.place
        body = self._group(style)
        source = "".join(self.tokens[start : self.place]).strip().removeprefix("{").removesuffix("}")
        if not re.fullmatch(r"([\w .-]|\\,)*", source, re.ASCII) or "_" in source:
            return Group(body, command)
        text = source.replace(r"\,", "\u2009")
        if command[1:] in _FONTS:
            text = "".join(_in_font(letter, _FONTS[command[1:]]) for letter in text)
        return Glyph(f"{command}{{{source}}}", text, "op" if "operatorname" in command else "ord")


def _closed(row: Row, shape: str, style: int) -> Row:
    depth = 0
    for place in reversed(range(len(row))):
        depth += nesting(row[place])
        if depth > 0 and isinstance(opening := row[place], Bracket):
            return row[:place] + bracketed(row[place + 1 :], opening.shape + shape, style)
    return (*row, Bracket(shape, False))


def read_tex(source: str, style: int = 0, argument: Argument | None = None) -> Row:
    return _Reader(source, argument).row(style)


@cache
def sign(source: str) -> Row:
    """Fixed notation of our own."""
    return read_tex(source)
