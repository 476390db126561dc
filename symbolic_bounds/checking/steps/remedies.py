"""What would make a false step true. A remedy is named only when the kernel proves it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from time import process_time

from ...language.statements import Step
from ...language.terms import Term, as_term, node
from ...language.witnesses import Witness
from ...numerics.models.trials import Problem
from ...numerics.search.counterexamples import survives
from ..findings import Finding, Findings, Kind
from ..results import Options
from . import proving

_OTHERS = {"eq": ("le", "ge"), "lt": ("le", "gt", "ge"), "gt": ("ge", "lt", "le"), "le": ("ge",), "ge": ("le",)}
_MOST_PROOFS = 3


def _remedies(step: Step, found: Witness) -> Iterator[tuple[Finding, Step]]:
    claim = step.claim
    is_comparison = claim.op in _OTHERS and claim.args[0].sort.is_numeric

    def scaled(factor: Fraction) -> tuple[Finding, Step]:
        mended = node(claim.op, claim.args[0], as_term(factor) * claim.args[1])
        return Finding(
            Kind.HOLDS_SCALED, (node("div", *factor.as_integer_ratio()) if factor.denominator > 1 else as_term(factor),)
        ), replace(step, claim=mended)

    def related(relation: str) -> tuple[Finding, Step]:
        mended = node(relation, *claim.args)
        return Finding(Kind.HOLDS_RELATED, (mended, claim)), replace(step, claim=mended)

    if is_comparison and claim.op == "eq" and found.ratio:
        factor = found.ratio.limit_denominator(12)
        if factor not in (0, 1) and abs(factor - found.ratio) < 1e-9:
            yield scaled(factor)
    yield from map(related, _OTHERS[claim.op] if is_comparison and claim.op != "eq" else ())
    for name, value in found.numbers:
        for condition in _excluding(name, value):
            yield Finding(Kind.HOLDS_IF, (condition,)), replace(step, given=(*step.given, condition))
    yield from map(related, _OTHERS["eq"] if is_comparison and claim.op == "eq" else ())
    if is_comparison and claim.op != "eq" and found.ratio and found.ratio > 0:
        yield from (scaled(Fraction(k) if found.ratio > 1 else Fraction(1, k)) for k in (2, 4))


def _excluding(name: Term, value: Fraction) -> Iterator[Term]:
    """Natural conditions that the value does not meet, the weakest first."""
    for condition, excluded in (
        (name >= 0, value < 0),
        (name > 0, value <= 0),
        (name >= 1, value < 1),
        (name > 1, value <= 1),
        (name <= 1, value > 1),
    ):
        if excluded:
            yield condition


def mend(step: Step, found: Witness, options: Options, seconds: float, work: float = inf) -> Findings:
    """One remedy, or none. `work` is for each proof."""
    deadline, proofs = process_time() + seconds, 0
    for remedy, mended in _remedies(replace(step, reasons=(), context=(), witness=()), found):
        if proofs >= _MOST_PROOFS or process_time() > deadline:
            break
        if survives(Problem(mended.hypotheses, mended.claim), options.seed, deadline - process_time()):
            proofs += 1
            attempt = proving.prove_step(mended, max(deadline - process_time(), 0) / 2, work=work)
            if attempt.proved and not attempt.contradictory:
                return (remedy,)
    return ()
