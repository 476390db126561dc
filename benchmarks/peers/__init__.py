"""A claim as each peer can best take it. A peer answers True (valid), False (not valid as stated) or None."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from symbolic_bounds.language.definitions import rational_value
from symbolic_bounds.language.terms import Term, conjuncts, node
from symbolic_bounds.readers.plain import read_claim

RELATIONS = ("le", "lt", "eq", "ne")
_SPELT_OUT = {
    "ge": lambda a, b: b <= a,
    "gt": lambda a, b: b < a,
    "log2": lambda x: node("log", x) / node("log", 2),
    "Q": lambda x: node("erfc", x / node("sqrt", 2)) / 2,
    "Phi": lambda x: node("erfc", -x / node("sqrt", 2)) / 2,
}


class Unsupported(Exception):
    """The peer has no way to state this."""


class Claim(NamedTuple):
    given: list[Term]  # these and the goals use only RELATIONS
    goals: list[Term]
    names: list[Term]  # each after those that bound it


def _plain(term: Term) -> Term:
    args = tuple(map(_plain, term.args))
    return _SPELT_OUT[term.op](*args) if term.op in _SPELT_OUT else rational_value(term.with_args(args))


def _names(terms: Iterable[Term]) -> Iterator[Term]:
    return (part for term in terms for part in term.subterms() if part.op == "var" and part.sort.is_numeric)


def read(claim: str, hypotheses: list[str]) -> Claim:
    step = read_claim(claim, hypotheses)
    goals = list(conjuncts(_plain(step.claim)))
    if any(goal.op not in RELATIONS for goal in goals):
        raise Unsupported(claim)
    given = [hypothesis for hypothesis in map(_plain, step.given) if hypothesis.op in RELATIONS]
    sides = (side for hypothesis in given for side in sorted(hypothesis.args, key=lambda side: side.op == "var"))
    return Claim(given, goals, list(dict.fromkeys(_names([*sides, *goals]))))


def all_of(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return False if False in found else None if None in found else True
