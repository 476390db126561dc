"""Data processing, tensorisation and changes of measure for divergences."""

from collections.abc import Callable

from ...kernel.axioms.declaring import POLYANSKIY
from ...kernel.axioms.divergences import VAN_ERVEN
from ...language import notation as n
from ...language.notation import almost_surely, drawn, equal, exp, finite, hellinger2, oo, renyi, sqrt
from ...language.sorts import VALUE
from ...language.terms import ONE, TWO, Term, number
from ...language.theorems import use
from ..declaring import Lemma
from .divergences import A, B, C, P, Q, U, V, alpha, half, mean, r, size, x

f, g = n.function("f", A, to=VALUE), n.function("g", A, to=VALUE)
_share, _order = (alpha - 1) / alpha, renyi(alpha, P, Q)
_signs = [almost_surely(claim, drawn(x, Q)) for claim in (finite(f(x)), g(x) >= 0)]
_moved = use("change_of_measure", f=f, P=P, R=Q)

by_renyi = Lemma(
    "change_of_measure_holder",
    "a change of measure by Hölder's inequality (for a mean)",
    given=[
        *(alpha > 1, finite(_order), finite(mean(f(x), P)), finite(mean(g(x))), *_signs),
        almost_surely(abs(f(x)) <= g(x) ** _share, drawn(x, Q)),
    ],
    claim=abs(mean(f(x), P)) <= (mean(g(x)) * exp(_order)) ** _share,
    source=VAN_ERVEN,
    intuition="Hölder's inequality parts the function from the density.",
    equality="The density is a multiple of a power of g.",
)
_reweighted = by_renyi.have(equal(mean(f(x), P), mean(f(x) * r)), by=["directly", _moved])
_moment = by_renyi.have(
    equal(exp((alpha - 1) * _order), mean(r**alpha)), by=["directly", use("renyi_definition", P=P, Q=Q)]
)
u, w, z = n.reals("u w z")
_plain = by_renyi.have(equal((z**alpha) ** (1 / alpha), z), given=z >= 0)
_factor = by_renyi.have(
    abs(u * z) <= w * (z**alpha) ** (1 / alpha), given=[z >= 0, abs(u) <= w], by=["directly", _plain]
)
_below = by_renyi.have(
    almost_surely(abs(f(x) * r) <= g(x) ** _share * (r**alpha) ** (1 / alpha), drawn(x, Q)),
    by=[use("directly", at=x), use(_factor, u=f(x), w=g(x) ** _share, z=r)],
)
_holder = use("holder_mean", f=g, g=n.lam(x, r**alpha), h=n.lam(x, f(x) * r), a=_share, b=1 / alpha, P=Q)
(
    by_renyi.chain(abs(mean(f(x), P)))
    .le(mean(g(x)) ** _share * mean(r**alpha) ** (1 / alpha), by=["directly", _reweighted, _moment, _below, _holder])
    .eq(mean(g(x)) ** _share * exp((alpha - 1) * _order) ** (1 / alpha), by=["directly", _moment])
    .eq(by_renyi.claim.args[1], by=use("cases", on=mean(g(x)) > 0))
)

by_ratio = Lemma(
    "change_of_measure_largest",
    "a change of measure by the largest density (for a mean)",
    given=[finite(renyi(oo, P, Q)), finite(mean(g(x), P)), almost_surely(g(x) >= 0, drawn(x, Q))],
    claim=mean(g(x), P) <= exp(renyi(oo, P, Q)) * mean(g(x)),
    source=VAN_ERVEN,
    intuition="No value gains more weight than the largest value of the density.",
)
(
    by_ratio.chain(mean(g(x), P))
    .eq(mean(g(x) * r), by=["directly", use("change_of_measure", f=g, P=P, R=Q)])
    .eq(mean(r * g(x)))
    .le(n.esssup(r, drawn(x, Q)) * mean(g(x)), by="holder_endpoint")
    .eq(exp(renyi(oo, P, Q)) * mean(g(x)), by="renyi_infinity")
)

X, Y, output = n.random("X", A), n.random("Y", B), n.distribution("Q", B)
_laws = n.law(X, Y), n.law(X) * output
least = Lemma(
    "information_least",
    "mutual information as a least divergence",
    claim=n.I(X, Y) <= n.KL(*_laws),
    source=POLYANSKIY,
    intuition="Of all products with the true input law, that with the true output law is nearest.",
    equality="Q is the law of Y.",
)
least.conclude(["directly", "sibson_one", use("sibson_least", alpha=1), use("renyi_one", P=_laws[0], Q=_laws[1])])

