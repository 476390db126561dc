"""Proofs work on core operators. This puts back what the author wrote, and tidies what the search made."""

from collections.abc import Sequence

from ...deriving.tidying import tidy_top
from ...language.binding import bind, fresh, substitute
from ...language.definitions import expand
from ...language.display import opened
from ...language.sorts import Sort, carrier
from ...language.terms import Term, node
from .statements import abbreviations, parts_of


def _matches(pattern: Term, term: Term, parameters: Sequence[Term], found: dict[Term, Term]) -> bool:
    if pattern.op == "var" and pattern in parameters:
        return (
            not term.loose and carrier(term.sort) == carrier(pattern.sort) and found.setdefault(pattern, term) == term
        )
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return False
    return all(_matches(part, other, parameters, found) for part, other in zip(pattern.args, term.args, strict=True))


def _is_simpler(term: Term, other: Term) -> bool:
    """Whether a comparison reads better with this side on the right."""
    return (bool(term.free), term.depth > 2) < (bool(other.free), other.depth > 2)


class Refolder:
    def __init__(self, written: Sequence[Term]) -> None:
        parts = list(parts_of(written))
        # Of two ways to write one thing, an abbreviation wins, and then the first.
        self._written = {expand(part): part for part in reversed(parts) if part.op != "named"}
        self._written |= {expand(part): part for part in reversed(parts) if part.op == "named" and expand(part).args}
        general = (found.name for found in abbreviations(written) if found.name.op == "named")
        self._patterns = [(use, expand(use)) for use in general if expand(use).depth > 2]
        self._names: dict[Sort, object] = {part.data: part.hint for part in reversed(parts) if part.op == "lam"}
        self._free = frozenset().union(*(term.free for term in written))

    def __call__(self, term: Term) -> Term:
        if term in self._written:
            return self._written[term]
        for use, core in self._patterns:
            found: dict[Term, Term] = {}
            if _matches(core, term, use.args[1:], found):
                return substitute(use, {name: self(value) for name, value in found.items()})
        if term.op == "named":
            return term
        if term.op == "lam":
            hint = self._names.get(term.data) if term.hint is None else term.hint
            if hint is None and term.data.kind == "space":
                hint = fresh("x", term.data, self._free)
            point, (body,) = opened([Term("lam", term.args, term.data, hint)])
            return bind(point.args if point.op == "tuple" else point, self(body))
        term = tidy_top(term.with_args(map(self, term.args)))
        if term.op in ("lt", "le") and _is_simpler(*term.args):
            return node("g" + term.op[1], *term.args[::-1])
        if term.op == "same" and term.args[0].sort.is_numeric:
            return node("eq", *term.args)
        if term.op == "E" and term.args[0].op == "lam" and (body := term.args[0].args[0]).op == "indicator":
            return node("Pr", term.args[0].with_args(body.args), term.args[1])
        return term
