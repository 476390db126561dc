"""Normal vectors with one variance in every direction: their entries, their means, and their squared distances."""

from collections.abc import Callable

from ...language import notation as n
from ...language.linear.notation import norm, vector, vector_of
from ...language.linear.sequences import (
    chi_squared_law,
    entries,
    gaussian_vector,
    inner,
    squared_distance,
    squared_norm,
)
from ...language.notation import E, cgf, drawn, equal, exp, forall, lam, law, log, summation
from ...language.statements import Step
from ...language.terms import BASE, Term, TermLike, node
from ...language.theorems import Citable, use
from ..declaring import Lemma, directly
from ..probability.chi_squared import pair_lemmas
from ..probability.gaussian_vectors import lemma
from .entries import listed
from .names import d, i, x, y

(v, r, w, rate), (size, j) = n.reals("v r w lambda"), n.integers("n j")
m, u, t = vector("m", d), vector("u", d), n.sequence("t")
X, Y, S = n.random("X", x.sort), n.random("Y", x.sort), n.random_sequence("S", x.sort)
gaussian = [v > 0, gaussian_vector(X, m, v)]
by_entries = gaussian_vector(entries(X), entries(m), v, d)


def _generating(at: Term) -> Term:
    return exp(inner(at, m) + v * inner(at, at) / 2)


def _listed(at: Term) -> Term:
    return exp(inner(at, entries(m), d) + v * squared_norm(at, d) / 2)


to_entries = lemma(
    "isotropic_entries",
    "the entries of a normal vector",
    gaussian,
    by_entries,
    "The generating function is a product over the entries, so they are independent and normal.",
)
_made, _spread = vector_of(t[i], i, d), gaussian[1].args[1].args[1]
_over_law = E[exp(inner(u, x)), drawn(x, law(X))]
_exponent = exp(inner(u, m) + inner(u, _spread * u) / 2)
_characterised = use("multinormal_characterisation", Q=law(X), mu=m, S=_spread)
_pushed = use("pushforward", h=lam(x, exp(inner(u, x))), T=X, P=BASE)
_every = to_entries.have(forall(u, equal(_over_law, _exponent)), by=_characterised)
_typed = (
    to_entries.chain(E[exp(inner(u, X))])
    .eq(_over_law, by=_pushed)
    .eq(_exponent, by=_every)
    .eq(_generating(u))
    .conclude()
)
_length = (
    to_entries.chain(inner(_made, _made))
    .eq(inner(t, entries(_made), d), by=directly(use("inner_sequence", x=_made)))
    .eq(squared_norm(t, d), by=to_entries.have(equal(_made[i], t[i]), [1 <= i, i <= d], by=use("vector_entry", u=t)))
    .conclude()
)
_pointwise = to_entries.have(equal(inner(_made, X), inner(t, entries(X), d)), by="inner_sequence")
_whole = (
    to_entries.chain(E[exp(inner(t, entries(X), d))])
    .eq(E[exp(inner(_made, X))], by=_pointwise)
    .eq(_generating(_made), by=directly(use(_typed, u=_made)))
    .eq(_listed(t), by=directly(use("inner_sequence", x=m), _length))
    .conclude()
)
to_entries.conclude(
    [use("gaussian_of_mgf", X=entries(X), m=entries(m), v=v, d=d), to_entries.have(forall(t, _whole.claim), by=_whole)]
)

of_entries = lemma(
    "isotropic_of_entries",
    "a normal vector from its entries",
    [v > 0, by_entries],
    gaussian[1],
    "Independent normal entries give the generating function of a normal vector.",
)
_pointwise = of_entries.have(equal(inner(u, X), inner(entries(u), entries(X), d)), by="inner_entries")
_whole = (
    of_entries.chain(_over_law)
    .eq(E[exp(inner(u, X))], by=_pushed)
    .eq(E[exp(inner(entries(u), entries(X), d))], by=_pointwise)
    .eq(_listed(entries(u)), by=directly(use("gaussian_mgf", X=entries(X), m=entries(m), t=entries(u), d=d)))
    .eq(_exponent, by=directly(use("inner_entries", x=u, y=m), use("norm_entries", x=u)))
    .conclude()
)
of_entries.conclude([_characterised, of_entries.have(forall(u, _whole.claim), by=_whole)])

