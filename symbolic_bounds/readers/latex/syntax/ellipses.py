"""`a_1 + \\dots + a_n` as a sum, where the written terms differ in one index that counts in ones."""

from collections.abc import Sequence

from ....language.errors import InputError
from ...syntax import Syntax
from ..tex import symbols
from .formulas import NOTHING
from .names import factors, is_symbol, mentions, name_of, run_of


def _differences(first: Syntax, last: Syntax) -> set[tuple[Syntax, Syntax]]:
    if first == last:
        return set()
    if (first.kind, first.text, len(first.parts)) != (last.kind, last.text, len(last.parts)) or (
        first.kind == "sum" and not first.parts
    ):
        return {(first, last)}
    return set().union(*map(_differences, first.parts, last.parts))


def _general(first: Syntax, last: Syntax, index: Syntax) -> Syntax:
    if first == last:
        return first
    if (first.kind, first.text, len(first.parts)) != (last.kind, last.text, len(last.parts)):
        return index
    return Syntax(
        first.kind,
        tuple(_general(a, b, index) for a, b in zip(first.parts, last.parts, strict=True)),
        first.text,
        first.place,
    )


def progression(before: list[Syntax], last: Syntax) -> tuple[Syntax, Syntax, Syntax, Syntax] | None:
    """The general term, its index, and the first and last index."""
    pairs = [_differences(each, last) for each in before]
    if not pairs or any(len(pair) != 1 for pair in pairs):
        return None
    starts, ends = zip(*(next(iter(pair)) for pair in pairs), strict=True)
    if len(set(ends)) > 1 or NOTHING in (*starts, *ends):
        return None
    if len(starts) > 1:
        counts = [
            int(start.text) if start.kind == "num" and start.text.isdecimal() and len(start.text) < 9 else -9
            for start in starts
        ]
        if counts != list(range(counts[0], counts[0] + len(counts))):
            return None
    elif starts[0].text not in ("0", "1") and not any(
        part.kind == "script" and part.parts[1] == starts[0] for part in before[0].walk()
    ):
        return None
    taken = mentions(*before, last)
    index = Syntax("symbol", (), next((letter for letter in "ijklmrstuv" if letter not in taken), "ι"), last.place)
    shapes = {_general(each, last, index) for each in before}
    return (shapes.pop(), index, starts[0], ends[0]) if len(shapes) == 1 else None


def _big(command: str, before: list[Syntax], last: Syntax) -> Syntax | None:
    if not (found := progression(before, last)):
        return None
    term, index, low, high = found
    start = Syntax("compare", (index, low), "eq", last.place)
    head = Syntax("script", (Syntax("symbol", (), command, last.place), start, high), "", last.place)
    return Syntax("bracket", (run_of([head, Syntax("bracket", (term,), "()", last.place)]),), "()", last.place)


def expand_ellipsis(syntax: Syntax) -> Syntax:
    """A sum or a run without its dots; raises when the pattern is not plain."""
    parts = list(syntax.parts)
    if not any(is_symbol(part, "\\dots") for part in parts):
        return syntax
    is_sum = syntax.kind == "sum"
    parts = parts if is_sum else [part for part in factors(syntax) if not is_symbol(part, *symbols.TIMES)]
    dots = [position for position, part in enumerate(parts) if is_symbol(part, "\\dots")]
    if len(dots) == 1 and dots[0] == len(parts) - 2 and not (is_sum and "-" in syntax.text):
        big = _big("\\sum" if is_sum else "\\prod", parts[: dots[0]], parts[-1])
        if big is not None and (is_sum or all(name_of(part) or part.kind == "bracket" for part in parts[: dots[0]])):
            return Syntax(syntax.kind, (big,), "+" * is_sum, syntax.place)
    raise parts[dots[0]].error("the terms that these dots stand for are not clear")


def across_dots(
    sides: Sequence[Syntax | InputError], signs: Sequence[str], link: int
) -> tuple[Syntax | InputError, str, Syntax | InputError]:
    """One link of a chain. Both of `a \\le \\dots \\le b` say how its ends compare."""
    for at in (link, link + 1):
        middle = sides[at]
        if 0 < at < len(signs) and isinstance(middle, Syntax) and is_symbol(middle, "\\dots"):
            both = {signs[at - 1], signs[at]}
            weakest = next((each for each in ("<", ">", "\\le", "\\ge", "=") if each in both), "")
            if any(both <= {"=", *direction} for direction in (("<", "\\le"), (">", "\\ge"))):
                return sides[at - 1], weakest, sides[at + 1]
    return sides[link], signs[link], sides[link + 1]
