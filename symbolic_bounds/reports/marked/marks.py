"""What is drawn at each relation, and the order in which findings are shown."""

from dataclasses import dataclass
from typing import NamedTuple

from ...checking.results import CheckedPaper, Result, Run, Verdict
from ...language.errors import Place
from ..views.outline import standing_of


class Shape(NamedTuple):
    """`path` is SVG's, with only M, L, C and Z, in a square of side 10. Each differs from the others without colour."""

    meaning: str
    colour: str
    path: str
    is_filled: bool = False


_CIRCLE = "M5 2 C6.7 2 8 3.3 8 5 C8 6.7 6.7 8 5 8 C3.3 8 2 6.7 2 5 C2 3.3 3.3 2 5 2 Z"
SHAPES = {  # the worst first
    "refuted": Shape("false at a certified example", "C01C28", "M1 1 L9 9 M9 1 L1 9"),
    "suspect": Shape("false as read, with evidence of a slip", "C2410C", "M5 1 L9.3 9 L0.7 9 Z", is_filled=True),
    "gap": Shape("a condition is missing", "A94400", "M5 0.7 L9.3 5 L5 9.3 L0.7 5 Z"),
    "unknown": Shape("not decided", "6B7280", _CIRCLE),
    "assumed": Shape("taken as given", "6639BA", "M2 2 L8 2 L8 8 L2 8 Z"),
    "tested": Shape("no proof, and no counterexample", "0B6A7C", "M0.5 6.5 C4 -2 6 12 9.5 3.5"),
    "conditional": Shape("proved, but from steps that are not", "855900", "M1.5 4 L4 6.3 L8.5 0.8 M1 9.3 L9 9.3"),
    "proved": Shape("from the hypotheses shown", "1A7034", "M1 5.5 L4 8.5 L9 1.5"),
}
FLAGGED = ("refuted", "suspect", "gap")


@dataclass(frozen=True)
class Mark:
    number: int
    result: Result

    @property
    def place(self) -> Place:
        return self.result.place

    @property
    def kind(self) -> str:
        return kind_of(self.result)

    @property
    def severity(self) -> int:
        """The lower, the worse."""
        return list(SHAPES).index(self.kind)


def kind_of(result: Result) -> str:
    return "suspect" if result.suspect else standing_of(result)


def marks_of(run: Run) -> list[Mark]:
    """In source order. An inline relation that was tried and not decided has no result, and no mark."""
    return [Mark(number, result) for number, result in enumerate(run.results, 1)]


def flagged(marks: list[Mark]) -> list[Mark]:
    """The worst first. A relation that fails through its neighbour's slip is no second finding."""
    places = {mark.place for mark in marks if mark.kind in FLAGGED}
    found = (mark for mark in marks if mark.kind in FLAGGED and mark.result.blamed not in places)
    return sorted(found, key=lambda mark: (mark.severity, mark.result.fix is None))


def counts(marks: list[Mark]) -> dict[str, int]:
    kinds = [mark.kind for mark in marks]
    return {kind: kinds.count(kind) for kind in SHAPES if kind in kinds}


def headline(paper: CheckedPaper) -> str:
    """A run that decided little must not read as a clean bill of health."""
    if not (marks := marks_of(paper.run)):
        return "No relation was found to check."
    found, total = len(flagged(marks)), len(marks)
    proved = sum(mark.result.verdict == Verdict.PROVED for mark in marks)
    left = sum(mark.kind not in FLAGGED for mark in marks) - proved
    opening = f"{found} place{'s' * (found > 1)} to look at." if found else "No slip was found."
    tally = f"{proved} of {total} relation{'s' * (total > 1)} {'is' if 1 in (proved, total) else 'are'} proved."
    caution = f" {left} {'is' if left == 1 else 'are'} not decided, and may hold slips." if left else ""
    is_part = paper.is_part or (paper.main or paper.path).resolve() != paper.path.resolve()
    return f"{'Only a part of the paper was checked. ' * is_part}{opening} {tally}{caution}"
