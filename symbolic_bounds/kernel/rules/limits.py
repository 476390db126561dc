"""Limits over the extended reals: one operator at a time, by equality near the point, and by squeezing.

A limit is stated as `limit(f, a) = value`, where the value is `oo`, `-oo` or a finite term. That something holds
near the point is a premise `forall(x, conditions -> claim)`, whose conditions the other premises show to hold near it.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...language.binding import bind, fresh
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.sorts import REAL
from ...language.terms import INFINITY, ONE, ZERO, Term, apply, conjuncts, node
from ..proofs import rule
from ..regularity import ARITHMETIC, domain
from .logic import follows

ENDS = {1: INFINITY, -1: -INFINITY}
_AT_INFINITY = {"neg": (INFINITY, -INFINITY)} | {
    op: record.limits for op, record in FUNCTIONS.items() if record.arity == 1
}


def direction(value: Term) -> int:
    """1 for `oo`, -1 for `-oo`, and 0 for any other term."""
    return next((sign for sign, end in ENDS.items() if value == end), 0)


def signed(term: Term, sign: int) -> Term:
    return node("lt", ZERO, term) if sign > 0 else node("lt", term, ZERO) if sign < 0 else node("eq", term, ZERO)


class Case(NamedTuple):
    value: Term
    conditions: tuple[Term, ...] = ()  # on the arguments' limits
    nearby: tuple[Term, ...] = ()  # what must hold near the point


def _of_finite(body: Term, values: Sequence[Term], x: Term) -> Iterator[Case]:
    op, args = body.op, body.args
    there = body.with_args(values)
    if op in ("floor", "ceil"):
        yield Case(there, (~node("integer", values[0]),))
    elif op == "div":
        yield Case(there, tuple(domain(there)))
        for top in ENDS:
            for bottom in ENDS:
                conditions = signed(values[0], top), signed(values[1], 0)
                yield Case(ENDS[top * bottom], conditions, (signed(args[1], bottom),))
    elif op in ARITHMETIC or FUNCTIONS[op].continuous:
        # Each of these is continuous among the points of its domain; a power is so in its base.
        if op == "pow" and x in args[1].free:
            return
        yield Case(there, tuple(domain(there)), tuple(domain(body)))
        if op == "log":
            yield Case(-INFINITY, (signed(values[0], 0),), (signed(args[0], 1),))
        if op == "pow":
            yield Case(INFINITY, (signed(values[0], 0), signed(values[1], -1)), (signed(args[0], 1),))


def _of_infinite(body: Term, values: Sequence[Term], x: Term) -> Iterator[Case]:
    op, ends = body.op, [direction(value) for value in values]
    if op in _AT_INFINITY and (limit := _AT_INFINITY[op][ends[0] > 0]) is not None:
        yield Case(limit)
    elif op == "add" and ends[0] + ends[1]:
        yield Case(ENDS[ends[0] or ends[1]])
    elif op in ("min", "max"):
        winner = ENDS[1 if op == "max" else -1]
        yield Case(winner if winner in values else values[bool(ends[0])])
    elif op == "mul" and all(ends):
        yield Case(ENDS[ends[0] * ends[1]])
    elif op == "div" and not ends[0]:
        yield Case(ZERO)
    elif op in ("mul", "div") and not all(ends):
        for sign in ENDS:
            yield Case(ENDS[sign * (ends[0] or ends[1])], (signed(values[bool(ends[0])], sign),))
            if op == "div":
                yield Case(ENDS[sign * ends[0]], (), (signed(body.args[1], sign),))
    elif op == "pow" and ends == [1, 0] and x not in body.args[1].free:
        for sign, value in ((1, INFINITY), (0, ONE), (-1, ZERO)):
            yield Case(value, (signed(values[1], sign),))


def cases(body: Term, values: Sequence[Term], x: Term) -> Iterator[Case]:
    """The limits that `body`, a term in `x`, can be given when its arguments have these."""
    if body.op in ARITHMETIC or body.op in FUNCTIONS:
        for case in (_of_infinite if any(map(direction, values)) else _of_finite)(body, values, x):
            yield Case(expand(case.value), case.conditions, case.nearby)


def beside(x: Term, target: Term, side: str) -> Term:
    """What holds of every point that comes near enough."""
    if direction(target):
        return signed(x, direction(target))
    return node("ne", x, target) if not side else node("lt", *((target, x) if side == "+" else (x, target)))


class _Near:
    """What some premises say of functions of `x`, as it approaches the point of one limit."""

    def __init__(self, limit: Term, premises: Sequence[Term]) -> None:
        self.premises, self.target, self.side = premises, limit.args[1], limit.data
        self.x = fresh("x", REAL, limit.free.union(*(premise.free for premise in premises)))
        self.body = expand(apply(limit.args[0], self.x))

    def is_proper(self, value: Term) -> bool:
        return bool(direction(value)) or follows(node("finite", value), self.premises)

    def can_be_approached(self) -> bool:
        return self.is_proper(self.target) and (direction(self.target), self.side) not in ((1, "+"), (-1, "-"))

    def limit(self, body: Term) -> Term:
        return expand(node("limit", bind(self.x, body), self.target, data=self.side))

    def value(self, body: Term) -> Term | None:
        if body == self.x or self.x not in body.free:
            if body == self.x:
                return self.target
            return body if follows(node("finite", body), self.premises) else None
        limit = self.limit(body)
        stated = (fact.args[1] for fact in self.premises if fact.op == "eq" and fact.args[0] == limit)
        return next(filter(self.is_proper, stated), None)

    def _eventually(self, condition: Term) -> bool:
        if condition == beside(self.x, self.target, self.side):
            return True
        if condition.op == "finite" and condition.args[0].sort.is_numeric:
            return self.value(condition.args[0]) is not None
        if condition.op != "lt" or ZERO not in condition.args:
            return False
        sign = 1 if condition.args[0] == ZERO else -1
        value = self.value(condition.args[sign > 0])
        return value is not None and (direction(value) == sign or signed(value, sign) in self.premises)

    def facts(self) -> list[Term]:
        found: list[Term] = []
        for premise in self.premises:
            if premise.op == "forall" and premise.args[0].sort.domain == REAL:
                claim = expand(apply(premise.args[0], self.x))
                while claim.op == "implies" and self._eventually(claim.args[0]):
                    claim = claim.args[1]
                found += conjuncts(claim)
        return found


def _near(conclusion: Term, premises: Sequence[Term]) -> _Near | None:
    if conclusion.op != "eq" or conclusion.args[0].op != "limit":
        return None
    near = _Near(conclusion.args[0], premises)
    return near if near.can_be_approached() else None


@rule("limit")
def _limit(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Of a constant, of the variable, or of one operator from those of its arguments."""
    near = _near(conclusion, premises)
    if near is None:
        return False
    body, value = near.body, conclusion.args[1]
    if body == near.x or near.x not in body.free:
        return near.value(body) == value
    if body.op not in ARITHMETIC and body.op not in FUNCTIONS:
        return False
    values = [found for found in map(near.value, body.args) if found is not None]
    facts = near.facts()
    return len(values) == len(body.args) and any(
        case.value == value
        and all(follows(condition, premises) for condition in case.conditions)
        and all(follows(claim, facts) for claim in case.nearby)
        for case in cases(body, values, near.x)
    )


@rule("squeeze")
def _squeeze(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """Near the point the function is finite and lies between two with this limit, or equals one."""
    near = _near(conclusion, premises)
    if near is None:
        return False
    body, value, facts = near.body, conclusion.args[1], near.facts()

    def bounded(relation: str, side: int) -> bool:
        others = (fact.args[side] for fact in facts if fact.op == relation and fact.args[1 - side] == body)
        return any(near.value(other) == value for other in others)

    below, above = direction(value) < 0 or bounded("le", 0), direction(value) > 0 or bounded("le", 1)
    return bounded("eq", 1) or (below and above and (not direction(value) or node("finite", body) in facts))


@rule("composition")
def _composition(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    """The limit of f(u), where u tends to an infinity at which f has one."""
    outer, inner = data
    near = _near(conclusion, premises)
    if near is None or inner.sort.domain != REAL:
        return False
    if near.x in outer.free | inner.free or near.body != expand(apply(outer, apply(inner, near.x))):
        return False
    end = near.value(expand(apply(inner, near.x)))
    if end is None or not direction(end):
        return False
    return expand(node("eq", node("limit", outer, end, data=""), conclusion.args[1])) in premises
