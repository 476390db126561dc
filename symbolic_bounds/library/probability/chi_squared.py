"""The squared distance of a Gaussian vector from a point, or from an independent Gaussian vector."""

from collections.abc import Callable

from ...language import notation as n
from ...language.linear.sequences import gaussian_vector, squared_distance
from ...language.notation import E, cgf, drawn, equal, exp, finite, lam, law, log, normal, oo
from ...language.statements import Reason
from ...language.terms import BASE, FALSE, Term, node
from ...language.theorems import Chain, use
from ..declaring import Lemma
from .gaussian_vectors import (
    COORDINATE,
    X,
    Y,
    a,
    centred,
    coordinate,
    d,
    each,
    gaussian,
    k,
    lemma,
    m,
    mu,
    r,
    rate,
    total,
    u,
    v,
    w,
    x,
    y,
)

_slack = 1 - 2 * v * rate
_tilted = node("normal", a + (mu - a) / r, v / r)
_value = exp(rate * (a - mu) ** 2 / r - log(r) / 2)


def _against(body: Term, distribution: Term) -> Term:
    mean, variance = distribution.args
    return n.integral(body * (exp(-((x - mean) ** 2) / (2 * variance)) / n.sqrt(2 * n.pi * variance)), (x, -oo, oo))


_plain, _weight = node("normal", mu, v), exp(rate * (a - x) ** 2)
square = lemma(
    "squared_normal_mgf",
    "the generating function of a squared normal variable",
    [v > 0, r > 0, equal(rate, (1 - r) / (2 * v))],
    equal(E[_weight, drawn(x, _plain)], _value),
    "The tilted density is again normal, with its variance divided by r.",
)
_exponents = square.have(
    equal(
        rate * (a - x) ** 2 - (x - mu) ** 2 / (2 * v),
        rate * (a - mu) ** 2 / r - (x - _tilted.args[0]) ** 2 / (2 * (v / r)),
    )
)
_sides = _against(_weight, _plain), _against(_value, _tilted)
_densities = square.have(equal(*(side.args[0](x) for side in _sides)), by=_exponents)
_first = square.have(
    equal(square.claim.args[0], _sides[0]), by=["directly", use("normal_density", f=lam(x, _weight), m=mu, v=v)]
)
_second = square.have(
    equal(E[_value, drawn(x, _tilted)], _sides[1]),
    by=use("normal_density", f=lam(x, _value), m=_tilted.args[0], v=v / r),
)
_same = square.have(
    node("same", *_sides),
    by=[use("integral_congruence", f=_sides[0].args[0], g=_sides[1].args[0], a=-oo, b=oo), _densities],
)
square.have(equal(E[_value, drawn(x, _tilted)], _value))

distance, apart = squared_distance(u, X, d), squared_distance(u, m, d)
chi_squared = lemma(
    "chi_squared_mgf",
    "the generating function of the χ² law",
    [*gaussian, _slack > 0],
    equal(E[exp(rate * distance)], exp(rate * apart / _slack - d / 2 * log(_slack))),
    "The squared distance from a point is a sum of d independent squares.",
)
_square, _exponent = lam(k, lam(x, rate * (u[k] - x) ** 2)), rate * (u[k] - m[k]) ** 2 / _slack - log(_slack) / 2
_one = chi_squared.have(
    equal(E[exp(_square(k, x)), drawn(x, node("normal", m[k], v))], exp(_exponent)),
    by=use("squared_normal_mgf", lambda_=rate, a=u[k], mu=m[k], v=v, r=_slack),
)
_all = chi_squared.have(each(_one.claim), by=_one)
(
    chi_squared.chain(chi_squared.claim.args[0])
    .eq(E[exp(total(_square(k, X[k])))])
    .eq(exp(total(_exponent)), by=[use("gaussian_separable", X=X, m=m, v=v, d=d, f=_square, c=lam(k, _exponent)), _all])
    .eq(chi_squared.claim.args[1])
)

