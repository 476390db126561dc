"""The step that Corollaries 4 and 6 and Theorem 2 share: a tail bound for each hypothesis, put into Corollary 2."""

from symbolic_bounds import Pr, drawn, esssup, exp, lam, law, limit, real, use

from .corollaries.corollary2 import exponent, in_sibson
from .setting import H, S, eta, h, information, s


def substitute_tail(theorem, far, tail, for_each_hypothesis, **options):
    """Adds the chain that bounds the chance of a large gap, and returns it."""
    dominated = theorem.have(law(S, H) << law(S) * law(H), by="sibson_dominated")
    largest = esssup(Pr(far(s, h), drawn(s, law(S))), drawn(h, law(H)))
    uniform = theorem.have(largest <= tail, by=for_each_hypothesis)
    return (
        theorem.chain(Pr(far(S, H)))
        .eq(Pr(far(s, h), drawn((s, h), law(S, H))), by="pushforward")
        .le(largest**exponent * exp(exponent * information), by=[use(in_sibson, X=S, Y=H, A=far), dominated])
        .le(exp(exponent * information) * tail**exponent, by=uniform)
        .conclude(**options)
    )


def closed_tail(theorem, risks, tail, sample):
    """From a bound on the chance of a gap above η, for every η, to the same bound with η included."""
    t, bound = real("t"), lam(eta, tail)
    chance = Pr(risks.reaches(s, h), sample)
    below = theorem.chain(chance, given=[0 < t, t < eta]).le(Pr(risks.gap(s, h) > t, sample)).le(bound(t))
    return (
        theorem.chain(chance)
        .le(limit(bound(t), t, eta, "-"), by=[use("limit_at_least_left", f=bound, a=0, b=eta, c=chance), below])
        .eq(tail)
    )
