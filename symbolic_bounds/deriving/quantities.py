"""Expectations, probabilities and information terms that a user replaces by numbers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..language.binding import bind, open_binder
from ..language.notation import extended, sequence
from ..language.plain import to_plain
from ..language.signatures import DIVERGENCES
from ..language.sorts import INTEGER, OUTCOME
from ..language.terms import OMEGA, Term, rebuild

_AT_MOST = {"Pr": 1, "Pr_given": 1, "TV": 1, "hellinger2": 2}
_NOT_NEGATIVE = ("Var", "entropy", "information", "sibson", "leakage", "renyi", *DIVERGENCES, *_AT_MOST)


@dataclass(frozen=True)
class Quantity:
    term: Term
    index: Term | None = None  # of the sum that it stands in, when it has a value for each entry

    @property
    def name(self) -> str:
        return to_plain(self.term)

    @property
    def short_name(self) -> str:
        return re.split(r"[(\[]", self.name)[0]

    @property
    def key(self) -> str:
        """Its name among values, where a comma would mark a joint table."""
        return self.name.replace(",", ";")

    @property
    def stand_in(self) -> Term:
        return extended(self.key) if self.index is None else sequence(self.key)[self.index]

    def limits(self, value: Term) -> list[Term]:
        """What is true of any quantity of its kind."""
        op = self.term.op
        return [value >= 0] * (op in _NOT_NEGATIVE) + ([value <= _AT_MOST[op]] if op in _AT_MOST else [])


def _is_quantity(term: Term) -> bool:
    if not term.sort.is_numeric or term.loose or OMEGA in term.free:
        return False
    if term.op == "named":
        return any(not name.sort.is_numeric for name in term.free)
    return any(arg.sort.kind == "law" or arg.sort.parts[:1] == (OUTCOME,) for arg in term.args)


def _counts(term: Term) -> bool:
    return term.op == "lam" and term.data == INTEGER


def quantities(term: Term, indices: tuple[Term, ...] = (), nested: bool = True) -> Iterator[Quantity]:
    """The outermost first; with `nested`, also those inside others."""
    own = [index for index in indices if index in term.free]
    if _is_quantity(term) and len(own) <= 1:
        yield Quantity(term, *own)
        if not nested:
            return
    if _counts(term):
        index, body = open_binder(term, indices)
        yield from quantities(body, (*indices, index), nested)
    else:
        for arg in term.args:
            yield from quantities(arg, indices, nested)


def standing_in(term: Term, chosen: Mapping[Term, Quantity], indices: tuple[Term, ...] = ()) -> Term:
    """The term with a name in place of each chosen quantity."""
    if (found := chosen.get(term)) is not None and (found.index is None or found.index in indices):
        return found.stand_in
    if _counts(term):
        index, body = open_binder(term, indices)
        return bind(index, standing_in(body, chosen, (*indices, index)))
    return rebuild(term, (standing_in(arg, chosen, indices) for arg in term.args)) if term.args else term
