"""The comparison test, the binomial theorem, the exponential series and the sum of the inverse squares."""

from ...kernel.axioms.declaring import RUDIN
from ...kernel.axioms.sums import each, high, i, j, low, series, total, u, v, x
from ...language import notation as n
from ...language.notation import binomial, cos, equal, exp, factorial, finite, forall, integral, lam, oo, pi, sin
from ...language.statements import Reason, Step
from ...language.terms import ONE, ZERO, Term, TermLike
from ..arguing import Argument, Citable, lemma, same, use
from ..declaring import Lemma

k, (t, y) = n.integer("k"), n.reals("t y")


@lemma(
    "binomial_theorem",
    [high >= 0],
    equal(total(n.binomial(high, i) * x**i * y ** (high - i), 0), (x + y) ** high),
    "the binomial theorem",
    RUDIN,
    "Each product counts the ways to choose x from some brackets and y from the rest.",
)
def binomial_theorem(proof: Argument) -> None:
    def weight(top: TermLike, index: Term) -> Term:
        return binomial(top, index) * x**index * y ** (top - index)

    def row(top: TermLike, end: TermLike) -> Term:
        return total(weight(top, i), 0, end)

    def gammas(*pairs: tuple[TermLike, TermLike]) -> list[Reason]:
        return [use("binomial_gamma", n=top, k=index) for top, index in pairs]

    def last(top: TermLike, end: Term, before: Term) -> Reason:
        return use("sum_last", u=lam(i, weight(top, i)), m=0, j=before, n=end)

    def real(at: Argument, top: Term, end: Term) -> Step:
        return at.have(finite(row(top, end)), use("sum_finite", u=lam(i, weight(top, i)), m=0, n=end))

    rows = proof.assuming(0 <= k)
    ends = rows.have(equal(binomial(k, 0), 1) & equal(binomial(k, k), 1), *gammas((k, 0), (k, k)))
    alone = rows.have(
        equal(row(k, 0), y**k), ends, last(k, ZERO, -ONE), use("sum_base", u=lam(i, weight(k, i)), m=0, n=-1)
    )

    # By Pascal's rule, the head of one row is y times the head of the row above, and x times a shorter head.
    heads = lam(j, n.implies(j <= k, equal(row(k + 1, j), (x + y) * row(k, j) - x * weight(k, j))))
    first = rows.have(heads(0), ends, alone, use(alone, k=k + 1))
    before = rows.assuming(0 <= j, heads(j))
    longer = before.assuming(j + 1 <= k)
    pascal = longer.have(
        equal(binomial(k + 1, j + 1), binomial(k, j) + binomial(k, j + 1)), *gammas((k + 1, j + 1), (k, j), (k, j + 1))
    )
    raised = proof.assuming(i >= 0).have(equal(t ** (i + 1), t * t**i))
    powers = [use(raised, t=x, i=j), use(raised, t=y, i=k - (j + 1))]
    term = longer.have(equal(weight(k + 1, j + 1), x * weight(k, j) + y * weight(k, j + 1)), pascal, *powers)
    grown = [
        longer.have(equal(row(top, j + 1), row(top, j) + weight(top, j + 1)), real(longer, top, j), last(top, j + 1, j))
        for top in (k, k + 1)
    ]
    added = longer.have(heads(j + 1).args[1], longer.have(heads(j).args[1]), real(longer, k, j), term, *grown)
    head = rows.induction(heads(j), j, 0, first, before.have(heads(j + 1), added))

    whole = lam(k, equal(row(k, k), (x + y) ** k))
    above = rows.assuming(whole(k))
    nearly = above.have(heads(k).args[1], use(head, j=k), above.have(k <= k))
    edges = above.have(equal(weight(k + 1, k + 1), x * weight(k, k)), ends, use(ends, k=k + 1))
    onwards = above.have(whole(k + 1), nearly, edges, last(k + 1, k + 1, k))
    proof.have(
        proof.claim, use(proof.induction(whole(k), k, 0, proof.have(whole(0), use(alone, k=0)), onwards), k=high)
    )


