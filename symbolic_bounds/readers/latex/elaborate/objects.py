"""Notation whose meaning the text keeps to itself: decorated functions, tuples, sets, and signs such as `\\circ`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce
from operator import mul

from ....language import notation
from ....language.binding import bind
from ....language.sorts import INTEGER, PROPOSITION
from ....language.terms import OMEGA, Term, conjunction, node
from ...declarations import RANDOM
from ...syntax import Syntax, compare
from ..syntax.ellipses import progression
from ..syntax.formulas import NOTHING, cells, unparse
from ..syntax.indices import is_counter, lower_indices
from ..syntax.names import (
    factors,
    is_enclosure,
    is_index_list,
    is_symbol,
    items,
    mentions,
    name_of,
    not_known,
    run_of,
    scripts,
    without,
)
from ..syntax.signs import ARRAYS, INFIXES, MAP, MATRIX, SET, VECTOR, label
from ..tex import symbols
from .builder import LatexBuilder
from .reading import Nature
from .unknowns import kind_of, marked, operation, shown, unknown

_SEPARATORS = {",": ", ", ";": "; ", "|": " \\mid ", "‖": " \\| "}
_ENDS = {"{": "\\{", "}": "\\}", "⟨": "\\langle ", "⟩": " \\rangle", "‖": "\\|", " ": ""}
_CONSTANTS = ("*", "\\bot", "\\top", "\\emptyset", "\\varnothing", "\\infty")
_GENERIC = {"·": "apply", "·_·": "entry", "·^(·)": "entry", "·^·": "raised"}
_SIGN_NAMES = {sign: name for sign, (name, _) in INFIXES.items()} | {"\\times": "cross"}


def value(builder: LatexBuilder, written: Syntax) -> Term:
    """An argument of an unknown operation. Braces there make a set, and a name there need not be a number."""
    if written.kind == "bracket" and written.text == "{}":
        if written.parts and written.parts[0].kind == "compare":  # the point that it speaks of is not shown
            return builder.opaque(written)
        return bracketed(builder, written)
    if written.kind == "compare" and written.text in ("\\to", "\\rightsquigarrow"):
        name = "functions" if written.text == "\\to" else "kernels"
        return operation(
            builder, name, written, [value(builder, each) for each in written.parts], f"#1 {written.text} #2"
        )
    if written.kind in ("compare", "and", "or", "not"):
        return builder.condition(written)
    if written.kind == "words" or is_symbol(written, *_CONSTANTS) or is_word(written):
        return constant(builder, written)
    pieces = factors(written)
    if any(is_symbol(part, "\\times") for part in pieces) and all(part.kind != "num" for part in pieces):
        return joined(builder, written, crosses=True)
    if all(map(is_string, pieces)) and (pieces[1:] or name_of(scripts(written)[0]).isupper()):
        inner = builder.with_strings()
        return operation(builder, "string", written, inner.terms(pieces), "") if pieces[1:] else inner.term(written)
    return builder.quietly(written) if name_of(written) else builder.term(written)


def constant(builder: LatexBuilder, written: Syntax) -> Term:
    """A symbol such as `\\bot`, or a string of digits."""
    return shown(
        unparse(written), unknown(builder, written.text, written, [], nature=Nature.SIGN), [], unparse(written)
    )


def unnamed_range(builder: LatexBuilder, written: Syntax, names: str) -> Term:
    return shown(
        f"range_{names}",
        unknown(builder, f"range of {names}", written, [], nature=Nature.OF_SETS),
        [],
        "\\mathrm{range}",
    )


def is_word(side: Syntax) -> bool:
    """Whether a side of a relation is a string of digits, such as 011."""
    return side.kind == "num" and re.fullmatch("0[0-9]+", side.text) is not None


def is_string(part: Syntax) -> bool:
    """Whether it looks like `x^n`, which information theory writes for n symbols."""
    base, below, above = scripts(part)
    return name_of(base)[:2].rstrip("_") in tuple("xyzXYZ") and name_of(above) == "n" and below is NOTHING


def signs_in(run: Syntax, *, crosses: bool) -> list[int]:
    """The positions of signs such as `\\circ`, up to an operator that takes all the rest."""
    found = []
    for position, part in enumerate(run.parts):
        if is_symbol(scripts(part)[0], *symbols.BIG_OPERATORS):
            break
        found += [position] if is_symbol(part, *INFIXES) or (crosses and is_symbol(part, "\\times")) else []
    return found


def joined(builder: LatexBuilder, run: Syntax, *, crosses: bool) -> Term:
    """A run with such signs in it. With `crosses`, `\\times` is one of them."""
    cuts, parts = signs_in(run, crosses=crosses), run.parts
    if not cuts:
        return builder.term(run)
    runs = [parts[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(parts)], strict=True)]
    signs, argument = [parts[cut].text for cut in cuts], None
    if not all(runs):
        raise not_known(run)
    if signs[-1] == "\\circ" and len(runs[-1]) == 2 and runs[-1][1].kind == "bracket":
        runs[-1], argument = runs[-1][:1], runs[-1][1]
    operands = [value(builder, run_of(each)) for each in runs]
    if set(signs) <= {"\\otimes", "\\times"} and all(each.sort.kind == "law" for each in operands):
        return reduce(mul, operands)
    built = combined(builder, run, signs, operands)
    return built if argument is None else builder.taking(run, built, argument)


def listed(builder: LatexBuilder, parts: Sequence[Syntax]) -> list[Term]:
    """The values of a list, with a stretch `x_1, \\dots, x_n` as one sequence."""
    values: list[Term] = []
    rest = list(parts)
    while (dots := next((n for n, part in enumerate(rest) if is_symbol(part, "\\dots")), None)) is not None:
        options = (progression(rest[start:dots], rest[dots + 1]) for start in range(dots) if rest[dots + 1 :])
        start, found = next(((n, each) for n, each in enumerate(options) if each), (0, None))
        if found is None:
            raise rest[dots].error("the terms that these dots stand for are not clear")
        general, index, low, high = found
        bound, inner = builder.pattern(index, INTEGER)
        stretch = node("slice", notation.lam(bound, value(inner, general)), builder.number(low), builder.number(high))
        values += [*(value(builder, part) for part in rest[:start]), stretch]
        rest = rest[dots + 2 :]
    return values + [value(builder, part) for part in rest]


def arguments_of(builder: LatexBuilder, brackets: Syntax) -> tuple[list[Term], str]:
    """The values between brackets, and the separators between them."""
    groups: list[list[Syntax]] = [[]]
    for separator, part in zip("," + brackets.text[2:], brackets.parts, strict=False):
        groups += [[]] if separator != "," else []
        groups[-1] += factors(part) if any(is_symbol(each, "\\dots") for each in factors(part)) else [part]
    built = [listed(builder, group) for group in groups]
    between = [*brackets.text[2:].replace(",", ""), ""]
    separators = "".join("," * (len(group) - 1) + after for group, after in zip(built, between, strict=True))
    return [each for group in built for each in group], separators


def _template(ends: str, separators: str, first: int = 1) -> str:
    inside = "".join(f"{_SEPARATORS[each]}#{first + n}" for n, each in enumerate(separators, 1))
    return f"{_ENDS.get(ends[0], ends[0])}#{first}{inside}{_ENDS.get(ends[1], ends[1])}"


def _script_values(builder: LatexBuilder, script: Syntax, *, is_index: bool) -> list[Syntax]:
    """What a script passes to its name. A word or a random variable is only part of the name."""
    if script.kind == "colon" and not any(part.kind in ("compare", "other") for part in script.walk()):
        return list(script.parts)
    if is_index and (indices := lower_indices(script.bare)) and script.kind != "other":
        return list(indices)
    names = {builder.scope.key(each) for each in mentions(script)}
    varies = not names.isdisjoint(builder.scope.bound)
    script = script.bare
    if (script.kind in ("word", "words") or is_symbol(script, "c")) and not varies:
        return []
    if script.kind == "other" or any(is_symbol(part, "*") for part in factors(script)):
        if varies:
            raise not_known(script)
        return []
    if script.kind == "run" and all(
        part.kind in ("symbol", "num") and (name_of(part) or part.kind == "num") for part in script.parts
    ):
        return (list(script.parts) if is_index_list(script) else [script]) if varies else []
    point = Syntax("symbol", (), "x", script.place)
    if script.kind == "run" and "x" in names - builder.scope.bound and is_enclosure(script.parts[-1]):
        return [Syntax("arrow", (point, script), "", script.place)]  # D_{x f(1/x)}
    meaning = builder.meaning(script)
    is_random = name_of(script)[:1] in tuple("UVWXYZ") or (isinstance(meaning, Term) and OMEGA in meaning.free)
    if not names or (not varies and is_random and name_of(script)[:1].isupper()):
        return []
    return list(script.parts) if script.kind == "bracket" and script.text.rstrip(",") in ("  ", "()") else [script]


def _is_index(builder: LatexBuilder, head: Syntax, mark: str) -> bool:
    """Whether other uses show this script to be a value, so that `w_1(t)` is one of the `w_r(t)`."""
    base, below, above = scripts(head)
    if mark == "_":
        is_letters = below.kind == "run" and all(name_of(each) in tuple("ijkl") for each in below.parts)
        return is_letters or builder.is_of_family(head)
    if is_counter(above):
        return builder.reading.usage.is_counted_above(head)
    is_listed = name_of(base).partition("_")[0] in builder.reading.document.indexed_above
    return above.kind == "num" and (is_listed or builder.reading.usage.is_indexed_above(head))


def decoration(builder: LatexBuilder, head: Syntax) -> tuple[str, str, list[Term]]:
    """The scripts of a name: their part of its spelling, their LaTeX with #@ for each slot, and their values."""
    spelt, latex, values = "", "", list[Term]()
    is_whole = builder.key(scripts(head)[0]) in builder.wholes
    for mark, script in zip("_^", scripts(head)[1:], strict=True):
        if script is NOTHING:
            continue
        sign = factors(script)[0] if script.kind == "run" and not name_of(factors(script)[0]) else NOTHING
        sign = sign if sign.kind == "symbol" else NOTHING  # as in `\mu^{\otimes n}` and `\mu_{\perp\nu}`
        inner = run_of(script.parts[1:]) if sign is not NOTHING else script
        is_count = mark == "_" and script.kind == "num" and (name_of(scripts(head)[0]) in tuple("fgh") or is_whole)
        is_passed = sign is not NOTHING or is_count
        passed = listed(
            builder, [inner] if is_passed else _script_values(builder, inner, is_index=_is_index(builder, head, mark))
        )
        between = ": " if script.kind == "colon" else ", "
        form = sign.text + " " + between.join("#@" for _ in passed) if passed else unparse(script)
        form = f"({form})" if passed and script.kind == "bracket" and script.text[0] == "(" else form
        spelt += mark + (re.sub(r"[\\ ]", "", form).replace("#@", "·") if passed else f"{{{form}}}")
        latex += f"{mark}{{{form}}}"
        values += passed
    return (head.text if head.kind == "script" else "") + spelt, latex, values


