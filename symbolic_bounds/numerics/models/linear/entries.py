"""The value of a name at each of its indices: by the first rule that applies, or else drawn, fitted and centred."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

from ....language.sorts import INTEGER, OUTCOME, Sort
from ....language.terms import Term
from ...evaluation.evaluator import Evaluator
from ...evaluation.linear import random_vectors
from ...evaluation.linear.objectives import Norm
from ...evaluation.values import Atom, Law, index_of, is_label
from ...systems import matrices, spectra
from ...systems.arithmetic import Lifted, Truth, Undecided, Undefined
from ...systems.asymptotics import Germ
from ...systems.matrices import Matrix
from .. import joint_laws
from ..cells import Cells, Key
from ..plans import is_random
from . import functions
from .drawing import Drawing
from .dynamics import Dynamics, any_value
from .fitting import Fitting
from .places import index_sorts, time_of
from .planning import LinearPlan, Rule

Indices = tuple[Any, ...]
_FAR, _LONGEST, _DEEPEST = 22, 400, 30  # an index beyond a quantifier's window; one that is not run up to; a depth
_SIZES = (0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 3)


def size(model: Cells, ev: Evaluator, dimension: Sort) -> int:
    """One of the four least that the hypotheses allow."""
    conditions = model.plan.linear.sizes.get(dimension, ()) if model.plan.linear else ()
    allowed = [n for n in range(1, 13) if all(ev.value(each, ev.N.number(n)) for each in conditions)] or [1]
    likely = (0,) if model.plan.linear and model.plan.linear.needs_integrals else _SIZES
    return allowed[model.choice(("dimension", dimension.name), 4, likely) % len(allowed)]


def drawn(
    model: Cells, ev: Evaluator, name: Term, sort: Sort, indices: Indices, key: Key, resting: bool = False
) -> Any:
    """A matrix, or a function or a set of vectors, before any condition moves it."""
    plan, draw = model.plan.linear, Drawing(model, ev, (name.name, *key), resting)
    if sort.is_matrix:
        return draw.matrix(sort, plan.structures.get(name, frozenset()))
    if sort.is_numeric:  # such as a step size, where its rule says nothing
        is_signed = draw.choice("signed", 2, (0, 0, 1)) and not resting
        return draw.number("real" if is_signed else "positive", is_signed)
    if sort.kind != "function":
        return model.element(ev, sort, draw.key)
    if name in plan.duals and isinstance(other := ev.value(plan.duals[name]), Norm):
        return other.dual()
    wants = functions.wanted(draw, plan.wishes.get(name, ()), indices)
    return functions.function(draw, sort, wants, lambda result: model.element(ev, result, draw.key))


def _spread_law(model: Cells, ev: Evaluator, law: Term, spread: Term, is_centred: bool) -> Law:
    """A weight w is the variance of a draw that is w with probability 1/(1 + w), and otherwise -1."""
    N, half = ev.N, ev.N.number(Fraction(1, 2))
    centre = Drawing(model, ev, (law.name,), is_centred).matrix(law.sort.domain)
    if len(centre) > 6:
        raise Undecided("a model has too many outcomes")
    steps = []
    for weight, v in spectra.triangular(N, ev.value(spread)):
        root, rare = N.sqrt(weight), N.div(N.one, N.add(N.one, weight))
        is_even = N.compare("eq", N.number(N.fraction(root).limit_denominator(1000)), root)
        values = [(half, root), (half, N.neg(root))] if is_even else [(rare, weight), (N.sub(N.one, rare), -N.one)]
        steps.append([(mass, matrices.scale(N, x, v)) for mass, x in values])
    atoms = []
    for choice in product(*steps):
        weight, point = N.one, centre
        for mass, step in choice:
            weight, point = N.mul(weight, mass), matrices.add(N, point, step)
        atoms.append(Atom(weight, point))
    return Law(atoms)


def is_built_here(plan: LinearPlan, name: Term) -> bool:
    """Whether this module gives the name its value, whatever else the plan says of it."""
    return any(
        name in table for table in (plan.defined, plan.rules, plan.centred, plan.followed, plan.spreads, plan.guessed)
    )


def value(model: Cells, ev: Evaluator, name: Term) -> Any:
    plan: LinearPlan = model.plan.linear
    if name in plan.defined:
        return ev.value(plan.defined[name])
    if name in plan.guessed:
        draw = Drawing(model, ev, (name.name,))
        if name.sort.is_matrix:
            return Drawing(model, ev, draw.key, resting=not draw.choice("drifting", 2, (0, 0, 1))).matrix(name.sort)
        return draw.number("inside", "ratio") if draw.choice("shrinking", 2, (0, 1, 1, 1)) else ev.N.one
    if name in plan.spreads:
        return _spread_law(model, ev, name, *plan.spreads[name])
    if name in plan.followed:
        subject, rule = plan.followed[name]
        return _curried(len(index_sorts(subject)), lambda at: _family(model, ev, subject).follows(rule, at))
    if is_random(name) and not plan.alters(name):
        found: Any = joint_laws.variable(model, ev, name)
    else:
        found = _curried(len(index_sorts(name)), _family(model, ev, name).at)
    if index_sorts(name):
        found.proper = True
    return found


def _family(model: Cells, ev: Evaluator, name: Term) -> Family:
    return ev.memo.get((Family, name)) or ev.memo.setdefault((Family, name), Family(model, ev, name))


def _curried(arity: int, at: Callable[[Indices], Any], taken: Indices = ()) -> Any:
    return at(taken) if len(taken) == arity else lambda x: _curried(arity, at, (*taken, x))


class Family:
    """One name's entries, in one reading."""

    def __init__(self, model: Cells, ev: Evaluator, name: Term) -> None:
        self.model, self.ev, self.name = model, ev, name
        self.N: Any = ev.N
        self.plan: LinearPlan = model.plan.linear
        self.rules, self.sorts, self.time = self.plan.rules.get(name, []), index_sorts(name), time_of(name) or 0
        self.sort = name.sort
        for _ in self.sorts:
            self.sort = self.sort.result
        self.is_state = name in self.plan.lags and bool(self.rules)
        self._known: dict[Indices, Any] = {}
        self._far: list[tuple[Indices, Any]] = []
        self._means: dict[Indices, Callable[[Any], Matrix]] = {}
        self._open: set[Indices] = set()

    def _key(self, x: Any) -> Any:
        if is_label(x) or (isinstance(x, Germ) and x.is_whole()):
            return x
        if isinstance(x, Lifted) or self.N.infinite(x) or (k := self.N.whole(x)) is None:
            raise Undecided("an index is not an integer")
        return k

    def _is_same(self, a: Any, b: Any) -> bool:
        if isinstance(a, Germ) or isinstance(b, Germ):
            return getattr(a, "tail", None) is getattr(b, "tail", None) and bool(self.N.compare("eq", a, b))
        return a == b

    def at(self, indices: Indices) -> Any:
        key = tuple(map(self._key, indices))
        if self.is_state and "supposing" in self.ev.memo:
            return self.ev.memo["supposing"].entry(self.ev, self.name, indices)
        if any(isinstance(x, Germ) for x in key):
            found = next((value for at, value in self._far if all(map(self._is_same, at, key))), None)
            if found is None:
                self._far.append((key, found := self._guarded((Germ, len(self._open)), indices, key)))
            return found
        if self.N.exact and not self.ev.nesting and "supposing" not in self.ev.memo:
            self.model.calls.setdefault(self.name, []).append(key)
        if key in self._known:
            return self._known[key]
        if self.is_state and (beyond := self._beyond(indices, key)) is not None:
            return beyond
        return self._known.setdefault(key, self._guarded(key, indices, key))

    def _guarded(self, mark: Indices, indices: Indices, key: Indices) -> Any:
        if mark in self._open or len(self._open) > _DEEPEST:
            raise Undecided("a recurrence does not end")
        self._open.add(mark)
        try:
            return self._entry(indices, key)
        finally:
            self._open.discard(mark)

    def _moved(self, indices: Indices, k: int) -> Indices:
        return tuple(self.N.number(k) if place == self.time else x for place, x in enumerate(indices))

    def _is_endless(self, indices: Indices) -> bool:
        """Whether a rule reaches back without end."""
        far = self._moved(indices, -50)
        return any(rule.is_general and self.ev.value(rule.applies, *far) for rule in self.rules)

    @cached_property
    def _dynamics(self) -> Dynamics:
        return self.ev.memo.get(Dynamics) or self.ev.memo.setdefault(Dynamics, Dynamics(self.model, self.ev))

    def _beyond(self, indices: Indices, key: Indices) -> Matrix | None:
        """An entry that is not reached by running the rules forward."""
        k, seed = key[self.time], self.plan.first - self.plan.lags[self.name]
        is_ruled = k > self.plan.first + 8 and self._rule(indices) is not None
        is_far = is_ruled and k > (_FAR if self.ev.nesting else _LONGEST)
        if not is_far and (k >= seed or not self._is_endless(indices)):
            for earlier in range(self.plan.first + 8, k, 8) if is_ruled else ():
                self.at(self._moved(indices, earlier))  # so that the recursion stays shallow
            return None
        if self.N.sampling:
            raise Undecided("an entry lies before the start of a recursion, or too far ahead")
        return self._known.setdefault(key, self._distant(indices, is_far))

    def _distant(self, indices: Indices, is_ahead: bool) -> Matrix:
        dynamics, index = self._dynamics, indices[self.time]
        if not self.plan.is_regular or not (is_ahead or (self._is_endless(indices) and dynamics.has_past)):
            raise Undecided("a rule is stated at every integer, and no sequence was found that obeys it throughout")
        if is_ahead and self.N.compare("ge", index, self.N.number(dynamics.settled)) and dynamics.rests_ahead:
            return self.at(self._moved(indices, dynamics.settled))
        if not is_ahead and dynamics.rests_behind:
            return self.at(self._moved(indices, self.plan.first - 1))
        with suppress(Undecided, Undefined):
            if self.plan.is_related and (related := self._related(indices, is_ahead)) is not None:
                return related
        return any_value(self.ev, self.name)

    def _related(self, indices: Indices, is_ahead: bool) -> Any:
        """An entry in terms of its neighbours. For an index that stands for many, those before it are any values."""
        N, index = self.N, indices[self.time]
        if not isinstance(index, Germ):
            return None if is_ahead or index < -_FAR else self._dynamics.solved(self.name, indices)
        shift = N.sub(index, index.tail.variable) if is_ahead else N.add(index, index.tail.variable)
        if not any(N.compare("eq", shift, N.number(k)) for k in range(3)):
            return None
        rule = self._rule(indices) if is_ahead else self.rules[-1]
        return rule and matrices.finite(N, self.ev.value(rule.value, *indices))

    def _is_early(self, indices: Indices) -> bool:
        first = self.N.number(self.plan.first)
        return self.is_state and self.N.holds("lt", indices[self.time], first) and self._is_endless(indices)

    def _rule(self, indices: Indices) -> Rule | None:
        """The first that applies. Before its start, an endless recursion is not run."""
        is_early = self._is_early(indices)
        for rule in (rule for rule in self.rules if not (is_early and rule.is_general)):
            if (applies := self.ev.value(rule.applies, *indices)) is None:
                raise Undecided("a condition is too close to call")
            if applies:
                return rule
        return None

    def follows(self, rule: Rule, indices: Indices) -> Truth:
        """Whether the entry is what the rule gives, provided that this is finite."""
        if self.name in self.plan.self_reading and not self.N.sampling:
            self.at(indices)  # it must exist
        if not self._is_early(indices):
            return self._rule(indices) is rule
        if rule.is_general:
            return self.N.sampling or (rule is self.rules[-1] and self._dynamics.has_past) or None
        seed = self.N.number(self.plan.first - self.plan.lags[self.name])
        return self.N.compare("ge", indices[self.time], seed) and self._rule(indices) is rule

    def _entry(self, indices: Indices, key: Indices) -> Any:
        rule = self._rule(indices)
        if self.is_state and any(isinstance(x, Germ) for x in key) and (rule or self._is_early(indices)):
            if any(isinstance(x, Germ) for place, x in enumerate(key) if place != self.time):
                raise Undecided("a recursion is too intricate")
            return self._distant(indices, self.N.holds("gt", key[self.time], self.N.zero))
        if rule is not None:
            seen = self.ev.undefined
            try:
                return matrices.finite(self.N, self.ev.value(rule.value, *indices))
            except Undefined:  # the hypothesis is then false, and a declared name still has a value
                self.ev.undefined = seen
        return self._centred(indices, key) if self.name in self.plan.centred else self._fitted(indices)[0]

    def _fitted(self, indices: Indices) -> tuple[Any, bool]:
        """A drawn entry, and whether it lies outside the indices that a model draws."""
        model, ev, horizon = self.model, self.ev, self.model.horizon(self.ev) if INTEGER in self.sorts else 0
        places = [
            index_of(self.N, x, -1, horizon + 2) if s == INTEGER else x
            for s, x in zip(self.sorts, indices, strict=True)
        ]
        labels = tuple(x for sort, x in zip(self.sorts, places, strict=True) if sort != OUTCOME)
        first, last = 0, horizon + 1
        if is_noise := is_random(self.name) and not self.rules:
            first, last = int(self.name not in model.plan.from_zero), min(horizon, 4)
        resting = any(not first <= k <= last for sort, k in zip(self.sorts, places, strict=True) if sort == INTEGER)
        if is_noise and (not resting or self._is_stated):
            raw, resting = self._noise, False
            for x in indices:
                raw = raw(x)
        else:
            raw = drawn(model, ev, self.name, self.sort, indices, labels, resting)
        if conditions := self.plan.conditions.get(self.name):
            key = (self.name.name, *labels * (not is_noise))
            raw = Fitting(Drawing(model, ev, key, resting), conditions, indices, raw).value()
        return raw, resting

    @cached_property
    def _noise(self) -> Any:
        return joint_laws.variable(self.model, self.ev, self.name)

    @cached_property
    def _is_stated(self) -> bool:
        plan = self.model.plan
        return self.name in plan.families or any(self.name in root.names for root in plan.roots)

    def _centred(self, indices: Indices, key: Indices) -> Matrix:
        """The stated mean, plus the drawn value less its own mean."""
        N, ev, (applies, given, mean) = self.N, self.ev, self.plan.centred[self.name]
        raw, resting = self._fitted(indices)
        if (truth := ev.value(applies, *indices)) is None:
            raise Undecided("a condition is too close to call")
        try:
            target = ev.value(mean, *indices) if truth else None
        except Undefined:
            return raw
        if target is None or resting:
            return raw if target is None else target
        if any(isinstance(x, Germ) for x in key) and given is not None:
            raise Undecided("a conditional mean far along a sequence")

        def noise(outcome: Any) -> Matrix:
            return self._fitted((outcome, *indices[1:]))[0]

        if given is None:
            at = tuple(id(x) if isinstance(x, Germ) else x for x in key[1:])
            if at not in self._means or at != key[1:]:
                centre = random_vectors.mean(N, (raw.height, raw.columns), noise, ev.base())
                self._means[at] = lambda _: centre
        elif (at := key[1:]) not in self._means:
            self._means[at] = random_vectors.conditional_mean(N, noise, ev.value(given, *indices), ev.base())
        return matrices.add(N, target, matrices.sub(N, raw, self._means[at](indices[0])))
