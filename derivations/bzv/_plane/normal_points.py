"""A normal point in the plane: its law, its distance from the origin and its phase."""

import symbolic_bounds as sb
from symbolic_bounds import (
    E,
    cos,
    drawn,
    equal,
    exp,
    finite,
    forall,
    independent,
    inner,
    integral,
    lam,
    law,
    normal_point,
    oo,
    phase,
    phase_density,
    pi,
    sin,
    sqrt,
    squared_norm,
    use,
    wrapped,
)

from .angles import integral_rotation, polar_angle, projection
from .notation import BASE, TURN, ZERO, around, directly, lemma, modulus, normal_law, of_outcome, same, uniform_law

a, b, m, r, s, t, v, x, y, phi = sb.reals("a b m r s t v x y phi")
g, X, Y, k, tilt = sb.function("g"), sb.random("X"), sb.random("Y"), sb.integer("k"), sb.sequence("tau")
anywhere, centred = drawn((x, y), normal_point(a, b, v)), drawn((x, y), normal_point(0, 0, v))


_generating = exp(a * s + b * t + v * (s**2 + t**2) / 2)
plane_mgf = lemma(
    "plane_mgf",
    "the generating function of a normal point",
    [v > 0],
    equal(E[exp(s * x + t * y), anywhere], _generating),
    "It is the product of those of the two coordinates.",
)

_tilted = equal(E[exp(s * X + t * Y)], _generating)
plane_characterisation = lemma(
    "plane_characterisation",
    "uniqueness of generating functions",
    [v > 0, forall((s, t), _tilted)],
    equal(law(X, Y), normal_point(a, b, v)),
    "The centred coordinates are a Gaussian vector of dimension two.",
)
_vector = lam(k, (2 - k) * (X - a) + (k - 1) * (Y - b))
_at = plane_characterisation.have(_tilted)
_product = plane_characterisation.have(
    equal(inner(tilt, _vector, 2), tilt[1] * X + tilt[2] * Y - a * tilt[1] - b * tilt[2])
)
_mgf = (
    plane_characterisation.chain(E[exp(inner(tilt, _vector, 2))])
    .eq(E[exp(-a * tilt[1] - b * tilt[2]) * exp(tilt[1] * X + tilt[2] * Y)], by=_product)
    .eq(
        exp(v * (tilt[1] ** 2 + tilt[2] ** 2) / 2),
        by=directly(
            use(_at, s=tilt[1], t=tilt[2]),
            use(
                "linearity_scale",
                f=of_outcome(exp(tilt[1] * X + tilt[2] * Y)),
                c=exp(-a * tilt[1] - b * tilt[2]),
                P=BASE,
            ),
        ),
    )
    .eq(exp(v * squared_norm(tilt, 2) / 2))
    .conclude()
)
_every = plane_characterisation.have(forall(tilt, _mgf.claim), by=_mgf)
_power = plane_characterisation.have(
    equal(law(_vector[1:2]), normal_law(0, v) ** 2),
    by=[use("gaussian_characterisation", X=_vector, d=2, v=v), _every],
)
_iid = plane_characterisation.have(
    sb.iid(_vector, 2), by=[use("entries_of_power", S=_vector, n=2, P=normal_law(0, v)), _power]
)
_entries = plane_characterisation.have(
    independent(_vector[1], _vector[2]), by=[use("entries_independent", S=_vector, n=2, i=1, j=2), _iid]
)
_same = [plane_characterisation.have(equal(X, _vector[1] + a)), plane_characterisation.have(equal(Y, _vector[2] + b))]
_apart = plane_characterisation.have(independent(X, Y), by=[_entries, *_same])
for _value, _mean, _tilts in ((X, a, (x, 0)), (Y, b, (0, x))):
    _one = plane_characterisation.have(
        equal(E[exp(x * _value)], exp(_mean * x + v * x**2 / 2)), by=use(_at, s=_tilts[0], t=_tilts[1])
    )
    plane_characterisation.have(
        sb.normal(_value, _mean, v), by=[use("normal_characterisation", Y=_value, m=_mean, v=v), _one]
    )
plane_characterisation.conclude(use("independence_law", U=X, V=Y))


def _on_ray(along, squared):
    return r * exp(-(r**2 - 2 * r * along + squared) / (2 * v)) / (TURN * v)


def _weight(a, b):
    """The density of a normal point in polar coordinates."""
    return r * exp(-((r * cos(phi) - a) ** 2 + (r * sin(phi) - b) ** 2) / (2 * v)) / (2 * pi * v)


