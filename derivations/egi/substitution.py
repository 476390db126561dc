"""The step that Corollaries 4 and 6 share: a tail bound for each hypothesis, put into Corollary 2."""

from symbolic_bounds import Pr, drawn, esssup, exp, law, use

from .corollary2 import exponent, in_sibson
from .setting import H, S, h, information, s


def substitute_tail(theorem, risks, tail, for_each_hypothesis, **options):
    """Adds the chain that bounds the chance of a large gap, and returns it."""
    dominated = theorem.have(law(S, H) << law(S) * law(H), by="sibson_dominated")
    largest = esssup(Pr(risks.far(s, h), drawn(s, law(S))), drawn(h, law(H)))
    uniform = theorem.have(largest <= tail, by=for_each_hypothesis)
    return (
        theorem.chain(Pr(risks.far(S, H)))
        .eq(Pr(risks.far(s, h), drawn((s, h), law(S, H))), by="pushforward")
        .le(largest**exponent * exp(exponent * information), by=[use(in_sibson, X=S, Y=H, A=risks.far), dominated])
        .le(exp(exponent * information) * tail**exponent, by=uniform)
        .conclude(**options)
    )
