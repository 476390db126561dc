"""Gaussian vectors of any dimension, and their linear images."""

from typing import Any

from ...kernel.axioms.declaring import KALLENBERG
from ...language import notation as n
from ...language.linear.sequences import VECTOR, gaussian_vector, inner, squared_distance, squared_norm
from ...language.notation import E, drawn, equal, exp, finite, forall, iid, lam, law, log, normal, summation
from ...language.sorts import INTEGER, space
from ...language.statements import Step
from ...language.terms import BASE, Term, node
from ...language.theorems import Chain, use
from ..declaring import Lemma, directly

d, size, j, k = n.integers("d n j k")
a, b, r, v, w, x, rate, mu, nu = n.reals("a b r v w x lambda mu nu")
c, m, p, t, u = map(n.sequence, "cmptu")
X, Y, Z = map(n.random_sequence, "XYZ")
coordinate, entry = [1 <= k, k <= d], [1 <= j, j <= size]
gaussian = [d >= 1, v > 0, gaussian_vector(X, m, v, d)]
centred = lam(k, X[k] - m[k])


def lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str, **options: Any) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=KALLENBERG, intuition=intuition, **options)


def total(body: Term) -> Term:
    return summation(body, (k, 1, d))


def each(claim: Term) -> Term:
    return forall(k, claim, where=coordinate)


def _generating(vector: Term, mean: Term, variance: Term, at: Term = t) -> Term:
    return equal(E[exp(inner(at, vector, d))], exp(inner(at, mean, d) + variance * squared_norm(at, d) / 2))


def _tested(proof: Lemma, vector: Term, formula: Term, value: Term) -> Step:
    """The inner product of t with a vector whose coordinates a hypothesis gives."""
    each_term = equal(t[k] * vector[k], t[k] * formula)
    terms = proof.have(each(each_term))
    return proof.chain(inner(t, vector, d)).eq(total(t[k] * formula), by=terms).eq(value).conclude()


def _shifted_by(proof: Lemma, vector: Term, formula: Term, offset: Term, rest: Term) -> Chain:
    """Takes a constant out of a vector's generating function."""
    pointwise = _tested(proof, vector, formula, offset + rest)
    return (
        proof.chain(E[exp(inner(t, vector, d))])
        .eq(E[exp(offset + rest)], by=pointwise)
        .eq(exp(offset) * E[exp(rest)], by=use("generating_shift", a=offset, U=rest))
    )


A = space("A")
family, f = n.random_sequence("S", A), n.function("f", INTEGER, A)
_factor = E[exp(f(j, family[j]))]
factors = lemma(
    "generating_product",
    "independence (known exponential moments)",
    [iid(family, size), size >= 1, forall(j, equal(_factor, exp(c[j])), where=entry)],
    equal(E[exp(summation(f(j, family[j]), (j, 1, size)))], exp(summation(c[j], (j, 1, size)))),
    "Over independent terms, the logarithms of generating functions add.",
)
_logarithm = factors.have(equal(log(_factor), c[j]), given=entry)
(
    factors.chain(factors.claim.args[0])
    .eq(exp(summation(log(_factor), (j, 1, size))), by=use("independence_family", S=family, u=f, n=size))
    .eq(factors.claim.args[1], by=_logarithm)
)

U, V = n.random("U"), n.random("V")
constant = lemma(
    "generating_shift",
    "linearity of expectation (for a shifted exponent)",
    [],
    equal(E[exp(a + U)], exp(a) * E[exp(U)]),
    "A constant in the exponent is a factor.",
)
shift = lemma(
    "shifted_normal",
    "shifting a normal variable",
    [v > 0, normal(U, mu, v), equal(V - nu, U - mu)],
    normal(V, nu, v),
    "A shift moves the mean alone.",
)
_shifted = shift.chain(E[exp(x * V)]).eq(E[exp(x * (nu - mu)) * exp(x * U)]).eq(exp(nu * x + v * x**2 / 2)).conclude()
shift.conclude([use("normal_characterisation", Y=V, m=nu, v=v), _shifted])

