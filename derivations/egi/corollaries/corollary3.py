"""Corollary 3: the order ∞, which is maximal leakage."""

from symbolic_bounds import E, Theorem, drawn, esssup, exp, indicator, leakage, use

from ..setting import PAPER, X, Y, apart, chance, event, fibre, joint, over_x, over_y, r, x, y
from .corollary2 import largest

inside, peak = indicator(event(x, y)), esssup(r, over_x)
statement = {
    "given": [joint << apart],
    "claim": chance <= largest * exp(leakage(X, Y)),
    "grant": False,
    "source": PAPER,
}

corollary3 = Theorem("egi.cor3", "Corollary 3", kind="corollary", tag="25", **statement)
(
    corollary3.chain(chance)
    .eq(E[r * inside, drawn((x, y), apart)], by="change_of_measure")
    .eq(E[E[r * inside, over_x], over_y], by="tonelli")
    .le(E[peak * fibre(y), over_y], by="holder_endpoint")
    .eq(E[fibre(y) * peak, over_y])
    .le(largest * E[peak, over_y], by="holder_endpoint")
    .eq(largest * exp(leakage(X, Y)), by="leakage_identity")
)
in_the_introduction = Theorem(
    "egi.intro.leakage_bound", "The bound of the introduction", kind="remark", by=use(corollary3), **statement
)
