"""Bounds on integrals, sums and series that have no closed form, from similar functions that have one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ...kernel.proofs import Proof
from ...kernel.rules.limits import direction
from ...kernel.rules.signs import NEGATIVE, POSITIVE
from ...language.binding import bind, replace, substitute
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.sorts import REAL
from ...language.terms import INFINITY, ONE, ZERO, Term, node, number
from ..binders.linearity import constant_bound
from ..core.applying import finish_with
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder
from ..core.building import by_order, leaves, noted, operands, rewrite, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..scalar.differentiation import derivative_term, slopes_at
from ..scalar.planning import scope_for, transcendental_parts
from ..scalar.relaxing import bounds_for
from ..scalar.screening import plausible
from .antiderivatives import calculus_in
from .approach import tidy, value_of
from .evaluation import evaluate, is_explicit, worked_out
from .folds import ONE_TERM, is_fold, is_series, names_of, over, peel, typical
from .limits import limit_at, multiplied, written_factors
from .series import Partial, split_series
from .summation import differences

MAX_NEIGHBOURS = 10
HEADS = (1, 12)  # how many terms of a series are added up before the rest is estimated


def _ordered(small: Term, large: Term, upper: bool) -> Term:
    return expand(small <= large if upper else large <= small)


def _bound_of(link: Proof, upper: bool) -> Term:
    return link.conclusion.args[upper]


def _may_close(context: Context, goal: Term, leaf: Term, bound: Term) -> bool:
    return plausible(context, replace(node("le", *goal.args), {leaf: bound}))


def _plain_value(binder: Binder, body: Term) -> Proof | None:
    """The finite closed form of a body over the binder's range."""
    context, leaf = binder.outer, binder.of(expand(body))
    value = binder.context.prove(node("finite", body), ROUTINE) and evaluate(context, leaf, ROUTINE)
    if value is None or any(map(is_fold, leaves(value_of(value)))):
        return None
    return value if context.prove(node("finite", value_of(value)), ROUTINE) else None


def _steepened(binder: Binder, body: Term) -> Iterator[Term]:
    """Multiplies by g'(x)/g'(end), for a factor exp(g), as in the usual bound on a Gaussian tail."""
    calculus = calculus_in(binder)
    for part in (part for part in surface(body) if part.op == "exp" and binder.op == "integral"):
        slope = calculus.slope(part.args[0])
        for end in binder.range if slope is not None and binder.point in slope.free else ():
            if slope is not None and not direction(end):
                yield calculus.tidy(slope / calculus.at(slope, end)) * body


def _frozen(binder: Binder, body: Term) -> Iterator[Term]:
    """Replaces a factor by its value at an end, a sine by ±1, or a sum, minimum or maximum by one of its parts."""
    factors = [factor for factor, _ in written_factors(body) if binder.point in factor.free]
    for factor in dict.fromkeys([*factors, body]):
        for end, side in zip(binder.range, "+-", strict=True):
            if binder.op == "sum" and not direction(end):
                yield replace(body, {factor: substitute(factor, {binder.point: end})})
            elif binder.op == "integral" and (limit := limit_at(binder.outer, binder.function(factor), end, side)):
                yield from [] if direction(value_of(limit)) else [replace(body, {factor: value_of(limit)})]
    for part in surface(body):
        if binder.point in part.free and part.op in ("sin", "cos"):
            yield from (replace(body, {part: number(sign)}) for sign in (1, -1))
        elif binder.point in part.free and part.op in ("min", "max", "add") and part != body:
            choices = operands("add", part) if part.op == "add" else part.args
            yield from (
                replace(body, {part: one}) for one in choices[:3] if part.op != "add" or binder.point in one.free
            )


