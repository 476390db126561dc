"""Bounds a probability, or the mean of a maximum, by moments or by generating functions."""

from collections.abc import Callable, Iterator
from functools import partial

from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.terms import ONE, ZERO, Term, node, number
from ..binders.linearity import parts
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder, opened
from ..core.building import combined, is_order, leaves, noted, opposite, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..scalar.differentiation import derivative_term, slopes_at
from ..scalar.equations import solve_for
from ..scalar.screening import plausible
from .generating import TILT, Plan, at_tilt, carried_out, fitting, plans, tidy, total_of
from .integrability import integrable
from .links import relate
from .pointwise import by_tangent

Bounds = Iterator[tuple[object, Callable[[], Proof | None]]]  # a kind of bound, and how to prove it


def alternatives(value: Term, point: Term) -> list[Term]:
    """Smoother terms, the largest of which is the value."""
    if point in value.free and value.op in ("abs", "max"):
        sides = value.args if value.op == "max" else (value.args[0], expand(-value.args[0]))
        return [part for side in sides for part in alternatives(side, point)]
    if value.op == "neg" and value.args[0].op == "min":
        return [part for side in value.args[0].args for part in alternatives(expand(-side), point)]
    return [value]


def _negated(event: Term) -> Term:
    if event.op in ("and", "or"):
        return node("or" if event.op == "and" else "and", *map(_negated, event.args))
    if event.op in ("le", "lt"):
        return opposite(event)
    return event.args[0] if event.op == "not" else ~event


def one_sided(event: Term, point: Term) -> list[Term]:
    """Comparisons, one of which holds on the event."""
    if event.op == "or":
        return [part for side in event.args for part in one_sided(side, point)]
    if event.op not in ("le", "lt"):
        return [event]
    low, high = event.args
    if low.op == "min":
        return [part for side in low.args for part in one_sided(node(event.op, side, high), point)]
    return [node(event.op, low, part) for part in alternatives(high, point)]


def chance_of(binder: Binder, event: Term) -> Term:
    return expand(binder.of(node("indicator", event)))


def _thresholds(binder: Binder, event: Term, body: Term) -> Iterator[Term]:
    """The values of a function on the edge of an event."""
    if not is_order(event):
        return
    gap = expand(event.args[1] - event.args[0])
    shared = [part for part in surface(gap) if binder.point in part.free and part.sort.is_numeric]
    for quantity in reversed(shared):
        inner = quantity.args[0] if quantity.op == "abs" and quantity not in surface(body) else quantity
        if inner in surface(body):
            for root in solve_for(gap, quantity)[:2]:
                if binder.point not in (level := expand(replace(body, {inner: root}))).free:
                    yield expand(binder.outer.normal_form.tidy(level))


def _has_sign(binder: Binder, conditional: Term) -> Proof | None:
    signed = binder.outer.prove(node("ae", binder.function(conditional >= 0), *binder.range), SEARCH)
    binder.catch_up()
    return signed


def _markov(binder: Binder, event: Term, body: Term) -> Proof | None:
    context = binder.outer
    if body.op == "indicator":
        return None
    if not (binder.everywhere(body >= 0, OBVIOUS) or (body.op == "condexp" and _has_sign(binder, body))):
        return None
    for level in dict.fromkeys(_thresholds(binder, event, body)):
        claim = node("implies", event, body >= level)
        likely = context.prove(level > 0, ROUTINE) and plausible(binder.context, claim)
        if likely and (surely := binder.everywhere(claim, SEARCH)):
            values = {"f": binder.function(body), "C": binder.function(event), "t": level}
            proof = context.use(Cite.markov_event, ROUTINE, surely, **values, P=binder.range[0])
            squared = body.op == "pow" and body.args[1] == number(2)
            return proof and (noted(proof, "chebyshev", "Chebyshev's inequality") if squared else proof)
    return None


def _split(binder: Binder, event: Term) -> tuple[Term, Term] | None:
    """An event as `level <= value`."""
    found = parts(binder, expand(event.args[1] - event.args[0])) if event.op in ("le", "lt") else None
    varying = [(constant, part) for constant, part in found or [] if part != ONE]
    offset = next((constant for constant, part in found or [] if part == ONE), ZERO)
    return (total_of(varying), tidy(-offset)) if varying else None


def included(binder: Binder, event: Term, bound: Proof | None) -> Proof | None:
    """A bound for a larger event holds for this one."""
    if bound is None or bound.conclusion.args[0] == chance_of(binder, event):
        return bound
    inclusion = by_tangent(binder.outer, chance_of(binder, event) <= bound.conclusion.args[0], SEARCH, linear=True)
    claim = chance_of(binder, event) <= bound.conclusion.args[1]
    return inclusion and Proof("order", claim, [inclusion, bound])


