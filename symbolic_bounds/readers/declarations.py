"""Hypotheses: which declare names, and what the others say."""

from collections.abc import Iterable, Iterator, Sequence

from ..language import notation
from ..language.binding import bind, open_binder
from ..language.signatures import NAMED_LAWS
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
    space,
)
from ..language.statements import statement
from ..language.terms import OMEGA, ONE, Term, conjunction, conjuncts, node
from .building import CONSTANTS, Builder
from .forms import is_index
from .scope import Definition, Scope
from .syntax import Syntax

RANDOM = function_sort(OUTCOME, REAL)
RANDOM_SEQUENCE = function_sort(OUTCOME, sequence_sort(REAL))
_FIXED_SORTS = {
    "real": REAL,
    "integer": INTEGER,
    "extended": VALUE,
    "sequence": sequence_sort(REAL),
    "distribution": law_sort(REAL),
    "random": RANDOM,
    "random_sequence": RANDOM_SEQUENCE,
}
DECLARATIONS = (*_FIXED_SORTS, "function", "event", "space")
_OPPOSITES = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le", "eq": "ne", "ne": "eq"}


def separate(written: Syntax) -> Iterator[Syntax]:
    """The statements that commas or `and` join."""
    bare = written.bare
    if bare.kind == "and" or (bare.is_tuple and bare.parts):
        for part in bare.parts:
            yield from separate(part)
    else:
        yield bare


def is_declaration(written: Syntax) -> bool:
    if written.kind == "colon":
        return True
    return (
        written.kind == "call"
        and written.callee in DECLARATIONS
        and not written.text.strip(",")
        and (written.callee != "integer" or all(argument.kind == "name" for argument in written.arguments))
    )


def declare(scope: Scope, written: Syntax, sort: Sort) -> None:
    declared = Builder(scope).variable(written, sort)
    is_random = sort.kind == "function" and sort.domain == OUTCOME
    scope.names[declared.name] = declared(OMEGA) if is_random else declared


def _arity(name: str, texts: Iterable[Syntax]) -> int:
    calls = (part for text in texts for part in text.walk() if part.kind == "call" and part.callee == name)
    return next((len(part.arguments) for part in calls), 1)


def _implied_sorts(written: Syntax) -> Iterator[tuple[Syntax, Sort]]:
    """What a hypothesis such as `convex(f)` or `iid(X, n)` says of its names."""
    head, arguments = written.callee, written.arguments
    if written.kind == "compare" and written.text == "~":
        yield written.parts[0], RANDOM
    elif head in ("convex", "concave", "increasing", "continuous"):
        yield arguments[0], function_sort(REAL, REAL)
    elif head == "iid":
        yield arguments[0], RANDOM_SEQUENCE
    elif head in ("independent", "markov"):
        yield from ((part, RANDOM) for group in arguments for part in (group.parts if group.is_tuple else (group,)))
    elif (head in ("subgaussian", "alphabet") and len(arguments) == 2) or head in NAMED_LAWS:
        yield arguments[0], RANDOM


def apply_declarations(scope: Scope, hypotheses: Sequence[Syntax], uses: Sequence[Syntax] = ()) -> list[Syntax]:
    """Declares in `scope`, whatever the order, and returns the other hypotheses. `uses` show functions' arities."""
    items = [part for written in hypotheses for part in separate(written)]
    declarations, others = list(filter(is_declaration, items)), [item for item in items if not is_declaration(item)]
    for written in declarations:
        for each in written.arguments if written.callee == "space" else ():
            scope.spaces[each.text] = space(Builder(scope).variable(each, REAL).name)
    has_laws = any(written.callee == "distribution" for written in declarations) or any(
        isinstance(meaning, Term) and meaning.sort.kind == "law" for meaning in scope.names.values()
    )
    families = {scope.key(item.arguments[0].text) for item in others if item.callee == "iid"}
    seen: dict[str, Sort] = {}
    for written in declarations:
        names = written.arguments
        if written.kind == "colon":
            head = written.parts[0]
            names = head.parts if head.is_tuple else (head,)
        for each in names if written.callee != "space" else ():
            if written.kind == "colon":
                sort = Builder(scope).sort(written.parts[1])
            elif written.callee == "function":
                sort = function_sort(*[REAL] * _arity(each.text, (*others, *uses)), REAL)
            elif written.callee == "event":
                sort = function_sort(REAL if has_laws else OUTCOME, PROPOSITION)
            elif written.callee in ("random", "sequence") and scope.key(each.text) in families:
                sort = RANDOM_SEQUENCE
            else:
                sort = _FIXED_SORTS[written.callee]
            if seen.setdefault(scope.key(each.text), sort) != sort:
                raise each.error(f"`{each.text}` is declared twice, as different things")
            declare(scope, each, sort)
    for written in sorted(others, key=lambda item: item.callee != "iid"):
        for each, sort in _implied_sorts(written):
            if each.kind == "name" and scope.get(each.text) is None:
                declare(scope, each, sort)
    return others


