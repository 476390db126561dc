"""The reason `directly`: the other reasons give the step as they stand, so they are not matched against it.

Its values name bound points, outermost first. A reason that mentions one is used under that binder.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product

from ...kernel.proofs import Proof, Rejected
from ...kernel.rules.logic import follows, order_path
from ...language.binding import substitute
from ...language.definitions import expand
from ...language.errors import InputError
from ...language.statements import Fact
from ...language.terms import Term, apply, conjuncts, node, project
from .arithmetic import by_arithmetic
from .binders import binder_at, has_binder
from .building import by_logic, by_order, discharge, generalise, is_order, modus_ponens, restore, rewrite, rewritten
from .context import ROUTINE, Context, Method
from .logic import random_point
from .schemas import Schema

Instance = tuple[Fact, dict[Term, Term]]


def _instances(hints: Sequence[Schema]) -> Iterator[Instance]:
    """Each cited fact with the author's values. Its other names stand for themselves."""
    for schema in hints:
        if isinstance(schema.source, Fact) and schema.source.name == schema.label:
            values = schema.start.values
            yield schema.source, {name: values.get(unknown, name) for name, unknown in schema.names.items()}


def _instance(context: Context, fact: Fact, values: Mapping[Term, Term]) -> Proof | None:
    try:
        return context.instance(fact, values, ROUTINE)
    except Rejected as error:
        raise InputError(f"{error}; with `directly`, a name without a value stands for itself") from None


def _learnt(context: Context, proof: Proof) -> list[Proof]:
    context.add(proof)
    return [context.known[part] for part in conjuncts(proof.conclusion)]


def _names(point: Term) -> tuple[Term, ...]:
    return point.args if point.op == "tuple" else (point,)


def _moved(instances: list[Instance], written: Term, point: Term) -> list[Instance]:
    if written.sort != point.sort:
        raise InputError(f"the reason `directly` names {written!r}, but what is bound there is of sort {point.sort}")
    parts = {x: project(point, k) for k, x in enumerate(written.args)} if written.op == "tuple" else {written: point}
    return [(fact, {name: substitute(value, parts) for name, value in values.items()}) for fact, values in instances]


def _at_once(context: Context, goal: Term) -> Proof | None:
    if follows(goal, ()):
        return by_logic(goal)
    path = order_path(goal, list(context.known))
    return context.by_sign(goal) if path is None else by_order(goal, *map(context.known.__getitem__, path))


def _by_rewriting(context: Context, goal: Term, cited: list[Proof]) -> Proof | None:
    """By transitivity, with each cited equation's right side put for its left side in turn; then by arithmetic."""
    if (proof := _at_once(context, goal)) is not None:
        return proof
    for equation in cited:
        if equation.conclusion.op not in ("eq", "same"):
            continue
        plain, rest = rewritten(goal, equation), [rewrite(fact, equation) for fact in cited if fact is not equation]
        if plain != goal or any(fact.conclusion not in context.known for fact in rest):
            inner = context.child()
            for fact in rest:
                inner.add(fact)
            proof = _by_rewriting(inner, plain, rest)
            return proof and restore(goal, proof, equation)
    equal = is_order(goal) and by_arithmetic(context, node("eq", *goal.args) if goal.op == "same" else goal, ROUTINE)
    return by_order(goal, equal) if equal else context.prove(goal, ROUTINE)


def _finished(context: Context, goal: Term, cited: list[Proof]) -> Proof | None:
    if goal.op == "and":
        parts = [_finished(context, part, cited) for part in goal.args]
        return by_logic(goal, *filter(None, parts)) if all(parts) else None
    laws = [proof for fact, proof in context.known.items() if fact.op == "eq" and fact.args[0].op == "law"]
    return _by_rewriting(context, goal, list({fact.conclusion: fact for fact in (*cited, *laws)}.values()))


def _equals(term: Term, cited: list[Proof]) -> list[Term]:
    """The term, and those that the cited equations lead to from it."""
    found, equations = [term], [fact.conclusion.args for fact in cited if fact.conclusion.op in ("eq", "same")]
    for known in found:
        found += [b for sides in equations for a, b in (sides, sides[::-1]) if a == known and b not in found]
    return found


