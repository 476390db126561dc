"""Auditing proofs: whether planted errors are caught, and which hypotheses are needed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from ...language.statements import Derivation, Fact, Step
from ...language.terms import Term
from ..findings import Finding, Kind
from ..results import InternalError, Options, Result, Run, Verdict
from ..running.runner import JUDGE, Execution, judge_steps
from . import dropping
from .dropping import is_counterexample
from .mutants import Mutant, dropped_hypotheses, mutants

MUTANT_SECONDS = 4.0
_DOUBTING, _BRIEFLY, _PROVING = (f"{JUDGE}_{job}" for job in ("doubted", "briefly", "proof"))
_MOST_MUTANTS = 380
_MOST_PER_STEP, _ENOUGH_TRIALS = 10, 20
_MOST_SECOND_LOOKS = 40  # beyond this many unsettled hypotheses, none gets a longer search and a fresh proof


class Need(StrEnum):
    UNUSED = "unused"  # the proof goes through without it
    NEEDED = "needed"  # without it there is a counterexample, or a point where the claim is undefined
    USED = "used"  # by this proof; nothing shows whether the claim needs it


@dataclass(frozen=True)
class Planted:
    original: Result
    mutant: Mutant
    result: Result


@dataclass(frozen=True)
class Hypothesis:
    of: Result
    hypothesis: Term
    need: Need
    without: Result | None = None  # the statement, checked without it
    is_implied: bool = False  # unused because it follows from the others


@dataclass(frozen=True)
class Audit:
    planted: tuple[Planted, ...]
    hypotheses: tuple[Hypothesis, ...]


def audit(run: Run, execution: Execution, per_step: int | None = None, seconds: float = MUTANT_SECONDS) -> Audit:
    """Audits the run's proved steps. A large run has fewer mutants a step, unless `per_step` says how many."""
    options = replace(run.options, timeout=seconds)
    proved = [(result, result.step) for result in run.results if result.step and result.verdict == Verdict.PROVED]
    chosen = _chosen(proved, per_step)
    judged = judge_steps([mutant.step for _, mutant in chosen], options, execution, _DOUBTING)
    sound = {
        result.id for result in (*run.results, *run.cited) if result.verdict == Verdict.PROVED and not result.rests_on
    }
    for result in judged:
        if result.verdict == Verdict.REFUTED and result.cites and sound.issuperset(result.cites):
            raise InternalError(f"{result.id} follows from proved results, and yet {result.message}")
    planted = (
        Planted(original, mutant, replace(result, rests_on=tuple(name for name in result.cites if name not in sound)))
        for (original, mutant), result in zip(chosen, judged, strict=True)
    )
    return Audit(tuple(planted), tuple(_audited_hypotheses(run, options, execution)))


