"""Unread words that only claim something, or only name notation. They hold no witness back."""

from __future__ import annotations

from collections.abc import Sequence

from ....language.errors import Place
from ...declarations import is_declaration
from ..prose import vocabulary as known
from ..prose.clauses import Clause, Role, Span
from ..prose.sentences import is_hedged, spoken_of
from ..prose.words import FORMULA, Word
from ..syntax.hypotheses import Entry
from ..syntax.names import free_names, name_of
from .scopes import Context, Fact

_COMPARING = known.phrases(
    "at most|least, no|not larger|greater|more|smaller|less than, does|do not exceed|increase|decrease, "
    "bounded from? above|below? by|in, by a bounded, in terms of, in expectation|value, from above|below by"
)
# With one of these, a claim may be about some values only.
_NARROWING = known.words(
    "on in at near over outside inside under within beyond for after before until during along off away around "
    "between from above below throughout locally case regime here there now assumed supposed taken chosen restricted"
)
_GENERIC = known.words("a an any every each all some such many")
_HAVING = known.OBEYING | {"has", "have", "guarantees", "ensures"}
_BEFORE_A_TERM = known.CLOSED | _HAVING | known.words("times about exceeds exceed increases decreases order like")
_BOUNDING = known.phrases("lie|lies in $, is|are at most|least $, is|are bounded by $")
_NOTATIONS = {
    "E": "expectation",
    "E_bb": "expectation",
    "P_bb": "probability",
    "Pr": "probability",
    "Var": "variance",
    "tr": "trace",
    "Tr": "trace",
    "det": "determinant",
    "lambda_max": "largest",
    "lambda_min": "smallest",
}
_OF_NOTATIONS = known.words(
    "the symbols symbol operators operator denote denotes stand stands for and , respectively we write use to by "
    "frobenius euclidean norm eigenvalue eigenvalues of a matrix"
) | {FORMULA, *_NOTATIONS.values()}


def is_glossary(words: Sequence[Word]) -> bool:
    """ "$E$ and $tr$ denote expectation and trace": each operator is given the meaning that it has anyway."""
    texts = [word.text for word in words]
    if not _OF_NOTATIONS.issuperset(texts):
        return False
    named = [word.formula for word in words if word.formula and "\\cdot" not in word.written]
    meant = [_NOTATIONS.get(name_of(each)) for each in named]
    return bool(meant) and meant == [text for text in texts if text in _NOTATIONS.values()]


def _plain_words(clause: Clause) -> list[str]:
    """Its words, with each comparison as the one word "times"."""
    texts, found, at = clause.texts, list[str](), len(clause.opening)
    while at < len(texts):
        match = _COMPARING.at(texts, at)
        found.append("times" if match else texts[at])
        at = match[1] if match else at + 1
    return found


def _has_no_qualifier(texts: Sequence[str]) -> bool:
    is_ranged = known.OF_RANGES.among(texts) or known.ADJECTIVES.among(texts) or known.RESTRICTIONS.among(texts)
    return not (is_ranged or is_hedged([*texts]) or {*texts} & (_NARROWING | known.PLACES | known.OF_DATA))


def _is_known(key: str, context: Context) -> bool:
    return key in context.seen or context.introduces(key)


def known_in(clause: Clause, context: Context) -> set[str]:
    return clause.said.vague | {key for key in spoken_of(clause.formulas) if _is_known(key, context)}


