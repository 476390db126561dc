"""Inequalities between expectations: Jensen's, and Hölder's with its consequences."""

from ...kernel.axioms.declaring import BOUCHERON, FOLLAND
from ...language import notation as n
from ...language.notation import E, almost_surely, drawn, equal, exp, finite, implies, log
from ...language.sorts import VALUE, space
from ...language.terms import Term
from ...language.theorems import use
from ..declaring import Lemma

A = space("A")
P, x = n.distribution("P", A), n.point("x", A)
f, g, h, k = (n.function(name, A, to=VALUE) for name in "fghk")
a, b, p, q, r, s, t, y, z, theta = n.reals("a b p q r s t y z theta")
draw = drawn(x, P)


def mean(body: Term) -> Term:
    return E[body, draw]


def surely(claim: Term) -> Term:
    return almost_surely(claim, draw)


def norm(body: Term, order: Term) -> Term:
    return mean(abs(body) ** order) ** (1 / order)


mu = mean(f(x))
phi, low, high = n.function("phi"), n.extended("a"), n.extended("b")
_JENSEN = {"source": BOUCHERON, "equality": "The function is affine on the values that f takes."}

_point = n.real("x")
parabola = Lemma(
    "two_sided_parabola",
    "the series of exp",
    given=[-1 <= theta, theta <= 1],
    claim=exp(theta * _point) <= 1 + theta * _point + theta**2 * (exp(_point) + exp(-_point)),
    source=BOUCHERON,
    intuition="From the second term on, each term of the series shrinks by the factor θ² at least.",
)

_floor = n.real("c")
bounded_below = Lemma(
    "expectation_lower",
    "monotonicity of expectation (above a constant)",
    given=[surely(f(x) >= _floor), surely(finite(f(x)))],
    claim=mu >= _floor,
    source=FOLLAND,
    intuition="A function that is bounded below has an average, which may be infinite.",
)
_excess = mean(f(x) - _floor) + mean(_floor)
_sum = bounded_below.have(
    n.equal(mean(f(x) - _floor + _floor), _excess),
    by=use("linearity_sum", f=n.lam(x, f(x) - _floor), g=n.lam(x, _floor), P=P),
)
bounded_below.chain(mu).eq(mean(f(x) - _floor + _floor), by=_sum).eq(_excess, by=_sum).ge(_floor)

inside = Lemma(
    "expectation_between",
    "monotonicity of expectation (within an open interval)",
    given=[low < high, surely(low < f(x)), surely(f(x) < high), finite(mu)],
    claim=(low < mu) & (mu < high),
    source=FOLLAND,
    intuition="An average of values in an open interval lies in it.",
)
inside.have(low < mu, by=use("cases", on=finite(low)))
inside.have(mu < high, by=use("cases", on=finite(high)))


def _chord(start: Term, end: Term) -> Term:
    return (phi(end) - phi(start)) / (end - start)


def _slope(at: Term) -> Term:
    return n.sup(_chord(t, at), (t, low, at))


supported = Lemma(
    "convex_support",
    "the supporting line of a convex function",
    given=[n.convex(phi, low, high), low < y, y < high],
    claim=finite(_slope(y)) & implies((low < z) & (z < high), phi(y) + _slope(y) * (z - y) <= phi(z)),
    source=FOLLAND,
    intuition="Chords on the left of a point are less steep than chords on its right.",
)
_left, _right = [low < r, r < y], [y < z, z < high]
_steeper = supported.have(_chord(r, y) <= _chord(y, z), given=_left + _right)
_most = supported.have(_slope(y) <= _chord(y, z), given=_right, by=_steeper)
_least = supported.have(_chord(r, y) <= _slope(y), given=_left, by=use("at", point=r))
_bounded = supported.have(finite(_slope(y)), given=_left + _right, by=[_most, _least])
_nearby = [
    supported.have(finite(_slope(y)), given=[start, end], by=use(_bounded, r=before, z=after))
    for start, before in ((finite(low), (low + y) / 2), (~finite(low), y - 1))
    for end, after in ((finite(high), (y + high) / 2), (~finite(high), y + 1))
]
_real = supported.have(finite(_slope(y)), by=[use("cases", on=finite(low)), use("cases", on=finite(high)), *_nearby])
_line = phi(y) + _slope(y) * (z - y) <= phi(z)
_sides = [
    supported.have(_line, given=_right, by=[_real, _most]),
    supported.have(_line, given=[low < z, z < y], by=[_real, use(_least, r=z)]),
    supported.have(_line, given=equal(z, y), by=_real),
]
_everywhere = supported.have(
    _line, given=[low < z, z < high], by=[use("cases", on=y < z), use("cases", on=z < y), *_sides]
)
supported.have(implies((low < z) & (z < high), _line), by=_everywhere)

