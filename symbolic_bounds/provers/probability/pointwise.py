"""Integrates a pointwise inequality.

A goal is replaced by its tangent at the values of its expectations, and each expectation there by its integrand. For a
linear goal that is the same comparison between the integrands; for any other it is the proof of Jensen's inequality.
"""

from collections.abc import Iterator

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.signs import UNDEFINED
from ...language.binding import replace
from ...language.definitions import expand
from ...language.terms import ONE, ZERO, Term, node
from ..binders.linearity import Combination, combine, congruent, is_finite, open_leaves
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder, binder_at
from ..core.building import (
    branches,
    by_order,
    is_order,
    noted,
    opposite,
    surface,
    swapped,
)
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.logic import split
from ..scalar.differentiation import slopes_at
from ..scalar.screening import plausible
from .integrability import by_domination

MAX_LEAVES = 10


def _one_per_product(context: Context, goal: Term, opened: list[Term]) -> list[Term] | None:
    """Slopes that open the largest expectation of each product, and hold the others fixed."""
    slopes: dict[Term, poly.Poly] = {leaf: {} for leaf in opened}
    for monomial, coefficient in context.normal_form(goal.args[1] - goal.args[0]).items():
        if candidates := [atom for atom, exponent in monomial if atom in slopes and exponent == 1]:
            leaf = max(candidates, key=lambda atom: atom.depth)
            slopes[leaf][tuple(power for power in monomial if power[0] != leaf)] = coefficient
    return [expand(poly.to_term(slope)) for slope in slopes.values()]


def _tangents(binder: Binder, goal: Term, opened: list[Term]) -> Iterator[tuple[Term, Combination, bool]]:
    """Claims at the point, each with the combination that it shows to be non-negative, and whether it is linear."""
    context = binder.outer
    tried: list[list[Term]] = []
    for slopes_of in (slopes_at, _one_per_product):
        slopes = slopes_of(context, goal, opened)
        if slopes is None or slopes in tried or all(slope == ZERO for slope in slopes):
            continue
        tried.append(slopes)
        rest = goal.args[1] - goal.args[0]
        for slope, leaf in zip(slopes, opened, strict=True):
            rest = rest - slope * leaf
        offset = context.tidy(rest)
        bodies = {leaf: binder.at(leaf.args[0]) for leaf in opened}
        combination = [(s, body) for s, body in zip(slopes, bodies.values(), strict=True) if s != ZERO]
        combination += [(offset, ONE)] if offset != ZERO else []
        if not any(part in bodies for constant, _ in combination for part in surface(constant)):
            yield expand(swapped(goal, bodies)), combination, True
            return
        total = ZERO
        for constant, part in combination:
            total = constant * part if total == ZERO else total + constant * part
        yield expand(node(goal.op, ZERO, total)), combination, False


_TITLES = {
    "linearity": "linearity of expectation",
    "union_bound": "the union bound",
    "markov": "Markov's inequality",
    "chebyshev": "Chebyshev's inequality",
    "chernoff": "the Chernoff bound",
    "jensen": "the tangent at the mean, as in Jensen's inequality",
    "pointwise": "the same inequality at every point",
}


def _name(context: Context, goal: Term, combination: Combination) -> tuple[str, str]:
    """What a reader calls this argument. Of the names that fit, one that the author cites comes first."""
    kinds = [part.op for _, part in combination if part != ONE]
    names = ["linearity"] if goal.op == "eq" else []
    opened = open_leaves(context, goal)
    if "indicator" not in kinds and any(part in opened for constant, _ in combination for part in surface(constant)):
        names.append("jensen")
    if "indicator" in kinds and goal.op != "eq":
        others = set(kinds) - {"indicator"}
        names += ["union_bound"] * (not others and len(kinds) > 2) + ["chernoff"] * (others == {"exp"})
        names += ["markov"] * bool(others) + ["chebyshev"] * (others == {"pow"})
    cited = {schema.label for schema in context.hints}
    name = min([*names, "pointwise"], key=lambda name: name not in cited)
    return name, _TITLES[name]


def _integrated(binder: Binder, goal: Term, combination: Combination) -> Proof | None:
    """The goal, where the combination has its sign at the binder's point and every expectation is finite."""
    context = binder.outer
    if (found := combine(binder, combination)) is None:
        return None
    total, value = found
    if goal.op == "eq":
        same, zero = congruent(binder, total, ZERO), binder.law("constant", c=ZERO)
        signed = same and zero and by_order(node("eq", ZERO, binder.of(total)), same, zero)
    else:
        surely = binder.everywhere(node(goal.op, ZERO, total), ROUTINE)
        signed = surely and binder.signed(goal.op, binder.function(total), surely, OBVIOUS)
    if signed is None:
        return None
    summed = by_order(node(goal.op, ZERO, value.conclusion.args[1]), signed, value)
    proof = by_arithmetic(context, goal, ROUTINE, summed)
    return proof and noted(proof, *_name(context, goal, combination))


