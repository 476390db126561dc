"""A display in its surroundings, and whether each of its statements is a claim, a definition or a hypothesis."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ...language.errors import InputError, Place
from ..syntax import Syntax
from . import prose
from .directives import Directive
from .displays import Layout, Statement
from .formulas import NOTHING
from .hypotheses import Entry, definition_pattern, statement_hypotheses
from .names import mentions, name_of
from .symbols import COMPARISONS, DEFINING

_STATEMENTS = ("theorem", "lemma", "corollary", "proposition", "claim")
_BUILT_IN = re.compile(r"e|pi|E|[EP]_bb|Pr|H|I|Var|Cov|KL|TV")


@dataclass(eq=False)
class Frame:
    """An environment, or the top level of a section."""

    kind: str = ""
    name: str = ""
    place: Place = field(default_factory=Place)
    title: str = ""
    entries: list[Entry] = field(default_factory=list)
    described: dict[str, Place] = field(default_factory=dict)
    named: dict[str, Place] = field(default_factory=dict)
    properties: dict[tuple[str, str], Place] = field(default_factory=dict)
    proves: Frame | None = None
    inherited: list[Entry] = field(default_factory=list)  # of a statement: the comments that held where it stood
    reservation: str = ""
    is_adrift: bool = False  # a proof whose title names a theorem that was not found

    @property
    def is_statement(self) -> bool:
        return self.kind in _STATEMENTS


@dataclass(eq=False)
class Display:
    place: Place
    end: Place
    layout: Layout
    entries: list[Entry]
    frames: tuple[Frame, ...]
    sides: dict[int, list[Syntax | InputError]] = field(default_factory=dict)  # by the id of a statement
    roles: dict[int, str] = field(default_factory=dict)  # why a statement is no claim
    local: dict[int, list[Entry]] = field(default_factory=dict)  # definitions made earlier in the display
    described: dict[str, Place] = field(default_factory=dict)
    named: dict[str, Place] = field(default_factory=dict)
    properties: dict[tuple[str, str], Place] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=dict)  # of its names, from the text before it
    doubts: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    log_base: Directive | None = None
    problem: InputError | None = None
    lines: frozenset[int] = frozenset()  # those with mathematics on them

    @property
    def is_annotated(self) -> bool:
        return any(entry.is_comment and entry.target is None for entry in self.entries)

    @property
    def names(self) -> set[str]:
        return mentions(*(side for sides in self.sides.values() for side in sides if isinstance(side, Syntax)))


def assign_roles(display: Display, lead: str, mark: str, frame: Frame) -> list[Entry]:
    """Fills `display.roles`, and returns what the display adds to its environment. `lead` is the sentence before."""
    kinds = {each.kind for each in display.frames}
    is_supposed = mark != "define" and (prose.supposes_display(lead) or "assumption" in kinds)
    added: list[Entry] = []
    for statement in display.layout.statements:
        key, sides = id(statement), display.sides[id(statement)]
        relations = [statement.tokens[position].text for position in statement.relations]
        formulas = [side for side in sides if isinstance(side, Syntax)]
        is_told = mark == "define" or any(relation in DEFINING for relation in relations)
        unread = mentions(*formulas)
        if mark == "skip" or statement.role != "claim" or not relations:
            display.roles[key] = "marked `skip`" if mark == "skip" else statement.role if relations else "no relation"
            unread = set()
        elif is_supposed and not is_told:
            display.roles[key] = "hypothesis"
            stated = _supposed(statement)
            added += [Entry(formula, display.place, is_inferred=True) for formula in stated]
            unread = set() if stated else unread
        elif is_told or (relations[0] == "=" and ("definition" in kinds or _introduces(sides, display, lead))):
            at = next((n for n, relation in enumerate(relations) if relation in DEFINING), 0)
            display.roles[key] = f"definition {at}"
            target, body = sides[at : at + 2]
            if relations[at] == "=:" or (at > 0 and isinstance(body, Syntax) and name_of(body)):
                target, body = body, target
            unread = mentions(target) if isinstance(target, Syntax) else unread
            is_sure = relations[at] in ("=", *DEFINING) and (is_told or not statement.doubts)
            if (
                isinstance(target, Syntax)
                and isinstance(body, Syntax)
                and definition_pattern(target)[0] is not NOTHING
                and is_sure
            ):
                place = statement.tokens[statement.relations[at]].place
                added.append(Entry(body, place, target, is_inferred=not is_told, is_displayed=True))
                unread = unread if statement.conditions else set()
        elif "definition" in kinds:
            display.roles[key] = "part of a definition"
        elif len(formulas) == len(sides) and any(relation in COMPARISONS for relation in relations):
            unread = {_new_name(sides, display)} - {""} if relations[0] == "=" else set()
            display.described |= dict.fromkeys(unread, display.place)
        display.local[key] = [entry for entry in added if entry.target is not None]
        frame.described |= dict.fromkeys(unread, display.place)
    return added


def _supposed(statement: Statement) -> list[Syntax]:
    try:
        return [] if statement.doubts or statement.premise else statement_hypotheses(statement)
    except InputError:
        return []


def _new_name(sides: list[Syntax | InputError], display: Display) -> str:
    """The `x` of `x = ...` or `x(t) = ...`, if neither the right side nor a comment has it."""
    target, body = sides[:2]
    head = definition_pattern(target)[0] if isinstance(target, Syntax) else NOTHING
    key = name_of(head)
    is_recurrence = isinstance(body, Syntax) and (
        key in mentions(body)
        or (head.kind == "script" and head.parts[1].kind == "sum" and name_of(head.parts[0]) in mentions(body))
    )
    is_commented = any(key in entry.names for entry in display.entries if entry.is_comment)
    return (
        ""
        if is_recurrence or is_commented or (head is not target and _BUILT_IN.fullmatch(key)) or key in ("e", "pi")
        else key
    )


def _introduces(sides: list[Syntax | InputError], display: Display, lead: str) -> bool:
    """Whether `x = ...` is worded as a definition, or is the first formula about a plain `x` in running text."""
    if not (key := _new_name(sides, display)):
        return False
    is_plain = isinstance(sides[0], Syntax) and name_of(sides[0]) and key.replace("'", "").isidentifier()
    is_first = not any(key in entry.names for entry in display.entries) and not any(
        frame.kind for frame in display.frames
    )
    return prose.defines_display(lead) or bool(is_plain and is_first)
