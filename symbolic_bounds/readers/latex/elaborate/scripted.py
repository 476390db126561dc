"""What a subscript or a superscript means: part of a name, an index, a power, a transposition or an argument."""

from __future__ import annotations

from ....language import notation
from ....language.sorts import INTEGER, REAL, sequence_sort
from ....language.terms import OMEGA, Term, node
from ...building import Builder
from ...scope import Definition
from ...syntax import Syntax, name
from ..syntax.formulas import NOTHING, unparse
from ..syntax.names import (
    factors,
    is_foreign,
    is_index_list,
    is_mark,
    is_symbol,
    mentions,
    name_of,
    not_known,
    run_of,
    scripts,
    without,
)
from ..syntax.signs import ARRAYS, MAP, MATRIX, MEASURES, SET, UNSURE, label, may_be_transposed
from . import objects
from .arrays import notation as arrays
from .arrays.sketches import pending
from .builder import LatexBuilder
from .chance.probability import INDICATORS
from .unknowns import kind_of, marked


def entry(builder: LatexBuilder, base: Syntax, index: Syntax) -> Term:
    family = builder.family(base)
    if is_index_list(index):
        raise not_known(index)  # two indices, as in a_{ij}
    is_pair = index.kind == "run" or (index.kind == "num" and len(index.text) == 2)
    if is_pair and builder.kind(label(base)) == MATRIX:
        raise not_known(index)  # an entry or a block, as in A_{12}
    if index.kind == "colon" and isinstance(family, Term):
        return node("slice", family, *map(builder.number, index.parts))
    at = builder.number(index)
    if family is None and at.op == "div" and at.args[1].free:
        raise not_known(index)  # a quantile `q_{i/n}` is no entry
    if isinstance(family, Definition):
        return builder._instance(family, [at])
    if family is None:
        is_real = any(free.sort != INTEGER and free.name in builder.scope.bound for free in at.free)
        if is_real or builder.key(base) in builder.wholes or (at.sort == REAL and at.op in ("app", "named")):
            raise not_known(index)
        stem = builder.variable(base, sequence_sort(REAL))
        builder.reading.guesses.setdefault(stem.name + "_", stem.sort)
        family = stem
    return family(at)


def scripted(builder: LatexBuilder, syntax: Syntax) -> Term:
    base, below, above = syntax.parts
    if builder.key(syntax) in builder.scope.names and not builder.has_index(syntax):
        return Builder._name(builder, name(builder.key(syntax), syntax.place))
    if builder.reading.has_arrays:
        if syntax.text and builder.is_transposed(syntax):
            lower = Syntax("script", syntax.parts, "", syntax.place)
            return arrays.transposed(builder, builder.number(without(lower, above=True)))
        if found := arrays.iterate(builder, syntax):
            return builder.labelled(entry(builder, *found), label(syntax))
        if (built := arrays.entry_of(builder, syntax)) is not None:
            return built
    if (
        builder.reading.has_arrays
        and is_symbol(base, *arrays.ONES)
        and (built := arrays.applied(builder, [syntax])) is not None
    ):
        return built
    if is_symbol(base, *INDICATORS) and above is NOTHING and below is not NOTHING:
        return builder.factor([syntax])
    if (
        base.kind == "bracket"
        and not syntax.text
        and {below.text, above.text} == {"+", ""}
        and not below.parts + above.parts
    ):
        return notation.maximum(builder.number(base), 0)
    if above is not NOTHING and not is_mark(above):
        return _power(builder, syntax)
    if base.text == "‖‖" and above is NOTHING and not syntax.text:
        return arrays.norm(builder, syntax)
    if base.kind == "bracket" or not name_of(syntax) or builder._is_no_number(name_of(base)):
        raise not_known(syntax)
    if not builder.has_index(syntax):
        builder.reading.numbers.add(builder.key(syntax))
        return builder.variable(syntax, REAL)
    if above.kind == "bracket" or below.kind == "bracket":
        raise not_known(syntax)
    return entry(builder, without(syntax, below=True), below)


