"""From the judge's verdicts on a relation's readings to the verdict on the paper's step.

Each function is a generator: it yields the steps that it wants judged, and is sent their results.
"""

import re
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias, TypeVar

from ..language.display import spine
from ..language.plain import to_plain
from ..language.sorts import INTEGER
from ..language.statements import Step
from ..language.terms import Term
from ..readers.latex.relations import Relation
from .paper_context import assuming, needed
from .results import Result, Verdict

T = TypeVar("T")
Judging: TypeAlias = Generator[Step, Result, T]
FAILED = (Verdict.REFUTED, Verdict.GAP)
_COUNTS = frozenset("nmkdNMKT")
_FRACTIONS = frozenset(("p", "q", "delta", "epsilon", "alpha", "beta", "gamma", "eta", "theta", "rho"))


def listed(terms: Iterable[Term]) -> str:
    return ", ".join(map(to_plain, terms))


def with_message(result: Result, *parts: str) -> Result:
    return replace(result, message="; ".join(part for part in parts if part))


def judge_readings(relation: Relation, steps: Sequence[Step]) -> Judging[Result]:
    """A proof in one reading counts, with that reading named. A failure counts only if every reading fails."""
    results = []
    for step in steps:
        results.append((yield step))
        if results[-1].verdict == Verdict.PROVED:
            break
    described = [", ".join(variant.choices) for variant in relation.variants]
    for wanted in (Verdict.PROVED, Verdict.TESTED, Verdict.ASSUMED, Verdict.UNKNOWN, Verdict.GAP):
        for position, result in enumerate(results):
            if result.verdict == wanted and len(steps) > 1:
                fails = next(
                    (text for text, other in zip(described, results, strict=False) if other.verdict in FAILED), ""
                )
                other = f"it fails when reading {fails}" if fails and wanted != Verdict.GAP else ""
                return with_message(result, f"reading {described[position]}", other, result.message)
    return with_message(results[0], results[0].message, f"it fails in all {len(steps)} readings" * (len(steps) > 1))


def _in_arithmetic(term: Term) -> set[Term]:
    """Its names, but for those that only an unknown operation sees, such as a set or a vector."""
    if term.op == "var":
        return {term}
    head = spine(term)[0] if term.op == "app" else term
    if head.op == "var" and head.name.startswith("⟨"):
        return set()
    return set().union(*map(_in_arithmetic, term.args[:1] if term.op == "named" else term.args))


def _natural_conditions(step: Step) -> list[tuple[Term, ...]]:
    """Sign and range conditions that a reader would take for granted, on the names that have none."""
    bounded = {free for hypothesis in step.given if len(hypothesis.free) == 1 for free in hypothesis.free}
    names = set().union(*map(_in_arithmetic, (step.claim, *step.given))) - bounded
    open_names = sorted((each for each in names if each.sort.is_numeric), key=lambda each: each.name)
    counts = [each for each in open_names if each.sort == INTEGER or each.name in _COUNTS]
    others = [each for each in open_names if each not in counts]
    fractions = [each for each in others if each.name.partition("_")[0] in _FRACTIONS]
    positive, from_one = [each > 0 for each in others], [each >= 1 for each in counts]
    tiers = [
        [each > 0 for each in open_names],
        [*positive, *from_one, *(each < 1 for each in fractions)],
        [*positive, *(each > 1 for each in counts), *(each < 1 for each in others)],
        [each > 1 for each in open_names],
    ]
    return [tier for tier in dict.fromkeys(map(tuple, tiers)) if tier]


def _holds_if(step: Step, tiers: Sequence[tuple[Term, ...]]) -> Judging[tuple[Result, tuple[Term, ...]] | None]:
    """The first conditions under which the failure goes away, less those that play no part in it."""
    for conditions in tiers:
        result = yield assuming(step, conditions)
        if result.verdict in FAILED:
            continue
        return result, needed(result, conditions) or conditions
    return None


def _held_back(relation: Relation, result: Result, doubts: Sequence[str]) -> Result:
    if relation.opaque and result.verdict == Verdict.REFUTED:
        message = f"it does not follow from what is read; {'; '.join(doubts[:3])}"
        return replace(result, verdict=Verdict.UNKNOWN, witness=None, message=message)
    what = "false as read" if result.verdict == Verdict.REFUTED else f"as read, {result.message or 'it has a gap'}"
    values = ", ".join(f"{name} = {value}" for name, value in result.witness.values.items()) if result.witness else ""
    at = (
        f" (at {values})"
        if result.verdict == Verdict.REFUTED and 0 < len(values) < 80 and not re.search("[⟦⟨]", values)
        else ""
    )
    return replace(result, verdict=Verdict.UNKNOWN, witness=None, message=f"{what}{at}, but {'; '.join(doubts[:3])}")


def weigh_failure(
    relation: Relation, result: Result, doubts: Sequence[str]
) -> Judging[tuple[Result, tuple[Term, ...]]]:
    """Whether a counterexample or a gap is the paper's. Also returns the conditions that would mend the step."""
    step = result.step or relation.variants[0].step
    if relation.is_annotated:
        tiers = [relation.in_prose] if relation.in_prose else []
    elif relation.opaque and result.verdict == Verdict.REFUTED and step.claim.op == "eq":
        tiers = []
    else:
        tiers = _natural_conditions(step)[: 2 if relation.opaque or step.claim.op == "eq" else None]
    if found := (yield from _holds_if(step, tiers)):
        mended, conditions = found
        source = ", which the text says and no comment does" * relation.is_annotated
        is_scalar = not relation.opaque and all(free.sort.is_numeric for free in step.claim.free)
        # Sampling alone is weak evidence for a guess that goes beyond signs.
        is_likely = is_scalar and mended.verdict == Verdict.TESTED and (conditions == tiers[0] or not doubts)
        if mended.verdict == Verdict.PROVED or is_likely:
            how = "" if mended.verdict == Verdict.PROVED else " (tested, not proved)"
            message = f"holds if {listed(conditions)}{how}{source}"
            if relation.opaque:  # a model of its unknown operations would tell the author nothing
                return replace(result, verdict=Verdict.GAP, witness=None, message=message), conditions
            return with_message(replace(result, verdict=Verdict.GAP), message, result.message), conditions
        return _held_back(relation, result, [f"it may hold if {listed(conditions)}{source}", *doubts]), conditions
    if result.verdict == Verdict.GAP and result.witness is None and relation.inferred:
        doubts = [*doubts, "some hypotheses are taken from the text"]
    return (_held_back(relation, result, doubts) if doubts else result), ()


def explained(relation: Relation, result: Result) -> Result:
    """Names all that the reading took for granted."""
    notes = list(relation.notes)
    blobs = list(dict.fromkeys(relation.blobs))
    others = list(dict.fromkeys(relation.unknowns))
    for texts, how in ((others, "as unknown and finite"), (blobs, "as opaque and finite")):
        notes[:0] = [", ".join(f"`{text}`" for text in texts[:4]) + f" {how}"] if texts else []
    reading = f"reading {', '.join(notes)}" if notes and result.verdict != Verdict.UNKNOWN else ""
    inferred = f"inferred from the text: {listed(relation.inferred)}" if relation.inferred else ""
    return with_message(result, result.message, reading, inferred)
