"""The laws of conditional expectation, from the tower rule and the taking out of what is known.

Each compares two functions of the condition by their averages over the event that one exceeds the other.
"""

from collections.abc import Callable

from ...kernel.axioms.declaring import KALLENBERG
from ...kernel.axioms.probability import T, U, X, f, given, w
from ...language import notation as n
from ...language.binding import substitute
from ...language.notation import E, equal, finite, forall, indicator, lam
from ...language.statements import Step
from ...language.terms import BASE, FALSE, OMEGA, Term, TermLike, node
from ..arguing import Argument, Citable, lemma, same, use
from .independence import Z, there

low, high = n.extended("a"), n.extended("b")
F, G, W = n.random("F"), n.random("G"), n.random("W")
y, z = n.reals("y z")


def real(proof: Argument, value: Term, condition: Term, *by: Citable) -> Step:
    """The conditional mean is finite everywhere, and integrable."""
    here = proof.have(finite(given(value, condition, w)), *by, use("conditional_finite", X=value, U=condition))
    everywhere = proof.have(forall(w, here.claim), here, at=w)
    means = proof.have(equal(E[given(value, condition)], E[value]), *by, use("tower", X=value, U=condition))
    return proof.have(everywhere.claim & finite(E[given(value, condition)]), everywhere, means, *by)


@lemma(
    "bounded_factor",
    [abs(W) <= 1, finite(E[X])],
    finite(E[W * X]),
    "domination by an integrable function (with a bounded factor)",
    KALLENBERG,
    "A bounded factor keeps a variable integrable.",
)
def bounded_factor(proof: Argument) -> None:
    bounded = proof.have(finite(X), use("integrable_finite", f=X, P=BASE))
    size = proof.have(
        finite(E[abs(X)]), use("integrable", f=X, P=BASE), use("expectation_nonnegative", f=abs(X), P=BASE)
    )
    proof.have(
        proof.claim,
        proof.have(abs(W * X) <= abs(X), bounded),
        size,
        use("dominated_integrable", f=W * X, g=abs(X), P=BASE),
    )


def known(proof: Argument, factor: Term, value: Term, condition: Term, *by: Citable) -> Step:
    """E[factor · E[value | condition]] = E[factor · value], for a function of the condition of size at most 1."""
    whole = proof.have(finite(E[factor * value]), *by, use(bounded_factor.id, W=factor, X=value))
    needs = whole, proof.have(finite(E[value]), *by), proof.have(finite(lam(OMEGA, condition)))
    taken = proof.infer(
        equal(given(factor * value, condition), factor * given(value, condition)), "known_factor", *needs
    )
    inner = proof.have(
        equal(E[given(factor * value, condition)], E[factor * value]),
        whole,
        use("tower", X=factor * value, U=condition),
    )
    rule = use("expectation_congruence", f=given(factor * value, condition), g=factor * given(value, condition), P=BASE)
    return proof.have(
        equal(E[factor * given(value, condition)], E[factor * value]) & whole.claim, whole, taken, inner, rule
    )


def above(first: Term, second: Term) -> Term:
    return indicator(first > second)


@lemma(
    "excess_criterion",
    [finite(E[F]), finite(E[G]), E[above(F, G) * F] <= E[above(F, G) * G]],
    F <= G,
    "the criterion for one variable to be below another",
    KALLENBERG,
    "Where F exceeds G it would have the larger average.",
)
def excess_criterion(proof: Argument) -> None:
    flag = above(F, G)
    exist = [proof.have(finite(E[flag * value]), use(bounded_factor.id, W=flag, X=value)) for value in (F, G)]
    excess = flag * F + -1 * (flag * G)
    scaled = use("linearity_scale", f=flag * G, c=-1, P=BASE)
    small = proof.have(E[excess] <= 0, *exist, scaled, use("linearity_sum", f=flag * F, g=-1 * (flag * G), P=BASE))
    proof.have(proof.claim, proof.have(equal(excess, 0), small, use("expectation_zero", f=excess, P=BASE)))


