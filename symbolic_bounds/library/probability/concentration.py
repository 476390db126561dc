"""Concentration of a function of an independent sample."""

from ...kernel.axioms.declaring import BOUCHERON, RUDIN
from ...language import notation as n
from ...language.notation import E, Pr, drawn, equal, exp, finite, forall, summation, update
from ...language.sorts import sequence_sort, space
from ...language.statements import Step
from ...language.terms import BASE, Term, conjuncts, node
from ...language.theorems import use
from ..declaring import Lemma

A = space("A")
P, s, x, z = n.distribution("P", A), n.sequence("s", A), n.point("x", A), n.point("z", A)
i, j, size = n.integers("i j n")
c, t, v, rate = n.reals("c t v lambda")
f, g = n.function("f", A), n.function("f", sequence_sort(A))
sample, one = drawn(s, P**size), drawn(x, P)
changed = update(s, j, z)

one_changed = Lemma(
    "sum_update",
    "the fact that only one term of the sum changes",
    given=[1 <= j, j <= size],
    claim=equal(summation(f(changed[i]), (i, 1, size)), summation(f(s[i]), (i, 1, size)) - f(s[j]) + f(z)),
    source=RUDIN,
    intuition="The other terms cancel.",
)
_difference = n.lam(i, f(changed[i]) - f(s[i]))
one_changed.have(
    equal(summation(_difference(i), (i, 1, size)), f(z) - f(s[j])), by=use("sum_single", u=_difference, j=j)
)
one_changed.have(
    equal(
        summation(f(s[i]) + _difference(i), (i, 1, size)),
        summation(f(s[i]), (i, 1, size)) + summation(_difference(i), (i, 1, size)),
    ),
    by="sum_add",
)
one_changed.have(equal(summation(f(s[i]) + _difference(i), (i, 1, size)), summation(f(changed[i]), (i, 1, size))))

_gap = g(s) - E[g(s), sample]
_tail = exp(-2 * t**2 / (size * c**2))
two_sided = Lemma(
    "mcdiarmid",
    "McDiarmid's inequality",
    given=[size >= 1, c > 0, t >= 0, forall((s, j, z), abs(g(s) - g(changed)) <= c, where=[1 <= j, j <= size])],
    claim=Pr(abs(_gap) >= t, sample) <= 2 * _tail,
    source=BOUCHERON,
    intuition="A function that no single entry moves by more than c stays within about c√n of its mean.",
)
_equal_ranges = {"c": n.lam(i, c), "n": size, "t": t, "P": P}
_upper = two_sided.have(
    finite(E[g(s), sample]) & (Pr(_gap >= t, sample) <= _tail), by=use("mcdiarmid_upper", f=g, **_equal_ranges)
)
_negated = Pr(-g(s) - E[-g(s), sample] >= t, sample)
_lower = two_sided.have(_negated <= _tail, by=use("mcdiarmid_upper", f=n.lam(s, -g(s)), **_equal_ranges))
_sign = two_sided.have(equal(E[-g(s), sample], -E[g(s), sample]), by=_upper)
_flipped = two_sided.have(equal(_negated, Pr(-_gap >= t, sample)), by=[_upper, _sign])
two_sided.have(Pr(abs(_gap) >= t, sample) <= Pr(_gap >= t, sample) + Pr(-_gap >= t, sample), by=_upper)

ranges, S = n.sequence("c"), n.random_sequence("S", A)
_differences = [
    size >= 1,
    t >= 0,
    v > 0,
    equal(v, summation(ranges[j] ** 2, (j, 1, size))),
    forall((s, j, z), abs(g(s) - g(changed)) <= ranges[j], where=[1 <= j, j <= size]),
]


def _both_tails(name: str, given: list[Term], value: Term, draw: n.Draw | None) -> Lemma:
    mean, tail = E(value, draw), exp(-2 * t**2 / v)
    return Lemma(
        name,
        f"McDiarmid's inequality (each tail{', for i.i.d. variables' * bool(given)})",
        given=[*given, *_differences],
        claim=finite(mean) & (Pr(value - mean >= t, draw) <= tail) & (Pr(mean - value >= t, draw) <= tail),
        source=BOUCHERON,
        intuition="On either side of its mean, a function that no single entry can move far has a Gaussian tail.",
    )


tails = _both_tails("mcdiarmid_tails", [], g(s), sample)
_ranges = {"c": ranges, "n": size, "t": t, "P": P}
_is_real, _above, _below = conjuncts(tails.claim)
_upper = tails.have(_is_real & _above, by=use("mcdiarmid_upper", f=g, **_ranges))
_lower = tails.have(_negated <= _above.args[1], by=use("mcdiarmid_upper", f=n.lam(s, -g(s)), **_ranges))
_sign = tails.have(equal(E[-g(s), sample], -E[g(s), sample]), by=_upper)
tails.have(equal(_negated, _below.args[0]), by=[_upper, _sign])

