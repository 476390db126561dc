"""The size of a difference of sums, means or suprema is bounded in each direction by itself."""

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import Term, node
from ..core.arithmetic import by_arithmetic
from ..core.building import leaves, restore, rewritten, surface
from ..core.context import ROUTINE, Context
from ..core.logic import split

_WHOLES = ("sum", "integral", "E", "sup", "inf", "max_over", "min_over")


def both_signs(context: Context, goal: Term, level: int) -> Proof | None:
    sizes = [part for part in surface(goal.args[0]) if part.op == "abs"] if goal.op == "le" else []
    if len(sizes) != 1 or sum(leaf.op in _WHOLES for leaf in leaves(sizes[0])) < 2 or sizes[0] in surface(goal.args[1]):
        return None
    (size,), (inside,) = sizes, sizes[0].args
    positive = expand(inside >= 0)

    def in_case(inner: Context) -> Proof | None:
        plain = by_arithmetic(inner, node("eq", size, inside if positive in inner.known else -inside), ROUTINE)
        # The sign itself is of no use, and would only slow the search.
        proof = plain and context.child().prove(rewritten(goal, plain), level)
        return plain and proof and restore(goal, proof, plain)

    with context.budget.share(500 * level):
        return split(context, positive, in_case) if context.prove(node("finite", inside), ROUTINE) else None
    return None