coordinates = lemma(
    "gaussian_coordinate",
    "a coordinate of a Gaussian vector",
    [*gaussian, *coordinate],
    normal(X[k], m[k], v),
    "Less their means, all coordinates have one law.",
)
_first = coordinates.have(normal(centred[1], 0, v), by=use("shifted_normal", U=X[1], mu=m[1], V=centred[1], nu=0, v=v))
_alike = coordinates.have(equal(law(centred[k]), law(centred[1])), by=use("iid_entry", S=centred, n=d, i=k))
_any = coordinates.have(normal(centred[k], 0, v), by=[_first, _alike])
coordinates.conclude([use("shifted_normal", U=centred[k], mu=0, V=X[k], nu=m[k], v=v), _any])
COORDINATE = use("gaussian_coordinate", X=X, m=m, v=v, d=d, k=k)

g = n.function("f", INTEGER, x.sort)
_mean_of_term = E[exp(g(k, x)), drawn(x, node("normal", m[k], v))]
separable = lemma(
    "gaussian_separable",
    "independence of a Gaussian vector's coordinates",
    [*gaussian, each(equal(_mean_of_term, exp(c[k])))],
    equal(E[exp(total(g(k, X[k])))], exp(total(c[k]))),
    "A product over the coordinates is averaged one coordinate at a time.",
)
_law = separable.have(normal(X[k], m[k], v), given=coordinate, by=COORDINATE)
_recentred = g(k, centred[k] + m[k])
_one = (
    separable.chain(E[exp(_recentred)], given=coordinate)
    .eq(E[exp(g(k, X[k]))])
    .eq(_mean_of_term, by=_law)
    .eq(exp(c[k]))
    .conclude()
)
_all = separable.have(each(_one.claim), by=_one)
(
    separable.chain(separable.claim.args[0])
    .eq(E[exp(total(_recentred))])
    .eq(exp(total(c[k])), by=[use("generating_product", S=centred, n=d, f=lam(k, lam(x, g(k, x + m[k]))), c=c), _all])
)

generating = lemma(
    "gaussian_mgf",
    "the generating function of a Gaussian vector",
    gaussian,
    _generating(X, m, v),
    "It is the product of the coordinates' generating functions.",
)
_exponent = m[k] * t[k] + v * t[k] ** 2 / 2
(
    generating.chain(generating.claim.args[0])
    .eq(
        exp(total(_exponent)),
        by=use("gaussian_separable", X=X, m=m, v=v, d=d, f=lam(k, lam(x, t[k] * x)), c=lam(k, _exponent)),
    )
    .eq(generating.claim.args[1])
)

of_mgf = lemma(
    "gaussian_of_mgf",
    "uniqueness of generating functions (for a Gaussian vector)",
    [d >= 1, v > 0, forall(t, _generating(X, m, v))],
    gaussian_vector(X, m, v, d),
    "Centring takes the mean out of the generating function, and what is left determines the law.",
)
_known = of_mgf.have(_generating(X, m, v))
_centred = (
    _shifted_by(of_mgf, centred, centred[k], -inner(t, m, d), inner(t, X, d))
    .eq(exp(v * squared_norm(t, d) / 2), by=_known)
    .conclude()
)
_power = of_mgf.have(
    equal(law(centred[1:d]), node("normal", 0, v) ** d),
    by=[use("gaussian_characterisation", X=centred, v=v, d=d), _centred],
)
_entries = of_mgf.have(
    iid(centred, d) & normal(centred[1], 0, v),
    by=[use("entries_of_power", S=centred, n=d, P=node("normal", 0, v)), _power],
)
of_mgf.have(normal(X[1], m[1], v), by=[use("shifted_normal", U=centred[1], mu=0, V=X[1], nu=m[1], v=v), _entries])


