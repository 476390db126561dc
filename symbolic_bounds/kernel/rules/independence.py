"""Rules for independence and conditioning, which rest on which random variables a formula depends on."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

from ...language.binding import bind, fresh
from ...language.definitions import expand
from ...language.sorts import OUTCOME
from ...language.terms import BASE, ONE, Term, apply, node
from ..membership import plainly_finite
from ..proofs import rule
from .logic import follows


def components(group: Term, outcome: Term) -> list[Term]:
    value = expand(apply(group, outcome))
    return list(value.args) if value.op == "tuple" else [value]


def determined_by(value: Term, sources: Collection[Term], outcome: Term) -> bool:
    """Whether `value` depends on the outcome only through `sources`."""
    if outcome not in value.free or value in sources:
        return True
    if value.op in ("condexp", "matrix_condexp") and value.args[2] == outcome and not value.args[1].loose:
        fixed = outcome not in value.args[0].free | value.args[1].free
        return fixed and all(determined_by(part, sources, outcome) for part in components(value.args[1], outcome))
    return value != outcome and all(determined_by(part, sources, outcome) for part in value.args)


def _outcome(*terms: Term) -> Term:
    return fresh("w", OUTCOME, [name for term in terms for name in term.free])


def entry_conditions(size: Term, shares: Sequence[Sequence[Term]]) -> list[Term]:
    """That these are indices of a family, and that no two shares have one in common."""
    within = [claim for share in shares for i in share for claim in (node("integer", i), ONE <= i, i <= size)]
    return within + [node("ne", i, j) for first, second in combinations(shares, 2) for i in first for j in second]


def finiteness_conditions(claim: Term) -> list[Term]:
    """That each group of an `independent` is a random element."""
    outcome = _outcome(claim)
    values = [expand(apply(group, outcome)) for group in claim.args]
    return [node("ae", bind(outcome, node("finite", value)), BASE) for value in values if not plainly_finite(value)]


@rule("independent_parts")
def _independent_parts(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Functions of disjoint shares of independent variables are independent.

    A share lists positions in an `independent` premise, or indices of an `iid` one.
    """
    whole, *others = premises
    if conclusion.op != "independent" or len(data) != len(conclusion.args):
        return False
    outcome = _outcome(conclusion, *premises)
    if not all(follows(need, others) for need in finiteness_conditions(conclusion)):
        return False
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


def _conditional_equation(conclusion: Term, premises: Sequence[Term]) -> tuple[Term, Term, Term, Term] | None:
    """Of an almost-sure `E[f | group] = value` with f integrable: an outcome, f and the value there, and the group."""
    if conclusion.op != "ae" or conclusion.args[1] != BASE:
        return None
    outcome = _outcome(conclusion)
    claim = expand(apply(conclusion.args[0], outcome))
    if claim.op != "eq" or claim.args[0].op != "condexp":
        return None
    function, group, at = claim.args[0].args
    exists = follows(node("finite", node("E", function, BASE)) & node("finite", group), premises)
    if at != outcome or outcome in function.free | group.free or not exists:
        return None
    return outcome, expand(apply(function, outcome)), claim.args[1], group


@rule("known_value")
def _known_value(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """An integrable function of the condition is its own conditional expectation."""
    if (found := _conditional_equation(conclusion, premises)) is None:
        return False
    outcome, inside, value, group = found
    return inside == value and determined_by(value, components(group, outcome), outcome)


@rule("known_factor")
def _known_factor(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """E[Z·X | U] is Z·E[X | U], when Z is a function of U and both X and Z·X are integrable."""
    if (found := _conditional_equation(conclusion, premises)) is None or found[1].op != "mul":
        return False
    outcome, inside, value, group = found
    factor, rest = inside.args[0], bind(outcome, inside.args[1])
    return (
        value == factor * node("condexp", rest, group, outcome)
        and determined_by(factor, components(group, outcome), outcome)
        and node("finite", node("E", rest, BASE)) in premises
    )
