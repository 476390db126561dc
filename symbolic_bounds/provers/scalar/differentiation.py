"""Goals about derivatives and continuity."""

from ...kernel.proofs import Proof
from ...kernel.rules.derivatives import continuity_conditions, derivative_at
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import Term, node
from ..core.applying import hypothesis_instances
from ..core.building import is_transparent, surface, swapped
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context


def derivative_term(body: Term, variable: Term) -> Term | None:
    """The formal derivative, with nothing proved; None when it needs that of an unknown function."""
    value = derivative_at(bind(variable, expand(body)), variable)[0]
    return None if any(part.op == "diff" and variable in part.free for part in surface(value)) else value


def derivative(context: Context, function: Term, point: Term, level: int = ROUTINE) -> Proof | None:
    """`diff(function, point) = value`. The value may hold derivatives of unknown functions, which are then finite."""
    slope = expand(node("diff", function, point))
    for termwise in (True, False) if any(part.op == "sum" for part in function.subterms()) else (False,):
        value, conditions = derivative_at(*slope.args, termwise)
        if node("finite", slope) not in conditions and (premises := context.prove_all(conditions, level)) is not None:
            return Proof("derivative", node("eq", slope, value), premises, ("termwise",) * termwise)
    return None


def describe_derivative(context: Context, leaf: Term) -> None:
    if context.add(derivative(context, leaf.args[0], leaf.args[1])):
        return
    for proof in hypothesis_instances(context, leaf):
        context.add(proof)
    if (defined := context.by_sign(node("defined", leaf))) is not None:
        context.add(context.use(Cite.derivative_finite, OBVIOUS, defined, f=leaf.args[0], t=leaf.args[1]))


def differentiated(context: Context, goal: Term, level: int) -> Proof | None:
    """Puts its value for each derivative in a goal."""
    slopes = [part for part in surface(goal) if part.op == "diff"] if is_transparent(goal) else []
    equations = [derivative(context, slope.args[0], slope.args[1], level) for slope in slopes]
    return context.prove_by(equations, goal, level)


def continuity(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "continuous" or ("continuous", goal) in context.done:
        return None
    inner = context.child(("continuous", goal))  # an unknown function's condition is this goal again
    premises = inner.prove_all(continuity_conditions(goal), level)
    return None if premises is None else Proof("continuity", goal, premises)


def slopes_at(context: Context, goal: Term, opened: list[Term]) -> list[Term] | None:
    """How the margin of a comparison changes with each of these leaves."""
    names = {leaf: context.fresh("s", REAL) for leaf in opened}
    margin, back = swapped(goal.args[1] - goal.args[0], names), {name: leaf for leaf, name in names.items()}
    found = [slope for name in back if (slope := derivative_term(margin, name)) is not None]
    return [context.tidy(replace(slope, back)) for slope in found] if len(found) == len(opened) else None
