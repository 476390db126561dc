"""Noise on an angle that either does nothing or makes it uniform, and the entropy of a phase under it."""

from ..authoring.theorems import use
from ..kernel.axioms.declaring import KALLENBERG
from ..language import notation as n
from ..language.binding import project, substitute
from ..language.notation import E, cos, drawn, equal, finite, forall, independent, integral, lam, law, pi, xlogx
from ..language.plane import PLANE, TURN, modulus, phase_density, wrapped
from ..language.sorts import REAL, VALUE, space
from ..language.terms import BASE, Term, node
from .angles import around, directly, projection
from .declaring import Lemma
from .freezing import outcome

A = space("A")
a, b, m, s, v, w, x, y, phi, epsilon = n.reals("a b m s v w x y phi epsilon")
g, f, z, Q = n.function("g"), n.function("f", REAL, A), n.point("z", A), n.distribution("Q", A)
X, B, U, Z = n.random("X"), n.random("B"), n.random("U"), n.random("Z", A)
share, test = [0 <= epsilon, epsilon <= 1], forall(x, (0 <= g(x)) & (g(x) <= 1))
noise, coin, wheel = (1 - B) * U, node("bernoulli", epsilon), node("uniform", -pi, pi)
noisy = [*share, equal(law(B), coin), equal(law(U), wheel)]


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=KALLENBERG, intuition=intuition)


def _smoothed(function: Term, angle: Term) -> Term:
    return epsilon * function(wrapped(angle)) + (1 - epsilon) * (around(function(phi)) / TURN)


bounded = _lemma(
    "circle_bounded",
    "integrability of a bounded function",
    [test],
    finite(around(g(phi))) & (around(g(phi)) >= 0),
    "Its graph lies in a rectangle.",
)
bounded.conclude(
    directly(use("integral_dominated", f=g, g=lam(x, 1), a=0, b=TURN), use("integral_nonnegative", f=g, a=0, b=TURN))
)

_rolled = g(wrapped(x + w))
spun = _lemma(
    "circle_uniform",
    "a uniform turn",
    [test],
    equal(E[_rolled, drawn(x, wheel)], around(g(phi)) / TURN),
    "Wherever it starts, the angle ends up uniform.",
)
_signs = spun.have(forall(x, g(x) >= 0))
_turn = spun.have(
    equal(integral(_rolled, (x, -pi, pi)), around(g(phi))),
    by=directly(_signs, "circle_bounded", use("integral_turn", a=-pi, b=pi, c=w)),
)
_height = 1 / (pi - -pi)
spun.have(
    node("same", integral(_rolled * _height, (x, -pi, pi)), integral(_height * _rolled, (x, -pi, pi))),
    by=directly(at=x),
)
_ends = {"f": lam(x, _rolled), "a": -pi, "b": pi}
spun.conclude(directly("circle_bounded", use("uniform_density", **_ends), use("integral_scale", c=_height, **_ends)))

_tossed = lam(b, lam(y, g(wrapped((1 - b) * y + w))))
averaged = _lemma(
    "circle_noise",
    "averaging over the noise",
    [*noisy, independent(B, U), test],
    equal(E[g(wrapped(noise + w))], _smoothed(g, w)),
    "With probability ε the angle stays, and otherwise it is uniform.",
)
_sides = [
    averaged.have(node("same", E[_tossed(1, U)], E[g(wrapped(w))]), by=directly(at=outcome)),
    averaged.have(node("same", E[_tossed(0, U)], E[g(wrapped(U + w))]), by=directly(at=outcome)),
]
_values = [
    averaged.have(
        equal(E[_tossed(1, U)], g(wrapped(w))),
        by=directly(_sides[0], use("expectation_constant", c=g(wrapped(w)), P=BASE)),
    ),
    averaged.have(
        equal(E[_tossed(0, U)], around(g(phi)) / TURN),
        by=directly(_sides[1], "circle_uniform", use("law_transfer", U=U, P=wheel, h=lam(x, _rolled))),
    ),
]
averaged.conclude(
    directly(
        "circle_bounded",
        use("frozen_variable", U=B, V=U, f=_tossed),
        use("bernoulli_masses", p=epsilon, f=lam(b, E[_tossed(b, U)])),
    )
)

