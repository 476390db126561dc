"""Means of products of independent variables, from the product law and Tonelli's theorem."""

from ...kernel.axioms.declaring import KALLENBERG
from ...kernel.axioms.probability import A, X, family, i, k, size, tilt, v, w
from ...language import notation as n
from ...language.definitions import expand
from ...language.linear.sequences import inner, squared_norm
from ...language.notation import E, drawn, equal, exp, finite, forall, implies, independent, lam, law, log, oo
from ...language.sorts import INTEGER, OUTCOME, VALUE
from ...language.statements import Step
from ...language.terms import BASE, OMEGA, ZERO, Term, node
from ..analysis.integration import substituted
from ..arguing import Argument, Citable, lemma, same, use

Y, Z, m, entry = n.random("Y"), n.random("Z", VALUE), n.real("m"), n.function("u", INTEGER, A)
tilted = E[exp(entry(i, family[i]))]
U, V, (x, y), u = n.random("U"), n.random("V"), n.reals("x y"), n.extended("u")
f, g = n.function("f", to=VALUE), n.function("g", to=VALUE)


def there(value: Term) -> Term:
    """A random variable at the outcome w."""
    return lam(OMEGA, value)(w)


@lemma(
    "product_of_images",
    [independent(U, V), forall(x, f(x) >= 0), forall(x, g(x) >= 0)],
    equal(E[f(U) * g(V)], E[f(U)] * E[g(V)]),
    "independence (for a product of functions)",
    KALLENBERG,
    "Under the product law, average over one variable and then over the other.",
)
def product_of_images(proof: Argument) -> None:
    first, second, both = drawn(x, law(U)), drawn(y, law(V)), lam((x, y), f(x) * g(y))
    signs = [proof.search(f(x) >= 0), proof.search(g(y) >= 0)]
    joint = proof.have(equal(law(U, V), law(U) * law(V)), "independence_law")
    apart, means = E[f(x) * g(y), drawn((x, y), law(U) * law(V))], (E[f(x), first], E[g(y), second])
    exists = proof.have(
        apart >= 0,
        proof.have(n.almost_surely(f(x) * g(y) >= 0, drawn((x, y), law(U) * law(V))), *signs, at=(x, y)),
        use("expectation_nonnegative", f=both, P=law(U) * law(V)),
    )
    moved = proof.have(same(E[f(U) * g(V)], apart), joint, use("pushforward", h=both, T=(U, V), P=BASE))
    signed = proof.have(means[0] >= 0, use("expectation_nonnegative", f=f, P=law(U)))
    turned = proof.have(
        same(E[f(x) * g(y), first], E[g(y) * f(x), first]),
        proof.infer(same(f(x) * g(y), g(y) * f(x)), "rearrange"),
        at=x,
    )
    commutes = proof.infer(same(g(y) * means[0], means[0] * g(y)), "rearrange")
    inner = proof.have(
        same(E[f(x) * g(y), first], means[0] * g(y)),
        turned,
        commutes,
        signs[1],
        use("nonnegative_scale", c=g(y), f=f, P=law(U)),
    )
    outer = proof.have(same(E[E[f(x) * g(y), first], second], E[means[0] * g(y), second]), inner, at=y)
    rules = use("tonelli", f=both, P=law(U), Q=law(V)), use("nonnegative_scale", c=means[0], f=g, P=law(V))
    product = proof.have(equal(E[f(U) * g(V)], means[0] * means[1]), moved, exists, signed, outer, *rules)
    images = [
        proof.have(same(mean, E[h(T)]), use("pushforward", h=h, T=T, P=BASE))
        for mean, h, T in ((means[0], f, U), (means[1], g, V))
    ]
    proof.infer(proof.claim, "rewrite", product, *images)


