"""What checking found: plain data that every view renders and none changes."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..conversions import convert, worded
from ..language.errors import InputError, Place
from ..language.statements import Derivation, Step
from ..language.terms import Term
from ..language.witnesses import Witness
from .findings import Finding, Findings, Fix, Kind

if TYPE_CHECKING:
    from .explanation import Explanation, Use


class Verdict(StrEnum):
    """From the strongest to the weakest."""

    PROVED = "proved"
    TESTED = "tested"
    ASSUMED = "assumed"
    UNKNOWN = "unknown"
    GAP = "gap"
    REFUTED = "refuted"


@dataclass(frozen=True)
class Options:
    timeout: float = 10.0
    seed: int = 0
    digits: int = 50


@dataclass(frozen=True)
class Numeric:
    trials: int = 0  # models that met the hypotheses
    digits: int = 0
    slack: str | None = None  # the smallest margin seen; for an equation, the largest difference
    compared: int = 0  # how many of the trials, the tightest first, were repeated at `digits` after the screen

    def describe(self) -> str:
        if not self.trials:
            return "no numeric trial"
        precise = f", {self.compared} of them at {self.digits} digits" if self.compared else " in double precision"
        return f"{self.trials} trial{'s' * (self.trials != 1)}{precise}"


@dataclass(frozen=True)
class Quoted:
    """A hypothesis, with the words of a paper that state it."""

    hypothesis: Term
    words: str
    place: Place


@dataclass(frozen=True)
class Answer:
    """A directive that someone has read off a paper's text, with the words that they quote for it."""

    directive: str
    quote: str
    place: Place  # in the hypotheses file


@dataclass(frozen=True)
class Result:
    id: str
    place: Place
    verdict: Verdict
    step: Step | None = None  # None when it could not be read
    read_as: str = ""
    findings: Findings = ()
    message: str = field(init=False, compare=False, default=worded("findings", lambda result: result.all_findings))
    rules: tuple[str, ...] = ()  # the facts and methods that the proof used
    axioms: tuple[str, ...] = ()  # through the library and cited results too
    trusted: tuple[str, ...] = ()  # "z3", "arb"
    cites: tuple[str, ...] = ()  # ids of the earlier results that the proof used
    rests_on: tuple[str, ...] = ()  # those of them, at any depth, that are not proved
    hypotheses_used: tuple[Term, ...] = ()
    witness: Witness | None = None
    numeric: Numeric = field(default_factory=Numeric)
    proof: Any = None  # as kernel.storage saves it
    seconds: float = 0.0
    timed_out: bool = False
    cached: bool = False
    grants_used: tuple[Term, ...] = ()  # the finiteness that the proof needs and the author did not state
    quotes: tuple[Quoted, ...] = ()  # a paper's hypotheses that the proof or the witness needs
    answers: tuple["Answer", ...] = ()  # those of a hypotheses file that the verdict uses, at any depth
    is_inline: bool = False  # a relation in a paper's inline mathematics
    suspect: Findings = ()  # the evidence of a slip in an `unknown` step that is false as read
    fix: Fix | None = None  # after it the step is proved
    consequences: Findings = ()  # of a slip: whether it carries into the theorem, and what rests on it
    blamed: Place | None = None  # the relation beside this one, when that one's slip makes this one fail too

    @property
    def all_findings(self) -> Findings:
        """What `message` says."""
        fix = [Finding(Kind.SHOULD_BE, fix=self.fix)] if self.fix else []
        blamed = [Finding(Kind.SAME_SLIP, place=self.blamed)] if self.blamed else []
        return (*blamed, *self.findings, *fix, *self.suspect, *self.consequences)

    @cached_property
    def explanation(self) -> "Explanation":
        """Read off the proof when it is first asked for, so that checking spends nothing on it."""
        from .explanation import Explanation, explain_saved

        return explain_saved(self.proof, self.step) if self.proof and self.step else Explanation()

    @property
    def uses(self) -> tuple["Use", ...]:
        return self.explanation.uses

    def _repr_markdown_(self) -> str:
        return Run((self,))._repr_markdown_()


@dataclass(frozen=True)
class Skipped:
    place: Place
    why: str
    is_outside_root: bool = False  # a whole file, which the author should hear of


@dataclass(frozen=True)
class TheoremResult:
    """A theorem of a paper. Its `result` covers all its claims."""

    label: str
    title: str
    place: Place
    result: Result
    kind: str = "theorem"  # or lemma, corollary and so on
    steps: tuple[str, ...] = ()  # the ids of its claims, and of the steps in its proof


@dataclass(frozen=True)
class Run:
    """All the results of one call, in source order."""

    results: tuple[Result, ...]
    derivations: tuple[Derivation, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    options: Options = field(default_factory=Options)
    cited: tuple[Result, ...] = ()  # proved results outside the targets that they rest on; the others are in `results`
    errors: tuple[InputError, ...] = ()  # targets, and files that they include, that could not be read
    theorems: tuple[TheoremResult, ...] = ()
    papers: tuple["CheckedPaper", ...] = ()

    def _repr_markdown_(self) -> str:
        return convert("run for a notebook", self)

    @property
    def summary(self) -> dict[str, int]:
        return dict(Counter(result.verdict.value for result in self.results))


@dataclass(frozen=True)
class CheckedPaper:
    """A LaTeX target with its own results, and what a view needs to read it again."""

    path: Path
    main: Path | None
    root: Path | None
    run: Run
    is_part: bool = False  # only a label or some lines were asked for


class InternalError(Exception):
    """The two lanes contradict each other: a defect, never a verdict."""
