"""The mean of a sample of standard normal points, alone and given one of the points."""

import symbolic_bounds as sb
from symbolic_bounds import (
    E,
    drawn,
    equal,
    exp,
    forall,
    gaussian_vector,
    independent,
    inner,
    lam,
    law,
    normal_point,
    squared_norm,
    summation,
    use,
)

from .normal_points import plane_characterisation, plane_mgf
from .notation import PLANE, at_outcome, directly, first, lemma, outcome, same, second

a, b, s, t, x, y = sb.reals("a b s t x y")
i, j, size = sb.integers("i j n")
S, z, p, f = sb.random_sequence("S", PLANE), sb.point("z", PLANE), sb.point("p", PLANE), sb.function("f", PLANE, PLANE)
standard = normal_point(0, 0, 1)
sampled, within = [size >= 1, sb.iid(S, size), equal(law(S[1]), standard)], [1 <= i, i <= size]
totals = [summation(coordinate(S[j]), (j, 1, size)) for coordinate in (first, second)]
mean, rest = (
    tuple(total / size for total in totals),
    tuple(total - part(S[i]) for total, part in zip(totals, (first, second), strict=True)),
)


def _lemma(name, title, given, claim, intuition):
    return lemma(name, title, [*sampled, *given], claim, intuition)


def _tilt(point):
    return s * first(point) + t * second(point)


normal_points_law = _lemma(
    "normal_points_law", "the common law of the entries", within, equal(law(S[i]), standard), "Each is as the first."
)
normal_points_law.conclude("iid_entry")

_power = (s**2 + t**2) / 2
normal_points_entry = _lemma(
    "normal_points_entry",
    "the generating function of a normal point",
    within,
    equal(E[exp(_tilt(S[i]))], exp(_power)),
    "Each entry has the law of the first.",
)
_moved = use("law_transfer", U=S[i], P=standard, h=lam(z, exp(_tilt(z))))
normal_points_entry.conclude(directly(normal_points_law, _moved, use(plane_mgf, a=0, b=0, v=1)))

_combined = exp(s * totals[0] + t * totals[1])
normal_points_sum = _lemma(
    "normal_points_sum",
    "the generating function of a sum of normal points",
    [],
    equal(E[_combined], exp(size * _power)),
    "Generating functions of independent terms multiply.",
)
_each = normal_points_sum.have(
    forall(j, equal(E[exp(_tilt(S[j]))], exp(_power)), where=[1 <= j, j <= size]),
    by=directly(use(normal_points_entry, i=j), at=j),
)
_sum = summation(_tilt(S[j]), (j, 1, size))
_spread = normal_points_sum.have(equal(_sum, s * totals[0] + t * totals[1]))
normal_points_sum.have(same(E[exp(_sum)], E[_combined]), by=directly(_spread, at=outcome))
normal_points_sum.have(
    equal(E[exp(_sum)], exp(summation(_power, (j, 1, size)))),
    by=directly(_each, use("generating_product", S=S, f=lam(j, lam(z, _tilt(z))), c=lam(j, _power))),
)
normal_points_sum.have(equal(exp(summation(_power, (j, 1, size))), exp(size * _power)))


def _by_generating_function(theorem, pair, scaled, *reasons):
    """Proves that a pair is a normal point. `reasons` give the mean of `scaled`, another form of its tilt."""
    stated = theorem.claim.args[1]
    (u, v), (left, variance), right = pair, stated.args[0].args, stated.args[1].args[0]
    tilted = E[exp(s * u + t * v)]
    agree = theorem.have(same(tilted, E[scaled]), by=directly(at=outcome))
    value = equal(tilted, exp(left * s + right * t + variance * (s**2 + t**2) / 2))
    every = theorem.have(forall((s, t), value), by=directly(agree, *reasons, at=s, then=t))
    theorem.conclude(directly(every, use(plane_characterisation, X=u, Y=v, a=left, b=right, v=variance)))


normal_points_mean = _lemma(
    "normal_points_mean",
    "the law of the mean of normal points",
    [],
    equal(law(*mean), normal_point(0, 0, 1 / size)),
    "Variances add, and dividing by n divides them by n².",
)
_shrunk = {"s": s / size, "t": t / size}
_by_generating_function(
    normal_points_mean, mean, exp(s / size * totals[0] + t / size * totals[1]), use(normal_points_sum, **_shrunk)
)

_apart = use("entry_and_rest", S=S, f=first, g=second)
_own, _remaining = exp(_tilt(S[i])), exp(s * rest[0] + t * rest[1])
normal_points_rest = _lemma(
    "normal_points_rest",
    "the generating function of a sum of normal points",
    within,
    equal(E[_remaining], exp((size - 1) * _power)),
    "The whole sum is one entry and the rest, which are independent.",
)
_factors = normal_points_rest.have(independent(_own, _remaining), by=directly(_apart))
normal_points_rest.have(same(E[_own * _remaining], E[_combined]), by=directly(at=outcome))
normal_points_rest.conclude(
    directly(_factors, use("independence_unsigned", X=_own, Z=_remaining), normal_points_entry, normal_points_sum)
)

_variance = (size - 1) / size**2
_with_fixed = (a + rest[0]) / size, (b + rest[1]) / size
normal_points_shifted = _lemma(
    "normal_points_shifted",
    "the law of the mean of normal points, with one of them fixed",
    [size >= 2, *within],
    equal(law(*_with_fixed), normal_point(a / size, b / size, _variance)),
    "The fixed point moves the mean, and only the other n - 1 spread it.",
)
_offset, _tail = (a * s + b * t) / size, s / size * rest[0] + t / size * rest[1]
_by_generating_function(
    normal_points_shifted,
    _with_fixed,
    exp(_offset + _tail),
    use("generating_shift", a=_offset, U=_tail),
    use(normal_points_rest, **_shrunk),
)