_within = [low < high, surely(low < f(x)), surely(f(x) < high), finite(mu), finite(mean(phi(f(x))))]
convex = Lemma(
    "jensen",
    "Jensen's inequality",
    given=[n.convex(phi, low, high), *_within],
    claim=phi(mu) <= mean(phi(f(x))),
    intuition="A convex function lies above its supporting line at the mean.",
    **_JENSEN,
)
_between = convex.have((low < mu) & (mu < high), by=use("expectation_between", f=f, P=P, a=low, b=high))
_touching = phi(mu) + _slope(mu) * (f(x) - mu)
_support = use("convex_support", phi=phi, a=low, b=high, y=mu)
_real_slope = convex.have(finite(_slope(mu)), by=[_between, _support.where(z=mu)])
_tangent = convex.have(
    phi(mu) + _slope(mu) * (z - mu) <= phi(z), given=[low < z, z < high], by=[_between, _support.where(z=z)]
)
_supported = convex.have(surely(_touching <= phi(f(x))), by=[_real_slope, _tangent])
convex.chain(phi(mu)).eq(mean(_touching), by=_real_slope).le(mean(phi(f(x))), by=[_real_slope, _supported])

concave = Lemma(
    "jensen_concave",
    "Jensen's inequality (for a concave function)",
    given=[n.concave(phi, low, high), *_within],
    claim=mean(phi(f(x))) <= phi(mu),
    intuition="The negative of a concave function is convex.",
    **_JENSEN,
)
_negated = n.lam(y, -phi(y))
concave.have(-phi(mu) <= mean(-phi(f(x))), by=use("jensen", phi=_negated, f=f, P=P, a=low, b=high))

absolute = Lemma(
    "jensen_abs",
    "Jensen's inequality (for the absolute value)",
    given=[finite(mu)],
    claim=abs(mu) <= mean(abs(f(x))),
    intuition="Opposite signs cancel in the mean, and not in the mean size.",
    **_JENSEN,
)
absolute.have(mu <= mean(abs(f(x))))
absolute.have(-mu <= mean(abs(f(x))))

square = Lemma(
    "jensen_square",
    "Jensen's inequality (for the square)",
    given=[finite(mu)],
    claim=mu**2 <= mean(f(x) ** 2),
    intuition="The difference is a variance.",
    **_JENSEN,
)

exponential = Lemma(
    "jensen_exp",
    "Jensen's inequality (for exp)",
    given=[finite(mu)],
    claim=exp(mu) <= mean(exp(f(x))),
    intuition="The exponential lies above its tangent at the mean.",
    **_JENSEN,
)

generating = Lemma(
    "jensen_cgf",
    "Jensen's inequality (for a cumulant generating function)",
    given=[finite(mu)],
    claim=n.cgf(f(x), t, draw) >= 0,
    intuition="A centred variable has mean 0, so its exponential has mean at least 1.",
    **_JENSEN,
)
_centred = generating.have(equal(mean(t * (f(x) - mu)), 0))
generating.have(exp(mean(t * (f(x) - mu))) <= mean(exp(t * (f(x) - mu))), by=["jensen_exp", _centred])
generating.have(1 <= mean(exp(t * (f(x) - mu))), by=["jensen_exp", _centred])

logarithm = Lemma(
    "jensen_log",
    "Jensen's inequality (for log)",
    given=[surely(f(x) > 0), finite(mean(log(f(x))))],
    claim=mean(log(f(x))) <= log(mu),
    intuition="The logarithm lies below its tangent at the mean.",
    **_JENSEN,
)

