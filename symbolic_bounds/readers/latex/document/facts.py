"""A clause's statements as hypotheses and definitions, each with its "for all"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from ...declarations import is_declaration
from ...syntax import Syntax, bracket, call, compare, name
from ..prose.arrays import is_whole_space
from ..prose.clauses import Clause
from ..prose.properties import OF_FUNCTIONS, SHAPES, rational_value
from ..prose.subjects import for_integers, numeral, signed, subject_of
from ..prose.vocabulary import INDEX_LETTERS
from ..syntax.formulas import NOTHING
from ..syntax.hypotheses import Entry, definition_pattern
from ..syntax.names import bound_in, factors, free_names, mentions, name_of, scripts
from ..syntax.templates import restates_built_in
from . import arrays
from .scopes import Context


class Limits(NamedTuple):
    bound: list[str]  # the names that some conditions bind
    tests: list[Syntax]  # what they ask


def stem_of(entry: Syntax) -> str:
    return name_of(scripts(entry)[0])


def head_of(statement: Syntax) -> str:
    """The `f` of `f(x) = ...`."""
    return name_of(definition_pattern(statement.parts[0])[0]) if statement.text in ("eq", ":=") else ""


def is_recursion(target: Syntax, body: Syntax) -> bool:
    """`x_{k+1} = g(x_k)`."""
    stem, index, _ = scripts(target)
    entries = (part for part in body.walk() if part.kind == "script" and name_of(part.parts[0]) == name_of(stem))
    return bool(name_of(target) and len(mentions(index)) == 1) and any(
        mentions(part.parts[1]) == mentions(index) and part.parts[1] != index for part in entries
    )


def running_indices(formula: Syntax) -> list[str]:
    return sorted((indices_in(formula) - bound_in(formula) - free_names(formula)) & INDEX_LETTERS)


def indices_in(formula: Syntax) -> set[str]:
    return mentions(*(part.parts[1] for part in formula.walk() if part.kind == "script" and name_of(part.parts[0])))


def limits_of(conditions: Sequence[Clause]) -> Limits | None:
    """None unless all of them were read in full."""
    bound: list[str] = []
    for each in conditions:
        is_plain = each.is_read and not each.is_denied and not each.said.vague and not each.display
        if not is_plain or not (each.cue.kind == "if" or each.said.subjects or bound):
            return None
        is_limit = each.cue.kind == "if" or not {"with", "such", "satisfying", "which"}.isdisjoint(each.opening)
        bound += [] if is_limit else each.said.subjects
    return Limits(list(dict.fromkeys(bound)), [part for each in conditions for part in each.said.statements])


def quantified(claim: Syntax, bound: Sequence[str], limits: Sequence[Syntax]) -> Syntax:
    if is_declaration(claim):
        return claim
    integers = indices_in(claim) | {name_of(each.arguments[0]) for each in limits if each.callee == "integer"}
    tests = [each for each in limits if not is_declaration(each)]
    bound = [key for key in bound if key in mentions(claim, *tests)]
    if tests and not bound:
        premise = tests[0] if len(tests) == 1 else Syntax("and", tuple(tests), "", claim.place)
        return Syntax("implies", (premise, claim), "", claim.place)
    for key in reversed(bound):
        variable = name(key, claim.place)
        claim = (
            for_integers(variable, tests, claim)
            if key in integers
            else call("forall", claim.place, variable, *tests, claim)
        )
        tests = []
    return claim


def bound_by(limits: Sequence[Syntax]) -> list[str]:
    """The names that the conditions beside a display are about."""
    subjects = (each if name_of(each) else subject_of(each) for each in limits)
    return list(dict.fromkeys(name_of(each) for each in subjects if each is not None))


def as_definition(statement: Syntax) -> tuple[Syntax, Syntax] | None:
    """The target and the body, if it has the form of one."""
    if statement.kind != "compare" or statement.text not in ("eq", ":="):
        return None
    target, body = statement.parts
    (head, parameters), used = definition_pattern(target), mentions(body)
    is_of_one_set = any(name_of(each).endswith("_cal") for each in parameters)
    is_general = statement.text == ":=" or (all(name_of(each) in used for each in parameters) and not is_of_one_set)
    is_general &= not (parameters and factors(target)[-1].text[2:].strip(",") and restates_built_in(target, body))
    return (target, body) if head is not NOTHING and name_of(head) not in used and is_general else None


def recursion(entry: Entry, statement: Syntax, limits: Sequence[Syntax]) -> tuple[list[Entry], list[Entry]]:
    """Its certain and its possible entries. With no range it is sure to hold from 1, and at the index as written."""
    target, body = statement.parts
    equation, (index,) = compare(target, "eq", body), mentions(scripts(target)[1])
    variable = name(index, target.place)

    def holding(tests: Sequence[Syntax]) -> Entry:
        return replace(entry, formula=quantified(equation, [index], tests))

    if any(not is_declaration(each) and not name_of(each) for each in limits):
        starts = [each for each in limits if each.text == "ge" and each.parts[1].text in ("0", "1")]
        is_plain = all(each in starts or is_declaration(each) or name_of(each) for each in limits)
        instance = replace(entry, formula=body, target=target, is_instance=True, is_for_arrays=True)
        return [holding([each for each in limits if not name_of(each)]), *[instance] * is_plain], []
    certain, possible = (holding([compare(variable, "ge", numeral(start, target))]) for start in "10")
    return [certain, replace(entry, formula=body, target=target, is_instance=True)], [possible]


def is_started(target: Syntax, context: Context) -> bool:
    """`V_t = ...` cannot be meant at t = 0 if the text defines `V_0`."""
    start = f"{stem_of(target)}_0"
    return bool(name_of(scripts(target)[1])) and any(fact.entry.defined_name == start for fact in context.facts)


def _bounds(formula: Syntax) -> tuple[str, float, float] | None:
    """The name and the ends of `0 < x \\le 1` or `x \\in (0, 1]`."""
    relations, sides = formula.text.split(), list(formula.parts)
    if formula.kind == "compare" and relations == ["in"] and sides[1].text in ("[],", "(),", "[),", "(],"):
        relations, sides = ["le", "le"], [sides[1].parts[0], sides[0], sides[1].parts[1]]
    sides = sides[::-1] if {*relations} <= {"gt", "ge"} else sides
    named = [at for at, side in enumerate(sides) if mentions(side)]
    is_ordered = formula.kind == "compare" and ({*relations} <= {"lt", "le"} or {*relations} <= {"gt", "ge"})
    if not is_ordered or len(named) != 1 or not name_of(sides[named[0]]):
        return None
    try:
        low = max((rational_value(side, 0) for side in sides[: named[0]]), default=-inf)
        high = min((rational_value(side, 0) for side in sides[named[0] + 1 :]), default=inf)
    except (ValueError, ZeroDivisionError):
        return None
    return name_of(sides[named[0]]), low, high


def replaces(new: Syntax, old: Syntax) -> bool:
    """Whether one range cannot be meant to add to another: it is wider, or they barely meet."""
    first, second = _bounds(old), _bounds(new)
    if first is None or second is None or first[0] != second[0]:
        return False
    is_wider = -inf < second[1] < first[1] or first[2] < second[2] < inf
    return is_wider or excludes(new, old)


def excludes(new: Syntax, old: Syntax) -> bool:
    """Whether two ranges of one name barely meet."""
    first, second = _bounds(old), _bounds(new)
    return bool(first and second and first[0] == second[0] and max(first[1], second[1]) >= min(first[2], second[2]))


def on_its_domain(statement: Syntax, context: Context) -> Syntax | None:
    """`convex(f)` as far as the domain of `f` reaches; None if that is no interval."""
    if arrays.is_of_arrays(statement, context):
        return arrays.as_stated(statement, context)
    if statement.callee not in OF_FUNCTIONS:
        return statement
    domain, place = context.name(name_of(statement.arguments[0])).domain, statement.place
    is_everywhere = is_whole_space(domain) if domain else statement.callee != "lipschitz"
    if statement.callee in SHAPES:
        is_interval = domain is not None and domain.kind == "bracket" and domain.text in ("[],", "(),", "[),", "(],")
        ends = domain.parts if domain and is_interval else ()
        return (
            statement if is_everywhere else call(statement.callee, place, *statement.arguments, *ends) if ends else None
        )
    points = name("ξ", place), name("ζ", place)
    first, second = (call(name_of(statement.arguments[0]), place, each) for each in points)
    if statement.callee == "decreasing":
        claim = Syntax("implies", (compare(points[0], "le", points[1]), compare(first, "ge", second)), "", place)
    else:
        rise, run = (call("abs", place, signed("+-", *pair)) for pair in ((first, second), points))
        claim = compare(rise, "le", Syntax("product", (statement.arguments[1], run), "**", place))
    return call("forall", place, bracket(*points), claim) if is_everywhere else None


def index_ranges(formulas: Sequence[Syntax], context: Context) -> tuple[list[Syntax], list[Syntax]]:
    """That each entry of `a_1, \\dots, a_n` is one of those: certain for a bare index with no range, else possible."""
    certain, possible = dict[Syntax, None](), dict[Syntax, None]()
    bound = set().union(*map(bound_in, formulas))
    for part in (part for formula in formulas for part in formula.walk() if part.kind == "script"):
        ends, index = context.name(name_of(part.parts[0])).indices, part.parts[1]
        if (
            ends
            and index is not NOTHING
            and index not in ends
            and bound.isdisjoint(mentions(index))
            and index.kind != "bracket"
        ):
            is_open = name_of(index) and not context.has_range(name_of(index))
            limits = [compare(index, "ge", ends[0]), *([compare(index, "le", ends[1])] if ends[1] else [])]
            (certain if is_open else possible).update(dict.fromkeys(limits if mentions(index) else limits[1:]))
    return list(certain), list(possible)
