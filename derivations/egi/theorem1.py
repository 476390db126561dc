"""Theorem 1: Hölder's inequality, twice."""

from symbolic_bounds import E, Theorem, drawn, equal, indicator, real

from .setting import PAPER, alpha, apart, chance, conjugate, event, fibre, gamma, joint, moment, over_x, over_y, r, x, y

alpha_prime, gamma_prime = real("alpha_prime", r"\alpha'"), real("gamma_prime", r"\gamma'")
inside = indicator(event(x, y))
bound = E[fibre(y) ** (gamma_prime / gamma), over_y] ** (1 / gamma_prime) * E[
    moment ** (alpha_prime / alpha), over_y
] ** (1 / alpha_prime)

theorem1 = Theorem(
    "egi.thm1",
    "Theorem 1",
    given=[joint << apart, *conjugate, alpha_prime > 1, gamma_prime > 1, equal(1 / alpha_prime + 1 / gamma_prime, 1)],
    claim=chance <= bound,
    grant=False,
    source=PAPER,
    tag="10",
)
proof = (
    theorem1.chain(chance)
    .eq(E[inside, drawn((x, y), joint)], id="egi.11", tag="11")
    .eq(E[inside * r, drawn((x, y), apart)], by="change_of_measure", id="egi.12", tag="12")
    .eq(E[E[inside * r, over_x], over_y], by="tonelli", id="egi.13", tag="13")
    .le(E[E[inside**gamma, over_x] ** (1 / gamma) * moment ** (1 / alpha), over_y], by="holder", id="egi.14", tag="14")
    .eq(E[fibre(y) ** (1 / gamma) * moment ** (1 / alpha), over_y], id="egi.15", tag="15")
)
after_first_holder = proof.conclude(id="egi.thm1.inner")  # Corollary 2 shares these lines
proof.le(bound, by="holder", id="egi.16", tag="16")
theorem1.remark(
    "No moment is taken to be finite. The paper also admits the exponents 1 and ∞; Corollary 2 is the case it uses."
)
theorem1.example(
    {"X,Y": [["1/2", "1/10"], ["1/5", "1/5"]], "A": {(0, 0), (1, 1)}}, alpha=2, gamma=2, alpha_prime=2, gamma_prime=2
)
