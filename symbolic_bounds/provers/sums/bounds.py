"""Classical bounds on sums, products and maxima, each put in where the goal has the terms for it."""

from collections.abc import Callable, Iterator
from itertools import chain, permutations

from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.operators import sets
from ...language.sorts import INTEGER, OUTCOME
from ...language.terms import BASE, ONE, ZERO, Term, apply, node
from ..analysis.folds import is_fold, names_of, typical
from ..binders.linearity import constant_bound
from ..core.arithmetic import by_arithmetic
from ..core.binders import binder_at
from ..core.building import by_order, flipped, leaves, noted, rewrite, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from . import masses
from .comparing import sums_in
from .logarithms import weighted_logarithm
from .normalising import simplified

_WORK = 1500
Relaxation = Callable[[Context, Term], Proof | None]  # compares a term with one that is easier to sum


def _holder(context: Context, goal: Term) -> Iterator[tuple[Term, Proof | None]]:
    powers = [part for part in surface(goal.args[1]) if part.op == "pow" and part.args[0] in sums_in(part)]
    for (first, second), total in (
        (pair, total) for pair in permutations(powers, 2) for total in sums_in(goal.args[0])
    ):
        (u, a), (v, b) = first.args, second.args
        is_one_range = u.args[1:] == v.args[1:] == total.args[1:] and powers.index(first) < powers.index(second)
        if is_one_range and context.tidy(a + b) == ONE:
            values = {**names_of(u), "v": v.args[0], "w": total.args[0], "a": a, "b": b}
            yield total, context.use(Cite.holder_sum, ROUTINE, **values)


def _holder_of_terms(context: Context, goal: Term) -> Iterator[tuple[Term, Proof | None]]:
    """For a sum of `u**a * v**(1 - a)`, whatever it is compared with."""
    for total in sums_in(goal.args[0]):
        binder = typical(context, total)
        term = binder.at(total.args[0])
        if term.op == "mul" and all(each.op == "pow" and binder.point not in each.args[1].free for each in term.args):
            (u, a), (v, b) = (each.args for each in term.args)
            values = {**names_of(binder.of(u)), "v": binder.function(v), "w": total.args[0], "a": a, "b": b}
            yield total, context.use(Cite.holder_sum, ROUTINE, **values) if context.tidy(a + b) == ONE else None


def _jensen(context: Context, goal: Term) -> Iterator[tuple[Term, Proof | None]]:
    """For a function that is only known to be convex or concave, at a weighted mean."""
    for call in (leaf for leaf in leaves(goal) if leaf.op == "app" and leaf.args[1] in sums_in(leaf.args[1])):
        function, mean = call.args
        binder = typical(context, mean)
        for total in (each for each in sums_in(goal) if each.args[1:] == mean.args[1:]):
            for value in (
                part for part in leaves(binder.at(total.args[0])) if part.op == "app" and part.args[0] == function
            ):
                weight = binder.function(binder.context.tidy(binder.at(total.args[0]) / value))
                values = {
                    "f": function,
                    "w": weight,
                    "x": binder.function(value.args[1]),
                    **names_of(mean),
                    "v": total.args[0],
                }
                context.add(simplified(context, expand(node("sum", weight, *mean.args[1:]))))
                name = Cite.jensen_sum if call in leaves(goal.args[0]) else Cite.jensen_sum_concave
                yield call, context.use(name, ROUTINE, **values)


def by_classical_bound(context: Context, goal: Term, level: int) -> Proof | None:
    """Hölder's and Jensen's inequalities for sums."""
    if goal.op != "le" or not sums_in(goal):
        return None
    with context.budget.share(_WORK):
        for _, bound in chain(*(find(context, goal) for find in (_holder, _holder_of_terms, _jensen))):
            if bound is not None and (proof := by_arithmetic(context, goal, ROUTINE, bound)) is not None:
                return proof
    return None


def _union_bound(context: Context, leaf: Term) -> Proof | None:
    """For the chance that some event of a family happens, or that none does."""
    point = context.fresh("x", leaf.args[1].sort.domain)
    body = expand(apply(leaf.args[0], point))
    event = body.args[0] if body.op == "indicator" else body
    folds = [part for part in leaves(event) if point in part.free and part.op != "product" and is_fold(part)]
    if event is body or len(folds) != 1 or not sets.is_size(folds[0].args[2]):
        return None
    (fold,) = folds
    index = context.fresh("i", fold.args[0].sort.domain)
    values = {"f": bind(index, bind(point, fold.args[0](index))), "m": ONE, "n": fold.args[2], "P": leaf.args[1]}
    if fold.op != "sum":
        each = bind(index, bind(point, replace(body, {fold: fold.args[0](index)})))
        linear = context.use(Cite.linearity_family, ROUTINE, **values | {"f": each})
        if linear is None or point in replace(event, {fold: ZERO}).free:
            return None
        binder, counted = binder_at(context, leaf), linear.conclusion.args[0]
        surely = binder.everywhere(binder.at(leaf.args[0]) <= binder.at(counted.args[0]), SEARCH)
        context.describe(linear.conclusion)
        context.add(linear)
        below = surely and binder.compare("le", leaf.args[0], counted.args[0], surely, ROUTINE)
        return below and noted(by_order(leaf <= linear.conclusion.args[1], below, linear), "union", "the union bound")
    name = {node("le", ONE, fold): Cite.union_bound_count, fold <= 0: Cite.union_bound_none}.get(event)
    return None if name is None else context.use(name, ROUTINE, **values)


