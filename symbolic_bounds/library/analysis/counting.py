"""Bounds on factorials and binomial coefficients."""

from collections.abc import Callable

from ...kernel.axioms.sums import each, g, high, i, j, low, total, u
from ...language import notation as n
from ...language.notation import Gamma, binomial, equal, exp, factorial, finite, forall, limit, log, oo, pi, sqrt
from ...language.terms import ONE, ZERO, Term, node
from ...language.theorems import use
from ..declaring import Lemma

FELLER = "Feller, An Introduction to Probability Theory and Its Applications, volume 1 (1968)"
c, x, y = n.reals("c x y")
k = n.integer("k")


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=FELLER, intuition=intuition)


falling = _lemma(
    "falling_sequence",
    "monotonicity and a limit (for a sequence)",
    [g(ZERO) <= 0, forall(j >= 0, g(j + 1) <= g(j)), equal(limit(g(y), y, oo), c)],
    c <= 0,
    "A sequence that falls has its limit below its first term.",
)
_below = falling.have(g(high) <= 0, given=[high >= 0], by=use("induction", on=high))
_all = falling.have(forall(j >= 0, g(j) <= total(ZERO, 0, j)), by=_below)
_nought = falling.have(equal(total(ZERO, 0, oo), 0))
falling.conclude([use("directly"), _all, _nought, use("series_lower", u=n.lam(i, ZERO), m=0, n=0, g=g, a=c)])

_STIRLING = "Stirling's formula"


def _estimate(point: Term) -> Term:
    return (point - ONE / 2) * log(point) - point + log(2 * pi) / 2


def _stirling_error(name: str, given: Callable[[Term], Term], sign: int, error: Callable[[Term], Term]) -> Lemma:
    """The margin falls along x, x + 1, x + 2, ..., and vanishes at infinity."""

    def margin(point: Term) -> Term:
        return sign * (log(Gamma(point)) - _estimate(point) - error(point))

    claim = node("le", *(_estimate(x) + error(x), log(Gamma(x)))[::sign])
    kind = "with Robbins' remainder" if name.endswith("robbins") else f"from {'below' if sign > 0 else 'above'}"
    title = f"{_STIRLING} (for log Γ, {kind})"
    lemma = _lemma(name, title, [given(x)], claim, "With each step of one the error shrinks by a known amount.")
    change = node("le", *(1 + error(y) - error(y + 1), (y + ONE / 2) * log(1 + 1 / y))[::sign])
    # After a division, one derivative removes the logarithm.
    shrinks = lemma.have(change.with_args(side / (y + ONE / 2) for side in change.args), given=[given(y)])
    step = lemma.have(margin(y + 1) <= margin(y), given=[given(y)], by=[use("directly"), shrinks])
    drop = n.lam(y, margin(x + y) - margin(x))
    steps = lemma.have(drop(j + 1) <= drop(j), given=[j >= 0], by=[use("directly"), use(step, y=x + j)])
    every = lemma.have(forall(j >= 0, drop(j + 1) <= drop(j)), by=[use("directly", at=j), steps])
    end = lemma.have(equal(limit(drop(y), y, oo), -margin(x)))
    lemma.conclude([use("directly"), every, end, use("falling_sequence", g=drop, c=-margin(x))])
    return lemma


log_gamma_below = _stirling_error("log_gamma_below", lambda t: t > 0, 1, lambda t: ZERO)
log_gamma_above = _stirling_error("log_gamma_above", lambda t: t > 0, -1, lambda t: 1 / (12 * t))
log_gamma_robbins = _stirling_error("log_gamma_robbins", lambda t: t >= 1, 1, lambda t: 1 / (12 * t + 1))

# Those below have one function alone on a side, so the search tries them unasked.
_EXPONENTIATED = "It is the bound on the logarithm of the Gamma function, exponentiated."


def _from_logarithm(name: str, value: Term, extra: Term, cited: Lemma) -> Lemma:
    """`value` is Gamma(x) times exp(extra)."""
    bound = sqrt(2 * pi) * exp((x - ONE / 2) * log(x) + extra - x + (1 / (12 * x) if cited is log_gamma_above else 0))
    relation = "le" if cited is log_gamma_above else "ge"
    title = f"{_STIRLING} (for {'Γ' if extra == ZERO else 'a factorial'}, from {name.rpartition('_')[2]})"
    lemma = _lemma(name, title, [x > 0], node(relation, value, bound), _EXPONENTIATED)
    lemma.have(node(relation, log(value), log(bound)), by=[use("directly"), use(cited.id, x=x)])
    return lemma


gamma_below = _from_logarithm("stirling_gamma_below", Gamma(x), ZERO, log_gamma_below)
gamma_above = _from_logarithm("stirling_gamma_above", Gamma(x), ZERO, log_gamma_above)
factorial_below = _from_logarithm("stirling_below", factorial(x), log(x), log_gamma_below)
factorial_above = _from_logarithm("stirling_above", factorial(x), log(x), log_gamma_above)

