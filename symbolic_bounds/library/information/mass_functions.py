"""Variables with values in a finite set: means, entropies and divergences as sums over their masses."""

from collections.abc import Callable

from ...kernel.axioms.declaring import KALLENBERG, POLYANSKIY
from ...language import notation as n
from ...language.notation import E, H, Pr, almost_surely, drawn, equal, finite, indicator, lam, law, log
from ...language.operators import sets
from ...language.sorts import INTEGER, OUTCOME, VALUE, space
from ...language.statements import Step
from ...language.terms import BASE, FALSE, OMEGA, ONE, Term, conjunction, conjuncts, node
from ..arguing import Argument, lemma, same, use
from ..declaring import Lemma

A = space("A")
S, x, X, Y = sets.finite_set("S", A), n.point("x", A), n.random("X", A), n.random("Y", A)
i, k, size, w = *n.integers("i k"), sets.size(S), n.point("w", OUTCOME)
f, g, u = n.function("f", A, to=VALUE), n.function("g", A, OUTCOME, to=VALUE), n.function("u", INTEGER, to=VALUE)
D = n.event("D", OUTCOME)
whole = {"m": ONE, "n": size}


def within(index: Term) -> list[Term]:
    return [node("le", ONE, index), index <= size]


def each(claim: Term) -> Term:
    return n.forall(i, claim, where=within(i))


def total(body: Term) -> Term:
    return n.summation(body, (i, 1, size))


picked = indicator(equal(x, S(i))) * f(S(i))


def real(proof: Argument, index: Term) -> Step:
    rule = each(finite(picked))
    instance = proof.infer(rule.args[0](index), "forall_elim", rule, data=[index])
    return proof.infer(instance.claim.args[1], "modus_ponens", instance, *within(index))


def anywhere(proof: Argument, value: Term, shown: Step) -> Step:
    """What was shown on the assumption that a member of the set is its element `k`."""
    denied, flag = proof.assuming(~shown.claim), indicator(equal(value, S(k)))
    here = denied.assuming(*within(k))
    hit = here.assuming(equal(value, S(k)))
    clash = hit.infer(~hit.given[-1], "logic", hit.have(shown.claim, shown), ~shown.claim)
    missed = here.cases(clash.claim, [hit.given[-1]], clash)
    never = denied.have(n.forall(k, equal(0, flag), where=within(k)), here.have(equal(0, flag), missed), at=k)
    absurd = denied.have(FALSE, never, use("sum_zero", u=lam(k, flag), **whole))
    ways = proof.assuming(shown.claim).have(shown.claim), denied.infer(shown.claim, "logic", absurd)
    tests = (proof.have(n.implies(way.given[-1] if way is ways[1] else shown.claim, shown.claim), way) for way in ways)
    return proof.infer(shown.claim, "cases", *tests, data=[shown.claim])


@lemma(
    "sum_picks",
    [sets.member(x, S), each(finite(picked))],
    equal(total(picked), f(x)),
    "the fact that a value occurs once in a set",
    KALLENBERG,
    "Only the term of that value is not zero.",
)
def sum_picks(proof: Argument) -> None:
    hit = proof.assuming(*within(k), equal(x, S(k)))
    here = hit.assuming(*within(i))
    again, other = here.assuming(equal(x, S(i))), here.assuming(~equal(x, S(i)))
    rule = again.have(sets.without_repeats(S))
    for index in (i, k):
        instance = again.infer(rule.claim.args[0](index), "forall_elim", rule, data=[index])
        rule = again.infer(instance.claim.args[1], "modus_ponens", instance, *within(index))
    once = again.through(again.infer(equal(S(i), S(k)), "order", equal(x, S(i)), equal(x, S(k))), rule)
    zero = other.infer(equal(picked, 0), "sign", real(other, i), other.have(equal(picked.args[0], 0)))
    alone = here.cases(equal(i, k) | equal(picked, 0), [equal(x, S(i))], once, zero)
    there, terms = lam(i, picked)(k), hit.have(each(alone.claim), alone, at=i)
    single = hit.have(
        equal(total(picked), there), terms, real(hit, k), use("sum_single", u=lam(i, picked), j=k, **whole)
    )
    unit = hit.infer(same(there, 1 * f(x)), "congruence", hit.have(equal(there.args[0], 1)), equal(x, S(k)))
    value = hit.infer(proof.claim, "order", single, unit, hit.infer(same(1 * f(x), f(x)), "rearrange"))
    anywhere(proof, x, value)


