"""A sample that a sentence brings in by the way: "the learner receives an i.i.d. sample $S = \\dots$ and outputs"."""

from __future__ import annotations

from itertools import pairwise

from ..syntax.names import name_of
from . import vocabulary as known
from .clauses import Clause, Cue, Role, Span
from .nouns import Item
from .statements import Parser
from .words import DISPLAY, FORMULA, Word

_SIGNS = known.words("iid independent independently ghost")
_MARKS = ("iid", "drawn", "ghost")
_NEW = known.words("a an any")
_GETTING = known.words(
    "observe observes receive receives draw draws given collect collects see sees over of to on from using"
)
_UNSURE = known.words(
    "conditionally conditioned conditional or either approximately asymptotically nearly pairwise if when whenever "
    "provided case usually typically often"
)
_GOES_ON = known.words("which whose that such where with satisfying each all")
_LONGEST = 6  # words before the formula


def _phrase(words: list[Word], at: int) -> tuple[int, int, Item] | None:
    """Where the noun phrase around a formula starts and ends, if it is a sample."""
    parser = Parser(words)
    for start in range(at, max(at - _LONGEST, 0) - 1, -1):
        if parser.texts[start] not in known.DETERMINERS and not (start and parser.texts[start - 1] in _GETTING):
            continue
        parser.back(start)
        if (item := parser.item()) is not None and parser.at == at + 1:
            parser.tails(item.description)
            if any(each.callee in _MARKS for each in item.said().statements):
                return start, parser.at, item
    return None


def hoisted(words: list[Word], clauses: list[Clause]) -> tuple[Clause, list[Word]] | None:
    """A clause for such a sample, and the sentence without it."""
    texts = [word.text for word in words]
    if _SIGNS.isdisjoint(texts) and not any("\\sim" in word.written for word in words):
        return None
    is_given = any(a.text == "given" and b.formula and name_of(b.formula) for a, b in pairwise(words))
    if is_given or not _UNSURE.isdisjoint(texts) or not known.NEGATIONS.isdisjoint(texts):
        return None
    if known.EXAMPLES.among(texts) or known.ASIDES.among(texts) or any(text.endswith("n't") for text in texts):
        return None
    for host in (each for each in clauses if not each.is_read and not each.cue.is_condition):
        places = (at for at, word in enumerate(words) if word.text == FORMULA and any(word is x for x in host.words))
        for start, end, item in filter(None, (_phrase(words, at) for at in places)):
            if DISPLAY in texts[:start] or any(each.role == Role.ASSUME for each in clauses):
                return None
            said, rest = item.said(), [text for text in texts[end : end + 2] if text != ","]
            is_closed = texts[end : end + 1] in ([], [","], ["and"], ["to"], ["we"], [":"], [DISPLAY])
            said.vague.update(said.subjects if not is_closed or not _GOES_ON.isdisjoint(rest[:1]) else ())
            is_new = texts[start] in _NEW or texts[start] not in known.DETERMINERS
            role = Role.DECLARE if is_new else Role.DESCRIBE
            own = Clause(role, words[start:end], said, Cue(role), Span.SCOPE)
            return own, [*words[:start], Word("sample", "sample", words[start].place), *words[end:]]
    return None
