"""Reads `0 <= a - b` as `b <= a`, for the methods that compare one side with the other."""

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import ZERO, Term, node, number
from .arithmetic import by_arithmetic
from .building import combined, is_order, leaves, operands
from .context import ROUTINE, SEARCH, Context


def _subtracted(part: Term) -> Term | None:
    return part.args[0] if part.op == "neg" else number(-part.data) if part.op == "num" and part.data < 0 else None


def _balanced(context: Context, goal: Term, level: int) -> Proof | None:
    if not is_order(goal) or goal.op == "same" or ZERO not in goal.args:
        return None
    zero_first = goal.args[0] == ZERO
    parts = operands("add", goal.args[zero_first])
    added = [part for part in parts if _subtracted(part) is None]
    taken = [term for term in map(_subtracted, parts) if term is not None]
    if not added or not taken:
        return None
    sides = [combined("add", taken), combined("add", added)]
    proof = context.prove(expand(node(goal.op, *(sides if zero_first else sides[::-1]))), level)
    return proof and (by_arithmetic(context, goal, ROUTINE, proof) or context.child().prove(goal, ROUTINE))


def extremum_alone(context: Context, goal: Term, level: int) -> Proof | None:
    return _balanced(context, goal, level) if any(leaf.op in ("sup", "inf") for leaf in leaves(goal)) else None


def both_sides(context: Context, goal: Term, level: int) -> Proof | None:
    with context.budget.share(500):
        return None if leaves(goal) else _balanced(context, goal, SEARCH)
    return None
