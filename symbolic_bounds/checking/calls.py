"""Checking and evaluating from Python. Each call loads what it needs, so that writing a derivation stays light."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..language.errors import InputError
from ..language.statements import lone_claim
from ..language.terms import Term, TermLike, by_name, is_sympy
from .results import Options, Result, Run

if TYPE_CHECKING:
    from ..language.theorems import Theorem
    from .running.targets import Target


def check(*targets: Target, timeout: float = 10, seed: int = 0, digits: int = 50, cache: bool = True) -> Run:
    """Checks theorems, steps, files, folders or bundled names; with none, all that is bundled."""
    from .running import runner

    return runner.check(targets, Options(timeout, seed, digits), cache=cache)


def _with_signs_stated(statements: list[Any]) -> list[Any]:
    """The statements, and after them what SymPy's symbols assume of their signs."""
    foreign = [statement for statement in statements if is_sympy(statement)]
    if not foreign:
        return statements
    from ..language.sympy_bridge import from_sympy, sympy_hypotheses

    terms = [from_sympy(part, signs_stated=True) if is_sympy(part) else part for part in statements]
    return [*terms, *sympy_hypotheses(*foreign)]


def prove(claim: Any, given: Iterable[Any] = (), *, timeout: float = 10, seed: int = 0, digits: int = 50) -> Result:
    """Checks one claim. It and its hypotheses are all plain notation, or all terms or SymPy expressions."""
    from ..readers.plain import read_claim

    hypotheses: list[Any] = [given] if isinstance(given, str | Term) or is_sympy(given) else list(given)
    if any(isinstance(hypothesis, str) != isinstance(claim, str) for hypothesis in hypotheses):
        raise InputError("give the claim and its hypotheses all as text, or all as terms")
    if isinstance(claim, str):
        step = read_claim(claim, hypotheses)
    else:
        claim, *terms = _with_signs_stated([claim, *hypotheses])
        step = lone_claim("claim", terms, claim)
    return check(step, timeout=timeout, seed=seed, digits=digits).results[0]


def parse(text: str, given: Iterable[str] = ()) -> Term:
    """Reads plain notation. `given` holds declarations, such as `random(X)`."""
    from ..readers.plain import read_term

    return read_term(text, [given] if isinstance(given, str) else list(given))


def load(name: str | os.PathLike[str]) -> Theorem:
    """A theorem by its bundled id, or by `file.py::id`."""
    from .running import targets

    return targets.load(name)


def evaluate(term: TermLike, values: Mapping[Any, Any] | None = None, digits: int = 50) -> Any:
    """A term's value as an mpmath number, or a statement's truth, at values given by name."""
    from ..numerics import evaluate as numerics

    return numerics.evaluate(term, by_name(values), digits)
