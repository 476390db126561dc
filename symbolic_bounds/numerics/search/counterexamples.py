"""Looks for a point that breaks a claim: a short screen, then a deep search. Effort is counted in operations."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from math import e, exp, inf, log, pi, sqrt
from time import process_time
from typing import Any

from ...language.terms import EULER, PI, Term, as_term, node
from ...language.witnesses import Witness
from ..certification.certifier import Certifier, Prover
from ..models import random_numbers
from ..models.cells import Cell, Key
from ..models.model import Model
from ..models.sampling import Sampler
from ..models.trials import Problem, Reading, Status
from ..systems.exact import Exact
from ..systems.rounded import Digits
from . import line_search, rounding, shared_models

ENOUGH = 20  # trials, for a claim to count as tested
_SCREEN_WORK, _PATIENT_WORK, _PRECISE_WORK, _DEEP_WORK = 25_000, 400_000, 6_000, 1_500_000
_GLANCE_WORK, _HEAVY_WORK = 2_500, 20_000
_LONE_ALLOWANCE = 1_500_000
_TIE = 1e-10
_MOST_UNDECIDED = 150  # models that could not be evaluated, before the first trial
_NEARBY = [Fraction(k, 4) for k in (-64, -16, -8, -4, -2, -1, 0, 1, 2, 4, 8, 16, 64)]  # steps, relative to a value
_JUMPS = (Fraction(1, 2), Fraction(1), Fraction(1, 3), Fraction(2, 3), Fraction(1, 4), Fraction(3, 4))


@dataclass
class Evidence:
    trials: int = 0
    compared: int = 0
    slack: str | None = None
    counterexample: Witness | None = None
    undefined: Witness | None = None
    suspicion: Witness | None = None  # a failure, seen at full precision, that could not be certified
    obstacle: str = ""  # why the last model that gave no trial gave none
    timed_out: bool = False


class Search:
    def __init__(self, problem: Problem, seed: int = 0, digits: int = 50, prover: Prover | None = None) -> None:
        self.problem, self.seed, self.digits = problem, seed, digits
        self.sampler = Sampler(problem, seed)
        self.certifier = Certifier(problem, self.sampler, prover)
        self.evidence = Evidence()
        self.varies = any(not problem.given.has(name.name) for name in problem.plan.names)
        self._passed: list[Reading] = []
        self._alarms = {Status.FAILS: 0, Status.UNDEFINED: 0}
        self._heavy = self.sampler.heavy_tailed()
        self._deadline, self._settled = inf, False

    @property
    def work(self) -> int:
        return self.sampler.work + self.certifier.work

    def _start(self, seconds: float) -> None:
        self._deadline = process_time() + seconds
        self.sampler.floats.N.deadline = self.sampler.enclosures.N.deadline = self._deadline
        self.certifier.deadline = self._deadline

    def _may_go_on(self, until: float) -> bool:
        is_hopeless = not self.evidence.trials and self.sampler.undecided > _MOST_UNDECIDED
        if self.evidence.counterexample or self.work >= until or is_hopeless:
            return False
        self.evidence.timed_out |= (late := process_time() > self._deadline)
        return not late

    def _note(self, reading: Reading) -> Reading:
        """Counts a trial, or has an apparent failure certified."""
        evidence, status = self.evidence, reading.status
        if status in self._alarms and not (status == Status.UNDEFINED and evidence.undefined):
            self._alarms[status] += 1
            # Certifying is slow, so a stream of false alarms may take only a share of the work.
            if self._alarms[status] < 4 or self.certifier.work < self.sampler.work:
                reading = self._settle(reading)
        if reading.status == Status.HOLDS:
            evidence.trials += 1
            if len(self._passed) < 300:
                self._passed.append(reading)
        elif reading.status == Status.UNDECIDED or not evidence.obstacle:
            evidence.obstacle = reading.why if reading.link is None or reading.why else ""
        return reading

    def _settle(self, reading: Reading) -> Reading:
        evidence = self.evidence
        rounder = rounding.with_equations_kept(self.sampler, reading)
        certain, finding = self.certifier.certify(rounder)
        if rounder is not reading and not (finding and finding.certified):
            certain, finding = self.certifier.certify(reading)
        if finding is not None and finding.certified:
            if finding.undefined is None:
                evidence.counterexample = finding
            else:
                evidence.undefined = evidence.undefined or finding
        elif finding is not None:
            evidence.suspicion = evidence.suspicion or finding
        return certain

    def glance(self, seconds: float) -> Evidence:
        """Just enough trials, in doubles, for a step of a theorem that is expected to be proved."""
        self._start(seconds)
        sampler, evidence = self.sampler, self.evidence
        with sampler.precision():
            if not self.varies:
                self._only_model(certainly=False)
                return evidence
            sampler.thrifty = sampler.floats.thrifty = True
            stocked = islice(shared_models.readings(sampler, self.seed), 2 * ENOUGH)
            while True:
                with sampler.capped(10 * max((reading.work for reading in self._passed), default=sampler.allowance)):
                    reading = next(stocked, None)
                if reading is None:
                    break
                self._note(reading)
                if evidence.trials >= ENOUGH or not (self._may_go_on(inf) and sampler.is_promising(evidence.trials)):
                    break
            while self._may_go_on(
                _PATIENT_WORK if evidence.trials < ENOUGH else _GLANCE_WORK * (not self.problem.probabilistic)
            ):
                if not sampler.is_promising(evidence.trials):
                    break
                self._another()
            sampler.thrifty = sampler.floats.thrifty = False
        return evidence

    def _another(self) -> None:
        self._note(self.sampler.another(self._passed, self.evidence.trials))

    def screen(self, seconds: float, brief: bool = False, patience: float = 1) -> Evidence:
        """Enough trials to call the claim tested, with the tightest of them repeated at full precision.

        A `brief` screen stops at a handful of trials, in doubles alone. `patience` scales the wait for rare trials.
        """
        wanted, least = (6, _SCREEN_WORK // 8) if brief else (ENOUGH + 1, _SCREEN_WORK)
        self._start(seconds)
        sampler, evidence = self.sampler, self.evidence
        with sampler.precision():
            if not self.varies:
                self._only_model()
            while self.varies and self._may_go_on(patience * _PATIENT_WORK if evidence.trials < wanted else least):
                self._another()
                if brief and evidence.trials and self.work > 2 * _SCREEN_WORK:
                    break
                if not evidence.trials and self.work > _SCREEN_WORK and (evidence.undefined or sampler.drawn > 600):
                    break
            if not brief:
                self._compare_precisely(self._passed, ENOUGH + 4, _PRECISE_WORK)
        return evidence

    def confirm(self, seconds: float) -> Evidence:
        """Repeats the few tightest trials of a glance at full precision."""
        self._start(seconds)
        ranked = sorted(self._passed, key=lambda reading: reading.work)
        affordable = [reading for reading in ranked if reading.work < _PRECISE_WORK // 10]
        with self.sampler.precision():
            self._compare_precisely(affordable or ranked[:3], 3, _PRECISE_WORK // 6)
        return self.evidence

    def _only_model(self, certainly: bool = True) -> None:
        """Nothing varies, so the one trial is worth certifying, unless a wide margin in doubles will do."""
        if self._settled:
            return
        self.sampler.allowance, self.evidence.trials, self._passed = _LONE_ALLOWANCE, 0, []
        reading = self.sampler.fresh()
        if not certainly and reading.status == Status.HOLDS and reading.slack > 1e-6:
            self._note(reading)
            return
        self._settled = True
        certain = self._settle(reading)
        if certain.status == Status.HOLDS or (certain.status != Status.REJECTED and reading.status == Status.HOLDS):
            self._note(certain if certain.status == Status.HOLDS else reading)
        self.evidence.obstacle = certain.why or reading.why

    def _compare_precisely(self, passed: list[Reading], most: int, work: int) -> None:
        evidence, ev = self.evidence, self.problem.evaluator(Digits(self.digits))
        ev.N.deadline = self._deadline
        ranked = sorted(passed, key=_slack_of)
        ties = sum(reading.slack < _TIE for reading in ranked)
        if ties < len(ranked):  # a few of the exact ties are enough
            ranked = ranked[: min(ties, 4, most // 3)] + ranked[ties:]
        margins = []
        for reading in ranked[: ENOUGH + 4]:
            if evidence.counterexample or evidence.compared >= most or (evidence.compared and ev.N.work > work):
                break
            precise = self.problem.read(ev, reading.model, 12 * self.sampler.allowance, met=True)
            if precise.status == Status.UNDECIDED and precise.needs_enclosures:
                evidence.compared += self._holds_in_balls(reading.model)
                break
            if precise.status == Status.HOLDS:
                evidence.compared += 1
                margins += [(precise.link, precise.sides, precise.margin)] if precise.sides else []
            elif precise.status in self._alarms:
                self._settle(precise)
            elif ev.N.work > 10 * _PRECISE_WORK:
                break
        evidence.slack = _slack(ev.N, margins)

    def _holds_in_balls(self, model: Model) -> bool:
        """For a limit, which mpmath is not asked for."""
        if self.problem.plan.operators & {"integral", "sup", "inf"} or self.problem.plan.has_series:
            return False  # their enclosures are far wider than the digits
        N = Exact(8 * self.digits, effort=0, sampling=True)
        N.deadline = self._deadline
        with N.precision():
            reading = self.problem.read(self.problem.evaluator(N), model, self.sampler.allowance, met=True)
        return reading.status == Status.HOLDS and not reading.unconfirmed

    def deepen(self, seconds: float, share: float = 1) -> Evidence:
        """Many more models, and local searches that push on the smallest slack."""
        self._start(seconds)
        sampler, rounds = self.sampler, 0
        sampler.allowance *= 3
        with sampler.precision():
            self._heavy_tails(self.work + _HEAVY_WORK)
            self._long_samples(self.work + min(share, 1 / 15) * _DEEP_WORK)
            until = self.work + share * _DEEP_WORK
            while self.varies and self._may_go_on(until):
                rounds += 1
                batch = list(self._batch(until, self.problem.probabilistic and rounds % 3 == 1))
                loose = [reading for reading in batch if _TIE < reading.slack < inf]
                if loose:
                    start = min(loose, key=_slack_of) if rounds % 2 else sampler.random.choice(loose)
                    self._polish(self._climb(start, min(until, self.work + _DEEP_WORK // 15)))
                if rounds >= 60 and not self.problem.probabilistic:
                    break
            if self.problem.probabilistic:
                self._before_jumps(self.work + share * _DEEP_WORK / 4)
        return self.evidence

    def _heavy_tails(self, until: float) -> None:
        while self._may_go_on(until) and (reading := next(self._heavy, None)) is not None:
            if reading.status in self._alarms:
                self._settle(reading)

    def _long_samples(self, until: float) -> None:
        """A wrong rate in a tail bound shows only for several draws, and a free climb would make them fewer."""
        plan, sampler = self.problem.plan, self.sampler
        if not (plan.has_samples and "Pr" in plan.operators):
            return
        while self._may_go_on(until):
            best = self._note(sampler.long())
            if best.status != Status.HOLDS or not _TIE < best.slack < 1:
                continue
            best = self._note(sampler.tightened(best))
            keys = [key for key in best.model.read if key[0] == "scalar" and best.model.kinds[key] == "real"]
            for key in keys * 2:
                if best.status == Status.HOLDS and self._may_go_on(until):
                    best = self._note(sampler.enlarged(best, key))

    def _before_jumps(self, until: float) -> None:
        """A tail is worst just before it jumps, which no climb sees. Under flat laws it jumps at simple fractions."""
        for reading in sorted((each for each in self._passed if _TIE < each.slack < 1), key=_slack_of)[:12]:
            keys = reading.model.read
            flat = reading.model.changed({key: Fraction(1) for key in keys if key[0] == "weight"})
            names = {name.name: name.sort.kind for name in self.problem.claim.free}
            least = {key: Fraction(1) for key in keys if key[0] == "scalar" and names.get(key[1]) == "integer"}
            reals = [key for key in keys if key[0] == "scalar" and names.get(key[1]) == "real"]
            for counts, key, jump in product((least, {}) if least else ({},), reals, _JUMPS):
                if not self._may_go_on(until):
                    return
                self._note(self.sampler.read(flat.changed({**counts, key: jump * Fraction(49, 50)})))

    def _batch(self, until: float, bare: bool) -> Iterator[Reading]:
        sampler, until = self.sampler, min(until, self.work + _DEEP_WORK // 25)
        for count in range(120):
            if not self._may_go_on(until):
                return
            if count % 10 == 9 and not self.problem.plan.slow:
                self._note(sampler.vast())
            reading = sampler.fresh(bare)
            if reading.status == Status.REJECTED and self._passed and count % 2:
                reading = sampler.near(sampler.random.choice(self._passed).model, 2)
            if reading.status == Status.HOLDS and _TIE < reading.slack < 1:
                reading = sampler.tightened(reading)
            # What doubles take for a tie may be a tiny violation, and their integrals may miss a peak.
            doubtful = (reading.slack < _TIE and not self.problem.probabilistic) or count == 0
            if reading.status == Status.HOLDS and doubtful and self.certifier.work < sampler.work:
                self._settle(reading)
            if self._note(reading).status == Status.HOLDS:
                yield reading

    def _climb(self, best: Reading, until: float) -> Reading:
        sampler, stale = self.sampler, 0
        patience = 25 + 4 * min(len(best.model.read), 30)
        for _ in range(8 * patience):
            if stale > patience or best.slack < 10 * _TIE or not self._may_go_on(until):
                break
            reading = sampler.near(best.model, 10 ** sampler.random.uniform(-2.5, 0.7), best.slack)
            stale += 1
            if reading.status in self._alarms:
                stale += 5 * (self._note(reading).status == Status.HOLDS)
            elif reading.status == Status.HOLDS and _TIE < reading.slack <= best.slack:
                best, stale = reading, stale if reading.slack > best.slack * 0.99 else 0
        return best

    def _polish(self, best: Reading) -> None:
        """A strict inequality that is nearly tight may be an equation at a point with a closed form."""
        if best.link is None or best.link.op not in ("lt", "gt", "ne") or best.slack > 1e-2:
            return
        keys = [key for key in best.model.read if key[0] == "scalar" and isinstance(best.model.cells[key], Fraction)]
        if not keys or self.evidence.counterexample:
            return
        last = self.sampler.random.choice(keys)
        cells: dict[Key, Any] = best.model.cells
        rounded: dict[Key, Cell] = {key: random_numbers.decimal(cells[key], 1) for key in keys if key != last}
        model = best.model.changed(rounded)

        def slack_at(x: Fraction) -> float:
            reading = self.sampler.read(model.changed({last: x}))
            return reading.slack if reading.status in (Status.HOLDS, Status.FAILS) else inf

        start = cells[last]
        found = line_search.lowest(slack_at, [start + (abs(start) or 1) * step for step in _NEARBY], whole=False)
        for cell in _closed_forms(float(found[0])) if found and abs(found[0]) < 1e9 else ():
            self._note(self.sampler.read(model.changed({last: cell})))
            if self.evidence.counterexample:
                return


def survives(problem: Problem, seed: int, seconds: float) -> bool:
    """A quick look in doubles, with nothing certified: whether varied models meet the claim and none breaks it."""
    sampler, slacks = Sampler(problem, seed), []
    sampler.floats.N.deadline = sampler.enclosures.N.deadline = deadline = process_time() + seconds
    with sampler.precision():
        while sampler.drawn < (60 if problem.plan.names else 1) and sampler.work < 2 * _SCREEN_WORK:
            reading = sampler.fresh()
            plain = reading.model.style <= random_numbers.MODERATE  # at other scales doubles raise false alarms
            if process_time() > deadline or (plain and reading.status in (Status.FAILS, Status.UNDEFINED)):
                return False
            slacks += [reading.slack] if reading.status == Status.HOLDS else []
    return len(slacks) > sampler.drawn // 6


def _slack_of(reading: Reading) -> float:
    return reading.slack


def _closed_forms(x: float) -> Iterator[Cell]:
    """Simple exact numbers within a thousandth of x."""
    if abs(x) < 1e-4:
        yield random_numbers.ZERO
    if abs(x) <= 1e-9:
        return
    sign = as_term(1 if x > 0 else -1)
    forms: list[tuple[float, Callable[[Fraction], Cell]]] = [
        (x, lambda q: q),
        (x * x, lambda q: node("sqrt", q) if x > 0 else sign * node("sqrt", q)),
        (x / pi, lambda q: PI if q == 1 else q * PI),
        (log(abs(x)), lambda q: node("exp", q) if x > 0 else sign * node("exp", q)),
        (exp(min(x, 50)), lambda q: node("log", q)),
        (x / e, lambda q: q * EULER),
        (x * e, lambda q: q / EULER),
        (x / sqrt(pi), lambda q: q * node("sqrt", PI)),
    ]
    found = [(Fraction(value).limit_denominator(64), value, form) for value, form in forms]
    close = [(q, form) for q, value, form in found if q and abs(q - value) < 2e-4 * abs(value)]
    yield from (form(q) for q, form in sorted(close, key=lambda pair: random_numbers.complexity(pair[0]))[:3])


def _slack(N: Any, margins: list[tuple[Term | None, Any, Any]]) -> str | None:
    """The smallest margin of the inequalities, or else the largest difference of the equations."""
    inequalities = [abs(margin) for link, _, margin in margins if link is not None and link.op != "eq"]
    differences = [abs(left - right) for _, (left, right), _ in margins if not (N.infinite(left) or N.infinite(right))]
    if not inequalities and not differences:
        return None
    value = min(inequalities) if inequalities else max(differences)
    return "oo" if N.infinite(value) else N.context.nstr(value, 3) if value else "0"
