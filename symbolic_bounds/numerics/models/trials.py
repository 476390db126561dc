"""One trial: evaluates the hypotheses and then the claim, in one model and one number system."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache, partial
from math import inf
from typing import Any

from ...language.binding import open_binder
from ...language.linear.sequences import is_gaussian_vector
from ...language.signatures import COMPARISONS, NAMED_LAWS
from ...language.sorts import REAL
from ...language.terms import Term, conjuncts
from ..evaluation.calculus import NeedsEnclosures
from ..evaluation.evaluator import Evaluator, mentions_probability
from ..systems.arithmetic import Arithmetic, Exhausted, Lifted, Number, Truth, Undecided, Undefined
from ..systems.generic import Unknown
from . import finite_sets
from .linear.places import is_linear
from .linear.planning import LinearPlan
from .model import Model
from .plans import Plan
from .scalars import Unsatisfied
from .user_values import Given

Met = bool | frozenset[Term]
_COSTLY = ("forall", "subgaussian", "convex", "concave", "increasing", "continuous")
_PLANE_WORK = 3000


def _states_a_law(claim: Term) -> bool:
    if claim.op != "eq":
        return is_gaussian_vector(claim)
    law = claim.args[1]
    return (law.args[0] if law.op == "power_law" else law).op in NAMED_LAWS


class Status(Enum):
    REJECTED = auto()  # a hypothesis is false
    HOLDS = auto()
    FAILS = auto()
    UNDEFINED = auto()
    UNDECIDED = auto()


@dataclass
class Reading:
    model: Model
    status: Status = Status.UNDECIDED
    link: Term | None = None  # the false hypothesis, or the part of the claim that decides
    sides: tuple[Number, Number] | None = None
    slack: float = inf  # the margin over the size of the sides; negative for a violation
    margin: Number = None
    culprit: Term | None = None  # the undefined subterm
    why: str = ""
    unconfirmed: list[Term] = field(default_factory=list)  # hypotheses that were neither true nor false
    needs_enclosures: bool = False
    exhausted: bool = False
    work: int = 0  # what it cost
    close: bool = False  # the sides have narrow enclosures that overlap


class Problem:
    """Hypotheses and a claim. With `opened`, the claim's outer quantifiers and premises join the hypotheses."""

    def __init__(
        self,
        hypotheses: Sequence[Term],
        claim: Term,
        given: Mapping[str, Any] | None = None,
        opened: bool = True,
        probabilistic: bool | None = None,
    ) -> None:
        parts = [part for hypothesis in hypotheses for part in conjuncts(hypothesis)]
        self.premises, written = 0, claim
        while claim.op == "named" or (opened and claim.op in ("forall", "implies")):
            if (over := finite_sets.opened(claim, [name for part in parts for name in part.free])) is not None:
                parts, claim = [*parts, over.inside], over.body
                continue
            if claim.op == "implies":
                parts += conjuncts(claim.args[0])
                self.premises += 1
            if claim.op == "forall":
                claim = open_binder(claim.args[0], [name for part in parts for name in part.free])[1]
            else:
                claim = claim.args[1 if claim.op == "implies" else 0]
        self.claim, self.links = claim, list(conjuncts(claim))
        self.hypotheses = sorted(dict.fromkeys(parts), key=_cost)
        self.costly = [hypothesis for hypothesis in self.hypotheses if _cost(hypothesis)[0]]
        self._cheap = self.hypotheses[: len(self.hypotheses) - len(self.costly)]
        self.probabilistic = mentions_probability(*parts, claim) if probabilistic is None else probabilistic
        names = claim.free.union(*(part.free for part in parts))
        self.given = Given(given or {}, names)
        fixed = frozenset(name.name for name in names if self.given.has(name.name))
        linear = (
            LinearPlan if any(is_linear(each.sort) for term in (*parts, claim) for each in term.subterms()) else None
        )
        self.plan = Plan(parts, claim, fixed, linear)
        self.plans = [self.plan]
        if linear and self.plan.linear.has_lone_bounds:
            self.plans.append(Plan(parts, claim, fixed, partial(LinearPlan, loose=True)))
        if any(map(_has_cases, parts)):  # chance would not meet an equation in one of the cases
            cases = ([h for part in parts for h in (part, *_case(part, k))] for k in range(2))
            self.plans += [Plan(hypotheses, claim, fixed, linear) for hypotheses in cases]
        if stated := list(filter(_states_a_law, [written] if is_gaussian_vector(written) else self.links)):
            self.plans.append(Plan([*parts, *stated], claim, fixed, linear))  # the hypotheses may admit no other law
        self.size = sum(bool(part.args) for term in (*parts, claim) for part in term.subterms()) + 12 * len(names) + 20

    def evaluator(self, N: Arithmetic) -> Evaluator:
        return Evaluator(N, self.given, self.probabilistic)

    def read(self, ev: Evaluator, model: Model, allowance: float = inf, bar: float = inf, met: Met = False) -> Reading:
        """A model whose slack is above `bar` is rejected before its costly hypotheses are looked at.

        `met` says that those were accepted in another system, which is enough for a trial. It may also list the
        hypotheses that were.
        """
        reading, N = Reading(model), ev.N
        ev.enter(model)
        started = N.work
        N.work += self.size
        N.allowance = N.work + allowance
        try:
            for name in model.plan.scalars:
                try:
                    ev.value(name)
                except Undefined:
                    continue
            unmet = self._cheap if met is True else [h for h in self.hypotheses if not met or h not in met]
            for position, hypothesis in enumerate(unmet):
                if bar < inf and position == len(self._cheap):
                    self._read_claim(ev, early := Reading(model))
                    if early.slack > bar:
                        return Reading(model, Status.REJECTED)
                is_capped = not N.sampling and _is_twofold(hypothesis)
                checked = model.plan.linear.obligations.get(hypothesis, hypothesis) if model.plan.linear else hypothesis
                truth = (_brief_truth if is_capped else _truth)(ev, checked, reading)
                if truth is False:
                    reading.status, reading.link = Status.REJECTED, hypothesis
                    return reading
                if truth is None:
                    reading.unconfirmed.append(hypothesis)
                    if not N.exact:
                        return reading
            self._read_claim(ev, reading)
        except Unsatisfied as error:
            reading.status, reading.why = Status.REJECTED, str(error)
        except (Undecided, Exhausted, OverflowError, ZeroDivisionError) as error:
            reading.status, reading.why = Status.UNDECIDED, str(error) or "the evaluation takes too long"
            reading.needs_enclosures |= isinstance(error, NeedsEnclosures)
            reading.exhausted = isinstance(error, Exhausted)
        finally:
            N.allowance, reading.work = inf, N.work - started
        return reading

    def _read_claim(self, ev: Evaluator, whole: Reading) -> None:
        """The worst link decides: a failure, then an undefined side, then an undecided one, then the least slack."""
        readings = [_read_link(ev, link, Reading(whole.model, link=link)) for link in self.links]
        worst = min(readings, key=_badness) if readings else Reading(whole.model, Status.HOLDS)
        vars(whole).update(vars(worst), unconfirmed=whole.unconfirmed)