def _numbered(latex: str) -> str:
    count = iter(range(1, latex.count("#") + 1))
    return re.sub(r"#(@|\d+)", lambda _: f"#{next(count)}", latex)


def _may_hide_chance(builder: LatexBuilder, head: Syntax, values: Sequence[Term]) -> list[Term]:
    """Under an expectation, what a function may depend on without saying so, as an empirical risk does."""
    if any(OMEGA in each.free or not each.free.isdisjoint(builder.drawn) for each in values):
        return []
    stem = name_of(scripts(head)[0])
    is_suspect = stem[:1].isupper() or stem.endswith(("_hat", "_bar", "_tilde"))
    return [*([OMEGA] if builder.is_averaged else []), *(builder.drawn if is_suspect else ())]


def decorated(builder: LatexBuilder, head: Syntax, brackets: Syntax | None = None, prefix: str = "") -> Term:
    """`R_\\alpha(\\mu, \\nu)` or `x^{(i)}`: a function of its scripts and its arguments."""
    base, written = scripts(head)[0], head
    stem = builder.key(base)
    spelt, latex, values = decoration(builder, head)
    primed = builder.scope.key(stem + (head.text if head.kind == "script" else ""))
    if builder.key(head) in builder.scope.bound and head is not base:
        spelt, latex, values = "·", "{#@}", [builder.quietly(head)]
    elif not stem or primed in builder.scope.bound:
        owner = builder.scope.names.get(primed) if stem else None
        values.insert(0, owner if isinstance(owner, Term) else value(builder, base))
        spelt, latex = "·" + (spelt.lstrip("'") if stem else spelt), "{#@}" + latex
    else:
        is_plain = not values and builder.key(head)
        spelt, latex = (builder.key(head) if is_plain else stem + spelt), unparse(_primed(head)) + latex
    if brackets is not None:
        arguments, separators = arguments_of(builder, brackets)
        if brackets.text == "{}":
            arguments = [value(builder, brackets)]
        odd = separators.strip(",") or brackets.text[:2] == "[]"
        spelt += f"{brackets.text[0]}·{'·'.join(separators)}{'·' * bool(separators)}{brackets.text[1]}" if odd else ""
        latex += _template("()" if brackets.text == "{}" else brackets.text, separators)
        values += arguments
    hidden = list(dict.fromkeys([*_may_hide_chance(builder, head, values), *builder.behind(_primed(head), head)]))
    spelt = prefix.replace("\\nabla", "∇") + spelt
    name = spelt + "_" * (spelt in builder.reading.numbers or spelt in builder.scope.names) + " given" * bool(hidden)
    built = unknown(builder, name, written, [*hidden, *values], latex=builder.scope.latex.get(spelt))
    if not spelt.replace("'", "").isidentifier() or hidden:
        built = shown(_GENERIC.get(spelt, spelt), built, values, _numbered(f"{prefix} {latex}"))
    builder.labelled(built, "" if prefix else label(head, is_called=brackets is not None))
    return marked(builder, built, None if prefix else _kind_of_result(builder, head, brackets, values))


