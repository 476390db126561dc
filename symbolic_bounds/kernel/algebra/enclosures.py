"""Rigorous enclosures of terms, in Arb's ball arithmetic."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction

import flint
from flint import arb

from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.terms import Term

PRECISIONS = (64, 256, 2048, 16384)


class NoEnclosure(Exception):
    """The term is not known to be finite on these balls."""


@contextmanager
def precision(bits: int) -> Iterator[None]:
    before, flint.ctx.prec = flint.ctx.prec, bits
    try:
        yield
    finally:
        flint.ctx.prec = before


def ball(value: Fraction) -> arb:
    return arb(flint.fmpq(value.numerator, value.denominator))


def _whole_power(base: arb, exponent: int) -> arb:
    if exponent < 0:
        return 1 / _whole_power(base, -exponent)
    if base > 0 or base < 0:
        return base**exponent
    if exponent == 0:
        return arb(1)
    top = base.abs_upper() ** exponent
    return top.union(-top if exponent % 2 else arb(0))


def _power(base: arb, exponent: Term, value: arb) -> arb:
    if exponent.op == "num" and exponent.data.denominator == 1:
        return _whole_power(base, exponent.data.numerator)
    if base.is_zero() and value > 0:
        return base
    if not base > 0:
        raise NoEnclosure
    return (value * base.log()).exp()


def certainly(claim: Term, values: Mapping[Term, arb]) -> bool:
    """True only when a comparison holds throughout the balls."""
    if claim.op in ("or", "and"):
        return (any if claim.op == "or" else all)(certainly(part, values) for part in claim.args)
    if claim.op == "not" and claim.args[0].op == "integer":
        return not enclose(claim.args[0].args[0], values).contains_integer()
    if claim.op not in ("lt", "le", "ne"):
        return False
    left, right = (enclose(side, values) for side in claim.args)
    return bool(left < right or (claim.op == "le" and left <= right) or (claim.op == "ne" and left > right))


def enclose(term: Term, values: Mapping[Term, arb]) -> arb:
    """A ball that holds the term's value, which is finite, wherever its names lie in theirs."""
    if term in values:
        return values[term]
    op = term.op
    if op == "num":
        return ball(term.data)
    if op in ("pi", "e"):
        return arb.pi() if op == "pi" else arb(1).exp()
    if op not in FUNCTIONS and op not in ("add", "mul", "div", "neg", "pow"):
        raise NoEnclosure
    args = [enclose(arg, values) for arg in term.args]
    if op in FUNCTIONS:
        record = FUNCTIONS[op]
        inner = {**values, **dict(zip(term.args, args, strict=True))}
        if not all(certainly(expand(condition), inner) for condition in record.domain(*term.args)):
            raise NoEnclosure
        if record.ball is None and record.definition is None:
            raise NoEnclosure
        result = record.ball(*args) if record.ball else enclose(expand(record.definition(*term.args)), inner)  # type: ignore[misc]
    elif op == "pow":
        result = _power(args[0], term.args[1], args[1])
    elif op == "neg":
        result = -args[0]
    else:
        result = args[0] + args[1] if op == "add" else args[0] * args[1] if op == "mul" else args[0] / args[1]
    if not result.is_finite():
        raise NoEnclosure
    return result


def closed_sign(term: Term) -> int | None:
    """The sign of a constant that is not zero, where some precision shows it."""
    for bits in PRECISIONS:
        with precision(bits):
            try:
                value = enclose(term, {})
            except NoEnclosure:
                if bits > PRECISIONS[1]:
                    return None
                continue
            if value > 0 or value < 0:
                return 1 if value > 0 else -1
    return None


def closed_floor(term: Term) -> int | None:
    """The floor of a constant, where some precision shows it."""
    for bits in PRECISIONS[:3]:
        with precision(bits), suppress(NoEnclosure):
            value = enclose(term, {})
            if abs(value) < 1 << bits and (whole := value.floor().unique_fmpz()) is not None:
                return int(whole)
    return None


def exact(point: arb) -> Fraction:
    mantissa, exponent = (int(part) for part in point.man_exp())
    if abs(exponent) > 4096:
        raise NoEnclosure
    return mantissa * Fraction(2) ** exponent


def closed_bounds(term: Term, bits: int = 40) -> tuple[Fraction, Fraction] | None:
    """Short rationals on each side of a constant."""
    try:
        with precision(256):
            value = enclose(term, {})
        with precision(bits):
            return exact(value.lower()), exact(value.upper())
    except NoEnclosure:
        return None
