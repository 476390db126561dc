"""Comparisons between sums, products or integrals whose terms are not known in closed form."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, permutations

from ...kernel.proofs import Proof
from ...kernel.rules.limits import direction
from ...language.definitions import expand
from ...language.operators.sets import is_size, quantified
from ...language.sorts import REAL
from ...language.terms import ONE, TRUE, ZERO, Term, conjuncts, node
from ..binders.linearity import Combination, combine, constant_bound, nearby_leaves
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder
from ..core.building import (
    by_order,
    combined,
    discharge,
    generalise,
    is_transparent,
    leaves,
    noted,
    surface,
    swapped,
)
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from ..scalar.differentiation import slopes_at
from ..scalar.screening import plausible
from .approach import identity, tidy, value_of
from .evaluation import is_explicit
from .folds import distance, is_fold, is_series, names_of, typical, unfold

MAX_LEAVES = 6


def _adds_up(leaf: Term) -> bool:
    return leaf.op == "integral" or (leaf.op == "sum" and is_fold(leaf))


def _sums_information(leaf: Term) -> bool:
    return leaf.op == "sum" and any(part.op in ("entropy", "information") for part in leaf.subterms())


def stated_totals(context: Context, like: Term) -> list[tuple[Term, Term]]:
    """The sums or integrals over the same range whose value, or a bound on it, is known and holds no other."""
    stated = [fact for fact in context.search.hypotheses if fact.op in ("eq", "le") and fact in context.known]
    if is_size(like.args[2]):
        stated += [fact for fact in context.known if fact.op == "eq" and fact not in context.derived]
    return [
        (leaf, value)
        for fact in dict.fromkeys(stated)
        for leaf, value in (fact.args, fact.args[::-1])
        if (leaf.op, leaf.args[1:]) == (like.op, like.args[1:]) and value != ZERO
        if all(part.op == "E" for part in leaves(value)) and leaf.args[0].op == "lam" and leaf.args[0].args[0].loose
        if not (fact.op == "le" and leaf.args[0].args[0].op == "indicator")
    ]


def _unit(bodies: list[Term], point: Term) -> Term:
    """One nat, in the base of the logarithms in these terms."""
    for part in (part for body in bodies for part in surface(body)):
        if part.op == "log2":
            return 1 / node("log", 2)
        if part.op == "div" and part.args[0].op == part.args[1].op == "log" and point not in part.args[1].free:
            return 1 / part.args[1]
    return ONE


def _is_free_to_vary(leaf: Term) -> bool:
    """A value of a function, or a mass. Of a maximum or a tail, a sample point would not know what bounds it."""
    body = leaf.args[0].args[0] if leaf.op == "E" and leaf.args[0].op == "lam" else leaf
    return leaf.op == "app" or (body.op == "indicator" and all(test.op == "eq" for test in conjuncts(body.args[0])))


def _has_conditions(context: Context) -> bool:
    """Whether a hypothesis on each element has a condition, such as `p(x) > 0`, and so is no known fact yet."""
    found = filter(None, map(quantified, context.search.hypotheses))
    return any(claim.args[0].op == "implies" and claim.args[0].args[0].op != "eq" for claim, _ in found)


def _shares(binder: Binder, offset: Term, bodies: list[Term]) -> Iterator[Combination]:
    """Ways to spread a constant over the range: evenly, or by weights whose total a hypothesis gives."""
    context, (low, high) = binder.outer, binder.range
    totals = [(binder.at(leaf.args[0]), value) for leaf, value in stated_totals(context, binder.of(ONE))]
    inside, unit = set(leaves(*bodies)), _unit(bodies, binder.point)
    totals = sorted(totals, key=lambda total: not set(leaves(total[0])) <= inside)[:3]
    for weight, total in totals if offset != ZERO else ():
        yield [(tidy(context, offset / total), weight)]
    if offset == ZERO:
        yield []
    for pair in combinations(totals, 2) if offset != ZERO else ():
        yield [(tidy(context, offset / (2 * total)), weight) for weight, total in pair]
    if offset != ZERO and not direction(low) and not direction(high):
        length = expand(high - low + int(binder.op == "sum"))
        yield [(tidy(context, offset / length), ONE)]
        for weight, total in totals[:1]:  # Gibbs' inequality against even weights
            yield [(tidy(context, offset / total - unit), weight), (tidy(context, unit * total / length), ONE)]
    for step in (unit, ONE / 2):
        for (first, total), (second, other) in permutations(totals, 2):
            yield [(tidy(context, offset / total + step), first), (tidy(context, -step * total / other), second)]


def _whatever_the_totals(context: Context, claim: Term, totals: list[Term], level: int) -> Proof | None:
    """A claim that needs no more of some leaves than their signs, proved with names in their place."""
    names = {leaf: context.fresh("s", REAL) for leaf in totals if leaf in leaves(claim)}
    signs = []
    for leaf, name in names.items():
        shown = next((relation for relation in ("lt", "le") if context.prove(node(relation, 0, leaf), ROUTINE)), None)
        signs.append(TRUE if shown is None else node(shown, 0, name))
    inner, claim = context.assuming(*signs), swapped(claim, names)
    is_worth_trying = not all(map(_is_free_to_vary, leaves(claim))) or plausible(inner, claim)
    proof = inner.prove(claim, level) if is_worth_trying or _has_conditions(context) else None
    for name, sign in reversed(list(zip(names.values(), signs, strict=True))):
        proof = proof and generalise(name, discharge(sign, proof))
    return proof and specialise(context, proof, names, ROUTINE)


def _added_up(binder: Binder, goal: Term, combination: Combination, level: int) -> Proof | None:
    context = binder.outer
    if context.prove_all((node("finite", constant) for constant, _ in combination), ROUTINE) is None:
        return None
    margin = expand(combined("add", (c if part == ONE else c * part for c, part in combination)))
    totals = [binder.of(part) for _, part in combination]
    binder.catch_up()
    each = binder.close(_whatever_the_totals(binder.context, node(goal.op, ZERO, margin), totals, level))
    found = None if each is None else combine(binder, combination)
    if each is None or found is None:
        return None
    if goal.op == "eq":
        signed = context.use(Cite.sum_zero, ROUTINE, each, **names_of(binder.of(found[0])))
    else:
        signed = binder.signed(goal.op, binder.function(found[0]), each, ROUTINE)
    summed = signed and by_order(node(goal.op, ZERO, value_of(found[1])), signed, found[1])
    return summed and by_arithmetic(context, goal, SEARCH, summed)


def termwise(context: Context, goal: Term, level: int) -> Proof | None:
    """Linearises the goal in its sums and proves that term by term. For a curved goal this is Jensen's argument."""
    found = list(filter(_adds_up, leaves(goal))) if goal.op in ("le", "lt", "eq") else []
    found = [leaf for leaf in found if goal.op != "eq" or is_size(leaf.args[2]) or _sums_information(leaf)]
    ranges = list(dict.fromkeys((leaf.op, leaf.args[1:]) for leaf in found))
    for kind in (kind for kind in ranges if kind == ranges[0] or is_size(kind[1][1])):
        opened = [leaf for leaf in found if (leaf.op, leaf.args[1:]) == kind]
        if (proof := over_one_range(context, goal, opened, level)) is not None:
            return proof
    return None


