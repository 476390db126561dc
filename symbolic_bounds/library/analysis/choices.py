"""Indices that exist: where a term is positive, and where a maximum or a minimum is attained."""

from ...kernel.axioms.declaring import RUDIN
from ...kernel.axioms.sums import each, high, i, low, total, u
from ...language import notation as n
from ...language.notation import equal, finite
from ...language.operators import sets
from ...language.sorts import space
from ...language.terms import FALSE, ONE, Term, node
from ..arguing import Argument, lemma, same, use
from ..declaring import Lemma

y = n.real("y")
A, B = space("A"), space("B")
a, b, f = n.point("x", A), n.point("y", A), n.function("f", A, to=B)


@lemma(
    "equal_images", [equal(a, b)], equal(f(a), f(b)), "equal arguments", RUDIN, "A function has one value at a point."
)
def equal_images(proof: Argument) -> None:
    itself = proof.have(equal(f(b), f(b)), use("reflexivity", x=f(b)))
    proof.infer(proof.claim, "rewrite", itself, equal(a, b))


@lemma("sum_zero", [each(equal(0, u(i)))], equal(0, total(u(i))), "a sum of zeros", RUDIN, "Nothing is added.")
def sum_zero(proof: Argument) -> None:
    alike = proof.have(same(total(u(i)), total(0 * u(i))), use("sum_congruence", v=n.lam(i, 0 * u(i))))
    proof.have(proof.claim, alike, use("sum_scale", c=0), use("sum_finite"))


@lemma(
    "sum_somewhere",
    [each(finite(u(i))), total(u(i)) > 0],
    ~each(~(u(i) > 0)),
    "the fact that a positive sum has a positive term",
    RUDIN,
    "Terms that are not positive add up to no more than zero.",
)
def sum_somewhere(proof: Argument) -> None:
    none = proof.assuming(proof.claim.args[0])
    signs = none.search(each(-1 * u(i) >= 0))
    facts = use("sum_nonnegative", u=n.lam(i, -1 * u(i))), use("sum_scale", c=-1), use("sum_finite")
    proof.cases(proof.claim, [proof.claim.args[0]], none.have(FALSE, signs, *facts))


def _somewhere(op: str, title: str) -> Lemma:
    extreme = node(op, n.lam(i, u(i)), low, high)

    @lemma(
        f"{op}_somewhere",
        [low <= high, each(finite(u(i)))],
        ~each(~equal(u(i), extreme)),
        f"the fact that {title} is one of its terms",
        RUDIN,
        "Each comparison keeps one of the two values.",
    )
    def somewhere(proof: Argument) -> None:
        none = proof.assuming(proof.claim.args[0])
        differs = none.have(~equal(extreme, extreme), use(f"{op}_attained", C=n.lam(y, ~equal(y, extreme))))
        absurd = none.have(FALSE, differs, proof.search(finite(extreme)))
        proof.cases(proof.claim, [proof.claim.args[0]], absurd)

    return somewhere


def _first(op: str, word: str) -> Lemma:
    extreme, first = node(op, n.lam(i, u(i)), ONE, high), sets.first_best(op, n.lam(i, u(i)), high)

    def every(claim: Term) -> Term:
        return n.forall(i, claim, where=[node("le", ONE, i), i <= high])

    def is_index(value: Term) -> Term:
        return node("integer", value) & (value >= 1) & (value <= high)

    @lemma(
        f"{word}_attains",
        [high >= 1, every(finite(u(i)))],
        is_index(first) & equal(u(first), extreme),
        f"the definition of {word}",
        RUDIN,
        "Of the indices at which the extreme is attained, one is the first.",
    )
    def attains(proof: Argument) -> None:
        marked, good = first.args[0], n.lam(y, is_index(y) & (equal(u(y), extreme) | equal(y, high)))
        real = proof.search(finite(extreme))
        here = proof.assuming(node("le", ONE, i), i <= high, finite(extreme))
        term = here.search(finite(u(i)))
        hit, miss = here.assuming(equal(u(i), extreme)), here.assuming(~equal(u(i), extreme))
        decided = here.have(finite(equal(u(i), extreme)), term)
        values = (
            hit.infer(same(marked(i), i), "branch", hit.given[-1], decided),
            miss.infer(same(marked(i), high), "branch", miss.given[-1], decided),
        )
        ways = [
            case.infer(finite(marked(i)) & good(marked(i)), "rewrite", case.have(finite(value) & good(value)), chosen)
            for case, value, chosen in zip((hit, miss), (i, high), values, strict=True)
        ]
        one = here.cases(finite(marked(i)) & good(marked(i)), [equal(u(i), extreme)], *ways)
        all_good = proof.have(every(one.claim), real, one, at=i)
        all_finite = proof.search(every(finite(marked(i))), all_good)
        found = proof.have(good(first), all_good, use("min_over_attained", u=marked, C=good, m=1))
        # If the first is the last index only by default, then no earlier one attains the extreme.
        last = hit.assuming(equal(first, high))
        below = last.have(first <= marked(i), all_finite, use("min_over_term", u=marked, m=1, j=i))
        at_end = last.have(equal(i, high), below, values[0])
        there = last.infer(
            equal(u(first), extreme),
            "rewrite",
            last.infer(equal(u(high), extreme), "rewrite", hit.given[-1], at_end),
            last.given[-1],
        )
        wrong = proof.assuming(equal(first, high), ~equal(u(first), extreme))
        never = wrong.assuming(*here.given).cases(~equal(u(i), extreme), [equal(u(i), extreme)], there)
        nowhere = wrong.have(every(never.claim), real, never, at=i)
        absurd = wrong.have(FALSE, nowhere, use(f"{op}_somewhere", m=1))
        attained = proof.cases(equal(u(first), extreme), [equal(u(first), extreme), equal(first, high)], found, absurd)
        proof.infer(proof.claim, "logic", found, attained)

    return attains


max_somewhere, min_somewhere = _somewhere("max_over", "a maximum"), _somewhere("min_over", "a minimum")
argmax, argmin = _first("max_over", "argmax"), _first("min_over", "argmin")
