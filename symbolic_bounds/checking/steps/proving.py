"""The symbolic lane: search for a proof of a step, and have the kernel check it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from ...conversions import worded
from ...kernel import storage
from ...kernel.checker import check
from ...kernel.proofs import Proof, Rejected
from ...language.errors import InputError
from ...language.sorts import OUTCOME, REAL
from ...language.statements import Fact, Step
from ...language.terms import BASE, FALSE, TRUE, Term
from ...library import catalogue
from ...provers.core.arithmetic import trim
from ...provers.core.budget import OutOfTime, OverBudget
from ...provers.order import STRATEGY
from ...provers.search import StepSearch, cited_results, facts_named
from ..explanation import named_in, readable
from ..findings import Finding, Findings, Kind, noted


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
    findings: Findings = ()
    message: str = field(init=False, compare=False, default=worded("findings", lambda attempt: attempt.findings))
    unmet: tuple[Unmet, ...] = ()
    rules: tuple[str, ...] = ()
    axioms: tuple[str, ...] = ()
    trusted: tuple[str, ...] = ()
    cites: tuple[str, ...] = ()
    hypotheses_used: tuple[Term, ...] = ()
    proof: Any = None
    facts: tuple[str, ...] = ()  # all that the proof instantiates, bookkeeping included
    timed_out: bool = False
    faults: tuple[str, ...] = ()  # errors inside the search, which are defects of ours


_UNPROVED = Attempt(findings=(Finding(Kind.NO_PROOF),))


def _foundations(names: tuple[str, ...], kind: str) -> set[str]:
    return {item for name in names for item in catalogue.foundations().get(name, {}).get(kind, ())}


def _accepted(search: StepSearch, proof: Proof, claim: Term) -> Attempt:
    step = search.step
    trim(proof)
    certificate = check(proof, step.hypotheses, claim, search.facts)
    cites = tuple(name for name in certificate.facts if name in cited_results(step))
    named = tuple(name for name in certificate.facts if name not in cites)
    return Attempt(
        proved=True,
        rules=tuple(dict.fromkeys(use.data[0] for use in named_in(proof, step))),
        axioms=tuple(sorted(set(filter(catalogue.is_axiom, named)) | _foundations(named, "axioms"))),
        trusted=tuple(sorted({*certificate.trusted, *_foundations(named, "trusted")})),
        cites=cites,
        hypotheses_used=certificate.hypotheses,
        proof=storage.save(proof, certificate.hypotheses, claim, search.facts),
        facts=certificate.facts,
    )


def _unused_reasons(search: StepSearch, attempt: Attempt) -> list[str]:
    def served(name: str) -> bool:
        variants = {name, *(fact.name for fact in facts_named(name, search.library))}
        return name in STRATEGY.tactics or not variants.isdisjoint((*attempt.facts, *attempt.rules))

    return [reason.name for reason in search.step.reasons if not served(reason.name)]


def _taken_as_constants(step: Step) -> list[Finding]:
    """A forgotten `random(X)` makes much of probability trivially true, so it is pointed out."""
    averages = (part for part in step.claim.subterms() if part.op in ("E", "Var", "Cov", "Pr") and BASE in part.args)
    bodies = (arg.args[0] for part in averages for arg in part.args if arg.op == "lam")
    fixed = (body for body in bodies if all(part.sort != OUTCOME for part in body.subterms()))
    names = sorted({name for body in fixed for name in body.free if name.sort == REAL}, key=lambda name: name.name)
    return [Finding(Kind.CONSTANTS, tuple(names))] if names and not step.in_theorem else []


def _about_reasons(search: StepSearch, attempt: Attempt) -> Attempt:
    unused = _unused_reasons(search, attempt)
    unmet = tuple(Unmet(*record) for record in dict.fromkeys(search.search.unmet) if record[0] in unused)
    known = cited_results(search.step)
    notes = [Finding(Kind.CONDITION_UNSHOWN, (readable(u.condition),), (u.rule,)) for u in unmet[:2]] + [
        Finding(
            Kind.MISMATCH if name in known or facts_named(name, search.library) else Kind.NO_SUCH_FACT, names=(name,)
        )
        for name in unused
        if all(u.rule != name for u in unmet) and not (attempt.proved and name in known)
    ]
    if attempt.proved and notes:
        notes.append(Finding(Kind.PROVED_INSTEAD, names=attempt.rules))
    notes += _taken_as_constants(search.step) if attempt.proved else []
    return replace(attempt, unmet=unmet, findings=(*attempt.findings, *notes))


def prove_step(step: Step, seconds: float, library: Mapping[str, Fact] | None = None, work: float = inf) -> Attempt:
    """`library` replaces the axioms and lemmas that the proof may use."""
    search = StepSearch(
        step, catalogue.facts() if library is None else library, seconds, library is None and step.is_scalar, work
    )
    try:
        if (absurd := search.contradiction()) is not None:
            attempt = _accepted(search, absurd, FALSE)
            where = [Finding(Kind.FALSE_INSTANCE, search.absurd_at)] if search.absurd_at else []
            return replace(attempt, proved=False, contradictory=True, findings=(Finding(Kind.CONTRADICTION), *where))
        proof = search.proof()
        claim = step.claim if search.definedness == TRUE else step.claim & search.definedness
        attempt = _UNPROVED if proof is None else _accepted(search, proof, claim)
    except OutOfTime:
        attempt = Attempt(findings=(Finding(Kind.OUT_OF_TIME),), timed_out=True)
    except OverBudget:
        attempt = Attempt(findings=(Finding(Kind.OUT_OF_WORK),))
    except InputError as error:
        return Attempt(findings=noted(error.message))
    except RecursionError:
        attempt = Attempt(findings=(Finding(Kind.TOO_DEEP),))
    except Rejected as error:
        search.search.faults.insert(0, f"the kernel rejected a proof: {error}")
        attempt = _UNPROVED
    except MemoryError:
        raise
    except Exception as error:  # the search is not trusted, and the other lane may still decide the step
        search.search.faults.insert(0, repr(error))
        attempt = _UNPROVED
    faults = tuple(search.search.faults)
    if faults and not attempt.proved:
        attempt = replace(attempt, findings=(*attempt.findings, Finding(Kind.SEARCH_FAULT, text=faults[0][:200])))
    return _about_reasons(search, replace(attempt, faults=faults))
