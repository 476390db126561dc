"""Proves a comparison by bringing its sums to their normal form, and what is left of it term by term."""

from collections.abc import Iterator
from itertools import permutations

from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.operators import sets
from ...language.sorts import INTEGER, OUTCOME, REAL
from ...language.terms import BASE, ONE, ZERO, Term, apply, node
from ..analysis.folds import is_fold, names_of, typical
from ..analysis.termwise import termwise
from ..core.arithmetic import by_arithmetic
from ..core.building import is_order, leaves, restore, rewrite, rewritten, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from . import masses, measures
from .normalising import entered, simplified

_WORK = 1500


def _sums(*terms: Term) -> list[Term]:
    return [leaf for leaf in leaves(*terms) if leaf.op == "sum" and is_fold(leaf)]


def _is_over_a_set(goal: Term) -> bool:
    return any(sets.is_size(leaf.args[2]) for leaf in _sums(goal))


def _has_masses(context: Context, goal: Term) -> bool:
    is_random = any(leaf.op == "E" or leaf.op in measures.MEASURES for leaf in leaves(goal))
    return is_random and any(each.value.free - {masses.AT} <= goal.free for each in masses.finite_variables(context))


def _normalised(context: Context, statement: Term) -> list[Proof]:
    found = (simplified(context, side) for side in statement.args)
    return [proof for proof in found if proof is not None]


def _learn_totals(context: Context, goal: Term) -> None:
    """The masses in the goal's sums have totals, which a termwise argument may spread."""
    for leaf in _sums(goal):
        binder = entered(context, leaf)
        for part in leaves(binder.at(leaf.args[0])):
            if masses.tests_of(part) is not None and binder.point in part.free:
                context.add(masses.marginal(binder, binder.of(part)))


def _termwise(context: Context, goal: Term, level: int) -> Proof | None:
    with context.budget.share(_WORK * level / 2):
        _learn_totals(context, goal)
        return termwise(context, goal, level)
    return None


def _in_normal_form(context: Context, goal: Term, level: int) -> Proof | None:
    equations = _normalised(context, goal)
    plain, inner = rewritten(goal, *equations), context.child(("normal form", goal))
    stated = [fact for fact in (*context.search.hypotheses, *context.local) if is_order(fact) and fact in context.known]
    for fact in (fact for fact in stated if _sums(fact) or _has_masses(context, fact)):
        if fact.args[0] != ONE and (changes := _normalised(context, fact)):
            inner.add(rewrite(context.known[fact], *changes))
    inner.learn_from(context)
    if not inner.prove_all((node("finite", side) for side in plain.args), level):
        return None
    proof = by_arithmetic(inner, plain, ROUTINE)
    if proof is not None:
        return restore(goal, proof, *equations)
    # An author's own grouping most often shows the argument, unless a definition had to be unfolded.
    is_unfolded = any(leaf.op in ("E", *measures.MEASURES) for leaf in set(leaves(goal)) - set(leaves(plain)))
    if not is_unfolded and (proof := _termwise(context.child(("normal form", goal)), goal, level)) is not None:
        return proof
    rest = expand(node(goal.op, ZERO, inner.tidy(plain.args[1] - plain.args[0])))
    if set(leaves(rest)) == set(leaves(goal)):
        return None
    inner.done.add(("normal form", rest))
    shown = _termwise(inner, rest, level) if _sums(rest) else None
    with context.budget.share(_WORK / 3):
        shown = shown or inner.prove(rest, level)
    proof = shown and by_arithmetic(inner, plain, ROUTINE, shown)
    return proof and restore(goal, proof, *equations)