def _tangents(binder: Binder, body: Term) -> Iterator[Term]:
    """With a curved factor replaced by its tangent at the mean of its argument, as in Jensen's inequality."""
    context = binder.outer
    for factor, sign in written_factors(body):
        curved = factor.op == "pow" or (factor.op in FUNCTIONS and FUNCTIONS[factor.op].curvature)
        if (not curved and sign == 1) or binder.point not in factor.free:
            continue
        inner = factor.args[0] if curved else factor
        if binder.point in expand(replace(factor, {inner: ONE})).free:
            continue
        weight = multiplied([(other, k) for other, k in written_factors(body) if other != factor])
        mass = _plain_value(binder, weight)
        moment = mass and _plain_value(binder, weight * inner)
        if (
            mass is None
            or moment is None
            or not context.prove(node("finite", value_of(moment) / value_of(mass)), ROUTINE)
        ):
            continue
        mean, y = tidy(context, value_of(moment) / value_of(mass)), context.fresh("y", REAL)
        curve = expand(replace(factor, {inner: y}) ** sign if sign != 1 else replace(factor, {inner: y}))
        if (slope := derivative_term(curve, y)) is not None and not leaves(mean):
            yield weight * substitute(curve + slope * (inner - y), {y: mean})


def _relaxed(binder: Binder, body: Term) -> Iterator[Term]:
    """With a bound from the library for one function. A bound that changes sign is also tried cut off at 0."""
    parts = [part for part in transcendental_parts(body) if binder.point in part.free][:2]
    scope = scope_for(binder.context, body >= 0) if parts else None
    for part in parts if scope else ():
        for _, _, bound, _ in bounds_for(scope, part) if scope else ():
            other = expand(replace(body, {part: bound}))
            crosses = scope and {-1, 1} <= scope.region.sign_set(other) and -1 not in scope.region.sign_set(body)
            yield node("max", other, ZERO) if crosses else other


def _neighbours(binder: Binder, body: Term, tangents: bool = True) -> Iterator[Term]:
    seen = {body, ZERO}
    for source in (_steepened, _tangents, _frozen, _relaxed) if tangents else (_frozen,):
        for other in map(expand, source(binder, body)):
            if other not in seen and len(seen) < MAX_NEIGHBOURS + 2:
                seen.add(other)
                yield other


def _by_neighbours(context: Context, leaf: Term, upper: bool, level: int, goal: Term | None) -> Iterator[Proof | None]:
    binder = typical(context, leaf)
    body = binder.at(leaf.args[0])
    for other in _neighbours(binder, body):
        link = value = None
        with context.budget.share(250 * level):
            value = _plain_value(binder, other) if plausible(binder.context, _ordered(body, other, upper)) else None
            if value is None or (goal is not None and not _may_close(context, goal, leaf, value_of(value))):
                continue
            inner = context.child()
            inner.add(value)
            each = binder.everywhere(_ordered(body, other, upper), level)
            small, large = (leaf.args[0], binder.function(other))[:: 1 if upper else -1]
            link = each and _monotone(inner, leaf, small, large, each)
        yield link and value and noted(rewrite(link, value), "domination", "comparison with a simpler function")


def _monotone(context: Context, leaf: Term, small: Term, large: Term, each: Proof) -> Proof | None:
    if leaf.op == "integral":
        return context.use(Cite.integral_monotone, ROUTINE, each, f=small, g=large, a=leaf.args[1], b=leaf.args[2])
    if is_series(leaf):
        values = {"u": small, "v": large, "m": leaf.args[1]}
        return context.use(Cite.series_comparison, ROUTINE, each, **values) or context.use(
            Cite.series_monotone, ROUTINE, each, **values
        )
    return context.use(Cite.sum_monotone, ROUTINE, each, u=small, v=large, m=leaf.args[1], n=leaf.args[2])


def _against_integral(context: Context, leaf: Term, upper: bool, falling: bool, level: int) -> Proof | None:
    """Compares each term with the integral over the unit interval before it or after it."""
    x = context.fresh("x", REAL)
    index = typical(context, leaf).point
    function = expand(bind(x, substitute(typical(context, leaf).at(leaf.args[0]), {index: x})))
    shift = -1 if falling == upper else 0
    name = Cite.sum_below_integral if upper else Cite.sum_above_integral
    link = context.use(name, level, **names_of(leaf), f=function, c=number(shift))
    return link and worked_out(context, link, ROUTINE, upper)


