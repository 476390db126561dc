"""That two formulas agree because their terms do, under any nest of sums, maxima and suprema."""

from collections.abc import Callable

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import INFINITY, Term, node
from ..analysis.folds import is_fold, names_of, typical
from ..core.arithmetic import by_arithmetic
from ..core.binders import binder_at
from ..core.building import by_logic, by_order, generalise
from ..core.cited import Cite
from ..core.context import ROUTINE, Context

# Proves `same(left, right)` for two terms of a sum, or two formulas with no sum. It gets the index of the nearest sum.
Terms = Callable[[Context, Term, Term, Term | None], Proof | None]
_BINDERS = ("sum", "max_over", "sup")


def is_supremum(term: Term) -> bool:
    """Over the whole line, as one over a class is."""
    return term.op == "sup" and term.args[1:] == (expand(-INFINITY), INFINITY)


def by_algebra(context: Context, left: Term, right: Term, index: Term | None = None) -> Proof | None:
    equal = by_arithmetic(context, node("eq", left, right), ROUTINE)
    return equal and by_order(node("same", left, right), equal)


def _as_equation(context: Context, same: Proof | None) -> Proof | None:
    real = same and context.prove(node("finite", same.conclusion.args[1]), ROUTINE)
    return same and real and by_order(node("eq", *same.conclusion.args), same, real)


def _under_binder(context: Context, left: Term, right: Term, terms: Terms, index: Term | None) -> Proof | None:
    ours, theirs = left.args[0], right.args[0]
    if is_supremum(left):
        point, inner = context.fresh("t", REAL), context.child()
        each = _as_equation(inner, agree(inner, expand(ours(point)), expand(theirs(point)), terms, index))
        return each and context.use(Cite.sup_congruence, ROUTINE, generalise(point, each), u=ours, v=theirs)
    if not is_fold(left):
        return None
    binder = typical(context.child(), left)
    same = agree(binder.context, binder.at(ours), binder.at(theirs), terms, binder.point if left.op == "sum" else index)
    if left.op == "sum":
        each = binder.close(same)
        return each and binder.compare("same", ours, theirs, each, ROUTINE)
    each = binder.close(_as_equation(binder.context, same))
    return each and context.use(Cite.max_over_congruence, ROUTINE, each, **names_of(left), v=theirs)


def agree(context: Context, left: Term, right: Term, terms: Terms, index: Term | None = None) -> Proof | None:
    """`same(left, right)`, for two formulas of one shape down to the terms of their innermost sums."""
    claim = node("same", left, right)
    if left == right:
        return by_logic(claim)
    if not any(part.op in _BINDERS for side in claim.args for part in side.subterms()):
        return terms(context, left, right, index)
    if (left.op, left.data, len(left.args)) != (right.op, right.data, len(right.args)):
        return None
    if left.op == "E" and left.args[1] == right.args[1]:
        return means_agree(context, left, right, terms)
    if left.op in _BINDERS:
        proof = _under_binder(context, left, right, terms, index) if left.args[1:] == right.args[1:] else None
        return proof and by_order(claim, proof)
    pairs = [(a, b) for a, b in zip(left.args, right.args, strict=True) if a != b]
    parts = [agree(context, a, b, terms, index) if a.sort.is_numeric else None for a, b in pairs]
    return Proof("congruence", claim, list(filter(None, parts))) if all(parts) else None


def means_agree(context: Context, left: Term, right: Term, terms: Terms) -> Proof | None:
    """The same, for two means under one law."""
    binder = binder_at(context, left)
    surely = binder.close(agree(binder.context, binder.at(left.args[0]), binder.at(right.args[0]), terms))
    return surely and binder.compare("same", left.args[0], right.args[0], surely, ROUTINE)