def _kind_of_result(builder: LatexBuilder, head: Syntax, brackets: Syntax | None, values: list[Term]) -> str:
    base, below, _ = scripts(head)
    if not name_of(base):  # an entry of an array is a number; anything else made of one may be an array
        is_entry = below is not NOTHING and all(name_of(each) in tuple("ijkl") for each in factors(items(below)[0]))
        return "" if is_entry or brackets is not None else kind_of(builder, values[0])
    if brackets is None:
        return builder.kind(label(head))
    return builder.kind(label(head, is_called=True))


def _primed(head: Syntax) -> Syntax:
    return without(head, below=True, above=True) if head.kind == "script" else head


def applied(builder: LatexBuilder, function: Term, brackets: Syntax) -> Term:
    """`(\\kappa \\circ \\mu)(A)` and `f(x)(y)`."""
    arguments, separators = arguments_of(builder, brackets)
    arguments = [value(builder, brackets)] if brackets.text == "{}" else arguments
    name = "apply" + separators.strip(",")
    return operation(builder, name, brackets, [function, *arguments], "{#1}" + _template("()", separators, 2))


def combined(builder: LatexBuilder, written: Syntax, signs: Sequence[str], operands: Sequence[Term]) -> Term:
    """Operands between signs such as `\\circ`, as one operation, so that no order of evaluation is assumed."""
    names = [_SIGN_NAMES[sign] for sign in signs]
    latex = "#1" + "".join(f" {sign} #{n}" for n, sign in enumerate(signs, 2))
    built = operation(builder, "_".join(names if len(set(names)) > 1 else names[:1]), written, operands, latex)
    kinds = [kind_of(builder, each) for each in operands]
    if any(kind in ARRAYS for kind in kinds) and set(signs) <= {"\\odot", "\\otimes", "\\circ", "\\times"}:
        return marked(builder, built, VECTOR if MATRIX not in kinds and "\\otimes" not in signs else MATRIX)
    kind = SET if SET in kinds and "\\circ" not in signs else INFIXES.get(signs[0], ("", MAP))[1]
    return marked(builder, built, kind if kind in (SET, MAP) else None)


