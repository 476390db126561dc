"""One form for nested sums. Each step is an instance of a lemma, so the kernel knows nothing of it.

From the inside outwards, a sum's terms are multiplied out and its constant factors taken outside. What is left is a
sum of one product, which is dropped if its value is known: a total, a marginal, or a single term. Of the two orders of
a double sum, the one that leaves fewer sums is kept.
"""

from contextlib import suppress

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.operators import sets
from ...language.terms import ONE, ZERO, Term, node
from ..analysis.folds import is_fold, typical
from ..binders.linearity import congruent, distribute, grouped, linearise, parts, product_of
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder
from ..core.building import by_order, congruence, flipped, leaves, noted, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.instantiation import specialise
from ..core.logic import split
from ..probability import laws
from . import logarithms, masses, measures
from .witnesses import on_terms

_MOST_ROUNDS, _MOST_PARTS = 14, 24


def _then(first: Proof | None, second: Proof | None) -> Proof | None:
    """Two links of a chain of equal values, either of which may be missing."""
    if first is None or second is None:
        return first or second
    return by_order(node("same", first.conclusion.args[0], second.conclusion.args[1]), first, second)


def simplified(context: Context, term: Term, exchanging: bool = True) -> Proof | None:
    """`same(term, its normal form)`; None if that is the term itself."""
    proof, seen = None, {term}
    for _ in range(_MOST_ROUNDS):
        steps = [step for part in surface(term) if (step := _step(context, part, exchanging)) is not None]
        if not steps:
            break
        link = congruence(term, *steps)
        if (term := link.conclusion.args[1]) in seen:
            break
        proof = _then(proof, link)
        seen.add(term)
    return proof


def _step(context: Context, part: Term, exchanging: bool) -> Proof | None:
    if part.op not in ("sum", "E", "ite", "xlogx", "indicator", "app", *measures.MEASURES) or not part.sort.is_numeric:
        return None
    key = ("simpler", part)
    if key not in context.memo:
        context.memo[key] = None
        context.budget.spend(0.3)
        try:
            context.memo[key] = _simpler(context, part)
        except poly.TooLarge:
            return None
        except BaseException:
            del context.memo[key]  # another attempt may have more work to spend
            raise
    if context.memo[key] is None and exchanging and part.op == "sum" and is_fold(part):
        if ("other order", part) not in context.memo:
            context.memo["other order", part] = None
            with suppress(poly.TooLarge):
                context.memo["other order", part] = _in_better_order(context, part)
        return context.memo["other order", part]
    return context.memo[key]


def _simpler(context: Context, part: Term) -> Proof | None:
    if part.op == "sum":
        return _of_sum(context, part) if is_fold(part) else None
    if part.op in ("ite", "xlogx"):
        return logarithms.split_logarithm(context, part)
    if part.op == "indicator":
        return (
            logarithms.unguarded(context, part) if logarithms.guarded(part) is not None else _of_truism(context, part)
        )
    if part.op in measures.MEASURES:
        return measures.as_masses(context, part)
    context.describe(part)
    if part.op == "E" and (found := masses.in_order(context, part) or masses.mean_as_sum(context, part)):
        return found
    return (
        _defined_as(context, part)
        or masses.factorised(context, part)
        or (_of_mean(context, part) if part.op == "E" else None)
    )


def _of_mean(context: Context, leaf: Term) -> Proof | None:
    """A mean is multiplied out, and worked out if its law is known."""
    if masses.tests_of(leaf) is not None:
        return None
    found = linearise(context, leaf) or laws.value(context, leaf)
    return found if found and not any(part.op == "integral" for part in leaves(found.conclusion.args[1])) else None


def _is_in_a_term(leaf: Term) -> bool:
    return any("#" in name.name for name in leaf.free)


def _of_truism(context: Context, indicator: Term) -> Proof | None:
    test = indicator.args[0]
    itself = (
        context.use(Cite.reflexivity, OBVIOUS, x=test.args[0]) if test.op == "eq" and len(set(test.args)) == 1 else None
    )
    return itself and by_arithmetic(context, node("eq", indicator, ONE), OBVIOUS, itself)


def _head(term: Term) -> Term:
    return _head(term.args[0]) if term.op == "app" else term


def _equations(context: Context) -> list[Proof]:
    """The known equations between numbers, each way round."""
    known = [proof for fact, proof in context.known.items() if fact.op == "eq" and fact not in context.derived]
    return [each for proof in known if proof.conclusion.args[0].sort.is_numeric for each in (proof, flipped(proof))]


def _defined_as(context: Context, leaf: Term) -> Proof | None:
    """A function's value gives way to the formula that a hypothesis gives for it, and a mass to a constant."""
    if leaf.op == "E" and masses.tests_of(leaf) is None:
        return None
    for fact, proof in context.known.items():
        if fact.op != "eq" or leaf not in fact.args or fact in context.derived:
            continue
        value = fact.args[fact.args[0] == leaf]
        if leaf.op == "E":
            is_simpler = not leaves(value)
        else:
            is_named = value.op in ("app", "var") and fact.args[0] != leaf
            is_simpler = _head(leaf) not in value.free and not is_named and _is_in_a_term(leaf)
        if is_simpler:
            return proof if fact.args[0] == leaf else flipped(proof)
    return None


