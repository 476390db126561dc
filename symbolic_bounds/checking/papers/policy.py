"""Combines the verdicts on each reading of a relation into the verdict on the paper's step."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import permutations, product
from typing import TypeAlias

from ...language import notation
from ...language.display import spine
from ...language.plain import to_plain
from ...language.sorts import INTEGER, REAL, sequence_sort
from ...language.statements import Step
from ...language.terms import Term, node, variable
from ...readers.latex.elaborate.reading import Nature
from ...readers.latex.possible import is_identity
from ...readers.latex.relations import Relation
from ..findings import Findings, noted
from ..results import Answer, Quoted, Result, Verdict
from .context import assuming, needed

Judge: TypeAlias = Callable[[Step], Result]
FAILED = (Verdict.REFUTED, Verdict.GAP)
Weighed: TypeAlias = tuple[Result, tuple[Term, ...]]
_SEQUENCE = sequence_sort(REAL)
_MAX_SHOWN = 6  # conditions in the message of an undecided step
_MAX_OPEN = 3  # names with no range, for which each may be tried below and above 1


def listed(terms: Iterable[Term]) -> str:
    return ", ".join(map(to_plain, terms))


def with_message(result: Result, *parts: str | Findings) -> Result:
    return replace(result, findings=noted(*parts))


def _in_arithmetic(term: Term, signs: Collection[Term]) -> set[Term]:
    """Its names, but for those that only an unknown operation sees, such as a set or a vector."""
    if term.op == "var":
        return {term}
    head = spine(term)[0] if term.op == "app" else term
    if head in signs:
        return set()
    return set().union(*(_in_arithmetic(each, signs) for each in term.args[: 1 if term.op == "named" else None]))


def _open_names(relation: Relation, step: Step, whole: Collection[str]) -> list[Term]:
    """The numbers and sequences to which the text gives no range at all."""
    ranges = [each for each in step.given if all(part.op != "ne" for part in each.subterms())]
    ranges = [each for each in ranges if each not in relation.presupposed or each.args[0].sort != INTEGER]  # a count
    bounded = {free for hypothesis in ranges if len(hypothesis.free) == 1 for free in hypothesis.free}
    bounded |= {side for hypothesis in step.given if hypothesis.op == "eq" for side in hypothesis.args}
    signs = {each for each, nature in relation.natures.items() if nature not in (Nature.NAME, Nature.TEXT)}
    names = set().union(*(_in_arithmetic(each, signs) for each in (step.claim, *step.given))) - bounded
    quantified = {free for hypothesis in ranges if hypothesis.op == "forall" for free in hypothesis.free}
    kept = (each for each in names if each.sort.is_numeric or (each.sort == _SEQUENCE and each not in quantified))
    return sorted((each for each in kept if each.name not in whole), key=lambda each: each.name)


def _all(name: Term, claim: Callable[[Term], Term]) -> Term:
    index = variable("i", INTEGER)
    return notation.forall(index, claim(name(index))) if name.sort == _SEQUENCE else claim(name)


def _narrower(step: Step, names: Sequence[Term], roles: Collection[str]) -> list[tuple[Term, ...]]:
    """Ranges that an author may have in mind: each open name below or above 1, and two roles in either order."""
    if is_identity(step.claim):
        return []
    choices = [(_all(name, lambda value: value < 1), _all(name, lambda value: value > 1)) for name in names]
    described = sorted((each for each in step.claim.free if each.name in roles and each.sort.is_numeric), key=repr)
    orders = [(first <= second,) for first, second in permutations(described[:_MAX_OPEN], 2)]
    return [tier for tier in (*product(*choices), *orders) if tier]


def _held_back(relation: Relation, result: Result, doubts: Sequence[str]) -> Result:
    if relation.opaque and result.verdict == Verdict.REFUTED:
        message = f"it does not follow from what is read; {'; '.join(doubts[:3])}"
        return replace(result, verdict=Verdict.UNKNOWN, witness=None, findings=noted(message))
    what = "false as read" if result.verdict == Verdict.REFUTED else f"as read, {result.message or 'it has a gap'}"
    named = result.witness.values if result.witness and result.verdict == Verdict.REFUTED else {}
    values = ", ".join(f"{name} = {value}" for name, value in named.items())
    at = f" (at {values})" if 0 < len(values) < 80 and not relation.natures else ""
    return replace(
        result, verdict=Verdict.UNKNOWN, witness=None, findings=noted(f"{what}{at}, but {'; '.join(doubts[:3])}")
    )


def _is_counterexample(result: Result) -> bool:
    return result.verdict in FAILED and result.witness is not None


def _mended(
    relation: Relation,
    failed: Result,
    mended: Result,
    conditions: Sequence[Term],
    doubts: Sequence[str],
    source: str = "",
) -> Weighed:
    """A step that holds under conditions that it lacks: a gap, if the text was read in full."""
    conditions = needed(mended, conditions) or tuple(conditions)
    is_scalar = not relation.opaque and all(
        free.sort.is_numeric for free in (failed.step.claim.free if failed.step else ())
    )
    # With no model, the conditions may contradict the hypotheses, and so prove anything.
    is_proved = mended.verdict == Verdict.PROVED and mended.numeric.trials > 0
    shown = listed(conditions[:_MAX_SHOWN]) + ", ..." * (len(conditions) > _MAX_SHOWN)
    if doubts or not (is_proved or (is_scalar and mended.verdict == Verdict.TESTED)):
        return _held_back(
            relation, failed, [f"it {'holds' if is_proved else 'may hold'} if {shown}{source}", *doubts]
        ), conditions
    message = f"holds if {listed(conditions)}{'' if is_proved else ' (tested, not proved)'}{source}"
    return with_message(replace(failed, verdict=Verdict.GAP), message, failed.findings), conditions


def weigh_failure(relation: Relation, result: Result, doubts: Sequence[str], judge: Judge) -> Weighed:
    """Whether a counterexample or a gap is the paper's. Also returns the conditions that would mend the step."""
    step = result.step or relation.variants[0].step
    if result.witness is None and (relation.inferred or relation.presupposed):
        return _held_back(relation, result, [*doubts, "some hypotheses are taken from the text"]), ()
    if relation.opaque and not relation.is_annotated and result.verdict == Verdict.REFUTED and step.claim.op == "eq":
        return _held_back(relation, result, doubts), ()
    possible, shown = relation.possible(), result
    doubts = [*doubts, *possible.doubts, *possible.excuses * (result.verdict == Verdict.GAP)]
    if (likely := possible.applied(step)) != step:
        shown = judge(likely)
        if not _is_counterexample(shown):
            conditions = [*(node("integer", each) for each in possible.integers), *possible.terms]
            if relation.is_annotated:
                return _mended(
                    relation,
                    result,
                    shown,
                    conditions,
                    [*doubts, *possible.unsure],
                    ", which the text says and no comment does",
                )
            return _mended(relation, result, shown, conditions, [*doubts, "the text only suggests that"])
    names = [] if relation.is_annotated else _open_names(relation, likely, possible.whole)
    signs = [_all(name, lambda value: value > 0) for name in names]
    if signs and not _is_counterexample(shown := judge(assuming(likely, signs))):
        return _mended(relation, result, shown, signs, doubts)
    if not doubts and not relation.is_annotated:
        tiers = _narrower(likely, names, possible.roles)
        if tiers and len(names) > _MAX_OPEN:
            return _held_back(relation, result, [f"the text gives no range for {listed(names)}"]), ()
        for tier in tiers:
            narrowed = judge(assuming(likely, (*signs, *tier)))
            if narrowed.verdict not in FAILED:
                return _mended(relation, result, narrowed, (*signs, *tier), ["the text leaves that open"])
    return (_held_back(relation, result, doubts) if doubts else shown), ()


