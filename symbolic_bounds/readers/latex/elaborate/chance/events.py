"""What stands where a statement, an event or a law is expected."""

from __future__ import annotations

from contextlib import suppress

from .....language.errors import InputError
from .....language.sorts import PROPOSITION, REAL, Sort, function_sort, law_sort
from .....language.terms import OMEGA, Term, node
from ....building import Builder
from ....syntax import Syntax
from ...syntax.formulas import unparse
from ...syntax.names import factors, is_enclosure, is_symbol, name_of, run_of, scripts, without
from ...syntax.signs import UNNORMALISED, label
from .. import objects
from ..builder import LatexBuilder
from ..reading import Nature
from ..unknowns import shown, unknown
from .measures import law_of_variables


def condition(builder: LatexBuilder, written: Syntax) -> Term:
    """A statement, in which a relation such as `\\in` may be an unknown one."""
    written = written.bare
    if written.kind in ("and", "or", "not"):
        return node(written.kind, *map(builder.condition, written.parts))
    if written.kind != "compare":
        raise written.error(f"`{unparse(written)}` is not a statement")
    if not builder.reading.is_strict and any(map(objects.is_word, written.parts)):
        return objects.related(builder, written)
    numbers = set(builder.reading.numbers)
    try:
        return builder.term(written)
    except InputError:
        if builder.reading.is_strict:
            raise
        builder.reading.numbers &= numbers
        return objects.related(builder, written)


def law(builder: LatexBuilder, written: Syntax, points: Sort = REAL) -> Term:
    """Raises at what need not be a probability: a sum or a multiple of measures, or a measure that is called so."""
    if (found := law_of_variables(builder, written)) is not None:
        return found
    if any(builder.kind(label(part)) == UNNORMALISED and builder.meaning(part) is None for part in written.walk()):
        raise written.error(f"`{unparse(written)}` need not be a probability law")
    if builder.is_undeclared(written):
        return builder.guess(written, law_sort(points))
    built = objects.value(builder, written) if not builder.reading.is_strict else builder.term(written)
    if built.sort.kind == "law":
        return built
    if builder.reading.is_strict or built.op not in ("var", "app", "named"):
        raise written.error(f"`{unparse(written)}` is not a law")
    return shown(
        "as_law", unknown(builder, "law", written, [built], law_sort(points), nature=Nature.SIGN), [built], "#1"
    )


def event(builder: LatexBuilder, written: Syntax, point: Term) -> Term:
    while is_enclosure(written) and written.kind == "bracket" and len(written.parts) == 1:
        written = written.parts[0]
    parts = factors(written)
    for op, signs in (("or", ("\\cup", "\\vee")), ("and", ("\\cap", "\\wedge"))):
        cuts = [position for position, part in enumerate(parts) if is_symbol(part, *signs)]
        if cuts and 0 < cuts[-1] < len(parts) - 1:
            return node(
                op, *(builder.event(run_of(half), point) for half in (parts[: cuts[-1]], parts[cuts[-1] + 1 :]))
            )
    if (written.kind == "script" and name_of(written.parts[2]) in ("c", "C")) or is_symbol(
        scripts(written)[2], "\\complement"
    ):
        return ~builder.event(without(written, above=True), point)
    if builder.is_undeclared(written):
        builder.guess(written, function_sort(point.sort, PROPOSITION))
        return builder.variable(written, function_sort(point.sort, PROPOSITION))(point)
    if written.kind in ("and", "or", "not"):
        return Builder.event(builder, written, point)
    if written.kind == "compare" and not builder.reading.is_strict and any(map(objects.is_word, written.parts)):
        with suppress(InputError):
            return builder.condition(written)
    try:
        built = Builder.event(builder, written, point)
        if built.sort == PROPOSITION:
            return built
        raise written.error(f"`{unparse(written)}` is not an event")
    except InputError:
        if builder.reading.is_strict:
            raise
    with suppress(InputError):
        if written.kind == "compare":
            return builder.condition(written)
        if written.kind == "script" and (name_of(written.parts[0]) or name_of(written)):
            inside = objects.decorated(builder, written)
            return shown(
                "happens",
                unknown(builder, "happens", written, [inside, point], PROPOSITION, nature=Nature.SIGN),
                [inside],
                "#1",
            )
    return (
        builder.opaque(written, PROPOSITION, random=True)
        if point == OMEGA
        else builder.opaque(written, function_sort(point.sort, PROPOSITION))(point)
    )