_ENTRIES = use("isotropic_entries", X=X, m=m, v=v)
_LISTED = {"X": entries(X), "m": entries(m), "v": v, "d": d}
coordinate = lemma(
    "gaussian_coordinate_vector",
    "an entry of a normal vector",
    [*gaussian, 1 <= i, i <= d],
    n.normal(X[i], m[i], v),
    "Each entry is normal, with the same variance.",
    by=directly(_ENTRIES, use("gaussian_coordinate", **_LISTED, k=i)),
)

U, V = n.random("U"), n.random("V")
alike = lemma(
    "equal_cumulants",
    "almost surely equal variables",
    [equal(U, V), n.finite(E[V])],
    node("same", cgf(U, rate), cgf(V, rate)) & node("same", n.Var(U), n.Var(V)),
    "A null set changes no mean.",
)
_means = alike.have(equal(E[U], E[V]))
for _body in (lambda Z: exp(rate * (Z - E[V])), lambda Z: (Z - E[V]) ** 2):
    alike.have(equal(E[_body(U)], E[_body(V)]))

distance, apart, slack = norm(u - X) ** 2, norm(u - m) ** 2, 1 - 2 * v * rate
_summed = squared_distance(entries(u), entries(X), d)


def _of_distance(name: str, title: str, claim: Term, *given: Term) -> Lemma:
    """The lemma of that name on sequences, said of a vector."""
    typed = lemma(
        f"{name}_vector", f"{title} (for a vector)", [*gaussian, *given], claim, "It holds of the vector's entries."
    )
    at_point, side = {**_LISTED, "u": entries(u)}, claim.args[0]
    reasons: list[Citable] = [typed.have(equal(distance, _summed), by="distance_entries")]
    if side.op != "E":
        has_mean = typed.have(n.finite(E[_summed]), by=directly(_ENTRIES, use("chi_squared_mean", **at_point)))
        reasons = directly(*reasons, has_mean, use("equal_cumulants", U=distance, V=_summed))
    same = typed.have(node("same", side, _SIDES[name.split("_")[2]](_summed)), by=reasons)
    typed.conclude(directly(_ENTRIES, same, use(name, **at_point), use("distance_entries", x=u, y=m)))
    return typed


_SIDES: dict[str, Callable[[Term], Term]] = {
    "mean": lambda s: E[s],
    "variance": n.Var,
    "mgf": lambda s: E[exp(rate * s)],
    "cgf": lambda s: cgf(s, rate),
}
mean = _of_distance("chi_squared_mean", "the mean of the χ² law", equal(E[distance], d * v + apart))
variance = _of_distance(
    "chi_squared_variance", "the variance of the χ² law", equal(n.Var(distance), 2 * d * v**2 + 4 * v * apart)
)
generating = _of_distance(
    "chi_squared_mgf",
    "the generating function of the χ² law",
    equal(E[exp(rate * distance)], exp(rate * apart / slack - d / 2 * log(slack))),
    slack > 0,
)
cumulants = _of_distance(
    "chi_squared_cgf",
    "the cumulant generating function of the χ² law",
    equal(cgf(distance, rate), -d * v * rate - d / 2 * log(slack) + 2 * v * rate**2 * apart / slack),
    slack > 0,
)
heavy = _of_distance(
    "chi_squared_cgf_infinite",
    "the divergence of the χ² cumulant generating function",
    equal(cgf(distance, rate), n.oo),
    slack <= 0,
)
growing = _of_distance(
    "chi_squared_cgf_lower",
    "a lower bound on the χ² cumulant generating function",
    cgf(distance, rate) >= 2 * v * rate**2 / (1 + 2 * v * abs(rate)) * apart,
)
pair_mean, pair_mgf, pair_cgf = pair_lemmas(X, Y, m, u, y, d)

