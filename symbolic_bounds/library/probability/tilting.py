"""Exponential tilting of an independent sample by a function with bounded differences."""

from ...kernel.axioms.declaring import BOUCHERON
from ...language import notation as n
from ...language.notation import E, Pr, equal, exp, finite, integral, log, oo, sqrt
from ...language.theorems import use
from ..declaring import Lemma
from .concentration import P, c, changed, g, j, s, sample, size, t, v, z

_steady = [size >= 1, c > 0, n.forall((s, j, z), abs(g(s) - g(changed)) <= c, where=[1 <= j, j <= size])]
_mean, _spread = E[g(s), sample], size * c**2
_centred = g(s) - _mean
_square = exp(2 * _centred)

moment = Lemma(
    "bounded_differences_moment",
    "an exponential moment under bounded differences",
    given=_steady,
    claim=finite(_mean) & (E[_square, sample] <= 2 * exp(_spread)),
    source=BOUCHERON,
    intuition="McDiarmid's Gaussian tail, integrated along one of its tangents. The constants are not the best.",
)
_total = moment.have(equal(n.summation(c**2, (j, 1, size)), _spread))
_gaussian = moment.have(
    finite(_mean) & (Pr(_centred >= t, sample) <= exp(-2 * t**2 / _spread)),
    given=t >= 0,
    by=[use("mcdiarmid_upper", f=g, c=n.lam(j, c), P=P, n=size, t=t), _total],
)
_has_mean = moment.have(finite(_mean), by=use(_gaussian, t=0))
_tangent = moment.have(-2 * t**2 / _spread <= 2 * _spread - 4 * t)
_tail, _turn, _envelope = Pr(_square >= t, sample), exp(_spread), exp(2 * _spread) / t**2
_polynomial = (
    moment.chain(_tail, given=t >= 1)
    .le(Pr(_centred >= log(t) / 2, sample), by=_has_mean)
    .le(exp(-2 * (log(t) / 2) ** 2 / _spread), by=use(_gaussian, t=log(t) / 2))
    .le(exp(2 * _spread - 4 * (log(t) / 2)), by=use(_tangent, t=log(t) / 2))
    .eq(_envelope)
    .conclude()
)
(
    moment.chain(E[_square, sample])
    .eq(integral(_tail, (t, 0, oo)), by=["layer_cake", _has_mean])
    .eq(
        integral(_tail, (t, 0, _turn)) + integral(_tail, (t, _turn, oo)), by=[use("integral_split", c=_turn), _has_mean]
    )
    .le(integral(1, (t, 0, _turn)) + integral(_envelope, (t, _turn, oo)), by=[_polynomial, _has_mean])
    .eq(2 * exp(_spread))
)

C = n.event("C", s.sort)
_inside, _factor = n.indicator(C(s)), sqrt(2 * v * exp(_spread))
tilted = Lemma(
    "bounded_differences_tilting",
    "a change of measure under bounded differences",
    given=[*_steady, v > 0, Pr(C(s), sample) <= v],
    claim=E[_inside * exp(g(s)), sample] <= _factor * E[exp(g(s)), sample],
    source=BOUCHERON,
    intuition="By Cauchy–Schwarz, a weight with a small second moment keeps a rare event rare.",
)
_moment = tilted.have(moment.claim, by=use("bounded_differences_moment", f=g, P=P, n=size, c=c))
_rare = tilted.have(E[_inside**2, sample] <= v)
_small = tilted.have(E[exp(_centred) ** 2, sample] <= 2 * exp(_spread), by=_moment)
_schwarz = (
    tilted.chain(E[_inside * exp(_centred), sample] ** 2)
    .le(E[_inside**2, sample] * E[exp(_centred) ** 2, sample], by=["cauchy_schwarz", _moment, _small])
    .le(v * (2 * exp(_spread)), by=[_rare, _small, _moment])
    .conclude()
)
_root = tilted.have(E[_inside * exp(_centred), sample] <= _factor, by=[_schwarz, _moment])
(
    tilted.chain(E[_inside * exp(g(s)), sample])
    .eq(E[exp(_mean) * (_inside * exp(_centred)), sample], by=_moment)
    .eq(exp(_mean) * E[_inside * exp(_centred), sample], by=_moment)
    .le(_factor * exp(_mean), by=[_root, _moment])
    .le(_factor * E[exp(g(s)), sample], by=["jensen_exp", _moment])
)
