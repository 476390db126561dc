"""Finds models that meet the hypotheses: by drawing them, repairing those that nearly do, and varying good ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice, product
from math import inf
from random import Random

from ...language.sorts import INTEGER
from ...language.terms import Term
from ..systems.arithmetic import Exhausted, Truth, Undecided, Undefined
from ..systems.exact import Exact
from ..systems.rounded import Floats
from . import heavy_tails, random_numbers, real_line_spaces
from .cells import Cell, Key
from .model import Model
from .trials import Met, Problem, Reading, Status

EXACT_COST = 6  # of one operation, against one in doubles
_STYLES = (
    random_numbers.ROUND,
    random_numbers.MODERATE,
    random_numbers.ROUND,
    random_numbers.MODERATE,
    random_numbers.WIDE,
    random_numbers.MODERATE,
    random_numbers.EXTREME,
)
_DEAR_WORK, _FIRST_TRIAL_WORK, _TRIAL_WORK = 50_000, 40_000, 8_000
_THRIFTY_WORK = 1000  # for each trial
Knob = tuple[Key, int]  # a cell, and whether it is made larger or smaller


def _turned(model: Model, knob: Knob, cell: Fraction, octaves: float) -> Model:
    return model.changed(
        {knob[0]: random_numbers.decimal(cell * Fraction(2 ** (octaves * knob[1])), 3) if octaves else cell}
    )


def _has_constant(hypothesis: Term) -> bool:
    return any(part.op in ("E", "Pr", "cgf", "subgaussian") for part in hypothesis.subterms())


class Sampler:
    """Use it inside `precision()`."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem, self.random = problem, Random(seed)
        self.floats = problem.evaluator(Floats())
        close = Exact(256, effort=0, sampling=True)
        self.enclosures, self.precision = problem.evaluator(close), close.precision
        self.allowance = 30000
        self.thrifty = False  # whether it prefers cheap models to varied ones
        self.drawn, self.undecided, self._finished = 0, 0, False
        self._knobs: dict[Term, list[Knob]] = {}

    @property
    def work(self) -> int:
        return self.floats.N.work + EXACT_COST * self.enclosures.N.work

    def read(self, model: Model, bar: float = inf, met: Met = False) -> Reading:
        """In doubles where they suffice."""
        reading = self.problem.read(self.floats, model, self.allowance, bar, met)
        if reading.exhausted and self.allowance < 200_000 and not (self._finished or self.thrifty):
            self.allowance *= 3
        self._finished |= reading.status == Status.HOLDS
        if reading.status == Status.UNDECIDED and not reading.exhausted and self._may_enclose(reading):
            reading = self._enclosed(reading, bool(met) or reading.link is not None)
        if reading.status == Status.UNDECIDED:
            self.undecided += 3 if reading.exhausted else 1
        return reading

    def _may_enclose(self, reading: Reading) -> bool:
        if reading.needs_enclosures or self.thrifty:
            return reading.needs_enclosures or (reading.why in ("overflow", "underflow") and not self.problem.plan.slow)
        return not self.problem.plan.slow or self.enclosures.N.work < self.floats.N.work / 12

    def _enclosed(self, rough: Reading, met: bool) -> Reading:
        """Enclosures are slow, so the costly hypotheses still get their turn in doubles."""
        model, costly = rough.model, self.problem.costly
        if met or not costly or not set(rough.unconfirmed).isdisjoint(costly):
            return self.read_closely(model, met)
        reading, before = self.read_closely(model, met=True), self.floats.N.work
        for hypothesis in costly if reading.status not in (Status.REJECTED, Status.UNDECIDED) else ():
            if (truth := self._meets(model, hypothesis)) is None:
                return self.read_closely(model)
            if not truth:
                return Reading(model, Status.REJECTED, hypothesis)
        reading.work += self.floats.N.work - before
        return reading

    def read_closely(self, model: Model, met: bool = False) -> Reading:
        reading = self.problem.read(self.enclosures, model, self.allowance // 2, met=met)
        if reading.unconfirmed and reading.status != Status.REJECTED:
            reading.status = Status.UNDECIDED
        return reading

    def fresh(self, bare: bool = False) -> Reading:
        plan, style = self.random.choice(self.problem.plans), _STYLES[self.drawn % len(_STYLES)]
        self.drawn += 1
        if plan.slow or self.problem.probabilistic:
            style = min(style, random_numbers.WIDE if self.drawn % 3 == 0 or not plan.slow else random_numbers.MODERATE)
        if bare or (self.problem.probabilistic and self.drawn % 5 == 0):
            style = random_numbers.BARE
        model = Model(plan, self.problem.given, self.random, style, wild=self.drawn % 3 == 2)
        return self.repaired(self.read(model))

    def another(self, passed: Sequence[Reading], trials: int) -> Reading:
        """Where fresh models are rare or slow, most trials change one that met the hypotheses."""
        if self.thrifty and self.work > _THRIFTY_WORK * (trials + 2):
            cheap = min(self.random.choices(passed, k=3), key=lambda reading: reading.work) if passed else None
            is_varied = trials > 2 and self.random.random() < 0.8
            with self.capped(3 * cheap.work if cheap else self.allowance):
                return self.near(cheap.model, 1) if cheap and is_varied else self.fresh(self.random.random() < 0.6)
        dear = self.drawn > 3 * trials + 10 or (trials > 7 and self.work > _DEAR_WORK)
        starved = passed and dear and self.random.random() < 0.7
        return self.near(self.random.choice(passed).model, 1) if starved else self.fresh()

    @contextmanager
    def capped(self, work: int) -> Iterator[None]:
        """Gives up sooner on a slow model."""
        saved, self.allowance = self.allowance, min(self.allowance, max(work, _THRIFTY_WORK))
        try:
            yield
        finally:
            self.allowance = saved

    def is_promising(self, trials: int, patience: int = 1) -> bool:
        """Whether a few more trials are worth their cost, going by what those so far have cost."""
        if not trials and (self.undecided > 12 * patience or self.drawn > 100 * patience):
            return False
        return self.work < patience * _FIRST_TRIAL_WORK + _TRIAL_WORK * trials

    def heavy_tailed(self) -> Iterator[Reading]:
        if heavy_tails.is_possible(self.problem.plan) and not self.problem.given.tables:
            for index, tails in product(range(len(heavy_tails.INDICES)), range(2)):
                model = Model(self.problem.plan, self.problem.given, Random(index), random_numbers.ROUND)
                model.heavy = True
                model.cells = {
                    ("value", name.name, "factor"): random_numbers.ONE for name in self.problem.plan.random[:1]
                }
                model.cells |= {
                    ("tail index",): random_numbers.whole(index),
                    ("two tails",): random_numbers.whole(tails),
                }
                yield self.read_closely(model)
        for cells in () if self.problem.given.values else real_line_spaces.variants(self.problem.plan):
            model = Model(self.problem.plan, self.problem.given, Random(self.drawn), random_numbers.BARE)
            model.heavy = model.on_lines = True
            model.cells.update(cells)
            yield self.read_closely(model)

    def long(self) -> Reading:
        """A bare model with four or five draws in each sample."""
        plan, size = self.problem.plan, random_numbers.whole(self.random.choice((4, 5)))
        model = Model(plan, self.problem.given, self.random, random_numbers.BARE)
        model.unrelated = self.random.random() < 0.7
        model.cells.update({("scalar", name.name): size for name in plan.scalars if name.sort == INTEGER})
        return self.repaired(self.read(model))

    def enlarged(self, reading: Reading, key: Key) -> Reading:
        """With one number just short of where a side of the claim vanishes, or much larger if that is tighter."""
        model, written = reading.model, reading.model.cells[key]
        if not (cell := self.approximate(model, written) if isinstance(written, Term) else written):
            return reading
        far = self.read(_turned(model, (key, 1), cell, 4))
        if far.status != Status.HOLDS or far.slack < 1:
            return far if far.status in (Status.HOLDS, Status.FAILS) and far.slack < reading.slack else reading
        octaves = 0.0
        for step in (2, 1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32):
            further = self.read(_turned(model, (key, 1), cell, octaves + step))
            if further.status == Status.FAILS:
                return further
            if further.status == Status.HOLDS and further.slack < 1:
                reading, octaves = further, octaves + step
        return reading

    def vast(self) -> Reading:
        return self.read_closely(Model(self.problem.plan, self.problem.given, self.random, random_numbers.VAST))

    def near(self, model: Model, reach: float, bar: float = inf) -> Reading:
        """Changes one cell or a few."""
        random, keys = self.random, list(model.read)
        scalars = [key for key in keys if key[0] == "scalar"]
        changes: dict[Key, Cell | None] = {}
        for _ in range(random.choice((1, 1, 1, 2, 2, 3)) if keys else 0):
            key = random.choice(scalars if scalars and random.random() < 0.35 else keys)
            cell: Cell | None
            cell, kind, roll = model.cells[key], model.kinds[key], random.random()
            if isinstance(cell, Term) and roll > 0.5:
                cell = self.approximate(model, cell)
            if not isinstance(cell, Fraction) or roll < 0.08:
                changes[key] = None
            elif roll < 0.14 and random_numbers.admits(kind, random_numbers.ZERO):
                changes[key] = random_numbers.ZERO
            else:
                changes[key] = random_numbers.nudge(random, kind, cell, reach)
        changes |= {key: None for key in keys if key[0] == "ceiling"}  # fitted again, to stay tight
        reading = self.read(model.changed(changes), bar)
        return self.repaired(reading) if reading.link is not None and reading.link.op == "eq" else reading

    def approximate(self, model: Model, term: Term) -> Fraction | None:
        ev = self.enclosures
        ev.enter(model)
        try:
            value = ev.value(term)
            return None if ev.N.infinite(value) else ev.N.fraction(value)
        except (Undefined, Undecided, Exhausted):
            return None

    def repaired(self, reading: Reading) -> Reading:
        tried: list[Term] = []
        while reading.status == Status.REJECTED and reading.link is not None and len(tried) < 4:
            if (hypothesis := reading.link) in tried:
                break
            tried.append(hypothesis)
            if hypothesis.op == "eq" and hypothesis.args[0].sort.is_numeric:
                reading = self._solved(reading, hypothesis)
            elif not all(name.sort.is_numeric for name in hypothesis.free) or hypothesis.op == "forall":
                reading = self._rescaled(reading, hypothesis)
        return reading

    def _solved(self, reading: Reading, equation: Term) -> Reading:
        """Moves one cell to where the equation holds, if the equation is linear in it."""
        model, names = reading.model, {name.name for name in equation.free}
        keys = [key for key in model.read if key[0] in ("value", "scalar") and key[1] in names]
        difference = equation.args[0] - equation.args[1]
        here = self.approximate(model, difference)
        for key in self.random.sample(keys, min(len(keys), 3)) if here else ():
            if isinstance(cell := model.cells[key], Fraction):
                there = self.approximate(model.changed({key: cell + 1}), difference)
                if here is not None and there is not None and there != here:
                    root = cell + here / (here - there)
                    if random_numbers.admits(model.kinds[key], root) and random_numbers.complexity(root) < 60:
                        return self.read(model.changed({key: root}))
        return reading

    def knobs(self, hypothesis: Term) -> list[Knob]:
        """The cells whose size may decide a hypothesis, the last that helped first."""
        if hypothesis not in self._knobs:
            plan = self.problem.plan
            names = [name for name in plan.names if name in hypothesis.free and name.sort != INTEGER]
            self._knobs[hypothesis] = [
                (("scalar" if name.sort.is_numeric else "scale", name.name), direction)
                for first in (1, -1)
                for name in names
                for direction in [first if name.sort.is_numeric else -first]
                if name.sort.kind == "function" or (name in plan.scalars and not plan.scalars[name].roots)
            ]
            ceilings = [name for name, envelope in plan.envelopes.items() if envelope.intricate and name in names]
            self._knobs[hypothesis].sort(key=lambda knob: knob not in [(("scale", c.name), 1) for c in ceilings])
        return self._knobs[hypothesis]

    def usable_knobs(self, model: Model, hypothesis: Term) -> Iterator[tuple[Knob, Fraction]]:
        for knob in list(self.knobs(hypothesis)):
            cell = model.cells.get(knob[0])
            cell = self.approximate(model, cell) if isinstance(cell, Term) else cell
            if cell:
                yield knob, cell

    def _rescaled(self, reading: Reading, hypothesis: Term) -> Reading:
        """Scales one number or function until the hypothesis holds, and then back until it only just does."""
        if hypothesis.op in ("independent", "markov", "iid", "dominated", "finite", "defined", "alphabet"):
            return reading
        for count, (knob, cell) in enumerate(self.usable_knobs(reading.model, hypothesis)):
            if count > 2 and self.random.random() < 0.7:
                continue

            if not self._meets(_turned(reading.model, knob, cell, 8), hypothesis):
                continue
            result = self.read(self._tightest(reading.model, hypothesis, knob, cell, 0, 4))
            knobs = self.knobs(hypothesis)
            knobs.remove(knob)
            knobs.insert(len(knobs) if result.status == Status.REJECTED and self.random.random() < 0.5 else 0, knob)
            return result
        return reading

    def _tightest(
        self, model: Model, hypothesis: Term, knob: Knob, cell: Fraction, failing: float, steps: int
    ) -> Model:
        passing = failing + 8
        for _ in range(steps):
            middle = (failing + passing) / 2
            meets = self._meets(_turned(model, knob, cell, middle), hypothesis)
            failing, passing = (failing, middle) if meets else (middle, passing)
        return _turned(model, knob, cell, passing)

    def tightened(self, reading: Reading) -> Reading:
        """Gives a constant in a quantified hypothesis, such as a variance proxy, about its tightest value."""
        for hypothesis in self.problem.costly:
            is_tight = any(("ceiling", name.name) in reading.model.read for name in hypothesis.free)
            if hypothesis.op not in ("forall", "subgaussian") or is_tight or not _has_constant(hypothesis):
                continue
            for knob, cell in islice(self.usable_knobs(reading.model, hypothesis), 3):
                if not self._meets(_turned(reading.model, knob, cell, -8), hypothesis):
                    tighter = self.read(self._tightest(reading.model, hypothesis, knob, cell, -8, 6))
                    reading = reading if tighter.status in (Status.REJECTED, Status.UNDECIDED) else tighter
                    break
        return reading

    def _meets(self, model: Model, hypothesis: Term) -> Truth:
        ev = self.floats
        ev.enter(model)
        ev.N.work += 30
        ev.N.allowance = ev.N.work + self.allowance
        try:
            return ev.value(hypothesis)
        except (Undecided, Exhausted, OverflowError, ZeroDivisionError):
            return None
        finally:
            ev.N.allowance = inf