_mass, _paired, _entropy = mean(g(x)), mean(f(x) * g(x)), mean(g(x) * log(g(x)))
duality = Lemma(
    "jensen_entropy",
    "the duality formula for entropy",
    given=[surely(g(x) > 0), surely(finite(f(x))), *map(finite, (_mass, _paired, _entropy, mean(exp(f(x)))))],
    claim=_paired <= _entropy - _mass * log(_mass) + _mass * log(mean(exp(f(x)))),
    source=BOUCHERON,
    intuition="y log y - y is the Legendre dual of exp, at every point.",
    equality="g is a multiple of exp f.",
)

_young = duality.have(
    y * z <= y * log(y) - y + y * log(r) + exp(z) / r, given=[y > 0, r > 0], by=use("exp_tangent", x=z - log(r * y))
)
_any_scale = duality.have(
    surely(f(x) * g(x) <= g(x) * log(g(x)) - g(x) + g(x) * log(r) + exp(f(x)) / r), given=r > 0, by=use(_young, r=r)
)
_integrated = duality.have(
    _paired <= _entropy - _mass + _mass * log(r) + mean(exp(f(x))) / r, given=r > 0, by=use(_any_scale, r=r)
)
duality.conclude(use(_integrated, r=mean(exp(f(x))) / _mass))

_HOLDER = {"source": FOLLAND, "equality": "The functions are proportional almost surely."}
_sizes = [surely(f(x) >= 0), surely(g(x) >= 0), finite(mu), finite(mean(g(x))), a > 0, b > 0]

geometric = Lemma(
    "holder_mean",
    "Hölder's inequality (for a dominated function)",
    given=[*_sizes, equal(a + b, 1), surely(abs(h(x)) <= f(x) ** a * g(x) ** b)],
    claim=finite(mean(h(x))) & (abs(mean(h(x))) <= mu**a * mean(g(x)) ** b),
    intuition="The average of a geometric mean is at most the geometric mean of the averages.",
    **_HOLDER,
)
_averaged = (
    geometric.chain(mean(abs(h(x))))
    .le(mean(f(x) ** (1 / (1 / a)) * g(x) ** (1 / (1 / b))))
    .le(mu ** (1 / (1 / a)) * mean(g(x)) ** (1 / (1 / b)), by=use("holder", f=f, g=g, P=P, p=1 / a, q=1 / b))
    .eq(mu**a * mean(g(x)) ** b)
)
_integrable = geometric.have(finite(mean(h(x))), by=_averaged)
geometric.have(abs(mean(h(x))) <= mean(abs(h(x))), by=[_integrable, use("jensen_abs", f=h, P=P)])

three = Lemma(
    "holder_three",
    "Hölder's inequality (for three factors)",
    given=[
        *_sizes,
        *(surely(k(x) >= 0), finite(mean(k(x))), r > 0, equal(a + b + r, 1)),
        surely(abs(h(x)) <= f(x) ** a * g(x) ** b * k(x) ** r),
    ],
    claim=finite(mean(h(x))) & (abs(mean(h(x))) <= mu**a * mean(g(x)) ** b * mean(k(x)) ** r),
    intuition="A geometric mean of three is one of two, taken twice.",
    **_HOLDER,
)
_a, _b = a / (a + b), b / (a + b)
_pair = f(x) ** _a * g(x) ** _b
_first = three.have(
    finite(mean(_pair)) & (abs(mean(_pair)) <= mu**_a * mean(g(x)) ** _b),
    by=use("holder_mean", f=f, g=g, h=n.lam(x, _pair), P=P, a=_a, b=_b),
)
_regrouped = three.have(y**a * z**b <= (y**_a * z**_b) ** (a + b), given=[y >= 0, z >= 0])
_ungrouped = three.have((y**_a * z**_b) ** (a + b) <= y**a * z**b, given=[y >= 0, z >= 0])
_below = three.have(surely(f(x) ** a * g(x) ** b * k(x) ** r <= _pair ** (a + b) * k(x) ** r), by=_regrouped)
_second = three.have(
    finite(mean(h(x))) & (abs(mean(h(x))) <= mean(_pair) ** (a + b) * mean(k(x)) ** r),
    by=[_first, _below, use("holder_mean", f=n.lam(x, _pair), g=k, h=h, P=P, a=a + b, b=r)],
)
(
    three.chain(mean(_pair) ** (a + b) * mean(k(x)) ** r)
    .le((mu**_a * mean(g(x)) ** _b) ** (a + b) * mean(k(x)) ** r, by=_first)
    .le(mu**a * mean(g(x)) ** b * mean(k(x)) ** r, by=use(_ungrouped, y=mu, z=mean(g(x))))
)

