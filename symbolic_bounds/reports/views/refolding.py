"""Proofs work on core operators. This puts the author's abbreviations, roots and bound names back."""

from collections.abc import Sequence

from ...language.binding import bind, substitute
from ...language.definitions import expand
from ...language.display import opened
from ...language.sorts import Sort, carrier
from ...language.terms import Term, as_term, node
from .statements import abbreviations, parts_of

_ABBREVIATING = ("named", "Pr", "Pr_given", "Var", "Cov", "cgf", "subgaussian", "legendre", "update")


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
        shorthand = (part for part in parts if part.op in _ABBREVIATING or part.op in ("ge", "gt", "le", "lt"))
        self._written = {core: part for part in shorthand if (core := expand(part)).args}
        general = (found.name for found in abbreviations(written) if found.name.op == "named")
        self._patterns = [(use, expand(use)) for use in general if expand(use).depth > 2]
        self._names: dict[Sort, object] = {
            part.data: part.hint for part in reversed(parts) if part.op == "lam" and not part.data.is_numeric
        }

    def __call__(self, term: Term) -> Term:
        if term in self._written:
            return self._written[term]
        for use, core in self._patterns:
            found: dict[Term, Term] = {}
            if _matches(core, term, use.args[1:], found):
                return substitute(use, {name: self(value) for name, value in found.items()})
        if term.op == "num":
            return as_term(term.data)
        if term.op == "named":
            return term
        if term.op == "lam":
            point, (body,) = opened([Term("lam", term.args, term.data, self._names.get(term.data, term.hint))])
            return bind(point.args if point.op == "tuple" else point, self(body))
        if term.op == "pow" and term.args[1].op == "num" and 2 * term.args[1].data == 1:
            return node("sqrt", self(term.args[0]))
        term = term.with_args(map(self, term.args))
        if term.op in ("lt", "le") and _is_simpler(*term.args):
            return node("g" + term.op[1], *term.args[::-1])
        if term.op == "E" and term.args[0].op == "lam" and (body := term.args[0].args[0]).op == "indicator":
            return node("Pr", term.args[0].with_args(body.args), term.args[1])
        return term
