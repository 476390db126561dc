"""Compares an expectation with a function of a simpler one, with a constant, or with another expectation."""

from collections.abc import Iterator
from itertools import permutations

from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import TWO, Term, node
from ..core.binders import Binder, binder_at, opened
from ..core.building import surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.matching import alike
from ..scalar.curvature import curvature_facts
from ..scalar.screening import plausible
from .integrability import integrable
from .pointwise import by_tangent
from .ranges import learn_range, value_range

_LEMMAS = {"exp": Cite.jensen_exp, "log": Cite.jensen_log, "abs": Cite.jensen_abs}


def _by_lemma(binder: Binder, body: Term) -> Iterator[Proof | None]:
    context, law = binder.outer, binder.range[0]
    if body.op in _LEMMAS or (body.op == "pow" and body.args[1] == TWO):
        yield context.use(_LEMMAS.get(body.op, Cite.jensen_square), ROUTINE, f=binder.function(body.args[0]), P=law)
    elif body.op == "app" and body.args[0].op == "var" and body.args[0].sort.domain == REAL:
        for proof, shape, low, high in curvature_facts(context, body.args[0]):
            values = {"phi": body.args[0], "f": binder.function(body.args[1]), "a": low, "b": high, "P": law}
            yield context.use(Cite.jensen if shape == "convex" else Cite.jensen_concave, ROUTINE, proof, **values)


def _by_tangent(binder: Binder, leaf: Term, inner: Term) -> Proof | None:
    body, mean = binder.at(leaf.args[0]), binder.of(inner)
    value = expand(replace(body, {inner: mean}))
    if inner == body or binder.point in value.free or not integrable(binder, inner):
        return None
    if any(part.op in ("indicator", "app", "abs", "max", "min") and mean in surface(part) for part in surface(value)):
        return None
    for claim in (value <= leaf, leaf <= value):
        if (proof := by_tangent(binder.outer, claim, SEARCH, linear=False)) is not None:
            return proof
    return None


def jensen(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for leaf, binder, body in opened(context, nearby):
        found = [proof for proof in _by_lemma(binder, body) if proof]
        yield from found
        for other in nearby if not found else ():
            if other.args[1] == leaf.args[1] and (leaf in ours or other in ours):
                yield _by_tangent(binder, leaf, binder.at(other.args[0]))


def ordered(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for smaller, larger in permutations(nearby, 2):
        binder = binder_at(context, smaller)
        if smaller.args[1] != larger.args[1] or not {smaller, larger} & set(ours):
            continue
        claim = binder.at(smaller.args[0]) <= binder.at(larger.args[0])
        if plausible(binder.context, claim) and (below := binder.everywhere(claim, ROUTINE)):
            yield binder.compare("le", smaller.args[0], larger.args[0], below, ROUTINE)


def _chord(binder: Binder, leaf: Term) -> Proof | None:
    """A square lies below its chord."""
    body = binder.at(leaf.args[0])
    low, high = value_range(binder, body.args[0]) if body.op == "pow" and body.args[1] == TWO else (None, None)
    if low is None or high is None:
        return None
    return by_tangent(
        binder.outer, expand(leaf <= (low + high) * binder.of(body.args[0]) - low * high), SEARCH, linear=True
    )


def bounded(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """The bounds on a bounded function's mean. They are so often needed that they are simply learnt."""
    for leaf, binder, body in opened(context, nearby):
        if body.op == "indicator" or not binder.context.prove(node("finite", body), OBVIOUS):
            continue
        yield from learn_range(binder, leaf)[:1]
        yield _chord(binder, leaf)


def _weight(binder: Binder, body: Term) -> Term | None:
    """The g of g·log g."""
    if body.op == "xlogx":
        return body.args[0]
    logs = (part.args[0] for part in surface(body) if part.op == "log")
    return next((inner for inner in logs if alike(body, inner * node("log", inner))), None)


def entropy(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for weighted, generating in permutations(nearby, 2):
        binder = binder_at(context, weighted)
        if weighted.args[1] != generating.args[1]:
            continue
        weight, body = _weight(binder, binder.at(weighted.args[0])), binder.at(generating.args[0])
        if weight is not None and body.op == "exp":
            functions = {"f": binder.function(body.args[0]), "g": binder.function(weight)}
            yield context.use(Cite.jensen_entropy, ROUTINE, **functions, P=weighted.args[1])
