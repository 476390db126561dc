"""A product of two laws is a law."""

from ...kernel.proofs import Proof
from ...language.terms import Term, node
from ..core.building import by_logic
from ..core.context import OBVIOUS, Context


def product_of_laws(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "finite" or goal.args[0].op != "product_law":
        return None
    factors = context.prove_all((node("finite", factor) for factor in goal.args[0].args), level)
    return None if factors is None else by_logic(goal, *factors)


def describe(context: Context, leaf: Term) -> None:
    for law in leaf.args[:2]:
        if law.op == "product_law":
            context.prove(node("finite", law), OBVIOUS)