@lemma(
    "expectation_cases",
    [sets.member(X, S), each(equal(E[indicator(equal(X, S(i))) * g(S(i), OMEGA)], u(i))), each(finite(u(i)))],
    equal(E[g(X, OMEGA)], total(u(i))),
    "the law of total expectation (over the values of a variable)",
    KALLENBERG,
    "The variable takes exactly one of its values.",
)
def expectation_cases(proof: Argument) -> None:
    at = lam(OMEGA, X)(w)
    part = lam(w, indicator(equal(at, S(i))) * g(S(i), w))
    mean, here = E[part(OMEGA)], proof.assuming(*within(i))
    stated = here.infer(
        node("implies", conjunction(within(i)), equal(mean, u(i))), "forall_elim", each(equal(mean, u(i))), data=[i]
    )
    value = here.infer(equal(mean, u(i)), "modus_ponens", stated, *within(i))
    has_mean = here.have(finite(mean), value, here.search(finite(u(i))))
    means = proof.have(each(has_mean.claim), has_mean, at=i)
    is_real = here.have(almost_surely(finite(part(OMEGA))), has_mean, use("integrable_finite", f=part, P=BASE))
    family = {"R": lam(i, conjunction(within(i))), "C": lam(i, lam(w, finite(part(w)))), "P": BASE}
    surely = proof.have(
        almost_surely(each(finite(part(OMEGA)))),
        proof.have(each(is_real.claim), is_real, at=i),
        use("surely_every", **family),
    )
    there = proof.assuming(sets.member(at, S), each(finite(part(w))))
    spread = there.have(same(total(part(w)), g(at, w)), use("sum_picks", x=at, f=lam(x, g(x, w))))
    always = proof.have(almost_surely(same(total(part(OMEGA)), g(X, OMEGA))), surely, spread, at=w)
    alike = use("expectation_congruence", f=lam(w, total(part(w))), g=lam(w, g(at, w)), P=BASE)
    linear = use("linearity_family", f=lam(i, part), P=BASE, **whole)
    terms = proof.have(each(same(mean, u(i))), here.have(same(mean, u(i)), value), at=i)
    proof.have(proof.claim, means, always, terms, alike, linear, use("sum_congruence", u=lam(i, mean), v=u, **whole))


def _marginal(proof: Argument, event: Term, factor: Term) -> Step:
    here, chance = proof.assuming(*within(i)), Pr(event)
    product = indicator(equal(X, S(i))) * factor
    pointwise = proof.have(almost_surely(same(product, indicator(event))), at=w)
    value = here.have(
        equal(E[product], chance), pointwise, use("expectation_congruence", f=product, g=indicator(event), P=BASE)
    )
    terms = proof.have(each(value.claim), value, at=i)
    cases = use("expectation_cases", g=lam(x, lam(OMEGA, factor)), u=lam(i, chance))
    return proof.have(equal(E[factor], total(chance)), terms, cases)


@lemma(
    "mass_marginal",
    [sets.member(X, S)],
    equal(total(Pr(equal(X, S(i)) & D(OMEGA))), Pr(D(OMEGA))),
    "summing out a variable",
    KALLENBERG,
    "The values of the variable cut the event into disjoint pieces.",
)
def mass_marginal(proof: Argument) -> None:
    proof.infer(proof.claim, "order", _marginal(proof, equal(X, S(i)) & D(OMEGA), indicator(D(OMEGA))))


@lemma(
    "mass_total",
    [sets.member(X, S)],
    equal(total(Pr(equal(X, S(i)))), 1),
    "the total mass of a variable",
    KALLENBERG,
    "The variable takes exactly one of its values.",
)
def mass_total(proof: Argument) -> None:
    proof.have(proof.claim, _marginal(proof, equal(X, S(i)), ONE))


@lemma(
    "entropy_size",
    [sets.member(X, S)],
    finite(H(X)) & (H(X) <= log(size)),
    "the bound on entropy by the size of a set",
    POLYANSKIY,
    "The position of a value in the set tells it, and the uniform law has the largest entropy.",
    "The variable is uniform.",
)
def entropy_size(proof: Argument) -> None:
    term = indicator(equal(x, S(i))) * i
    position, hit = lam(x, n.floor(total(term))), proof.assuming(*within(k), equal(x, S(k)))
    moved = hit.infer(same(total(term), lam(x, total(term))(S(k))), "congruence", equal(x, S(k)))
    found = hit.have(equal(total(term), k), moved, hit.search(equal(moved.claim.args[1], k)))
    index = hit.infer(equal(position(x), k), "rewrite", hit.have(equal(n.floor(k), k)), found)
    tells = lam(x, (position(x) >= 1) & (position(x) <= size) & equal(x, S(position(x))))
    told = hit.infer(tells(x), "rewrite", hit.have((k >= 1) & (k <= size) & equal(x, S(k))), index)
    always = anywhere(proof.assuming(sets.member(x, S)), x, told)
    surely = proof.have(almost_surely(tells(X)), use(always, x=lam(OMEGA, X)(w)), at=w)
    parts = [proof.search(almost_surely(part), surely) for part in conjuncts(tells(X))]
    counted = proof.have(finite(H(position(X))), *parts[:2], use("entropy_finite", X=position(X), M=size))
    K = n.random("K", INTEGER)
    less = proof.assuming(almost_surely(equal(X, S(K))), finite(H(K))).search(finite(H(X)))
    has_entropy = proof.have(finite(H(X)), parts[2], counted, use(less, K=position(X)))
    proof.infer(proof.claim, "logic", has_entropy, proof.search(H(X) <= log(size), has_entropy))


