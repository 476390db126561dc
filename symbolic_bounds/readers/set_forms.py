"""Sets in plain notation. These words are reserved nowhere: a paper, or a declaration, may use them for its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from ..language import notation
from ..language.binding import fresh
from ..language.operators import sets
from ..language.sorts import REAL, Sort, tuple_sort
from ..language.terms import Term, conjunction
from .forms import Builder, Form
from .scope import Scope
from .syntax import Syntax

_OVER = {"sum": "sum", "product": "product", "max": "max_over", "min": "min_over", "sup": "sup", "inf": "inf"}
_KINDS: dict[str, Callable[..., Term]] = {"finite_set": sets.finite_set, "set": sets.any_set}


class Declarer(Protocol):
    scope: Scope

    def sort(self, written: Syntax) -> Sort: ...
    def variable(self, written: Syntax, sort: Sort) -> Term: ...


def declare_set(scope: Scope, elements: Term) -> None:
    scope.names[sets.set_name(elements)] = elements
    if not sets.is_any_set(elements):
        scope.names[sets.size(elements).name] = sets.size(elements)


def declare_sets(builder: Declarer, written: Syntax) -> bool:
    """Whether it is `finite_set(S, T)`, `S: finite_set(W)` or `F: set(W)`, which it then declares."""
    kind = written.parts[1].bare if written.kind == "colon" else written
    if kind.callee not in _KINDS:
        return False
    names, of = written.arguments, REAL
    if written.kind == "colon":
        names = written.parts[0].parts if written.parts[0].is_tuple else written.parts[:1]
        parts = [builder.sort(part) for part in kind.arguments]
        of = parts[0] if len(parts) == 1 else tuple_sort(*parts)
    for each in names:
        name = builder.variable(each, of)
        elements, earlier = _KINDS[kind.callee](name.name, of, name.hint), set_named(builder.scope, each)
        if earlier is not None and earlier != elements:
            raise each.error(f"`{each.text}` is declared twice, as different things")
        declare_set(builder.scope, elements)
    return True


def set_named(scope: Scope, written: Syntax) -> Term | None:
    meaning = scope.get(written.text) if written.kind == "name" else None
    if not isinstance(meaning, Term) or meaning.op != "var" or meaning.name in scope.bound:
        return None
    is_finite = meaning.sort.kind == "function" and f"size({meaning.name})" in scope.names
    return meaning if is_finite or sets.is_any_set(meaning) else None


def _set(scope: Scope, written: Syntax) -> Term:
    if (elements := set_named(scope, written)) is None:
        raise written.error("a set is expected here: declare it with `finite_set(...)`")
    return elements


def _ranges_over(scope: Scope, written: Syntax) -> Term | None:
    """The set of `x in S` or `(x, y) in S`."""
    written = written.bare
    if written.kind != "compare" or written.text != "in":
        return None
    return set_named(scope, written.parts[1]) if written.parts[0].kind == "name" or written.parts[0].is_tuple else None


def _bound(builder: Builder, written: Syntax, body: Callable[[Builder], Term]) -> tuple[Term, Term, Term]:
    """The body under `x in S`, then x and S."""
    if (elements := _ranges_over(builder.scope, written)) is None:
        raise written.error("a range such as `x in S` is expected here, with `finite_set(S)` declared")
    names, inner = builder.pattern(written.bare.parts[0], elements.sort.result)
    built = body(inner)
    if isinstance(names, tuple):
        whole = fresh("z", elements.sort.result, built.free)
        return notation.lam(names, built)(whole), whole, elements
    return built, names, elements


def _over(builder: Builder, syntax: Syntax) -> Term:
    """`sum(f(x, y), x in S, y in T)`, with the first range outermost."""

    def nested(inner: Builder, ranges: tuple[Syntax, ...]) -> Term:
        if not ranges:
            return inner.term(syntax.arguments[0])
        return sets.over_set(_OVER[syntax.callee], *_bound(inner, ranges[0], lambda each: nested(each, ranges[1:])))

    return nested(builder, syntax.arguments[1:])


def _chosen(builder: Builder, syntax: Syntax) -> Term:
    if len(syntax.arguments) != 2:
        raise syntax.error(f"`{syntax.callee}` takes a value and a range, such as `x in S`")
    body, x, elements = _bound(builder, syntax.arguments[1], lambda inner: inner.term(syntax.arguments[0]))
    return (sets.argmin if syntax.callee == "argmin" else sets.argmax)(body, (x, elements))


def _conditions(parts: tuple[Syntax, ...]) -> tuple[Syntax, ...]:
    return tuple(each for part in parts for each in (part.bare.parts if part.bare.kind == "and" else (part,)))


def _quantifier(builder: Builder, syntax: Syntax) -> Term:
    """`forall(x in S, y in T, x < y, claim)`: ranges, each of a name not yet taken, then conditions."""
    if len(syntax.arguments) < 2:
        raise syntax.error(f"`{syntax.callee}` takes a range such as `x in S`, then a statement")
    is_all = syntax.callee == "forall"

    def nested(inner: Builder, parts: tuple[Syntax, ...], taken: tuple[str, ...]) -> Term:
        name = parts[0].bare.parts[0].text if parts and _ranges_over(inner.scope, parts[0]) is not None else None
        if not taken or (name is not None and name not in taken):
            body, x, elements = _bound(inner, parts[0], lambda each: nested(each, parts[1:], (*taken, name or "")))
            return (sets.for_each if is_all else sets.for_some)(x, elements, body)
        claim, conditions = inner.term(syntax.arguments[-1]), inner.terms(parts)
        if not conditions:
            return claim
        return notation.implies(conjunction(conditions), claim) if is_all else conjunction([*conditions, claim])

    return nested(builder, _conditions(syntax.arguments[:-1]), ())


def _arguments(syntax: Syntax, count: int) -> tuple[Syntax, ...]:
    if len(syntax.arguments) != count:
        raise syntax.error(f"`{syntax.callee}` takes {count} argument(s), not {len(syntax.arguments)}")
    return syntax.arguments


def _pmf(builder: Builder, syntax: Syntax) -> Term:
    masses, elements = _arguments(syntax, 2)
    return sets.pmf(builder.term(masses), _set(builder.scope, elements))


_FORMS: dict[str, Form] = {
    "size": lambda builder, syntax: sets.size(_set(builder.scope, *_arguments(syntax, 1))),
    "xlogy": lambda builder, syntax: sets.xlogy(*builder.terms(_arguments(syntax, 2))),
    "rademacher": lambda builder, syntax: conjunction(map(notation.rademacher, builder.terms(syntax.arguments))),
    "pmf": _pmf,
    "exists": _quantifier,
    "argmin": _chosen,
    "argmax": _chosen,
}


def set_form(scope: Scope, syntax: Syntax) -> Form | None:
    """How to build a call, if it is about sets."""
    head, arguments = syntax.callee, syntax.arguments
    if syntax.kind != "call" or not arguments or syntax.text.strip(","):
        return None
    if head in _OVER and len(arguments) > 1 and _ranges_over(scope, arguments[1]) is not None:
        return _over
    if head == "forall" and _ranges_over(scope, _conditions(arguments)[0]) is not None:
        return _quantifier
    return _FORMS.get(head)
