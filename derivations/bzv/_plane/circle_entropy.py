"""The density of an angle against the uniform one, and the entropy of a normal phase under noise."""

import symbolic_bounds as sb
from symbolic_bounds import REAL, E, cos, drawn, equal, finite, forall, lam, phase_density, use, xlogx

from .angles import integral_rotation, projection
from .circle import (
    A,
    circle_mixture,
    epsilon,
    even_height,
    f,
    g,
    share,
    smoothed,
    test,
    u,
    uniform_angle,
    whole_turn,
    z,
)
from .normal_points import plane_phase_mass, plane_ray
from .notation import PLANE, TURN, VALUE, around, continuous, directly, first, lemma, modulus, same, second

a, b, m, s, v, x, y, phi = sb.reals("a b m s v x y phi")
Q = sb.distribution("Q", A)


_draw = drawn((phi, z), uniform_angle * Q)
_value_at = sb.function("f", REAL, A, to=VALUE)
_mean, _inner = E[_value_at(phi, z), _draw], E[_value_at(phi, z), drawn(phi, uniform_angle)]


def _iterated(name, condition):
    claim = equal(_mean, E[around(_value_at(phi, z) * even_height), drawn(z, Q)])
    theorem = lemma(name, "averaging over a uniform angle", [condition], claim, "The angle is integrated out first.")
    whole, section = lam((phi, z), _value_at(phi, z)), lam(phi, _value_at(phi, z))
    nested = theorem.chain(_mean).eq(E[_inner, drawn(z, Q)], by=directly(use("tonelli", f=whole, P=uniform_angle, Q=Q)))
    sections = [use("integrable_finite", f=lam(z, _inner), P=Q)] * (condition.op == "finite")
    nested.eq(
        claim.args[1], by=directly(nested.conclude(), *sections, use("uniform_density", f=section, a=0, b=TURN), at=z)
    )
    return theorem


circle_average = _iterated("circle_average", forall((phi, z), _value_at(phi, z) >= 0))
circle_average_signed = _iterated("circle_average_signed", finite(_mean))

q = sb.function("p", REAL, A)
circle_reweighted = lemma(
    "circle_reweighted",
    "a density against the uniform angle",
    [forall((phi, z), f(phi, z) >= 0), forall((z, phi), q(phi, z) > 0)],
    equal(E[f(phi, z) * (TURN * q(phi, z)), _draw], E[around(f(phi, z) * q(phi, z)), drawn(z, Q)])
    & equal(E[TURN * q(phi, z), _draw], E[around(q(phi, z)), drawn(z, Q)])
    & forall((phi, z), TURN * q(phi, z) >= 0),
    "Against the uniform law, a density is 2π times what it is against length.",
)
for _part in circle_reweighted.claim.args[0].args:
    _body = _part.args[0].args[0]((phi, z))
    _nested = E[around(_body * even_height), drawn(z, Q)]
    circle_reweighted.have(equal(_part.args[0], _nested), by=directly(use(circle_average, f=lam(phi, lam(z, _body)))))
    circle_reweighted.have(same(_nested, _part.args[1]), by=directly(at=z, then=phi))

_entropy = around(xlogx(u(phi)))
circle_divergence = lemma(
    "circle_divergence",
    "the divergence from the uniform angle",
    [forall(x, u(x) > 0), finite(around(u(phi))), finite(_entropy)],
    equal(around(xlogx(TURN * u(phi)) * even_height), sb.log(TURN) * around(u(phi)) + _entropy),
    "For a density, it is what the entropy lacks of log 2π.",
)
_split = around(sb.log(TURN) * u(phi) + xlogx(u(phi)))
circle_divergence.have(same(circle_divergence.claim.args[0], _split), by=directly(at=phi))
circle_divergence.have(equal(_split, circle_divergence.claim.args[1]))


def _blurred(along, squared):
    return epsilon * phase_density(along, squared, v) + (1 - epsilon) / TURN


_squared, _length = a**2 + b**2, modulus(a, b)
_law = _blurred(projection(a, b), _squared)
circle_phase_positive = lemma(
    "circle_phase_positive",
    "the density of a normal phase under noise",
    [*share, v > 0],
    _blurred(m, s) > 0,
    "It is a mixture of two positive densities.",
)
_between = circle_phase_positive.have(epsilon * x + (1 - epsilon) / TURN > 0, given=x > 0)
circle_phase_positive.conclude(directly(plane_ray, use(_between, x=phase_density(m, s, v))))

