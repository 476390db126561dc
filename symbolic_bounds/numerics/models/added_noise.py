"""Gives densities to the random variables of a model, for claims about differential entropy.

A blurred variable is normal noise of its own, plus multiples of earlier variables, and sometimes its finite value.
"""

from __future__ import annotations

from typing import Any

from ...language.terms import Term
from ..evaluation.continuous_draws import Polynomial, Source, draw
from ..evaluation.evaluator import Evaluator
from ..evaluation.values import Atom, Entries, Law, Outcome, leaves
from ..systems.arithmetic import Number
from .cells import Cells


def is_blurred(model: Cells, name: Term) -> bool:
    if name not in model.plan.continuous:
        return False
    return bool(model.choice(("blurred", name.name), 2, (0, 1) if model.plan.roots else (0, 1, 1, 1, 1, 1)))


def with_noise(model: Cells, ev: Evaluator, name: Term, outcome: Outcome, value: Any) -> Any:
    """A blurred variable at an outcome, where its finite value is `value`."""
    N, noise = ev.N, outcome.values[name.name]
    if model.choice(("mixed", name.name), 2, (0, 0, 1)):
        finite = value.items if isinstance(value, Entries) else (value,)
        noise = tuple(map(N.add, finite, noise))
    return Entries(N, noise, N.zero) if isinstance(value, Entries) else noise[0]


def blurred(model: Cells, ev: Evaluator, law: Law, lengths: dict[Term, int]) -> Law:
    """The law with the noise of each blurred variable, as a tuple with an item for each of its entries."""
    N, plan = ev.N, model.plan
    names = list(lengths)
    sources = {name: [Source("normal") for _ in range(lengths[name])] for name in names}
    stated = [name for root in plan.roots for name in root.names]

    def entry(name: Term, k: int, parents: list[tuple[Any, Number]]) -> Number:
        is_iid = name in plan.families
        total = N.mul(
            N.number(model.cell(("value", name.name, "spread", 0 if is_iid else k), "positive")),
            draw(N, sources[name][k]),
        )
        for key, parent in [] if is_iid else parents:
            if model.choice(("follows", name.name, k, key), 2):
                total = N.add(total, N.mul(N.number(model.cell(("value", name.name, k, key), "real")), parent))
        return total

    def noisy(outcome: Outcome) -> Outcome:
        values = dict(outcome.values)
        for position, name in enumerate(names):
            earlier = [other.name for other in (*stated, *names[:position]) if (name, other) not in plan.barred]
            parts = [((other, j), x) for other in earlier for j, x in enumerate(leaves(values[other]))]
            parents, own = [(key, x) for key, x in parts if isinstance(x, Polynomial)], list[Number]()
            for k in range(lengths[name]):
                own.append(entry(name, k, [*parents, *(((name.name, j), x) for j, x in enumerate(own))]))
            values[name.name] = tuple(own)
        return Outcome(outcome.label, values)

    atoms = [Atom(weight, noisy(point)) for weight, point in law.atoms]
    return Law(atoms, (*law.sources, *(source for name in names for source in sources[name])))
