"""Computes integrals: by a checked antiderivative, by splitting at kinks, and as Gamma and Beta integrals."""

from __future__ import annotations

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.limits import direction
from ...language.definitions import expand
from ...language.terms import ZERO, Term, node
from ..binders.linearity import linearise
from ..core.binders import Binder
from ..core.building import branches, by_logic, discharge, generalise, opposite, surface
from ..core.cited import Cite
from ..core.context import DEEP, OBVIOUS, ROUTINE, SEARCH, Context
from ..scalar.differentiation import derivative
from ..scalar.equations import solve_for
from ..scalar.sampling import gap_of
from .antiderivatives import antiderivative, calculus_in
from .approach import chained, identity, questions, simplified, value_of
from .changes_of_variable import by_standard_integral
from .evaluation import as_equation, evaluate, is_explicit, values_in, with_body, worked_out
from .folds import distance, is_forwards, names_of, over, typical
from .limits import limit_at, terms_in
from .proposals import sympy_antiderivative

MAX_TURNS = 16
_CHOICES = ("abs", "min", "max", "ite", "indicator")


def is_primitive(context: Context, x: Term, primitive: Term, function: Term) -> Proof | None:
    """That one function is the derivative of another at `x`, and is smooth there."""
    body = expand(function(x))
    smooth = derivative(context, function, x)
    slope = smooth and derivative(context, primitive, x)
    finite = smooth and slope and context.prove(node("finite", value_of(smooth)), ROUTINE)
    first = slope and finite and chained("eq", slope, identity(context, value_of(slope), body))
    if smooth is None or finite is None or first is None:
        return None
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
    return everywhere and context.use(Cite.fundamental_theorem, ROUTINE, everywhere, F=primitive, f=function, s=a, t=b)


def _improper(binder: Binder, leaf: Term, primitive: Term) -> Proof | None:
    context, (function, a, b) = binder.outer, leaf.args
    if not is_forwards(context, leaf):
        return None
    inside = binder.close(is_primitive(binder.context, binder.point, primitive, function))
    start = inside and limit_at(context, primitive, a, "+")
    end = start and limit_at(context, primitive, b, "-")
    if inside is None or start is None or end is None:
        return None
    shown = [inside, start, end]
    if direction(value_of(start)) or direction(value_of(end)):
        if (above := binder.everywhere(binder.at(function) >= 0, ROUTINE)) is None:
            return None
        shown.append(above)
    values = {"F": primitive, "p": value_of(start), "q": value_of(end), **names_of(leaf)}
    return context.use(Cite.fundamental_theorem_improper, ROUTINE, *shown, **values)


def guessed_primitive(binder: Binder, leaf: Term, level: int) -> Term | None:
    body = binder.at(leaf.args[0])
    found = antiderivative(binder.outer, binder.context, binder.point, body)
    if found is None and level >= DEEP:
        found = sympy_antiderivative(calculus_in(binder), body)
    return None if found is None else binder.function(found)


def _by_antiderivative(binder: Binder, leaf: Term, level: int) -> Proof | None:
    primitive = guessed_primitive(binder, leaf, level)
    return None if primitive is None else _proper(binder.outer, leaf, primitive) or _improper(binder, leaf, primitive)


def _backwards(binder: Binder, leaf: Term, level: int) -> Proof | None:
    context, (_, a, b) = binder.outer, leaf.args
    if context.prove(a <= b, ROUTINE):
        same = binder.close(binder.context.prove(node("same", binder.at(leaf.args[0]), 0), OBVIOUS))
        zero = same and binder.compare("same", leaf.args[0], binder.function(ZERO), same, ROUTINE)
        return zero and chained("eq", zero, binder.law("constant", c=ZERO))
    same = context.use(Cite.integral_reversed, **names_of(leaf))
    return as_equation(context, same and worked_out(context, same, level))


