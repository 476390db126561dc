"""No code carries a rate above capacity with a small chance of error."""

import symbolic_bounds as sb
from symbolic_bounds import H, I, Pr, Theorem, equal, finite, forall, log, markov, summation, unequal

W, guess = sb.random("W", sb.INTEGER), sb.random("What", sb.INTEGER, latex=r"\hat{W}")
X, Y = sb.random_sequence("X", sb.space("X")), sb.random_sequence("Y", sb.space("Y"))
M, n, i = sb.integers("M n i")
C = sb.real("C")
sent, received, error = X[1:n], Y[1:n], sb.named("P_e", Pr(unequal(W, guess)))
uses = [1 <= i, i <= n]
memoryless = forall(i, equal(H(Y[i], given=(Y[1 : i - 1], sent)), H(Y[i], given=X[i])), where=uses)
channel = [n >= 1, finite(H(received)), memoryless, forall(i, I(X[i], Y[i]) <= C, where=uses)]


def total(body):
    return summation(body, (i, 1, n))


single_letter = Theorem(
    "classics.channel_converse.single_letter",
    "The information through n uses of a memoryless channel",
    kind="lemma",
    given=channel,
    claim=I(sent, received) <= n * C,
)
(
    single_letter.chain(I(sent, received))
    .eq(H(received) - H(received, given=sent))
    .eq(total(H(Y[i], given=Y[1 : i - 1])) - total(H(Y[i], given=(Y[1 : i - 1], sent))), by="chain_rule")
    .le(
        total(H(Y[i])) - total(H(Y[i], given=X[i])), note="Conditioning reduces entropy, and the channel has no memory."
    )
    .eq(total(I(X[i], Y[i])))
    .le(n * C)
)

messages = [M >= 2, sb.alphabet(W, M), equal(H(W), log(M))]
converse = Theorem(
    "classics.channel_converse",
    "The weak converse to the channel coding theorem",
    given=[*messages, markov(W, sent, received, guess), *channel],
    claim=log(M) <= n * C + log(2) + error * log(M),
)
converse.remark("The message W is uniform on M values, and C bounds the information through one use of the channel.")
(
    converse.chain(log(M))
    .eq(H(W))
    .eq(I(W, guess) + H(W, given=guess))
    .le(I(W, guess) + log(2) + error * log(M), by="fano_weak")
    .le(I(sent, received) + log(2) + error * log(M), by="data_processing")
    .le(n * C + log(2) + error * log(M), by=single_letter)
)
