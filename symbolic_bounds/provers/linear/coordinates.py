"""The vector of ones, and the triangle inequality for the 1-norm and the largest entry."""

from collections.abc import Iterator

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import INFINITY, ONE, Term, node
from ..core.arithmetic import arithmetic
from ..core.building import is_order, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from .norms import decompositions
from .sight import Sight, listed


def describe_ones(context: Context, leaf: Term) -> None:
    for part in leaf.subterms():
        if part.op == "vector_of" and part.args[0].args == (ONE,) and context.first_time("ones", part.sort):
            context.add(context.use(Cite.ones_length, OBVIOUS, x=part))


def at_least_one(context: Context, goal: Term, level: int) -> Proof | None:
    """A dimension is, whatever else is known of it."""
    is_own = goal.op == "le" and goal.args[0] == ONE and goal.args[1].op == "dimension"
    return arithmetic(context, goal, [], OBVIOUS, plain=True) if is_own else None


def _measured(context: Context, goal: Term, order: Term) -> list[Term]:
    """The vectors of which the goal or a hypothesis has that norm."""
    stated = [goal, *(fact for fact in context.known if is_order(fact) and fact not in context.derived)]
    found = (
        each
        for term in stated
        for each in listed(term)
        if each.sort.is_vector and expand(node("p_norm", each, order)) in surface(term)
    )
    return list(dict.fromkeys(found))[:8]


def triangles(sight: Sight) -> Iterator[Proof | None]:
    context = sight.context
    for order, name in ((ONE, Cite.triangle_total), (INFINITY, Cite.triangle_largest)):
        vectors = _measured(context, sight.goal, order)
        for whole in vectors:
            for (a, x), *others in list(decompositions(context, whole, vectors, 1))[:2]:
                for count, (b, y) in enumerate(others or [(0 * ONE, x)], 1):
                    total = whole if count >= len(others) else expand(a * x + b * y)
                    yield context.use(name, ROUTINE, z=total, a=a, x=x, b=b, y=y)
                    a, x = ONE, total


def averaged(sight: Sight) -> Iterator[Proof | None]:
    """A stochastic matrix does not raise the largest entry."""
    context = sight.context
    vectors = _measured(context, sight.goal, INFINITY)
    stated = {each for fact in context.known if fact.op == "forall" for each in listed(fact) if not each.sort.is_vector}
    for matrix, vector in ((a, x) for a in stated for x in vectors if a.sort.columns == x.sort.rows):
        image = expand(matrix * vector)
        for whole in vectors:
            if next(decompositions(context, whole, [image], 1), None) or whole == image:
                yield context.use(Cite.largest_row_sum, SEARCH, z=image, P=matrix, x=vector, c=1)
