"""What a subscript or a superscript means: part of a name, an index, a power, a transposition or an argument."""

from __future__ import annotations

from functools import reduce

from ....language import notation
from ....language.sorts import INTEGER, REAL
from ....language.terms import OMEGA, Term, apply, node
from ...building import Builder
from ...scope import Definition
from ...syntax import Syntax, name
from ..syntax.formulas import NOTHING, unparse
from ..syntax.indices import family_of, is_choice, is_counter, is_wrapped, letters_of, parted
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
from .builder import LatexBuilder, family_sort
from .chance.probability import INDICATORS
from .unknowns import kind_of, marked


def entry(builder: LatexBuilder, base: Syntax, *indices: Syntax, is_counted: bool = False) -> Term:
    """With `is_counted`, the document shows that the family's indices are integers."""
    family, first = builder.family(base, len(indices)), indices[0]
    is_pair = bool(indices[1:]) or first.kind == "run" or (first.kind == "num" and len(first.text) == 2)
    if is_pair and builder.kind(label(base)) == MATRIX:
        raise not_known(first)  # an entry or a block, as in A_{12}
    if first.kind == "colon" and isinstance(family, Term) and not indices[1:]:
        return node("slice", family, *map(builder.number, first.parts))
    is_general = isinstance(family, Definition) and family.parameters[0].sort != INTEGER
    places = [_place(builder, each, is_counted=is_counted and not is_general) for each in indices]
    if isinstance(family, Definition):
        return builder._instance(family, places)
    if family is None:
        if builder.key(base) in builder.wholes or not all(_may_count(builder, each) for each in places):
            raise not_known(first)
        family = builder.variable(base, family_sort(len(places)))
        builder.reading.guesses.setdefault(family.name + "_" * len(places), family.sort)
    return reduce(apply, places, family)


def _place(builder: LatexBuilder, index: Syntax, *, is_counted: bool) -> Term:
    """An index that is a member of a set, or itself an entry, is an integer although its sort does not say so."""
    if is_index_list(index) and not (is_counted and is_choice(index)):
        raise not_known(index)
    at = builder.number(index)
    if not is_counted or at.op not in ("app", "named") or _is_rounded(at):
        return at
    if at.op == "named" and at.data.name.startswith("member"):
        return at.with_args((notation.floor(at.args[0]), *at.args[1:]))
    if at.sort == INTEGER or not is_choice(index):
        return at
    for each in (each for each in at.free if each.sort.kind == "function"):
        builder.reading.guessed[each] = f"`{unparse(index)}` as an integer"
    return notation.floor(at)


def _is_rounded(at: Term) -> bool:
    return (at.args[0] if at.op == "named" else at).op in ("floor", "ceil")


def _may_count(builder: LatexBuilder, at: Term) -> bool:
    """A quantile `q_{i/n}` is no entry, nor is `B_t` under a supremum over real t."""
    is_real = any(free.sort == REAL and free.name in builder.scope.bound for free in at.free)
    is_other = (at.sort == REAL and at.op in ("app", "named")) or (at.op == "div" and bool(at.args[1].free))
    return _is_rounded(at) or not (is_real or is_other)


def _indexed(builder: LatexBuilder, written: Syntax) -> Term:
    """An entry of a family. One whose indices are not integers is left to be an unknown function."""
    (stem, indices), reading = parted(written), builder.reading
    is_counted, family = reading.sequences.get(family_of(written)), builder.family(stem, len(indices))
    if not indices or any(each.kind == "bracket" and is_wrapped(each) for each in indices):
        raise not_known(written)
    if family is None and (is_counted is False or (written.parts[2].kind == "bracket" and stem.kind != "name")):
        raise not_known(written)
    is_single = not indices[1:] and stem.kind != "name"
    if family is None and not (is_counted or is_single) and not all(_is_integer(builder, each) for each in indices):
        raise not_known(written)
    built, key = entry(builder, stem, *indices, is_counted=bool(is_counted)), builder.key(written.parts[0])
    if is_single:
        is_related = any(isinstance(builder.scope.names.get(f"{key}_{each}"), Definition) for each in "aijkst")
    else:  # a grid is seldom arbitrary: it is symmetric, or its rows add up
        others = _other_names(builder, stem, len(indices))
        is_related = not reading.is_annotated or any(each == key or each.startswith(key + "_") for each in others)
    for each in (each for each in built.free if is_related and each.name.rstrip("_") == builder.key(stem)):
        reading.guessed[each] = f"`{unparse(written)}` as unrelated to the other uses of its letter"
    return built


def _is_integer(builder: LatexBuilder, index: Syntax) -> bool:
    letters = {builder.scope.key(each) for each in letters_of(index)}
    return letters - builder.scope.bound <= set("ijklmnstKNT") and index.kind != "colon"


def _other_names(builder: LatexBuilder, stem: Syntax, count: int) -> set[str]:
    own = builder.key(stem) + "_" * count
    return {*builder.scope.names, *builder.reading.numbers, *builder.reading.functions} - {own}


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
        and is_symbol(base, *arrays.ONES, *INDICATORS)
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
    if is_counter(above) and not is_mark(above) and _is_iterated(builder, syntax):
        return _indexed(builder, syntax)
    if above is not NOTHING and not is_mark(above):
        return _power(builder, syntax)
    if base.text == "‖‖" and above is NOTHING and not syntax.text:
        return arrays.norm(builder, syntax)
    if base.kind == "bracket" or not name_of(syntax) or builder._is_no_number(name_of(base)):
        raise not_known(syntax)
    if not builder.has_index(syntax):
        builder.reading.numbers.add(builder.key(syntax))
        return builder.variable(syntax, REAL)
    return _indexed(builder, syntax)


def _is_iterated(builder: LatexBuilder, written: Syntax) -> bool:
    """Whether `x^{(t+1)}` goes with an `x^{(t)}` of the document, and so is no power."""
    return builder.reading.usage.is_counted_above(written) and bool(parted(written)[1])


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
    if builder.reading.usage.is_indexed_above(syntax):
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
