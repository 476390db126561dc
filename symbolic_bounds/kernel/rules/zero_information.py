"""Why an entropy or an information is zero: independence, a Markov chain, or functional dependence."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any

from ...language.binding import bind, fresh
from ...language.definitions import expand
from ...language.sorts import INTEGER
from ...language.terms import BASE, FALSE, ZERO, Term, node
from ..membership import membership
from ..proofs import rule
from .information_terms import SHANNON, Triple, are_well_posed, components, mask, numbered, triple
from .logic import follows


def _null_measure(conclusion: Term, premises: Sequence[Term]) -> Term:
    measure, value = conclusion.args
    if conclusion.op != "eq" or value != ZERO or measure.op not in SHANNON or not are_well_posed([measure], premises):
        raise ValueError("the conclusion is not that a well-posed information is zero")
    return measure


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _cuts(structure: Term, bits: dict[Term, int], term: Triple) -> Iterator[Triple]:
    groups = [mask(group, bits) for group in structure.args]
    if structure.op == "markov":
        yield from (Triple(union(groups[:k]), union(groups[k + 1 :]), groups[k]) for k in range(len(groups)))
    else:
        yield Triple(*(union(g for g in groups if bool(g & term.first) == touches) for touches in (True, False)))


@rule("separation")
def _separation(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """A chain's past tells nothing of its future given the present, nor some independent groups of the others.

    The conclusion's term is a part, by the chain rule, of such an information.
    """
    measure, structure = _null_measure(conclusion, premises), premises[0]
    if structure.op not in ("markov", "independent"):
        return False
    bits = numbered((*measure.args, *structure.args))
    term = triple(measure, bits)
    return any(map(term.is_within, _cuts(structure, bits, term)))


def is_function_of(value: Term, known: Collection[Term]) -> bool:
    """Whether `value` depends on the outcome through `known` alone. Under a binder nothing is recognised."""
    if value in known or not value.loose:
        return True
    return value.op not in ("bound", "lam") and all(is_function_of(arg, known) for arg in value.args)


@rule("function_of")
def _function_of(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """H(A | C) = 0 when A is written in terms of C, or a premise equates it almost surely with what is."""
    measure = _null_measure(conclusion, premises)
    known = set(components(measure.args[-1]))
    for fact in premises:
        if fact.op == "ae" and fact.args[1] == BASE and (equation := components(fact.args[0])[0]).op == "eq":
            known |= {a for a, b in (equation.args, equation.args[::-1]) if is_function_of(b, known)}
    return all(is_function_of(part, known) for part in components(measure.args[0]))


def stretch(part: Term) -> tuple[Term, Term, Term] | None:
    """The sequence of which this is an entry or a slice, and its first and last index, when those are not random."""
    if part.op == "slice" or (part.op == "app" and part.args[0].sort.domain == INTEGER):
        sequence, low, high = part.args[0], part.args[1], part.args[-1]
        if sequence.loose and not low.loose and not high.loose:
            return sequence, low, high
    return None


def index_conditions(measure: Term, sample: Term | None = None) -> list[Term] | None:
    """What makes a measure of entries and slices of one sequence zero.

    Each index of its first slot is among those given. Or, if `sample` says that the entries are independent, the first
    slot shares no index with the others, and all are in the sample.
    """
    slots = [[stretch(part) for part in components(slot)] for slot in measure.args]
    found = [part for slot in slots for part in slot if part is not None]
    sequences = {sequence for sequence, _, _ in found} | set(() if sample is None else components(sample.args[0]))
    if len(found) != sum(map(len, slots)) or len(sequences) != 1:
        return None
    j = fresh("j", INTEGER, measure.free | (frozenset() if sample is None else sample.free))

    def among(parts: Sequence[Any]) -> Term:
        ranges = [(low <= j) & (j <= high) for _, low, high in parts]
        return FALSE if not ranges else ranges[0] if len(ranges) == 1 else node("or", *ranges)

    if sample is None:
        claims = [node("implies", among(slots[0]), among(slots[-1]))]
    else:
        apart = node("implies", among(slots[0]), ~among([part for slot in slots[1:] for part in slot]))
        claims = [apart, node("implies", among(found), (j >= 1) & (j <= sample.args[1]))]
    whole = [membership(end, INTEGER) for _, *ends in found for end in ends]
    return [*(need for need in whole if need is not None), *(expand(node("forall", bind(j, c))) for c in claims)]


@rule("entries")
def _entries(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """A slice holds just the information of its entries."""
    measure = _null_measure(conclusion, premises)
    sample = premises[0] if premises and premises[0].op == "iid" and measure.op == "information" else None
    needs = index_conditions(measure, sample)
    return needs is not None and all(follows(need, premises) for need in needs)