def _badness(reading: Reading) -> tuple[int, float]:
    return (Status.FAILS, Status.UNDEFINED, Status.UNDECIDED, Status.HOLDS).index(reading.status), reading.slack


def _has_cases(hypothesis: Term) -> bool:
    return hypothesis.op == "or" and any(part.op == "eq" for part in hypothesis.subterms())


def _case(hypothesis: Term, k: int) -> list[Term]:
    return list(conjuncts(hypothesis.args[-k])) if _has_cases(hypothesis) else []


@lru_cache(maxsize=1024)
def _cost(statement: Term) -> tuple[int, bool]:
    parts = list(statement.subterms())
    return sum(part.op in _COSTLY and not finite_sets.is_finite_quantifier(part) for part in parts), any(
        part.op == "lam" for part in parts
    )


def _truth(ev: Evaluator, statement: Term, reading: Reading) -> Truth:
    try:
        return ev.value(statement)
    except Undecided as error:
        reading.why, reading.needs_enclosures = str(error), isinstance(error, NeedsEnclosures)
        return None


@lru_cache(maxsize=1024)
def _is_twofold(statement: Term) -> bool:
    """Whether a statement about all reals stands inside another, and no law is involved."""

    def quantified(term: Term) -> list[Term]:
        return [part.args[0] for part in term.subterms() if part.op == "forall" and part.args[0].sort.domain == REAL]

    return any(map(quantified, quantified(statement))) and not mentions_probability(statement)