@lemma(
    "conditional_monotone",
    [X <= Z, finite(E[X]), finite(E[Z])],
    given(X) <= given(Z),
    "monotonicity of conditional expectation",
    KALLENBERG,
    "Larger values have a larger average at each value of the condition.",
)
def conditional_monotone(proof: Argument) -> None:
    exist, flag = [real(proof, value, U) for value in (X, Z)], above(given(X), given(Z))
    tested = [known(proof, flag, value, U, *exist) for value in (X, Z)]
    bounded = [proof.have(finite(value), use("integrable_finite", f=value, P=BASE)) for value in (X, Z)]
    below = proof.have(flag * X <= flag * Z, *exist, *bounded)
    compared = proof.have(
        E[flag * given(X)] <= E[flag * given(Z)],
        *tested,
        below,
        use("expectation_monotone", f=flag * X, g=flag * Z, P=BASE),
    )
    proof.have(proof.claim, *exist, compared, use(excess_criterion.id, F=given(X), G=given(Z)))


def agree(proof: Argument, tested: Callable[[Term], list[Step]], *by: Citable) -> None:
    """The two sides of the claim are equal, when `tested` equates their averages against any flag."""
    sides, halves = proof.claim.args[0](OMEGA).args, []
    for first, second in (sides, sides[::-1]):
        flag = above(first, second)
        compared = proof.have(E[flag * first] <= E[flag * second], *tested(flag))
        halves.append(proof.have(first <= second, *by, compared, use(excess_criterion.id, F=first, G=second)))
    proof.have(proof.claim, *halves, at=w)


@lemma(
    "linearity_conditional",
    [finite(E[X]), finite(E[Z])],
    equal(given(X + Z), given(X) + given(Z)),
    "linearity of conditional expectation",
    KALLENBERG,
    "Averages add at each value of the condition.",
)
def linearity_conditional(proof: Argument) -> None:
    def added(first: Term, second: Term, *by: Citable) -> Step:
        claim = equal(E[first + second], E[first] + E[second]) & finite(E[first + second])
        return proof.have(claim, *by, use("linearity_sum", f=first, g=second, P=BASE))

    total = added(X, Z)
    exist = [real(proof, X, U), real(proof, Z, U), real(proof, X + Z, U, total), total]
    bounded = [proof.have(finite(value), use("integrable_finite", f=value, P=BASE)) for value in (X, Z)]

    def tested(flag: Term) -> list[Step]:
        steps = [known(proof, flag, value, U, *exist) for value in (X, Z, X + Z)]
        for first, second in ((X, Z), (given(X), given(Z))):
            spread = proof.have(same(flag * (first + second), flag * first + flag * second), *exist, *bounded)
            rule = use("expectation_congruence", f=flag * (first + second), g=flag * first + flag * second, P=BASE)
            steps.append(
                proof.have(
                    equal(E[flag * (first + second)], E[flag * first] + E[flag * second]),
                    spread,
                    rule,
                    added(flag * first, flag * second, *steps[:2]),
                )
            )
        return steps

    agree(proof, tested, *exist, added(given(X), given(Z), *exist))


@lemma(
    "tower_nested",
    [finite(E[X])],
    equal(given(given(X), T(U)), given(X, T(U))),
    "the tower rule (for nested conditions)",
    KALLENBERG,
    "The coarser condition wins.",
)
def tower_nested(proof: Argument) -> None:
    fine = real(proof, X, U)
    exist = [fine, real(proof, X, T(U)), real(proof, given(X), T(U), fine)]
    agree(
        proof,
        lambda flag: [known(proof, flag, *pair, *exist) for pair in ((given(X), T(U)), (X, U), (X, T(U)))],
        *exist,
    )


@lemma(
    "independence_conditional",
    [node("independent", n.lam(OMEGA, (X,)), n.lam(OMEGA, U)), finite(E[X])],
    equal(given(X), E[X]),
    "independence (for a conditional mean)",
    KALLENBERG,
    "An independent condition says nothing.",
)
def independence_conditional(proof: Argument) -> None:
    exists = real(proof, X, U)
    bounded = proof.have(finite(X), use("integrable_finite", f=X, P=BASE))

    def tested(flag: Term) -> list[Step]:
        apart = proof.have(n.independent(flag, X), exists, bounded)
        chance = proof.have(finite(E[flag]), exists)
        product = proof.have(equal(E[flag * X], E[flag] * E[X]), apart, chance, use("independence", X=flag, Z=X))
        return [
            known(proof, flag, X, U, exists),
            product,
            proof.have(equal(E[flag * E[X]], E[flag] * E[X]), exists, chance),
        ]

    agree(proof, tested, exists, proof.have(finite(E[E[X]]), use("expectation_constant", c=E[X], P=BASE)))


