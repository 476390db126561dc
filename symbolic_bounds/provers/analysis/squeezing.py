"""The reason `sandwich`: a limit at a real point, between two functions that the author chooses."""

from collections.abc import Mapping

from ...kernel.proofs import Proof
from ...kernel.rules.limits import direction
from ...language.definitions import expand
from ...language.errors import InputError
from ...language.sorts import REAL, carrier, function_sort
from ...language.terms import Term, node
from ..core.building import by_order, noted
from ..core.context import ROUTINE, Context, Method
from .approach import value_of
from .limits import Limits


def _sandwiched(context: Context, goal: Term, low: Term, high: Term, radius: Term | None, level: int) -> Proof | None:
    (function, target), value = goal.args[0].args, goal.args[1]
    limits = Limits(context, target, goal.args[0].data)
    x = limits.x
    for margin in () if radius is None else (expand(radius - (x - target)), expand(radius + (x - target))):
        if (room := limits.limit(margin)) is not None:
            limits.assume_sign(margin, room)
    body, below, above = (expand(each(x)) for each in (function, low, high))
    ends = []
    for bound in (below, above):
        limit = limits.limit(bound)
        agree = limit and context.prove(node("eq", value_of(limit), value), ROUTINE)
        if limit is None or agree is None:
            return None
        ends.append(by_order(node("eq", limits.limit_of(bound), value), limit, agree))
    limits.context.hints = context.hints
    near = limits.nearby((below <= body) & (body <= above) & node("finite", body), level)
    proof = None if near is None else limits.infer("squeeze", body, value, ends, *near)
    return proof and noted(proof, "squeeze", "squeezing")


def tactic(values: Mapping[str, Term], then: Method) -> Method:
    for name in ("low", "high"):
        if name not in values or carrier(values[name].sort) != function_sort(REAL, REAL):
            raise InputError(f"the reason `sandwich` needs a function of a real for `{name}`")
    radius = values.get("radius")
    if radius is not None and not radius.sort.is_numeric:
        raise InputError("the reason `sandwich` needs a number for `radius`")

    def run(context: Context, goal: Term, level: int) -> Proof | None:
        applies = goal.op == "eq" and goal.args[0].op == "limit" and not direction(goal.args[0].args[1])
        proof = _sandwiched(context, goal, values["low"], values["high"], radius, level) if applies else None
        return proof or then(context, goal, level)

    return run
