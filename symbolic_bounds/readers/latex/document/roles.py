"""A display in its surroundings, and whether each of its statements is a claim, a definition or a hypothesis."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ....language.errors import InputError, Place
from ...syntax import Syntax, compare
from ..prose.clauses import Role
from ..syntax.braces import Braced
from ..syntax.displays import Layout, Statement
from ..syntax.formulas import NOTHING, parse_formula
from ..syntax.hypotheses import Entry, as_hypotheses, definition_pattern, rejoined, statement_hypotheses
from ..syntax.names import mentions, name_of
from ..syntax.templates import restates_built_in
from ..tex.directives import Directive
from ..tex.symbols import DEFINING, STEP_RELATIONS
from ..tex.tokens import Token
from .scopes import Context, Frame, Induction

Asked = Callable[[Syntax, Syntax], bool]  # of an equation's two sides
_BUILT_IN = re.compile(r"e|pi|E|[EP]_bb|Pr|I|Var|Cov|TV")
_MAY_DEFINE = ("=", "\\equiv", "\\doteq", *DEFINING)


@dataclass(eq=False)
class Display:
    """Displayed mathematics, or a claim in inline mathematics."""

    place: Place
    end: Place
    layout: Layout
    entries: list[Entry]  # what is certain there
    frames: tuple[Frame, ...]
    context: Context = field(default_factory=Context)
    possible: list[Entry] = field(default_factory=list)  # what a witness has to meet as well
    sides: dict[int, list[Syntax | InputError]] = field(default_factory=dict)  # by the id of a statement
    roles: dict[int, str] = field(default_factory=dict)  # why a statement is no claim
    local: dict[int, list[Entry]] = field(default_factory=dict)  # definitions made earlier in the display
    kinds: dict[str, str] = field(default_factory=dict)  # of its names, from the text before it
    doubts: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    titles: list[frozenset[str]] = field(default_factory=list)  # the words of sentences that may cite by name
    cited_at: list[Syntax] = field(default_factory=list)  # each `x = a` in those sentences
    log_base: Directive | None = None
    problem: InputError | None = None
    lines: frozenset[int] = frozenset()  # those with mathematics on them
    mark: str = ""  # `define` or `skip`, from a comment
    is_goal: bool = False  # so no later step may lean on it
    passage: int = 0  # how often the text has turned to another case before it
    is_inline: bool = False
    induction: Induction | None = None
    is_programme: bool = False  # an optimisation problem
    braced: list[Braced] = field(default_factory=list)  # its parts that a brace gives a name

    @property
    def is_annotated(self) -> bool:
        return any(entry.is_comment and entry.target is None for entry in self.entries)

    @property
    def formulas(self) -> list[Syntax]:
        return [side for sides in self.sides.values() for side in sides if isinstance(side, Syntax)]

    @property
    def names(self) -> set[str]:
        return mentions(*self.formulas)

    @property
    def is_chain(self) -> bool:
        return any(len(statement.relations) > 1 for statement in self.layout.statements)

    @property
    def has_claim(self) -> bool:
        return any(id(each) not in self.roles for each in self.layout.statements)


@dataclass
class Made:
    """What one statement of a display adds to the context."""

    statement: Statement
    place: Place
    formulas: list[Syntax] = field(default_factory=list)
    conditions: list[Syntax] | None = field(default_factory=list)  # None if they could not be read
    is_told: bool = False  # its sign, or a comment, makes it a definition
    is_definition: bool = False
    unread: set[str] = field(default_factory=set)


def assign_roles(
    display: Display, role: Role, is_new: Asked, skipped: str, sets: Asked = lambda *_: False
) -> list[Made]:
    """Fills `display.roles`. `role` is that of its clause, and `is_new` tells whether `x = ...` defines there.

    `sets` tells the same of an equation in a form that cannot be unfolded.
    """
    found = []
    in_definition = any(frame.kind == "definition" for frame in display.frames)
    skipped = "marked `skip`" if display.mark == "skip" else skipped
    for statement in display.layout.statements:
        key, sides = id(statement), display.sides[id(statement)]
        relations = [statement.tokens[position].text for position in statement.relations]
        names = mentions(*(side for side in sides if isinstance(side, Syntax)))
        if skipped or statement.role != "claim" or not relations:
            display.roles[key] = skipped or (statement.role if relations else "no relation")
            continue
        made = Made(statement, statement.tokens[statement.relations[0]].place)
        made.is_told = display.mark == "define" or any(relation in DEFINING for relation in relations)
        at = next((n for n, relation in enumerate(relations) if relation in DEFINING), 0)
        target, body = sides[at : at + 2]
        if relations[at] == "=:" or (at > 0 and isinstance(body, Syntax) and name_of(body)):
            target, body = body, target
        is_equation = relations[at] in _MAY_DEFINE and isinstance(target, Syntax)
        head = _head(target, body, display) if is_equation and isinstance(target, Syntax) else ""
        defines = (
            bool(head)
            and isinstance(target, Syntax)
            and (in_definition or is_new(target, body if isinstance(body, Syntax) else NOTHING))
        )
        if made.is_told or defines or (in_definition and relations[0] == "="):
            display.roles[key], made.is_definition = f"definition {at}", True
            if (
                isinstance(target, Syntax)
                and isinstance(body, Syntax)
                and is_equation
                and (made.is_told or not statement.doubts)
            ):
                made.formulas, made.conditions = [compare(target, ":=", body)], _limits(statement)
            else:
                made.unread = mentions(target) if isinstance(target, Syntax) else names
        elif relations[0] == "=" and _is_set(target, body, display, sets):
            display.roles[key], made.unread = "definition 0", names
        elif role == Role.CHOOSE and not any(isinstance(side, Syntax) and name_of(side) for side in sides):
            made.unread = names  # it chooses no name, so it may be a claim
        elif role in (Role.ASSUME, Role.DECLARE, Role.CHOOSE, Role.CONVENTION):
            display.roles[key] = "hypothesis"
            made.formulas = _supposed(statement)
            made.unread = set() if made.formulas else names
        elif in_definition:
            display.roles[key], made.unread = "part of a definition", names
        elif role == Role.UNREAD or (role == Role.DEFINE and relations == ["="]) or relations[0] not in STEP_RELATIONS:
            made.unread = names
        elif (
            head
            and head not in display.context.seen
            and not display.context.introduces(head.partition("_")[0].rstrip("'"))
        ):
            made.unread = {head}  # the text may be giving it its meaning
        found.append(made)
    return found


def _is_set(target: Syntax | InputError, body: Syntax | InputError, display: Display, sets: Asked) -> bool:
    return isinstance(target, Syntax) and isinstance(body, Syntax) and not display.is_annotated and sets(target, body)


def _head(target: Syntax, body: Syntax | InputError, display: Display) -> str:
    """The `x` of `x = ...` or `x(t) = ...`, unless it is a built-in or a comment speaks for it."""
    head = definition_pattern(target)[0]
    key = name_of(head)
    is_commented = any(key in entry.names for entry in display.entries if entry.is_comment)
    is_built_in = head is not target and bool(_BUILT_IN.fullmatch(key))
    is_built_in = is_built_in or restates_built_in(target, body if isinstance(body, Syntax) else NOTHING)
    return "" if is_commented or is_built_in or key in ("e", "pi") else key


def _supposed(statement: Statement) -> list[Syntax]:
    try:
        return [] if statement.doubts or statement.premise else statement_hypotheses(statement)
    except InputError:
        return []


def _limits(statement: Statement) -> list[Syntax] | None:
    try:
        return [part for tokens in rejoined(statement.conditions) for part in as_hypotheses(parse_formula(tokens))]
    except InputError:
        return None


def parse_side(side: list[Token], statement: Statement) -> Syntax | InputError:
    try:
        if not side:
            raise InputError(
                "a side of the relation is missing", statement.tokens[0].place if statement.tokens else None
            )
        return parse_formula(side)
    except InputError as error:
        return error