def note_families(scope: Scope, hypotheses: Iterable[Syntax]) -> None:
    for written in hypotheses:
        if written.callee == "iid" and len(written.arguments) == 2 and written.arguments[0].kind == "name":
            scope.family_sizes[scope.key(written.arguments[0].text)] = Builder(scope).term(written.arguments[1])


def free_indices(scope: Scope, written: Syntax) -> list[Syntax]:
    """The undeclared names that index a sequence, and that no binder takes."""
    names = {part.text: part for part in written.walk() if part.kind == "name" and scope.get(part.text) is None}
    indices = [part for text, part in names.items() if text not in CONSTANTS and is_index(text, written)]
    if not indices:
        return []
    free = {each.name for each in Builder(scope).term(written).free}
    return [index for index in indices if scope.key(index.text) in free]


def push_negation(claim: Term, negated: bool = False) -> Term:
    """`not a < b` as `a >= b`, which also says that both sides are defined."""
    if claim.op == "not":
        return push_negation(claim.args[0], not negated)
    if claim.op in ("and", "or"):
        op = {"and": "or", "or": "and"}[claim.op] if negated else claim.op
        return node(op, *(push_negation(part, negated) for part in claim.args))
    if not negated:
        return claim
    return node(_OPPOSITES[claim.op], *claim.args) if claim.op in _OPPOSITES else node("not", claim)


def _surely_inside(claim: Term) -> list[Term]:
    """A statement about random variables, with `almost surely` inside its quantifiers."""
    if OMEGA not in claim.free:
        return [claim]
    if claim.op == "forall":
        point, body = open_binder(claim.args[0])
        return [node("forall", bind(point, part)) for part in _surely_inside(body)]
    if claim.op == "implies" and OMEGA not in claim.args[0].free:
        return [notation.implies(claim.args[0], part) for part in _surely_inside(claim.args[1])]
    return [inner for part in claim.args for inner in _surely_inside(part)] if claim.op == "and" else [statement(claim)]


def _family_ranges(scope: Scope, claim: Term, indices: set[Term]) -> list[Term]:
    ranges: dict[Term, None] = {}
    for part in claim.subterms():
        if part.op == "app" and not part.args[1].loose and not part.args[1].free.isdisjoint(indices):
            for family, size in scope.family_sizes.items():
                meaning = scope.names.get(family)
                if not isinstance(meaning, Definition) and part.args[0] == meaning:
                    ranges |= dict.fromkeys((node("le", ONE, part.args[1]), part.args[1] <= size))
    return list(ranges)


def build_statement(scope: Scope, written: Syntax) -> Term:
    built = Builder(scope).term(written)
    if built.sort != PROPOSITION:
        raise written.error("this is a value, where a statement such as `a <= b` is expected")
    return push_negation(built)


def build_hypothesis(scope: Scope, written: Syntax) -> list[Term]:
    """Its conjuncts as statements. One with a free index holds for every index."""
    indices = [Builder(scope).variable(index, INTEGER) for index in free_indices(scope, written)]
    found = []
    for part in conjuncts(build_statement(scope.binding(indices), written)):
        used = [index for index in indices if index in part.free]
        if used:
            ranges = _family_ranges(scope, part, set(used))
            part = notation.forall(tuple(used), notation.implies(conjunction(ranges), part) if ranges else part)
        found += _surely_inside(part)
    return found
