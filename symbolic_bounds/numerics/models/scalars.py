"""Draws one number so that its hypotheses hold: on, near, between and beyond their boundaries."""

from __future__ import annotations

from fractions import Fraction

from ...language.sorts import INTEGER, VALUE
from ...language.terms import INFINITY, ONE, Term
from ..evaluation.calculus import NeedsEnclosures
from ..evaluation.evaluator import Evaluator
from ..evaluation.values import Law
from ..systems.arithmetic import Undecided, Undefined
from . import random_numbers
from .cells import Cell, Cells

_TRIES = 14
Mark = tuple[Fraction, "Cell"]  # about where it is, and exactly what it is


class Unsatisfied(Undecided):
    """No value met a name's hypotheses."""


def _located(model: Cells, ev: Evaluator, terms: list[Term]) -> list[Mark]:
    found: list[Mark] = []
    for term in terms:
        try:
            value = ev.value(term)
            if isinstance(value, Law):
                value = model.random.choice(value.finite_atoms()).point
            if term.op == "num":
                found.append((term.data, term.data))
            elif not ev.N.infinite(value):
                place = random_numbers.decimal(ev.N.fraction(ev.N.plain(value)), 13)
                found.append((place, term if term.sort.is_numeric else place))
        except NeedsEnclosures:
            raise
        except (Undefined, Undecided):
            continue
    return found


def _beside(model: Cells, place: Fraction) -> Fraction:
    random, style = model.random, model.style
    step = random_numbers.size(random, style)
    if style == random_numbers.VAST:
        return place + random.choice((1, -1)) * step
    if place and (random.random() < 0.5 or step < abs(place) / 10**8):
        step = random_numbers.decimal(max(step, Fraction(1, 10**8)) * abs(place), 2)
    rising = random.choice((True, False))
    if not place:
        return random_numbers.decimal(step if rising else -step, 5)
    moved = place + step if rising else place - step
    return (
        random_numbers.decimal(place, 10) + moved - place
        if abs(place) > 1000 * step
        else random_numbers.decimal(moved, 5)
    )


def _candidate(model: Cells, name: Term, marks: list[Mark], hints: list[Mark]) -> Mark:
    random, style, roll = model.random, model.style, model.random.random()
    if name.sort == INTEGER and model.plan.has_sequences and roll < 0.95:
        small: tuple[int, ...] = (1, 1, 2, 2, 2, 3, 3, 0) if model.plan.has_samples else (0, 1, 1, 2, 2, 3, 3, 4, 5, -1)
        small = (1, 1, 2) if style == random_numbers.BARE else small
        return (
            value := random_numbers.whole(random.choice(small) + (style >= random_numbers.WIDE and roll < 0.2))
        ), value
    if roll < 0.15 and hints:
        place, exact = random.choice(hints)
        if roll < 0.1:
            return place, exact
        value = _beside(model, place)
    elif roll < 0.27 and marks:
        return random.choice(marks)
    elif roll < 0.6 and len(marks) > 1:
        (low, _), (high, _) = random.sample(marks, 2)
        value = low + (high - low) * random_numbers.share(random, style)
    elif roll < 0.75 and marks:
        value = _beside(model, random.choice(marks)[0])
    elif roll > 0.95 and model.plan.constants:
        value = random.choice(model.plan.constants) * random.choice((1, 1, -1))
    else:
        value = random_numbers.draw(random, style, "real")
    return value, value


def draw_scalar(model: Cells, ev: Evaluator, name: Term) -> Cell:
    scalar, random = model.plan.scalars[name], model.random

    def fits(cell: Cell) -> bool:
        try:
            value = model.number(ev, cell)
            return all(ev.value(condition, value) is not False for condition in scalar.conditions)
        except Undefined:
            return not scalar.conditions
        except NeedsEnclosures:
            raise
        except Undecided:
            return True

    if name.sort == VALUE and not scalar.roots and random.random() < 0.3:
        for special in (random.choice((INFINITY, -INFINITY, ONE / 0)), INFINITY, -INFINITY):
            if fits(special):
                return special
    marks, hints = _located(model, ev, scalar.marks), _located(model, ev, scalar.hints[:8] * (random.random() < 0.7))
    at_atom = scalar.atoms and not scalar.roots and random.random() < 0.5
    roots = _located(model, ev, [random.choice(scalar.atoms)] if at_atom else scalar.roots)
    if scalar.roots and not roots and name.sort == VALUE and fits(scalar.roots[0]):
        return scalar.roots[0]  # an infinity
    for attempt in range(_TRIES):
        place, cell = random.choice(roots) if roots and attempt < 3 else _candidate(model, name, marks, hints)
        if name.sort == INTEGER:
            cell = random_numbers.whole(round(place) + (attempt % 3 == 2))
        if fits(cell):
            return cell
    raise Unsatisfied(f"no value was found for {name.name}")
