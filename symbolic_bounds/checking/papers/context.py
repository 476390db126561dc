"""A paper's steps with more hypotheses, as facts, and as links of a chain."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter
from itertools import pairwise

from ...language.definitions import expand
from ...language.statements import Fact, Step, paper_step
from ...language.terms import Term, conjuncts, node
from ..results import Result, Verdict


def assuming(step: Step, conditions: Iterable[Term]) -> Step:
    return replace(step, given=tuple(dict.fromkeys((*step.given, *conditions))))


def needed(result: Result, candidates: Sequence[Term]) -> tuple[Term, ...]:
    """Those of a step's hypotheses that its proof used; all of them when that cannot be told."""
    if result.verdict != Verdict.PROVED or result.step is None:
        return tuple(candidates)
    used = {part for each in result.hypotheses_used for part in conjuncts(expand(each))}
    if not used <= {part for each in result.step.hypotheses for part in conjuncts(expand(each))}:
        return tuple(candidates)
    return tuple(each for each in candidates if not used.isdisjoint(conjuncts(expand(each))))


def as_fact(result: Result) -> Fact:
    """A proved one keeps only the hypotheses that it needs."""
    step = result.step
    assert step is not None
    hypotheses = step.hypotheses if result.verdict == Verdict.PROVED else step.as_asserted
    return Fact(step.id, needed(result, hypotheses), step.claim, f"line {step.place.line}")


def overall(steps: Sequence[Step]) -> Step | None:
    """The relation between the two ends of consecutive links."""
    claims = [step.claim for step in steps]
    used = {claim.op for claim in claims}
    if not (used <= {"eq", "le", "lt"} or used <= {"eq", "ge", "gt"}):
        return None
    if any(claim.args[1] != following.args[0] for claim, following in pairwise(claims)):
        return None
    op = next(op for op in ("lt", "gt", "le", "ge", "eq") if op in used)
    given = dict.fromkeys(hypothesis for step in steps for hypothesis in step.given)
    ends = node(op, claims[0].args[0], claims[-1].args[1])
    return paper_step(f"{steps[0].id} to {steps[-1].id}", given, ends, steps[0].place)


def linked(results: Sequence[Result]) -> list[Result]:
    """Fills `rests_on`, `axioms` and `trusted` through the cited results, which were all settled first."""
    by_id = {result.id: result for result in results}
    order = TopologicalSorter({result.id: [name for name in result.cites if name in by_id] for result in results})
    for name in order.static_order():
        result = by_id[name]
        below = [by_id[other] for other in result.cites if other in by_id]
        weak = [each.id for each in below if each.verdict != Verdict.PROVED]
        by_id[name] = replace(
            result,
            rests_on=tuple(dict.fromkeys([*weak, *(other for each in below for other in each.rests_on)])),
            answers=tuple(dict.fromkeys(answer for each in (result, *below) for answer in each.answers)),
            axioms=tuple(sorted(set(result.axioms).union(*(each.axioms for each in below)))),
            trusted=tuple(sorted(set(result.trusted).union(*(each.trusted for each in below)))),
        )
    return [by_id[result.id] for result in results]
