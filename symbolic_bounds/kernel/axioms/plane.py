"""Polar coordinates, and laws that are known by their distribution functions."""

from ...language import notation as n
from ...language.notation import E, Pr, cos, drawn, equal, exp, finite, forall, integral, law, oo, pi, sin
from ...language.plane import PLANE, normal_point
from ...language.sorts import VALUE
from .declaring import FOLLAND, KALLENBERG, axiom

a, b, r, t, v, x, y, phi = n.reals("a b r t v x y phi")
f, X, P = n.function("f", PLANE, to=VALUE), n.random("X"), n.distribution("P")

mean = E[f((x, y)), drawn((x, y), normal_point(a, b, v))]
weight = r * exp(-((r * cos(phi) - a) ** 2 + (r * sin(phi) - b) ** 2) / (2 * v)) / (2 * pi * v)
weighted, radii, angles = f((r * cos(phi), r * sin(phi))) * weight, (r, 0, oo), (phi, 0, 2 * pi)
exists = [v > 0, forall((x, y), f((x, y)) >= 0) | finite(mean)]
AREA = "A small patch at distance r has the area r dr dφ."

AXIOMS = (
    axiom(
        "polar_coordinates",
        exists,
        equal(mean, integral(integral(weighted, radii), angles)),
        "polar coordinates",
        FOLLAND,
        AREA,
    ),
    axiom(
        "polar_coordinates_swapped",
        exists,
        equal(mean, integral(integral(weighted, angles), radii)),
        "polar coordinates",
        FOLLAND,
        AREA,
    ),
    axiom(
        "distribution_function",
        [forall(t, equal(Pr(X <= t), Pr(x <= t, drawn(x, P))))],
        equal(law(X), P),
        "uniqueness of distribution functions",
        KALLENBERG,
        "The half-lines generate all Borel sets, so their masses determine a law.",
    ),
)
