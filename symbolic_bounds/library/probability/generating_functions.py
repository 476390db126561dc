"""Generating functions of bounded or one-signed variables; sub-Gaussian squares and maxima; moments from tails."""

from ...kernel.axioms.declaring import BOUCHERON
from ...language import notation as n
from ...language.notation import E, drawn, equal, exp, finite, log, sqrt
from ...language.sorts import VALUE
from ...language.terms import ONE, TWO, ZERO, node
from ...language.theorems import use
from ..declaring import Lemma
from .tails import P, a, c, chance, draw, f, g, h, i, mean, mgf, mu, s, size, start, surely, t, terms, v, x, y

_unit = [surely(f(x) >= 0), surely(f(x) <= 1), finite(mu)]
_coin = 1 - mu + mu * exp(t)
coin = Lemma(
    "mgf_below_bernoulli",
    "the chord above exp",
    given=_unit,
    claim=mgf(t * f(x)) <= _coin,
    source=BOUCHERON,
    intuition="Of all functions between 0 and 1 with one mean, a coin has the largest generating function.",
    equality="f takes only the values 0 and 1.",
)
_chord = coin.have(exp(t * y) <= 1 - y + y * exp(t), given=[y >= 0, y <= 1])
_line = mean(1 - f(x) + f(x) * exp(t))
coin.chain(mgf(t * f(x))).le(_line, by=[use("directly", at=x), use(_chord, y=f(x))]).eq(_coin)

poisson = Lemma(
    "mgf_below_poisson",
    "the multiplicative Chernoff bound",
    given=_unit,
    claim=mgf(t * f(x)) <= exp(mu * (exp(t) - 1)),
    source=BOUCHERON,
    intuition="A coin's generating function lies below that of the Poisson law with its mean.",
)
poisson.conclude(["directly", "mgf_below_bernoulli", use("exp_tangent", x=mu * (exp(t) - 1))])

_second = mean(f(x) ** 2)
_parabola = t * mu + _second * t**2 / 2
one_sign = Lemma(
    "mgf_nonpositive",
    "the parabola above exp (for a non-positive variable)",
    given=[surely(f(x) <= 0), t >= 0, finite(mu), finite(_second)],
    claim=mgf(t * f(x)) <= exp(_parabola),
    source=BOUCHERON,
    intuition="Left of 0 the exponential lies under its Taylor parabola, whose mean needs only two moments.",
)
_taylor = one_sign.have(
    exp(t * y) <= 1 + t * y + y**2 * t**2 / 2, given=y <= 0, by=use("exp_taylor_upper_bound", x=t * y)
)
_surely = one_sign.have(surely(exp(t * f(x)) <= 1 + t * f(x) + f(x) ** 2 * t**2 / 2), by=_taylor)
_averaged = one_sign.have(mgf(t * f(x)) <= 1 + _parabola, by=_surely)
one_sign.conclude(["directly", _averaged, use("exp_tangent", x=_parabola)])

_largest, _count = n.max_over(terms(i, x), (i, start, size)), size - start + 1
_top, _each = mean(_largest), exp(s * a + s**2 * v / 2)
maximum = Lemma(
    "maximal_inequality_subgaussian",
    "the maximal inequality (for a sub-Gaussian family)",
    given=[
        *(start <= size, v > 0, finite(_top), equal(s, abs(_top - a) / v)),
        n.forall(i, mgf(s * terms(i, x)) <= _each, [start <= i, i <= size]),
    ],
    claim=_top <= a + sqrt(2 * v * log(_count)),
    source=BOUCHERON,
    intuition="The best tilt is the excess of the mean over the proxy, even when there is only one term.",
)
_positive = maximum.have(log(_count) >= 0)
_tilted = (
    maximum.chain(_top, given=s > 0)
    .le(log(_count * _each) / s, by=["directly", use("maximal_inequality_family", b=_each)])
    .eq(log(_count) / s + a + s * v / 2)
)
_squared = maximum.have((_top - a) ** 2 <= 2 * v * log(_count), given=[s > 0, _top > a], by=["directly", _tilted])
_high = maximum.have(maximum.claim, given=_top > a, by=["directly", _positive, _squared])
_low = maximum.have(maximum.claim, given=_top <= a, by=["directly", _positive])
maximum.conclude([use("cases", on=_top > a), _low, _high])

