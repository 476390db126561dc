"""The names that `\\underbrace{...}_{=: A}` gives to parts of a display."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ....language.errors import InputError
from ...syntax import Syntax
from ..tex.symbols import DEFINING
from ..tex.tokens import Stream, Token
from .cleaning import BRACES, clean
from .formulas import parse_formula
from .hypotheses import definition_pattern
from .names import is_symbol, mentions, name_of


class Braced(NamedTuple):
    target: Syntax
    body: Syntax
    is_told: bool  # its sign makes it a definition; a bare label may be a count or a remark


def braced_parts(tokens: list[Token]) -> Iterator[Braced]:
    for at, token in enumerate(tokens):
        if token.text in BRACES:
            stream = Stream(tokens[at + 1 :])
            with suppress(InputError):
                inside = clean(stream.argument())
                label = clean(stream.argument()) if stream.take("_") or stream.take("^") else []
                sign = label.pop(0).text if label and label[0].text in ("=", *DEFINING) else ""
                target, body = parse_formula(label, token.place).bare, parse_formula(inside, token.place)
                key = name_of(definition_pattern(target)[0])
                is_value = body.kind not in ("compare", "other") and body.text[:2] != "  "
                is_counted = any(is_symbol(part, "\\dots") for part in body.walk())
                if key and key not in mentions(body) and is_value and (sign or not is_counted):
                    yield Braced(target, body, sign in DEFINING)
