"""Computes integrals."""

from __future__ import annotations

from ..kernel.limits import direction
from ..kernel.proofs import Proof
from ..language.definitions import expand
from ..language.terms import Term, node
from .antiderivatives import antiderivative
from .approach import value_of
from .binders import Binder, binder_at
from .building import by_logic, by_order, discharge, generalise
from .context import OBVIOUS, ROUTINE, Context
from .differentiation import derivative
from .limits import is_elementary, limit_at, simplified


def is_primitive(context: Context, x: Term, primitive: Term, function: Term) -> Proof | None:
    """That one function is the derivative of another at `x`, and is smooth there."""
    body = expand(function(x))
    smooth = derivative(context, function, x)
    slope = smooth and derivative(context, primitive, x)
    finite = smooth and slope and context.prove(node("finite", value_of(smooth)), ROUTINE)
    agree = slope and finite and context.prove(node("eq", value_of(slope), body), ROUTINE)
    if smooth is None or slope is None or finite is None or agree is None:
        return None
    first = by_order(node("eq", slope.conclusion.args[0], body), slope, agree)
    second = Proof("rewrite", node("finite", smooth.conclusion.args[0]), [finite, smooth])
    return by_logic(first.conclusion & second.conclusion, first, second)


def _proper(context: Context, leaf: Term, primitive: Term) -> Proof | None:
    function, a, b = leaf.args
    if direction(a) or direction(b):
        return None
    x = context.fresh("x", function.sort.domain)
    between = expand(((a <= x) & (x <= b)) | ((b <= x) & (x <= a)))
    proof = is_primitive(context.assuming(between), x, primitive, function)
    everywhere = proof and generalise(x, discharge(between, proof))
    return everywhere and context.use("fundamental_theorem", ROUTINE, everywhere, F=primitive, f=function, s=a, t=b)


def _improper(binder: Binder, leaf: Term, primitive: Term) -> Proof | None:
    context, (function, a, b) = binder.outer, leaf.args
    if not context.prove(a < b, ROUTINE):
        return None
    inside = binder.close(is_primitive(binder.context, binder.point, primitive, function))
    start = inside and limit_at(context, primitive, a, "+")
    end = start and limit_at(context, primitive, b, "-")
    if inside is None or start is None or end is None:
        return None
    values = {"F": primitive, "f": function, "a": a, "b": b, "p": value_of(start), "q": value_of(end)}
    return context.use("fundamental_theorem_improper", ROUTINE, inside, start, end, **values)


def by_antiderivative(binder: Binder, leaf: Term) -> Proof | None:
    found = antiderivative(binder.outer, binder.context, binder.point, binder.at(leaf.args[0]))
    if found is None:
        return None
    primitive = binder.function(found)
    return _proper(binder.outer, leaf, primitive) or _improper(binder, leaf, primitive)


def integral_value(context: Context, leaf: Term, level: int) -> Proof | None:
    """`leaf = value`, for an integral."""
    binder = binder_at(context, leaf)
    if binder is None or not is_elementary(binder.at(leaf.args[0]), binder.point):
        return None
    binder.context.prove(node("finite", binder.at(leaf.args[0])), OBVIOUS)
    proof = by_antiderivative(binder, leaf)
    return proof and simplified(context, proof)
