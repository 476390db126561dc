"""The elements of a model's sets. One that may be infinite has a few elements too."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from ...language.operators import sets
from ...language.sorts import INTEGER, Sort
from ...language.terms import Term
from ..evaluation.evaluator import Evaluator
from ..evaluation.values import Entries, index_of
from ..systems.arithmetic import Number, Undecided
from . import random_numbers
from .cells import Cells, Key

_LARGEST = 40
Drawing = Callable[[Evaluator, Sort, Key], Any]


def _unlike(model: Cells, earlier: list[Fraction]) -> Fraction:
    draws = (random_numbers.draw(model.random, min(model.style, random_numbers.MODERATE), "real") for _ in range(4))
    return next((x for x in draws if x not in earlier), max(earlier, default=Fraction(0)) + 1)


def _drawn(model: Cells, ev: Evaluator, name: Term, count: int, draw: Drawing) -> list[Any]:
    sort = name.sort.result
    if sort.kind == "space":
        points = ev.points(sort)
        first = model.choice(("first element", name.name), len(points), (0, 0, 0, 1))
        return [points[(first + k) % len(points)] for k in range(count)]
    if not sort.is_numeric:
        return [draw(ev, sort, (name.name, k)) for k in range(count)]
    if sort == INTEGER or not model.choice(("scattered", name.name), 2, (0, 0, 1)):
        first = (0, 1, -1, -2)[model.choice(("first element", name.name), 4, (0, 0, 0, 1, 1, 2, 3))]
        return [ev.N.number(first + k) for k in range(count)]
    cells: list[Fraction] = []
    for k in range(count):
        cells.append(model.cell(("value", name.name, k), "real", partial(_unlike, model, cells)))
    return list(map(ev.N.number, cells))


def listing(model: Cells, ev: Evaluator, name: Term, draw: Drawing) -> Any:
    """The function that stands for a set. `draw` gives a point of any space."""
    N = ev.N
    if not sets.is_any_set(name):
        count = N.integer(ev.value(model.plan.sets[name]))
        if count is None or count > _LARGEST:
            raise Undecided("a set is too large")
        items = tuple(_drawn(model, ev, name, max(count, 1), draw))
        return Entries(N, items, items[0])
    items = tuple(_drawn(model, ev, name, 1 + model.choice(("size", name.name), 4, (0, 1, 1, 2)), draw))

    def image(t: Number) -> Any:
        return items[index_of(N, N.primitive_of("floor", t), 0, len(items) - 1)]

    image.places = [N.number(k) for k in range(len(items))]  # type: ignore[attr-defined]
    return image


def elements(ev: Evaluator, name: Term) -> list[Any]:
    listed = ev.value(name)
    if not sets.is_any_set(name):
        return [listed(ev.N.number(k + 1)) for k in range(ev.N.integer(ev.value(sets.size(name))) or 0)]
    return list(map(listed, getattr(listed, "places", ())))


def numbers(model: Cells, ev: Evaluator) -> list[Number]:
    """The elements of all the sets of numbers, on which a function may be given by a table."""
    if "elements" not in ev.memo:
        ev.memo["elements"] = [x for name in model.plan.sets if name.sort.result.is_numeric for x in elements(ev, name)]
    return ev.memo["elements"]
