"""What LaTeX means: names, juxtaposition, and the places where it has two readings or none.

A part whose meaning is not known, such as a norm, becomes an opaque quantity: a real name that stands for its text.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ...language import notation
from ...language.errors import InputError
from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, Sort, function_sort, law_sort, sequence_sort
from ...language.terms import EULER, INFINITY, OMEGA, Term, node, variable
from ..building import CONSTANTS, Builder, is_callable
from ..forms import FORMS
from ..scope import Definition, Scope
from ..syntax import Syntax, call, name
from . import symbols
from .ellipses import expand_ellipsis
from .formulas import NOTHING, unparse
from .names import factors, is_enclosure, is_mark, is_symbol, items, mentions, name_of, run_of, scripts, without

_FUNCTION_LETTERS = re.compile(r"([fghFGLRDHJ]|[Pp]si|(var)?[Pp]hi|ell)(_.*|'*)")
_IN_LOG_UNITS = ("H", "I", "KL", "renyi", "sibson", "leakage", "h2", "kl")
_TRANSPOSES = ("\\top", "\\dagger", "\\perp", "\\bot")


@dataclass
class Reading:
    """What is chosen and what is learnt while some formulas are read together."""

    is_strict: bool = True  # nothing may be opaque
    is_annotated: bool = True
    log_base: Term | None = None
    bare_letters: frozenset[str] = frozenset()  # those that the file uses without a font
    choices: dict[str, int] = field(default_factory=dict)  # for an ambiguous text, which of its readings
    met: dict[str, tuple[str, ...]] = field(default_factory=dict)  # each ambiguous text, with its readings
    guesses: dict[str, Sort] = field(default_factory=dict)  # for names that nothing declares
    numbers: set[str] = field(default_factory=set)  # names seen where only a number can stand
    opaque: dict[Term, Syntax] = field(default_factory=dict)
    conventions: dict[str, str] = field(default_factory=dict)  # for an operator, the notation that was taken for it


class LatexBuilder(Builder):
    def __init__(self, scope: Scope, reading: Reading) -> None:
        super().__init__(scope)
        self.reading = reading
        self.is_averaged = False  # inside an expectation or a probability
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
        return bool(key) and key not in self.scope.names and not self._has_index(written)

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
        return symbol(*arguments)

    def term(self, syntax: Syntax) -> Term:
        if self.reading.is_strict or syntax.kind in ("compare", "and", "or", "not", "implies", "iff", "num", "name"):
            return super().term(syntax)
        try:
            return super().term(syntax)
        except InputError:
            if syntax is NOTHING:
                raise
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
            if cuts := [position for position, part in enumerate(parts) if is_symbol(part, *signs)]:
                if 0 < cuts[-1] < len(parts) - 1:
                    halves = parts[: cuts[-1]], parts[cuts[-1] + 1 :]
                    return node(op, *(self.event(run_of(half), point) for half in halves))
        if (
            (written.kind == "script"
            and name_of(written.parts[2]) in ("c", "C"))
            or is_symbol(scripts(written)[2], "\\complement")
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
        raise syntax.error(f"`{unparse(syntax)}` has no meaning that is known here")

    _other = _words = _nothing = _unknown

    def _compare(self, syntax: Syntax) -> Term:
        if syntax.text == "~" and syntax.parts[1].kind in ("symbol", "script"):
            return notation.equal(notation.law(self.term(syntax.parts[0])), self.law(syntax.parts[1]))
        if syntax.text == "<<":
            return node("dominated", *self.terms(syntax.parts))
        return self._unknown(syntax) if "\\" in syntax.text or ":" in syntax.text else super()._compare(syntax)

    def _name(self, syntax: Syntax) -> Term:
        stem, _, below = syntax.text.rpartition("_")
        if self.scope.get(syntax.text) is None and stem and below and self.family(name(stem, syntax.place)):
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
        if not key or (key.endswith(("_bb", "_vec", "_bf")) and key not in self.scope.names):
            return self._unknown(syntax)
        if key not in self.scope.names and key not in ("e", "pi"):
            self.reading.numbers.add(key)
            return self.variable(syntax, REAL)
        return super()._name(name(key, syntax.place))

    def _word(self, syntax: Syntax) -> Term:
        return self._unknown(syntax) if "\\" + syntax.text in symbols.WORD_COMMANDS else self._symbol(syntax)

    def _sum(self, syntax: Syntax) -> Term:
        from .operators import absorb_terms

        parts, signs = absorb_terms(expand_ellipsis(syntax))
        total, *others = (self.number(part) for part in parts)
        if signs[0] == "-":
            total = _negated(total) if parts[0].kind == "run" else -total
        for sign, other in zip(signs[1:], others, strict=True):
            total = total + other if sign == "+" else total - other
        return total

    def _frac(self, syntax: Syntax) -> Term:
        from .operators import derivative

        if any(is_symbol(scripts(factors(part)[0])[0], "\\partial") for part in syntax.parts):
            return self._unknown(syntax)
        return (
            derivative(self, syntax)
            if self.is_derivative(syntax)
            else self.number(syntax.parts[0]) / self.number(syntax.parts[1])
        )

    def is_derivative(self, syntax: Syntax) -> bool:
        if syntax.kind != "frac" or "d" in self.scope.names or len(factors(syntax.parts[1])) < 2:
            return False
        return all(is_symbol(scripts(factors(part)[0])[0], "d", "\\partial") for part in syntax.parts)

    def _sqrt(self, syntax: Syntax) -> Term:
        value, *degree = map(self.number, syntax.parts)
        return value ** (1 / degree[0]) if degree else notation.sqrt(value)

    def _binom(self, syntax: Syntax) -> Term:
        return notation.binomial(*map(self.number, syntax.parts))

    def _cases(self, syntax: Syntax) -> Term:
        """The last case takes all that is left, so it has to say `otherwise`, or be the opposite of the one before."""
        from ..declarations import push_negation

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
        if ends == "||" and self.is_undeclared(inside) and self.key(inside).endswith("_cal"):
            return self._unknown(syntax)  # the size of a set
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

    def _has_index(self, written: Syntax) -> bool:
        """Whether its subscript, or a superscript in parentheses, is an index rather than part of a name."""
        if written.kind != "script" or self.key(written) in self.scope.names:
            return False
        _, below, above = written.parts
        marks = (below, above) if is_mark(above) else (below,)
        if not self.scope.bound.isdisjoint(map(self.scope.key, mentions(*marks))):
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
            if any(free.sort != INTEGER and free.name in self.scope.bound for free in at.free):
                return self._unknown(index)
            stem = self.variable(base, sequence_sort(REAL))
            self.reading.guesses.setdefault(stem.name + "_", stem.sort)
            family = stem
        if index.kind == "run" and not any(part.kind == "num" for part in index.parts):
            return self._unknown(index)  # two indices, as in a_{ij}
        return family(at)

    def _script(self, syntax: Syntax) -> Term:
        base, below, above = syntax.parts
        if self.key(syntax) in self.scope.names:
            return super()._name(name(self.key(syntax), syntax.place))
        if base.kind == "bracket" and not syntax.text and (above is NOTHING or below is NOTHING):
            if any(is_symbol(script, "+") for script in (below, above)):
                return notation.maximum(self.number(base), 0)
        if above is not NOTHING and not is_mark(above):
            return self._power(syntax)
        if base.kind == "bracket" or not name_of(syntax) or name_of(base).endswith(("_bb", "_vec", "_bf")):
            return self._unknown(syntax)
        if not self._has_index(syntax):
            self.reading.numbers.add(self.key(syntax))
            return self.variable(syntax, REAL)
        if above.kind == "bracket":
            return self._unknown(syntax)
        return self._entry(without(syntax, below=True), below)

    def _power(self, syntax: Syntax) -> Term:
        below, above = syntax.parts[1:]
        lower = without(syntax, above=True)
        if is_symbol(above, *_TRANSPOSES) or (
            name_of(above) == "T" and "T" not in self.scope.names and name_of(lower) != "e"
        ):
            if is_symbol(above, *_TRANSPOSES) or (scripts(lower)[0].kind != "num" and not self.reading.is_annotated):
                return self._unknown(syntax)
        family = self.family(without(lower, below=True) if lower.kind == "script" else lower)
        if isinstance(family, Term) and below is NOTHING:
            return node("slice", family, 1, self.number(above))
        built = self.term(lower)
        if built.sort.kind == "law":
            return built ** self.number(
                run_of(above.parts[1:]) if is_symbol(factors(above)[0], "\\otimes") and above.parts else above
            )
        return built ** self.number(above)

    def _run(self, syntax: Syntax) -> Term:
        parts = list(factors(expand_ellipsis(syntax)))
        groups: list[tuple[str, list[Term]]] = [("*", [])]
        while parts:
            if is_symbol(parts[0], *symbols.TIMES, "/", "\\otimes") and groups[-1][1]:
                groups.append((parts.pop(0).text, []))
            elif is_symbol(parts[0], "!") and groups[-1][1]:
                if parts.pop(0) and parts and is_symbol(parts[0], "!"):
                    return self._unknown(syntax)
                groups[-1][1][-1] = notation.factorial(groups[-1][1][-1])
            else:
                groups[-1][1].append(self.factor(parts))
        if not groups[-1][1]:
            raise syntax.error("an operator lacks its right operand")
        total = _product(groups[0][1])
        for sign, terms in groups[1:]:
            if sign == "\\otimes" and total.sort.kind != "law":
                return self._unknown(syntax)
            if sign != "/":
                total = _product([total, *terms])
            elif len(terms) > 1 and self.choose(
                (text := unparse(syntax)),
                f"all after `/` in `{text}` as the divisor",
                f"one factor after `/` in `{text}` as the divisor",
            ):
                total = _product([total / terms[0], *terms[1:]])
            else:
                total = total / _product(terms)
        return total

    def factor(self, parts: list[Syntax]) -> Term:
        """Takes the next factor, with its arguments, off the front."""
        from .operators import operator

        head = parts[0]
        base = scripts(head)[0]
        has_argument = len(parts) > 1 and is_enclosure(parts[1])
        is_declared = is_callable(self.meaning(head)) or (base.kind == "word" and self.key(base) in self.scope.names)
        if not is_declared and (built := operator(self, parts)) is not None:
            return built
        if any(_is_foreign(part) for part in (base, scripts(head)[2])) or (
            base.kind == "num" and parts[1:] and parts[1].kind == "num"
        ):
            return self._unknown(head)
        if has_argument and (built := self._application(parts)) is not None:
            return built
        if (
            base.kind == "word"
            and self.is_undeclared(base)
            and parts[1:]
            and not is_symbol(parts[1], *symbols.TIMES, "/")
        ):
            return self._unknown(head)  # an operator that is not known, with an operand of unknown extent
        return self.term(parts.pop(0))

    def meaning(self, head: Syntax) -> Term | Definition | None:
        found = self.scope.names.get(self.key(head))
        if found is None and head.kind == "script" and not is_mark(head.parts[2]):
            return self.scope.names.get(self.key(without(head, above=True)))
        return found

    def raised(self, value: Term, argument: Syntax) -> Term:
        """`f(x)^2` is the square of `f(x)`."""
        _, below, above = scripts(argument)
        if below is not NOTHING or argument.text[:1] == "'" or is_mark(above) or _is_foreign(above):
            return self._unknown(argument)
        return value if above is NOTHING else value ** self.number(above)

    def _application(self, parts: list[Syntax]) -> Term | None:
        """A name before a bracket, unless the two are a product."""
        head, argument = parts[:2]
        brackets, meaning, key = scripts(argument)[0], self.meaning(head), self.key(head)
        has_power = head.kind == "script" and not key
        stem = without(head, above=True) if has_power else head
        if head.kind == "frac" and self.is_derivative(head):
            function = self.term(parts.pop(0))
            if function.sort.kind != "function":
                return self._unknown(head)
            return self.raised(function(*self.terms(brackets.parts)), parts.pop(0))
        if not name_of(stem) and not (brackets.text[2:] or scripts(head)[0].kind == "other"):
            return None
        if not is_callable(meaning):
            if not brackets.text[2:] and name_of(stem) and self._is_product(stem, brackets, has_power):
                return None
            if self.reading.is_strict:
                raise head.error(
                    f"`{unparse(head)}` is not a known function: declare it, or write `\\cdot` for a product"
                )
        del parts[:2]
        whole = run_of([head, brackets])
        try:
            value = self._called(stem, brackets, meaning)
            if has_power:
                power = self.number(head.parts[2])
                value = value**power if power.op == "num" else self._unknown(head)
        except InputError:
            if self.reading.is_strict:
                raise
            value = self.opaque(whole)
        if parts and is_enclosure(parts[0]) and name_of(scripts(parts[0])[0].parts[0]) and not is_callable(meaning):
            return self._unknown(whole)  # f(x)(y)
        return self.raised(value, argument)

    def _is_product(self, head: Syntax, brackets: Syntax, has_power: bool) -> bool:
        key, inside = self.key(head), brackets.parts[0]
        if key in self.scope.names or (key in self.reading.numbers and inside.kind == "sum"):
            return True
        if (
            inside.kind in ("compare", "arrow", "and", "or")
            or scripts(head)[0].kind == "word"
            or "_cal" in key
            or "_bb" in key
        ):
            return False
        if key in ("e", "pi") and inside.kind == "sum":
            return True
        is_compound = inside.kind in ("sum", "frac") or (inside.kind == "run" and key in self.reading.numbers)
        if self.reading.is_annotated and key in self.reading.numbers:
            return True
        if (
            not is_compound
            or (_FUNCTION_LETTERS.fullmatch(key) and not has_power)
            or (self._has_index(head)
            and brackets.parts[0].kind != "sum")
        ):
            return False
        written = f"{unparse(head)}(...)"
        return not self.choose(written, f"`{written}` as a product", f"`{written}` as a function")

    def _called(self, head: Syntax, brackets: Syntax, meaning: Term | Definition | None) -> Term:
        from .probability import under_law

        key = self.key(head)
        if isinstance(meaning, Term) and meaning.sort.kind == "law":
            return under_law(self, meaning, brackets)
        if brackets.text[2:].strip(",") or not key or self._has_index(head) or brackets.text[:2] == "{}":
            return self._unknown(head)
        arguments = [part for each in brackets.parts for part in items(each)]
        if is_callable(meaning):
            return Builder._call(self, call(key, head.place, *arguments))
        stem = self.scope.names.get(key.rstrip("'"))
        if key.endswith("'") and is_callable(stem) and len(arguments) == 1:
            function = self.term(name(key.rstrip("'"), head.place))
            for _ in range(key.count("'")):
                point = notation.real("x'")
                function = notation.lam(point, node("diff", function, point))
            return function(self.number(arguments[0]))
        values = [self.number(argument) for argument in arguments]
        suffix = (
            "" if key not in self.reading.numbers and len(values) == 1 else "_of" + str(len(values)) * (len(values) > 1)
        )
        function = variable(key + suffix, function_sort(*[REAL] * len(values), REAL), self.scope.latex.get(key))
        if (self.is_averaged or self.drawn) and not any(
            OMEGA in value.free or not value.free.isdisjoint(self.drawn) for value in values
        ):
            return self._unknown(head)  # it may depend on chance without saying so
        self.reading.opaque.setdefault(function, head)
        return function(*values)


def _is_foreign(part: Syntax) -> bool:
    """An operator such as `\\nabla` or `\\circ`, whose reach is not known."""
    return part.kind == "symbol" and not name_of(part) and part.text not in ("\\infty", "*", "+", "-")


def _product(terms: list[Term]) -> Term:
    total = terms[0]
    for term in terms[1:]:
        total = total * term
    return total


def _negated(term: Term) -> Term:
    """`-2x` as plain notation has it: the sign goes with the first factor."""
    return term.with_args((_negated(term.args[0]), term.args[1])) if term.op in ("mul", "div") else -term