def _answers(relation: Relation, result: Result, used: Sequence[Term]) -> tuple[Answer, ...]:
    """All that bear on it, but for hypotheses that its proof does without. A declaration or a definition counts."""
    if result.verdict == Verdict.UNKNOWN:
        return ()
    stating = {entry.place for entry in relation.sources.values()}
    spare = stating - {entry.place for term, entry in relation.sources.items() if term in used}
    kept = (
        each for each in relation.answers if each.place not in spare or each.formula.kind != "compare" or each.target
    )
    return tuple(dict.fromkeys(Answer(each.answer, each.quote, replace(each.place, column=0)) for each in kept))


def explained(relation: Relation, result: Result) -> Result:
    """Names all that the reading took for granted."""
    notes = list(relation.notes)
    blobs = list(dict.fromkeys(relation.blobs))
    others = list(dict.fromkeys(relation.unknowns))
    for texts, how in ((others, "as unknown and finite"), (blobs, "as opaque and finite")):
        notes[:0] = [", ".join(f"`{text}`" for text in texts[:4]) + f" {how}"] if texts else []
    reading = f"reading {', '.join(notes)}" if notes and result.verdict != Verdict.UNKNOWN else ""
    inferred, defined = (needed(result, each) for each in (relation.inferred, relation.presupposed))
    quoted = ((term, relation.sources.get(term)) for term in inferred)
    is_decided = result.verdict in (Verdict.PROVED, *FAILED)
    quotes = tuple(
        Quoted(term, entry.quote, entry.place) for term, entry in quoted if is_decided and entry and entry.quote
    )
    return with_message(
        replace(result, quotes=quotes, answers=_answers(relation, result, inferred)),
        result.findings,
        reading,
        f"inferred from the text: {listed(inferred)}" * bool(inferred),
        f"its terms presuppose {listed(defined)}" * bool(defined and is_decided),
    )