def over_one_range(context: Context, goal: Term, opened: list[Term], level: int) -> Proof | None:
    if not 0 < len(opened) <= MAX_LEAVES or sum(move[0] == "termwise" for move in context.done) > 1:
        return None
    if context.prove_all((node("finite", leaf) for leaf in opened), ROUTINE) is None:
        return None
    rates = slopes_at(context, goal, opened)
    if rates is None:
        return None
    linear = combined("add", (rate * leaf for rate, leaf in zip(rates, opened, strict=True)))
    offset = tidy(context, goal.args[1] - goal.args[0] - linear)
    binder = typical(context.child(("termwise", goal), ("induction",)), opened[0])
    varying = [(rate, binder.at(leaf.args[0])) for rate, leaf in zip(rates, opened, strict=True) if rate != ZERO]
    for share in _shares(binder, offset, [body for _, body in varying]) if varying else ():
        with context.budget.share(250 * level):
            if (proof := _added_up(binder, goal, [*varying, *share], level)) is not None:
                return noted(proof, "termwise", "the same inequality for each term")
    return None


def rectangle(context: Context, goal: Term, level: int) -> Proof | None:
    """Bounds an integral, which may be infinite, by its length times a constant."""
    sides = [side for side in goal.args if side.op == "integral"] if goal.op == "le" else []
    if len(sides) != 1 or is_explicit(leaf := sides[0]) or any(map(direction, leaf.args[1:])):
        return None
    upper = leaf == goal.args[0]
    height = tidy(context, goal.args[upper] / (leaf.args[2] - leaf.args[1]))
    link = context.prove(node("finite", height), ROUTINE) and constant_bound(
        typical(context, leaf), leaf, height, upper, ROUTINE
    )
    rest = link and identity(context, link.conclusion.args[upper], goal.args[upper])
    return link and rest and by_order(goal, link, rest)


def describe_positive(context: Context, leaf: Term) -> None:
    binder = typical(context, leaf) if _adds_up(leaf) else None
    if binder is not None and (each := binder.close(binder.context.by_sign(binder.at(leaf.args[0]) > 0))):
        context.add(binder.signed("lt", leaf.args[0], each, OBVIOUS))


