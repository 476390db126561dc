"""Sums, products, suprema and other binders over sets, under conditions, and over several names at once.

`finite/` has the alphabets and the classes. Any other set is reached through an unknown function that lists its
members, and one that is summed over is taken to be finite, though perhaps empty.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ....language import notation
from ....language.binding import bind
from ....language.sorts import INTEGER, REAL
from ....language.terms import INFINITY, ONE, Term, node, variable
from ...syntax import Syntax, bracket, compare
from ..syntax.formulas import NOTHING, unparse
from ..syntax.indices import domain_of
from ..syntax.names import (
    bound_in,
    bound_names,
    factors,
    is_symbol,
    items,
    mentions,
    name_of,
    not_known,
    run_of,
    scripts,
)
from ..syntax.signs import label
from .arrays.notation import over_entries
from .builder import LatexBuilder
from .finite.terms import OVER_ELEMENTS, at_element, over_elements, range_of
from .objects import is_string, size, unnamed_range, value
from .reading import Nature
from .unknowns import marked, operation

_FINITE = {"\\sum": "sum", "\\prod": "product"}
_EXTREMES = {"\\sup": "sup", "\\max": "sup", "\\inf": "inf", "\\min": "inf"}
_ENDLESS = ("N_bb", "Z_bb", "Q_bb", "R_bb")
_PAIRS = ({"i", "j"}, {"x", "y"}, {"u", "v"}, {"k", "l"})
_ORDERS = {"lt", "le", "gt", "ge"}


def _clauses(below: Syntax) -> tuple[list[Syntax], list[Syntax]]:
    """What stands before a colon or a bar, and what stands after it."""
    is_list = below.kind == "bracket" and below.text[:2] == "  "
    parts, separators = (list(below.parts), "," + below.text[2:]) if is_list else ([below], ",")
    for position, (separator, part) in enumerate(zip(separators, parts, strict=True)):
        if separator == "|":
            return parts[:position], parts[position:]
        if part.kind == "colon" and part.parts[1].text in ("\\to", "\\rightsquigarrow"):
            parts[position] = compare(part.parts[0], "in", part.parts[1])
        elif part.kind == "colon":
            return [*parts[:position], part.parts[0]], [part.parts[1], *parts[position + 1 :]]
    return parts, []


def _subject(condition: Syntax) -> Syntax:
    """The `w` of `\\|w\\| \\le 1`."""
    names = [part for part in condition.parts[0].walk() if part.kind == "symbol" and name_of(part)]
    inside = condition.parts[0]
    if scripts(inside)[0].text in ("‖‖", "||") and name_of(scripts(inside)[0].parts[0]):
        return scripts(inside)[0].parts[0]
    if len(names) != 1:
        raise condition.error(f"it is not clear which name `{unparse(condition)}` is about")
    return names[0]


def is_double(builder: LatexBuilder, below: Syntax) -> bool:
    """Whether `i < j` runs over both names."""
    if below.kind != "compare" or below.text not in ("ne", *_ORDERS):
        return False
    first, second = map(name_of, below.parts)
    is_pair = {first, second} in _PAIRS or (bool(first) and second == first + "'")
    if not is_pair or second in builder.scope.bound:
        return False
    text = unparse(below)
    is_single = second in builder.reading.outside or (first > second and below.text == "ne")
    usual = 1 if is_single else 0 if first < second and second not in builder.reading.fixed else None
    readings = (f"`{text}` as over both names", f"`{text}` as over `{first}`")
    is_open = builder.reading.is_annotated or first in builder.reading.ranges.narrowed
    return not builder.choose(text, *readings, usual=None if is_open else usual)


def of_described_set(command: Syntax, listed: Syntax) -> Syntax | None:
    """`\\max\\{f(i) : i \\in S\\}` as `\\max_{i \\in S} f(i)`."""
    if command.text not in _EXTREMES or listed.kind != "bracket" or listed.text.rstrip(",") != "{}" or not listed.parts:
        return None
    first, *rest = listed.parts
    if first.kind != "colon" or first.parts[0].kind == "compare" or first.parts[1].text not in ("in", "le le"):
        return None
    body, ranged = first.parts
    head = Syntax(
        "script", (command, bracket(ranged, *rest, ends="  ") if rest else ranged, NOTHING), "", command.place
    )
    is_plain = all(each.kind == "compare" for each in rest) and mentions(*_names_in(ranged)) <= mentions(body)
    return run_of([head, bracket(body)]) if is_plain and bound_names(head) else None


def _by_coordinates(part: Syntax) -> list[Syntax]:
    """`(i, j) \\in [n]^2` and `(i, j) \\in [m] \\times [n]`, as a range for each name."""
    if part.text != "in" or not part.parts[0].is_tuple or len(names := part.parts[0].parts) != 2:
        return [part]
    base, below, above = scripts(part.parts[1])
    pieces = factors(part.parts[1])
    is_square = above.text == "2" and below is NOTHING
    sides = (base, base) if is_square else pieces[::2] if pieces[1:] and is_symbol(pieces[1], "\\times") else ()
    if len(sides) != 2 or any(each.text != "[]" for each in sides) or not all(map(name_of, names)):
        return [part]
    return [compare(each, "in", side) for each, side in zip(names, sides, strict=True)]


def _with_shared_ends(listed: list[Syntax]) -> list[Syntax]:
    """`1 \\le i, j \\le n` as a range for each name; and `i < j, i, j \\in S` with its range first."""
    first, last = listed[0], listed[-1]
    if len(listed) < 2 or first.kind != "compare" or last.kind != "compare" or len(first.parts + last.parts) != 4:
        return listed
    names = [first.parts[1], *listed[1:-1], last.parts[0]]
    are_new = all(map(name_of, names)) and len({*map(name_of, names)}) == len(names)
    if {first.text, last.text} <= {"le", "lt"} and first.parts[0].kind == "num" and are_new:
        ends = f"{first.text} {last.text}"
        return [Syntax("compare", (first.parts[0], each, last.parts[1]), ends, each.place) for each in names]
    is_ranged = last.text == "in" and {*map(name_of, first.parts)} == {*map(name_of, names[1:])}
    return [*listed[1:], first] if is_ranged and first.text in ("ne", *_ORDERS) else listed


def _is_past_index(builder: LatexBuilder, part: Syntax) -> bool:
    are_indices = all(name_of(each) in tuple("ijkl") for each in part.parts)
    return part.text in ("gt", "ge") and are_indices and name_of(part.parts[0]) in builder.reading.ranges.last


def separated(builder: LatexBuilder, head: Syntax, body: Syntax) -> Syntax | None:
    """Several names or a condition, as one binder inside another; None when there is only one, with its range."""
    command, below, above = scripts(head)
    listed, conditions = _clauses(below)
    listed = _with_shared_ends([each for part in listed for each in _by_coordinates(part)])
    if below.kind == "run" and all(name_of(each) in tuple("uvwxyz") for each in below.parts):  # \sum_{xy}
        listed = list(below.parts)
    if any(is_symbol(part, "\\dots") for part in listed):
        return None
    if len(listed) == 1 and is_double(builder, listed[0]):
        listed, conditions = list(listed[0].parts), [listed[0], *conditions]
    binders: list[tuple[Syntax, Syntax]] = []  # the script below each, and the one above
    waiting: list[Syntax] = []
    seen: set[str] = set()
    for part in listed:
        subject = part.parts[0] if part.kind == "compare" else part
        if part.kind != "compare":
            waiting.append(part)
        elif (
            name_of(subject) in seen
            or (seen and not name_of(subject) and not subject.is_tuple and len(part.parts) < 3)
            or (part.text == "ne" and name_of(part.parts[1]) in seen)  # j = 1, i \ne j
        ):
            conditions.append(part)
        elif part.text != "in" and command.text in _FINITE and name_of(index := scripts(subject)[1]) in tuple("ijk"):
            waiting += [] if name_of(index) in seen else [index]  # a_i > 0
            conditions.append(part)
        elif part.text == "in" or (part.text == "eq" and above is not NOTHING):
            binders += [(compare(each, part.text, part.parts[1]), above) for each in (*waiting, subject)]
            waiting = []
        elif part.text == "ne" and above is not NOTHING and not binders:  # j \ne i, up to n
            binders.append((compare(subject, "eq", Syntax("num", (), "1", part.place)), above))
            conditions.append(part)
        elif _is_past_index(builder, part):  # j > i runs as far as the indices do
            waiting.append(subject)
            conditions.append(part)
        elif set(part.text.split()) <= _ORDERS and not waiting and any(map(name_of, part.parts[:-1])):
            if len(part.parts) > 3:  # 1 \le i < j \le n
                low, *names, high = part.parts
                relations = part.text.split()
                ends = f"{relations[0]} {relations[-1]}"
                binders += [(Syntax("compare", (low, each, high), ends, part.place), NOTHING) for each in names]
                conditions.append(Syntax("compare", tuple(names), " ".join(relations[1:-1]), part.place))
            else:
                binders.append((part, NOTHING))
        else:
            waiting += [subject] if name_of(subject) else [] if waiting else [_subject(part)]
            conditions.append(part)
        seen = {
            name_of(each) for each in (*waiting, *(name for script, _ in binders for name in _names_in(script)))
        } - {""}
    binders += [(each, NOTHING) for each in waiting]
    if len(binders) == 1 and not conditions and below.kind != "colon":
        return None
    if above is not NOTHING and not any(top is above for _, top in binders):
        raise not_known(head)
    if conditions:
        bound = {name_of(scripts(each)[0]) for script, _ in binders for each in _names_in(script)}
        if any(bound.isdisjoint(mentions(each)) for each in conditions):
            raise head.error(f"it is not clear what `{unparse(head)}` runs over")
        test = Syntax("and", tuple(conditions), "", head.place) if conditions[1:] else conditions[0]
        body = Syntax("cases", (body, test, _neutral(command), NOTHING), "", head.place)
    for script, top in reversed(binders):
        body = run_of([Syntax("script", (command, script, top), "", head.place), bracket(body)])
    return body


def _names_in(script: Syntax) -> Sequence[Syntax]:
    subject = script.parts[len(script.parts) > 2] if script.kind == "compare" else script
    return subject.parts if subject.is_tuple else factors(subject)[:1]


def _neutral(command: Syntax) -> Syntax:
    if command.text in _FINITE:
        return Syntax("num", (), "0" if command.text == "\\sum" else "1", command.place)
    endless = Syntax("symbol", (), "\\infty", command.place)
    return Syntax("sum", (endless,), "-", command.place) if "max" in command.text or "sup" in command.text else endless


def implied_index(body: Syntax, taken: Collection[str] = ()) -> Syntax:
    """The `i` of `\\sum a_i`."""
    scripted = (part for part in body.walk() if part.kind == "script" and name_of(part.parts[0]))
    found = {each for part in scripted for each in part.parts[1].walk() if name_of(each) in tuple("ijkt")}
    found = {each for each in found if name_of(each) not in (*taken, *bound_in(body))}
    if len(found) != 1:
        raise body.error("it is not clear what this runs over")
    return found.pop()


def is_subscript(written: Syntax, body: Syntax) -> bool:
    """Whether the name indexes another name. An operator's limit is no index."""
    indexed = (part for part in body.walk() if part.kind == "script" and name_of(part.parts[0]) not in ("", "log"))
    return any(name_of(written) in mentions(part.parts[1]) for part in indexed)


