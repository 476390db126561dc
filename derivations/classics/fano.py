"""Tell first whether the guess is wrong, and only then what the truth is."""

from symbolic_bounds import H, Theorem, bernoulli, h2, integer, log, markov, random, real

W, Y, V, B = map(random, "WYVB")
p, M = real("p"), integer("M")
once_told = H(W, given=(B, V))

fano = Theorem(
    "classics.fano",
    "Fano's inequality",
    given=[markov(W, Y, V), p > 0, p < 1, bernoulli(B, p), M >= 2, H(W) <= log(M), once_told <= p * log(M - 1)],
    claim=H(W, given=Y) <= h2(p) + p * log(M - 1),
)
(
    fano.chain(H(W, given=Y))
    .le(H(W, given=V), by="data_processing")
    .le(H((W, B), given=V))
    .eq(H(B, given=V) + once_told, by="chain_rule")
    .le(H(B) + once_told, note="Conditioning reduces entropy.")
    .le(h2(p) + p * log(M - 1))
)
fano.remark(
    "V is the guess and B flags a miss. By the last hypothesis a hit leaves no doubt, and a miss M − 1 candidates."
)
