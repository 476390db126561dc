"""Tail bounds from moments and from generating functions."""

from ...kernel.axioms.declaring import BOUCHERON
from ...language import notation as n
from ...language.notation import E, Pr, Var, almost_surely, drawn, exp, finite, implies, log
from ...language.sorts import INTEGER, REAL, VALUE, space
from ...language.terms import BASE, ONE, ZERO, Term
from ...language.theorems import use
from ..declaring import Lemma

A = space("A")
P, x = n.distribution("P", A), n.point("x", A)
f, g, C, D = n.function("f", A, to=VALUE), n.function("g", A, to=VALUE), n.event("C", A), n.event("D", A)
a, b, c, s, t, v, theta = n.reals("a b c s t v theta")
h, draw = n.function("f", A), drawn(x, P)


def mean(body: Term) -> Term:
    return E[body, draw]


def chance(event: Term) -> Term:
    return Pr(event, draw)


def surely(claim: Term) -> Term:
    return almost_surely(claim, draw)


mu, variance = mean(f(x)), Var(f(x), draw)

markov = Lemma(
    "markov",
    "Markov's inequality",
    given=[surely(f(x) >= 0), t > 0],
    claim=chance(f(x) >= t) <= mu / t,
    source=BOUCHERON,
    intuition="The values above t contribute at least t times their probability to the mean.",
    equality="f takes only the values 0 and t.",
)

chernoff = Lemma(
    "chernoff",
    "the Chernoff bound",
    given=[surely(finite(f(x))), s >= 0],
    claim=chance(f(x) >= t) <= exp(-s * t) * mean(exp(s * f(x))),
    source=BOUCHERON,
    intuition="Markov's inequality for an exponential, which grows fast beyond t.",
)

union_bound = Lemma(
    "union_bound",
    "the union bound",
    given=[],
    claim=chance(C(x) | D(x)) <= chance(C(x)) + chance(D(x)),
    source=BOUCHERON,
    intuition="An outcome in both events is counted twice.",
    equality="The events are disjoint.",
)

outside = Lemma(
    "exceptional_event",
    "the complement of an exceptional event",
    given=[surely(implies(~D(x), C(x)))],
    claim=chance(C(x)) >= 1 - chance(D(x)),
    source=BOUCHERON,
    intuition="What holds outside an event fails no more often than the event happens.",
    equality="The events are disjoint.",
)
_counts = n.indicator(C(x)) >= 1 - n.indicator(D(x))
_holds = outside.have(C(x), given=[implies(~D(x), C(x)), ~D(x)])
_usual = outside.have(_counts, given=[C(x)])
_either = outside.have(_counts, given=implies(~D(x), C(x)), by=[use("cases", on=D(x)), _holds, _usual])
_covered = outside.have(surely(_counts), by=_either)
outside.chain(chance(C(x))).ge(mean(1 - n.indicator(D(x))), by=_covered).eq(1 - chance(D(x)))

chebyshev = Lemma(
    "chebyshev",
    "Chebyshev's inequality",
    given=[finite(mu), t > 0],
    claim=chance(abs(f(x) - mu) >= t) <= variance / t**2,
    source=BOUCHERON,
    intuition="Markov's inequality for the squared deviation.",
    equality="f deviates from its mean by 0 or by t.",
)

markov_event = Lemma(
    "markov_event",
    "Markov's inequality (for an event)",
    given=[surely(f(x) >= 0), t > 0, surely(implies(C(x), f(x) >= t))],
    claim=chance(C(x)) <= mu / t,
    source=BOUCHERON,
    intuition="On the event f is at least t, which shows in its mean.",
)
markov_event.have(surely(t * n.indicator(C(x)) <= f(x)), given=finite(mu))
markov_event.conclude(use("cases", on=finite(mu)))

