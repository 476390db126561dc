"""Sibson's information and maximal leakage of variables in finite sets, as sums."""

from ...kernel.axioms.declaring import KALLENBERG
from ...kernel.axioms.information import ISSA, VERDU
from ...language import notation as n
from ...language.notation import E, Pr, almost_surely, drawn, equal, exp, finite, indicator, lam, law, log
from ...language.operators import sets
from ...language.sorts import OUTCOME, space
from ...language.statements import Step
from ...language.terms import BASE, FALSE, OMEGA, ONE, Term, node, project
from ..arguing import Argument, lemma, same, use

A, B = space("A"), space("B")
S, T, X, Y = sets.finite_set("S", A), sets.finite_set("T", B), n.random("X", A), n.random("Y", B)
x, u, y, v, w = n.point("x", A), n.point("u", A), n.point("y", B), n.point("v", B), n.point("w", OUTCOME)
C, (i, j), (alpha, s, t) = n.event("C", A), n.integers("i j"), n.reals("alpha s t")
joint, apart = law(X, Y), law(X) * law(Y)
ratio, letters = n.density(joint, apart), [sets.member(X, S), sets.member(Y, T)]
p, q, channel = Pr(equal(X, x)), Pr(equal(Y, y)), Pr(equal(Y, y), given=equal(X, x))
supported, among = sets.for_each(x, S, p > 0), [node("le", ONE, i), i <= sets.size(S)]


def at_entry(term: Term) -> Term:
    return lam(x, term)(S(i))


@lemma(
    "sure_at_atom",
    [almost_surely(C(X)), p > 0],
    C(x),
    "the fact that an almost sure property holds at each value of positive mass",
    KALLENBERG,
    "Otherwise it would fail with positive probability.",
)
def sure_at_atom(proof: Argument) -> None:
    denied, at = proof.assuming(~C(x)), lam(OMEGA, X)(w)
    there = denied.assuming(C(at))
    hit = there.assuming(equal(at, x))
    clash = hit.have(FALSE, hit.infer(C(x), "rewrite", C(at), equal(at, x)))
    zero = there.cases(same(indicator(equal(at, x)), 0), [equal(at, x)], clash)
    surely = denied.have(almost_surely(same(indicator(equal(X, x)), 0)), zero, at=w)
    alike = use("expectation_congruence", f=indicator(equal(X, x)), g=lam(w, 0), P=BASE)
    ways = proof.assuming(C(x)).have(C(x)), denied.infer(C(x), "logic", denied.have(FALSE, surely, alike))
    cases = (proof.have(n.implies(way.given[-1], C(x)), way) for way in ways)
    proof.infer(C(x), "cases", *cases, data=[C(x)])


@lemma(
    "channel_density",
    [*letters, p > 0],
    equal(ratio(x, y) * q, channel),
    "the information density of a channel",
    KALLENBERG,
    "The density of the joint law against the product is the ratio of their masses.",
)
def channel_density(proof: Argument) -> None:
    hit, z = equal((u, v), (x, y)), n.point("z", joint.sort.domain)
    first, second = indicator(equal(u, x)), indicator(equal(v, y))
    whole = proof.assuming(hit)
    parts = [
        whole.have(equal(*pair), use("equal_images", f=lam(z, project(z, k)), x=(u, v), y=(x, y)))
        for k, pair in enumerate(((u, x), (v, y)))
    ]
    both = proof.assuming(equal(u, x), equal(v, y))
    joined = both.infer(hit, "rewrite", both.have(equal((x, y), (x, y)), use("reflexivity", x=(x, y))), *both.given)
    split = proof.cases(same(indicator(hit), first * second), [hit, *both.given], *parts, joined)
    images = [
        proof.have(same(E[flag, drawn(point, law(V))], chance), use("pushforward", h=lam(point, flag), T=V, P=BASE))
        for flag, point, V, chance in ((first, u, X, p), (second, v, Y, q))
    ]
    inner = E[indicator(hit), drawn(u, law(X))]
    factored = proof.have(same(inner, E[first * second, drawn(u, law(X))]), split, at=u)
    section = proof.have(
        same(inner, p * second),
        factored,
        images[0],
        proof.search(equal(factored.claim.args[1], second * images[0].claim.args[0])),
    )
    outer = proof.have(same(E[inner, drawn(v, law(Y))], E[p * second, drawn(v, law(Y))]), section, at=v)
    scaled = use("linearity_scale", f=lam(v, second), c=p, P=law(Y))
    tonelli = use("tonelli", f=lam(z, indicator(equal(z, (x, y)))), P=law(X), Q=law(Y))
    below = proof.have(equal(Pr(equal(z, (x, y)), drawn(z, apart)), p * q), tonelli, outer, scaled, images[1])
    image = use("pushforward", h=lam(z, indicator(equal(z, (x, y)))), T=(X, Y), P=BASE)
    together = Pr(equal(Y, y) & equal(X, x))
    above = proof.have(
        equal(Pr(equal(z, (x, y)), drawn(z, joint)), together),
        image,
        proof.search(equal(Pr(equal((X, Y), (x, y))), together)),
    )
    some = proof.assuming(q > 0).have(proof.claim, above, below, use("density_atom", P=joint, Q=apart, a=(x, y)))
    proof.cases(proof.claim, [q > 0], some, proof.search(together <= q))


