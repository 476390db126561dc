"""What checking found: plain data that every view renders and none changes."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ..language.errors import InputError, Place
from ..language.statements import Derivation, Step
from ..language.terms import Term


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
class Witness:
    values: dict[str, str]  # exact
    left: str | None = None
    right: str | None = None


@dataclass(frozen=True)
class Use:
    """One fact as a proof used it."""

    name: str
    title: str
    instance: Term
    values: tuple[tuple[Term, Term], ...] = ()  # the fact's variables, and what stood for them
    conditions: tuple[tuple[Term, str], ...] = ()  # each side condition, with why it holds


@dataclass(frozen=True)
class Result:
    id: str
    place: Place
    verdict: Verdict
    step: Step | None = None  # None when it could not be read
    read_as: str = ""
    message: str = ""
    rules: tuple[str, ...] = ()  # the facts and methods that the proof used
    uses: tuple[Use, ...] = ()  # the ones that a reader would want to see, outermost first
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

    def _repr_markdown_(self) -> str:
        return Run((self,))._repr_markdown_()


@dataclass(frozen=True)
class Skipped:
    place: Place
    why: str


@dataclass(frozen=True)
class Run:
    """All the results of one call, in source order."""

    results: tuple[Result, ...]
    derivations: tuple[Derivation, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    options: Options = field(default_factory=Options)
    cited: tuple[Result, ...] = ()  # proved results outside the targets that they rest on; the others are in `results`
    errors: tuple[InputError, ...] = ()  # targets that could not be read

    def _repr_markdown_(self) -> str:
        from ..reports.notebook import run_markdown

        return run_markdown(self)

    @property
    def summary(self) -> dict[str, int]:
        return dict(Counter(result.verdict.value for result in self.results))


class InternalError(Exception):
    """The two lanes contradict each other: a defect, never a verdict."""