cosine = _lemma(
    "circle_noise_cosine",
    "the mean cosine of the noise",
    [*noisy, independent(B, U)],
    equal(E[cos(noise)], epsilon),
    "The cosine of no turn is one, and that of a uniform turn averages to zero.",
)
_chance = lam(b, lam(y, 1 + cos((1 - b) * y)))
_still = cosine.have(equal(E[_chance(1, U)], 2))
_spinning = cosine.have(equal(E[_chance(0, U)], 1))
_masses = use("bernoulli_masses", p=epsilon, f=lam(b, E[_chance(b, U)]))
cosine.have(
    equal(E[1 + cos(noise)], 1 + epsilon),
    by=directly(_still, _spinning, use("frozen_variable", U=B, V=U, f=_chance), _masses),
)

_stays = n.indicator(equal(wrapped((1 - b) * y + x), x))
kept = _lemma(
    "circle_noise_atom",
    "the atom of the noise",
    [*noisy, 0 <= X, X < TURN],
    n.Pr(equal(wrapped(noise + X), X)) >= epsilon,
    "Whenever the noise is zero the angle stays.",
)
_within = [0 <= x, x < TURN]
_hit = kept.have(
    equal(wrapped((1 - b) * y + x), x),
    given=[*_within, equal(b, 1)],
    by=directly(use("angle_reduced", x=(1 - b) * y + x, y=x, k=0)),
)
_pointwise = kept.have(
    b <= _stays, given=[*_within, equal(b, 0) | equal(b, 1)], by=[use("cases", on=equal(b, 1)), _hit]
)
_there = {name: lam(n.OMEGA, value)(outcome) for name, value in zip("byx", (B, U, X), strict=True)}
_surely = kept.have(B <= n.indicator(equal(wrapped(noise + X), X)), by=directly(use(_pointwise, **_there), at=outcome))
kept.chain(epsilon).eq(E[B]).le(kept.claim.args[0], by=_surely)

