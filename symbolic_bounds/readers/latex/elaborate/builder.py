"""What every part of the elaboration shares: the names in scope, the choices of a reading, and the place in a formula.

The parts call one another through the abstract methods, which `meaning.py` fills in.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import Self

from ....language import notation
from ....language.binding import fresh
from ....language.display import spine
from ....language.errors import InputError
from ....language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, Sort, function_sort
from ....language.terms import OMEGA, Term, variable
from ...building import Builder
from ...forms import FORMS
from ...linear_forms import CALLS
from ...scope import Definition, Scope
from ...syntax import Syntax, call
from ..syntax.formulas import NOTHING, unparse
from ..syntax.indices import family_of, is_counter, letters_of, parted
from ..syntax.names import factors, is_mark, is_symbol, mentions, name_of, scripts, without
from ..syntax.signs import (
    ARRAYS,
    FUNCTION_LETTERS,
    MATRIX,
    NUMBER,
    SET,
    UNSURE,
    VECTOR,
    by_font,
    label,
    may_be_transposed,
)
from ..tex import symbols
from .reading import Ambiguity, Nature, Reading, TooIntricate

IN_LOG_UNITS = ("H", "I", "KL", "renyi", "sibson", "leakage", "h2", "kl")
MAX_EFFORT = 8_000  # parts built for one formula; `\log\log\log...` builds each operand twice


def family_sort(count: int) -> Sort:
    """Of real numbers with that many indices."""
    return function_sort(*[INTEGER] * count, REAL)


class LatexBuilder(Builder, ABC):
    refuses_vast_constants = False  # one that is refused would be read as an unknown number

    def __init__(self, scope: Scope, reading: Reading) -> None:
        super().__init__(scope)
        self.reading = reading
        self.is_averaged = False  # inside an expectation or a probability
        self.point: Term | None = None  # what a function without an argument is applied to, as in E_P[e^f]
        self.applies_names = False  # an undeclared name may be such a function
        self.drawn: tuple[Term, ...] = ()  # the variables of the expectations around
        self.wholes: frozenset[str] = frozenset()  # bound names that need not be numbers, and so have entries
        self.has_strings = False  # x^n is n symbols

    def within(self, scope: Scope) -> Self:
        for key in self.scope.bound:  # one bound `u_i` is not the u_i of each i of a sum inside
            for index in key.split("_")[1:]:
                if index in scope.bound and scope.names[index] is not self.scope.names.get(index):
                    raise InputError(f"`{key}` is bound, and then its index is")
        inner = super().within(scope)
        inner.wholes = frozenset(key for key in self.wholes if scope.names[key] is self.scope.names[key])
        return inner

    def binding_whole(self, names: Sequence[Syntax]) -> tuple[list[Term], Self]:
        if not names:
            raise InputError("no name is bound here")
        bound = [self.variable(each, REAL) for each in names]
        inner = self.within(self.scope.binding(bound))
        inner.wholes |= {each.name for each in bound}
        return bound, inner

    def joint_variable(self, names: Sequence[Syntax], sort: Sort, beside: Term) -> Term:
        """One variable for a binder of these names, which no binder of just one of them can capture."""
        latex = ", ".join(self.scope.latex.get(self.key(each), "x") for each in names)
        spelt = fresh("·".join(map(self.key, names)), sort, beside.free).name
        return variable(spelt, sort, f"({latex})" if names[1:] else latex + "'" * (spelt != self.key(names[0])))

    def with_strings(self) -> Self:
        inner = copy(self)
        inner.has_strings = True
        return inner

    def spend(self) -> None:
        self.reading.effort += 1
        if self.reading.effort > MAX_EFFORT:
            raise TooIntricate

    def kind(self, key: str) -> str:
        """Of a name with this label, if it is known to be no number."""
        if (inferred := self.reading.arrays.get(key)) and self.reading.kinds.get(key, NUMBER) in (NUMBER, *ARRAYS):
            return inferred * (inferred != NUMBER)
        found = self.reading.kinds.get(key) or by_font(key.rstrip("_(")).replace(SET, "")
        if not found and not key.endswith(("__", "(")) and not by_font(key.rstrip("_")):
            return MATRIX * (self.reading.kinds.get(key.partition("_")[0]) == MATRIX)  # A_1 and \hat A go with A
        return "" if found in (NUMBER, UNSURE) else found

    def labels(self, script: Syntax) -> list[Term]:
        """The values of the names in a script that is otherwise taken as text."""
        parts = dict.fromkeys(part for part in script.walk() if part.kind == "symbol" and name_of(part))
        return [self.quietly(part) for part in parts if name_of(part).islower() or self.key(part) in self.scope.names]

    def quietly(self, written: Syntax) -> Term:
        """Its value, without learning from this place that it is a number."""
        known = self.reading.numbers
        self.reading.numbers = set(known)
        try:
            return self.term(written)
        finally:
            self.reading.numbers = known

    def choose(
        self, written: str, *readings: str, usual: int | None = None, certain: bool = False, general: bool = False
    ) -> int:
        """Which reading to build now. The keywords are those of `Ambiguity`, and go by the notation alone."""
        self.reading.met[written] = Ambiguity(readings, usual, certain, general)
        return self.reading.choices.get(written, 0)

    def key(self, written: Syntax) -> str:
        """The name in scope, or empty. `\\mathcal{Q}` is a declared `Q`, unless the file has both."""
        spelt = self.scope.key(name_of(written))
        if not spelt or (spelt in self.scope.latex and not spelt.endswith("_cal")):
            return spelt
        stem = spelt.removesuffix("_cal")
        is_same = spelt not in self.scope.names and stem not in self.reading.bare_letters
        if is_same and (stem in self.scope.names or stem in self.reading.numbers):
            return stem
        if spelt and written.kind != "name" and spelt not in self.scope.latex:
            latex = unparse(written)
            self.scope.latex.update({spelt: latex} if symbols.is_printable(latex) else {})
        return spelt

    def variable(self, written: Syntax, sort: Sort) -> Term:
        if not (key := self.key(written)):
            raise written.error("a plain name is expected here")
        return variable(key, sort, self.scope.latex.get(key))

    def guess(self, written: Syntax, sort: Sort) -> Term:
        """Takes an undeclared name to be of this sort, here and wherever else it occurs."""
        guessed = self.variable(written, sort)
        self.reading.guesses.setdefault(guessed.name, sort)
        return guessed(OMEGA) if sort.kind == "function" and sort.domain == OUTCOME else guessed

    def is_undeclared(self, written: Syntax) -> bool:
        key = self.key(written)
        return bool(key) and key not in self.scope.names and not self.has_index(written)

    def form(self, head: str, whole: Syntax, *arguments: Syntax, separators: str | None = None) -> Term:
        """A built-in of plain notation, in the paper's unit of information."""
        if head in CALLS:
            return self._call(call(head, whole.place, *arguments, separators=separators))
        built = FORMS[head](self, call(head, whole.place, *arguments, separators=separators))
        if head not in ("log", *IN_LOG_UNITS) or (head == "log" and len(arguments) > 1):
            return built
        return self.in_units(head, built)

    def in_units(self, head: str, built: Term) -> Term:
        """A logarithm, or a quantity in nats, to the paper's base."""
        document = self.reading.document
        bases = document.logarithm if head == "log" else document.information
        base = bases.possible[0]
        if bases.possible[1:]:
            key = "log" if bases == document.logarithm else "unit"
            readings = (f"`log` {'as natural' if each == 'e' else f'to base {each}'}" for each in bases.possible)
            base = bases.possible[self.choose(key, *readings, usual=0 if bases.is_first_usual else None)]
        if base == "e":
            return built
        return notation.log2(*built.args) if head == "log" and base == "2" else built / notation.log(int(base))

    def behind(self, owner: Syntax, *others: Syntax) -> list[Term]:
        """The chance that `owner` depends on, and the bound variables that any defined name here does."""
        found = []
        for written in (owner, *others):
            for key in (key for each in mentions(written) for key in (self.scope.key(each), each + "_")):
                meaning = self.scope.names.get(key)
                if meaning is not None and key not in self.scope.bound:
                    free = (meaning.template if isinstance(meaning, Definition) else meaning).free
                    found += [OMEGA] if written is owner and OMEGA in free else []
                    found += self._bound({each.name for each in free})
        return sorted(set(found), key=lambda each: (each != OMEGA, repr(each)))

    def _bound(self, names: set[str]) -> list[Term]:
        meanings = (self.scope.names[key] for key in sorted(names & self.scope.bound))
        return [each for each in meanings if isinstance(each, Term)]

    def number(self, syntax: Syntax) -> Term:
        built = self.as_number(syntax, self.term(syntax))
        if not built.sort.is_numeric:
            raise syntax.error(f"`{unparse(syntax)}` is not a number")
        return built

    def is_event(self, written: Syntax) -> bool:
        meaning = self.meaning(factors(written)[0])
        return (
            isinstance(meaning, Term)
            and meaning.sort.kind != "law"
            and PROPOSITION in (meaning.sort, *meaning.sort.parts)
        )

    def _is_no_number(self, key: str) -> bool:
        """Going by its font. A comment can speak of a calligraphic letter as a number."""
        if not self.reading.is_strict:
            return key in ("E_bb", "P_bb", "V_bb")
        return key.endswith(("_bb", "_vec", "_bf")) or (key.endswith("_cal") and not self.reading.is_annotated)

    def is_derivative(self, syntax: Syntax) -> bool:
        if (
            syntax.kind != "frac"
            or "d" in self.scope.names
            or "d" in self.reading.numbers
            or len(factors(syntax.parts[1])) < 2
        ):
            return False
        return all(is_symbol(scripts(factors(part)[0])[0], "d", "\\partial") for part in syntax.parts)

    def family(self, base: Syntax, count: int = 1) -> Term | Definition | None:
        """What the name is a family of, if it takes that many indices."""
        key = self.key(base)
        if key in self.wholes:
            return None
        for meaning in (self.scope.names.get(key + "_" * count), self.scope.names.get(key)) if key else ():
            if isinstance(meaning, Definition) and meaning.indexed and len(meaning.parameters) == count:
                return meaning
            is_listed = isinstance(meaning, Term) and meaning.sort.kind == "function" and meaning.sort.domain == INTEGER
            if isinstance(meaning, Term) and is_listed and (count == 1 or meaning.sort == family_sort(count)):
                return meaning
        return None

    def has_index(self, written: Syntax) -> bool:
        """Whether its subscript, or a superscript in parentheses, is an index rather than part of a name."""
        if written.kind != "script" or self.key(written) in self.scope.bound:
            return False
        _, below, above = written.parts
        marks = (below, above) if is_mark(above) else (below,)
        running = self.scope.bound.intersection(map(self.scope.key, mentions(*marks)))
        if (meaning := self.scope.names.get(self.key(written))) is not None:
            follows = {free.name for free in meaning.template.free} if isinstance(meaning, Definition) else set()
            return not running <= follows
        if is_symbol(below, "*", "\\max", "\\min") and not running and not is_counter(above):
            return False
        if running or self.is_of_family(written) or self._is_entry_of_whole(written):
            return True
        stem, indices = parted(written)
        if (indices[1:] or is_counter(above)) and self.family(stem, len(indices)) is not None:
            return True
        return below.kind not in ("nothing", "word", "words") and self.family(without(written, below=True)) is not None

    def is_of_family(self, written: Syntax) -> bool:
        """Going by the document's other uses. A capital is rather a label, as in `p_X` beside `p_x`."""
        is_counted = self.reading.sequences.get(family_of(written))
        letters = (letter for index in parted(written)[1] for letter in letters_of(index))
        return is_counted is not None and (is_counted or not any(each[0].isupper() for each in letters))

    def _is_entry_of_whole(self, written: Syntax) -> bool:
        """`x_1` or `x^{(1)}` under a binder of `x`. A fixed point is called `x_0` or `x^*`."""
        base, below, above = written.parts
        is_entry = below.text not in ("0", "*") if below is not NOTHING else above.kind == "bracket"
        return is_entry and self.scope.key(name_of(base) + written.text) in self.wholes

    def is_transposed(self, syntax: Syntax) -> bool:
        base, _, above = scripts(syntax)
        reading = self.reading
        if syntax.kind == "script" and syntax.text == "'" and above is NOTHING and reading.document.has_primes:
            return not (name_of(base).islower() and FUNCTION_LETTERS.fullmatch(name_of(base)))
        if name_of(above) != "T" or not may_be_transposed(base):
            return is_symbol(above, "\\top")
        if reading.document.has_primes:
            return False
        is_number = "T" in self.scope.names or reading.kinds.get("T") == NUMBER
        if not is_number and not reading.is_annotated and reading.kinds.get("T") != UNSURE:
            return True
        terms = base.bare.parts if base.bare.kind == "sum" else (base.bare if base.kind == "bracket" else syntax,)
        last = [factors(term)[-1] for term in terms]
        kinds = {self.kind(label(each)) for each in last if name_of(scripts(each)[0]) not in reading.iterated}
        if is_number and MATRIX in kinds and VECTOR not in kinds:
            return not self.choose("^T", "`^T` on a matrix as its transpose", "`^T` on a matrix as a power")
        return not kinds.isdisjoint(ARRAYS)

    def labelled(self, term: Term, key: str) -> Term:
        """Records how the name at the head of a term is written, for the inference of sorts."""
        if self.reading.has_arrays and key and term.sort.is_numeric:
            head = spine(term.args[0] if term.op == "named" and self.is_abstract(term.args[0]) else term)[0]
            is_defined = term.op == "named" and any(term.data.name + end in self.scope.names for end in ("", "_", "__"))
            if is_defined or (head.op == "var" and "?" not in head.name):
                self.reading.labels.setdefault(term.data.name if is_defined else head, key)
        return term

    def meaning(self, head: Syntax) -> Term | Definition | None:
        found = self.scope.names.get(self.key(head))
        if found is None and head.kind == "script" and not is_mark(head.parts[2]):
            return self.scope.names.get(self.key(without(head, above=True)))
        return found

    def is_opaque(self, term: Term) -> bool:
        while term.op == "app":
            term = term.args[0]
        return term.op == "var" and self.reading.nature(term) == Nature.TEXT

    def is_abstract(self, term: Term) -> bool:
        return not term.free.isdisjoint(self.reading.opaque)

    def may_hide(self, body: Term, *, is_counted: bool) -> bool:
        """Whether it may depend on a variable that it does not show. A sum of equal terms is common, a supremum not."""
        natures = {self.reading.nature(each) for each in body.free} - {None}
        return Nature.TEXT in natures if is_counted else bool(natures)

    def function_of(self, written: Syntax, sort: Sort, body: Syntax) -> Term:
        """The body of a binder. One that does not show its variable may depend on it through an opaque part."""
        bound, inner = self.pattern(written, sort)
        function = notation.lam(bound, inner.number(body))
        if not function.args[0].loose and self.may_hide(function, is_counted=sort == INTEGER):
            raise body.error(f"it is not clear how `{unparse(body)}` depends on `{unparse(written)}`")
        return function

    @abstractmethod
    def opaque(self, written: Syntax, sort: Sort = REAL, *, random: bool = False) -> Term: ...

    @abstractmethod
    def taking(self, head: Syntax, function: Term, brackets: Syntax) -> Term: ...

    @abstractmethod
    def as_number(self, written: Syntax, term: Term) -> Term: ...

    @abstractmethod
    def condition(self, written: Syntax) -> Term: ...

    @abstractmethod
    def law(self, written: Syntax, points: Sort = REAL) -> Term: ...

    @abstractmethod
    def raised(self, value: Term, argument: Syntax) -> Term: ...

    @abstractmethod
    def factor(self, parts: list[Syntax]) -> Term: ...

    @abstractmethod
    def bare_operand(self, head: Syntax, parts: list[Syntax]) -> Syntax: ...
