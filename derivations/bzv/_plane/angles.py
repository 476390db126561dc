"""Sums of angles, the polar form of a point, and integrals over a full turn."""

import symbolic_bounds as sb
from symbolic_bounds import REAL, atan, cos, equal, finite, forall, integral, lam, phase, pi, sin, sqrt, use, wrapped

from .notation import TURN, around, directly, lemma, modulus, same

a, b, c, r, t, x, y, phi = sb.reals("a b c r t x y phi")
k, g, u = sb.integer("k"), sb.function("g"), sb.function("u", REAL, REAL)


angle_sum = lemma(
    "angle_sum",
    "the addition formulas",
    [],
    equal(cos(x + y), cos(x) * cos(y) - sin(x) * sin(y)) & equal(sin(x + y), sin(x) * cos(y) + cos(x) * sin(y)),
    "The right sides do not move when one angle gains what the other loses.",
)
_cosine = angle_sum.have(equal(cos(x) * cos(c - x) - sin(x) * sin(c - x), cos(c)))
angle_sum.have(angle_sum.claim.args[0], by=use(_cosine, x=x, c=x + y))
angle_sum.have(angle_sum.claim.args[1], by=use(_cosine, x=x, c=x + y - pi / 2))

angle_period = lemma(
    "angle_period",
    "the period of cos and sin",
    [],
    equal(cos(x + TURN * k), cos(x)) & equal(sin(x + TURN * k), sin(x)),
    "Whole turns change nothing.",
)
_forwards = angle_period.have(equal(cos(x + TURN * k), cos(x)), given=k >= 0, by=use("induction", on=k))
_backwards = angle_period.have(equal(cos(x + TURN * k), cos(x)), given=k < 0, by=use(_forwards, x=-x, k=-k))
_either = angle_period.have(equal(cos(x + TURN * k), cos(x)), by=[use("cases", on=k >= 0), _forwards, _backwards])
angle_period.have(equal(sin(x + TURN * k), sin(x)), by=use(_either, x=x - pi / 2, k=k))

angle_wrapped = lemma(
    "angle_wrapped",
    "the period of cos and sin",
    [],
    equal(cos(wrapped(x)), cos(x)) & equal(sin(wrapped(x)), sin(x)),
    "Reducing an angle takes off whole turns.",
)
angle_wrapped.conclude(directly(use(angle_period, x=x, k=-sb.floor(x / TURN))))

half_angle = lemma(
    "half_angle",
    "the tangent of half an angle",
    [],
    equal(cos(2 * atan(t)), (1 - t**2) / (1 + t**2)) & equal(sin(2 * atan(t)), 2 * t / (1 + t**2)),
    "A line of slope t through (-1, 0) meets the unit circle again at this point.",
)
_sides = [
    half_angle.have(equal((cos(atan(t)) + t * sin(atan(t))) / sqrt(1 + t**2), 1)),
    half_angle.have(equal((sin(atan(t)) - t * cos(atan(t))) / sqrt(1 + t**2), 0)),
]
_slope = half_angle.have(equal(sin(atan(t)), t * cos(atan(t))), by=_sides[1])
half_angle.conclude(use(angle_sum, x=atan(t), y=atan(t)))

_length, _angle = modulus(x, y), phase(x, y)
polar_form = lemma(
    "polar_form",
    "the polar form of a point",
    [],
    equal(_length * cos(_angle), x) & equal(_length * sin(_angle), y) & (0 <= _angle) & (_angle < TURN),
    "A point is its distance from the origin times the unit vector at its angle.",
)
_off_ray, _turned = x < _length, pi - 2 * atan(y / (r - x))
_on_circle = [x < r, equal(r**2, x**2 + y**2)]
_general = polar_form.have(
    equal(r * cos(_turned), x) & equal(r * sin(_turned), y), given=_on_circle, by=use(half_angle, t=y / (r - x))
)
_cases = [
    polar_form.have(polar_form.claim, given=_off_ray, by=use(_general, r=_length)),
    polar_form.have(polar_form.claim, given=~_off_ray),
]
polar_form.conclude([use("cases", on=_off_ray), *_cases])

_inside = [0 < phi, phi < TURN]
polar_angle = lemma(
    "polar_angle",
    "the angle of a point in polar form",
    [r > 0, *_inside],
    equal(phase(r * cos(phi), r * sin(phi)), phi),
    "Within one turn, different angles give different points.",
)
_below = polar_angle.have(cos(x) < 1, given=[0 < x, x < TURN], by=use(angle_sum, x=x / 2, y=x / 2))
_gap = pi - 2 * atan(sin(x) / (1 - cos(x))) - x
_positive = polar_angle.have(forall(x, cos(x) < 1, where=[0 < x, x < TURN]), by=_below)
_half = polar_angle.have(
    equal(pi - 2 * atan(sin(phi) / (1 - cos(phi))), phi),
    by=[_positive, use("fundamental_theorem", F=lam(x, _gap), f=lam(x, 0), s=pi, t=phi)],
)
_radius = polar_angle.have(equal(modulus(r * cos(phi), r * sin(phi)), r))


def _over(body, start, end):
    return integral(body, (x, start, end))


integral_shift = lemma(
    "integral_shift",
    "shifting an integral",
    [a <= b, equal(r, a + c), equal(t, b + c), finite(_over(g(x), r, t))],
    equal(_over(g(x + c), a, b), _over(g(x), r, t)),
    "Sliding a graph sideways keeps its area.",
    extended=True,
)
for _case in (a < b, equal(a, b)):
    integral_shift.have(integral_shift.claim, given=_case)
