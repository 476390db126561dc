"""What holds of all pairs of points, at the least point of a formula, and along an implicit equation."""

from collections.abc import Iterator
from itertools import islice, permutations

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.definitions import expand
from ...language.terms import Term, node
from ..core.building import combined, is_linear_algebra, is_matrix_equation, is_order, operands, rewrite, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..core.instantiation import specialise
from .convexity import members
from .equations import definitions
from .gradients import explicit_gradient
from .sight import Sight

Facts = Iterator[Proof | None]
_MAX_POINTS = 4


def _opened(fact: Term) -> tuple[int, Term]:
    """How many vectors it is about, and its claim."""
    count = 0
    while fact.op == "implies" or (fact.op == "forall" and fact.args[0].sort.domain.is_vector):
        count, fact = count + (fact.op == "forall"), fact.args[1] if fact.op == "implies" else fact.args[0].args[0]
    return count, fact


def _points(sight: Sight, head: Term) -> list[Term]:
    if head.sort.result.kind == "proposition":
        return members(sight, head)
    equations = (fact for fact in sight.context.known if is_matrix_equation(fact) and fact not in sight.context.derived)
    parts = (*sight.written, *(part for fact in equations for part in surface(fact)))
    return list(dict.fromkeys(part.args[1] for part in parts if part.op == "app" and part.args[0] == head))


def at_pairs(sight: Sight) -> Facts:
    """A diameter, a contraction or a monotone map, where an instance speaks of what is in sight."""
    context = sight.context
    for fact, proof in list(context.known.items()):
        count, claim = _opened(fact) if fact.op == "forall" and fact not in context.derived else (0, fact)
        calls = [part.args for part in fact.subterms() if part.op == "app" and part.args[1].loose] if count == 2 else []
        calls = [each for each in calls if each[0].sort.result.kind != "proposition"] or calls
        if not is_order(claim) or len({head for head, _ in calls}) != 1 or any(at.op != "bound" for _, at in calls):
            continue
        for pair in permutations(_points(sight, calls[0][0])[:_MAX_POINTS], 2) if not calls[0][0].loose else ():
            shown = specialise(context, proof, pair, ROUTINE)
            values = [calls[0][0](each) for each in pair if calls[0][0].sort.result.is_matrix]
            known = [
                found
                for each in values
                if each not in surface(sight.goal)
                for found in islice(definitions(context, each), 1)
            ]
            shown = shown and (rewrite(shown, *known) if known else shown)  # as at a fixed point
            yield shown if shown and sight.meets(shown.conclusion) else None


def _least_points(context: Context) -> Iterator[tuple[Term, Term, Term | None]]:
    """Each point at which a formula is known to be least, with the formula and its set."""
    for fact in [each for each in context.known if each.op == "forall" and each.args[0].sort.domain.is_vector]:
        point = context.fresh("v", fact.args[0].sort.domain)
        body = expand(fact.args[0](point))
        test, body = body.args if body.op == "implies" else (None, body)
        if (
            body.op != "le"
            or point in body.args[0].free
            or body.args[1].op == "app"
            or (test is not None and test.op != "app")
        ):
            continue
        objective = bind(point, body.args[1])
        for least in (part for part in surface(body.args[0]) if part.sort == point.sort):
            if expand(objective(least)) == body.args[0]:
                yield least, objective, None if test is None else test.args[0]
                break


def _is_rough(context: Context, term: Term, point: Term, least: Term) -> bool:
    """Whether it holds a function of the point that has no known gradient."""
    calls = (part for part in surface(term) if part.op == "app" and part.args[1] == point)
    return any(not context.prove(node("finite", node("grad", each.args[0], least)), ROUTINE) for each in calls)


def optimal(sight: Sight) -> Facts:
    """First-order optimality, as of a proximal or a mirror step."""
    context = sight.context
    for least, objective, within in list(_least_points(context))[:3]:
        if least not in sight.written:
            continue
        point = context.fresh("v", least.sort)
        terms = operands("add", expand(objective(point)))
        rough = [each for each in terms if _is_rough(context, each, point, least)]
        smooth = (
            bind(point, combined("add", [each for each in terms if each not in rough] or terms)) if rough else objective
        )
        if (slope := explicit_gradient(context, expand(node("grad", smooth, least)))) is None:
            continue
        context.add(slope)
        values = {"f": smooth, "x": least} | ({} if within is None else {"K": within})
        if not rough and within is None:
            flat = context.use(Cite.stationary_point, ROUTINE, **values)
            yield from _tested(sight, flat and rewrite(flat, slope))
            continue
        plain = rough[0].args[0] if len(rough) == 1 and rough[0].op == "app" else None
        values |= {"h": bind(point, combined("add", rough)) if plain is None else plain} if rough else {}
        name = Cite.proximal_optimality if within is None else Cite.proximal_optimality_within
        heads = [part.args[0] for each in rough for part in surface(each) if part.op == "app" and part.args[1] == point]
        others = [*_points(sight, heads[0]), *_named(sight, least)] if within is None else members(sight, within)
        for other in [each for each in dict.fromkeys(others) if each != least][:_MAX_POINTS]:
            shown = context.use(name if rough else Cite.first_order_optimality, ROUTINE, y=other, **values)
            yield shown and rewrite(shown, slope)


def _named(sight: Sight, like: Term) -> list[Term]:
    return [part for part in sight.written if part.sort == like.sort and not is_linear_algebra(part)]


def _tested(sight: Sight, equation: Proof | None) -> Facts:
    """An equation between vectors, in its inner product with each vector in sight."""
    if equation is not None:
        left, right = equation.conclusion.args
        for vector in _named(sight, left)[:6]:
            yield sight.context.use(Cite.equal_products, ROUTINE, equation, x=left, y=right, v=vector)


def implicit(sight: Sight) -> Facts:
    """An equation such as `x = y - grad(f, x)`, which cannot be put in for its left side."""
    for fact, proof in list(sight.context.known.items()):
        is_implicit = is_matrix_equation(fact) and fact.args[0].sort.is_vector and fact.args[0] in surface(fact.args[1])
        if is_implicit and fact.args[0] != fact.args[1] and fact.args[0] in sight.written:
            yield from _tested(sight, proof)
