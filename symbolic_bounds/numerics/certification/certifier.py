"""Turns an apparent failure into a certified, small witness.

What exact and ball arithmetic cannot settle is put, with the witness substituted, to a prover that the caller supplies.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import inf
from time import process_time

from ...language.binding import substitute
from ...language.signatures import COMPARISONS
from ...language.terms import Term, node
from ...language.witnesses import Witness
from ..evaluation.evaluator import Evaluator, mentions_probability
from ..models import random_numbers
from ..models.cells import Cell, Key
from ..models.linear.drawing import trimmed
from ..models.model import Model
from ..models.sampling import EXACT_COST, Sampler
from ..models.trials import Problem, Reading, Status
from ..systems.exact import Exact, ball
from . import witnesses

Prover = Callable[[Term], bool]  # whether the kernel accepts a proof of a closed statement
_NEGATIONS = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le", "eq": "ne", "ne": "eq"}
_BROKEN = (Status.FAILS, Status.UNDEFINED)
_MOST_QUESTIONS = 6
_SHRINKING_WORK = 150_000


class Certifier:
    simplifies = True  # a witness that nobody will see need not be a round one

    def __init__(self, problem: Problem, sampler: Sampler, prover: Prover | None) -> None:
        self.problem, self.sampler, self.prover, self.deadline = problem, sampler, prover, inf
        # Panels, and not rounding, limit the accuracy of an integral or a supremum.
        precisions = (192, 256, 256) if problem.plan.slow and not problem.plan.has_series else (192, 768, 6000)
        self._levels = [problem.evaluator(Exact(bits, effort)) for effort, bits in enumerate(precisions)]
        self._answers: dict[Term, bool] = {}
        self._last = self._levels[0]

    @property
    def work(self) -> int:
        return EXACT_COST * sum(ev.N.work * weight for ev, weight in zip(self._levels, (1, 1, 8), strict=True))

    def _read(self, model: Model, levels: int = 3, start: int = 0, met: bool = False) -> Reading:
        """Raises the precision and the effort until the reading is certain."""
        for level, ev in list(enumerate(self._levels))[start:levels]:
            N: Exact = ev.N  # type: ignore[assignment]
            N.deadline, self._last = self.deadline, ev
            before = N.work
            with N.precision():
                reading = self.problem.read(ev, model, 250_000 if self.problem.plan.names else 2_000_000, met=met)
            decided = reading.status in (Status.REJECTED, Status.HOLDS) or (
                reading.status in _BROKEN and not reading.unconfirmed
            )
            if decided or (N.work - before > (5000 if level else 200_000) and self.problem.plan.names):
                break
        return reading

    def certify(self, seen: Reading) -> tuple[Reading, Witness | None]:
        """What is certain of the model, with a witness if the claim breaks there or seems to."""
        if seen.model.is_intricate:  # no enclosure can show that such a function keeps to its bound
            return self.sampler.read_closely(seen.model, met=True), None
        if self.problem.costly and seen.link in self.problem.links:
            # Most alarms are rounding errors in the claim, and then the hypotheses need no certificate.
            alone = self._read(seen.model, 1, met=True)
            if not alone.unconfirmed and (alone.status == Status.HOLDS or _is_tie(alone, seen)):
                return replace(alone, status=Status.HOLDS, slack=max(alone.slack, 0)), None
        exact = self._read(seen.model, 2 if self.problem.plan.slow and self.problem.plan.names else 3)
        if exact.status == Status.UNDECIDED and exact.close and exact.link is not None:
            if exact.link.op in ("eq", "le", "ge") and (seen.status != Status.UNDEFINED or seen.link == exact.link):
                return replace(exact, status=Status.HOLDS, slack=0), None
        elif exact.status == Status.HOLDS or (
            exact.status == Status.REJECTED
            and all(self._read(model, 1).status == Status.REJECTED for model in self._loosened(seen))
        ):
            return exact, None
        if exact.status in _BROKEN and not exact.unconfirmed:
            return exact, self._rounded(seen, exact)
        if seen.status not in _BROKEN:
            seen = exact
        if seen.status not in _BROKEN:
            return exact, self._ask_if_undefined(exact)
        smaller = self._shrunk(seen, self.sampler.read if self.problem.plan.slow else self._still_open)
        witness = self._certified(smaller.model, *self._loosened(smaller), *self._loosened(seen), seen.model)
        if witness is None:
            rounded = self._read(smaller.model, 2)
            if rounded.status not in (Status.REJECTED, Status.HOLDS):
                witness = self._by_proof(rounded if rounded.status in _BROKEN else smaller, rounded)
        return exact, witness

    def meets_hypotheses(self, model: Model) -> bool:
        """Whether the model certainly does. For a problem whose claim is `true`."""
        if model.is_intricate:
            return False
        reading = self._read(model, 1)
        if reading.status == Status.UNDECIDED or (reading.status == Status.HOLDS and reading.unconfirmed):
            reading = self._read(model, 2, start=1)
        return reading.status == Status.HOLDS and all(self._proves(each, model) for each in reading.unconfirmed)

    def _rounded(self, seen: Reading, exact: Reading) -> Witness:
        """A simpler witness than the certain one in hand, if one can be certified too."""
        ev = self._last
        if not self.simplifies:
            return self._sharpened(ev, exact)
        if self.problem.plan.slow:
            smaller = self._shrunk(seen if seen.status == exact.status else exact, self.sampler.read)
        else:
            smaller = self._shrunk(exact, lambda model: self._read(model, 2))
        simpler = [smaller.model.changed(trimmed(smaller.model))] if self.problem.plan.linear else []
        found = self._certified(*simpler, *[smaller.model] * (smaller.model is not exact.model))
        if found is None and smaller.model is not exact.model and self.problem.plan.linear:
            # Doubles do not see what a hypothesis asks far along a sequence.
            smaller = self._shrunk(exact, self._confirmed, 4 * _SHRINKING_WORK)
            found = self._certified(smaller.model)
        return found or self._sharpened(ev, exact)

    def _confirmed(self, model: Model) -> Reading:
        reading = self.sampler.read(model)
        return self._read(model, 1) if reading.status in _BROKEN else reading

    def _sharpened(self, ev: Evaluator, reading: Reading) -> Witness:
        """With more digits of the sides, where panels limit them."""
        if ev is self._levels[0] and reading.status == Status.FAILS and self.problem.plan.slow:
            finer = self._read(reading.model, 2, start=1, met=True)
            if finer.status == Status.FAILS and not finer.unconfirmed:
                return self._witness(self._last, finer)
        return self._witness(ev, reading)

    def _certified(self, *models: Model) -> Witness | None:
        for model in dict.fromkeys(models):
            reading = self._read(model)
            if reading.status in _BROKEN and not reading.unconfirmed:
                return self._sharpened(self._last, reading)
        return None

    def _still_open(self, model: Model) -> Reading:
        reading = self.sampler.read(model)
        if reading.status in _BROKEN and self._read(model, 2).status in (Status.REJECTED, Status.HOLDS):
            reading.status = Status.HOLDS
        return reading

    def _loosened(self, seen: Reading) -> list[Model]:
        """A constant that samples took to be tight enough for a `forall` may be a little too tight."""
        models = []
        for hypothesis in self.problem.hypotheses if seen.status == Status.FAILS else ():
            if any(part.op in ("forall", "subgaussian") for part in hypothesis.subterms()):
                for (key, direction), cell in islice(self.sampler.usable_knobs(seen.model, hypothesis), 1):
                    looser = seen.model.changed({key: random_numbers.decimal(cell * Fraction(9, 8) ** direction, 2)})
                    models += [looser] if self.sampler.read(looser).status == Status.FAILS else []
        return models

    def _shrunk(self, best: Reading, read: Callable[[Model], Reading], work: int = _SHRINKING_WORK) -> Reading:
        """Replaces cells by rounder ones for as long as the same failure stays visible."""
        until = self.work + self.sampler.work + work
        for _ in range(3):
            before = best
            for key in list(best.model.read):
                for cell in self._simpler(best.model, key):
                    if self.work + self.sampler.work > until or process_time() > self.deadline:
                        return best
                    reading = read(best.model.changed({key: cell}))
                    visible = best.status == Status.UNDEFINED or reading.slack <= max(best.slack / 2, -0.01)
                    if reading.status == best.status and visible and not reading.unconfirmed:
                        best = reading
                        break
            if best is before:
                break
        return best

    def _simpler(self, model: Model, key: Key) -> Sequence[Cell]:
        cell, kind = model.cells[key], model.kinds[key]
        if key not in model.read:
            return []
        if isinstance(kind, int):
            return [Fraction(k) for k in range(min(int(cell), 3))]  # type: ignore[arg-type]
        if isinstance(cell, Term):
            near = self.sampler.approximate(model, cell)
            return (
                []
                if near is None
                else [*random_numbers.rounder(near), *([near] if random_numbers.complexity(near) < 12 else [])]
            )
        simpler = [x for x in random_numbers.rounder(cell) if random_numbers.admits(kind, x)]
        if key[0] != "scalar":
            return simpler[:6]
        rounded = [random_numbers.decimal(cell, digits) for digits in (1, 2, 3, 5)]
        return [x for place, x in enumerate(simpler) if place < 12 or x in rounded]

    def _witness(self, ev: Evaluator, reading: Reading, certified: bool = True) -> Witness:
        N: Exact = ev.N  # type: ignore[assignment]
        N.deadline = inf  # a witness in hand is described even when the time is up
        with N.precision():
            ev.enter(reading.model)
            return Witness(
                witnesses.describe(ev, reading.model),
                reading.link,
                witnesses.sides(N, *reading.sides)
                if reading.sides
                else witnesses.matrix_sides(ev, reading.model, reading.link),
                undefined=_culprit(reading),
                why=reading.why,
                certified=certified,
                ratio=witnesses.ratio(N, *reading.sides) if reading.sides else None,
                numbers=witnesses.numbers(ev, reading.model),
            )

    def _proves(self, statement: Term, model: Model) -> bool:
        ev = self._levels[0]
        with ev.N.precision():  # type: ignore[attr-defined]
            ev.enter(model)
            closed = substitute(statement, witnesses.closed_terms(ev, model))
        # Whether an infinite integral is defined depends on the whole step, and must not change on the way.
        same_rules = self.problem.probabilistic == mentions_probability(closed) or not any(
            part.op == "integral" for part in closed.subterms()
        )
        if self.prover is None or closed.free or not same_rules:
            return False
        if closed not in self._answers and len(self._answers) < _MOST_QUESTIONS:
            self._answers[closed] = self.prover(closed)
        return self._answers.get(closed, False)

    def _ask_if_undefined(self, reading: Reading) -> Witness | None:
        """No system could evaluate a side, as with a limit that may not exist."""
        link = reading.link
        if link is None or reading.sides or reading.unconfirmed or link.op not in COMPARISONS:
            return None
        for side in link.args:
            if side.sort.is_numeric and side.args and self._proves(~node("defined", side), reading.model):
                found = Reading(reading.model, Status.UNDEFINED, link, culprit=side, why="the kernel proves it")
                return self._witness(self._last, found)
        return None

    def _by_proof(self, seen: Reading, exact: Reading) -> Witness | None:
        """`seen` says how the claim breaks; `exact` says which parts of that are still open."""
        link, model, ev = seen.link, exact.model, self._last
        if link is None or exact.link is None:  # the exact reading did not get as far as the claim
            return None
        if exact.status in _BROKEN:
            needed = []
        elif seen.status == Status.UNDEFINED and seen.culprit is not None and link.op in COMPARISONS:
            needed = [~node("defined", side) for side in link.args if seen.culprit in side.subterms()][:1]
        elif seen.status == Status.FAILS and link.op in _NEGATIONS:
            needed = [node(_NEGATIONS[link.op], *link.args)]
        else:
            return None
        complete = bool(needed) or exact.status in _BROKEN
        certified = complete and all(self._proves(statement, model) for statement in (*exact.unconfirmed, *needed))
        if not certified and (exact.status != Status.FAILS or seen.slack > -1e-6 or model.style > random_numbers.WIDE):
            return None
        if not certified and model.plan.linear and exact.unconfirmed:  # a few samples say little about all vectors
            return None
        shown = Reading(model, seen.status, link, exact.sides if exact.link == link else None, culprit=seen.culprit)
        shown.why = seen.why
        return self._witness(ev, shown, certified)


def _is_tie(exact: Reading, seen: Reading) -> bool:
    """Whether the enclosures are too narrow to hide the difference that was seen."""
    if exact.status != Status.UNDECIDED or not exact.close or exact.link != seen.link or exact.sides is None:
        return False
    width = ball(exact.margin).rad()
    return (
        exact.link is not None
        and exact.link.op in ("eq", "le", "ge")
        and seen.status == Status.FAILS
        and (seen.margin is not None and abs(float(seen.margin)) > 100 * width)
    )


def _culprit(reading: Reading) -> Term | None:
    if reading.status != Status.UNDEFINED:
        return None
    return reading.link if reading.culprit is None or reading.culprit.loose else reading.culprit
