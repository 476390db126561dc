"""What a paper's text has left open: the questions that block the most steps, and the lines that settle some."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ...language.errors import InputError, Place
from ...language.plain import to_plain
from ...language.terms import Term
from ...readers.latex.paper import Chain
from ...readers.latex.relations import Relation
from ..results import Result, Verdict
from .trying import Trial

_MOST_TRIED = 20  # each costs a reading of the paper


@dataclass(frozen=True)
class Suggestion:
    place: Place  # of the display from which it holds
    directive: str
    proves: tuple[Result, ...]


class Asks(StrEnum):
    CONDITION = "condition"  # whether the text gives it
    MEANING = "meaning"  # of a symbol
    RANGE = "range"  # what the text says of a name, in words that were not read


@dataclass(frozen=True)
class Question:
    asks: Asks
    about: str
    steps: tuple[Result, ...]


def _as_typed(condition: Term) -> str:
    """An opaque part as the LaTeX that it stands for."""
    return re.sub("⟦|⟧'*", "", to_plain(condition))


def _scope(chain: Chain) -> object:
    return chain.statement_of or chain.proof_of or chain.section


def _open(trial: Trial) -> Iterator[Relation]:
    """No hypothesis mends a refuted step: it fails under all that the text says."""
    return (each for each in trial.wanted if trial.results[each.id].verdict not in (Verdict.PROVED, Verdict.REFUTED))


def suggestions(trial: Trial) -> list[Suggestion]:
    """Each has been tried after those before it, so they can be pasted together."""
    check, wanting = trial.check, dict[tuple[object, str], list[Relation]]()
    for relation in _open(trial):
        declared = [each.removeprefix("given ") for each in relation.advice if each.startswith("given ")]
        conditions = list(map(_as_typed, check.mended(relation)))
        # A comment overrides what the text says of its names, which may then have to be said again.
        repeated = [*declared, *map(_as_typed, relation.inferred), *conditions] if conditions else []
        for parts in filter(None, (conditions, [*declared, *conditions], repeated)):
            key = _scope(check.chain_of[relation]), f"given {', '.join(parts)}"
            wanting.setdefault(key, []).append(relation)
    found = []
    for (_, directive), relations in sorted(wanting.items(), key=lambda each: -len(set(each[1])))[:_MOST_TRIED]:
        if not (left := [each for each in relations if trial.results[each.id].verdict != Verdict.PROVED]):
            continue
        place = check.chain_of[left[0]].start
        try:
            outcome = trial.add(f"{place.file}:{place.line}: % sb: {directive}", to_prove=[each.id for each in left])
        except InputError:
            continue
        if not outcome.flaw:
            proved = tuple(each for each in outcome.changed if each.verdict == Verdict.PROVED)
            found.append(Suggestion(place, directive, proved))
    return found


def questions(trial: Trial) -> list[Question]:
    """Those that block the most steps first."""
    check = trial.check
    blocked: dict[tuple[Asks, str], list[Result]] = {}
    for relation in _open(trial):
        asked = [(Asks.CONDITION, _as_typed(each)) for each in check.mended(relation)]
        # The notation's own operations, such as a norm, are nothing that the text would define.
        own = (text for symbol, text in relation.opaque.items() if not symbol.name.startswith(("\\", "⟨")))
        asked += [(Asks.MEANING, text) for text in own]
        if relation.has_unread and not asked:
            asked += [(Asks.RANGE, each) for each in sorted(relation.names - {"e", "pi"})]
        for key in dict.fromkeys(asked):
            blocked.setdefault(key, []).append(check.results[relation])
    return sorted((Question(*key, tuple(steps)) for key, steps in blocked.items()), key=lambda each: -len(each.steps))