def _tied(here: Argument) -> Step:
    """The density at the input of index i."""
    positive = here.search(at_entry(p > 0))
    return here.have(at_entry(equal(ratio(x, y) * q, channel)), positive, use("channel_density", x=S(i)))


def _over_outputs(proof: Argument, mean_of: Term, value: Step, term: Step) -> Step:
    """The mean over the output's law, from its function's `value`, and that value times the mass as a `term`."""
    function, total = lam(y, value.claim.args[1]), lam(y, term.claim.args[1])
    alike = proof.have(same(E[mean_of, drawn(y, law(Y))], E[function(y), drawn(y, law(Y))]), value, at=y)
    here = proof.assuming(node("le", ONE, j), j <= sets.size(T))
    real = proof.search(finite(function(y)))
    piece = proof.have(
        equal(E[indicator(equal(Y, y)) * function(y)], total(y)),
        use(proof.search(equal(E[indicator(equal(Y, y)) * s], s * q)), s=function(y)),
        real,
        term,
    )
    pieces = proof.have(
        sets.for_each(y, T, piece.claim), here.have(lam(y, piece.claim)(T(j)), use(piece, y=T(j))), at=j
    )
    reals = proof.have(
        sets.for_each(y, T, finite(total(y))),
        here.have(finite(total(T(j))), use(proof.have(finite(total(y)), real, term), y=T(j))),
        at=j,
    )
    names = {"X": Y, "S": T, "size(S)": sets.size(T), "g": lam(y, lam(w, function(y))), "u": lam(j, total(T(j)))}
    claim = equal(alike.claim.args[0], n.summation(total(y), (y, T)))
    return proof.have(
        claim, alike, pieces, reals, use("pushforward", h=function, T=Y, P=BASE), use("expectation_cases", **names)
    )


largest = n.max_over(channel, (x, S))


