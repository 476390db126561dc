"""The verdict on a relation that can be read in several ways: the one on which the plausible readings agree."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...language.terms import Term
from ...readers.latex.elaborate.variants import Standing, Variant
from ...readers.latex.relations import Relation
from ..findings import noted
from ..results import Result, Verdict
from .policy import FAILED, with_message


@dataclass(frozen=True)
class Judged:
    variant: Variant
    result: Result
    has_failed: bool = False  # as read, whatever the text may add
    is_particular: bool = False  # false of all values, but perhaps true of what the names stand for
    mended: tuple[Term, ...] = ()  # the conditions under which it holds
    arbitrary: tuple[Term, ...] = ()  # of a particular one: the names for whose every value it is claimed

    @property
    def is_proved(self) -> bool:
        return self.result.verdict == Verdict.PROVED

    @property
    def reading(self) -> str:
        return f"reading {', '.join(self.variant.choices)}" if self.variant.choices else ""

    @property
    def outcome(self) -> str:
        verdict = self.result.verdict
        how = {Verdict.GAP: "has a gap", Verdict.UNKNOWN: "fails" if self.has_failed else "is undecided"}
        return f"{self.reading}, it {how.get(verdict, f'is {verdict}')}"


def judge_readings(relation: Relation, judge: Callable[[Variant], Judged]) -> tuple[Result, list[Judged]]:
    """Also returns the readings that were judged, with the one that the result shows first."""
    judged: list[Judged] = []
    settled: dict[int, Judged] = {}  # by the position of each open reading
    for position, variant in enumerate(relation.variants):
        is_open = variant.standing == Standing.OPEN and position not in settled
        if is_open or not variant.implies <= settled.keys():
            judged.append(judge(variant))
            covered = [position] * is_open + [*variant.implies] * judged[-1].is_proved
            settled = dict.fromkeys(covered, judged[-1]) | settled
    deciding = list({id(each): each for _, each in sorted(settled.items())}.values())
    shown = max(deciding, key=_weakness)
    if len({(each.result.verdict in FAILED, _holds(each)) for each in deciding}) > 1:
        shown = deciding[0]
        outcomes = "; ".join(each.outcome for each in deciding[:4])
        result = _undecided(shown, f"it is ambiguous, and its readings disagree: {outcomes}")
    elif shown.result.verdict in FAILED:
        result = _against_rivals(relation, shown, judged, judge)
    else:
        result = _cited_together(shown, deciding)
    return result, [shown, *(each for each in judged if each is not shown)]


def _holds(judged: Judged) -> bool:
    return judged.result.verdict in (Verdict.PROVED, Verdict.TESTED, Verdict.ASSUMED)


def _weakness(judged: Judged) -> int:
    """Of two faults the milder counts."""
    return -1 if judged.result.verdict == Verdict.REFUTED else list(Verdict).index(judged.result.verdict)


def _is_milder(rival: Judged, shown: Judged) -> bool:
    """It only lacks a condition, where the other is false."""
    return shown.result.verdict == Verdict.REFUTED and rival.result.verdict == Verdict.GAP and bool(rival.mended)


def _undecided(shown: Judged, message: str) -> Result:
    own = shown.result
    return Result(own.id, own.place, Verdict.UNKNOWN, own.step, own.read_as, noted(message), seconds=own.seconds)


def _cited_together(shown: Judged, deciding: list[Judged]) -> Result:
    """The verdict rests on all that any reading's does."""
    merged = {
        name: tuple(dict.fromkeys(item for each in deciding for item in getattr(each.result, name)))
        for name in ("cites", "axioms", "trusted")
    }
    result = replace(shown.result, cites=merged["cites"], axioms=merged["axioms"], trusted=merged["trusted"])
    if shown.is_proved and len(deciding) > 1:
        return with_message(result, f"proved in all {len(deciding)} readings", result.findings)
    return with_message(result, shown.reading, result.findings)


def _against_rivals(
    relation: Relation, shown: Judged, judged: list[Judged], judge: Callable[[Variant], Judged]
) -> Result:
    """A fault is the paper's only if no reading that its author could mean escapes it."""
    result, count = shown.result, 0
    for variant in sorted(relation.variants, key=lambda each: each.standing):
        rival = next((each for each in judged if each.variant is variant), None) or judge(variant)
        if rival.result.verdict in FAILED and (variant.standing == Standing.EXCLUDED or not _is_milder(rival, shown)):
            count += 1
        elif variant.standing != Standing.EXCLUDED:
            return _undecided(shown, f"it is ambiguous: {shown.outcome}; {rival.outcome}")
        elif _holds(rival):
            return with_message(
                result, result.findings, shown.reading, f"{rival.outcome}: if that is meant, add brackets"
            )
    is_everywhere = count == len(relation.variants) > 1
    return with_message(
        result, result.findings, f"it fails in all {count} readings" if is_everywhere else shown.reading
    )