_moments = [finite(mu), finite(variance)]
cantelli = Lemma(
    "cantelli",
    "Cantelli's inequality",
    given=[*_moments, t > 0],
    claim=chance(f(x) - mu >= t) <= variance / (variance + t**2),
    source=BOUCHERON,
    intuition="Markov's inequality for the square of the deviation, shifted by the best constant.",
    equality="f takes two values, one of them t above its mean.",
)
_shifted = mean((f(x) - mu + variance / t) ** 2)
_spread = cantelli.have(n.equal(_shifted, variance + (variance / t) ** 2))
cantelli.have(chance(f(x) - mu >= t) <= _shifted / (t + variance / t) ** 2, by=_spread)

_second = mean(f(x) ** 2)
second_moment = Lemma(
    "paley_zygmund_event",
    "the Paley–Zygmund inequality (for an event)",
    given=[finite(mu), finite(_second), t >= 0, t <= mu, surely(C(x) | (f(x) <= t))],
    claim=(mu - t) ** 2 <= _second * chance(C(x)),
    source=BOUCHERON,
    intuition="What the mean has beyond t comes from the event, and Cauchy–Schwarz bounds that.",
)
_upper_part = mean(f(x) * n.indicator(C(x)))
second_moment.have(mu <= t + _upper_part)
second_moment.have(_upper_part**2 <= _second * chance(C(x)))

paley_zygmund = Lemma(
    "paley_zygmund",
    "the Paley–Zygmund inequality",
    given=[finite(mean(h(x) ** 2)), mean(h(x)) > 0, mean(h(x) ** 2) > 0, theta >= 0, theta <= 1],
    claim=chance(h(x) > theta * mean(h(x))) >= (1 - theta) ** 2 * mean(h(x)) ** 2 / mean(h(x) ** 2),
    source=BOUCHERON,
    intuition="A variable with a small second moment is often a fair share of its mean.",
)


def mgf(exponent: Term) -> Term:
    return mean(exp(exponent))


shift = Lemma(
    "mgf_shift",
    "monotonicity of expectation (for a shifted exponent)",
    given=[mgf(f(x)) <= exp(a), surely(g(x) <= f(x) + c), surely(finite(f(x))), surely(finite(g(x))), a + c <= b],
    claim=mgf(g(x)) <= exp(b),
    source=BOUCHERON,
    intuition="A constant in the exponent is a factor of the expectation.",
)
shift.chain(mgf(g(x))).le(mgf(f(x) + c)).eq(exp(c) * mgf(f(x))).le(exp(c) * exp(a)).eq(exp(a + c)).le(exp(b))

from_logarithm = Lemma(
    "mgf_of_cgf",
    "monotonicity of exp",
    given=[log(mgf(f(x))) <= a],
    claim=mgf(f(x)) <= exp(a),
    source=BOUCHERON,
    intuition="The generating function is the exponential of the cumulant function.",
)

to_logarithm = Lemma(
    "cgf_of_mgf",
    "monotonicity of log",
    given=[mgf(f(x)) <= exp(a), surely(finite(f(x)))],
    claim=log(mgf(f(x))) <= a,
    source=BOUCHERON,
    intuition="The cumulant function is the logarithm of the generating function.",
)

X, Z = n.random("X", VALUE), n.random("Z", VALUE)
pair = Lemma(
    "independence_mgf_pair",
    "independence (two exponential moments)",
    given=[n.independent(exp(X), exp(Z)), finite(X), finite(Z), E[exp(X)] <= exp(a), E[exp(Z)] <= exp(b)],
    claim=E[exp(X + Z)] <= exp(a + b),
    source=BOUCHERON,
    intuition="Generating functions of independent terms multiply.",
)
(
    pair.chain(E[exp(X + Z)])
    .eq(E[exp(X) * exp(Z)])
    .eq(E[exp(X)] * E[exp(Z)], by=use("independence", X=exp(X), Z=exp(Z)))
    .le(exp(a) * exp(b))
    .eq(exp(a + b))
)

