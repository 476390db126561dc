"""Whether a slip carries into its theorem, and which later results rest on it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from enum import Enum, auto

from ...readers.latex.document.scopes import Frame
from ...readers.latex.paper import Chain, Paper
from ...readers.latex.relations import Relation
from ..findings import Finding, Findings, Kind
from ..results import Result, Verdict


class Reach(Enum):
    """Of a slip, within its chain."""

    ITS_LINE = auto()  # the fix proves both relations beside it
    ONWARD = auto()  # it is in the last line, or the next one follows from it
    NOT_KNOWN = auto()


def _name(paper: Paper, frame: Frame) -> str:
    label = paper.theorems[frame].label if frame in paper.theorems else ""
    return f"{frame.kind} `{label}`" if label else f"the {frame.kind} on line {frame.place.line}"


def is_flagged(result: Result) -> bool:
    return result.verdict == Verdict.REFUTED or bool(result.suspect)


def consequences(
    paper: Paper,
    results: Mapping[Relation, Result],
    chain: Chain,
    relation: Relation,
    users: Collection[Relation],
    reach: Reach,
) -> Findings:
    """The proofs of the `users` need the step."""
    theorem, is_contained = chain.proof_of, reach == Reach.ITS_LINE
    claims = [each for each in paper.theorems[theorem].claims if each in results] if theorem in paper.theorems else []
    names = (_name(paper, theorem),) if theorem else ()
    is_proved = all(results[each].verdict == Verdict.PROVED and each not in users for each in claims)
    if theorem and any(is_flagged(results[each]) or (each in users and reach == Reach.ONWARD) for each in claims):
        found = [Finding(Kind.DOES_NOT_CARRY if is_contained else Kind.CARRIES, names=names)]
    elif is_contained or (theorem and claims and is_proved and not paper.theorems[theorem].unchecked):
        found, theorem = [Finding(Kind.DOES_NOT_CARRY, names=names)], None
    else:
        found = [Finding(Kind.MAY_CARRY, names=names)] if theorem else []
    later = [] if is_contained else _resting(paper, {relation, *users}, theorem or chain.statement_of)
    titles = tuple(_name(paper, frame) for frame in later if frame not in (chain.proof_of, chain.statement_of))
    return (*found, *[Finding(Kind.RESTED_ON, names=titles)] * bool(titles))


def _resting(paper: Paper, steps: set[Relation], theorem: Frame | None) -> list[Frame]:
    """The theorems whose statements or proofs hold these steps or cite them, at any depth, in the order of the text."""
    frames = {theorem} if theorem else set()
    while True:
        tainted = steps.union(*(paper.theorems[frame].claims for frame in frames if frame in paper.theorems))
        labels = {label for label, labelled in paper.labels.items() if not tainted.isdisjoint(labelled)}
        labels |= {paper.theorems[frame].label for frame in frames if frame in paper.theorems}
        reached = {
            frame
            for chain in paper.chains
            if (frame := chain.proof_of or chain.statement_of)
            and not (labels.isdisjoint(chain.references) and steps.isdisjoint(chain.relations))
        }
        if reached <= frames:
            return sorted(frames, key=lambda frame: (frame.place.file, frame.place.line))
        frames |= reached
