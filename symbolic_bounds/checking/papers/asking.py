"""Has a paper's steps judged: quickly first, never twice, and apart from the lines on which they stand."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...language.errors import Place
from ...language.statements import Fact, Step
from ..findings import Kind
from ..outcome import FAILING
from ..results import Numeric, Result, Verdict
from ..steps.effort import QUICK, THOROUGH, UNBOUNDED, Effort, effort_of, with_effort
from .ordering import Turns
from .relevance import nearest_hypotheses

JudgeSteps = Callable[[Sequence[Step]], list[Result]]
_MANY = 24  # hypotheses


class Asker:
    def __init__(self, judge_steps: JudgeSteps, turns: Turns) -> None:
        self._judge_steps, self._turns = judge_steps, turns
        self._answers: dict[Step, Result] = {}
        self._pending: dict[Step, threading.Event] = {}

    def ask(self, effort: Effort, step: Step) -> Result:
        """Of many hypotheses a proof is first offered the nearest. A counterexample has to meet them all."""
        if len(step.given) > _MANY:
            given, is_all = nearest_hypotheses(step.given, step.claim.free, _MANY)
            result = self._deepened(effort if is_all else effort.at_first, replace(step, given=tuple(given)))
            result = replace(result, step=with_effort(step, UNBOUNDED))
            if is_all and result.verdict not in FAILING:
                return result
            if result.verdict == Verdict.PROVED:
                return replace(result, numeric=Numeric())  # its trials met only some of what bears on it
        return self._deepened(effort, step)

    def _deepened(self, effort: Effort, step: Step) -> Result:
        """The quick verdict stands where more effort could add nothing to it."""
        own = effort_of(step)
        effort = replace(effort.at_first if own.work <= QUICK.work else effort, is_for_proof=own.is_for_proof)
        nameless, names = _nameless(step)
        result = self._answer(nameless, effort.at_first)
        kinds = {finding.kind for finding in result.findings}
        is_exhausted = Kind.NO_PROOF in kinds and not step.reasons
        is_for_proof = effort.is_for_proof or not effort.depth
        if result.verdict == Verdict.REFUTED:
            is_final = is_for_proof or not effort.seeks_remedy
        elif result.verdict == Verdict.GAP:
            is_final = is_for_proof or Kind.CONTRADICTION in kinds
        else:
            is_final = result.verdict == Verdict.PROVED or (is_for_proof and is_exhausted)
        if effort.work > QUICK.work and not is_final:
            # With no model of its hypotheses, a step is seldom one whose terms the provers know well either.
            is_obscure = effort.work < THOROUGH.work and not result.numeric.trials
            work = 0 if is_exhausted else effort.work / 2 if is_obscure else effort.work
            deeper = self._answer(nameless, replace(effort, work=work))
            # A worker that was stopped takes nothing from what the quick pass found.
            result = result if deeper.verdict == Verdict.UNKNOWN and not deeper.numeric.digits else deeper
        return _named(result, with_effort(step, UNBOUNDED), names)

    def _answer(self, step: Step, effort: Effort) -> Result:
        step = with_effort(step, effort)
        key = replace(step, place=Place())
        if pending := self._pending.get(key):
            with self._turns.waiting():
                pending.wait()
        if key not in self._answers:
            pending = self._pending[key] = threading.Event()
            try:
                with self._turns.waiting():
                    (answer,) = self._judge_steps([step])
                self._answers[key] = answer
            finally:
                pending.set()
        return self._answers[key]


def _nameless(step: Step) -> tuple[Step, dict[str, str]]:
    """Ids hold line numbers, which a new line above would change. Also returns the id behind each stand-in."""
    stand_ins: dict[str, str] = {}

    def hidden(fact: Fact) -> Fact:
        return Fact(stand_ins.setdefault(fact.name, f"result {len(stand_ins) + 1}"), fact.given, fact.claim)

    reasons = tuple(
        replace(each, name=hidden(each.result).name, result=hidden(each.result)) if each.result else each
        for each in step.reasons
    )
    nameless = replace(step, id="a step", tag="", reasons=reasons, context=tuple(map(hidden, step.context)))
    return nameless, {stand_in: name for name, stand_in in stand_ins.items()}


def _named(result: Result, step: Step, names: Mapping[str, str]) -> Result:
    def each_of(several: Sequence[str]) -> tuple[str, ...]:
        return tuple(names.get(each, each) for each in several)

    return replace(
        result,
        id=step.id,
        place=step.place,
        step=step,
        findings=tuple(replace(each, names=each_of(each.names)) for each in result.findings),
        rules=each_of(result.rules),
        cites=each_of(result.cites),
        proof=_named_proof(result.proof, names) if result.proof and result.cites else result.proof,
    )


def _named_proof(saved: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    inferences = [
        [rule, conclusion, premises, [names.get(data[0], data[0]), *data[1:]] if rule == "fact" else data]
        for rule, conclusion, premises, data in saved["inferences"]
    ]
    facts = {names.get(name, name): statement for name, statement in saved["facts"].items()}
    return {**saved, "facts": facts, "inferences": inferences}