def _domain(builder: LatexBuilder, below: Syntax) -> tuple[list[Syntax], Term]:
    """The names, and the set that they run over."""
    outside = builder.within(builder.scope)
    outside.is_averaged, outside.drawn, outside.applies_names = False, (), False
    listed = items(below)
    where = listed[-1].parts[1] if listed[-1].kind == "compare" and listed[-1].text == "in" else None
    if where is not None:
        listed = (*listed[:-1], listed[-1].parts[0])
    names = [part for each in listed for part in (each.parts if each.is_tuple else (each,))]
    if any(is_symbol(part, "\\dots") for part in names):
        names = list(dict.fromkeys(scripts(part)[0] for part in names if not is_symbol(part, "\\dots")))
    names = [scripts(part)[0] if is_string(part) else part for part in names]
    words = ""
    if len(names) == 1 and len(pieces := factors(names[0])) == 2 and pieces[1].kind in ("word", "words"):
        names, words = [pieces[0]], "_" + pieces[1].text
    if not names or not all(map(name_of, names)):
        raise below.error(f"the range `{unparse(below)}` is not understood")
    if where is not None:
        return names, value(outside, where)
    stems = "_".join(builder.key(each).rstrip("'") for each in names)
    return names, unnamed_range(outside, below, stems + words)


