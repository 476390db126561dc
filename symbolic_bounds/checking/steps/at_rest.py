"""The model in which every random variable is 0.

It meets a bound on all generating functions or on all tails at once, which sampling can seldom confirm of any other.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ...language.binding import bind, substitute
from ...language.sorts import INTEGER, OUTCOME, REAL, sequence_sort
from ...language.terms import OMEGA, ZERO, Term, variable
from ...language.witnesses import Assignment, Compound, Shape, Value, Witness

_SEQUENCE = sequence_sort(REAL)


def resting(hypotheses: Sequence[Term]) -> list[Term]:
    """Their random numbers and sequences, if a hypothesis about one of those holds for all values of a real number."""
    names = {name for each in hypotheses for name in each.free if name.sort.kind == "function"}
    random = {name for name in names if name.sort.domain == OUTCOME and name.sort.result in (REAL, _SEQUENCE)}
    parts = (part for each in hypotheses if not random.isdisjoint(each.free) for part in each.subterms())
    is_costly = any(part.op == "subgaussian" or (part.op == "forall" and part.args[0].data == REAL) for part in parts)
    return sorted(random, key=lambda name: name.name) if is_costly else []


def at_rest(hypotheses: Sequence[Term], names: Sequence[Term]) -> tuple[Term, ...]:
    zeros = {REAL: bind(OMEGA, ZERO), _SEQUENCE: bind(OMEGA, bind(variable("i", INTEGER), ZERO))}
    values = {name: zeros[name.sort.result] for name in names}
    return tuple(substitute(each, values) for each in hypotheses)


def with_values(witness: Witness, names: Sequence[Term]) -> Witness:
    """A witness for the hypotheses at rest, as one for the hypotheses themselves."""

    def law(name: Term) -> Value:
        zero: Value = Fraction(0) if name.sort.result == REAL else Compound(Shape.CONSTANT, (Fraction(0),))
        return Compound(Shape.LAW, ((zero, Fraction(1)),))

    return replace(witness, point=(*(Assignment((name,), law(name)) for name in names), *witness.point))
