"""Finds Hölder's inequality wherever one integrand is a weighted geometric mean of others.

That covers Cauchy–Schwarz, Lyapunov's inequality, interpolation of moments and convexity of a cumulant function.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import lcm

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import ONE, Term, node, number
from ..binders.linearity import grouped
from ..core.binders import Binder, binder_at
from ..core.building import by_logic, combined, noted, operands, rewrite
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.descent import monotone
from ..core.matching import ALL_POSITIVE
from ..scalar.screening import plausible
from .integrability import integrable, related_finite

Logarithm = dict[poly.Monomial, poly.Poly]
_UNIT = poly.constant(1)


def _logarithm(binder: Binder, body: Term) -> Logarithm:
    """The logarithm of the absolute value, as a vector. An indicator is any power of itself, so it drops out."""
    groups = grouped(ALL_POSITIVE(node("log", body)), binder.point)
    return {
        varying: coefficient
        for varying, coefficient in groups.items()
        if varying and not (varying[0][0].op == "log" and varying[0][0].args[0].op == "indicator")
    }


def _weights(target: Logarithm, factors: Sequence[Logarithm]) -> list[poly.Poly] | None:
    """Solves for the exponents; if that leaves a choice, they add up to one."""
    keys = dict.fromkeys(key for vector in (target, *factors) for key in vector)
    rows = [[vector.get(key, {}) for vector in (*factors, target)] for key in keys]
    rows.append([_UNIT] * (len(factors) + 1))
    for column in range(len(factors)):
        found = next((k for k in range(column, len(rows)) if rows[k][column]), None)
        if found is None:
            return None
        pivot = rows.pop(found)
        scale = poly.inverse(pivot[column])
        pivot = [poly.divide_out(poly.multiply(entry, scale)) for entry in pivot]
        rows = [[_less(a, row[column], b) for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows.insert(column, pivot)
    leftover = rows[len(factors) : -1]
    weights = [row[-1] for row in rows[: len(factors)]]
    return weights if all(weights) and not any(row[-1] for row in leftover) else None


def _less(entry: poly.Poly, factor: poly.Poly, other: poly.Poly) -> poly.Poly:
    result = poly.divide_out(poly.subtract(entry, poly.multiply(factor, other)))
    return result if poly.together(result)[0] else {}


def _instance(binder: Binder, body: Term, factors: list[Term], weights: list[Term]) -> Proof | None:
    context = binder.outer
    if context.prove_all((weight > 0 for weight in weights), ROUTINE) is None:
        return None
    total = combined("add", weights)
    if not context.prove(node("eq", total, 1), ROUTINE):
        if len(factors) > 2 or not context.prove(total < 1, ROUTINE):
            return None
        factors, weights = [*factors, ONE], [*weights, context.tidy(1 - total)]
    claim = expand(abs(body) <= combined("mul", (f**weight for f, weight in zip(factors, weights, strict=True))))
    if len(factors) < 2 or not plausible(binder.context, claim):
        return None
    below = None
    with context.budget.share(600):
        below = binder.everywhere(claim, SEARCH)
    values = dict(zip("fgk", map(binder.function, factors), strict=False)) | dict(zip("abr", weights, strict=False))
    name = Cite.holder_mean if len(factors) == 2 else Cite.holder_three
    proof = below and context.use(name, ROUTINE, below, **values, h=binder.function(body), P=binder.range[0])
    unit = binder.law("constant", c=ONE)
    return rewrite(proof, unit) if proof and unit and ONE in factors else proof


def _usable(binder: Binder, body: Term) -> bool:
    return bool(binder.everywhere(body >= 0, OBVIOUS) and integrable(binder, body))


def geometric_means(binder: Binder, body: Term, others: list[Term], wanted: Sequence[Term] = ()) -> Iterator[Proof]:
    """Bounds on the size of the mean of `body`. Unless that is `wanted`, one of the others must be."""
    target = _logarithm(binder, body)
    vectors = {other: _logarithm(binder, other) for other in others if other != body}
    for count in (3, 2, 1) if target or body.op == "indicator" else (2,):
        for chosen in combinations(vectors, count):
            binder.outer.budget.spend(0.2)
            if wanted and not any(part in wanted for part in (body, *chosen)):
                continue
            weights = _weights(target, [vectors[other] for other in chosen])
            if weights is None or any(
                (value := poly.as_constant(w)) is not None and not 0 < value < 1 for w in weights
            ):
                continue
            usable = all(_usable(binder, other) for other in chosen)
            if usable and (proof := _instance(binder, body, list(chosen), [expand(poly.to_term(w)) for w in weights])):
                yield proof


def _named(context: Context, proof: Proof) -> Proof:
    """The instance under the name by which a reader knows it."""
    if proof.rule != "fact":
        cited = {schema.label for schema in context.hints}
        name, title = ("jensen", "Jensen's inequality") if "jensen" in cited else ("lyapunov", "Lyapunov's inequality")
        return noted(proof, name, title)
    halved = all(value == number(ONE.data / 2) for name, value in proof.data[1] if name.name in "ab")
    return noted(proof, "cauchy_schwarz", "the Cauchy–Schwarz inequality") if halved else proof


def _without_roots(context: Context, proof: Proof) -> Proof:
    """Adds the inequality with both sides raised to a power that clears its roots, which Z3 is slow to do."""
    size, bound = proof.conclusion.args[1].args
    exponents = [part.args[1] for part in operands("mul", bound)]
    degree = lcm(*(exponent.data.denominator if exponent.op == "num" else 1 for exponent in exponents))
    if not 2 < degree <= 12:
        return proof
    aside = context.child()
    aside.add(proof)
    raised = monotone(aside, expand(size**degree <= bound**degree), ROUTINE)
    return by_logic(proof.conclusion.args[0] & raised.conclusion, proof, raised) if raised else proof


def holder(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for leaf in nearby:
        binder = binder_at(context, leaf)
        bodies = {other: binder.at(other.args[0]) for other in nearby if other.args[1] == leaf.args[1]}
        wanted = [body for other, body in bodies.items() if other in ours]
        for proof in geometric_means(binder, bodies[leaf], list(bodies.values()), wanted):
            yield _without_roots(context, _named(context, proof))


def _powers(binder: Binder, body: Term) -> tuple[Term, Term] | None:
    if body.op != "pow" or binder.point in body.args[1].free:
        return None
    base, order = body.args
    return base.args[0] if base.op == "abs" else base, order


def minkowski(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """For three moments of one order, where one variable is the sum or difference of the others."""
    for chosen in combinations(nearby, 3):
        binder = binder_at(context, chosen[0])
        if len({leaf.args[1] for leaf in chosen}) > 1 or not set(chosen) & set(ours):
            continue
        found = [powers for leaf in chosen if (powers := _powers(binder, binder.at(leaf.args[0]))) is not None]
        if len(found) < 3 or len({order for _, order in found}) > 1:
            continue
        for k in range(3):
            (whole, order), (first, _), (second, _) = found[k], found[k - 1], found[k - 2]
            claim = abs(whole) <= abs(first) + abs(second)
            if not plausible(binder.context, claim) or not (below := binder.everywhere(claim, ROUTINE)):
                continue
            values = {name: binder.function(part) for name, part in zip("hfg", (whole, first, second), strict=True)}
            equations = [_as_moment(binder, leaf, base, order) for leaf, (base, _) in zip(chosen, found, strict=True)]
            link = context.use(Cite.minkowski_dominated, ROUTINE, below, **values, p=order, P=binder.range[0])
            yield link and rewrite(link, *(equation for equation in equations if equation))


def _as_moment(binder: Binder, leaf: Term, base: Term, order: Term) -> Proof | None:
    moment = expand(binder.of(abs(base) ** order))
    return None if moment == leaf else binder.outer.prove(node("same", moment, leaf), ROUTINE)


def finite_by_holder(context: Context, goal: Term, level: int) -> Proof | None:
    """Integrability by Hölder's inequality, for symbolic exponents, which the routine search cannot compare."""
    if goal.op != "finite" or (leaf := goal.args[0]).op != "E":
        return None
    binder = binder_at(context, leaf)
    body = binder.at(leaf.args[0])
    others = related_finite(binder, body)[:5]
    symbolic = any(p.op == "exp" or (p.op == "pow" and p.args[1].op != "num") for o in others for p in o.subterms())
    if not symbolic or not context.first_time("holder", leaf, len(others)):
        return None
    proof = None
    with context.budget.share(400):
        proof = next(geometric_means(binder, body, others), None)
    return proof and by_logic(goal, proof)
