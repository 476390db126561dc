"""What is known of a recursion far ahead, and before its start, where a rule that holds at every integer still binds.

Far ahead an entry is the state at rest, or else any vector. The past exists if the state was at rest there, or if
every state is the successor of another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

from ....language.sorts import INTEGER, OUTCOME
from ....language.terms import Term
from ...evaluation.evaluator import Evaluator
from ...evaluation.linear.objectives import ABS
from ...systems import matrices
from ...systems.arithmetic import Lifted, Number, Undecided, Undefined
from ...systems.asymptotics import Germ, Tail
from ...systems.generic import coefficients, generic, generic_matrix
from ...systems.matrices import Matrix
from ..cells import Cells
from ..plans import is_random, signature
from .places import index_sorts
from .planning import LinearPlan

Past = Callable[[Term, tuple[Any, ...], int], Matrix]  # of a name, its outcome if it has one, and an offset
_JUMPING = {"ite", "indicator", "floor", "ceil", "sign"}


class Supposition:
    """In a second evaluator's memo, under "supposing": the state before `index` is what `past` says."""

    def __init__(self, outer: Evaluator, index: Number, plan: LinearPlan, past: Past) -> None:
        self.outer, self.index, self.plan, self.past = outer, index, plan, past

    def entry(self, inner: Evaluator, name: Term, indices: tuple[Any, ...]) -> Matrix:
        N, (*single, rule) = inner.N, self.plan.rules[name]
        gap = N.sub(indices[-1], self.index)
        offset = next((-k for k in range(self.plan.lags[name] + 1) if N.compare("eq", gap, N.number(-k))), None)
        if offset is None:
            raise Undecided("a recursion reads a distant entry")
        if offset:
            return self.past(name, indices[:-1], offset)
        is_ahead = N.holds("ge", self.index, N.number(self.plan.first))
        overruled = (inner.value(each.applies, *indices) for each in single if is_ahead or each.is_general)
        if not inner.value(rule.applies, *indices) or any(truth is not False for truth in overruled):
            raise Undecided("a rule may not apply")
        return matrices.finite(N, inner.value(rule.value, *indices))