infinite = lemma(
    "chi_squared_infinite",
    "the divergence of the χ² generating function",
    [*gaussian, _slack <= 0],
    equal(E[exp(rate * distance)], oo),
    "It grows with λ, and already without bound as λ rises to 1/(2v).",
)
_lower = (1 - exp(-2 * x)) / (2 * v)
_exceeds = (
    infinite.chain(E[exp(rate * distance)], given=x > 0)
    .ge(E[exp(_lower * distance)])
    .eq(
        exp(_lower * apart / (1 - 2 * v * _lower) - d / 2 * log(1 - 2 * v * _lower)),
        by=use("chi_squared_mgf", X=X, m=m, u=u, v=v, d=d, lambda_=_lower),
    )
    .ge(exp(x))
    .gt(x)
    .conclude()
)
_whole = infinite.claim.args[0]
_absurd = infinite.have(FALSE, given=finite(_whole), by=use(_exceeds, x=_whole))
infinite.conclude([use("cases", on=finite(_whole)), _absurd])

_one_square, _gap = (u[k] - X[k]) ** 2, (u[k] - m[k]) ** 2
second = lemma(
    "chi_squared_mean",
    "the mean of the χ² law",
    gaussian,
    equal(E[distance], d * v + apart),
    "Each coordinate adds its variance to its squared bias.",
)
_law = second.have(normal(X[k], m[k], v), given=coordinate, by=COORDINATE)
_one = second.have(equal(E[_one_square], v + _gap), given=coordinate, by=_law)
_all = second.have(each(_one.claim), by=_one)
second.chain(E[distance]).eq(total(E[_one_square]), by=["linearity_family", _all]).eq(total(v + _gap), by=_all).eq(
    second.claim.args[1]
)

fourth = lemma(
    "chi_squared_moment",
    "the second moment of the χ² law",
    gaussian,
    equal(E[distance**2], (d * v + apart) ** 2 + 2 * d * v**2 + 4 * v * apart),
    "The variances of the d independent squares add.",
)
_square = lam(k, lam(x, (u[k] - (x + m[k])) ** 2))
_term = _square(k, centred[k])
_law = fourth.have(normal(X[k], m[k], v), given=coordinate, by=COORDINATE)
_one = fourth.have(
    equal(E[_term], v + _gap) & equal(E[_term**2], 3 * v**2 + 6 * v * _gap + _gap**2), given=coordinate, by=_law
)
_all = fourth.have(each(_one.claim), by=_one)
(
    fourth.chain(E[distance**2])
    .eq(E[total(_term) ** 2])
    .eq(
        total(E[_term]) ** 2 + total(E[_term**2] - E[_term] ** 2),
        by=[use("independence_variance", S=centred, n=d, u=_square), _all],
    )
    .eq(total(v + _gap) ** 2 + total(2 * v**2 + 4 * v * _gap), by=_all)
    .eq(fourth.claim.args[1])
)

variance = lemma(
    "chi_squared_variance",
    "the variance of the χ² law",
    gaussian,
    equal(n.Var(distance), 2 * d * v**2 + 4 * v * apart),
    "It is the second moment less the squared mean.",
)
_moments = [variance.have(known.claim, by=use(known.id, X=X, m=m, u=u, v=v, d=d)) for known in (second, fourth)]
variance.conclude(_moments)

_AT_POINT = {"X": X, "m": m, "u": u, "v": v, "d": d}
_MEAN, _MGF = use("chi_squared_mean", **_AT_POINT), use("chi_squared_mgf", **_AT_POINT, lambda_=rate)
_centre = d * v + apart
centring = lemma(
    "chi_squared_centred",
    "the generating function of the χ² law (centred)",
    gaussian,
    equal(E[exp(rate * (distance - E[distance]))], exp(-rate * _centre) * E[exp(rate * distance)]),
    "The mean leaves the expectation as a factor.",
)
_mean = centring.have(second.claim, by=_MEAN)
(
    centring.chain(centring.claim.args[0])
    .eq(E[exp(-rate * _centre) * exp(rate * distance)], by=_mean)
    .eq(centring.claim.args[1], by=use("linearity_scale", c=exp(-rate * _centre), f=exp(rate * distance), P=BASE))
)
_CENTRED = use("chi_squared_centred", **_AT_POINT, lambda_=rate)

