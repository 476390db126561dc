"""An inline formula as words of its sentence."""

from ....language.errors import InputError
from ...syntax import Syntax
from ..syntax.cleaning import clean
from ..syntax.formulas import parse_formula, unparse
from ..syntax.names import letter_name
from ..syntax.quantifiers import quantified_parts
from ..tex.tokens import Token, doubt_of, joined
from .words import FORMULA, Word


def inline_words(opener: Token, inside: list[Token]) -> list[Word]:
    """One word as a rule. `\\forall` is "for all", and a full stop or a comma at the end is the sentence's."""
    place, doubt = opener.place, doubt_of(inside)
    ending = [Word(mark, mark, place) for mark in [_last_mark(inside)] if mark]

    def said(tokens: list[Token]) -> list[Word]:
        formulas = [parse_formula(tokens)] if tokens else []
        return [Word(FORMULA, f"${unparse(each)}$", each.place, each, doubt) for each in formulas]

    def plain(*texts: str) -> list[Word]:
        return [Word(text, text, place) for each in texts for text in (" ", each, " ")]

    try:
        cleaned = clean(inside)
        cleaned = cleaned[: len(cleaned) - bool(_last_mark(cleaned))]
        if parts := quantified_parts(cleaned):
            before, ranges, after = map(said, parts)
            return [*before, *plain("for", "all"), *ranges, *plain(*"," * bool(after)), *after, *ending]
        formula = parse_formula(cleaned)
    except InputError:
        letters = (Syntax("symbol", (), token.text, token.place) for token in inside if letter_name(token.text))
        formula = Syntax("other", tuple(letters), "", place)
    return [Word(FORMULA, f"${joined(inside)}$", place, formula, doubt), *ending]


def _last_mark(tokens: list[Token]) -> str:
    """The sentence's full stop or comma, where it stands inside the formula."""
    last = next((token.text for token in reversed(tokens) if token.text != " "), "")
    is_alone = [token.text for token in tokens[-2:-1]] not in (["."], ["\\right"])
    return last if last in (".", ",") and is_alone else ""
