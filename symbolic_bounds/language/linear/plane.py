"""Points of the plane, which are pairs of reals, and their angles."""

from ..notation import atan, exp, floor, if_else, named, normal_tail, pi, sqrt
from ..sorts import REAL, tuple_sort
from ..terms import Term, TermLike, as_term, node

PLANE = tuple_sort(REAL, REAL)
TURN = 2 * pi


def modulus(x: Term, y: Term) -> Term:
    return sqrt(x**2 + y**2)


def phase(x: TermLike, y: TermLike) -> Term:
    """The angle of the point (x, y) in [0, 2π), and 0 at the origin."""
    first, second = as_term(x), as_term(y)
    length = modulus(first, second)
    # The quotient is the tangent of half the angle by which the point falls short of the negative axis.
    angle = if_else(first < length, pi - 2 * atan(second / (length - first)), 0)
    return named("phase", angle, first, second, latex=r"\arg(#1, #2)")


def wrapped(angle: TermLike) -> Term:
    """The angle modulo 2π, in [0, 2π)."""
    value = as_term(angle)
    return named("wrapped", value - TURN * floor(value / TURN), value, latex=r"[#1]_{2\pi}")


def normal_point(x: TermLike, y: TermLike, variance: TermLike) -> Term:
    """The law of a point whose coordinates are independent and normal, with the means x and y."""
    return node("normal", x, variance) * node("normal", y, variance)


def phase_density(along: TermLike, squared: TermLike, variance: TermLike) -> Term:
    """Of a normal point, at a direction. Its mean has the projection `along` on it, and the length √`squared`."""
    m, s, v = as_term(along), as_term(squared), as_term(variance)
    ahead = m / sqrt(TURN * v) * exp(-(s - m**2) / (2 * v)) * normal_tail(-m / sqrt(v))
    return named("phase_density", exp(-s / (2 * v)) / TURN + ahead, m, s, v, latex=r"\mathrm{PN}(#1, #2, #3)")