of_iid = _both_tails("mcdiarmid_iid", [n.iid(S, size)], g(S[1:size]), None)
_power = n.law(S[1]) ** size
_law = of_iid.have(equal(n.law(S[1:size]), _power), by=use("iid_law", S=S, n=size))
_centre = E[g(s), drawn(s, _power)]


def _moved(body: Term) -> Step:
    """An average over the power of the common law, as one over the outcomes."""
    function = n.lam(s, body)
    pushed = use("pushforward", h=function, T=S[1:size], P=BASE)
    return of_iid.have(node("same", E[body, drawn(s, _power)], E[function(S[1:size])]), by=["directly", _law, pushed])


_drawn = use("mcdiarmid_tails", **{**_ranges, "P": n.law(S[1])}, f=g, v=v)
_means = _moved(g(s))
_chances = [_moved(n.indicator(gap >= t)) for gap in (g(s) - _centre, _centre - g(s))]
of_iid.conclude(["directly", _drawn, *_chances, _means])

_mean, _average = E[f(x), one], summation(f(s[i]), (i, 1, size)) / size
unbiased = Lemma(
    "sample_mean",
    "the fact that a sample mean is unbiased",
    given=[size >= 1, finite(_mean)],
    claim=equal(E[_average, sample], _mean),
    source=BOUCHERON,
    intuition="Each of the n terms has the common mean.",
)
_each = unbiased.have(
    forall(i, equal(E[f(s[i]), sample], _mean), where=[1 <= i, i <= size]), by=use("sample_marginal", f=f, P=P, n=size)
)
(
    unbiased.chain(E[summation(f(s[i]), (i, 1, size)), sample])
    .eq(summation(E[f(s[i]), sample], (i, 1, size)), by=["linearity_family", _each])
    .eq(summation(_mean, (i, 1, size)), by=_each)
    .eq(size * _mean)
)

_common, _entry = E[f(x), drawn(x, n.law(S[1]))], E[f(S[i])]
of_variables = Lemma(
    "unbiased_mean",
    "the fact that a sample mean is unbiased (for i.i.d. variables)",
    given=[size >= 1, n.iid(S, size), finite(_common)],
    claim=equal(E[summation(f(S[i]), (i, 1, size)) / size], _common),
    source=BOUCHERON,
    intuition="Each of the n terms has the common mean.",
)
_first = of_variables.have(equal(E[f(S[1])], _common), by=use("pushforward", h=f, T=S[1]))
_each = of_variables.have(forall(i, equal(_entry, _common), where=[1 <= i, i <= size]), by=_first)
of_variables.conclude(_each)

_tilt = rate * (f(x) - _mean)
_deviation = _average - _mean
_proxy = [size >= 1, v > 0, n.subgaussian(f(x), v, one)]
generating = Lemma(
    "subgaussian_sample",
    "independence and the sub-Gaussian bound",
    given=_proxy,
    claim=E[exp(rate * size * _deviation), sample] <= exp(size * rate**2 * v / 2),
    source=BOUCHERON,
    intuition="Generating functions of independent terms multiply, so variance proxies add.",
)
_single = generating.have(E[exp(_tilt), one] <= exp(rate**2 * v / 2))
(
    generating.chain(E[exp(rate * size * _deviation), sample])
    .eq(E[exp(summation(rate * (f(s[i]) - _mean), (i, 1, size))), sample])
    .eq(E[exp(_tilt), one] ** size, by="sample_independence")
    .le(exp(rate**2 * v / 2) ** size, by=_single)
    .eq(exp(size * rate**2 * v / 2))
)

_bound = exp(-size * t**2 / (2 * v))
hoeffding = Lemma(
    "hoeffding_sample",
    "Hoeffding's inequality",
    given=[*_proxy, t >= 0],
    claim=Pr(abs(_deviation) >= t, sample) <= 2 * _bound,
    source=BOUCHERON,
    intuition="The mean of n sub-Gaussian terms is sub-Gaussian, with a proxy n times smaller.",
)
for _direction in (1, -1):
    _slope = _direction * t / v
    (
        hoeffding.chain(Pr(_direction * _deviation >= t, sample))
        .le(exp(-size * t**2 / v) * E[exp(_slope * size * _deviation), sample])
        .le(
            exp(-size * t**2 / v) * exp(size * _slope**2 * v / 2),
            by=use("subgaussian_sample", f=f, P=P, n=size, v=v, lambda_=_slope),
        )
        .eq(_bound)
    )
hoeffding.have(Pr(abs(_deviation) >= t, sample) <= Pr(1 * _deviation >= t, sample) + Pr(-1 * _deviation >= t, sample))