@lemma(
    "series_dominated",
    [each(abs(u(i)) <= v(i), oo), finite(series(v(i)))],
    abs(series(u(i))) <= series(v(i)),
    "the comparison test (for signed terms)",
    RUDIN,
    "A series no larger in size than a convergent one converges.",
)
def series_dominated(proof: Argument) -> None:
    there = proof.assuming(low <= i, i <= oo)
    real = proof.have(each(finite(v(i)), oo), use("series_finite", u=v))
    bound = there.have(
        finite(v(i)) & finite(u(i)) & (abs(u(i)) <= v(i)),
        there.search(abs(u(i)) <= v(i)),
        there.search(finite(v(i)), real),
    )
    upto, margins = proof.assuming(j >= low), []
    signs = proof.have(each(v(i) >= 0, oo), bound, at=i)
    partial = upto.have(total(v(i), end=j) <= series(v(i)), signs, use("series_partial", u=v, n=j))
    for sign in (1, -1):
        half = (v(i) + sign * u(i)) / 2
        signed = proof.have(each(half >= 0, oo), bound, at=i)
        sums = [upto.have(each(claim, j), bound, at=i) for claim in (half <= v(i), finite(half), finite(v(i)))]
        exist = [use("sum_finite", u=lam(i, body), n=j) for body in (half, v(i))]
        below = upto.have(
            total(half, end=j) <= series(v(i)), partial, *sums, *exist, use("sum_monotone", u=lam(i, half), n=j)
        )
        capped = proof.have(
            series(half) <= series(v(i)),
            signed,
            proof.have(forall(j >= low, below.claim), below, at=j),
            use("series_bounded", u=lam(i, half), c=series(v(i))),
        )
        margins.append(
            (half, proof.have(finite(series(half)), capped, use("series_finite", u=lam(i, half))), capped, signed)
        )
    (up, *known), (down, *more) = margins
    floors = [
        proof.have(
            series(half) >= 0,
            exists,
            signed,
            use("sum_base", u=lam(i, half), n=low - 1),
            use("series_partial", u=lam(i, half), n=low - 1),
        )
        for half, exists, _, signed in margins
    ]
    agree = proof.have(each(equal(u(i), 1 * up + -1 * down), oo), bound, at=i)
    linear = use("series_linear", w=u, u=lam(i, up), v=lam(i, down), c=1, d=-1)
    proof.have(proof.claim, *known[:2], *more[:2], *floors, agree, linear)


comparison = Lemma(
    "series_comparison",
    "the comparison test",
    given=[each(u(i) >= 0, oo), each(u(i) <= v(i), oo), finite(series(v(i)))],
    claim=series(u(i)) <= series(v(i)),
    source=RUDIN,
    intuition="Smaller non-negative terms have a smaller sum, which therefore converges.",
    by=use("series_dominated", u=u, v=v, m=low),
)


def _area(body: Term, end: TermLike) -> Term:
    return integral(body, (t, 0, end))


def _by_parts(
    proof: Argument, first: Term, second: Term, ratio: TermLike, primitive: Term, end: TermLike, *by: Citable
) -> Step:
    """The area under `first` from that under `second`, when `primitive` has the slope first - ratio * second."""
    slope, function, scaled = first - ratio * second, lam(t, primitive), ratio * second
    rule = use("primitive_to_the_ends", f=lam(t, slope), F=function, s=0, t=end)
    smooth = proof.have(equal(n.diff(primitive, t), slope) & finite(n.diff(slope, t)))
    throughout = proof.have(forall(t, smooth.claim, where=[0 <= t, t <= end]), smooth, at=t)
    exact = proof.have(equal(_area(slope, end), function(end) - function(0)), throughout, rule)
    exists = proof.have(finite(_area(second, end)), *by, use("integral_continuous", f=lam(t, second), s=0, t=end))
    ends = {"a": ZERO, "b": end}
    moved = proof.have(
        equal(_area(scaled, end), ratio * _area(second, end)),
        exists,
        use("integral_scale", f=lam(t, second), c=ratio, **ends),
    )
    added = use("integral_add", f=lam(t, slope), g=lam(t, scaled), **ends)
    agree = proof.have(same(_area(first, end), _area(slope + scaled, end)), at=t)
    value = function(end) - function(0) + ratio * _area(second, end)
    return proof.have(equal(_area(first, end), value) & finite(_area(second, end)), exact, exists, moved, added, agree)