def _way_to_binders(left: Term, right: Term) -> list[tuple[Term, Term]]:
    """The pairs of subterms that lead to the one place where two terms differ, if that is a binder's body."""
    if (left.op, left.data, len(left.args)) != (right.op, right.data, len(right.args)):
        return []
    different = [(a, b) for a, b in zip(left.args, right.args, strict=True) if a != b]
    if len(different) != 1:
        return []
    if different[0][0].op == "lam":
        return [(left, right)]
    rest = _way_to_binders(*different[0])
    return [(left, right), *rest] if rest else []


def _under_binders(
    context: Context, goal: Term, instances: list[Instance], points: Sequence[Term], cited: list[Proof]
) -> Proof | None:
    def there(inner: Context, claim: Term, point: Term, law: Term | None = None) -> Proof | None:
        sure = [fact.conclusion for fact in cited if fact.conclusion.op == "ae" and fact.conclusion.args[1] == law]
        held = [inner.known[part] for fact in sure for part in conjuncts(expand(apply(fact.args[0], point)))]
        return _directly(inner, expand(claim), _moved(instances, points[0], point), points[1:], [*cited, *held])

    if goal.op == "forall":
        name = context.fresh("x", goal.args[0].sort.domain)
        proof = there(context.child(), apply(goal.args[0], name), name)
        return proof and generalise(name, proof)
    if goal.op == "ae":
        place = random_point(context, goal.args[1])
        return place.almost_surely(there(place.context, place.at(goal.args[0]), place.point, goal.args[1]))
    if goal.op not in ("eq", "same"):
        return None
    pairs = product(*(_equals(side, cited) for side in goal.args))
    path = next(filter(None, (_way_to_binders(*pair) for pair in pairs)), None)
    if not path or not has_binder(path[-1][0]):
        return None
    left, right = path[-1]
    binder = binder_at(context, left)
    agree = node("same", binder.at(left.args[0]), binder.at(right.args[0]))
    everywhere = binder.close(there(binder.context, agree, binder.point, left.args[1]))
    same = everywhere and binder.compare("same", left.args[0], right.args[0], everywhere, ROUTINE)
    if same is None:
        return None
    context.add(Proof("congruence", node("same", *path[0]), [same]))
    if (proof := _at_once(context, goal)) is not None:
        return proof
    claims = [node("defined", side) for side in goal.args]
    defined = next(filter(None, chain(map(context.by_sign, claims), (context.prove(c, ROUTINE) for c in claims))), None)
    context.add(defined)
    return _at_once(context, goal)


def _directly(
    context: Context, goal: Term, instances: list[Instance], points: Sequence[Term], cited: list[Proof]
) -> Proof | None:
    if goal.op == "implies":
        proof = _directly(context.assuming(goal.args[0]), goal.args[1], instances, points, cited)
        return proof and discharge(goal.args[0], proof)
    bound = {name for point in points for name in _names(point)}
    waiting, cited = [], list(cited)
    for fact, values in instances:
        if any(value.free & bound for value in values.values()):
            waiting.append((fact, values))
        elif (proof := _instance(context, fact, values)) is not None:
            cited += _learnt(context, proof)
    for rule in [fact for fact in cited if fact.conclusion.op == "implies"]:
        if (premise := _at_once(context, rule.conclusion.args[0])) is not None:
            cited += _learnt(context, modus_ponens(rule, premise))
    return _under_binders(context, goal, waiting, points, cited) if points else _finished(context, goal, cited)


def tactic(values: Mapping[str, Term], then: Method) -> Method:
    points = list(values.values())
    for point in points:
        if any(name.op != "var" for name in _names(point)):
            raise InputError(f"the reason `directly` takes names for the bound points, and {point!r} is not one")

    def run(context: Context, goal: Term, level: int) -> Proof | None:
        inner = context.child()
        inner.hints = ()
        # An earlier step that shares this one's hypotheses may have been learnt already, and be no hint.
        learnt = [proof for proof in context.known.values() if _is_own_result(context, proof)]
        with context.budget.share(3000):
            if proof := _directly(inner, goal, list(_instances(context.hints)), points, learnt):
                context.add(proof)  # its definedness is asked for next
                return proof
        return then(context, goal, level)

    return run


def _is_own_result(context: Context, proof: Proof) -> bool:
    return proof.rule == "fact" and proof.data[0] not in context.search.library
