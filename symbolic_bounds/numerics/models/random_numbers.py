"""Random exact numbers at many scales, small changes to them, and rounder numbers to replace them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import floor, log10
from random import Random

ZERO, ONE = Fraction(0), Fraction(1)
# A bare model has two-point spaces, even weights and extreme values. A vast one lies beyond doubles.
BARE, ROUND, MODERATE, WIDE, EXTREME, VAST = range(6)
_SIZES = [Fraction(k) for k in ("1", "1", "1", "2", "2", "3", "4", "10", "1/2", "1/2", "1/3", "1/4", "1/10", "3/2")]
_SHARES = [Fraction(k) for k in ("1/2", "1/2", "1/4", "3/4", "1/3", "2/3", "1/10", "9/10")]
_DECADES = {MODERATE: (-1.3, 1.1), WIDE: (-6, 6), EXTREME: (-70, 70)}


def decimal(x: float | Fraction, digits: int) -> Fraction:
    """Rounded to some significant digits."""
    top, bottom = x.as_integer_ratio()
    if not top:
        return ZERO
    shift = digits - 1 - floor(log10(abs(top)) - log10(bottom))
    top, bottom = (top * 10**shift, bottom) if shift > 0 else (top, bottom * 10**-shift)
    mantissa, rest = divmod(2 * top + bottom, 2 * bottom)
    return _scaled(mantissa - (mantissa % 2 if rest == 0 else 0), -shift)


@lru_cache(maxsize=1 << 12)
def _scaled(mantissa: int, power: int) -> Fraction:
    """Cached, because making fractions is a large part of drawing a model."""
    return Fraction(mantissa * 10**power) if power >= 0 else Fraction(mantissa, 10**-power)


def whole(k: int) -> Fraction:
    return _scaled(k, 0)


def size(random: Random, style: int) -> Fraction:
    """A positive number. The wider styles mix in the narrower ones."""
    if style > MODERATE and random.random() < 0.4:
        style = random.randrange(ROUND, style)
    if style <= ROUND:
        return random.choice(_SIZES)
    if style == VAST:
        return Fraction(10) ** round(random.choice((1, -1)) * 10 ** random.uniform(1, 3.3))
    exponent = random.uniform(*_DECADES[style])
    power = floor(exponent) - 1
    return _scaled(round(10 ** (exponent - power)), power)


def share(random: Random, style: int) -> Fraction:
    """A number strictly between 0 and 1."""
    if style <= ROUND:
        return random.choice(_SHARES)
    if style == MODERATE:
        return _scaled(random.randint(1, 99), -2)
    small = size(random, style)
    small = min(small, 1 / small) / 2
    return small if random.random() < 0.5 or (small < 1e-9 and style < VAST) else 1 - decimal(small, 2)


def draw(random: Random, style: int, kind: str | int) -> Fraction:
    """An integer kind is a choice among that many. "positive" and "inside" are "size" and "unit" without the ends."""
    if isinstance(kind, int):
        return whole(random.randrange(kind))
    if style == BARE and kind in ("weight", "unit"):
        return ONE if kind == "weight" and random.random() < 0.9 else whole(random.randrange(2))
    edge = random.random() < (0.25 if style <= ROUND else 0.1)
    if kind in ("unit", "inside"):
        return whole(random.randrange(2)) if kind == "unit" and random.random() < 0.5 else share(random, style)
    if kind == "weight":
        return ZERO if edge else whole(random.choice((1, 1, 1, 2, 3))) if style == ROUND else size(random, style)
    if edge and kind != "positive":
        return ZERO
    value = size(random, style)
    return -value if kind == "real" and random.choice((False, True)) else value


def admits(kind: str | int, x: Fraction) -> bool:
    if isinstance(kind, int) or kind == "integer":
        return x.denominator == 1 and (kind == "integer" or 0 <= x < int(kind))
    if kind in ("unit", "inside"):
        return 0 < x < 1 or (kind == "unit" and x in (0, 1))
    return kind == "real" or x > 0 or (x == 0 and kind != "positive")


def nudge(random: Random, kind: str | int, x: Fraction, reach: float) -> Fraction:
    """A neighbour, about `reach` away in relative terms."""
    if isinstance(kind, int) or not x or not 1e-250 < abs(x) < 1e250:
        if kind == "integer":
            return x + random.choice((1, -1))
        return draw(random, random.choice((ROUND, MODERATE, WIDE)), kind)
    factor, value = 2 ** random.gauss(0, reach), float(x)
    if kind == "integer":
        moved = round(value * factor)
        return Fraction(moved if moved != x else moved + random.choice((1, -1)))
    if 0.5 < value < 1.5 and value != 1 and random.random() < 0.4:
        moved_x = 1 + Fraction((value - 1) * factor)
    elif kind == "real" and random.random() < 0.15:
        moved_x = Fraction(value + random.gauss(0, reach))
    else:
        moved_x = Fraction(value * factor)
    return moved_x if admits(kind, moved_x) else min(x * 2, ONE) if kind == "unit" else x


def complexity(x: Fraction) -> float:
    """About how many characters it takes to write, with powers of ten cheap."""

    def cost(n: int) -> float:
        zeros = 0
        while n and n % 10 == 0:
            n, zeros = n // 10, zeros + 1
        return log10(n + 1) + (0.6 + 0.05 * zeros if zeros else 0)

    return cost(abs(x.numerator)) + cost(x.denominator) + 0.01 * (x < 0)


def rounder(x: Fraction) -> Iterator[Fraction]:
    """Simpler numbers, the simplest first."""
    near = {ZERO, ONE, -ONE, *map(Fraction, ("2", "-2", "3", "4", "5", "10", "1/2", "1/4", "1/10")), Fraction(round(x))}
    near |= {x.limit_denominator(limit) for limit in (2, 5, 12, 100)}
    near |= {decimal(x, digits) for digits in (1, 2, 3, 5, 8)} | {1 + decimal(x - 1, digits) for digits in (1, 2)}
    if x:
        exponent = floor(log10(abs(x.numerator)) - log10(x.denominator))
        powers = {exponent, exponent + 1, exponent // 2, exponent * 3 // 4, exponent - (exponent > 0) + (exponent < 0)}
        near |= {(1 if x > 0 else -1) * Fraction(10) ** power for power in powers}
    if 0 < abs(x - 1) < Fraction(1, 1000):
        near |= {1 + y for y in rounder(x - 1)}
    ceiling = complexity(x)
    return iter(sorted((y for y in near if complexity(y) < ceiling), key=lambda y: (complexity(y), -y)))
