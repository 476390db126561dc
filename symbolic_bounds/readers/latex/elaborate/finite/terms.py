"""Sets, their elements and the masses of those, as terms."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from .....language import notation
from .....language.binding import bind, fresh
from .....language.operators import sets
from .....language.sorts import INTEGER, REAL, function_sort
from .....language.terms import INFINITY, OMEGA, ONE, Term, apply, conjunction, node, variable
from ....declarations import RANDOM
from ....set_forms import set_named
from ....syntax import Syntax, bracket, compare, name
from ...syntax.formulas import NOTHING, unparse
from ...syntax.masses import (
    Use,
    as_sum,
    as_sum_of_entries,
    capital,
    is_variable,
    letter_of,
    use_of,
    variation_of,
    without_complement,
)
from ...syntax.names import factors, mentions, name_of, run_of, scripts
from ...syntax.signs import ARRAYS, label
from ..alphabets import LETTER, SLOT, VARIABLE, Member
from ..builder import LatexBuilder
from ..reading import Nature
from ..unknowns import marked, shown

OVER_ELEMENTS = {"\\sum": "sum", "\\prod": "product", "\\max": "max_over", "\\min": "min_over"}
OVER_ELEMENTS |= {"\\sup": "max_over", "\\inf": "min_over"}
_EXTREMES = {"\\sup": "sup", "\\max": "sup", "\\inf": "inf", "\\min": "inf"}


def _listed(builder: LatexBuilder, key: str) -> Term:
    letter = key.removeprefix("values_of_")
    usual = f"\\mathcal{{{key[0]}}}" if key[1:] == "_cal" else builder.scope.latex.get(key)
    elements = sets.finite_set(key, latex=f"\\mathrm{{range}}({letter[0]})" if letter != key else usual)
    if key not in builder.reading.alphabets.said:
        builder.reading.notes[sets.size(elements)] = "sums over an alphabet as finite"
    return elements


def named_set(builder: LatexBuilder, written: Syntax, *, any_size: bool = False) -> Term | None:
    """A finite set; with `any_size`, also a class that a supremum runs over."""
    key, table = name_of(written), builder.reading.alphabets
    if key and (declared := set_named(builder.scope, name(builder.key(written), written.place))) is not None:
        return declared if any_size or not sets.is_any_set(declared) else None
    if not key or builder.key(written) in builder.scope.names or builder.has_index(written):
        return None
    if key in table.finite:
        return _listed(builder, key)
    if not any_size or key not in table.classes or builder.reading.has_arrays or builder.reading.is_strict:
        return None
    if builder.is_averaged and "_cal" not in key:  # it may be random
        return None
    elements = sets.any_set(key, latex=builder.scope.latex.get(key))
    builder.reading.opaque.setdefault(elements, written)  # what the text says of its members is not read
    builder.reading.natures[elements.name] = Nature.OF_SETS
    return elements


def range_of(builder: LatexBuilder, command: str, below: Syntax) -> tuple[Syntax, Term] | None:
    """The name and the set of `x \\in S`, or of a bare `x`."""
    written = below.parts[0] if below.text == "in" else below
    if not name_of(written) or builder.kind(label(written)) in ARRAYS or builder.key(written) in builder.reading.tuples:
        return None
    if written is not below:
        elements = named_set(builder, below.parts[1], any_size=command in _EXTREMES)
    else:
        key = builder.reading.alphabets.of.get((LETTER, letter_of(written)))
        elements = _listed(builder, key) if key else None
    return None if elements is None else (written, elements)


def at_element(builder: LatexBuilder, written: Syntax, elements: Term) -> tuple[Term, LatexBuilder]:
    """An index, and the builder in which the name is the element there."""
    inner = builder.binding_whole([written])[1]
    index = builder.joint_variable([written], REAL if sets.is_any_set(elements) else INTEGER, elements)
    inner.scope.names[builder.key(written)] = marked(builder, elements(index), builder.kind(label(written)))
    return index, inner


def over_elements(command: str, index: Term, body: Term, elements: Term) -> Term:
    if sets.is_any_set(elements):
        return node(_EXTREMES[command], bind(index, body), -INFINITY, INFINITY, data="()")
    return node(OVER_ELEMENTS[command], bind(index, body), ONE, sets.size(elements))


def size_of(builder: LatexBuilder, written: Syntax) -> Term | None:
    if (elements := named_set(builder, written)) is None:
        return None
    for (kind, key), where in builder.reading.alphabets.of.items():
        meaning = builder.scope.names.get(key)
        if kind == VARIABLE and where == elements.name and isinstance(meaning, Term) and OMEGA in meaning.free:
            _random(builder, (kind, key), written)
    return sets.size(elements)


def alphabet_of(builder: LatexBuilder, member: Member) -> Term | None:
    key = builder.reading.alphabets.of.get(member)
    return _listed(builder, key) if key else None


def _random(builder: LatexBuilder, member: Member, beside: Syntax) -> Term:
    written, reading = name(member[1], beside.place), builder.reading
    value = builder.guess(written, RANDOM) if builder.is_undeclared(written) else builder.meaning(written)
    if not isinstance(value, Term) or OMEGA not in value.free or not value.sort.is_numeric:
        raise beside.error(f"`{member[1]}` is not a random variable")
    if (elements := alphabet_of(builder, member)) is not None:
        reading.implied[sets.member(value, elements)] = None
        if member not in reading.alphabets.stated and not elements.name.startswith("values_of_"):
            reading.notes[elements] = f"{elements.name} as the alphabet of {member[1]}"
    return value


def _for_all(ranges: Sequence[tuple[Term, Term | None]], claim: Term) -> Term:
    for point, elements in reversed(ranges):
        if point in claim.free:
            claim = notation.forall(point, claim) if elements is None else sets.for_each(point, elements, claim)
    return claim


def _is_free(builder: LatexBuilder, value: Term) -> bool:
    return OMEGA not in value.free and builder.scope.bound.isdisjoint(
        key for each in value.free for key in (*each.name.split("·"), each.name.partition("#")[0])
    )


def _set_of(value: Term) -> Term | None:
    is_element = value.op == "app" and value.args[0].op == "var" and value.args[0].sort.domain == INTEGER
    return value.args[0] if is_element and value.args[1].op == "var" else None


def _latex(use: Use) -> str:
    slots = (f"{'|' if n == use.cut else ',' * bool(n)} #{n + 1}" for n in range(len(use.points)))
    return f"{unparse(use.head)}({''.join(slots)})"


def _of_variables(builder: LatexBuilder, use: Use, slots: list[Member], values: list[Term]) -> Term:
    variables = [_random(builder, each, use.head) for each in slots]
    tests, count = [notation.equal(*pair) for pair in zip(variables, values, strict=True)], use.cut
    if any(OMEGA in each.free for each in values):
        raise use.head.error("a point is expected here, and not a random variable")
    ranges, points = _ranges(builder, use, slots, values)
    built = notation.Pr(conjunction(tests[:count]), given=conjunction(tests[count:]) if tests[count:] else None)
    halves = slots[:count], slots[count:]
    symbol = "P_" + "_given_".join(filter(None, ("".join(key for _, key in half) for half in halves)))
    if all(elements is not None or point is not kept for (point, elements), kept in zip(ranges, points, strict=True)):
        order = sorted(range(len(slots)), key=slots.__getitem__)  # one statement for `P_{XY}` and `P_{Y|X}`
        joint = conjunction(notation.equal(variables[n], points[n]) for n in order)
        builder.reading.supports[symbol] = _for_all([ranges[n] for n in order], notation.Pr(joint) > 0)
        table = builder.reading.alphabets
        if use.key in table.positive and (use.key not in table.by_letters or use.key in table.lettered):
            builder.reading.implied[builder.reading.supports[symbol]] = None
    if not use.is_of_variables and use.key in builder.reading.alphabets.by_letters - builder.reading.alphabets.lettered:
        for each in variables[0].free - {OMEGA}:
            builder.reading.guessed[each] = f"`{use.key}` as the mass function of the variables that its letters name"
    return shown(symbol, built, values, _latex(use))


def _ranges(
    builder: LatexBuilder, use: Use, slots: list[Member], values: list[Term]
) -> tuple[list[tuple[Term, Term | None]], list[Term]]:
    """A name for each argument with the set that it runs over, and the arguments in general.

    A free argument with no alphabet stays as it is. One with an alphabet is a letter of it.
    """
    ranges: list[tuple[Term, Term | None]] = []
    points, taken = list[Term](), {free for each in values for free in each.free if _is_free(builder, each)}
    for written, slot, value in zip(use.points, slots, values, strict=True):
        point, elements = fresh(letter_of(written) or "x", REAL, taken), alphabet_of(builder, slot)
        taken.add(point)
        if elements is not None and _is_free(builder, value):
            builder.reading.implied[sets.member(value, elements)] = None
        ranges.append((point, elements))
        points.append(value if elements is None and _is_free(builder, value) else point)
    return ranges, points


def _of_function(builder: LatexBuilder, use: Use, slots: list[Member], values: list[Term]) -> Term | None:
    reading, table, key = builder.reading, builder.reading.alphabets, builder.reading.alphabets.symbol(use)
    own = [alphabet_of(builder, each) for each in slots[: use.cut]]
    if None in own:
        return None
    latex = unparse(use.head)
    function = variable(key, function_sort(*[REAL] * len(values), REAL), latex)
    ranges, points = _ranges(builder, use, slots, values)
    general = total = reduce(apply, points, function)
    for point, elements in reversed(ranges[: use.cut]):
        total = total if elements is None else sets.over_set("sum", total, point, elements)
    reading.supports[key] = _for_all(ranges, general > 0)
    reading.implied[reading.supports[key] if use.key in table.positive else _for_all(ranges, general >= 0)] = None
    reading.implied[_for_all(ranges[use.cut :], notation.equal(total, ONE))] = None
    is_inside = all(
        _is_free(builder, value) or elements in (None, _set_of(value))
        for value, (_, elements) in zip(values, ranges, strict=True)
    )
    is_parameter = all(each.op == "var" and each.sort == REAL and each.name in builder.scope.bound for each in values)
    is_inside |= is_parameter and len(table.finite) == 1 and not table.classes  # of a definition, on the one set
    if key not in table.declared:
        reading.guessed[function] = f"`{latex}` as a mass function in what stands before any bar"
    elif not is_inside:
        reading.guessed[function] = f"`{latex}` as unknown outside its alphabet"
    built = reduce(apply, values, function)
    return shown(key, built, values, _latex(use)) if values[1:] else built


def of_masses(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """If a mass, or a divergence or an entropy of mass functions, stands first, takes it off the front."""
    table, (head, argument) = builder.reading.alphabets, parts[:2]
    if builder.key(head) in builder.scope.bound or (head.kind == "script" and builder.has_index(head)):
        return None
    built = None
    if (use := use_of(head, argument)) is not None and (slots := table.slots(use)):
        values = [builder.quietly(each) for each in use.points]
        if slots[0][0] != VARIABLE:
            built = _of_function(builder, use, slots, values)
        elif not use.is_of_variables or any(each in table.of for each in slots):
            built = _of_variables(builder, use, slots, values)
    elif (
        table.subsets
        and scripts(argument)[0].parts
        and (mass := _of_subset(builder, head, scripts(argument)[0])) is not None
    ):
        built = mass
    elif builder.meaning(head) is None and builder.reading.own.isdisjoint((name_of(head), *name_of(head).split("_"))):
        built = _spelt_out(builder, head, scripts(argument)[0])
    if built is None:
        return None
    del parts[:2]
    return builder.raised(built, argument)


def _spelt_out(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> Term | None:
    table = builder.reading.alphabets
    laws = table.as_masses(brackets)
    of_entries = as_sum_of_entries(head, laws, table.vectors) if table.vectors else None
    if (found := of_entries or (as_sum(head, laws, table.letters) if table.letters else None)) is None:
        return None
    pairs = (pair for part in found[1].walk() for pair in zip(factors(part), factors(part)[1:], strict=False))
    uses = [use for pair in pairs if name_of(pair[0]) != "ln" and (use := use_of(*pair))]
    uses = [use for use in uses if use.key not in table.formulas]
    if not all((slots := table.slots(use)) and table.of.keys() >= set(slots[: use.cut]) for use in uses):
        return None
    body = builder.number(found[1])
    body = body if found[0] == "TV" else builder.in_units(found[0], body)
    text = unparse(run_of([head, brackets]))
    return body if builder.scope.bound else shown(text, body, [], text)


def variation(builder: LatexBuilder, written: Syntax) -> Term | None:
    """`\\|P - Q\\|_{TV}` for mass functions. Unless the text says, it may be half the sum of the gaps, or all of it."""
    laws, said = (
        variation_of(written),
        "all" if scripts(written)[1].text == "1" else builder.reading.alphabets.variation,
    )
    if (
        laws is None
        or said == "other"
        or (half := _spelt_out(builder, Syntax("word", (), "TV", laws.place), laws)) is None
    ):
        return None
    readings = (f"the total variation norm as {each} the sum of the gaps" for each in ("half", "all"))
    built = 2 * half if said == "all" or (said == "open" and builder.choose("TV", *readings)) else half
    return built ** builder.number(scripts(written)[2]) if scripts(written)[2].kind != "nothing" else built


def mean_under(builder: LatexBuilder, below: Syntax, brackets: Syntax) -> Term | None:
    """`\\mathbb{E}_{x \\sim p}[f(x)]` or `\\mathbb{E}_P[f(X)]`, where `p` is summed with as a mass function."""
    table = builder.reading.alphabets
    written, law = below.parts if below.text == "~" else (None, below)
    if table.expected is not None and below.bare.kind == "num":
        law = Syntax("script", (table.expected, below.bare, NOTHING), "", below.place)
    law = table.owned.get(name_of(law), law)
    letters = table.letters.get(name_of(law), ())
    if len(letters) != 1 or len(brackets.parts) != 1 or name_of(law) not in table.declared or builder.is_averaged:
        return None
    point = Syntax("symbol", (), "\\" * (len(letters[0]) > 1) + letters[0], below.place)
    meaning = builder.meaning(brackets.parts[0]) if name_of(brackets.parts[0]) else None
    if written is None and isinstance(meaning, Term) and meaning.sort == function_sort(REAL, REAL):
        brackets = bracket(run_of([brackets.parts[0], bracket(point)]))
    variables = {each for each in brackets.walk() if is_variable(each)}
    written = written or next((each for each in variables if name_of(each) == capital(letters[0])), point)
    elements = alphabet_of(builder, (SLOT, f"{name_of(law)} 0"))
    if elements is None or not name_of(written) or name_of(written) not in mentions(brackets):
        return None
    if variables - {written}:  # the mean may be over those too
        return None
    index, inner = at_element(builder, written, elements)
    element = inner.term(written)
    weigher = inner.binding_whole([point])[1]
    weigher.scope.names[builder.key(point)] = element
    body = weigher.number(run_of([law, bracket(point)])) * inner.number(brackets.parts[0])
    return None if OMEGA in body.free else over_elements("\\sum", index, body, elements)


def _of_subset(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> Term | None:
    """`P(A)` and `P(A^c)`, for a mass function and a subset of its alphabet."""
    table = builder.reading.alphabets
    law, where = table.owned.get(name_of(head), head), brackets.parts[0] if brackets.text == "()" else NOTHING
    if name_of(law) not in table.declared or (subset := table.subsets.get(name_of(without_complement(where)))) is None:
        return None
    if table.of.get((SLOT, f"{name_of(law)} 0")) != name_of(subset.whole):
        return None
    point = Syntax("symbol", (), "\\xi", head.place)
    over = Syntax(
        "script", (Syntax("symbol", (), "\\sum", head.place), compare(point, "in", where), NOTHING), "", head.place
    )
    text = unparse(run_of([head, brackets]))
    return shown(text, builder.number(run_of([over, law, bracket(point)])), [], text)
