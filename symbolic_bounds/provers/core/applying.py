"""Uses general statements on a goal: the reasons that the author cites, and the hypotheses that start with `forall`."""

from collections.abc import Collection
from itertools import filterfalse

from ...kernel.proofs import Proof
from ...kernel.rules.logic import order_path
from ...kernel.rules.signs import FINITE
from ...language.binding import replace
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.operators.sets import declared_by
from ...language.sorts import REAL
from ...language.terms import ZERO, Term, conjuncts, node
from .arithmetic import by_arithmetic, relevant, transitivity, trim
from .building import (
    assume,
    by_order,
    is_order,
    leaves,
    relies_on,
    restore,
    rewrite,
    rewritten,
    surface,
)
from .context import DEEP, OBVIOUS, ROUTINE, SEARCH, Context
from .descent import descend, equation, least_upper_bound
from .instantiation import as_it_stands, candidates, instance_at, likeness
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
        middles = [(low, high)]
        # An inequality is also put in backwards, for a side that falls as the part grows.
        for old, new in [(low, high), (high, low)] if fact.op == "le" else [(low, high)]:
            if (old, old) != (low, left) and old.args and old in surface(left):
                middles.append((left, expand(replace(left, {old: new}))))
            if (new, new) != (high, right) and new.args and new in surface(right):
                middles.append((expand(replace(right, {new: old})), right))
        for start, end in sorted(middles, key=lambda middle: middle[0] != left and middle[1] != right):
            if (start, end) == goal.args or (start.op != left.op and end.op != right.op):
                continue
            middle = link if (start, end) == (low, high) else context.prove(node(weak, start, end), ROUTINE)
            first = middle and _leftover(
                context, node("same" if start == left else weak if end != right else goal.op, left, start), level
            )
            last = first and _leftover(context, node("same" if end == right else goal.op, end, right), level)
            if middle and first and last and (proof := _chained(context, goal, middle, first, last)):
                return proof
    return None


def _leftover(context: Context, goal: Term, level: int) -> Proof | None:
    """Proves what remains after a fact is applied. Most often the sides differ only in how their parts are written."""
    if level > ROUTINE and goal.args[0] != goal.args[1] and goal.args[0].op == goal.args[1].op:
        with context.budget.share(800):
            if (proof := (equation if goal.op == "eq" else descend)(context, goal, level)) is not None:
                return proof
    return context.prove(goal, level)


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
    if (proof := context.prove(goal, OBVIOUS)) is not None:
        return proof
    for part in conjuncts(link.conclusion) if is_order(goal) else ():
        if is_order(part):
            with context.budget.share(1500):
                if (proof := _bridge(context, goal, context.known[part], level)) is not None:
                    return proof
    return context.prove(goal, level)


def _fits(claim: Term, goal: Term) -> bool:
    if not (is_order(claim) and is_order(goal)):
        return claim == goal
    orders = (claim.args, claim.args[::-1]) if claim.op in ("eq", "same") else (claim.args,)
    return any(all(map(alike, sides, goal.args)) for sides in orders)


def _record_unmet(context: Context, goal: Term, schema: Schema, match: Match) -> None:
    """Records the unproved conditions of a cited fact, if its claim would have given the goal."""
    guessed = (value for name, value in match.values.items() if name.sort == REAL and name not in schema.start.values)
    if any(not context.sign(value) & FINITE for value in guessed):
        return  # no author means the instance that puts an infinity for a real
    claim, conditions = schema.statement(match)
    supposed, inner = assume(claim), context.child()
    inner.hints = ()
    proof = None
    with context.budget.share(400):
        proof = supposed if _fits(claim, goal) else finish_with(inner, goal, supposed, ROUTINE)
    if proof is not None:
        trim(proof)
    if proof is not None and relies_on(proof, supposed):
        local = tuple(fact for fact in context.local if fact.free.isdisjoint(context.search.random_points))
        for condition in conditions:
            if condition.free.isdisjoint(context.search.random_points) and not context.prove(condition, ROUTINE):
                context.search.unmet.append((schema.label, local, condition))


def _with_instance(context: Context, goal: Term, schema: Schema, match: Match, level: int) -> Proof | None:
    inner = context.child(("cited", schema.statement(match)[0]))
    if level < DEEP or ("again", schema.label) in context.done:
        inner.hints = tuple(other for other in context.hints if other.label != schema.label)
    inner.done.add(("again", schema.label))
    link = instance_at(schema, inner, match, SEARCH)
    if link is None:
        _record_unmet(inner, goal, schema, match)
        return None
    return finish_with(inner, goal, link, SEARCH)


def _all_as_they_stand(context: Context, goal: Term) -> Proof | None:
    """Several cited results at once, each with its own names."""
    if len(context.hints) < 2 or ("as they stand",) in context.done:
        return None
    inner = context.child(("as they stand",))
    used = []
    for schema in context.hints:
        match = as_it_stands(schema, context, goal)
        if match is not None and inner.add(instance_at(schema, inner, match, ROUTINE)):
            used.append(schema)
    if not used:
        return None
    inner.hints = tuple(schema for schema in context.hints if schema not in used)
    inner.describe(*(fact for fact in list(inner.known) if fact not in context.known))
    with context.budget.share(2500):
        return inner.prove(goal, SEARCH)
    return None


