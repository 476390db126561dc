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
        "derivative_finite",
        [n.defined(node("diff", f, t))],
        n.finite(node("diff", f, t)) & n.finite(f(t)),
        "the definition of the derivative",
        RUDIN,
        "Only a finite function has a derivative, and a vertical tangent does not count as one.",
    ),
)
