"""Theorems whose chains can write their own next line."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Unpack, cast

from ..language import theorems
from ..language.binding import substitute
from ..language.errors import InputError
from ..language.exhibits import Slip
from ..language.notation import iff
from ..language.places import caller
from ..language.statements import Step, hypotheses
from ..language.terms import Term, TermLike, as_term
from ..language.theorems import Citable, StepOptions, listed, use


class Chain(theorems.Chain):
    def apply(self, fact: Citable, to: TermLike | None = None, **options: Unpack[StepOptions]) -> Chain:
        """Adds the line that a fact gives at a subterm of the last one: `to`, or the first that fits."""
        from .rewriting import applied

        reason = use(fact)
        found = applied(reason, self.end, None if to is None else as_term(to), self.hypotheses)
        if found is None:
            raise InputError(f"{reason.name} applies to no part of {self.end if to is None else to!r}", caller())
        relation, line = found
        return self.extend(relation, line, {"by": reason, **options})

    def substitute(self, values: Mapping[Term, TermLike], **options: Unpack[StepOptions]) -> Chain:
        """Starts a new chain that is this one's two ends at chosen values of the names that it fixed."""
        chosen = {as_term(name): as_term(value) for name, value in values.items()}
        if any(name.op != "var" for name in chosen):
            raise InputError("only names can be given values", caller())
        whole = use(self, **{name.name: value for name, value in chosen.items()})
        kept = [hypothesis for hypothesis in self.local if hypothesis.free.isdisjoint(chosen)]
        chain = cast(Chain, self.theorem.chain(substitute(self.start, chosen), kept))
        return chain.extend(self.relation(), substitute(self.end, chosen), {"by": whole, **options})

    def optimise(self, name: Term, **options: Unpack[StepOptions]) -> Chain:
        """Substitutes the value of `name` at which the last line is stationary, and simplifies."""
        from .solving import simplified, stationary_value

        name = as_term(name)
        allowed = [hypothesis for hypothesis in self.local if name in hypothesis.free]
        others = [hypothesis for hypothesis in self.hypotheses if hypothesis not in allowed]
        best = stationary_value(self.end, name, allowed, others)
        if best is None:
            raise InputError(f"found no stationary value of {name!r} in its range; try `substitute`", caller())
        chain = self.substitute({name: best})
        return chain.eq(simplified(chain.end, others), **options)


class Theorem(theorems.Theorem):
    __doc__ = theorems.Theorem.__doc__
    _chain_type = Chain

    def chain(self, start: TermLike, given: Any = ()) -> Chain:
        return cast(Chain, super().chain(start, given))

    def slip(self, id: str, where: str, text: str) -> None:
        """Notes an error in the source that no step stands for. A step with the id `<id>.repaired` is its repair."""
        self.remark(Slip.at(id, where, text))

    def solve(self, inequality: Term, name: Term, given: Any = (), **options: Unpack[StepOptions]) -> Step:
        """Adds the step that an inequality is equivalent to a threshold on `name`."""
        from .solving import solve_for

        threshold = solve_for(inequality, name, [*self.given, *self.granted, *hypotheses(listed(given))])
        return self.have(iff(inequality, threshold), given, **options)
