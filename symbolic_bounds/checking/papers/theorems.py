"""The verdict on a paper's theorem: that of its weakest claim, and no better than what its claims rest on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...language import notation
from ...language.plain import to_plain
from ...language.statements import Step
from ...language.terms import conjunction
from ...readers.latex.paper import Stated
from ..findings import noted
from ..outcome import as_good_as_weakest
from ..results import Result, Verdict


def theorem_result(theorem: Stated, results: Mapping[str, Result]) -> Result:
    """`results` are by id, with `rests_on`. A claim's own result serves when it is all that there is to say."""
    place = theorem.frame.place
    identifier = f"{Path(place.file).name}:{place.line}:{place.column}"
    claims = [results[relation.id] for relation in theorem.claims]
    unchecked = [Result("", each, Verdict.UNKNOWN) for each in theorem.unchecked or [place] * (not claims)]
    weakest = max([*claims, *unchecked], key=lambda each: list(Verdict).index(each.verdict))
    rests_on = tuple(dict.fromkeys(name for each in claims for name in each.rests_on))
    answers = tuple(dict.fromkeys(answer for each in claims for answer in each.answers))
    if not (unchecked or rests_on) and (len(claims) == 1 or weakest.verdict == Verdict.PROVED):
        return claims[-1] if answers == claims[-1].answers else replace(claims[-1], answers=answers)
    state = (
        "is not checked"
        if not weakest.id
        else "has a gap"
        if weakest.verdict == Verdict.GAP
        else f"is {weakest.verdict}"
    )
    steps = [relation.open_variants[0].step for relation in theorem.claims if results[relation.id].step]
    step = replace(_together(steps), id=identifier, place=place) if steps else None
    whole = Result(
        identifier,
        place,
        weakest.verdict,
        step,
        to_plain(step.claim) if step else "",
        noted(f"its claim on line {weakest.place.line} {state}"),
        rests_on=rests_on,
        answers=answers,
        numeric=weakest.numeric,
    )
    return as_good_as_weakest(whole, [results[name] for name in rests_on])


def _together(steps: Sequence[Step]) -> Step:
    """Their claims under the hypotheses that they share, each with its own conditions."""
    shared = tuple(term for term in steps[0].given if all(term in step.given for step in steps))
    claims = []
    for step in steps:
        own = [term for term in step.given if term not in shared]
        claims.append(notation.implies(conjunction(own), step.claim) if own else step.claim)
    granted = tuple(dict.fromkeys(term for step in steps for term in step.granted))
    return Step("", shared, conjunction(claims), granted=granted)
