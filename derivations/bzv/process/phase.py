"""Section IV-B: the density (30) of the phase of a shifted Gaussian point in the plane."""

import symbolic_bounds as sb
from symbolic_bounds import E, cos, drawn, equal, exp, forall, normal_tail, pi, sin, sqrt, use

from .._plane.normal_points import plane_phase, plane_phase_mass
from .._plane.notation import around, directly
from ..learning import n
from ..stating import lemma, remark
from .setting import direction, inner, phi, squared, x, y

r, h = sb.real("r"), sb.function("h")
spread = (n - 1) / n**2


def density(divisor):
    radial = r * cos(phi) / sqrt(2 * pi * (n - 1)) * exp(-(r**2) * sin(phi) ** 2 / (2 * (n - 1)))
    return exp(-(r**2) / (2 * (n - 1))) / (2 * pi) + radial * normal_tail(-r * cos(phi) / divisor)


def density_at(point, variance=n - 1):
    """The density of the output when one point of the sample is this one."""
    return sb.phase_density(inner(point, direction(phi)), squared(point), variance)


printed = remark(
    "bzv.30",
    "The density (30) has mass one, as printed",
    [n >= 2, r >= 0],
    equal(around(density(n - 1)), 1),
    tag="30",
    erratum="refuted",
    note="As transcribed, the argument of Q lacks a square root, which makes no difference at n = 2.",
)

f = sb.named("f", density(sqrt(n - 1)), phi, r, latex=r"f(#1 \mid #2)")
on_axis, centre = sb.phase_density(r * cos(phi), r**2, n - 1), (r / n, sb.as_term(0))
forms = lemma(
    "bzv.30.forms",
    "Three ways to write the density",
    [n >= 2],
    equal(on_axis, f) & equal(density_at(centre, spread), f),
)

tested = E[h(sb.phase(x, y)), drawn((x, y), sb.normal_point(*centre, spread))]
averages, total_mass = equal(tested, around(h(phi) * f)), equal(around(f), 1)
repaired = remark(
    "bzv.30.repaired",
    "The density (30) of the phase",
    [n >= 2, r >= 0, forall(phi, h(phi) >= 0)],
    averages & total_mass,
)
point = {"a": centre[0], "b": 0, "v": spread}
repaired.have(averages, by=directly(use(plane_phase, g=h, **point), forms, at=phi))
repaired.have(total_mass, by=directly(use(plane_phase_mass, **point), forms, at=phi))
repaired.remark("A density is stated by the averages that it gives, for every non-negative function h.")
