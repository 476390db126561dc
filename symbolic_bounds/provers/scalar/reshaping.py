"""Moves that hand an inequality to arithmetic, or take it apart into its factors."""

from collections.abc import Iterator
from functools import partial
from random import Random

from flint import arb

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.enclosures import precision
from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.terms import ZERO, Term, node, number
from ..core.arithmetic import by_arithmetic
from ..core.building import by_cases, by_order, combined, opposite
from ..core.context import ROUTINE, SEARCH
from ..core.descent import monotone
from .equations import as_written, size, written
from .planning import Move, Problem, Scope, transcendental_parts
from .sampling import BITS, UNDEFINED, Sample, gap_of, is_infinite, names_in

_NEAR_ONE = ("exp", "erf")  # arithmetic knows on which side of 1 they lie
_INVERSE_FUNCTIONS = ("log", "atan", "erf")  # their derivatives do not hold them


def _needs_no_analysis(problem: Problem) -> bool:
    """Whether the inequality holds at the samples with other values, of the same sign, for its functions."""
    gap, random = expand(poly.to_term(problem.form)), Random(0)
    varying = [part for part in problem.transcendental if part not in problem.parameters]
    problem.scope.root.budget.spend(size(gap) / 12)
    with precision(BITS):
        for sample in problem.region.samples * 2:
            moved = dict(sample.names)
            angles: dict[Term, float] = {}
            for part in varying:
                if part.op in ("sin", "cos"):
                    angle = arb(angles.setdefault(part.args[0], random.uniform(0, 7)))
                    moved[part] = angle.sin() if part.op == "sin" else angle.cos()
                elif (value := sample(part)) is not None:
                    factor = arb(20 ** random.uniform(-1, 0 if part.op == "atan" else 1))
                    moved[part] = value.sgn() * abs(value) ** factor if part.op in _NEAR_ONE else value * factor
            if (value := Sample(moved)(gap)) is not None and value < 0:
                return False
    return True


def _ranges(problem: Problem) -> Iterator[Proof]:
    """What constant bounds on a name say of an increasing function of it."""
    for part in problem.parameters:
        for fact in problem.region.facts:
            order = fact.args[0] if fact.op == "not" else fact
            if order.op in ("le", "lt") and names_in(order) == part.args and part.args[0] in order.args:
                sides = [node(part.op, side) for side in (order.args if order is fact else order.args[::-1])]
                claim = expand(node(order.op if order is fact else "le", *sides))
                if problem.region.allows(claim) and (proof := monotone(problem.scope.context, claim, ROUTINE)):
                    yield proof


def _directly(problem: Problem, level: int) -> Proof | None:
    scope, context, goal = problem.scope, problem.scope.context, problem.goal
    proof = context.by_sign(goal)
    if proof is None and (regular := scope.regular(*goal.args)) is not None:
        with context.budget.share(60 * level):
            ranges = list(_ranges(problem))
            proof = scope.from_facts(goal, *regular, *ranges) or by_arithmetic(context, goal, level, *ranges)
    context.add(proof)
    return proof


def _varying_factors(scope: Scope, term: Term) -> set[Term]:
    if term not in scope.factors:
        scope.root.budget.spend(0.5)
        scope.factors[term] = {
            factor
            for factor in poly.factorise(scope.form(term))[1]
            if factor.op != "exp" and transcendental_parts(factor)
        }
    return scope.factors[term]


def _restated(problem: Problem, fact: Term, logarithms: Term | None = None) -> Proof | None:
    scope = problem.scope
    link = scope.context.known.get(fact)
    if link and logarithms is not None:
        link = monotone(scope.context, logarithms, ROUTINE) if scope.regular(*logarithms.args) else None
    return scope.deduce(problem.goal, link) if link else None


def _from_one_fact(problem: Problem) -> Iterator[Move]:
    """The goal is a multiple of what a hypothesis says of its sides, or of their logarithms."""
    scope, names, gap = problem.scope, set(names_in(problem.gap)), problem.gap
    for fact in problem.region.stated:
        order = fact.args[0] if fact.op == "not" else fact
        if order.op not in ("le", "lt") or not set(names_in(fact)) <= names or any(map(is_infinite, order.args)):
            continue
        if transcendental_parts(fact) and _varying_factors(scope, gap) & _varying_factors(scope, gap_of(order)):
            yield Move([], partial(_restated, problem, fact))
        elif all(part.op == "log" for part in problem.transcendental) and all(
            problem.region.sign_set(side) == {1} for side in order.args
        ):
            logs = [node("log", side) for side in order.args]
            if _varying_factors(scope, gap) & _varying_factors(scope, logs[1] - logs[0]):
                claim = node(order.op, *logs)
                yield Move([], partial(_restated, problem, fact, claim if order is fact else opposite(claim)))


