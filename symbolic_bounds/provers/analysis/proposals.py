"""Asks SymPy for an antiderivative or an antidifference that our own rules miss. The kernel checks each answer.

Our rules come first: they take milliseconds where SymPy's import takes half a second, and within its bound SymPy
misses integrands as common as sin(x)**3 and 1/(1 + exp(x)).
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import FrameType
from typing import Any

from ...language.binding import replace, substitute
from ...language.definitions import expand
from ...language.errors import InputError
from ...language.terms import Term, variable
from ..core.building import surface
from .antiderivatives import Calculus
from .limits import is_elementary

MAX_CALLS = 1_500_000
_WORK = 300  # for each question, so that a remembered answer costs the search as much as a new one


class _TooLong(BaseException):
    """Not an Exception, which SymPy would swallow."""


@contextmanager
def _at_most(calls: int) -> Iterator[None]:
    """SymPy has no time limit of its own, so its calls and returns are counted.

    Imports are not, since only the first question of a process makes them.
    """
    before, importing = sys.getprofile(), 0

    def watch(frame: FrameType, event: str, _: Any) -> None:
        nonlocal calls, importing
        if frame.f_code.co_name == "_find_and_load":
            importing += (event == "call") - (event == "return")
        elif not importing and (calls := calls - 1) < 0:
            raise _TooLong

    sys.setprofile(watch)
    try:
        yield
    except _TooLong:
        pass
    finally:
        sys.setprofile(before)


def _antiderivative(body: Any, x: Any) -> Any:
    import sympy
    from sympy.integrals import manualintegrate as manual

    # An attempt that was cut short leaves its integrands marked as hopeless.
    manual._integral_cache.clear()
    manual._parts_u_cache.clear()
    found = sympy.integrate(body, x) if body.is_rational_function(x) else manual.manualintegrate(body, x)
    generic = found.replace(sympy.Piecewise, lambda *cases: cases[0][0])
    return generic.replace(sympy.asin, lambda u: sympy.atan(u / sympy.sqrt(1 - u**2)))


def _antidifference(body: Any, k: Any) -> Any:
    from sympy.concrete.gosper import gosper_term

    ratio = gosper_term(body, k)
    return None if ratio is None else ratio.factor() * body


@lru_cache(maxsize=256)
def _answer(question: Callable[[Any, Any], Any], body: Term, x: Term, positive: frozenset[Term]) -> Term | None:
    import sympy

    from ...language.sympy_bridge import from_sympy, to_sympy

    # What SymPy remembers, and the order in which it guesses signs, must not depend on earlier questions.
    sympy.core.cache.clear_cache()
    sympy.core.random.seed(0)
    signed = {to_sympy(name): sympy.Symbol(name.name, positive=True) for name in positive}
    found = None
    try:
        with _at_most(MAX_CALLS):
            found = question(to_sympy(body).xreplace(signed), to_sympy(x).xreplace(signed))
        return None if found is None else from_sympy(found.xreplace({new: old for old, new in signed.items()}))
    except (InputError, ArithmeticError, NotImplementedError, ValueError, TypeError, sympy.PolynomialError):
        return None


def _ask(question: Callable[[Any, Any], Any], calculus: Calculus, body: Term) -> Term | None:
    names = {name: variable(f"v{k}") for k, name in enumerate(sorted(body.free, key=lambda name: name.name))}
    if calculus.x not in names or not all(name.sort.is_numeric for name in names):
        return None
    calculus.context.budget.spend(_WORK)
    positive = frozenset(new for old, new in names.items() if calculus.context.by_sign(old > 0))
    found = _answer(question, substitute(body, names), names[calculus.x], positive)
    if found is None or not found.free <= set(names.values()):
        return None
    found = expand(substitute(found, {new: old for old, new in names.items()}))
    return found if is_elementary(found, calculus.x) else None


def sympy_antiderivative(calculus: Calculus, body: Term) -> Term | None:
    if (found := _ask(_antiderivative, calculus, body)) is None:
        return None
    logs = [part for part in surface(found) if part.op == "log" and calculus.x in part.free]  # SymPy's are complex
    return expand(replace(found, {log: calculus.log_size(log.args[0]) for log in logs}))


def sympy_antidifference(calculus: Calculus, body: Term) -> Term | None:
    """By Gosper's algorithm."""
    return _ask(_antidifference, calculus, body)
