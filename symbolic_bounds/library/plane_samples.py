"""The mean of a sample of standard normal points, alone and given one of the points."""

from ..authoring.theorems import Citable, use
from ..kernel.axioms.declaring import KALLENBERG
from ..language import notation as n
from ..language.notation import E, drawn, equal, exp, forall, independent, lam, law, summation
from ..language.plane import PLANE, normal_point
from ..language.terms import Term, node
from ..language.vectors import gaussian_vector, inner, squared_norm
from .angles import directly
from .declaring import Lemma
from .freezing import others, outcome

a, b, s, t, x, y = n.reals("a b s t x y")
i, j, size = n.integers("i j n")
S, z, p, f = n.random_sequence("S", PLANE), n.point("z", PLANE), n.point("p", PLANE), n.function("f", PLANE, PLANE)
first, second = lam((x, y), x), lam((x, y), y)
standard = normal_point(0, 0, 1)
sampled, within = [size >= 1, n.iid(S, size), equal(law(S[1]), standard)], [1 <= i, i <= size]
totals = [summation(coordinate(S[j]), (j, 1, size)) for coordinate in (first, second)]
mean, rest = tuple(total / size for total in totals), (others(first, S), others(second, S))


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str) -> Lemma:
    return Lemma(name, title, given=[*sampled, *given], claim=claim, source=KALLENBERG, intuition=intuition)


def _tilt(point: Term) -> Term:
    return s * first(point) + t * second(point)


common = _lemma(
    "normal_points_law", "the common law of the entries", within, equal(law(S[i]), standard), "Each is as the first."
)
common.conclude("iid_entry")

_power = (s**2 + t**2) / 2
entry = _lemma(
    "normal_points_entry",
    "the generating function of a normal point",
    within,
    equal(E[exp(_tilt(S[i]))], exp(_power)),
    "Each entry has the law of the first.",
)
_moved = use("law_transfer", U=S[i], P=standard, h=lam(z, exp(_tilt(z))))
entry.conclude(directly("normal_points_law", _moved, use("plane_mgf", a=0, b=0, v=1)))

_combined = exp(s * totals[0] + t * totals[1])
total = _lemma(
    "normal_points_sum",
    "the generating function of a sum of normal points",
    [],
    equal(E[_combined], exp(size * _power)),
    "Generating functions of independent terms multiply.",
)
_each = total.have(
    forall(j, equal(E[exp(_tilt(S[j]))], exp(_power)), where=[1 <= j, j <= size]),
    by=directly(use("normal_points_entry", i=j), at=j),
)
_sum = summation(_tilt(S[j]), (j, 1, size))
_spread = total.have(equal(_sum, s * totals[0] + t * totals[1]))
total.have(node("same", E[exp(_sum)], E[_combined]), by=directly(_spread, at=outcome))
total.have(
    equal(E[exp(_sum)], exp(summation(_power, (j, 1, size)))),
    by=directly(_each, use("generating_product", S=S, f=lam(j, lam(z, _tilt(z))), c=lam(j, _power))),
)
total.have(equal(exp(summation(_power, (j, 1, size))), exp(size * _power)))


def _by_generating_function(lemma: Lemma, scaled: Term, *reasons: Citable) -> None:
    """Proves that a pair is a normal point. `reasons` give the mean of `scaled`, another form of its tilt."""
    image, stated = lemma.claim.args
    (u, v), (left, variance), right = image.args[0](n.OMEGA).args, stated.args[0].args, stated.args[1].args[0]
    tilted = E[exp(s * u + t * v)]
    same = lemma.have(node("same", tilted, E[scaled]), by=directly(at=outcome))
    value = equal(tilted, exp(left * s + right * t + variance * (s**2 + t**2) / 2))
    every = lemma.have(forall((s, t), value), by=directly(same, *reasons, at=s, then=t))
    lemma.conclude(directly(every, use("plane_characterisation", X=u, Y=v, a=left, b=right, v=variance)))


average = _lemma(
    "normal_points_mean",
    "the law of the mean of normal points",
    [],
    equal(law(*mean), normal_point(0, 0, 1 / size)),
    "Variances add, and dividing by n divides them by n².",
)
_shrunk = {"s": s / size, "t": t / size}
_by_generating_function(average, exp(s / size * totals[0] + t / size * totals[1]), use("normal_points_sum", **_shrunk))

_apart = use("entry_and_rest", S=S, f=first, g=second)
_own, _remaining = exp(_tilt(S[i])), exp(s * rest[0] + t * rest[1])
remainder = _lemma(
    "normal_points_rest",
    "the generating function of a sum of normal points",
    within,
    equal(E[_remaining], exp((size - 1) * _power)),
    "The whole sum is one entry and the rest, which are independent.",
)
_factors = remainder.have(independent(_own, _remaining), by=directly(_apart))
remainder.have(node("same", E[_own * _remaining], E[_combined]), by=directly(at=outcome))
remainder.conclude(
    directly(_factors, use("independence_unsigned", X=_own, Z=_remaining), "normal_points_entry", "normal_points_sum")
)

_variance = (size - 1) / size**2
shifted = _lemma(
    "normal_points_shifted",
    "the law of the mean of normal points, with one of them fixed",
    [size >= 2, *within],
    equal(law((a + rest[0]) / size, (b + rest[1]) / size), normal_point(a / size, b / size, _variance)),
    "The fixed point moves the mean, and only the other n - 1 spread it.",
)
_offset, _tail = (a * s + b * t) / size, s / size * rest[0] + t / size * rest[1]
_by_generating_function(
    shifted, exp(_offset + _tail), use("generating_shift", a=_offset, U=_tail), use("normal_points_rest", **_shrunk)
)