def _remainder(order: Term) -> Term:
    return _area(x ** (order + 1) * (1 - t) ** order * exp(x * t) / factorial(order), 1)


def _taylor(end: TermLike, at: Term = x) -> Term:
    return total(at**i / factorial(i), 0, end)


@lemma(
    "remainder_of_exp",
    [high >= 0],
    equal(exp(x), _taylor(high) + _remainder(high)),
    "Taylor's theorem for exp",
    RUDIN,
    "Each integration by parts yields one more term.",
)
def remainder_of_exp(proof: Argument) -> None:
    holds, terms = lam(k, equal(exp(x), _taylor(k) + _remainder(k))), lam(i, x**i / factorial(i))
    lowest = proof.have(
        equal(_remainder(ZERO), exp(x) - 1),
        use("fundamental_theorem", f=_remainder(ZERO).args[0], F=lam(t, exp(x * t)), s=0, t=1),
    )
    first = proof.have(holds(0), lowest, use("sum_last", u=terms, m=0, j=-1, n=0), use("sum_base", u=terms, m=0, n=-1))
    before = proof.assuming(0 <= k, holds(k))
    primitive = -(x ** (k + 1)) * (1 - t) ** (k + 1) * exp(x * t) / factorial(k + 1)

    def lowered(at: Argument, order: Term) -> Step:
        first, second = (_remainder(each).args[0](t) for each in (order, order + 1))
        return _by_parts(at, first, second, 1, lam(k, primitive)(order), 1)

    # The kernel differentiates (1 - t)**k at 1 only when it sees the exponent, or knows it to be positive.
    usual = lowered(proof.assuming(k >= 1), k)
    plain = proof.assuming(equal(k, 0)).infer(usual.claim, "rewrite", lowered(proof, ZERO), equal(k, 0))
    parts = proof.assuming(0 <= k).cases(usual.claim, [k >= 1], usual, plain)
    onwards = before.have(
        holds(k + 1), parts, use("sum_finite", u=terms, m=0, n=k), use("sum_last", u=terms, m=0, j=k, n=k + 1)
    )
    proof.have(proof.claim, use(proof.induction(holds(k), k, 0, first, onwards), k=high))


