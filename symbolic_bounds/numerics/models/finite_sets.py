"""What a plan knows of sets: their members, and the functions that must sum to a given total."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from ...language.binding import bind, fresh, open_binder, substitute
from ...language.display import spine
from ...language.operators import sets
from ...language.sorts import INTEGER, REAL
from ...language.terms import Term, node, variable

RAW = "unscaled "  # before the name of a function, for its values before they are scaled to their total


class Opened(NamedTuple):
    """A `forall` over a set, at a name for one of its elements."""

    point: Term
    inside: Term  # that the point lies in the set
    body: Term


def opened(statement: Term, avoid: Iterable[Term]) -> Opened | None:
    spelt = sets.spelling(statement) if statement.op == "forall" else None
    if spelt is None or spelt.point is None or spelt.elements is None:
        return None
    point = fresh(spelt.point.name, spelt.point.sort, [*avoid, *statement.free])
    return Opened(point, sets.member(point, spelt.elements), substitute(spelt.arguments[0], {spelt.point: point}))


def membership(statement: Term) -> tuple[Term, Term] | None:
    """The name and the set of `x in S`, `X in S` or `X[i] in S`."""
    spelt = sets.spelling(statement)
    if spelt is None or spelt.word != "in" or spelt.elements is None:
        return None
    name, arguments = spine(spelt.arguments[0])
    return (name, spelt.elements) if name.op == "var" and all(each.op == "var" for each in arguments) else None


def is_finite_quantifier(term: Term) -> bool:
    return sets.quantified(term) is not None or (term.op == "forall" and sets.image_read(term.args[0]) is not None)


def scaled_to_total(statement: Term, points: tuple[Term, ...]) -> tuple[Term, Term] | None:
    """For `sum(f(x, y), y in T) = 1`: the name f, and a function that meets this, in terms of the unscaled one."""
    if statement.op != "eq":
        return None
    total, value = statement.args if statement.args[0].op == "sum" else statement.args[::-1]
    body, indices = total, list[Term]()
    while body.op == "sum" and all(
        end.op == "num" or (end.op == "var" and end.sort == INTEGER) for end in body.args[1:]
    ):
        index, body = open_binder(body.args[0], [*statement.free, *indices])
        indices.append(index)
    name, arguments = spine(body)
    if not indices or value.op != "num" or value.data <= 0 or name.op != "var" or body.sort != REAL:
        return None
    is_summed = [not argument.free.isdisjoint(indices) for argument in arguments]
    fixed = [argument for argument, summed in zip(arguments, is_summed, strict=True) if not summed]
    if sum(is_summed) != len(indices) or len(set(fixed)) < len(fixed) or total.free & set(points) != set(fixed):
        return None
    if body != name(*arguments) or any(name in argument.free for argument in arguments):
        return None
    raw, sort, parameters = variable(RAW + name.name, name.sort), name.sort, []
    for place, (argument, summed) in enumerate(zip(arguments, is_summed, strict=True)):
        if not summed and argument.sort != sort.domain:
            return None
        parameters.append(variable(f"·{place}", sort.domain) if summed else argument)
        sort = sort.result
    whole, here = substitute(total, {name: raw}), raw(*parameters)
    scaled = node("ite", node("eq", whole, 0), here, value * here / whole)
    return name, reduce(lambda inner, parameter: bind(parameter, inner), reversed(parameters), scaled)
