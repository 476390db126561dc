"""Theorem 1: Donsker–Varadhan, then the inverse of a Legendre dual."""

from symbolic_bounds import KL, E, I, cgf, drawn, exp, forall, function, inf, law, log

from .setting import W, Z, b_minus, b_plus, examples, lam, lower, outputs, psi_minus, psi_plus, upper, w, z
from .stating import theorem

f = function("f", outputs, examples)
joint, apart = drawn((w, z), law(W, Z)), drawn((w, z), law(W) * law(Z))
coupled, decoupled = E[f(w, z), joint], E[f(w, z), apart]
information = I(W, Z)
rising, falling = [0 <= lam, lam < b_plus], [b_minus < lam, lam <= 0]


def tail_bounds(value, draw):
    return [
        b_plus > 0,
        b_minus < 0,
        forall(lam, cgf(value, lam, draw) <= psi_plus(lam), where=rising),
        forall(lam, cgf(value, lam, draw) <= psi_minus(-lam), where=falling),
    ]


both_sides = (coupled - decoupled <= upper.inverse(information)) & (decoupled - coupled <= lower.inverse(information))
theorem1 = theorem("bzv.thm1", "Theorem 1", tail_bounds(f(w, z), apart), both_sides, grant=True)
log_mean = log(E[exp(lam * f(w, z)), apart])
variational = (
    theorem1.chain(information)
    .eq(KL(law(W, Z), law(W) * law(Z)), by="information_as_divergence")
    .ge(E[lam * f(w, z), joint] - log_mean, by="donsker_varadhan", id="bzv.9.applied")
    .conclude()
)
centred = theorem1.have(log_mean <= lam * decoupled + psi_plus(lam), given=rising, id="bzv.11", tag="11")
tilted = lam * (coupled - decoupled)
above = theorem1.have(information >= tilted - psi_plus(lam), rising, by=[variational, centred], id="bzv.10", tag="10")
below = theorem1.have(information >= tilted - psi_minus(-lam), falling, by=variational, id="bzv.12", tag="12")
jensen = theorem1.have(cgf(f(w, z), lam, apart) >= 0, by="jensen")
plus_is_positive = theorem1.have(psi_plus(lam) >= 0, given=rising, by=jensen)
minus_is_positive = theorem1.have(psi_minus(-lam) >= 0, given=falling, by=jensen)
upper_bound = (
    theorem1.chain(coupled - decoupled)
    .le(inf((information + psi_plus(lam)) / lam, (lam, 0, b_plus)), by=above)
    .eq(upper.inverse(information), by=["legendre_inverse", plus_is_positive])
    .conclude(id="bzv.13", tag="13")
)
lower_bound = (
    theorem1.chain(decoupled - coupled)
    .le(inf((information + psi_minus(lam)) / lam, (lam, 0, -b_minus)), by=below)
    .eq(lower.inverse(information), by=["legendre_inverse", minus_is_positive])
    .conclude(id="bzv.14", tag="14")
)
theorem1.remark(
    "Two misprints are repaired: the logarithm in (10) is under the product law, "
    "and the infima in (13) and (14) leave out λ = 0."
)
theorem1.remark("The paper also asks that ψ be convex, with ψ(0) = ψ'(0) = 0. The proof does not need it.")
