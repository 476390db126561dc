"""Vectors and matrices by their entries, where a goal speaks of entries."""

from collections.abc import Iterator
from itertools import permutations

from ...kernel.proofs import Proof
from ...kernel.rules.linear import unfolded
from ...language.linear.definitions import inner
from ...language.terms import TWO, Term, node
from ..core.building import by_order, is_order, noted, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from .equations import identity
from .sight import Sight, atoms_of, listed


def unfolding(context: Context, term: Term) -> Proof | None:
    if (found := unfolded(term)) is None or (shown := context.prove_all(found[1], ROUTINE)) is None:
        return None
    return noted(Proof("written_out", node("eq", term, found[0]), shown), "entries", "writing out the entries")


def describe_entry(context: Context, leaf: Term) -> None:
    """The entries of a product, a transpose or the identity, also as the normal form has them."""
    for atom in dict.fromkeys((leaf, *atoms_of(context, leaf))):
        if atom.op == "entry" and (proof := unfolding(context, atom)) is not None:
            context.add(proof)
            context.describe(proof.conclusion.args[1])


def by_entries(context: Context, goal: Term, level: int) -> Proof | None:
    """Writes out the inner products and traces of a goal, and the entries of its products."""
    parts = surface(goal) if is_order(goal) and listed(goal) else ()
    outer = [part for part in parts if part.sort.is_numeric and part.op in ("matmul", "trace", "entry")]
    squares = [part for part in parts if part.op == "pow" and part.args[0].op == "norm" and part.args[1] == TWO]
    equations = [unfolding(context, part) for part in outer]
    for square in squares:
        same = identity(context, node("eq", square, inner(square.args[0].args[0], square.args[0].args[0])))
        total = same and unfolding(context, same.conclusion.args[1])
        equations.append(same and total and by_order(node("eq", square, total.conclusion.args[1]), same, total))
    with context.budget.share(1000 * level):
        return context.child().prove_by(equations, goal, level)
    return None


def usual_norms(sight: Sight) -> Iterator[Proof | None]:
    """Hölder's inequality, and the comparisons of the norms that are written with entries."""
    context = sight.context
    stated = (fact for fact in context.known if is_order(fact) and fact not in context.derived)
    read = [each for term in (sight.goal, *stated) for each in listed(term) if each.sort.is_vector]
    vectors = (
        list(dict.fromkeys((*read, *(each for each in sight.measured if each.sort.is_vector))))[:5] if read else []
    )
    powers = (part for part in surface(sight.goal) if part.op == "pow" and part.args[0].op == "sum")
    orders = {
        body.args[0].args[0].args[0]: body.args[1] for part in powers if _is_power(body := part.args[0].args[0].args[0])
    }
    for x in vectors:
        yield context.use(Cite.norm_comparisons, ROUTINE, x=x)
    for x, y in permutations(vectors, 2):
        if x.sort == y.sort and sight.meets(inner(x, y)):
            yield context.use(Cite.holder_vectors_endpoint, ROUTINE, x=x, y=y)
            if x in orders and y in orders:
                yield context.use(Cite.holder_vectors, ROUTINE, x=x, y=y, p=orders[x], q=orders[y])


def _is_power(body: Term) -> bool:
    """Whether it is `abs(x[i])**p`."""
    return (
        body.op == "pow" and body.args[0].op == "abs" and body.args[0].args[0].op == "entry" and not body.args[1].loose
    )
