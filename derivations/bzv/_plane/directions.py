"""A standard normal point of the plane, seen along a unit vector; and the direction that is nearest to a point."""

import symbolic_bounds as sb
from symbolic_bounds import (
    E,
    cos,
    drawn,
    equal,
    exp,
    finite,
    forall,
    lam,
    law,
    normal_point,
    phase,
    sin,
    subgaussian,
    use,
)

from .angles import polar_form, projection
from .normal_points import plane_mean, plane_mgf, rayleigh_mean
from .notation import BASE, PLANE, at_outcome, directly, first, lemma, modulus, outcome, second

a, b, c, d, r, t, x, y = sb.reals("a b c d r t x y")
X, Z, z = sb.random("X"), sb.random("Z", PLANE), sb.point("z", PLANE)
standard, unit = normal_point(0, 0, 1), equal(a**2 + b**2, 1)
draw, is_standard = drawn(z, standard), equal(law(Z), standard)


def _against(point, u=a, v=b):
    """The coordinate of a point along the opposite of a vector."""
    return -(first(point) * u + second(point) * v)


direction_mean = lemma(
    "direction_mean",
    "the mean of a normal point along a unit vector",
    [],
    equal(E[_against(z), draw], 0),
    "Each coordinate averages to zero.",
)
direction_mean.conclude(directly(use(plane_mean, s=-a, t=-b, v=1), at=z))

_tilted = exp(t * _against(z))
direction_mgf = lemma(
    "direction_mgf",
    "the generating function of a normal point along a unit vector",
    [unit],
    equal(E[_tilted, draw], exp(t**2 / 2)),
    "The two variances add up to one.",
)
_exponent = 0 * (-t * a) + 0 * (-t * b) + 1 * ((-t * a) ** 2 + (-t * b) ** 2) / 2
_value = direction_mgf.have(equal(exp(_exponent), exp(t**2 / 2)), by=direction_mgf.have(equal(_exponent, t**2 / 2)))
direction_mgf.conclude(directly(use(plane_mgf, s=-t * a, t=-t * b, a=0, b=0, v=1), _value, at=z))

direction_subgaussian = lemma(
    "direction_subgaussian",
    "the sub-Gaussian tails of a normal point along a unit vector",
    [unit],
    subgaussian(_against(z), 1, draw),
    "It has the generating function exp(t²/2).",
)
_uncentred = direction_subgaussian.have(
    equal(E[exp(t * (_against(z) - E[_against(z), draw])), draw], exp(t**2 / 2)),
    by=directly(direction_mean, direction_mgf, at=z),
)
_every = direction_subgaussian.have(
    forall(t, sb.cgf(_against(z), t, draw) <= t**2 * 1 / 2), by=directly(_uncentred, at=t)
)
direction_subgaussian.conclude(directly(direction_mean, _every))

direction_law = lemma(
    "direction_law",
    "the law of a normal point along a unit vector",
    [unit, is_standard],
    sb.normal(_against(Z), 0, 1),
    "The law of a standard normal point looks the same from every direction.",
)
_every = direction_law.have(
    forall(t, equal(E[exp(t * _against(Z))], exp(0 * t + 1 * t**2 / 2))),
    by=directly(use("law_transfer", U=Z, P=standard, h=lam(z, _tilted)), direction_mgf, at=t),
)
direction_law.conclude(directly(_every, use("normal_characterisation", Y=_against(Z), m=0, v=1)))

_seen, _length = _against(Z, cos(X), sin(X)), lam((x, y), modulus(x, y))
_deviation = _seen - E[_against(z, cos(X), sin(X)), draw]
direction_integrable = lemma(
    "direction_integrable",
    "integrability of a normal point in any direction",
    [is_standard],
    finite(E[_deviation]),
    "Even when the direction depends on the point, its projection is no longer than it is.",
)
_shorter = direction_integrable.have(abs(projection(x, y)) <= modulus(x, y))
_point, _angle = at_outcome(Z), at_outcome(X)
_here = [
    use(direction_mean, a=cos(_angle), b=sin(_angle)),
    use(_shorter, x=first(_point), y=second(_point), phi=_angle),
]
_below = direction_integrable.have(abs(_deviation) <= _length(Z), by=directly(*_here, at=outcome))
direction_integrable.conclude(
    directly(
        use(rayleigh_mean, v=1),
        use("law_transfer", U=Z, P=standard, h=_length),
        use("dominated_integrable", f=_deviation, g=_length(Z), P=BASE),
    )
)


def _is_nearest(u, v, length):
    best, other = (_against(sb.as_term((x, y)), *vector) for vector in ((u, v), (a, b)))
    only = sb.implies(other <= best, equal(a, u) & equal(b, v))
    return equal(u, x / length) & equal(v, y / length) & (best <= other) & only


_own = cos(phase(x, y)), sin(phase(x, y))
direction_nearest = lemma(
    "direction_nearest",
    "the Cauchy–Schwarz inequality in the plane",
    [unit, modulus(x, y) > 0],
    _is_nearest(*_own, modulus(x, y)),
    "A point reaches furthest along its own direction, and along no other.",
)
_polar = [r > 0, equal(r * c, x), equal(r * d, y), equal(c**2 + d**2, 1)]
_excess = direction_nearest.have(
    equal(x * c + y * d - (x * a + y * b), r / 2 * ((a - c) ** 2 + (b - d) ** 2)), given=_polar
)
_general = direction_nearest.have(_is_nearest(c, d, r), given=_polar, by=_excess)
direction_nearest.conclude(directly(polar_form, use(_general, r=modulus(x, y), c=_own[0], d=_own[1])))
