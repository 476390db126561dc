"""Operators that take their operand by position: `\\log x`, `\\sum`, `\\int`, `\\sup`, `\\lim`, `\\frac{d}{dx}`."""

from __future__ import annotations

from itertools import takewhile

from ....language.errors import InputError
from ....language.operators import FUNCTIONS
from ....language.sorts import INTEGER, REAL
from ....language.terms import INFINITY, ONE, Term, node
from ...syntax import Syntax, bracket, compare
from ..syntax.ellipses import progression
from ..syntax.formulas import NOTHING, unparse
from ..syntax.names import (
    OTHER_BINDERS,
    bound_names,
    factors,
    is_enclosure,
    is_monomial,
    is_symbol,
    items,
    mentions,
    name_of,
    run_of,
    scripts,
)
from ..syntax.signs import FUNCTION_LETTERS, label
from ..tex import symbols
from .builder import LatexBuilder
from .calculus import differentiated, integrated, last_differential, limit
from .chance.measures import is_density
from .chance.probability import is_average, probability_operator
from .finite.subsets import restated
from .ranges import implied_index, is_subscript, of_described_set, other_binder, over_set, separated
from .reading import Nature

_BY_CONVENTION = {"Phi": "the normal distribution function", "Q": "the normal tail", "Gamma": "the gamma function"}
_BY_CONVENTION |= {op: f"the {op} function" for op, record in FUNCTIONS.items() if record.yields}
_OVER_INTEGERS = {"\\sum": "sum", "\\prod": "product", "\\max": "max_over", "\\min": "min_over"}