def _above_line(proof: Argument, height: Term, slope: Term) -> Step:
    """A variable above a line through the conditional mean of X has its own conditional mean above that point."""
    mean = given(X)
    level, tilt = height(mean), slope(mean)
    case = proof.assuming(finite(E[Z]), level + tilt * (X - mean) <= Z)
    exist = [real(case, value, U) for value in (X, Z)]
    exist += [case.have(finite(value), use("integrable_finite", f=value, P=BASE)) for value in (X, Z)]
    # The weight keeps every product integrable.
    weight = above(level, given(Z)) / (1 + abs(level) + abs(tilt))
    p, q, r = n.reals("p q r")
    share = above(p, q) / (1 + abs(p) + abs(r))
    sizes = proof.search(
        (share >= 0) & (abs(share) <= 1) & (abs(share * p) <= 1) & (abs(share * r) <= 1) & (share * (p - q) >= 0)
    )
    here = {"p": there(level), "q": there(given(Z)), "r": there(tilt)}
    exist.append(
        case.have(
            lam(w, substitute(sizes.claim, {p: here["p"], q: here["q"], r: here["r"]}))(OMEGA),
            *exist,
            use(sizes, **here),
            at=w,
        )
    )
    exist += [case.have(forall(w, finite(there(factor))), *exist[:2], at=w) for factor in (weight, weight * tilt)]
    tested = [known(case, weight, Z, U, *exist), known(case, weight * tilt, X, U, *exist)]
    tested.append(
        case.have(
            finite(E[weight * level]),
            *exist,
            use("dominated_integrable", f=weight * level, g=lam(OMEGA, 1), P=BASE),
            use("expectation_constant", c=1, P=BASE),
        )
    )
    lower = combination(case, [(1, weight * level), (1, weight * tilt * X), (-1, weight * tilt * mean)], *tested)
    line = lower.claim.args[0].args[0](OMEGA)
    step = proof.assuming(p >= 0, q + r * (y - z) <= n.real("s")).have(
        1 * (p * q) + 1 * (p * r * y) + -1 * (p * r * z) <= p * n.real("s")
    )
    below = case.have(
        line <= weight * Z,
        *exist,
        use(step, p=there(weight), q=there(level), r=there(tilt), y=there(X), z=there(mean), s=there(Z)),
        at=w,
    )
    compared = case.have(
        E[line] <= E[weight * Z], lower, below, *tested, use("expectation_monotone", f=line, g=weight * Z, P=BASE)
    )
    gap = combination(case, [(1, weight * level), (-1, weight * given(Z))], *tested)
    excess = gap.claim.args[0].args[0](OMEGA)
    small = case.have(E[excess] <= 0, gap, compared, lower, *tested)
    signed = case.have(excess >= 0, *exist)
    read = proof.assuming(equal(1 * (share * p) + -1 * (share * q), 0)).cases(p <= q, [p > q])
    return case.have(
        level <= given(Z),
        *exist,
        case.have(equal(excess, 0), small, signed, use("expectation_zero", f=excess, P=BASE)),
        use(read, **here),
        at=w,
    )


def combination(proof: Argument, parts: list[tuple[TermLike, Term]], *by: Citable) -> Step:
    """The mean of a combination of integrable variables."""
    scaled = [use("linearity_scale", c=weight, f=part, P=BASE) for weight, part in parts]
    (weight, part), *rest = parts
    whole, value = weight * part, weight * E[part]
    step = proof.have(equal(E[whole], value), *by, scaled[0])
    for (weight, part), rule in zip(rest, scaled[1:], strict=True):
        added = use("linearity_sum", f=whole, g=weight * part, P=BASE)
        whole, value = whole + weight * part, value + weight * E[part]
        step = proof.have(equal(E[whole], value), *by, step, rule, added)
    return step


