"""The mean value theorem, in the form in which inequalities use it."""

from ...language import notation as n
from ...language.sorts import VALUE
from ...language.statements import Fact
from ...language.terms import node
from .declaring import RUDIN, axiom

f = n.function("f", to=VALUE)
a, b, t = n.reals("a b t")
_continuous = node("continuous", f, a, b)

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
)
