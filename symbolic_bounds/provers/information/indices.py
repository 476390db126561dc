"""Tries a claim about indices on small integers, to spare arithmetic the many that are false."""

import operator
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from ...language.binding import open_binder
from ...language.sorts import INTEGER
from ...language.terms import Term
from ..core.context import Context

MAX_NAMES = 3
_VALUES = (3, 5, 1, 2, 0, 8)
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "mul", "neg", "le", "lt", "eq", "ne")},
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    "not": operator.not_,
    "implies": lambda condition, result: result or not condition,
    "false": lambda: False,
}


def _is_plain(term: Term) -> bool:
    if term.op == "var":
        return term.sort == INTEGER
    return term.op == "num" or (term.op in _OPERATIONS and all(map(_is_plain, term.args)))


def _value(term: Term, values: Mapping[Term, int]) -> Any:
    if term.op in ("var", "num"):
        return values[term] if term.op == "var" else float(term.data)
    return _OPERATIONS[term.op](*[_value(arg, values) for arg in term.args])


def fails_on_small_integers(context: Context, claim: Term) -> bool:
    """Whether `forall j, ...` fails at some small values that meet the plain facts on its names."""
    if claim.op != "forall":
        return False
    index, body = open_binder(claim.args[0])
    facts = [fact for fact in context.known if not fact.free.isdisjoint(claim.free) and _is_plain(fact)]
    names = sorted(claim.free.union(*(fact.free for fact in facts)), key=lambda name: name.name)
    if len(names) > MAX_NAMES or index in names or not _is_plain(body):
        return False
    context.budget.spend(0.3)
    for chosen in product(_VALUES, repeat=len(names)):
        values = dict(zip(names, chosen, strict=True))
        if all(_value(fact, values) for fact in facts) and not all(
            _value(body, {**values, index: j}) for j in range(10)
        ):
            return True
    return False
