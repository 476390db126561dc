"""The move that differentiates: the gap is not negative at an anchor, and grows as one name moves away from it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, partial

from ...kernel.proofs import Proof
from ...kernel.rules.derivatives import derivative_at
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import EULER, INFINITY, ONE, ZERO, Term, node, number
from ..core.building import by_cases, by_order, discharge, generalise, noted, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH
from .equations import size, solve_for
from .planning import Move, Problem, Scope, transcendental_parts
from .sampling import UNDEFINED, Sample, is_infinite, names_in

MAX_ANCHORS = 2
_ROUND = [*(number(Fraction(text)) for text in ("1/2", "-1", "2", "1/3", "2/3", "1/4", "3/4")), EULER, ONE / EULER]
_FROM_LIMIT = (
    (Cite.falling_to_limit, Cite.falling_to_limit_strict),
    (Cite.rising_from_limit, Cite.rising_from_limit_strict),
)


class Curve:
    """A problem's gap, as a function of one of its subterms."""

    def __init__(self, problem: Problem, pivot: Term) -> None:
        self.problem, self.pivot = problem, pivot
        self.point = problem.scope.root.fresh(pivot.name if pivot.op == "var" else "t", REAL)
        self.function = bind(self.point, replace(problem.gap, {pivot: self.point}))
        self.slope = self.slope_at(pivot)

    @property
    def is_elementary(self) -> bool:
        return set(names_in(self.slope)) <= set(names_in(self.problem.gap))

    def at(self, point: Term) -> Term:
        return expand(self.function(point))

    def slope_at(self, point: Term) -> Term:
        return derivative_at(self.function, point)[0]

    @cached_property
    def marks(self) -> list[Term]:
        """Values of the pivot at which something happens: an edge of its range, or a function at its simplest."""
        scope, x = self.problem.scope, self.pivot
        found = [min(bound, scope.tidy(bound), key=size) for bound in scope.region.bounds(x)]
        found += [*scope.marks.get(x, ()), ZERO, ONE]
        for part in surface(self.problem.gap):
            if part.op in ("log", "exp", "xlogx") and x in names_in(part) and part.args[0] != x:
                found += solve_for(part.args[0] - int(part.op in ("log", "xlogx")), x, scope.form)
            elif part.op in ("sin", "cos") and x in names_in(part):
                found += solve_for(part, x, scope.form)
        found += names_in(self.problem.gap)
        if names_in(self.problem.gap) == (x,):
            found += [point for point in _ROUND if Sample({}).vanishes(self.at(point))]
        if size(self.slope) < 150:
            found += solve_for(self.slope, x, scope.form)
        return [mark for mark in dict.fromkeys(found) if scope.retired.union([x]).isdisjoint(names_in(mark))]


def _throughout(inside: Scope, function: Term, t: Term, slope: Proof) -> Proof | None:
    """The sign of the formal derivative at a typical point, as that of the derivative on the whole interval."""
    value, conditions = derivative_at(function, t)
    if inside.regular(value) is None or (premises := inside.all_of(conditions)) is None:
        return None
    derivative = node("diff", function, t)
    equation = Proof("derivative", node("eq", derivative, value), premises)
    claim = slope.conclusion.with_args((ZERO, derivative) if slope.conclusion.args[0] == ZERO else (derivative, ZERO))
    return generalise(t, discharge(inside.assumed[0], by_order(claim, slope, equation)))


class Stretch:
    """That a curve grows from `start` to `end`, where `direction` is the sign of `end - start`."""

    def __init__(self, scope: Scope, curve: Curve, start: Term, end: Term, direction: int, strict: bool) -> None:
        self.scope, self.curve, self.direction, self.strict = scope, curve, direction, strict
        self.low, self.high = (start, end)[::direction]
        t = curve.point
        self.within = expand((self.low < t) & (t < self.high))
        self.inside = Scope(scope.root, scope.region.with_point(t, self.low, self.high), scope, self.within)
        self.inside.retired |= {curve.pivot}
        self.relation = "lt" if strict else "le"
        self.rising = curve.function if direction > 0 else bind(t, -curve.at(t))
        self.parts = [
            self.inside.problem(node(self.relation, ZERO, derivative_at(self.rising, t)[0])),
            scope.problem(node(self.relation, self.low, self.high)),
        ]
        self.parts[1].weight = 0.3  # most often it restates a hypothesis

    def close(self, slope: Proof, order: Proof) -> Proof | None:
        """The comparison of the values of `rising` at the two ends."""
        if (everywhere := _throughout(self.inside, self.rising, self.curve.point, slope)) is None:
            return None
        self.scope.context.add(order)
        continuous = self.scope.side_condition(node("continuous", self.rising, self.low, self.high))
        if continuous is None or self.scope.regular(self.low, self.high) is None:
            return None
        name = Cite.mean_value_strict if self.strict else Cite.mean_value
        return self.scope.context.use(
            name, ROUTINE, everywhere, order, continuous, f=self.rising, a=self.low, b=self.high
        )