mixture = Lemma(
    "holder_mgf",
    "Hölder's inequality (for exponential moments)",
    given=[theta > 0, theta < 1, surely(finite(f(x))), surely(finite(g(x))), mgf(f(x)) <= exp(a), mgf(g(x)) <= exp(b)],
    claim=mgf(theta * f(x) + (1 - theta) * g(x)) <= exp(theta * a + (1 - theta) * b),
    source=BOUCHERON,
    intuition="A cumulant function is convex.",
)
(
    mixture.chain(mixture.claim.args[0])
    .le(mgf(f(x)) ** theta * mgf(g(x)) ** (1 - theta))
    .le(exp(a) ** theta * exp(b) ** (1 - theta))
    .eq(mixture.claim.args[1])
)

chernoff_event = Lemma(
    "chernoff_event",
    "the Chernoff bound (for an event)",
    given=[surely(finite(f(x))), surely(implies(C(x), f(x) >= 0)), mgf(f(x)) <= exp(a)],
    claim=chance(C(x)) <= exp(a),
    source=BOUCHERON,
    intuition="On the event the exponential is at least 1.",
)
chernoff_event.have(surely(implies(C(x), exp(f(x)) >= 1)))
chernoff_event.have(chance(C(x)) <= mgf(f(x)) / 1, by=use("markov_event", f=n.lam(x, exp(f(x))), C=C, P=P, t=1))

_range = [surely(a <= f(x)), surely(f(x) <= b)]
hoeffding = Lemma(
    "hoeffding_lemma",
    "Hoeffding's lemma",
    given=[*_range, finite(mu)],
    claim=n.cgf(f(x), t, draw) <= t**2 * (b - a) ** 2 / 8,
    source=BOUCHERON,
    intuition="By convexity the worst case sits on the two ends, and a coin's cumulant function is at most u²/8.",
    equality="t = 0, or a = b.",
)
_ends = hoeffding.have((a <= mu) & (mu <= b))
_share, _width = (mu - a) / (b - a), t * (b - a)
_coin = 1 - _share + _share * exp(_width)
_chord = (b - f(x)) / (b - a) * exp(t * a) + (f(x) - a) / (b - a) * exp(t * b)
_under = hoeffding.have(surely(exp(t * f(x)) <= _chord), given=a < b, by="exp_chord")
_mixed = (b - mu) / (b - a) * exp(t * a) + (mu - a) / (b - a) * exp(t * b)
_raw = hoeffding.chain(mgf(t * f(x)), given=a < b).le(mean(_chord), by=_under).eq(_mixed)
_averaged = (
    hoeffding.chain(mgf(t * (f(x) - mu)), given=a < b)
    .eq(exp(-t * mu) * mgf(t * f(x)))
    .le(exp(-t * mu) * _mixed, by=_raw)
    .eq(exp(-_share * _width) * _coin)
)
_positive = hoeffding.have(_coin > 0, given=a < b, by=_ends)
_wide = (
    hoeffding.chain(n.cgf(f(x), t, draw), given=a < b)
    .le(log(exp(-_share * _width) * _coin), by=[_positive, _averaged])
    .eq(log(_coin) - _share * _width, by=_positive)
    .le(_width**2 / 8, by=[_ends, use("bernoulli_cgf_bound", p=_share, t=_width)])
    .eq(t**2 * (b - a) ** 2 / 8)
)
_still = hoeffding.have(n.equal(mgf(t * (f(x) - mu)), mean(exp(ZERO))), given=b <= a, by=_ends)
_narrow = hoeffding.have(hoeffding.claim, given=b <= a, by=_still)
hoeffding.conclude([use("cases", on=a < b), _wide, _narrow])

y = n.real("y")
_curved = (exp(t * b) - 1 - t * b) / b**2
parabola = Lemma(
    "bennett_parabola",
    "the parabola above exp",
    given=[y <= b, b > 0],
    claim=exp(y) <= 1 + y + y**2 * (exp(b) - 1 - b) / b**2,
    source=BOUCHERON,
    intuition="What exp gains over its tangent at 0, divided by the square, increases.",
    equality="y = 0 or y = b.",
)
_half = parabola.have((exp(b) - 1 - b) / b**2 >= ONE / 2)
_rising = parabola.have((exp(y) - 1 - y) / y**2 <= (exp(b) - 1 - b) / b**2, given=y > 0)
_negative = parabola.have(parabola.claim, given=y <= 0, by=[_half, use("exp_taylor_upper_bound", x=y)])
parabola.conclude([use("cases", on=y > 0), _rising, _negative])

