"""The mean value theorem, in the form in which inequalities use it, and the order of limits."""

from ...language import notation as n
from ...language.sorts import VALUE
from ...language.statements import Fact
from ...language.terms import node
from .declaring import RUDIN, axiom

f = n.function("f", to=VALUE)
a, b, t = n.reals("a b t")
_continuous = node("continuous", f, a, b)


def _limit_order(relation: str, side: str) -> Fact:
    low, high, bound = map(n.extended, "abc")
    limit = node("limit", f, low if side == "+" else high, data=side)
    return axiom(
        f"limit_{'at_most' if relation == 'le' else 'at_least'}_{'right' if side == '+' else 'left'}",
        [low < high, n.forall(t, node(relation, f(t), bound), where=[low < t, t < high]), n.defined(limit)],
        node(relation, limit, bound),
        "passing to the limit",
        RUDIN,
        "What holds weakly on an interval holds in the limit at its end.",
    )


AXIOMS: tuple[Fact, ...] = (
    axiom(
        "mean_value",
        [a <= b, _continuous, n.forall(t, node("diff", f, t) >= 0, where=[a < t, t < b])],
        f(a) <= f(b),
        "the mean value theorem",
        RUDIN,
        "A function whose slope is never negative cannot end lower than it starts.",
        "the function is constant between the two points",
    ),
    axiom(
        "mean_value_strict",
        [a < b, _continuous, n.forall(t, node("diff", f, t) > 0, where=[a < t, t < b])],
        f(a) < f(b),
        "the mean value theorem",
        RUDIN,
        "A function whose slope is always positive ends higher than it starts.",
    ),
    axiom(
        "derivative_finite",
        [n.defined(node("diff", f, t))],
        n.finite(node("diff", f, t)) & n.finite(f(t)),
        "the definition of the derivative",
        RUDIN,
        "Only a finite function has a derivative, and a vertical tangent does not count as one.",
    ),
    *(_limit_order(relation, side) for relation in ("le", "ge") for side in "+-"),
)