def _given(point):
    return normal_point(first(point) / size, second(point) / size, _variance)


_rebuilt = lam(z, lam(p, f(((first(z) + first(p)) / size, (second(z) + second(p)) / size), z)))
normal_points_given = _lemma(
    "normal_points_given",
    "the law of the mean of normal points, given one of them",
    [size >= 2, *within, forall((p, z), f(p, z) >= 0)],
    equal(E[f(mean, S[i])], E[E[f(p, z), drawn(p, _given(z))], drawn(z, standard)]),
    "The other entries are independent of this one, so it can be held fixed.",
)
_signs = normal_points_given.have(forall((z, p), _rebuilt(z, p) >= 0))
_frozen = E[E[_rebuilt(z, rest)], drawn(z, standard)]
_fixed = _rebuilt(z, rest).args[0].args[1]
_restored = normal_points_given.have(equal((a + (b - a)) / size, b / size))
_entries = at_outcome(S)
_sums = [
    use(_restored, a=coordinate(_entries[i]), b=summation(coordinate(_entries[j]), (j, 1, size)))
    for coordinate in (first, second)
]
normal_points_given.have(same(E[f(mean, S[i])], E[_rebuilt(S[i], rest)]), by=directly(*_sums, at=outcome))
normal_points_given.have(
    equal(E[_rebuilt(S[i], rest)], _frozen),
    by=directly(normal_points_law, _signs, _apart, use("frozen_variable", U=S[i], V=rest, f=_rebuilt)),
)
normal_points_given.have(
    same(_frozen, normal_points_given.claim.args[1]),
    by=directly(
        use(normal_points_shifted, a=first(z), b=second(z)),
        use("law_transfer", U=_fixed, P=_given(z), h=lam(p, f(p, z))),
        at=z,
    ),
)

X, Y, v, k, tilt = sb.random("X"), sb.random("Y"), sb.real("v"), sb.integer("k"), sb.sequence("tau")


def _vector(u, w):
    return lam(k, (2 - k) * u + (k - 1) * w)


plane_vector = lemma(
    "plane_vector",
    "a normal point as a Gaussian vector",
    given=[v > 0, equal(law(X, Y), normal_point(0, 0, v))],
    claim=gaussian_vector(_vector(X, Y), 0, v, 2),
    intuition="The two have one generating function.",
)
_zero, _linear = lam(k, 0), lam((x, y), exp(tilt[1] * x + tilt[2] * y))
_product = plane_vector.have(equal(inner(tilt, _vector(X, Y), 2), tilt[1] * X + tilt[2] * Y))
_value = plane_vector.have(
    equal(
        inner(tilt, _zero, 2) + v * squared_norm(tilt, 2) / 2,
        0 * tilt[1] + 0 * tilt[2] + v * (tilt[1] ** 2 + tilt[2] ** 2) / 2,
    )
)
_generating = E[exp(inner(tilt, _vector(X, Y), 2))]
_plain = plane_vector.have(same(_generating, E[_linear((X, Y))]), by=directly(_product, at=outcome))
_every = plane_vector.have(
    forall(tilt, equal(_generating, exp(inner(tilt, _zero, 2) + v * squared_norm(tilt, 2) / 2))),
    by=directly(
        _plain,
        _value,
        use("law_transfer", U=(X, Y), P=normal_point(0, 0, v), h=_linear),
        use(plane_mgf, a=0, b=0, s=tilt[1], t=tilt[2]),
        at=tilt,
    ),
)
plane_vector.conclude(directly(_every, use("gaussian_of_mgf", X=_vector(X, Y), m=_zero, d=2)))

_noise = tuple((0 + part) / size for part in rest)
_output, _input = _vector(*mean), lam(z, _vector(first(z) / size, second(z) / size))
normal_points_information = _lemma(
    "normal_points_information",
    "the information that the mean holds on one normal point",
    [size >= 2, *within],
    sb.I(S[i], (mean,)) <= sb.log(size / (size - 1)),
    "The other points are the noise of a Gaussian channel with two dimensions.",
)
_nought = normal_points_information.have(equal(0 / size, 0))
_centred = normal_points_information.have(
    equal(law(*_noise), normal_point(0, 0, _variance)), by=directly(_nought, use(normal_points_shifted, a=0, b=0))
)
_unseen = normal_points_information.have(independent(_vector(*_noise)[1:2], S[i]), by=directly(_apart))
_adds = normal_points_information.have(
    forall(k, equal(_output[k], _input(S[i])[k] + _vector(*_noise)[k]), where=[1 <= k, k <= 2])
)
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
_channel = normal_points_information.have(
    equal(sb.I(S[i], _output[1:2]), sb.log(size / (size - 1))),
    by=directly(
        _centred,
        _unseen,
        _adds,
        normal_points_mean,
        use(plane_vector, X=_noise[0], Y=_noise[1], v=_variance),
        use(plane_vector, X=mean[0], Y=mean[1], v=1 / size),
        use("gaussian_output_information", d=2, **_names),
    ),
)
_coordinates = [normal_points_information.have(equal(part, _output[1:2][index])) for index, part in enumerate(mean, 1)]
normal_points_information.have(sb.I(S[i], (mean,)) <= sb.I(S[i], _output[1:2]), by=_coordinates)
