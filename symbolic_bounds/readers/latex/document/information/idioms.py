"""Takes from a sentence what the grammar passes over, and a reader of information theory does not."""

from __future__ import annotations

from collections.abc import Iterator

from ....syntax import Syntax
from ...prose import vocabulary as known
from ...prose.clauses import Clause, Role, Span
from ...prose.words import DISPLAY, FORMULA, Word, quote
from ...syntax.formulas import NOTHING
from ...syntax.hypotheses import Entry
from ...syntax.masses import subset_of
from ...syntax.names import mentions
from ..effects import Sentence
from ..facts import Limits, as_definition, head_of
from ..scopes import Context, Fact
from . import coding, laws, privacy, variables
from .scanning import Scan

# Beside what the idioms account for, these words say nothing of a name.
_IDLE = known.words(
    ", a an the two and let be is are given consider we fix any every for where write denote denotes pair source with "
    "function arbitrary"
)
# These matter with no formula too.
_WORDS_ALONE = coding.OF_SENDING | known.words("feedback adaptively differential memory memoryless densities")
_NAMED = known.phrases(
    "expected|mean|average codeword? length, whose lengths are, with|has|of entropy|rate|redundancy|distortion"
)


def _is_whole(scan: Scan) -> bool:
    """Whether the idioms and the grammar, between them, account for every word."""
    clauses = [each for each in scan.clauses if each.is_read and each.role != Role.UNREAD and not each.said.vague]
    read = {id(word) for each in clauses for word in each.words}
    if (
        not scan.used
        or DISPLAY in scan.texts
        or any(each.cue.is_condition and not each.is_read for each in scan.clauses)
    ):
        return False
    return all(at in scan.used or word.text in _IDLE or id(word) in read for at, word in enumerate(scan.words))


def _definitions(scan: Scan) -> Iterator[Syntax]:
    """The `L = ...` of "has expected length $L = ...$", and a `:=`, in the midst of a claim."""
    ends = {end for _, _, end in scan.matches(_NAMED)}
    for at, formula in scan.formulas():
        clause, key = scan.clause(at), head_of(formula)
        is_named = formula.text == ":=" or (formula.text == "eq" and at in ends)
        is_new = bool(key) and key not in scan.context.seen and not scan.context.name(key).is_introduced
        is_passed_over = clause is not None and (not clause.is_read or clause.role == Role.ASSERT)
        if is_named and is_new and is_passed_over and as_definition(formula) and scan.is_plain(at):
            others = (each for other, each in scan.formulas() if other != at)
            yield from [formula] * all(head_of(each) != key for each in others)


def _subsets(scan: Scan) -> Iterator[Syntax]:
    """A new name for a set of points, in an aside such as "the maximum is attained at $B = \\{...\\}$"."""
    for at, formula in scan.formulas():
        clause, key = scan.clause(at), head_of(formula)
        is_aside = clause is not None and clause.role == Role.ASIDE and scan.text(at - 2) in ("attained", "achieved")
        if is_aside and key and key not in scan.context.seen and subset_of(formula.parts[1]):
            yield formula


def take_in(words: list[Word], clauses: list[Clause], context: Context, sentence: Sentence) -> list[Clause]:
    """Adds its facts. Returns the clauses that are left for the grammar's effects."""
    scan = Scan(words, clauses, context, sentence.in_statement)
    if FORMULA not in scan.texts and _WORDS_ALONE.isdisjoint(scan.texts):
        return clauses
    laws.find(scan)
    variables.find(scan)
    coding.find(scan)
    privacy.find(scan)

    def fact(formula: Syntax, written: Syntax) -> Fact:
        return Fact(
            Entry(formula, written.place, is_inferred=True, quote=quote(words)), Span.SCOPE, True, sentence.number
        )

    stated = [each for clause in clauses if clause.is_read for each in clause.said.statements if each.callee]
    for each in (each for each in dict.fromkeys(scan.statements) if each not in stated):
        context.add(fact(each, each))
    for each in (*(_definitions(scan) if sentence.in_statement else ()), *_subsets(scan)):
        sentence.add(context, fact(NOTHING, each), each, Limits([], []), defines=True, is_adding=False)
    for clause in (each for each in clauses if each.role == Role.CHOOSE and "lengths" in each.texts):
        clause.span = Span.SCOPE if clause.span == Span.PASSAGE else clause.span  # they define a code
    for key in scan.introduced:
        context.note(key, is_introduced=True)
    if not _is_whole(scan):
        return clauses
    context.seen |= mentions(*(formula for _, formula in scan.formulas()))
    for clause in clauses:
        clause.said.vague.clear()
    return [each for each in clauses if each.is_read and each.role != Role.UNREAD]
