"""Juxtaposition: products, quotients, and whether a name before a bracket is a factor or a function."""

from __future__ import annotations

import re
from functools import reduce
from operator import mul
from typing import TYPE_CHECKING

from ...language import notation
from ...language.errors import InputError
from ...language.sorts import REAL, function_sort
from ...language.terms import OMEGA, Term, variable
from ..building import Builder, is_callable
from ..scope import Definition
from ..syntax import Syntax, call, name
from . import symbols
from .ellipses import expand_ellipsis
from .formulas import unparse
from .names import factors, is_enclosure, is_foreign, is_symbol, name_of, not_known, run_of, scripts, without
from .operators import operator
from .probability import under_law

if TYPE_CHECKING:
    from .meaning import LatexBuilder

_FUNCTION_LETTERS = re.compile(r"([fghFGHIJLPQ]|[Pp]si|(var)?[Pp]hi|ell)(_.*|'*)")
_NUMBERS_ANYWAY = ("‖‖", "||", "⟨⟩")


def product(builder: LatexBuilder, run: Syntax) -> Term:
    parts = list(factors(expand_ellipsis(run)))
    groups: list[tuple[str, list[Term]]] = [("*", [])]  # each sign, with the factors after it
    while parts:
        terms = groups[-1][1]
        if terms and is_symbol(parts[0], *symbols.TIMES, "/", "\\otimes"):
            groups.append((parts.pop(0).text, []))
        elif terms and is_symbol(parts[0], "!") and not any(is_symbol(part, "!") for part in parts[1:2]):
            del parts[0]
            terms[-1] = notation.factorial(terms[-1])
        else:
            terms.append(factor(builder, parts))
    if not groups[-1][1]:
        raise run.error("an operator lacks its right operand")
    total = reduce(mul, groups[0][1])
    for sign, terms in groups[1:]:
        if sign == "\\otimes" and total.sort.kind != "law":
            raise not_known(run)
        if sign != "/":
            total = reduce(mul, terms, total)
        elif len(terms) > 1 and _divides_by_one_factor(builder, unparse(run)):
            total = reduce(mul, terms[1:], total / terms[0])
        else:
            total = total / reduce(mul, terms)
    return total


def _divides_by_one_factor(builder: LatexBuilder, text: str) -> bool:
    return bool(
        builder.choose(text, *(f"{part} after `/` in `{text}` as the divisor" for part in ("all", "one factor")))
    )


def factor(builder: LatexBuilder, parts: list[Syntax]) -> Term:
    """Takes the next factor, with its arguments, off the front."""
    head, following = parts[0], parts[1] if parts[1:] else None
    base, _, above = scripts(head)
    is_declared = is_callable(builder.meaning(head)) or (
        base.kind == "word" and builder.key(base) in builder.scope.names
    )
    if not is_declared and (built := operator(builder, parts)) is not None:
        return built
    if (
        is_foreign(base)
        or builder.is_transposed(head)
        or (is_foreign(factors(above)[0]) and builder.meaning(head) is None)
    ):
        raise not_known(head)
    if (
        following is not None
        and "num" in (head.kind, above.kind if following.kind == "num" else "")
        and scripts(following)[0].kind == "num"
    ):
        raise following.error("two numbers stand side by side")
    if following is not None and is_enclosure(following) and (built := _application(builder, parts)) is not None:
        return built
    if (
        following is not None
        and base.kind == "word"
        and builder.is_undeclared(base)
        and builder.key(base) not in builder.reading.numbers
        and not is_symbol(following, *symbols.TIMES, "/")
    ):
        raise not_known(head)  # an operator, with an operand of unknown extent
    built = builder.term(parts.pop(0))
    if (
        following is not None
        and is_enclosure(following)
        and builder.is_opaque(built)
        and base.text not in _NUMBERS_ANYWAY
    ):
        raise not_known(head)  # it may be a function
    return built