def _compared(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op == "same" or ("normal form", goal) in context.done:
        return None
    with context.budget.share(3 * _WORK * level):
        if goal.op != "eq" and goal.args[0].op == "abs" and _sums(goal.args[0]):
            inside, bound = goal.args[0].args[0], goal.args[1]
            both = context.prove_all((node(goal.op, side, bound) for side in (inside, -inside)), level)
            return by_arithmetic(context, goal, ROUTINE, *both) if both else None
        return _in_normal_form(context, goal, level)
    return None


def over_sets(context: Context, goal: Term, level: int) -> Proof | None:
    return _compared(context, goal, level) if is_order(goal) and _is_over_a_set(goal) else None


def written_as_sums(context: Context, goal: Term, level: int) -> Proof | None:
    """For sums within sums over integers, and for means and entropies, which have many other methods to try first."""
    if not is_order(goal) or _is_over_a_set(goal):
        return None
    is_nested = any(part.op in ("sum", "E") for leaf in _sums(goal) for part in leaf.args[0].subterms())
    return _compared(context, goal, level) if is_nested or _has_masses(context, goal) else None


def _holder(context: Context, goal: Term) -> Iterator[tuple[Term, Proof | None]]:
    powers = [part for part in surface(goal.args[1]) if part.op == "pow" and part.args[0] in _sums(part)]
    for (first, second), total in ((pair, total) for pair in permutations(powers, 2) for total in _sums(goal.args[0])):
        (u, a), (v, b) = first.args, second.args
        is_one_range = u.args[1:] == v.args[1:] == total.args[1:] and powers.index(first) < powers.index(second)
        if is_one_range and context.tidy(a + b) == ONE:
            values = {**names_of(u), "v": v.args[0], "w": total.args[0], "a": a, "b": b}
            yield total, context.use(Cite.holder_sum, ROUTINE, **values)


def _jensen(context: Context, goal: Term) -> Iterator[tuple[Term, Proof | None]]:
    """For a function that is only known to be convex or concave, at a weighted mean."""
    for call in (leaf for leaf in leaves(goal) if leaf.op == "app" and leaf.args[1] in _sums(leaf.args[1])):
        function, mean = call.args
        binder = typical(context, mean)
        for total in (each for each in _sums(goal) if each.args[1:] == mean.args[1:]):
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
    if goal.op != "le" or len(_sums(goal)) < 2:
        return None
    with context.budget.share(_WORK):
        for _, bound in (*_holder(context, goal), *_jensen(context, goal)):
            if bound is not None and (proof := by_arithmetic(context, goal, ROUTINE, bound)) is not None:
                return proof
    return None


def _union_bound(context: Context, leaf: Term) -> Proof | None:
    """For the chance that some event of a family happens, or that none does."""
    point = context.fresh("x", leaf.args[1].sort.domain)
    body = expand(apply(leaf.args[0], point))
    event = body.args[0] if body.op == "indicator" else body
    folds = [part for part in leaves(event) if point in part.free and part.op in ("sum", "max_over") and is_fold(part)]
    if event is body or len(folds) != 1 or not sets.is_size(folds[0].args[2]):
        return None
    (fold,), z = folds, context.fresh("z", REAL)
    index = context.fresh("i", fold.args[0].sort.domain)
    values = {"f": bind(index, bind(point, fold.args[0](index))), "m": ONE, "n": fold.args[2], "P": leaf.args[1]}
    if fold.op == "max_over":
        test = bind(z, expand(replace(event, {fold: z})))
        return None if point in test.free else context.use(Cite.union_bound_family, ROUTINE, **values, D=test)
    name = {node("le", ONE, fold): Cite.union_bound_count, fold <= 0: Cite.union_bound_none}.get(event)
    return None if name is None else context.use(name, ROUTINE, **values)


def by_union_bound(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op not in ("le", "lt") or not any(map(sets.is_size, goal.free)):
        return None
    for leaf in (leaf for leaf in leaves(goal) if leaf.op == "E" and ("union", leaf) not in context.done):
        if (bound := _union_bound(context, leaf)) is None:
            continue
        inner = context.child(("union", leaf))
        weaker = expand(replace(goal, {leaf: bound.conclusion.args[bound.conclusion.args[0] == leaf]}))
        with context.budget.share(_WORK * level):
            inner.describe(weaker)
            if (shown := inner.prove(weaker, level)) and (proof := by_arithmetic(inner, goal, ROUTINE, bound, shown)):
                return proof
    return None


def _massart(context: Context, leaf: Term, bound: Term) -> Proof | None:
    point, k, i = (context.fresh(name, sort) for name, sort in (("ω", OUTCOME), ("k", INTEGER), ("i", INTEGER)))
    largest = expand(apply(leaf.args[0], point))
    term, count = expand(largest.args[0](k)), largest.args[2]
    totals = [total for total in _sums(term) if point in total.free and total.args[1] == ONE]
    for family in (fact for fact in context.known if fact.op == "iid" and len(totals) == 1):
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
