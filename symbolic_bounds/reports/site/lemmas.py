"""The proofs of library facts, found again so that their pages can say what each step uses."""

from collections.abc import Iterable
from dataclasses import replace

from ...checking.results import Options, Result, Run, Verdict
from ...checking.runner import Execution, judge_steps
from ...language.statements import Step
from ...library import catalogue
from ..views.outline import Outline

_SECONDS = 30.0


def reprove(step: Step, options: Options) -> Result:
    """Runs in a worker. As in the library itself, a lemma may use only the facts before it."""
    from ...checking.symbolic import prove_step

    owner = max((name for name in catalogue.lemmas() if _owns(name, step)), key=len)
    attempt = prove_step(step, options.timeout, catalogue.facts_before(owner))
    verdict = Verdict.PROVED if attempt.proved else Verdict.UNKNOWN
    found = {name: getattr(attempt, name) for name in ("message", "uses", "cites", "hypotheses_used", "timed_out")}
    return Result(step.id, step.place, verdict, step, **found)


def _owns(name: str, step: Step) -> bool:
    return any(own.id == step.id for own in catalogue.lemmas()[name].derivation().steps)


def outlines(names: Iterable[str], execution: Execution) -> dict[str, Outline]:
    """For each of these facts that is no axiom."""
    derivations = {name: found for name in names if (found := catalogue.derivation(name))}
    steps = [step for derivation in derivations.values() for step in derivation.steps]
    results = iter(judge_steps(steps, Options(timeout=_SECONDS), execution, job=f"{__name__}:reprove"))
    made = {}
    for name, derivation in derivations.items():
        *inner, last = (next(results) for _ in derivation.steps)
        record = catalogue.foundations().get(name, {})
        last = replace(last, axioms=tuple(record.get("axioms", ())), trusted=tuple(record.get("trusted", ())))
        made[name] = Outline(Run((*inner, last), (derivation,)))
    return made
