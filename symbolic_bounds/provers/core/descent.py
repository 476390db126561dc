"""Walks both sides of a comparison down through what they share, to the place where they differ."""

from collections.abc import Callable, Iterator
from itertools import product

from ...kernel.algebra import polynomials as poly
from ...kernel.membership import plainly_integer
from ...kernel.proofs import Proof
from ...kernel.rules.monotone import attained_conditions, bound_conditions, sufficient
from ...language.definitions import expand
from ...language.terms import ZERO, Term, node
from .arithmetic import arithmetic, by_arithmetic
from .binders import binder_at, has_binder
from .building import by_order, combined, is_order, is_transparent, operands, surface
from .cited import Cite
from .context import OBVIOUS, ROUTINE, Context

_EXTREMES = ("sup", "inf", "esssup", "max_over", "min_over")
_OF_INDICES = ("var", "num", "add", "neg", "mul")


def _is_side_condition(condition: Term) -> bool:
    return len(condition.args) < 2 or any(side.op == "num" for side in condition.args)


def monotone(context: Context, goal: Term, level: int) -> Proof | None:
    """One step down, through an operator that both sides start with."""
    for way in sufficient(goal):
        if any(context.by_sign(~condition) for condition in way):
            continue
        premises = []
        for condition in sorted(way, key=lambda condition: not _is_side_condition(condition)):
            main = not _is_side_condition(condition) or len(way) == 1
            if (proof := context.prove(condition, level if main else min(level, ROUTINE))) is None:
                break
            premises.append(proof)
        else:
            defined = context.prove_all((node("defined", side) for side in goal.args), level)
            return None if defined is None else Proof("monotone", goal, premises + defined)
    return None


def _same_index(context: Context, left: Term, right: Term) -> Proof | None:
    """By arithmetic alone. A search for `t = t + 1` would try every general fact on the way to failing."""
    claim, gap = node("same", left, right), poly.as_constant(context.search.plain.normal_form(expand(left - right)))
    if gap is None:
        return context.prove(claim, OBVIOUS)
    return None if gap else arithmetic(context, claim, (), OBVIOUS, plain=True)


def _is_index(term: Term) -> bool:
    return not term.loose and plainly_integer(term) and all(part.op in _OF_INDICES for part in term.subterms())


def _same_parts(context: Context, left: Term, right: Term, level: int) -> Proof | None:
    """`same(left, right)`, argument by argument."""
    if (left.op, left.data, len(left.args)) != (right.op, right.data, len(right.args)) or not left.args:
        return None
    premises = []
    for a, b in zip(left.args, right.args, strict=True):
        if a != b:
            comparable = a.sort.is_numeric or (a.sort == b.sort and a.sort.kind in ("space", "tuple", "law"))
            if _is_index(a) and _is_index(b):
                proof = _same_index(context, a, b)
            else:
                proof = context.prove(node("same", a, b), level) if comparable else None
            if proof is None:
                return None
            premises.append(proof)
    return Proof("congruence", node("same", left, right), premises)


def _under_binder(context: Context, goal: Term, level: int) -> Proof | None:
    left, right = goal.args
    if not has_binder(left) or left.args[1:] != right.args[1:] or left.data != right.data:
        return None
    binder = binder_at(context, left)
    pointwise = node(goal.op, binder.at(left.args[0]), binder.at(right.args[0]))
    everywhere = binder.close(binder.context.prove(pointwise, level))
    return everywhere and binder.compare(goal.op, left.args[0], right.args[0], everywhere, level)


def _moved_bounds(context: Context, goal: Term, level: int) -> Proof | None:
    """Two binders whose ranges are equal, but written differently."""
    left, right = goal.args
    if (
        not left.args
        or left.args[0].op != "lam"
        or left.args[1:] == right.args[1:]
        or left.args[0].sort.domain != right.args[0].sort.domain
    ):
        return None
    aligned = left.with_args((left.args[0], *right.args[1:]))
    moved = _same_parts(context, left, aligned, ROUTINE)
    rest = moved and context.prove(node(goal.op, aligned, right), level)
    return moved and rest and by_order(goal, moved, rest)


def _overlap(ours: list[Term], theirs: list[Term]) -> int:
    return sum((a.op == b.op) + len(surface(a) & surface(b)) for a, b in zip(ours, theirs, strict=True))


def _aligned(op: str, left: Term, right: Term) -> Iterator[tuple[Term, Term]]:
    """The two sides regrouped, so that what they share, or what looks alike, stands in the same place."""
    ours, theirs = operands(op, left), operands(op, right)
    shared = []
    for part in list(ours):
        if part in theirs:
            shared.append(part)
            ours.remove(part)
            theirs.remove(part)
    if shared:
        yield node(op, combined(op, shared), combined(op, ours)), node(op, combined(op, shared), combined(op, theirs))
    elif len(ours) == len(theirs) == 2 and _overlap(ours, theirs[::-1]) > _overlap(ours, theirs):
        yield left, node(op, *theirs[::-1])


