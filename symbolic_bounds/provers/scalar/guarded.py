"""A formula that its own test keeps defined, such as `if x > 0 then 1/x else 0`."""

from ...kernel.proofs import Proof
from ...kernel.rules.signs import FINITE
from ...language.terms import Term, node
from ..core.building import surface
from ..core.context import OBVIOUS, Context
from ..core.logic import decide_choice


def guarded(context: Context, goal: Term, level: int) -> Proof | None:
    """Takes the two cases for the choice alone, before anything is asked of the branch that may not be taken."""
    if goal.op not in ("finite", "defined"):
        return None
    choices = [part for part in surface(goal) if part.op == "ite" and part.sort.is_numeric]
    for choice in choices:
        if context.sign(choice) & ~FINITE and context.first_time("guarded", choice):
            with context.budget.share(100):
                context.add(decide_choice(context, node("finite", choice), choice, OBVIOUS))
    return context.by_sign(goal) if choices else None