_scale = n.sqrt(w)
difference = lemma(
    "chi_squared_difference",
    "the law of the squared distance between independent normal vectors",
    [*gaussian, r > 0, gaussian_vector(Y, m, r), n.independent(X, Y), equal(w, v + r)],
    equal(law(norm(X - Y) ** 2), chi_squared_law(w, d)),
    "With one mean, their difference is a centred normal vector, with the sum of the variances.",
)
_unit, _zero = lam(i, (X[i] - Y[i]) / _scale), lam(i, 0)
_weights: dict[str, TermLike] = {"a": 1 / _scale, "b": -1 / _scale, "p": entries(m), "u": _zero, "r": r, "w": 1}
_standard = difference.have(
    gaussian_vector(_unit, 0, 1, d),
    by=[
        difference.have(by_entries, by=_ENTRIES),
        difference.have(gaussian_vector(entries(Y), entries(m), r, d), by=use("isotropic_entries", X=Y, m=m, v=r)),
        difference.have(n.independent(entries(X), entries(Y))),
        use("gaussian_sum", **_LISTED, Y=entries(Y), Z=_unit, **_weights),
    ],
)
_power = difference.have(
    equal(law(_unit[1:d]), node("normal", 0, 1) ** d),
    by=[use("gaussian_centred_law", X=_unit, Y=_unit, m=_zero, v=1, d=d), _standard],
)
_scaled = (
    difference.chain(w * squared_norm(_unit[1:d], d))
    .eq(w * squared_norm(_unit, d))
    .eq(squared_distance(entries(X), entries(Y), d))
    .eq(norm(X - Y) ** 2, by="distance_entries")
    .conclude()
)
difference.conclude(
    [use("image_of_law", U=_unit[1:d], V=norm(X - Y) ** 2, T=lam(t, w * squared_norm(t, d))), _scaled, _power]
)

integrable = lemma(
    "distance_integrable_vector",
    "square-integrable vectors (in norm)",
    [n.finite(E[distance]), n.finite(E[norm(u - Y) ** 2])],
    n.finite(E[norm(X - Y) ** 2]),
    "A squared distance is at most twice the sum of the squared distances from a third point.",
)
_envelope = 2 * distance + 2 * norm(u - Y) ** 2
_sum = use("linearity_sum", f=2 * distance, g=2 * norm(u - Y) ** 2, P=BASE)
_doubled = [use("linearity_scale", c=2, f=norm(u - Z) ** 2, P=BASE) for Z in (X, Y)]
_bounds = (
    integrable.have(n.finite(E[_envelope]), by=directly(*_doubled, _sum)),
    integrable.have(norm(X - Y) ** 2 <= _envelope),
)
integrable.conclude(directly(*_bounds, use("dominated_integrable", f=norm(X - Y) ** 2, g=_envelope, P=BASE)))


def over_sample(body: Term) -> Term:
    return summation(body, (j, 1, size))


sampled = [size >= 1, v > 0, n.iid(S, size), gaussian_vector(S[1], m, v)]
_average, _in_range = over_sample(S[j]) / size, [1 <= i, i <= d]
_OF_ROWS = {"S": S, "f": lam(x, listed(x)), "c": lam(j, 1 / size), "n": size, "m": entries(m), "v": v, "d": d}


def _row(proof: Lemma, at: TermLike) -> Step:
    """That the listed entries of one draw are normal."""
    same_law = proof.have(gaussian_vector(S[at], m, v), by=use("iid_entry", S=S, n=size, i=at))
    whole = proof.have(
        gaussian_vector(entries(S[at]), entries(m), v, d), by=directly(same_law, use("isotropic_entries", X=S[at]))
    )
    copied = use("gaussian_affine", **{**_LISTED, "X": entries(S[at])}, Y=listed(S[at]), u=entries(m), a=1, w=v)
    return proof.have(gaussian_vector(listed(S[at]), entries(m), v, d), by=[whole, copied])


