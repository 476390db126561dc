"""Slips that no step stands for. Each is a short note beside the errata."""

from .gaussian_mean.bound import sample_mean
from .process.phase import repaired as phase_density
from .proposition1 import as_stated
from .sgld.information import chain_rule
from .sgld.rates import closed_form, comparison, step_c
from .theorem1 import theorem1

theorem1.slip(
    "bzv.intro.erm_infinite",
    "Section I-A",
    "A unique minimiser need not make I(S; W) infinite: for one fair bit and the squared loss, W = Z and the "
    "information is log 2. It is infinite when the law of W is not purely atomic, as in both examples of Section IV.",
)
theorem1.slip(
    "bzv.thm1.psi_minus",
    "Theorem 1",
    "Lemma 2 asks that ψ(0) = 0, and the hypotheses say so of the upper tail's ψ only. "
    "The theorem is proved here without that condition, so it stands.",
)
theorem1.slip(
    "bzv.13.range", "Lines (13) and (14)", "The infima include λ = 0, by which they divide. Read λ > 0, as in (6)."
)
theorem1.slip(
    "bzv.thm1.more_general",
    "After Theorem 1",
    "A bound on the generating function at each w does not give one for independent copies: f(w, z) = w is constant at "
    "each w, while W may have a heavy tail. The new hypothesis is the weaker one once f is centred at each w, "
    "which leaves the conclusion as it is.",
)
as_stated.slip(
    "bzv.prop1",
    "Proposition 1",
    "The statement is true. Its proof starts from a claim that holds only for the centred loss, as the errata show.",
)
as_stated.slip(
    "bzv.prop1.star", "Proof of Proposition 1", "The inverse that is meant is that of the dual ψ*, not of ψ."
)
sample_mean.slip("bzv.mean.loss", "Section IV-A", "The loss is the squared distance itself, without an expectation.")
phase_density.slip(
    "bzv.gp.phase",
    "Before (23)",
    "The density (30) peaks at φ = 0 for the point (r, 0), which asks for w = (cos φ, sin φ) in place of "
    "(sin φ, cos φ). No entropy changes.",
)
phase_density.slip("bzv.29", "Equation (29)", "The sum over j ≠ i is meant to add entry j of the sample, not entry i.")
phase_density.slip(
    "bzv.gp.rayleigh", "Before (31)", "It is the scale of the Rayleigh law that is 1. Its variance is 2 − π/2."
)
chain_rule.slip(
    "bzv.sgld.notation",
    "Section V",
    "The noise ξ in (33) is drawn afresh at each step. In Assumption 2 the gradient is taken at the w of the supremum. "
    "Before (37), the path is u, not B.",
)
chain_rule.slip(
    "bzv.36",
    "The chain (36)",
    "Its two equalities fail from the second epoch on, as the errata show, but the inequality between "
    "its ends is true: condition on all earlier iterates, drop the steps on other entries, and only then shorten the "
    "condition. So (37) and (38) stand.",
)
step_c.slip(
    "bzv.sgld.c",
    "Step (c)",
    "It is a statement for large K, and its o-term carries a factor √c. The leading term alone is no bound: "
    "at n = K = 2 and c = R = L = 1 it is 0.707, against 1.112 after step (b).",
)
closed_form.slip(
    "bzv.sgld.integral",
    "After step (c)",
    "The root in the integral is meant to cover log(K − 1) too. The two readings agree only at K = 2.",
)
comparison.slip(
    "bzv.sgld.factor",
    "After (39)",
    "The gain of √(log n) is an order of growth in n for a fixed K. For a small sample the closed forms can compare "
    "the other way: at n = K = 2 and c = R = L = 1, step (b) gives 1.112 and (39) gives 1.092.",
)
