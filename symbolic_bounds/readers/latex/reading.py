"""What is chosen and what is learnt while some formulas are read together."""

from dataclasses import dataclass, field

from ...language.sorts import Sort
from ...language.terms import Term
from ..syntax import Syntax


class TooIntricate(Exception):
    """Not an InputError, which would only make a part opaque."""


@dataclass
class Reading:
    is_strict: bool = True  # nothing may be opaque or unknown
    is_annotated: bool = True
    effort: int = 0
    log_base: Term | None = None
    bare_letters: frozenset[str] = frozenset()  # those that the file uses without a font
    kinds: dict[str, str] = field(default_factory=dict)  # of names, by their labels in `kinds.py`
    latex: dict[str, str] = field(default_factory=dict)  # how each name is written
    choices: dict[str, int] = field(default_factory=dict)  # for an ambiguous text, which of its readings
    met: dict[str, tuple[str, ...]] = field(default_factory=dict)  # each ambiguous text, with its readings
    guesses: dict[str, Sort] = field(default_factory=dict)  # for names that nothing declares
    numbers: set[str] = field(default_factory=set)  # names seen where only a number can stand
    functions: set[str] = field(default_factory=set)  # undeclared names seen as in f(x)
    opaque: dict[Term, Syntax] = field(default_factory=dict)  # unknown operations, and parts that stand for their text
    sorts: dict[str, Sort] = field(default_factory=dict)  # of those, by name
    kinds_of_terms: dict[Term, str] = field(default_factory=dict)
    tuples: dict[str, tuple[Syntax, ...]] = field(default_factory=dict)  # the parts of a name, as in θ = (w, U)
    conventions: dict[str, str] = field(default_factory=dict)  # for an operator, the notation that was taken for it