def _by_integrals(context: Context, leaf: Term, upper: bool) -> Iterator[Proof | None]:
    binder = typical(context, leaf)
    x = context.fresh("x", REAL)
    slope = derivative_term(substitute(binder.at(leaf.args[0]), {binder.point: x}), x)
    if slope is None:
        return
    slope = substitute(slope, {x: binder.point})
    level, falling = ROUTINE, binder.context.prove(slope <= 0, ROUTINE) is not None
    if not falling and not binder.context.prove(slope >= 0, ROUTINE):
        scope = None if leaves(slope) else scope_for(binder.context, expand(slope <= 0))
        signs = scope.region.sign_set(slope) if scope else set()
        if signs not in ({-1}, {1}):
            return
        level, falling = SEARCH, signs == {-1}
    # The largest term is set aside for an upper bound, and the smallest for a lower one.
    if falling == upper:
        same = context.use(Cite.sum_split, ROUTINE, **names_of(leaf), j=leaf.args[1])
    else:
        same = peel(context, leaf)
    if same is not None:
        rest = value_of(same).args[falling == upper]
        link = _against_integral(context, rest, upper, falling, level)
        yield link and _through(context, same, rest, link, upper)
    yield _against_integral(context, leaf, upper, falling, level) if level == ROUTINE else None


def _through(context: Context, same: Proof, part: Term, link: Proof, upper: bool) -> Proof | None:
    """Bounds a sum that `same` splits into pieces, from a bound on one piece."""
    whole, pieces = same.conclusion.args
    inner = context.child()
    inner.add(link)
    moved = inner.prove(_ordered(pieces, replace(pieces, {part: _bound_of(link, upper)}), upper), ROUTINE)
    bound = moved and by_order(_ordered(whole, _bound_of(moved, upper), upper), same, moved)
    return bound and worked_out(context, bound, ROUTINE, upper)


def _below_series(context: Context, leaf: Term, link: Proof) -> Proof | None:
    """A partial sum is below the value of the whole series, or a bound on it."""
    inner = context.child()
    inner.add(link)
    below = inner.use(Cite.series_partial_strict, **names_of(leaf)) or inner.use(Cite.series_partial, **names_of(leaf))
    return below and by_order(node(below.conclusion.op, leaf, value_of(link)), below, link)


def _chernoff(context: Context, leaf: Term) -> Iterator[Proof | None]:
    """A tail of a binomial sum is below the whole sum, tilted so that its weight lies at the edge of the tail."""
    binder = typical(context, leaf)
    body, (start, end) = binder.at(leaf.args[0]), binder.range
    choose = next((p for p in surface(body) if p.op == "binomial" and p.args[1] == binder.point), None)
    if choose is None or (start == ZERO) == (end == (top := choose.args[0])):
        return
    calculus, edge = differences(binder), end if start == ZERO else start
    odds = calculus.constant(calculus.shifted(body / choose, 1) / (body / choose))
    name = Cite.sum_head_tilted if start == ZERO else Cite.sum_tail_tilted
    for tilt in () if odds is None else (edge / (odds * (top - edge)), edge / (odds * top), ONE):
        link = context.use(name, ROUTINE, u=leaf.args[0], m=ZERO, n=top, k=edge, x=tilt)
        yield link and worked_out(context, link, ROUTINE)


