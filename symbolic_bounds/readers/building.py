"""The surface tree into terms: operators, names and application. `forms.py` has the built-in calls."""

from __future__ import annotations

import math
from collections.abc import Sequence
from copy import copy
from difflib import get_close_matches
from typing import Self

from ..language import notation
from ..language.binding import bind, fresh, substitute
from ..language.errors import InputError
from ..language.operators import sets
from ..language.sorts import (
    INTEGER,
    OUTCOME,
    PROPOSITION,
    REAL,
    VALUE,
    Sort,
    function_sort,
    law_sort,
    sequence_sort,
    tuple_sort,
)
from ..language.terms import (
    BASE,
    EULER,
    FALSE,
    INFINITY,
    OMEGA,
    PI,
    TRUE,
    Term,
    conjunction,
    node,
    number,
    variable,
)
from .forms import FORMS, require_defined
from .linear_forms import shape
from .scope import Definition, Scope
from .set_forms import set_form, set_named
from .syntax import MAX_CONSTANT_DIGITS, Syntax, literal_value

CONSTANTS = {"pi": PI, "e": EULER, "oo": INFINITY, "true": TRUE, "false": FALSE, "base": BASE, "outcome": OMEGA}
_SORTS = {"real": REAL, "integer": INTEGER, "extended": VALUE, "value": VALUE, "outcome": OUTCOME}
_SORTS |= dict.fromkeys(("event", "proposition"), PROPOSITION)


def _rough_value(term: Term) -> float | None:
    """The value of a constant in floating point, where that is easy; infinite when it overflows."""
    if term.free or term.loose or term.op not in ("num", "neg", "add", "mul", "div", "pow", "factorial"):
        return None
    values = [value for value in map(_rough_value, term.args) if value is not None]
    if len(values) < len(term.args):
        return None
    try:
        match term.op, values:
            case "num", []:
                return float(term.data)
            case "neg", [a]:
                return -a
            case "add", [a, b]:
                return a + b
            case "mul", [a, b]:
                return a * b
            case "div", [a, b]:
                return a / b
            case "pow", [a, b]:
                return math.pow(a, b)
        return math.gamma(values[0] + 1)
    except OverflowError:
        return math.inf
    except (ValueError, ZeroDivisionError):
        return None


def _within_magnitude(term: Term) -> Term:
    """Refuses a constant whose exact value would not fit in memory."""
    if term.free or term.op not in ("pow", "factorial", "Gamma"):
        return term
    last = _rough_value(term.args[-1])
    base = _rough_value(term.args[0]) if term.op == "pow" else last
    if last is None or base is None or base == 0:
        return term
    digits = abs(math.log10(abs(base))) if math.isfinite(base) else 309
    if digits and abs(last) * digits > MAX_CONSTANT_DIGITS:
        raise InputError(f"this constant has more than {MAX_CONSTANT_DIGITS} digits")
    return term


def is_callable(meaning: Term | Definition | None) -> bool:
    if isinstance(meaning, Definition):
        return bool(meaning.parameters) or is_callable(meaning.template)
    return meaning is not None and meaning.sort.kind in ("function", "law")