def cited(context: Context, goal: Term, level: int) -> Proof | None:
    if not context.hints or goal.op in ("integer", "and"):
        return None
    if (proof := _all_as_they_stand(context, goal)) is not None:
        return proof
    options = [(schema, match) for schema in context.hints for match in candidates(schema, context, goal)]
    claims = [schema.statement(match)[0] for schema, match in options]
    ranked = sorted(zip(claims, options, strict=True), key=lambda option: -likeness(option[0], goal))
    untried = [
        option for claim, option in ranked if ("cited", claim) not in context.done and claim not in context.known
    ]
    if is_order(goal) and not any(_fits(claim, goal) for claim in claims):
        # The reason is more likely to be about the place where the two sides differ.
        for inwards in (equation, descend, least_upper_bound):
            with context.budget.share(1500):
                if (proof := inwards(context, goal, level)) is not None:
                    return proof
    for rank, (schema, match) in enumerate(untried[: 3 if level < DEEP else 8]):
        with context.budget.share((2000 if level < DEEP else 4000) / (1 + 2 * rank)):
            if (proof := _with_instance(context, goal, schema, match, level)) is not None:
                return proof
    return None


def cited_equivalence(context: Context, goal: Term, level: int) -> Proof | None:
    """Tries the cited facts on an equivalence, before it is split into two implications."""
    return cited(context, goal, level) if goal.op == "iff" else None


def general_facts(context: Context) -> list[Schema]:
    schemas = context.search.schemas
    for fact, proof in list(context.known.items()):
        if (
            fact.op == "forall"
            and fact not in context.derived
            and id(proof) not in schemas
            and declared_by(fact) is None
        ):
            schemas[id(proof)] = Schema(proof)
    return [
        schemas[id(proof)]
        for fact, proof in context.known.items()
        if id(proof) in schemas and fact not in context.derived
    ]


def _is_about_chords(schema: Schema) -> bool:
    """Each instance of convexity brings in a new point, so `linear/convexity.py` chooses them."""
    kinds = [unknown.sort.kind for unknown in schema.quantified]
    return kinds[-3:] == ["matrix", "matrix", "real"] and is_order(schema.claim)


def hypothesis_instances(context: Context, goal: Term, level: int = ROUTINE) -> list[Proof]:
    """The conditions of one instance may call for another, but not without end."""
    search, found = context.search, []
    if search.instantiating >= 2:
        return []
    search.instantiating += 1
    try:
        for schema in filterfalse(_is_about_chords, general_facts(context)):
            for match in candidates(schema, context, goal):
                claim, conditions = schema.statement(match)
                is_new = not all(part in context.known for part in conjuncts(claim))
                if is_new and ("instance", claim, *conditions) not in context.memo:
                    context.memo["instance", claim, *conditions] = True
                    found.append(instance_at(schema, context, match, level))
                    context.add(found[-1])
    finally:
        search.instantiating -= 1
    return [proof for proof in found if proof is not None]


def describe_by_hypotheses(context: Context, leaf: Term) -> None:
    hypothesis_instances(context, leaf)


def hypotheses(context: Context, goal: Term, level: int) -> Proof | None:
    if not hypothesis_instances(context, goal):
        return None
    return (
        context.by_sign(goal)
        or transitivity(context, goal, level)
        or (by_arithmetic(context, goal, ROUTINE) if is_order(goal) else None)
    )


def _through_known(context: Context, goal: Term, level: int, among: Collection[Term]) -> Proof | None:
    for fact, proof in reversed(list(context.known.items())):
        usable = is_order(fact) and fact not in context.derived and ("through", fact) not in context.done
        if usable and any(side in among for side in fact.args if side.args) and ZERO not in fact.args:
            inner = context.child(("through", fact))
            with context.budget.share(300 * level):
                if (found := _bridge(inner, goal, proof, level)) is not None:
                    return found
    return None


def through_bound(context: Context, goal: Term, level: int) -> Proof | None:
    """One side has a known bound, which is plainly within the other side."""
    return _through_known(context, goal, ROUTINE, goal.args) if is_order(goal) and leaves(goal) else None


def through_known(context: Context, goal: Term, level: int) -> Proof | None:
    """Puts a known bound for a leaf of the goal."""
    return _through_known(context, goal, level - 1, {*leaves(goal), *goal.args}) if is_order(goal) else None


def _is_buried(leaf: Term, statements: list[Term]) -> bool:
    """Whether the leaf stands where arithmetic cannot put an equal for it."""
    parts = (part for statement in statements for part in surface(statement))
    return any(
        leaf in surface(part)
        for part in parts
        if part.op in FUNCTIONS or (part.op == "pow" and part.args[1].op != "num")
    )


def substitute_leaves(context: Context, goal: Term, level: int) -> Proof | None:
    """Puts a leaf's known value inside logarithms and exponents, in the goal and in the facts that bear on it."""
    if not is_order(goal) or not leaves(goal):
        return None
    facts = relevant(context, goal)
    statements = [goal, *(fact.conclusion for fact in facts)]
    equations: dict[Term, Proof] = {}
    for fact in facts:
        leaf, value = fact.conclusion.args if fact.conclusion.op == "eq" else (goal, goal)
        fresh = leaf not in equations and leaf not in surface(value) and surface(value).isdisjoint(equations)
        if fresh and leaf in leaves(leaf) and _is_buried(leaf, statements):
            equations[leaf] = fact
    if not equations:
        return None
    moved = [rewrite(fact, *equations.values()) for fact in facts if not surface(fact.conclusion).isdisjoint(equations)]
    inner = context.child()
    for fact in moved:
        inner.add(fact)
    proof = by_arithmetic(inner, rewritten(goal, *equations.values()), ROUTINE)
    return proof and restore(goal, proof, *equations.values())
