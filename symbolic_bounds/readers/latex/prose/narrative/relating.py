"""What narrative says through the clause beside it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ....syntax import compare
from ...syntax.names import name_of
from .. import vocabulary as known
from ..clauses import SUPPOSING, Clause, Role
from ..subjects import listing
from ..words import DISPLAY, FORMULA, Word

_OBTAINING = known.words("get obtain find see conclude deduce")
_NAMING = known.Phrases(
    {"use $ to denote $, use $ as a? shorthand for $, define $ as $": 1, "denote|abbreviate $ by|as $": -1}
)
_METHODS = known.words("descent method iteration iterates update updates step scheme recursion algorithm sequence")
_BEHAVING = known.OBEYING | known.words("converges converge achieves attains guarantees ensures has have decreases")


def qualifies(clause: Clause, last: Clause) -> bool:
    """Whether unread words go on about what `last` brought in: "which vanishes at 0", "and vanish at 0"."""
    if clause.opening[:2] == ["so", "that"] and last.role not in SUPPOSING:  # "we find $c$ so that"
        return True
    if clause.is_idle or clause.is_read:
        return False
    if last.is_idle:  # "multiply by $x$ and $y$, both positive"
        return {*clause.opening} <= {",", "and", "(", "which", "whose"}
    if clause.role == Role.ASIDE or last.display or last.role not in (*SUPPOSING, Role.DESCRIBE):
        return False
    if clause.texts[:2] in ([",", "satisfies"], [",", "obeys"]):  # the verb of the main clause
        return False
    is_joined = clause.cue == last.cue and {*clause.opening} <= {",", "and", "also"} and last.role in SUPPOSING
    is_sourced = clause.opening[:1] in (["given"], ["defined"], ["from"], ["as"])  # "a point $c$ given by the lemma"
    return is_joined or is_sourced or not {"which", "whose", "but"}.isdisjoint(clause.opening)


def produced(clause: Clause) -> set[str]:
    """The $c$ of "this yields a point $c$": it is some such point, and not any."""
    texts, found = clause.texts, set[str]()
    is_told = clause.role in (Role.DESCRIBE, Role.ASSERT, Role.CITE) and texts[0] != "to"  # a purpose produces nothing
    for at in range(1, len(texts)) if is_told else ():
        is_object = texts[at - 1] not in (*known.PREPOSITIONS, *",;:()", "is", "be", "use", "and", "denotes")
        is_object &= texts[at - 1] not in ("keeps", "maintains", "stores")  # its updates say what it is
        if texts[at] in ("a", "an", "some") and (is_object or texts[at - 2] == "existence"):
            named = [word.formula for word in clause.words[at : at + 5] if word.formula][:1]
            found.update(key for each in map(listing, named) if each for key in each.said.subjects)
    return found


def _is_bare(clause: Clause) -> bool:
    return clause.is_read and clause.texts[len(clause.opening) :] in ([FORMULA], [DISPLAY])


def _is_label(clause: Clause, after: Clause) -> bool:
    """ "perfect secrecy, $I(M; C) = 0$"."""
    is_worded = not (clause.is_read or clause.formulas) and clause.cue.role == Role.ASSUME and not clause.cue.kind
    is_stated = _is_bare(after) and after.role == Role.ASSUME and after.cue == clause.cue
    return is_worded and is_stated and after.opening[:1] in ([","], [":"], ["that"]) and "and" not in after.opening


def settle_labels(clauses: Sequence[Clause]) -> None:
    """Words that only name the formula after them: a hypothesis, or the method that a claim is about."""
    labels = [at for at, pair in enumerate(pairwise(clauses)) if _is_label(*pair)]
    for at in labels:
        later = (n for n in range(at, len(clauses), 2) if clauses[n].cue == clauses[at].cue)
        is_listed = not all(n in labels for n in later)  # "smoothness, $x > 0$ and $y > 0$"
        if not is_listed or known.RESTATING.among(clauses[at + 1].opening) or ":" in clauses[at + 1].opening:
            clauses[at].is_idle, clauses[at].role = True, Role.CITE
    for named, rule, verb in zip(clauses, clauses[1:], clauses[2:], strict=False):
        is_named = not (named.is_read or named.is_denied or named.formulas) and named.texts[-1] in _METHODS
        is_set_off = rule.opening in ([","], ["("]) and verb.opening[:1] in ([","], [")"])
        is_rule = _is_bare(rule) and [each.text for each in rule.said.statements] == ["eq"]
        if is_named and is_set_off and is_rule and _BEHAVING & {*verb.texts[1:2]} and named.role not in SUPPOSING:
            rule.role = Role.DEFINE


def _is_interrupted(texts: list[str]) -> bool:
    """ "where $Z$, $N > 0$, is"."""
    is_framed = texts[0] in ("where", "that", "if", "suppose", "assume") and texts[-1] in ("is", "has", "satisfies")
    return is_framed and texts[1:-1] == [FORMULA, ",", FORMULA, ","]


def with_synonyms(words: list[Word]) -> list[Word]:
    """Between a noun and a relation, "solving" is "satisfying". After a value, "to get" is "we get"."""
    words = _as_equations(words)
    found, texts = list(words), [word.text for word in words]
    for at, (before, word, after) in enumerate(zip(words, words[1:], words[2:], strict=False), 1):
        if word.text in ("solving", "verifying", "fulfilling") and after.formula and after.formula.kind == "compare":
            is_noun = before.text == FORMULA or known.NOUNS.at([before.text], 0)
            found[at] = word._replace(text="satisfying") if is_noun else word
        elif _is_interrupted(texts[at - 1 : at + 5]) and (aside := words[at + 2].formula) and aside.kind == "compare":
            found[at : at + 4] = words[at + 2], after, word, Word("")  # the verb is that of the first formula
        elif word.text == "to" and before.formula and before.formula.text in ("eq", ":="):
            rest = [each.text for each in words[at + 2 : at + 5] if each.text not in ("that", ":")]
            is_told = after.text in _OBTAINING and rest[:1] == [DISPLAY] and name_of(before.formula.parts[0])
            found[at] = word._replace(text="we") if is_told else word
    return [word for word in found if word.text]


def _as_equations(words: list[Word]) -> list[Word]:
    """ "use $y$ to denote $2x$" and "denote $2x$ by $y$" are "define $y = 2x$"."""
    texts = [word.text for word in words]
    for at in (at for at, text in enumerate(texts) if text in ("use", "denote", "define", "abbreviate")):
        match = _NAMING.at(texts, at)
        if match is None or texts[match[1] : match[1] + 1] not in ([], [","], [";"], ["and"]):
            continue
        pair = [word.formula for word in words[at : match[1]] if word.formula][:: match[0]]
        listed = [each for each in map(listing, pair) if each and not each.is_relation and len(each.subjects) == 1]
        if len(listed) == 2 and name_of(pair[0]) and pair[1].kind in ("sum", "frac", "run", "sqrt"):
            written = " ".join(word.written for word in words[at + 1 : match[1]])
            equation = words[at + 1]._replace(written=written, formula=compare(pair[0], "eq", pair[1]))
            return [*words[:at], words[at]._replace(text="define"), equation, *_as_equations(words[match[1] :])]
    return words
