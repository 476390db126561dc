"""Puts their values for the limits, integrals, sums and products in a goal."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from ...kernel.proofs import Proof
from ...kernel.signs import UNDEFINED
from ...language.terms import Term, node
from ..core.binders import Binder
from ..core.building import by_order, is_transparent, leaves, restore, rewrite, rewritten
from ..core.context import DEEP, ROUTINE, SEARCH, Context, method, relater
from ..core.logic import split
from ..probability.linearity import nearby_leaves
from .approach import chained, questions, value_of

Evaluator = Callable[[Context, Term, int], Proof | None]
EVALUATORS: dict[str, Evaluator] = {}
MAX_SPLITS = 4
_WORK = {ROUTINE: 1500, SEARCH: 2500, DEEP: 4000}


def evaluator(*ops: str) -> Callable[[Evaluator], Evaluator]:
    """Proves `leaf = value` for a leaf with such an operator, where the value is simpler."""

    def register(run: Evaluator) -> Evaluator:
        EVALUATORS.update(dict.fromkeys(ops, run))
        return run

    return register


@lru_cache(maxsize=4096)
def is_explicit(term: Term, sequences: bool = False) -> bool:
    """Whether each bound name in a leaf is reached through known functions alone, or also through `sequences`."""
    passes = is_transparent(term) or term.op in (*EVALUATORS, "lam", "bound") or (sequences and term.op == "app")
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
            proof = EVALUATORS[leaf.op](aside, leaf, level)
            level = DEEP if leaf.op == "limit" else level  # it has one way only, which has now run to its end
        context.memo[key] = level, proof
    return proof


def values_in(context: Context, term: Term, level: int) -> list[Proof]:
    return [found for leaf in leaves(term) if leaf.op in EVALUATORS and (found := evaluate(context, leaf, level))]


def worked_out(context: Context, proof: Proof, level: int) -> Proof:
    """The same comparison, with values for the leaves of its right side."""
    right = value_of(proof)
    equations = values_in(context, right, level)
    if not equations:
        return proof
    same = Proof("congruence", node("same", right, rewritten(right, *equations)), equations)
    return by_order(node(proof.conclusion.op, proof.conclusion.args[0], value_of(same)), proof, same)


def as_equation(context: Context, same: Proof | None) -> Proof | None:
    """`a = b` from `same(a, b)`, where b is defined."""
    if same is None or same.conclusion.op == "eq":
        return same
    defined = context.prove(node("defined", value_of(same)), ROUTINE)
    return defined and by_order(node("eq", *same.conclusion.args), same, defined)


def with_body(binder: Binder, leaf: Term, equations: list[Proof], level: int) -> Proof | None:
    """The value of a leaf, once some parts of its body are replaced by their equals."""
    body = binder.at(leaf.args[0])
    other = rewritten(body, *equations)
    everywhere = binder.close(Proof("congruence", node("same", body, other), equations))
    same = everywhere and binder.compare("same", leaf.args[0], binder.function(other), everywhere, ROUTINE)
    if same is None:
        return None
    return chained("eq", same, evaluate(binder.outer, value_of(same), level)) or as_equation(binder.outer, same)


@method(ROUTINE, 21.5)
def evaluated(context: Context, goal: Term, level: int) -> Proof | None:
    if not is_transparent(goal):
        return None
    equations = values_in(context, goal, level)
    if not equations:
        return None
    inner, proof = context.child(), None
    inner.done |= {("simplest", leaf, level) for leaf in leaves(goal)}
    with context.budget.share(_WORK[min(level, DEEP)]):
        proof = inner.prove(rewritten(goal, *equations), level)
    return proof and restore(goal, proof, *equations)


@relater(SEARCH, 25)
def known_values(context: Context, goal: Term, level: int) -> Iterator[Proof]:
    """The values of leaves that stand in the hypotheses, or that linearity has brought in."""
    for leaf in nearby_leaves(context, goal)[:12]:
        if leaf.op in EVALUATORS and (equation := evaluate(context, leaf, ROUTINE)) is not None:
            yield equation
            if not context.sign(leaf) & UNDEFINED:
                facts = [fact for fact in context.search.hypotheses if fact in context.known and leaf in leaves(fact)]
                yield from (rewrite(context.known[fact], equation) for fact in facts)


@method(SEARCH, 21.6)
def parameter_cases(context: Context, goal: Term, level: int) -> Proof | None:
    """A value depends on the sign of some constant."""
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
