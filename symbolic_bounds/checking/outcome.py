"""Whether a result passes, which decides the exit status and a pytest outcome."""

from .results import Result, Run, Verdict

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
    return 0 if all(passes(result, strict) for result in run.results) else 1
