"""Models with a heavy tail, to refute claims about finiteness and decay that hold for every finite law.

Each random variable is a multiple of one Pareto draw, which may have a random sign.
"""

from __future__ import annotations

from fractions import Fraction

from ...language.sorts import REAL
from ..evaluation.continuous_draws import Source, draw
from ..evaluation.values import Atom, Law, Outcome
from ..systems.arithmetic import Arithmetic
from .cells import Cells
from .plans import Plan

INDICES = tuple(map(Fraction, ("2", "1", "3", "4", "3/2", "1/2")))


def is_possible(plan: Plan) -> bool:
    is_free = not (plan.roots or plan.pins or plan.rules or plan.barred or plan.linear)
    return bool(plan.random) and is_free and all(name.sort.result == REAL for name in plan.random)


def base_law(model: Cells, N: Arithmetic) -> Law:
    source = Source("pareto", N.number(INDICES[model.choice(("tail index",), len(INDICES))]))
    signs = (1, -1)[: 1 + model.choice(("two tails",), 2)]
    factors = {name.name: model.cell(("value", name.name, "factor"), "real") for name in model.plan.random}
    atoms = [
        Atom(
            N.number(Fraction(1, len(signs))),
            Outcome((sign,), {name: N.mul(N.number(sign * k), draw(N, source)) for name, k in factors.items()}),
        )
        for sign in signs
    ]
    return Law(atoms, (source,))