@lemma(
    "jensen_conditional",
    [n.convex(f, low, high), low < X, X < high, finite(E[X]), finite(E[f(X)])],
    (low < given(X)) & (given(X) < high) & (f(given(X)) <= given(f(X))),
    "Jensen's inequality (conditional)",
    KALLENBERG,
    "A convex function lies above its supporting line at the conditional mean.",
    "f is affine on the values that X takes, given the condition.",
)
def jensen_conditional(proof: Argument) -> None:
    mean, exists = given(X), real(proof, X, U)
    bounded = proof.have(finite(X), use("integrable_finite", f=X, P=BASE))
    between = []
    for end, sign in ((low, 1), (high, -1)):
        case = proof.assuming(sign * (X - y) > 0)
        flag = indicator(sign * (mean - y) <= 0)
        facts = [exists, bounded, known(case, flag, X, U, exists), case.have(finite(E[flag]), exists)]
        gaps = [combination(case, [(sign, flag * value), (-sign * y, flag)], *facts) for value in (X, mean)]
        ours, theirs = (gap.claim.args[0].args[0](OMEGA) for gap in gaps)
        rule = use("expectation_monotone", f=theirs, g=lam(OMEGA, 0), P=BASE)
        negative = case.have(
            E[theirs] <= 0,
            *facts,
            gaps[1],
            case.have(theirs <= 0, exists),
            use("expectation_constant", c=0, P=BASE),
            rule,
        )
        small = case.have(E[ours] <= 0, *facts, *gaps, negative)
        zero = case.have(
            equal(ours, 0), small, case.have(ours >= 0, exists, bounded), use("expectation_zero", f=ours, P=BASE)
        )
        strictly = case.have(sign * (mean - y) > 0, exists, bounded, zero)
        claim = node("lt", *(end, mean)[::sign])
        near = proof.assuming(finite(end))
        near_step = near.have(
            claim,
            exists,
            near.have(sign * (mean - end) > 0, near.have(sign * (X - end) > 0, bounded), use(strictly, y=end)),
        )
        between.append(proof.cases(claim, [finite(end)], exists, bounded, near_step))

    def inside(point: Term) -> Term:
        return (low < point) & (point < high)

    def cut(function: Term) -> Term:
        return lam(y, n.if_else(inside(y), function(y), 0))

    x, t = n.reals("x t")
    mixed, height = t * x + (1 - t) * y, cut(f)
    pair = proof.assuming(low < x, x <= y, y < high, t >= 0, t <= 1)
    chord = pair.search(finite(f(x)) & finite(f(y)) & (f(mixed) <= t * f(x) + (1 - t) * f(y)))
    within = proof.assuming(low < y, y < high)
    valued = within.have(finite(f(y)), use(chord, x=y, t=0))
    agrees = within.have(equal(height(y), f(y)), valued)
    placed = [pair.have(inside(point), pair.have((x <= point) & (point <= y))) for point in (x, y, mixed)]
    alike = [
        pair.have(equal(height(point), f(point)), place, use(agrees, y=point))
        for point, place in zip((x, y, mixed), placed, strict=True)
    ]
    curved = pair.infer(
        finite(height(x)) & finite(height(y)) & (height(mixed) <= t * height(x) + (1 - t) * height(y)),
        "rewrite",
        chord,
        *alike,
    )
    ends = []
    for end in (low, high):
        lost = proof.assuming(~n.defined(end))
        absurd = lost.have(FALSE, lost.have(n.almost_surely(FALSE)), use("law_has_mass", P=BASE))
        ends.append(proof.cases(n.defined(end), [n.defined(end)], absurd))
    real_height = proof.have(
        forall(y, finite(height(y))), proof.cases(finite(height(y)), [inside(y)], valued, *ends), at=y
    )
    convex = proof.have(n.convex(height, low, high), curved, first=x, second=y, third=t)
    steepest = lam(y, n.sup((height(y) - height(t)) / (y - t), (t, low, y)))
    support = within.have(
        finite(steepest(y)) & n.implies(inside(z), height(y) + steepest(y) * (z - y) <= height(z)),
        real_height,
        convex,
        use("convex_support", phi=height, a=low, b=high),
    )
    slope = cut(steepest)
    real_slope = proof.have(
        forall(y, finite(slope(y))), proof.cases(finite(slope(y)), [inside(y)], use(support, z=y), *ends), at=y
    )
    both = within.assuming(low < z, z < high)
    touching = both.infer(
        height(y) + slope(y) * (z - y) <= f(z),
        "rewrite",
        both.have(height(y) + steepest(y) * (z - y) <= f(z), support, use(agrees, y=z)),
        both.have(equal(slope(y), steepest(y)), support),
    )
    line = proof.have(
        height(mean) + slope(mean) * (X - mean) <= f(X),
        exists,
        bounded,
        *between,
        use(touching, y=there(mean), z=there(X)),
        at=w,
    )
    general = _above_line(proof, n.function("h"), n.function("g"))
    averaged = proof.have(
        height(mean) <= given(f(X)), real_height, real_slope, line, use(general, h=height, g=slope, Z=f(X))
    )
    proof.have(proof.claim, exists, *between, averaged, use(agrees, y=there(mean)), at=w)
