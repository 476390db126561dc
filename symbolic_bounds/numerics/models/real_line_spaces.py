"""Models in which every abstract space is the real line, to refute claims that fail only on an infinite space.

The random points are Pareto draws, either all the same one, which has no joint density, or one for each name.
A function is a power of its first argument less the others, so it can vanish on the diagonal and have no mean off it.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import sub
from typing import Any

from ...language.sorts import INTEGER, PROPOSITION, REAL, VALUE, Sort
from ...language.terms import TRUE, Term, variable
from ..evaluation.continuous_draws import Source, draw
from ..evaluation.evaluator import Evaluator
from ..evaluation.values import Atom, Entries, Law, Outcome, leaves
from ..systems.arithmetic import Number
from .cells import Cells, Key
from .plans import Plan, is_random, signature

_INDEX = Fraction(1, 2)
_APART, _SQUARED = ("apart",), ("squared",)


def has_space(sort: Sort) -> bool:
    return sort.kind == "space" or any(map(has_space, sort.parts))


def _is_point(sort: Sort) -> bool:
    return sort.kind == "space" or (sort.kind == "tuple" and bool(sort.parts) and all(map(_is_point, sort.parts)))


def _has_value(name: Term) -> bool:
    domains, result = signature(name.sort)
    if is_random(name):
        return domains[1:] in ([], [INTEGER]) and (result.kind == "space" or result == REAL)
    if not has_space(name.sort):
        return True
    if not domains:
        return result.kind == "space" or (result.kind == "law" and result.domain.kind == "space")
    return all(map(_is_point, domains)) and (result.kind == "space" or result in (REAL, VALUE, PROPOSITION))


def variants(plan: Plan) -> Iterator[dict[Key, Fraction]]:
    """The cells of each such model that the plan allows."""
    is_free = not (plan.roots or plan.pins or plan.rules or plan.linear)
    if is_free and any(has_space(name.sort) for name in plan.names) and all(map(_has_value, plan.names)):
        for squared, apart in product(range(2), range(bool(plan.barred), 2)):
            yield {_APART: Fraction(apart), _SQUARED: Fraction(squared)}


def base_law(model: Cells, ev: Evaluator) -> Law:
    N, sources, values = ev.N, list[Source](), {}
    for name in model.plan.random:
        if not sources or model.choice(_APART, 2):
            sources.append(Source("pareto", N.number(_INDEX)))
        x = draw(N, sources[-1])
        values[name.name] = Entries(N, (x,), x) if name.sort.result.kind == "function" else x
    return Law([Atom(N.one, Outcome((0,), values))], tuple(sources))


def value(model: Cells, ev: Evaluator, name: Term) -> Any:
    """Of a name, not a random one, whose sort mentions a space."""
    N, (domains, result) = ev.N, signature(name.sort)
    if result.kind == "law":
        source = Source("pareto", N.number(_INDEX))
        return Law([Atom(N.one, draw(N, source))], (source,))
    if not domains:
        return N.zero

    def applied(taken: tuple[Any, ...]) -> Any:
        if len(taken) < len(domains):
            return lambda x: applied((*taken, x))
        first, *others = leaves(taken)
        difference: Number = N.sub(first, N.total(others))
        return result == PROPOSITION or (N.mul(difference, difference) if model.choice(_SQUARED, 2) else difference)

    return applied(())


def _count(sort: Sort) -> int:
    return sum(map(_count, sort.parts)) if sort.kind == "tuple" else 1


def formula(model: Cells, name: Term) -> tuple[tuple[Term, ...], Term]:
    """What `value` gives a function: its variables, and its value there."""
    domains, result = signature(name.sort)
    points = tuple(variable(f"x{k + 1}") for k in range(sum(map(_count, domains))))
    body = reduce(sub, points)
    return points, TRUE if result == PROPOSITION else body**2 if model.choice(_SQUARED, 2) else body
