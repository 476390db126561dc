"""One step's verdict from both lanes: a short numeric screen, the proof search, then a deep search if need be."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from time import process_time

from ...language.errors import InputError
from ...language.plain import to_plain
from ...language.statements import Step
from ...language.terms import FALSE, Term
from ...language.witnesses import Witness
from ...library import catalogue
from ...numerics.models.trials import Problem
from ...numerics.search.counterexamples import ENOUGH, Evidence, Search
from ..explanation import readable
from ..findings import Finding, Findings, Kind
from ..results import InternalError, Numeric, Options, Result, Verdict
from . import at_rest, grants, proving, rates, stored
from .effort import UNBOUNDED, WORK_A_SECOND, effort_of
from .proving import Attempt, Unmet
from .remedies import mend

_QUESTION = 1.0  # seconds for the provers to settle a side question
_LEAST_WORK = 150  # for the same


def prepare() -> None:
    """Run by a worker as it starts."""
    catalogue.facts()


def judge(step: Step, options: Options | None = None) -> Result:
    """Raises InternalError when a proved step has a certified counterexample."""
    return stored.replayed(step) or _judged(step, options or Options(), doubted=False)


def judge_doubted(step: Step, options: Options) -> Result:
    """For a step that is probably false, such as a mutant: the numeric lane goes first, and no remedy is sought."""
    return _judged(step, options, doubted=True)


def judge_briefly(step: Step, options: Options) -> Result:
    """A short search for a counterexample and no proof, for when there are hundreds of steps to doubt."""
    return _judged(replace(step, assumed=True), options, doubted=True, opening=1 / 60)


def judge_proof(step: Step, options: Options) -> Result:
    """The symbolic lane alone, for a variant of a step that both lanes have judged."""
    attempt = proving.prove_step(
        grants.without_narrowing(step, _asking(step, lambda: options.timeout)), options.timeout
    )
    verdict = Verdict.PROVED if attempt.proved else Verdict.UNKNOWN
    return Result(
        step.id, step.place, verdict, step, to_plain(step.claim), attempt.findings, timed_out=attempt.timed_out
    )


def _judged(step: Step, options: Options, doubted: bool, opening: float = 1 / 15) -> Result:
    """`opening` is the share of a deep search that a doubted step gets before the provers."""
    if rates.has_constant(step):
        return rates.judge_rate(step, options, lambda each: _from_both_lanes(each, options, doubted, opening))
    return _from_both_lanes(step, options, doubted, opening)


def _from_both_lanes(step: Step, options: Options, doubted: bool, opening: float) -> Result:
    started = process_time()
    judged = grants.without_narrowing(step, _asking(step, lambda: options.timeout))
    first = _Judge(judged, options, doubted, started)
    result = first.result(opening)
    if first.doubtful:
        rest = replace(options, timeout=max(first.left, options.timeout / 4))
        granted = tuple(each for each in judged.granted if each not in first.doubtful)
        second = _from_both_lanes(
            replace(step, granted=tuple(map(grants.plain_grant, granted))), rest, doubted, opening
        )
        # A grant that is not known to be impossible still excludes a counterexample with an infinite value.
        if second.verdict == Verdict.PROVED or first.is_void:
            result = second
    return replace(result, step=step, seconds=process_time() - started)


def _asking(step: Step, left: Callable[[], float]) -> grants.Proves:
    """The provers, for a side question about a step that has `left()` seconds."""

    def proves(given: Iterable[Term], claim: Term) -> bool:
        question = Step(step.id, tuple(given), claim, place=step.place)
        return _briefly(step, question, _QUESTION, left() / 4).proved

    return proves


def _briefly(step: Step, question: Step, seconds: float, most: float) -> Attempt:
    """A short search on behalf of a step: for `seconds`, or for their worth in work if its effort is bounded."""
    effort = effort_of(step)
    if effort == UNBOUNDED:
        return proving.prove_step(question, min(seconds, most))
    return proving.prove_step(question, most, work=min(seconds * WORK_A_SECOND, max(effort.work / 4, _LEAST_WORK)))


class _Judge:
    def __init__(self, step: Step, options: Options, doubted: bool, started: float) -> None:
        self.step, self.options, self.doubted, self.started = step, options, doubted, started
        self.attempt, self.evidence = Attempt(), Evidence()
        self.effort = effort_of(step)
        self.proves = _asking(step, lambda: self.left)
        self.doubtful: tuple[Term, ...] = ()  # grants that no model was seen to meet
        self.is_void = False  # whether the kernel shows that none can
        # A line of a theorem is mostly proved, so it gets the whole screen only once the provers have failed.
        self.glances = step.in_theorem and not (doubted or step.erratum or step.assumed or step.witness)

    @property
    def left(self) -> float:
        return max(self.options.timeout - (process_time() - self.started), 0.0)

    def _search(self, hypotheses: tuple[Term, ...], claim: Term, witness: bool = False, opened: bool = True) -> Search:
        whole = Problem(self.step.hypotheses, self.step.claim).probabilistic if claim is not self.step.claim else None
        problem = Problem(hypotheses, claim, dict(self.step.witness) if witness else None, opened, whole)
        search = Search(problem, self.options.seed, self.options.digits, partial(self.proves, ()))
        search.certifier.simplifies = self.effort.shows_witness and not self.effort.is_for_proof
        return search

    def _screen(self) -> Search:
        step = self.step
        if step.witness:
            proposed = self._search(step.hypotheses, step.claim, witness=True)
            if (found := proposed.screen(self.left / 2)).counterexample or found.undefined:
                return proposed
        look = (
            Search.glance
            if self.glances
            else partial(Search.screen, patience=1 / 8 if self.doubted else self.effort.patience)
        )
        search = self._search(step.hypotheses, step.claim)
        found = look(search, self.left / 4)
        if search.problem.premises and not (found.trials or found.counterexample or found.undefined):
            search = self._search(step.hypotheses, step.claim, opened=False)  # its premise may never hold
            look(search, self.left / 4)
        elif not (found.counterexample or found.undefined) and found.trials < ENOUGH:
            found.counterexample = self._at_rest(look)
        return search

    def _at_rest(self, look: Callable[[Search, float], Evidence]) -> Witness | None:
        """A claim about constants may fail whatever the random variables are."""
        names = at_rest.resting(self.step.hypotheses)
        if not names or not self.step.claim.free.isdisjoint(names):
            return None
        problem = Problem(at_rest.at_rest(self.step.hypotheses, names), self.step.claim, probabilistic=True)
        search = Search(problem, self.options.seed, self.options.digits, partial(self.proves, ()))
        found = look(search, self.left / 4).counterexample
        return found and at_rest.with_values(found, names)

    def _look_further(self, search: Search, at_fault: bool) -> None:
        """`at_fault` says that the step is a gap at best, which only a counterexample would change."""
        attempt, evidence = self.attempt, self.evidence
        if attempt.proved or attempt.contradictory:
            if self.glances:
                search.confirm(self.left / 2)
            return
        if self.glances:
            search.screen(self.left / 3, patience=1 / 2)
        if evidence.counterexample or (self.doubted and (at_fault or self.step.assumed or not evidence.trials)):
            return
        if self.effort.is_for_proof or not self.effort.depth:
            return
        share = 1 / 2 if self.doubted else 1 / 5 if self.step.in_theorem or self.step.assumed else 1
        share /= 2 if self.step.erratum == "gap" else 1
        share *= self.effort.depth
        search.deepen(self.left * 0.8, share / 4 if at_fault or self.step.assumed else share)

    def _seek_proof(self) -> tuple[Unmet, Witness] | None:
        """Returns a condition of the step's reasons, with a point where it fails, if there is one."""
        step = self.step
        if self.evidence.counterexample or self.evidence.undefined:
            if not self.effort.seeks_remedy:  # it is judged again, thoroughly, before it is reported
                return None
            # A broken step is still offered to the provers, briefly, since a proof of it would expose a defect.
            brief = _QUESTION / (4 if step.reasons and not step.erratum else 20)
            self.attempt = _briefly(step, step, brief, self.left / 2)
            return None
        if step.erratum == "gap":  # the condition comes to light long before the search for another proof ends
            self.attempt = proving.prove_step(step, min(_QUESTION, self.left / 4))
            if (failed := self._failed_condition()) or not self.attempt.timed_out:
                return failed
        if self.effort == UNBOUNDED:
            self.attempt = proving.prove_step(step, self.left * (0.5 if self.doubted else 0.72))
        elif work := self.effort.work_within(self.options.timeout):
            self.attempt = proving.prove_step(step, self.left * 0.8, work=work)
        return self._failed_condition()

    def _failed_condition(self) -> tuple[Unmet, Witness] | None:
        return next(((unmet, found) for unmet in self.attempt.unmet if (found := self._fails(unmet))), None)

    def result(self, opening: float) -> Result:
        step = self.step
        try:
            search = self._screen()
        except InputError as error:
            return self._ending(Verdict.UNKNOWN, Finding(Kind.BAD_WITNESS, text=error.message))
        evidence = self.evidence = search.evidence
        if (self.doubted or step.erratum == "refuted") and not evidence.undefined:
            search.deepen(self.left / 2, opening)
        failed = None if step.assumed else self._seek_proof()
        attempt = self.attempt
        self._look_further(search, at_fault=bool(failed or evidence.undefined))
        self._cross_check()
        if evidence.counterexample:
            return self._ending(
                Verdict.REFUTED, _failure(evidence.counterexample), *self._remedy(evidence.counterexample)
            )
        if evidence.undefined:
            return self._ending(Verdict.GAP, _failure(evidence.undefined))
        if attempt.contradictory or (not evidence.trials and self._is_contradictory()):
            self.doubtful, self.is_void = step.granted, True  # the author did not state them
            return self._ending(
                Verdict.GAP, *attempt.findings if attempt.contradictory else [Finding(Kind.CONTRADICTION)]
            )
        if failed is not None:
            unmet, found = failed
            fault = Finding(Kind.CONDITION_FAILS, (readable(unmet.condition),), (unmet.rule,), witness=found)
            return self._ending(
                Verdict.GAP, fault, *[Finding(Kind.PROVED_ANYWAY, names=attempt.rules)] * attempt.proved
            )
        if attempt.proved and not self._may_use_grants():
            needs = Finding(Kind.GRANT_UNMET, tuple(map(grants.plain_grant, self.doubtful)))
            self.attempt = Attempt()
            return replace(self._ending(Verdict.UNKNOWN, needs), timed_out=self.left < self.options.timeout / 8)
        return self._ending(Verdict.PROVED, *attempt.findings) if attempt.proved else self._unproved(search)

    def _remedy(self, found: Witness) -> Findings:
        if self.step.erratum or self.doubted or self.effort.is_for_proof or not self.effort.seeks_remedy:
            return ()
        if self.effort == UNBOUNDED:
            return mend(self.step, found, self.options, min(self.left / 2, _QUESTION / 2))
        return mend(self.step, found, self.options, self.left / 2, work=2 * _LEAST_WORK)

    def _may_use_grants(self) -> bool:
        """Whether a model meets those in the proof, or else they follow from the hypotheses."""
        step, used = self.step, grants.grants_among(self.step, self.attempt.hypotheses_used)
        if not used or grants.can_be_met(step, used, self.options.seed, self.left / 2, self.proves):
            return True
        self.doubtful = tuple(each for each in used if not self.proves(step.given, each))
        self.is_void = any(grants.is_impossible(step, each, self.proves) for each in self.doubtful)
        return not self.doubtful

    def _cross_check(self) -> None:
        found = self.evidence.counterexample or self.evidence.undefined
        if found is not None and (self.attempt.proved or self.attempt.contradictory):
            if self.attempt.cites:  # a proof from a false earlier result is no defect
                self.attempt = Attempt(cites=self.attempt.cites)
                return
            raise InternalError(
                f"{self.step.id} was proved, and yet {self._ending(Verdict.REFUTED, _failure(found)).message}"
            )

    def _is_contradictory(self) -> bool:
        """Asked only when no model met the hypotheses."""
        question = Step(self.step.id, self.step.hypotheses, FALSE, place=self.step.place)
        attempt = _briefly(self.step, question, _QUESTION, self.left / 2) if question.given else Attempt()
        return attempt.proved or attempt.contradictory

    def _fails(self, unmet: Unmet) -> Witness | None:
        hypotheses = self.step.hypotheses + unmet.given
        for witness in (True, False) if self.step.witness else (False,):
            search = self._search(hypotheses, unmet.condition, witness)
            found = search.screen(self.left / 4)
            if not (found.counterexample or found.undefined):
                search.deepen(self.left / 4, 0.1)
            if failure := found.counterexample or found.undefined:
                return failure
        return None

    def _unproved(self, search: Search) -> Result:
        evidence, because = self.evidence, self.attempt.findings or (Finding(Kind.NO_PROOF),)
        if self.step.assumed:
            return self._ending(Verdict.ASSUMED, Finding(Kind.ASSUMED, number=evidence.trials))
        if evidence.suspicion:
            return self._ending(Verdict.UNKNOWN, _failure(evidence.suspicion), Finding(Kind.UNCERTIFIED))
        if evidence.trials >= (ENOUGH if search.varies else 1):
            return self._ending(Verdict.TESTED, *because)
        few = Finding(Kind.FEW_TRIALS, number=evidence.trials, text=evidence.obstacle)
        return self._ending(Verdict.UNKNOWN, *because, few)

    def _ending(self, verdict: Verdict, *findings: Finding) -> Result:
        step, attempt, evidence = self.step, self.attempt, self.evidence
        settled = verdict in (Verdict.REFUTED, Verdict.GAP) or (verdict == Verdict.PROVED and evidence.trials >= ENOUGH)
        result = Result(
            step.id,
            step.place,
            verdict,
            step,
            to_plain(step.claim),
            findings,
            witness=findings[0].witness if verdict in (Verdict.REFUTED, Verdict.GAP) and findings else None,
            numeric=Numeric(evidence.trials, self.options.digits, evidence.slack, evidence.compared),
            seconds=process_time() - self.started,
            timed_out=not settled and (evidence.timed_out or (attempt.timed_out and not attempt.proved)),
        )
        if not attempt.proved or attempt.contradictory:
            return result if attempt.contradictory else replace(result, cites=attempt.cites)
        kept = ("rules", "axioms", "trusted", "cites", "hypotheses_used", "proof")
        used = tuple(map(grants.plain_grant, grants.grants_among(step, attempt.hypotheses_used)))
        return replace(result, grants_used=used, **{name: getattr(attempt, name) for name in kept})


def _failure(found: Witness) -> Finding:
    if found.undefined is not None:
        return Finding(Kind.UNDEFINED, (found.undefined,), text=found.why, witness=found)
    return Finding(Kind.FAILS, witness=found)