def size(builder: LatexBuilder, written: Syntax, collection: Term) -> Term:
    """The number of members of a finite set."""
    count = notation.floor(abs(unknown(builder, "size", written, [collection], nature=Nature.OF_SETS)))
    return shown("size", count, [collection], "|#1|")


def bracketed(builder: LatexBuilder, written: Syntax) -> Term:
    """A tuple, an interval, or a set that is listed or described."""
    ends, parts = written.text[:2], written.parts
    if not parts or ends in ("  ", "‖‖", "||"):
        raise not_known(written)
    if ends == "{}" and (parts[0].kind == "colon" or written.text[2:3] == "|"):
        member, first = parts[0].parts if parts[0].kind == "colon" else parts[:2]
        return marked(
            builder, _described(builder, written, member, [first, *parts[2 - (parts[0].kind == "colon") :]]), SET
        )
    values, separators = arguments_of(builder, written)
    name = {"{}": "set", "()": "tuple"}.get(ends, f"brackets{ends}") + separators.strip(",")
    return marked(builder, operation(builder, name, written, values, _template(ends, separators)), SET * (ends == "{}"))


def _described(builder: LatexBuilder, written: Syntax, member: Syntax, conditions: list[Syntax]) -> Term:
    """`\\{x \\in S : p(x)\\}` and `\\{f(x) : x \\in S\\}`."""
    if member.kind == "compare" and member.text == "in":
        member, conditions = member.parts[0], [member, *conditions]
    ranged = [each.parts[0] for each in conditions if each.kind == "compare" and each.text == "in"]
    is_pattern = all(map(name_of, member.parts if member.is_tuple else (member,)))
    names = list(member.parts if member.is_tuple else (member,)) if is_pattern else ranged
    if not names or not all(map(name_of, names)):
        raise not_known(written)
    bound, inner = builder.binding_whole(names)
    tests = conjunction(inner.condition(each) for each in conditions)
    functions = [value(inner, member), notation.indicator(tests)]
    for each in reversed(bound):
        functions = [bind(each, function) for function in functions]
    return operation(builder, "set_of", written, functions, "")