_section = lam(x, f(x, z))
_moved = lam((w, z), lam((b, y), f(wrapped((1 - b) * y + w), z)))
_averaged = lam((w, z), _smoothed(_section, w))
jointly = _lemma(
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
jointly.have(
    equal(E[f(wrapped(noise + X), Z)], _frozen), by=directly(use("frozen_variable", U=(X, Z), V=(B, U), f=_moved))
)
jointly.have(
    node("same", _frozen, E[_averaged((w, z)), _pair]), by=directly(use("circle_noise", g=_section), at=(w, z))
)
for _range in (jointly.claim.args[0].args[1], jointly.claim.args[1]):
    jointly.have(_range, by=directly(use("circle_bounded", g=_section), at=w, then=z))
jointly.conclude(directly(use("pushforward", h=_averaged, T=(X, Z), P=BASE)))

_flat = 1 / TURN
u = n.function("p")
mixture = _lemma(
    "circle_mixture",
    "the density of an angle under noise",
    [*share, test, forall(x, u(x) >= 0), finite(around(u(phi)))],
    equal(
        around(_smoothed(g, phi) * u(phi)),
        around(g(phi) * (epsilon * u(phi) + (1 - epsilon) / TURN * around(u(phi)))),
    ),
    "A share ε of the mass stays in place, and the rest is spread evenly.",
)
_c = n.real("c")
_product = mixture.have(
    finite(around(g(phi) * u(phi))), by=directly(use("integral_dominated", f=lam(x, g(x) * u(x)), g=u, a=0, b=TURN))
)
_known = mixture.have(bounded.claim, by=directly("circle_bounded"))
_level = (1 - epsilon) * (around(g(phi)) / TURN)
_plain = around(epsilon * (g(phi) * u(phi)) + _level * u(phi))
mixture.have(
    node("same", mixture.claim.args[0], _plain), by=directly(_known, use("angle_reduced", x=phi, y=phi, k=0), at=phi)
)
_value = epsilon * around(g(phi) * u(phi)) + _level * around(u(phi))
mixture.have(equal(_plain, _value), by=[_product, _known])
mixture.have(equal(mixture.claim.args[1], _value), by=[_product, _known])

_level_law = node("uniform", 0, TURN)
_even_height = 1 / (TURN - 0)
invariant = _lemma(
    "circle_noise_uniform",
    "the invariance of a uniform angle under noise",
    [*noisy, independent(X, B, U), equal(law(X), _level_law), test],
    equal(E[g(wrapped(noise + X))], E[g(x), drawn(x, _level_law)]),
    "Whether the angle stays or is drawn afresh, it is uniform.",
)
_whole_turn = {"a": 0, "b": TURN}
_constant = use("integral_constant", c=_even_height, **_whole_turn)
_mixed = around(g(phi) * (epsilon * _even_height + (1 - epsilon) / TURN * around(_even_height)))
_raised = invariant.have(forall(x, _smoothed(g, x) >= 0), by=directly("circle_bounded", at=x))
invariant.have(node("same", _mixed, around(g(phi) * _even_height)), by=directly(_constant, at=phi))
invariant.conclude(
    directly(
        _constant,
        use("circle_noise_joint", Z=X, f=lam(x, lam(y, g(x)))),
        use("law_transfer", U=X, P=_level_law, h=lam(x, _smoothed(g, x))),
        use("uniform_density", f=lam(x, _smoothed(g, x)), **_whole_turn),
        use("circle_mixture", p=lam(x, _even_height)),
        use("uniform_density", f=g, **_whole_turn),
    )
)

_draw = drawn((phi, z), node("uniform", 0, TURN) * Q)
_value_at = n.function("f", REAL, A, to=VALUE)
_mean, _inner = E[_value_at(phi, z), _draw], E[_value_at(phi, z), drawn(phi, node("uniform", 0, TURN))]


def _iterated(name: str, condition: Term) -> Lemma:
    claim = equal(_mean, E[around(_value_at(phi, z) * (1 / (TURN - 0))), drawn(z, Q)])
    lemma = _lemma(name, "averaging over a uniform angle", [condition], claim, "The angle is integrated out first.")
    whole, section = lam((phi, z), _value_at(phi, z)), lam(phi, _value_at(phi, z))
    nested = lemma.chain(_mean).eq(
        E[_inner, drawn(z, Q)], by=directly(use("tonelli", f=whole, P=node("uniform", 0, TURN), Q=Q))
    )
    sections = [use("integrable_finite", f=lam(z, _inner), P=Q)] * (condition.op == "finite")
    nested.eq(
        claim.args[1], by=directly(nested.conclude(), *sections, use("uniform_density", f=section, a=0, b=TURN), at=z)
    )
    return lemma


unsigned = _iterated("circle_average", forall((phi, z), _value_at(phi, z) >= 0))
signed = _iterated("circle_average_signed", finite(_mean))

q = n.function("p", REAL, A)
reweighted = _lemma(
    "circle_reweighted",
    "a density against the uniform angle",
    [forall((phi, z), f(phi, z) >= 0), forall((z, phi), q(phi, z) > 0)],
    equal(E[f(phi, z) * (TURN * q(phi, z)), _draw], E[around(f(phi, z) * q(phi, z)), drawn(z, Q)])
    & equal(E[TURN * q(phi, z), _draw], E[around(q(phi, z)), drawn(z, Q)])
    & forall((phi, z), TURN * q(phi, z) >= 0),
    "Against the uniform law, a density is 2π times what it is against length.",
)
for _part in reweighted.claim.args[0].args:
    _body = _part.args[0].args[0]((phi, z))
    _nested = E[around(_body * _even_height), drawn(z, Q)]
    reweighted.have(equal(_part.args[0], _nested), by=directly(use("circle_average", f=lam(phi, lam(z, _body)))))
    reweighted.have(node("same", _nested, _part.args[1]), by=directly(at=z, then=phi))

_entropy = around(xlogx(u(phi)))
divergence = _lemma(
    "circle_divergence",
    "the divergence from the uniform angle",
    [forall(x, u(x) > 0), finite(around(u(phi))), finite(_entropy)],
    equal(around(xlogx(TURN * u(phi)) * (1 / (TURN - 0))), n.log(TURN) * around(u(phi)) + _entropy),
    "For a density, it is what the entropy lacks of log 2π.",
)
_split = around(n.log(TURN) * u(phi) + xlogx(u(phi)))
divergence.have(node("same", divergence.claim.args[0], _split), by=directly(at=phi))
divergence.have(equal(_split, divergence.claim.args[1]))


def _blurred(along: Term, squared: Term) -> Term:
    return epsilon * phase_density(along, squared, v) + (1 - epsilon) / TURN


_squared, _length = a**2 + b**2, modulus(a, b)
_law = _blurred(projection(a, b), _squared)
positive = _lemma(
    "circle_phase_positive",
    "the density of a normal phase under noise",
    [*share, v > 0],
    _blurred(m, s) > 0,
    "It is a mixture of two positive densities.",
)
_between = positive.have(epsilon * x + (1 - epsilon) / TURN > 0, given=x > 0)
positive.conclude(directly("plane_ray", use(_between, x=phase_density(m, s, v))))

regular = _lemma(
    "circle_phase",
    "the entropy of a normal phase under noise",
    [*share, v > 0],
    equal(around(_law), 1)
    & finite(around(xlogx(_law)))
    & equal(around(xlogx(_law)), around(xlogx(_blurred(_length * cos(phi), _length**2)))),
    "The density is continuous, and turning the mean only slides it round the circle.",
)
_pure = phase_density(projection(a, b), _squared, v)
_scaled, _even = lam(phi, epsilon * _pure), (1 - epsilon) / TURN
_turn = {"a": 0, "b": TURN}
regular.have(
    equal(around(_law), 1),
    by=directly(
        "plane_phase_mass",
        use("integral_scale", f=lam(phi, _pure), c=epsilon, **_turn),
        use("integral_constant", c=_even, **_turn),
        use("integral_add", f=_scaled, g=lam(phi, _even), **_turn),
    ),
)
_signs = regular.have(
    forall(phi, _law > 0), by=directly(use("circle_phase_positive", m=projection(a, b), s=_squared), at=phi)
)
_continuous = regular.have(node("continuous", lam(phi, xlogx(_law)), 0, TURN), by=_signs)
_finite = regular.have(
    finite(around(xlogx(_law))),
    by=directly(_continuous, use("integral_continuous", f=lam(phi, xlogx(_law)), s=0, t=TURN)),
)
_floor = regular.have(xlogx(x) >= -1, given=x > 0)
_height = lam(x, lam(m, xlogx(_blurred(m, _squared))))
_above = regular.have(
    forall((x, m), _height(x, m) >= -1),
    by=directly(use("circle_phase_positive", s=_squared), use(_floor, x=_blurred(m, _squared)), at=y, then=m),
)
_real = regular.have(
    forall((x, m), finite(_height(x, m))), by=directly(use("circle_phase_positive", s=_squared), at=y, then=m)
)
_turned = around(xlogx(_blurred(_length * cos(phi), _squared)))
regular.have(
    equal(around(xlogx(_law)), _turned),
    by=directly(_above, _real, _finite, use("integral_rotation", u=_height, x=a, y=b, c=-1)),
)
_root = regular.have(equal(_length**2, _squared))
regular.have(node("same", regular.claim.args[1].args[1], _turned), by=directly(_root))

_on_axis = _blurred(a * cos(phi), s)
radial = _lemma(
    "circle_phase_radial",
    "the entropy of a normal phase under noise",
    [*share, v > 0],
    finite(around(xlogx(_on_axis))),
    "The density is continuous.",
)
_signs = radial.have(forall(phi, _on_axis > 0), by=directly(use("circle_phase_positive", m=a * cos(phi)), at=phi))
_continuous = radial.have(node("continuous", lam(phi, xlogx(_on_axis)), 0, TURN), by=_signs)
radial.conclude(directly(_continuous, use("integral_continuous", f=lam(phi, xlogx(_on_axis)), s=0, t=TURN)))

_spike = lam(x, n.indicator(equal(x, y)))
atomless = _lemma(
    "uniform_atomless",
    "the absence of atoms in a uniform law",
    [a < b, n.uniform(X, a, b)],
    forall(y, equal(n.Pr(equal(X, y)), 0)),
    "A point has no length.",
)
_weighted, _ends = _spike(x) * (1 / (b - a)), n.reals("c d")
_area, _inside = integral(_weighted, (x, *_ends)), (a < y) & (y < b)
_missed = [_ends[0] <= _ends[1], (y <= _ends[0]) | (_ends[1] <= y)]
_flat = atomless.have(
    equal(_area, integral(0, (x, *_ends))),
    given=_missed,
    by=directly(use("integral_constant", c=0, a=_ends[0], b=_ends[1]), at=x),
)
_empty = atomless.have(
    equal(_area, 0), given=_missed, by=directly(_flat, use("integral_constant", c=0, a=_ends[0], b=_ends[1]))
)
_none = equal(integral(_weighted, (x, a, b)), 0)
_cut = use("integral_split", f=lam(x, _weighted), a=a, b=b, c=y)
_cases = [
    atomless.have(_none, given=_inside, by=directly(use(_empty, c=a, d=y), use(_empty, c=y, d=b), _cut)),
    atomless.have(_none, given=~_inside, by=directly(use(_empty, c=a, d=b))),
]
_either = atomless.have(_none, by=[use("cases", on=_inside), *_cases])
_moved_there = use("law_transfer", U=X, P=node("uniform", a, b), h=_spike)
atomless.conclude(directly(_either, _moved_there, use("uniform_density", f=_spike), at=y))

blended = _lemma(
    "circle_phase_mixture",
    "the density of a normal phase under noise",
    [*share, v > 0, test],
    equal(around(_smoothed(g, phi) * _pure), around(g(phi) * _law)),
    "A share ε of the mass stays in place, and the rest is spread evenly.",
)
_signs = blended.have(forall(phi, _pure >= 0), by=directly(use("plane_ray", m=projection(a, b), s=_squared), at=phi))
_weighed = around(g(phi) * (epsilon * _pure + (1 - epsilon) / TURN * around(_pure)))
blended.have(node("same", _weighed, around(g(phi) * _law)), by=directly("plane_phase_mass", at=phi))
blended.conclude(directly(_signs, "plane_phase_mass", use("circle_mixture", p=lam(phi, _pure))))

R, point = n.distribution("Q", PLANE), n.point("z", PLANE)
_at = {"a": project(point, 0), "b": project(point, 1)}
_given = substitute(_law, {a: _at["a"], b: _at["b"]})
_regular, _shape = use("circle_phase", **_at), {"m": projection(*_at.values()), "s": _at["a"] ** 2 + _at["b"] ** 2}


def _over_means(body: Term) -> Term:
    return E[body, drawn(point, R)]


family = _lemma(
    "circle_phase_family",
    "the density of a normal phase with a random mean",
    [*share, v > 0],
    forall((point, phi), _given > 0) & equal(_over_means(around(_given)), 1),
    "It is a positive density for each value of the mean.",
)
family.have(family.claim.args[0], by=directly(use("circle_phase_positive", **_shape), at=point, then=phi))
family.have(family.claim.args[1], by=directly(use("expectation_constant", c=1, P=R), _regular, at=point))

_relative = lam(phi, lam(point, xlogx(TURN * _given)))
_divergence = E[_relative(phi, point), drawn((phi, point), _level_law * R)]
_entropies = _over_means(-around(xlogx(_given)))
_radial = lam(a, -around(xlogx(_blurred(a * cos(phi), a**2))))
lacking = _lemma(
    "circle_phase_divergence",
    "the divergence of a normal phase from the uniform angle",
    [*share, v > 0, finite(_divergence)],
    equal(_divergence, n.log(TURN) - _entropies)
    & equal(_entropies, _over_means(_radial(modulus(*_at.values()))))
    & finite(_entropies)
    & forall(a, finite(_radial(a))),
    "It is what the mean entropy lacks of log 2π, and that entropy depends on the length of the mean alone.",
)
_signs = lacking.have(forall(phi, _given > 0), by=directly(use("circle_phase_positive", **_shape), at=phi))
_raised = lacking.have(
    equal(_divergence, _over_means(n.log(TURN) + around(xlogx(_given)))),
    by=directly(
        use("circle_average_signed", f=_relative, Q=R),
        _signs,
        _regular,
        use("circle_divergence", p=lam(phi, _given)),
        at=point,
    ),
)
_linear = use("constant_less_mean", c=n.log(TURN), h=lam(point, around(xlogx(_given))), P=R)
lacking.have(lacking.claim.args[0].args[0].args[1], by=directly(_raised, _linear, _regular, at=point))
lacking.have(lacking.claim.args[1], by=directly(use("circle_phase_radial", s=a**2), at=a))
lacking.conclude(directly(_raised, _linear))
