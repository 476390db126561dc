"""The value of a term at values that the user gives."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..language.errors import InputError
from ..language.sorts import PROPOSITION, UNIT
from ..language.terms import OMEGA, Term, TermLike, as_term
from .evaluation.calculus import NeedsEnclosures
from .evaluation.evaluator import Evaluator, mentions_probability
from .evaluation.named_laws import FAMILIES
from .models.user_values import Given
from .systems.arithmetic import Undecided, Undefined
from .systems.exact import Exact, ball
from .systems.rounded import Digits

_APPROXIMATED = {"integral", "sup", "inf", "legendre", "legendre_inverse", "forall", "subgaussian", "multinormal"}
_APPROXIMATED |= {*FAMILIES, "convex", "concave", "increasing", "continuous"}
_FEWEST_DIGITS = 6  # of a slowly converging series


def evaluate(term: TermLike, values: Mapping[str, Any] | None = None, digits: int = 50) -> Any:
    """An mpmath number, a list or rows of them, or a statement's truth. docs/numerics.md lists the forms of values.

    Raises InputError when a value is missing or malformed, or when the term has no value there.
    """
    term = as_term(term)
    if term.sort.is_matrix and OMEGA not in term.free:
        return _entries(term, values or {}, digits)
    if OMEGA in term.free or not (term.sort.is_numeric or term.sort == PROPOSITION):
        raise InputError("only a number or a statement can be evaluated: take an expectation or a probability of it")
    if digits < 1:
        raise InputError("digits must be positive")
    world = Given(values or {}, term.free)
    try:
        if not any(
            part.op in _APPROXIMATED or (part.op == "sum" and part.args[2].op == "oo") for part in term.subterms()
        ):
            # Balls show when cancellation has eaten the digits, as with an order next to 1.
            for factor in (1, 4, 16):
                with suppress(Undecided):
                    return _enclosed(term, world, factor * (4 * digits + 64), digits, zero=factor == 16)
        try:
            return _result(Evaluator(Digits(max(digits, 20)), world, mentions_probability(term)).value(term))
        except NeedsEnclosures:
            return _enclosed(term, world, 4 * digits + 64, _FEWEST_DIGITS, zero=True)
    except Undefined as error:
        culprit = term if error.term is None or error.term.loose else error.term
        raise InputError(f"{culprit!r} is undefined at these values: {error}") from None
    except Undecided as error:
        raise InputError(f"{term!r} could not be evaluated: {error}") from None


def _entries(term: Term, values: Mapping[str, Any], digits: int) -> list[Any]:
    world, (rows, columns) = Given(values, term.free), term.sort.parts
    height, width = map(Evaluator(Digits(20), world).size, (rows, columns))
    if UNIT in (rows, columns):
        return [evaluate(term[k + 1], values, digits) for k in range(height * width)]
    return [[evaluate(term[i + 1, j + 1], values, digits) for j in range(width)] for i in range(height)]


def _enclosed(term: Term, world: Given, bits: int, digits: int, zero: bool) -> Any:
    """With `zero`, what cannot be told from 0 is 0."""
    N = Exact(bits, effort=2, sampling=zero)
    with N.precision():
        value = Evaluator(N, world, mentions_probability(term)).value(term)
        if value is None or isinstance(value, bool | float):
            return _result(value)
        enclosure = ball(value)
        if N.signs(enclosure) == (0, 0):
            return _result(0.0)
        if enclosure.rel_accuracy_bits() < 3.33 * digits:
            raise Undecided(f"it is only known to be {enclosure.str(8)}")
        return _result(enclosure.mid())


def _result(value: Any) -> Any:
    import mpmath

    if value is None:
        raise Undecided("its sides are too close to compare")
    if isinstance(value, bool | float):
        return value if isinstance(value, bool) else mpmath.mpf(value)
    return mpmath.mp.make_mpf(value._mpf_)  # with all its digits, whatever mpmath's own precision is