@lemma(
    "exponential_series",
    [],
    equal(series(x**i / n.factorial(i), 0), n.exp(x)),
    "the exponential series",
    RUDIN,
    "It defines the exponential function.",
)
def exponential_series(proof: Argument) -> None:
    upto = proof.assuming(j >= 0)
    size = abs(x) ** (j + 1) * exp(abs(x)) / factorial(j)
    body, there = _remainder(j).args[0](t), upto.assuming(0 < t, t < 1)
    factors = there.search(((1 - t) ** j >= 0) & ((1 - t) ** j <= 1) & (exp(x * t) <= exp(abs(x))))
    weight = there.have((1 - t) ** j * exp(x * t) <= exp(abs(x)), factors)
    power = upto.have(equal(abs(x ** (j + 1)), abs(x) ** (j + 1)), use("power_abs", n=j + 1))
    p, q, r = n.reals("p q r")
    scalar = upto.assuming(q >= 0, q <= r).have(
        (p * q / factorial(j) <= abs(p) * r / factorial(j)) & (-(abs(p) * r / factorial(j)) <= p * q / factorial(j))
    )
    bounds = there.have(
        (body <= size) & (-size <= body),
        factors,
        weight,
        power,
        use(scalar, p=x ** (j + 1), q=(1 - t) ** j * exp(x * t), r=exp(abs(x))),
    )
    taylor = upto.have(equal(exp(x), _taylor(j) + _remainder(j)) & finite(_taylor(j)), use("remainder_of_exp", n=j))
    exists = upto.cases(finite(_remainder(j)), [finite(_remainder(j))], taylor)
    sides = []
    for small, large, constant in ((body, size, size), (-size, body, -size)):
        within = upto.have(forall(t, small <= large, where=[0 < t, t < 1]), bounds, at=t)
        level = upto.have(equal(_area(constant, 1), constant), use("integral_constant", c=constant, a=0, b=1))
        sides += [
            level,
            upto.have(
                _area(small, 1) <= _area(large, 1),
                exists,
                level,
                within,
                use("integral_monotone", f=lam(t, small), g=lam(t, large), a=0, b=1),
            ),
        ]
    error = upto.have(abs(_taylor(j) - exp(x)) <= size, taylor, exists, *sides)

    # A term of the series at 2|x| is at most its sum, so the terms at |x| fall geometrically.
    plus = upto.assuming(x >= 0)
    rest = plus.have(_remainder(j) >= 0, use("integral_nonnegative", f=_remainder(j).args[0], a=0, b=1))
    single = plus.have(
        x**j / factorial(j) <= exp(x), taylor, exists, rest, use("sum_term", u=lam(i, x**i / factorial(i)), m=0, n=j)
    )
    envelope = lam(t, abs(x) * exp(abs(x)) * exp(2 * abs(x) + 1) * exp(-t * n.log(2)))
    halved = upto.have(equal((2 * abs(x) + 1) ** j * exp(-j * n.log(2)), (abs(x) + ONE / 2) ** j))
    raised = upto.search(abs(x) ** j <= (abs(x) + ONE / 2) ** j)
    falls = upto.have(
        abs(x) ** j / factorial(j) <= exp(2 * abs(x) + 1) * exp(-j * n.log(2)),
        raised,
        halved,
        use(single, x=2 * abs(x) + 1),
    )
    close = upto.have(abs(_taylor(j) - exp(x)) <= envelope(j), error, upto.have(size <= envelope(j), falls))
    vanishes = proof.search(equal(n.limit(envelope(t), t, oo), 0))
    rule = use("series_limit", u=lam(i, x**i / factorial(i)), m=0, c=exp(x), g=envelope)
    proof.have(proof.claim, proof.have(forall(j >= 0, close.claim), close, at=j), vanishes, rule)


@lemma(
    "sine_positive",
    [0 < t, t < pi],
    sin(t) > 0,
    "the sign of the sine",
    RUDIN,
    "It rises from 0, and is symmetric about π/2.",
)
def sine_positive(proof: Argument) -> None:
    cubic = proof.assuming(x >= 0).search(x - x**3 / 6 <= sin(x))
    near = proof.assuming(0 < x, x <= 2).have(sin(x) > 0, cubic)
    proof.cases(proof.claim, [t <= 2], use(near, x=t), use(near, x=pi - t))


