"""What a random quantity is a function of, read off its formula."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

from ..language.binding import apply, fresh
from ..language.definitions import expand
from ..language.sorts import OUTCOME
from ..language.terms import BASE, ONE, Term, node
from .logic import follows
from .proofs import rule


def components(group: Term, outcome: Term) -> list[Term]:
    value = expand(apply(group, outcome))
    return list(value.args) if value.op == "tuple" else [value]


def determined_by(value: Term, sources: Collection[Term], outcome: Term) -> bool:
    """Whether `value` depends on the outcome only through `sources`."""
    if outcome not in value.free or value in sources:
        return True
    if value.op == "condexp" and value.args[2] == outcome and not value.args[1].loose:
        fixed = outcome not in value.args[0].free | value.args[1].free
        return fixed and all(determined_by(part, sources, outcome) for part in components(value.args[1], outcome))
    return value != outcome and all(determined_by(part, sources, outcome) for part in value.args)


def _outcome(*terms: Term) -> Term:
    return fresh("w", OUTCOME, [name for term in terms for name in term.free])


def entry_conditions(size: Term, shares: Sequence[Sequence[Term]]) -> list[Term]:
    """That these are indices of a family, and that no two shares have one in common."""
    within = [claim for share in shares for i in share for claim in (node("integer", i), ONE <= i, i <= size)]
    return within + [node("ne", i, j) for first, second in combinations(shares, 2) for i in first for j in second]


@rule("independent_parts")
def _independent_parts(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Functions of disjoint shares of independent variables are independent.

    A share lists positions in an `independent` premise, or indices of an `iid` one.
    """
    whole, *others = premises
    if conclusion.op != "independent" or len(data) != len(conclusion.args):
        return False
    outcome = _outcome(conclusion, *premises)
    if whole.op == "independent":
        positions = [position for share in data for position in share]
        if len(set(positions)) < len(positions) or not set(positions) <= set(range(len(whole.args))):
            return False
        sources = [[part for k in share for part in components(whole.args[k], outcome)] for share in data]
    elif whole.op == "iid" and all(follows(need, others) for need in entry_conditions(whole.args[1], data)):
        sources = [[expand(apply(apply(whole.args[0], outcome), index)) for index in share] for share in data]
    else:
        return False
    values = [expand(apply(group, outcome)) for group in conclusion.args]
    return all(determined_by(value, own, outcome) for value, own in zip(values, sources, strict=True))


@rule("known_value")
def _known_value(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """An integrable function of the condition is its own conditional expectation."""
    if conclusion.op != "ae" or conclusion.args[1] != BASE:
        return False
    outcome = _outcome(conclusion)
    claim = expand(apply(conclusion.args[0], outcome))
    if claim.op != "eq" or claim.args[0].op != "condexp":
        return False
    (function, group, at), value = claim.args[0].args, claim.args[1]
    return (
        at == outcome
        and outcome not in function.free | group.free
        and value == expand(apply(function, outcome))
        and determined_by(value, components(group, outcome), outcome)
        and follows(node("finite", node("E", function, BASE)) & node("finite", group), premises)
    )
