"""Uses general statements on a goal: the reasons that the author cites, and the hypotheses that start with `forall`."""

from collections.abc import Iterator

from ..kernel.logic import order_path
from ..kernel.proofs import Proof
from ..language.binding import replace
from ..language.definitions import expand
from ..language.terms import ZERO, Term, conjuncts, node
from .arithmetic import by_arithmetic, transitivity, trim
from .building import (
    assume,
    by_order,
    is_order,
    leaves,
    relies_on,
    surface,
)
from .context import OBVIOUS, ROUTINE, SEARCH, Context, describer, method
from .matching import Match, alike
from .schemas import Schema


def _bridge(context: Context, goal: Term, link: Proof, level: int) -> Proof | None:
    """left <= link <= right, or the link put into one side of the goal."""
    fact = link.conclusion
    left, right = goal.args
    weak = "le" if goal.op == "lt" else goal.op
    for low, high in (fact.args, fact.args[::-1]) if fact.op in ("eq", "same") else [fact.args]:
        if goal.op in ("eq", "same") and fact.op not in ("eq", "same"):
            return None
        middles = [
            (low, high),
            *(
                [(left, expand(replace(left, {low: high})))]
                if low != left and low.args and low in surface(left)
                else []
            ),
            *(
                [(expand(replace(right, {high: low})), right)]
                if high != right and high.args and high in surface(right)
                else []
            ),
            *(
                [(left, expand(replace(left, {high: low})))]
                if fact.op == "le" and high.args and high in surface(left)
                else []
            ),
            *(
                [(expand(replace(right, {low: high})), right)]
                if fact.op == "le" and low.args and low in surface(right)
                else []
            ),
        ]
        for start, end in sorted(middles, key=lambda middle: middle[0] != left and middle[1] != right):
            if (start, end) == goal.args or (start.op != left.op and end.op != right.op):
                continue
            middle = link if (start, end) == (low, high) else context.prove(node(weak, start, end), ROUTINE)
            first = middle and context.prove(
                node("same" if start == left else weak if end != right else goal.op, left, start), level
            )
            last = first and context.prove(node("same" if end == right else goal.op, end, right), level)
            if middle and first and last and (proof := _chained(context, goal, middle, first, last)):
                return proof
    return None


def _chained(context: Context, goal: Term, *links: Proof) -> Proof | None:
    if order_path(goal, [link.conclusion for link in links]) is not None:
        return by_order(goal, *links)
    for side in goal.args:
        defined = context.prove(node("defined", side), ROUTINE)
        if defined and order_path(goal, [link.conclusion for link in (*links, defined)]) is not None:
            return by_order(goal, *links, defined)
    return None


def finish_with(context: Context, goal: Term, link: Proof, level: int) -> Proof | None:
    """Proves the goal once one more fact is known. What is left over is tried at `level`."""
    context.add(link)
    context.describe(link.conclusion)
    for part in conjuncts(link.conclusion):
        context.signs.learn(part)
    if (proof := context.prove(goal, OBVIOUS)) is not None:
        return proof
    for part in conjuncts(link.conclusion) if is_order(goal) else ():
        if is_order(part):
            with context.budget.share(1500):
                if (proof := _bridge(context, goal, context.known[part], level)) is not None:
                    return proof
    return context.prove(goal, level)


def _record_unmet(context: Context, goal: Term, schema: Schema, match: Match) -> None:
    """The reason matches when its claim would give the goal; then what stands in the way is its conditions."""
    claim, conditions = schema.statement(match)
    supposed, inner = assume(claim), context.child()
    inner.hints = ()
    proof = None
    with context.budget.share(400):
        fits = is_order(claim) and is_order(goal) and all(map(alike, claim.args, goal.args))
        proof = supposed if fits else finish_with(inner, goal, supposed, ROUTINE)
    if proof is not None:
        trim(proof)
    if proof is not None and relies_on(proof, supposed):
        local = tuple(fact for fact in context.local if fact.free.isdisjoint(context.search.random_points))
        for condition in conditions:
            if condition.free.isdisjoint(context.search.random_points) and not context.prove(condition, ROUTINE):
                context.search.unmet.append((schema.label, local, condition))


@method(SEARCH, 15)
def cited(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op in ("finite", "defined", "integer", "and"):
        return None
    for schema in context.hints:
        for match in schema.candidates(context, goal):
            claim = schema.statement(match)[0]
            if ("cited", claim) in context.done or claim in context.known:
                continue
            inner = context.child()
            inner.done.add(("cited", claim))
            inner.hints = tuple(other for other in context.hints if other is not schema)
            with context.budget.share(2500 * level):
                link = schema.instance(inner, match, SEARCH)
                if link is None:
                    _record_unmet(inner, goal, schema, match)
                    continue
                if (proof := finish_with(inner, goal, link, SEARCH)) is not None:
                    return proof
                if (("again", schema.label) not in context.done) and level > SEARCH:
                    again = inner.child()
                    again.hints = context.hints
                    again.done.add(("again", schema.label))
                    if (proof := again.prove(goal, level)) is not None:
                        return proof
    return None


def _general_facts(context: Context) -> list[Schema]:
    schemas = context.search.schemas
    for fact, proof in list(context.known.items()):
        if fact.op == "forall" and fact not in context.derived and id(proof) not in schemas:
            schemas[id(proof)] = Schema(proof)
    return [
        schemas[id(proof)]
        for fact, proof in context.known.items()
        if id(proof) in schemas and fact not in context.derived
    ]


def hypothesis_instances(context: Context, goal: Term, level: int = ROUTINE) -> Iterator[Proof]:
    for schema in _general_facts(context):
        for match in list(schema.candidates(context, goal)):
            claim = schema.statement(match)[0]
            if claim not in context.known and ("instance", claim) not in context.done:
                context.done.add(("instance", claim))
                if (proof := schema.instance(context, match, level)) is not None:
                    yield proof


@describer("app", "E")
def _describe_by_hypotheses(context: Context, leaf: Term) -> None:
    for proof in hypothesis_instances(context, leaf, ROUTINE):
        context.add(proof)


@method(ROUTINE, 38)
def hypotheses(context: Context, goal: Term, level: int) -> Proof | None:
    found = [context.add(proof) for proof in hypothesis_instances(context, goal, min(level, ROUTINE))]
    if not found:
        return None
    return (
        context.by_sign(goal)
        or transitivity(context, goal, level)
        or (by_arithmetic(context, goal, ROUTINE) if is_order(goal) else None)
    )


@method(SEARCH, 80)
def through_known(context: Context, goal: Term, level: int) -> Proof | None:
    """Puts a known bound for a leaf of the goal."""
    if not is_order(goal) or sum(move[0] == "through" for move in context.done) >= level - 1:
        return None
    ours = set(leaves(goal))
    for fact, proof in reversed(list(context.known.items())):
        usable = is_order(fact) and fact not in context.derived and ("through", fact) not in context.done
        if (
            usable
            and any(side in ours or side in goal.args for side in fact.args if side.args)
            and ZERO not in fact.args
        ):
            inner = context.child()
            inner.done.add(("through", fact))
            with context.budget.share(300 * level):
                if (found := _bridge(inner, goal, proof, level)) is not None:
                    return found
    return None
