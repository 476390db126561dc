"""What is chosen and what is learnt while some formulas are read together."""

from dataclasses import dataclass, field
from enum import Enum

from ....language.sorts import Sort
from ....language.terms import Term
from ...syntax import Syntax
from ..conventions import Conventions
from ..syntax.indices import Ranges
from ..syntax.templates import Template
from ..syntax.usage import Usage
from .alphabets import Alphabets
from .sample_table import Samples


class TooIntricate(Exception):
    """Not an InputError, which would only make a part opaque."""


class Nature(Enum):
    """What an unknown symbol stands for. A value in words is what its reading takes for granted."""

    NAME = 0  # a function that the author names
    SIGN = 1  # an operation that the notation has a sign for
    TEXT = 2  # a part whose structure is not seen
    OF_SETS = "sums, sizes and suprema over sets as finite"
    OF_MEASURES = "measures as non-negative and σ-finite"


@dataclass(frozen=True)
class Ambiguity:
    readings: tuple[str, ...]
    usual: int | None = None  # the document's reading; without one, all stay open
    is_certain: bool = False  # no author means another
    is_first_general: bool = False  # the others are special cases of the first


@dataclass
class Reading:
    is_strict: bool = True  # nothing may be opaque or unknown
    is_annotated: bool = True
    effort: int = 0
    document: Conventions = field(default_factory=Conventions)
    usage: Usage = field(default_factory=Usage)  # of names, in the whole document
    mapping: frozenset[str] = frozenset()  # names that the text describes as functions
    bare_letters: frozenset[str] = frozenset()  # those that the file uses without a font
    own: frozenset[str] = frozenset()  # built-in notation to which the text gives another meaning
    fixed: frozenset[str] = frozenset()  # indices that the text has fixed, so that a hypothesis is about that one
    picked: frozenset[str] = frozenset()  # those of them that it describes, so that they stand for no other index
    sequences: dict[str, bool] = field(default_factory=dict)  # the indexed families, and whether by integers
    ranges: Ranges = field(default_factory=Ranges)  # of the operators in its section
    outside: frozenset[str] = frozenset()  # the names that its chain has where no operator speaks of them
    chancy: frozenset[str] = frozenset()  # names that may be random, also outside an expectation
    kinds: dict[str, str] = field(default_factory=dict)  # of names, by their labels in `signs.py`
    has_arrays: bool = False  # so the sorts of its names have to be inferred
    relations: tuple[str, ...] = ()  # between the sides of its chain
    recalled: dict[str, Sort] = field(default_factory=dict)  # the vectors and matrices of earlier displays, by label
    arrays: dict[str, str] = field(default_factory=dict)  # the kinds that inference has found so far, by label
    unsettled: frozenset[str] = frozenset()  # names that are multiplied in both orders, and need not be numbers
    has_plain_norms: bool = False  # the step has norms, and none with a subscript
    iterated: frozenset[str] = frozenset()  # names with a `t` above them
    timed: frozenset[str] = frozenset()  # sequences that are written `w(t)`
    maps: frozenset[str] = frozenset()  # `T x` is `T(x)`
    labels: dict[Term | str, str] = field(default_factory=dict)  # of each name, and of each definition by its key
    hints: dict[Term, str] = field(default_factory=dict)  # unknown operations that give a vector or a matrix
    latex: dict[str, str] = field(default_factory=dict)  # how each name is written
    choices: dict[str, int] = field(default_factory=dict)  # for an ambiguous text, which of its readings
    met: dict[str, Ambiguity] = field(default_factory=dict)  # by the ambiguous text
    guesses: dict[str, Sort] = field(default_factory=dict)  # for names that nothing declares
    numbers: set[str] = field(default_factory=set)  # names seen where only a number can stand
    not_negative: frozenset[Term] = frozenset()  # names that a hypothesis plainly says so of
    functions: set[str] = field(default_factory=set)  # undeclared names seen as in f(x)
    opaque: dict[Term, Syntax] = field(default_factory=dict)  # unknown operations, and parts that stand for their text
    sorts: dict[str, Sort] = field(default_factory=dict)  # of those, by name
    natures: dict[str, Nature] = field(default_factory=dict)  # likewise
    kinds_of_terms: dict[Term, str] = field(default_factory=dict)
    tuples: dict[str, tuple[Syntax, ...]] = field(default_factory=dict)  # the parts of a name, as in θ = (w, U)
    templates: dict[str, list[Template]] = field(default_factory=dict)  # by their stems, the latest first
    conventions: dict[str, str] = field(default_factory=dict)  # for an operator, the notation that was taken for it
    alphabets: Alphabets = field(default_factory=Alphabets)
    samples: Samples = field(default_factory=Samples)
    implied: dict[Term, None] = field(default_factory=dict)  # what it means to write a mass: its total, its alphabet
    supports: dict[str, Term] = field(default_factory=dict)  # that each mass function is positive, by its name
    notes: dict[Term, str] = field(default_factory=dict)  # what a name was taken for, which no witness depends on
    guessed: dict[Term, str] = field(default_factory=dict)  # likewise, where a witness may

    def nature(self, symbol: Term) -> Nature | None:
        return self.natures.get(symbol.name) if symbol in self.opaque else None
