"""Uses a hypothesis that is an equation to remove one name."""

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.sorts import REAL
from ...language.terms import Term, node
from ..core.arithmetic import by_arithmetic
from ..core.building import is_order, rewrite
from ..core.context import ROUTINE, Context
from ..core.matching import solve_linear


def _solution(context: Context, equation: Term, goal: Term) -> Proof | None:
    names = sorted((name for name in equation.free & goal.free if name.sort == REAL), key=lambda name: name.name)
    for name in sorted(names, key=lambda name: name not in equation.args):
        other = equation.args[equation.args[0] == name]
        if name in equation.args and name not in other.free:
            value: Term | None = other
        else:
            value = solve_linear(poly.subtract(*map(context.normal_form, equation.args)), name)
        if value is not None and (proof := by_arithmetic(context, node("eq", name, value), ROUTINE)):
            return proof
    return None


def eliminate(context: Context, goal: Term, level: int) -> Proof | None:
    if not is_order(goal):
        return None
    for fact in list(context.known):
        if fact.op != "eq" or not is_order(fact) or fact not in context.search.hypotheses + context.local:
            continue
        if ("eliminated", fact) in context.done or (solution := _solution(context, fact, goal)) is None:
            continue
        inner = Context(context.search)
        inner.hints, inner.local = context.hints, context.local
        inner.done = {move for move in context.done if move[0] not in ("described", "linear")} | {("eliminated", fact)}
        for known, proof in list(context.known.items()):
            if known != fact and known != solution.conclusion:
                moved = rewrite(proof, solution) if solution.conclusion.args[0] in known.free else proof
                inner.add(moved, derived=known in context.derived)
        return inner.prove_by([solution], goal, level)
    return None
