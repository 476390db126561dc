"""Union bounds for events that are counted, and fair signs."""

from ...kernel.axioms.declaring import BOUCHERON, KALLENBERG
from ...kernel.axioms.sums import each, high, i, low, total
from ...language import notation as n
from ...language.notation import E, Pr, almost_surely, drawn, equal, finite, forall, implies, indicator, lam
from ...language.sorts import INTEGER, VALUE, space
from ...language.terms import BASE, OMEGA, ONE, Term, node
from ..arguing import Argument, lemma, use

A = space("A")
P, x, C, D = n.distribution("P", A), n.point("x", A), n.event("C", A), n.event("D", A)
f, X, y = n.function("f", INTEGER, A, to=VALUE), n.random("X"), n.real("y")
draw = drawn(x, P)


@lemma(
    "event_monotone",
    [forall(x, implies(C(x), D(x)))],
    Pr(C(x), draw) <= Pr(D(x), draw),
    "monotonicity of probability",
    KALLENBERG,
    "An event is no likelier than one that it implies.",
)
def event_monotone(proof: Argument) -> None:
    at = proof.infer(implies(C(x), D(x)), "forall_elim", forall(x, implies(C(x), D(x))), data=[x])
    below = proof.cases(indicator(C(x)) <= indicator(D(x)), [C(x)], proof.assuming(C(x)).through(C(x), at))
    surely = proof.have(almost_surely(below.claim, draw), below, x=x)
    proof.have(proof.claim, surely, use("expectation_monotone", f=lam(x, indicator(C(x))), g=lam(x, indicator(D(x)))))


count, mean_count = total(f(i, x)), total(E[f(i, x), draw])
counts = [each(finite(E[f(i, x), draw])), each(almost_surely(f(i, x) >= 0, draw))]


@lemma(
    "union_bound_count",
    counts,
    Pr(node("le", 1, count), draw) <= mean_count,
    "the union bound (for a count)",
    BOUCHERON,
    "Some event happens only when the number that happen is at least 1.",
)
def union_bound_count(proof: Argument) -> None:
    signs = proof.search(almost_surely(count >= 0, draw))
    proof.have(
        proof.claim,
        signs,
        use("markov", f=lam(x, count), t=1),
        use("linearity_family"),
        use("sum_finite", u=lam(i, E[f(i, x), draw])),
    )


@lemma(
    "union_bound_none",
    [each(finite(E[f(i, x), draw])), forall(x, each(finite(f(i, x)) & (equal(f(i, x), 0) | equal(f(i, x), 1))))],
    1 - mean_count <= Pr(count <= 0, draw),
    "the union bound (for the chance that no event happens)",
    BOUCHERON,
    "Either no event happens, or the number that do is at least 1.",
)
def union_bound_none(proof: Argument) -> None:
    terms = lam(i, f(i, x))
    here = proof.assuming(low <= i, i <= high)
    bit = here.search(equal(f(i, x), 0) | equal(f(i, x), 1))
    real = proof.search(each(finite(f(i, x))))
    signs = proof.have(each(f(i, x) >= 0), here.have(f(i, x) >= 0, bit, here.search(finite(f(i, x)), real)), at=i)
    small = here.assuming(count < 1)
    below = small.have(f(i, x) <= count, real, signs, use("sum_term", u=terms, j=i))
    zero = small.have(
        equal(0, f(i, x)), below, bit, here.search(finite(f(i, x)), real), real, use("sum_finite", u=terms)
    )
    few = proof.assuming(count < 1)
    none = few.have(equal(0, count), few.have(each(zero.claim), zero, at=i), use("sum_zero", u=terms))
    each_way = proof.cases(1 - count <= indicator(count <= 0), [count < 1], none, real, use("sum_finite", u=terms))
    surely = proof.have(almost_surely(each_way.claim, draw), each_way, x=x)
    means = proof.have(
        equal(E[count, draw], mean_count) & finite(mean_count),
        use("linearity_family"),
        use("sum_finite", u=lam(i, E[f(i, x), draw])),
    )
    less = proof.search(equal(E[1 - count, draw], 1 - E[count, draw]), means)
    proof.have(
        proof.claim,
        means,
        less,
        surely,
        use("expectation_monotone", f=lam(x, 1 - count), g=lam(x, indicator(count <= 0))),
    )


def _is_sign(value: Term) -> Term:
    return (value >= -1) & (value <= 1) & (equal(value, 1) | equal(value, -1))


@lemma(
    "rademacher_values",
    [n.rademacher(X)],
    almost_surely(_is_sign(X)),
    "the values of a fair sign",
    BOUCHERON,
    "A fair sign is 1 or -1.",
)
def rademacher_values(proof: Argument) -> None:
    is_sign, signs = lam(y, _is_sign(y)), n.sign_law()
    bit = lam(y, (y >= 0) & (y <= 1) & (equal(y, 0) | equal(y, 1)))
    bits = proof.have(node("ae", bit, signs.args[1]), use("bernoulli_law", p=ONE / 2))
    coin = proof.search(node("ae", lam(y, is_sign(2 * y - 1)), signs.args[1]), bits)
    image = proof.have(
        node("ae", is_sign, signs), coin, use("pushforward_null", D=is_sign, T=signs.args[0], P=signs.args[1])
    )
    moved = proof.infer(node("ae", is_sign, n.law(X)), "rewrite", image, equal(n.law(X), signs))
    proof.through(moved, proof.have(n.iff(moved.claim, proof.claim), use("pushforward_null", D=is_sign, T=X, P=BASE)))


signs, size = n.random_sequence("S"), n.integer("n")
among = [i >= 1, i <= size]


def _entries(claim: Term) -> Term:
    return forall(i, claim, where=among)


@lemma(
    "rademacher_entries",
    [n.iid(signs, size), n.rademacher(signs[1])],
    _entries(almost_surely(_is_sign(signs[i])))
    & almost_surely(_entries(_is_sign(signs[i])))
    & _entries(equal(E[signs[i]], 0)),
    "the values and means of fair signs",
    BOUCHERON,
    "Each entry has the law of the first.",
)
def rademacher_entries(proof: Argument) -> None:
    here, coin = proof.assuming(*among), n.sign_law()
    alike = here.have(equal(n.law(signs[i]), n.law(signs[1])), use("iid_entry", S=signs))
    fair = here.infer(equal(n.law(signs[i]), coin), "order", alike, equal(n.law(signs[1]), coin))
    values = here.have(almost_surely(_is_sign(signs[i])), fair, use("rademacher_values", X=signs[i]))
    mean = here.have(
        equal(E[signs[i]], 0), fair, use(proof.assuming(n.rademacher(X)).search(equal(E[X], 0)), X=signs[i])
    )
    parts = [proof.have(_entries(step.claim), step, at=i) for step in (values, mean)]
    family = {"R": lam(i, among[0] & among[1]), "C": lam(i, lam(OMEGA, _is_sign(signs[i]))), "P": BASE}
    together = proof.have(almost_surely(_entries(_is_sign(signs[i]))), parts[0], use("surely_every", **family))
    proof.infer(proof.claim, "logic", *parts, together)