def descend(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op not in ("le", "lt", "same"):
        return None
    left, right = goal.args
    if left.op == right.op and left.args:
        proof = _same_parts(context, left, right, level) if goal.op == "same" else monotone(context, goal, level)
        if proof is None and not is_transparent(left) and left.sort.is_numeric and goal.op != "lt":
            proof = _under_binder(context, goal, level) or _moved_bounds(context, goal, level)
        if proof is None and goal.op == "le" and not is_transparent(left):
            equal = _same_parts(context, left, right, ROUTINE)
            defined = equal and context.prove(node("defined", right), level)
            proof = equal and defined and by_order(goal, equal, defined)
        return proof
    return None


def regroup(context: Context, goal: Term, level: int) -> Proof | None:
    if not is_order(goal) or goal.op == "eq":
        return None
    left, right = goal.args
    for op in {left.op, right.op} & {"add"} or {left.op, right.op} & {"mul"}:
        for ours, theirs in _aligned(op, left, right) if level > ROUTINE or left.op == right.op else ():
            inner = (
                descend(context, expand(node(goal.op, ours, theirs)), level) if (ours, theirs) != goal.args else None
            )
            if inner is not None:
                sides = [Proof("rearrange", node("same", a, b)) for a, b in ((left, ours), (theirs, right))]
                return by_order(goal, inner, *sides)
    return None


def equation(context: Context, goal: Term, level: int) -> Proof | None:
    """Two sides that are the same, where one of them is defined."""
    if goal.op != "eq" or not is_order(goal):
        return None
    same = descend(context, node("same", *goal.args), level)
    for side in goal.args if same else ():
        if same and (defined := context.prove(node("defined", side), level)):
            return by_order(goal, same, defined)
    return None


def same_value(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "same" or not is_order(goal):
        return None
    equal = context.prove(node("eq", *goal.args), level)
    return equal and by_order(goal, equal)


def antisymmetry(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "eq" or not is_order(goal) or not any(p.op in _EXTREMES for p in goal.subterms()):
        return None
    both = context.prove_all((node("le", *goal.args), node("le", *goal.args[::-1])), level)
    return None if both is None else by_order(goal, *both)


def extremum_bound(context: Context, extremum: Term, bound: Term, level: int) -> Proof | None:
    """`sup <= bound` or `bound <= inf`, point by point."""
    claim, needs = bound_conditions(extremum, bound)
    premises = context.prove_all(needs[::-1], level)
    return None if premises is None else Proof("extremum", claim, premises, ("bound", extremum, bound))


def extremum_at(context: Context, extremum: Term, point: Term, level: int = ROUTINE) -> Proof | None:
    """`f(point) <= sup f` or `inf f <= f(point)`."""
    claim, needs = attained_conditions(extremum, expand(point))
    premises = context.prove_all(needs[::-1], level)
    return None if premises is None else Proof("extremum", claim, premises, ("attained", extremum, expand(point)))


def least_upper_bound(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "le":
        return None
    left, right = goal.args
    if left.op == "esssup":
        return context.use(Cite.esssup_least, level, f=left.args[0], P=left.args[1], c=right)
    proof = extremum_bound(context, left, right, level) if left.op == "sup" else None
    return proof or (extremum_bound(context, right, left, level) if right.op == "inf" else None)


def smaller_argument(context: Context, goal: Term, level: int) -> Proof | None:
    """A minimum or maximum whose arguments can be ordered is one of them."""
    sides = [side for side in goal.args if side.op in ("min", "max")] if goal.op in ("eq", "same") else []
    for side, effort in product(sides, (ROUTINE, level)):
        for order in (node("le", *side.args), node("le", *side.args[::-1])):
            with context.budget.share(300):
                if context.prove(order, effort) and (equal := by_arithmetic(context, node("eq", *goal.args), ROUTINE)):
                    return by_order(goal, equal)
    return None


def _suits_logarithms(context: Context, comparison: Term) -> bool:
    """Whether it compares two positive products, with a name in some exponent."""
    if comparison.op not in ("le", "lt") or ZERO in comparison.args:
        return False
    if any(side.op in ("add", "log", "neg", "min", "max") for side in comparison.args):
        return False
    if not any(p.op == "exp" or (p.op == "pow" and p.args[1].op != "num") for p in surface(comparison)):
        return False
    return bool(context.prove_all((c for side in comparison.args for c in (side > 0, node("finite", side))), OBVIOUS))


def logarithms_of_hypotheses(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    for fact in (*context.search.hypotheses, *context.local):
        if fact in context.known and not fact.free.isdisjoint(goal.free) and _suits_logarithms(context, fact):
            yield monotone(context, node(fact.op, *(node("log", side) for side in fact.args)), OBVIOUS)


def _by_logarithms(context: Context, goal: Term, compare: Callable[[Context, Term], Proof | None]) -> Proof | None:
    if ("logarithms",) in context.done or not _suits_logarithms(context, goal):
        return None
    inner = context.child(("logarithms",))
    logs = [node("log", side) for side in goal.args]
    if not inner.add(compare(inner, node(goal.op, *logs))):
        return None
    raised = monotone(inner, node(goal.op, *(node("exp", x) for x in logs)), OBVIOUS)
    return raised and by_arithmetic(inner, goal, ROUTINE, raised)


def logarithms_by_arithmetic(context: Context, goal: Term, level: int) -> Proof | None:
    return _by_logarithms(context, goal, lambda inner, logs: by_arithmetic(inner, logs, ROUTINE))


def logarithms(context: Context, goal: Term, level: int) -> Proof | None:
    return _by_logarithms(context, goal, lambda inner, logs: inner.prove(logs, level))
