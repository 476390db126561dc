"""Auditing proofs: whether planted errors are caught, and which hypotheses are needed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from ..language.statements import Derivation, Fact, Step
from ..language.terms import Term
from .mutants import Mutant, dropped_hypotheses, mutants
from .outcome import FAILING
from .results import InternalError, Options, Result, Run, Verdict
from .runner import Execution, judge_steps

MUTANT_SECONDS = 4.0
_DOUBTING, _BRIEFLY, _PROVING = (f"{__package__}.judge:judge_{job}" for job in ("doubted", "briefly", "proof"))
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
    return Audit(tuple(planted), tuple(_hypotheses(run, proved, options, execution)))


def _chosen(proved: Sequence[tuple[Result, Step]], per_step: int | None) -> list[tuple[Result, Mutant]]:
    # A proof that cites a result takes all that result's hypotheses, which says little about what the step needs.
    lists = [mutants(step, () if result.cites else result.hypotheses_used) for result, step in proved]
    chosen: list[tuple[int, int]] = []
    for turn in range(per_step or _MOST_PER_STEP):
        able = [at for at, found in enumerate(lists) if turn < len(found)]
        room = len(able) if per_step else min(len(able), _MOST_MUTANTS - len(chosen))
        chosen += [(able[number * len(able) // room], turn) for number in range(room)]
    return [(proved[at][0], lists[at][turn]) for at, turn in sorted(chosen)]


def _hypotheses(
    run: Run, proved: Sequence[tuple[Result, Step]], options: Options, execution: Execution
) -> Iterator[Hypothesis]:
    """Those of theorems and lone claims. A step inside a theorem inherits hypotheses that it need not use."""
    theorems = {id(derivation.conclusion): derivation for derivation in run.derivations}
    inner = {id(step) for derivation in run.derivations for step in derivation.steps[:-1]}
    results = {id(result.step): result for result in run.results}
    cases = [
        (result, mutant.dropped, mutant.step, theorems.get(id(step), Derivation(step)))
        for result, step in proved
        if id(step) not in inner
        for mutant in dropped_hypotheses(step)
        if mutant.dropped is not None
    ]
    reproofs = [_reproof(derivation, dropped, results) for _, dropped, _, derivation in cases]
    unused = {at for at, steps in enumerate(reproofs) if steps == []}
    # The reasons go too: a counterexample must be to the statement, not to one way of proving it.
    bare = {at: replace(case[2], reasons=(), context=()) for at, case in enumerate(cases) if at not in unused}

    def judged(steps: dict[int, Step], job: str, options: Options = options) -> dict[int, Result]:
        return dict(zip(steps, judge_steps(list(steps.values()), options, execution, job), strict=True))

    # Most are needed, which a short search shows at far less cost than a failed proof. A large audit does not
    # search where the whole statement could hardly be evaluated.
    is_few = len(bare) <= _MOST_SECOND_LOOKS
    withouts = judged(
        {at: step for at, step in bare.items() if is_few or cases[at][0].numeric.trials >= _ENOUGH_TRIALS}, _BRIEFLY
    )
    open_ = [at for at in bare if at not in withouts or not _is_counterexample(withouts[at])]
    pending = {at: steps for at in open_ if (steps := reproofs[at])}
    while pending:
        again = judged(
            {at: steps[0] for at, steps in pending.items()}, _PROVING, replace(options, timeout=options.timeout / 2)
        )
        pending = {at: steps[1:] for at, steps in pending.items() if again[at].verdict == Verdict.PROVED}
        unused |= {at for at, steps in pending.items() if not steps}
        pending = {at: steps for at, steps in pending.items() if steps}
    if len(left := {at: bare[at] for at in open_ if at not in unused}) <= _MOST_SECOND_LOOKS:
        withouts |= judged(left, _DOUBTING)
    for at, (result, dropped, _, _) in enumerate(cases):
        if at in unused or at not in withouts:
            yield Hypothesis(result, dropped, Need.UNUSED if at in unused else Need.USED)
            continue
        without = withouts[at]
        if without.verdict == Verdict.ASSUMED:
            without = replace(without, verdict=Verdict.UNKNOWN, message="no counterexample was found")
        need = Need.NEEDED if _is_counterexample(without) else Need.USED
        yield Hypothesis(result, dropped, Need.UNUSED if without.verdict == Verdict.PROVED else need, without)


def _is_counterexample(result: Result) -> bool:
    return result.verdict in FAILING and result.witness is not None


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
        result = results[id(step)]
        if dropped in result.hypotheses_used:
            if ids.isdisjoint(result.cites):
                return None
            reasons = tuple(replace(by, result=lightened(by.result)) if by.result else by for by in step.reasons)
            context = tuple(map(lightened, step.context))
            again.append(replace(step, given=without(step.given), reasons=reasons, context=context))
    return again