_MGF = use("gaussian_mgf", X=X, m=m, v=v, d=d, t=t)
zero = lam(k, 0)
of_law = lemma(
    "gaussian_of_law",
    "the law of a Gaussian vector",
    [d >= 1, v > 0, equal(law(X[1:d]), node("normal", 0, v) ** d)],
    gaussian_vector(X, 0, v, d),
    "A power of the normal law has independent normal entries.",
)
_entries = of_law.have(iid(X, d) & normal(X[1], 0, v), by=use("entries_of_power", S=X, n=d, P=node("normal", 0, v)))
_alike = of_law.have(equal(law(X[k]), law(X[1])), given=coordinate, by=[use("iid_entry", S=X, n=d, i=k), _entries])
_law = of_law.have(normal(X[k], 0, v), given=coordinate, by=[_entries, _alike])
_exponent = v * t[k] ** 2 / 2
_one = of_law.have(equal(E[exp(t[k] * X[k])], exp(_exponent)), given=coordinate, by=_law)
_all = of_law.have(each(_one.claim), by=_one)
_whole = (
    of_law.chain(E[exp(inner(t, X, d))])
    .eq(
        exp(total(_exponent)),
        by=[use("generating_product", S=X, n=d, f=lam(k, lam(x, t[k] * x)), c=lam(k, _exponent)), _entries, _all],
    )
    .eq(_generating(X, zero, v).args[1])
    .conclude()
)


def _recognise(proof: Lemma, formula: Step, vector: Term, mean: Term, variance: Term) -> None:
    """Concludes that a vector is Gaussian, from the step that gives its generating function."""
    everywhere = proof.have(forall(t, formula.claim), by=formula)
    proof.conclude([use("gaussian_of_mgf", X=vector, m=mean, v=variance, d=d), everywhere])


_recognise(of_law, _whole, X, zero, v)

to_law = lemma(
    "gaussian_centred_law",
    "the law of a Gaussian vector (centred)",
    [*gaussian, each(equal(Y[k], X[k] - m[k]))],
    equal(law(Y[1:d]), node("normal", 0, v) ** d),
    "Less its mean, a Gaussian vector is a sample from one normal law.",
)
_whole = (
    _shifted_by(to_law, Y, X[k] - m[k], -inner(t, m, d), inner(t, X, d))
    .eq(exp(v * squared_norm(t, d) / 2), by=_MGF)
    .conclude()
)
to_law.conclude([use("gaussian_characterisation", X=Y, v=v, d=d), to_law.have(forall(t, _whole.claim), by=_whole)])

scaled = lemma(
    "gaussian_mgf_scaled",
    "the generating function of a Gaussian vector (scaled)",
    gaussian,
    equal(E[exp(a * inner(t, X, d))], exp(a * inner(t, m, d) + a**2 * v * squared_norm(t, d) / 2)),
    "A factor of the inner product belongs to either vector.",
)
_tilt = lam(k, a * t[k])
(
    scaled.chain(scaled.claim.args[0])
    .eq(E[exp(inner(_tilt, X, d))])
    .eq(_generating(X, m, v, _tilt).args[1], by=use("gaussian_mgf", X=X, m=m, v=v, d=d, t=_tilt))
    .eq(scaled.claim.args[1])
)
_SCALED = use("gaussian_mgf_scaled", X=X, m=m, v=v, d=d, t=t, a=a)

affine = lemma(
    "gaussian_affine",
    "scaling and shifting a Gaussian vector",
    [*gaussian, each(equal(Y[k], a * (X[k] - m[k]) + u[k])), equal(w, a**2 * v), w > 0],
    gaussian_vector(Y, u, w, d),
    "A factor multiplies the variance by its square.",
)
_offset = inner(t, u, d) - a * inner(t, m, d)
_whole = (
    _shifted_by(affine, Y, a * (X[k] - m[k]) + u[k], _offset, a * inner(t, X, d))
    .eq(_generating(Y, u, w).args[1], by=_SCALED)
    .conclude()
)
_recognise(affine, _whole, Y, u, w)

