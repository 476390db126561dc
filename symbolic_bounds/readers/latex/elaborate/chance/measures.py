"""Integrals against measures, their densities, and mass functions.

A σ-finite measure is a probability law with a non-negative weight, so its integrals are expectations.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from copy import copy
from functools import reduce
from operator import mul

from .....language import notation
from .....language.binding import bind, fresh
from .....language.sorts import REAL, law_sort
from .....language.terms import OMEGA, Term, conjunction, node
from ....declarations import RANDOM
from ....syntax import Syntax, compare
from ...syntax.formulas import NOTHING, unparse
from ...syntax.names import factors, is_symbol, items, mentions, name_of, not_known, run_of, scripts
from ...syntax.signs import ARRAYS, MAP, MEASURES, by_font, is_differential, label, looks_like_density
from ..builder import LatexBuilder
from ..objects import arguments_of, listed, unnamed_range, value
from ..reading import Nature
from ..unknowns import kind_of, operation, shown, slots, unknown

_VARIABLE_LETTERS = "ABCMSTUVWXYZ"


def is_measure(builder: LatexBuilder, written: Syntax) -> bool:
    meaning = builder.meaning(written)
    is_law = isinstance(meaning, Term) and meaning.sort.kind == "law"
    return is_law or builder.kind(label(written)) in MEASURES


def _against(builder: LatexBuilder, written: Syntax, measure: Term, point: Term, body: Term) -> Term:
    if measure.sort == law_sort(REAL):
        return node("E", bind(point, body), measure)
    weight = abs(unknown(builder, "weight", written, [measure, point], nature=Nature.OF_MEASURES))
    law = unknown(builder, "normalised", written, [measure], law_sort(REAL), nature=Nature.OF_MEASURES)
    mean = node("E", bind(point, weight * body), law)
    return shown("integral_against", mean, [bind(point, body), measure], "\\int #1 \\, d{#2}")


def with_point(builder: LatexBuilder, measure: Term, names: Sequence[Syntax]) -> tuple[Term, LatexBuilder]:
    """One variable of integration. Several names are its parts; without a name, bare functions are taken at it."""
    if not names:
        inner = copy(builder)
        inner.point = fresh("ξ", REAL, [*measure.free, *(builder.point.free if builder.point is not None else ())])
        inner.applies_names = True
        return inner.point, inner
    if not all(map(name_of, names)):
        raise names[0].error("a plain name is expected here")
    (point, *_), inner = builder.binding_whole(names)
    point = builder.joint_variable(names, REAL, measure) if names[1:] else point
    for count, written in enumerate(names if names[1:] else (), 1):
        inner.scope.names[builder.key(written)] = operation(
            builder, f"part_{count}", written, [point], f"{{#1}}_{count}"
        )
    return point, inner


def _integrated(
    builder: LatexBuilder,
    written: Syntax,
    measure: Term,
    names: Sequence[Syntax],
    body: Syntax,
    limits: Sequence[Syntax],
) -> Term:
    point, inner = with_point(builder, measure, names)
    is_event = body.kind == "compare"
    built = notation.indicator(inner.condition(body)) if is_event else inner.number(body)
    if point not in built.free and mentions(body) and (not names or written.kind != "bracket"):
        raise body.error(f"it is not clear how `{unparse(body)}` depends on the point")
    inner.applies_names = False
    for limit in limits:
        if limit.kind == "compare":
            test = inner.condition(limit)
        else:
            test = inner.condition(compare(Syntax("built", (), "", limit.place, point), "in", limit))
        built = notation.indicator(test) * built
    return _against(builder, written, measure, point, built)


def of_measure(builder: LatexBuilder, measure: Term, brackets: Syntax) -> Term:
    """`\\mu[x \\mapsto f(x)]`, `\\mu[f]` and `\\mu\\{f > 0\\}`."""
    if len(brackets.parts) != 1:
        raise not_known(brackets)
    inside = brackets.parts[0]
    if inside.kind != "arrow":
        return _integrated(builder, brackets, measure, (), inside, ())
    pattern, body = inside.parts
    return _integrated(builder, brackets, measure, pattern.parts if pattern.is_tuple else (pattern,), body, ())


def takes_integrand(builder: LatexBuilder, head: Syntax, function: Term | None, brackets: Syntax) -> bool:
    """Whether the brackets after `head` hold something to integrate."""
    if builder.reading.is_strict or len(brackets.parts) != 1:
        return False
    inside = brackets.parts[0]
    if inside.kind == "arrow" and brackets.text == "[]":
        return True
    is_integrator = is_measure(builder, head) or (
        function is not None and kind_of(builder, function) in (MAP, *MEASURES)
    )
    return is_integrator and (brackets.text == "[]" or (brackets.text == "{}" and inside.kind == "compare"))


def integral(builder: LatexBuilder, head: Syntax, body: Syntax, written: Syntax, after: list[Syntax]) -> Term:
    """`written` follows the `d`. Takes a bracket after it off `after`."""
    _, below, above = scripts(head)
    if above is not NOTHING:
        raise not_known(head)
    argument = after.pop(0) if after and after[0].kind == "bracket" and after[0].text[:2] == "()" else None
    listed_below = items(below) if below is not NOTHING else ()
    subjects = [each.parts[0] if each.kind == "compare" else each for each in listed_below]
    names_point = bool(subjects) and all(
        name_of(each)[:1].islower() and not by_font(name_of(each)) for each in subjects
    )
    limits = [each for each in listed_below if each.kind == "compare" or not names_point]
    is_variable = bool(name_of(written)) and argument is None and not is_measure(builder, written)
    if is_variable and (not names_point or subjects == [written]) and name_of(written) in mentions(body):
        where = [] if limits else [unnamed_range(builder, head, builder.key(written).rstrip("'"))]
        return _integrated(builder, head, operation(builder, "Lebesgue", head, where, ""), [written], body, limits)
    if names_point and (argument is None or list(argument.parts) != subjects):
        measure = value(builder, written if argument is None else run_of([written, argument]))
        return _integrated(builder, head, measure, subjects, body, limits)
    if argument is not None and not all(map(name_of, argument.parts)):
        raise not_known(head)
    return _integrated(builder, head, value(builder, written), argument.parts if argument else (), body, limits)


def is_density(builder: LatexBuilder, fraction: Syntax) -> bool:
    if fraction.kind != "frac" or "d" in builder.scope.names:
        return False
    halves = [factors(part) for part in fraction.parts]
    if not all(is_differential(half[0]) and half[1:] for half in halves):
        return False
    if builder.reading.is_strict:
        return all(marginals(run_of(half[1:])) for half in halves)
    laws = [builder.meaning(half[1]) for half in halves if len(half) == 2]
    if len(laws) == 2 and all(isinstance(law, Term) and law.sort.kind == "law" for law in laws):
        return False  # plain notation has these
    return looks_like_density(fraction) or any(builder.kind(label(half[1])) in (MAP, *MEASURES) for half in halves)


def density(builder: LatexBuilder, fraction: Syntax, brackets: Syntax | None) -> Term:
    """A Radon–Nikodym derivative, at the point in `brackets`, at the point of integration, or as a whole."""
    halves = [run_of(factors(part)[1:]) for part in fraction.parts]
    top, bottom = (law_of_variables(builder, each) if all(map(marginals, halves)) else None for each in halves)
    if top is not None and bottom is not None and brackets is not None:
        return notation.density(top, bottom)(*builder.terms(brackets.parts))
    whole = copy(builder)
    whole.point, whole.applies_names = None, False
    measures = [value(whole, each.bare) for each in halves]
    at = listed(builder, brackets.parts) if brackets else [builder.point] if builder.point is not None else []
    latex = "\\frac{d{#1}}{d{#2}}" + (f"({slots(len(at), first=3)})" if at else "")
    return shown(
        "density",
        abs(unknown(builder, "density", fraction, [*measures, *at], nature=Nature.SIGN)),
        [*measures, *at],
        latex,
    )


def variables_of(builder: LatexBuilder, head: Syntax) -> list[list[Term]] | None:
    """The random variables of `P_{XY}` or `P_{X|Y}`, in its one or two slots."""
    base, below, above = scripts(head)
    if (
        not is_symbol(base, "P")
        or below is NOTHING
        or above is not NOTHING
        or head.text
        or builder.meaning(head) is not None
    ):
        return None
    is_list = below.kind == "bracket" and below.text[:2] == "  "
    groups: list[list[Syntax]] = [[]]
    for separator, part in zip("," + below.text[2:] * is_list, below.parts if is_list else (below,), strict=True):
        groups += [[]] if separator != "," else []
        groups[-1] += factors(part)
    if len(groups) > 2 or (is_list and below.text[2:].strip(",|")):
        return None
    found: dict[Syntax, Term | None] = {}
    for written in (each for group in groups for each in group):
        key, meaning = builder.key(written), builder.meaning(written)
        is_open = builder.is_undeclared(written) and key not in builder.reading.numbers and not by_font(key)
        if (
            isinstance(meaning, Term)
            and OMEGA in meaning.free
            and meaning.sort.is_numeric
            and key
            and not builder.has_index(written)
        ):
            found[written] = meaning
        elif is_open and key[0] in _VARIABLE_LETTERS and key.split("_")[0].rstrip("'") == key[0]:
            found[written] = None
        else:
            return None
    return [
        [known if (known := found[each]) is not None else builder.guess(each, RANDOM) for each in group]
        for group in groups
    ]


def marginals(written: Syntax) -> list[Syntax]:
    """The factors of `P_X \\otimes P_Y`; none unless each is a `P` with a subscript."""
    pieces = [part for part in factors(written.bare) if not is_symbol(part, "\\otimes", "\\times", "\\cdot")]
    return pieces if all(part.kind == "script" and is_symbol(part.parts[0], "P") for part in pieces) else []


def law_of_variables(builder: LatexBuilder, written: Syntax) -> Term | None:
    """`P_{XY}` or `P_X P_Y`."""
    groups = [variables_of(builder, part) for part in marginals(written)]
    laws = [notation.law(*each[0]) for each in groups if each and len(each) == 1]
    return reduce(mul, laws) if laws and len(laws) == len(groups) else None


def mass(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> Term | None:
    """`P_{X|Y}(x|y)` is `Pr(X = x | Y = y)`. Other `P` with a subscript of variables are non-negative functions."""
    base, below, above = scripts(head)
    if name_of(base) not in ("P", "p", "Q") or above is not NOTHING or brackets.text[:2] != "()":
        return None
    capitals = {each for each in mentions(below) if re.match("[A-Z](_|'|$)", each)}
    if builder.kind(label(head, is_called=True)) in ARRAYS:  # a projection
        return None
    if not any(each[0] in "UVWXYZ" for each in capitals) and (not capitals or name_of(base) != "P"):
        return None
    if builder.key(head) in builder.scope.names or not capitals.isdisjoint(builder.scope.bound):
        return None
    points = [
        part
        for part in brackets.parts
        if part.kind == "num" or name_of(part)[:1].islower() or name_of(part) in capitals
    ]
    is_simple = len(points) == len(brackets.parts) and not any(by_font(name_of(each)) for each in points)
    groups = variables_of(builder, head) if is_simple else None
    if groups and brackets.text[2:] == "|".join("," * (len(group) - 1) for group in groups):
        at = [value(builder, each) for each in points]
        if all(each.sort.is_numeric for each in at):
            return _probability_of_values(builder, head, groups, at, brackets.text[2:])
    at, separators = arguments_of(builder.with_strings(), brackets)
    indices = [
        value(builder, each)
        for each in dict.fromkeys(below.walk())
        if each.kind == "symbol" and name_of(each)[:1].islower()
    ]
    name = f"{unparse(head)}({separators.strip(',')})"
    return shown(unparse(head), abs(unknown(builder, name, head, [*indices, *at])), [*indices, *at])


def _probability_of_values(
    builder: LatexBuilder, head: Syntax, groups: list[list[Term]], at: list[Term], separators: str
) -> Term:
    points = [notation.real(f"point {n}") for n in range(len(at))]  # a value may itself be random
    waiting = iter(points)
    first, *given = (conjunction(notation.equal(each, next(waiting)) for each in group) for group in groups)
    body = notation.Pr(first, given=given[0] if given else None)
    for point in reversed(points):
        body = bind(point, body)
    builder.reading.conventions["mass"] = "`P` with random variables below it as their mass function"
    inside = "#1" + "".join(f"{each} #{n}" for n, each in enumerate(separators, 2))
    return shown(builder.key(head), body(*at), at, f"{unparse(head)}({inside})")
