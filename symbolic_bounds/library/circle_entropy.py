"""The density of an angle against the uniform one, and the entropy of a normal phase under noise."""

from ..authoring.theorems import use
from ..kernel.axioms.declaring import KALLENBERG
from ..language import notation as n
from ..language.binding import project, substitute
from ..language.notation import E, cos, drawn, equal, finite, forall, lam, xlogx
from ..language.plane import PLANE, TURN, modulus, phase_density
from ..language.sorts import REAL, VALUE
from ..language.terms import Term, node
from .angles import around, directly, projection
from .circle import A, epsilon, even_height, f, g, share, smoothed, test, u, uniform_angle, whole_turn, z
from .declaring import Lemma

a, b, m, s, v, x, y, phi = n.reals("a b m s v x y phi")
Q = n.distribution("Q", A)


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=KALLENBERG, intuition=intuition)


_draw = drawn((phi, z), uniform_angle * Q)
_value_at = n.function("f", REAL, A, to=VALUE)
_mean, _inner = E[_value_at(phi, z), _draw], E[_value_at(phi, z), drawn(phi, uniform_angle)]


def _iterated(name: str, condition: Term) -> Lemma:
    claim = equal(_mean, E[around(_value_at(phi, z) * even_height), drawn(z, Q)])
    lemma = _lemma(name, "averaging over a uniform angle", [condition], claim, "The angle is integrated out first.")
    whole, section = lam((phi, z), _value_at(phi, z)), lam(phi, _value_at(phi, z))
    nested = lemma.chain(_mean).eq(E[_inner, drawn(z, Q)], by=directly(use("tonelli", f=whole, P=uniform_angle, Q=Q)))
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
    _nested = E[around(_body * even_height), drawn(z, Q)]
    reweighted.have(equal(_part.args[0], _nested), by=directly(use("circle_average", f=lam(phi, lam(z, _body)))))
    reweighted.have(node("same", _nested, _part.args[1]), by=directly(at=z, then=phi))

_entropy = around(xlogx(u(phi)))
divergence = _lemma(
    "circle_divergence",
    "the divergence from the uniform angle",
    [forall(x, u(x) > 0), finite(around(u(phi))), finite(_entropy)],
    equal(around(xlogx(TURN * u(phi)) * even_height), n.log(TURN) * around(u(phi)) + _entropy),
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
regular.have(
    equal(around(_law), 1),
    by=directly(
        "plane_phase_mass",
        use("integral_scale", f=lam(phi, _pure), c=epsilon, **whole_turn),
        use("integral_constant", c=_even, **whole_turn),
        use("integral_add", f=_scaled, g=lam(phi, _even), **whole_turn),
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

blended = _lemma(
    "circle_phase_mixture",
    "the density of a normal phase under noise",
    [*share, v > 0, test],
    equal(around(smoothed(g, phi) * _pure), around(g(phi) * _law)),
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
_divergence = E[_relative(phi, point), drawn((phi, point), uniform_angle * R)]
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
