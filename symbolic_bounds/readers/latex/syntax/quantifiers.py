"""`\\forall` in an inline formula, as the words that it stands for."""

from ..tex.symbols import RELATIONS
from ..tex.tokens import Token
from .displays import nesting
from .names import letter_name

_MARKS = (",", ":", "\\quad")


def _trimmed(tokens: list[Token]) -> list[Token]:
    kept = [at for at, token in enumerate(tokens) if token.text not in _MARKS]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


def _pieces(tokens: list[Token]) -> list[list[Token]]:
    """Parted after each mark outside all brackets."""
    pieces, depth = [list[Token]()], 0
    for token in tokens:
        pieces[-1].append(token)
        depth += nesting(token.text)
        pieces += [[]] * (depth == 0 and token.text in _MARKS)
    return [each for each in pieces if _trimmed(each)]


def _is_range(piece: list[Token]) -> bool:
    """`t`, `t > 0` or `0 < t < 1`; or the rest of `t = 1, \\dots, n`."""
    texts = [token.text for token in _trimmed(piece)]
    is_between = len(texts) > 2 and texts[0].isdecimal() and texts[1] in RELATIONS and bool(letter_name(texts[2]))
    return len(texts) == 1 or is_between or (bool(letter_name(texts[0])) and texts[1] in RELATIONS)


def quantified_parts(cleaned: list[Token]) -> tuple[list[Token], list[Token], list[Token]] | None:
    """What stands before `\\forall`, its ranges, and the statement after those. None if that is not plain."""
    places = [at for at, token in enumerate(cleaned) if token.text == "\\forall"]
    if len(places) != 1 or sum(nesting(token.text) for token in cleaned[: places[0]]) != 0:
        return None
    before, pieces = _trimmed(cleaned[: places[0]]), _pieces(cleaned[places[0] + 1 :])
    is_closed = bool(pieces[1:]) and (pieces[-2][-1].text == ":" or not _is_range(pieces[-1]))
    ranges, after = (pieces[:-1], _trimmed(pieces[-1])) if is_closed else (pieces, [])
    if not ranges or not all(map(_is_range, ranges)) or (before and after):
        return None
    bound = {each[0].text for each in ranges[:-1] if len(_trimmed(each)) == 1}
    if not after and bound & {token.text for token in ranges[-1]}:  # `\forall x, x > 0` says something of x
        return None
    return before, _trimmed([token for each in ranges for token in each]), after
