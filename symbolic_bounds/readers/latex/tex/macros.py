"""An author's macros: how they are defined, and what a use of one turns into."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from .tokens import END_OF_FILE, Stream, Token, is_command, joined, swallows_space, tokenize


class Parameter(NamedTuple):
    """`kind` is m (mandatory), o (optional), g (optional, in braces), s (a star), u (up to `delimiter`) or l
    (`delimiter` itself, no value).
    """

    kind: str
    default: tuple[str, ...] = ()
    delimiter: str = ""


MANDATORY = Parameter("m")
NO_VALUE = "\\NoValue"


@dataclass(frozen=True)
class Macro:
    """The meaning of a command.

    An alias has a built-in command or a character as its body, and a register its value. A `package` macro is one
    that we supply, and an `opaque` one is defined in a way that is not understood.
    """

    body: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    kind: Literal["macro", "robust", "package", "alias", "register", "opaque"] = "macro"
    is_long: bool = False
    doubt: str = ""

    @cached_property
    def internals(self) -> frozenset[str]:
        return frozenset(text for text in self.body if "@" in text and is_command(text) and text != "\\@")

    def expand(self, use: Token, stream: Stream) -> list[Token]:
        """The body stands at the place of the use; the arguments keep their own places."""
        values: list[list[Token]] = []
        for kind, default, delimiter in self.parameters:
            if kind == "l":
                stream.take(delimiter)
            elif kind == "s":
                values.append([use.saying("\\BooleanTrue" if stream.take(delimiter or "*") else "\\BooleanFalse")])
            elif kind == "o":
                written = stream.optional()
                values.append([use.saying(text) for text in default] if written is None else _unwrapped(written))
            elif kind == "g":
                values.append(stream.argument() if stream.peek() == "{" else [use.saying(NO_VALUE)])
            else:
                values.append(_unwrapped(stream.until(delimiter)) if kind == "u" else stream.argument())
        result: list[Token] = []
        for text in self.body:
            if text[0] != "#" or len(text) == 1:
                result.append(use.saying(text))
            elif text[1] == "#":
                result.append(use.saying(text[1:]))
            elif int(text[1]) <= len(values):
                result += values[int(text[1]) - 1]
        return result


def _unwrapped(value: list[Token]) -> list[Token]:
    """TeX drops the braces of a delimited argument that is one group."""
    if not value or value[0].text != "{":
        return value
    stream = Stream(value)
    inside = stream.argument()
    return value if stream.waiting else inside


def frozen(command: str) -> str:
    """The command with its built-in meaning, whatever it is later redefined as."""
    return command + "\0" if is_command(command) else command


def alias(command: str) -> Macro:
    return Macro((frozen(command),), kind="alias")


def spelling(body: tuple[str, ...]) -> tuple[str, ...]:
    """The tokens as TeX has them: single letters, and no space after a command."""
    kept = (text for before, text in zip(("", *body), body, strict=False) if text != " " or not swallows_space(before))
    return tuple(part for text in kept for part in ((text,) if is_command(text) else text))


def texts(tokens: list[Token] | None) -> tuple[str, ...]:
    return tuple(token.text for token in tokens or () if token.text[0] != "%")


def _name(stream: Stream) -> str:
    stream.take("*")
    return joined(stream.argument())


def latex_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """`[2][default]`."""
    count = joined(stream.optional() or [])
    parameters = [MANDATORY] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if parameters and (default := stream.optional()) is not None:
        parameters[0] = Parameter("o", texts(default))
    return tuple(parameters)


def _new_command(stream: Stream) -> tuple[str, Macro | None]:
    is_long = not stream.take("*")
    name, parameters = _name(stream), latex_parameters(stream)
    return name, Macro(texts(stream.argument()), parameters, is_long=is_long)


def _primitive(stream: Stream) -> tuple[str, Macro | None]:
    name = joined(stream.argument())
    parameters: list[Parameter] = []
    for token in stream:
        if token.text == "{":
            break
        if token.text in ("}", END_OF_FILE) or len(parameters) > 100:
            stream.push([token])
            return name, None
        if token.text[0] == "#" and len(token.text) > 1:
            parameters.append(MANDATORY)
        elif token.text[0] == "%" or (token.text == " " and parameters[-1:] != [MANDATORY]):
            continue
        elif parameters and parameters[-1] is MANDATORY:
            parameters[-1] = Parameter("u", delimiter=token.text)
        else:
            parameters.append(Parameter("l", delimiter=token.text))
    body = texts(stream.until("}"))
    return name, None if any(each.delimiter == "#" for each in parameters) else Macro(body, tuple(parameters))


def _operator(stream: Stream) -> tuple[str, Macro | None]:
    return _name(stream), Macro(("\\operatorname", "{", *texts(stream.argument()), "}"))


def _paired_delimiter(stream: Stream, *, has_body: bool = False) -> tuple[str, Macro | None]:
    name = _name(stream)
    parameters = latex_parameters(stream) if has_body else (MANDATORY,)
    left, right = texts(stream.argument()), texts(stream.argument())
    inside = texts(stream.argument()) if has_body else ("#1",)
    shifted = (f"#{int(text[1]) + 2}" if re.fullmatch("#[1-7]", text) else text for text in inside)
    return name, Macro(("\\left", *left, *shifted, "\\right", *right), (Parameter("s"), Parameter("o"), *parameters))


def document_parameters(written: list[Token]) -> tuple[Parameter, ...] | None:
    """`s o m`, as `\\NewDocumentCommand` has them."""
    specification, parameters = Stream(written), []
    while letter := joined(specification.argument()):
        if letter in ("m", "s"):
            parameters.append(Parameter(letter))
        elif letter == "t":
            parameters.append(Parameter("s", delimiter=joined(specification.argument())))
        elif letter in ("o", "O"):
            parameters.append(Parameter("o", texts(specification.argument()) if letter == "O" else (NO_VALUE,)))
        elif letter not in ("+", "!"):
            return None
    return tuple(parameters)


def _document_command(stream: Stream) -> tuple[str, Macro | None]:
    name, parameters, body = _name(stream), document_parameters(stream.argument()), texts(stream.argument())
    return name, None if parameters is None else Macro(body, parameters, "robust")


# Each takes a definition off the stream. None stands for one that is not understood.
DEFINERS: dict[str, Callable[[Stream], tuple[str, Macro | None]]] = {
    **dict.fromkeys(("\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand"), _new_command),
    **dict.fromkeys(("\\newrobustcmd", "\\renewrobustcmd"), _new_command),
    **dict.fromkeys(("\\def", "\\gdef", "\\edef", "\\xdef"), _primitive),
    **{f"\\{verb}DocumentCommand": _document_command for verb in ("New", "Renew", "Provide", "Declare")},
    "\\DeclareMathOperator": _operator,
    "\\DeclarePairedDelimiter": _paired_delimiter,
    "\\DeclarePairedDelimiterX": lambda stream: _paired_delimiter(stream, has_body=True),
}

# What common packages define. An author's own definition replaces any of these.
_PACKAGE_MACROS = {
    "\\abs": ("sm", r"\left|#2\right|"),
    "\\norm": ("sm", r"\left\|#2\right\|"),
    "\\dv": ("mg", r"\IfNoValueTF{#2}{\frac{d}{d #1}}{\frac{d #1}{d #2}}"),
    "\\pdv": ("omm", r"\frac{\partial^{#1} #2}{\partial #3}"),
    "\\diffp": ("omm", r"\frac{\partial^{#1} #2}{\partial #3}"),
    "\\dd": ("", r"\mathrm{d}"),
    "\\qty": ("", ""),
    "\\texorpdfstring": ("mm", "#1"),
    **dict.fromkeys(("\\xspace", "\\empty", "\\@empty", "\\makeatletter", "\\makeatother"), ("", "")),
    **dict.fromkeys(("\\@firstofone", "\\@iden"), ("m", "#1")),
    **dict.fromkeys(("\\@bsphack", "\\@esphack"), ("", "")),
    "\\space": ("", " "),
    "\\@gobble": ("m", ""),
    "\\@gobbletwo": ("mm", ""),
    "\\@firstoftwo": ("mm", "#1"),
    "\\@secondoftwo": ("mm", "#2"),
    "\\@nameuse": ("m", r"\csname#1\endcsname"),
    "\\csuse": ("m", r"\ifcsname#1\endcsname\csname#1\expandafter\endcsname\fi"),
    "\\@namedef": ("m", r"\expandafter\def\csname#1\endcsname"),
    **{
        f"\\cs{verb}": ("m", rf"\expandafter\{verb}\csname#1\endcsname")
        for verb in ("def", "gdef", "edef", "xdef", "let")
    },
    **{f"\\{verb}CommandCopy": ("mm", r"\let#1#2") for verb in ("New", "Renew", "Declare")},
    "\\LetLtxMacro": ("mm", r"\let#1#2"),
    "\\undef": ("m", r"\let#1\undefined"),
    "\\loop": ("u", r"\def\iterate{#1\relax\expandafter\iterate\fi}\iterate"),
    "\\added": ("om", "#2"),
    "\\replaced": ("omm", "#2"),
}


def package_macros() -> dict[str, Macro]:
    return {
        name: Macro(
            texts(tokenize(body)), tuple(Parameter(kind, (), "\\repeat" * (kind == "u")) for kind in kinds), "package"
        )
        for name, (kinds, body) in _PACKAGE_MACROS.items()
    }


def physics_macros() -> dict[str, Macro]:
    """With the physics package `\\sin[2](x)` prints sin²(x), and `\\exp{a + b}` prints its braces."""
    powers = "sin cos tan cot sec csc sinh cosh tanh arctan log ln"
    forms = (
        (powers, Parameter("o", (NO_VALUE,)), r"\IfNoValueF{#1}{^{#1}}"),
        ("exp det Pr", Parameter("g"), r"\IfNoValueF{#1}{\{#1\}}"),
    )
    return {
        f"\\{name}": Macro((frozen(f"\\{name}"), *texts(tokenize(after))), (parameter,), "package")
        for names, parameter, after in forms
        for name in names.split()
    }
