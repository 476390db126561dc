"""Running text as sentences of words, in which a formula or a display is one word."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....language.errors import Place
from ...syntax import Syntax

FORMULA, DISPLAY, REFERENCE, PARAGRAPH = "$", "$$", "@", "¶"
MAX_WORDS = 400  # a longer sentence is cut, and the cut is a word that no rule reads
_ABBREVIATIONS = re.compile(r"(?:[a-z]\.)+[a-z]s?|eqs?|eqn|cf|resp|figs?|thm|lem|prop|sec|def|al|vs|viz|pp|wlog|iid")
_OPENINGS = frozenset(
    [
        "the",
        "then",
        "let",
        "we",
        "for",
        "if",
        "suppose",
        "assume",
        "by",
        "hence",
        "thus",
        "this",
        "it",
        "in",
        "so",
        "since",
        "fix",
        "define",
        "now",
    ]
)
_SPELLINGS = {"a.s": "almost-surely", "s.t": "such-that", "w.p": "with-probability", "r.v": "random-variable"}
_SPELLINGS |= {"r.v.s": "random-variables", "r.vs": "random-variables", "wlog": "without-loss-of-generality"}
_SPELLINGS |= {"w.l.o.g": _SPELLINGS["wlog"], "w.r.t": "with-respect-to", "i.e": "that-is", "e.g": "for-example"}
_PREFIXES = ("non", "sub", "semi")


class Word(NamedTuple):
    text: str  # in lower case
    written: str = ""
    place: Place = Place()
    formula: Syntax | None = None
    doubt: str = ""  # why it is not known whether TeX prints it
    noted: frozenset[str] = frozenset()  # of the space for a footnote: the names that it may restrict


def quote(words: Sequence[Word]) -> str:
    text = " ".join("..." if word.text == DISPLAY else word.written for word in words if word.written)
    return re.sub(r" (?=[,;:)]|-\w)|(?<=\() ", "", text).strip(" ,;:")


def sentences(pieces: Sequence[Word]) -> Iterator[list[Word]]:
    """`pieces` are as TeX gives them: runs of letters, single marks, spaces, formulas and displays."""
    words, sentence = list(_joined(pieces)), list[Word]()
    for position, word in enumerate(words):
        following = next((each for each in words[position + 1 : position + 4] if each.text != PARAGRAPH), Word(""))
        is_capital = following.written[:1].isupper()
        if word.text == PARAGRAPH:
            ends = following.text != DISPLAY and not (sentence and sentence[-1].text == DISPLAY and not is_capital)
        elif word.text == "…":  # an abbreviation's full stop
            ends = is_capital and following.text in _OPENINGS
        elif not (ends := word.text in (".", "!")):
            sentence.append(word)
            ends = word.text == "?" or (word.text == DISPLAY and (is_capital or word.written.endswith(".")))
        if ends and following.text in ("here", "where") and sentence and sentence[-1].text == DISPLAY:
            ends = False  # it explains the display
        if sentence and (ends or len(sentence) >= MAX_WORDS):
            yield sentence if ends else [*sentence, Word("?")]
            sentence = [] if ends else [Word("?")]
    if sentence:
        yield sentence


def _joined(pieces: Sequence[Word]) -> Iterator[Word]:
    position, prefix = 0, ""
    while position < len(pieces):
        first, end = pieces[position], position + 1
        follows_formula = first.text == "-" and position > 0 and pieces[position - 1].text == FORMULA
        if not first.text.isalnum() and not (follows_formula and _at(pieces, end).isalpha()):
            is_dash = first.text == "-" and _at(pieces, end) == "-"
            yield from [first._replace(text=",")] if is_dash else [] if first.text in (" ", "-", "'") else [first]
            position = end
            continue
        while (text := _at(pieces, end)).isalnum() or _is_inside(text, pieces[end - 1].text, _at(pieces, end + 1)):
            end += 1
        written = "".join(piece.written for piece in pieces[position:end])
        doubt = next((piece.doubt for piece in pieces[position:end] if piece.doubt), "")
        text = prefix + "-" * (position > 0 and pieces[position - 1].text == FORMULA and not follows_formula)
        text += written.lower().removesuffix("'s")
        position, prefix = end, text if text == "non" else ""
        is_short = _at(pieces, end) == "." and _ABBREVIATIONS.fullmatch(text)
        if text in _SPELLINGS:
            parts = _SPELLINGS[text].split("-")
        else:
            text = re.sub(rf"^({'|'.join(_PREFIXES)})-", r"\1", text if text[0].isdecimal() else text.replace(".", ""))
            parts = [""] if prefix else [text]
        if not prefix:
            written = "non " * (text.startswith("non") and not written.lower().startswith("non")) + written
            yield Word(parts[0], written + "." * bool(is_short), first.place, None, doubt)
            yield from (Word(part, "", first.place) for part in parts[1:])
        if is_short:
            position += 1
            yield Word("…")


def _at(pieces: Sequence[Word], position: int) -> str:
    return pieces[position].text if position < len(pieces) else ""


def _is_inside(mark: str, before: str, after: str) -> bool:
    """A hyphen, an apostrophe or the point of `i.i.d` and `0.9`."""
    if mark == ".":
        return len(before) == 1 and after.isalnum() and (len(after) == 1 or after == "vs")
    return (mark in ("-", "'") and after.isalnum()) or (mark == after == "-" and before != "-")
