"""Quantifiers and extrema over a set whose elements a model can list, which are then decided exactly."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

from ...language.operators import sets
from ...language.terms import INFINITY, Term
from ..systems.arithmetic import Arithmetic, Truth
from .calculus import indices

Code = Callable[[tuple[Any, ...]], Any]


def _every(holds: Callable[[Any], Truth], points: Any) -> Truth:
    result: Truth = True
    for point in points:
        if (answer := holds(point)) is False:
            return False
        result = result and answer
    return result


def listed(N: Arithmetic, code: Callable[[Term], Code], term: Term, otherwise: Code) -> Code:
    """For a `forall`, `sup` or `inf`. `otherwise` serves where it is over no such set."""
    if (found := sets.quantified(term)) is not None:
        holds, count = map(code, found)
        return lambda bound: _every(holds(bound), indices(N, N.one, count(bound)))
    name = sets.image_read(term.args[0])
    if name is None or term.args[1:] not in ((), (-INFINITY, INFINITY)):
        return otherwise
    image, function = code(name), code(term.args[0])

    def value(bound: tuple[Any, ...]) -> Any:
        places = getattr(image(bound), "places", None)  # at which the function takes all its values
        if places is None:
            return otherwise(bound)
        if term.op == "forall":
            return _every(function(bound), places)
        return reduce(N.max if term.op == "sup" else N.min, map(function(bound), places))

    return value