circle_phase = lemma(
    "circle_phase",
    "the entropy of a normal phase under noise",
    [*share, v > 0],
    equal(around(_law), 1)
    & finite(around(xlogx(_law)))
    & equal(around(xlogx(_law)), around(xlogx(_blurred(_length * cos(phi), _length**2)))),
    "The density is continuous, and turning the mean only slides it round the circle.",
    extended=True,
)
_pure = phase_density(projection(a, b), _squared, v)
_scaled, _even = lam(phi, epsilon * _pure), (1 - epsilon) / TURN
circle_phase.have(
    equal(around(_law), 1),
    by=directly(
        plane_phase_mass,
        use("integral_scale", f=lam(phi, _pure), c=epsilon, **whole_turn),
        use("integral_constant", c=_even, **whole_turn),
        use("integral_add", f=_scaled, g=lam(phi, _even), **whole_turn),
    ),
)
_signs = circle_phase.have(
    forall(phi, _law > 0), by=directly(use(circle_phase_positive, m=projection(a, b), s=_squared), at=phi)
)
_continuous = circle_phase.have(continuous(lam(phi, xlogx(_law)), 0, TURN), by=_signs)
_finite = circle_phase.have(
    finite(around(xlogx(_law))),
    by=directly(_continuous, use("integral_continuous", f=lam(phi, xlogx(_law)), s=0, t=TURN)),
)
_floor = circle_phase.have(xlogx(x) >= -1, given=x > 0)
_height = lam(x, lam(m, xlogx(_blurred(m, _squared))))
_above = circle_phase.have(
    forall((x, m), _height(x, m) >= -1),
    by=directly(use(circle_phase_positive, s=_squared), use(_floor, x=_blurred(m, _squared)), at=y, then=m),
)
_real = circle_phase.have(
    forall((x, m), finite(_height(x, m))), by=directly(use(circle_phase_positive, s=_squared), at=y, then=m)
)
_turned = around(xlogx(_blurred(_length * cos(phi), _squared)))
circle_phase.have(
    equal(around(xlogx(_law)), _turned),
    by=directly(_above, _real, _finite, use(integral_rotation, u=_height, x=a, y=b, c=-1)),
)
_root = circle_phase.have(equal(_length**2, _squared))
circle_phase.have(same(circle_phase.claim.args[1].args[1], _turned), by=directly(_root))

_on_axis = _blurred(a * cos(phi), s)
circle_phase_radial = lemma(
    "circle_phase_radial",
    "the entropy of a normal phase under noise",
    [*share, v > 0],
    finite(around(xlogx(_on_axis))),
    "The density is continuous.",
)
_signs = circle_phase_radial.have(
    forall(phi, _on_axis > 0), by=directly(use(circle_phase_positive, m=a * cos(phi)), at=phi)
)
_continuous = circle_phase_radial.have(continuous(lam(phi, xlogx(_on_axis)), 0, TURN), by=_signs)
circle_phase_radial.conclude(
    directly(_continuous, use("integral_continuous", f=lam(phi, xlogx(_on_axis)), s=0, t=TURN))
)

circle_phase_mixture = lemma(
    "circle_phase_mixture",
    "the density of a normal phase under noise",
    [*share, v > 0, test],
    equal(around(smoothed(g, phi) * _pure), around(g(phi) * _law)),
    "A share ε of the mass stays in place, and the rest is spread evenly.",
    extended=True,
)
_signs = circle_phase_mixture.have(
    forall(phi, _pure >= 0), by=directly(use(plane_ray, m=projection(a, b), s=_squared), at=phi)
)
_weighed = around(g(phi) * (epsilon * _pure + (1 - epsilon) / TURN * around(_pure)))
circle_phase_mixture.have(same(_weighed, around(g(phi) * _law)), by=directly(plane_phase_mass, at=phi))
circle_phase_mixture.conclude(directly(_signs, plane_phase_mass, use(circle_mixture, p=lam(phi, _pure))))

R, point = sb.distribution("Q", PLANE), sb.point("z", PLANE)
_at = {"a": first(point), "b": second(point)}
_given = _blurred(projection(*_at.values()), _at["a"] ** 2 + _at["b"] ** 2)
_regular, _shape = use(circle_phase, **_at), {"m": projection(*_at.values()), "s": _at["a"] ** 2 + _at["b"] ** 2}


def _over_means(body):
    return E[body, drawn(point, R)]


circle_phase_family = lemma(
    "circle_phase_family",
    "the density of a normal phase with a random mean",
    [*share, v > 0],
    forall((point, phi), _given > 0) & equal(_over_means(around(_given)), 1),
    "It is a positive density for each value of the mean.",
)
circle_phase_family.have(
    circle_phase_family.claim.args[0], by=directly(use(circle_phase_positive, **_shape), at=point, then=phi)
)
circle_phase_family.have(
    circle_phase_family.claim.args[1], by=directly(use("expectation_constant", c=1, P=R), _regular, at=point)
)

_relative = lam(phi, lam(point, xlogx(TURN * _given)))
_divergence = E[_relative(phi, point), drawn((phi, point), uniform_angle * R)]
_entropies = _over_means(-around(xlogx(_given)))
_radial = lam(a, -around(xlogx(_blurred(a * cos(phi), a**2))))
circle_phase_divergence = lemma(
    "circle_phase_divergence",
    "the divergence of a normal phase from the uniform angle",
    [*share, v > 0, finite(_divergence)],
    equal(_divergence, sb.log(TURN) - _entropies)
    & equal(_entropies, _over_means(_radial(modulus(*_at.values()))))
    & finite(_entropies)
    & forall(a, finite(_radial(a))),
    "It is what the mean entropy lacks of log 2π, and that entropy depends on the length of the mean alone.",
)
_signs = circle_phase_divergence.have(
    forall(phi, _given > 0), by=directly(use(circle_phase_positive, **_shape), at=phi)
)
_raised = circle_phase_divergence.have(
    equal(_divergence, _over_means(sb.log(TURN) + around(xlogx(_given)))),
    by=directly(
        use(circle_average_signed, f=_relative, Q=R),
        _signs,
        _regular,
        use(circle_divergence, p=lam(phi, _given)),
        at=point,
    ),
)
_linear = use("constant_less_mean", c=sb.log(TURN), h=lam(point, around(xlogx(_given))), P=R)
circle_phase_divergence.have(
    circle_phase_divergence.claim.args[0].args[0].args[1], by=directly(_raised, _linear, _regular, at=point)
)
circle_phase_divergence.have(circle_phase_divergence.claim.args[1], by=directly(use(circle_phase_radial, s=a**2), at=a))
circle_phase_divergence.conclude(directly(_raised, _linear))