def _evenly(context: Context, goal: Term, leaf: Term, union: Proof, level: int) -> Proof | None:
    """Each event of a union gets an equal share of the goal's bound."""
    if not goal.args[0] == leaf == union.conclusion.args[0] or sums_in(goal.args[1]):
        return None
    total = union.conclusion.args[1]
    context.describe(total)
    shares = constant_bound(typical(context, total), total, context.tidy(goal.args[1] / total.args[2]), True, level)
    return shares and by_arithmetic(context, goal, ROUTINE, union, shares)


def by_union_bound(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op not in ("le", "lt") or not any(map(sets.is_size, goal.free)):
        return None
    for leaf in (leaf for leaf in leaves(goal) if leaf.op == "E" and ("bounded", leaf) not in context.done):
        if (bound := _union_bound(context, leaf)) is None:
            continue
        with context.budget.share(_WORK * level):
            if proof := _evenly(context, goal, leaf, bound, level) or _through(context, goal, leaf, bound, level):
                return proof
    return None


def _massart(context: Context, leaf: Term, bound: Term) -> Proof | None:
    point, k, i = (context.fresh(name, sort) for name, sort in (("ω", OUTCOME), ("k", INTEGER), ("i", INTEGER)))
    largest = expand(apply(leaf.args[0], point))
    term, count = expand(largest.args[0](k)), largest.args[2]
    totals = [total for total in sums_in(term) if point in total.free and total.args[1] == ONE]
    for family in [fact for fact in context.known if fact.op == "iid" and len(totals) == 1]:
        entry = expand(family.args[0](point)(i))
        weight = context.tidy(replace(term, {totals[0]: expand(totals[0].args[0](i))}) / entry)
        if point not in weight.free and family.args[1] == totals[0].args[2]:
            values = {"S": family.args[0], "n": family.args[1], "M": count, "g": bind(k, bind(i, weight))}
            proxy = context.tidy(bound**2 / (2 * node("log", count)))
            return context.use(Cite.massart, SEARCH, **values, f=bind(k, bind(point, term)), v=proxy)
    return None


def by_massart(context: Context, goal: Term, level: int) -> Proof | None:
    """For the mean of the largest of some sums of fair signs. The goal's bound tells their variance."""
    means = (
        [leaf for leaf in leaves(goal.args[0]) if leaf.op == "E" and leaf.args[1] == BASE] if goal.op == "le" else []
    )
    body = means[0].args[0].args[0] if len(means) == 1 and means[0].args[0].op == "lam" else goal
    if body.op != "max_over" or body.args[1] != ONE or body.args[2].loose or not masses.has_signs(context):
        return None
    at_zero, at_one = (replace(goal.args[0] - goal.args[1], {means[0]: value}) for value in (ZERO, ONE))
    with context.budget.share(_WORK):
        bound = _massart(context, means[0], context.tidy(at_zero / (at_zero - at_one)))
        return bound and by_arithmetic(context, goal, SEARCH, bound)
    return None


def _log_tangent(context: Context, term: Term) -> Proof | None:
    """`a - a/b <= a*log(b)`."""
    is_product = term.op == "mul" and term.args[1].op == "log"
    found = (term.args[0], term.args[1].args[0]) if is_product else weighted_logarithm(term)
    if found is None or found[1].op != "div":
        return None
    context.describe(term)
    return context.prove(context.tidy(found[0] - found[0] / found[1]) <= term, SEARCH)


def _log_chord(context: Context, term: Term) -> Proof | None:
    """`a*log(b) <= a*b - a`, in any base."""
    if term.op != "mul" or term.args[1].op not in ("log", "log2") or term.args[1].args[0].op != "div":
        return None
    (weight, logarithm), ratio = term.args, term.args[1].args[0]
    unit = node("log", 2) if logarithm.op == "log2" else ONE
    context.describe(term)
    tangent = context.use(Cite.log_tangent, ROUTINE, x=ratio)
    return tangent and by_arithmetic(context, term <= context.tidy((weight * ratio - weight) / unit), ROUTINE, tangent)


def _triangle(context: Context, term: Term) -> Proof | None:
    is_size = term.op == "abs" and term.args[0] in sums_in(term)
    return context.use(Cite.sum_triangle, ROUTINE, **names_of(term.args[0])) if is_size else None


def _log_sum(context: Context, term: Term) -> Proof | None:
    """The log-sum inequality."""
    ratio = term.args[1].args[0] if term.op == "mul" and term.args[1].op == "log" else term
    if ratio is term or ratio.op != "div" or ratio.args[0] != term.args[0] or list(ratio.args) != sums_in(ratio)[:2]:
        return None
    binder = typical(context, ratio.args[0])
    a, b = (binder.at(total.args[0]) for total in ratio.args)
    return context.prove(term <= binder.of(a * node("log", a / b)), SEARCH)


def _relaxed(context: Context, term: Term, relax: Relaxation) -> Proof | None:
    """The same comparison under each sum, and each factor in front of one."""
    if (proof := relax(context, term)) is not None:
        return proof
    if term.op == "sum" and is_fold(term):
        binder = typical(context, term)
        inner = _relaxed(binder.context, binder.at(term.args[0]), relax)
        if inner is None or (each := binder.close(inner)) is None:
            return None
        low, high = map(binder.function, inner.conclusion.args)
        return binder.compare("le", low, high, each, ROUTINE)
    inner = _relaxed(context, term.args[1], relax) if term.op == "mul" and sums_in(term.args[1]) else None
    if inner is None:
        return None
    return by_arithmetic(context, node("le", *(term.args[0] * side for side in inner.conclusion.args)), ROUTINE, inner)


def _through(context: Context, goal: Term, leaf: Term, link: Proof, level: int) -> Proof | None:
    """Proves the goal with the other side of a bound in place of the leaf."""
    weaker = expand(replace(goal, {leaf: link.conclusion.args[link.conclusion.args[0] == leaf]}))
    inner = context.child(("bounded", leaf))
    inner.describe(weaker)
    shown = inner.prove(weaker, level)
    return shown and by_arithmetic(inner, goal, ROUTINE, link, shown)


def by_inner_bound(context: Context, goal: Term, level: int) -> Proof | None:
    """A bound on the terms of a double sum, after which the sums can be done."""
    ways = ((0, _triangle), (0, _log_sum), (1, _log_tangent), (0, _log_chord)) if goal.op == "le" else ()
    for side, relax in ((goal.args[place], relax) for place, relax in ways):
        is_double = side in sums_in(side) and any(part.op == "sum" for part in side.args[0].subterms())
        if is_double and ("bounded", side) not in context.done:
            with context.budget.share(_WORK):
                if (link := _relaxed(context, side, relax)) and (proof := _through(context, goal, side, link, level)):
                    return proof
    return None


def inside_the_mean(context: Context, goal: Term, level: int) -> Proof | None:
    """A mean against a sum of means, over a set, is a comparison at each outcome."""
    if goal.op != "le" or sorted(side.op for side in goal.args) != ["E", "sum"]:
        return None
    mean, total = sorted(goal.args, key=lambda side: side.op)
    term = total.args[0].args[0] if total.args[0].op == "lam" else total
    has_extreme = any(part.op in ("max_over", "min_over") for part in mean.subterms())
    if term.op != "E" or term.args[1] != mean.args[1] or not has_extreme or not is_fold(total):
        return None
    values = {"f": total.args[0].with_args([term.args[0]]), "m": total.args[1], "n": total.args[2], "P": mean.args[1]}
    with context.budget.share(_WORK):
        linear = context.use(Cite.linearity_family, ROUTINE, **values)
        if linear is not None:
            context.describe(total)
            context.add(linear)
            return context.prove_by([flipped(linear)], goal, level)
    return None


def below_exponential(context: Context, goal: Term, level: int) -> Proof | None:
    """A product against the exponential of a sum over the same range, factor by factor."""
    if goal.op != "le" or goal.args[0].op != "product" or goal.args[1].op != "exp" or not is_fold(goal.args[0]):
        return None
    factors, (exponent,) = goal.args[0], goal.args[1].args
    for total in (each for each in sums_in(exponent) if each.args[1:] == factors.args[1:]):
        binder = typical(context, total)
        larger = binder.function(node("exp", replace(exponent, {total: binder.at(total.args[0])})))
        with context.budget.share(_WORK):
            each = context.use(Cite.product_monotone, level, **names_of(factors), v=larger)
            logs = each and context.use(Cite.product_logarithms, ROUTINE, **names_of(each.conclusion.args[1]))
            same = logs and context.prove(node("eq", logs.conclusion.args[1].args[0], exponent), level)
            if each and logs and same:
                return by_order(goal, each, rewrite(logs, same))
    return None