cumulants = lemma(
    "chi_squared_cgf",
    "the cumulant generating function of the χ² law",
    [*gaussian, _slack > 0],
    equal(cgf(distance, rate), -d * v * rate - d / 2 * log(_slack) + 2 * v * rate**2 * apart / _slack),
    "Moving the point away from the mean adds a term in proportion to the squared distance.",
)
_exponential = (
    cumulants.chain(centring.claim.args[0])
    .eq(centring.claim.args[1], by=_CENTRED)
    .eq(exp(cumulants.claim.args[1]), by=_MGF)
    .conclude()
)
cumulants.conclude(["directly", _exponential])

heavy = lemma(
    "chi_squared_cgf_infinite",
    "the divergence of the χ² generating function (cumulant)",
    [*gaussian, _slack <= 0],
    equal(cgf(distance, rate), oo),
    "Centring changes the generating function by a finite factor.",
)
heavy.chain(centring.claim.args[0]).eq(centring.claim.args[1], by=_CENTRED).eq(
    oo, by=use("chi_squared_infinite", **_AT_POINT, lambda_=rate)
).conclude()

_slope = 2 * v * rate**2 / (1 + 2 * v * abs(rate))
growing = lemma(
    "chi_squared_cgf_lower",
    "the cumulant generating function of the χ² law (from below)",
    gaussian,
    cgf(distance, rate) >= _slope * apart,
    "At any λ but 0, it grows with the squared distance of the point from the mean.",
)
_central = growing.have(-d * v * rate - d / 2 * log(_slack) >= 0, given=_slack > 0, by=use("log_tangent", x=_slack))
_steeper = growing.have(2 * v * rate**2 * x / _slack >= _slope * x, given=[_slack > 0, x >= 0])
_formula = use("chi_squared_cgf", **_AT_POINT, lambda_=rate)
_inside = growing.have(growing.claim, given=_slack > 0, by=["directly", _formula, _central, use(_steeper, x=apart)])
_outside = growing.have(growing.claim, given=_slack <= 0, by=use("chi_squared_cgf_infinite", **_AT_POINT, lambda_=rate))
growing.conclude([use("cases", on=_slack > 0), _inside, _outside])

symmetric = lemma(
    "squared_distance_symmetric",
    "the symmetry of distance",
    [],
    equal(squared_distance(u, y, d), squared_distance(y, u, d)),
    "A square forgets the sign.",
)