def related(builder: LatexBuilder, written: Syntax) -> Term:
    """`x \\in S`, `A \\subseteq B` and the like, as statements that may be true or false."""
    relations = written.text.split()
    if len(relations) > 1:
        links = (compare(a, op, b) for a, op, b in zip(written.parts, relations, written.parts[1:], strict=False))
        return conjunction(map(builder.condition, links))
    if relations[0] in ("\\notin", "ne"):
        return ~builder.condition(compare(written.parts[0], "eq" if relations[0] == "ne" else "in", written.parts[1]))
    if relations[0] not in ("in", "eq", "\\subseteq", "\\subset"):
        raise not_known(written)
    name, sign = relations[0].lstrip("\\"), {"in": "\\in", "eq": "="}.get(relations[0], relations[0])
    inner = builder.with_strings() if written.parts[0].is_tuple else builder
    sides = [value(inner, side) for side in written.parts]
    return operation(builder, "is_" + name, written, sides, f"#1 {sign} #2", PROPOSITION)


def matrix(builder: LatexBuilder, written: Syntax) -> Term:
    """A matrix that is written out, as a function of its cells."""
    if not re.fullmatch(r"\\begin\{(\w*matrix|array)\*?\}", written.text):
        raise not_known(written)
    rows = cells(written)
    if any(cell is NOTHING for row in rows for cell in row) or len({len(row) for row in rows}) != 1:
        raise not_known(written)
    entries = [builder.number(cell) for row in rows for cell in row]
    built = operation(builder, f"matrix_{len(rows)}x{len(rows[0])}", written, entries, "")
    return marked(builder, built, MATRIX if rows[0][1:] else VECTOR)


def gradient(builder: LatexBuilder, parts: list[Syntax]) -> Term:
    """Takes a gradient of unsure meaning off the front. It depends on the function, not on one value."""
    head = parts[0]
    _, below, above = scripts(head)
    if not parts[1:] or above.text not in ("", "2") or builder.reading.is_strict:
        raise not_known(head)
    function, kind = parts[1], MATRIX if above.text else VECTOR
    brackets = parts[2] if parts[2:] and parts[2].kind in ("bracket", "script") else NOTHING
    is_call = (
        name_of(scripts(function)[0]) and scripts(brackets)[0].text[:2] == "()" and scripts(function)[0].kind != "word"
    )
    if is_call and builder.scope.bound.isdisjoint(mentions(scripts(below)[1])):
        built = marked(builder, decorated(builder, function, scripts(brackets)[0], unparse(head)), kind)
        del parts[:3]
        return builder.raised(built, brackets)
    if not name_of(below) or len(parts) != 2:
        raise not_known(head)
    (bound,), inner = builder.binding_whole([below])
    body = inner.number(function)
    if bound not in body.free or name_of(function):
        raise not_known(head)
    parts.clear()
    name = "hessian" if above.text else "gradient"
    return marked(builder, operation(builder, name, head, [bind(bound, body), builder.quietly(below)], ""), kind)


def functional(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> Term:
    """An operator on random variables and events with no definition here, such as `H(X | Y = y)`."""
    if builder.drawn or scripts(head)[1] is not NOTHING:
        raise not_known(head)
    spelt, _, values = decoration(builder, head)
    inner = builder.within(builder.scope)
    inner.is_averaged = True
    for subject in (part.parts[0] if part.kind == "compare" else part for part in brackets.parts):
        if name_of(subject)[:1] in tuple("UVWXYZ") and builder.is_undeclared(subject):
            builder.guess(subject, RANDOM)
    arguments, separators = arguments_of(inner, brackets)
    parts = [notation.indicator(each) if each.sort == PROPOSITION else each for each in arguments]
    conditions = brackets.parts[brackets.text.index("|") - 1 :] if "|" in brackets.text else ()
    is_mean = name_of(scripts(head)[0]) not in ("H", "I")
    # It depends on the joint law of its parts, and a mean given a variable also on that variable's value.
    given = parts[separators.index("|") + 1 :] if is_mean and any(each.kind != "compare" for each in conditions) else []
    name = f"{name_of(scripts(head)[0])}{spelt}(·{'·'.join(separators)}{'·' * bool(separators)})"
    body = unknown(builder, name, head, [*values, notation.law(*parts), *given])
    latex = unparse(head) + _template(brackets.text, separators) if not values else ""
    built = shown(name.removesuffix("(·)"), body, [*values, *(bind(OMEGA, each) for each in parts)], latex)
    return marked(builder, built, MATRIX if kind_of(builder, arguments[0]) in ARRAYS and is_mean else None)
