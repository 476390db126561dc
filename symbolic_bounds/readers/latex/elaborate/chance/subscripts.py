"""Means over samples: `E_S`, `P_{S \\sim D^m}`, and `E_\\sigma` with the data held fixed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .....language import notation
from .....language.binding import bind, fresh, replace
from .....language.sorts import INTEGER, OUTCOME, REAL, function_sort, sequence_sort, tuple_sort
from .....language.terms import BASE, OMEGA, Term, project, variable
from ....scope import Definition, Scope
from ....syntax import Syntax
from ...syntax.formulas import NOTHING, unparse
from ...syntax.names import factors, is_symbol, name_of, scripts, without
from ...syntax.samples import is_both_signs, listed, power_of_law
from ..builder import LatexBuilder
from ..sample_table import Samples


def declare_pairs(scope: Scope, table: Samples) -> None:
    """`x_i` and `y_i` are the parts of one entry."""
    index = variable("i", INTEGER)
    for key, stems in table.pairs.items():
        sort = function_sort(OUTCOME, sequence_sort(tuple_sort(*[REAL] * len(stems))))
        scope.names[key] = whole = variable(key, sort, f"({', '.join(map(unparse, stems))})")(OMEGA)
        for place, stem in enumerate(stems):
            part = project(whole(index), place)
            template = notation.named(name_of(stem), part, index, latex=f"{{{unparse(stem)}}}_{{#1}}")
            scope.names[scope.key(name_of(stem)) + "_"] = Definition(template, (index,), True)


def draws(subscripts: Sequence[Syntax]) -> Iterator[tuple[Syntax, Syntax]]:
    """Each thing that a subscript averages over, with its law or NOTHING. In `S, S' \\sim D^m` both have it."""
    waiting: list[Syntax] = []
    for part in subscripts:
        is_draw = part.kind == "compare" and part.text in ("~", "in")
        waiting.append(part.parts[0] if is_draw else part)
        if is_draw or part is subscripts[-1]:
            is_dotted = any(is_symbol(each, "\\dots") for each in waiting)
            drawn = [Syntax("bracket", tuple(waiting), "  ", part.place)] if is_dotted else waiting
            yield from ((each, part.parts[1] if is_draw else NOTHING) for each in drawn)
            waiting = []


def sample_named(table: Samples, written: Syntax) -> str:
    """By its name, its entries, or as `z_{1:m}`."""
    below = scripts(written)[1]
    if (found := listed([written])) is not None:
        key = table.stems.get(found.keys[0], "")
        is_whole = len(found.keys) == len(table.pairs.get(key, "z")) and table.sizes.get(key) == found.size
        return key * is_whole
    if below.kind == "colon" and below.parts[0].text == "1":
        key = table.stems.get(name_of(without(written, below=True)), "")
        return key * (key not in table.pairs and table.sizes.get(key) == below.parts[1])
    return table.wholes.get(name_of(written), "")


def _is_its_law(table: Samples, key: str, written: Syntax, law: Syntax) -> bool:
    if law is NOTHING or power_of_law(law) == (table.laws.get(key), table.sizes[key]):
        return True
    if key in table.signs:
        is_uniform = name_of(factors(law)[0]) in ("Unif", "Uniform", "U", "U_cal") and len(factors(law)) == 2
        signs, _, count = scripts(factors(law)[-1].bare if is_uniform else law)
        return is_both_signs(signs) and count == table.sizes[key]
    return written.text == "  " and law == table.laws.get(key)


def samples_below(builder: LatexBuilder, subscripts: Sequence[Syntax]) -> set[str]:
    """The samples that a subscript lists, each under its own law. None if it lists anything else."""
    table, found = builder.reading.samples, set[str]()
    for written, law in draws(subscripts) if table.sizes else ():
        key = sample_named(table, written)
        shadows = {builder.key(written), *(stem for stem, sample in table.stems.items() if sample == key)}
        if not key or not _is_its_law(table, key, written, law) or not shadows.isdisjoint(builder.scope.bound):
            return set()
        found.add(key)
    return found


def _as_one(builder: LatexBuilder, mean: Term) -> Term:
    """`E_S E_\\sigma` is another way to write `E_{S, \\sigma}`, where the two are independent."""
    table, inner = builder.reading.samples, mean.args[0](OMEGA) if mean.op == "E" else mean
    while inner.op == "named":
        inner = inner.args[0]
    if inner is mean or inner.op != "E" or inner.args[1] != BASE or OMEGA not in inner.free:
        return mean
    point = fresh("ω", OUTCOME, inner.free)
    body = inner.args[0](point)
    keys = {value.args[0]: key for key in table.sizes if isinstance(value := builder.scope.get(key), Term)}
    read = [part.args for part in body.subterms() if part.op == "app" and part.args[1] in (OMEGA, point)]
    samples = [keys.get(family, "") for family, _ in set(read)]
    is_one = len(set(samples)) == len(samples) and table.are_apart(set(samples))
    return mean.with_args((bind(OMEGA, replace(body, {point: OMEGA})), BASE)) if is_one else mean


def over_samples(builder: LatexBuilder, head: Syntax, mean: Term, averaged: set[str]) -> Term:
    """`mean` is over all chance. Samples that are independent of the averaged ones are held fixed."""
    table, scope = builder.reading.samples, builder.scope
    bodies = [each(OMEGA) for each in mean.args if each.op == "lam" and each.data == OUTCOME]
    values = {part for body in bodies for part in body.subterms() if part.op == "app" and part.args[1] == OMEGA}
    samples = {value: key for key in table.sizes if (value := scope.get(key)) in values and isinstance(value, Term)}
    held = set(samples.values()) - averaged
    others = {each.args[0].name for each in values - samples.keys() if each.args[0] not in builder.reading.opaque}
    are_guessed = all(not builder.reading.guesses.keys().isdisjoint((key, key + "_")) for key in others)
    if not held and are_guessed and mean.op != "condexp":  # what the text leaves unsaid may be a function of them
        return _as_one(builder, mean)
    is_plain = mean.op in ("E", "Pr", "Var") and mean.args[1:] == (BASE,) and values <= samples.keys()
    if not is_plain or not bodies or not table.are_apart(held | averaged):
        raise head.error(f"`{unparse(head)}` averages over only some of the random variables")
    point = fresh("ω", OUTCOME, [*mean.free, OMEGA])
    moved = {value: value.args[0](point) for value, key in samples.items() if key in averaged}
    return mean.with_args((bind(point, replace(bodies[0], moved)), BASE))