p, q, ratio = Pr(equal(X, S(i))), Pr(equal(Y, S(i))), n.density(law(X), law(Y))


@lemma(
    "density_masses",
    [Pr(equal(Y, x)) > 0],
    equal(ratio(x), Pr(equal(X, x)) / Pr(equal(Y, x))),
    "the density of one mass function against another",
    KALLENBERG,
    "At a value of positive mass, the density is the ratio of the masses.",
)
def density_masses(proof: Argument) -> None:
    z = n.point("z", A)
    images = [
        proof.have(
            same(Pr(equal(z, x), drawn(z, law(V))), Pr(equal(V, x))),
            use("pushforward", h=lam(z, indicator(equal(z, x))), T=V, P=BASE),
        )
        for V in (X, Y)
    ]
    proof.have(proof.claim, *images, use("density_atom", P=law(X), Q=law(Y), a=x))


def _divergence(
    name: str, title: str, given: list[Term], value: Term, term: Term, convex: Callable[[Term], Term]
) -> Lemma:
    """`value` is a formula in the sum of the terms, as the definition is in the mean of `convex` of the density."""
    measure = getattr(n, {"kl": "KL", "tv": "TV"}.get(name, name))(law(X), law(Y))

    @lemma(
        f"{name}_masses",
        [sets.member(Y, S), *given],
        equal(measure, value),
        title,
        POLYANSKIY,
        "The density at a value is the ratio of the two masses.",
    )
    def as_sum(proof: Argument) -> None:
        here, weighted = proof.assuming(*within(i)), convex(ratio(S(i))) * q
        some, none = here.assuming(q > 0), here.assuming(~(q > 0))
        d = n.real("d")
        scalar = some.assuming(equal(d, p / q))
        known = some.have(equal(ratio(S(i)), p / q), use("density_masses", x=S(i)))
        value = scalar.infer(
            equal(convex(d) * q, term), "rewrite", some.search(equal(convex(p / q) * q, term)), equal(d, p / q)
        )
        cases = some.have(equal(weighted, term), known, use(value, d=ratio(S(i)))), none.search(equal(weighted, term))
        one = here.have(same(weighted, term), here.cases(equal(weighted, term), [q > 0], *cases))
        terms = proof.have(
            same(total(weighted), total(term)),
            proof.have(each(one.claim), one, at=i),
            use("sum_congruence", u=lam(i, weighted), v=lam(i, term), **whole),
        )
        mean = proof.search(equal(E[convex(ratio(Y))], total(weighted)))
        image = use("pushforward", h=lam(x, convex(ratio(x))), T=Y, P=BASE)
        laws = {"P": law(X), "Q": law(Y)}
        dominated = [use("kl_dominated", **laws)] if given else []
        proof.have(proof.claim, mean, terms, image, *dominated, use(f"{name}_definition", **laws))

    return as_sum


_absent = each(equal(p, 0) | (q > 0))
tv_masses = _divergence(
    "tv", "total variation as a sum", [], 1 - total(n.minimum(p, q)), n.minimum(p, q), lambda d: n.minimum(d, 1)
)
kl_masses = _divergence(
    "kl",
    "the divergence as a sum",
    [finite(n.KL(law(X), law(Y))), _absent],
    total(sets.xlogy(p, p / q)),
    sets.xlogy(p, p / q),
    n.xlogx,
)
chi2_masses = _divergence(
    "chi2",
    "the χ²-divergence as a sum",
    [finite(n.chi2(law(X), law(Y))), each(q > 0)],
    total((p - q) ** 2 / q),
    (p - q) ** 2 / q,
    lambda d: (d - 1) ** 2,
)


K, top = n.random("K", INTEGER), n.integer("M")


def hits(value: Term) -> Term:
    return n.summation(indicator(equal(value, i)), (i, 1, top))


@lemma(
    "integer_member",
    [K >= 1, K <= top],
    almost_surely(node("le", ONE, hits(K))) & (top >= 1),
    "the fact that an integer in a range is one of its members",
    KALLENBERG,
    "The term of that integer is 1.",
)
def integer_member(proof: Argument) -> None:
    here, term = proof.assuming(k >= 1, k <= top), lam(i, indicator(equal(k, i)))
    one = here.have(
        node("le", ONE, hits(k)), use("sum_term", u=term, m=1, n=top, j=k), use("sum_finite", u=term, m=1, n=top)
    )
    surely = proof.have(proof.claim.args[0], use(one, k=lam(OMEGA, K)(w)), at=w)
    empty = proof.assuming(top < 1)
    absurd = empty.have(FALSE, empty.search(almost_surely(FALSE)), use("law_has_mass", P=BASE))
    proof.infer(proof.claim, "logic", surely, proof.cases(top >= 1, [top < 1], absurd))