class Dynamics:
    """For one reading, in the exact system."""

    def __init__(self, model: Cells, ev: Evaluator) -> None:
        self.model, self.ev = model, ev
        self.plan: LinearPlan = model.plan.linear
        self.N: Any = ev.N
        self._is_busy = False  # the second evaluator takes one step at a time
        self.settled = model.horizon(ev) + 4  # the sequences that are drawn rest from here on

    @cached_property
    def _inner(self) -> Evaluator:
        balls = dict(self.N.balls)
        inner = Evaluator(self.N, self.ev.world, self.ev.probabilistic)
        self.N.balls.update(balls)
        return inner

    def _groups(self) -> Iterator[list[tuple[Term, tuple[Any, ...]]]]:
        """The state's names at each outcome."""
        names = list(self.plan.lags)
        shapes = {tuple(index_sorts(name)) for name in names}
        if not self.plan.is_regular or shapes not in ({(INTEGER,)}, {(OUTCOME, INTEGER)}):
            raise Undecided("a recursion is too intricate")
        for before in [(outcome,) for outcome in self.ev.points(OUTCOME)] if is_random(names[0]) else [()]:
            yield [(name, before) for name in names]

    def _step(self, index: Number, past: Past) -> Callable[[Term, tuple[Any, ...]], Matrix]:
        if self._is_busy:
            raise Undecided("a recursion reads a distant entry")
        inner, supposition = self._inner, Supposition(self.ev, index, self.plan, past)
        inner.memo.clear()
        inner.memo["supposing"] = supposition
        if self.ev.probabilistic:
            inner.memo["base"] = self.ev.base()

        def entry(name: Term, before: tuple[Any, ...]) -> Matrix:
            self._is_busy = True
            try:
                return _listed(supposition.entry(inner, name, (*before, index)))
            finally:
                self._is_busy = False

        return entry

    def _rests(self, last: int, indices: list[Number]) -> bool:
        """Whether the state that ends at `last` is constant, and is its own successor at those indices."""
        N, at = self.N, lambda name, before, k: self.ev.value(name, *before, self.N.number(k))
        with suppress(Undecided, Undefined):
            slots = [slot for group in self._groups() for slot in group]
            state = {slot: at(*slot, last) for slot in slots}
            earlier = ((slot, k) for slot in slots for k in range(1, self.plan.lags[slot[0]]))
            if not all(matrices.same(N, _listed(at(*slot, last - k)), _listed(state[slot])) for slot, k in earlier):
                return False
            steps = (self._step(index, lambda name, before, _: state[name, before]) for index in indices)
            return all(matrices.same(N, step(*slot), _listed(state[slot])) for step in steps for slot in slots)
        return False

    def _onwards(self, start: int) -> Number:
        return Tail(self.N, self.N.number(start), whole=True).variable

    def _earlier(self) -> list[Number]:
        """Every index before the first."""
        return [self.N.neg(self._onwards(3)), *map(self.N.number, range(-2, self.plan.first))]

    @cached_property
    def rests_ahead(self) -> bool:
        return self.plan.first < self.settled and self._rests(self.settled, [self._onwards(self.settled + 1)])

    @cached_property
    def rests_behind(self) -> bool:
        return all(self.plan.lags.values()) and self._rests(self.plan.first - 1, self._earlier())

    @cached_property
    def has_past(self) -> bool:
        with suppress(Undecided, Undefined):
            is_plain = -2 <= self.plan.first <= 12 and all(self.plan.lags.values())
            return is_plain and (self.rests_behind or all(map(self._is_onto, self._earlier())))
        return False

    def _is_onto(self, index: Number) -> bool:
        """Whether the step is an invertible affine map of the oldest entries, give or take a bounded continuous one.

        Brouwer's theorem makes such a map onto.
        """
        N, lags, supposed = self.N, self.plan.lags, dict[tuple[Any, ...], Matrix]()

        def past(name: Term, before: tuple[Any, ...], offset: int) -> Matrix:
            if (name, before, offset) not in supposed:
                supposed[name, before, offset] = any_value(self.ev, name)
            return supposed[name, before, offset]

        step = self._step(index, past)
        for group in self._groups():
            rows = [coefficients(N, x, 1) for slot in group for x in step(*slot)]
            recent = (_listed(past(*slot, -k)) for slot in group for k in range(1, lags[slot[0]] + 1))
            own = {(), *(monomial for value in recent for x in value for monomial in x.terms)}
            oldest = [next(iter(x.terms)) for slot in group for x in _listed(past(*slot, -lags[slot[0]]))]
            slopes = Matrix([row.get(unknown, N.zero) for row in rows for unknown in oldest], len(oldest))
            if any(map(_varies, slopes)) or not all(row.keys() <= own for row in rows):
                return False
            if any(_varies(c) for row in rows for c in row.values()) and not self._is_continuous():
                return False
            if not N.compare("ne", matrices.determinant(N, slopes), N.zero):
                return False
        return True

    def solved(self, name: Term, indices: tuple[Any, ...]) -> Any:
        """An entry before the start, by undoing one step, if that is affine. There must be a past."""
        N, lags, (*before, k) = self.N, self.plan.lags, indices
        group, index = [(each, tuple(before)) for each in lags], N.add(k, N.number(lags[name]))
        unknowns = {slot: any_value(self.ev, slot[0]) for slot in group}

        def at(slot: tuple[Term, tuple[Any, ...]], offset: int) -> Any:
            if slot not in unknowns:
                raise Undecided("a recursion is too intricate")
            if offset == -lags[slot[0]]:
                return unknowns[slot]
            return self.ev.value(slot[0], *slot[1], N.add(index, N.number(offset)))

        # These come first, since finding them uses the second evaluator too.
        known = {(slot, -j): at(slot, -j) for slot in group for j in range(lags[slot[0]] + 1)}
        step = self._step(index, lambda *where: known.get((where[:2], where[2])) or at(where[:2], where[2]))
        gaps = [coefficients(N, x, 1) for slot in group for x in matrices.sub(N, step(*slot), _listed(known[slot, 0]))]
        names = [next(iter(x.terms)) for slot in group for x in _listed(unknowns[slot])]
        if any(isinstance(c, Lifted) or key not in ((), *names) for gap in gaps for key, c in gap.items()):
            return None
        slopes = Matrix([gap.get(each, N.zero) for gap in gaps for each in names], len(names))
        found = matrices.product(N, matrices.inverse(N, slopes), Matrix([N.neg(gap.get((), N.zero)) for gap in gaps]))
        wanted = unknowns[name, tuple(before)]
        entries = [found[names.index(next(iter(x.terms)))] for x in _listed(wanted)]
        return wanted.like(entries) if isinstance(wanted, Matrix) else entries[0]

    def _is_continuous(self) -> bool:
        profiles = [cell for key, cell in self.model.cells.items() if key[0] == "profile"]
        return not self.model.plan.operators & _JUMPING and Fraction(ABS) not in profiles


def _varies(x: Number) -> bool:
    """Whether it is an interval, which may hide any function of the state."""
    return isinstance(x, Lifted) and not (isinstance(x, Germ) and not any(_varies(c) for c, _ in x.terms))


def _listed(value: Any) -> Matrix:
    return value if isinstance(value, Matrix) else Matrix([value])


def any_value(ev: Evaluator, name: Term) -> Any:
    sort = signature(name.sort)[1]
    return generic_matrix(ev.N, ev.size(sort.rows), ev.size(sort.columns)) if sort.is_matrix else generic(ev.N)
