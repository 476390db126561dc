"""Cuts an integral where an event in its integrand starts or stops."""

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import Term, node
from ..core.binders import Binder, binder_at
from ..core.building import branches, by_order, congruence, is_order, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..scalar.equations import solve_for


def _choices(binder: Binder, body: Term) -> list[Term]:
    return [p for p in surface(body) if p.op in ("indicator", "abs", "max", "min") and binder.point in p.free]


def _decided(binder: Binder, choice: Term) -> Proof | None:
    for branch in branches(choice)[1:]:
        if proof := binder.context.prove(node("eq", choice, branch), ROUTINE):
            return proof
    return None


def _cut(context: Context, binder: Binder, leaf: Term, choice: Term) -> Proof | None:
    tests = [test for test in surface(expand(branches(choice)[0])) if is_order(test)]
    start, end = binder.range
    for point in (root for test in tests for root in solve_for(test.args[0] - test.args[1], binder.point)):
        if context.prove((start <= point) & (point <= end), ROUTINE) and point not in binder.range:
            return context.use(Cite.integral_split, ROUTINE, f=leaf.args[0], a=start, b=end, c=point)
    return None


def by_pieces(context: Context, leaf: Term, level: int, depth: int = 4) -> Proof | None:
    """A non-negative integral as a sum of integrals whose integrands make no choice."""
    binder = binder_at(context, leaf) if leaf.op == "integral" and depth else None
    body = None if binder is None else binder.at(leaf.args[0])
    if binder is None or body is None or not (choices := _choices(binder, body)):
        return None
    if equation := _decided(binder, choices[0]):
        step = binder.rewritten(leaf, equation)
    else:
        step = _cut(context, binder, leaf, choices[0])
    if step is None:
        return None
    whole = step.conclusion.args[1]
    pieces = [
        found
        for part in (whole.args if whole.op == "add" else [whole])
        if (found := by_pieces(context, part, level, depth - (whole.op == "add")))
    ]
    rest = congruence(whole, *pieces)
    return by_order(node("same", leaf, rest.conclusion.args[1]), step, rest)
