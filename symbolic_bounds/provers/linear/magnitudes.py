"""A step whose norms, traces and inner products stay whole is one about numbers, and is far cheaper as that."""

from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import Term, conjunction, node
from ..core.building import discharge, generalise, is_linear_algebra, is_matrix_equation, is_order, surface
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from .sight import operator_norm_of


def _wholes(term: Term) -> list[Term]:
    """The largest numbers that are made from vectors or matrices. An operator norm keeps its root."""
    is_root = term.op == "pow" and operator_norm_of(term.args[0]) is not None
    is_value = term.op == "app" and term.args[1].sort.is_matrix
    if term.sort.is_numeric and not term.loose and (is_root or is_value or is_linear_algebra(term)):
        return [term]
    return [part for arg in term.args for part in _wholes(arg)]


def _is_plain(fact: Term) -> bool:
    return not any(part.sort.is_matrix and not part.loose for part in fact.subterms())


def as_numbers(context: Context, goal: Term, work: float, level: int = SEARCH) -> Proof | None:
    """Proves the goal for any numbers in their place of which the same facts hold."""
    stated = [
        fact
        for fact in context.known
        if fact not in context.derived and not is_matrix_equation(fact) and fact.op not in ("finite", "defined")
    ]
    own = dict.fromkeys(_wholes(goal))
    near = [fact for fact in stated if fact.op != "forall" and not own.keys().isdisjoint(_wholes(fact))]
    wholes = dict.fromkeys((*own, *(part for fact in near for part in _wholes(fact))))
    names = {each: context.fresh("a", REAL) for each in wholes}
    if not own or len(names) > 16 or not context.prove_all((node("finite", each) for each in names), ROUTINE):
        return None
    signs = [expand(each >= 0) for each in names if context.by_sign(each >= 0)]
    tied = [fact for fact in (*stated, *signs) if not names.keys().isdisjoint(_wholes(fact))]
    premises = [plain for fact in tied if _is_plain(plain := replace(fact, names))]
    inner = Context(context.search)
    inner.local, inner.done = context.local, {("as numbers",), *(move for move in context.done if len(move) == 1)}
    for fact, known in context.known.items():
        is_kept = _is_plain(fact) and not is_matrix_equation(fact) and all(p.op != "grad" for p in fact.subterms())
        inner.add(known if is_kept and (fact.op != "forall" or fact.args[0].sort.domain.is_numeric) else None)
    supposed = expand(conjunction(premises))
    with context.budget.share(work):
        if (proof := inner.assuming(supposed).prove(replace(goal, names), level)) is None:
            return None
        proof = discharge(supposed, proof)
        for name in reversed(names.values()):
            proof = generalise(name, proof)
        return specialise(context, proof, names, OBVIOUS)
    return None


def with_whole_norms(context: Context, goal: Term, level: int) -> Proof | None:
    """Where both sides have the same ones, or an operator norm, whose normal form is large."""
    if not is_order(goal) or not goal.args[0].sort.is_numeric or context.local or ("as numbers",) in context.done:
        return None
    left, right = (set(_wholes(side)) for side in goal.args)
    is_large = any(operator_norm_of(part) is not None for each in left | right for part in surface(each))
    if not (left and (right <= left or is_large)) or not context.first_time("whole norms", goal):
        return None
    return as_numbers(context, goal, 120 if is_large else 40)