def _of_partial_sums(context: Context, leaf: Term, upper: bool) -> Iterator[Proof | None]:
    """A series is bounded by the limit of a bound on its partial sums."""
    partial = Partial(context, leaf)
    inner = partial.context
    closed = evaluate(inner, partial.sum, ROUTINE)
    exact = closed is not None and not any(map(is_fold, leaves(value_of(closed))))
    inner.add(closed if exact else None)
    links = (
        [inner.prove(_ordered(partial.sum, value_of(closed), upper), ROUTINE)]
        if closed and exact
        else _by_integrals(inner, partial.sum, upper)
    )
    for link in links:
        limit = link and partial.limit(_bound_of(link, upper))
        if link is None or limit is None:
            continue
        values = {"u": leaf.args[0], "m": leaf.args[1]}
        if not upper:
            function = partial.on_reals(_bound_of(link, upper))
            values |= {"n": leaf.args[1], "g": function, "a": value_of(limit)}
            yield context.use(Cite.series_lower, ROUTINE, partial.close(link), limit, **values)
        elif not direction(value_of(limit)) and (rest := inner.prove(value_of(link) <= value_of(limit), ROUTINE)):
            below = partial.close(by_order(partial.sum <= value_of(limit), link, rest))
            yield context.use(Cite.series_bounded, ROUTINE, below, **values, c=value_of(limit))


def _of_series(context: Context, leaf: Term, upper: bool, level: int, goal: Term | None) -> Iterator[Proof | None]:
    if not upper:
        context.prove(node("finite", leaf), ROUTINE)
    found = list(filter(None, _of_partial_sums(context, leaf, upper)))
    yield from found
    yield from _by_neighbours(context, leaf, upper, level, goal)
    for head in HEADS if not leaf.free else () if upper and not found else HEADS[:1]:
        same = split_series(context, leaf, tidy(context, leaf.args[1] + head))
        tail = None if same is None else value_of(same).args[1]
        if same is not None and tail is not None:
            if not upper:
                context.prove(node("finite", tail), ROUTINE)
            link = next(filter(None, _of_partial_sums(context, tail, upper)), None)
            yield link and _through(context, same, tail, link, upper)


def bounds(context: Context, leaf: Term, upper: bool, level: int, goal: Term | None = None) -> Iterator[Proof]:
    """Proofs of `leaf <= bound`, or of `bound <= leaf`; the likeliest to be sharp come first.

    Some that are plainly too weak for the `goal` are left out.
    """
    if is_series(leaf):
        yield from filter(None, _of_series(context, leaf, upper, level, goal))
        return
    if leaf.op == "sum":
        yield from filter(None, _chernoff(context, leaf) if upper else ())
        whole = over(leaf, leaf.args[1], INFINITY)
        wider = None if goal is None else expand(replace(goal, {leaf: whole}))
        value = evaluate(context, whole, ROUTINE) if upper else None
        yield from filter(None, [value and _below_series(context, leaf, value)])
        yield from filter(None, _by_integrals(context, leaf, upper))
        for link in bounds(context, whole, True, level, wider) if upper and value is None else ():
            yield from filter(None, [_below_series(context, leaf, link)])
    yield from filter(None, _by_neighbours(context, leaf, upper, level, goal))


def _closed_by(context: Context, goal: Term, leaf: Term, link: Proof, upper: bool, level: int) -> Proof | None:
    inner = context.child()
    inner.add(link)
    weaker = expand(replace(goal, {leaf: _bound_of(link, upper)}))
    if not _may_close(context, goal, leaf, _bound_of(link, upper)):
        return None
    shown = inner.prove(node("le", *weaker.args) if link.conclusion.op == "lt" else weaker, level)
    if shown is None:
        return None
    return by_arithmetic(inner, goal, ROUTINE, shown) or finish_with(inner, goal, link, ROUTINE)


def _is_estimable(leaf: Term) -> bool:
    return leaf.op in ("sum", "integral") and is_explicit(leaf)


def by_estimate(context: Context, goal: Term, leaf: Term, level: int) -> Proof | None:
    slope = slopes_at(context, goal, [leaf])
    sign = context.sign(slope[0]) if slope else 0
    inner = context.child(("estimated", leaf))
    for upper in [True] if sign == NEGATIVE else [False] if sign == POSITIVE else [True, False]:
        for link in bounds(inner, leaf, upper, level, goal):
            with context.budget.share(250 * level):
                if (proof := _closed_by(inner, goal, leaf, link, upper, level)) is not None:
                    return proof
    return None


