"""Cleaned tokens into the surface tree. Brackets and scripts are paired here; Lark orders the operators between.

Beside the kinds of plain notation the tree has: symbol, word, words (text); run (juxtaposed parts); script (base,
subscript, superscript, with primes as its text); frac, sqrt, binom, cases; and other, for what has no structure here.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

import lark
from lark.exceptions import UnexpectedInput
from lark.lexer import Lexer

from ....language.errors import InputError, Place
from ...syntax import MAX_NESTING, Syntax, remembered
from ..tex import symbols
from ..tex.tokens import BAD_BYTE, NOT_UTF8, Stream, Token
from .cleaning import MISPRINT, TEXT, WORD

NOTHING = Syntax("nothing")
_GRAMMAR = r"""
start: item (SEPARATOR item)*
?item: mapping | mapping _COLON mapping -> colon
?mapping: iff | iff _MAPSTO mapping -> arrow
?iff: implies | implies _IFF implies
?implies: or | or _IMPLIES implies
?or: and (_OR and)*
?and: not (_AND not)*
?not: compare | _NOT not -> negation
?compare: sum (RELATION sum)*
sum: SIGN* run (SIGN+ run)*
?run: PIECE+
%declare SEPARATOR _COLON _MAPSTO _IFF _IMPLIES _OR _AND _NOT RELATION SIGN PIECE
"""
_SEPARATORS = {",": ",", ";": ";", "|": "|", "\\mid": "|", "\\|": "‖", "\\parallel": "‖"}
_TERMINALS = {
    **dict.fromkeys(_SEPARATORS, "SEPARATOR"),
    **dict.fromkeys(symbols.RELATIONS, "RELATION"),
    **{"+": "SIGN", "-": "SIGN", ":": "_COLON", "\\mapsto": "_MAPSTO", "\\iff": "_IFF", "\\implies": "_IMPLIES"},
    **{"\\or": "_OR", "\\and": "_AND", "\\neg": "_NOT"},
}
_RELATION_NAMES = {**symbols.COMPARISONS, "\\in": "in", "\\sim": "~", "\\ll": "<<"}
_BRACKETS = {shown: written for written, shown in (symbols.OPENERS | symbols.CLOSERS).items()} | {"|": "|", "‖": "\\|"}
_PARTNERS = {"(": ")]", "[": ")]", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "|": "|", "‖": "‖"}
_CONNECTIVES = {"\\wedge": "\\and", "\\vee": "\\or"}
_OF_LISTS = {"PIECE", "SIGN", "RELATION", "SEPARATOR"}
_LAYOUT = re.compile(r"&|\\\\|\\quad|%.*|\\(label|tag|intertext)\{.*", re.DOTALL)


def _terminal(piece: Syntax) -> str:
    return _TERMINALS.get(piece.text, "PIECE") if piece.kind == "symbol" else "PIECE"


class _Pieces(Lexer):
    def __init__(self, _: Any) -> None:
        pass

    def lex(self, pieces: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        for piece in pieces:
            token = lark.Token(_terminal(piece), "")
            token.value = piece
            yield token


class _ToSyntax(lark.Transformer[lark.Token, Any]):
    def __default__(self, rule: str, children: list[Any], meta: Any) -> Any:
        if rule.startswith("_"):  # Lark's own helpers for repetition
            return lark.Tree(rule, children)
        parts = tuple(child.value if isinstance(child, lark.Token) else child for child in children)
        return Syntax("not" if rule == "negation" else str(rule), parts, "", parts[0].place)

    def start(self, children: list[Any]) -> tuple[tuple[Syntax, ...], str]:
        return tuple(children[::2]), "".join(_SEPARATORS[token.value.text] for token in children[1::2])

    def compare(self, children: list[Any]) -> Syntax:
        relations = " ".join(_RELATION_NAMES.get(token.value.text, token.value.text) for token in children[1::2])
        return Syntax("compare", tuple(children[::2]), relations, children[0].place)

    def sum(self, children: list[Any]) -> Syntax:
        return _signed([child.value if isinstance(child, lark.Token) else child for child in children])


def _signed(pieces: list[Syntax]) -> Syntax:
    """Operands and signs, with an operand last."""
    parts, signs, minuses = [], "", 0
    for is_sign, group in groupby(pieces, key=lambda piece: _terminal(piece) == "SIGN"):
        members = tuple(group)
        if is_sign:
            minuses = sum(piece.text == "-" for piece in members)
            continue
        parts.append(Syntax("run", members, "", members[0].place) if members[1:] else members[0])
        signs += "+-"[minuses % 2]
    return parts[0] if signs == "+" else Syntax("sum", tuple(parts), signs, parts[0].place)


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, parser="lalr", lexer=_Pieces, transformer=_ToSyntax())


def parse_formula(tokens: list[Token], place: Place | None = None) -> Syntax:
    """One formula, which is not empty. Raises InputError at a bracket without a partner, or a misplaced operator."""
    pieces = _pieces(Stream(tokens), None, 0)[0]
    if not pieces:
        raise InputError("a formula is missing here", tokens[0].place if tokens else place)
    formula = _one(pieces)
    if formula.kind == "other" and not formula.text:
        last = next(piece for piece in reversed(formula.parts) if _terminal(piece) != "PIECE")
        raise last.error(f"`{last.text}` lacks an operand")
    return formula


def _pieces(stream: Stream, opener: Token | None, depth: int) -> tuple[list[Syntax], str]:
    """The pieces up to the partner of `opener`, and that partner."""
    if opener and depth > MAX_NESTING // 2:
        raise InputError(f"the formula is nested more than {MAX_NESTING // 2} brackets deep", opener.place)
    pieces: list[Syntax] = []
    for token in stream:
        text = token.text
        if text in symbols.CLOSERS or text == "}" or text.startswith("\\end{"):
            if opener and _closes(opener.text, text):
                return pieces, text
            if text not in ("\\rvert", "\\rVert"):
                raise InputError(f"`{text}` closes no bracket", token.place)
            pieces.append(Syntax("symbol", (), "|" if text == "\\rvert" else "\\|", token.place))
        elif text in ("^", "_"):
            _attach(pieces, token, _argument(stream, token, depth))
        elif text == "'":
            _attach(pieces, token, NOTHING)
        elif text == "{":
            inside = _group(_pieces(stream, token, depth + 1)[0], stream.peek() in ("^", "_"))
            _refuse_parted_digits(pieces, inside)
            pieces += inside
        elif text.isdecimal() or (text == "." and stream.peek().isdecimal()):
            while stream.peek().isdecimal() or (stream.peek() == "." and "." not in text):
                text += stream.waiting.pop().text
            number = Syntax("num", (), text, token.place)
            _refuse_parted_digits(pieces, [number])
            pieces.append(number)
        elif not _LAYOUT.fullmatch(text) or (opener and opener.text.startswith("\\begin") and text in ("&", "\\\\")):
            pieces.append(_atom(token, stream, depth))
            if pieces[1:] and pieces[-2].text == "1" and _is_statement(pieces[-1]):
                pieces[-2] = Syntax("symbol", (), "\\mathbb{1}", pieces[-2].place)
    if opener:
        raise InputError(f"`{opener.text}` is not closed", opener.place)
    return pieces, ""


def _is_statement(piece: Syntax) -> bool:
    """What makes the plain `1` of `1\\{x > 0\\}` an indicator."""
    return piece.text in ("{}", "[]", "()") and [each.kind for each in piece.parts] == ["compare"]


def _refuse_parted_digits(before: list[Syntax], after: list[Syntax]) -> None:
    """`2{3}` is printed as 23."""
    first = after[0].parts[0] if after and after[0].kind == "script" else after[0] if after else NOTHING
    if before and before[-1].kind == first.kind == "num":
        raise first.error("these digits are printed as part of the number before them")


def _closes(opener: str, closer: str) -> bool:
    if opener in symbols.OPENERS:
        return symbols.CLOSERS.get(closer, "?") in _PARTNERS[symbols.OPENERS[opener]]
    return closer == ("}" if opener == "{" else opener.replace("\\begin", "\\end"))


def _group(inside: list[Syntax], has_script: bool) -> list[Syntax]:
    """Braces are invisible, so they group nothing, except under a script or around `\\over`."""
    for position, piece in enumerate(inside):
        if piece.kind == "symbol" and piece.text in ("\\over", "\\choose"):
            halves = _one(inside[:position]), _one(inside[position + 1 :])
            return [Syntax("frac" if piece.text == "\\over" else "binom", halves, "", piece.place)]
    if not has_script or len(inside) < 2:
        return inside
    whole = _one(inside)
    if whole.kind in ("bracket", "script"):
        return [whole]
    return (
        inside
        if whole.kind != "run" or inside[-1].kind != "bracket"
        else [Syntax("bracket", (whole,), "()", whole.place)]
    )


def _attach(pieces: list[Syntax], mark: Token, script: Syntax) -> None:
    base = pieces.pop() if pieces else Syntax("nothing", (), "", mark.place)
    slot = 1 if mark.text == "_" else 2
    if slot == 1 and (base.kind, base.text) == ("num", "1") and (script.kind == "compare" or _is_statement(script)):
        base = Syntax("symbol", (), "\\mathbb{1}", base.place)
    if slot == 2 and (script.kind, script.text) == ("word", "T"):  # an upright T is never a power
        script = Syntax("symbol", (), "\\top", script.place)
    if base.kind != "script" or (base.parts[slot] is not NOTHING and mark.text != "'"):
        base = Syntax("script", (base, NOTHING, NOTHING), "", base.place)
    parts, primes = list(base.parts), base.text
    if raised := "'" if mark.text == "'" else _primes(script) * (slot == 2):
        primes += raised
    else:
        is_upright_t = slot == 2 and script.kind == "word" and script.text == "T"
        parts[slot] = Syntax("symbol", (), "\\top", script.place) if is_upright_t else script
    pieces.append(Syntax("script", tuple(parts), primes, base.place))


def _primes(script: Syntax) -> str:
    """Those of `^\\prime`, `^{\\prime\\prime}` and `^{'}`."""
    if script.kind == "script":
        return script.text * all(part.kind == "nothing" for part in script.parts)
    marks = script.parts if script.kind == "run" else (script,)
    return "'" * len(marks) * all(mark.text == "\\prime" for mark in marks)


def _argument(stream: Stream, command: Token, depth: int) -> Syntax:
    token = stream.next()
    if token is None or token.text in ("}", "^", "_") or token.text in symbols.CLOSERS:
        raise InputError(f"`{command.text}` lacks an argument", command.place)
    if depth > MAX_NESTING // 2:
        raise InputError(f"the formula is nested more than {MAX_NESTING // 2} brackets deep", token.place)
    if token.text == "{":
        return _one(_pieces(stream, token, depth + 1)[0])
    return Syntax("num", (), token.text, token.place) if token.text.isdecimal() else _atom(token, stream, depth + 1)


def _atom(token: Token, stream: Stream, depth: int) -> Syntax:
    text, place = token.text, token.place
    if BAD_BYTE in text:
        raise InputError(f"the formula cannot be read, since {NOT_UTF8}", place)
    if text.startswith(MISPRINT):
        raise InputError(text.removeprefix(MISPRINT), place)
    if text in symbols.OPENERS:
        inside, closer = _pieces(stream, token, depth + 1)
        return _bracket(inside, symbols.OPENERS[text] + symbols.CLOSERS[closer], place)
    if text in ("\\frac", "\\binom"):
        return Syntax(text[1:], (_argument(stream, token, depth), _argument(stream, token, depth)), "", place)
    if text == "\\sqrt":
        degree = (_argument(stream, token, depth).bare,) if stream.peek() == "[" else ()
        return Syntax("sqrt", (_argument(stream, token, depth), *degree), "", place)
    if text in symbols.ACCENTS or text in symbols.FONTS:
        under = _argument(stream, token, depth)
        base = under.parts[0] if under.kind == "script" else under
        if base.kind != "symbol" and not (base.kind == "num" and text == "\\vec"):
            return Syntax("other", (under,), text, place)
        accented = Syntax("symbol", (), f"{text}{{{base.text}}}", place)
        return accented if base is under else Syntax("script", (accented, *under.parts[1:]), under.text, place)
    if text.startswith("\\begin{"):
        inside = _pieces(stream, token, depth + 1)[0]
        return (
            _cases(inside, place) if text.rstrip("*}").endswith("cases") else Syntax("other", (*inside,), text, place)
        )
    if text.startswith((WORD, TEXT)):
        return Syntax("word" if text.startswith(WORD) else "words", (), text[len(WORD) :], place)
    return Syntax("symbol", (), text, place)


def _cases(inside: list[Syntax], place: Place) -> Syntax:
    """Values and conditions in turn; `otherwise` is NOTHING."""
    rows: list[list[list[Syntax]]] = [[[]]]
    for piece in inside:
        if piece.text == "\\\\":
            rows.append([[]])
        elif piece.text == "&":
            rows[-1].append([])
        elif not (piece.kind in ("word", "words") and re.fullmatch(r"(if|for|when|otherwise|else)[.,]?", piece.text)):
            rows[-1][-1].append(piece)
    cells = [cell for row in rows if any(row) for cell in (row[0], [piece for cell in row[1:] for piece in cell])]
    return Syntax(
        "cases",
        tuple(_one(cell[:-1] if cell and cell[-1].text in (",", ".", ";") else cell) for cell in cells),
        "",
        place,
    )


def cells(grid: Syntax) -> list[list[Syntax]]:
    """The rows of a matrix."""
    rows: list[list[list[Syntax]]] = [[[]]]
    for piece in grid.parts:
        if piece.text == "\\\\":
            rows.append([[]])
        elif piece.text == "&":
            rows[-1].append([])
        else:
            rows[-1][-1].append(piece)
    return [[_one(cell) for cell in row] for row in rows if any(row)]


def _is_bar(piece: Syntax) -> str:
    base = piece.parts[0] if piece.kind == "script" else piece
    return base.text if base.kind == "symbol" and base.text in ("|", "\\|") else ""


def _pair_bars(pieces: list[Syntax]) -> list[Syntax]:
    """A bar closes after an operand; it opens elsewhere, or if the bars to come pair up; otherwise it separates."""
    left = {bar: sum(_is_bar(piece) == bar for piece in pieces) for bar in ("|", "\\|")}
    if not any(left.values()):
        return pieces
    levels: list[tuple[Syntax, list[Syntax]]] = [(NOTHING, [])]
    for position, piece in enumerate(pieces):
        opener, current = levels[-1]
        if not (bar := _is_bar(piece)):
            current.append(piece)
            continue
        left[bar] -= 1
        after_operand = bool(current) and _terminal(current[-1]) == "PIECE" and current[-1].text not in symbols.TIMES
        after_operand = after_operand and not _awaits_operand(current[-1])
        if opener.text == bar and (after_operand or (current and not left[bar])):
            if bar == "|" and _may_nest(pieces[position:], bar):
                raise piece.error("these bars can be paired in two ways: write `\\lvert` and `\\rvert`")
            levels.pop()
            closed = _bracket(current, "||" if bar == "|" else "‖‖", opener.place)
            scripted = Syntax("script", (closed, *piece.parts[1:]), piece.text, opener.place) if piece.parts else closed
            levels[-1][1].append(scripted)
        elif piece.kind == "symbol" and left[bar] and (not after_operand or left[bar] % 2):
            levels.append((piece, []))
        else:
            current.append(piece)
    return [piece for opener, inside in levels for piece in (opener, *inside) if piece is not NOTHING]


def _may_nest(pieces: list[Syntax], bar: str) -> bool:
    """`|a|b - c|d|`: this bar could open, and the next one close."""
    later = [position for position, piece in enumerate(pieces) if _is_bar(piece) == bar]
    if len(later) < 3 or later[1] == 1 or pieces[0].kind == "script":
        return False
    ends = pieces[1], pieces[later[1] - 1]
    return not _is_big(ends[1]) and all(
        _terminal(end) == "PIECE" and end.text not in (*symbols.TIMES, "/") and end.kind != "word" for end in ends
    )


def _is_big(piece: Syntax) -> bool:
    base = piece.parts[0] if piece.kind == "script" else piece
    return base.kind == "symbol" and base.text in (*symbols.BIG_OPERATORS, "\\mathbb{E}")


def _awaits_operand(piece: Syntax) -> bool:
    return piece.kind == "word" or (_is_big(piece) and piece.text != "\\mathbb{E}")


def _double_bars(pieces: list[Syntax]) -> list[Syntax]:
    """`||` is one bar in `D(P||Q)` and `||x||`, and two in `|a||b|` and `||a| - b|`."""
    bars = [position for position, piece in enumerate(pieces) if _is_bar(piece) == "|"]
    if (
        not bars
        or len(bars) % 2
        or any(second != first + 1 for first, second in zip(bars[::2], bars[1::2], strict=True))
    ):
        return pieces
    merged = []
    for position, piece in enumerate(pieces):
        if position in bars[1::2]:
            double = Syntax("symbol", (), "\\|", piece.place)
            merged.append(
                Syntax("script", (double, *piece.parts[1:]), piece.text, piece.place) if piece.parts else double
            )
        elif position not in bars:
            merged.append(piece)
    return merged


def _bind_signs(pieces: list[Syntax]) -> list[Syntax]:
    """The sign in `a \\cdot -b` or `\\sup_x -x^2` starts an operand, and does not end a term of a sum."""
    bound: list[Syntax] = []
    waiting = pieces[::-1]
    while waiting:
        piece = waiting.pop()
        before = (bound[-1].parts[0] if bound[-1].kind == "script" else bound[-1]) if bound else NOTHING
        if _terminal(piece) == "SIGN" and waiting:
            if before.kind == "symbol" and before.text in symbols.BIG_OPERATORS:
                piece = Syntax("sum", (Syntax("num", (), "1", piece.place),), piece.text, piece.place)
            elif before.text in (*symbols.TIMES, "/") or (before.kind == "word" and before.text in symbols.FUNCTIONS):
                piece = Syntax("sum", (waiting.pop(),), piece.text, piece.place)
        bound.append(piece)
    return bound


def _chains(pieces: list[Syntax]) -> tuple[tuple[Syntax, ...], str] | None:
    """A list of sums and of chains of sums, as the parser would give it. None if an operand is missing."""
    listed, separators, sides, relations, start = [], "", [], [], 0
    for at, piece in enumerate((*pieces, None)):
        terminal = _terminal(piece) if piece else "SEPARATOR"
        if terminal in ("PIECE", "SIGN"):
            continue
        if at == start or _terminal(pieces[at - 1]) != "PIECE":
            return None
        sides.append(_signed(pieces[start:at]))
        start = at + 1
        if piece and terminal == "RELATION":
            relations.append(_RELATION_NAMES.get(piece.text, piece.text))
        else:
            listed.append(
                Syntax("compare", tuple(sides), " ".join(relations), sides[0].place) if relations else sides[0]
            )
            separators += _SEPARATORS[piece.text] if piece else ""
            sides, relations = [], []
    return tuple(listed), separators


def _with_connectives(pieces: list[Syntax]) -> list[Syntax]:
    """The `\\wedge` of `a > s \\wedge b \\le v` is "and". In `a \\le s \\wedge b \\le v` it may be a minimum."""
    signs = [
        (at, each.text) for at, each in enumerate(pieces) if each.text in _CONNECTIVES or _terminal(each) != "PIECE"
    ]
    signs = [(at, text) for at, text in signs if text not in "+-"]
    joined = list(pieces)
    for (_, before), (at, text), (_, after) in zip(signs, signs[1:], signs[2:], strict=False):
        is_turned = {before, after} & {"<", "\\le"} and {before, after} & {">", "\\ge"}
        if text in _CONNECTIVES and is_turned:
            joined[at] = Syntax("symbol", (), _CONNECTIVES[text], pieces[at].place)
    return joined


def _items(pieces: list[Syntax]) -> tuple[tuple[Syntax, ...], str]:
    if len(pieces) > 1:
        pieces = _group(pieces, False)
        pieces = _pair_bars(_double_bars(pieces)) if any(map(_is_bar, pieces)) else pieces
    elif pieces and pieces[0].text in ("\\over", "\\choose"):
        pieces = _group(pieces, False)
    if len(pieces) < 2:
        return tuple(pieces), ""
    pieces = _with_connectives(pieces) if any(each.text in _CONNECTIVES for each in pieces) else pieces
    terminals = set(map(_terminal, pieces))
    pieces = _bind_signs(pieces) if "SIGN" in terminals else pieces
    if terminals <= {"PIECE", "SIGN"} and _terminal(pieces[-1]) == "PIECE":  # most groups, which need no parser
        return (_signed(pieces),), ""
    if terminals <= _OF_LISTS and (listed := _chains(pieces)):
        return listed
    try:
        parsed: Any = _parser().parse(pieces)
    except UnexpectedInput:
        return (Syntax("other", tuple(pieces), "", pieces[0].place),), ""
    return parsed


def _one(pieces: list[Syntax]) -> Syntax:
    parts, separators = _items(pieces)
    if len(parts) > 1:
        return Syntax("bracket", parts, "  " + separators, parts[0].place)  # a list without brackets
    return parts[0] if parts else NOTHING


def _bracket(pieces: list[Syntax], ends: str, place: Place) -> Syntax:
    parts, separators = _items(pieces)
    return Syntax("bracket", parts, ends + separators, place)


_INFIXES = {"colon": ":", "arrow": "\\mapsto", "iff": "\\iff", "implies": "\\implies", "or": "\\vee", "and": "\\wedge"}
_WRITTEN_RELATIONS = {name: written for written, name in _RELATION_NAMES.items()}


def _concatenated(texts: list[str]) -> str:
    result = ""
    for text in texts:
        result += " " + text if text[:1].isalnum() and re.search(r"\\[A-Za-z]+$|\d$", result[-24:]) else text
    return result


def _alternated(between: list[str], parts: list[str]) -> list[str]:
    return [text for pair in zip(between, parts, strict=True) for text in pair]


@remembered
def unparse(syntax: Syntax) -> str:
    """LaTeX for the tree. Different trees give different texts, so the text can name a quantity."""
    parts, kind, text = [unparse(part) for part in syntax.parts], syntax.kind, syntax.text
    if kind in ("word", "words"):
        return "\\" + text if "\\" + text in symbols.WORD_COMMANDS else f"\\mathrm{{{text}}}"
    if kind == "script":
        base = f"{{{parts[0]}}}" if syntax.parts[0].kind == "script" else parts[0]
        marks = (
            f"{mark}{part}" if len(part) == 1 else f"{mark}{{{part}}}"
            for mark, part in zip("_^", parts[1:], strict=True)
            if part
        )
        return base + text + "".join(marks)
    if kind in ("frac", "binom", "sqrt"):
        return (
            f"\\sqrt[{parts[1]}]{{{parts[0]}}}" if kind == "sqrt" and parts[1:] else f"\\{kind}{{{'}{'.join(parts)}}}"
        )
    if kind == "bracket":
        left, right = (_BRACKETS.get(end, "") for end in text[:2])
        inside = _alternated(["", *(each.replace("‖", "\\|") for each in text[2:])][: len(parts)], parts)
        return _concatenated([left, *inside, right])
    if kind == "sum":
        return "".join(_alternated(list(text), parts)).removeprefix("+")
    if kind == "compare":
        return _concatenated(_alternated(["", *(_WRITTEN_RELATIONS.get(each, each) for each in text.split())], parts))
    if kind in _INFIXES:
        return f"{_INFIXES[kind]} ".join(parts)
    if kind in ("cases", "not") or (kind == "other" and text):
        return f"{text or chr(92) + kind}{{{' '.join(parts)}}}"
    if kind == "run":
        parts = [f"({each})" if part.kind == "sum" else each for part, each in zip(syntax.parts, parts, strict=True)]
    return _concatenated(parts) if parts else text
