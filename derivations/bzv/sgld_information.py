"""The chain (36): what the iterates of a noisy algorithm tell about one entry of the sample, on a fixed path."""

from fractions import Fraction

import symbolic_bounds as sb
from symbolic_bounds import I, Theorem, equal, independent, markov, summation

from .setting import PAPER, Z, outputs

t, T = sb.integers("t T")
W = sb.random_sequence("W", outputs)
FIXED_PATH = "The path u is fixed: every law is the conditional one, given U = u."


def claim(identifier, title, statement, given, **options):
    return Theorem(identifier, title, kind="remark", given=given, claim=statement, source=PAPER, **options)


last_iterate = claim(
    "bzv.36.dpi", "The last iterate tells no more than all of them", I(W[T], Z) <= I(Z, W[1:T]), [T >= 1], grant=False
)
last_iterate.remark(FIXED_PATH)

Z1, Z2, W1, W2, W3, W4 = map(sb.random, ["Z_1", "Z_2", "W_1", "W_2", "W_3", "W_4"])
two_epochs = [
    independent(Z1, Z2),
    markov(Z2, Z1, W1),
    markov(Z1, (W1, Z2), W2),
    markov((Z2, W1), (W2, Z1), W3),
    markov((Z1, W1, W2), (W3, Z2), W4),
]
# Gradient steps of sizes 1, 2, 1, 1 from 0, on the loss -wz, for two fair bits.
descent = {
    "Z_1,Z_2,W_1,W_2,W_3,W_4": {
        (a, b, a, a + 2 * b, 2 * a + 2 * b, 2 * a + 3 * b): Fraction(1, 4) for a in (0, 1) for b in (0, 1)
    }
}
SMALL_CASE = (
    "This is the case n = K = 2 on the path 1, 2, 1, 2. The hypotheses are the structure that the step appeals to: "
    "each iterate depends only on the last one and on the selected entry. "
    "The counterexample is finite, so it has no Gaussian noise."
)
printed_chain = claim(
    "bzv.36.chain",
    "The chain rule in (36), as printed",
    equal(I(Z1, (W1, W2, W3, W4)), I(Z1, W1) + I(Z1, W2, given=W1) + I(Z1, W3, given=W2) + I(Z1, W4, given=W3)),
    two_epochs,
    erratum="refuted",
    witness=descent,
    note="The chain rule conditions on all earlier iterates, not on the last alone. See bzv.36.two_epochs.",
)
printed_chain.remark(SMALL_CASE)

news = I(Z, W[t], given=W[1 : t - 1])
chain_rule = claim(
    "bzv.36.chain.repaired",
    "The chain rule, given all earlier iterates",
    equal(I(Z, W[1:T]), summation(news, (t, 1, T))),
    [T >= 1],
    by="chain_rule_information",
)

printed_drop = claim(
    "bzv.36.drop",
    "A step on another entry adds nothing, as printed",
    equal(I(Z1, W4, given=W3), 0),
    two_epochs,
    erratum="refuted",
    witness=descent,
    note="From the second epoch on, the last iterate alone couples the entries. See bzv.36.two_epochs.",
)
printed_drop.remark(SMALL_CASE)

drop = claim(
    "bzv.36.drop.repaired",
    "Given all earlier iterates, a step on another entry adds nothing",
    equal(I(Z1, W2, given=W1), 0) & equal(I(Z1, W4, given=(W1, W2, W3)), 0),
    [*two_epochs, sb.finite(I((Z1, Z2), (W1, W2, W3, W4)))],
)
drop.remark("Only the case n = K = 2 on the path 1, 2, 1, 2 is checked, with finite information.")

ends = claim(
    "bzv.36.two_epochs",
    "The ends of (36), where its middle lines fail",
    I(W4, Z1) <= I(Z1, W1) + I(Z1, W3, given=W2),
    drop.given,
)
(
    ends.chain(I(W4, Z1))
    .le(I(Z1, (W1, W2, W3, W4)))
    .eq(I(Z1, W1) + I(Z1, W3, given=(W1, W2)))
    .le(I(Z1, W1) + I(Z1, W3, given=W2))
)
ends.remark("Only the case n = K = 2 on the path 1, 2, 1, 2 is checked, with finite information.")
