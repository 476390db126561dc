"""Inverse duals: two in closed form, and others that are evaluated from the definition."""

from symbolic_bounds import exp, integer, legendre_dual, real, reals, sqrt

from .setting import R, lam, y
from .stating import PAPER

subgaussian = legendre_dual(R**2 * lam**2 / 2, lam, given=R > 0).inverse.theorem(
    "bzv.dual.subgaussian", y, "The sub-Gaussian inverse dual", equals=sqrt(2 * R**2 * y), source=PAPER
)

d, scale = integer("d"), real("sigma_l", r"\sigma_\ell")
gaussian_mean = legendre_dual(d * scale**4 * lam**2, lam, given=[d >= 1, scale > 0]).inverse.theorem(
    "bzv.mean.dual", y, "The inverse dual of (20)", equals=2 * sqrt(d * scale**4 * y), source=PAPER
)

v, c = reals("v c")
subgamma = legendre_dual(v * lam**2 / (2 * (1 - c * lam)), lam, end=1 / c).inverse(y)
bennett = legendre_dual(v / c**2 * (exp(c * lam) - c * lam - 1), lam).inverse(y)
