"""A `given` that is written as in a paper: "f is convex", `a_1, \\dots, a_n > 0`, `f : A \\to B`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from ....language.errors import InputError, Place
from ...syntax import Syntax, call, compare, name
from ..prose.clauses import SUPPOSING
from ..prose.sentences import read_sentence
from ..prose.subjects import listing
from ..prose.words import FORMULA, Word, sentences
from ..syntax.hypotheses import CommentReader, Entry, as_hypotheses, map_sort
from ..syntax.names import is_symbol, items, name_of, scripts
from .facts import limits_of, quantified

_COPULA = re.compile(r"(?<![\\\w])(?=(?:is|are|be|has|have) [a-z])")
_MAPPING = re.compile(r"\\to\b|\\rightarrow\b|->|→")
_LIST = re.compile(r"(?:\\[lc]?dots\w?|\.\.\.|…)\s*,\s*[^,{}]*_|\\perp\b")
_OF_PROSE_ONLY = ("decreasing", "lipschitz")  # they need the function's domain


def read_given(reader: CommentReader, text: str, place: Place) -> list[Entry]:
    if _COPULA.search(text):
        return [Entry(each, place) for each in _in_words(reader, text, place)]
    if _MAPPING.search(text) or _LIST.search(text):
        with suppress(InputError):
            parts = items(reader.formula(text, place))
            if all(map(_is_mapping, parts)) or (len(parts) > 1 and _is_mapping(parts[-1])):
                return [Entry(each, place) for each in _mappings(parts)]
            found = listing(reader.formula(text, place))
            if found and found.is_relation and not (found.said.vague or found.law or _MAPPING.search(text)):
                return [Entry(each, place) for each in found.said.statements]
    entries = reader.given(text, place)
    return [Entry(each.formula, place, is_inferred=True) if _is_abstract(each, reader) else each for each in entries]


def _is_abstract(entry: Entry, reader: CommentReader) -> bool:
    """`x \\in \\mathcal{X}`, for a set that no comment declares, says what it would say in the text."""
    where = name_of(entry.formula.parts[1]) if entry.formula.text == "in" else ""
    return where.endswith("_cal") and where.removesuffix("_cal") not in reader.words


def _is_mapping(part: Syntax) -> bool:
    return part.kind == "colon" and bool(name_of(part.parts[0])) and part.parts[1].text == "\\to"


def _mappings(parts: tuple[Syntax, ...]) -> Iterator[Syntax]:
    """`f, g : A \\to B`. Only functions of one real or vector are declared; any other stays an unknown function."""
    waiting: list[Syntax] = []
    for part in parts:
        if not _is_mapping(part):
            if not name_of(part):
                raise part.error("a function's name is expected here")
            waiting.append(part)
            continue
        domain, values = part.parts[1].parts
        point = name("ξ", part.place)
        if sort := map_sort(domain, values):
            names = (name(name_of(each), part.place) for each in (*waiting, part.parts[0]))
            yield from (Syntax("colon", (each, sort), "", part.place) for each in names)
        for written in (*waiting, part.parts[0]) if _is_of_reals(domain) and _is_of_reals(values) else ():
            yield call("function", part.place, name(name_of(written), part.place))
            value, inside = call(name_of(written), part.place, point), name("ζ", part.place)
            for limit in _limits(inside, values):
                claim = Syntax("compare", tuple(value if each == inside else each for each in limit.parts), limit.text)
                yield call("forall", part.place, point, *_limits(point, domain), claim)
        waiting = []


def _is_of_reals(where: Syntax) -> bool:
    base, _, above = scripts(where)
    is_line = is_symbol(base, "\\mathbb{R}") and above.text in ("", "+") and not above.parts
    return is_line or (where.kind == "bracket" and where.text in ("[],", "(),", "[),", "(],"))


def _limits(member: Syntax, where: Syntax) -> list[Syntax]:
    return [each for each in as_hypotheses(compare(member, "in", where)) if each.kind == "compare"]


def _pieces(reader: CommentReader, text: str, place: Place) -> Iterator[Word]:
    """Without `$`, a formula is whatever stands between words."""
    if "$" not in text:
        subjects, *rest = _COPULA.split(text, maxsplit=1)
        said = re.sub(r"(?:(?<!\S)(?![a-z][a-z.-]+,?(?!\S)|a [a-z]{2})\S+ ?)+", r"$\g<0>$ ", "".join(rest))
        text = "$" + re.sub(r"\band\b", "$ and $", subjects) + "$ " + said
    for at, piece in enumerate(text.split("$")):
        if at % 2:
            yield Word(FORMULA, f"${piece}$", place, reader.formula(piece, place))
        else:
            yield from (Word(each.lower(), each, place) for each in re.findall(r"[A-Za-z0-9]+|.", piece))


def _in_words(reader: CommentReader, text: str, place: Place) -> Iterator[Syntax]:
    for words in sentences(list(_pieces(reader, text, place))):
        for clause in read_sentence(words, is_assumed=True):
            said, limits = clause.said, limits_of(clause.conditions)
            if clause.host and clause in clause.host.conditions:
                continue
            is_whole = clause.is_read and clause.role in SUPPOSING and not (said.vague or said.kinds or said.domains)
            is_whole &= not clause.cue.is_condition
            if not (is_whole and limits and said.statements) or any(
                each.callee in _OF_PROSE_ONLY or (each.kind == "call" and limits.tests) for each in said.statements
            ):
                raise InputError("these words are not read: write a formula, such as `x > 0` or `convex(f)`", place)
            yield from (quantified(each, *limits) for each in said.statements)
