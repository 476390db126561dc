"""What LaTeX means: names, juxtaposition, and the places where it has two readings or none.

An operation whose meaning is not known is a function symbol (`unknowns.py`). A part whose very structure is not known
becomes an opaque quantity: a real name that stands for its text.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import reduce
from typing import Self

from ...language import notation
from ...language.binding import apply, fresh
from ...language.errors import InputError
from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, VALUE, Sort, function_sort
from ...language.terms import EULER, INFINITY, OMEGA, Term, node, variable
from ..building import CONSTANTS, Builder, is_callable
from ..declarations import push_negation
from ..forms import FORMS
from ..scope import Definition, Scope
from ..syntax import Syntax, bracket, call, name
from . import events, objects, scripted, symbols
from .ellipses import expand_ellipsis
from .formulas import NOTHING, unparse
from .kinds import (
    ARRAYS,
    MATRIX,
    MEASURE,
    MEASURES,
    NUMBER,
    SET,
    UNSURE,
    VECTOR,
    by_font,
    label,
    may_be_transposed,
)
from .linear import guarded, inner_product, norm
from .measures import density, is_density, of_measure, takes_integrand
from .names import (
    factors,
    is_mark,
    is_symbol,
    mentions,
    name_of,
    not_known,
    scripts,
    without,
)
from .operators import absorb_terms, derivative
from .products import factor, product
from .reading import Reading, TooIntricate
from .unknowns import kind_of, marked, operation

_IN_LOG_UNITS = ("H", "I", "KL", "renyi", "sibson", "leakage", "h2", "kl")
_CONSTANT_LETTERS = (*"abcekmnt", "alpha", "beta", "gamma", "delta", "epsilon", "eta", "lambda", "pi")
MAX_EFFORT = 8_000  # parts built for one formula; `\log\log\log...` builds each operand twice


class LatexBuilder(Builder):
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

    def choose(self, written: str, *readings: str) -> int:
        self.reading.met[written] = readings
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
        built = FORMS[head](self, call(head, whole.place, *arguments, separators=separators))
        if head not in ("log", *_IN_LOG_UNITS) or (head == "log" and len(arguments) > 1):
            return built
        base = self.reading.log_base
        if base is None and not self.reading.is_annotated and self.choose("log", "`log` as natural", "`log` to base 2"):
            base = notation.as_term(2)
        if base is None or base == EULER:
            return built
        return notation.log2(*built.args) if head == "log" and base.data == 2 else built / notation.log(base)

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

    def opaque(self, written: Syntax, sort: Sort = REAL, *, random: bool = False) -> Term:
        """A name for the text, as a function of the bound variables and of the chance that it may depend on."""
        inside = self._bound(set(map(self.scope.key, mentions(written))))
        chance = [OMEGA] if random or self.is_averaged else []
        points = [] if self.point is None else [self.point]
        arguments = list(dict.fromkeys([*chance, *self.behind(written), *self.drawn, *points, *inside]))
        text = unparse(written)
        whole = function_sort(*(REAL if each.sort == VALUE else each.sort for each in arguments), sort)
        spelt = f"⟦{text}⟧"
        while self.reading.sorts.setdefault(spelt, whole) != whole:
            spelt += "'"
        symbol = variable(spelt, whole, f"{{{text}}}" if symbols.is_printable(text) else None)
        self.reading.opaque.setdefault(symbol, written)
        has_arrays = any(self.kind(label(part)) in ARRAYS or part.kind == "other" for part in written.walk())
        is_array = has_arrays or any(is_symbol(part, "\\nabla") for part in written.walk())
        return marked(self, reduce(apply, arguments, symbol), MATRIX * (is_array and not _is_surely_number(written)))

    def term(self, syntax: Syntax) -> Term:
        self.spend()
        if self.point is None or syntax.kind not in ("symbol", "script", "frac"):
            return self._known_or_opaque(syntax)
        if self.applies_names and self._may_be_function(syntax):
            return objects.decorated(self, syntax, bracket(Syntax("built", (), "", syntax.place, self.point)))
        built = self._known_or_opaque(syntax)
        return built(self.point) if built.sort.kind == "function" and built.sort.domain == self.point.sort else built

    def _may_be_function(self, written: Syntax) -> bool:
        key = label(written)
        is_constant = key.rstrip("_") in _CONSTANT_LETTERS or self.kind(key) in (SET, *MEASURES)
        return self.is_undeclared(written) and not is_constant and not by_font(self.key(written))

    def _known_or_opaque(self, syntax: Syntax) -> Term:
        if self.reading.is_strict or syntax.kind in ("num", "name", "compare", "and", "or", "not", "implies", "iff"):
            return super().term(syntax)
        numbers = set(self.reading.numbers)
        for read in (super().term, self._as_unknown):
            try:
                built = read(syntax)
            except InputError:
                if syntax is NOTHING or is_symbol(syntax, "\\dots"):
                    raise
                self.reading.numbers &= numbers  # a reading that failed teaches nothing
                continue
            if (spelt := name_of(syntax)) and (self.reading.kinds or "_bf" in spelt or "_vec" in spelt):
                marked(self, built, self.kind(label(syntax)))
            try:
                return guarded(self, syntax, built) if self.reading.kinds_of_terms else built
            except InputError:
                break
        return self.opaque(syntax)

    def _as_unknown(self, syntax: Syntax) -> Term:
        base = scripts(syntax)[0]
        if syntax.kind == "script" and (name_of(base) or base.kind in ("bracket", "script", "other", "built")):
            return objects.decorated(self, syntax)
        if is_symbol(syntax, "\\mathbf{1}", "\\vec{1}", "\\vec{\\mathbf{1}}", "\\mathbf{0}", "\\vec{0}"):
            return marked(self, objects.constant(self, syntax), VECTOR)
        return (objects.bracketed if syntax.kind == "bracket" else objects.matrix)(self, syntax)

    def taking(self, head: Syntax, function: Term, brackets: Syntax) -> Term:
        """An object that is already built, with the brackets after it."""
        if takes_integrand(self, head, function, brackets):
            return of_measure(self, function, brackets)
        return objects.applied(self, function, brackets)

    def number(self, syntax: Syntax) -> Term:
        built = self.as_number(syntax, self.term(syntax))
        if not built.sort.is_numeric:
            raise syntax.error(f"`{unparse(syntax)}` is not a number")
        return built

    def as_number(self, written: Syntax, term: Term) -> Term:
        """A law can be scaled and added to, as a measure."""
        if term.sort.kind != "law" or self.reading.is_strict:
            return term
        return marked(self, operation(self, "measure", written, [term], "#1"), MEASURE)

    def condition(self, written: Syntax) -> Term:
        return events.condition(self, written)

    def law(self, written: Syntax, points: Sort = REAL) -> Term:
        return events.law(self, written, points)

    def event(self, written: Syntax, point: Term) -> Term:
        return events.event(self, written, point)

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
            return scripted.entry(self, name(stem, syntax.place), index)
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
        if not self.reading.is_strict:
            return key in ("E_bb", "P_bb", "V_bb")
        return key.endswith(("_bb", "_vec", "_bf")) or (key.endswith("_cal") and not self.reading.is_annotated)

    def _word(self, syntax: Syntax) -> Term:
        return self._unknown(syntax) if "\\" + syntax.text in symbols.WORD_COMMANDS else self._symbol(syntax)

    def _sum(self, syntax: Syntax) -> Term:
        parts, signs = absorb_terms(expand_ellipsis(syntax))
        total, *others = (self.number(part) for part in parts)
        if any(kind_of(self, each) == SET for each in (total, *others)):  # A - A is not 0
            latex = " ".join(f"{sign} #{n}" for n, sign in enumerate(signs, 1)).removeprefix("+ ")
            return marked(self, operation(self, f"sets{signs}", syntax, [total, *others], latex), SET)
        if signs[0] == "-":
            total = _negated(total) if parts[0].kind == "run" else -total
        for sign, other in zip(signs[1:], others, strict=True):
            total = total + other if sign == "+" else total - other
        return total

    def _frac(self, syntax: Syntax) -> Term:
        if is_density(self, syntax):
            return density(self, syntax, None)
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
        values, tests = (
            syntax.parts[::2],
            [None if part is NOTHING else self._test(part) for part in syntax.parts[1::2]],
        )
        first = tests[0] if len(tests) == 2 else None
        if not tests or (tests[-1] is not None and (first is None or push_negation(first, True) != tests[-1])):
            raise syntax.error("the last of these cases should be `otherwise`")
        result = self.number(values[-1])
        for value, test in reversed(list(zip(values[:-1], tests, strict=False))):
            result = self._unknown(syntax) if test is None else notation.if_else(test, self.number(value), result)
        return result

    def _test(self, written: Syntax) -> Term:
        return self.condition(written) if written.kind in ("compare", "and", "or", "not") else self.term(written)

    def _arrow(self, syntax: Syntax) -> Term:
        if self.reading.is_strict or not name_of(syntax.parts[0]):
            return super()._arrow(syntax)
        (bound,), inner = self.binding_whole(syntax.parts[:1])
        return notation.lam(bound, inner.term(syntax.parts[1]))

    def _bracket(self, syntax: Syntax) -> Term:
        if syntax.text[:2] in ("‖‖", "⟨⟩") and not self.reading.is_strict:
            return norm(self, syntax) if syntax.text[0] == "‖" else inner_product(self, syntax)
        if syntax.text == "{}" and syntax.parts and syntax.parts[0].kind == "colon":
            return self._unknown(syntax)
        if len(syntax.parts) != 1:
            return (
                super()._bracket(syntax)
                if syntax.text[:2] == "()" and self.reading.is_strict
                else self._unknown(syntax)
            )
        ends, inside = syntax.text, syntax.parts[0]
        if ends == "||" and self._is_set(inside):
            return objects.size(self, syntax, objects.value(self, inside))
        if ends in ("||", "⌊⌋", "⌈⌉"):
            return node({"||": "abs", "⌊⌋": "floor", "⌈⌉": "ceil"}[ends], self.number(inside))
        return self.term(inside) if ends in ("()", "[]", "{}") else self._unknown(syntax)

    def _is_set(self, written: Syntax) -> bool:
        stem = self.key(scripts(written)[0])
        if "_cal" in stem and stem not in self.scope.names and self.key(written) not in self.reading.numbers:
            return True
        if self.reading.is_strict:
            return False
        has_sign = any(
            is_symbol(scripts(part)[0], "\\cup", "\\cap", "\\setminus", "\\bigcup") for part in factors(written)
        )
        return has_sign or written.text[:2] == "{}" or self.kind(label(written)) == SET

    def family(self, base: Syntax) -> Term | Definition | None:
        key = self.key(base)
        if key in self.wholes:
            return None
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
        if running or self._is_entry_of_whole(written):
            return True
        return below.kind not in ("nothing", "word", "words") and self.family(without(written, below=True)) is not None

    def _is_entry_of_whole(self, written: Syntax) -> bool:
        """`x_1` or `x^{(1)}` under a binder of `x`. A fixed point is called `x_0` or `x^*`."""
        base, below, above = written.parts
        is_entry = below.text not in ("0", "*") if below is not NOTHING else above.kind == "bracket"
        return is_entry and self.scope.key(name_of(base) + written.text) in self.wholes

    def is_transposed(self, syntax: Syntax) -> bool:
        base, _, above = scripts(syntax)
        is_letter = name_of(above) == "T" and "T" not in self.scope.names and not self.reading.is_annotated
        is_letter = is_letter or (
            name_of(above) == "T" and self.kind(label(syntax)) in ARRAYS and "T" not in self.scope.names
        )
        is_letter = is_letter and self.reading.kinds.get("T") not in (NUMBER, UNSURE) and may_be_transposed(base)
        return is_symbol(above, "\\top") or is_letter or (above.kind == "word" and above.text == "T")

    def _script(self, syntax: Syntax) -> Term:
        return scripted.scripted(self, syntax)

    def raised(self, value: Term, argument: Syntax) -> Term:
        return scripted.raised(self, value, argument)

    def _run(self, syntax: Syntax) -> Term:
        return product(self, syntax)

    def factor(self, parts: list[Syntax]) -> Term:
        return factor(self, parts)

    def meaning(self, head: Syntax) -> Term | Definition | None:
        found = self.scope.names.get(self.key(head))
        if found is None and head.kind == "script" and not is_mark(head.parts[2]):
            return self.scope.names.get(self.key(without(head, above=True)))
        return found

    def is_opaque(self, term: Term) -> bool:
        while term.op == "app":
            term = term.args[0]
        return term.op == "var" and term.name.startswith("⟦")

    def is_abstract(self, term: Term) -> bool:
        return not term.free.isdisjoint(self.reading.opaque)

    def function_of(self, written: Syntax, sort: Sort, body: Syntax) -> Term:
        """The body of a binder. One that does not show its variable may depend on it through an opaque part."""
        bound, inner = self.pattern(written, sort)
        function = notation.lam(bound, inner.number(body))
        if not function.args[0].loose and not function.free.isdisjoint(self.reading.opaque):
            raise body.error(f"it is not clear how `{unparse(body)}` depends on `{unparse(written)}`")
        return function


def _is_surely_number(written: Syntax) -> bool:
    base = scripts(factors(written)[0])[0]
    return base.text in ("‖‖", "||", "⟨⟩,", "\\sup", "\\inf", "\\max", "\\min") or name_of(base) in ("Pr", "P_bb", "tr")


def _negated(term: Term) -> Term:
    """`-2x` as plain notation has it: the sign goes with the first factor."""
    return term.with_args((_negated(term.args[0]), term.args[1])) if term.op in ("mul", "div") else -term
