"""What a substitution leaves, as a person would write it: `(n - 1 + 1)*(-1)*x` is `-n*x`.

The value is the same wherever the term had one. Nothing is multiplied out. In a product names come first.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from operator import mul

from ..language.operators import FUNCTIONS
from ..language.sorts import INTEGER, REAL
from ..language.terms import ONE, ZERO, Term, as_term, node

_ALGEBRA = ("add", "neg", "mul", "div", "pow")
_LARGEST_POWER = 12
_Factors = list[tuple[Term, int]]


def _is_finite(term: Term) -> bool:
    """Only a real number cancels."""
    if term.op in ("var", "app"):
        return term.sort in (REAL, INTEGER)
    return (term.op in (*_ALGEBRA, "num", "pi", "e") or term.op in FUNCTIONS) and all(map(_is_finite, term.args))


def _constant(term: Term) -> Fraction | None:
    if term.op not in (*_ALGEBRA, "num") or term.op in ("add", "pow") or term.free or term.loose:
        return None
    weight, factors = factors_of(term)
    return None if factors else weight


def factors_of(term: Term) -> tuple[Fraction, _Factors]:
    if term.op == "num":
        return term.data, []
    if term.op == "neg":
        weight, factors = factors_of(term.args[0])
        return -weight, factors
    if term.op == "mul":
        (a, first), (b, second) = map(factors_of, term.args)
        return a * b, first + second
    if term.op == "div":
        (a, first), (b, second) = factors_of(term.args[0]), _raised(term.args[1], -1)
        return a * b, first + second
    if term.op == "pow" and (power := _constant(term.args[1])) and power.denominator == 1:
        return _raised(term.args[0], int(power)) if abs(power) <= _LARGEST_POWER else (Fraction(1), [(term, 1)])
    return Fraction(1), [(term, 1)]


def _raised(base: Term, power: int) -> tuple[Fraction, _Factors]:
    weight, factors = factors_of(base)
    if not weight and power < 0:
        return Fraction(1), [(base, power)]
    return weight**power, [(factor, own * power) for factor, own in factors]


def _product(factors: Iterable[Term]) -> Term:
    return reduce(mul, parts) if (parts := [factor for factor in factors if factor != ONE]) else ONE


def _monomial(term: Term) -> Term:
    weight, factors = factors_of(term)
    powers: dict[tuple[Term, bool], int] = {}
    for factor, power in factors:
        key = factor, power < 0 and not _is_finite(factor)
        powers[key] = powers.get(key, 0) + power
    if not weight:
        return ZERO
    sides = [[as_term(abs(weight.numerator))], [as_term(weight.denominator)]]
    for (factor, _), power in sorted(powers.items(), key=lambda item: (bool(item[0][0].args), abs(item[1]) > 1)):
        if power:
            sides[power < 0].append(factor if abs(power) == 1 else factor ** abs(power))
    first, *rest = [factor for factor in sides[0] if factor != ONE] or [ONE]
    top, bottom = _product([-first if weight < 0 else first, *rest]), _product(sides[1])
    return top if bottom == ONE else top / bottom


def summands_of(term: Term, negative: bool = False) -> list[tuple[Term, bool]]:
    if term.op in ("add", "neg"):
        return [pair for part in term.args for pair in summands_of(part, negative != (term.op == "neg"))]
    if term.op in ("mul", "div") and factors_of(term)[0] < 0:
        return [(_monomial(-term), not negative)]
    return [(term, negative)]


def _sum(term: Term) -> Term:
    pairs = summands_of(term)
    numbers = [(value, negative) for part, negative in pairs if (value := _constant(part)) is not None]
    if len(numbers) > 1 or any(not value for value, _ in numbers):
        total = sum(-value if negative else value for value, negative in numbers)
        pairs = [pair for pair in pairs if _constant(pair[0]) is None] + [(as_term(abs(total)), total < 0)] * bool(
            total
        )
    if len(pairs) == 2 and pairs[0][1] and not pairs[1][1]:
        pairs.reverse()
    signed = [-part if negative else part for part, negative in pairs]
    if signed and pairs[0][1] and pairs[0][0].op in ("mul", "div"):
        signed[0] = _monomial(signed[0])
    return reduce(Term.__add__, signed) if signed else ZERO


def tidy_top(term: Term) -> Term:
    """For a term whose arguments are tidy."""
    if term.op == "pow" and (power := _constant(term.args[1])) is not None and power.denominator != 1:
        return node("sqrt", term.args[0]) if 2 * power == 1 else term
    if term.op in ("exp", "log") and term.args[0] == (ZERO if term.op == "exp" else ONE):
        return ONE if term.op == "exp" else ZERO
    if term.op == "num":
        return as_term(term.data)
    return (
        _sum(term)
        if term.op == "add" or (term.op == "neg" and term.args[0].op == "add")
        else _monomial(term)
        if term.op in _ALGEBRA
        else term
    )


def tidy(term: Term, is_kept: Callable[[Term], bool] = lambda _: False) -> Term:
    """Abbreviations, and the parts that are kept, stay as they are written."""
    if term.op == "named" or is_kept(term):
        return term
    return tidy_top(term.with_args(tidy(arg, is_kept) for arg in term.args))