def _outwards(body):
    return integral(body, (r, 0, oo))


plane_ray = lemma(
    "plane_ray",
    "the normal mass along a ray",
    [v > 0],
    equal(_outwards(_on_ray(m, s)), phase_density(m, s, v)) & (phase_density(m, s, v) > 0),
    "Completing the square in r leaves an elementary integral and a normal tail.",
)
plane_ray.have(plane_ray.claim.args[0])
plane_ray.have(_outwards(_on_ray(m, s)) > 0, by=use("integral_positive", f=lam(r, _on_ray(m, s)), a=0, b=oo))

_along, _squared = projection(a, b), a**2 + b**2
_density, _tested = phase_density(_along, _squared, v), g(phase(x, y))
plane_phase = lemma(
    "plane_phase",
    "the density of the phase of a normal point",
    [v > 0, forall(x, g(x) >= 0)],
    equal(E[_tested, anywhere], around(g(phi) * _density)),
    "In polar coordinates, the distance is integrated out.",
    extended=True,
)
_polar, _plain = (
    _outwards(g(phase(r * cos(phi), r * sin(phi))) * _weight(a, b)),
    _outwards(g(phi) * _on_ray(_along, _squared)),
)
_square = plane_phase.have(equal((r * cos(phi) - a) ** 2 + (r * sin(phi) - b) ** 2, r**2 - 2 * r * _along + _squared))
_signs = plane_phase.have(forall((x, y), _tested >= 0))
_scale = use("integral_scale", f=lam(r, _on_ray(_along, _squared)), c=g(phi), a=0, b=oo)
(
    plane_phase.chain(E[_tested, anywhere]).eq(
        around(_polar), by=directly(_signs, use("polar_coordinates", f=lam((x, y), _tested)))
    )
)
plane_phase.have(same(around(_polar), around(_plain)), by=directly(polar_angle, _square, at=phi, then=r))
plane_phase.have(
    same(around(_plain), around(g(phi) * _density)),
    by=directly(use(plane_ray, m=_along, s=_squared), _scale, at=phi),
)

_radial = g(modulus(x, y))
_rayleigh = g(r) * (r / v * exp(-(r**2) / (2 * v)))
rayleigh_density = lemma(
    "rayleigh_density",
    "the Rayleigh law of the distance",
    [v > 0, forall((x, y), _radial >= 0) | finite(E[_radial, centred])],
    equal(E[_radial, centred], _outwards(_rayleigh)),
    "In polar coordinates, the angle is integrated out.",
)
_circle = g(modulus(r * cos(phi), r * sin(phi))) * _weight(ZERO, ZERO)
_length = rayleigh_density.have(equal(modulus(r * cos(phi), r * sin(phi)), r), given=r > 0)
_squares = rayleigh_density.have(equal((r * cos(phi) - 0) ** 2 + (r * sin(phi) - 0) ** 2, r**2))
_flat = _outwards(around(_rayleigh / TURN))
rayleigh_density.have(same(_outwards(around(_circle)), _flat), by=directly(_length, _squares, at=r, then=phi))
rayleigh_density.have(
    same(_flat, _outwards(_rayleigh)),
    by=directly(use("integral_constant", c=_rayleigh / TURN, a=0, b=TURN), at=r),
)
rayleigh_density.have(
    equal(E[_radial, centred], _outwards(around(_circle))),
    by=directly(use("polar_coordinates_swapped", f=lam((x, y), _radial), a=0, b=0)),
)

rayleigh_mean = lemma(
    "rayleigh_mean",
    "the mean of the Rayleigh law",
    [v > 0],
    equal(E[modulus(x, y), centred], sqrt(pi * v / 2)),
    "Against the density r·exp(-r²/2), the distance r has half a Gaussian second moment.",
)
_signs = rayleigh_mean.have(forall((x, y), modulus(x, y) >= 0))
(
    rayleigh_mean.chain(E[modulus(x, y), centred])
    .eq(_outwards(r * (r / v * exp(-(r**2) / (2 * v)))), by=directly(_signs, use(rayleigh_density, g=lam(x, x))))
    .eq(sqrt(pi * v / 2))
)

