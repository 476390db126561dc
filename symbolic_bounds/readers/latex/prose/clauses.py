"""What the grammar makes of a sentence."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from ...syntax import Syntax
from .words import Word


class Role(StrEnum):
    DECLARE = "declare"  # its subjects are new names
    DESCRIBE = "describe"  # it declares a name that is new, and asserts something of one that is not
    ASSUME = "assume"
    DEFINE = "define"
    CHOOSE = "choose"
    ASSERT = "assert"
    CITE = "cite"
    CONVENTION = "convention"
    ASIDE = "aside"
    UNREAD = "unread"


SUPPOSING = (Role.DECLARE, Role.ASSUME, Role.DEFINE, Role.CHOOSE, Role.CONVENTION)


class Span(IntEnum):
    """How long a clause holds."""

    SENTENCE = 0
    ARGUMENT = 1  # while each sentence plainly goes on from the last: a case, or a supposition that is to fail
    PASSAGE = 2  # until the text turns to another case
    SCOPE = 3
    DOCUMENT = 4


@dataclass
class Said:
    """What some words say about names."""

    subjects: list[str] = field(default_factory=list)  # the names that they are about
    statements: list[Syntax] = field(default_factory=list)
    likely: list[Syntax] = field(default_factory=list)  # what a reader would take for granted
    asserted: list[Syntax] = field(default_factory=list)  # relations that narrative ends with: "we showed that ..."
    vague: set[str] = field(default_factory=set)  # names of which more is said than the statements hold
    mentioned: set[str] = field(default_factory=set)  # in passing: it matters only if nothing has introduced them
    has_object: bool = False  # the words end with some other thing than their subjects
    kinds: dict[str, str] = field(default_factory=dict)  # by the labels of `signs.py`
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)  # that describe a name or a notation
    domains: dict[str, Syntax] = field(default_factory=dict)  # of functions
    ranges: dict[str, tuple[Syntax, Syntax | None]] = field(default_factory=dict)  # of the indices of families
    depends: dict[str, frozenset[str]] = field(default_factory=dict)  # names that a name may be a function of

    def add(self, other: Said) -> None:
        self.subjects += other.subjects
        self.statements += other.statements
        self.likely += other.likely
        self.asserted += other.asserted
        self.vague |= other.vague
        self.mentioned |= other.mentioned
        self.has_object |= other.has_object
        self.kinds |= other.kinds
        self.words |= {key: self.words.get(key, ()) + words for key, words in other.words.items()}
        self.domains |= other.domains
        self.ranges |= other.ranges
        self.depends |= other.depends


@dataclass(frozen=True)
class Cue:
    """Words that open a clause and set its role."""

    role: Role
    span: Span = Span.SCOPE
    kind: str = ""  # for, every, if, where, exists, such, naming: those that the grammar treats apart
    is_fronted: bool = False  # a main clause follows it, perhaps after a bare comma

    @property
    def is_condition(self) -> bool:
        return self.kind in ("for", "every", "if")


@dataclass(eq=False)
class Clause:
    role: Role
    words: list[Word]
    said: Said = field(default_factory=Said)
    cue: Cue = Cue(Role.DESCRIBE)
    span: Span = Span.SCOPE
    is_read: bool = True  # else it is narrative, from which only appositions are taken
    is_idle: bool = False  # narrative that says nothing of any name
    display: Word | None = None
    opening: list[str] = field(default_factory=list)  # its first words: marks, fillers and cues
    is_before_display: bool = False  # nothing but such words stands between
    is_denied: bool = False  # words before it, or in it, may undo what it says
    conditions: list[Clause] = field(default_factory=list)  # a hypothesis holds for all values that meet these
    host: Clause | None = None  # the earlier clause that it qualifies

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @property
    def formulas(self) -> list[Syntax]:
        return [word.formula for word in self.words if word.formula is not None]
