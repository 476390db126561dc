"""The state of one pass from a term to boxes, and the pieces that every operator's layout is made of."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from ...language.display import as_written, is_mark
from ...language.operators.sets import spelling
from ...language.terms import Term
from .boxes import COMMA, DISPLAY, Break, Row, Spelled, joined, marked, scripted
from .metrics import bracketed, measure, of_script
from .notation import SYMBOLS, Style
from .symbols import sign
from .tex import row_tex

# How tightly a piece holds together. CALL is a function's value, which an exponent may follow; ATOM takes any script.
WORDS, OR, AND, RELATION, SUM, SIGN, PRODUCT, FRACTION, POWER, CALL, ATOM = range(11)
AT_RELATION, AT_SUM, AT_FACTOR, AT_COMMA = Break(0), Break(2), Break(5, between_factors=True), Break(7)
LIST = (COMMA, AT_COMMA)
_SHORT_LIST = 50.0


class Piece(NamedTuple):
    row: Row
    binding: int = ATOM
    open_ended: bool = False  # it would swallow a factor that followed, as a sum does


def separated(rows: list[Row], between: Row = LIST) -> Row:
    """A short list is never broken."""
    if sum(measure(row).width for row in rows) < _SHORT_LIST:
        between = tuple(item for item in between if not isinstance(item, Break))
    return joined(rows, between)


@dataclass(frozen=True)
class Setter:
    layouts: Mapping[str, Callable[[Setter, Term], Piece]]
    notation: Style
    style: int = DISPLAY
    room: float = inf  # the widest that something unbreakable may be
    names: frozenset[str] = frozenset()  # the free names in sight
    implicit: frozenset[Term] = frozenset()  # bound variables that are shown as the random variable they stand for
    followed: bool = False  # a factor comes next
    # Layouts try a part in several ways, which would take time exponential in its depth. The key is the term's
    # identity, since equal terms can name their bound variables differently.
    _done: dict[Hashable, tuple[Term, Piece]] = field(default_factory=dict)

    def piece(self, term: Term, *, followed: bool = False) -> Piece:
        key = (id(term), self.style, self.implicit, followed)
        if key not in self._done:
            self._done[key] = term, self._lay_out(term, followed)
        return self._done[key][1]

    def _lay_out(self, term: Term, followed: bool) -> Piece:
        if is_mark(term):
            inner = self.piece(term.args[0], followed=followed)
            return inner._replace(row=marked(inner.row))
        term = as_written(term)
        layout = self.layouts[term.op if spelling(term) is None else "with sets"]
        return layout(self if followed == self.followed else replace(self, followed=followed), term)

    def row(self, term: Term, at_least: int = WORDS, *, followed: bool = False) -> Row:
        piece = self.piece(term, followed=followed)
        enclosed = piece.binding < at_least or (followed and piece.open_ended)
        return self.within(self.piece(term).row if enclosed and followed else piece.row) if enclosed else piece.row

    def at(self, style: int) -> Setter:
        return replace(self, style=style)

    @property
    def script(self) -> Setter:
        return self.at(of_script(self.style))

    def within(self, body: Row, shapes: str = "()") -> Row:
        last_resort = (Break(25),) if measure(body, self.style).width > self.room * 0.6 else ()
        return bracketed(last_resort + body, shapes, self.style)

    def listed(self, terms: Iterable[Term]) -> Row:
        return separated([self.row(term) for term in terms])

    def symbol(self, op: str) -> Row:
        macro = self.notation.macros.get(op, "#")
        return sign(SYMBOLS[op]) if "#" in macro else (Spelled(macro, sign(SYMBOLS[op])),)

    def call(
        self, op: str, arguments: Sequence[Row], *, between: Row = LIST, sub: Row = (), shapes: str = "()"
    ) -> Piece:
        """An operator's symbol and its arguments, or the user's macro. The subscript is a macro's last argument."""
        head = scripted(self.symbol(op), sub) if sub else self.symbol(op)
        row = head + self.within(separated(list(arguments), between), shapes)
        macro, parts = self.notation.macros.get(op, ""), [*arguments, *([sub] if sub else [])]
        if {int(digit) for digit in re.findall(r"#(\d)", macro)} == set(range(1, len(parts) + 1)):
            return Piece(
                (Spelled(re.sub(r"#(\d)", lambda found: row_tex(parts[int(found[1]) - 1]), macro), row),), CALL
            )
        return Piece(row, CALL)
