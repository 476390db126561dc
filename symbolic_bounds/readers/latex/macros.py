"""An author's macros: how they are defined, and what a use of one turns into."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from .tokens import Stream, Token, joined, tokenize


class Parameter(NamedTuple):
    """`kind` is m (mandatory), o (optional), s (a star), u (up to `delimiter`) or l (`delimiter` itself, no value)."""

    kind: str
    default: tuple[str, ...] = ()
    delimiter: str = ""


MANDATORY = Parameter("m")
NO_VALUE = "\\NoValue"


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()

    def expand(self, use: Token, stream: Stream) -> list[Token]:
        """The body stands at the place of the use; the arguments keep their own places."""
        values: list[list[Token]] = []
        for kind, default, delimiter in self.parameters:
            if kind == "l":
                stream.take(delimiter)
            elif kind == "s":
                values.append([use.saying("\\BooleanTrue" if stream.take("*") else "\\BooleanFalse")])
            elif kind == "o":
                written = stream.optional()
                values.append([use.saying(text) for text in default] if written is None else written)
            else:
                values.append(stream.until(delimiter) if kind == "u" else stream.argument())
        result: list[Token] = []
        for text in self.body:
            if text[0] != "#" or len(text) == 1:
                result.append(use.saying(text))
            elif text[1] == "#":
                result.append(use.saying(text[1:]))
            elif int(text[1]) <= len(values):
                result += values[int(text[1]) - 1]
        return result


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
    name, parameters = _name(stream), latex_parameters(stream)
    return name, Macro(texts(stream.argument()), parameters)


def _primitive(stream: Stream) -> tuple[str, Macro | None]:
    name = joined(stream.argument())
    parameters: list[Parameter] = []
    for token in stream:
        if token.text == "{":
            break
        if token.text[0] == "#":
            parameters.append(MANDATORY)
        elif token.text[0] in " %":
            continue
        elif parameters and parameters[-1] is MANDATORY:
            parameters[-1] = Parameter("u", delimiter=token.text)
        else:
            parameters.append(Parameter("l", delimiter=token.text))
    return name, Macro(texts(stream.until("}")), tuple(parameters))


def _operator(stream: Stream) -> tuple[str, Macro | None]:
    return _name(stream), Macro(("\\operatorname", "{", *texts(stream.argument()), "}"))


def _paired_delimiter(stream: Stream, *, has_body: bool = False) -> tuple[str, Macro | None]:
    name = _name(stream)
    parameters = latex_parameters(stream) if has_body else (MANDATORY,)
    left, right = texts(stream.argument()), texts(stream.argument())
    inside = texts(stream.argument()) if has_body else ("#1",)
    shifted = (f"#{int(text[1]) + 2}" if re.fullmatch("#[1-7]", text) else text for text in inside)
    return name, Macro(("\\left", *left, *shifted, "\\right", *right), (Parameter("s"), Parameter("o"), *parameters))


def _document_command(stream: Stream) -> tuple[str, Macro | None]:
    name, specification, body = _name(stream), Stream(stream.argument()), texts(stream.argument())
    parameters = []
    while letter := joined(specification.argument()):
        if letter in ("m", "s"):
            parameters.append(Parameter(letter))
        elif letter in ("o", "O"):
            parameters.append(Parameter("o", texts(specification.argument()) if letter == "O" else (NO_VALUE,)))
        elif letter not in ("+", "!"):
            return name, None
    return name, Macro(body, tuple(parameters))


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
    "\\dv": ("mm", r"\frac{d #1}{d #2}"),
    "\\pdv": ("omm", r"\frac{\partial^{#1} #2}{\partial #3}"),
    "\\diffp": ("omm", r"\frac{\partial^{#1} #2}{\partial #3}"),
    "\\dd": ("", r"\mathrm{d}"),
    "\\qty": ("", ""),
    "\\texorpdfstring": ("mm", "#1"),
    "\\xspace": ("", ""),
}


def package_macros() -> dict[str, Macro]:
    return {
        name: Macro(texts(tokenize(body)), tuple(map(Parameter, kinds)))
        for name, (kinds, body) in _PACKAGE_MACROS.items()
    }


def frozen(command: str) -> str:
    """The command with its built-in meaning, whatever it is later redefined as."""
    return command + "\0"
