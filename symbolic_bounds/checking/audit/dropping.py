"""Looks for a counterexample to a statement that has lost a hypothesis.

The statement is true with it, so a counterexample must break it. Supposing its negation sends every trial there,
and a contradiction then shows that it follows from the other hypotheses.
"""

from collections.abc import Iterable
from dataclasses import replace
from time import process_time

from ...language.statements import Step
from ...language.terms import Term, node
from ..findings import Finding, Kind
from ..outcome import FAILING
from ..results import Options, Result, Verdict

JOB = f"{__name__}:seek"
_SEEDS = 3


def denying(step: Step, dropped: Term) -> Step:
    """What `seek` takes, for a step that lacks `dropped`. A counterexample must be to the statement, not to a proof."""
    return replace(step, given=(*step.given, node("not", dropped)), reasons=(), context=(), assumed=True)


def is_counterexample(result: Result) -> bool:
    return result.verdict in FAILING and result.witness is not None


def is_implied(result: Result) -> bool:
    """Whether the kernel accepted a proof that the other hypotheses rule out the negation."""
    return result.verdict == Verdict.GAP and any(finding.kind == Kind.CONTRADICTION for finding in result.findings)


def _awkwardness(result: Result) -> tuple[bool, int]:
    assert result.witness is not None
    return result.verdict == Verdict.GAP, sum(map(len, result.witness.values.values()))


def _nothing_found(step: Step, timed_out: bool) -> Result:
    return Result(
        step.id, step.place, Verdict.UNKNOWN, findings=(Finding(Kind.NO_COUNTEREXAMPLE),), timed_out=timed_out
    )


def _with_grants_stated(step: Step, seconds: float) -> Step:
    """The judge withdraws a grant that the negation contradicts, and would then accept a point that breaks it."""
    from ..steps import grants, proving

    def proves(given: Iterable[Term], claim: Term) -> bool:
        return proving.prove_step(Step(step.id, tuple(given), claim), seconds).proved

    granted = grants.without_narrowing(replace(step, given=step.given[:-1]), proves).granted
    return replace(step, given=(*step.given, *granted), granted=())


def seek(step: Step, options: Options) -> Result:
    """Runs in a worker. Of the counterexamples from a few seeds, it returns the shortest to write down."""
    from ..steps.judge import judge_doubted

    deadline, found, timed_out = process_time() + options.timeout, [], False
    denied = _with_grants_stated(step, options.timeout / 8)
    # A negation can be too hard to certify, as that of a statement about all reals may be, so it is also left out.
    variants = [denied, replace(step, given=step.given[:-1])]
    for seed in range(options.seed, options.seed + _SEEDS):
        for variant in list(variants):
            if (left := deadline - process_time()) <= 0:
                break
            result = judge_doubted(variant, replace(options, seed=seed, timeout=left))
            if is_implied(result):  # nothing may follow from a grant that cannot be met
                alone = (
                    judge_doubted(replace(step, granted=()), replace(options, timeout=left / 2))
                    if step.granted
                    else result
                )
                return alone if is_implied(alone) else _nothing_found(step, alone.timed_out)
            timed_out |= result.timed_out
            if is_counterexample(result):
                found.append(result)
                variants = [variant]
                break
            if not found and (variant is not denied or not result.numeric.trials):
                variants.remove(variant)
    return min(found, key=_awkwardness) if found else _nothing_found(step, timed_out or process_time() > deadline)