def _over_members(builder: LatexBuilder, below: Syntax, body: Syntax, *, is_finite: bool) -> tuple[Term, Term]:
    """The body as a function of the position in a set, and the set."""
    names, where = _domain(builder, below)
    parts = builder.reading.tuples.get(builder.key(names[0]), ()) if len(names) == 1 else ()
    inner = builder.binding_whole([*names, *parts])[1]
    names = [*names, *parts]
    position = builder.joint_variable(names, INTEGER if is_finite else REAL, where)
    inner.has_strings |= any(map(is_string, below.walk()))
    for count, written in enumerate(names, 1):
        name = "member" + (f"_{count}" if names[1:] else "")
        member = operation(builder, name, below, [where, position], "{#1}_{#2}", nature=Nature.OF_SETS)
        is_index = name_of(written) in tuple("ijkt") and is_subscript(written, body)
        member = member.with_args((notation.floor(member.args[0]), *member.args[1:])) if is_index else member
        inner.scope.names[builder.key(written)] = marked(builder, member, builder.kind(label(written)))
    built = inner.number(body)
    _require_dependence(builder, below, body, built, position)
    return bind(position, built), where


def _require_dependence(builder: LatexBuilder, below: Syntax, body: Syntax, built: Term, position: Term) -> None:
    """An unknown function, a mean or an entropy may depend on the variable without saying so."""
    is_over_laws = any(each.partition("_")[0] in ("P", "Q", "p", "q") for each in mentions(items(below)[0]))
    averages = (part for part in built.subterms() if part.op in ("entropy", "information", "base"))
    has_average = next(averages, None) is not None
    is_constant = position not in built.free and (
        has_average or position.sort == REAL or builder.may_hide(built, is_counted=True)
    )
    if is_constant or (is_over_laws and has_average):
        raise body.error(f"it is not clear how `{unparse(body)}` depends on `{unparse(below)}`")