def added_up(context: Context, mean: Term, bounds: list[Proof]) -> Proof | None:
    """A mean is at most the sum of some bounds on means, if its function is at most the sum of theirs."""
    if len(bounds) == 1:
        return bounds[0]
    means, total = (combined("add", (proof.conclusion.args[k] for proof in bounds)) for k in (0, 1))
    below = by_tangent(context, mean <= means, SEARCH, linear=True)
    return below and by_arithmetic(context, mean <= total, ROUTINE, below, *bounds)


def _cantelli(binder: Binder, event: Term) -> Proof | None:
    if (found := _split(binder, event)) is None or not integrable(binder, found[0]):
        return None
    body, context = found[0], binder.outer
    excess = expand(found[1] - binder.of(body))
    relate(context, excess > 0)
    return included(
        binder, event, context.use(Cite.cantelli, ROUTINE, f=binder.function(body), t=excess, P=binder.range[0])
    )


def taylor(exponent: Term, order: int) -> list[Term] | None:
    """The derivatives of ψ at 0."""
    found = []
    for _ in range(order):
        if (slope := derivative_term(exponent, TILT)) is None:
            return None
        exponent = tidy(slope)
        found.append(tidy(at_tilt(exponent, ZERO)))
    return found


def _rates(goal: Term) -> list[Term]:
    """Candidates for the r of a bound exp(-r): the goal's exponents and logarithms."""
    found = [tidy(-part.args[0]) for part in surface(goal) if part.op == "exp"]
    logs = [part for leaf in leaves(goal) for part in leaf.subterms() if part.op == "log" and not part.loose]
    return [
        rate
        for rate in dict.fromkeys(found + logs)
        if not any(leaf.args[0].args[0].op == "indicator" for leaf in leaves(rate) if leaf.op == "E")
    ]


def _tilts(context: Context, plan: Plan, goal: Term) -> Iterator[Term]:
    """Where ψ is least, or nearly so."""
    cumulants, slope = taylor(plan.exponent, 3), derivative_term(plan.exponent, TILT)
    if cumulants is None or slope is None:
        return
    first, second, third = cumulants
    rational = third != ZERO and not any(
        part.op in ("exp", "log") and TILT in part.free for part in plan.exponent.subterms()
    )
    if not rational:
        yield from solve_for(tidy(slope), TILT)[:2]
    if third != ZERO and second != ZERO:
        scale = tidy(third / (3 * second))
        for rate in _rates(goal)[:2]:
            if any(
                part.op == "pow" and part.args[1].op == "num" and part.args[1].data.denominator == 2
                for part in first.subterms()
            ):
                root = node("sqrt", 2 * rate / second)
                yield expand(root / (1 + scale * root))
            elif plan.kind != "stated":
                yield context.tidy(2 * rate / -first)
        yield expand(context.normal_form.tidy(expand(-first / (second - scale * first))))


def _chernoff(binder: Binder, event: Term, plan: Plan, goal: Term) -> Iterator[Callable[[], Proof | None]]:
    def prove(tilt: Term) -> Proof | None:
        context = binder.outer
        if not context.prove(tilt >= 0, ROUTINE):
            relate(context, tilt >= 0)
        if not context.prove((tilt >= 0) & node("finite", tilt), SEARCH):
            return None
        exponent = expand(tilt * (event.args[1] - event.args[0]))
        bound = carried_out(binder, plan, tilt, exponent)
        if bound is None:
            return None
        values = {"f": binder.function(exponent), "C": binder.function(event), "a": bound.conclusion.args[1].args[0]}
        proof = context.use(Cite.chernoff_event, ROUTINE, bound, **values, P=binder.range[0])
        quadratic = plan.kind == "hoeffding" or (
            plan.kind == "stated" and (taylor(plan.exponent, 3) or [ONE])[-1] == ZERO
        )
        return proof and (noted(proof, "hoeffding", "the Chernoff bound at its best tilt") if quadratic else proof)

    return (partial(prove, tilt) for tilt in dict.fromkeys(_tilts(binder.outer, plan, goal)))


def _one_sided_bounds(binder: Binder, event: Term, goal: Term) -> Bounds:
    for plan in fitting(binder, expand(event.args[1] - event.args[0]), goal) if event.op in ("le", "lt") else ():
        for k, prove in enumerate(_chernoff(binder, event, plan, goal)):
            yield (plan.kind, k), prove


def _union(binder: Binder, event: Term, goal: Term) -> Iterator[Proof | None]:
    sides = one_sided(event, binder.point)
    if len(sides) == 1:
        yield from (prove() for _, prove in _one_sided_bounds(binder, event, goal))
        return
    others = [dict(_one_sided_bounds(binder, side, goal)) for side in sides[1:]]
    for kind, prove in _one_sided_bounds(binder, sides[0], goal):
        shown = []
        for each in [prove, *(table[kind] for table in others)] if all(kind in table for table in others) else ():
            if (proof := each()) is None:
                break
            shown.append(proof)
        if len(shown) == len(sides):
            yield added_up(binder.outer, chance_of(binder, event), shown)


