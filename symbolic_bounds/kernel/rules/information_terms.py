"""When information measures are defined, and how Shannon's measures are encoded as sets of variables."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...language.binding import bind, open_binder
from ...language.definitions import expand
from ...language.signatures import DIVERGENCES
from ...language.sorts import OUTCOME, carrier
from ...language.terms import BASE, ZERO, Term, apply, node
from ..membership import membership, plainly_finite
from ..proofs import rule
from .logic import follows

SHANNON = ("entropy", "information")
MEASURES = (*SHANNON, "sibson", "leakage", "renyi", *DIVERGENCES)
BOUND_OUTCOME = Term("bound", (), (0, OUTCOME))


def _proper(argument: Term) -> Term | None:
    if argument.sort.is_numeric:
        return node("lt", ZERO, argument)
    if plainly_finite(argument):
        return None
    if argument.sort.kind == "law":
        return node("finite", argument)
    outcome, value = open_binder(argument)
    there = membership(value, carrier(value.sort))
    return None if there is None else expand(node("ae", bind(outcome, there), BASE))


@lru_cache(maxsize=1 << 12)
def well_posed(measure: Term) -> tuple[Term, ...]:
    """What makes a measure defined: a positive order, and arguments that are random elements or laws."""
    return tuple(need for need in map(_proper, measure.args) if need is not None)


def are_well_posed(measures: Iterable[Term], premises: Sequence[Term]) -> bool:
    return all(follows(need, premises) for measure in measures for need in well_posed(measure))


@rule("measure_range")
def _measure_range(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Each measure lies in [0, oo], as docs/semantics.md defines it."""
    low, measure = conclusion.args
    return conclusion.op == "le" and low == ZERO and measure.op in MEASURES and are_well_posed([measure], premises)


@lru_cache(maxsize=1 << 12)
def components(slot: Term) -> tuple[Term, ...]:
    """The random elements in a slot, tuples flattened, as terms in `BOUND_OUTCOME`."""

    def flat(value: Term) -> list[Term]:
        return [part for arg in value.args for part in flat(arg)] if value.op == "tuple" else [value]

    return tuple(flat(slot.args[0] if slot.op == "lam" else apply(slot, BOUND_OUTCOME)))


class Triple(NamedTuple):
    """I(first; second | given), each a set of variables as a bit mask. An entropy has `first == second`."""

    first: int
    second: int
    given: int = 0

    def without(self, variables: int) -> "Triple":
        return Triple(*(part & ~variables for part in self))

    def sides(self) -> tuple["Triple", "Triple"]:
        return self, Triple(self.second, self.first, self.given)

    def entropies(self) -> list[tuple[int, int]]:
        """Its value on finite alphabets, as joint entropies with their signs."""
        a, b, c = self
        return [(joint, sign) for joint, sign in ((a | c, 1), (b | c, 1), (a | b | c, -1), (c, -1)) if joint]

    def is_within(self, other: "Triple") -> bool:
        """Whether the chain rule splits `other` into this term and a non-negative rest."""
        a, b, c = self
        for first, second, given in other.sides():
            if not given & ~c and not (a & ~(first | c) or b & ~(second | c) or c & ~(first | second | given)):
                return True
        return not other.given & ~c and any(not side & ~(other.first & other.second | c) for side in (a, b))


def numbered(slots: Iterable[Term]) -> dict[Term, int]:
    """One bit for each random element in these slots."""
    return {part: 1 << k for k, part in enumerate(dict.fromkeys(p for slot in slots for p in components(slot)))}


def mask(slot: Term, bits: dict[Term, int]) -> int:
    return sum({bits[part] for part in components(slot)})


def triple(measure: Term, bits: dict[Term, int]) -> Triple:
    *sides, given = (mask(slot, bits) for slot in measure.args)
    first, second = sorted((sides[0] & ~given, sides[-1] & ~given))
    return Triple(first, second, given)