def _last_index(builder: LatexBuilder, below: Syntax, body: Syntax) -> Syntax | None:
    """The n of a bare `\\sum_i`, where the chain or else its section always has `\\sum_{i=1}^n`."""
    letter, reading = name_of(below), builder.reading
    usual = reading.ranges.last_of(letter, body) if letter else None
    if letter in reading.ranges.narrowed:
        return None
    is_usable = usual is not None and builder.scope.bound.isdisjoint(mentions(usual))
    return reading.alphabets.counted.get(letter) or (usual if is_usable else None)


def _is_summed(builder: LatexBuilder, below: Syntax, body: Syntax) -> bool:
    """Whether a maximum is over what the section also sums over. `\\max_t (at - t^2)` is over the reals."""
    if domain_of(below) not in builder.reading.ranges.summed or name_of(below) in builder.reading.ranges.narrowed:
        return False
    if below.text == "in":
        return builder.scope.bound.isdisjoint(mentions(below.parts[1]))
    arguments = (each for part in body.walk() if part.kind == "bracket" for each in part.parts)
    return is_subscript(below, body) or below in arguments


def over_set(builder: LatexBuilder, command: Syntax, below: Syntax, body: Syntax) -> Term:
    if command.text in _FINITE and any(
        name_of(part) in _ENDLESS or is_symbol(part, "\\infty") for part in below.walk()
    ):
        raise below.error(f"`{unparse(below)}` is not a finite range")
    if command.text in OVER_ELEMENTS and (found := range_of(builder, command.text, below)) is not None:
        index, inner = at_element(builder, *found)
        built = inner.number(body)
        _require_dependence(builder, below, body, built, index)
        return over_elements(command.text, index, built, found[1])
    if command.text in OVER_ELEMENTS and (last := _last_index(builder, below, body)):
        high = builder.number(last)
        for each in (*high.free, *(variable(free.name, INTEGER) for free in high.free)):
            builder.reading.guessed[each] = f"`{unparse(below)}` as from 1 to {unparse(last)}"
        return node(OVER_ELEMENTS[command.text], builder.function_of(below, INTEGER, body), ONE, high)
    if command.text in OVER_ELEMENTS and (rows := over_entries(builder, below, body)) is not None:
        return node(OVER_ELEMENTS[command.text], builder.function_of(below, INTEGER, body), ONE, rows)
    is_summed = command.text in _EXTREMES and _is_summed(builder, below, body)
    function, where = _over_members(builder, below, body, is_finite=command.text in _FINITE or is_summed)
    if is_summed:
        builder.reading.implied[size(builder, below, where) >= 1] = None
        return node(OVER_ELEMENTS[command.text], function, ONE, size(builder, below, where))
    if command.text in _FINITE:
        return node(_FINITE[command.text], function, ONE, size(builder, below, where))
    if command.text in _EXTREMES:
        return node(_EXTREMES[command.text], function, -INFINITY, INFINITY, data="()")
    return operation(builder, command.text.lstrip("\\"), command, [function], "")


def other_binder(builder: LatexBuilder, head: Syntax, body: Syntax) -> Term:
    """`\\limsup`, `\\bigcup`, `\\operatorname{argmin}`: an unknown operation on the function of its variable."""
    command, below, above = scripts(head)
    name = command.text.lstrip("\\")
    if below.kind == "compare" and (below.text == "\\to" or (below.text == "eq" and above is not NOTHING)):
        ends = [builder.number(each) for each in (below.parts[1], above) if each is not NOTHING]
        function = builder.function_of(below.parts[0], REAL if above is NOTHING else INTEGER, body)
        return operation(builder, name, head, [function, *ends], "")
    if above is not NOTHING or below is NOTHING:
        raise not_known(head)
    nested = separated(builder, head, body)
    if nested is None:
        return over_set(builder, command, below, body)
    if not name.startswith("arg") or factors(nested)[1].parts[0].kind != "cases":
        raise not_known(head)
    return builder.term(nested)