_bounded_above = [surely(f(x) <= b), b > 0, t >= 0, finite(mu), finite(_second)]
bennett = Lemma(
    "bennett",
    "Bennett's inequality",
    given=_bounded_above,
    claim=log(mgf(t * f(x))) <= t * mu + _second * _curved,
    source=BOUCHERON,
    intuition="Below b the exponential lies under a parabola, whose mean needs only two moments.",
)
_scaled = bennett.have(
    exp(t * y) <= 1 + t * y + y**2 * _curved, given=[y <= b, t > 0], by=use("bennett_parabola", y=t * y, b=t * b)
)
_flat = bennett.have(exp(t * y) <= 1 + t * y + y**2 * _curved, given=[t <= 0])
_above = bennett.have(
    exp(t * y) <= 1 + t * y + y**2 * _curved, given=y <= b, by=[use("cases", on=t > 0), _scaled, _flat]
)
_everywhere = bennett.have(surely(exp(t * f(x)) <= 1 + t * f(x) + f(x) ** 2 * _curved), by=_above)
_linear = bennett.have(mgf(t * f(x)) <= 1 + t * mu + _second * _curved, by=_everywhere)
bennett.have(log(mgf(t * f(x))) <= mgf(t * f(x)) - 1, by=[_linear, "log_tangent"])

bernstein = Lemma(
    "bernstein",
    "Bernstein's inequality",
    given=[*_bounded_above, t * b < 3],
    claim=log(mgf(t * f(x))) <= t * mu + _second * t**2 / (2 * (1 - t * b / 3)),
    source=BOUCHERON,
    intuition="Bennett's bound, with the exponential series under a geometric one.",
)
bernstein.have(_curved <= t**2 / (2 * (1 - t * b / 3)), by=use("exp_bernstein", x=t * b))
bernstein.have(bennett.claim, by=use("bennett", f=f, P=P, b=b, t=t))

maximal = Lemma(
    "maximal_inequality",
    "the maximal inequality",
    given=[finite(mu), s > 0, mgf(s * f(x)) <= b],
    claim=mu <= log(b) / s,
    source=BOUCHERON,
    intuition="By Jensen's inequality; for a maximum, the exponential is at most the sum of the exponentials.",
)
maximal.chain(mu).le(log(mgf(s * f(x))) / s).le(log(b) / s)

subgaussian_tail = Lemma(
    "hoeffding",
    "the sub-Gaussian tail bound",
    given=[n.subgaussian(h(x), v, draw), v > 0, t >= 0],
    claim=chance(h(x) - mean(h(x)) >= t) <= exp(-(t**2) / (2 * v)),
    source=BOUCHERON,
    intuition="The Chernoff bound at its best tilt, t/v.",
)

_deviation, _spread_of_h = h(x) - mean(h(x)), Var(h(x), draw)
proxy = Lemma(
    "subgaussian_variance",
    "the sub-Gaussian bound near 0",
    given=[n.subgaussian(h(x), v, draw), v > 0, finite(_spread_of_h)],
    claim=_spread_of_h <= v,
    source=BOUCHERON,
    intuition="Both generating functions start as parabolas, whose curvatures are the variance and its proxy.",
)
_cosh = proxy.have(2 + y**2 <= exp(y) + exp(-y), by=[use("exp_taylor_cubic", x=y), use("exp_taylor_cubic", x=-y)])
_tilts = [proxy.have(mgf(tilt * _deviation) <= exp(t**2 * v / 2)) for tilt in (t, -t)]
_both_ways = proxy.have(surely(2 + t**2 * _deviation**2 <= exp(t * _deviation) + exp(-t * _deviation)), by=_cosh)
_any_tilt = (
    proxy.chain(2 + t**2 * _spread_of_h, given=t**2 * v < 2)
    .le(mgf(t * _deviation) + mgf(-t * _deviation), by=[*(use(step, t=t) for step in _tilts), use(_both_ways, t=t)])
    .le(2 * exp(t**2 * v / 2), by=[use(step, t=t) for step in _tilts])
    .le(2 * (1 / (1 - t**2 * v / 2)), by=use("exp_reciprocal", x=t**2 * v / 2))
)
proxy.conclude([use("contradiction"), use(_any_tilt, t=n.sqrt((_spread_of_h - v) / (v * _spread_of_h)))])

