"""Counters, and the whole numbers that conditionals compare. None stands for a value that is not known."""

import operator
import re
from collections.abc import Callable

from .machine import Handler, Machine, undecided
from .macros import Macro, frozen
from .tokens import Token, joined

_CONSTANTS = {"\\z@": 0, "\\@ne": 1, "\\tw@": 2, "\\m@ne": -1}
_LARGEST = 2**31 - 1


def _significant(tex: Machine) -> Token | None:
    while (token := tex.next_expanded()) and token.text == " " and not token.doubt:
        pass
    return token


def take_sign(tex: Machine, signs: str) -> str:
    token = _significant(tex)
    if token and token.text in signs and token.doubt in ("", tex.doubt):
        return token.text
    tex.stream.push([token] if token else [])
    return ""


def _register(tex: Machine, name: str) -> int | None:
    macro = tex.macros.get(name)
    is_known = macro is not None and macro.kind == "register" and not macro.doubt
    return int(macro.body[0]) if macro and is_known else _CONSTANTS.get(name)


def number(tex: Machine) -> int | None:
    factor = 1
    while sign := take_sign(tex, "+-"):
        factor *= -1 if sign == "-" else 1
    token, digits, is_sure = _significant(tex), "", True
    while token and re.fullmatch("[0-9]", token.text) and len(digits) < 11:
        digits, is_sure = digits + token.text, is_sure and token.doubt in ("", tex.doubt)
        token = tex.next_expanded()
    if digits or token is None or token.text in ("\\relax", "{", "}"):
        tex.stream.push([token] if token and token.text != " " else [])
        is_sure = is_sure and not (token and token.text == " " and token.doubt not in ("", tex.doubt))
        return factor * int(digits) if digits and is_sure else None
    if token.text == "\\numexpr":
        value = _expression(tex)
        tex.stream.take("\\relax")
    else:
        value = _register(tex, _counter(tex) if token.text == "\\value" else token.text)
    return None if value is None or token.doubt not in ("", tex.doubt) else factor * value


def _rounded(above: int, below: int) -> int:
    return (2 * abs(above) + abs(below)) // (2 * abs(below)) * (-1 if above * below < 0 else 1)


def _combined(left: int | None, how: Callable[[int, int], int], right: int | None) -> int | None:
    if left is None or right is None or (how is _rounded and right == 0):
        return None
    return value if abs(value := how(left, right)) <= _LARGEST else None


def _factor(tex: Machine) -> int | None:
    if not take_sign(tex, "("):
        return number(tex)
    value = _expression(tex)
    return value if take_sign(tex, ")") else None


def _term(tex: Machine) -> int | None:
    value = _factor(tex)
    while sign := take_sign(tex, "*/"):
        value = _combined(value, operator.mul if sign == "*" else _rounded, _factor(tex))
    return value


def _expression(tex: Machine) -> int | None:
    value = _term(tex)
    while sign := take_sign(tex, "+-"):
        value = _combined(value, operator.add if sign == "+" else operator.sub, _term(tex))
    return value


def evaluated(tex: Machine, tokens: list[Token]) -> int | None:
    """An argument that is one integer expression."""
    with tex.apart(tokens):
        value = _expression(tex)
        return None if joined(tex.stream).replace("\\relax", "") else value


def compare(left: int | None, relation: str, right: int | None) -> bool | None:
    test = {"=": operator.eq, "<": operator.lt, ">": operator.gt}.get(relation)
    return bool(test(left, right)) if test and left is not None and right is not None else None


def _counter(tex: Machine) -> str:
    return "\\c@" + joined(tex.expanded(tex.stream.argument()))


def _store(tex: Machine, name: str, value: int | None, cause: Token, *, everywhere: bool = False) -> None:
    macro = Macro((str(value or 0),), kind="register", doubt=undecided(cause) if value is None else "")
    tex.assign(name, macro, cause, everywhere=everywhere)


def _new_counter(tex: Machine, token: Token) -> None:
    name = _counter(tex)
    shown = Macro(("\\arabic", "{", name[3:] or " ", "}"))
    tex.assign("\\the" + name[3:], shown, token, everywhere=True)
    if tex.stream.optional() is None:  # otherwise LaTeX resets it, out of our sight
        _store(tex, name, 0, token, everywhere=True)


def _change_counter(tex: Machine, token: Token) -> None:
    name = _counter(tex)
    value = 1 if "step" in token.text else evaluated(tex, tex.stream.argument())
    if token.text != "\\setcounter":
        value = _combined(_register(tex, name), operator.add, value)
    if name in tex.macros:  # LaTeX's own counters change out of our sight
        _store(tex, name, value, token, everywhere=True)


def set_register(tex: Machine, token: Token) -> None:
    """`\\total=3`, or the register as a constant."""
    if tex.stream.take("=") or re.fullmatch(r"[-0-9]", tex.stream.peek()):
        _store(tex, token.text, number(tex), token)
    elif not tex.in_preamble:
        tex.stream.push([token.saying(frozen(token.text))])


def _constant(tex: Machine, token: Token) -> None:
    name = joined(tex.stream.argument())
    tex.stream.take("=")
    _store(tex, name, number(tex), token)


def _arithmetic(tex: Machine, token: Token) -> None:
    name = joined(tex.stream.argument())
    name = _counter(tex) if name == "\\value" else name
    if name not in tex.macros or tex.macros[name].kind != "register":
        tex.prefixes.clear()
        return
    tex.stream.take("by")
    how = {"\\advance": operator.add, "\\multiply": operator.mul}.get(token.text)
    _store(tex, name, _combined(_register(tex, name), how, number(tex)) if how else None, token)


def _print(tex: Machine, token: Token) -> None:
    value = _register(tex, _counter(tex)) if token.text == "\\arabic" else number(tex)
    unknown = token._replace(text="\\unknown", doubt=undecided(token))
    tex.stream.push([unknown] if value is None else [token.saying(digit) for digit in str(value)])


EXPANDABLE: dict[str, Handler] = dict.fromkeys(("\\the", "\\number", "\\arabic"), _print)
EXECUTABLE: dict[str, Handler] = {
    "\\newcounter": _new_counter,
    "\\newcount": lambda tex, token: _store(tex, joined(tex.stream.argument()), 0, token, everywhere=True),
    "\\chardef": _constant,
    **dict.fromkeys(("\\setcounter", "\\addtocounter", "\\stepcounter", "\\refstepcounter"), _change_counter),
    **dict.fromkeys(("\\advance", "\\multiply", "\\divide"), _arithmetic),
}
