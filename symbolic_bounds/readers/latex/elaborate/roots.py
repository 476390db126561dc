"""`\\sqrt[n]{x}`. An odd root of a negative number is real, where the power `x**(1/n)` is undefined."""

from collections.abc import Iterable

from ....language import notation
from ....language.definitions import expand
from ....language.sorts import INTEGER
from ....language.terms import Term


def root(value: Term, degree: Term, known: frozenset[Term]) -> Term:
    """`known` are not negative; a root of what is made of them stays a plain power."""
    plain = value ** (1 / degree)
    if _has_no_sign(expand(value), known):
        return plain
    opposite = value.args[0] if value.op == "neg" else -value
    below, is_negative = -(opposite ** (1 / degree)), _has_no_sign(opposite, known)
    if _is_odd(expand(degree)):
        return below if is_negative else notation.if_else(value >= 0, plain, below)
    is_odd = notation.equal(degree, 2 * notation.floor(degree / 2) + 1)  # the hypotheses may say so
    return notation.if_else(is_odd, below, plain) if is_negative and degree.free else plain


def not_negative(hypotheses: Iterable[Term]) -> frozenset[Term]:
    """The names in those such as `x > 0` and `1 <= n`."""
    ordered = (
        each.args[:: 1 if each.op[0] == "l" else -1] for each in hypotheses if each.op in ("lt", "le", "gt", "ge")
    )
    return frozenset(high for low, high in ordered if high.op == "var" and _has_no_sign(low, frozenset()))


def _has_no_sign(value: Term, known: frozenset[Term]) -> bool:
    if value.op in ("add", "mul", "div", "pow"):
        return all(_has_no_sign(part, known) for part in value.args[: 1 if value.op == "pow" else None])
    return value in known or value.op in ("abs", "exp", "sqrt", "pi", "e") or (value.op == "num" and value.data >= 0)


def _is_odd(degree: Term) -> bool:
    """`3`, or `2k + 1`."""
    if degree.op == "add":
        even, odd = degree.args
        is_double = even.op == "mul" and even.args[0] == notation.as_term(2) and even.args[1].sort == INTEGER
        return is_double and _is_odd(odd.args[0] if odd.op == "neg" else odd)
    return degree.op == "num" and degree.data % 2 == 1