S, u = n.random_sequence("S", A), n.function("u", INTEGER, A)
i, size, bounds = n.integer("i"), n.integer("n"), n.sequence("c")
_entry = E[exp(u(i, S[i]))]
family = Lemma(
    "independence_mgf",
    "independence (bounds on exponential moments)",
    given=[n.iid(S, size), size >= 1, n.forall(i, _entry <= exp(bounds[i]), where=[1 <= i, i <= size])],
    claim=E[exp(n.summation(u(i, S[i]), (i, 1, size)))] <= exp(n.summation(bounds[i], (i, 1, size))),
    source=BOUCHERON,
    intuition="Generating functions of independent terms multiply.",
)
_logarithms = family.have(
    log(_entry) <= bounds[i], given=[1 <= i, i <= size], by=use("cgf_of_mgf", f=u(i, S[i]), a=bounds[i], P=BASE)
)
(
    family.chain(family.claim.args[0])
    .eq(exp(n.summation(log(_entry), (i, 1, size))), by=use("independence_family", S=S, u=u, n=size))
    .le(family.claim.args[1], by=_logarithms)
)

points = n.sequence("s", A)
_whole_sample = E[exp(n.summation(h(points[i]), (i, 1, size))), drawn(points, P**size)]
power = Lemma(
    "independence_power",
    "independence (exponential moments of a sample)",
    given=[size >= 1, mgf(h(x)) <= exp(a)],
    claim=_whole_sample <= exp(size * a),
    source=BOUCHERON,
    intuition="Generating functions of independent terms multiply.",
)
power.chain(_whole_sample).eq(mgf(h(x)) ** size, by="sample_independence").le(exp(a) ** size).eq(exp(size * a))

j = n.integer("j")
_in_range = [1 <= i, i <= size]


def _total(body: Term, index: Term = i) -> Term:
    return n.summation(body, (index, 1, size))


_ui, _uj = u(i, S[i]), u(j, S[j])
_sum, _means = _total(_ui), _total(E[_ui])
spread = Lemma(
    "independence_variance",
    "additivity of variance",
    given=[n.iid(S, size), size >= 1, n.forall(i, finite(E[_ui**2]), where=_in_range)],
    claim=n.equal(E[_sum**2], _means**2 + _total(E[_ui**2] - E[_ui] ** 2)),
    source=BOUCHERON,
    intuition="Two different terms are uncorrelated, so only the diagonal adds to the square of the mean.",
)
_both = [*_in_range, 1 <= j, j <= size]
_square = spread.have(finite(E[_ui**2]), given=_in_range)
_mean = spread.have(finite(E[_ui]), given=_in_range, by=_square)
_all_means = spread.have(n.forall(i, finite(E[_ui]), where=_in_range), by=_mean)
_product = spread.have(finite(E[_ui * _uj]), given=_both, by=[use(_square, i=i), use(_square, i=j)])
_covariance = E[_ui * _uj] - E[_ui] * E[_uj]
_apart = spread.have(n.equal(_covariance, 0), given=[*_both, n.unequal(j, i)], by=_all_means)
_products = spread.have(n.forall(j, finite(E[_ui * _uj]), where=_both[2:]), given=_in_range, by=_product)
_others = spread.have(n.forall(j, n.equal(j, i) | n.equal(_covariance, 0), where=_both[2:]), given=_in_range, by=_apart)
_diagonal = spread.have(
    n.equal(_total(_covariance, j), E[_ui * _ui] - E[_ui] * E[_ui]),
    given=_in_range,
    by=[_all_means, _products, _others, use("sum_single", u=n.lam(j, _covariance), j=i, m=1, n=size)],
)
_row = E[_ui] * _means + (E[_ui**2] - E[_ui] ** 2)
_rows = (
    spread.chain(E[_ui * _sum], given=_in_range)
    .eq(_total(E[_ui * _uj], j), by=_products)
    .eq(E[_ui] * _means + _total(_covariance, j), by=[_all_means, _products])
    .eq(_row, by=[_all_means, _products, _diagonal])
)
_each_row = spread.have(n.forall(i, n.equal(E[_ui * _sum], _row), where=_in_range), by=_rows)
(
    spread.chain(E[_sum**2])
    .eq(E[_total(_ui * _sum)])
    .eq(_total(E[_ui * _sum]), by=[_all_means, _each_row])
    .eq(_total(_row), by=[_all_means, _each_row])
    .eq(spread.claim.args[1], by=_all_means)
)