@lemma(
    "independence_unsigned",
    [independent(X, Z), X >= 0, Z >= 0],
    equal(E[X * Z], E[X] * E[Z]),
    "independence (for non-negative factors)",
    KALLENBERG,
    "Without signs the averages multiply even when they are infinite.",
)
def independence_unsigned(proof: Argument) -> None:
    # A joint law needs variables that are finite at every outcome. exp(-X) is, once it is set to 0 on a null set.
    def restored(value: Term) -> Term:
        return n.if_else(value > 0, abs(log(value)), oo)

    coded = proof.assuming(equal(U, exp(-X)), equal(V, exp(-Z)))
    codes = coded.have(independent(exp(-X), exp(-Z)))
    silent = coded.search(equal(n.I(U, V), 0), codes)
    apart = coded.have(independent(U, V), silent, use("independent_criterion", X=(U,), Y=(V,)))
    signed = coded.have(forall(x, restored(x) >= 0))
    product = coded.have(
        equal(E[restored(U) * restored(V)], E[restored(U)] * E[restored(V)]),
        apart,
        signed,
        use(product_of_images.id, f=lam(x, restored(x)), g=lam(x, restored(x))),
    )
    real = proof.assuming(y >= 0, equal(x, exp(-y))).search(equal(restored(x), y))
    scalar = proof.assuming(u >= 0, equal(x, exp(-u))).cases(same(restored(x), u), [finite(u)], use(real, y=u))
    pairs = [use(scalar, x=there(code), u=there(value)) for code, value in ((U, X), (V, Z))]
    sides = (restored(U) * restored(V), X * Z), (restored(U), X), (restored(V), Z)
    means = [coded.have(same(E[ours], E[theirs]), *pairs, at=w) for ours, theirs in sides]
    shown = coded.infer(proof.claim, "rewrite", product, *means)

    usual = n.event("K", OUTCOME)
    mostly = proof.assuming(usual(OMEGA), forall(w, implies(usual(w), (there(X) >= 0) & (there(Z) >= 0))))
    versions = [n.if_else(usual(OMEGA), exp(-value), 0) for value in (X, Z)]
    signs = mostly.assuming(usual(w)).search((there(X) >= 0) & (there(Z) >= 0))
    facts = [
        mostly.have(forall(w, finite(there(version))), mostly.cases(finite(there(version)), [usual(w)], signs), at=w)
        for version in versions
    ]
    facts += [mostly.have(equal(version, exp(-value))) for version, value in zip(versions, (X, Z), strict=True)]
    proof.have(
        proof.claim,
        use(mostly.have(proof.claim, *facts, use(shown, U=versions[0], V=versions[1])), K=(X >= 0) & (Z >= 0)),
    )


@lemma(
    "independence",
    [independent(X, Z), finite(E[X]), finite(E[Z])],
    equal(E[X * Z], E[X] * E[Z]),
    "independence (for a product)",
    KALLENBERG,
    "Knowing one factor does not move the average of the other.",
)
def independence(proof: Argument) -> None:
    real = [proof.have(finite(value), use("integrable_finite", f=value, P=BASE)) for value in (X, Z)]
    parts = [(n.maximum(value, 0), n.maximum(-value, 0)) for value in (X, Z)]
    exist = [
        proof.have(finite(E[part]), *real, use("dominated_integrable", f=part, g=abs(value), P=BASE))
        for value, pair in zip((X, Z), parts, strict=True)
        for part in pair
    ]

    def less(whole: Term, first: Term, second: Term, *by: Citable) -> Step:
        rules = use("linearity_scale", f=second, c=-1, P=BASE), use("linearity_sum", f=first, g=-1 * second, P=BASE)
        alike = proof.have(same(E[whole], E[first + -1 * second]), *real, at=w)
        return proof.have(equal(E[whole], E[first] - E[second]) & finite(E[whole]), *by, alike, *rules)

    rows = []
    for first in parts[0]:
        products = []
        for second in parts[1]:
            apart = proof.have(independent(first, second), *real)
            product = proof.have(
                equal(E[first * second], E[first] * E[second]),
                *real,
                apart,
                use("independence_unsigned", X=first, Z=second),
            )
            products.append(proof.have(product.claim & finite(E[first * second]), product, *exist))
        rows += [*products, less(first * Z, first * parts[1][0], first * parts[1][1], *products)]
    wholes = [
        less(X * Z, parts[0][0] * Z, parts[0][1] * Z, *rows),
        less(X, *parts[0], *exist),
        less(Z, *parts[1], *exist),
    ]
    proof.have(proof.claim, *exist, *rows, *wholes)