def _settled(context: Context, part: Term, level: int) -> Proof | None:
    """A choice that goes one way throughout."""
    test, then, otherwise = branches(part)
    denial = opposite(test) if test.op in ("le", "lt") else ~test
    weakly = node("le", *denial.args) if part.op in ("abs", "min", "max") else denial
    for attempt in range(ROUTINE, min(level, SEARCH) + 1):
        for claim, value in ((test, then), (weakly, otherwise)):
            with context.budget.share(150 * attempt):
                if context.prove(claim, attempt):
                    return context.prove(node("eq", part, value), ROUTINE)
    return None


def _split_at(binder: Binder, leaf: Term, point: Term, level: int) -> Proof | None:
    context, (function, a, b) = binder.outer, leaf.args
    halves = [evaluate(context, over(leaf, *ends), level) for ends in ((a, point), (point, b))]
    if halves[0] is None or halves[1] is None:
        return None
    inner = context.child()
    for half in halves:
        inner.add(half)
    whole = inner.use(Cite.integral_split, OBVIOUS, **names_of(leaf), c=point)
    for side in "+-" if whole is None else "":
        inner.add(limit_at(context, function, point, side))
    whole = whole or inner.use(Cite.integral_additive, ROUTINE, **names_of(leaf), c=point)
    return whole and worked_out(context, whole, level)


def _piecewise(binder: Binder, leaf: Term, choice: Term, level: int) -> Proof | None:
    context, (_, a, b) = binder.outer, leaf.args
    if not context.prove(a <= b, ROUTINE):
        questions(context).append(expand(a <= b))
        return None
    if (settled := _settled(binder.context, choice, ROUTINE)) is not None:
        return with_body(binder, leaf, [settled], level)
    test = branches(choice)[0]
    for comparison in (part for part in surface(test) if part.op in ("le", "lt")):
        for root in solve_for(gap_of(comparison), binder.point, binder.context.normal_form, MAX_TURNS):
            context.budget.spend(1)
            if not context.prove(node("finite", root), ROUTINE):
                continue
            point = binder.context.tidy(root)
            open_sides = [claim for claim in (a < point, point < b) if not context.prove(claim, ROUTINE)]
            if not open_sides:
                return _split_at(binder, leaf, point, level)
            if point.free | a.free | b.free and not any(context.prove(~claim, ROUTINE) for claim in open_sides):
                if context.prove_all((node("le", *claim.args) for claim in open_sides), ROUTINE):
                    return _split_at(binder, leaf, point, level)
                questions(context).append(expand(open_sides[0]))
    settled = _settled(binder.context, choice, level)
    return settled and with_body(binder, leaf, [settled], level)


def _term_by_term(binder: Binder, leaf: Term, level: int) -> Proof | None:
    groups = terms_in(poly.divide_out(binder.context.normal_form(binder.at(leaf.args[0]))), binder.point)
    if not 1 < len(groups) <= 8:
        return None
    for _, part in groups:
        if not binder.outer.add(evaluate(binder.outer, binder.of(part), ROUTINE)):
            return None
    spread = linearise(binder.outer, leaf)
    return spread and worked_out(binder.outer, spread, ROUTINE)


def integral_value(context: Context, leaf: Term, level: int) -> Proof | None:
    if not is_explicit(leaf):
        is_empty = level >= SEARCH and distance(context, *leaf.args[1:]) == 0
        return _backwards(typical(context, leaf), leaf, level) if is_empty else None
    binder = typical(context, leaf)
    body, (_, a, b) = binder.at(leaf.args[0]), leaf.args
    if context.prove(b <= a, OBVIOUS):
        return _backwards(binder, leaf, level)
    if inner := values_in(binder.context, body, level):
        return with_body(binder, leaf, inner, level)
    choice = next((part for part in surface(body) if binder.point in part.free and part.op in _CHOICES), None)
    if choice is not None:
        proof = _piecewise(binder, leaf, choice, level)
    elif binder.context.prove(node("finite", body), ROUTINE):
        proof = _by_antiderivative(binder, leaf, ROUTINE) or by_standard_integral(binder, leaf)
        proof = proof or _term_by_term(binder, leaf, level)
        proof = proof or (_by_antiderivative(binder, leaf, level) if level >= DEEP else None)
    else:
        return None
    return proof and simplified(context, proof)
