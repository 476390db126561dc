"""Moves that remove an exponential or a root, by taking the logarithm or a power of both sides."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.polynomials import Base
from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import ZERO, Term, node, number
from ..core.building import by_cases, surface
from ..core.cited import Cite
from ..core.context import ROUTINE
from .differentiation import derivative_term
from .equations import size, written
from .planning import Move, Problem, Scope, transcendental_parts
from .reshaping import signed
from .sampling import UNDEFINED, names_in

_POWER_REFLECTS = Cite.power_reflects, Cite.power_reflects_strict
_LOG_REFLECTS = Cite.log_reflects, Cite.log_reflects_strict


class Sides(NamedTuple):
    """The goal read as `low <= high`, and the power that simplifies it; 0 stands for the logarithm."""

    low: Term
    high: Term
    power: int
    signs: tuple[Term, ...] = ()  # of what the goal was divided by

    def raised(self, side: Term) -> Term:
        return side ** number(self.power) if self.power else node("log", side)

    def simplified(self, side: Term, scope: Scope) -> Term:
        if self.power:
            if _root_degree(side) == self.power:
                return side.args[0]
            return self.raised(side) if transcendental_parts(side) else scope.tidy(self.raised(side))
        return side.args[0] if side.op == "exp" else scope.tidy(self.raised(side))


def _root_degree(term: Term) -> int:
    is_root = term.op == "pow" and term.args[1].op == "num" and term.args[1].data.numerator == 1
    return term.args[1].data.denominator if is_root else 0


def _as_written(problem: Problem) -> Iterator[Sides]:
    """Solves for a part in which the goal is linear, without multiplying out what is inside it."""
    scope, (left, right) = problem.scope, problem.goal.args
    has_powers = any(part.op == "exp" and part.args[0] not in names_in(part) for part in problem.transcendental)
    if has_powers and not {left.op, right.op} & {"add", "neg"} and ZERO not in (left, right):
        yield Sides(left, right, 0)
    y = scope.root.fresh("y", REAL)
    for part in reversed(list(surface(problem.gap))):
        if not (part.op == "exp" or _root_degree(part) > 1) or not transcendental_parts(part.args[0]):
            continue
        slope = derivative_term(replace(problem.gap, {part: y}), y)
        found = None if slope is None or y in slope.free else signed(scope, slope, strict=True)
        if slope is not None and found is not None:
            value = expand(-replace(problem.gap, {part: ZERO}) / slope)
            value = min(value, scope.tidy(value), key=size)
            low, high = (value, part)[:: found[0]]
            yield Sides(low, high, _root_degree(part), (found[1],))


def _multiplied_out(problem: Problem) -> Iterator[Sides]:
    form = problem.form
    for atom in filter(names_in, poly.atoms(form)):
        exponents = {Fraction(dict(monomial).get(atom, 0)) for monomial in form}
        is_root = isinstance(atom, Base) and {exponent.denominator for exponent in exponents} == {1, 2}
        if not (is_root and len(problem.transcendental) < 3) and not (atom.op == "exp" and len(exponents) == 2):
            continue
        chosen = [e for e in exponents if e.denominator == 2] if is_root else [max(exponents, key=abs)]
        ours = {monomial: c for monomial, c in form.items() if dict(monomial).get(atom, 0) in chosen}
        rest = poly.subtract(form, ours)
        if -1 in problem.region.sign_set(written(ours)):
            ours, rest = rest, ours
        yield Sides(written(poly.scale(rest, -1)), written(ours), 2 * is_root)


def _reflected(problem: Problem, sides: Sides, image: Proof, *signs: Proof) -> Proof | None:
    scope = problem.scope
    for sign in signs:
        scope.context.add(sign)
    claim = problem.like(sides.raised(sides.low), sides.raised(sides.high))
    raised = image if image.conclusion == claim else scope.deduce(claim, image)
    if raised is None or scope.regular(sides.low, sides.high) is None:
        return None
    names = _POWER_REFLECTS if sides.power else _LOG_REFLECTS
    proof = scope.context.use(names[problem.strict], ROUTINE, raised, x=sides.low, y=sides.high, r=sides.power)
    return proof and (proof if proof.conclusion == problem.goal else scope.deduce(problem.goal, proof, *signs[2:]))


def _compared(problem: Problem, sides: Sides) -> Move:
    """Compares the logarithms or powers of two sides that are both positive."""
    signs = [side >= 0 if sides.power else side > 0 for side in sides[:2]]
    image = problem.reshaped(
        problem.like(*(sides.simplified(side, problem.scope) for side in sides[:2])), f"power {sides.power}"
    )
    image.history -= {"factors", "isolated"}
    return Move([image, *map(problem.scope.problem, (*signs, *sides.signs))], partial(_reflected, problem, sides))


def _where_positive(problem: Problem, sides: Sides) -> Move:
    """A lower side that is not positive needs only the sign of the higher side."""
    case = expand(sides.low > 0)
    inner, other = problem.scope.assuming(case).problem(problem.goal), problem.scope.assuming(~case)
    inner.history |= problem.history
    move, needs = _compared(inner, sides), [problem.like(ZERO, sides.high), *sides.signs]

    def close(*proofs: Proof) -> Proof | None:
        hard = move.close(*proofs[len(needs) :])
        easy = hard and other.deduce(problem.goal, *proofs[: len(needs)], other.context.known[expand(~case)])
        return hard and easy and by_cases(case, hard, easy)

    return Move([*map(other.problem, needs), *move.parts], close)


def _is_clean(scope: Scope, side: Term) -> bool:
    """Whether the logarithm of a side holds no function but logarithms."""
    return all(part.op == "log" for part in transcendental_parts(scope.tidy(node("log", side))))


def _transformed(problem: Problem, clean: bool) -> Iterator[Move]:
    scope, region = problem.scope, problem.region
    seen: list[Term] = []
    for source in (_as_written, _multiplied_out):
        for sides in source(problem):
            allowed = {0, 1} if sides.power else {1}
            if f"power {sides.power}" in problem.history or not region.sign_set(sides.high) <= allowed:
                continue
            ratio = expand(sides.low / sides.high)
            scope.root.budget.spend(1 + size(ratio) / 15)
            if any(region.sign_set(expand(ratio - other)) <= {0, UNDEFINED} for other in seen):
                continue
            seen.append(ratio)
            if clean != (bool(sides.power) or (_is_clean(scope, sides.low) and _is_clean(scope, sides.high))):
                continue
            if region.sign_set(sides.low) <= allowed:
                yield _compared(problem, sides)
            elif 1 in region.sign_set(sides.low) and clean:
                yield _where_positive(problem, sides)


def freed(problem: Problem) -> Iterator[Move]:
    """A root or an exponential of a transcendental term is best taken off before anything is multiplied out."""
    roots = [part for part in surface(problem.gap) if _root_degree(part) > 1]
    if any(not problem.is_parametric(inner) for root in roots for inner in transcendental_parts(root)):
        problem.memo["freed"] = True
        yield from _transformed(problem, clean=True)


def logarithms_and_powers(problem: Problem) -> Iterator[Move]:
    if "freed" not in problem.memo:
        yield from _transformed(problem, clean=True)


def logarithms_of_sums(problem: Problem) -> Iterator[Move]:
    return _transformed(problem, clean=False)
