"""Tries a claim about indices on small integers, to spare arithmetic the many that are false."""

from itertools import product

from flint import arb

from ...language.binding import open_binder
from ...language.sorts import INTEGER
from ...language.terms import Term
from ..core.context import Context
from ..scalar.sampling import Sample

MAX_NAMES = 3
_VALUES = (3, 5, 1, 2, 0, 8)
_PLAIN = ("num", "add", "mul", "neg", "le", "lt", "eq", "ne", "and", "or", "not", "implies", "false")


def _is_plain(term: Term) -> bool:
    return term.sort == INTEGER if term.op == "var" else term.op in _PLAIN and all(map(_is_plain, term.args))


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
    for chosen in product(map(arb, _VALUES), repeat=len(names)):
        point = Sample(dict(zip(names, chosen, strict=True)))
        if all(map(point.holds, facts)) and any(point.extended(index, arb(j)).holds(body) is False for j in range(10)):
            return True
    return False