added = lemma(
    "gaussian_sum",
    "the sum of independent Gaussian vectors",
    [
        *gaussian,
        r > 0,
        gaussian_vector(Y, p, r, d),
        n.independent(X, Y),
        each(equal(Z[k], a * X[k] + b * Y[k])),
        each(equal(u[k], a * m[k] + b * p[k])),
        equal(w, a**2 * v + b**2 * r),
        w > 0,
    ],
    gaussian_vector(Z, u, w, d),
    "Generating functions multiply, so means and variances add.",
)
_left, _right = exp(a * inner(t, X, d)), exp(b * inner(t, Y, d))
_pointwise = _tested(added, Z, a * X[k] + b * Y[k], a * inner(t, X, d) + b * inner(t, Y, d))
_means = _tested(added, u, a * m[k] + b * p[k], a * inner(t, m, d) + b * inner(t, p, d))
_whole = (
    added.chain(E[exp(inner(t, Z, d))])
    .eq(E[_left * _right], by=_pointwise)
    .eq(E[_left] * E[_right], by=use("independence_unsigned", X=_left, Z=_right))
    .eq(_generating(Z, u, w).args[1], by=[_SCALED, use("gaussian_mgf_scaled", X=Y, m=p, v=r, d=d, t=t, a=b), _means])
    .conclude()
)
_recognise(added, _whole, Z, u, w)

y = n.sequence("y")
copied = lemma(
    "gaussian_copy",
    "a copy of a Gaussian vector",
    [*gaussian, equal(law(Y), law(X))],
    gaussian_vector(Y, m, v, d),
    "The generating function depends on the law alone.",
)
_whole = (
    copied.chain(E[exp(inner(t, Y, d))]).eq(E[exp(inner(t, X, d))]).eq(_generating(X, m, v).args[1], by=_MGF).conclude()
)
_recognise(copied, _whole, Y, m, v)

S = n.random_sequence("S", VECTOR)
sampled = [d >= 1, size >= 1, v > 0, iid(S, size), gaussian_vector(S[1], m, v, d)]


def over_sample(body: Term) -> Term:
    return summation(body, (j, 1, size))


row, _draw = n.function("f", A, to=VECTOR), n.point("x", A)
combination = lemma(
    "gaussian_image_combination",
    "a weighted sum of independent Gaussian vectors (read from any sample)",
    [
        *(d >= 1, size >= 1, v > 0, iid(family, size), gaussian_vector(row(family[1]), m, v, d)),
        each(equal(Y[k], over_sample(c[j] * row(family[j])[k]))),
        each(equal(u[k], over_sample(c[j]) * m[k])),
        equal(w, v * over_sample(c[j] ** 2)),
        w > 0,
    ],
    gaussian_vector(Y, u, w, d),
    "Generating functions multiply, so means and variances add.",
)
_term, _exponent = c[j] * inner(t, row(family[j]), d), c[j] * inner(t, m, d) + c[j] ** 2 * v * squared_norm(t, d) / 2
_pointwise = (
    combination.chain(inner(t, Y, d))
    .eq(total(t[k] * over_sample(c[j] * row(family[j])[k])))
    .eq(total(over_sample(c[j] * t[k] * row(family[j])[k])))
    .eq(over_sample(total(c[j] * t[k] * row(family[j])[k])), by="sum_exchange")
    .eq(over_sample(_term))
    .conclude()
)
_one = (
    combination.chain(E[exp(_term)], given=entry)
    .eq(E[exp(c[j] * inner(t, row(family[1]), d))])
    .eq(exp(_exponent), by=use("gaussian_mgf_scaled", X=row(family[1]), m=m, v=v, d=d, t=t, a=c[j]))
    .conclude()
)
_all = combination.have(forall(j, _one.claim, where=entry), by=_one)
_means = _tested(combination, u, over_sample(c[j]) * m[k], over_sample(c[j]) * inner(t, m, d))
_product = use(
    "generating_product", S=family, n=size, f=lam(j, lam(_draw, c[j] * inner(t, row(_draw), d))), c=lam(j, _exponent)
)
_whole = (
    combination.chain(E[exp(inner(t, Y, d))])
    .eq(E[exp(over_sample(_term))], by=_pointwise)
    .eq(exp(over_sample(_exponent)), by=[_product, _all])
    .eq(_generating(Y, u, w).args[1], by=_means)
    .conclude()
)
_recognise(combination, _whole, Y, u, w)

