"""How hard a step of a paper is tried. It is counted in work, so that a verdict is the same on any machine."""

from dataclasses import dataclass, fields, replace
from math import inf

from ...language.statements import Step
from ..results import Options

WORK_A_SECOND = 600  # what a slow machine still does, so that the work runs out before the time


@dataclass(frozen=True)
class Effort:
    work: float = inf  # for the provers, at the default time limit
    patience: float = 1  # the share of the numeric screen's wait for rare trials
    depth: float = 1  # the share of a deep numeric search
    seeks_remedy: bool = True
    shows_witness: bool = True  # if not, none is sought for long, and none is made simple
    is_for_proof: bool = False  # no other verdict is of use

    def work_within(self, timeout: float) -> float:
        """A longer time limit allows more in proportion."""
        return min(self.work * max(1, timeout / Options.timeout), WORK_A_SECOND * timeout)

    @property
    def at_first(self) -> "Effort":
        """The quick attempt that comes before this one."""
        patience = min(self.patience, QUICK.patience)
        return replace(QUICK, patience=patience, shows_witness=self.shows_witness, is_for_proof=self.is_for_proof)


UNBOUNDED = Effort()  # only the time limit ends it
QUICK = Effort(250, 1 / 4, 0, seeks_remedy=False)
DEEP = Effort(1500, 1 / 2, 1 / 12, seeks_remedy=False)
OBSCURE = replace(DEEP, patience=1 / 8, depth=0, shows_witness=False)  # for a step with parts of unknown meaning
THOROUGH = Effort(6000)


@dataclass(frozen=True)
class Bounded(Step):
    effort: Effort = UNBOUNDED


def effort_of(step: Step) -> Effort:
    return step.effort if isinstance(step, Bounded) else UNBOUNDED


def with_effort(step: Step, effort: Effort) -> Step:
    parts = {each.name: getattr(step, each.name) for each in fields(Step)}
    return Step(**parts) if effort == UNBOUNDED else Bounded(**parts, effort=effort)


def for_proof(step: Step, most: Effort = UNBOUNDED) -> Step:
    """For a variant of a step that is asked about only in the hope of a proof."""
    return with_effort(step, replace(most, is_for_proof=True))
