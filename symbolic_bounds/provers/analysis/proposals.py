"""Asks SymPy for an antiderivative that the table lacks. The kernel checks it like any other guess."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from ...language.binding import substitute
from ...language.definitions import expand
from ...language.errors import InputError
from ...language.terms import Term, variable
from ..core.context import Context
from .limits import is_elementary

MAX_CALLS = 1_500_000
_CALLS_PER_WORK = 2000


class _TooLong(BaseException):
    """Not an Exception, which SymPy would swallow."""


@contextmanager
def _at_most(calls: int) -> Iterator[count[int]]:
    """SymPy has no time limit of its own, so its function calls are counted."""
    made, before = count(), sys.getprofile()

    def watch(*_: Any) -> None:
        if next(made) > calls:
            raise _TooLong

    sys.setprofile(watch)
    try:
        yield made
    except _TooLong:
        pass
    finally:
        sys.setprofile(before)


def sympy_antiderivative(context: Context, x: Term, body: Term) -> Term | None:
    import sympy
    from sympy.integrals.manualintegrate import manualintegrate

    from ...language.sympy_bridge import from_sympy, to_sympy

    names = {name: variable(f"v{k}") for k, name in enumerate(sorted(body.free, key=lambda name: name.name))}
    if x not in names or not all(name.sort.is_numeric for name in names):
        return None
    found = None
    try:
        plain = to_sympy(substitute(body, names))
        signed = {
            to_sympy(new): sympy.Symbol(new.name, positive=True)
            for old, new in names.items()
            if context.by_sign(old > 0)
        }
        integrand, point = plain.xreplace(signed), to_sympy(names[x]).xreplace(signed)
        with _at_most(MAX_CALLS) as made:
            rational = integrand.is_rational_function(point)
            found = sympy.integrate(integrand, point) if rational else manualintegrate(integrand, point)
        context.budget.spend(next(made) / _CALLS_PER_WORK)
        if found is None or found.has(sympy.Integral, sympy.I):
            return None
        primitive = from_sympy(found.xreplace({new: old for old, new in signed.items()}))
    except (InputError, ArithmeticError, NotImplementedError, ValueError, TypeError, sympy.PolynomialError):
        return None
    primitive = expand(substitute(primitive, {new: old for old, new in names.items()}))
    return primitive if primitive.free <= body.free and is_elementary(primitive, x) else None
