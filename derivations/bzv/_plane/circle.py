"""Noise on an angle that either does nothing or makes it uniform."""

import symbolic_bounds as sb
from symbolic_bounds import (
    REAL,
    E,
    cos,
    drawn,
    equal,
    finite,
    forall,
    independent,
    integral,
    lam,
    law,
    pi,
    space,
    use,
    wrapped,
)

from .angles import angle_reduced, integral_turn
from .notation import BASE, TURN, ZERO, around, at_outcome, directly, lemma, outcome, same, uniform_law

A = space("A")
a, b, w, x, y, phi, epsilon = sb.reals("a b w x y phi epsilon")
g, f, z = sb.function("g"), sb.function("f", REAL, A), sb.point("z", A)
X, B, U, Z = sb.random("X"), sb.random("B"), sb.random("U"), sb.random("Z", A)
share, test = [0 <= epsilon, epsilon <= 1], forall(x, (0 <= g(x)) & (g(x) <= 1))
noise, coin, wheel = (1 - B) * U, sb.bernoulli(B, epsilon).args[1], uniform_law(-pi, pi)
noisy = [*share, equal(law(B), coin), equal(law(U), wheel)]


def smoothed(function, angle):
    return epsilon * function(wrapped(angle)) + (1 - epsilon) * (around(function(phi)) / TURN)


circle_bounded = lemma(
    "circle_bounded",
    "integrability of a bounded function",
    [test],
    finite(around(g(phi))) & (around(g(phi)) >= 0),
    "Its graph lies in a rectangle.",
)
circle_bounded.conclude(
    directly(use("integral_dominated", f=g, g=lam(x, 1), a=0, b=TURN), use("integral_nonnegative", f=g, a=0, b=TURN))
)

_rolled = g(wrapped(x + w))
circle_uniform = lemma(
    "circle_uniform",
    "a uniform turn",
    [test],
    equal(E[_rolled, drawn(x, wheel)], around(g(phi)) / TURN),
    "Wherever it starts, the angle ends up uniform.",
    extended=True,
)
_signs = circle_uniform.have(forall(x, g(x) >= 0))
_turn = circle_uniform.have(
    equal(integral(_rolled, (x, -pi, pi)), around(g(phi))),
    by=directly(_signs, circle_bounded, use(integral_turn, a=-pi, b=pi, c=w)),
)
_height = 1 / (pi - -pi)
circle_uniform.have(
    same(integral(_rolled * _height, (x, -pi, pi)), integral(_height * _rolled, (x, -pi, pi))),
    by=directly(at=x),
)
_ends = {"f": lam(x, _rolled), "a": -pi, "b": pi}
circle_uniform.conclude(
    directly(circle_bounded, use("uniform_density", **_ends), use("integral_scale", c=_height, **_ends))
)

_tossed = lam(b, lam(y, g(wrapped((1 - b) * y + w))))
circle_noise = lemma(
    "circle_noise",
    "averaging over the noise",
    [*noisy, independent(B, U), test],
    equal(E[g(wrapped(noise + w))], smoothed(g, w)),
    "With probability ε the angle stays, and otherwise it is uniform.",
)
_sides = [
    circle_noise.have(same(E[_tossed(1, U)], E[g(wrapped(w))]), by=directly(at=outcome)),
    circle_noise.have(same(E[_tossed(0, U)], E[g(wrapped(U + w))]), by=directly(at=outcome)),
]
_values = [
    circle_noise.have(
        equal(E[_tossed(1, U)], g(wrapped(w))),
        by=directly(_sides[0], use("expectation_constant", c=g(wrapped(w)), P=BASE)),
    ),
    circle_noise.have(
        equal(E[_tossed(0, U)], around(g(phi)) / TURN),
        by=directly(_sides[1], circle_uniform, use("law_transfer", U=U, P=wheel, h=lam(x, _rolled))),
    ),
]
circle_noise.conclude(
    directly(
        circle_bounded,
        use("frozen_variable", U=B, V=U, f=_tossed),
        use("bernoulli_masses", p=epsilon, f=lam(b, E[_tossed(b, U)])),
    )
)

