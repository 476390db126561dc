"""Plain notation into the surface tree. Every character is consumed, or is the place of an error."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer
from lark.exceptions import UnexpectedCharacters, UnexpectedToken

from ..language.errors import InputError, Place
from .syntax import MAX_CHARACTERS, MAX_NESTING, Syntax, spell

_GRAMMAR = r"""
start: items
items: item | items SEPARATOR item
?item: mapping | mapping ":" mapping -> colon
?mapping: iff | iff "->" mapping -> arrow
?iff: implies | implies _IFF implies -> equivalence
?implies: either | either _IMPLIES implies -> implication
?either: both (_OR both)*
?both: denial (_AND denial)*
?denial: compare | NOT denial -> negation
?compare: sum (RELATION sum)*
?sum: product (SIGN product)*
?product: signed | product TIMES signed -> multiply | product tight -> juxtapose
?signed: power | SIGN signed -> sign
?power: tight | number | number _POWER signed -> raised
?tight: postfix | postfix _POWER signed -> raised
?postfix: applied | group | postfix "!" -> factorial | group LSQUARE items RSQUARE -> index
?applied: NAME -> name | STRING -> string
    | applied LROUND items RROUND -> call | applied LSQUARE items RSQUARE -> index
?number: NUMBER -> num | number "!" -> factorial
group: LROUND items? RROUND | LROUND items SEPARATOR RROUND | LROUND items RSQUARE
    | OPEN_INTERVAL items RROUND | OPEN_INTERVAL items RSQUARE