def _application(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """What stands before a bracket, applied to it or multiplied by it. None leaves the two as separate factors."""
    head, argument = parts[:2]
    brackets, meaning = scripts(argument)[0], builder.meaning(head)
    if builder.is_derivative(head):
        function = builder.term(head)
        if function.sort.kind != "function":
            raise not_known(head)
        del parts[:2]
        return builder.raised(function(*builder.terms(brackets.parts)), argument)
    has_power = head.kind == "script" and not name_of(head)
    stem = without(head, above=True) if has_power else head
    if not name_of(stem):
        return None
    if not is_callable(meaning):
        if not brackets.text[2:] and _is_factor(builder, stem, brackets):
            return _quietly(builder, parts.pop(0))
        if builder.reading.is_strict and not is_callable(builder.scope.names.get(builder.key(stem).rstrip("'"))):
            raise head.error(f"`{unparse(head)}` is not a known function: declare it, or write `\\cdot` for a product")
    del parts[:2]
    try:
        value = _called(builder, stem, brackets, meaning)
        if has_power:
            if head.parts[2].kind != "num":
                raise not_known(head)
            value = value ** builder.number(head.parts[2])
    except InputError:
        if builder.reading.is_strict:
            raise
        value = builder.opaque(run_of([head, brackets]))
    if parts and is_enclosure(parts[0]) and scripts(parts[0])[0].parts[0].kind != "sum" and not is_callable(meaning):
        raise not_known(head)  # f(x)(y)
    return builder.raised(value, argument)


def _quietly(builder: LatexBuilder, written: Syntax) -> Term:
    """Its value, without learning from this place that it is a number."""
    known = builder.reading.numbers
    builder.reading.numbers = set(known)
    try:
        return builder.number(written)
    finally:
        builder.reading.numbers = known


def _is_factor(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> bool:
    key, inside, reading = builder.key(head), brackets.parts[0], builder.reading
    is_number = (
        key in builder.scope.names
        or key in reading.numbers
        or key in ("e", "pi")
        or (builder.has_index(head) and builder.family(scripts(head)[0]) is not None)
    )
    if is_number and reading.is_annotated:
        return True
    if inside.kind in ("compare", "arrow", "and", "or", "num") or name_of(inside):
        return False
    if (
        scripts(head)[0].kind == "word"
        or "_cal" in key
        or "_bb" in key
        or (brackets.text != "()" and inside.kind != "sum" and key not in builder.scope.names)
    ):
        return False
    looks_like_function = key in reading.functions or _FUNCTION_LETTERS.fullmatch(key) is not None
    if is_number and not looks_like_function:
        return True
    if looks_like_function and not is_number:
        return False
    written = f"{unparse(head)}(...)"
    return not builder.choose(written, f"`{written}` as a product", f"`{written}` as a function")


def _called(builder: LatexBuilder, head: Syntax, brackets: Syntax, meaning: Term | Definition | None) -> Term:
    key, arguments = builder.key(head), brackets.parts
    if isinstance(meaning, Term) and meaning.sort.kind == "law":
        return under_law(builder, meaning, brackets)
    if brackets.text[2:].strip(",") or builder.has_index(head) or brackets.text[:2] == "{}":
        raise not_known(head)
    if is_callable(meaning):
        return Builder._call(builder, call(key, head.place, *arguments))
    if key.endswith("'") and is_callable(builder.scope.names.get(key.rstrip("'"))) and len(arguments) == 1:
        function, point = builder.term(name(key.rstrip("'"), head.place)), notation.real("ξ")
        for _ in range(key.count("'")):
            function = notation.lam(point, notation.diff(function(point), point))
        return function(builder.number(arguments[0]))
    if meaning is not None:
        raise not_known(head)
    values = [_quietly(builder, each) if name_of(each) else builder.number(each) for each in arguments]
    varies = any(OMEGA in value.free or not value.free.isdisjoint(builder.drawn) for value in values)
    if (builder.is_averaged or builder.drawn) and not varies:
        raise not_known(head)  # it may depend on chance without saying so
    if name_of(arguments[0]) or arguments[0].kind == "num":
        builder.reading.functions.add(key)
    sort, spelt = function_sort(*[REAL] * len(values), REAL), key + "_" * (key in builder.reading.numbers)
    while any(other.name == spelt and other.sort != sort for other in builder.reading.opaque):
        spelt += "_"
    function = variable(spelt, sort, builder.scope.latex.get(key))
    builder.reading.opaque.setdefault(function, head)
    return function(*values)
