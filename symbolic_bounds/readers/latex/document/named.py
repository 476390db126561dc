"""Properties to which the text gives a name, spelt out where a later "let" uses one."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ....language.errors import Place
from ...syntax import Syntax
from ..prose import vocabulary as known
from ..prose.clauses import SUPPOSING
from ..prose.sentences import is_hedged, read_sentence
from ..prose.subjects import listing
from ..prose.words import DISPLAY, FORMULA, Word
from ..syntax.names import free_names, mentions, name_of
from .scopes import Context

_SUBJECT = known.phrases(
    "a|an map|mapping|function|operator|matrix|vector $ is called, "
    "a|an map|mapping|function|operator|matrix|vector $ is said to be, "
    "we say that? a|an map|mapping|function|operator|matrix|vector $ is, "
    "we call a|an map|mapping|function|operator|matrix|vector $"
)
_USE = known.phrases("let $ be")
_BUILT_IN = ("-smooth", "-lipschitz", "-strongly", "-subgaussian")


@dataclass
class Property:
    subject: Word  # with its sort
    key: str
    parameter: str
    conditions: list[list[Word]]
    sentence: list[Word]
    is_whole: bool = True  # no sentence goes on about it

    def spans(self, place: Place) -> bool:
        first, last = self.sentence[0].place, self.sentence[-1].place
        return place.file == first.file and first.line <= place.line <= last.line


def _name_at(words: list[Word], at: int) -> tuple[tuple[str, ...], Syntax | None, int]:
    """The words of "a $c$-compressor", its parameter, and where it ends."""
    texts = [*(word.text for word in words), "", ""]
    at += texts[at] in ("a", "an")
    parameter = words[at].formula if texts[at] == FORMULA and texts[at + 1].startswith("-") else None
    end = start = at + (parameter is not None)
    while texts[end][-1:].isalpha() and texts[end] not in known.CLOSED:
        end += 1
    return tuple(texts[start:end]), parameter, end


def _supposing(condition: list[Word]) -> list[Word]:
    return [*(Word(text, "", condition[0].place) for text in ("suppose", "further", "that")), *condition]


def _renamed(formula: Syntax, names: dict[str, Syntax]) -> Syntax:
    if names.keys().isdisjoint(mentions(formula)):
        return formula
    return names.get(name_of(formula)) or replace(formula, parts=tuple(_renamed(each, names) for each in formula.parts))


def _defined(words: list[Word], subject: Word, parameter: Syntax | None, rest: list[Word]) -> Property | None:
    """None unless its conditions are read in full, and speak of no name but its own."""
    texts, conditions = [word.text for word in rest], list[list[Word]]()
    if texts[:4] == [",", "for", FORMULA, ","]:
        conditions, rest, texts = [rest[2:3]], rest[4:], texts[4:]
    listed = listing(subject.formula) if subject.formula else None
    if texts[:1] != ["if"] or not rest[1:] or DISPLAY in texts or is_hedged(texts) or listed is None:
        return None
    if len(listed.said.subjects) != 1 or listed.said.vague or not listed.said.statements:
        return None
    (key,), value = listed.said.subjects, name_of(parameter) if parameter else ""
    conditions.append(rest[1:])
    clauses = [clause for each in conditions for clause in read_sentence(_supposing(each))]
    bound = {name for each in clauses if each.cue.kind == "every" for name in each.said.subjects}
    is_read = all(each.is_read and each.role in SUPPOSING and not each.said.vague for each in clauses)
    used = {name for each in clauses for formula in each.formulas for name in free_names(formula)}
    is_closed = used <= {key, value, *bound} and (parameter is None or bool(value))
    return Property(subject, key, value, conditions, words) if is_read and is_closed else None


class NamedProperties:
    def __init__(self) -> None:
        self._known: dict[tuple[str, ...], Property | None] = {}
        self._last: Property | None = None  # what the sentence before defined

    def pause(self) -> None:
        self._last = None

    def spelt_out(self, words: list[Word], context: Context) -> list[list[Word]]:
        """The sentence, and after it the suppositions that its named property stands for."""
        texts, last, self._last = [word.text for word in words], self._last, None
        if _USE.at(texts, 0) and (found := self._used(words, context)):
            return found
        if last:
            last.is_whole = False
        if match := _SUBJECT.at(texts, 0):
            name, parameter, end = _name_at(words, match[1])
            if name and name[0] not in _BUILT_IN and not known.ADJECTIVES.among(name):
                self._last = self._known[name] = _defined(words, words[texts.index(FORMULA)], parameter, words[end:])
        return [words]

    def _used(self, words: list[Word], context: Context) -> list[list[Word]]:
        (name, parameter, end), subject, texts = _name_at(words, 3), words[1].formula, [word.text for word in words]
        found = self._known.get(name)
        is_ended = texts[end : end + 2] in ([], [",", FORMULA], [",", "and"], [",", "let"], ["and", "let"])
        if found is None or subject is None or not is_ended or DISPLAY in texts or is_hedged(texts):
            return []
        names = {found.key: subject} | ({found.parameter: parameter} if parameter else {})
        stated = [found.subject, *(word for each in found.conditions for word in each)]
        others = mentions(*(word.formula for word in stated if word.formula)) - names.keys()
        keys = {name_of(each) for each in names.values()}
        if bool(parameter) != bool(found.parameter) or "" in keys or len(keys) < len(names) or keys & others:
            return []

        def here(word: Word) -> Word:
            return word._replace(formula=word.formula and _renamed(word.formula, names))

        if (place := context.name(found.parameter).unread) and found.spans(place):
            context.note(found.parameter, unread=None)
        said = [_supposing([*map(here, each)]) for each in found.conditions]
        unread = [] if found.is_whole else [_supposing(words[1:end])]
        return [[words[0], words[1]._replace(formula=here(found.subject).formula), *words[end:]], *said, *unread]
