"""Rounds a failing model that an equation such as `E[f] = 0` ties together.

Rounding any one cell of it breaks the equation, so another has to be solved for again.
"""

from fractions import Fraction
from itertools import islice

from ..models import random_numbers
from ..models.sampling import Sampler
from ..models.trials import Reading, Status

_WORK = 40_000
_PLAIN_FAILURE = -1e-3  # a slack that rounding errors do not explain


def _length(reading: Reading) -> float:
    cells = (reading.model.cells[key] for key in reading.model.read)
    return sum(random_numbers.complexity(cell) for cell in cells if isinstance(cell, Fraction))


def with_equations_kept(sampler: Sampler, best: Reading) -> Reading:
    if best.status != Status.FAILS or best.slack > _PLAIN_FAILURE:
        return best
    equations = (each for each in sampler.problem.hypotheses if each.op == "eq" and each.args[0].sort.is_numeric)
    if not any(part.op == "E" for equation in equations for part in equation.subterms()):
        return best
    until = sampler.work + _WORK
    for key in list(best.model.read) * 3:
        cell, kind = best.model.cells.get(key), best.model.kinds[key]
        if not isinstance(cell, Fraction) or isinstance(kind, int):
            continue
        for rounder in islice((x for x in random_numbers.rounder(cell) if random_numbers.admits(kind, x)), 12):
            if sampler.work > until:
                return best
            reading = sampler.repaired(sampler.read(best.model.changed({key: rounder})))
            if reading.status == Status.FAILS and reading.slack < _PLAIN_FAILURE and _length(reading) < _length(best):
                best = reading
                break
    return best
