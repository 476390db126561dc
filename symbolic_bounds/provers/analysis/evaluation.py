"""Puts their values for the limits, integrals, sums and products in a goal."""

from collections.abc import Iterator
from functools import lru_cache

from ...kernel.algebra.matrices import AT_A_POINT
from ...kernel.proofs import Proof
from ...kernel.rules.signs import UNDEFINED
from ...language.terms import Term, node
from ..binders.linearity import nearby_leaves
from ..core.binders import Binder
from ..core.building import by_order, congruence, is_linear_algebra, is_transparent, leaves, rewrite
from ..core.context import DEEP, ROUTINE, SEARCH, Context
from ..core.logic import split
from .approach import chained, questions, value_of

EVALUATED = ("limit", "max_over", "min_over", "product", "sum", "integral")
MAX_SPLITS = 4
_WORK = {ROUTINE: 1500, SEARCH: 2500, DEEP: 4000}


def _is_read_off(term: Term) -> bool:
    return term.op in ("app", "E", *AT_A_POINT) or is_linear_algebra(term)


@lru_cache(maxsize=4096)
def is_explicit(term: Term, sequences: bool = False) -> bool:
    """Whether each bound name in a leaf is reached through known functions alone, or also through `sequences`."""
    passes = is_transparent(term) or term.op in (*EVALUATED, "lam", "bound") or (sequences and _is_read_off(term))
    return passes and all(is_explicit(arg, sequences) for arg in term.args if arg.loose or arg.op == "lam")


def evaluate(context: Context, leaf: Term, level: int) -> Proof | None:
    """`leaf = value`."""
    key, level = ("value", leaf), min(max(level, ROUTINE), DEEP)
    tried, proof = context.memo.get(key, (-1, None))
    if proof is None and tried < level and ("simplest", leaf, level) not in context.done:
        context.memo[key] = level, None
        # What is learnt on the way is of no use afterwards, and would slow every later search.
        aside = context.child()
        aside.hints, aside.memo["questions"] = (), questions(context)
        with context.budget.share(_WORK[level]):
            proof = context.search.strategy.evaluators[leaf.op](aside, leaf, level)
            level = DEEP if leaf.op == "limit" else level  # it has one way only, which has now run to its end
        context.memo[key] = level, proof
    return proof


def values_in(context: Context, term: Term, level: int) -> list[Proof]:
    return [found for leaf in leaves(term) if leaf.op in EVALUATED and (found := evaluate(context, leaf, level))]


def worked_out(context: Context, proof: Proof, level: int, right: bool = True) -> Proof:
    """The same comparison, with values for the leaves of one side."""
    side, other = proof.conclusion.args[right], proof.conclusion.args[not right]
    if not (equations := values_in(context, side, level)):
        return proof
    same = congruence(side, *equations)
    return by_order(node(proof.conclusion.op, *(other, value_of(same))[:: 1 if right else -1]), proof, same)


def as_equation(context: Context, same: Proof | None) -> Proof | None:
    """`a = b` from `same(a, b)`, where b is defined."""
    if same is None or same.conclusion.op == "eq":
        return same
    defined = context.prove(node("defined", value_of(same)), ROUTINE)
    return defined and by_order(node("eq", *same.conclusion.args), same, defined)


def with_body(binder: Binder, leaf: Term, equations: list[Proof], level: int) -> Proof | None:
    """The value of a leaf, once some parts of its body are replaced by their equals."""
    if (same := binder.rewritten(leaf, *equations)) is None:
        return None
    return chained("eq", same, evaluate(binder.outer, value_of(same), level)) or as_equation(binder.outer, same)


def evaluated(context: Context, goal: Term, level: int) -> Proof | None:
    if not is_transparent(goal):
        return None
    equations = values_in(context, goal, level)
    if not equations:
        return None
    inner = context.child(*(("simplest", leaf, level) for leaf in leaves(goal)))
    with context.budget.share(_WORK[min(level, DEEP)]):
        return inner.prove_by(equations, goal, level)
    return None


def known_values(context: Context, goal: Term, level: int) -> Iterator[Proof]:
    """The values of leaves that stand in the hypotheses, or that linearity has brought in."""
    for leaf in nearby_leaves(context, goal)[:12]:
        if leaf.op in EVALUATED and (equation := evaluate(context, leaf, ROUTINE)) is not None:
            yield equation
            if not context.sign(leaf) & UNDEFINED:
                facts = [fact for fact in context.search.hypotheses if fact in context.known and leaf in leaves(fact)]
                yield from (rewrite(context.known[fact], equation) for fact in facts)


def parameter_cases(context: Context, goal: Term, level: int) -> Proof | None:
    """Splits cases on the sign of a constant, where an evaluation stopped for want of it."""
    stuck = [leaf for leaf in leaves(goal) if context.memo.get(("value", leaf), (0, True))[1] is None]
    if not stuck or sum(move[0] == "parameter" for move in context.done) >= MAX_SPLITS:
        return None
    names = frozenset().union(*(leaf.free for leaf in stuck))
    case = next((q for q in questions(context) if q.free <= names and ("parameter", q) not in context.done), None)
    if case is None:
        return None

    def in_case(inner: Context) -> Proof | None:
        inner.done.add(("parameter", case))
        return inner.prove(goal, level)

    with context.budget.share(2 * _WORK[min(level, DEEP)]):
        return split(context, case, in_case)
    return None
