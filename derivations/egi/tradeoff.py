"""Remark 3 and the trade-off in α: a smaller order has less information, and a weaker exponent."""

from symbolic_bounds import Theorem, evaluate, exp, log, markov, random, reals, sibson, space

from .corollaries.corollary2 import exponent, in_sibson, largest
from .setting import PAPER, H, S, X, Y, alpha, apart, chance, joint

alpha_1, alpha_2, gamma_1, gamma_2, s = reals("alpha_1 alpha_2 gamma_1 gamma_2 s")
about = {"kind": "remark", "source": PAPER}

in_one_exponent = Theorem(
    "egi.22",
    "Corollary 2 in one exponent",
    given=[joint << apart, alpha > 1, largest > 0],
    claim=chance <= exp(exponent * (sibson(alpha, X, Y) + log(largest))),
    by=in_sibson,
    tag="22",
    **about,
)
information_rises = Theorem(
    "egi.23",
    "The information term rises with the order",
    given=[1 <= alpha_1, alpha_1 <= alpha_2],
    claim=(alpha_1 - 1) / alpha_1 * sibson(alpha_1, X, Y) <= (alpha_2 - 1) / alpha_2 * sibson(alpha_2, X, Y),
    by="sibson_monotone",
    tag="23",
    **about,
)
probability_falls = Theorem(
    "egi.24",
    "The probability term falls with the order",
    given=[s >= 0, s <= 1, gamma_1 > 0, 1 / gamma_1 <= 1 / gamma_2],
    claim=s ** (1 / gamma_1) >= s ** (1 / gamma_2),
    tag="24",
    **about,
)
tradeoff = Theorem(
    "egi.tradeoff",
    "The trade-off in the sample size",
    given=[1 < alpha_1, alpha_1 < alpha_2],
    claim=(sibson(alpha_1, S, H) <= sibson(alpha_2, S, H)) & (alpha_1 / (alpha_1 - 1) > alpha_2 / (alpha_2 - 1)),
    by="sibson_monotone",
    **about,
)
processed = random("H_prime", space("K"), latex="H'")
postprocessing = Theorem(
    "egi.postprocessing",
    "Post-processing adds no information",
    given=[alpha > 0, markov(S, H, processed)],
    claim=sibson(alpha, S, processed) <= sibson(alpha, S, H),
    by="data_processing_sibson",
    grant=False,
    **about,
)

diagonal = {"X,Y": [["1/2", "1/10"], ["1/5", "1/5"]], "A": {(0, 0), (1, 1)}}
tradeoff.figure(
    "Corollary 2 against its order, for X = Y under the law (1/2, 1/10; 1/5, 1/5)",
    [1.05 * 1.2**k for k in range(24)],
    {
        "the bound (20)": lambda at: evaluate(in_sibson.claim.args[1], {**diagonal, "alpha": at}),
        "the probability": lambda _: evaluate(chance, diagonal),
    },
    x="α",
    log="x",
)
