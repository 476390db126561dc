"""A standard normal point of the plane, seen along a unit vector; and the direction that is nearest to a point."""

from ..authoring.theorems import use
from ..kernel.axioms.declaring import KALLENBERG
from ..language import notation as n
from ..language.binding import project
from ..language.notation import E, cos, drawn, equal, exp, finite, forall, lam, law, sin, subgaussian
from ..language.plane import PLANE, modulus, normal_point, phase
from ..language.terms import BASE, OMEGA, Term, node
from .angles import directly, projection
from .declaring import Lemma
from .freezing import outcome

a, b, c, d, r, t, x, y, phi = n.reals("a b c d r t x y phi")
X, Z, z = n.random("X"), n.random("Z", PLANE), n.point("z", PLANE)
standard, unit = normal_point(0, 0, 1), equal(a**2 + b**2, 1)
draw, is_standard = drawn(z, standard), equal(law(Z), standard)


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=KALLENBERG, intuition=intuition)


def _against(point: Term, first: Term = a, second: Term = b) -> Term:
    """The coordinate of a point along the opposite of a vector."""
    return -(project(point, 0) * first + project(point, 1) * second)


_TITLE = "a normal point along a unit vector"
centred = _lemma("direction_mean", _TITLE, [], equal(E[_against(z), draw], 0), "Each coordinate averages to zero.")
centred.conclude(directly(use("plane_mean", s=-a, t=-b, v=1), at=z))

_tilted = exp(t * _against(z))
generating = _lemma(
    "direction_mgf", _TITLE, [unit], equal(E[_tilted, draw], exp(t**2 / 2)), "The two variances add up to one."
)
_exponent = 0 * (-t * a) + 0 * (-t * b) + 1 * ((-t * a) ** 2 + (-t * b) ** 2) / 2
_value = generating.have(equal(exp(_exponent), exp(t**2 / 2)), by=generating.have(equal(_exponent, t**2 / 2)))
generating.conclude(directly(use("plane_mgf", s=-t * a, t=-t * b, a=0, b=0, v=1), _value, at=z))

light = _lemma(
    "direction_subgaussian",
    _TITLE,
    [unit],
    subgaussian(_against(z), 1, draw),
    "It has the generating function exp(t²/2).",
)
_uncentred = light.have(
    equal(E[exp(t * (_against(z) - E[_against(z), draw])), draw], exp(t**2 / 2)),
    by=directly("direction_mean", "direction_mgf", at=z),
)
_every = light.have(forall(t, n.cgf(_against(z), t, draw) <= t**2 * 1 / 2), by=directly(_uncentred, at=t))
light.conclude(directly("direction_mean", _every))

normal = _lemma(
    "direction_law",
    _TITLE,
    [unit, is_standard],
    n.normal(_against(Z), 0, 1),
    "The law of a standard normal point looks the same from every direction.",
)
_every = normal.have(
    forall(t, equal(E[exp(t * _against(Z))], exp(0 * t + 1 * t**2 / 2))),
    by=directly(use("law_transfer", U=Z, P=standard, h=lam(z, _tilted)), "direction_mgf", at=t),
)
normal.conclude(directly(_every, use("normal_characterisation", Y=_against(Z), m=0, v=1)))

_seen, _length = _against(Z, cos(X), sin(X)), lam((x, y), modulus(x, y))
_deviation = _seen - E[_against(z, cos(X), sin(X)), draw]
integrable = _lemma(
    "direction_integrable",
    "integrability of a normal point in any direction",
    [is_standard],
    finite(E[_deviation]),
    "Even when the direction depends on the point, its projection is no longer than it is.",
)
_shorter = integrable.have(abs(projection(x, y)) <= modulus(x, y))
_point, _angle = lam(OMEGA, Z)(outcome), lam(OMEGA, X)(outcome)
_here = [
    use("direction_mean", a=cos(_angle), b=sin(_angle)),
    use(_shorter, x=project(_point, 0), y=project(_point, 1), phi=_angle),
]
_below = integrable.have(abs(_deviation) <= _length(Z), by=directly(*_here, at=outcome))
integrable.conclude(
    directly(
        use("rayleigh_mean", v=1),
        use("law_transfer", U=Z, P=standard, h=_length),
        use("dominated_integrable", f=_deviation, g=_length(Z), P=BASE),
    )
)


def _is_nearest(first: Term, second: Term, length: Term) -> Term:
    best, other = (_against(node("tuple", x, y), *vector) for vector in ((first, second), (a, b)))
    only = n.implies(other <= best, equal(a, first) & equal(b, second))
    return equal(first, x / length) & equal(second, y / length) & (best <= other) & only


_own = cos(phase(x, y)), sin(phase(x, y))
nearest = _lemma(
    "direction_nearest",
    "the Cauchy–Schwarz inequality in the plane",
    [unit, modulus(x, y) > 0],
    _is_nearest(*_own, modulus(x, y)),
    "A point reaches furthest along its own direction, and along no other.",
)
_polar = [r > 0, equal(r * c, x), equal(r * d, y), equal(c**2 + d**2, 1)]
_excess = nearest.have(equal(x * c + y * d - (x * a + y * b), r / 2 * ((a - c) ** 2 + (b - d) ** 2)), given=_polar)
_general = nearest.have(_is_nearest(c, d, r), given=_polar, by=_excess)
nearest.conclude(directly("polar_form", use(_general, r=modulus(x, y), c=_own[0], d=_own[1])))
