"""Bounds a mean by what is known of its tail, or of its generating function under another law."""

from collections.abc import Iterator

from ...kernel.proofs import Proof
from ...language.binding import bind, open_binder, substitute
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import ONE, Term, node
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder, binder_at, opened
from ..core.building import leaves, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from .generating import carried_out, plans
from .links import relate
from .tail_bounds import best_tilt


def _stated_tails(binder: Binder) -> Iterator[tuple[Term, Term, Term]]:
    """Each hypothesis that bounds Pr(value >= t) for every t: the value, the name t, and the bound."""
    for fact in binder.outer.search.hypotheses:
        if fact.op != "forall" or fact.args[0].sort.domain != REAL:
            continue
        name, claim = open_binder(fact.args[0])
        claim = expand(claim.args[1] if claim.op == "implies" else claim)
        if claim.op in ("le", "eq") and claim.args[0].op == "E" and claim.args[0].args[1:] == binder.range:
            body = binder.at(claim.args[0].args[0])
            if body.op == "indicator" and body.args[0].op == "le" and body.args[0].args[0] == name:
                yield body.args[0].args[1], name, claim.args[1]


def layers(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """A moment is the integral of a tail."""
    for leaf, binder, body in opened(context, ours):
        for value, name, bound in _stated_tails(binder):
            base, order = body.args if body.op == "pow" and body != value else (body, ONE)
            if value != base and not (value.op == "abs" and value.args[0] == base):
                continue
            level = name if order == ONE else expand(name ** (1 / order))
            tail = expand(bind(name, substitute(bound, {name: level})))
            values = {"f": leaf.args[0], "g": binder.function(value), "P": leaf.args[1], "p": order}
            area = context.child().use(Cite.layer_cake_bound, SEARCH, **values, u=tail)
            if area is not None:
                context.describe(area.conclusion)
                context.add(area)
                relate(context, area.conclusion)
            yield area


def _moved_mean(binder: Binder, mean: Term, divergence: Term, goal: Term) -> Iterator[Proof | None]:
    context, body = binder.outer, binder.at(mean.args[0])
    names = [part for part in surface(goal) if part.op == "var" and part.sort == REAL]
    tilts = [*(name for name in names if context.prove(name > 0, OBVIOUS)), ONE]
    for plan in plans(binder, body):
        best = best_tilt(context, plan, node("exp", divergence))
        for tilt in tilts if best is None else [best, *tilts]:
            exponent = expand(tilt * body)
            bound, test = carried_out(binder, plan, tilt, exponent), binder.function(exponent)
            if bound is None:
                continue
            limit, (P, Q) = bound.conclusion.args[1].args[0], divergence.args
            shown = [
                context.use(Cite.cgf_of_mgf, ROUTINE, bound, f=test, a=limit, P=Q),
                context.use(Cite.donsker_varadhan, ROUTINE, g=test, P=P, Q=Q),
                context.use(Cite.linearity_scale, ROUTINE, f=mean.args[0], c=tilt, P=P),
            ]
            aside = context.child()
            aside.add(bound)
            aside.describe(bound.conclusion)
            if all(aside.add(proof) for proof in shown):
                yield by_arithmetic(aside, tilt * mean <= divergence + limit, ROUTINE)


def transported(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """Donsker–Varadhan, with any bound on the generating function under the second law."""
    for divergence in (leaf for leaf in leaves(goal) if leaf.op == "KL"):
        for mean in (leaf for leaf in ours if leaf.args[1] == divergence.args[0]):
            binder = binder_at(context, node("E", mean.args[0], divergence.args[1]))
            yield from _moved_mean(binder, mean, divergence, goal)