of_sequences = lemma(
    "gaussian_combination",
    "a weighted sum of independent Gaussian vectors",
    [
        *sampled,
        each(equal(Y[k], over_sample(c[j] * S[j][k]))),
        each(equal(u[k], over_sample(c[j]) * m[k])),
        equal(w, v * over_sample(c[j] ** 2)),
        w > 0,
    ],
    gaussian_vector(Y, u, w, d),
    "Generating functions multiply, so means and variances add.",
    by=directly(use("gaussian_image_combination", S=S, f=lam(y, y))),
)

average = lemma(
    "gaussian_mean",
    "the mean of independent Gaussian vectors",
    [*sampled, each(equal(Y[k], over_sample(S[j][k]) / size))],
    gaussian_vector(Y, m, v / size, d),
    "Averaging n draws keeps the mean and divides the variance by n.",
)
_even = lam(j, 1 / size)
average.conclude(
    [
        use("gaussian_combination", S=S, n=size, c=_even, Y=Y, m=m, u=m, v=v, w=v / size, d=d),
        average.have(each(equal(Y[k], over_sample(1 / size * S[j][k])))),
    ]
)


points, _centre = n.sequence("s", VECTOR), over_sample(c[j]) / size
scatter = lemma(
    "scatter",
    "the scatter of numbers about their mean",
    [size >= 1, equal(a, _centre)],
    equal(over_sample((b - c[j]) ** 2), over_sample((a - c[j]) ** 2) + size * (b - a) ** 2),
    "The deviations from the mean add up to zero, so the cross terms cancel.",
)
scatters = lemma(
    "scatter_vectors",
    "the scatter of vectors about their mean",
    [d >= 1, size >= 1, each(equal(y[k], over_sample(points[j][k]) / size))],
    equal(
        over_sample(squared_distance(u, points[j], d)),
        over_sample(squared_distance(y, points[j], d)) + size * squared_distance(u, y, d),
    ),
    "The mean is the point nearest to all the vectors together.",
)
_about_u, _about_mean = (over_sample((point[k] - points[j][k]) ** 2) for point in (u, y))
_one = scatters.have(
    equal(_about_u, _about_mean + size * (u[k] - y[k]) ** 2),
    given=coordinate,
    by=use("scatter", a=y[k], b=u[k], c=lam(j, points[j][k]), n=size),
)
_exchanged = [
    scatters.have(
        equal(over_sample(squared_distance(point, points[j], d)), total(about)),
        by=use("sum_exchange", t=lam(j, lam(k, (point[k] - points[j][k]) ** 2)), m=1, n=size, p=1, q=d),
    )
    for point, about in ((u, _about_u), (y, _about_mean))
]
_split = (
    scatters.chain(total(_about_u))
    .eq(total(_one.claim.args[1]), by=_one)
    .eq(total(_about_mean) + size * squared_distance(u, y, d), by="sum_add")
    .conclude()
)


def _risk(point: Term) -> Term:
    return over_sample(squared_distance(point, S[j], d)) / size


_is_mean = [d >= 1, size >= 1, each(equal(Y[k], over_sample(S[j][k]) / size))]
excess = lemma(
    "least_squares_excess",
    "the scatter of vectors about their mean (on average)",
    _is_mean,
    equal(_risk(u), _risk(Y) + squared_distance(u, Y, d)),
    "The mean squared distance from a point is that from the mean, plus the squared distance between the two.",
    by="scatter_vectors",
)
least = lemma(
    "least_squares",
    "the mean as the least-squares point",
    _is_mean,
    forall(u, _risk(Y) <= _risk(u)),
    "Any other point adds its squared distance from the mean.",
    by="scatter_vectors",
)

_from_u = [squared_distance(u, vector, d) for vector in (X, Y)]
_between = squared_distance(X, Y, d)
integrable = lemma(
    "distance_integrable",
    "square-integrable vectors",
    [finite(E[square]) for square in _from_u],
    finite(E[_between]),
    "A squared distance is at most twice the sum of the squared distances from a third point.",
)
_envelope = 2 * _from_u[0] + 2 * _from_u[1]
_terms = integrable.chain(_between).le(total(2 * (u[k] - X[k]) ** 2 + 2 * (u[k] - Y[k]) ** 2)).eq(_envelope).conclude()
integrable.conclude([use("dominated_integrable", f=_between, g=_envelope, P=BASE), _terms])
