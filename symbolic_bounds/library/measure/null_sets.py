"""Null sets, and the order and finite sums of expectations."""

from ...kernel.axioms.declaring import FOLLAND, KALLENBERG
from ...kernel.axioms.measure import A, B, P, Q, R, T, f, g, i, image, mean, surely, x, y
from ...kernel.axioms.sums import high, low
from ...language import notation as n
from ...language.notation import (
    E,
    almost_surely,
    defined,
    drawn,
    equal,
    finite,
    forall,
    iff,
    implies,
    indicator,
    lam,
)
from ...language.sorts import INTEGER, VALUE, tuple_sort
from ...language.statements import Step
from ...language.terms import FALSE, ONE, ZERO, Term
from ..analysis.finite_sums import by_terms, k, term
from ..arguing import Argument, Citable, lemma, same, use

holds, there, jointly = n.event("C", A), n.event("D", B), n.event("C", tuple_sort(A, B))
family = n.function("f", INTEGER, A, to=VALUE)


@lemma("law_has_mass", [], ~surely(FALSE), "a law's total mass", FOLLAND, "The whole space is not a null set.")
def law_has_mass(proof: Argument) -> None:
    empty = proof.assuming(surely(FALSE))
    agree = empty.have(same(mean(ZERO), mean(ONE)), use("expectation_congruence", f=lam(x, 0), g=lam(x, 1)))
    absurd = empty.have(FALSE, agree, use("expectation_constant", c=0), use("expectation_constant", c=1))
    proof.cases(proof.claim, [surely(FALSE)], absurd)


@lemma(
    "vanishing_criterion",
    [forall(x, f(x) >= 0)],
    iff(surely(equal(f(x), 0)), equal(mean(f(x)), 0)),
    "the criterion for a non-negative function to vanish",
    FOLLAND,
    "A non-negative function has the average 0 just when it is 0 outside a null set.",
)
def vanishing_criterion(proof: Argument) -> None:
    vanishes, level = proof.claim.args
    forwards = proof.assuming(vanishes).have(
        level, use("expectation_congruence", g=lam(x, 0)), use("expectation_constant", c=0)
    )
    backwards = proof.assuming(level).have(vanishes, "expectation_zero")
    proof.both_ways(forwards, backwards)


def missing(event: Term) -> Term:
    return indicator(~event)


@lemma(
    "null_criterion",
    [],
    iff(surely(holds(x)), equal(mean(missing(holds(x))), 0)),
    "a vanishing probability",
    FOLLAND,
    "An event is almost sure just when its complement has probability 0.",
)
def null_criterion(proof: Argument) -> None:
    sure, level = proof.claim.args
    vanishes = surely(equal(missing(holds(x)), 0))
    rule = proof.have(iff(vanishes, level), use("vanishing_criterion", f=lam(x, missing(holds(x)))))
    flagged = proof.assuming(holds(x)).have(equal(missing(holds(x)), 0))
    raised = proof.assuming(~holds(x)).have(equal(missing(holds(x)), 1))
    read = proof.assuming(flagged.claim).cases(holds(x), [holds(x)], raised)
    forwards = proof.assuming(sure).through(proof.assuming(sure).have(vanishes, flagged, at=x), rule)
    proof.both_ways(forwards, proof.assuming(level).have(sure, proof.assuming(level).through(level, rule), read, at=x))