def pivots(problem: Problem) -> list[Term]:
    """The names that can be moved alone. Those with a hypothesis solved for them come first, then the simplest."""
    names = names_in(problem.gap)
    alone = [x for x in names if not any(x != other and x in set(other.subterms()) for other in names)]
    thresholds = [fact for fact in problem.region.facts if size(fact) > 5]
    return sorted(
        alone,
        key=lambda x: (
            -max((size(fact) for fact in thresholds if x in fact.args), default=0),
            not any(x in names_in(part) for part in problem.transcendental),
            sum(x in names_in(part) for part in problem.transcendental),
        ),
    )


def _directions(curve: Curve, anchor: Term) -> set[int] | None:
    """The sides of the anchor on which the pivot lies, if the slope always points away from it."""
    region = curve.problem.region
    sides = region.signs(expand(curve.pivot - anchor))
    pairs = zip(sides, region.signs(curve.slope), strict=True)
    if UNDEFINED in sides or any(side and slope == -side for side, slope in pairs):
        return None
    return {side for side in sides if side} or None


def _anchored(curve: Curve, anchor: Term, directions: set[int], marks: list[Term]) -> Move:
    problem, scope, x = curve.problem, curve.problem.scope, curve.pivot
    start = curve.at(anchor)
    steep = problem.strict and problem.region.sign_set(start) != {1}
    case = expand(anchor <= x)
    scopes = [scope] if len(directions) == 1 else [scope.assuming(case), scope.assuming(~case)]
    stretches = [Stretch(s, curve, anchor, x, d, steep) for s, d in zip(scopes, sorted(directions)[::-1], strict=True)]
    for stretch in stretches:
        stretch.inside.marks[curve.point] = marks
    sides = [expand(replace(side, {x: anchor})) for side in problem.goal.args]
    base = scope.problem(node("lt" if problem.strict and not steep else "le", *sides))
    return Move(
        [base, *(part for stretch in stretches for part in stretch.parts)], partial(_join, problem, case, stretches)
    )


def _join(problem: Problem, case: Term, stretches: list[Stretch], base: Proof, *shown: Proof) -> Proof | None:
    proofs = []
    for k, stretch in enumerate(stretches):
        growth = stretch.close(*shown[2 * k : 2 * k + 2])
        if growth is None or (proof := stretch.scope.deduce(problem.goal, growth, base)) is None:
            return None
        proofs.append(proof)
    return noted(by_cases(case, *proofs) if len(proofs) > 1 else proofs[0], "derivative", "the sign of the derivative")


def curves(problem: Problem) -> Iterator[Curve]:
    for x in pivots(problem):
        made = problem.memo.setdefault("curves", {})
        if x not in made:
            problem.scope.root.budget.spend(1 + size(problem.gap) / 15)
            made[x] = Curve(problem, x)
        if made[x].is_elementary:
            yield made[x]


def from_anchor(problem: Problem) -> Iterator[Move]:
    region = problem.region
    for curve in curves(problem):
        marks = curve.marks
        taken: list[Term] = []
        for anchor in marks:
            directions = _directions(curve, anchor)
            if directions is None or not (problem.transcendental or transcendental_parts(anchor)):
                continue
            if any(region.sign_set(expand(anchor - other)) <= {0} for other in taken):
                continue
            problem.scope.root.budget.spend(size(problem.gap) / 30)
            if region.sign_set(curve.at(anchor)) <= {0, 1} and len(taken) < MAX_ANCHORS:
                taken.append(anchor)
                yield _anchored(curve, anchor, directions, marks)


