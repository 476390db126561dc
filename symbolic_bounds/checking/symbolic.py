"""The symbolic lane: search for a proof of a step, and have the kernel check it."""

from dataclasses import dataclass
from typing import Any

from ..language.statements import Step
from ..language.terms import Term
from .results import Use


@dataclass(frozen=True)
class Unmet:
    """A condition of a cited reason that matched the step, but could not be proved."""

    rule: str
    given: tuple[Term, ...]  # local hypotheses beside the step's, from the binders around it
    condition: Term


@dataclass(frozen=True)
class Attempt:
    proved: bool = False
    contradictory: bool = False  # the kernel derived `false` from the hypotheses
    message: str = ""
    unmet: tuple[Unmet, ...] = ()
    rules: tuple[str, ...] = ()
    uses: tuple[Use, ...] = ()
    axioms: tuple[str, ...] = ()
    trusted: tuple[str, ...] = ()
    cites: tuple[str, ...] = ()
    hypotheses_used: tuple[Term, ...] = ()
    proof: Any = None
    timed_out: bool = False


def prove_step(step: Step, seconds: float) -> Attempt:
    return Attempt(message="no proof was found")
