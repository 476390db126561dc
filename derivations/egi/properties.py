"""Table I's first two columns: which measures survive post-processing, and which compose adaptively."""

from functools import reduce
from operator import and_

import symbolic_bounds as sb
from symbolic_bounds import I, Theorem, forall, independent, law, leakage, markov, oo, renyi, sibson

from .setting import PAPER, H, alpha, h, hypotheses

data, results, noise = sb.space("S"), sb.space("K"), sb.space("U")
S, G, U = sb.random("S", data), sb.random("G", results), sb.random("U", noise)
a, b = sb.reals("a b")


def claim(name, title, given, statement, source=PAPER, **options):
    about = {"kind": "claim", "source": source, "grant": False}
    return Theorem(f"egi.table.properties{name}", f"Table I: {title}", given=given, claim=statement, **about, **options)


robust = claim(
    ".robust",
    "information survives post-processing",
    [alpha > 0, markov(S, H, G)],
    (I(S, G) <= I(S, H)) & (leakage(S, G) <= leakage(S, H)) & (sibson(alpha, S, G) <= sibson(alpha, S, H)),
)
robust.have(I(S, G) <= I(S, H))
(
    robust.chain(leakage(S, G))
    .eq(sibson(oo, S, G), by="leakage_as_sibson")
    .le(sibson(oo, S, H), by="data_processing_sibson")
    .eq(leakage(S, H), by="leakage_as_sibson")
    .conclude()
)
robust.have(sibson(alpha, S, G) <= sibson(alpha, S, H), by="data_processing_sibson")

chain_rule = claim(
    ".information", "mutual information composes", [I(S, H) <= a, I(S, G, given=H) <= b], I(S, (H, G)) <= a + b
)

stage = sb.function("A", data, hypotheses, noise, to=results)
leaks = claim(
    ".leakage",
    "maximal leakage composes",
    [independent((S, H), U), leakage(S, H) <= a, forall(h, leakage(S, stage(S, h, U)) <= b)],
    leakage(S, (H, stage(S, H, U))) <= a + b,
    source="As the table cites: Esposito et al., Learning and Adaptive Data Analysis via Maximal Leakage (2019)",
    assumed=True,
    note="The proof needs the conditional law of the second stage, and the library has no conditional laws.",
)

other = sb.random("H_prime", hypotheses, latex="H'")
first, second = (sb.function(name, hypotheses, noise, to=results) for name in "BC")
privacy = claim(
    ".privacy",
    "differential privacy composes",
    [
        independent((H, other), U),
        renyi(oo, law(H), law(other)) <= a,
        forall(h, renyi(oo, law(first(h, U)), law(second(h, U))) <= b),
    ],
    renyi(oo, law(H, first(H, U)), law(other, second(other, U))) <= a + b,
    source="As the table cites: Dwork et al., Generalization in Adaptive Data Analysis and Holdout Reuse (2015)",
    assumed=True,
    note="The library has no chain rule for Rényi's divergence.",
)
privacy.remark(
    "H and H' are the first outputs on two neighbouring samples, and B and C the second stage on each. "
    "Post-processing is the case B = C, with b = 0."
)

parts = [robust, chain_rule, leaks, privacy]
rows = [sb.implies(reduce(and_, part.given), part.claim) for part in parts]
properties = claim(
    "",
    "the first two columns",
    [],
    reduce(and_, rows),
    by=parts,
    note="Composition is cited for maximal leakage and for privacy, here as in the paper; the rest is proved.",
)
