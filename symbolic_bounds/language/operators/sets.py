"""Sets, and the operators over them, in terms of the operators over a range. They need no rules of their own.

A finite set `S` is a sequence that lists it without repeats at `1..size(S)`, where `size(S)` is an integer name of its
own. Any other non-empty set is the image of the real line under a function, as every standard Borel space is.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..binding import bind, fresh, open_binder, replace, substitute
from ..errors import SortError
from ..sorts import INTEGER, REAL, Sort, carrier, function_sort, is_space, sequence_sort
from ..terms import INFINITY, ONE, ZERO, Term, TermLike, as_term, node, variable

_SIZE, _IMAGE = "size(", "member("
_OPPOSITES = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le"}
_ATTAINED = {"sup": "max_over", "inf": "min_over"}


def finite_set(name: str, of: Sort = REAL, latex: str | None = None) -> Term:
    """A non-empty finite set."""
    if not is_space(carrier(of)):
        raise SortError(f"the elements of a finite set are points of a space, and {of} is not one")
    return variable(name, sequence_sort(of), latex)


def any_set(name: str, of: Sort = REAL, latex: str | None = None) -> Term:
    """A non-empty set that may be infinite, such as a class of hypotheses or of laws."""
    return variable(f"{_IMAGE}{name})", function_sort(REAL, of), latex)


def is_any_set(term: Term) -> bool:
    return term.op == "var" and term.name.startswith(_IMAGE)


def is_size(term: Term) -> bool:
    return term.op == "var" and term.sort == INTEGER and term.name.startswith(_SIZE)


def set_name(term: Term) -> str:
    """Of a set, or of the set whose size this is."""
    return term.name.partition("(")[2][:-1] if is_size(term) or is_any_set(term) else term.name


def size(elements: Term) -> Term:
    if elements.op != "var" or elements.sort.kind != "function" or elements.sort.domain != INTEGER:
        raise SortError(f"{elements!r} is not a finite set")
    return variable(f"{_SIZE}{elements.name})", INTEGER, elements.hint and f"|{elements.hint}|")


def _at_index(x: Term, body: TermLike, elements: Term) -> tuple[Term, Term]:
    """An index that is named like `x`, and the body at the element that it picks."""
    x, term, sort = as_term(x), as_term(body), REAL if is_any_set(elements) else size(elements).sort
    if x.op != "var":
        raise SortError(f"only a plain name can be bound, and {x!r} is not one")
    if carrier(x.sort) != carrier(elements.sort.result):
        raise SortError(f"`{x.name}` is not of the sort of the elements of `{set_name(elements)}`")
    index = variable(x.name, sort, x.hint)
    if index != x and index in term.free:
        index = fresh(x.name, sort, term.free)
    return index, substitute(term, {x: elements(index)})


def over_set(op: str, body: TermLike, x: Term, elements: Term) -> Term:
    """`op` is sum, product, max_over, min_over, sup or inf."""
    function = bind(*_at_index(x, body, elements))
    if not is_any_set(elements):
        return node(_ATTAINED.get(op, op), function, ONE, size(elements))
    if op not in _ATTAINED:
        raise SortError(f"`{set_name(elements)}` may be infinite: only `sup` and `inf` range over it")
    return node(op, function, -INFINITY, INFINITY, data="()")


def _in_range(index: Term, count: Term) -> Term:
    return node("le", ONE, index) & (index <= count)


def for_each(x: Term, elements: Term, claim: Term) -> Term:
    index, body = _at_index(x, claim, elements)
    inside = body if is_any_set(elements) else node("implies", _in_range(index, size(elements)), body)
    return node("forall", bind(index, inside))


def for_some(x: Term, elements: Term, claim: Term) -> Term:
    return ~for_each(x, elements, ~as_term(claim))


def _element(elements: Term, beside: Term) -> Term:
    if elements.sort.kind != "function":
        raise SortError(f"{elements!r} is not a set")
    return fresh("x", elements.sort.result, beside.free | elements.free)


def member(value: TermLike, elements: Term) -> Term:
    """That a value lies in a set."""
    term = as_term(value)
    x = _element(elements, term)
    return as_event(for_some(x, elements, node("eq", term, x)))


def first_best(op: str, function: Term, count: Term) -> Term:
    """The first index in `1..count` at which `max_over` or `min_over` is attained."""
    index, value = open_binder(function, count.free)
    best = node("eq", value, node(op, function, ONE, count))
    return node("min_over", bind(index, node("ite", best, index, count)), ONE, count)


def argmin(body: TermLike, over: tuple[Term, Term]) -> Term:
    """An element at which the body is least."""
    return over[1](first_best("min_over", over_set("min_over", body, *over).args[0], size(over[1])))


def argmax(body: TermLike, over: tuple[Term, Term]) -> Term:
    return over[1](first_best("max_over", over_set("max_over", body, *over).args[0], size(over[1])))


def pmf(masses: Term, elements: Term) -> Term:
    """That a function is non-negative on a finite set, and sums to 1 over it."""
    x = _element(elements, masses)
    return for_each(x, elements, masses(x) >= 0) & node("eq", over_set("sum", masses(x), x, elements), ONE)


def xlogy(a: TermLike, b: TermLike) -> Term:
    """`a*log(b)`, and 0 where `a` is 0, whatever `b` is."""
    return node("ite", node("eq", a, ZERO), ZERO, node("mul", a, node("log", b)))


def without_repeats(elements: Term) -> Term:
    i, j = (fresh(name, INTEGER, [elements]) for name in "ij")
    claim = node("implies", node("eq", elements(i), elements(j)), node("eq", i, j))
    for index in (j, i):
        claim = node("forall", bind(index, node("implies", _in_range(index, size(elements)), claim)))
    return claim


def finite_sets(names: Iterable[Term]) -> dict[Term, Term]:
    """The finite sets among these names, with their sizes."""
    ordered = sorted(names, key=lambda name: name.name)
    sizes = {set_name(name): name for name in ordered if is_size(name)}
    listed = (name for name in ordered if name.sort.kind == "function" and name.sort.domain == INTEGER)
    return {name: sizes[name.name] for name in listed if name.name in sizes}


@lru_cache(maxsize=1024)
def declared_by(statement: Term) -> Term | None:
    """The set of which this says that it has no repeats."""
    return next((each for each in finite_sets(statement.free) if statement == without_repeats(each)), None)


def with_sets_declared(given: tuple[Term, ...], *others: Term) -> tuple[Term, ...]:
    """The hypotheses, after those that make each finite set in sight one: it is not empty, and has no repeats."""
    names = frozenset().union(*(term.free for term in (*given, *others)))
    sizes = sorted(filter(is_size, names), key=lambda name: name.name)
    needed = (*(count >= 1 for count in sizes), *map(without_repeats, finite_sets(names))) if sizes else ()
    return (*(each for each in needed if each not in given), *given)


def quantified(statement: Term) -> tuple[Term, Term] | None:
    """For a `forall` over a finite set: what it says, as a function of the index, and the size."""
    if statement.op != "forall" or statement.args[0].op != "lam" or statement.args[0].data != INTEGER:
        return None
    body = statement.args[0].args[0]
    if body.op != "implies" or body.args[0].op != "and" or body.args[0].args[-1].op != "le":
        return None
    count = body.args[0].args[-1].args[1]
    if not is_size(count) or body.args[0] != _in_range(Term("bound", (), (0, INTEGER)), count):
        return None
    return statement.args[0].with_args(body.args[1:]), count


def _count(test: Term, count: Term) -> Term:
    return node("sum", test.with_args([node("indicator", test.args[0])]), ONE, count)


def _negated(test: Term) -> Term:
    """Right where the sides of a comparison are defined."""
    body = test.args[0]
    if body.op in _OPPOSITES:
        return test.with_args([node(_OPPOSITES[body.op], *body.args)])
    return test.with_args([body.args[0] if body.op == "not" else ~body])


def as_event(statement: Term) -> Term:
    """With each quantifier over a finite set as a count, which the rules for sums can reason about.

    An event is undefined wherever one of its comparisons is, so there the two mean the same.
    """
    is_denied = statement.op == "not"
    if (found := quantified(statement.args[0] if is_denied else statement)) is not None:
        failures = _count(_negated(found[0].with_args([as_event(found[0].args[0])])), found[1])
        return node("le", ONE, failures) if is_denied else failures <= 0
    if statement.op in ("and", "or", "not", "implies", "iff"):
        return statement.with_args(map(as_event, statement.args))
    return statement


class Spelling(NamedTuple):
    """A term as it is written with sets: `word(body, point in elements)`, or `word(*arguments)`."""

    word: str
    arguments: tuple[Term, ...]
    point: Term | None = None
    elements: Term | None = None


def _ranging(word: str, function: Term, count: Term | None) -> Spelling | None:
    """If the function reads its index only as an element of the set of this size, or with None of another set."""
    if function.op != "lam":
        return None
    index, body = open_binder(function)
    if count is None:
        listings = [name for name in body.free if is_any_set(name) and name(index) in body.subterms()]
    else:
        listings = [name for name in finite_sets([*body.free, count]) if name.name == set_name(count)]
        listings = listings or [finite_set(set_name(count), latex=count.hint and count.hint[1:-1])]
    if len(listings) != 1:
        return None
    (elements,) = listings
    point = fresh("·", elements.sort.result, body.free)
    shown = replace(body, {elements(index): point})
    if index in shown.free:
        return None
    name = fresh(index.name.partition("#")[0], point.sort, function.free).name
    named = variable(name, point.sort, index.hint if name == index.name else None)
    return Spelling(word, (substitute(shown, {point: named}),), named, elements)


def image_read(function: Term) -> Term | None:
    """The set that may be infinite, if a function of a real number reads it only as an element of that set."""
    is_possible = function.sort.domain == REAL and any(map(is_any_set, function.free))
    return found.elements if is_possible and (found := _ranging("", function, None)) else None


def _counted(term: Term) -> Term | None:
    """The test of a count over a finite set."""
    is_count = term.op == "sum" and term.args[1] == ONE and is_size(term.args[2]) and term.args[0].op == "lam"
    body = term.args[0].args[0] if is_count else term
    return term.args[0].with_args(body.args) if is_count and body.op == "indicator" else None


def _existential(test: Term, count: Term | None) -> Spelling | None:
    found = _ranging("exists", test, count)
    if found is None or found.arguments[0].op != "eq":
        return found
    value, other = found.arguments[0].args
    return Spelling("in", (value,), None, found.elements) if other == found.point and other not in value.free else found


def _quantifier(term: Term) -> tuple[Term, Term | None] | None:
    is_real = term.op == "forall" and term.args[0].op == "lam" and term.args[0].data == REAL
    return (term.args[0], None) if is_real and any(map(is_any_set, term.free)) else quantified(term)


def spelling(term: Term) -> Spelling | None:
    """How a printer shows a term that was built here; None for any other."""
    op, args = term.op, term.args
    if op == "ite" and args[2].op == "mul" and (logarithm := args[2].args[1]).op == "log":
        both = args[2].args[0], logarithm.args[0]
        return Spelling("xlogy", both) if term == xlogy(*both) else None
    if op not in _SPELT or not any(is_size(name) or is_any_set(name) for name in term.free):
        return None
    if op in ("sum", "product", "max_over", "min_over"):
        return _ranging(op, args[0], args[2]) if args[1] == ONE and is_size(args[2]) else None
    if op in _ATTAINED:
        return _ranging(op, args[0], None) if args[1:] == (-INFINITY, INFINITY) else None
    if op == "le":
        if args[0] == ONE and (test := _counted(args[1])) is not None:
            return _existential(test, args[1].args[2])
        test = _counted(args[0]) if args[1] == ZERO else None
        return None if test is None else _ranging("forall", _negated(test), args[0].args[2])
    if op == "not":
        found = _quantifier(args[0])
        return _existential(_negated(found[0]), found[1]) if found and found[0].args[0].op == "not" else None
    if op == "app":
        return _chosen(*args)
    if (elements := declared_by(term)) is not None:
        return Spelling("finite_set", (), None, elements)
    return None if (found := _quantifier(term)) is None else _ranging("forall", *found)


def best_of(index: Term) -> Term | None:
    """The maximum or minimum whose `first_best` this is."""
    body = index.args[0].args[0] if index.op == "min_over" and index.args[0].op == "lam" else index
    if body is index or body.op != "ite" or body.args[0].op != "eq" or index.loose:
        return None
    best = body.args[0].args[1]
    is_best = best.op in _ATTAINED.values() and not best.loose
    return best if is_best and index == first_best(best.op, best.args[0], best.args[2]) else None


def _chosen(elements: Term, index: Term) -> Spelling | None:
    best = best_of(index)
    if best is None or best.args[2] != finite_sets(index.free | elements.free).get(elements):
        return None
    return _ranging(f"arg{best.op[:3]}", best.args[0], best.args[2])


_SPELT = frozenset(("sum", "product", "max_over", "min_over", "sup", "inf", "le", "not", "app", "forall"))
