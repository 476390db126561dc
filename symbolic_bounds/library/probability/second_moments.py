"""Consequences of finite second moments; the convexity of powers; the association inequality."""

from ...kernel.axioms.declaring import BOUCHERON, FOLLAND
from ...language import notation as n
from ...language.notation import equal, finite
from ...language.terms import Term
from ...language.theorems import use
from ..declaring import Lemma
from .moments import P, f, g, h, high, low, mean, p, r, surely, t, x, y, z

damped = Lemma(
    "damped_integrable",
    "domination by an integrable function (with a damping factor)",
    given=[finite(mean(f(x))), surely(finite(h(x))), surely(h(x) > 0), surely(abs(g(x)) <= h(x))],
    claim=finite(mean(g(x) / h(x) * f(x))),
    source=FOLLAND,
    intuition="A factor of size at most one keeps a function integrable.",
)
_smaller = damped.have(surely(abs(g(x) / h(x) * f(x)) <= abs(f(x))))
damped.conclude([_smaller, use("dominated_integrable", f=n.lam(x, g(x) / h(x) * f(x)), g=n.lam(x, abs(f(x))), P=P)])

a, b, c, divisor = n.reals("a b c h")
cancelled = Lemma(
    "common_divisor",
    "cancelling a common divisor",
    given=[divisor > 0, equal(1 / divisor * a, b), equal(b * divisor, c)],
    claim=equal(a, c),
    source=FOLLAND,
    intuition="Both sides are multiplied by the divisor.",
)

size = Lemma(
    "mean_size",
    "Jensen's inequality (for the mean size)",
    given=[finite(mean(f(x) ** 2)), surely(finite(f(x)))],
    claim=finite(mean(abs(f(x)))) & (mean(abs(f(x))) ** 2 <= mean(f(x) ** 2)),
    source=BOUCHERON,
    intuition="A mean size is at most a root-mean-square size.",
    equality="The size is constant almost surely.",
)

_gap = f(x) - g(x)
_means = [finite(mean(f(x))), finite(mean(g(x)))]


def _extreme(name: str, value: Term, sign: int) -> Lemma:
    excess = 2 * mean(value) - mean(f(x)) - mean(g(x))
    lemma = Lemma(
        name,
        f"Jensen's inequality (for the {'larger' if value.op == 'max' else 'smaller'} of two)",
        given=[*_means, finite(mean(value)), finite(mean(_gap**2))],
        claim=excess**2 <= mean(_gap**2),
        source=BOUCHERON,
        intuition="The larger and the smaller of two values lie half their distance from their midpoint.",
    )
    root = lemma.have(
        finite(mean(abs(_gap))) & (mean(abs(_gap)) ** 2 <= mean(_gap**2)), by=use("mean_size", f=n.lam(x, _gap), P=P)
    )
    lemma.conclude(["directly", root, lemma.have(equal(excess, sign * mean(abs(_gap))), by=root)])
    return lemma


larger = _extreme("mean_of_larger", n.maximum(f(x), g(x)), 1)
smaller = _extreme("mean_of_smaller", n.minimum(f(x), g(x)), -1)

_squares = [mean(part(x) ** 2) for part in (f, g)]
_centred = [part(x) - mean(part(x)) for part in (f, g)]
_spreads = [square - mean(part(x)) ** 2 for square, part in zip(_squares, (f, g), strict=True)]
_covariance = mean(f(x) * g(x)) - mean(f(x)) * mean(g(x))
covariance = Lemma(
    "cauchy_schwarz_centred",
    "the Cauchy–Schwarz inequality (for a covariance)",
    given=[*_means, *map(finite, _squares), finite(mean(f(x) * g(x)))],
    claim=(_covariance**2 <= _spreads[0] * _spreads[1]) & (_spreads[0] >= 0) & (_spreads[1] >= 0),
    source=BOUCHERON,
    intuition="A correlation lies between -1 and 1.",
    equality="One function is an affine function of the other.",
)
_expanded = [
    *(covariance.have(equal(mean(part**2), spread)) for part, spread in zip(_centred, _spreads, strict=True)),
    covariance.have(equal(mean(_centred[0] * _centred[1]), _covariance)),
]
covariance.conclude(
    ["directly", *_expanded, use("cauchy_schwarz", f=n.lam(x, _centred[0]), g=n.lam(x, _centred[1]), P=P)]
)