def _brief_truth(ev: Evaluator, statement: Term, reading: Reading) -> Truth:
    """Panels seldom cover a plane, so the statement is soon left to the kernel."""
    N = ev.N
    allowance, N.allowance = N.allowance, min(N.allowance, N.work + _PLANE_WORK)
    try:
        return _truth(ev, statement, reading)
    except Exhausted:
        return None
    finally:
        N.allowance = allowance


def _read_link(ev: Evaluator, link: Term, reading: Reading) -> Reading:
    ev.undefined = None
    if link.op in COMPARISONS and link.args[0].sort.is_numeric:
        truth = _compare(ev, link, reading)
    elif (truth := _truth(ev, link, reading)) is False and ev.undefined is not None:
        # Only an undefined side at the point of failure makes a gap, and other points may have come before it.
        reading.culprit, reading.why = ev.undefined.term, str(ev.undefined)
        reading.status = Status.UNDEFINED
    if reading.status != Status.UNDEFINED:
        reading.status = Status.UNDECIDED if truth is None else Status.HOLDS if truth else Status.FAILS
    if reading.sides is None and truth is False:
        reading.slack = -1
    return reading


@lru_cache(maxsize=1024)
def _in_order(link: Term) -> list[Term]:
    """Of two sides with expectations the simpler goes first: it may be undefined, and the other out of reach."""
    counts = {side: sum(part.op == "E" for part in side.subterms()) for side in link.args}
    return sorted(link.args, key=lambda side: counts[side] if all(counts.values()) else 0)


def _compare(ev: Evaluator, link: Term, reading: Reading) -> Truth:
    N, sides = ev.N, {}
    for side in _in_order(link):
        try:
            sides[side] = ev.value(side)
        except Undefined as error:
            culprit = side if error.term is None or error.term.loose else error.term
            reading.status, reading.culprit, reading.why = Status.UNDEFINED, culprit, str(error)
            return False
        except Undecided as error:
            reading.why, reading.needs_enclosures = str(error), isinstance(error, NeedsEnclosures)
    if not all(side in sides and not isinstance(sides[side], Unknown) for side in link.args):
        return None
    left, right = reading.sides = sides[link.args[0]], sides[link.args[1]]
    truth = N.compare(link.op, left, right)
    if N.order(left, right) == (0, 0):
        reading.margin, reading.slack = N.zero, 0
    elif N.infinite(left) or N.infinite(right):
        reading.margin, reading.slack = (inf, 1) if truth else (-inf, -1)
    else:
        gap = N.sub(left, right) if link.op in ("ge", "gt") else N.sub(right, left)
        reading.margin, size = gap, N.add(N.abs(left), N.abs(right))
        slack = float(_middle(gap) / _middle(size)) if _middle(size) != 0 else 0.0
        reading.slack = -abs(slack) if link.op == "eq" else abs(slack) if link.op == "ne" else slack
        reading.close = truth is None and _is_narrow(gap, size)
        if reading.close and N.sampling:
            reading.margin, reading.slack, truth = N.zero, 0, link.op in ("eq", "le", "ge")
    return truth


def _middle(x: Number) -> Number:
    if isinstance(x, Lifted) or type(x).__name__ in ("arb", "fmpq"):
        from ..systems.exact import ball

        return ball(x).mid()
    return x


def _is_narrow(gap: Number, size: Number) -> bool:
    from ..systems.exact import ball

    return bool(ball(gap).rad() < _middle(size) / 20 + 1e-9)