circle_noise_cosine = lemma(
    "circle_noise_cosine",
    "the mean cosine of the noise",
    [*noisy, independent(B, U)],
    equal(E[cos(noise)], epsilon),
    "The cosine of no turn is one, and that of a uniform turn averages to zero.",
)
_chance = lam(b, lam(y, 1 + cos((1 - b) * y)))
_still = circle_noise_cosine.have(equal(E[_chance(1, U)], 2))
_spinning = circle_noise_cosine.have(equal(E[_chance(0, U)], 1))
_masses = use("bernoulli_masses", p=epsilon, f=lam(b, E[_chance(b, U)]))
circle_noise_cosine.have(
    equal(E[1 + cos(noise)], 1 + epsilon),
    by=directly(_still, _spinning, use("frozen_variable", U=B, V=U, f=_chance), _masses),
)

_stays = sb.indicator(equal(wrapped((1 - b) * y + x), x))
circle_noise_atom = lemma(
    "circle_noise_atom",
    "the atom of the noise",
    [*noisy, 0 <= X, X < TURN],
    sb.Pr(equal(wrapped(noise + X), X)) >= epsilon,
    "Whenever the noise is zero the angle stays.",
)
_within = [0 <= x, x < TURN]
_hit = circle_noise_atom.have(
    equal(wrapped((1 - b) * y + x), x),
    given=[*_within, equal(b, 1)],
    by=directly(use(angle_reduced, x=(1 - b) * y + x, y=x, k=0)),
)
_pointwise = circle_noise_atom.have(
    b <= _stays, given=[*_within, equal(b, 0) | equal(b, 1)], by=[use("cases", on=equal(b, 1)), _hit]
)
_there = {name: at_outcome(value) for name, value in zip("byx", (B, U, X), strict=True)}
_surely = circle_noise_atom.have(
    B <= sb.indicator(equal(wrapped(noise + X), X)), by=directly(use(_pointwise, **_there), at=outcome)
)
circle_noise_atom.chain(epsilon).eq(E[B]).le(circle_noise_atom.claim.args[0], by=_surely)

_section = lam(x, f(x, z))
_moved = lam((w, z), lam((b, y), f(wrapped((1 - b) * y + w), z)))
_averaged = lam((w, z), smoothed(_section, w))
circle_noise_joint = lemma(
    "circle_noise_joint",
    "averaging over independent noise",
    [*noisy, independent((X, Z), B, U), forall((x, z), (0 <= f(x, z)) & (f(x, z) <= 1))],
    equal(E[f(wrapped(noise + X), Z)], E[_averaged((X, Z))])
    & forall((w, z), finite(_averaged((w, z))))
    & forall((w, z), _averaged((w, z)) >= 0),
    "The angle, and whatever goes with it, can be held fixed.",
)
_pair = drawn((w, z), law(X, Z))
_frozen = E[E[_moved((w, z), (B, U))], _pair]
circle_noise_joint.have(
    equal(E[f(wrapped(noise + X), Z)], _frozen), by=directly(use("frozen_variable", U=(X, Z), V=(B, U), f=_moved))
)
circle_noise_joint.have(
    same(_frozen, E[_averaged((w, z)), _pair]), by=directly(use(circle_noise, g=_section), at=(w, z))
)
for _range in (circle_noise_joint.claim.args[0].args[1], circle_noise_joint.claim.args[1]):
    circle_noise_joint.have(_range, by=directly(use(circle_bounded, g=_section), at=w, then=z))
circle_noise_joint.conclude(directly(use("pushforward", h=_averaged, T=(X, Z), P=BASE)))

