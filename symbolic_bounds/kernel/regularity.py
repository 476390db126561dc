"""The conditions under which a term and all its parts are finite, so that it equals its normal form."""

from functools import lru_cache
from typing import NamedTuple

from ..language.definitions import expand
from ..language.operators import FUNCTIONS
from ..language.signatures import COMPARISONS
from ..language.sorts import INTEGER
from ..language.terms import Term, node
from .membership import TOTAL_ON_MATRICES, plainly_finite, plainly_integer

ARITHMETIC = ("add", "mul", "div", "neg", "pow")
PARTIAL_ON_MATRICES = ("matrix_power", "lambda_max", "entry")
CONNECTIVES = ("and", "or", "not", "implies", "iff")


class Regularity(NamedTuple):
    """Both lists together suffice, and each condition comes after those of its own sides."""

    assumed: tuple[Term, ...] = ()  # without these, nothing is known
    required: tuple[Term, ...] = ()  # given those, the term is undefined without these


def is_comparison(term: Term) -> bool:
    return term.op in COMPARISONS and term.args[0].sort.is_numeric


def joined(*parts: Regularity) -> Regularity:
    parts = tuple([part for part in parts if part.assumed or part.required])
    if len(parts) < 2:
        return parts[0] if parts else Regularity()
    return Regularity(*(tuple(dict.fromkeys([c for part in parts for c in part[side]])) for side in (0, 1)))


def domain(term: Term) -> list[Term]:
    """What one operator asks of finite arguments."""
    if term.op == "div":
        conditions = [node("ne", term.args[1], 0)]
    elif term.op == "pow":
        conditions = _power_domain(*term.args)
    elif term.op in PARTIAL_ON_MATRICES:
        conditions = _matrix_domain(term)
    else:
        conditions = FUNCTIONS[term.op].domain(*term.args) if term.op in FUNCTIONS else []
    return [expand(condition) for condition in conditions]


def _power_domain(base: Term, exponent: Term) -> list[Term]:
    if exponent.op == "num" and exponent.data.denominator == 1:
        return [node("ne", base, 0)] if exponent.data < 0 else []
    if exponent.op == "num":
        return [base > 0 if exponent.data < 0 else base >= 0]
    return [node("or", base > 0, (base >= 0) & (exponent >= 0), (base < 0) & node("integer", exponent))]


def _matrix_domain(term: Term) -> list[Term]:
    matrix, *others = term.args
    if term.op != "matrix_power":
        return [node("integer", index) for index in others] if others else [node("symmetric", matrix)]
    (exponent,), psd, invertible = others, node("psd", matrix), node("invertible", matrix)
    if exponent.op == "num":
        return [psd] * (exponent.data.denominator > 1) + [invertible] * (exponent.data < 0)
    return [node("integer", exponent) | psd, (exponent >= 0) | invertible]


def _lax(term: Term) -> Regularity:
    """For a part that may be undefined while the whole is not."""
    inner = regularity(term)
    return Regularity(inner.assumed + inner.required)


@lru_cache(maxsize=1 << 15)
def regularity(term: Term) -> Regularity:
    op, args = term.op, term.args
    if plainly_finite(term):
        return Regularity()
    if op == "kl":
        return joined(*map(regularity, args), Regularity(assumed=tuple(domain(term))))
    if op in ARITHMETIC or op in FUNCTIONS:
        return joined(*map(regularity, args), Regularity(required=tuple(domain(term))))
    if op == "indicator" or op in CONNECTIVES or is_comparison(term):
        return joined(*map(regularity, args))
    if op == "ite" and term.sort.is_numeric:
        return joined(regularity(args[0]), _lax(args[1]), _lax(args[2]))
    if op in TOTAL_ON_MATRICES:
        return joined(*map(regularity, args))
    if op in (*PARTIAL_ON_MATRICES, "grad", "hessian", "projection"):
        return joined(*(_lax(arg) for arg in args if arg.sort.kind != "function"), Regularity((node("finite", term),)))
    if op == "tuple":
        return joined(*map(_lax, args))
    if op == "app":
        head, arguments = term, []
        while head.op == "app":
            head, argument = head.args
            whole = head.sort.domain == INTEGER and not plainly_integer(argument)
            arguments += [_lax(argument), Regularity((node("integer", argument),) if whole else ())]
        return joined(*arguments, Regularity(() if plainly_finite(head) else (node("finite", term),)))
    return Regularity((node("finite", term),))
