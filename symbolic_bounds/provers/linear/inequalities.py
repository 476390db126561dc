"""Comparisons of numbers that are made from vectors and matrices."""

from ...kernel.proofs import Proof
from ...kernel.regularity import is_comparison
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.terms import Term, node, number
from ..binders.linearity import finite_parts
from ..core.arithmetic import arithmetic, by_arithmetic
from ..core.building import is_linear_algebra, rewrite, rewritten, surface
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from .equations import identity
from .quadratic import by_squares
from .sight import Sight, atoms_of, has_matrices, listed
from .sums import passed

_MAX_NESTING = 3  # the conditions of one fact may call for more facts


def _learnt(context: Context, goal: Term, stage: int) -> bool:
    """Whether the suppliers of one stage had anything new."""
    before, sight = len(context.known), Sight(context, goal)
    for supply in context.search.strategy.suppliers[stage]:
        for proof in supply(sight):
            if context.add(proof) and proof is not None:
                context.describe(proof.conclusion)
    return len(context.known) > before


def _numbers(term: Term) -> list[Term]:
    """The largest parts that are numbers made from matrices, with an even power of a norm as one."""
    is_even = term.op == "pow" and term.args[1] in (number(2), number(4))
    is_power = is_even and term.args[0].op in ("norm", "pow") and has_matrices(term)
    if term.sort.is_numeric and (is_power or is_linear_algebra(term) or (term.op == "app" and has_matrices(term))):
        return [term]
    return [part for arg in term.args if arg.op != "lam" for part in _numbers(arg)]


def _normalised(context: Context, statement: Term) -> list[Proof]:
    different = {part: tidy for part in _numbers(statement) if (tidy := context.tidy(part)) != part}
    return [proof for part, tidy in different.items() if (proof := identity(context, node("eq", part, tidy)))]


def _as_scalars(context: Context, goal: Term, level: int, work: float) -> Proof | None:
    """Hands the goal and its facts to the other provers, in unknown numbers that do not depend on one another."""
    inner = context.child()
    with context.budget.share(work):
        for fact in Sight(context, goal).statements[1:]:
            if fact in context.known and (equations := _normalised(context, fact)):
                inner.derived.add(fact)
                inner.add(rewrite(context.known[fact], *equations))
        equations = _normalised(context, goal)
        inner.prove_all((node("finite", side) for side in rewritten(goal, *equations).args), ROUTINE)
        inner.done.add(("as scalars",))
        return inner.prove_by(equations, goal, level) if equations else inner.prove(goal, level)
    return None


def _squared(context: Context, goal: Term) -> Proof | None:
    """A length is at most a product when its square is at most the product's."""
    left, right = goal.args
    is_length = goal.op == "le" and any(atom.op == "norm" for atom in atoms_of(context, left))
    if not is_length or any(len(context.normal_form(side)) != 1 for side in goal.args):
        return None
    sign = context.prove(right >= 0, OBVIOUS)
    squares = sign and by_squares(context, expand(left**2 <= right**2))
    return sign and squares and arithmetic(context, goal, [sign, squares, *finite_parts(context, goal)], ROUTINE)


def _is_transcendental(goal: Term) -> bool:
    """Whether a number that is made from matrices stands in a logarithm, a minimum, a general power or the like."""
    outer = (
        p for p in surface(goal) if (p.op in FUNCTIONS and p.op != "abs") or (p.op == "pow" and p.args[1].op != "num")
    )
    return any(map(has_matrices, outer))


def among_matrices(context: Context, goal: Term, level: int) -> Proof | None:
    """Learns the facts about the vectors in sight, the plainer ones first, and after each stage tries to finish."""
    if not is_comparison(goal) or not (has_matrices(goal) or listed(goal)) or ("as scalars",) in context.done:
        return None
    attempts = [move for move in context.done if move[0] == "among matrices"]
    if ("among matrices", goal) in attempts or len(attempts) >= _MAX_NESTING:
        return None
    context = context.child(("among matrices", goal))
    if not context.prove_all((node("finite", side) for side in goal.args), level):
        return None
    if level >= SEARCH and _is_transcendental(goal) and (proof := _as_scalars(context, goal, level, 200)):
        return proof
    for stage in range(len(context.search.strategy.suppliers)):
        with context.budget.share(400 * level):
            is_new = _learnt(context, goal, stage) or not stage
            if is_new and (proof := by_squares(context, goal) or _squared(context, goal)):
                return proof
            if is_new and (proof := by_arithmetic(context, goal, ROUTINE)):
                return proof
    return _as_scalars(context, goal, level, 1000 * level) if level >= SEARCH else None


def by_known_facts(context: Context, goal: Term, level: int) -> Proof | None:
    """An inductive step most often combines known bounds, and an update rule would only hide them."""
    if ("induction",) not in context.done or goal.op != "le" or not has_matrices(goal):
        return None
    with context.budget.share(100):
        return by_squares(context.child(), goal) if context.first_time("known facts", goal) else None
    return None


def through_binders(context: Context, goal: Term, level: int) -> Proof | None:
    """Moves inner products and traces inside sums and means, where the provers of those can see them."""
    if not is_comparison(goal) or not any(part.op in ("matrix_sum", "matrix_mean") for part in surface(goal)):
        return None
    is_length = any(part.op == "norm" and part.args[0].op == "matrix_sum" for part in surface(goal))
    if is_length and goal.op == "le" and (proof := among_matrices(context, goal, ROUTINE)):
        return proof
    if equations := _normalised(context, goal) if ("normalised", goal) not in context.done else []:
        return context.child(("normalised", rewritten(goal, *equations))).prove_by(equations, goal, level)
    equations = [
        proof for atom in atoms_of(context, goal) if atom in surface(goal) and (proof := passed(context, atom))
    ]
    return context.child().prove_by(equations, goal, level)
