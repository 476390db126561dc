"""One step's verdict from both lanes: a short numeric screen, the proof search, then a deep search if need be."""

from dataclasses import replace
from functools import partial
from time import process_time

from ..language.errors import InputError
from ..language.plain import to_plain
from ..language.statements import Step
from ..language.terms import FALSE, Term
from ..library import catalogue
from ..numerics.certify import Finding
from ..numerics.search import ENOUGH, Evidence, Search
from ..numerics.trials import Problem
from . import symbolic
from .mending import mend
from .results import InternalError, Numeric, Options, Result, Verdict, Witness
from .symbolic import Attempt, Unmet

_CONTRADICTION = "the hypotheses contradict each other"
_DENSITIES = ("normal", "uniform", "exponential")
_QUESTION = 1.0  # seconds for the provers to settle a side question


def prepare() -> None:
    """Run by a worker as it starts."""
    catalogue.facts()


def judge(step: Step, options: Options | None = None) -> Result:
    """Raises InternalError when a proved step has a certified counterexample."""
    return _judged(step, options or Options(), doubted=False)


def judge_doubted(step: Step, options: Options) -> Result:
    """For a step that is probably false, such as a mutant: the numeric lane goes first, and no remedy is sought."""
    return _judged(step, options, doubted=True)


def judge_briefly(step: Step, options: Options) -> Result:
    """A short search for a counterexample and no proof, for when there are hundreds of steps to doubt."""
    return _judged(replace(step, assumed=True), options, doubted=True, opening=1 / 60)


def judge_proof(step: Step, options: Options) -> Result:
    """The symbolic lane alone, for a variant of a step that both lanes have judged."""
    attempt = symbolic.prove_step(step, options.timeout)
    verdict = Verdict.PROVED if attempt.proved else Verdict.UNKNOWN
    return Result(
        step.id, step.place, verdict, step, to_plain(step.claim), attempt.message, timed_out=attempt.timed_out
    )


def _judged(step: Step, options: Options, doubted: bool, opening: float = 1 / 15) -> Result:
    """`opening` is the share of a deep search that a doubted step gets before the provers."""
    result = _Judge(step, options, doubted).result(opening)
    if result.message.startswith(_CONTRADICTION) and step.granted:
        # The finiteness that was granted may be what is false, and the author did not state it.
        rest = replace(options, timeout=max(options.timeout - result.seconds, options.timeout / 4))
        return replace(_Judge(replace(step, granted=()), rest, doubted).result(opening), step=step)
    return result