p, q, _affinity = P(C), Q(C), 1 - hellinger2(P, Q) / 2
event = Lemma(
    "hellinger_event",
    "data processing (for the Hellinger distance and an event)",
    claim=(_affinity <= sqrt(p * q) + sqrt((1 - p) * (1 - q))) & ((sqrt(p) - sqrt(q)) ** 2 <= hellinger2(P, Q)),
    source=POLYANSKIY,
    intuition="On the event and off it, Cauchy–Schwarz bounds the mean root of the density.",
)
_inside, _outside = n.indicator(C(x)), n.indicator(~C(x))
_halves = []
for _flag, _first, _second in ((_inside, p, q), (_outside, 1 - p, 1 - q)):
    _chances = event.have(equal(mean(_flag, P), _first) & equal(mean(_flag), _second))
    _part = event.have(
        mean(_flag * r) <= _first, by=["directly", _chances, use("lebesgue_decomposition", f=n.lam(x, _flag))]
    )
    _halves.append(
        event.chain(mean(_flag * sqrt(r)))
        .eq(mean((_flag * r) ** (ONE / 2) * _flag ** (ONE / 2)))
        .le(
            sqrt(mean(_flag * r)) * sqrt(mean(_flag)),
            by=["directly", use("holder", p=2, q=2, f=n.lam(x, _flag * r), g=n.lam(x, _flag), P=Q)],
        )
        .le(sqrt(_first * _second), by=["directly", _chances, _part])
    )
_parts = [flag * sqrt(r) for flag in (_inside, _outside)]
_split = (
    event.chain(mean(sqrt(r)))
    .eq(mean(_parts[0] + _parts[1]))
    .eq(
        mean(_parts[0]) + mean(_parts[1]),
        by=["directly", use("linearity_sum", f=n.lam(x, _parts[0]), g=n.lam(x, _parts[1]), P=Q)],
    )
)
_sum = event.have(event.claim.args[0], by=["directly", "hellinger_definition", _split, *_halves])
_units = [u >= 0, u <= 1, w >= 0, w <= 1]
_mean = event.have(2 * sqrt((1 - u) * (1 - w)) <= 2 - u - w, given=_units)
_square = event.have(equal((sqrt(u) - sqrt(w)) ** 2, u + w - 2 * sqrt(u * w)), given=_units)
event.conclude(["directly", _sum, use(_mean, u=p, w=q), use(_square, u=p, w=q)])


def _tensorised(name: str, order: Term, value: Callable[[Term, Term], Term]) -> tuple[Lemma, Lemma]:
    """For a divergence whose `value` is the exponential of (order - 1) times the Rényi divergence."""
    about = {"source": VAN_ERVEN, "intuition": "Rényi divergences add, so their exponentials multiply."}
    fact = f"{name.replace('hellinger2', 'hellinger')}_renyi"
    title = f"tensorisation of {'χ²' if order == TWO else 'the Hellinger distance'}"
    pair = Lemma(f"{name}_additive", title, claim=equal(value(P * U, Q * V), value(P, Q) * value(U, V)), **about)
    sample = Lemma(
        f"{name}_additive_sample",
        f"{title} (over a sample)",
        given=[size >= 1],
        claim=equal(value(P**size, Q**size), value(P, Q) ** size),
        **about,
    )

    def grown(divergence: Term) -> Term:
        return exp(divergence if order == TWO else -divergence / 2)

    ours, theirs = renyi(order, P, Q), renyi(order, U, V)
    (
        pair.chain(value(P * U, Q * V))
        .eq(grown(renyi(order, P * U, Q * V)), by=["directly", use(fact, P=P * U, Q=Q * V)])
        .eq(grown(ours + theirs), by=["directly", use("renyi_additive", alpha=order)])
        .eq(grown(ours) * grown(theirs), by=[use("cases", on=finite(ours)), use("cases", on=finite(theirs))])
        .eq(value(P, Q) * value(U, V), by=["directly", fact, use(fact, P=U, Q=V)])
    )
    (
        sample.chain(value(P**size, Q**size))
        .eq(grown(renyi(order, P**size, Q**size)), by=["directly", use(fact, P=P**size, Q=Q**size)])
        .eq(grown(size * ours), by=["directly", use("renyi_additive_sample", alpha=order)])
        .eq(grown(ours) ** size, by=use("cases", on=finite(ours)))
        .eq(value(P, Q) ** size, by=["directly", fact])
    )
    return pair, sample


chi2_pair, chi2_sample = _tensorised("chi2", TWO, lambda first, second: 1 + n.chi2(first, second))
hellinger_pair, hellinger_sample = _tensorised(
    "hellinger2", number(half), lambda first, second: 1 - hellinger2(first, second) / 2
)