@lemma(
    "integrable_finite",
    [finite(mean(f(x)))],
    surely(finite(f(x))),
    "finiteness of an integrable function",
    FOLLAND,
    "An infinite value on a set of positive mass would make the average infinite.",
)
def integrable_finite(proof: Argument) -> None:
    # Adding 1 changes nothing where f is not finite.
    unchanged = proof.assuming(forall(x, implies(~holds(x), ~finite(f(x)))))
    flag, z = missing(holds(x)), n.extended("z")
    absorbed = proof.assuming(~finite(z)).cases(same(z + 1, z), [defined(z), z > 0])
    off = unchanged.assuming(~holds(x))
    outside = off.have(
        same(f(x) + flag, f(x)), off.have(equal(flag, 1)), off.search(~finite(f(x))), use(absorbed, z=f(x))
    )
    on = unchanged.assuming(holds(x))
    inside = on.have(outside.claim, on.have(equal(flag, 0)), on.infer(same(f(x) + 0, f(x)), "rearrange"))
    agree = unchanged.have(surely(outside.claim), unchanged.cases(outside.claim, [holds(x)], inside, outside), at=x)
    total = unchanged.have(
        same(mean(f(x) + flag), mean(f(x))), agree, use("expectation_congruence", f=lam(x, f(x) + flag), g=f)
    )
    added = unchanged.have(
        equal(mean(f(x)), mean(f(x)) + mean(flag)),
        total,
        use("expectation_nonnegative", f=lam(x, flag)),
        use("linearity_sum", g=lam(x, flag)),
    )
    null = unchanged.cases(equal(mean(flag), 0), [finite(mean(flag))], added)
    proof.have(proof.claim, use(unchanged.have(surely(holds(x)), null, "null_criterion"), C=lam(x, finite(f(x)))))


@lemma(
    "expectation_monotone",
    [surely(f(x) <= g(x)), defined(mean(f(x))), defined(mean(g(x)))],
    mean(f(x)) <= mean(g(x)),
    "monotonicity of expectation",
    FOLLAND,
    "Larger values have a larger average.",
    "The two functions agree almost surely, or both sides are the same infinity.",
)
def expectation_monotone(proof: Argument) -> None:
    gap, means = g(x) + -1 * f(x), mean(g(x)) + -1 * mean(f(x))
    apart = proof.assuming(defined(means))
    negated = apart.have(equal(mean(-1 * f(x)), -1 * mean(f(x))), use("linearity_scale", c=-1))
    exists = apart.have(defined(mean(g(x)) + mean(-1 * f(x))), negated)
    added = apart.have(equal(mean(gap), means), negated, exists, use("linearity_sum", f=g, g=lam(x, -1 * f(x))))
    # Zero times the gap is integrable, so the gap is defined almost surely.
    nothing = apart.have(finite(mean(0 * gap)), added, use("linearity_scale", f=lam(x, gap), c=0))
    real = apart.have(surely(finite(0 * gap)), nothing, use("integrable_finite", f=lam(x, 0 * gap)))
    p, q = n.extended("p"), n.extended("q")
    sign = proof.assuming(p <= q, finite(0 * (q + -1 * p))).cases(q + -1 * p >= 0, [finite(p), finite(q), p > 0, q > 0])
    positive = apart.have(surely(gap >= 0), real, use(sign, p=f(x), q=g(x)), at=x)
    ordered = apart.have(means >= 0, added, positive, use("expectation_nonnegative", f=lam(x, gap)))
    fitting = proof.assuming(defined(p), defined(q), q + -1 * p >= 0).cases(
        p <= q, [finite(p), finite(q), p > 0, q > 0]
    )
    alike = proof.assuming(defined(p), defined(q), ~defined(q + -1 * p)).cases(
        p <= q, [finite(p), finite(q), p > 0, q > 0]
    )
    proof.cases(
        proof.claim, [defined(means)], ordered, *(use(step, p=mean(f(x)), q=mean(g(x))) for step in (fitting, alike))
    )


