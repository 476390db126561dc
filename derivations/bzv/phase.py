"""Section IV-B: the density (30) of the phase of a shifted Gaussian point in the plane."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, cos, equal, exp, integral, normal_tail, pi, sin, sqrt

from .setting import PAPER, n

r, phi = sb.reals("r phi")


def density(divisor):
    radial = r * cos(phi) / sqrt(2 * pi * (n - 1)) * exp(-(r**2) * sin(phi) ** 2 / (2 * (n - 1)))
    return exp(-(r**2) / (2 * (n - 1))) / (2 * pi) + radial * normal_tail(-r * cos(phi) / divisor)


def has_mass_one(identifier, title, divisor, **options):
    claim = equal(integral(density(divisor), (phi, 0, 2 * pi)), 1)
    return Theorem(identifier, title, kind="remark", given=[n >= 2, r >= 0], claim=claim, source=PAPER, **options)


printed = has_mass_one(
    "bzv.30",
    "The density (30) has mass one, as printed",
    n - 1,
    tag="30",
    erratum="refuted",
    note="As transcribed, the argument of Q lacks a square root, which makes no difference at n = 2.",
)
repaired = has_mass_one(
    "bzv.30.repaired",
    "The density (30) has mass one",
    sqrt(n - 1),
    note="The integrand has no elementary antiderivative, and the library has no polar coordinates.",
)
repaired.remark("Only the total mass is checked, not that this is the law of the phase.")