def _turning(curve: Curve, low: Term, high: Term) -> Move:
    """A concave gap is least at an end: at the low one where it still rises, and otherwise at the high one."""
    problem, x = curve.problem, curve.pivot
    case = expand(curve.slope >= 0)
    rising, falling = problem.scope.assuming(case), problem.scope.assuming(~case)
    stretches = [Stretch(rising, curve, low, x, 1, False), Stretch(falling, curve, high, x, -1, False)]
    t = curve.point
    for stretch in stretches:
        stretch.inside.marks[t] = []
        stretch.inside.retired -= {x}
    ends = [problem.scope.problem(replace(problem.goal, {x: end})) for end in (low, high)]
    slopes = [
        stretch.inside.problem(node("le", *(curve.slope, curve.slope_at(t))[:: stretch.direction]))
        for stretch in stretches
    ]

    def close(*shown: Proof) -> Proof | None:
        proofs = []
        for k, stretch in enumerate(stretches):
            end, steeper, order = shown[k::2]
            sign = stretch.scope.context.known[stretch.scope.assumed[0]]
            slope = stretch.inside.deduce(stretch.parts[0].goal, steeper, sign)
            growth = slope and stretch.close(slope, order)
            if growth is None or (proof := stretch.scope.deduce(problem.goal, growth, end)) is None:
                return None
            proofs.append(proof)
        return noted(by_cases(case, *proofs), "concavity", "concavity, from the two ends")

    return Move([*ends, *slopes, *(stretch.parts[1] for stretch in stretches)], close)


def from_both_ends(problem: Problem) -> Iterator[Move]:
    region = problem.region
    for curve in curves(problem):
        if not {-1, 1} <= region.sign_set(curve.slope) or UNDEFINED in region.sign_set(curve.slope):
            continue
        x = curve.pivot
        if 1 in region.sign_set(derivative_at(bind(curve.point, curve.slope_at(curve.point)), x)[0]):
            continue
        ends = [e for e in curve.marks if region.sign_set(curve.at(e)) <= {0, 1}]
        lows = [end for end in ends if region.sign_set(expand(x - end)) <= {0, 1}]
        highs = [end for end in ends if region.sign_set(expand(end - x)) <= {0, 1}]
        if lows and highs:
            yield _turning(curve, lows[0], highs[0])


def _approaching(curve: Curve, end: Term, direction: int) -> Move:
    """The gap falls all the way to an end that it does not reach; `direction` is that in which it rises."""
    problem, scope, x, t = curve.problem, curve.problem.scope, curve.pivot, curve.point
    within = expand((end < t) & (t <= x) if direction > 0 else (x <= t) & (t < end))
    inside = Scope(scope.root, scope.region.with_point(t, *(end, x)[::direction]), scope, within)
    inside.retired |= {x}
    inside.marks[t] = curve.marks
    limit = node("limit", curve.function, end, data="+" if direction > 0 else "-")
    name = _FROM_LIMIT[direction > 0][problem.strict]

    def close(slope: Proof, *order: Proof) -> Proof | None:
        there = None
        with scope.root.budget.share(600):
            there = scope.context.prove(limit >= 0, SEARCH)
        everywhere = there and _throughout(inside, curve.function, t, slope)
        beyond = everywhere and scope.context.use(name, ROUTINE, everywhere, *order, f=curve.function, x=x, a=end)
        if there is None or beyond is None:
            return None
        proof = scope.deduce(problem.goal, by_order(problem.like(ZERO, curve.at(x)), there, beyond))
        return proof and noted(proof, "derivative", "the sign of the derivative, and a limit")

    order = [] if is_infinite(end) else [scope.problem(node("lt", *(end, x)[::direction]))]
    return Move([inside.problem(problem.like(*(ZERO, curve.slope_at(t))[::direction])), *order], close, cost=len(order))


def from_limit(problem: Problem) -> Iterator[Move]:
    region = problem.region
    for curve in curves(problem):
        slopes, x = region.sign_set(curve.slope) - {0}, curve.pivot
        for direction in slopes if slopes in ({1}, {-1}) else ():
            ends = [end for end in region.bounds(x) if region.sign_set(expand(x - end)) <= {0, direction}]
            singular = [end for end in ends if UNDEFINED in region.sign_set(curve.at(end))]
            for end in singular[:1] if ends else [-INFINITY if direction > 0 else INFINITY]:
                yield _approaching(curve, end, direction)
