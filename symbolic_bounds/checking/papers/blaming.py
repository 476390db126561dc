"""Answers the search for slips from a paper's verdicts, and takes its findings into them."""

from dataclasses import replace
from functools import cache

from ...language.statements import Step
from ...readers.latex.relations import Relation
from ..results import Result, Verdict
from ..steps.effort import DEEP, QUICK, for_proof
from .asking import Asker, JudgeSteps
from .judging import PaperCheck
from .ordering import Turns
from .policy import FAILED


def find_slips(check: PaperCheck, judge_steps: JudgeSteps) -> None:
    if all(result.verdict not in (Verdict.UNKNOWN, *FAILED) for result in check.results.values()):
        return
    from ..slips.search import Questions, with_slips  # it loads NumPy

    asker = Asker(judge_steps, Turns())

    def proving(step: Step) -> Result:
        result = asker.ask(DEEP, for_proof(step))
        return replace(result, verdict=Verdict.UNKNOWN) if result.verdict in FAILED else result

    def is_proved(edited: Relation, original: Relation) -> bool:
        return check.verdict_on(edited, proving, instead_of=original)[0].verdict == Verdict.PROVED

    @cache
    def failure(relation: Relation) -> Result | None:
        readings = check.readings.get(relation, ())
        if not readings or not all(each.has_failed for each in readings) or not (step := readings[0].result.step):
            return None
        if relation.blobs or relation.unknowns:  # a witness would give values to what has no known meaning
            return None
        result = asker.ask(QUICK, relation.possible().applied(step))
        return result if result.verdict == Verdict.REFUTED else None

    questions = Questions(is_proved, failure, lambda relation: bool(check.mended(relation)), check.resting_on)
    check.results.update(with_slips(check.paper, check.results, questions))
