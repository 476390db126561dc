"""What would make a false step true. A remedy is named only when the kernel proves it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from time import process_time

from ..language.plain import to_plain
from ..language.statements import Step
from ..language.terms import Term, as_term, node
from ..numerics.certify import Finding
from ..numerics.search import survives
from ..numerics.trials import Problem
from . import symbolic
from .results import Options

_SYMBOLS = {"le": "<=", "lt": "<", "ge": ">=", "gt": ">", "eq": "="}
_OTHERS = {"eq": ("le", "ge"), "lt": ("le", "gt", "ge"), "gt": ("ge", "lt", "le"), "le": ("ge",), "ge": ("le",)}
_MOST_PROOFS = 3


def _remedies(step: Step, found: Finding) -> Iterator[tuple[str, Step]]:
    claim = step.claim
    is_comparison = claim.op in _OTHERS and claim.args[0].sort.is_numeric

    def scaled(factor: Fraction) -> tuple[str, Step]:
        mended = node(claim.op, claim.args[0], as_term(factor) * claim.args[1])
        return f"with the right side multiplied by {factor}", replace(step, claim=mended)

    if is_comparison and claim.op == "eq" and found.ratio:
        factor = found.ratio.limit_denominator(12)
        if factor not in (0, 1) and abs(factor - found.ratio) < 1e-9:
            yield scaled(factor)
    for relation in _OTHERS[claim.op] if is_comparison and claim.op != "eq" else ():
        yield f"with {_SYMBOLS[relation]} for {_SYMBOLS[claim.op]}", replace(step, claim=node(relation, *claim.args))
    for name, value in found.numbers:
        for condition in _excluding(name, value):
            yield f"if {to_plain(condition)}", replace(step, given=(*step.given, condition))
    for relation in _OTHERS["eq"] if is_comparison and claim.op == "eq" else ():
        yield f"with {_SYMBOLS[relation]} for =", replace(step, claim=node(relation, *claim.args))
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


def mend(step: Step, found: Finding, options: Options, seconds: float) -> str:
    """A clause such as "; it holds if x >= 0", or nothing."""
    deadline, proofs = process_time() + seconds, 0
    for words, mended in _remedies(replace(step, reasons=(), context=(), witness=()), found):
        if proofs >= _MOST_PROOFS or process_time() > deadline:
            break
        if survives(Problem(mended.hypotheses, mended.claim), options.seed, deadline - process_time()):
            proofs += 1
            attempt = symbolic.prove_step(mended, max(deadline - process_time(), 0) / 2)
            if attempt.proved and not attempt.contradictory:
                return f"; it holds {words}"
    return ""