def _by_rows(proof: Lemma) -> list[Step]:
    """The hypotheses of a lemma on a sample of sequences."""
    summed = over_sample(1 / size * listed(S[j])[i])
    each = proof.chain(_average[i], _in_range).eq(over_sample(1 / size * S[j][i])).eq(summed).conclude()
    return [_row(proof, 1), proof.have(forall(i, equal(_average[i], summed), where=_in_range), by=each)]


sample_mean = lemma(
    "gaussian_mean_vector",
    "the mean of independent normal vectors",
    sampled,
    gaussian_vector(_average, m, v / size),
    "Averaging n draws keeps the mean and divides the variance by n.",
)
_listed_mean = sample_mean.have(
    gaussian_vector(entries(_average), entries(m), v / size, d),
    by=[
        *_by_rows(sample_mean),
        use("gaussian_image_combination", **_OF_ROWS, Y=entries(_average), u=entries(m), w=v / size),
    ],
)
sample_mean.conclude([use("isotropic_of_entries", X=_average, m=m, v=v / size), _listed_mean])

one_term = lemma(
    "gaussian_mean_information",
    "the information of a normal sample's mean about one draw",
    [size >= 2, *sampled[1:], 1 <= i, i <= size],
    equal(n.I(S[i], _average), d / 2 * log(size / (size - 1))),
    "The other draws act as independent normal noise.",
)
_even = use("gaussian_image_information", **_OF_ROWS, Y=entries(_average), w=1 / size, i=i)
(
    one_term.chain(n.I(S[i], _average))
    .eq(n.I(S[i], listed(_average)), by=use("information_entries", U=S[i], Y=_average, C=S[i]))
    .eq(n.I(listed(S[i]), listed(_average)), by=use("entries_determine", Y=S[i]))
    .eq(
        d / 2 * log(1 / size / (1 / size - (1 / size) ** 2)),
        by=[*_by_rows(one_term), _row(one_term, i), _even],
    )
    .eq(one_term.claim.args[1])
)

_points = n.sequence("s", x.sort)


def _risk(point: Term, sample: Term) -> Term:
    return over_sample(norm(point - sample[j]) ** 2) / size


_centre = over_sample(_points[j]) / size
excess = lemma(
    "scatter_about_mean",
    "the scatter of vectors about their mean (in norm)",
    [size >= 1],
    equal(_risk(u, _points), _risk(_centre, _points) + norm(u - _centre) ** 2),
    "The deviations from the mean add up to zero, so the cross terms cancel.",
)
_each_row = lam(j, entries(_points[j]))
_as_sums = excess.have(
    equal(over_sample(norm(u - _points[j]) ** 2), over_sample(squared_distance(entries(u), _each_row[j], d))),
    by="distance_entries",
)
excess.conclude(
    directly(
        excess.have(forall(i, equal(_centre[i], over_sample(_points[j][i]) / size), where=[1 <= i, i <= d])),
        _as_sums,
        use(_as_sums, u=_centre),
        use("distance_entries", x=u, y=_centre),
        use("scatter_vectors", s=_each_row, u=entries(u), y=entries(_centre), n=size, d=d),
    )
)

least_excess = lemma(
    "least_squares_excess_vector",
    "the scatter of vectors about their mean (of a random sample)",
    [size >= 1],
    equal(_risk(u, S), _risk(_average, S) + norm(u - _average) ** 2),
    "The mean squared distance from a point is that from the mean, plus the squared distance between the two.",
    by="scatter_about_mean",
)
_nearest = forall(u, _risk(_centre, _points) <= _risk(u, _points))
least = lemma(
    "least_squares_vector",
    "the mean as the least-squares point (in norm)",
    [size >= 1],
    forall(u, _risk(_average, S) <= _risk(u, S)),
    "Any other point adds its squared distance from the mean.",
)
least.conclude(least.have(_nearest, by=directly("scatter_about_mean", at=u)))
