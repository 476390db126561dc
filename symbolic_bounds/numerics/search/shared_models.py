"""Caches the models that several steps share: those of hypotheses that are costly to meet.

A stock depends on those hypotheses and the seed alone, so a step sees the same models whichever step came first.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Any

from ...language.terms import TRUE, Term
from ..models.model import Model
from ..models.plans import Plan, is_random
from ..models.sampling import Sampler
from ..models.trials import Problem, Reading, Status
from ..systems.arithmetic import Exhausted, Undecided, Undefined

_PATIENCE = 3  # against that of one step, since several share the cost
_JOINT = ("iid", "independent", "markov", "ae")


class _Stock:
    def __init__(self, hypotheses: tuple[Term, ...], probabilistic: bool, seed: int) -> None:
        self.problem = Problem(hypotheses, TRUE, probabilistic=probabilistic)
        self._sampler = Sampler(self.problem, seed)
        self._sampler.thrifty = True
        self._passed: list[Reading] = []
        self._horizons: list[int | None] = []

    @property
    def work(self) -> int:
        return self._sampler.work

    def entry(self, position: int) -> tuple[Model, int | None] | None:
        """A model with its horizon, or None when they are too hard to come by."""
        sampler = self._sampler
        while len(self._passed) <= position and sampler.is_promising(len(self._passed), _PATIENCE):
            if (reading := sampler.another(self._passed, len(self._passed))).status == Status.HOLDS:
                self._passed.append(reading)
                self._horizons.append(_horizon(sampler, reading.model))
        return (self._passed[position].model, self._horizons[position]) if position < len(self._passed) else None


_stock = lru_cache(maxsize=32)(_Stock)


def _horizon(sampler: Sampler, model: Model) -> int | None:
    sampler.floats.enter(model)
    try:
        return model.horizon(sampler.floats)
    except (Undecided, Undefined, Exhausted):
        return None


def _shared(problem: Problem) -> tuple[Term, ...]:
    """The costly hypotheses and those about joint laws, with the others that bear on their names alone."""
    dear = [*problem.costly, *(h for h in problem.hypotheses if any(part.op in _JOINT for part in h.subterms()))]
    if not dear:
        return ()
    names = frozenset[Term]().union(*(hypothesis.free for hypothesis in dear))
    if any(map(is_random, names)):  # random variables are drawn together
        names = names.union(*(h.free for h in problem.hypotheses if any(map(is_random, h.free))))
    return tuple(hypothesis for hypothesis in problem.hypotheses if hypothesis.free <= names)


def _meaning(plan: Plan, names: list[Term]) -> tuple[Any, ...]:
    """All that decides, beside the horizon, which values some cells give these names."""
    own = [(plan.pins.get(name), plan.envelopes.get(name), plan.shapes.get(name) or None) for name in names]
    joint = any(map(is_random, names)) and (
        plan.random,
        plan.roots,
        plan.families,
        plan.barred,
        plan.indexed,
        plan.from_zero,
        plan.continuous,
    )
    return (
        own,
        joint,
        plan.ceilings,
        plan.rules,
        plan.has_series,
        plan.has_sequences,
        plan.has_real_laws,
        plan.has_real_laws and plan.has_calculus,
    )


def readings(sampler: Sampler, seed: int) -> Iterator[Reading]:
    """The sampler's problem on the models of its stock. There are none when it has nothing to share."""
    problem = sampler.problem
    if problem.given.values or problem.plan.linear or len(problem.plans) > 1 or not (shared := _shared(problem)):
        return
    stock = _stock(shared, problem.probabilistic, seed)
    plan = stock.problem.plan
    if len(stock.problem.plans) > 1 or _meaning(plan, plan.names) != _meaning(problem.plan, plan.names):
        return
    whole, met = problem.plan.after(plan), frozenset(shared)
    used = 0
    for position in count():
        try:
            entry = stock.entry(position)
        except BaseException:
            _stock.cache_clear()  # a draw that was cut short would change what later steps see
            raise
        if entry is None:
            if position <= 2 * used:  # the step's own draws would fare no better
                sampler.floats.N.work += stock.work
            return
        stocked, horizon = entry
        for _ in range(3):  # the step's own hypotheses may take a few draws
            model = Model(whole, problem.given, sampler.random, stocked.style, stocked.wild)
            model.cells, model.kinds = dict(stocked.cells), dict(stocked.kinds)
            if (reading := sampler.read(model, met=met)).status != Status.REJECTED:
                break
        if reading.status != Status.REJECTED and plan.has_sequences and _horizon(sampler, model) != horizon:
            reading = sampler.read(model)
        used += reading.status != Status.REJECTED
        yield reading