class Builder:
    """Builds terms in one scope. A binder makes a builder for its body."""

    refuses_vast_constants = True

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def within(self, scope: Scope) -> Self:
        inner = copy(self)
        inner.scope = scope
        return inner

    def term(self, syntax: Syntax) -> Term:
        try:
            built = getattr(self, f"_{syntax.kind}")(syntax)
            return _within_magnitude(built) if self.refuses_vast_constants else built
        except InputError as error:
            error.place = error.place or syntax.place
            raise

    def terms(self, parts: Sequence[Syntax]) -> list[Term]:
        return [self.term(part) for part in parts]

    def variable(self, written: Syntax, sort: Sort) -> Term:
        if written.kind != "name":
            raise written.error("a plain name is expected here")
        return variable(self.scope.key(written.text), sort, self.scope.latex.get(written.text))

    def pattern(self, written: Syntax, sort: Sort) -> tuple[notation.Bound, Self]:
        """Binds `x`, `x: SORT` or `(x, y)`, and gives the builder for the body."""
        written = written.bare
        if written.kind == "colon":
            return self.pattern(written.parts[0], self.sort(written.parts[1]))
        if not written.is_tuple:
            single = self.variable(written, sort)
            return single, self.within(self.scope.binding([single]))
        if sort.kind != "tuple" or len(sort.parts) != len(written.parts):
            raise written.error(f"{len(written.parts)} names cannot stand for a point of {sort}")
        names = tuple(map(self.variable, written.parts, sort.parts))
        if len({each.name for each in names}) < len(names):
            raise written.error("a name is bound twice")
        return names, self.within(self.scope.binding(names))

    def sort(self, written: Syntax) -> Sort:
        written = written.bare
        if written.kind == "name" and (found := self.scope.spaces.get(written.text) or _SORTS.get(written.text)):
            return found
        if written.kind == "arrow":
            return function_sort(*map(self.sort, written.parts))
        if written.is_tuple:
            return tuple_sort(*map(self.sort, written.parts))
        if (written.callee, len(written.parts)) in (("vector", 2), ("matrix", 3)):
            return shape(written, self.term)
        if written.callee in ("law", "distribution", "sequence", "random"):
            parts = [self.sort(part) for part in written.arguments]
            inner = parts[0] if len(parts) == 1 else tuple_sort(*parts)
            if written.callee == "random":
                return function_sort(OUTCOME, inner)
            return sequence_sort(inner) if written.callee == "sequence" else law_sort(inner)
        raise written.error(
            "a space is expected here: real, integer, `vector(d)`, or a name declared with `space(...)`"
        )

    def event(self, written: Syntax, point: Term) -> Term:
        """A statement, in which a declared event stands for `point` lying in it."""
        bare = written.bare
        if bare.kind in ("and", "or", "not"):
            return node(bare.kind, *(self.event(part, point) for part in bare.parts))
        built = self.term(bare)
        return built(point) if built.sort.kind == "function" else built

    def _built(self, syntax: Syntax) -> Term:
        assert syntax.term is not None
        return syntax.term

    def _num(self, syntax: Syntax) -> Term:
        return number(literal_value(syntax))

    def _string(self, syntax: Syntax) -> Term:
        raise syntax.error("a quoted text is not a value")

    def _colon(self, syntax: Syntax) -> Term:
        if syntax.parts[1].kind == "arrow":
            sort, body = syntax.parts[1].parts
            bound, inner = self.pattern(syntax.parts[0], self.sort(sort))
            return notation.lam(bound, inner.term(body))
        raise syntax.error("`:` belongs in a slice or a declaration")

    def _arrow(self, syntax: Syntax) -> Term:
        head = syntax.parts[0].bare
        bound, inner = self.pattern(head, tuple_sort(*[REAL] * len(head.parts)) if head.is_tuple else REAL)
        return notation.lam(bound, inner.term(syntax.parts[1]))

    def _name(self, syntax: Syntax) -> Term:
        meaning = self.scope.get(syntax.text)
        if set_named(self.scope, syntax) is not None:
            raise syntax.error(f"`{syntax.text}` is a set: it belongs after `in`, or in `size({syntax.text})`")
        if isinstance(meaning, Definition):
            built = self._instance(meaning, meaning.parameters)
            for parameter in reversed(meaning.parameters):
                built = bind(parameter, built)
            return built
        if meaning is not None:
            return meaning
        return CONSTANTS[syntax.text] if syntax.text in CONSTANTS else self.variable(syntax, REAL)

    def _instance(self, definition: Definition, arguments: Sequence[Term]) -> Term:
        """A definition follows the names that it mentions into a binder, as in `a = 2k` under a sum over k."""
        values = dict(zip(definition.parameters, arguments, strict=True))
        require_defined(value for name, value in values.items() if name not in definition.template.args[0].free)
        for free in definition.template.free:
            inner = self.scope.names.get(free.name)
            if free not in values and free.name in self.scope.bound and isinstance(inner, Term):
                values[free] = inner
        return substitute(definition.template, values)

    def _neg(self, syntax: Syntax) -> Term:
        return -self.term(syntax.parts[0])

    def _factorial(self, syntax: Syntax) -> Term:
        return notation.factorial(self.term(syntax.parts[0]))

    def _pow(self, syntax: Syntax) -> Term:
        return self.term(syntax.parts[0]) ** self.term(syntax.parts[1])

    def _sum(self, syntax: Syntax) -> Term:
        total, *others = self.terms(syntax.parts)
        for sign, other in zip(syntax.text[1:], others, strict=True):
            total = total + other if sign == "+" else total - other
        return total

    def _product(self, syntax: Syntax) -> Term:
        total = self.term(syntax.parts[0])
        for sign, part in zip(syntax.text[1:], syntax.parts[1:], strict=True):
            if sign == " " and part.kind == "bracket" and is_callable(total):
                total = self._applied(total, part.parts)
            else:
                total = total / self.term(part) if sign == "/" else total * self.term(part)
        return total

    def _bracket(self, syntax: Syntax) -> Term:
        if syntax.is_tuple:
            return node("tuple", *self.terms(syntax.parts))
        if syntax.bare is syntax:
            raise syntax.error("these brackets hold no single value; an interval belongs after `in`")
        return self.term(syntax.bare)

    def _connective(self, syntax: Syntax) -> Term:
        return node(syntax.kind, *self.terms(syntax.parts))

    _and = _or = _not = _implies = _iff = _connective

    def _compare(self, syntax: Syntax) -> Term:
        relations = syntax.text.split()
        if relations == ["in"]:
            return self._member(self.term(syntax.parts[0]), syntax.parts[1])
        if relations == ["~"]:
            return notation.equal(notation.law(self.term(syntax.parts[0])), self.term(syntax.parts[1]))
        if "in" in relations or "~" in relations:
            raise syntax.error("`in` and `~` cannot be part of a chain")
        sides = self.terms(syntax.parts)
        return conjunction(
            node("dominated" if op == "<<" else op, left, right)
            for op, left, right in zip(relations, sides, sides[1:], strict=False)
        )

    def _member(self, value: Term, where: Syntax) -> Term:
        if (elements := set_named(self.scope, where)) is not None:
            return sets.member(value, elements)
        if where.kind != "bracket" or where.text[2:] != ",":
            inside = self.term(where)
            if inside.sort.kind != "function" or inside.sort.result != PROPOSITION:
                raise where.error("an interval, or a declared set or event, is expected after `in`")
            return inside(value)
        low, high = self.terms(where.parts)
        limits = [node("le" if where.text[0] == "[" else "lt", low, value)]
        limits.append(node("le" if where.text[1] == "]" else "lt", value, high))
        if value.sort != VALUE:  # a declared number is finite already
            limits = [limit for limit, end in zip(limits, (low, high), strict=True) if end not in (INFINITY, -INFINITY)]
        return conjunction(limits)

    def _call(self, syntax: Syntax) -> Term:
        head, meaning = syntax.callee, self.scope.get(syntax.callee)
        if isinstance(meaning, Term) and meaning.sort.is_matrix and syntax.kind == "call" and not syntax.text:
            return meaning * self.term(syntax.arguments[0])
        if isinstance(meaning, Term) and meaning.sort.is_matrix and syntax.kind == "index":
            return meaning(*self.terms(syntax.arguments))
        if isinstance(meaning, Term) and meaning.op == "app" and self._is_outcome(syntax.arguments[0]):
            return meaning.args[0](*self.terms(syntax.arguments))
        if head and not is_callable(meaning):
            if (form := set_form(self.scope, syntax)) is not None:
                return form(self, syntax)
            if head in FORMS and (syntax.kind == "call" or head in ("E", "Pr", "Var", "Cov")):
                return FORMS[head](self, syntax)
            # `h` is a common name, so it is the differential entropy only of something random.
            if head == "h" and syntax.kind == "call" and OMEGA in self.term(syntax.arguments[0]).free:
                return FORMS["differential_entropy"](self, syntax)
            if syntax.kind == "index":
                raise syntax.error(f"`{head}` is not a sequence: declare it with `sequence({head})`")
            close = get_close_matches(head, FORMS, 1) if len(head) > 2 else []
            advice = f"did you mean `{close[0]}`?" if close else f"declare `function({head})`, or write `{head}*(...)`"
            raise syntax.error(f"`{head}` is not a known function: {advice}")
        if syntax.text.strip(","):
            raise syntax.error("these arguments are separated by commas")
        if isinstance(meaning, Definition) and meaning.parameters:
            count = len(meaning.parameters)
            if len(syntax.arguments) < count:
                raise syntax.error(f"`{head}` takes {count} argument(s), not {len(syntax.arguments)}")
            built = self._instance(meaning, self.terms(syntax.arguments[:count]))
            return self._applied(built, syntax.arguments[count:]) if syntax.arguments[count:] else built
        function = self.term(syntax.parts[0])
        if syntax.kind == "index" and syntax.arguments[0].kind == "colon" and len(syntax.arguments) == 1:
            return node("slice", function, *self.terms(syntax.arguments[0].parts))
        if function.sort.is_matrix and syntax.kind == "call" and len(syntax.arguments) == 1:
            return function * self.term(syntax.arguments[0])
        return self._applied(function, syntax.arguments)

    _index = _call

    def _is_outcome(self, written: Syntax) -> bool:
        """A random variable is a function of the outcome, and can be applied to a name that ranges over outcomes."""
        meaning = self.scope.get(written.text) if written.kind == "name" else None
        return isinstance(meaning, Term) and meaning.sort == OUTCOME

    def _applied(self, function: Term, arguments: Sequence[Syntax]) -> Term:
        if function.sort.kind == "law" and len(arguments) == 1:
            if arguments[0].bare.kind not in ("and", "or", "not"):
                return function(self.term(arguments[0]))
            mentioned = [variable(part.text) for part in arguments[0].walk() if part.kind == "name"]
            point = fresh("x", function.sort.domain, mentioned)
            return function(bind(point, self.event(arguments[0], point)))
        if function.op == "condexp" and len(arguments) == 1:
            return function.with_args((*function.args[:2], self.term(arguments[0])))
        if function.sort.is_matrix and arguments:
            return function(*self.terms(arguments))
        if function.sort.kind != "function" or not arguments:
            raise InputError("this is not a function, and cannot take these arguments")
        values = self.terms(arguments)
        if function.sort.domain.kind == "tuple" and len(values) > 1 and values[0].sort != function.sort.domain:
            values = [node("tuple", *values)]
        for value in values:
            applied = function(value)
            if function.op == "lam":
                kept = set(applied.subterms())
                parts = value.args if value.op == "tuple" else (value,)
                require_defined(part for part in parts if part not in kept)
            function = applied
        return function