u = sb.function("p")
circle_mixture = lemma(
    "circle_mixture",
    "the density of an angle under noise",
    [*share, test, forall(x, u(x) >= 0), finite(around(u(phi)))],
    equal(
        around(smoothed(g, phi) * u(phi)),
        around(g(phi) * (epsilon * u(phi) + (1 - epsilon) / TURN * around(u(phi)))),
    ),
    "A share ε of the mass stays in place, and the rest is spread evenly.",
    extended=True,
)
_product = circle_mixture.have(
    finite(around(g(phi) * u(phi))), by=directly(use("integral_dominated", f=lam(x, g(x) * u(x)), g=u, a=0, b=TURN))
)
_known = circle_mixture.have(circle_bounded.claim, by=directly(circle_bounded))
_level = (1 - epsilon) * (around(g(phi)) / TURN)
_plain = around(epsilon * (g(phi) * u(phi)) + _level * u(phi))
circle_mixture.have(
    same(circle_mixture.claim.args[0], _plain), by=directly(_known, use(angle_reduced, x=phi, y=phi, k=0), at=phi)
)
_value = epsilon * around(g(phi) * u(phi)) + _level * around(u(phi))
circle_mixture.have(equal(_plain, _value), by=[_product, _known])
circle_mixture.have(equal(circle_mixture.claim.args[1], _value), by=[_product, _known])

uniform_angle = uniform_law(0, TURN)
even_height = 1 / (TURN - 0)
circle_noise_uniform = lemma(
    "circle_noise_uniform",
    "the invariance of a uniform angle under noise",
    [*noisy, independent(X, B, U), equal(law(X), uniform_angle), test],
    equal(E[g(wrapped(noise + X))], E[g(x), drawn(x, uniform_angle)]),
    "Whether the angle stays or is drawn afresh, it is uniform.",
)
whole_turn = {"a": ZERO, "b": TURN}
_constant = use("integral_constant", c=even_height, **whole_turn)
_mixed = around(g(phi) * (epsilon * even_height + (1 - epsilon) / TURN * around(even_height)))
_raised = circle_noise_uniform.have(forall(x, smoothed(g, x) >= 0), by=directly(circle_bounded, at=x))
circle_noise_uniform.have(same(_mixed, around(g(phi) * even_height)), by=directly(_constant, at=phi))
circle_noise_uniform.conclude(
    directly(
        _constant,
        use(circle_noise_joint, Z=X, f=lam(x, lam(y, g(x)))),
        use("law_transfer", U=X, P=uniform_angle, h=lam(x, smoothed(g, x))),
        use("uniform_density", f=lam(x, smoothed(g, x)), **whole_turn),
        use(circle_mixture, p=lam(x, even_height)),
        use("uniform_density", f=g, **whole_turn),
    )
)

_spike = lam(x, sb.indicator(equal(x, y)))
uniform_atomless = lemma(
    "uniform_atomless",
    "the absence of atoms in a uniform law",
    [a < b, sb.uniform(X, a, b)],
    forall(y, equal(sb.Pr(equal(X, y)), 0)),
    "A point has no length.",
)
_weighted, (c, d) = _spike(x) * (1 / (b - a)), sb.reals("c d")
_area, _inside = integral(_weighted, (x, c, d)), (a < y) & (y < b)
_missed = [c <= d, (y <= c) | (d <= y)]
_flat = uniform_atomless.have(
    equal(_area, integral(0, (x, c, d))),
    given=_missed,
    by=directly(use("integral_constant", c=0, a=c, b=d), at=x),
)
_empty = uniform_atomless.have(
    equal(_area, 0), given=_missed, by=directly(_flat, use("integral_constant", c=0, a=c, b=d))
)
_none = equal(integral(_weighted, (x, a, b)), 0)
_cut = use("integral_split", f=lam(x, _weighted), a=a, b=b, c=y)
_cases = [
    uniform_atomless.have(_none, given=_inside, by=directly(use(_empty, c=a, d=y), use(_empty, c=y, d=b), _cut)),
    uniform_atomless.have(_none, given=~_inside, by=directly(use(_empty, c=a, d=b))),
]
_either = uniform_atomless.have(_none, by=[use("cases", on=_inside), *_cases])
_moved_there = use("law_transfer", U=X, P=uniform_law(a, b), h=_spike)
uniform_atomless.conclude(directly(_either, _moved_there, use("uniform_density", f=_spike), at=y))
