"""Brings in the second moments that bound a goal's means, and the identities between its probabilities."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import combinations

from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import ONE, Term, conjunction
from ..binders.linearity import grouped, parts, product_of
from ..core.binders import Binder, binder_at, opened
from ..core.building import by_logic, rewrite, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from .integrability import integrable
from .pointwise import by_tangent

MAX_EVENTS = 5
_EXTREMES = {"max": Cite.mean_of_larger, "min": Cite.mean_of_smaller}


def sizes(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """Bounds the mean of an absolute value, a maximum or a minimum by a second moment."""
    for leaf, binder, body in opened(context, ours):
        law = leaf.args[1]
        if body.op == "abs" and integrable(binder, expand(body.args[0] ** 2)):
            yield context.use(Cite.mean_size, ROUTINE, f=binder.function(body.args[0]), P=law)
        elif body.op in _EXTREMES and integrable(binder, expand((body.args[0] - body.args[1]) ** 2)):
            first, second = map(binder.function, body.args)
            bound = context.use(_EXTREMES[body.op], ROUTINE, f=first, g=second, P=law)
            constants = (binder.law("constant", c=side) for side in body.args if binder.point not in side.free)
            yield bound and reduce(rewrite, filter(None, constants), bound)


def _root(binder: Binder, body: Term) -> Term | None:
    """The square root of a product of even powers."""
    if parts(binder, body) != [(ONE, body)]:
        return None
    (monomial,) = grouped(binder.context.normal_form(body), binder.point)
    if not monomial or any(exponent % 2 for _, exponent in monomial):
        return None
    return product_of(tuple((atom, Fraction(exponent, 2)) for atom, exponent in monomial))


def correlations(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """Cauchy–Schwarz for two centred functions whose squares and product are in sight."""
    binder = binder_at(context, ours[0]) if ours and len(nearby) > 2 else None
    if binder is None:
        return
    bodies = [binder.at(leaf.args[0]) for leaf in nearby if leaf.args[1:] == binder.range]
    roots = [root for body in bodies if (root := _root(binder, body)) is not None]
    for first, second in combinations(roots, 2):
        if binder.context.tidy(first * second) in bodies:
            functions = {"f": binder.function(first), "g": binder.function(second)}
            yield context.use(Cite.cauchy_schwarz_centred, ROUTINE, **functions, P=binder.range[0])


def _as_function(binder: Binder, body: Term, variable: Term) -> Term | None:
    y = binder.outer.fresh("y", REAL)
    shape = expand(replace(body, {variable: y}))
    return None if binder.point in shape.free else bind(y, shape)


def associations(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """Two increasing functions of one variable are positively correlated."""
    binder = binder_at(context, ours[0]) if len(ours) > 2 else None
    if binder is None:
        return
    bodies = [binder.at(leaf.args[0]) for leaf in ours if leaf.args[1:] == binder.range]
    for first, second in (body.args for body in bodies if body.op == "mul" and set(body.args) <= set(bodies)):
        shared = (p for p in surface(first) if p in surface(second) and p.sort.is_numeric and binder.point in p.free)
        for variable in list(shared)[-1:]:
            phi, psi = (_as_function(binder, factor, variable) for factor in (first, second))
            if phi is not None and psi is not None:
                values = {"phi": phi, "psi": psi, "f": binder.function(variable), "P": binder.range[0]}
                yield context.child().use(Cite.association, SEARCH, **values)


def overlaps(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """Fréchet's bounds on the probability that two events both happen, or that either does."""
    binder = binder_at(context, ours[0]) if ours else None
    if binder is None:
        return
    bodies = {leaf: binder.at(leaf.args[0]) for leaf in nearby if leaf.args[1:] == binder.range}
    chances = {body.args[0]: leaf for leaf, body in bodies.items() if body.op == "indicator"}
    claims = []
    for event, chance in list(chances.items())[:MAX_EVENTS]:
        if event.op in ("and", "or") and all(part in chances for part in event.args):
            each = [chances[part] for part in event.args]
            total = sum(each[1:], each[0])
            if event.op == "and":
                claims += [total - (len(each) - 1) <= chance, *(chance <= one for one in each)]
            else:
                claims += [chance <= total, *(one <= chance for one in each)]
    shown = [proof for claim in claims if (proof := by_tangent(context, expand(claim), SEARCH, linear=True))]
    if shown:
        yield by_logic(conjunction([proof.conclusion for proof in shown]), *shown)
