"""The laws of finite sums and extremes, by induction from their recursions."""

from collections.abc import Callable

from ...kernel.axioms.declaring import RUDIN
from ...kernel.axioms.sums import c, each, high, i, j, low, total, u, v
from ...language import notation as n
from ...language.notation import defined, equal, finite, implies
from ...language.sorts import REAL
from ...language.statements import Reason, Step
from ...language.terms import Term, node
from ..arguing import Argument, Citable, lemma, same, use
from ..declaring import Lemma

holds = n.event("C", REAL)
k = n.integer("k")


def by_terms(
    proof: Argument,
    claim: Term,
    onwards: Callable[[Argument, Term, list[Citable]], Step],
    *bodies: Term,
    more: tuple[Citable, ...] = (),
) -> Step:
    """A claim about the sums of these bodies up to k, at k = n. `onwards` adds one term, given their recursions."""
    at = n.lam(k, claim)

    def empty(end: Term) -> list[Reason]:
        return [use("sum_base", u=n.lam(i, body), m=low, n=end) for body in bodies]

    longer = proof.assuming(low - 1 <= k, k + 1 <= high, claim)
    grown = [
        longer.have(
            same(total(body, end=k + 1), total(body, end=k) + n.lam(i, body)(k + 1)),
            use("sum_last", u=n.lam(i, body), m=low, j=k, n=k + 1),
        )
        for body in bodies
    ]
    added = onwards(longer, at(k + 1), [*grown])
    carried = n.lam(k, implies(k <= high, claim))
    first = proof.have(carried(low - 1), *empty(low - 1), *more)
    before = proof.assuming(low - 1 <= k, carried(k))
    step = before.have(carried(k + 1), before.assuming(k + 1 <= high).have(claim), added)
    every = proof.induction(carried(k), k, low - 1, first, step)
    some = proof.assuming(low - 1 <= high).have(at(high), use(every, k=high))
    return proof.cases(at(high), [low - 1 <= high], some, *empty(high), *more)


def term(proof: Argument, claim: Term) -> Step:
    """What a hypothesis says of each term, said of the next one."""
    return proof.search(n.lam(i, claim)(k + 1))


def upto(body: Term) -> Term:
    return total(body, end=k)


@lemma("sum_finite", [each(finite(u(i)))], finite(total(u(i))), "a finite sum", RUDIN, "Finitely many reals add up.")
def sum_finite(proof: Argument) -> None:
    by_terms(proof, finite(upto(u(i))), lambda at, claim, by: at.have(claim, *by, term(at, finite(u(i)))), u(i))


@lemma(
    "sum_nonnegative",
    [each(u(i) >= 0)],
    total(u(i)) >= 0,
    "a sum of non-negative terms",
    RUDIN,
    "Nothing is taken away.",
)
def sum_nonnegative(proof: Argument) -> None:
    by_terms(proof, upto(u(i)) >= 0, lambda at, claim, by: at.have(claim, *by, term(at, u(i) >= 0)), u(i))


@lemma(
    "sum_congruence",
    [each(node("same", u(i), v(i)))],
    node("same", total(u(i)), total(v(i))),
    "termwise equality",
    RUDIN,
    "Only the terms in its range matter to a sum.",
)
def sum_congruence(proof: Argument) -> None:
    def onwards(at: Argument, claim: Term, by: list[Citable]) -> Step:
        halves = same(upto(u(i)) + u(k + 1), upto(v(i)) + v(k + 1))
        return at.have(claim, *by, at.infer(halves, "congruence", at.given[-1], term(at, same(u(i), v(i)))))

    by_terms(proof, same(upto(u(i)), upto(v(i))), onwards, u(i), v(i))


@lemma(
    "sum_constant",
    [low <= high + 1],
    equal(total(c), (high - low + 1) * c),
    "counting equal terms",
    RUDIN,
    "A sum of equal terms is a product.",
)
def sum_constant(proof: Argument) -> None:
    proof.search(proof.claim, use("induction", on=high))


@lemma(
    "sum_add",
    [each(finite(u(i))), each(finite(v(i)))],
    equal(total(u(i) + v(i)), total(u(i)) + total(v(i))),
    "linearity of sums (for two summands)",
    RUDIN,
    "Terms can be added in any order.",
)
def sum_add(proof: Argument) -> None:
    def onwards(at: Argument, claim: Term, by: list[Citable]) -> Step:
        sums = [use("sum_finite", u=terms, n=k) for terms in (u, v)]
        return at.have(claim, *by, *sums, term(at, finite(u(i)) & finite(v(i))))

    by_terms(proof, equal(upto(u(i) + v(i)), upto(u(i)) + upto(v(i))), onwards, u(i) + v(i), u(i), v(i))