u, w = n.function("f", A), n.function("g", A)

schwarz = Lemma(
    "cauchy_schwarz",
    "the Cauchy–Schwarz inequality",
    given=[finite(mean(f(x) ** 2)), finite(mean(g(x) ** 2)), surely(finite(f(x))), surely(finite(g(x)))],
    claim=mean(f(x) * g(x)) ** 2 <= mean(f(x) ** 2) * mean(g(x) ** 2),
    intuition="Hölder's inequality with both exponents 2.",
    **_HOLDER,
)

norms = Lemma(
    "holder_norms",
    "Hölder's inequality (in norms)",
    given=[p > 1, q > 1, equal(1 / p + 1 / q, 1), finite(mean(abs(u(x)) ** p)), finite(mean(abs(w(x)) ** q))],
    claim=mean(abs(u(x) * w(x))) <= norm(u(x), p) * norm(w(x), q),
    intuition="A product is integrable when its factors have conjugate moments.",
    **_HOLDER,
)

lyapunov = Lemma(
    "lyapunov",
    "Lyapunov's inequality",
    given=[0 < r, r < s, finite(mean(abs(u(x)) ** s))],
    claim=norm(u(x), r) <= norm(u(x), s),
    source=FOLLAND,
    intuition="Higher moments weigh large values more.",
    equality="The size of f is constant almost surely.",
)

_whole = mean(abs(h(x)) ** p)
_MINKOWSKI = {"source": FOLLAND, "equality": "One function is a non-negative multiple of the other."}
triangle = Lemma(
    "minkowski_dominated",
    "Minkowski's inequality (for a dominated function)",
    given=[
        p >= 1,
        *(claim for part in (f, g, h) for claim in (surely(finite(part(x))), finite(mean(abs(part(x)) ** p)))),
        surely(abs(h(x)) <= abs(f(x)) + abs(g(x))),
    ],
    claim=norm(h(x), p) <= norm(f(x), p) + norm(g(x), p),
    intuition="Hölder's inequality for each summand, against a power of the sum.",
    **_MINKOWSKI,
)
_shares = [mean(abs(part(x)) * abs(h(x)) ** (p - 1)) for part in (f, g)]
_each = [
    triangle.have(share <= norm(part(x), p) * _whole ** (1 - 1 / p), given=p > 1)
    for share, part in zip(_shares, (f, g), strict=True)
]
_summed = triangle.have(_whole <= _shares[0] + _shares[1], given=p > 1)
_cancelled = triangle.have(
    y ** (1 / p) <= r + s, given=[p > 1, y >= 0, r >= 0, s >= 0, y <= r * y ** (1 - 1 / p) + s * y ** (1 - 1 / p)]
)
_parts = triangle.have(
    _whole <= norm(f(x), p) * _whole ** (1 - 1 / p) + norm(g(x), p) * _whole ** (1 - 1 / p),
    given=p > 1,
    by=[_summed, *_each],
)
_above = triangle.have(
    triangle.claim, given=p > 1, by=[_parts, use(_cancelled, y=_whole, r=norm(f(x), p), s=norm(g(x), p))]
)
_first_order = [triangle.have(equal(norm(part(x), p), mean(abs(part(x)))), given=equal(p, 1)) for part in (f, g, h)]
_added = triangle.have(mean(abs(h(x))) <= mean(abs(f(x))) + mean(abs(g(x))), given=equal(p, 1), by=_first_order)
_at_one = triangle.have(triangle.claim, given=equal(p, 1), by=[_added, *_first_order])
triangle.conclude([use("cases", on=p > 1), _above, _at_one])

minkowski = Lemma(
    "minkowski",
    "Minkowski's inequality",
    given=[p >= 1, *(finite(mean(abs(part) ** p)) for part in (u(x), w(x), u(x) + w(x)))],
    claim=norm(u(x) + w(x), p) <= norm(u(x), p) + norm(w(x), p),
    intuition="The triangle inequality for the norm of order p.",
    **_MINKOWSKI,
)
