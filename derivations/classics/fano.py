"""Tell first whether the guess is wrong, and only then what the truth is."""

import symbolic_bounds as sb
from symbolic_bounds import E, H, Pr, Theorem, equal, h2, indicator, log, markov, summation, unequal, use

X, guess = sb.random("X", sb.INTEGER), sb.random("Xhat", sb.INTEGER, latex=r"\hat{X}")
Y = sb.random("Y", sb.space("Y"))
M, k, j = sb.integers("M k j")
x, b, v = sb.reals("x b v")
B, error = sb.named("B", indicator(unequal(X, guess))), sb.named("P_e", Pr(unequal(X, guess)))
same_alphabet = [M >= 2, X >= 1, X <= M, guess >= 1, guess <= M]
once_told = H(X, given=(B, guess))

candidates = Theorem(
    "classics.fano.candidates",
    "The entropy that is left once an error is known",
    kind="lemma",
    given=same_alphabet,
    claim=once_told <= error * log(M - 1),
    grant=False,
)


def total(body):
    return summation(body, (k, 1, M))


q = sb.define("q", (x, b, v), sb.if_else(equal(b, 0), indicator(equal(x, v)), indicator(unequal(x, v)) / (M - 1)))
among, hit = [j >= 1, j <= M], indicator(equal(k, j))
one_hit = candidates.have(equal(total(hit), 1), given=among, by=use("sum_single", u=sb.lam(k, hit), j=j, m=1, n=M))
on_hit = (
    candidates.chain(total(q(k, b, j)), given=[*among, equal(b, 0)])
    .eq(total(hit), note="The forecast is told of a hit, and trusts the guess.")
    .eq(1, by=one_hit)
    .conclude()
)
on_miss = (
    candidates.chain(total(q(k, b, j)), given=[*among, unequal(b, 0)])
    .eq(total((1 - hit) / (M - 1)), note="The forecast is told of a miss, and spreads evenly over the other values.")
    .eq((M - total(hit)) / (M - 1))
    .eq(1, by=one_hit)
    .conclude()
)
either = candidates.have(equal(total(q(k, b, j)), 1), given=among, by=[use("cases", on=equal(b, 0)), on_hit, on_miss])
is_law = candidates.have(equal(total(q(k, B, guess)), 1), by=either)
hit_or_miss, surprise = use("cases", on=equal(X, guess)), -log(q(X, B, guess))
possible = candidates.have(q(X, B, guess) > 0, by=hit_or_miss)
cost = candidates.have(equal(surprise, B * log(M - 1)), by=hit_or_miss)
mean = candidates.have(equal(E[surprise], error * log(M - 1)), by=cost)
gibbs = use("gibbs_conditional", X=X, Y=(B, guess), M=M, q=sb.lam(x, sb.lam((b, v), q(x, b, v))))
candidates.chain(once_told).le(E[surprise], by=[gibbs, is_law, possible, mean]).eq(error * log(M - 1), by=mean)

fano = Theorem(
    "classics.fano",
    "Fano's inequality",
    given=[markov(X, Y, guess), *same_alphabet],
    claim=H(X, given=Y) <= h2(error) + error * log(M - 1),
    grant=False,
)
(
    fano.chain(H(X, given=Y))
    .le(H(X, given=guess), by="data_processing")
    .le(H((X, B), given=guess))
    .eq(H(B, given=guess) + once_told, by="chain_rule")
    .le(H(B) + once_told)
    .eq(h2(error) + once_told, by="entropy_indicator")
    .le(h2(error) + error * log(M - 1), by=candidates)
)
fano.remark("X and its guess take integer values. B flags a miss, and Y is any observation.")
