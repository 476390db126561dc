"""What LaTeX means: names, juxtaposition, and the places where it has two readings or none.

A part whose meaning is not known, such as a norm, becomes an opaque quantity: a real name that stands for its text.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import reduce

from ...language import notation
from ...language.binding import apply
from ...language.errors import InputError
from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, Sort, function_sort, law_sort, sequence_sort
from ...language.terms import EULER, INFINITY, OMEGA, Term, node, variable
from ..building import CONSTANTS, Builder, is_callable
from ..declarations import push_negation
from ..forms import FORMS
from ..scope import Definition, Scope
from ..syntax import Syntax, call, name
from . import symbols
from .ellipses import expand_ellipsis
from .formulas import NOTHING, unparse
from .names import (
    factors,
    is_enclosure,
    is_foreign,
    is_mark,
    is_symbol,
    mentions,
    name_of,
    not_known,
    run_of,
    scripts,
    without,
)
from .operators import absorb_terms, derivative
from .probability import INDICATORS
from .products import factor, product

_IN_LOG_UNITS = ("H", "I", "KL", "renyi", "sibson", "leakage", "h2", "kl")
_TRANSPOSES = ("\\top", "\\dagger", "\\perp", "\\bot")
MAX_EFFORT = 8_000  # parts built for one formula; `\log\log\log...` builds each operand twice


class TooIntricate(Exception):
    """Not an InputError, which would only make a part opaque."""


@dataclass
class Reading:
    """What is chosen and what is learnt while some formulas are read together."""

    is_strict: bool = True  # nothing may be opaque
    is_annotated: bool = True
    effort: int = 0
    log_base: Term | None = None
    bare_letters: frozenset[str] = frozenset()  # those that the file uses without a font
    choices: dict[str, int] = field(default_factory=dict)  # for an ambiguous text, which of its readings
    met: dict[str, tuple[str, ...]] = field(default_factory=dict)  # each ambiguous text, with its readings
    guesses: dict[str, Sort] = field(default_factory=dict)  # for names that nothing declares
    numbers: set[str] = field(default_factory=set)  # names seen where only a number can stand
    functions: set[str] = field(default_factory=set)  # undeclared names seen as in f(x)
    opaque: dict[Term, Syntax] = field(default_factory=dict)
    conventions: dict[str, str] = field(default_factory=dict)  # for an operator, the notation that was taken for it


class LatexBuilder(Builder):
    def __init__(self, scope: Scope, reading: Reading) -> None:
        super().__init__(scope)
        self.reading = reading
        self.is_averaged = False  # inside an expectation or a probability
        self.point: Term | None = None  # what a function without an argument is applied to, as in E_P[e^f]
        self.drawn: tuple[Term, ...] = ()  # the variables of the expectations around

    def choose(self, written: str, *readings: str) -> int:
        self.reading.met[written] = readings
        return self.reading.choices.get(written, 0)

    def key(self, written: Syntax) -> str:
        """The name in scope, or empty. `\\mathcal{Q}` is a declared `Q`, unless the file has both."""
        spelt = self.scope.key(name_of(written))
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
        built = FORMS[head](self, call(head, whole.place, *arguments, separators=separators))
        if head not in ("log", *_IN_LOG_UNITS) or (head == "log" and len(arguments) > 1):
            return built
        base = self.reading.log_base
        if base is None and not self.reading.is_annotated and self.choose("log", "`log` as natural", "`log` to base 2"):
            base = notation.as_term(2)
        if base is None or base == EULER:
            return built
        return notation.log2(*built.args) if head == "log" and base.data == 2 else built / notation.log(base)

    def opaque(self, written: Syntax, sort: Sort = REAL, *, random: bool = False) -> Term:
        """A name for the text, as a function of the bound variables and of the chance that it may depend on."""
        meanings = [
            self.scope.names.get(key) for each in mentions(written) for key in (self.scope.key(each), each + "_")
        ]
        terms = [each.template if isinstance(each, Definition) else each for each in meanings if each is not None]
        inside = {free.name for term in terms for free in term.free}
        bound = [self.scope.names[key] for key in sorted(inside & self.scope.bound)]
        arguments = list(dict.fromkeys([*self.drawn, *(each for each in bound if isinstance(each, Term))]))
        if random or self.is_averaged or OMEGA.name in inside:
            arguments.insert(0, OMEGA)
        text, whole = unparse(written), function_sort(*(argument.sort for argument in arguments), sort)
        spelt = f"⟦{text}⟧"
        while any(other.name == spelt and other.sort != whole for other in self.reading.opaque):
            spelt += "'"
        symbol = variable(spelt, whole, f"{{{text}}}" if symbols.is_printable(text) else None)
        self.reading.opaque.setdefault(symbol, written)
        return reduce(apply, arguments, symbol)

    def term(self, syntax: Syntax) -> Term:
        self.reading.effort += 1
        if self.reading.effort > MAX_EFFORT:
            raise TooIntricate
        built = self._known_or_opaque(syntax)
        is_bare = syntax.kind in ("symbol", "script", "frac") and built.sort.kind == "function"
        return (
            built(self.point) if is_bare and self.point is not None and built.sort.domain == self.point.sort else built
        )

    def _known_or_opaque(self, syntax: Syntax) -> Term:
        if self.reading.is_strict or syntax.kind in ("compare", "and", "or", "not", "implies", "iff", "num", "name"):
            return super().term(syntax)
        numbers = set(self.reading.numbers)
        try:
            return super().term(syntax)
        except InputError:
            if syntax is NOTHING or is_symbol(syntax, "\\dots"):
                raise
            self.reading.numbers &= numbers  # a reading that failed teaches nothing
            return self.opaque(syntax)

    def number(self, syntax: Syntax) -> Term:
        built = self.term(syntax)
        if not built.sort.is_numeric:
            raise syntax.error(f"`{unparse(syntax)}` is not a number")
        return built

    def law(self, written: Syntax, points: Sort = REAL) -> Term:
        if self.is_undeclared(written):
            return self.guess(written, law_sort(points))
        built = self.term(written) if self.reading.is_strict or name_of(written) or written.kind == "run" else None
        if built is not None and built.sort.kind == "law":
            return built
        if self.reading.is_strict:
            raise written.error(f"`{unparse(written)}` is not a law")
        return self.opaque(written, law_sort(points))

    def event(self, written: Syntax, point: Term) -> Term:
        while is_enclosure(written) and written.kind == "bracket" and len(written.parts) == 1:
            written = written.parts[0]
        parts = factors(written)
        for op, signs in (("or", ("\\cup", "\\vee")), ("and", ("\\cap", "\\wedge"))):
            cuts = [position for position, part in enumerate(parts) if is_symbol(part, *signs)]
            if cuts and 0 < cuts[-1] < len(parts) - 1:
                return node(
                    op, *(self.event(run_of(half), point) for half in (parts[: cuts[-1]], parts[cuts[-1] + 1 :]))
                )
        if (written.kind == "script" and name_of(written.parts[2]) in ("c", "C")) or is_symbol(
            scripts(written)[2], "\\complement"
        ):
            return ~self.event(without(written, above=True), point)
        if self.is_undeclared(written):
            self.guess(written, function_sort(point.sort, PROPOSITION))
            return self.variable(written, function_sort(point.sort, PROPOSITION))(point)
        if written.kind in ("and", "or", "not"):
            return super().event(written, point)
        try:
            built = super().event(written, point)
            if built.sort == PROPOSITION:
                return built
            raise written.error(f"`{unparse(written)}` is not an event")
        except InputError:
            if self.reading.is_strict:
                raise
        return (
            self.opaque(written, PROPOSITION, random=True)
            if point == OMEGA
            else self.opaque(written, function_sort(point.sort, PROPOSITION))(point)
        )

    def is_event(self, written: Syntax) -> bool:
        meaning = self.meaning(factors(written)[0])
        return (
            isinstance(meaning, Term)
            and meaning.sort.kind != "law"
            and PROPOSITION in (meaning.sort, *meaning.sort.parts)
        )

    def _unknown(self, syntax: Syntax) -> Term:
        raise not_known(syntax)

    _other = _words = _nothing = _unknown

    def _compare(self, syntax: Syntax) -> Term:
        if syntax.text == "~" and syntax.parts[1].kind in ("symbol", "script"):
            return notation.equal(notation.law(self.term(syntax.parts[0])), self.law(syntax.parts[1]))
        if syntax.text == "<<":
            return node("dominated", *self.terms(syntax.parts))
        return self._unknown(syntax) if "\\" in syntax.text or ":" in syntax.text else super()._compare(syntax)

    def _name(self, syntax: Syntax) -> Term:
        stem, _, below = syntax.text.rpartition("_")
        if self.scope.get(syntax.text) is None and stem and below and self.family(name(stem, syntax.place)) is not None:
            index = Syntax("num" if below.isdecimal() else "name", (), below, syntax.place)
            return self._entry(name(stem, syntax.place), index)
        if self.scope.get(syntax.text) is None and syntax.text not in CONSTANTS:
            self.reading.numbers.add(self.scope.key(syntax.text))
        return super()._name(syntax)

    def _call(self, syntax: Syntax) -> Term:
        if (
            syntax.callee in ("log", *_IN_LOG_UNITS)
            and syntax.kind == "call"
            and not is_callable(self.scope.get(syntax.callee))
        ):
            return self.form(syntax.callee, syntax, *syntax.arguments, separators=syntax.text)
        return super()._call(syntax)

    def _symbol(self, syntax: Syntax) -> Term:
        if syntax.text == "\\infty":
            return INFINITY
        key = self.key(syntax)
        if not key or (self._is_no_number(key) and key not in self.scope.names):
            raise not_known(syntax)
        if key not in self.scope.names and key not in ("e", "pi"):
            self.reading.numbers.add(key)
            return self.variable(syntax, REAL)
        return super()._name(name(key, syntax.place))

    def _is_no_number(self, key: str) -> bool:
        """Going by its font. A comment can speak of a calligraphic letter as a number."""
        return key.endswith(("_bb", "_vec", "_bf")) or (key.endswith("_cal") and not self.reading.is_annotated)

    def _word(self, syntax: Syntax) -> Term:
        return self._unknown(syntax) if "\\" + syntax.text in symbols.WORD_COMMANDS else self._symbol(syntax)

    def _sum(self, syntax: Syntax) -> Term:
        parts, signs = absorb_terms(expand_ellipsis(syntax))
        total, *others = (self.number(part) for part in parts)
        if signs[0] == "-":
            total = _negated(total) if parts[0].kind == "run" else -total
        for sign, other in zip(signs[1:], others, strict=True):
            total = total + other if sign == "+" else total - other
        return total

    def _frac(self, syntax: Syntax) -> Term:
        if any(is_symbol(scripts(factors(part)[0])[0], "\\partial") for part in syntax.parts):
            raise not_known(syntax)
        return (
            derivative(self, syntax)
            if self.is_derivative(syntax)
            else self.number(syntax.parts[0]) / self.number(syntax.parts[1])
        )

    def is_derivative(self, syntax: Syntax) -> bool:
        if (
            syntax.kind != "frac"
            or "d" in self.scope.names
            or "d" in self.reading.numbers
            or len(factors(syntax.parts[1])) < 2
        ):
            return False
        return all(is_symbol(scripts(factors(part)[0])[0], "d", "\\partial") for part in syntax.parts)

    def _sqrt(self, syntax: Syntax) -> Term:
        value, *degree = map(self.number, syntax.parts)
        return value ** (1 / degree[0]) if degree else notation.sqrt(value)

    def _binom(self, syntax: Syntax) -> Term:
        return notation.binomial(*map(self.number, syntax.parts))

    def _cases(self, syntax: Syntax) -> Term:
        """The last case takes all that is left, so it has to say `otherwise`, or be the opposite of the one before."""
        values, tests = syntax.parts[::2], [None if part is NOTHING else self.term(part) for part in syntax.parts[1::2]]
        first = tests[0] if len(tests) == 2 else None
        if not tests or (tests[-1] is not None and (first is None or push_negation(first, True) != tests[-1])):
            raise syntax.error("the last of these cases should be `otherwise`")
        result = self.number(values[-1])
        for value, test in reversed(list(zip(values[:-1], tests, strict=False))):
            result = self._unknown(syntax) if test is None else notation.if_else(test, self.number(value), result)
        return result

    def _bracket(self, syntax: Syntax) -> Term:
        if len(syntax.parts) != 1:
            return (
                super()._bracket(syntax)
                if syntax.text[:2] == "()" and self.reading.is_strict
                else self._unknown(syntax)
            )
        ends, inside = syntax.text, syntax.parts[0]
        if ends == "||" and self.is_undeclared(inside) and "_cal" in self.key(inside):
            raise not_known(syntax)  # the size of a set
        if ends in ("||", "⌊⌋", "⌈⌉"):
            return node({"||": "abs", "⌊⌋": "floor", "⌈⌉": "ceil"}[ends], self.number(inside))
        return self.term(inside) if ends in ("()", "[]", "{}") else self._unknown(syntax)

    def family(self, base: Syntax) -> Term | Definition | None:
        key = self.key(base)
        for meaning in (self.scope.names.get(key + "_"), self.scope.names.get(key)) if key else ():
            if isinstance(meaning, Definition) and meaning.indexed:
                return meaning
            if isinstance(meaning, Term) and meaning.sort.kind == "function" and meaning.sort.domain == INTEGER:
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
        if running:
            return True
        return below.kind not in ("nothing", "word", "words") and self.family(without(written, below=True)) is not None

    def _entry(self, base: Syntax, index: Syntax) -> Term:
        family = self.family(base)
        if index.kind == "colon" and isinstance(family, Term):
            return node("slice", family, *map(self.number, index.parts))
        at = self.number(index)
        if isinstance(family, Definition):
            return self._instance(family, [at])
        if family is None:
            if any(free.sort != INTEGER and free.name in self.scope.bound for free in at.free) or (
                at.sort == REAL and at.op == "app"
            ):
                raise not_known(index)
            stem = self.variable(base, sequence_sort(REAL))
            self.reading.guesses.setdefault(stem.name + "_", stem.sort)
            family = stem
        if index.kind == "run" and not any(part.kind == "num" for part in index.parts):
            raise not_known(index)  # two indices, as in a_{ij}
        return family(at)

    def _script(self, syntax: Syntax) -> Term:
        base, below, above = syntax.parts
        if self.key(syntax) in self.scope.names and not self.has_index(syntax):
            return super()._name(name(self.key(syntax), syntax.place))
        if is_symbol(base, *INDICATORS) and above is NOTHING and below is not NOTHING:
            return self.factor([syntax])
        if (
            base.kind == "bracket"
            and not syntax.text
            and {below.text, above.text} == {"+", ""}
            and not below.parts + above.parts
        ):
            return notation.maximum(self.number(base), 0)
        if above is not NOTHING and not is_mark(above):
            return self._power(syntax)
        if base.kind == "bracket" or not name_of(syntax) or self._is_no_number(name_of(base)):
            raise not_known(syntax)
        if not self.has_index(syntax):
            self.reading.numbers.add(self.key(syntax))
            return self.variable(syntax, REAL)
        if above.kind == "bracket":
            raise not_known(syntax)
        return self._entry(without(syntax, below=True), below)

    def is_transposed(self, syntax: Syntax) -> bool:
        base, _, above = scripts(syntax)
        is_letter = name_of(above) == "T" and "T" not in self.scope.names and not self.reading.is_annotated
        return is_symbol(above, *_TRANSPOSES) or (is_letter and base.kind != "num" and name_of(base) != "e")

    def _power(self, syntax: Syntax) -> Term:
        (_, below, above), lower = syntax.parts, without(syntax, above=True)
        if self.is_transposed(syntax):
            raise not_known(syntax)
        family = self.family(lower) if below is NOTHING else None
        is_bare = self.key(lower) not in self.scope.names and self.key(lower) not in self.reading.numbers
        if isinstance(family, Term) and (family == self.meaning(lower) or (is_bare and OMEGA in family.free)):
            return node("slice", family, 1, self.number(above))
        built, exponent = self.term(lower), factors(above)
        if built.sort.kind == "law" and is_symbol(exponent[0], "\\otimes") and exponent[1:]:
            exponent = exponent[1:]
        is_label = self.is_opaque(built) and lower.kind != "bracket" and name_of(above)[:1].isupper()
        if is_foreign(exponent[0]) or is_label:
            raise not_known(syntax)
        return built ** self.number(run_of(exponent))

    def _run(self, syntax: Syntax) -> Term:
        return product(self, syntax)

    def factor(self, parts: list[Syntax]) -> Term:
        return factor(self, parts)

    def meaning(self, head: Syntax) -> Term | Definition | None:
        found = self.scope.names.get(self.key(head))
        if found is None and head.kind == "script" and not is_mark(head.parts[2]):
            return self.scope.names.get(self.key(without(head, above=True)))
        return found

    def raised(self, value: Term, argument: Syntax) -> Term:
        """`f(x)^2` is the square of `f(x)`."""
        _, below, above = scripts(argument)
        if below is not NOTHING or argument.text[:1] == "'" or is_mark(above) or self.is_transposed(argument):
            raise not_known(argument)
        return value if above is NOTHING else value ** self.number(above)

    def is_opaque(self, term: Term) -> bool:
        while term.op == "app":
            term = term.args[0]
        return term in self.reading.opaque

    def function_of(self, written: Syntax, sort: Sort, body: Syntax) -> Term:
        """The body of a binder. One that does not show its variable may depend on it through an opaque part."""
        bound, inner = self.pattern(written, sort)
        function = notation.lam(bound, inner.number(body))
        if not function.args[0].loose and not function.free.isdisjoint(self.reading.opaque):
            raise body.error(f"it is not clear how `{unparse(body)}` depends on `{unparse(written)}`")
        return function


def _negated(term: Term) -> Term:
    """`-2x` as plain notation has it: the sign goes with the first factor."""
    return term.with_args((_negated(term.args[0]), term.args[1])) if term.op in ("mul", "div") else -term
