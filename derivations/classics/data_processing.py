"""The chain rule, in both orders."""

from symbolic_bounds import I, Theorem, markov, random

X, Y, Z = map(random, "XYZ")

data_processing = Theorem(
    "classics.data_processing",
    "The data-processing inequality",
    given=[markov(X, Y, Z)],
    claim=I(X, Z) <= I(X, Y),
    grant=False,
)
(
    data_processing.chain(I(X, Z))
    .le(I(X, Z) + I(X, Y, given=Z), note="Information is not negative.")
    .eq(I(X, (Y, Z)), by="chain_rule")
    .eq(I(X, Y) + I(X, Z, given=Y), by="chain_rule")
    .eq(I(X, Y), note="Given Y, X and Z are independent.")
)