@lemma(
    "independence_family",
    [n.iid(family, size), size >= 1, forall(i, finite(tilted), where=[1 <= i, i <= size])],
    equal(E[exp(n.summation(entry(i, family[i]), (i, 1, size)))], exp(n.summation(log(tilted), (i, 1, size)))),
    "independence (for the exponential of a sum)",
    KALLENBERG,
    "The expectation of a product of independent factors is the product of their expectations.",
)
def independence_family(proof: Argument) -> None:
    _factorise(proof)


in_turn = forall(i, independent(family[i], family[1 : i - 1]), where=[2 <= i, i <= size])


@lemma(
    "independence_in_turn",
    [in_turn, size >= 1, forall(i, finite(tilted), where=[1 <= i, i <= size])],
    equal(E[exp(n.summation(entry(i, family[i]), (i, 1, size)))], exp(n.summation(log(tilted), (i, 1, size)))),
    "independence (for the exponential of a sum of unlike terms)",
    KALLENBERG,
    "Each factor is independent of those before it, so the factors leave the expectation one at a time.",
)
def independence_in_turn(proof: Argument) -> None:
    silent = equal(n.I(family[1:k], family[k + 1]), 0)
    later = proof.assuming(1 <= k, k + 1 <= size)
    stated = later.have(in_turn)
    at = later.infer(expand(in_turn.args[0](k + 1)), "forall_elim", stated, data=[k + 1])
    apart = later.through(later.have(at.claim.args[0]), at)
    before = later.have(independent(family[k + 1], family[1:k]), apart, later.have(equal(k + 1 - 1, k)))
    ranged = proof.assuming(0 <= k, k + 1 <= size)
    first = ranged.assuming(k < 1).search(silent)
    _factorise(proof, ranged.cases(silent, [k < 1], first, later.search(silent, before)))


def _factorise(proof: Argument, *reasons: Citable) -> None:
    """By induction. The reasons show that an entry tells nothing of those before it."""

    def total(body: Term, end: Term) -> Term:
        return n.summation(body, (i, 1, end))

    term, latest = entry(i, family[i]), entry(k + 1, family[k + 1])
    terms, logs = lam(i, there(term)), lam(i, log(tilted))
    holds = lam(k, implies(k <= size, equal(E[exp(total(term, k))], exp(total(log(tilted), k)))))
    nothing = proof.have(same(E[exp(total(term, ZERO))], E[exp(ZERO)]), use("sum_base", u=terms, m=1, n=0), at=w)
    first = proof.have(
        holds(0), nothing, use("expectation_constant", c=exp(ZERO), P=BASE), use("sum_base", u=logs, m=1, n=0)
    )

    ranged = proof.assuming(0 <= k, k + 1 <= size)
    head = exp(total(entry(i, family[1:k][i]), k))
    silent = ranged.search(equal(n.I(family[1:k], family[k + 1]), 0), *reasons)
    entries = ranged.have(
        independent(family[1:k], family[k + 1]),
        silent,
        use("independent_criterion", X=(family[1:k],), Y=(family[k + 1],)),
    )
    apart = ranged.have(independent(head, exp(latest)), entries)
    product = ranged.have(
        equal(E[head * exp(latest)], E[head] * E[exp(latest)]),
        apart,
        use("independence_unsigned", X=head, Z=exp(latest)),
    )
    read = ranged.have(
        same(there(head), there(exp(total(term, k)))), use("slice_entry", s=there(family), a=1, b=k, k=i), at=i
    )
    shorter = ranged.have(same(E[head], E[exp(total(term, k))]), read, at=w)
    factors = ranged.have(
        same(there(exp(total(term, k + 1))), there(exp(total(term, k)) * exp(latest))),
        use("sum_finite", u=terms, m=1, n=k),
        use("sum_last", u=terms, m=1, j=k, n=k + 1),
    )
    longer = ranged.have(same(E[exp(total(term, k + 1))], E[head * exp(latest)]), factors, read, at=w)
    within = proof.assuming(1 <= i, i <= size)
    usable = within.have(
        finite(tilted) & (tilted > 0), within.search(finite(tilted)), use("expectation_positive", f=exp(term), P=BASE)
    )
    real = ranged.have(
        finite(total(log(tilted), k)),
        ranged.have(forall(i, finite(log(tilted)), where=[1 <= i, i <= k]), usable, at=i),
        use("sum_finite", u=logs, m=1, n=k),
    )
    grown = ranged.have(
        equal(exp(total(log(tilted), k + 1)), exp(total(log(tilted), k)) * E[exp(latest)]),
        real,
        use(usable, i=k + 1),
        use("sum_last", u=logs, m=1, j=k, n=k + 1),
    )
    before = proof.assuming(0 <= k, holds(k))
    going = before.assuming(k + 1 <= size)
    same_head = going.have(equal(E[head], exp(total(log(tilted), k))), going.have(holds(k).args[1]), shorter)
    onwards = before.have(holds(k + 1), going.have(holds(k + 1).args[1], same_head, longer, product, grown))
    proof.have(proof.claim, use(proof.induction(holds(k), k, 0, first, onwards), k=size), proof.have(size <= size))


