"""What all the formulas of a document show of a name: function or factor, and index or power above it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...syntax import Syntax, remembered
from ..tex import symbols
from .formulas import NOTHING, unparse
from .indices import is_counter, is_shifted
from .names import factors, is_enclosure, is_mark, is_monomial, is_symbol, name_of, scripts

_STEPS = frozenset("ijklmnstd")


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


def is_increment(piece: Syntax, after: Syntax) -> bool:
    return is_symbol(piece, "\\Delta") and scripts(after)[0].kind == "symbol" and bool(head_of(after))


def with_increments(pieces: Sequence[Syntax]) -> list[Syntax]:
    """Each `\\Delta x` as one name."""
    joined: list[Syntax] = []
    for piece in pieces:
        if joined and is_increment(joined[-1], piece):
            base, *marks = scripts(piece)
            whole = Syntax("symbol", (), f"\\Delta{{{base.text}}}", joined.pop().place)
            piece = whole if base is piece else Syntax("script", (whole, *marks), piece.text, whole.place)
        joined.append(piece)
    return joined


class Usage:
    def __init__(self) -> None:
        self._points: dict[str, set[str]] = defaultdict(set)  # single names and numerals that a name is applied to
        self._hinted: set[str] = set()  # before other brackets that a product would not need
        self._alone: set[str] = set()  # in a sum or a comparison, with no brackets after it
        self._numbers: set[str] = set()  # where no function stands: in a fraction or an exponent, or before a factor
        self._counted: set[str] = set()  # with a superscript such as `(t)`
        self._raised: dict[str, set[str]] = defaultdict(set)  # the superscripts of each name, or an empty one
        self._updated: set[str] = set()  # as in `x^{k+1} = ...`
        self._has_plain_delta = False  # other than in `\Delta x`

    def read(self, formulas: Iterable[Syntax]) -> None:
        waiting = [(each, False) for each in formulas]
        while waiting:
            part, is_number = waiting.pop()
            pieces = factors(part)
            if part.kind == "compare" and part.text in ("eq", ":=", "\\gets", "\\leftarrow"):
                self.assigned(part.parts[0])
            has_operator = any(is_symbol(scripts(each)[0], "\\int", "\\circ", "*", "\\nabla") for each in pieces)
            for before, piece, after in zip((NOTHING, *pieces), pieces, (*pieces[1:], NOTHING), strict=False):
                if key := head_of(piece):
                    is_factor = after.kind in ("frac", "sqrt") or bool(head_of(after)) or after.text in symbols.TIMES
                    is_factor &= key != "Delta"  # it may be an operator
                    is_factor |= "/" in (before.text, after.text)
                    self._note(key, after, is_number=(is_number or is_factor) and not has_operator)
                    self._note_superscript(piece)
                    self._has_plain_delta |= key == "Delta" and not is_increment(piece, after)
                waiting += self._inside(piece)

    def read_inline(self, formula: Syntax) -> None:
        """A name that the text only mentions may be a function."""
        if formula.kind in ("run", "sum", "compare"):
            self.read([formula])
        for part in (part for part in formula.walk() if part.kind != "script") if formula.parts else ():
            for each in (each for each in part.parts if head_of(each)):
                self._note_superscript(each)
        self._has_plain_delta |= head_of(formula) == "Delta"
        if head_of(formula):
            self._note_superscript(formula)

    def assigned(self, side: Syntax) -> None:
        """Takes the left side of an equation."""
        if is_shifted(scripts(side)[2]):
            self._updated.add(head_of(side))

    def _note_superscript(self, piece: Syntax) -> None:
        above = scripts(piece)[2]
        if is_counter(above) and name_of(above.bare):
            self._counted.add(name_of(scripts(piece)[0]))
        elif not is_mark(above):
            is_index = above.kind == "num" or name_of(above) in _STEPS or is_shifted(above)
            self._raised[head_of(piece)].add(unparse(above) if is_index else "")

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

    @property
    def has_increments(self) -> bool:
        return "Delta" in self._alone and not self._has_plain_delta

    def is_counted_above(self, written: Syntax) -> bool:
        return name_of(scripts(written)[0]) in self._counted

    def is_indexed_above(self, written: Syntax) -> bool:
        """Nobody writes the power 1. A name that is updated as `x^{k+1}` may have powers only if it stands bare."""
        key = head_of(written)
        raised = self._raised.get(key, set())
        is_updated = key in self._updated and "" not in raised and len(raised) > 1
        return key not in ("e", "R_bb") and (is_updated or ("1" in raised and not raised.isdisjoint(_STEPS)))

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