def entered(context: Context, leaf: Term) -> Binder:
    """A typical point of a sum, at which the totals that are stated for each such point are known."""
    binder = typical(context, leaf)
    for fact in context.search.hypotheses:
        found = sets.quantified(fact) if fact in context.known else None
        body = found[0].args[0] if found and (ONE, found[1]) == binder.range else fact
        if body is not fact and body.op == "eq" and binder.context.first_time("entered", fact, binder.point):
            binder.context.add(specialise(binder.context, context.known[fact], [binder.point], OBVIOUS))
    return binder


def _of_sum(context: Context, leaf: Term) -> Proof | None:
    binder = entered(context, leaf)
    body = binder.at(leaf.args[0])
    if not context.add(on_terms(context, Cite.sum_finite, leaf), derived=True):
        return None
    if (inner := simplified(binder.context, body)) is not None:
        binder.context.add(inner, derived=True)
        return binder.rewritten(leaf, inner)
    combination = parts(binder, body)
    if combination is None or len(combination) > _MOST_PARTS:
        return None
    if combination != [(ONE, body)] or body == ONE:
        return distribute(binder, body, combination)
    return _stated_total(binder, leaf) or masses.marginal(binder, leaf) or _single_term(binder, leaf)


def _stated_total(binder: Binder, leaf: Term) -> Proof | None:
    body = binder.at(leaf.args[0])
    for equation in _equations(binder.outer):
        total, value = equation.conclusion.args
        if total.op == "sum" and total.args[1:] == leaf.args[1:] and not leaves(value) and total.free == leaf.free:
            stated = binder.at(total.args[0])
            if binder.context.normal_form(stated) == binder.context.normal_form(body):
                same = congruent(binder, body, stated)
                return same and _then(same, equation)
    return None


def _single_term(binder: Binder, leaf: Term) -> Proof | None:
    """A sum with the factor `indicator(x = a)`."""
    body, point, context = binder.at(leaf.args[0]), binder.point, binder.outer
    for test in (part.args[0] for part in surface(body) if part.op == "indicator" and part.args[0].op == "eq"):
        ours, theirs = test.args if point in test.args[0].free else test.args[::-1]
        is_listed = ours.op == theirs.op == "app" and ours.args == (theirs.args[0], point)
        if point in theirs.free or not (is_listed or ours == point):
            continue
        index = theirs.args[1] if is_listed else theirs
        claim = expand(node("eq", point, index) | node("eq", body, ZERO))
        distinct = [
            proof
            for fact, proof in context.known.items()
            if is_listed and fact.op == "forall" and sets.declared_by(fact) == ours.args[0]
        ]

        def in_case(
            inner: Context, claim: Term = claim, test: Term = test, distinct: list[Proof] = distinct
        ) -> Proof | None:
            for proof in distinct if test in inner.known else ():
                inner.add(specialise(inner, proof, [side.args[1] for side in test.args], OBVIOUS))
            return by_arithmetic(inner, claim, ROUTINE)

        if (others := binder.close(split(binder.context, test, in_case))) is not None:
            return context.use(
                Cite.sum_single, ROUTINE, others, u=leaf.args[0], m=leaf.args[1], n=leaf.args[2], j=index
            )
    return None


def _exchanged(binder: Binder, leaf: Term, inner: Term, rest: Term) -> Proof | None:
    """The sum of `rest*inner` as a double sum, in the other order."""
    within = typical(binder.context, inner)
    term = within.at(inner.args[0]) if rest == ONE else expand(rest * within.at(inner.args[0]))
    finite = binder.close(within.each_finite(within.function(term)))
    if finite is None:
        return None
    inside = None
    if rest != ONE:
        scaled = within.law("scale", inner.args[0], c=rest)
        product = scaled and congruent(binder, binder.at(leaf.args[0]), expand(rest * inner))
        moved = scaled and product and binder.rewritten(product.conclusion.args[1], flipped(scaled))
        if (inside := moved and _then(product, moved)) is None:
            return None
    ends = dict(zip("mnpq", (*leaf.args[1:], *inner.args[1:]), strict=True))
    swapped = binder.outer.use(Cite.sum_exchange, OBVIOUS, finite, t=binder.function(within.function(term)), **ends)
    return swapped and noted(_then(inside, swapped) or swapped, "exchange", "exchanging the order of summation")


def _size(term: Term) -> tuple[int, int]:
    return sum(part.op == "sum" for part in term.subterms()), term.key


def _in_better_order(context: Context, leaf: Term) -> Proof | None:
    binder = typical(context, leaf)
    body = binder.at(leaf.args[0])
    if not any(part.op == "sum" for part in surface(body)) or parts(binder, body) != [(ONE, body)]:
        return None
    (monomial,) = grouped(binder.context.normal_form(body), binder.point)
    for inner, power in monomial:
        if (
            inner.op != "sum"
            or power != 1
            or not is_fold(inner)
            or any(binder.point in end.free for end in inner.args[1:])
        ):
            continue
        other = _exchanged(binder, leaf, inner, product_of(tuple(each for each in monomial if each[0] != inner)))
        other = other and _then(other, simplified(context, other.conclusion.args[1], exchanging=False))
        if other is not None and _size(value := context.tidy(other.conclusion.args[1])) < _size(leaf):
            if _size(value)[0] == _size(leaf)[0]:
                context.memo["other order", value] = None
            return other
    return None
