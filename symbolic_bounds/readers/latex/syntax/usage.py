"""What all the formulas of a document show of a name before a bracket: that it is a function, or a factor."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ...syntax import Syntax, remembered
from ..tex import symbols
from .formulas import NOTHING, unparse
from .names import factors, is_enclosure, is_mark, is_monomial, is_symbol, name_of, scripts


@remembered
def head_of(piece: Syntax) -> str:
    """The same for `w_1`, `w_r` and `w_r^2`, but not for `w`, `w^+` or `w_{max}`. Empty for what is no name."""
    base, below, above = scripts(piece)
    if not (stem := name_of(base)):
        return ""
    lower = "" if below is NOTHING else "_" + below.text * (below.kind in ("word", "words") or below.text[:2] == "  ")
    upper = "" if not is_mark(above) else "^()" if above.kind == "bracket" else "^" + unparse(above)
    return stem + lower + upper + piece.text * (piece.kind == "script")


def _is_needless(argument: Syntax) -> bool:
    """Whether a product would do without these brackets, as around `2x`, `a^m` and `g(x)`."""
    pieces = factors(scripts(argument)[0].parts[0])
    is_call = len(pieces) == 2 and bool(head_of(pieces[0])) and is_enclosure(pieces[1])
    return scripts(argument)[2] is NOTHING and (is_monomial(pieces) or is_call)


class Usage:
    def __init__(self) -> None:
        self._points: dict[str, set[str]] = defaultdict(set)  # single names and numerals that a name is applied to
        self._hinted: set[str] = set()  # before other brackets that a product would not need
        self._alone: set[str] = set()  # in a sum or a comparison, with no brackets after it
        self._numbers: set[str] = set()  # where no function stands: in a fraction or an exponent, or before a factor

    def read(self, formulas: Iterable[Syntax]) -> None:
        waiting = [(each, False) for each in formulas]
        while waiting:
            part, is_number = waiting.pop()
            pieces = factors(part)
            has_operator = any(is_symbol(scripts(each)[0], "\\int", "\\circ", "*", "\\nabla") for each in pieces)
            for piece, after in zip(pieces, (*pieces[1:], NOTHING), strict=True):
                if key := head_of(piece):
                    is_factor = after.kind in ("frac", "sqrt") or bool(head_of(after)) or after.text in symbols.TIMES
                    self._note(key, after, is_number=(is_number or is_factor) and not has_operator)
                waiting += self._inside(piece)

    def _inside(self, piece: Syntax) -> list[tuple[Syntax, bool]]:
        if piece.kind == "script":
            base, _, above = piece.parts
            return [*([] if name_of(base) else [(base, False)]), *([(above, True)] if above.parts else [])]
        has_numeral = piece.kind == "sum" and any(each.kind == "num" for each in piece.parts)
        is_derivative = piece.kind == "frac" and is_symbol(scripts(factors(piece.parts[1])[0])[0], "d", "\\partial")
        is_number = has_numeral or piece.kind in ("sqrt", "binom") or (piece.kind == "frac" and not is_derivative)
        is_listed = piece.kind in ("bracket", "colon") or piece.text in ("in", "\\to")  # `R(f)` and `f \in F`
        return [(each, is_number) for each in piece.parts if not (is_listed and name_of(each))]

    def _note(self, key: str, after: Syntax, *, is_number: bool) -> None:
        brackets = scripts(after)[0]
        if not is_enclosure(after):
            self._alone.add(key)
            self._numbers.update([key] * is_number)
        elif brackets.text[:2] == "()":
            first = brackets.parts[0]
            if brackets.parts[1:] or name_of(first) or first.kind == "num":
                self._points[key].add(name_of(first) or first.text)
            elif _is_needless(after) or (first.kind == "frac" and after is brackets):
                self._hinted.add(key)

    def is_applied(self, head: Syntax) -> bool:
        """Whether it stands nowhere but before its arguments."""
        key = head_of(head)
        return (key in self._points or key in self._hinted) and key not in self._alone

    def is_factor(self, head: Syntax) -> bool:
        """Whether it is a number somewhere, and nowhere has brackets that only a function would have."""
        key = head_of(head)
        return key in self._numbers and key not in self._points

    def is_only_factor(self, head: Syntax) -> bool:
        """Enough even for a letter such as `f`."""
        return self.is_factor(head) and head_of(head) not in self._hinted

    def is_call(self, head: Syntax, argument: Syntax) -> bool:
        """Beside `W(t)`: any `W(...)` if it is nowhere a number, and `W(t + 1)` or `W(2t)` even if it is."""
        key, inside = head_of(head), scripts(argument)[0].parts[0]
        points = self._points.get(key, set())
        if points and key not in self._numbers:
            return True
        if inside.kind != "sum":
            return bool(points) and _is_needless(argument)
        moved, shift = name_of(inside.parts[0]), inside.parts[1:]
        is_step = inside.text[0] == "+" and all(each.kind == "num" for each in shift)
        return is_step and moved not in ("", key) and moved in points