def _power(builder: LatexBuilder, syntax: Syntax) -> Term:
    (_, below, above), lower = syntax.parts, without(syntax, above=True)
    if builder.is_transposed(syntax):
        return arrays.transposed(builder, builder.number(lower))
    family = builder.family(lower) if below is NOTHING else None
    is_bare = builder.key(lower) not in builder.scope.names and builder.key(lower) not in builder.reading.numbers
    if isinstance(family, Term) and (family == builder.meaning(lower) or (is_bare and OMEGA in family.free)):
        return node("slice", family, 1, builder.number(above))
    if _is_label(builder, syntax):
        raise not_known(syntax)
    built, exponent = builder.term(lower), factors(above)
    if built.sort.kind == "law" and is_symbol(exponent[0], "\\otimes") and exponent[1:]:
        exponent = exponent[1:]
    kind = kind_of(builder, built)
    is_iterate = kind in ARRAYS and bool(name_of(lower)) and (above.text in ("0", "1") or "t" in mentions(above))
    if is_foreign(exponent[0]) or is_iterate or kind in (SET, MAP, *MEASURES) or is_symbol(above, "\\complement"):
        raise not_known(syntax)
    power = builder.number(run_of(exponent))
    if kind_of(builder, power) in (SET, MAP, *MEASURES):
        raise not_known(syntax)
    if built.sort.kind == "law" and power.op == "var" and not builder.reading.is_annotated:  # a number of draws
        counts = () if power.name in builder.scope.bound else (node("integer", power), power >= 0)
        builder.reading.implied |= dict.fromkeys(counts)
    return arrays.power(builder, built, power)


def _is_label(builder: LatexBuilder, syntax: Syntax) -> bool:
    """Whether a superscript that could be an exponent is more likely an argument, as in `\\mathcal{R}_\\pi^P`."""
    base, below, above = syntax.parts
    stem = name_of(base)
    if stem + "^" in builder.reading.own:
        return True
    if stem.partition("_")[0] in builder.reading.document.indexed_above and not builder.reading.is_annotated:
        return True
    if builder.reading.is_strict or (builder.meaning(syntax) is not None and builder.key(base) not in builder.wholes):
        return builder.has_strings and objects.is_string(syntax)
    if above.kind == "num":
        return above.text == "0" and bool(stem) and not builder.reading.is_annotated
    if above.is_tuple:
        return True
    if name_of(above) == "T" and builder.reading.kinds.get("T") == UNSURE and not builder.reading.is_annotated:
        return may_be_transposed(base)
    if builder.kind(stem) in ARRAYS and "t" in mentions(above):  # an entry of an iterate
        return True
    is_capital = name_of(above)[:1].isupper() and name_of(above) not in tuple("KMNT")
    return (
        (builder.has_strings and objects.is_string(syntax))
        or ("_cal" in stem and not builder.reading.is_annotated)
        or stem.endswith("_bb")
        or (stem[:1].isupper() and ((is_capital and below is not NOTHING) or name_of(above) == "c"))
    )


def raised(builder: LatexBuilder, value: Term, argument: Syntax) -> Term:
    """`f(x)^2` is the square of `f(x)`."""
    _, below, above = scripts(argument)
    if below is NOTHING and builder.is_transposed(argument):
        return pending(builder, "transpose", value)
    if below is not NOTHING or argument.text[:1] == "'" or is_mark(above) or is_foreign(factors(above)[0]):
        if argument.text[:1] == "'":
            raise not_known(argument)
        done = Syntax("built", (), unparse(scripts(argument)[0]), argument.place, value)
        built = objects.decorated(builder, Syntax("script", (done, below, above), "", argument.place))
        return marked(builder, built, kind_of(builder, value) * (below is NOTHING))
    return value if above is NOTHING else value ** builder.number(above)
