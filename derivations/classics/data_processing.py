"""The chain rule, in both orders."""

from symbolic_bounds import I, Theorem, markov, random, space

X, Y, Z = (random(name, space(name)) for name in "XYZ")

data_processing = Theorem(
    "classics.data_processing",
    "The data-processing inequality",
    given=[markov(X, Y, Z)],
    claim=I(X, Z) <= I(X, Y),
    grant=False,
)
(
    data_processing.chain(I(X, Z))
    .le(I(X, Z) + I(X, Y, given=Z))
    .eq(I(X, (Y, Z)), by="chain_rule")
    .eq(I(X, Y) + I(X, Z, given=Y), by="chain_rule")
    .eq(I(X, Y))
)