integral_shift.conclude(use("cases", on=a < b))

angle_reduced = lemma(
    "angle_reduced",
    "reducing an angle modulo 2π",
    [equal(y, x - TURN * k), 0 <= y, y < TURN],
    equal(wrapped(x), y),
    "Only one number of whole turns brings an angle into the first.",
)
_turns = sb.floor(x / TURN)
_near = angle_reduced.have((k <= x / TURN) & (x / TURN < k + 1))
_floor = angle_reduced.have(equal(sb.floor(t), k), given=[k <= t, t < k + 1])
angle_reduced.have(equal(_turns, k), by=[use(_floor, t=x / TURN), _near])

_whole, _rolled = around(g(phi)), g(wrapped(x + c))
integral_turn = lemma(
    "integral_turn",
    "integrating over a full turn",
    [equal(b, a + TURN), forall(x, g(x) >= 0), finite(_whole)],
    equal(_over(_rolled, a, b), _whole),
    "Wherever a turn starts, it passes each angle once.",
)
_start = [equal(t, a + c - TURN * k), 0 <= t, t < TURN]
_cut = integral_turn.have(
    equal(_whole, _over(g(x), 0, t) + _over(g(x), t, TURN)),
    given=_start,
    by=use("integral_split", f=g, a=0, b=TURN, c=t),
)
_pieces = []
for _turns, _ends, _image in ((k, (a, b - t), (t, TURN)), (k + 1, (b - t, b), (0, t))):
    _slid = _over(g(x + (c - TURN * _turns)), *_ends)
    _values = dict(zip("abrt", (*_ends, *_image), strict=True))
    _moved = integral_turn.have(
        equal(_slid, _over(g(x), *_image)),
        given=_start,
        by=[use(integral_shift, g=g, c=c - TURN * _turns, **_values), _cut],
    )
    _reduction = use(angle_reduced, x=x + c, y=x + (c - TURN * _turns), k=_turns)
    _pieces += [
        _moved,
        integral_turn.have(
            equal(_over(_rolled, *_ends), _slid), given=_start, by=directly(_cut, _moved, _reduction, at=x)
        ),
    ]
_joined = integral_turn.have(
    integral_turn.claim, given=_start, by=[use("integral_split", f=lam(x, _rolled), a=a, b=b, c=b - t), _cut, *_pieces]
)
integral_turn.conclude(use(_joined, t=wrapped(a + c), k=sb.floor((a + c) / TURN)))


def projection(x, y, angle=phi):
    """Of the point (x, y) on the unit vector at an angle."""
    return x * cos(angle) + y * sin(angle)


_ahead = wrapped(phi + _angle)
polar_projection = lemma(
    "polar_projection",
    "the projection on a direction",
    [],
    equal(projection(x, y, _ahead), _length * cos(phi)),
    "It is the length of the point times the cosine of the angle between the two.",
)
_polar = [equal(r * cos(t), x), equal(r * sin(t), y)]
_unwrapped = use(angle_wrapped, x=phi + t)
_any = (
    polar_projection.chain(projection(x, y, wrapped(phi + t)), given=_polar)
    .eq(projection(x, y, phi + t), by=directly(_unwrapped))
    .eq(r * cos(phi), by=use(angle_sum, x=phi, y=t))
    .conclude()
)
polar_projection.conclude(directly(polar_form, use(_any, r=_length, t=_angle)))

polar_length = lemma(
    "polar_length",
    "the projection of a point on its own direction",
    [],
    equal(projection(x, y, _angle), _length),
    "Nothing of the point lies across that direction.",
)
_own = polar_length.have(equal(projection(x, y, t), r), given=_polar)
polar_length.conclude(directly(polar_form, use(_own, r=_length, t=_angle)))

_before, _after = u(phi, projection(x, y)), u(_ahead, _length * cos(phi))
integral_rotation = lemma(
    "integral_rotation",
    "turning the axes",
    [forall((a, b), u(a, b) >= c), finite(around(_before))],
    equal(around(_before), around(_after)),
    "Angles can be measured from the direction of the point.",
    extended=True,
)
_raised = integral_rotation.have(
    equal(around(_before - c), around(_before) - TURN * c),
    by=directly(
        use("integral_constant", c=-c, a=0, b=TURN),
        use("integral_add", f=lam(phi, _before), g=lam(phi, -c), a=0, b=TURN),
    ),
)
_turn = use(integral_turn, g=lam(phi, _before - c), a=0, b=TURN, c=_angle)
_there = u(_ahead, projection(x, y, _ahead))
_lifted = integral_rotation.chain(around(_before - c)).eq(around(_there - c), by=[_turn, _raised]).conclude()
_seen = integral_rotation.have(same(around(_there - c), around(_after - c)), by=directly(polar_projection, at=phi))
_lowered = integral_rotation.have(
    equal(around(_after - c + c), around(_after - c) + around(c)),
    by=directly(
        _seen,
        _lifted,
        _raised,
        use("integral_constant", c=c, a=0, b=TURN),
        use("integral_add", f=lam(phi, _after - c), g=lam(phi, c), a=0, b=TURN),
    ),
)
integral_rotation.have(same(around(_after), around(_after - c + c)), by=directly(at=phi))
