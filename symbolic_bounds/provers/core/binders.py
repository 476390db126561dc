"""Expectations, sums and integrals behind one interface: a typical point, and the laws that all three obey."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.definitions import expand
from ...language.terms import Term, apply, node
from .building import congruence, discharge, generalise
from .cited import Cite
from .context import ROUTINE, Context
from .logic import bound_name, random_point

# For each binder: the names that its facts give to two functions and to the range, and those facts.
_NAMES = {"E": ("f", "g", "P"), "sum": ("u", "v", "m", "n"), "integral": ("f", "g", "a", "b")}
_LAWS = {
    "same": (Cite.expectation_congruence, Cite.sum_congruence, Cite.integral_congruence),
    "le": (Cite.expectation_monotone, Cite.sum_monotone, Cite.integral_monotone),
    "nonnegative": (Cite.expectation_nonnegative, Cite.sum_nonnegative, Cite.integral_nonnegative),
    "positive": (Cite.expectation_positive, Cite.sum_positive, Cite.integral_positive),
    "add": (Cite.linearity_sum, Cite.sum_add, Cite.integral_add),
    "scale": (Cite.linearity_scale, Cite.sum_scale, Cite.integral_scale),
    "constant": (Cite.expectation_constant, Cite.sum_constant, Cite.integral_constant),
}


class Binder:
    """One operator over one range, whatever the function. `context` knows about `point`."""

    def __init__(self, outer: Context, leaf: Term) -> None:
        self.outer, self.op, self.range = outer, leaf.op, leaf.args[1:]
        name = bound_name(leaf.args[0])
        if self.op == "E":
            self._random = random_point(outer, self.range[0], name)
            self.point, self.context = self._random.point, self._random.context
            return
        self.point = outer.fresh(name, leaf.args[0].sort.domain)
        relation = "le" if self.op == "sum" else "lt"
        self._within = expand(node(relation, self.range[0], self.point) & node(relation, self.point, self.range[1]))
        self.context = outer.assuming(self._within)

    def catch_up(self) -> None:
        if self.op == "E":
            self._random.catch_up()
            return
        self.context.hints = self.outer.hints
        self.context.learn_from(self.outer)

    def at(self, function: Term) -> Term:
        return expand(apply(function, self.point))

    def function(self, body: Term) -> Term:
        return expand(bind(self.point, body))

    def of(self, body: Term) -> Term:
        """The operator applied to a term in `point`."""
        return node(self.op, self.function(body), *self.range)

    def close(self, proof: Proof | None) -> Proof | None:
        """What was shown at the point, as a statement about the whole range."""
        if self.op == "E":
            return self._random.almost_surely(proof)
        return proof and generalise(self.point, discharge(self._within, proof))

    def everywhere(self, claim: Term, level: int) -> Proof | None:
        self.catch_up()
        return self.close(self.context.prove(claim, level))

    def each_finite(self, function: Term) -> Proof | None:
        return self.everywhere(node("finite", self.at(function)), ROUTINE)

    def law(
        self, which: str, *functions: Term, shown: tuple[Proof, ...] = (), level: int = ROUTINE, c: Term | None = None
    ) -> Proof | None:
        first, second, *ends = _NAMES[self.op]
        values = dict(zip((first, second), functions, strict=False)) | dict(zip(ends, self.range, strict=True))
        name = _LAWS[which][list(_NAMES).index(self.op)]
        if self.op == "sum" and which in ("add", "scale"):  # quicker at this point than at a fresh one
            shown += tuple(filter(None, map(self.each_finite, functions)))
        return self.outer.use(name, level, *shown, **values, **({} if c is None else {"c": c}))

    def compare(self, relation: str, left: Term, right: Term, everywhere: Proof, level: int) -> Proof | None:
        return self.law(relation, left, right, shown=(everywhere,), level=level)

    def signed(self, relation: str, function: Term, everywhere: Proof, level: int) -> Proof | None:
        """`0 <= leaf` or `0 < leaf`, from the same of its function."""
        return self.law("positive" if relation == "lt" else "nonnegative", function, shown=(everywhere,), level=level)

    def rewritten(self, leaf: Term, *equations: Proof) -> Proof | None:
        """`same(leaf, other)`, by equations that hold at the point and rewrite the leaf's function."""
        here = congruence(self.at(leaf.args[0]), *equations)
        everywhere = self.close(here)
        other = self.function(here.conclusion.args[1])
        return everywhere and self.compare("same", leaf.args[0], other, everywhere, ROUTINE)


def has_binder(term: Term) -> bool:
    return term.op in _NAMES


def binder_at(context: Context, leaf: Term) -> Binder:
    """One for each operator, range and context, so that what is learnt at its point is kept."""
    key = ("binder", leaf.op, leaf.args[1:])
    if key not in context.memo:
        context.memo[key] = Binder(context, leaf)
    binder: Binder = context.memo[key]
    binder.catch_up()
    return binder


def opened(context: Context, found: Iterable[Term]) -> Iterator[tuple[Term, Binder, Term]]:
    """Each leaf, with its binder and its function at the binder's point."""
    for leaf in found:
        binder = binder_at(context, leaf)
        yield leaf, binder, binder.at(leaf.args[0])
