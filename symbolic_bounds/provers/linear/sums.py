"""Sums and means of vectors and matrices, as sums and means of numbers."""

from ...kernel.proofs import Proof
from ...kernel.rules.linear import OVER_MATRICES, passed_through, tested
from ...language.binding import bind
from ...language.definitions import expand
from ...language.terms import Term, node, variable
from ..core.building import noted
from ..core.context import ROUTINE, Context

_PASSABLE = ("matrix_sum", "matrix_mean")


def finite_whole(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "finite" or goal.args[0].op not in OVER_MATRICES:
        return None
    each = context.prove(tested(goal), level)
    return each and Proof("entrywise", goal, [each])


def _holed(term: Term, hole: Term) -> tuple[Term, Term] | None:
    """The term with `hole` for one sum or mean in which it is linear, and that sum or mean."""
    if term.op in _PASSABLE:
        return variable(hole.name, term.sort), term
    for k in range(len(term.args)) if term.op in ("matmul", "transpose", "trace") else range(term.op == "entry"):
        if (found := _holed(term.args[k], hole)) is not None:
            return term.with_args((*term.args[:k], found[0], *term.args[k + 1 :])), found[1]
    return None


def passed(context: Context, atom: Term) -> Proof | None:
    """An inner product, a trace or an entry of a sum or a mean, as the sum or the mean of those."""
    hole = context.fresh("v", atom.sort)
    if (found := _holed(atom, hole)) is None or (finite := context.prove(node("finite", atom), ROUTINE)) is None:
        return None
    body, whole = found
    function = expand(bind(variable(hole.name, whole.sort), body))
    proof = Proof("linear_map", node("eq", atom, passed_through(function, whole)), [finite], (function, whole))
    return noted(proof, "linearity", "linearity")