def _exponentials(binder: Binder, event: Term, named: list[Term]) -> Iterator[Term]:
    """Where the goal has the generating function of one term, that of the whole sum at the same tilt."""
    totals = [leaf for leaf in leaves(event) if leaf.op == "sum" and binder.point in leaf.free]
    for body in (body for body in named if body.op == "exp" and len(totals) == 1):
        for tilt, part in parts(binder, body.args[0]) or []:
            whole = expand(node("exp", tilt * totals[0]))
            if part != ONE and whole not in named and integrable(binder, whole):
                yield whole


def upper_bounds(binder: Binder, event: Term, goal: Term, nearby: list[Term]) -> Iterator[Proof | None]:
    bodies = [binder.at(leaf.args[0]) for leaf in nearby if leaf.args[1:] == binder.range]
    named = [body for body in bodies if binder.of(body) in leaves(goal)]
    yield from (_markov(binder, event, body) for body in named)
    yield from (_markov(binder, event, body) for body in _exponentials(binder, event, named))
    yield from _union(binder, event, goal)
    yield from (_markov(binder, event, body) for body in bodies if body not in named)
    if is_order(event) and binder.point in (value := event.args[1]).free:
        for body in (value, expand((value.args[0] if value.op == "abs" else value) ** 2)):
            yield _markov(binder, event, body) if body not in bodies and integrable(binder, body) else None
    if one_sided(event, binder.point) == [event]:
        yield _cantelli(binder, event)


def _second_moment(binder: Binder, event: Term) -> Proof | None:
    if (found := _split(binder, event)) is None:
        return None
    values = {"f": binder.function(found[0]), "t": found[1], "C": binder.function(event), "P": binder.range[0]}
    return binder.outer.use(Cite.paley_zygmund_event, ROUTINE, **values)


def _is_wanted_large(context: Context, goal: Term, leaf: Term) -> bool:
    slopes = slopes_at(context, goal, [leaf])
    return slopes is not None and slopes[0] != ZERO and plausible(context, slopes[0] >= 0)


def tails(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for leaf, binder, body in opened(context, ours):
        if body.op != "indicator":
            continue
        event = body.args[0]
        if _is_wanted_large(context, goal, leaf):
            yield _second_moment(binder, event)
            event = _negated(event)
            whole = by_tangent(context, node("eq", leaf, 1 - chance_of(binder, event)), SEARCH, linear=True)
            if not context.add(whole):
                continue
        yield from upper_bounds(binder, event, goal, nearby)


def best_tilt(context: Context, plan: Plan, count: Term) -> Term | None:
    """The tilt that balances the logarithm of a count against ψ, were ψ a parabola or of the sub-gamma form."""
    cumulants = taylor(plan.exponent, 3)
    if cumulants is None or cumulants[1] == ZERO:
        return None
    root = node("sqrt", 2 * node("log", count) / cumulants[1])
    tilt = expand(root if cumulants[2] == ZERO else root / (1 + tidy(cumulants[2] / (3 * cumulants[1])) * root))
    return tilt if context.prove((tilt > 0) & node("finite", tilt), ROUTINE) else None


def exponential_bound(binder: Binder, body: Term, sides: list[tuple[Term, Plan]], tilt: Term) -> Proof | None:
    """The exponential of the largest is at most the sum of the exponentials."""
    context, bounds = binder.outer, []
    for side, plan in sides:
        if (proof := carried_out(binder, plan, tilt, expand(tilt * side))) is None:
            return None
        bounds.append(proof)
        context.add(proof)
        context.describe(proof.conclusion)
    return added_up(context, expand(binder.of(node("exp", tilt * body))), bounds)


def _maximum(binder: Binder, body: Term, sides: list[tuple[Term, Plan]]) -> Proof | None:
    tilt = best_tilt(binder.outer, sides[0][1], number(len(sides)))
    bound = None if tilt is None else exponential_bound(binder, body, sides, tilt)
    if tilt is None or bound is None:
        return None
    values = {"f": binder.function(body), "s": tilt, "b": bound.conclusion.args[1], "P": binder.range[0]}
    return binder.outer.use(Cite.maximal_inequality, ROUTINE, bound, **values)


def maxima(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for _, binder, body in opened(context, ours):
        sides = alternatives(body, binder.point)
        chosen = [plan for side in sides if len(sides) > 1 and (plan := next(plans(binder, side), None))]
        if len(chosen) == len(sides):
            yield _maximum(binder, body, list(zip(sides, chosen, strict=True)))