def _has_no_plain_value(context: Context, leaf: Term) -> bool:
    value = evaluate(context, leaf, ROUTINE)
    return value is None or any(p.op in ("erf", "Gamma", "sum") and p.free for p in value_of(value).subterms())


def estimated(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op not in ("le", "lt"):
        return None
    untried = [leaf for leaf in leaves(goal) if _is_estimable(leaf) and ("estimated", leaf) not in context.done]
    # Within an induction, the hypothesis says more of a sum than an estimate that has already failed.
    for leaf in [leaf for leaf in untried if not is_fold(leaf) or ("induction",) not in context.done][:2]:
        with context.budget.share(700 * level):
            if _has_no_plain_value(context, leaf) and (proof := by_estimate(context, goal, leaf, level)):
                return proof
    return None


def at_the_extreme(context: Context, goal: Term, level: int) -> Proof | None:
    """Compares sum f(a[i]) with the number of terms times f(max a[i]), or times f(min a[i])."""
    found = list(filter(is_fold, leaves(goal))) if goal.op in ("le", "lt") else []
    for total, extreme in permutations(found[:4], 2):
        if total.op != "sum" or not extreme.op.endswith("_over") or total.args[1:] != extreme.args[1:]:
            continue
        binder = typical(context, total)
        height = expand(replace(binder.at(total.args[0]), {binder.at(extreme.args[0]): extreme}))
        binder.context.add(binder.context.use(ONE_TERM[extreme.op], **names_of(extreme), j=binder.point))
        for upper in (True, False) if binder.point not in height.free else ():
            with context.budget.share(250 * level):
                link = constant_bound(binder, total, height, upper, ROUTINE)
                if link and (proof := _closed_by(context, goal, total, link, upper, ROUTINE)):
                    return proof
    return None


def _dominated(context: Context, leaf: Term) -> Proof | None:
    binder = typical(context, leaf)
    body = binder.at(leaf.args[0])
    for other in _neighbours(binder, body, tangents=False):
        size = other if binder.context.prove(other >= 0, OBVIOUS) else expand(-other)
        value = _plain_value(binder, size) if plausible(binder.context, abs(body) <= size) else None
        each = value and binder.everywhere(abs(body) <= size, ROUTINE)
        if each:
            context.add(value)
            if leaf.op == "integral":
                return context.use(Cite.integral_dominated, ROUTINE, each, **names_of(leaf), g=binder.function(size))
            values = {"u": leaf.args[0], "v": binder.function(size), "m": leaf.args[1]}
            context.add(context.use(Cite.series_dominated, ROUTINE, each, **values))
            return context.prove(node("finite", leaf), OBVIOUS)
    return None


def converges(context: Context, goal: Term, level: int) -> Proof | None:
    """By continuity on a closed interval, by domination, or by the integral test."""
    leaf = goal.args[0] if goal.op in ("finite", "defined") else None
    if leaf is None or not (leaf.op == "integral" or is_series(leaf)) or not is_explicit(leaf):
        return None
    function, a, b = leaf.args
    if not context.first_time("converges", leaf, context.local, level >= SEARCH):
        return None
    with context.budget.share(300 * level):
        if leaf.op == "integral" and not direction(a) and not direction(b):
            context.add(context.use(Cite.integral_continuous, ROUTINE, f=function, s=a, t=b))
        if is_series(leaf) and context.add(next(filter(None, _of_partial_sums(context, leaf, True)), None)):
            context.add(context.use(Cite.series_finite, OBVIOUS, u=function, m=a))
        if not context.by_sign(goal):
            context.add(_dominated(context.child(), leaf))
        if not context.by_sign(goal) and level >= SEARCH and context.prove(leaf >= 0, ROUTINE):
            context.add(next(bounds(context.child(), leaf, True, level), None))
    return context.by_sign(goal)
