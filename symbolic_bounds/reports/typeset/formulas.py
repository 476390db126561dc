"""Any term as a row of boxes."""

from collections.abc import Iterable
from math import inf

from ...language.display import room_for
from ...language.terms import Term
from . import arithmetic, matrices, probability, sets, statements
from .boxes import DISPLAY, Row
from .notation import Style
from .setter import WORDS, Setter
from .tex import row_tex

_LAYOUTS = {**arithmetic.LAYOUTS, **probability.LAYOUTS, **statements.LAYOUTS, **matrices.LAYOUTS, **sets.LAYOUTS}


def typeset(
    term: Term,
    notation: Style | None = None,
    *,
    style: int = DISPLAY,
    room: float = inf,
    names: Iterable[str] = (),
    at_least: int = WORDS,
) -> Row:
    """A fraction or a root that is wider than `room` takes a form that can be broken. `names` are those in sight."""
    in_sight = frozenset((*names, *(free.name for free in term.free)))
    with room_for(term):
        return Setter(_LAYOUTS, notation or Style(), style, room, in_sight).row(term, at_least)


def to_latex(term: Term, notation: Style | None = None) -> str:
    """On one line, without dollar signs."""
    with room_for(term):
        return row_tex(typeset(term, notation))