terms, test, start = n.function("f", INTEGER, A), n.event("D", REAL), n.integer("m")
_over, _largest = (i, start, size), n.max_over(terms(i, x), (i, start, size))
union_family = Lemma(
    "union_bound_family",
    "the union bound (for a maximum)",
    given=[start <= size],
    claim=chance(test(_largest)) <= n.summation(chance(test(terms(i, x))), _over),
    source=BOUCHERON,
    intuition="The largest term is one of the terms.",
)
union_family.chain(chance(test(_largest))).le(mean(n.summation(n.indicator(test(terms(i, x))), _over))).eq(
    union_family.claim.args[1]
)

maximal_family = Lemma(
    "maximal_inequality_family",
    "the maximal inequality (for a family)",
    given=[
        start <= size,
        s > 0,
        finite(mean(_largest)),
        n.forall(i, mgf(s * terms(i, x)) <= b, [start <= i, i <= size]),
    ],
    claim=mean(_largest) <= log((size - start + 1) * b) / s,
    source=BOUCHERON,
    intuition="The exponential of the largest term is at most the sum of the exponentials.",
)
_counted = (
    maximal_family.chain(mgf(s * _largest))
    .le(mean(n.summation(exp(s * terms(i, x)), _over)))
    .eq(n.summation(mgf(s * terms(i, x)), _over))
    .le(n.summation(b, _over))
    .eq((size - start + 1) * b)
)
maximal_family.conclude([_counted, use("maximal_inequality", f=n.lam(x, _largest), P=P, s=s, b=(size - start + 1) * b)])

_j, _y, _sizes = n.integer("j"), n.real("y"), n.summation(abs(terms(i, x)), _over)
largest_mean = Lemma(
    "max_integrable",
    "integrability of a maximum",
    given=[start <= size, n.forall(i, finite(mean(terms(i, x))), [start <= i, i <= size])],
    claim=finite(mean(_largest)),
    source=BOUCHERON,
    intuition="The largest term is no greater in size than all the sizes together.",
)
_among, _limits = [start <= _j, _j <= size], {"m": start, "n": size}
_one = largest_mean.have(
    abs(terms(_j, x)) <= _sizes, given=_among, by=use("sum_term", u=_sizes.args[0], j=_j, **_limits)
)
_every = largest_mean.have(n.forall(_j, _one.claim, _among), by=_one)
_attained = use("max_over_attained", C=n.lam(_y, abs(_y) <= _sizes), u=_largest.args[0], **_limits)
_envelope = largest_mean.have(abs(_largest) <= _sizes, by=[use("directly"), _every, _attained])
_has_mean = largest_mean.have(finite(mean(_sizes)), by="linearity_family")
largest_mean.conclude(
    [use("dominated_integrable", f=n.lam(x, _largest), g=n.lam(x, _sizes), P=P), _envelope, _has_mean]
)
