"""The integral of a tail: it is a mean, and is bounded by cutting it where a bound on the tail takes over."""

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import INFINITY, ONE, ZERO, Term, node
from ..analysis.folds import over, typical
from ..binders.linearity import constant_bound
from ..core.arithmetic import by_arithmetic
from ..core.building import by_order, is_order, leaves
from ..core.cited import Cite
from ..core.context import ROUTINE, Context

_WORK = 800


def _chance(integral: Term) -> Term | None:
    """The event whose probability is integrated over the half-line."""
    if integral.op != "integral" or integral.args[1:] != (ZERO, INFINITY) or integral.args[0].op != "lam":
        return None
    mean = integral.args[0].args[0]
    is_chance = mean.op == "E" and mean.args[0].op == "lam" and mean.args[0].args[0].op == "indicator"
    return mean if is_chance else None


def _layers(context: Context, integral: Term) -> Proof | None:
    level = context.fresh("t", REAL)
    mean = expand(integral.args[0](level))
    point = context.fresh("x", mean.args[1].sort.domain)
    event = expand(mean.args[0](point)).args[0]
    if event.op not in ("le", "lt") or event.args[0] != level or level in event.args[1].free | mean.args[1].free:
        return None
    name = Cite.layer_cake if event.op == "le" else Cite.layer_cake_strict
    return context.use(name, ROUTINE, f=bind(point, event.args[1]), P=mean.args[1])


def as_mean(context: Context, goal: Term, level: int) -> Proof | None:
    found = [leaf for leaf in leaves(goal) if _chance(leaf) is not None] if is_order(goal) else []
    if len(found) != 1 or all(leaf.op != "E" for leaf in leaves(goal)) or not (layers := _layers(context, found[0])):
        return None
    equation = by_order(node("eq", found[0], layers.conclusion.args[0]), layers)
    with context.budget.share(_WORK * level):
        return context.child().prove_by([equation], goal, level)
    return None


def cut(context: Context, goal: Term, level: int) -> Proof | None:
    """Up to the start of the other side's integral, a probability is at most 1."""
    if goal.op != "le" or _chance(whole := goal.args[0]) is None:
        return None
    others = [leaf for leaf in leaves(goal.args[1]) if leaf.op == "integral" and leaf.args[2] == INFINITY]
    if len(others) != 1 or others[0].args[1] == ZERO:
        return None
    inner, start = context.child(), others[0].args[1]
    near, far = over(whole, ZERO, start), over(whole, start, INFINITY)
    with context.budget.share(_WORK * level):
        if not inner.prove(start >= 0, level) or not inner.prove(node("finite", others[0]), level):
            return None
        inner.describe(near, far)
        binder, factor = typical(inner, far), inner.tidy((goal.args[1] - start) / others[0])
        envelope = binder.function(factor * binder.at(others[0].args[0]))
        each = binder.everywhere(binder.at(far.args[0]) <= binder.at(envelope), ROUTINE)
        inner.add(each and binder.law("scale", others[0].args[0], c=factor))
        inner.add(each and binder.compare("le", far.args[0], envelope, each, ROUTINE))
        inner.add(constant_bound(typical(inner, near), near, ONE, True, ROUTINE))
        parts = inner.use(Cite.integral_split, ROUTINE, f=whole.args[0], a=ZERO, b=INFINITY, c=start)
        inner.add(parts)
        areas = node("integral", envelope, start, INFINITY), near, far, whole
        exist = inner.prove_all((node("finite", area) for area in areas), ROUTINE)
        return by_arithmetic(inner, goal, ROUTINE) if parts and exist else None
    return None