@lemma(
    "leakage_masses",
    [*letters, supported, finite(n.leakage(X, Y))],
    equal(n.leakage(X, Y), log(n.summation(largest, (y, T)))),
    "maximal leakage as a sum",
    ISSA,
    "Each output counts with the input that makes it likeliest.",
)
def leakage_masses(proof: Argument) -> None:
    section, top = lam(x, ratio(x, y)), n.max_over(ratio(x, y), (x, S))
    bound, of_x = n.esssup(ratio(x, y), drawn(x, law(X))), {"f": section, "P": law(X)}

    def carried(test: Term) -> Step:
        return proof.have(
            n.iff(node("ae", test, law(X)), almost_surely(test(X))), use("pushforward_null", D=test, T=X, P=BASE)
        )

    under_top, under_bound = lam(x, ratio(x, y) <= top), lam(x, ratio(x, y) <= bound)
    surely = proof.through(proof.search(almost_surely(under_top(X))), carried(under_top))
    at_most = proof.have(bound <= top, surely, use("esssup_least", **of_x, c=top))
    always = proof.through(
        proof.have(node("ae", under_bound, law(X)), use("esssup_upper", **of_x)), carried(under_bound)
    )
    here = proof.assuming(*among)
    entry = here.have(
        under_bound(S(i)), always, here.search(at_entry(p > 0)), use("sure_at_atom", C=under_bound, x=S(i))
    )
    entries = proof.have(sets.for_each(x, S, under_bound(x)), entry, at=i)
    at_least = proof.have(
        top <= bound, entries, use("max_over_attained", u=top.args[0], C=lam(t, t <= bound), m=1, n=sets.size(S))
    )
    value = proof.have(same(bound, top), proof.infer(equal(bound, top), "order", at_most, at_least))
    tied = proof.have(sets.for_each(x, S, equal(ratio(x, y) * q, channel)), _tied(here), at=i)
    term = proof.have(equal(top * q, largest), tied, use(proof.assuming(tied.claim).search(equal(top * q, largest))))
    mean = _over_outputs(proof, bound, value, term)
    raised = proof.have(
        equal(mean.claim.args[1], exp(n.leakage(X, Y))), mean, use("leakage_dominated"), use("leakage_identity")
    )
    proof.infer(proof.claim, "rewrite", proof.have(equal(n.leakage(X, Y), log(exp(n.leakage(X, Y))))), raised)


powers, information = n.summation(p * channel**alpha, (x, S)), n.sibson(alpha, X, Y)


@lemma(
    "sibson_masses",
    [*letters, supported, alpha > 1, finite(information)],
    equal(information, alpha / (alpha - 1) * log(n.summation(powers ** (1 / alpha), (y, T)))),
    "Sibson's information as a sum",
    VERDU,
    "It is Sibson's identity, with the density written as a ratio of masses.",
)
def sibson_masses(proof: Argument) -> None:
    moment, summed = E[ratio(x, y) ** alpha, drawn(x, law(X))], n.summation(ratio(x, y) ** alpha * p, (x, S))
    image = use("pushforward", h=lam(x, ratio(x, y) ** alpha), T=X, P=BASE)
    inner = proof.have(same(moment, summed), image, proof.search(equal(E[ratio(X, y) ** alpha], summed)))
    value = proof.infer(same(moment ** (1 / alpha), summed ** (1 / alpha)), "congruence", inner)
    signs, here = proof.assuming(s >= 0, t >= 0), proof.assuming(*among)
    product = signs.search(equal((s * t) ** alpha, s**alpha * t**alpha))
    root = signs.search(equal(s ** (1 / alpha) * t, (t**alpha * s) ** (1 / alpha)))
    known = _tied(here)
    raised = here.infer(
        at_entry(equal(channel**alpha, ratio(x, y) ** alpha * q**alpha)),
        "rewrite",
        here.have(lam((s, t), product.claim)((ratio(S(i), y), q)), use(product, s=ratio(S(i), y), t=q)),
        known,
    )
    one = here.have(at_entry(same(q**alpha * (ratio(x, y) ** alpha * p), p * channel**alpha)), raised)
    scaled = proof.have(same(n.summation(q**alpha * (ratio(x, y) ** alpha * p), (x, S)), powers), one, at=i)
    whole = proof.have(
        equal(q**alpha * summed, powers), scaled, use("sum_scale", u=summed.args[0], c=q**alpha, m=1, n=sets.size(S))
    )
    rooted = proof.have(equal(summed ** (1 / alpha) * q, (q**alpha * summed) ** (1 / alpha)), use(root, s=summed, t=q))
    term = proof.infer(equal(summed ** (1 / alpha) * q, powers ** (1 / alpha)), "rewrite", rooted, whole)
    mean, exponential = _over_outputs(proof, value.claim.args[0], value, term), exp((alpha - 1) / alpha * information)
    identity = proof.have(
        equal(mean.claim.args[1], exponential), mean, use("sibson_dominated", alpha=alpha), use("sibson_identity")
    )
    proof.infer(
        proof.claim, "rewrite", proof.have(equal(information, alpha / (alpha - 1) * log(exponential))), identity
    )
