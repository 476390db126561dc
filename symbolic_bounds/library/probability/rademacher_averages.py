"""Massart's lemma, on the largest of finitely many sums of fair signs."""

from ...kernel.axioms.declaring import BOUCHERON
from ...language import notation as n
from ...language.notation import E, equal, exp, finite, forall, lam, log, sqrt
from ...language.sorts import INTEGER, OUTCOME
from ...language.statements import Step
from ...language.terms import BASE, OMEGA, ONE, Term, conjunction, node
from ..arguing import Argument, lemma, use

signs, (i, k, size, count) = n.random_sequence("S"), n.integers("i k n M")
a, g = n.sequence("a"), n.function("g", INTEGER, INTEGER)
f, w = n.function("f", INTEGER, OUTCOME), n.point("w", OUTCOME)
t, v, y = n.reals("t v y")
fair = [size >= 1, n.iid(signs, size), n.rademacher(signs[1])]


def total(body: Term) -> Term:
    return n.summation(body, (i, 1, size))


@lemma(
    "rademacher_sum",
    fair,
    finite(E[total(signs[i] * a[i])]) & (E[exp(t * total(signs[i] * a[i]))] <= exp(t**2 * total(a[i] ** 2) / 2)),
    "Hoeffding's lemma (for a sum of fair signs)",
    BOUCHERON,
    "The generating function is a product of hyperbolic cosines.",
)
def rademacher_sum(proof: Argument) -> None:
    proof.infer(proof.claim, "logic", *map(proof.search, proof.claim.args))


within = [node("le", 1, k), k <= count]
combination, largest = total(signs[i] * g(k, i)), n.max_over(f(k, OMEGA), (k, 1, count))
sums = forall(k, forall(w, equal(f(k, w), lam(OMEGA, combination)(w))), where=within)


@lemma(
    "massart",
    [*fair, count >= 1, v >= 0, sums, forall(k, total(g(k, i) ** 2) <= v, where=within)],
    finite(E[largest]) & (E[largest] <= sqrt(2 * v * log(count))),
    "Massart's lemma",
    BOUCHERON,
    "Each sum is sub-Gaussian, and the largest of M such is of order sqrt(log M).",
)
def massart(proof: Argument) -> None:
    here, squares, mean = proof.assuming(*within), total(g(k, i) ** 2), E[largest]
    always = here.through(conjunction(within), here.infer(sums.args[0](k), "forall_elim", sums, data=[k]))
    at = here.infer(always.claim.args[0](w), "forall_elim", always, data=[w])
    alike: list[Step] = []
    for outer in (lam(y, y), lam(y, exp(t * y))):
        pair = {"f": lam(w, outer(f(k, w))), "g": lam(OMEGA, outer(combination)), "P": BASE}
        same = (
            here.infer(node("same", pair["f"](w), pair["g"](w)), "congruence", at)
            if alike
            else here.have(node("same", *at.claim.args), at)
        )
        surely = here.have(n.almost_surely(lam(w, same.claim)(OMEGA)), same, at=w)
        alike.append(
            here.have(
                node("same", E[pair["f"](OMEGA)], E[pair["g"](OMEGA)]), surely, use("expectation_congruence", **pair)
            )
        )
    hoeffding = use("rademacher_sum", a=lam(i, g(k, i)))
    means = proof.have(
        forall(k, finite(E[f(k, OMEGA)]), where=within), here.have(finite(E[f(k, OMEGA)]), alike[0], hoeffding), at=k
    )
    family = {"f": f, "m": ONE, "n": count, "P": BASE}
    real = proof.have(finite(mean), means, use("max_integrable", **family))
    proxy = n.real("u")
    wider, there = proof.assuming(proxy > 0, v <= proxy), here.assuming(proxy > 0, v <= proxy)
    exponents = there.have(t**2 * squares / 2 <= t * 0 + t**2 * proxy / 2, there.search(squares <= v))
    raised = there.search(exp(exponents.claim.args[0]) <= exp(exponents.claim.args[1]), exponents)
    one = there.have(E[exp(t * f(k, OMEGA))] <= raised.claim.args[1], alike[1], hoeffding, raised)
    every, tilt = wider.have(forall(k, one.claim, where=within), one, at=k), abs(mean - 0) / proxy
    maximal = use("maximal_inequality_subgaussian", s=tilt, a=0, v=proxy, **family)
    bound = wider.have(mean <= sqrt(2 * proxy * log(count)), real, use(every, t=tilt), maximal)
    # With no variance at all, every positive proxy serves.
    small = mean**2 / (2 * log(count) + 1)
    flat = proof.assuming(~(v > 0), mean > 0).have(mean <= 0, real, use(bound, u=small))
    spread = proof.assuming(v > 0).have(proof.claim.args[1], use(bound, u=v))
    proof.infer(proof.claim, "logic", real, proof.cases(proof.claim.args[1], [v > 0, mean > 0], real, spread, flat))


@lemma(
    "khintchine",
    fair,
    finite(E[abs(total(signs[i] * a[i]))]) & (E[abs(total(signs[i] * a[i]))] <= sqrt(total(a[i] ** 2))),
    "Khintchine's inequality",
    BOUCHERON,
    "A mean size is at most the root of the mean square, in which the cross terms vanish.",
)
def khintchine(proof: Argument) -> None:
    value, squares = total(signs[i] * a[i]), total(a[i] ** 2)
    real, variance = proof.search(finite(squares) & (squares >= 0)), proof.search(equal(E[value**2], squares))
    mean = E[abs(value)]
    rule = use("mean_size", f=value, P=BASE)
    below = proof.have(finite(mean) & (mean**2 <= squares), real, variance, rule)
    proof.have(proof.claim, real, below)