choose, in_range, strictly = binomial(high, k), [0 <= k, k <= high], [1 <= k, k <= high - 1]
_COUNTING = "a bound on a binomial coefficient"
_weights = n.lam(i, binomial(high, i) * x**i * y ** (high - i))
term = _lemma(
    "binomial_term",
    "one term of the binomial theorem",
    [*in_range, x > 0, y > 0],
    _weights(k) <= (x + y) ** high,
    "The other terms are positive.",
)
term.conclude(
    [use("directly"), use("sum_term", u=_weights, m=0, j=k, n=high), use("binomial_theorem", x=x, y=y, n=high)]
)
subsets = _lemma(
    "binomial_subsets",
    f"{_COUNTING} (by all subsets)",
    in_range,
    choose <= 2**high,
    "There are that many subsets in all.",
)
subsets.conclude([use("directly"), use("binomial_term", n=high, k=k, x=1, y=1)])
ordered = _lemma(
    "binomial_ordered",
    f"{_COUNTING} (by ordered choices)",
    [*in_range, high >= 1],
    choose <= high**k / factorial(k),
    "Each element is chosen in at most n ways, and the order is forgotten.",
)
power_above = _lemma(
    "binomial_power_above",
    f"{_COUNTING} (by a power, from above)",
    [1 <= k, k <= high],
    choose <= (n.e * high / k) ** k,
    "Stirling's lower bound is put in place of the factorial of k.",
)
power_above.have(choose <= high**k / factorial(k), by=[use("directly"), use("binomial_ordered", n=high, k=k)])
power_above.have(high**k / factorial(k) <= (n.e * high / k) ** k)
power_below = _lemma(
    "binomial_power_below",
    f"{_COUNTING} (by a power, from below)",
    [1 <= k, k <= high],
    choose >= (high / k) ** k,
    "It is a product of k ratios, the least of which is n/k.",
)
_ratios = power_below.have((high / k) ** j <= binomial(high - k + j, j), given=[0 <= j, j <= k])
power_below.conclude(
    [use("directly"), use(_ratios, j=k), *(use("binomial_gamma", n=top, k=k) for top in (high, high - k + k))]
)

_entropy = k * log(high / k) + (high - k) * log(high / (high - k))
_spread = log(high / (2 * pi * k * (high - k))) / 2


def _by_stirling(name: str, relation: str, error: Term, top: Lemma, bottom: Lemma) -> Lemma:
    bound = exp(_entropy + _spread + error)
    lemma = _lemma(
        name,
        f"{_STIRLING} (for a binomial coefficient, from {name.rpartition('_')[2]})",
        strictly,
        node(relation, choose, bound),
        "Each of the three factorials is estimated.",
    )
    logs = log(Gamma(high)) - log(Gamma(k)) - log(Gamma(high - k)) + log(high) - log(k) - log(high - k)
    estimates = [use(top.id, x=high), use(bottom.id, x=k), use(bottom.id, x=high - k)]
    exponent = lemma.have(node(relation, logs, bound.args[0]), by=[use("directly"), *estimates])
    value = lemma.have(equal(choose, exp(logs)), by=[use("directly"), use("binomial_gamma", n=high, k=k)])
    lemma.conclude([use("directly"), value, exponent])
    return lemma


stirling_above = _by_stirling("binomial_stirling_above", "le", ZERO, log_gamma_above, log_gamma_robbins)
stirling_below = _by_stirling(
    "binomial_stirling_below", "ge", -1 / (12 * k) - 1 / (12 * (high - k)), log_gamma_below, log_gamma_above
)
entropy = _lemma(
    "binomial_entropy",
    f"{_COUNTING} (by entropy, from above)",
    strictly,
    choose <= exp(_entropy),
    "Under a coin of bias k/n, the chance of k heads is at most one.",
)
entropy.conclude([use("directly"), use("binomial_term", n=high, k=k, x=k / high, y=(high - k) / high)])
types = _lemma(
    "binomial_types",
    f"{_COUNTING} (by entropy, from below)",
    strictly,
    choose >= exp(_entropy) / (high + 1),
    "Under a coin of bias k/n, the likeliest of the n + 1 counts is k.",
)
_room = types.have(log(high / (2 * pi * k * (high - k))) >= log(2 / (high + 1) ** 2))
_slack = types.have((1 / (12 * k) <= ONE / 12) & (1 / (12 * (high - k)) <= ONE / 12))
_sharper = stirling_below.fact.claim.args[1]
_logs = types.have(_entropy - log(high + 1) <= _sharper.args[0], by=[use("directly"), _room, _slack])
types.chain(exp(_entropy) / (high + 1)).eq(exp(_entropy - log(high + 1))).le(_sharper, by=[use("directly"), _logs]).le(
    choose, by=[use("directly"), use("binomial_stirling_below", n=high, k=k)]
)


def _tilted(name: str, start: Term, end: Term, tilt: list[Term]) -> Lemma:
    tilted = n.lam(i, u(i) * x ** (i - k))
    lemma = _lemma(
        name,
        f"Chernoff's method (for the {'head' if end == k else 'tail'} of a sum)",
        [low <= k, k <= high, *tilt, each(finite(u(i)) & (u(i) >= 0))],
        total(u(i), start, end) <= total(tilted(i)),
        "The weights are at least one on the terms that are kept, and positive on the others.",
    )
    cut = k if end == k else k - 1
    whole = use("sum_split", u=tilted, m=low, j=cut, n=high)
    chain = lemma.chain(total(u(i), start, end)).le(total(tilted(i), start, end))
    if end != k:
        chain.eq(total(tilted(i), cut + 1, end))
    chain.le(total(tilted(i)), by=[use("directly"), whole])
    return lemma


head = _tilted("sum_head_tilted", low, k, [x > 0, x <= 1])
tail = _tilted("sum_tail_tilted", k, high, [x >= 1])
