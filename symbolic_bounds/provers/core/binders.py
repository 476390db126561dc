"""Expectations, sums and integrals behind one interface: a typical point, and the laws that all three obey."""

from __future__ import annotations

from ...kernel.proofs import Proof
from ...language.binding import apply, bind
from ...language.definitions import expand
from ...language.terms import Term, node
from .building import discharge, generalise
from .context import ROUTINE, Context
from .logic import bound_name, random_point

# For each binder: the names that its facts give to two functions and to the range, and those facts.
_NAMES = {"E": ("f", "g", "P"), "sum": ("u", "v", "m", "n"), "integral": ("f", "g", "a", "b")}
_LAWS = {
    "E": {
        "same": "expectation_congruence",
        "le": "expectation_monotone",
        "add": "linearity_sum",
        "scale": "linearity_scale",
        "constant": "expectation_constant",
    },
    **{
        op: {
            "same": f"{op}_congruence",
            "le": f"{op}_monotone",
            **{k: f"{op}_{k}" for k in ("add", "scale", "constant")},
        }
        for op in ("sum", "integral")
    },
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
        for fact, proof in self.outer.known.items():
            if fact not in self.context.known:
                self.context.add(proof, derived=fact in self.outer.derived)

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

    def law(
        self, which: str, *functions: Term, shown: tuple[Proof, ...] = (), level: int = ROUTINE, c: Term | None = None
    ) -> Proof | None:
        first, second, *ends = _NAMES[self.op]
        values = dict(zip((first, second), functions, strict=False)) | dict(zip(ends, self.range, strict=True))
        return self.outer.use(_LAWS[self.op][which], level, *shown, **values, **({} if c is None else {"c": c}))

    def compare(self, relation: str, left: Term, right: Term, everywhere: Proof, level: int) -> Proof | None:
        return self.law(relation, left, right, shown=(everywhere,), level=level)


def binder_at(context: Context, leaf: Term) -> Binder | None:
    """One for each operator, range and context, so that what is learnt at its point is kept."""
    if leaf.op not in _LAWS:
        return None
    key = ("binder", leaf.op, leaf.args[1:])
    if key not in context.memo:
        context.memo[key] = Binder(context, leaf)
    binder: Binder = context.memo[key]
    binder.catch_up()
    return binder
