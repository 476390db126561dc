"""SymPy's answer in the form that a paper would print. It is only a proposal, which the kernel must confirm."""

from fractions import Fraction
from functools import reduce
from operator import add, mul

from ..language.signatures import FUNCTION_ARITIES
from ..language.terms import ONE, Term, as_term, node
from .tidying import factors_of, summands_of, tidy_top

_PRODUCTS = ("mul", "div", "neg")


def _multiplied(weight: Fraction, factors: list[tuple[Term, int]]) -> Term:
    return tidy_top(reduce(mul, (factor ** as_term(power) for factor, power in factors), as_term(weight) * ONE))


def _common(term: Term) -> tuple[Fraction, list[tuple[Term, int]]]:
    """Its factors, with `2*a + 2*b` as twice a sum."""
    parts = [(factors_of(part), negative) for part, negative in summands_of(term)]
    if len(parts) == 1 or len({weight for (weight, _), _ in parts}) > 1:
        return factors_of(term)
    inner = reduce(add, (_multiplied(Fraction(-1 if negative else 1), factors) for (_, factors), negative in parts))
    return parts[0][0][0], [(inner, 1)]


def _under_one_root(weight: Fraction, factors: list[tuple[Term, int]]) -> Term:
    """A number goes under the root too, if another is there already."""
    roots = [(_common(factor.args[0]), power) for factor, power in factors if factor.op == "sqrt"]
    inside = [(part, own * power) for (_, parts), power in roots for part, own in parts]
    if not inside:
        return _multiplied(weight, factors)
    scale = reduce(mul, (number**power for (number, _), power in roots))
    if scale != 1:
        scale, weight = scale * weight**2, weight / abs(weight)
    outside = [pair for pair in factors if pair[0].op != "sqrt"]
    return _multiplied(weight, [*outside, (node("sqrt", _multiplied(scale, inside)), 1)])


def phrased(term: Term, source: Term) -> Term:
    """With one root in a product, and `log(1/x)` for `-log(x)` unless the `source` of the answer has `log(x)`."""
    if term.op not in ("add", "pow", *_PRODUCTS, *FUNCTION_ARITIES):
        return term
    if term.op not in _PRODUCTS:
        return tidy_top(term.with_args(phrased(arg, source) for arg in term.args))
    weight, found = factors_of(term)
    factors = [(phrased(factor, source), power) for factor, power in found]
    written = set(source.subterms())
    for place, (factor, power) in enumerate(factors):
        if factor.op == "add" and all(negative for _, negative in summands_of(factor)):
            weight, factors[place] = weight * (-1) ** (power % 2), (tidy_top(-factor), power)
    for place, (factor, power) in enumerate(factors):
        if weight < 0 and power == 1 and factor.op == "log" and factor.args[0].op == "var" and factor not in written:
            weight, factors[place] = -weight, (node("log", 1 / factor.args[0]), 1)
    return _under_one_root(weight, factors) if weight else term
