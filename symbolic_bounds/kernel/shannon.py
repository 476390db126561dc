"""The range of the information measures, and linear inequalities among Shannon's."""

from collections.abc import Sequence
from typing import Any

from ..language.signatures import DIVERGENCES
from ..language.sorts import carrier
from ..language.terms import ZERO, Term, node
from .logic import follows
from .membership import membership
from .proofs import rule

SHANNON = ("entropy", "information")
MEASURES = (*SHANNON, "sibson", "leakage", "renyi", *DIVERGENCES)


def well_posed(measure: Term) -> list[Term]:
    """What makes a measure defined: a positive order, and arguments that are random elements or laws."""
    needs = (node("lt", ZERO, a) if a.sort.is_numeric else membership(a, carrier(a.sort)) for a in measure.args)
    return [need for need in needs if need is not None]


@rule("measure_range")
def _measure_range(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Each measure lies in [0, oo], as docs/semantics.md defines it."""
    low, measure = conclusion.args
    is_sign = conclusion.op == "le" and low == ZERO and measure.op in MEASURES
    return is_sign and all(follows(need, premises) for need in well_posed(measure))