def could_close(clause: Clause, context: Context) -> bool:
    """Whether it is nothing but a claim about names that have a meaning, if a theorem ends with it and has no other."""
    texts = _plain_words(clause)
    if clause.cue.is_condition or clause.cue.kind in ("where", "exists", "which") or not clause.formulas:
        return False
    is_predicate = texts[0] in ("satisfies", "obeys") and clause.opening == [","]
    if not (is_predicate or clause.cue.role == Role.DESCRIBE) or texts[0] in _GENERIC or not _has_no_qualifier(texts):
        return False
    defined = {fact.entry.defined_name for fact in context.facts}
    places = (at for at, text in enumerate(texts) if text == FORMULA)
    for at, formula in zip(places, clause.formulas, strict=True):
        before = texts[max(at - 2, 0) : at]
        if formula.kind == "compare" and not (at == len(texts) - 1 and _HAVING & {*before[-1:]}):
            return False
        is_apposed = bool(before) and before[-1] not in _BEFORE_A_TERM and not (at == 1 and before[0].endswith("ing"))
        is_apposed &= not (before[:1] == ["the"] and known.NOUNS.at(before, 1))
        if is_apposed and not (name_of(formula) in defined or free_names(formula) <= defined):
            return False  # "the subcritical rate $r$"
    bare = (name_of(each) for each in clause.formulas if name_of(each))
    return all(_is_known(key, context) for key in bare)


def is_predicated(clause: Clause) -> bool:
    """ "The regret $r$ is at most $b$": in a statement it may be a hypothesis, or the claim."""
    is_main = clause.role == Role.DESCRIBE and not clause.cue.kind and "with" not in clause.opening
    has_verb = not {"is", "are", "equals", "lies", "lie", "exceeds", "has", "have"}.isdisjoint(clause.texts)
    return is_main and clause.is_read and has_verb and not all(map(is_declaration, clause.said.statements))


def predicated(clause: Clause, made: Sequence[Fact]) -> list[Entry]:
    """What its verb says, and not what the formula of its subject does."""
    own = {part for each in clause.formulas[:1] if each.kind == "compare" for part in (each, each.parts[-1])}
    return [each.entry for each in made if not (each.entry.formula in own or is_declaration(each.entry.formula))]


def adds_a_claim(clauses: Sequence[Clause]) -> bool:
    """ "Moreover, ...": the sentence before was a claim too."""
    is_added = any(known.ADDING.among(each.opening) or "particular" in each.opening for each in clauses[:1])
    return is_added and clauses[0].role in (Role.DESCRIBE, Role.ASSERT)


def is_one_implication(clauses: Sequence[Clause]) -> bool:
    """Conditions that are read, and one claim, which may go on after "and"."""
    claims = [each for each in clauses if not (each.cue.is_condition and each.is_read)]
    is_unbroken = claims == [*clauses[len(clauses) - len(claims) :]] or len(claims) == 1
    is_joined = all(
        each.role == Role.ASSERT and each.opening == ["and"] and not is_hedged(each.texts) for each in claims[1:]
    )
    return bool(claims) and is_unbroken and is_joined


def of_premises(claim: Context, context: Context) -> dict[str, Place | None]:
    """What is unread of the names in a claim's "if". That ends with its sentence, and still holds in the proof."""
    ending = [each for each in context.facts if each.span == Span.SENTENCE]
    held = {each.entry.formula for each in claim.facts}
    lost = {key for each in ending if each.entry.formula not in held for key in each.about}
    return {key: context.name(key).unread or claim.name(key).unread for each in ending for key in each.about - lost}


def is_consequence(clauses: Sequence[Clause], context: Context) -> bool:
    """ "All eigenvalues of $I + E$ lie in $[1 - c, 1 + c]$", as a whole sentence about a theorem's own names."""
    if len(clauses) != 1 or clauses[0].is_read or clauses[0].role not in (Role.DESCRIBE, Role.ASSERT):
        return False
    (clause,) = clauses
    texts = clause.texts[len(clause.opening) :]
    end = texts.index(FORMULA) + 1 if FORMULA in texts else 0
    match = _BOUNDING.at(texts, end)
    if not (match and match[1] == len(texts) and texts[0] in ("the", "all", "every", "each") and end > 3):
        return False
    own = {fact.entry.defined_name for fact in context.facts} | {"I", "Id"}
    is_own = all(key in own or context.name(key).is_local for each in clause.formulas for key in free_names(each))
    return is_own and texts[end - 2] == "of" and _has_no_qualifier(texts[:end])
