"""What LaTeX means: names, juxtaposition, and the places where it has two readings or none.

An operation whose meaning is not known is a function symbol (`unknowns.py`). A part whose very structure is not known
becomes an opaque quantity: a real name that stands for its text.
"""

from __future__ import annotations

from functools import reduce
from operator import mul

from ....language import notation
from ....language.errors import InputError
from ....language.operators import sets
from ....language.sorts import REAL, VALUE, Sort, function_sort
from ....language.terms import INFINITY, OMEGA, ONE, ZERO, Term, apply, node, variable
from ...building import CONSTANTS, is_callable
from ...declarations import push_negation
from ...linear_forms import CALLS
from ...syntax import Syntax, bracket, name
from ..syntax.ellipses import expand_ellipsis
from ..syntax.formulas import NOTHING, unparse
from ..syntax.names import factors, is_symbol, mentions, name_of, not_known, scripts
from ..syntax.signs import ARRAYS, MATRIX, MEASURE, MEASURES, SET, by_font, label
from ..tex import symbols
from . import objects, scripted
from .arrays import notation as arrays
from .arrays.sketches import pending
from .builder import IN_LOG_UNITS, LatexBuilder
from .calculus import derivative
from .chance import events
from .chance.draws import random_value
from .chance.measures import density, is_density, law_of_variables, of_measure, takes_integrand
from .finite import statements, subsets
from .finite.terms import named_set, size_of, variation
from .operators import absorb_terms, bare_operand
from .products import factor, product
from .reading import Nature
from .roots import root
from .unknowns import kind_of, marked, operation

_CONSTANT_LETTERS = (*"abcekmnt", "alpha", "beta", "gamma", "delta", "epsilon", "eta", "lambda", "pi")


