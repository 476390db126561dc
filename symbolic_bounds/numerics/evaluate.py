"""The value of a term at values that the user gives."""

from collections.abc import Mapping
from typing import Any

from ..language.errors import InputError
from ..language.sorts import PROPOSITION
from ..language.terms import OMEGA, Term, TermLike, as_term
from .arithmetic import Arithmetic, Undecided, Undefined
from .calculus import NeedsEnclosures
from .evaluator import Evaluator, mentions_probability
from .exact import Exact, ball
from .given import Given
from .rounded import Digits


def evaluate(term: TermLike, values: Mapping[str, Any] | None = None, digits: int = 50) -> Any:
    """An mpmath number, or the truth of a statement. docs/numerics.md lists the forms that a value can take.

    Raises InputError when a value is missing or malformed, or when the term has no value there.
    """
    term = as_term(term)
    if OMEGA in term.free or not (term.sort.is_numeric or term.sort == PROPOSITION):
        raise InputError("only a number or a statement can be evaluated: take an expectation or a probability of it")
    if digits < 1:
        raise InputError("digits must be positive")
    world = Given(values or {}, term.free)
    try:
        try:
            return _in(Digits(max(digits, 20)), term, world)
        except NeedsEnclosures:
            exact = Exact(4 * digits + 64, effort=2, sampling=True)
            with exact.precision():
                return _in(exact, term, world)
    except Undefined as error:
        culprit = term if error.term is None or error.term.loose else error.term
        raise InputError(f"{culprit!r} is undefined at these values: {error}") from None
    except Undecided as error:
        raise InputError(f"{term!r} could not be evaluated: {error}") from None


def _in(N: Arithmetic, term: Term, world: Given) -> Any:
    import mpmath

    value = Evaluator(N, world, mentions_probability(term)).value(term)
    if value is None:
        raise Undecided("its sides are too close to compare")
    if isinstance(value, bool):
        return value
    if N.infinite(value):
        return mpmath.mpf(value)
    if not N.exact:
        return mpmath.mp.make_mpf(value._mpf_)
    enclosure = ball(value)
    if not (enclosure.rad() < 1e-30 or enclosure.rad() < abs(enclosure) / 10**6):
        raise Undecided(f"it is only known to be {enclosure.str(8)}")
    return mpmath.mp.make_mpf(enclosure.mid()._mpf_)