def algebraic(problem: Problem) -> Iterator[Move]:
    if problem.transcendental:
        yield from _from_one_fact(problem)
    if not problem.transcendental or _needs_no_analysis(problem):
        yield Move([], partial(_directly, problem, ROUTINE))


def with_hypotheses(problem: Problem) -> Iterator[Move]:
    """Arithmetic with more effort, where no more is known than what the hypotheses say of the same atoms."""
    stated = frozenset().union(*map(problem.scope.atoms, filter(transcendental_parts, problem.region.stated)))
    if stated.issuperset(problem.transcendental) or _needs_no_analysis(problem):
        yield Move([], partial(_directly, problem, SEARCH))


def signed(scope: Scope, term: Term, strict: bool) -> tuple[int, Term] | None:
    """The sign that a term seems to keep, and the statement that it does."""
    signs = scope.region.sign_set(term)
    if UNDEFINED in signs or {-1, 1} <= signs or (strict and 0 in signs):
        return None
    sign = -1 if -1 in signs else 1
    return sign, node("lt" if strict else "le", *(ZERO, term)[::sign])


def by_cases_on(problem: Problem, case: Term, decisive: bool = False) -> Move:
    case = expand(case)
    parts = [problem.scope.assuming(test).problem(problem.goal) for test in (case, ~case)]
    return Move(parts, partial(by_cases, case), decisive)


def from_signs(problem: Problem, product: Term, *signs: Proof) -> Proof | None:
    """The gap is a product, and its factors have these signs."""
    scope, claim = problem.scope, problem.like(ZERO, product)
    for proof in signs:
        scope.context.add(proof)
    equal = scope.deduce(node("eq", product, problem.gap))
    positive = equal and scope.context.prove(claim, ROUTINE)
    if equal is None or positive is None:
        return None
    shown = by_order(problem.like(ZERO, problem.gap), positive, equal)
    return shown if shown.conclusion == problem.goal else scope.deduce(problem.goal, shown)


def factors(problem: Problem) -> Iterator[Move]:
    """The sign of each factor by itself. This also clears denominators and drops what cancels."""
    if "factors" in problem.history:
        return
    scope = problem.scope
    scope.root.budget.spend(1 + len(problem.form) / 4)
    coefficient, powers = poly.factorise(problem.form)
    named, kept = set(names_in(problem.gap)), {name for factor in powers for name in names_in(factor)}
    if len(powers) <= 1 and named == kept and size(problem.gap) < 2 * size(written(problem.form)):
        return
    parts, product = [], [number(coefficient)]
    for factor, exponent in powers.items():
        term = as_written(factor)
        product.append(term if exponent == 1 else term ** number(exponent))
        strict = problem.strict or exponent < 0
        if term.op == "exp" or (exponent.numerator % 2 == 0 and not problem.strict):
            continue
        if (found := signed(scope, term, strict)) is None:
            if not transcendental_parts(term) and {-1, 1} <= scope.region.sign_set(term):
                yield by_cases_on(problem, term >= 0)
            return
        parts.append(problem.reshaped(found[1], "factors"))
    hard = [part for part in parts if part.transcendental]
    simpler = len(hard) != 1 or len(names_in(hard[0].gap)) < len(named) or len(powers) == 1
    parts.sort(key=lambda part: part not in hard)
    if problem not in parts:
        close = partial(from_signs, problem, expand(combined("mul", product)))
        yield Move(parts, close, decisive=simpler and len(hard) < 2, cost=0 if simpler else 0.5)


def isolated(problem: Problem) -> Iterator[Move]:
    """Divides by the coefficient of a logarithm, so that one derivative removes the logarithm."""
    seen = set()
    for atom in poly.atoms(problem.form) if "isolated" not in problem.history else ():
        if atom.op not in _INVERSE_FUNCTIONS or not names_in(atom):
            continue
        top = max(dict(monomial).get(atom, 0) for monomial in problem.form)
        ours = {monomial: c for monomial, c in problem.form.items() if dict(monomial).get(atom, 0) == top}
        coefficient = poly.multiply(ours, poly.power_of(atom, -top))
        divisor = written(coefficient)
        found = signed(problem.scope, divisor, strict=True)
        if found is None or set(names_in(divisor)).isdisjoint(names_in(atom)):
            continue
        quotient = written(poly.scale(poly.multiply(problem.form, poly.inverse(coefficient)), found[0]))
        if quotient not in seen:
            seen.add(quotient)
            part = problem.reshaped(problem.like(ZERO, quotient), "isolated")
            part.history |= {"factors"}
            product = expand(number(found[0]) * divisor * quotient)
            yield Move([part, problem.scope.problem(found[1])], partial(from_signs, problem, product))