@lemma(
    "linearity_family",
    [forall(i, finite(mean(family(i, x))), where=[low <= i, i <= high])],
    equal(mean(n.summation(family(i, x), (i, low, high))), n.summation(mean(family(i, x)), (i, low, high))),
    "linearity of expectation (for an indexed sum)",
    FOLLAND,
    "A finite sum and an average can be taken in either order.",
)
def linearity_family(proof: Argument) -> None:
    def partial(end: Term) -> Term:
        return n.summation(family(i, x), (i, low, end))

    def means(end: Term) -> Term:
        return n.summation(mean(family(i, x)), (i, low, end))

    def onwards(at: Argument, claim: Term, by: list[Citable]) -> Step:
        last, entries = family(k + 1, x), lam(i, family(i, x))
        grown = at.have(
            same(mean(partial(k + 1)), mean(partial(k) + last)), use("sum_last", u=entries, j=k, n=k + 1), at=x
        )
        exist = (use("sum_finite", u=lam(i, mean(family(i, x))), n=k), term(at, finite(mean(family(i, x)))))
        added = use("linearity_sum", f=lam(x, partial(k)), g=lam(x, last))
        return at.have(claim, *by, grown, at.have(equal(mean(partial(k) + last), means(k) + mean(last)), *exist, added))

    none = proof.assuming(k < low)
    nothing = none.have(same(mean(partial(k)), mean(ZERO)), use("sum_base", u=lam(i, family(i, x)), n=k), at=x)
    empty = none.have(equal(mean(partial(k)), 0), nothing, use("expectation_constant", c=0))
    by_terms(
        proof,
        equal(mean(partial(k)), means(k)),
        onwards,
        mean(family(i, x)),
        more=(use(empty, k=low - 1), use(empty, k=high)),
    )


@lemma(
    "pushforward_null",
    [],
    iff(almost_surely(there(y), drawn(y, image)), surely(there(T(x)))),
    "the definition of a law (null sets)",
    KALLENBERG,
    "A set is null for the law of T when T almost never falls in it.",
)
def pushforward_null(proof: Argument) -> None:
    sides = [use("null_criterion", C=there, P=image), use("null_criterion", C=lam(x, there(T(x))))]
    moved = proof.have(
        same(E[missing(there(y)), drawn(y, image)], mean(missing(there(T(x))))),
        use("pushforward", h=lam(y, missing(there(y)))),
    )
    proof.have(proof.claim, moved, *sides)


@lemma(
    "dominated_null",
    [P << R, surely(holds(x), R)],
    surely(holds(x)),
    "absolute continuity",
    FOLLAND,
    "A dominated law has no fewer null sets.",
)
def dominated_null(proof: Argument) -> None:
    flag = missing(holds(x))
    weighted = flag * n.density(P, R)(x)
    vanishes = proof.have(surely(equal(weighted, 0), R))
    level = proof.have(equal(mean(weighted, R), 0), vanishes, use("vanishing_criterion", f=lam(x, weighted), P=R))
    null = proof.have(equal(mean(flag), 0), level, use("change_of_measure", f=lam(x, flag)))
    proof.have(proof.claim, null, "null_criterion")


@lemma(
    "product_null",
    [],
    iff(
        almost_surely(jointly((x, y)), drawn((x, y), P * Q)),
        almost_surely(surely(jointly((x, y))), drawn(y, Q)),
    ),
    "null sets of a product",
    FOLLAND,
    "A set is null when almost all of its sections are.",
)
def product_null(proof: Argument) -> None:
    flag = missing(jointly((x, y)))
    whole, section = E[flag, drawn((x, y), P * Q)], mean(flag)
    exists = proof.have(whole >= 0, use("expectation_nonnegative", f=lam((x, y), flag), P=P * Q))
    iterated = proof.have(equal(whole, E[section, drawn(y, Q)]), exists, use("tonelli", f=lam((x, y), flag)))
    inner = use("null_criterion", C=lam(x, jointly((x, y))))
    sure, thin = almost_surely(surely(jointly((x, y))), drawn(y, Q)), almost_surely(equal(section, 0), drawn(y, Q))
    whole_null, sections_null = equal(whole, 0), equal(iterated.claim.args[1], 0)
    links = [
        proof.have(iff(proof.claim.args[0], whole_null), use("null_criterion", C=jointly, P=P * Q)),
        proof.both_ways(
            proof.assuming(whole_null).have(sections_null, iterated),
            proof.assuming(sections_null).have(whole_null, iterated),
        ),
        proof.have(iff(thin, sections_null), use("vanishing_criterion", f=lam(y, section), P=Q)),
        proof.both_ways(proof.assuming(sure).have(thin, inner, at=y), proof.assuming(thin).have(sure, inner, at=y)),
    ]
    left, right = proof.claim.args
    proof.both_ways(proof.assuming(left).through(left, *links), proof.assuming(right).through(right, *links[::-1]))