def strictly_positive(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "lt" or goal.args[0] != ZERO or not _adds_up(leaf := goal.args[1]):
        return None
    return context.use(Cite.sum_positive if leaf.op == "sum" else Cite.integral_positive, ROUTINE, **names_of(leaf))


def factorwise(context: Context, goal: Term, level: int) -> Proof | None:
    """Two products, or two series, over one range."""
    if goal.op != "le" or goal.args[0].op != goal.args[1].op or goal.args[0].args[1:] != goal.args[1].args[1:]:
        return None
    left, right = goal.args
    if left.op == "product" and is_fold(left):
        return context.use(Cite.product_monotone, level, **names_of(left), v=right.args[0])
    values = {"u": left.args[0], "v": right.args[0], "m": left.args[1]} if is_series(left) else None
    if values is None:
        return None
    return context.use(Cite.series_monotone, level, **values) or context.use(Cite.series_comparison, level, **values)


def _across_ranges(context: Context, part: Term, whole: Term) -> Iterator[Proof | None]:
    """One function over two ranges that share an end."""
    (_, low, high), (_, start, end) = part.args, whole.args
    if (low == start) == (high == end):
        return
    if whole.op == "integral":
        yield context.use(Cite.integral_split, ROUTINE, **names_of(whole), c=high if low == start else low)
        return
    last, first = (high, tidy(context, high + 1)) if low == start else (tidy(context, low - 1), low)
    if is_series(whole) and not direction(last):
        context.prove(node("finite", whole), ROUTINE)
        yield context.use(Cite.series_partial, ROUTINE, u=whole.args[0], m=start, n=last)
        yield context.use(Cite.series_split, ROUTINE, u=whole.args[0], m=start, n=last, j=first)
    elif is_fold(whole) and is_fold(part) and (cut := context.use(Cite.sum_split, ROUTINE, **names_of(whole), j=last)):
        yield cut
        context.describe(cut.conclusion)
        yield from (unfold(context, piece, 4) for piece in value_of(cut).args)


def ranges(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    found = [leaf for leaf in nearby_leaves(context, goal) if leaf.op in ("sum", "integral")][:MAX_LEAVES]
    for first, second in permutations(found, 2):
        differ = first.op == second.op and first.args[1:] != second.args[1:]
        if not differ or not context.first_time("ranges", first, second):
            continue
        if first.args[0] == second.args[0]:
            yield from _across_ranges(context, first, second)
        elif first.op == "sum":
            shift, at_end = (distance(context, first.args[k], second.args[k]) for k in (1, 2))
            if shift and shift == at_end:
                yield context.use(Cite.sum_shift, u=second.args[0], m=first.args[1], n=first.args[2], j=shift)


def _exchanged(context: Context, leaf: Term) -> Proof | None:
    binder = typical(context, leaf)
    inner = binder.at(leaf.args[0])
    if inner.op != "sum" or any(binder.point in end.free for end in inner.args[1:]):
        return None
    values = {"m": leaf.args[1], "n": leaf.args[2], "p": inner.args[1], "q": inner.args[2]}
    return context.use(Cite.sum_exchange, t=binder.function(inner.args[0]), **values)


def nested(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """Two double sums may be one, in its two orders."""
    doubles = [leaf for leaf in leaves(goal) if leaf.op == "sum" and is_fold(leaf) and _is_double(leaf)]
    if len(doubles) > 1 and context.first_time("exchanged", doubles[0]):
        yield _exchanged(context, doubles[0])


def _is_double(leaf: Term) -> bool:
    return leaf.args[0].op == "lam" and leaf.args[0].args[0].op == "sum"


def _cauchy_schwarz(context: Context, sums: list[Term]) -> Iterator[Proof | None]:
    binder = typical(context, sums[0])
    bodies = [binder.at(leaf.args[0]) for leaf in sums if leaf.args[1:] == binder.range]
    sizes = [body for body in [*bodies, ONE] if binder.context.prove(body >= 0, OBVIOUS)]
    for v, w in combinations_with_replacement(sizes, 2):
        for u in [*bodies, ONE] if v != w else ():
            context.budget.spend(0.5)
            if u not in (v, w) and tidy(binder.context, u**2 - v * w) == ZERO:
                functions = {name: binder.function(body) for name, body in zip("uvw", (u, v, w), strict=True)}
                proof = context.use(Cite.cauchy_schwarz_sum, **functions, m=binder.range[0], n=binder.range[1])
                context.describe(*([proof.conclusion] if proof else []))
                yield proof


def classical(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """The triangle and Cauchy–Schwarz inequalities, and products as sums of logarithms."""
    if goal.op not in ("le", "lt", "eq") or not context.first_time("classical", goal):
        return
    for part in surface(goal):
        if part.op == "abs":
            inside = [leaf for leaf in leaves(part) if leaf.op == "sum" and is_fold(leaf)]
            yield from (context.use(Cite.sum_triangle, **names_of(leaf)) for leaf in inside)
    sums = [leaf for leaf in nearby_leaves(context, goal) if leaf.op == "sum" and is_fold(leaf)][:4]
    sums += [leaf for leaf, _ in stated_totals(context, sums[0]) if leaf not in sums][:2] if sums else []
    if len(sums) > 1 and goal.op != "eq":
        yield from _cauchy_schwarz(context, sums)


def by_logarithms(context: Context, goal: Term, level: int) -> Proof | None:
    """A product of positive factors is the exponential of a sum."""
    products = [leaf for leaf in leaves(goal) if leaf.op == "product" and is_fold(leaf)] if is_transparent(goal) else []
    equations = [context.use(Cite.product_logarithms, **names_of(leaf)) for leaf in products]
    with context.budget.share(400 * level):
        return context.prove_by(equations, goal, level)
    return None