_deviation, _standard = h(x) - mean(h(x)), node("normal", ZERO, ONE)
_noise, _root = drawn(y, _standard), sqrt(2 * c)
square = Lemma(
    "subgaussian_square",
    "the generating function of a sub-Gaussian square",
    given=[
        *(n.subgaussian(h(x), v, draw), v > 0, c >= 0, 2 * c * v < 1),
        *(surely(finite(g(x))), surely(g(x) <= c * _deviation**2)),
    ],
    claim=mgf(g(x)) <= 1 / sqrt(1 - 2 * c * v),
    source=BOUCHERON,
    intuition="The exponential of a square is a normal average of exponentials, and the two averages can be swapped.",
    equality="f is normal with variance v, and g is the multiple of its squared deviation.",
)
_mixed = exp(_root * y * _deviation)
_both, _laws = E[_mixed, drawn((x, y), P * _standard)], {"f": n.lam((x, y), _mixed), "P": P, "Q": _standard}
_normal = square.have(equal(E[exp(_root * y * t), _noise], exp(c * t**2)))
_proxy = square.have(mgf(_root * y * _deviation) <= exp(c * v * (0 - y) ** 2))
(
    square.chain(mgf(g(x)))
    .le(mgf(c * _deviation**2))
    .eq(mean(E[_mixed, _noise]), by=[use("directly", at=x), use(_normal, t=_deviation)])
    .eq(_both, by=["directly", use("tonelli_swapped", **_laws)])
    .eq(E[mean(_mixed), _noise], by=["directly", use("tonelli", **_laws)])
    .le(E[exp(c * v * (0 - y) ** 2), _noise], by=[use("directly", at=y), _proxy])
    .eq(square.claim.args[1], by=use("squared_normal_mgf", lambda_=c * v, a=0, mu=0, v=1, r=1 - 2 * c * v))
)

_variance, _fourth = mean(_deviation**2), mean(_deviation**4)
moments = Lemma(
    "subgaussian_moments",
    "the moments of a sub-Gaussian function",
    given=[n.subgaussian(h(x), v, draw), v > 0],
    claim=finite(_variance) & finite(_fourth) & (_variance <= v) & (_fourth <= 5 * v**2),
    source=BOUCHERON,
    intuition="An even power lies below a hyperbolic cosine. The constant 5 is not the best.",
)
_tilt = 2 / sqrt(v)
_sides = [sign * _tilt * _deviation for sign in (1, -1)]
_tails = [moments.have(mgf(side) <= exp(TWO)) for side in _sides]
_quartic = moments.have(y**4 <= 5 * (exp(y) + exp(-y)))
_scaled = moments.have(
    t**4 <= 5 * v**2 / 16 * (exp(1 * _tilt * t) + exp(-1 * _tilt * t)), by=["directly", use(_quartic, y=_tilt * t)]
)
_cosh = 5 * v**2 / 16 * (exp(_sides[0]) + exp(_sides[1]))
_surely = moments.have(surely(_deviation**4 <= _cosh), by=[use("directly", at=x), use(_scaled, t=_deviation)])
_below = (
    moments.chain(_fourth)
    .le(
        mean(_cosh), by=["directly", _surely, use("expectation_monotone", f=n.lam(x, _deviation**4), g=n.lam(x, _cosh))]
    )
    .eq(5 * v**2 / 16 * (mgf(_sides[0]) + mgf(_sides[1])), by=_tails)
    .le(5 * v**2 / 8 * exp(TWO), by=["directly", *_tails])
    .le(5 * v**2)
)
_root_mean = moments.have(_variance <= 1 + _fourth, by=_below)
moments.conclude(["directly", _below, _root_mean, "subgaussian_variance"])

p, u = n.real("p"), n.function("u", to=VALUE)
_level = t ** (1 / p)
layers = Lemma(
    "layer_cake_bound",
    "the layer-cake formula (with a tail bound)",
    given=[
        *(p > 0, surely(f(x) >= 0), surely(g(x) >= 0), surely(finite(g(x))), surely(f(x) <= g(x) ** p)),
        n.forall(t, chance(g(x) >= _level) <= u(t), where=t > 0),
    ],
    claim=mu <= n.integral(u(t), (t, 0, n.oo)),
    source=BOUCHERON,
    intuition="A moment is the area under the tail of the power.",
)
_undone = layers.have(equal((y**p) ** (1 / p), y), given=y >= 0)
_rooted = layers.chain(_level, given=[t > 0, y >= 0, t <= y**p]).le((y**p) ** (1 / p)).eq(y, by=_undone)
_flags = layers.have(
    n.indicator(y**p >= t) <= n.indicator(y >= _level), given=[t > 0, y >= 0], by=[use("cases", on=y**p >= t), _rooted]
)
_inclusion = layers.have(
    surely(n.indicator(f(x) >= t) <= n.indicator(g(x) >= _level)),
    given=t > 0,
    by=[use("directly", at=x), use(_flags, y=g(x))],
)
_tail = layers.chain(chance(f(x) >= t), given=t > 0).le(chance(g(x) >= _level), by=_inclusion).le(u(t))
_signed = layers.have(n.forall(t, u(t) >= 0, where=t > 0), by=[use("directly", at=t), _tail])
layers.chain(mu).eq(n.integral(chance(f(x) >= t), (t, 0, n.oo)), by=["directly", "layer_cake"]).le(
    layers.claim.args[1], by=[_signed, _tail]
)
