"""Monotonicity: an inequality between an operator's arguments gives one between its values. Also `sup` and `inf`."""

from collections.abc import Sequence
from typing import Any

from ...language.binding import bind, fresh
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.sorts import REAL
from ...language.terms import Term, apply, node
from ..membership import membership
from ..proofs import rule
from .logic import follows


def _finite(term: Term) -> Term:
    return node("finite", term)


def _weak(op: str, a: Term, c: Term, b: Term, d: Term) -> list[list[Term]]:
    """Conditions for op(a, c) <= op(b, d)."""
    if op in ("add", "min", "max"):
        return [[a <= b, c <= d]]
    if op == "mul":
        ways = (
            [[c >= 0, a <= b], [c <= 0, b <= a]] if c == d else [[a >= 0, c <= d], [a <= 0, d <= c]] if a == b else []
        )
        return ways or [[a >= 0, d >= 0, a <= b, c <= d], [b >= 0, c >= 0, a <= b, c <= d]]
    if op == "div" and c == d:
        return [[c > 0, a <= b], [c < 0, b <= a]]
    if op == "div":
        return [[d > 0, b >= 0, a <= b, d <= c], [c > 0, b <= 0, a <= b, c <= d]]
    if op == "pow" and c == d:
        return [[c >= 0, a >= 0, a <= b], [c <= 0, b > 0, b <= a]]
    if op == "pow" and a == b:
        return [[a >= 1, c <= d], [a > 0, a <= 1, d <= c], [a >= 0, a <= 1, d >= 0, d <= c]]
    if op == "pow":
        return [
            [a >= 1, d >= 0, a <= b, c <= d],
            [b <= 1, a >= 0, d >= 0, a <= b, d <= c],
            [a >= 1, b <= a, d <= 0, b > 0, c <= d],
        ]
    return []


def _strict(op: str, a: Term, c: Term, b: Term, d: Term) -> list[list[Term]]:
    if op == "add":
        return [[_finite(c), a < b, c <= d], [_finite(a), a <= b, c < d]]
    if op == "mul":
        return [[_finite(c), c > 0, b >= 0, a < b, c <= d], [_finite(a), a > 0, d >= 0, a <= b, c < d]]
    if op == "div":
        return [[_finite(c), d > 0, b >= 0, a < b, d <= c], [_finite(b), d > 0, b > 0, a <= b, d < c]]
    if op == "pow":
        return [
            [a >= 0, c > 0, a < b, c <= d, *([] if c == d else [b >= 1])],
            [_finite(a), a > 1, d >= 0, a <= b, c < d],
        ]
    return [[a < b, c < d]] if op in ("min", "max") else []


def sufficient(conclusion: Term) -> list[list[Term]]:
    """Lists of conditions, any one of which gives a comparison whose two sides are defined."""
    if conclusion.op not in ("le", "lt") or conclusion.args[0].op != conclusion.args[1].op:
        return []
    left, right = conclusion.args
    slope = -1 if left.op == "neg" else FUNCTIONS[left.op].slope if left.op in FUNCTIONS else 0
    if slope:
        points = (*left.args, *right.args)
        branch = [expand(c) for x in points for c in FUNCTIONS[left.op].branch(x)] if left.op in FUNCTIONS else []
        return [[node(conclusion.op, *points[::slope]), *branch]]
    if len(left.args) != 2 or len(right.args) != 2:
        return []
    ways = (_weak if conclusion.op == "le" else _strict)(left.op, *left.args, *right.args)
    # An argument of a defined term is defined, so it is at most itself.
    return [[c for c in map(expand, way) if c.op != "le" or c.args[0] != c.args[1]] for way in ways]


@rule("monotone")
def _monotone(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    ways = sufficient(conclusion)
    defined = all(node("defined", side) in premises for side in conclusion.args) if ways else False
    return defined and any(all(condition in premises for condition in way) for way in ways)


def within(extremum: Term, point: Term) -> Term:
    """That `point` lies in the interval of a `sup` or an `inf`."""
    _, low, high = extremum.args
    opening, closing = extremum.data
    return node("le" if opening == "[" else "lt", low, point) & node("le" if closing == "]" else "lt", point, high)


def throughout(extremum: Term, claim: Term) -> Term:
    """That the function `claim` holds on the interval of a `sup` or an `inf`."""
    point = fresh("t", REAL, extremum.free | claim.free)
    return expand(node("forall", bind(point, node("implies", within(extremum, point), apply(claim, point)))))


def _about_values(extremum: Term, op: str, bound: Term | None = None) -> Term:
    point = fresh("t", REAL, extremum.free | (frozenset() if bound is None else bound.free))
    value = apply(extremum.args[0], point)
    sides = [value] if bound is None else [value, bound] if extremum.op == "sup" else [bound, value]
    return throughout(extremum, bind(point, node(op, *sides)))


def attained_conditions(extremum: Term, point: Term) -> tuple[Term, list[Term]]:
    """A supremum is at least each value, and an infimum at most: the comparison, and what it needs."""
    value = apply(extremum.args[0], point)
    finite = membership(point, REAL)
    needs = [_about_values(extremum, "defined"), expand(within(extremum, point)), *([] if finite is None else [finite])]
    return expand(value <= extremum if extremum.op == "sup" else extremum <= value), needs


def bound_conditions(extremum: Term, bound: Term) -> tuple[Term, list[Term]]:
    """A supremum is the least upper bound, and an infimum the greatest lower bound."""
    _, low, high = extremum.args
    inhabited = (low <= high) & _finite(low) if extremum.data == "[]" else low < high
    needs = [_about_values(extremum, "le", bound), expand(inhabited | (low < high))]
    return expand(extremum <= bound if extremum.op == "sup" else bound <= extremum), needs


@rule("extremum")
def _extremum(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    kind, extremum, other = data
    if extremum.op not in ("sup", "inf"):
        return False
    claim, needs = {"attained": attained_conditions, "bound": bound_conditions}[kind](extremum, other)
    return claim == conclusion and all(follows(need, premises) for need in needs)
