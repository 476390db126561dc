"""A step whose norms, traces and inner products stay whole is one about numbers, and is far cheaper as that."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.sorts import REAL, UNIT
from ...language.terms import Term, conjunction, node
from ..core.building import discharge, generalise, is_linear_algebra, is_matrix_equation, is_order, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from .equations import identity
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


def as_numbers(context: Context, goal: Term, work: float, more: Sequence[Term] = ()) -> Proof | None:
    """Proves the goal for any numbers in their place of which the same facts hold."""
    stated = [
        fact
        for fact in context.known
        if fact not in context.derived and not is_matrix_equation(fact) and fact.op not in ("finite", "defined")
    ]
    own = dict.fromkeys(part for each in (goal, *more) for part in _wholes(each))
    near = [fact for fact in stated if fact.op != "forall" and not own.keys().isdisjoint(_wholes(fact))]
    wholes = dict.fromkeys((*own, *(part for fact in near for part in _wholes(fact))))
    names = {each: context.fresh("a", REAL) for each in wholes}
    if not own or len(names) > 30 or not context.prove_all((node("finite", each) for each in names), ROUTINE):
        return None
    signs = [expand(each >= 0) for each in names if context.by_sign(each >= 0)]
    tied = [fact for fact in dict.fromkeys((*stated, *more, *signs)) if not names.keys().isdisjoint(_wholes(fact))]
    premises = [plain for fact in tied if _is_plain(plain := replace(fact, names))]
    inner = Context(context.search)
    inner.local, inner.done = context.local, {("as numbers",), *(move for move in context.done if len(move) == 1)}
    for fact, known in context.known.items():
        is_kept = _is_plain(fact) and not is_matrix_equation(fact) and all(p.op != "grad" for p in fact.subterms())
        inner.add(known if is_kept and (fact.op != "forall" or fact.args[0].sort.domain.is_numeric) else None)
    supposed = expand(conjunction(premises))
    with context.budget.share(work):
        if (proof := inner.assuming(supposed).prove(replace(goal, names), SEARCH)) is None:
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
    if any(part.sort.kind in ("law", "outcome") for part in goal.subterms()):  # means are not mere numbers
        return None
    left, right = (set(_wholes(side)) for side in goal.args)
    is_large = any(operator_norm_of(part) is not None for each in left | right for part in surface(each))
    if not (left and (right == left or is_large)) or not context.first_time("whole norms", goal):
        return None
    return as_numbers(context, goal, 120 if is_large else 40)


def _parted(context: Context, whole: Term, ends: set[Term]) -> Iterator[Proof | None]:
    """Bounds a length by those of the parts as they are written, down to the `ends`."""
    length = node("norm", whole)
    if length in ends or not whole.sort.is_vector:
        return
    if whole.op == "matrix_add":
        yield context.use(Cite.triangle_vectors, ROUTINE, x=whole.args[0], y=whole.args[1])
    elif whole.op == "scale":
        yield identity(context, node("eq", length, abs(whole.args[0]) * node("norm", whole.args[1])))
    elif whole.op == "matmul" and UNIT not in whole.args[0].sort.parts:
        matrix, vector = whole.args
        is_measured = not ends.isdisjoint((expand(node("operator_norm", matrix)), node("norm", matrix)))
        if matrix.op in ("matmul", "scale") and not is_measured:
            regrouped = expand(matrix.args[0] * (matrix.args[1] * vector))
            yield identity(context, node("eq", length, node("norm", regrouped)))
            yield from _parted(context, regrouped, ends)
            return
        name = Cite.frobenius_bound if node("norm", matrix) in ends else Cite.operator_norm_bound
        yield context.use(name, ROUTINE, A=matrix, x=vector)
    else:
        return
    for part in (each for each in whole.args if each.sort.is_vector):
        yield from _parted(context, part, ends)


def part_by_part(context: Context, goal: Term, level: int) -> Proof | None:
    """The triangle, Cauchy–Schwarz and operator-norm inequalities, applied to the smaller side as it is written."""
    if goal.op != "le" or ("as numbers",) in context.done or context.local:
        return None
    left, ends = dict.fromkeys(_wholes(goal.args[0])), set(_wholes(goal.args[1]))
    own = [each for each in left if each not in ends]
    pairs = [
        (each.args[0].args[0], each.args[1]) for each in own if each.op == "matmul" and each.args[0].op == "transpose"
    ]
    lengths = [each.args[0] for each in own if each.op == "norm" and is_linear_algebra(each.args[0])]
    is_apart = len(ends) > 1 and all(each.op != "matmul" or each in left for each in ends)
    if not is_apart or len(pairs) + len(lengths) != len(own) or not context.first_time("part by part", goal):
        return None
    inner, pairs = context.child(), [pair for pair in pairs if pair[1].sort.is_vector]
    with context.budget.share(120):
        shown = [inner.use(Cite.cauchy_schwarz_vectors, ROUTINE, x=x, y=y) for x, y in pairs]
        shown += [each for whole in (*lengths, *chain(*pairs)) for each in _parted(inner, whole, ends)]
        facts = [each.conclusion for each in shown if each and inner.add(each)]
        is_met = ends - left.keys() <= {part for fact in facts for part in _wholes(fact)}
        return as_numbers(inner, goal, 80, facts) if facts and is_met else None
    return None