def _given(point: Term) -> Term:
    return normal_point(first(point) / size, second(point) / size, _variance)


_rebuilt = lam(z, lam(p, f(((first(z) + first(p)) / size, (second(z) + second(p)) / size), z)))
conditional = _lemma(
    "normal_points_given",
    "the law of the mean of normal points, given one of them",
    [size >= 2, *within, forall((p, z), f(p, z) >= 0)],
    equal(E[f(mean, S[i])], E[E[f(p, z), drawn(p, _given(z))], drawn(z, standard)]),
    "The other entries are independent of this one, so it can be held fixed.",
)
_signs = conditional.have(forall((z, p), _rebuilt(z, p) >= 0))
_frozen = E[E[_rebuilt(z, rest)], drawn(z, standard)]
_fixed = _rebuilt(z, rest).args[0].args[1]
_restored = conditional.have(equal((a + (b - a)) / size, b / size))
_entries = lam(n.OMEGA, S)(outcome)
_sums = [
    use(_restored, a=coordinate(_entries[i]), b=summation(coordinate(_entries[j]), (j, 1, size)))
    for coordinate in (first, second)
]
conditional.have(node("same", E[f(mean, S[i])], E[_rebuilt(S[i], rest)]), by=directly(*_sums, at=outcome))
conditional.have(
    equal(E[_rebuilt(S[i], rest)], _frozen),
    by=directly("normal_points_law", _signs, _apart, use("frozen_variable", U=S[i], V=rest, f=_rebuilt)),
)
conditional.have(
    node("same", _frozen, conditional.claim.args[1]),
    by=directly(
        use("normal_points_shifted", a=first(z), b=second(z)),
        use("law_transfer", U=_fixed, P=_given(z), h=lam(p, f(p, z))),
        at=z,
    ),
)

X, Y, v, k, tilt = n.random("X"), n.random("Y"), n.real("v"), n.integer("k"), n.sequence("tau")


def _vector(u: Term, w: Term) -> Term:
    return lam(k, (2 - k) * u + (k - 1) * w)


as_vector = Lemma(
    "plane_vector",
    "a normal point as a Gaussian vector",
    given=[v > 0, equal(law(X, Y), normal_point(0, 0, v))],
    claim=gaussian_vector(_vector(X, Y), 0, v, 2),
    source=KALLENBERG,
    intuition="The two have one generating function.",
)
_zero, _linear = lam(k, 0), lam((x, y), exp(tilt[1] * x + tilt[2] * y))
_product = as_vector.have(equal(inner(tilt, _vector(X, Y), 2), tilt[1] * X + tilt[2] * Y))
_value = as_vector.have(
    equal(
        inner(tilt, _zero, 2) + v * squared_norm(tilt, 2) / 2,
        0 * tilt[1] + 0 * tilt[2] + v * (tilt[1] ** 2 + tilt[2] ** 2) / 2,
    )
)
_generating = E[exp(inner(tilt, _vector(X, Y), 2))]
_plain = as_vector.have(node("same", _generating, E[_linear((X, Y))]), by=directly(_product, at=outcome))
_every = as_vector.have(
    forall(tilt, equal(_generating, exp(inner(tilt, _zero, 2) + v * squared_norm(tilt, 2) / 2))),
    by=directly(
        _plain,
        _value,
        use("law_transfer", U=(X, Y), P=normal_point(0, 0, v), h=_linear),
        use("plane_mgf", a=0, b=0, s=tilt[1], t=tilt[2]),
        at=tilt,
    ),
)
as_vector.conclude(directly(_every, use("gaussian_of_mgf", X=_vector(X, Y), m=_zero, d=2)))

_noise = tuple((0 + part) / size for part in rest)
_output, _input = _vector(*mean), lam(z, _vector(first(z) / size, second(z) / size))
informative = _lemma(
    "normal_points_information",
    "the information that the mean holds on one normal point",
    [size >= 2, *within],
    n.I(S[i], (mean,)) <= n.log(size / (size - 1)),
    "The other points are the noise of a Gaussian channel with two dimensions.",
)
_nought = informative.have(equal(0 / size, 0))
_centred = informative.have(
    equal(law(*_noise), normal_point(0, 0, _variance)), by=directly(_nought, use("normal_points_shifted", a=0, b=0))
)
_unseen = informative.have(independent(_vector(*_noise)[1:2], S[i]), by=directly(_apart))
_adds = informative.have(forall(k, equal(_output[k], _input(S[i])[k] + _vector(*_noise)[k]), where=[1 <= k, k <= 2]))
_names = {
    "X": S[i],
    "g": _input,
    "N": _vector(*_noise),
    "Y": _output,
    "m": _zero,
    "u": _zero,
    "v": _variance,
    "w": 1 / size,
}
_channel = informative.have(
    equal(n.I(S[i], _output[1:2]), n.log(size / (size - 1))),
    by=directly(
        _centred,
        _unseen,
        _adds,
        "normal_points_mean",
        use("plane_vector", X=_noise[0], Y=_noise[1], v=_variance),
        use("plane_vector", X=mean[0], Y=mean[1], v=1 / size),
        use("gaussian_output_information", d=2, **_names),
    ),
)
_coordinates = [informative.have(equal(part, _output[1:2][index])) for index, part in enumerate(mean, 1)]
informative.have(n.I(S[i], (mean,)) <= n.I(S[i], _output[1:2]), by=_coordinates)