power = Lemma(
    "power_convex",
    "the convexity of a power",
    given=[p >= 1],
    claim=n.convex(n.lam(y, abs(y) ** p), low, high),
    source=FOLLAND,
    intuition="The size is convex, and a power from one up is convex and increasing.",
)
u, w = n.reals("u w")
_share, _mixed = [t >= 0, t <= 1], t * u + (1 - t) * w
_scaled = power.have(1 + p * (u / r - 1) <= (u / r) ** p, given=[u >= 0, r > 0])
_tangent = (
    power.chain(r**p * (1 + p * (u / r - 1)), given=[u >= 0, r > 0])
    .le(r**p * (u / r) ** p, by=["directly", _scaled])
    .eq(u**p, by=use("cases", on=u > 0))
)
_signs = [*_share, u >= 0, w >= 0]
_above = power.have(
    r**p <= t * u**p + (1 - t) * w**p,
    given=[*_signs, r > 0, r <= _mixed],
    by=["directly", _tangent, use(_tangent, u=w)],
)
_zero = power.have(_above.claim, given=[*_signs, equal(r, 0)])
_any = power.have(_above.claim, given=[*_signs, r >= 0, r <= _mixed], by=[use("cases", on=r > 0), _above, _zero])
_size = abs(t * y + (1 - t) * z)
_triangle = power.have(_size <= t * abs(y) + (1 - t) * abs(z), given=_share)
power.conclude(
    power.have(
        _size**p <= t * abs(y) ** p + (1 - t) * abs(z) ** p,
        given=_share,
        by=["directly", _triangle, use(_any, r=_size, u=abs(y), w=abs(z))],
    )
)

phi, psi = n.function("phi"), n.function("psi")
_first, _second = phi(f(x)), psi(f(x))
association = Lemma(
    "association",
    "Chebyshev's association inequality",
    given=[
        *(n.increasing(function, -n.oo, n.oo) for function in (phi, psi)),
        surely(finite(f(x))),
        *(finite(mean(body)) for body in (_first, _second, _first * _second)),
    ],
    claim=mean(_first) * mean(_second) <= mean(_first * _second),
    source=BOUCHERON,
    intuition="Between any two points the two functions move the same way; average over both points.",
)
_together = (phi(y) - phi(z)) * (psi(y) - psi(z)) >= 0
_rising = [association.have(function(u) <= function(w), given=u <= w) for function in (phi, psi)]
_ways = [
    association.have(_together, given=case, by=["directly", *(use(step, u=lo, w=hi) for step in _rising)])
    for case, lo, hi in ((y <= z, y, z), (y > z, z, y))
]
_pairs = association.have(_together, by=[use("cases", on=y <= z), *_ways])
_product = (_first - phi(z)) * (_second - psi(z))
_surely = association.have(surely(_product >= 0), by=[use("directly", at=x), use(_pairs, y=f(x))])
_averaged = mean(_first * _second) - phi(z) * mean(_second) - psi(z) * mean(_first) + phi(z) * psi(z)
_once = association.chain(_averaged).eq(mean(_product)).ge(0, by=_surely)
_again = mean(_first * _second) - _first * mean(_second) - _second * mean(_first) + _first * _second
_twice = association.have(surely(_again >= 0), by=[use("directly", at=x), use(_once, z=f(x))])
association.chain(2 * (mean(_first * _second) - mean(_first) * mean(_second))).eq(mean(_again)).ge(0, by=_twice)
