"""Sums of products of atoms with rational exponents.

Wherever a polynomial stands for a value, an atom with a negative exponent is not zero and one with a fractional
exponent is not negative. Every operation here keeps that true.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from math import floor, gcd, lcm
from typing import TypeAlias

import flint

from ...language.terms import ONE, ZERO, Term, number

Exponent: TypeAlias = int | Fraction
Monomial: TypeAlias = tuple[tuple[Term, Exponent], ...]
Poly: TypeAlias = dict[Monomial, Fraction]

MAX_PRODUCTS = 20_000
MAX_BITS = 200_000
MAX_FACTORED_DEGREE = 64


class TooLarge(Exception):
    """The normal form would not be worth its size."""


class Base(Term):
    """A polynomial held as one atom, under a root or in a denominator. Its whole powers are multiplied out."""

    __slots__ = ("poly",)
    poly: Poly

    def __new__(cls, poly: Poly) -> Base:
        written, base = to_term(poly), object.__new__(cls)
        base._assemble(written.op, written.args, written.data, None)
        base.poly = poly
        return base


def constant(value: int | Fraction) -> Poly:
    return {(): Fraction(value)} if value else {}


def as_constant(poly: Poly) -> Fraction | None:
    return Fraction(0) if not poly else poly.get(()) if len(poly) == 1 else None


def power_of(atom: Term, exponent: Exponent = 1) -> Poly:
    return _product({atom: exponent}, Fraction(1))


def add(*polys: Poly) -> Poly:
    total: Poly = {}
    for poly in polys:
        _accumulate(total, poly)
    return total


def _accumulate(total: Poly, poly: Poly) -> None:
    for monomial, coefficient in poly.items():
        if value := total[monomial] + coefficient if monomial in total else coefficient:
            total[monomial] = value
        else:
            total.pop(monomial, None)


def scale(poly: Poly, factor: int | Fraction) -> Poly:
    return {monomial: coefficient * factor for monomial, coefficient in poly.items()} if factor else {}


def subtract(left: Poly, right: Poly) -> Poly:
    return add(left, {monomial: -coefficient for monomial, coefficient in right.items()})


def rational_power(value: Fraction, exponent: int) -> Fraction:
    if (max(abs(value.numerator), value.denominator).bit_length() - 1) * abs(exponent) > MAX_BITS:
        raise TooLarge
    return value**exponent


def _product(exponents: dict[Term, Exponent], coefficient: Fraction) -> Poly:
    kept, whole_powers = [], []
    for atom, exponent in exponents.items():
        if isinstance(atom, Base) and (exponent >= 1 or (atom.op == "num" and exponent < 0)):
            whole = floor(exponent)
            exponent -= whole
            if atom.op == "num":
                coefficient *= rational_power(atom.data, whole)
            else:
                whole_powers.append(whole_power(atom.poly, whole))
        elif atom.op == "indicator" and exponent > 0:
            exponent = 1
        if exponent:
            kept.append((atom, exponent.numerator if exponent.denominator == 1 else exponent))
    kept.sort(key=lambda power: power[0].key)
    return reduce(multiply, whole_powers, {tuple(kept): coefficient})


def multiply(left: Poly, right: Poly) -> Poly:
    if len(left) * len(right) > MAX_PRODUCTS:
        raise TooLarge
    total: Poly = {}
    for first, a in left.items():
        for second, b in right.items():
            _accumulate(total, _times(first, second, a * b) if first and second else {first or second: a * b})
    return total


def _times(first: Monomial, second: Iterable[tuple[Term, Exponent]], coefficient: Fraction) -> Poly:
    exponents = dict(first)
    for atom, exponent in second:
        exponents[atom] = exponents.get(atom, 0) + exponent
    return _product(exponents, coefficient)


def whole_power(poly: Poly, exponent: int) -> Poly:
    """For an exponent that is not negative."""
    if len(poly) == 1:
        ((monomial, coefficient),) = poly.items()
        return _product({atom: power * exponent for atom, power in monomial}, rational_power(coefficient, exponent))
    if exponent > 1 and exponent * len(poly) > 40 and (exponent > 2 or len(poly) > 60):
        raise TooLarge
    return reduce(multiply, [poly] * exponent, constant(1)) if poly or not exponent else {}


def atoms(poly: Poly) -> list[Term]:
    return list({atom: None for monomial in poly for atom, _ in monomial})


def _lowest(poly: Poly) -> dict[Term, Exponent]:
    exponents: dict[Term, list[Exponent]] = {}
    for monomial in poly:
        for atom, exponent in monomial:
            exponents.setdefault(atom, []).append(exponent)
    return {atom: min(found) if len(found) == len(poly) else min(0, *found) for atom, found in exponents.items()}


def _shifted(poly: Poly, by: dict[Term, Exponent]) -> Poly:
    return add(*(_times(monomial, by.items(), coefficient) for monomial, coefficient in poly.items()))


def together(poly: Poly) -> tuple[Poly, dict[Term, Exponent]]:
    """A numerator with no negative exponent, and the powers that divide it."""
    denominator: dict[Term, Exponent] = {}
    while True:
        lowest = {atom: low for atom, low in _lowest(poly).items() if low < 0}
        if not lowest:
            return poly, denominator
        step = {atom: -floor(low) if isinstance(atom, Base) else -low for atom, low in lowest.items()}
        poly = _shifted(poly, step)
        for atom, exponent in step.items():
            denominator[atom] = denominator.get(atom, 0) + exponent


def _rank(monomial: Monomial) -> tuple[Exponent, list[tuple[int, Exponent]]]:
    return sum(exponent for _, exponent in monomial), [(-atom.key, exponent) for atom, exponent in monomial]


def leading(poly: Poly) -> Monomial:
    return max(poly, key=_rank)


def _irreducible(poly: Poly) -> list[tuple[Poly, int]]:
    """Factors whose product is `poly`, which has no negative exponent."""
    names = sorted(atoms(poly), key=lambda atom: atom.key)
    tables = [dict(monomial) for monomial in poly]
    roots = [lcm(*(table.get(atom, 0).denominator for table in tables)) for atom in names]
    rows = [tuple(int(table.get(atom, 0) * root) for atom, root in zip(names, roots, strict=True)) for table in tables]
    if not 1 < max(map(sum, rows)) <= MAX_FACTORED_DEGREE or len(poly) > 400:
        return [(poly, 1)]
    ring = flint.fmpq_mpoly_ctx.get(("x", len(names)))
    whole = ring.from_dict({row: flint.fmpq(*c.as_integer_ratio()) for row, c in zip(rows, poly.values(), strict=True)})
    content, factors = whole.factor()
    if reduce(lambda total, factor: total * factor[0] ** factor[1], factors, content) != whole:
        return [(poly, 1)]

    def back(row: tuple[int, ...], value: flint.fmpq) -> Poly:
        exponents = {atom: Fraction(int(power), root) for atom, power, root in zip(names, row, roots, strict=True)}
        return _product(dict(exponents), Fraction(int(value.p), int(value.q)))

    parts = [(add(*(back(*item) for item in factor.to_dict().items())), int(times)) for factor, times in factors]
    return [(constant(Fraction(int(content.p), int(content.q))), 1), *parts]


def factorise(poly: Poly) -> tuple[Fraction, dict[Term, Exponent]]:
    """`poly` as a rational times powers of atoms. The rational is 0 when `poly` is."""
    coefficient, powers = _factorised(tuple(poly.items()))
    return coefficient, dict(powers)


@lru_cache(maxsize=4096)
def _factorised(summands: tuple[tuple[Monomial, Fraction], ...]) -> tuple[Fraction, dict[Term, Exponent]]:
    numerator, denominator = together(dict(summands))
    if not numerator:
        return Fraction(0), {}
    powers: dict[Term, Exponent] = {atom: -exponent for atom, exponent in denominator.items()}
    coefficient = Fraction(1)

    def include(atom: Term, exponent: Exponent) -> None:
        powers[atom] = powers.get(atom, 0) + exponent

    # An atom is split off a monomial whole or by a fraction, so what is left has no negative exponent.
    common = {atom: low for atom, low in _lowest(numerator).items() if low > 0}
    for atom, low in common.items():
        include(atom, low)
    rest = _shifted(numerator, {atom: -low for atom, low in common.items()})
    for part, times in _irreducible(rest) if len(rest) > 1 else [(rest, 1)]:
        if not part:
            return Fraction(0), {}
        size = Fraction(gcd(*(c.numerator for c in part.values())), lcm(*(c.denominator for c in part.values())))
        size = size if part[leading(part)] > 0 else -size
        coefficient *= size**times
        for atom, exponent in leading(part) if len(part) == 1 else [(Base(scale(part, 1 / size)), 1)]:
            include(atom, exponent * times)
    return coefficient, {atom: exponent for atom, exponent in powers.items() if exponent}


def inverse(poly: Poly) -> Poly:
    """Meaningless, and 0, when `poly` is 0."""
    coefficient, powers = factorise(poly)
    return _product({atom: -exponent for atom, exponent in powers.items()}, 1 / coefficient) if coefficient else {}


def cancelled(poly: Poly) -> Poly:
    """Over one denominator, without the factors that it shares with the numerator."""
    coefficient, powers = factorise(poly)
    return _product(powers, coefficient) if coefficient else {}


def _simpler(monomial: Monomial, coefficient: Fraction) -> Poly | None:
    """One step of division with remainder, or of partial fractions."""
    table = dict(monomial)
    divisors = [atom for atom, exponent in monomial if exponent <= -1]
    for base in (atom for atom in divisors if isinstance(atom, Base) and len(atom.poly) > 1):
        lead = leading(base.poly)
        if all(table.get(atom, 0) >= power > 0 for atom, power in lead):
            quotient = _times(monomial, [(atom, -power) for atom, power in lead], coefficient / base.poly[lead])
            others = {m: -c for m, c in base.poly.items() if m != lead}
            return add(_shifted(quotient, {base: 1}), multiply(quotient, others))
        for other in divisors:
            ratio = power_of(other).get(lead, 0) / base.poly[lead]
            if gap := as_constant(subtract(power_of(other), scale(base.poly, ratio))):
                share = {monomial: coefficient / gap}
                return subtract(_shifted(share, {other: 1}), scale(_shifted(share, {base: 1}), ratio))
    return None


def divide_out(poly: Poly) -> Poly:
    """Writes x/(1+x) as 1 - 1/(1+x), and 1/(x(1+x)) as 1/x - 1/(1+x), so that equal values more often have one form."""
    done: Poly = {}
    for _ in range(12):
        pending: Poly = {}
        for monomial, coefficient in poly.items():
            simpler = _simpler(monomial, coefficient)
            _accumulate(done if simpler is None else pending, {monomial: coefficient} if simpler is None else simpler)
        if not (poly := pending):
            break
    return add(done, poly)


def _balanced(op: str, parts: list[Term]) -> Term:
    if len(parts) <= 8:
        return reduce(lambda a, b: Term(op, (a, b)), parts)
    half = len(parts) // 2
    return Term(op, (_balanced(op, parts[:half]), _balanced(op, parts[half:])))


def to_term(poly: Poly) -> Term:
    summands = []
    for monomial in sorted(poly, key=_rank, reverse=True):
        factors = [atom if power == 1 else Term("pow", (atom, number(power))) for atom, power in monomial]
        if poly[monomial] != 1:
            factors.insert(0, number(poly[monomial]))
        summands.append(_balanced("mul", factors) if factors else ONE)
    return _balanced("add", summands) if summands else ZERO
