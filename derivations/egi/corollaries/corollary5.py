"""Corollary 5: the sample size, by solving Corollary 4 for n."""

from symbolic_bounds import Pr, Theorem, exp, iff, log, real

from ..setting import PAPER, H, S, alpha, eta, information, n, sampled, zero_one
from .corollary2 import exponent
from .corollary4 import corollary4

delta = real("delta")
bound = exp(exponent * (information + log(2) - 2 * n * eta**2))
enough = (information + log(2) + alpha / (alpha - 1) * log(1 / delta)) / (2 * eta**2)
setting = [*sampled, eta > 0, delta > 0, delta < 1]
confident = Pr(zero_one.far(S, H)) <= delta
about = {"kind": "corollary", "source": PAPER}

threshold = Theorem(
    "egi.31", "Solving for n", given=[*setting, alpha > 1], claim=iff(bound <= delta, n >= enough), tag="31", **about
)

as_necessary = Theorem(
    "egi.cor5",
    "Corollary 5, as worded",
    given=[*setting, eta < 1, alpha > 1, confident],
    claim=n >= enough,
    erratum="refuted",
    note="The condition is worded as necessary. What the proof shows is that it is sufficient.",
    **about,
)
corollary5 = Theorem(
    "egi.cor5.repaired", "Corollary 5", given=[*setting, alpha > 1, n >= enough], claim=confident, tag="30", **about
)
corollary5.chain(Pr(zero_one.far(S, H))).le(bound, by=corollary4).le(delta, by=threshold)
corollary5.remark("The information depends on n, so the condition is implicit.")

at_order_one = Theorem(
    "egi.cor5.alpha_one",
    "Corollary 5 from α = 1",
    given=[*setting, alpha >= 1],
    claim=iff(bound <= delta, n >= enough),
    by=threshold,
    erratum="gap",
    note="At α = 1 the conjugate exponent is infinite, and there is nothing to solve.",
    **about,
)
above_order_one = Theorem(
    "egi.cor5.alpha_one.repaired",
    "Corollary 5 for α > 1",
    given=threshold.given,
    claim=threshold.claim,
    by=threshold,
    **about,
)
