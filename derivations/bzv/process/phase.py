"""Section IV-B: the density (30) of the phase of a shifted Gaussian point in the plane."""

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, cos, drawn, equal, exp, forall, normal_tail, pi, sin, sqrt, use

from .._plane.normal_points import plane_phase, plane_phase_mass
from .._plane.notation import around, directly
from ..setting import PAPER, n
from .setting import direction, inner, phi, result, squared, x, y

r, h = sb.real("r"), sb.function("h")
spread = (n - 1) / n**2


def density(divisor):
    radial = r * cos(phi) / sqrt(2 * pi * (n - 1)) * exp(-(r**2) * sin(phi) ** 2 / (2 * (n - 1)))
    return exp(-(r**2) / (2 * (n - 1))) / (2 * pi) + radial * normal_tail(-r * cos(phi) / divisor)


def density_at(point, variance=n - 1):
    """The density of the output when one point of the sample is this one."""
    return sb.phase_density(inner(point, direction(phi)), squared(point), variance)


printed = Theorem(
    "bzv.30",
    "The density (30) has mass one, as printed",
    kind="remark",
    given=[n >= 2, r >= 0],
    claim=equal(around(density(n - 1)), 1),
    source=PAPER,
    tag="30",
    erratum="refuted",
    note="As transcribed, the argument of Q lacks a square root, which makes no difference at n = 2.",
)

f = sb.named("f", density(sqrt(n - 1)), phi, r, latex=r"f(#1 \mid #2)")
on_axis, centre = sb.phase_density(r * cos(phi), r**2, n - 1), (r / n, sb.as_term(0))
forms = result(
    "bzv.30.forms",
    "Three ways to write the density",
    given=[n >= 2],
    claim=equal(on_axis, f) & equal(density_at(centre, spread), f),
)
pythagoras = forms.have(equal(sin(phi) ** 2, 1 - cos(phi) ** 2))
forms.conclude(directly(pythagoras))

tested = E[h(sb.phase(x, y)), drawn((x, y), sb.normal_point(*centre, spread))]
repaired = result(
    "bzv.30.repaired",
    "The density (30) of the phase",
    kind="remark",
    given=[n >= 2, r >= 0, forall(phi, h(phi) >= 0)],
    claim=equal(tested, around(h(phi) * f)) & equal(around(f), 1),
)
point = {"a": centre[0], "b": 0, "v": spread}
for part, fact in zip(repaired.claim.args, (use(plane_phase, g=h), plane_phase_mass), strict=True):
    repaired.have(part, by=directly(use(fact, **point), forms, at=phi))
repaired.remark("A density is stated by the averages that it gives, for every non-negative function h.")
