"""Tries the classical inequalities that tie a goal's expectations together: each alone, then all at once."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ...kernel.algebra.polynomials import TooLarge
from ...kernel.proofs import Proof
from ...language.terms import Term, node
from ..binders.linearity import nearby_leaves, open_leaves
from ..core.arithmetic import by_arithmetic, transitivity
from ..core.building import is_order, leaves
from ..core.context import DEEP, ROUTINE, SEARCH, Context
from ..scalar.planning import planned
from ..scalar.screening import narrowed

MAX_LINKS = 14
MAX_NEARBY = 8


def relate(context: Context, about: Term) -> None:
    """Learns the identities between the expectations in a statement."""
    for least, run in context.search.strategy.relaters:
        for proof in run(context, about, SEARCH) if least <= SEARCH else ():
            context.add(proof)


def _expectations(found: Iterable[Term]) -> list[Term]:
    return [leaf for leaf in dict.fromkeys(found) if leaf.op == "E"]


def _links(context: Context, goal: Term) -> Iterator[Proof]:
    ours = _expectations(open_leaves(context, goal))
    stated = open_leaves(context, goal, *(f for f in (*context.search.hypotheses, *context.local) if is_order(f)))
    nearby = _expectations([*stated, *nearby_leaves(context, goal)])[: max(MAX_NEARBY, len(ours))]
    seen: set[Term] = set()
    # A linker gets the goal, its own expectations, and those with the ones of related facts after them.
    for run in context.search.strategy.linkers:
        pending = iter(run(context, goal, ours, nearby))
        while len(seen) < MAX_LINKS:
            link: Proof | bool | None = False
            with suppress(TooLarge), context.budget.share(2500):
                link = next(pending, False)
            if link is False:
                break
            if isinstance(link, Proof) and link.conclusion not in seen:
                seen.add(link.conclusion)
                yield link


def _closed(context: Context, goal: Term, links: list[Proof]) -> Proof | None:
    claims = [link.conclusion for link in links]
    for link in links:
        context.add(link)
    context.describe(*claims)
    if proof := context.by_sign(goal) or by_arithmetic(narrowed(context, goal, *claims), goal, ROUTINE):
        return proof
    if any(("linear", leaf) not in context.done for leaf in leaves(*claims)):
        relate(context, goal)
    proof = transitivity(context, goal, ROUTINE) or by_arithmetic(context, goal, SEARCH)
    stated = [fact for fact in context.search.hypotheses if is_order(fact)]
    return proof or planned(narrowed(context, goal, *claims, *stated), goal, SEARCH)


def linked(context: Context, goal: Term, level: int) -> Proof | None:
    if not is_order(goal) or goal.op in ("eq", "same"):
        return None
    mark = ("linked", goal.free & context.search.random_points)
    if mark in context.done or not _expectations(nearby_leaves(context, goal)):
        return None
    base = context.child(mark)
    links, proof = [], None
    for link in _links(base, goal):
        links.append(link)
        with context.budget.share(500 * level):
            proof = _closed(base.child(), goal, [link])
        if proof is not None:
            return proof
    inner = base.child()
    with context.budget.share(1500 * level):
        proof = _closed(inner, goal, links) if len(links) > 1 else None
        if proof is None and links and level >= DEEP:
            for link in links:
                inner.add(link)
            proof = inner.prove(goal, SEARCH)
    return proof


def _halves(goal: Term) -> list[Term]:
    left, right = goal.args
    if left.op in ("abs", "max"):
        return [
            node(goal.op, part, right) for part in (left.args if left.op == "max" else (left.args[0], -left.args[0]))
        ]
    return [node(goal.op, left, part) for part in right.args] if right.op == "min" else []


def each_side(context: Context, goal: Term, level: int) -> Proof | None:
    """Splits a bound on an absolute value or a maximum, or by a minimum, into two bounds."""
    if goal.op not in ("le", "lt") or not _expectations(open_leaves(context, goal)):
        return None
    shown = context.prove_all(_halves(goal), level)
    return by_arithmetic(context, goal, ROUTINE, *shown) if shown else None