LROUND: "("
RROUND: ")"
LSQUARE: "["
RSQUARE: "]"
SEPARATOR: /\|\||[,;|‖]/
RELATION.2: /<<|<=(?!>)|>=|==(?!>)|!=|<(?!=>)|>|=(?!=?>)|[≤≥≠⩽⩾~∈≪]|in(?![\w'])/
_IFF.3: /<=>|iff(?![\w'(])|⇔/
_IMPLIES.3: /==?>|implies(?![\w'(])|⇒/
_OR.2: /or(?![\w'])|∨/
_AND.2: /and(?![\w'])|[&∧]/
NOT.2: /not(?![\w'])|¬/
SIGN: /[+−]|-(?!>)/
TIMES: /\*(?!\*)|[\/·×⋅⊗]/
_POWER: /\*\*|\^/
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/
NAME: /\\?[^\W\d²³¹⁰-⁹]([^\W²³¹⁰-⁹]|')*|∞/
STRING: /"[^"]*"|'[^']*'/
%declare OPEN_INTERVAL
%ignore /\s+/
"""
_ORIGIN = ContextVar[Place]("origin")  # one parser serves every text
_SYMBOLS = {
    **{"<=": "le", "≤": "le", "⩽": "le", ">=": "ge", "≥": "ge", "⩾": "ge", "<": "lt", ">": "gt"},
    **{"=": "eq", "==": "eq", "!=": "ne", "≠": "ne", "∈": "in", "≪": "<<"},
    **{"−": "-", "·": "*", "×": "*", "⋅": "*", "⊗": "*", "||": "‖"},
}


def _text(token: Token) -> str:
    return _SYMBOLS.get(str(token), str(token))


def _at(offset: int | None) -> Place:
    origin = _ORIGIN.get()
    return Place(origin.file, origin.line, max(origin.column, 1) + (offset or 0))


def _place(token: Token) -> Place:
    return _at(token.start_pos)


def _joined(kind: str) -> Callable[[Any, list[Syntax]], Syntax]:
    return lambda _, parts: Syntax(kind, tuple(parts), "", parts[0].place)


def _multiplied(left: Syntax, sign: str, right: Syntax) -> Syntax:
    parts, signs = (left.parts, left.text) if left.kind == "product" else ((left,), "*")
    return Syntax("product", (*parts, right), signs + sign, left.place)


class _ToSyntax(Transformer[Token, Syntax]):
    colon, arrow, raised = _joined("colon"), _joined("arrow"), _joined("pow")
    equivalence, implication, either, both = _joined("iff"), _joined("implies"), _joined("or"), _joined("and")

    def start(self, children: list[Any]) -> Syntax:
        parts, separators = children[0]
        return parts[0] if len(parts) == 1 else Syntax("bracket", parts, "()" + separators, parts[0].place)

    def items(self, children: list[Any]) -> tuple[tuple[Syntax, ...], str]:
        if len(children) == 1:
            return (children[0],), ""
        (parts, separators), separator, last = children
        return (*parts, last), separators + _text(separator)

    def negation(self, children: list[Any]) -> Syntax:
        return Syntax("not", (children[1],), "", _place(children[0]))

    def compare(self, children: list[Any]) -> Syntax:
        return Syntax("compare", tuple(children[::2]), " ".join(map(_text, children[1::2])), _place(children[1]))

    def sum(self, children: list[Any]) -> Syntax:
        return Syntax("sum", tuple(children[::2]), "+" + "".join(map(_text, children[1::2])), children[0].place)

    def multiply(self, children: list[Any]) -> Syntax:
        return _multiplied(children[0], _text(children[1]), children[2])

    def juxtapose(self, children: list[Syntax]) -> Syntax:
        left, right = children
        last = left.parts[-1] if left.kind == "product" else left
        while last.kind == "neg":
            last = last.parts[0]
        if left.kind == "product" and left.text.endswith("/"):
            raise right.error("this could multiply the divisor or the quotient: add parentheses, or `*`")
        if last.kind not in ("num", "bracket"):
            raise right.error("an operator is missing before this: write `*` for a product")
        return _multiplied(left, " ", right)

    def sign(self, children: list[Any]) -> Syntax:
        return children[1] if children[0] == "+" else Syntax("neg", (children[1],), "", _place(children[0]))

    def factorial(self, children: list[Syntax]) -> Syntax:
        if children[0].kind == "factorial":
            raise children[0].error("`!!` is not read: write `(n!)!` for a factorial of a factorial")
        return Syntax("factorial", (children[0],), "", children[0].place)

    def name(self, children: list[Token]) -> Syntax:
        text = spell(children[0])
        return Syntax("name", (), "oo" if text in ("∞", "infty") else text, _place(children[0]))

    def string(self, children: list[Token]) -> Syntax:
        return Syntax("string", (), children[0][1:-1], _place(children[0]))

    def num(self, children: list[Token]) -> Syntax:
        return Syntax("num", (), str(children[0]), _place(children[0]))

    def call(self, children: list[Any], kind: str = "call") -> Syntax:
        parts, separators = children[2]
        return Syntax(kind, (children[0], *parts), separators, children[0].place)

    def index(self, children: list[Any]) -> Syntax:
        return self.call(children, "index")

    def group(self, children: list[Any]) -> Syntax:
        parts, separators = children[1] if len(children) > 2 else ((), "")
        if len(children) == 4:
            if len(parts) > 1 or children[2] != ",":
                raise InputError("`)` was not expected here", _place(children[3]))
            separators = ","
        return Syntax("bracket", parts, children[0] + children[-1] + separators, _place(children[0]))


class _Brackets:
    """Tells the `[` that opens an interval from the one that indexes, and bounds the nesting."""

    always_accept = ()

    def process(self, stream: Any) -> Any:
        previous, depth = "", 0
        for token in stream:
            depth += (token.type in ("LROUND", "LSQUARE")) - (token.type in ("RROUND", "RSQUARE"))
            if depth > MAX_NESTING:
                raise InputError(f"the formula is nested more than {MAX_NESTING} levels deep", _place(token))
            if token.type == "LSQUARE" and previous not in ("NAME", "RROUND", "RSQUARE"):
                token = token.update("OPEN_INTERVAL")
            previous = token.type
            yield token


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_ToSyntax(), postlex=_Brackets())


def parse_plain(text: str, origin: Place) -> Syntax:
    """`origin` is the place of the first character."""
    _ORIGIN.set(origin)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a formula may have at most {MAX_CHARACTERS} characters", _at(MAX_CHARACTERS))
    try:
        parsed: Any = _parser().parse(text)
    except UnexpectedCharacters as error:
        raise InputError(f"{error.char!r} has no meaning here", _at(error.pos_in_stream)) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise InputError(f"`{error.token}` was not expected here", _place(error.token)) from None
        unclosed = text.count("(") + text.count("[") > text.count(")") + text.count("]")
        why = "a bracket is not closed" if unclosed else "the formula ends too early"
        raise InputError(why if text.strip() else "the formula is empty", _at(len(text))) from None
    return parsed
