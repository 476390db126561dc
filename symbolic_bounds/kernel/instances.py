"""Instantiates a fact: substitutes terms for its variables, and gives the conditions that must then hold."""

from collections.abc import Mapping
from functools import lru_cache

from ..language.binding import substitute
from ..language.definitions import expand
from ..language.sorts import Sort, match_spaces, replace_spaces
from ..language.statements import Fact
from ..language.terms import Term
from .membership import membership
from .proofs import Rejected


@lru_cache(maxsize=4096)
def _observed(fact: Fact) -> frozenset[Term]:
    """The names that stand where an undefined comparison differs from a false one."""
    parts = (part for statement in (*fact.given, fact.claim) for part in expand(statement).subterms())
    return frozenset().union(*(part.args[0].free for part in parts if part.op in ("indicator", "ite", "finite")))


def _is_event(sort: Sort) -> bool:
    return _is_event(sort.result) if sort.kind == "function" else sort.kind == "proposition"


def instantiate(fact: Fact, values: Mapping[Term, Term]) -> tuple[Term, list[Term]]:
    """The fact's claim at these values, and all that must be proved to conclude it."""
    if values.keys() != fact.variables:
        raise Rejected(f"{fact.name} needs a value for each of its names")
    spaces: dict[Sort, Sort] = {}
    if not all(not value.loose and match_spaces(name.sort, value.sort, spaces) for name, value in values.items()):
        raise Rejected(f"a value for {fact.name} is of the wrong sort")
    spaces = {old: new for old, new in spaces.items() if old != new}
    members = [
        membership(expand(value), replace_spaces(name.sort, spaces))
        for name, value in values.items()
        if not _is_event(name.sort) or name in _observed(fact)
    ]
    claim, *given = (expand(substitute(expand(part), values, spaces)) for part in (fact.claim, *fact.given))
    return claim, [member for member in members if member is not None] + given
