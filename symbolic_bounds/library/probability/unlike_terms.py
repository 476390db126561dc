"""Sums over a family: terms that need not have one law, and Hoeffding's bound as a sample needs it."""

from ...kernel.axioms.declaring import BOUCHERON, KALLENBERG
from ...kernel.axioms.measure import A, P
from ...kernel.axioms.probability import family, i, size
from ...language import notation as n
from ...language.notation import E, Pr, almost_surely, drawn, equal, exp, forall, lam, log
from ...language.sorts import INTEGER
from ...language.terms import BASE, node
from ...language.theorems import use
from ..arguing import Argument, lemma
from ..declaring import Lemma
from .independence import entry, in_turn, tilted

bounds = n.sequence("c")
_each = [1 <= i, i <= size]
summed = Lemma(
    "independence_in_turn_mgf",
    "independence (bounds on exponential moments of unlike terms)",
    given=[in_turn, size >= 1, forall(i, tilted <= exp(bounds[i]), where=_each)],
    claim=E[exp(n.summation(entry(i, family[i]), (i, 1, size)))] <= exp(n.summation(bounds[i], (i, 1, size))),
    source=BOUCHERON,
    intuition="Generating functions of independent terms multiply.",
)
_logarithms = summed.have(
    log(tilted) <= bounds[i], given=_each, by=use("cgf_of_mgf", f=entry(i, family[i]), a=bounds[i], P=BASE)
)
(
    summed.chain(summed.claim.args[0])
    .eq(exp(n.summation(log(tilted), (i, 1, size))), by=use("independence_in_turn", S=family, u=entry, n=size))
    .le(summed.claim.args[1], by=_logarithms)
)

y, holds = n.point("y", A), n.event("C", INTEGER, A)


@lemma(
    "surely_all",
    [forall(i, almost_surely(holds(i, y), drawn(y, P)))],
    almost_surely(forall(i, holds(i, y)), drawn(y, P)),
    "countable additivity (over all integers)",
    KALLENBERG,
    "Countably many null sets make a null set.",
)
def surely_all(proof: Argument) -> None:
    chosen = equal(i, i)
    proof.search(
        proof.claim,
        proof.search(
            almost_surely(forall(i, holds(i, y), where=chosen), drawn(y, P)),
            use("surely_every", R=lam(i, chosen), C=holds, P=P),
        ),
    )


g, (a, b, c, m, t) = n.function("g", A), n.reals("a b c m t")
_sampled = [
    *(n.iid(family, size), size >= 1, t >= 0, a < b, node("ne", c, 0), equal(m, c * size * E[g(family[1])])),
    forall(i, almost_surely((a <= g(family[i])) & (g(family[i]) <= b)), where=_each),
]
_deviation = c * n.summation(g(family[i]), (i, 1, size)) - m
_tail = exp(-2 * t**2 / (size * c**2 * (b - a) ** 2))


@lemma(
    "hoeffding_iid",
    _sampled,
    Pr(t <= _deviation) <= _tail,
    "Hoeffding's inequality (for a multiple of a sum over a sample)",
    BOUCHERON,
    "Each bounded term is sub-Gaussian, and their variance proxies add.",
)
def hoeffding_iid(proof: Argument) -> None:
    rate, mean, s = 4 * t / (size * c**2 * (b - a) ** 2), E[g(family[1])], n.real("s")
    share, each = s**2 * (b - a) ** 2 / 8 + s * mean, proof.assuming(*_each)
    total, scaled, shares = (n.summation(term, (i, 1, size)) for term in (g(family[i]), s * g(family[i]), share))
    exists = proof.search(n.finite(mean), proof.search(almost_surely((a <= g(family[1])) & (g(family[1]) <= b))))
    alike = each.search(equal(E[g(family[i])], mean), exists)
    single = each.search(E[exp(s * g(family[i]))] <= exp(share), exists, alike)
    terms = use("independence_mgf", S=family, n=size, u=lam(i, lam(y, s * g(y))), c=lam(i, share))
    joint = proof.search(E[exp(scaled)] <= exp(shares), terms, single, exists)
    counted = proof.search(equal(shares, size * share), exists)
    inside = proof.search(almost_surely(equal(scaled, s * total)))
    level, exponent = s * m / c + s * t / c, size * s**2 * (b - a) ** 2 / 8 - s * t / c
    moved = use("mgf_shift", f=scaled, g=s * total - level, a=shares, b=exponent, c=-level, P=BASE)
    shifted = proof.search(E[exp(s * total - level)] <= exp(exponent), moved, joint, counted, inside, exists)
    best = proof.search(E[exp(rate * (_deviation - t))] <= _tail, use(shifted, s=rate * c))
    proof.search(proof.claim, use("chernoff_event", f=rate * (_deviation - t), a=_tail.args[0], P=BASE), best)


both_sides = Lemma(
    "hoeffding_iid_both",
    "Hoeffding's inequality (for both tails of a sum over a sample)",
    given=_sampled,
    claim=Pr(t <= abs(_deviation)) <= 2 * _tail,
    source=BOUCHERON,
    intuition="A large deviation lies in one of the two tails.",
)
_opposite = -c * n.summation(g(family[i]), (i, 1, size)) - -m
_tails = [
    both_sides.have(Pr(t <= _deviation) <= _tail, by=use("hoeffding_iid", S=family, g=g, a=a, b=b, c=c, m=m)),
    both_sides.have(Pr(t <= _opposite) <= _tail, by=use("hoeffding_iid", S=family, g=g, a=a, b=b, c=-c, m=-m)),
]
both_sides.chain(Pr(t <= abs(_deviation))).le(Pr(t <= _deviation) + Pr(t <= _opposite)).le(2 * _tail, by=_tails)
