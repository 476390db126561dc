"""How far a display reaches beyond its place, and what the text around it cites."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ...language.errors import InputError
from ...language.terms import Term
from ..declarations import is_declaration
from ..syntax import Syntax
from .document.roles import Display
from .document.scopes import CHANCE, EVERYTHING, Name
from .elaborate.setting import Setting
from .prose.vocabulary import INDEX_LETTERS, SORT_WORDS
from .syntax.formulas import unparse
from .syntax.hypotheses import Entry
from .syntax.names import mentions, name_of

_MARKS = re.compile(r"^⟨?[^\W_]+|_(?:cal|bb|bf|hat|bar|tilde|star)\b")  # the stem of a name, and its accents


@dataclass(frozen=True)
class Reach:
    arbitrary: frozenset[str] = frozenset()  # the names for whose every value it is claimed
    is_portable: bool = False  # all that its theorem supposes was read, so it can be applied elsewhere
    in_force: tuple[Entry, ...] = ()  # all that is supposed there, whether or not it bears on the display
    values: Callable[[], Sequence[tuple[str, Term]]] = tuple  # "with $x = a$"; built when a cited result is tried
    has_generic: bool = False  # a constant whose value holds for this display alone


def reach_of(display: Display, names: set[str], beside: Sequence[Entry], setting: Setting) -> Reach:
    """`beside` are the display's own conditions, such as a trailing `\\forall x`."""
    context, theorems = display.context, (each for each in display.frames[-1:] if each.is_statement)
    equations = [*display.cited_at, *(each for theorem in theorems for each in theorem.cited_at)]
    known = {key: context.name(key) for key in names - setting.definitions.keys()}
    quantified = {name_of(each.formula) for each in beside}
    sizes = {key for key, each in known.items() if not each.is_introduced} & _only_ends(display.formulas)
    arbitrary = (key for key in known if key in quantified or (key not in sizes and _is_arbitrary(key, known)))
    is_unread = any(each.is_local and each.is_introduced and each.unread for each in context.names.values())
    is_portable = not is_unread and {EVERYTHING, CHANCE}.isdisjoint(context.reservations)
    in_force = tuple(each for each in display.entries if not (each.target or is_declaration(each.formula)))
    values = cache(lambda: _values(equations, setting))
    return Reach(frozenset(arbitrary), is_portable, in_force, values, not context.generic.isdisjoint(names))


def _only_ends(formulas: Sequence[Syntax]) -> set[str]:
    """The names that end a range and index nothing, as the size `n` of a sample does."""
    scripted = [part for formula in formulas for part in formula.walk() if part.kind == "script"]
    ends = mentions(*(each for part in scripted if not name_of(part.parts[0]) for each in part.parts[1:]))
    return ends - mentions(*(each for part in scripted if name_of(part.parts[0]) for each in part.parts[1:]))


def _is_arbitrary(key: str, known: dict[str, Name]) -> bool:
    name, is_index = known[key], key in INDEX_LETTERS
    if name.unread or any(key in each.depends for each in known.values()):
        return False
    if not name.is_introduced:  # the $t$ of "$x_t \le 1$", unless another index may go with it
        return is_index and not name.words and not any(each in INDEX_LETTERS and known[each].unread for each in known)
    # After "fix $t$", the $i$ of "let $i$ be the arm played" depends on it.
    later = (each for each in known.values() if each.since > name.since)
    is_followed = any(each.unread or not (each.is_arbitrary or _is_plain(each)) for each in later)
    return name.is_arbitrary and (is_index or _is_plain(name)) and not is_followed


def _is_plain(name: Name) -> bool:
    """No role is given to it, as one is to "the diameter"."""
    return SORT_WORDS.issuperset(filter(None, name.words))


def _values(equations: Sequence[Syntax], setting: Setting) -> list[tuple[str, Term]]:
    found = []
    for name, value in (each.parts for each in equations):
        try:
            found.append((name_of(name), setting.term(value)))
        except InputError:  # a value is only a hint
            continue
    return found


def may_hide(names: Iterable[Term], name: str) -> bool:
    """Whether one of the names has that one in its spelling, as `a_t` has where it is read as one number."""
    return any(name in _MARKS.sub("", each.name) for each in names)


def holds_at(entry: Entry, reach: Reach) -> bool:
    """Whether the same is supposed at another display."""
    return entry in reach.in_force or any(unparse(each.formula) == unparse(entry.formula) for each in reach.in_force)