_flat_law = drawn(x, uniform_law(0, TURN))
plane_phase_centred = lemma(
    "plane_phase_centred",
    "the rotation invariance of a centred normal point",
    [v > 0, forall(x, g(x) >= 0)],
    equal(E[_tested, centred], E[g(x), _flat_law]),
    "The density of the point does not depend on its angle, so its phase is uniform.",
    extended=True,
)
_even = phase_density(projection(ZERO, ZERO), ZERO**2 + ZERO**2, v)
plane_phase_centred.have(same(around(g(phi) * _even), around(g(phi) * (1 / (TURN - 0)))), by=directly(at=phi))
plane_phase_centred.conclude(directly(use(plane_phase, a=0, b=0), use("uniform_density", f=g, a=0, b=TURN)))

plane_phase_mass = lemma(
    "plane_phase_mass",
    "the total mass of the phase",
    [v > 0],
    equal(around(_density), 1),
    "Every point has some angle.",
    extended=True,
)
plane_phase_mass.have(same(around(1 * _density), around(_density)), by=directly(at=phi))
_total = use("expectation_constant", c=1, P=normal_point(a, b, v))
plane_phase_mass.conclude(directly(_total, use(plane_phase, g=lam(x, 1))))

_turned, _level = phase(a, b), modulus(a, b)
_on_axis = phase_density(projection(_level, ZERO), _level**2 + ZERO**2, v)
_ahead = g(wrapped(phi + _turned))
plane_rotation = lemma(
    "plane_rotation",
    "rotation invariance",
    [v > 0, forall(x, (0 <= g(x)) & (g(x) <= 1))],
    equal(E[_tested, anywhere], E[g(wrapped(phase(x, y) + _turned)), drawn((x, y), normal_point(_level, 0, v))]),
    "Turning the mean about the origin turns the whole law with it.",
    extended=True,
)
_signs = plane_rotation.have(forall(x, g(x) >= 0))
_weighted = lam(x, lam(m, g(x) * phase_density(m, _squared, v)))
_positive = plane_rotation.have(
    forall((x, m), _weighted(x, m) >= 0), by=directly(use(plane_ray, s=_squared), at=x, then=m)
)
_below = plane_rotation.have(
    forall(phi, abs(g(phi) * _density) <= _density, where=[0 < phi, phi < TURN]),
    by=directly(use(plane_ray, m=_along, s=_squared), at=phi),
)
_bounded = use("integral_dominated", f=lam(phi, g(phi) * _density), g=lam(phi, _density), a=0, b=TURN)
_turn = use(integral_rotation, u=_weighted, x=a, y=b, c=0)
_aligned = around(_weighted(wrapped(phi + _turned), _level * cos(phi)))
plane_rotation.have(
    equal(E[_tested, anywhere], _aligned),
    by=directly(_signs, _positive, _below, plane_phase_mass, _bounded, _turn, plane_phase),
)
plane_rotation.have(same(_aligned, around(_ahead * _on_axis)), by=directly(at=phi))
plane_rotation.conclude(directly(use(plane_phase, g=lam(phi, _ahead), a=_level, b=0)))

_linear, _envelope = s * x + t * y, (abs(s) + abs(t)) * modulus(x, y)
plane_mean = lemma(
    "plane_mean",
    "the mean of a centred normal point",
    [v > 0],
    equal(E[_linear, centred], 0),
    "Each coordinate averages to zero.",
)
_origin = normal_point(0, 0, v)
_sizes = plane_mean.have((abs(x) <= modulus(x, y)) & (abs(y) <= modulus(x, y)))
_small = plane_mean.have(abs(_linear) <= (abs(s) + abs(t)) * r, given=[abs(x) <= r, abs(y) <= r])
_below = plane_mean.have(
    sb.almost_surely(abs(_linear) <= _envelope, centred), by=directly(_sizes, use(_small, r=modulus(x, y)), at=(x, y))
)
_exists = plane_mean.have(
    finite(E[_linear, centred]),
    by=directly(
        rayleigh_mean,
        use("linearity_scale", c=abs(s) + abs(t), f=lam((x, y), modulus(x, y)), P=_origin),
        _below,
        use("dominated_integrable", f=lam((x, y), _linear), g=lam((x, y), _envelope), P=_origin),
    ),
)
_line = normal_law(0, v)
_inner = plane_mean.have(equal(E[_linear, drawn(x, _line)], t * y))
(
    plane_mean.chain(E[_linear, centred])
    .eq(
        E[E[_linear, drawn(x, _line)], drawn(y, _line)],
        by=directly(_exists, use("tonelli", f=lam((x, y), _linear), P=_line, Q=_line)),
    )
    .eq(E[t * y, drawn(y, _line)], by=directly(_inner, at=y))
    .eq(0)
)
