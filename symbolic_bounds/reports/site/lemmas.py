"""The proofs of library facts, replayed so that their pages can say what each step uses."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ...checking.results import Options, Result, Run, Verdict
from ...checking.running.citations import cited_facts
from ...checking.running.runner import Execution, judge_steps
from ...language.definitions import expand
from ...language.statements import Step
from ...library import catalogue, stored_proofs
from ..views.outline import Outline

_SECONDS = 30.0
_proofs = lru_cache(maxsize=4)(stored_proofs.read)


def replayed(step: Step, options: Options) -> Result:
    """Runs in a worker."""
    from ...kernel import storage

    saved = _proofs(step.id.partition(".")[0])[step.id]
    own = {fact.name: fact for fact in cited_facts(step)}
    facts = {**catalogue.facts(), **own}
    certificate = storage.replay(saved, facts)
    written = {expand(hypothesis): hypothesis for hypothesis in step.hypotheses}
    return Result(
        step.id,
        step.place,
        Verdict.PROVED,
        step,
        proof=saved,
        cites=tuple(filter(own.__contains__, certificate.facts)),
        hypotheses_used=tuple(map(written.__getitem__, certificate.hypotheses)),
    )


def outlines(names: Iterable[str], execution: Execution) -> dict[str, Outline]:
    """For each of these facts that is no axiom."""
    derivations = {name: found for name in names if (found := catalogue.derivation(name))}
    steps = [step for derivation in derivations.values() for step in derivation.steps]
    results = iter(judge_steps(steps, Options(timeout=_SECONDS), execution, job=f"{__name__}:replayed"))
    made = {}
    for name, derivation in derivations.items():
        *inner, last = (next(results) for _ in derivation.steps)
        record = catalogue.foundations().get(name, {})
        last = replace(last, axioms=tuple(record.get("axioms", ())), trusted=tuple(record.get("trusted", ())))
        made[name] = Outline(Run((*inner, last), (derivation,)))
    return made