@lemma(
    "normal_characterisation",
    [v > 0, forall(x, equal(E[exp(x * Y)], exp(m * x + v * x**2 / 2)))],
    equal(law(Y), node("normal", m, v)),
    "uniqueness of generating functions (for a normal variable)",
    KALLENBERG,
    "A generating function that is finite everywhere determines its law.",
)
def normal_characterisation(proof: Argument) -> None:
    t, vector, centred = n.real("t"), lam(k, Y - m), node("normal", 0, v)
    stated = proof.search(equal(E[exp(t * Y)], exp(m * t + v * t**2 / 2)))
    alike = proof.have(same(E[exp(t * (Y - m))], E[exp(-t * m) * exp(t * Y)]), at=w)
    shifted = proof.have(
        equal(E[exp(t * (Y - m))], exp(v * t**2 / 2)),
        stated,
        alike,
        use("linearity_scale", c=exp(-t * m), f=exp(t * Y), P=BASE),
    )
    single = proof.search(equal(there(inner(tilt, vector, 1)), tilt[1] * (there(Y) - m)))
    reduced = proof.have(same(E[exp(inner(tilt, vector, 1))], E[exp(tilt[1] * (Y - m))]), single, at=w)
    generating = proof.have(
        equal(E[exp(inner(tilt, vector, 1))], exp(v * squared_norm(tilt, 1) / 2)),
        reduced,
        use(shifted, t=tilt[1]),
        proof.search(equal(squared_norm(tilt, 1), tilt[1] ** 2)),
    )
    power = proof.have(
        equal(law(vector[1:1]), centred**1),
        proof.have(forall(tilt, generating.claim), generating, at=tilt),
        use("gaussian_characterisation", X=vector, d=1),
    )
    known = proof.have(equal(law(Y - m), centred), power, use("entries_of_power", S=vector, n=1, P=centred))

    def weighted(below: Term, mean: Term) -> Term:
        return n.indicator(below <= t) * (exp(-((x - mean) ** 2) / (2 * v)) / n.sqrt(2 * n.pi * v))

    def line(body: Term) -> Term:
        return n.integral(body, (x, -oo, oo))

    flag, moved = n.indicator(x + m <= t), lam(x, weighted(x, m))(x + m) * abs(n.diff(x + m, x))
    steps = [
        proof.have(
            same(n.Pr(Y <= t), E[n.indicator(Y - m + m <= t)]), proof.have(same(there(Y) - m + m, there(Y))), at=w
        ),
        proof.have(
            same(E[n.indicator(Y - m + m <= t)], E[flag, drawn(x, centred)]),
            known,
            use("pushforward", h=lam(x, flag), T=Y - m, P=BASE),
        ),
        proof.have(
            equal(E[flag, drawn(x, centred)], line(weighted(x + m, ZERO))), use("normal_density", f=lam(x, flag), m=0)
        ),
        proof.have(same(line(weighted(x + m, ZERO)), line(moved)), proof.search(equal(n.diff(x + m, x), 1)), at=x),
        substituted(proof, lam(x, weighted(x, m)), x + m, (-oo, oo), (-oo, oo)),
        proof.have(
            equal(n.Pr(x <= t, drawn(x, node("normal", m, v))), line(weighted(x, m))),
            use("normal_density", f=lam(x, n.indicator(x <= t))),
        ),
    ]
    agree = proof.infer(equal(n.Pr(Y <= t), n.Pr(x <= t, drawn(x, node("normal", m, v)))), "order", *steps)
    proof.have(
        proof.claim,
        proof.have(forall(t, agree.claim), agree, at=t),
        use("distribution_function", X=Y, P=node("normal", m, v)),
    )