class Elaborator(LatexBuilder):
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
        self.reading.natures[symbol.name] = Nature.TEXT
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
            built = super().term(syntax)
            return self.labelled(built, label(syntax)) if syntax.kind == "name" else built
        numbers = set(self.reading.numbers)
        for read in (super().term, self._as_unknown):
            try:
                built = read(syntax)
            except InputError:
                if syntax is NOTHING or is_symbol(syntax, "\\dots"):
                    raise
                self.reading.numbers &= numbers  # a reading that failed teaches nothing
                continue
            if name_of(syntax) and (self.reading.kinds or self.reading.has_arrays):
                marked(self, self.labelled(built, label(syntax)), self.kind(label(syntax)))
                return arrays.identity(self, syntax, built) if self.reading.has_arrays else built
            return built
        return self.opaque(syntax)

    def _as_unknown(self, syntax: Syntax) -> Term:
        base = scripts(syntax)[0]
        if syntax.kind == "script" and (name_of(base) or base.kind in ("bracket", "script", "other", "built")):
            return objects.decorated(self, syntax)
        if is_symbol(syntax, "\\mathbf{0}", "\\vec{0}"):
            return ZERO
        if is_symbol(syntax, *arrays.ONES):
            return pending(self, "ones", ONE)
        return (objects.bracketed if syntax.kind == "bracket" else objects.matrix)(self, syntax)

    def taking(self, head: Syntax, function: Term, brackets: Syntax) -> Term:
        """An object that is already built, with the brackets after it."""
        if takes_integrand(self, head, function, brackets):
            return of_measure(self, function, brackets)
        return objects.applied(self, function, brackets)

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

    def _unknown(self, syntax: Syntax) -> Term:
        raise not_known(syntax)

    _other = _words = _nothing = _unknown

    def _compare(self, syntax: Syntax) -> Term:
        if (
            syntax.text == "~"
            and syntax.parts[0].is_tuple
            and (law := law_of_variables(self, syntax.parts[1])) is not None
        ):
            return notation.equal(notation.law(*(random_value(self, each) for each in syntax.parts[0].parts)), law)
        if syntax.text == "~" and syntax.parts[1].kind in ("symbol", "script"):
            drawn = self.term(syntax.parts[0])
            points = drawn.sort if drawn.sort.kind == "tuple" else REAL
            return notation.equal(notation.law(drawn), self.law(syntax.parts[1], points))
        if syntax.text == "in" and (best := statements.best_point(self, *syntax.parts)) is not None:
            return best
        if syntax.text == "in" and (elements := named_set(self, syntax.parts[1], any_size=True)) is not None:
            return sets.member(self.quietly(syntax.parts[0]), elements)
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
            syntax.callee == "forall"
            and not self.reading.is_strict
            and (each := statements.for_all(self, syntax)) is not None
        ):
            return each
        if syntax.callee == "on_simplex" and not self.reading.is_strict:
            return statements.on_simplex(self, syntax)
        if syntax.callee == "uniformly" and not self.reading.is_strict:
            return statements.uniform_law(self, syntax)
        if (
            syntax.callee in ("log", *IN_LOG_UNITS)
            and syntax.kind == "call"
            and not is_callable(self.scope.get(syntax.callee))
        ):
            return self.form(syntax.callee, syntax, *syntax.arguments, separators=syntax.text)
        meaning = self.scope.get(syntax.callee)
        if (
            syntax.kind == "call"
            and syntax.callee in (*CALLS, "covariance", "convex_function", "entry_at")
            and not is_callable(meaning)
        ):
            if syntax.callee == "covariance":
                return self.form("Var", syntax, *syntax.arguments)
            return arrays.plain_call(self, syntax)
        if self.reading.has_arrays and self.kind(syntax.callee) in ARRAYS and not is_callable(meaning):
            return reduce(mul, self.terms(syntax.parts))
        return super()._call(syntax)

    def _index(self, syntax: Syntax) -> Term:
        is_array = self.reading.has_arrays and self.kind(syntax.callee) in ARRAYS
        if is_array and not is_callable(self.scope.get(syntax.callee)):
            return pending(self, "entry", *self.terms(syntax.parts))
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

    def _sqrt(self, syntax: Syntax) -> Term:
        value, *degree = map(self.number, syntax.parts)
        if not degree:
            return notation.sqrt(value)
        bound = set(self._bound(set(self.scope.bound)))
        return root(value, degree[0], self.reading.not_negative - bound)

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
        if syntax.text[:2] in ("‖‖", "⟨⟩") and (self.reading.has_arrays or not self.reading.is_strict):
            return arrays.norm(self, syntax) if syntax.text[0] == "‖" else arrays.inner_product(self, syntax)
        if syntax.text == "{}" and syntax.parts and syntax.parts[0].kind == "colon":
            return self._unknown(syntax)
        if len(syntax.parts) != 1:
            return (
                super()._bracket(syntax)
                if syntax.text[:2] == "()" and self.reading.is_strict
                else self._unknown(syntax)
            )
        ends, inside = syntax.text, syntax.parts[0]
        if ends == "||" and (count := size_of(self, inside)) is not None:
            return count
        if ends == "||" and (ones := subsets.counted(self, inside)) is not None:
            return self.term(ones)
        if ends == "||" and self._is_set(inside):
            return objects.size(self, syntax, objects.value(self, inside))
        if ends == "||" and self.reading.has_arrays and self.reading.document.has_bars:
            return pending(self, "bars", self.number(inside))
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

    def _script(self, syntax: Syntax) -> Term:
        built = variation(self, syntax) if self.reading.alphabets.letters or self.reading.alphabets.vectors else None
        return scripted.scripted(self, syntax) if built is None else built

    def raised(self, value: Term, argument: Syntax) -> Term:
        return scripted.raised(self, value, argument)

    def _run(self, syntax: Syntax) -> Term:
        return product(self, syntax)

    def bare_operand(self, head: Syntax, parts: list[Syntax]) -> Syntax:
        return bare_operand(self, head, parts)

    def factor(self, parts: list[Syntax]) -> Term:
        return factor(self, parts)


def _is_surely_number(written: Syntax) -> bool:
    base = scripts(factors(written)[0])[0]
    return base.text in ("‖‖", "||", "⟨⟩,", "\\sup", "\\inf", "\\max", "\\min") or name_of(base) in ("Pr", "P_bb", "tr")


def _negated(term: Term) -> Term:
    """`-2x` as plain notation has it: the sign goes with the first factor."""
    return term.with_args((_negated(term.args[0]), term.args[1])) if term.op in ("mul", "div") else -term
