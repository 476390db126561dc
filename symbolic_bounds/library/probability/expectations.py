"""First consequences of the axioms on expectations and sums."""

from ...kernel.axioms.declaring import FOLLAND
from ...language import notation as n
from ...language.notation import E, almost_surely, drawn, finite, oo
from ...language.sorts import VALUE, space
from ...language.terms import FALSE
from ...language.theorems import use
from ..declaring import Lemma

A = space("A")
P, x, c = n.distribution("P", A), n.point("x", A), n.real("c")
f, g = n.function("f", A, to=VALUE), n.function("g", A, to=VALUE)
draw = drawn(x, P)

positive = Lemma(
    "expectation_positive",
    "positivity of expectation (strict)",
    given=[almost_surely(f(x) > 0, draw)],
    claim=E[f(x), draw] > 0,
    source=FOLLAND,
    intuition="Only a function that vanishes almost surely has no average to show.",
)
vanishes = positive.have(almost_surely(n.equal(f(x), 0), draw), given=[E[f(x), draw] <= 0], by="expectation_zero")
nowhere = positive.have(almost_surely(FALSE, draw), given=[E[f(x), draw] <= 0], by=vanishes)
positive.have(~(E[f(x), draw] <= 0), by=[nowhere, use("law_has_mass", P=P)])

lower = Lemma(
    "esssup_lower",
    "the definition of the essential supremum (a bound from below)",
    given=[almost_surely(f(x) >= c, draw)],
    claim=n.esssup(f(x), draw) >= c,
    source=FOLLAND,
    intuition="The function takes some value outside every null set.",
)
top = n.esssup(f(x), draw)
above = lower.have(almost_surely(f(x) <= top, draw), by=use("esssup_upper", f=f, P=P))
between = lower.have(almost_surely(c <= top, draw), by=above)
nowhere = lower.have(almost_surely(FALSE, draw), given=[~(c <= top)], by=between)
absurd = lower.have(FALSE, given=[~(c <= top)], by=[nowhere, use("law_has_mass", P=P)])
lower.conclude([use("cases", on=c <= top), absurd])

dominated = Lemma(
    "dominated_integrable",
    "domination by an integrable function",
    given=[almost_surely(abs(f(x)) <= g(x), draw), finite(E[g(x), draw])],
    claim=finite(E[f(x), draw]),
    source=FOLLAND,
    intuition="A function no larger in size than an integrable one is integrable.",
)
dominated.chain(E[abs(f(x)), draw]).le(E[g(x), draw]).lt(oo)
dominated.have(n.iff(finite(E[f(x), draw]), E[abs(f(x)), draw] < oo), by="integrable")

_first, _second = n.random("U", VALUE), n.random("V", VALUE)
equal_means = Lemma(
    "equal_means",
    "almost surely equal variables (their means)",
    given=[n.equal(_first, _second), finite(E[_second])],
    claim=n.equal(E[_first], E[_second]),
    source=FOLLAND,
    intuition="A null set changes no mean.",
)
