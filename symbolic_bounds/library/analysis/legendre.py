"""The inverse of a Legendre dual, from the definitions of sup and inf."""

from ...kernel.axioms.declaring import BOUCHERON
from ...language import notation as n
from ...language.notation import equal, finite, forall, inf, oo
from ...language.sorts import VALUE
from ...language.terms import node
from ...language.theorems import use
from ..declaring import Lemma

t, x, y = n.reals("lambda x y")
psi, b = n.function("psi", to=VALUE), n.extended("b")
dual, inverse = node("legendre", psi, b, x), node("legendre_inverse", psi, b, y)
ratio = (y + psi(t)) / t
smallest = inf(ratio, (t, 0, b))
inside = [0 < t, t < b]

inversion = Lemma(
    "legendre_inverse",
    "the formula for the inverse of a Legendre dual",
    given=[y >= 0, b > 0, forall(t, finite(psi(t)) & (psi(t) >= 0), where=[0 <= t, t < b])],
    claim=equal(inverse, smallest),
    source=BOUCHERON,
    intuition="The dual exceeds y at x exactly when the line of slope x through (0, -y) rises above ψ somewhere.",
)
_positive = inversion.have(smallest >= 0)
_defined = inversion.have(dual >= -psi(0), by=use("at", point=0))
_candidate = inversion.have(forall(x, n.defined(dual)), by=_defined)
_below = inversion.have(smallest <= ratio, given=inside, by=use("at", point=t))
_line = inversion.have(t * x - psi(t) <= y, given=[0 <= t, t < b, x < smallest], by=[use("cases", on=t > 0), _below])
_early = inversion.have(dual <= y, given=x < smallest, by=_line)
_late = inversion.have(smallest <= x, given=dual > y, by=[use("contradiction"), _positive, _early])
inversion.have(smallest <= inverse, by=[_late, _positive, _candidate])

_touches = inversion.have(t * x - psi(t) <= dual, given=inside, by=use("at", point=t))
_exceeds = inversion.have(dual > y, given=[*inside, x > ratio], by=_touches)
_reached = inversion.have(inverse <= x, given=[*inside, x > ratio], by=[use("at", point=x), _exceeds, _candidate])
_bounded = inversion.have((0 <= inverse) & (inverse < oo), given=inside, by=[use(_reached, x=ratio + 1), _candidate])
_within = inversion.have(
    inverse <= ratio, given=inside, by=[use("contradiction"), _bounded, use(_reached, x=(inverse + ratio) / 2)]
)
inversion.have(inverse <= smallest, by=_within)
