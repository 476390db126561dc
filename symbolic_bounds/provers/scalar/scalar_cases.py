"""Moves that split cases, so that each part of an inequality has one smooth formula."""

from collections.abc import Iterator
from functools import partial

from ...kernel.membership import plainly_integer
from ...kernel.proofs import Proof
from ...kernel.regularity import joined, regularity
from ...language.binding import replace
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.terms import FALSE, ONE, ZERO, Term, node
from ..core.arithmetic import arithmetic
from ..core.building import assume, by_cases, by_logic, opposite, restore, surface
from ..core.context import ROUTINE
from .equations import size
from .planning import Move, Problem, Scope
from .reshaping import by_cases_on
from .sampling import Region, edges, names_in


def _put(problem: Problem, old: Term, new: Term, decisive: bool = True) -> Move:
    """The goal with an equal term in the place of one."""

    def close(shown: Proof) -> Proof | None:
        equation = problem.scope.deduce(node("eq", old, new))
        return equation and restore(problem.goal, shown, equation)

    return Move([problem.scope.problem(replace(problem.goal, {old: new}))], close, decisive)


def _parts(problem: Problem) -> list[Term]:
    inside = {part for name in names_in(problem.goal) for part in surface(name) if part != name}
    return [part for part in surface(problem.goal) if part not in inside]


def equations(problem: Problem) -> Iterator[Move]:
    """Removes a name that an equation fixes."""
    region, names = problem.region, names_in(problem.goal)
    for fact in region.facts:
        for name in (name for name in names_in(fact) if name in names):
            for value in edges(fact, name):
                defines = fact.op == "eq" and fact.args[0] == name
                fewer = set(names_in(value)) <= set(names)
                if (fewer or defines) and region.sign_set(expand(name - value)) <= {0}:
                    yield _put(problem, name, value)
                    return


def _vanishing(part: Term) -> list[Term]:
    """What must be positive, for the normal form to see into this part."""
    if part.op == "pow" and part.args[1].op != "num":
        return [part.args[0]]
    if part.op in ("h2", "kl"):
        return [part.args[0], expand(1 - part.args[0])]
    return [part.args[0]] if part.op == "xlogx" else []


def degenerate(problem: Problem) -> Iterator[Move]:
    """Evaluates a power of 0, and the like."""
    region = problem.region
    for part in _parts(problem):
        for base in _vanishing(part):
            if region.sign_set(base) > {0} or region.sign_set(base) - {0}:
                continue
            if part.op != "pow":
                definition = FUNCTIONS[part.op].definition
                yield _put(problem, part, ZERO if definition is None else expand(definition(*part.args)))
            elif region.sign_set(part.args[1]) == {0, 1}:
                yield by_cases_on(problem, node("eq", part.args[1], 0), decisive=True)
            else:
                yield _put(problem, part, ZERO if 1 in region.sign_set(part.args[1]) else ONE)
            return


def branches(problem: Problem) -> Iterator[Move]:
    yield from _indicators(problem) if problem.transcendental else ()
    for part in _parts(problem) if problem.transcendental else ():
        if part.op in ("abs", "min", "max"):
            first, second = (part.args[0], expand(-part.args[0])) if part.op == "abs" else part.args
            larger = first if part.op == "abs" else expand(first - second if part.op == "max" else second - first)
            signs = problem.region.sign_set(larger)
            if {-1, 1} <= signs:
                yield by_cases_on(problem, larger >= 0, decisive=size(problem.goal) > 25)
            else:
                order = problem.scope.problem(larger <= 0 if -1 in signs else larger >= 0)
                move = _put(problem, part, second if -1 in signs else first)
                yield Move([order, *move.parts], partial(_knowing, problem, move), decisive=True)
            return


def _indicators(problem: Problem) -> Iterator[Move]:
    for part in (part for part in _parts(problem) if part.op == "indicator"):
        values = problem.region.sign_set(part)
        if values == {0, 1}:
            yield by_cases_on(problem, part.args[0], decisive=True)
        elif values in ({0}, {1}):
            yield _put(problem, part, ONE if 1 in values else ZERO)
        return


def _knowing(problem: Problem, move: Move, fact: Proof, *shown: Proof) -> Proof | None:
    problem.scope.context.add(fact)
    return move.close(*shown)


def zero_bases(problem: Problem) -> Iterator[Move]:
    for base in (base for part in _parts(problem) for base in _vanishing(part)):
        if problem.region.sign_set(base) == {0, 1}:
            yield by_cases_on(problem, node("eq", base, 0), decisive=True)
            return


def _absurd(problem: Problem, inner: Scope, fact: Term, denial: Proof) -> Proof | None:
    stated = inner.context.known.get(fact)
    regular = inner.regular(*denial.conclusion.args)
    if stated is None or regular is None:
        return None
    absurd = arithmetic(inner.context, FALSE, [stated, denial, *regular], ROUTINE)
    refuted = absurd and by_cases(inner.assumed[0], by_logic(~inner.assumed[0], absurd), assume(~inner.assumed[0]))
    return refuted and problem.scope.deduce(problem.goal, refuted)


def contrapositive(problem: Problem) -> Iterator[Move]:
    """Where a hypothesis has more functions than the goal, assumes the goal false and refutes the hypothesis."""
    scope, region = problem.scope, problem.region
    for fact in region.stated if scope.parent is None else ():
        if fact.op not in ("le", "lt") or len(scope.atoms(fact)) <= len(problem.transcendental):
            continue
        others = [other for other in region.stated if other != fact]
        domain = joined(*map(regularity, (*fact.args, *problem.goal.args))).required
        denial = opposite(problem.goal)
        inner = Scope(scope.root, Region([*others, *domain, denial], region.names), scope, denial)
        if inner.region.samples:
            yield Move([inner.problem(opposite(fact))], partial(_absurd, problem, inner, fact), cost=-2)


def least_integer(problem: Problem) -> Iterator[Move]:
    """An inequality may hold on the integers and fail between the first two."""
    region = problem.region
    for name in filter(plainly_integer, names_in(problem.goal)):
        lows = [b for b in region.bounds(name) if b.op == "num" and region.sign_set(expand(name - b)) == {0, 1}]
        for low in lows[:1]:
            yield by_cases_on(problem, name >= problem.scope.tidy(low + 1))
