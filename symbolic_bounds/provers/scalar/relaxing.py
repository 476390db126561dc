"""The move that puts a bound from the library for one function in an inequality."""

from collections.abc import Iterator, Mapping
from functools import partial

from ...kernel.proofs import Proof
from ...language.binding import replace, substitute
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.sorts import INTEGER
from ...language.statements import Fact
from ...language.terms import Term, node
from ..core.building import by_order
from ..core.cited import Cite
from ..core.context import ROUTINE, Search
from .equations import size
from .planning import Move, Problem, Scope, transcendental_parts
from .sampling import names_in
from .slopes import Curve, Stretch

MAX_BOUNDS = 2  # for one subterm
# A bound must weigh less than what it replaces. No derivative of the Gamma function is known, so any bound will do.
_WEIGHTS = {"exp": 1, "log": 1, "Gamma": 20, "factorial": 20, "binomial": 70}
Bounds = Mapping[str, list[tuple[Fact, Term, Term]]]
_TABLES: dict[frozenset[str], Bounds] = {}


def bounds_in(search: Search) -> Bounds:
    """By function: each fact that has it alone on one side, applied to names, with that side and the other."""
    key = frozenset(search.library)
    if key not in _TABLES:
        table: dict[str, list[tuple[Fact, Term, Term]]] = {}
        for fact in (fact for name, fact in search.facts.items() if name in search.library):
            sides = fact.claim.args if fact.claim.op in ("le", "ge") else ()
            for side, other in zip(sides, sides[::-1], strict=True):
                is_pattern = (side.op in FUNCTIONS or side.op == "pow") and set(side.args) == fact.variables
                if is_pattern and len(side.args) == len(fact.variables) and set(names_in(other)) <= fact.variables:
                    table.setdefault(side.op, []).append((fact, side, expand(other)))
        _TABLES[key] = {op: sorted(rows, key=lambda row: size(row[2])) for op, rows in table.items()}
    return _TABLES[key]


def _weight(term: Term) -> int:
    return sum(_WEIGHTS.get(part.op, 3) for part in transcendental_parts(term))


def bounds_for(scope: Scope, part: Term) -> Iterator[tuple[Fact, dict[Term, Term], Term, list[Term]]]:
    """The facts that bound a subterm by something simpler: the values, the bound, and the conditions."""
    for fact, pattern, other in bounds_in(scope.root.search).get(part.op, ()):
        values = dict(zip(pattern.args, part.args, strict=True))
        conditions = [expand(substitute(condition, values)) for condition in fact.given]
        whole = all(scope.region.allows(node("integer", v)) for name, v in values.items() if name.sort == INTEGER)
        if whole and all(map(scope.region.allows, conditions)) and _weight(other) < _weight(expand(pattern)):
            yield fact, values, expand(substitute(other, values)), conditions


def _by_monotonicity(problem: Problem, part: Term, bound: Term, link: Proof, relaxed: Proof) -> Proof | None:
    scope = problem.scope
    scope.context.add(link)
    if scope.regular(*problem.goal.args) is None:
        return None
    (left, right), (new_left, new_right) = problem.goal.args, relaxed.conclusion.args
    sides = scope.context.prove_all([left <= new_left, new_right <= right], ROUTINE)
    if sides is not None:
        return by_order(problem.goal, relaxed, *sides)
    if (proof := scope.deduce(problem.goal, link, relaxed)) is not None:
        return proof
    stretch = Stretch(scope, Curve(problem, part), bound, part, 1 if link.conclusion.args[1] == part else -1, False)
    slope = None
    with scope.root.budget.share(200):
        slope = stretch.parts[0].solve()
    growth = slope and stretch.close(slope, link)
    return growth and scope.deduce(problem.goal, growth, relaxed)


def _justify(
    problem: Problem, part: Term, bound: Term, fact: Fact, values: dict[Term, Term], relaxed: Proof, *shown: Proof
) -> Proof | None:
    if problem.scope.regular(*values.values()) is None:
        return None
    link = problem.scope.context.instance(fact, values, ROUTINE, *shown)
    return link and _by_monotonicity(problem, part, bound, link, relaxed)


def _has_powers(term: Term) -> bool:
    return term.args[0].op != "add" and any(part.op in ("exp", "pow") for part in transcendental_parts(term))


def relaxed(problem: Problem) -> Iterator[Move]:
    scope = problem.scope
    for part in transcendental_parts(problem.goal):
        if problem.is_parametric(part) and len(problem.transcendental) > len(problem.parameters):
            continue
        if part.op == "log" and part in problem.goal.args and (("power 0" in problem.history) or _has_powers(part)):
            continue  # that would undo the taking of logarithms
        taken = 0
        for fact, values, bound, conditions in bounds_for(scope, part):
            weaker = scope.problem(replace(problem.goal, {part: bound}))
            if weaker.plausible and scope.region.allows(weaker.gap <= problem.gap):
                needs = [scope.problem(condition) for condition in conditions if condition.op in ("le", "lt")]
                yield Move([weaker, *needs], partial(_justify, problem, part, bound, fact, values))
                if (taken := taken + 1) >= MAX_BOUNDS:
                    break


def _touching(problem: Problem, part: Term, ratio: Term, bound: Term, relaxed: Proof) -> Proof | None:
    scope = problem.scope
    tangent = None if scope.regular(ratio, bound) is None else scope.context.use(Cite.log_tangent, x=ratio)
    link = tangent and scope.deduce(part <= bound, tangent)
    return link and _by_monotonicity(problem, part, bound, link, relaxed)


def tangents(problem: Problem) -> Iterator[Move]:
    """A logarithm is below its tangent, taken near a point whose logarithm a hypothesis speaks of."""
    scope, part = problem.scope, next(iter(transcendental_parts(problem.goal)), None)
    # Beside other functions the tangent seldom helps, and it draws the search away from the derivative.
    if part is None or part.op != "log" or len(problem.transcendental) > 1 or scope.parent is not None:
        return
    stated = [p for fact in scope.region.stated for p in transcendental_parts(fact) if p.op == "log"]
    for other in list(dict.fromkeys(stated))[:2] if part not in stated else ():
        for point in (other.args[0], 2 * other.args[0]):
            ratio = expand(part.args[0] / point)
            bound = expand(node("log", point) + ratio - 1)
            weaker = problem.reshaped(replace(problem.goal, {part: bound}), "tangent")
            if "tangent" not in problem.history and weaker.plausible and scope.region.allows(weaker.gap <= problem.gap):
                yield Move([weaker], partial(_touching, problem, part, ratio, bound))
                break


def unrounded(problem: Problem) -> Iterator[Move]:
    """A floor or a ceiling is within 1 of its argument."""
    scope = problem.scope
    for part in (part for part in transcendental_parts(problem.goal) if part.op in ("floor", "ceil")):
        for bound in (part.args[0], expand(part.args[0] + (1 if part.op == "ceil" else -1))):
            weaker = scope.problem(replace(problem.goal, {part: bound}))
            if scope.region.allows(weaker.gap <= problem.gap):
                below = (bound == part.args[0]) == (part.op == "ceil")
                claim = bound <= part if below else part <= bound
                yield Move([weaker], partial(_unround, problem, part, bound, claim))


def _unround(problem: Problem, part: Term, bound: Term, claim: Term, relaxed: Proof) -> Proof | None:
    link = problem.scope.deduce(claim)
    return link and _by_monotonicity(problem, part, bound, link, relaxed)