class _Judge:
    def __init__(self, step: Step, options: Options, doubted: bool) -> None:
        self.step, self.options, self.doubted, self.started = step, options, doubted, process_time()
        self.attempt, self.evidence = Attempt(), Evidence()
        # A line of a theorem is mostly proved, so it gets the whole screen only once the provers have failed.
        self.glances = step.in_theorem and not (doubted or step.erratum or step.assumed or step.witness)

    @property
    def left(self) -> float:
        return max(self.options.timeout - (process_time() - self.started), 0.0)

    def _proves(self, statement: Term) -> bool:
        question = Step(self.step.id, (), statement, place=self.step.place)
        return symbolic.prove_step(question, min(_QUESTION, self.left / 4)).proved

    def _search(self, hypotheses: tuple[Term, ...], claim: Term, witness: bool = False, opened: bool = True) -> Search:
        whole = Problem(self.step.hypotheses, self.step.claim).probabilistic if claim is not self.step.claim else None
        problem = Problem(hypotheses, claim, dict(self.step.witness) if witness else None, opened, whole)
        return Search(problem, self.options.seed, self.options.digits, self._proves)

    def _screen(self) -> Search:
        step = self.step
        if step.witness:
            proposed = self._search(step.hypotheses, step.claim, witness=True)
            if (found := proposed.screen(self.left / 2)).counterexample or found.undefined:
                return proposed
        look = Search.glance if self.glances else partial(Search.screen, patience=1 / 8 if self.doubted else 1)
        search = self._search(step.hypotheses, step.claim)
        found = look(search, self.left / 4)
        if search.problem.premises and not (found.trials or found.counterexample or found.undefined):
            search = self._search(step.hypotheses, step.claim, opened=False)  # its premise may never hold
            look(search, self.left / 4)
        return search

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
        share = 1 / 2 if self.doubted else 1 / 5 if self.step.in_theorem or self.step.assumed else 1
        share /= 2 if self.step.erratum == "gap" else 1
        search.deepen(self.left * 0.8, share / 4 if at_fault or self.step.assumed else share)

    def _seek_proof(self) -> tuple[Unmet, Finding] | None:
        """Returns a condition of the step's reasons, with a point where it fails, if there is one."""
        step = self.step
        if self.evidence.counterexample or self.evidence.undefined:
            # A broken step is still offered to the provers, briefly, since a proof of it would expose a defect.
            brief = _QUESTION / (4 if step.reasons and not step.erratum else 20)
            self.attempt = symbolic.prove_step(step, min(brief, self.left / 2))
            return None
        if step.erratum == "gap":  # the condition comes to light long before the search for another proof ends
            self.attempt = symbolic.prove_step(step, min(_QUESTION, self.left / 4))
            if (failed := self._failed_condition()) or not self.attempt.timed_out:
                return failed
        self.attempt = symbolic.prove_step(step, self.left * (0.5 if self.doubted else 0.72))
        return self._failed_condition()

    def _failed_condition(self) -> tuple[Unmet, Finding] | None:
        return next(((unmet, found) for unmet in self.attempt.unmet if (found := self._fails(unmet))), None)

    def result(self, opening: float) -> Result:
        step = self.step
        try:
            search = self._screen()
        except InputError as error:
            return self._ending(Verdict.UNKNOWN, f"the witness could not be read: {error.message}")
        evidence = self.evidence = search.evidence
        if (self.doubted or step.erratum == "refuted") and not evidence.undefined:
            search.deepen(self.left / 2, opening)
        failed = None if step.assumed else self._seek_proof()
        attempt = self.attempt
        self._look_further(search, at_fault=bool(failed or evidence.undefined))
        self._cross_check()
        if evidence.counterexample:
            seconds = min(self.left / 2, _QUESTION / 2)
            remedy = "" if step.erratum or self.doubted else mend(step, evidence.counterexample, self.options, seconds)
            return self._ending(Verdict.REFUTED, _failure(evidence.counterexample) + remedy, evidence.counterexample)
        if evidence.undefined:
            return self._ending(Verdict.GAP, _failure(evidence.undefined), evidence.undefined)
        if attempt.contradictory or (not evidence.trials and self._is_contradictory()):
            return self._ending(Verdict.GAP, attempt.message if attempt.contradictory else _CONTRADICTION)
        if failed is not None:
            unmet, found = failed
            message = f"{unmet.rule} needs {to_plain(unmet.condition)}, which fails{_at(found)}"
            if attempt.proved:
                message += f"; the step itself is proved, by {', '.join(attempt.rules) or 'arithmetic'}"
            return self._ending(Verdict.GAP, message, found)
        if attempt.proved and not evidence.trials and (doubtful := self._granted_entropies()):
            message = f"the proof needs {to_plain(doubtful[0])}, and no model met that"
            return self._ending(Verdict.UNKNOWN, f"{message}; state it as a hypothesis if it holds")
        return self._ending(Verdict.PROVED, attempt.message) if attempt.proved else self._unproved(search)

    def _granted_entropies(self) -> list[Term]:
        """The grants in the proof that everyday hypotheses can make false in every model.

        A differential entropy is -oo without a density, and an entropy is oo with one.
        """
        used = (each for each in self.attempt.hypotheses_used if each not in self.step.given)
        has_density = any(part.op in _DENSITIES for each in self.step.given for part in each.subterms())
        doubted = ("differential_entropy", "entropy") if has_density else ("differential_entropy",)
        return [each for each in used if each.args[0].op in doubted]

    def _cross_check(self) -> None:
        found = self.evidence.counterexample or self.evidence.undefined
        if found is not None and (self.attempt.proved or self.attempt.contradictory):
            if self.attempt.cites:  # a proof from a false earlier result is no defect
                self.attempt = Attempt(cites=self.attempt.cites)
                return
            raise InternalError(f"{self.step.id} was proved, and yet {_failure(found)}")

    def _is_contradictory(self) -> bool:
        """Asked only when no model met the hypotheses."""
        question = Step(self.step.id, self.step.hypotheses, FALSE, place=self.step.place)
        attempt = symbolic.prove_step(question, min(_QUESTION, self.left / 2)) if question.given else Attempt()
        return attempt.proved or attempt.contradictory

    def _fails(self, unmet: Unmet) -> Finding | None:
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
        evidence, because = self.evidence, self.attempt.message or "no proof was found"
        if self.step.assumed:
            return self._ending(Verdict.ASSUMED, f"taken as given; it held in {_count(evidence.trials)}")
        if evidence.suspicion:
            return self._ending(Verdict.UNKNOWN, f"{_failure(evidence.suspicion)}, but that could not be certified")
        if evidence.trials >= (ENOUGH if search.varies else 1):
            return self._ending(Verdict.TESTED, because)
        obstacle = f" ({evidence.obstacle})" if evidence.obstacle else ""
        met = f"only {_count(evidence.trials)}" if evidence.trials else "no trial"
        return self._ending(Verdict.UNKNOWN, f"{because}; {met} met the hypotheses and could be evaluated{obstacle}")

    def _ending(self, verdict: Verdict, message: str, found: Finding | None = None) -> Result:
        step, attempt, evidence = self.step, self.attempt, self.evidence
        settled = verdict in (Verdict.REFUTED, Verdict.GAP) or (verdict == Verdict.PROVED and evidence.trials >= ENOUGH)
        result = Result(
            step.id,
            step.place,
            verdict,
            step,
            to_plain(step.claim),
            message,
            witness=Witness(found.values, found.left, found.right) if found else None,
            numeric=Numeric(evidence.trials, self.options.digits, evidence.slack, evidence.compared),
            seconds=process_time() - self.started,
            timed_out=not settled and (evidence.timed_out or (attempt.timed_out and not attempt.proved)),
        )
        if not attempt.proved or attempt.contradictory:
            return result if attempt.contradictory else replace(result, cites=attempt.cites)
        kept = ("rules", "uses", "axioms", "trusted", "cites", "hypotheses_used", "proof")
        return replace(result, **{name: getattr(attempt, name) for name in kept})


def _count(trials: int) -> str:
    return f"{trials} trial{'' if trials == 1 else 's'}"


def _at(found: Finding) -> str:
    """The names in the failing part, when they fit on a line."""
    names = {name.name for name in found.link.free} if found.link is not None else set()
    relevant = {key: value for key, value in found.values.items() if names & {*key.split(",")} or key[0] == "ξ"}
    shown = ", ".join(f"{name} {'~' if ',' in name else '='} {value}" for name, value in relevant.items())
    return "" if not shown else f" at {shown}" if len(shown) <= 160 else " at the witness"


def _failure(found: Finding) -> str:
    if found.undefined is not None:
        subject = "a side of " if found.undefined.sort.kind == "proposition" else ""
        return f"{subject}{to_plain(found.undefined)} is undefined{_at(found)}" + (f": {found.why}" * bool(found.why))
    sides = f": the left side is {found.left} and the right side is {found.right}" if found.left else ""
    return f"it fails{_at(found)}{sides}"
