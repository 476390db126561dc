"""A theorem's verdict from those of its steps, and whether a result passes."""

from collections.abc import Sequence
from dataclasses import replace

from .findings import Finding, Kind
from .results import Result, Run, Verdict

_ENOUGH_TRIALS = 20
_STRENGTH = list(Verdict)
FAILING = (Verdict.REFUTED, Verdict.GAP)


def declared_erratum(result: Result) -> str:
    return result.step.erratum if result.step else ""


def is_confirmed_erratum(result: Result) -> bool:
    return declared_erratum(result) == result.verdict


def passes(result: Result, strict: bool = False) -> bool:
    if declared_erratum(result):
        return is_confirmed_erratum(result) and not strict
    if strict:
        return result.verdict == Verdict.PROVED and not result.rests_on
    return result.verdict not in FAILING


def exit_status(run: Run, strict: bool = False) -> int:
    if run.errors:
        return 2
    if strict and not run.results:
        return 1
    return 0 if all(passes(result, strict) for result in run.results) else 1


def as_good_as_weakest(theorem: Result, unproved: Sequence[Result]) -> Result:
    """A false step leaves a gap in a theorem; only a counterexample to the statement refutes it."""
    if not unproved or theorem.verdict in (Verdict.GAP, Verdict.REFUTED):
        return theorem
    weakest = max(unproved, key=lambda result: _STRENGTH.index(result.verdict))
    verdict = Verdict.GAP if weakest.verdict == Verdict.REFUTED else weakest.verdict
    if _STRENGTH.index(verdict) <= _STRENGTH.index(theorem.verdict):
        return theorem
    varies = theorem.step is None or bool(theorem.step.as_fact().variables)
    if verdict == Verdict.TESTED and theorem.numeric.trials < (_ENOUGH_TRIALS if varies else 1):
        verdict = Verdict.UNKNOWN
    kind = Kind.RESTS_ON_GAP if weakest.verdict == Verdict.GAP else Kind.RESTS_ON
    findings = (Finding(kind, names=(weakest.id,), text=weakest.verdict),)
    return replace(theorem, verdict=verdict, findings=findings, witness=None)
