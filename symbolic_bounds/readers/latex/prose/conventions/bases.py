"""The convention clause: "logarithms are to base 2", "we work in nats"."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..vocabulary import Phrases, phrases, words
from ..words import FORMULA, Word

_LOG = "log"  # the word, or the sign alone
_IN_A_FORMULA = "$log"
_TYPOGRAPHY = re.compile(r"\\(?:emph|text\w*|mathrm|operatorname|mathop)\b|[${}\s]")
_SIGN = re.compile(r"\\(log|ln|log_\d+)(?:\(?(?:\\cdot|[a-z])\)?)?")
_NUMERAL = re.compile(r"[2-9]|[1-9]\d{1,3}")
_NAMED = Phrases({"natural, ln": "e", "binary": "2"})
_NUMBERS = {"e": "e", "two": "2", "ten": "10"}
_UNITS = Phrases({"in bits": "2", "in nats": "e"})
_FILLERS = words(
    ", always all taken understood assumed computed to be the a in of with respect for log function here below "
    "throughout this paper work article note notes"
)
_IS = words("is are be has have denote denotes mean means stand stands refer refers for the")
_USING = phrases("use|using|take, work with")
_BEFORE_UNIT = words("measure measured expressed given are is work both all always")
_HEDGES = words("if when whenever not never or either would were instance sometimes except often usually some other")
_HEDGES |= words("others unless")
_PROVISOS = words("otherwise specified stated noted")  # "unless stated otherwise" is no hedge
_PARTS = words("section subsection chapter appendix proof example case")
_OF_A_BASE = phrases("base|bases, binary|common|decimal log, not the? natural")


class BaseSaid(NamedTuple):
    logarithms: tuple[str, ...] = ()  # each base is `e` or a whole number
    units: tuple[str, ...] = ()  # of entropies and divergences
    mentioned: tuple[str, ...] = ()  # in words that state none for certain
    is_of_a_part: bool = False  # so the rest of the document may have the usual base


def bases_in(sentence: Sequence[Word]) -> Iterator[BaseSaid]:
    if any("log" in word.written or word.text in ("bits", "nats") or word.text[:3] == _LOG for word in sentence):
        texts = [text for word in sentence for text in _texts(word)]
        clauses = ([*group] for is_mark, group in groupby(texts, ";".__eq__) if not is_mark)
        yield from filter(None, map(_said, clauses))


def _texts(word: Word) -> list[str]:
    if word.text != FORMULA:
        return [_LOG if each in ("logarithm", "logarithms", "logs") else each for each in word.text.split("-") if each]
    written = _TYPOGRAPHY.sub("", word.written).rstrip(".,")
    if all(signs := [_SIGN.fullmatch(each) for each in re.split(r":?=|\\equiv", written)]):
        return " is ".join(each[1] for each in signs if each).split()
    return [written if written == "e" or written.isdecimal() else _IN_A_FORMULA if "\\log" in written else FORMULA]


def _number(texts: list[str], at: int) -> str:
    text = "".join(texts[at : at + 1])
    return _NUMBERS.get(text) or text * bool(_NUMERAL.fullmatch(text))


def _base(texts: list[str], at: int) -> tuple[str, int] | None:
    """ "natural", "base 2" or `\\log_2`, and where it ends."""
    text = "".join(texts[at : at + 1])
    if text == "base":
        at += 1 + (texts[at + 1 : at + 2] == ["of"])
        return (number, at + 1) if (number := _number(texts, at)) else None
    if text.startswith("log_"):
        return text[4:], at + 1
    return None if texts[at + 1 : at + 2] in (["number"], ["numbers"]) else _NAMED.at(texts, at)


def _after_fillers(texts: list[str], at: int) -> int:
    return next((n for n in range(at, len(texts)) if texts[n] not in _FILLERS), len(texts))


def _stated(texts: list[str], at: int) -> str:
    """The base, if a statement of it starts here."""
    if texts[at] == _LOG:  # "logarithms are taken to base 2"
        verb = _after_fillers(texts, at + 1)
        end = _after_fillers(texts, verb + 1) if _IS.intersection(texts[verb : verb + 1]) else verb
        found = _base(texts, end) if _IS.intersection(texts[at + 1 : end]) else None
        return found[0] if found else ""
    if using := _USING.at(texts, at):  # "we use natural logarithms"
        found = _base(texts, _after_fillers(texts, using[1]))
        return found[0] if found and _LOG in texts[found[1] : _after_fillers(texts, found[1])] else ""
    verb = _after_fillers(texts, at + 1)  # "the base of the logarithm is 2"
    is_of_logs = texts[at : at + 2] == ["base", "of"] and _LOG in texts[at:verb] and texts[verb : verb + 1] == ["is"]
    return _number(texts, _after_fillers(texts, verb + 1)) if is_of_logs else ""


def _is_hedged(texts: list[str]) -> bool:
    excused = (
        n
        for at, text in enumerate(texts)
        if (text in ("unless", "except") or texts[at : at + 2] == ["if", "not"]) and _PROVISOS & {*texts[at : at + 6]}
        for n in (at, at + 1)
    )
    return bool({at for at, text in enumerate(texts) if text in _HEDGES}.difference(excused))


def _said(texts: list[str]) -> BaseSaid | None:
    places = range(len(texts))
    stated = tuple(dict.fromkeys(filter(None, (_stated(texts, at) for at in places))))
    counted = (_UNITS.at(texts, at) for at in places if at == 0 or texts[at - 1] in _BEFORE_UNIT)
    units = tuple(found[0] for found in counted if found)
    mentioned = tuple(found[0] for at in places if (found := _base(texts, at)))
    if stated or units:
        if _is_hedged(texts):
            return BaseSaid(mentioned=(*stated, *units, *mentioned))
        return BaseSaid(stated, units, (), not _PARTS.isdisjoint(texts))
    words_only = [text for at, text in enumerate(texts) if texts[at : at + 2] != ["base", "case"]]
    is_spoken_of = {_LOG, _IN_A_FORMULA} & {*texts} and _OF_A_BASE.among(words_only)
    return BaseSaid(mentioned=("2", *mentioned)) if is_spoken_of else None
