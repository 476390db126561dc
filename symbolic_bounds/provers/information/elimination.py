"""Linear relations between sums of random variables. These are guesses, for the caller to prove."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from ...language.terms import Term
from ..core.linear_systems import weights_for

Weights = dict[Term, Fraction]


def _weights(value: Term, scale: Fraction = Fraction(1)) -> Weights:
    if value.op == "neg":
        return _weights(value.args[0], -scale)
    if value.op == "mul" and value.args[0].op == "num":
        return _weights(value.args[1], scale * value.args[0].data)
    if value.op != "add":
        return {value: scale}
    first, second = (_weights(part, scale) for part in value.args)
    return {part: first.get(part, Fraction(0)) + second.get(part, Fraction(0)) for part in first | second}


def combinations_of_two(values: Sequence[Term]) -> Iterator[tuple[Term, Term, Term, list[Fraction]]]:
    """A value, two others, and the numbers by which these add up to it; two of the three at least are sums."""
    vectors = {value: _weights(value) for value in values if value.sort.is_numeric}
    for target, vector in vectors.items():
        for first, second in combinations((value for value in vectors if value != target), 2):
            sums = sum(value.op == "add" for value in (target, first, second))
            if sums > 1 and (found := weights_for(vector, [vectors[first], vectors[second]])) and all(found):
                yield target, first, second, found
