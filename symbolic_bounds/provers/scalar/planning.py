"""Plans the proof of a scalar inequality on sample points, and only then asks for the proof of each part.

A move replaces one inequality by others. It is offered only if no sample refutes these, so few are, and the plan
whose open parts look easiest is extended first. A move that cannot be justified is struck off, and the search goes on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from math import inf
from typing import Any

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.normal_form import NormalForm
from ...kernel.memory import between_steps
from ...kernel.proofs import Proof
from ...kernel.regularity import is_comparison, joined, regularity
from ...language.binding import replace
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.sorts import REAL
from ...language.terms import ZERO, Term, node
from ..core.arithmetic import arithmetic, by_arithmetic, is_arithmetic, relevant
from ..core.building import by_order, is_order, is_transparent, leaves, surface
from ..core.context import DEEP, ROUTINE, SEARCH, Context
from .equations import size, written
from .sampling import Region, comparisons_in, gap_of, names_in

MAX_NAMES = 12
MAX_SIZE = 700
_WORK = {ROUTINE: 400, SEARCH: 1200, DEEP: 7000}
_IMPATIENCE = 0.02
_PIECEWISE_LINEAR = ("abs", "min", "max")
_CONSEQUENCES = ("arithmetic", "sign", "monotone", "order")


class Scope:
    """A region, and the context in which its facts are assumed. The context is made when a proof is first needed."""

    def __init__(self, root: Context, region: Region, parent: Scope | None = None, *assumed: Term) -> None:
        self.root, self.region, self.parent, self.assumed = root, region, parent, assumed
        self.form = NormalForm(region.allows)
        self.marks: dict[Term, list[Term]] = dict(parent.marks) if parent else {}  # notable values of a new name
        self.retired: frozenset[Term] = parent.retired if parent else frozenset()  # names that new ones stand for
        self._problems: dict[Term, Problem] = {}
        self._atoms: dict[Term, frozenset[Term]] = {}
        self.factors: dict[Term, set[Term]] = {}  # of each term's normal form, those that are transcendental
        self._narrower: dict[tuple[Term, ...], Scope] = {}
        root.budget.spend(1 + region.work)
        region.work = 0

    @cached_property
    def context(self) -> Context:
        return self.root if self.parent is None else self.parent.context.assuming(*self.assumed)

    def assuming(self, *facts: Term) -> Scope:
        facts = tuple(map(expand, facts))
        if facts not in self._narrower:
            self._narrower[facts] = Scope(self.root, self.region.assuming(*facts), self, *facts)
        return self._narrower[facts]

    def problem(self, goal: Term) -> Problem:
        goal = expand(goal)
        if goal not in self._problems:
            self._problems[goal] = Problem(self, goal)
        return self._problems[goal]

    def tidy(self, term: Term) -> Term:
        return written(self.form(expand(term)))

    def atoms(self, comparison: Term) -> frozenset[Term]:
        """The transcendental parts of the normal forms in a statement."""
        if comparison not in self._atoms:
            forms = (self.form(gap_of(part)) for part in comparisons_in(comparison))
            atoms = (atom for form in forms for atom in poly.atoms(form))
            self._atoms[comparison] = frozenset(part for atom in atoms for part in transcendental_parts(atom))
        return self._atoms[comparison]

    def from_facts(self, goal: Term, *extra: Proof) -> Proof | None:
        """Arithmetic on the region's facts that bring in no new function: the others mostly slow Z3 down."""
        context = self.context
        if (proof := context.by_sign(goal)) is not None:
            return proof
        stated = [fact for fact in self.region.stated if fact in context.known]
        near = [context.known[f] for f in stated if not transcendental_parts(f) or self.atoms(f) <= self.atoms(goal)]
        finite = [node("finite", name) for name in self.region.names if name.sort != REAL]
        proof = arithmetic(context, goal, [*near, *filter(None, map(context.by_sign, finite)), *extra], ROUTINE)
        context.add(proof, derived=True)
        return proof

    def side_condition(self, goal: Term) -> Proof | None:
        """Proves a side condition by routine methods, or else by a small search of its own."""
        proof = self.from_facts(goal) if is_comparison(goal) else None
        proof = proof or self.context.prove(goal, ROUTINE)
        if proof is None and sum(move[0] == "side condition" for move in self.context.done) < 2:
            inner = self.context.child(("side condition", goal))
            with inner.budget.share(800):
                proof = inner.prove(goal, SEARCH)
            self.context.add(proof)
        return proof

    def all_of(self, conditions: Iterable[Term]) -> list[Proof] | None:
        wanted = list(conditions)
        proofs = list(takewhile(bool, map(self.side_condition, wanted)))
        return list(filter(None, proofs)) if len(proofs) == len(wanted) else None

    def regular(self, *terms: Term) -> list[Proof] | None:
        """What arithmetic needs, to see that these terms equal their normal forms."""
        terms = tuple(map(expand, terms))
        conditions = joined(*map(regularity, terms))
        for condition in conditions.required:
            # Signs know more of a quotient whose divisor is positive than of one whose divisor is not zero.
            sharper = (
                condition.args[0]
                if condition.op == "or"
                else condition.args[0] > 0
                if condition.op == "ne"
                else condition
            )
            if self.context.by_sign(condition) is None and self.region.allows(expand(sharper)):
                self.from_facts(expand(sharper))
        return self.all_of([*conditions.assumed, *(node("finite", term) for term in terms)])

    def deduce(self, goal: Term, *premises: Proof) -> Proof | None:
        """A comparison from a few premises, which is quicker for Z3 than from all that is known."""
        goal = expand(goal)
        regular = self.regular(*goal.args)
        if regular is None:
            return None
        shown = arithmetic(self.context, goal, [*regular, *premises], ROUTINE)
        return (
            shown or self.from_facts(goal, *regular, *premises) or by_arithmetic(self.context, goal, SEARCH, *premises)
        )