def _chosen(proved: Sequence[tuple[Result, Step]], per_step: int | None) -> list[tuple[Result, Mutant]]:
    # A proof that cites a result takes all that result's hypotheses, which says little about what the step needs.
    lists = [mutants(step, () if result.cites else result.hypotheses_used) for result, step in proved]
    chosen: list[tuple[int, int]] = []
    for turn in range(per_step or _MOST_PER_STEP):
        able = [at for at, found in enumerate(lists) if turn < len(found)]
        room = len(able) if per_step else min(len(able), _MOST_MUTANTS - len(chosen))
        chosen += [(able[number * len(able) // room], turn) for number in range(room)]
    return [(proved[at][0], lists[at][turn]) for at, turn in sorted(chosen)]


class _Hypotheses:
    """Those of theorems and lone claims. A step inside a theorem inherits hypotheses that it need not use."""

    def __init__(self, run: Run, verdicts: Sequence[Verdict], options: Options, execution: Execution) -> None:
        self.options, self.execution = options, execution
        theorems = {id(derivation.conclusion): derivation for derivation in run.derivations}
        inner = {id(step) for derivation in run.derivations for step in derivation.steps[:-1]}
        results = {id(result.step): result for result in run.results}
        of_papers = {id(theorem.result.step) for theorem in run.theorems}  # their results only sum up their claims'
        self.cases: list[Hypothesis] = []
        self.bare: list[Step] = []  # without reasons too: a counterexample must be to the statement, not to one proof
        self.reproofs: list[list[Step] | None] = []
        for result in run.results:
            if (step := result.step) and result.verdict in verdicts and id(step) not in inner:
                derivation = theorems.get(id(step), Derivation(step))
                has_proof = result.verdict == Verdict.PROVED and not result.rests_on and id(step) not in of_papers
                for mutant in dropped_hypotheses(step):
                    assert mutant.dropped is not None
                    steps = _reproof(derivation, mutant.dropped, results) if has_proof else None
                    self.cases.append(Hypothesis(result, mutant.dropped, Need.UNUSED if steps == [] else Need.USED))
                    self.bare.append(replace(mutant.step, reasons=(), context=()))
                    self.reproofs.append(steps)

    @property
    def unsettled(self) -> list[int]:
        return [at for at, case in enumerate(self.cases) if case.need == Need.USED]

    def _judged(self, steps: dict[int, Step], job: str, share: float = 1) -> dict[int, Result]:
        options = replace(self.options, timeout=share * self.options.timeout)
        return dict(zip(steps, judge_steps(list(steps.values()), options, self.execution, job), strict=True))

    def _settle(self, at: int, without: Result) -> None:
        if without.verdict == Verdict.ASSUMED:
            without = replace(without, verdict=Verdict.UNKNOWN, findings=(Finding(Kind.NO_COUNTEREXAMPLE),))
        need = Need.NEEDED if is_counterexample(without) else Need.USED
        need = Need.UNUSED if without.verdict == Verdict.PROVED else need
        self.cases[at] = replace(self.cases[at], need=need, without=without)

    def judge(self, chosen: Sequence[int], job: str) -> None:
        for at, without in self._judged({at: self.bare[at] for at in chosen}, job).items():
            self._settle(at, without)

    def deny(self) -> None:
        denials = {at: dropping.denying(self.bare[at], self.cases[at].hypothesis) for at in self.unsettled}
        for at, without in self._judged(denials, dropping.JOB).items():
            if dropping.is_implied(without):
                self.cases[at] = replace(self.cases[at], need=Need.UNUSED, without=None, is_implied=True)
            else:
                self._settle(at, replace(without, step=self.bare[at]))

    def prove_again(self) -> None:
        pending = {at: steps for at in self.unsettled if (steps := self.reproofs[at])}
        while pending:
            again = self._judged({at: steps[0] for at, steps in pending.items()}, _PROVING, 1 / 2)
            pending = {at: steps[1:] for at, steps in pending.items() if again[at].verdict == Verdict.PROVED}
            for at in [at for at, steps in pending.items() if not steps]:
                self.cases[at] = replace(self.cases[at], need=Need.UNUSED, without=None)
                del pending[at]


def _audited_hypotheses(run: Run, options: Options, execution: Execution) -> list[Hypothesis]:
    found = _Hypotheses(run, [Verdict.PROVED], options, execution)
    # Most are needed, which a short search shows at far less cost than a failed proof. A large audit does not
    # search where the whole statement could hardly be evaluated.
    is_few = len(found.unsettled) <= _MOST_SECOND_LOOKS
    found.judge(
        [at for at in found.unsettled if is_few or found.cases[at].of.numeric.trials >= _ENOUGH_TRIALS], _BRIEFLY
    )
    found.prove_again()
    if len(found.unsettled) <= _MOST_SECOND_LOOKS:
        found.deny()
        found.judge(found.unsettled, _DOUBTING)
    return found.cases


def hypotheses(run: Run, execution: Execution) -> list[Hypothesis]:
    """For a reader: each hypothesis of a proved or tested statement gets the search for a simple counterexample."""
    options = replace(run.options, timeout=min(MUTANT_SECONDS, run.options.timeout))
    found = _Hypotheses(run, [Verdict.PROVED, Verdict.TESTED], options, execution)
    found.deny()
    found.prove_again()
    return found.cases


def _reproof(derivation: Derivation, dropped: Term, results: dict[int, Result]) -> list[Step] | None:
    """The steps to prove again, without `dropped`, to show that it is unused; None when one plainly uses it.

    Citing a step of the same theorem takes all that step's hypotheses, so such a use shows nothing.
    """
    steps = [step for step in derivation.steps if not step.erratum]
    own = {(step.id, step.hypotheses, step.claim) for step in steps}
    ids = {step.id for step in steps}

    def without(terms: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(term for term in terms if term != dropped)

    def lightened(fact: Fact) -> Fact:
        return replace(fact, given=without(fact.given)) if (fact.name, fact.given, fact.claim) in own else fact

    again = []
    for step in steps:
        if (result := results.get(id(step))) is None:
            return None
        if dropped in result.hypotheses_used:
            if ids.isdisjoint(result.cites):
                return None
            reasons = tuple(replace(by, result=lightened(by.result)) if by.result else by for by in step.reasons)
            context = tuple(map(lightened, step.context))
            again.append(replace(step, given=without(step.given), reasons=reasons, context=context))
    return again