def _dominated(binder: Binder, combination: Combination) -> bool:
    """One expectation on the smaller side is finite when all the others are."""
    context = binder.outer
    unsure = [(c, part) for c, part in combination if part != ONE and not is_finite(context, binder.of(part))]
    if len(unsure) != 1:
        return not unsure
    ((weight, body),) = unsure
    bound = [(abs(constant / weight), part) for constant, part in combination if part != body]
    return bool(context.prove(weight < 0, ROUTINE)) and context.add(by_domination(binder, body, bound))


def _with_infinities(
    context: Context, leaf: Term, goal: Term, surely: Proof, combination: Combination, point: Term
) -> Proof | None:
    """Cases on each expectation of the larger side that may be infinite."""
    binder = binder_at(context, leaf)
    combination = [(constant, expand(replace(part, {point: binder.point}))) for constant, part in combination]
    context.add(surely)
    for constant, part in combination:
        value = binder.of(part)
        if part == ONE or is_finite(context, value) or not context.prove(constant >= 0, ROUTINE):
            continue

        def in_case(inner: Context, value: Term = value, constant: Term = constant) -> Proof | None:
            if is_finite(inner, value):
                return _with_infinities(inner, leaf, goal, surely, combination, binder.point)
            inner.prove(constant > 0, ROUTINE)
            for fact in list(inner.known):
                inner.signs.learn(fact)
            return inner.by_sign(goal)

        return None if context.sign(value) & UNDEFINED else split(context, node("finite", value), in_case)
    if not _dominated(binder, combination):
        return None
    return _integrated(binder, goal, combination)


def by_tangent(context: Context, goal: Term, level: int, *, linear: bool) -> Proof | None:
    found = [leaf for leaf in open_leaves(context, goal) if leaf.op == "E"]
    opened = [leaf for leaf in found if leaf.args[1] == found[0].args[1]]
    if not opened or len(opened) > MAX_LEAVES:
        return None
    binder = binder_at(context, opened[0])
    for leaf in opened:
        context.prove(node("finite", leaf), ROUTINE) or context.prove(node("defined", leaf), ROUTINE)
    for claim, combination, is_linear in _tangents(binder, goal, opened):
        if is_linear != linear or (goal.op == "eq" and not linear):
            continue
        if context.prove_all((node("finite", constant) for constant, _ in combination), ROUTINE) is None:
            continue
        surely = None
        if not plausible(binder.context, claim):
            continue
        with context.budget.share(500 * level):
            surely = binder.everywhere(claim, level)
        if surely is None:
            continue
        if all(is_finite(context, leaf) for leaf in opened):
            return _integrated(binder, goal, combination)
        return _with_infinities(context.child(), opened[0], goal, surely, combination, binder.point)
    return None


def _is_ours(goal: Term) -> bool:
    return is_order(goal) and goal.op != "same"


def pointwise(context: Context, goal: Term, level: int) -> Proof | None:
    return by_tangent(context, goal, level, linear=True) if _is_ours(goal) else None


def tangent_at_the_mean(context: Context, goal: Term, level: int) -> Proof | None:
    return by_tangent(context, goal, level, linear=False) if _is_ours(goal) else None


def _hidden_choices(goal: Term) -> list[Term]:
    """The choices that arithmetic cannot make, since they stand beside or inside a function that it does not know."""
    parts = list(surface(goal))
    opaque = [p for p in parts if p.op in ("exp", "log", "app", "xlogx") or (p.op == "pow" and p.args[1].op != "num")]
    opaque = [p for p in opaque if p.op != "app" or (p.sort.is_numeric and p.args[1].sort.is_numeric)]
    inside = {part for function in opaque for part in surface(function)}
    return [p for p in parts if (p.op == "indicator" and opaque) or (p.op in ("max", "min") and p in inside)] + [
        p for p in parts if p.op == "abs" and any(f.op == "exp" and p in surface(f) for f in opaque)
    ]


def by_events(context: Context, goal: Term, level: int) -> Proof | None:
    """Cases on an event, or on which value is the larger, at a random point."""
    points = goal.free & context.search.random_points
    choice = next((p for p in _hidden_choices(goal) if p.free & points), None) if points and is_order(goal) else None
    if choice is None:
        return None
    test, then, otherwise = branches(choice)

    def in_case(inner: Context) -> Proof | None:
        holds = expand(test) in inner.known
        if not holds and test.op in ("le", "lt"):
            inner.prove(opposite(test), ROUTINE)
        value = inner.prove(node("eq", choice, then if holds else otherwise), ROUTINE)
        return inner.prove_by([value], goal, level)

    return split(context, test, in_case)