@lemma(
    "sum_scale",
    [each(finite(u(i)))],
    equal(total(c * u(i)), c * total(u(i))),
    "linearity of sums (for a multiple)",
    RUDIN,
    "A common factor leaves the sum.",
)
def sum_scale(proof: Argument) -> None:
    def onwards(at: Argument, claim: Term, by: list[Citable]) -> Step:
        return at.have(claim, *by, use("sum_finite", n=k), term(at, finite(u(i))))

    by_terms(proof, equal(upto(c * u(i)), c * upto(u(i))), onwards, c * u(i), u(i))


@lemma(
    "sum_monotone",
    [each(u(i) <= v(i)), defined(total(u(i))), defined(total(v(i)))],
    total(u(i)) <= total(v(i)),
    "a termwise bound",
    RUDIN,
    "Larger terms have a larger sum.",
    "The terms agree.",
)
def sum_monotone(proof: Argument) -> None:
    def compared(end: Term) -> Term:
        sums = total(u(i), end=end), total(v(i), end=end)
        return implies(defined(sums[0]) & defined(sums[1]), sums[0] <= sums[1])

    def onwards(at: Argument, claim: Term, by: list[Citable]) -> Step:
        exist = at.assuming(compared(k + 1).args[0])
        sides = upto(u(i)) + u(k + 1), upto(v(i)) + v(k + 1)
        wholes = [exist.have(defined(side), step) for side, step in zip(sides, by, strict=True)]
        parts = [
            exist.cases(defined(side.args[0]), [defined(side.args[0])], whole)
            for side, whole in zip(sides, wholes, strict=True)
        ]
        shorter = exist.have(compared(k).args[1], *parts)
        larger = exist.infer(sides[0] <= sides[1], "monotone", *wholes, shorter, term(at, u(i) <= v(i)))
        return at.have(claim, exist.have(compared(k + 1).args[1], *by, larger))

    proof.have(proof.claim, by_terms(proof, compared(k), onwards, u(i), v(i)))


@lemma(
    "sum_single",
    [low <= j, j <= high, finite(u(j)), each(equal(i, j) | equal(u(i), 0))],
    equal(total(u(i)), u(j)),
    "the fact that only one term is not zero",
    RUDIN,
    "Terms that vanish can be dropped.",
)
def sum_single(proof: Argument) -> None:
    def onwards(at: Argument, claim: Term, by: list[Citable]) -> Step:
        hit = at.assuming(equal(k + 1, j))
        there = hit.have(equal(u(k + 1), u(j)), hit.infer(same(u(k + 1), u(j)), "congruence", hit.given[-1]))
        other = at.assuming(~equal(k + 1, j)).have(equal(u(k + 1), 0), term(at, equal(i, j) | equal(u(i), 0)))
        return at.cases(claim, [equal(k + 1, j)], *by, there, other)

    proof.have(proof.claim, by_terms(proof, equal(upto(u(i)), n.indicator(j <= k) * u(j)), onwards, u(i)))


def _attained(op: str, title: str) -> Lemma:
    def extreme(end: Term) -> Term:
        return node(op, n.lam(i, u(i)), low, end)

    def good(value: Term) -> Term:
        return finite(value) & holds(value)

    @lemma(
        f"{op}_attained",
        [low <= high, each(finite(u(i)) & holds(u(i)))],
        holds(extreme(high)),
        f"the fact that {title} is attained",
        RUDIN,
        "What holds of each of finitely many values holds of the extreme one.",
    )
    def attained(proof: Argument) -> None:
        carried = n.lam(k, implies(k <= high, good(extreme(k))))
        alone = proof.have(same(extreme(low), u(low)), use(f"{op}_base", n=low))
        first = proof.have(carried(low), proof.infer(good(extreme(low)), "rewrite", proof.search(good(u(low))), alone))
        before = proof.assuming(low <= k, carried(k))
        longer = before.assuming(k + 1 <= high)
        old, new = longer.have(good(extreme(k))), term(longer, good(u(i)))
        sides = []
        outcomes = ((u(k + 1), new), (extreme(k), old))[:: 1 if op == "max_over" else -1]
        for test, (value, known) in zip((extreme(k) <= u(k + 1), ~(extreme(k) <= u(k + 1))), outcomes, strict=True):
            case = longer.assuming(test)
            picked = case.have(equal(extreme(k + 1), value), old, new, use(f"{op}_last", j=k, n=k + 1))
            sides.append(case.infer(good(extreme(k + 1)), "rewrite", known, picked))
        step = before.have(carried(k + 1), longer.cases(good(extreme(k + 1)), [extreme(k) <= u(k + 1)], *sides))
        proof.have(proof.claim, use(proof.induction(carried(k), k, low, first, step), k=high), proof.have(high <= high))

    return attained


max_attained, min_attained = _attained("max_over", "a maximum"), _attained("min_over", "a minimum")