@lemma(
    "basel",
    [],
    equal(series(1 / i**2, 1), n.pi**2 / 6),
    "Euler's sum of the inverse squares",
    RUDIN,
    "It is Parseval's identity for the function x.",
)
def basel(proof: Argument) -> None:
    """What is left after k terms is twice the mean of t² under the weight cos(t)^(2k) on a quarter turn."""
    quarter, c, s = pi / 2, cos(t), sin(t)

    def mass(order: TermLike) -> Term:
        return _area(c ** (2 * order), quarter)

    def moment(order: TermLike) -> Term:
        return _area(t**2 * c ** (2 * order), quarter)

    def exact(area: Term, primitive: Term, value: Term) -> Step:
        rule = use("primitive_to_the_ends", f=area.args[0], F=lam(t, primitive), s=0, t=quarter)
        smooth = proof.search(equal(n.diff(primitive, t), area.args[0](t)) & finite(n.diff(area.args[0](t), t)))
        return proof.have(
            equal(area, value), proof.have(forall(t, smooth.claim, where=[0 <= t, t <= quarter]), smooth, at=t), rule
        )

    terms = lam(i, 1 / i**2)
    rest = lam(k, 2 * moment(k) / mass(k))
    holds = lam(
        k,
        finite(mass(k))
        & finite(moment(k))
        & (mass(k) > 0)
        & (k * moment(k) <= mass(k))
        & equal(total(terms(i), 1, k) + rest(k), pi**2 / 6),
    )
    values = [
        exact(mass(ONE), (t + s * c) / 2, pi / 4),
        exact(moment(ONE), t**3 / 6 + t**2 * s * c / 2 + t * (2 * c**2 - 1) / 4 - s * c / 4, pi**3 / 48 - pi / 8),
    ]
    first = proof.have(holds(1), *values, proof.search(equal(total(terms(i), 1, 1), 1)))

    later, m = proof.assuming(1 <= k), k + 1
    high_power, low_power, ends = c ** (2 * m), c ** (2 * k), {"a": ZERO, "b": quarter}
    exist = [
        later.have(finite(area), use("integral_continuous", f=area.args[0], s=0, t=quarter))
        for area in (mass(k), mass(m), moment(k), moment(m))
    ]
    masses = _by_parts(later, high_power, low_power, (2 * k + 1) / (2 * m), s * c ** (2 * k + 1) / (2 * m), quarter)
    masses = later.have(equal(2 * m * mass(m), (2 * k + 1) * mass(k)), masses)
    weighted = 2 * m**2 * (t**2 * high_power)
    moments = _by_parts(
        later,
        high_power + weighted,
        t**2 * low_power,
        m * (2 * k + 1),
        t * high_power + m * t**2 * s * c ** (2 * k + 1),
        quarter,
    )
    linear = (
        use("integral_scale", f=moment(m).args[0], c=2 * m**2, **ends),
        use("integral_add", f=mass(m).args[0], g=lam(t, weighted), **ends),
    )
    moments = later.have(equal(mass(m) + 2 * m**2 * moment(m), m * (2 * k + 1) * moment(k)), *exist, moments, *linear)

    # Below a quarter turn, t·cos(t) is at most sin(t).
    turning, there = proof.assuming(0 < t, t < quarter), later.assuming(0 < t, t < quarter)
    signs = turning.have((s > 0) & (c > 0), sine_positive.id, use(sine_positive.id, t=quarter - t))
    slope = turning.have(n.diff(s - t * c, t) >= 0, signs)
    sloped = turning.have(forall(x, n.diff(sin(x) - x * cos(x), x) >= 0, where=[0 < x, x < t]), use(slope, t=x), at=x)
    tangent = turning.have(t * c <= s, sloped, use("mean_value", f=lam(x, sin(x) - x * cos(x)), a=0, b=t))
    squared = turning.have(t**2 * c**2 + c**2 <= 1, signs, tangent)
    below = there.have(t**2 * high_power + high_power <= low_power, signs, squared)
    added = use("integral_add", f=moment(m).args[0], g=mass(m).args[0], **ends)
    compared = use("integral_monotone", f=lam(t, t**2 * high_power + high_power), g=mass(k).args[0], **ends)
    small = later.have(
        moment(m) + mass(m) <= mass(k),
        *exist,
        later.have(forall(t, below.claim, where=[0 < t, t < quarter]), below, at=t),
        added,
        compared,
    )
    real = later.have(finite(total(terms(i), 1, k)), use("sum_finite", u=terms, m=1, n=k))
    before = later.assuming(holds(k))
    positive = before.have((mass(m) > 0) & (m * moment(m) <= mass(m)), *exist, masses, small)
    falls = before.have(equal(rest(k), 1 / m**2 + rest(m)), *exist, positive, masses, moments)
    onwards = before.have(holds(m), *exist, positive, falls, real, use("sum_last", u=terms, m=1, j=k, n=m))
    every = proof.induction(holds(k), k, 1, first, onwards)

    signed = later.have(forall(t, t**2 * low_power >= 0, where=[0 < t, t < quarter]), signs, at=t)
    error = later.have(
        abs(total(terms(i), 1, k) - pi**2 / 6) <= 2 / k,
        every,
        real,
        signed,
        use("integral_nonnegative", f=moment(k).args[0], **ends),
    )
    rule = use("series_limit", u=terms, m=1, c=pi**2 / 6, g=lam(x, 2 / x))
    proof.have(
        proof.claim,
        proof.have(forall(k >= 1, error.claim), error, at=k),
        proof.search(equal(n.limit(2 / x, x, oo), 0)),
        rule,
    )