def operator(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """If an operator stands first, takes it and its operand off the front."""
    head = parts[0]
    base, below, _ = scripts(head)
    if base.kind in ("num", "bracket", "sqrt"):
        return None
    if base.text in OTHER_BINDERS and parts[1:] and not builder.reading.is_strict:
        body = run_of(parts[1:])
        parts.clear()
        return other_binder(builder, head, body)
    if base.kind == "symbol" and base.text in symbols.BIG_OPERATORS:
        if head is base and parts[1:] and (spelt := of_described_set(head, parts[1])) is not None:
            del parts[:2]
            return builder.term(spelt)
        if below is NOTHING and base.text in ("\\max", "\\min") and parts[1:] and is_enclosure(parts[1]):
            return _of_list(builder, parts)
        end = _end_of_operand(builder, parts)
        whole, rest, after = run_of(parts[:end]), parts[1:end], parts[end:]
        parts[:] = after
        try:
            return integrated(builder, head, rest, parts) if base.text == "\\int" else _binder(builder, head, rest)
        except InputError:
            if builder.reading.is_strict:
                raise
            parts[:] = after
            return builder.opaque(whole)
    if builder.is_derivative(head) and len(factors(head.parts[0])) == 1:
        operand = run_of(parts[1:]) if parts[1:] else NOTHING
        parts.clear()
        return differentiated(builder, head, operand)
    if base.kind == "word" and base.text in symbols.FUNCTIONS:
        return _function(builder, parts)
    key = name_of(head)
    if key in _BY_CONVENTION and parts[1:] and is_enclosure(parts[1]) and builder.is_undeclared(head):
        inside = scripts(parts[1])[0].parts
        if (
            len(inside) == 1
            and inside[0].kind != "compare"
            and key not in builder.reading.numbers
            and not builder.kind(key)
            and not builder.kind(label(inside[0]))
            and not name_of(inside[0])[:1].isupper()
        ):
            builder.reading.conventions[key] = f"`{unparse(head)}` as {_BY_CONVENTION[key]}"
            argument = parts[1]
            del parts[:2]
            return builder.raised(builder.form(key, head, *inside), argument)
    return probability_operator(builder, parts)


def _end_of_operand(builder: LatexBuilder, parts: list[Syntax]) -> int:
    """It ends where its variable is bound anew. In `\\prod_i a_i c` the `c` may be inside the product or after it."""
    command, names = scripts(parts[0])[0].text, bound_names(parts[0])
    if command in ("\\sum", "\\int") or not names:
        return len(parts)
    later = (n for n in range(2, len(parts)) if not names.isdisjoint(bound_names(parts[n])))
    anew = next((n for n in later if not _mentions_freely(run_of(parts[n:]), names, entries=True)), 0)
    anew = anew or next((n for n in range(2, len(parts)) if bound_names(parts[n]) == names), 0)
    if (
        anew
        and not any(map(bound_names, parts[1:anew]))
        and _mentions_freely(run_of(parts[1:anew]), names, entries=True)
    ):
        return anew - is_symbol(parts[anew - 1], *symbols.TIMES, "/")
    if command != "\\prod":
        return len(parts)
    end = len(parts)
    while end > 1 and not _mentions_freely(parts[end - 1], names, entries=True):
        end -= 1
    if 1 < end < len(parts) and is_enclosure(parts[end]) and label(parts[end - 1]):  # perhaps its arguments
        end += scripts(parts[end])[0].parts[0].kind != "sum" or bool(
            FUNCTION_LETTERS.fullmatch(name_of(parts[end - 1]))
        )
    if end <= 1 or end == len(parts) or is_symbol(parts[end], "!") or any(map(bound_names, parts[1:end])):
        return len(parts)
    text = unparse(run_of(parts[end:]))
    is_inside = builder.choose(f"prod {text}", *(f"`{text}` as {where} the product" for where in ("after", "inside")))
    return len(parts) if is_inside else end


def _starts_operator(builder: LatexBuilder, part: Syntax) -> bool:
    base = scripts(part)[0]
    return base.kind == "word" or is_symbol(base, *symbols.BIG_OPERATORS) or is_average(builder, part)


def bare_operand(builder: LatexBuilder, head: Syntax, parts: list[Syntax]) -> Syntax:
    """Takes the operand of `\\log 2x` or `\\mathbb{E} XY` off the front, and notes each reach that it may have."""
    if not parts or is_symbol(parts[0], *symbols.TIMES, "/"):
        raise head.error(f"`{unparse(head)}` lacks its operand")
    is_usual = is_certain = False
    if _starts_operator(builder, parts[0]):
        rest = list(parts)
        builder.factor(rest)
        reaches = [len(parts) - len(rest)]
    else:
        stops = (
            n for n, part in enumerate(parts) if is_symbol(part, *symbols.TIMES, "/") or _starts_operator(builder, part)
        )
        end = next(stops, len(parts))
        first = 1
        while first < end and (
            is_symbol(parts[first], "!")
            or (is_enclosure(parts[first]) and first == 1 and _takes_brackets(builder, parts[0], parts[1]))
        ):
            first += 1
        is_closed = scripts(parts[0])[0].kind in ("frac", "bracket", "sqrt") and not is_average(builder, head)
        reaches = [first, end] if is_closed else [end, first]
        is_usual = is_closed or is_monomial(parts[:end])
        is_certain = parts[0].kind == "num" and end == 2 and bool(name_of(parts[1]))  # \sin 2x
        if end + 1 < len(parts) and is_symbol(parts[end], "/") and not is_average(builder, head):
            is_confidence = parts[0].kind == "num" and is_symbol(parts[end + 1], "\\delta")  # \log 2/\delta
            is_reciprocal, last = (parts[0].text == "1" or is_confidence) and end == 1, end + 2
            while (
                last < len(parts) and is_monomial(parts[last : last + 1]) and not _starts_operator(builder, parts[last])
            ):
                last += 1
            reaches.insert(0 if is_reciprocal else 2, last)
            is_outside = parts[:end] == parts[end + 1 : last] or _divides_outside(parts[0], parts[end + 1 : last])
            is_usual = is_reciprocal or (is_usual and is_outside)  # \log n / n
            is_certain = is_reciprocal and parts[0].text == "1" and last == end + 2
    reaches = list(dict.fromkeys(reaches))
    chosen = 0
    if len(reaches) > 1:
        texts = [unparse(run_of(parts[:reach])) for reach in reaches]
        chosen = builder.choose(
            f"{unparse(head)} {max(texts, key=len)}",
            *(f"`{unparse(head)}` as applied to `{text}`" for text in texts),
            usual=0 if is_usual else None,
            certain=is_certain,
        )
    operand = run_of(parts[: reaches[chosen]])
    del parts[: reaches[chosen]]
    return operand


def _divides_outside(top: Syntax, bottom: list[Syntax]) -> bool:
    """`\\ln K/(nK)`, `\\log d/n` and `\\log n/\\log 2` are rates, and the logarithm of no ratio."""
    first = scripts(bottom[0])[0]
    if name_of(scripts(top)[0]) not in tuple("dkmnpKMNT") and top.text != "||":
        return False
    is_larger = name_of(first) in tuple("nT") and name_of(top) not in tuple("nNT")
    return first.kind in ("bracket", "word") or is_larger


def _takes_brackets(builder: LatexBuilder, written: Syntax, argument: Syntax) -> bool:
    brackets = scripts(argument)[0]
    if (meaning := builder.meaning(written)) is not None:
        return not (isinstance(meaning, Term) and meaning.sort.is_numeric) or builder.key(written) in builder.wholes
    is_argument = len(brackets.parts) > 1 or bool(name_of(brackets.parts[0]))
    usage = builder.reading.usage
    is_argument = is_argument or usage.is_call(written, argument) or usage.is_applied(written)
    return is_density(builder, written) or (bool(label(written)) and is_argument)


def _is_sum_in_brackets(part: Syntax) -> bool:
    return part.kind == "bracket" and is_enclosure(part) and [each.kind for each in part.parts] == ["sum"]


def _function(builder: LatexBuilder, parts: list[Syntax]) -> Term:
    head = parts.pop(0)
    word, below, above = scripts(head)
    op, outer = symbols.FUNCTIONS[word.text], NOTHING
    if parts and is_enclosure(parts[0]):
        outer = parts.pop(0)
        argument = scripts(outer)[0]
        if op != "exp" and scripts(outer)[2] is not NOTHING:
            text = unparse(run_of([head, outer]))
            readings = (f"the power in `{text}` as {where}" for where in ("outside", "inside"))
            is_needless = bool(name_of(argument.parts[0])) or argument.parts[0].kind == "num"  # for a power inside
            if builder.choose(text, *readings, usual=0 if is_needless else None):
                argument, outer = outer, NOTHING
        elif (
            op in ("log", "ln") and (more := list(takewhile(_is_sum_in_brackets, parts))) and _is_sum_in_brackets(outer)
        ):
            text = unparse(run_of([head, outer, *more]))
            if builder.choose(text, *(f"`{text}` as a logarithm of {what}" for what in ("one factor", "the product"))):
                argument, outer = run_of([outer, *more]), NOTHING
                del parts[: len(more)]
    else:
        argument = bare_operand(builder, head, parts)
    if head.kind == "script" and (
        head.text or (below is not NOTHING and op != "log") or above.kind not in ("nothing", "num")
    ):
        raise head.error(f"`{unparse(head)}` has no meaning that is known here")
    if below is NOTHING:
        value = builder.form(op, head, argument)
    else:
        value = (
            builder.form("log2", head, argument) if below.text == "2" else builder.form("log", head, argument, below)
        )
    value = value if above is NOTHING else value ** builder.number(above)
    return value if outer is NOTHING else builder.raised(value, outer)


def _dotted(listed: tuple[Syntax, ...]) -> tuple[Syntax, Syntax, Syntax, Syntax] | None:
    return progression(list(listed[:-2]), listed[-1]) if len(listed) > 2 and is_symbol(listed[-2], "\\dots") else None


def _of_list(builder: LatexBuilder, parts: list[Syntax]) -> Term:
    head, argument = parts[:2]
    del parts[:2]
    listed = scripts(argument)[0]
    if found := _dotted(listed.parts):
        return builder.raised(builder.form(head.text[1:], head, found[0], bracket(*found[1:])), argument)
    return builder.raised(builder.form(head.text[1:], head, *listed.parts, separators=listed.text[2:]), argument)


def _mentions_freely(term: Syntax, names: set[str], *, entries: bool) -> bool:
    """With `entries`, `w_t` counts as a mention of `w`."""
    remaining = set(names)
    for part in factors(term):
        remaining -= bound_names(part)
        stem = name_of(scripts(part)[0]) if entries or scripts(part)[1] is NOTHING else ""
        if not remaining.isdisjoint([name_of(part), stem]):
            return True
        inside = part.parts[1:] if part.kind == "script" and name_of(part.parts[0]) else part.parts
        if remaining and any(_mentions_freely(inner, remaining, entries=entries) for inner in inside):
            return True
    return False


def _reached(operand: Syntax, terms: list[Syntax], later: range, names: set[str]) -> list[int]:
    entries = not _mentions_freely(operand, names, entries=False)
    return [n for n in later if _mentions_freely(terms[n], names, entries=entries)]


def absorb_terms(total: Syntax) -> tuple[list[Syntax], str]:
    """`\\sum_i a_i + b_i` reaches over each later term that mentions i, and an integral reaches to its `dx`."""
    parts, signs = list(total.parts), total.text
    for position in range(len(parts) - 2, -1, -1):
        run = factors(parts[position])
        for at, head in enumerate(run[:-1]):
            later = range(position + 1, len(parts))
            if is_symbol(scripts(head)[0], "\\int") and last_differential(run[at:]) is None:
                reached = [n for n in later if last_differential(factors(parts[n])) is not None][:1]
                if not reached or any(is_symbol(scripts(part)[0], "\\int") for part in factors(parts[reached[0]])):
                    continue
                end = factors(parts[reached[0]])
                cut = last_differential(end) or 0
                inside, after = [*parts[position + 1 : reached[0]], run_of(end[:cut] or end)], end[cut:]
            elif (names := bound_names(head)) and (reached := _reached(run_of(run[at + 1 :]), parts, later, names)):
                inside, after = parts[position + 1 : reached[-1] + 1], ()
            else:
                continue
            body = Syntax(
                "sum", (run_of(run[at + 1 :]), *inside), "+" + signs[position + 1 : reached[-1] + 1], head.place
            )
            parts[position : reached[-1] + 1] = [run_of([*run[: at + 1], bracket(body), *after])]
            signs = signs[: position + 1] + signs[reached[-1] + 1 :]
            break
    return parts, signs


def _range(builder: LatexBuilder, below: Syntax) -> tuple[Syntax, Term, Term, str, bool]:
    """The variable, the ends of its range, their brackets, and whether the notation says that it is an integer."""
    listed = items(below)
    if name_of(below):
        raise below.error(f"the range of `{unparse(below)}` is not given")
    if listed[0].text == "eq" and (found := _dotted((listed[0].parts[1], *listed[1:]))):
        return listed[0].parts[0], builder.number(found[2]), builder.number(found[3]), "[]", True
    relations, sides = below.text.split(), below.parts
    if below.kind == "compare" and relations == ["in"]:
        where = sides[1]
        if is_symbol(where, "\\mathbb{R}"):
            return sides[0], -INFINITY, INFINITY, "()", False
        if where.kind == "bracket" and where.text == "[]":
            return sides[0], ONE, builder.number(where.parts[0]), "[]", True
        if where.kind == "bracket" and where.text in ("(),", "(],", "[),", "[],"):
            return sides[0], builder.number(where.parts[0]), builder.number(where.parts[1]), where.text[:2], False
        if where.text[:2] == "{}" and (found := _dotted(where.parts)):
            return sides[0], builder.number(found[2]), builder.number(found[3]), "[]", True
    elif (
        below.kind == "compare"
        and len(sides) <= 3
        and (set(relations) <= {"le", "lt"} or set(relations) <= {"ge", "gt"})
    ):
        variable = sides[1] if len(sides) == 3 or not name_of(sides[0]) else sides[0]
        if relations[0] in ("ge", "gt"):
            sides, relations = sides[::-1], relations[::-1]
        at = next(n for n, side in enumerate(sides) if side is variable)
        low = builder.number(sides[at - 1]) if at else -INFINITY
        high = builder.number(sides[at + 1]) if at + 1 < len(sides) else INFINITY
        ends = "[" if at and relations[at - 1] in ("le", "ge") else "("
        return (
            variable,
            low,
            high,
            ends + ("]" if at + 1 < len(sides) and relations[at] in ("le", "ge") else ")"),
            False,
        )
    raise below.error(f"the range `{unparse(below)}` is not understood")


def _binder(builder: LatexBuilder, head: Syntax, rest: list[Syntax]) -> Term:
    command, below, above = scripts(head)
    if not rest or (below is NOTHING and (builder.reading.is_strict or above is not NOTHING)):
        raise head.error(f"`{command.text}` needs a range and an operand")
    body = run_of(rest)
    if command.text == "\\lim":
        return limit(builder, below, body)
    if below.text == "in" and is_symbol(below.parts[1], "\\mathbb{N}") and command.text in ("\\sum", "\\prod"):
        start = 1 - builder.choose("N", "the natural numbers as from 1", "the natural numbers as from 0")
        return node(_OVER_INTEGERS[command.text], builder.function_of(below.parts[0], INTEGER, body), start, INFINITY)
    if not builder.reading.is_strict:
        if below is NOTHING:
            return over_set(builder, command, implied_index(body), body)
        if (
            above is not NOTHING
            and command.text in ("\\sum", "\\prod")
            and (below.kind == "num" or name_of(below) in tuple("ijkt"))
        ):
            index = below if name_of(below) else implied_index(body, {*mentions(above), *builder.scope.bound})
            first = below if below.kind == "num" else Syntax("num", (), "1", below.place)
            if name_of(below) and builder.key(below) in builder.scope.bound:
                raise below.error(f"the range of `{unparse(head)}` is not understood")
            below = compare(index, "eq", first)
            head = Syntax("script", (command, below, above), "", head.place)
        if (nested := restated(builder, head, body) or separated(builder, head, body)) is not None:
            return builder.term(nested)
    if below.kind == "compare" and below.text == "eq" and above is not NOTHING:
        written, low, high, ends, counts = (
            below.parts[0],
            builder.number(below.parts[1]),
            builder.number(above),
            "[]",
            True,
        )
    elif above is NOTHING and not builder.reading.is_strict and _is_over_a_set(below):
        built, text = over_set(builder, command, below, body), unparse(head)
        is_free = bool(name_of(below)) and command.text not in ("\\sum", "\\prod") and not is_subscript(below, body)
        is_free = is_free and built.op in ("sup", "inf")
        readings = (f"`{text}` as over an unnamed set", f"`{text}` as over the reals")
        is_explicit = builder.is_undeclared(below) and builder.key(below) not in builder.reading.numbers
        is_explicit &= all(
            builder.reading.nature(free) == Nature.OF_SETS for free in built.free & builder.reading.opaque.keys()
        )
        if not is_free or not builder.choose(text, *readings, usual=1 if is_explicit else None, general=True):
            return built
        return node(built.op, builder.function_of(below, REAL, body), -INFINITY, INFINITY, data="()")
    elif above is NOTHING:
        written, low, high, ends, counts = _range(builder, below)
    else:
        raise head.error(f"the range of `{unparse(head)}` is not understood")
    counts = counts or _runs_over_integers(builder, head, written, body, ends)
    if not counts:
        op = "sup" if command.text in ("\\sup", "\\max") else "inf"
        return node(op, builder.function_of(written, REAL, body), low, high, data=ends)
    if low == -INFINITY and high != INFINITY and below.text in ("le", "lt"):
        builder.reading.conventions[_OVER_INTEGERS.get(command.text, "max_over")] = f"`{unparse(below)}` as from 1"
        low, ends = ONE, "[" + ends[1]
    if low == -INFINITY or (high == INFINITY and command.text not in ("\\sum", "\\prod")):
        raise below.error(f"the range `{unparse(below)}` has no end")
    low, high = low + 1 if ends[0] == "(" else low, high - 1 if ends[1] == ")" and high != INFINITY else high
    op = _OVER_INTEGERS[{"\\sup": "\\max", "\\inf": "\\min"}.get(command.text, command.text)]
    return node(op, builder.function_of(written, INTEGER, body), low, high)


def _runs_over_integers(builder: LatexBuilder, head: Syntax, written: Syntax, body: Syntax, ends: str) -> bool:
    command, below, _ = scripts(head)
    declared = builder.meaning(written)
    if command.text in ("\\sum", "\\prod") or (isinstance(declared, Term) and declared.sort == INTEGER):
        return True
    if below.text == "in" or is_subscript(written, body):
        return below.text != "in"
    if name_of(written) not in tuple("ijkmn") or ends == "()":
        return False
    text = unparse(head)
    return not builder.choose(text, f"`{text}` as over integers", f"`{text}` as over reals", usual=0)


def _is_over_a_set(below: Syntax) -> bool:
    """Whether the range is none that `_range` spells out."""
    first, last = items(below)[0], items(below)[-1]
    if first.text == "eq" or (first is last and below.kind == "compare" and below.text != "in"):
        return False
    if first is not last or below.kind != "compare":
        return True
    member, where = below.parts
    is_interval = where.kind == "bracket" and where.text in ("[]", "(),", "(],", "[),", "[],")
    is_counted = where.text[:2] == "{}" and _dotted(where.parts) is not None
    return not (name_of(member) and (is_interval or is_counted or is_symbol(where, "\\mathbb{R}")))