def pair_lemmas(X: Term, Y: Term, m: Term, u: Term, y: Term, d: Term) -> tuple[Lemma, Lemma, Lemma]:
    """One argument serves sequences and vectors, from the lemmas on the distance from a point."""
    is_typed = X.sort.is_vector
    suffix, kind, sized = ("_vector", " (as vectors)", {}) if is_typed else ("", "", {"d": d})
    apart = squared_distance(u, m, d)

    def cited(name: str, **values: Term) -> Reason:
        return use(name + suffix, **values, **sized)

    pair = [*([] if is_typed else [d >= 1]), v > 0, gaussian_vector(X, m, v, d), r > 0, gaussian_vector(Y, m, r, d)]
    both, between = drawn((u, y), law(X) * law(Y)), squared_distance(u, y, d)
    own = squared_distance(m, X, d)
    at_mean = {"X": X, "m": m, "u": m, "v": v}

    def iterated(proof: Lemma, body: Callable[[Term], Term], inside: Callable[[Term], Term], by: Reason) -> Chain:
        """Averages a function of the distance over y, which leaves a function of the distance of X from the mean."""
        outer, over_y = drawn(u, law(X)), E[body(between), drawn(y, law(Y))]
        pushed = use("pushforward", h=lam(y, body(between)), T=Y, P=BASE)
        averaged = proof.chain(over_y).eq(E[body(squared_distance(u, Y, d))], by=[pushed, by]).eq(inside(apart), by=by)
        flipped = averaged.eq(
            inside(squared_distance(m, u, d)), by=() if is_typed else use("squared_distance_symmetric", u=u, y=m, d=d)
        ).conclude()
        return (
            proof.chain(E[body(between), both])
            .eq(E[over_y, outer], by=use("tonelli_swapped", f=lam((u, y), body(between)), P=law(X), Q=law(Y)))
            .eq(E[inside(squared_distance(m, u, d)), outer], by=flipped)
            .eq(E[inside(own)], by=use("pushforward", h=lam(u, inside(squared_distance(m, u, d))), T=X, P=BASE))
        )

    pair_mean = lemma(
        "chi_squared_pair_mean" + suffix,
        "the mean squared distance between independent Gaussian vectors" + kind,
        pair,
        equal(E[between, both], d * (v + r)),
        "With one mean, the two variances add in each coordinate.",
    )
    chain = iterated(pair_mean, lambda s: s, lambda s: d * r + s, cited("chi_squared_mean", X=Y, m=m, u=u, v=r))
    chain.eq(d * (v + r), by=["directly", cited("chi_squared_mean", **at_mean)])

    narrow, joint = 1 - 2 * r * rate, 1 - 2 * (v + r) * rate
    scale = exp(-d / 2 * log(narrow))
    nested = lemma(
        "chi_squared_pair_mgf" + suffix,
        "the generating function of the squared distance between independent Gaussian vectors" + kind,
        [*pair, joint > 0, narrow > 0],
        equal(E[exp(rate * between), both], exp(-d / 2 * log(joint))),
        "Their difference is a centred Gaussian vector, with the sum of the variances.",
    )
    left = 1 - 2 * v * (rate / narrow)
    factorised = nested.have(equal(left, joint / narrow) & (left > 0))
    logarithm = nested.have(equal(log(left), log(joint) - log(narrow)), by=factorised)
    chain = iterated(
        nested,
        lambda s: exp(rate * s),
        lambda s: scale * exp(rate / narrow * s),
        cited("chi_squared_mgf", X=Y, m=m, u=u, v=r, lambda_=rate),
    )
    (
        chain.eq(
            scale * E[exp(rate / narrow * own)],
            by=use("linearity_scale", c=scale, f=exp(rate / narrow * own), P=BASE),
        )
        .eq(
            scale * exp(-d / 2 * log(left)), by=[cited("chi_squared_mgf", **at_mean, lambda_=rate / narrow), factorised]
        )
        .eq(nested.claim.args[1], by=logarithm)
    )

    pair_cgf = lemma(
        "chi_squared_pair_cgf" + suffix,
        "the cumulant generating function of the squared distance between independent Gaussian vectors" + kind,
        [*pair, equal(w, v + r), 1 - 2 * w * rate > 0],
        equal(cgf(between, rate, both), -d * w * rate - d / 2 * log(1 - 2 * w * rate)),
        "Their difference is a centred Gaussian vector, with the sum of the variances.",
    )
    of_pair = {"X": X, "Y": Y, "m": m, "v": v, "r": r}
    mean = pair_cgf.have(pair_mean.claim, by=cited("chi_squared_pair_mean", **of_pair))
    room = pair_cgf.have((joint > 0) & (narrow > 0))
    factor = exp(-rate * d * w)
    exponential = (
        pair_cgf.chain(E[exp(rate * (between - E[between, both])), both])
        .eq(E[factor * exp(rate * between), both], by=mean)
        .eq(
            factor * E[exp(rate * between), both],
            by=use("linearity_scale", c=factor, f=lam((u, y), exp(rate * between)), P=both.law),
        )
        .eq(exp(pair_cgf.claim.args[1]), by=[cited("chi_squared_pair_mgf", **of_pair, lambda_=rate), room])
        .conclude()
    )
    pair_cgf.conclude(["directly", exponential])
    return pair_mean, nested, pair_cgf


pair_mean, pair_mgf, pair_cgf = pair_lemmas(X, Y, m, u, y, d)
