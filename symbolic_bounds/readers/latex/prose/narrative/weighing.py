"""Which names the words of an unread clause may constrain, and which they only mention."""

from __future__ import annotations

from itertools import pairwise

from ....syntax import Syntax
from ...syntax.names import factors, free_names, name_of
from .. import vocabulary as known
from ..clauses import Clause, Role
from ..statements import appositions
from ..subjects import listing
from ..words import Word

_STATING = known.OBEYING | known.YIELDING | known.words("that know knows has have guarantees ensures means expanding")
_GENERAL = known.words("every all each any always uniformly everywhere throughout such until before after")


def is_hedged(texts: list[str]) -> bool:
    return not known.HEDGES.isdisjoint(texts) or is_negated(texts)


def is_negated(texts: list[str]) -> bool:
    return not known.NEGATIONS.isdisjoint(texts) or any(text.endswith("n't") for text in texts)


def spoken_of(formulas: list[Syntax]) -> set[str]:
    """The names that unread words around them may constrain."""
    return set().union(*(free_names(each) - ({"E"} if _only_takes_means(each) else set()) for each in formulas))


def _only_takes_means(formula: Syntax) -> bool:
    """A relation in which each `E` is applied to something, and is not being defined."""
    parts = list(formula.walk())
    applied = [a for part in parts for a, b in pairwise(factors(part)) if name_of(a) == "E" and b.kind == "bracket"]
    is_relation = formula.kind == "compare" and formula.text != ":="
    return is_relation and all(each in applied for each in parts if name_of(each) == "E")


def _stated(words: list[Word], loose: list[int]) -> list[Syntax]:
    """The relation that it ends with, if the words before only put that forward."""
    texts, formula = [word.text for word in words], words[-1].formula
    listed = listing(formula) if formula is not None and loose[-1:] == [len(words) - 1] and words[1:] else None
    if listed is None or not listed.is_relation or listed.said.vague or texts[-2] not in _STATING:
        return []
    is_qualified = any(table.among(texts) for table in (known.OF_RANGES, known.ADJECTIVES, known.GOALS))
    is_qualified = is_qualified or any(map(known.CONSTRAINING.fullmatch, texts)) or not _GENERAL.isdisjoint(texts)
    return [] if is_qualified or is_hedged(texts) else [*listed.said.statements, *listed.said.likely]


def weigh(clause: Clause, words: list[Word], *, is_plain: bool) -> None:
    """Fills in what it says. `words` lack its opening. With `is_plain` nothing before them puts them in doubt."""
    texts = [word.text for word in words]
    clause.said, loose = appositions(words)
    if is_hedged(texts) or not {"that", "must", "goal", "want", "aim"}.isdisjoint(texts):
        clause.said.likely += clause.said.statements
        clause.said.statements = []
    if is_plain and clause.role != Role.UNREAD and (stated := _stated(words, loose)):
        clause.said.asserted += stated
        loose.pop()
    formulas = [formula for position in loose if (formula := words[position].formula)]
    is_about = any(
        (found := listing(each)) is None or found.is_relation or not known.VERBS.isdisjoint(texts[at + 1 : at + 2])
        for at, each in zip(loose, formulas, strict=True)
    )
    names = spoken_of(formulas)
    is_chosen = clause.role == Role.DESCRIBE and any(map(known.CONSTRAINING.fullmatch, texts[max(loose, default=0) :]))
    is_chosen |= clause.role == Role.CITE and bool(known.OF_RANGES.among(texts))  # "for small values of $x$"
    if clause.role == Role.UNREAD or is_about or is_chosen or len(formulas) > 1:
        clause.said.vague |= names
    elif clause.role == Role.DESCRIBE:
        clause.said.mentioned |= names
