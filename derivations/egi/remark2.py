"""Remark 2: Theorem 1 for any non-negative function in place of an indicator."""

from symbolic_bounds import E, Theorem, drawn, forall, function

from .setting import PAPER, alpha, apart, first, gamma, joint, moment, over_x, over_y, r, second, x, y
from .theorem1 import alpha_prime, gamma_prime, theorem1

g = function("g", first, second)
power = E[g(x, y) ** gamma, over_x]
bound = E[power ** (gamma_prime / gamma), over_y] ** (1 / gamma_prime) * E[moment ** (alpha_prime / alpha), over_y] ** (
    1 / alpha_prime
)

remark2 = Theorem(
    "egi.rem2",
    "Remark 2",
    kind="remark",
    given=[*theorem1.given, forall((x, y), g(x, y) >= 0)],
    claim=E[g(x, y), drawn((x, y), joint)] <= bound,
    grant=False,
    source=PAPER,
)
(
    remark2.chain(E[g(x, y), drawn((x, y), joint)])
    .eq(E[g(x, y) * r, drawn((x, y), apart)], by="change_of_measure")
    .eq(E[E[g(x, y) * r, over_x], over_y], by="tonelli")
    .le(E[power ** (1 / gamma) * moment ** (1 / alpha), over_y], by="holder")
    .le(bound, by="holder")
)
