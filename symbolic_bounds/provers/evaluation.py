"""Puts their values for the limits, integrals, sums and products in a goal."""

from collections.abc import Callable

from ..kernel.proofs import Proof
from ..language.terms import Term
from .approach import questions
from .building import is_transparent, leaves, restore, rewritten
from .context import ROUTINE, SEARCH, Context, method
from .integrals import integral_value
from .limits import limit_value
from .logic import split

EVALUATORS: dict[str, Callable[[Context, Term, int], Proof | None]] = {
    "limit": lambda context, leaf, _: limit_value(context, leaf),
    "integral": integral_value,
}


def evaluate(context: Context, leaf: Term, level: int) -> Proof | None:
    """`leaf = value`."""
    key = ("value", leaf)
    tried, proof = context.memo.get(key, (-1, None))
    if proof is None and tried < level:
        context.memo[key] = level, None
        with context.budget.share(1500 * level):
            proof = EVALUATORS[leaf.op](context, leaf, level)
        context.memo[key] = level, proof
    return proof


@method(ROUTINE, 21.5)
def evaluated(context: Context, goal: Term, level: int) -> Proof | None:
    wanted = [leaf for leaf in leaves(goal) if leaf.op in EVALUATORS] if is_transparent(goal) else []
    equations = [equation for leaf in wanted if (equation := evaluate(context, leaf, level))]
    proof = context.prove(rewritten(goal, *equations), level) if equations else None
    return proof and restore(goal, proof, *equations)


@method(SEARCH, 47)
def parameter_cases(context: Context, goal: Term, level: int) -> Proof | None:
    if not questions(context) or not any(leaf.op in EVALUATORS for leaf in leaves(goal)):
        return None
    return split(context, questions(context)[0], lambda inner: inner.prove(goal, level))