@dataclass
class Move:
    """`close` gets the proofs of `parts`. While a `decisive` move stands, no later one is tried."""

    parts: Sequence[Problem]
    close: Callable[..., Proof | None]
    decisive: bool = False
    failed: bool = False
    cost: float = 0

    def estimate(self) -> float:
        """Parts are often alike, so the hardest counts most."""
        left = [part.estimate for part in self.parts if part.estimate]
        return max(self.cost + 0.7 * max(left) + 0.3 * sum(left), 0.1) if left else 0


class Problem:
    """`left <= right` or `left < right`, in a scope."""

    def __init__(self, scope: Scope, goal: Term) -> None:
        self.scope, self.region, self.goal = scope, scope.region, goal
        self.gap, self.strict = gap_of(goal), goal.op == "lt"
        self.history: frozenset[str] = frozenset()  # the reshapings that led here, not to be done again at once
        self.estimate = inf  # of the work that is left in planning it; 0 once it has a whole plan
        self.weight = 1.0  # below 1 for a problem that is known to be easier than it looks
        self.memo: dict[str, Any] = {}  # for the moves
        self._moves: list[Move] = []
        self._best: Move | None = None
        self._kind, self._visits = 0, 0
        self._pending: Iterator[Move] | None = None
        self._proof: Proof | None = None
        self._active = False

    @cached_property
    def plausible(self) -> bool:
        self.scope.root.budget.spend(0.1 + size(self.goal) / 40)
        return size(self.goal) <= MAX_SIZE and self.region.allows(self.goal)

    @cached_property
    def form(self) -> poly.Poly:
        return self.scope.form(self.gap)

    @cached_property
    def transcendental(self) -> list[Term]:
        """The parts of the normal form that polynomial arithmetic knows too little about."""
        return list(dict.fromkeys(p for atom in poly.atoms(self.form) for p in transcendental_parts(atom)))

    @cached_property
    def parameters(self) -> list[Term]:
        """Parts such as log(delta), where nothing else depends on delta: arithmetic only lacks their range."""
        found = []
        for part in self.transcendental:
            name = part.args[0]
            if part.op in ("log", "exp") and names_in(part) == (name,):
                facts = [fact for fact in self.region.stated if name in names_in(fact) and names_in(fact) != (name,)]
                forms = [self.form, *(self.scope.form(gap_of(c)) for fact in facts for c in comparisons_in(fact))]
                hidden = (replace(atom, {part: ZERO}) for form in forms for atom in poly.atoms(form))
                found += [] if any(name in names_in(atom) for atom in hidden) else [part]
        return found

    def is_parametric(self, term: Term) -> bool:
        return set(names_in(term)) <= {parameter.args[0] for parameter in self.parameters}

    def like(self, left: Term, right: Term) -> Term:
        return expand(node(self.goal.op, left, right))

    def reshaped(self, goal: Term, how: str) -> Problem:
        problem = self.scope.problem(goal)
        if problem is not self:
            problem.history |= self.history | {how}
        return problem

    @cached_property
    def difficulty(self) -> float:
        """Mostly, how many unlike transcendental terms must be weighed against each other."""
        kinds = {tuple(power for power in monomial if transcendental_parts(power[0])) for monomial in self.form}
        # A derivative removes a logarithm.
        terms = sum(0.4 if len(kind) == 1 and kind[0][0].op == "log" else 0.9 for kind in kinds)
        parts = sum(min(0.1 + size(part) / 40, 0.6) if part.op == "log" else 0.45 for part in self.transcendental)
        return terms + parts + 0.5 * len(names_in(self.gap)) + size(self.gap) / 150

    def _next_move(self) -> None:
        """Asks the cheapest kind of move that may have more to offer."""
        cost, mover = self.scope.root.search.strategy.movers[self._kind]
        # If the budget ends in the middle, a later search asks this kind again.
        pending, self._pending = self._pending or iter(mover(self)), None
        try:
            move = next(pending, None)
            if move is not None and all(part.plausible for part in move.parts):
                move.cost += cost
                for part in move.parts:
                    part._start()
                self._moves.append(move)
        except poly.TooLarge:
            move = None
        if move is None:
            self._kind += 1
        else:
            self._pending = pending

    def _start(self) -> None:
        """Sees whether arithmetic is enough, which the first kind of move says."""
        while self._kind == 0 and not self._moves:
            self._next_move()
        self._assess()

    def _assess(self) -> None:
        live = [move for move in self._moves if not move.failed]
        self._best = min(live, key=Move.estimate, default=None)
        self.estimate = inf if self._best is None else self._best.estimate()
        committed = any(move.decisive and move.estimate() < inf for move in live)
        if self._proof is not None:
            self.estimate = 0
        elif self.estimate and self._kind < len(movers := self.scope.root.search.strategy.movers) and not committed:
            untried = self.weight * self.difficulty + movers[self._kind][0] + self._visits * _IMPATIENCE
            if untried < self.estimate:
                self._best, self.estimate = None, untried

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Marks the problem, so that no part of its plan comes back to it."""
        self._active = True
        try:
            yield
        finally:
            self._active = False

    def _step(self) -> None:
        """Works on the most promising plan, at its hardest part."""
        self._assess()
        if 0 < self.estimate < inf:
            self._visits += 1
            with self._working():
                if self._best is None:
                    self._next_move()
                elif any(part._active for part in self._best.parts):
                    self._best.failed = True
                else:
                    max(self._best.parts, key=lambda part: part.estimate)._step()
            self._assess()

    def _carry_out(self) -> Proof | None:
        self._assess()
        move = self._best
        if self._proof is None and move is not None and not self.estimate:
            with self._working():
                move.failed = any(part._active for part in move.parts)
                proofs = [] if move.failed else list(takewhile(bool, (part._carry_out() for part in move.parts)))
            if len(proofs) == len(move.parts):
                with suppress(poly.TooLarge):
                    self._proof = move.close(*proofs)
                move.failed = self._proof is None
            self._assess()
        return self._proof

    def solve(self) -> Proof | None:
        """Goes on until it has a proof, or no move is left, or the budget ends."""
        if self.plausible:
            self._start()
            while self._proof is None and self.estimate < inf:
                self.scope.root.budget.spend(0.1)
                if self.estimate:
                    self._step()
                elif self.scope.regular(*self.goal.args) is None:  # shown once here, it serves every case
                    return None
                else:
                    self._carry_out()
        return self._proof


@lru_cache(maxsize=1 << 14)
def transcendental_parts(term: Term) -> tuple[Term, ...]:
    """Outermost first. Constants count as algebraic, since arithmetic has bounds for them."""
    if not names_in(term) or not is_transparent(term):
        return ()
    ours = (term.op in FUNCTIONS and term.op not in _PIECEWISE_LINEAR) or (
        term.op == "pow" and (term.args[1].op != "num" or term.args[1].data.denominator > 12)
    )
    return tuple(dict.fromkeys([*([term] if ours else []), *(p for a in term.args for p in transcendental_parts(a))]))


@lru_cache(maxsize=256)
def _region(facts: tuple[Term, ...], names: tuple[Term, ...]) -> Region:
    return Region(facts, names)


between_steps(_region.cache_clear)  # only a region's first user is charged for its samples


def is_numeric(fact: Term) -> bool:
    comparable = is_arithmetic(fact) and fact.op not in ("finite", "defined")
    return comparable and all(name.sort.is_numeric for name in names_in(fact))


def _facts(context: Context, goal: Term, near: bool) -> tuple[Term, ...]:
    proofs = relevant(context, goal, near=near)
    kept = [proof.conclusion for proof in proofs if proof.rule not in _CONSEQUENCES or leaves(proof.conclusion)]
    return tuple(filter(is_numeric, kept))


def scope_for(context: Context, about: Term) -> Scope | None:
    """Where the facts that bear on a statement hold; None if no such points are found."""
    for near in (False, True):
        facts = _facts(context, about, near)
        if len({name for term in (about, *facts) for name in names_in(term)}) <= MAX_NAMES:
            scope = Scope(context, _region(facts, names_in(about)))
            if len(scope.region.samples) >= 4:
                return scope
    return None


def _is_ours(context: Context, goal: Term) -> bool:
    if goal.op not in ("le", "lt"):
        return False
    if any(part.op in ("oo", "sup", "inf") or not (part.sort.is_numeric or part == goal) for part in _open_parts(goal)):
        return False
    statements = [goal, *(fact for fact in _facts(context, goal, False) if not leaves(fact))]
    return any(map(transcendental_parts, statements))


def _open_parts(term: Term) -> list[Term]:
    return [part for part in surface(term) if part.op in ("oo", "sup", "inf")] + list(names_in(term))


def planned_briefly(context: Context, goal: Term, level: int) -> Proof | None:
    """With no expectation or sum in the goal, a short search comes before the harder kinds of arithmetic."""
    return None if leaves(goal) else planned(context, goal, ROUTINE)


def planned(context: Context, goal: Term, level: int) -> Proof | None:
    if not _is_ours(context, goal) or context.prove_all((node("finite", n) for n in names_in(goal)), ROUTINE) is None:
        return None
    proof = None
    with context.budget.share(_WORK[min(level, DEEP)]):
        key = ("planned", goal, _facts(context, goal, near=False))
        if key not in context.memo:
            context.memo[key] = scope_for(context.child(), goal)
        scope = context.memo[key]
        proof = scope and scope.problem(goal).solve()
    return proof


def apart(context: Context, goal: Term, level: int) -> Proof | None:
    """Two sides differ because one is always the smaller."""
    for sides in (goal.args, goal.args[::-1]) if goal.op == "ne" and is_comparison(goal) else ():
        if (proof := planned(context, node("lt", *sides), level)) is not None:
            return by_arithmetic(context, goal, ROUTINE, proof)
    return None


def squeezed(context: Context, goal: Term, level: int) -> Proof | None:
    """An identity, as two inequalities: the sides have one derivative, or agree in each case."""
    if goal.op != "eq" or not is_order(goal):
        return None
    scope = scope_for(context, goal) if _is_ours(context, node("le", *goal.args)) else None
    if scope is None or not scope.region.allows(goal):
        return None
    first = planned(context, node("le", *goal.args), level)
    second = first and planned(context, node("le", *goal.args[::-1]), level)
    return first and second and by_order(goal, first, second)
