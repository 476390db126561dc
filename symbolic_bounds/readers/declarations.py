"""Hypotheses: which declare names, and what the others say."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from ..language import notation
from ..language.binding import bind, open_binder, substitute
from ..language.errors import InputError
from ..language.linear.notation import dimension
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
from ..language.terms import OMEGA, ONE, Term, conjunction, conjuncts, node, size_of, variable
from .building import Builder, is_callable
from .linear_forms import SHAPES, dimension_names, objectives, points_of, shape
from .lists import plain_lists
from .scope import Scope
from .set_forms import declare_sets, set_named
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
DECLARATIONS = (*_FIXED_SORTS, *SHAPES, "function", "event", "space", "finite_set")
_OPPOSITES = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le", "eq": "ne", "ne": "eq"}


def separate(written: Syntax, events: Collection[str] | None = None) -> Iterator[Syntax]:
    """The statements that commas or `and` join. With the declared `events`, `x, y > 0` is about both names."""
    bare = written.bare
    if bare.kind == "and" or (bare.is_tuple and bare.parts):
        for part in bare.parts if bare.kind == "and" or events is None else plain_lists(bare.parts, events):
            yield from separate(part, events)
    else:
        yield bare


def declared_events(hypotheses: Iterable[Syntax]) -> set[str]:
    """The names in each declaration that speaks of events."""
    declarations = (part for written in hypotheses for part in separate(written) if is_declaration(part))
    spelt = ({part.text for part in each.walk() if part.kind == "name"} for each in declarations)
    return set().union(*(names for names in spelt if names & {"event", "proposition"}))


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


def _argument_sort(scope: Scope, written: Syntax) -> Sort:
    """Real, unless it is plainly a vector or a matrix."""
    try:
        sort = Builder(scope).term(written).sort
    except InputError:
        return REAL
    return sort if sort.is_matrix else REAL


def _settle_functions(scope: Scope, names: Iterable[Syntax], texts: Sequence[Syntax]) -> None:
    """A function whose sort is not spelt out takes vectors when it is given them."""
    sorts = [each.sort for each in scope.names.values() if isinstance(each, Term)]
    for sort in sorts:
        sorts += sort.parts
    spaces = {sort for sort in sorts if sort.is_vector}
    for written in names if any(sort.is_matrix for sort in sorts) else ():
        uses = list(points_of(written.text, texts))
        found = ([_argument_sort(scope, each) for each in use] for use in uses if use)
        takes = next((each for each in found if set(each) != {REAL}), [*spaces] if None in uses else [])
        if takes and (len(takes) == 1 or None not in uses):
            declare(scope, written, function_sort(*takes, REAL))


def _implied_sorts(written: Syntax, scope: Scope) -> Iterator[tuple[Syntax, Sort]]:
    """What a hypothesis such as `convex(f)` or `iid(X, n)` says of its names."""
    head, arguments = written.callee, written.arguments
    if written.kind == "compare" and written.text == "~":
        yield written.parts[0], RANDOM
    elif head in ("convex", "concave", "increasing", "continuous"):
        yield arguments[0], function_sort(REAL, REAL)
    elif head == "dual_norms":
        yield from ((each, function_sort(REAL, REAL)) for each in arguments)
    elif head == "pmf" and len(arguments) == 2 and (elements := set_named(scope, arguments[1])) is not None:
        yield arguments[0], function_sort(elements.sort.result, REAL)
    elif head == "rademacher" and arguments:
        yield from ((part, RANDOM) for part in arguments)
    elif head == "iid":
        yield arguments[0], RANDOM_SEQUENCE
    elif head in ("independent", "markov"):
        yield from ((part, RANDOM) for group in arguments for part in (group.parts if group.is_tuple else (group,)))
    elif (head in ("subgaussian", "alphabet") and len(arguments) == 2) or head in NAMED_LAWS:
        yield arguments[0], RANDOM


def apply_declarations(scope: Scope, hypotheses: Sequence[Syntax], uses: Sequence[Syntax] = ()) -> list[Syntax]:
    """Declares in `scope`, whatever the order, and returns the other hypotheses. `uses` show functions' arities."""
    events = declared_events(hypotheses)
    items = [part for written in hypotheses for part in separate(written, events)]
    declarations, others = list(filter(is_declaration, items)), [item for item in items if not is_declaration(item)]
    for written in declarations:
        for each in written.arguments if written.callee == "space" else ():
            scope.spaces[each.text] = space(Builder(scope).variable(each, REAL).name)
    own = {each.text for written in declarations if written.callee == "function" for each in written.arguments}
    sized = declarations if own & SHAPES.keys() else (*items, *uses)
    dimensions = {scope.key(name.text) for text in sized for name in dimension_names(text)}
    scope.names |= {name: dimension(name) for name in sorted(dimensions)}
    declarations = [written for written in declarations if not declare_sets(Builder(scope), written)]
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
        elif written.callee in SHAPES and not (names := names[: -SHAPES[written.callee]]):
            raise written.error("the names come before the dimensions, as in `vector(x, y, d)` and `matrix(A, m, n)`")
        for each in names if written.callee != "space" else ():
            if written.kind == "colon":
                sort = Builder(scope).sort(written.parts[1])
            elif written.callee in SHAPES:
                sort = shape(written, Builder(scope).term)
            elif written.callee == "function":
                sort = function_sort(*[REAL] * _arity(each.text, (*others, *uses)), REAL)
            elif written.callee == "event":
                sort = function_sort(REAL if has_laws else OUTCOME, PROPOSITION)
            elif written.callee in ("random", "sequence") and scope.key(each.text) in families:
                sort = RANDOM_SEQUENCE
            else:
                sort = _FIXED_SORTS[written.callee]
            if scope.key(each.text) in dimensions and sort == INTEGER:
                continue
            if seen.setdefault(scope.key(each.text), sort) != sort or scope.key(each.text) in dimensions:
                raise each.error(f"`{each.text}` is declared twice, as different things")
            if set_named(scope, each) is not None:
                raise each.error(f"`{each.text}` is declared as a set too")
            declare(scope, each, sort)
    functions = [each for written in declarations if written.callee == "function" for each in written.arguments]
    for written in sorted(others, key=lambda item: item.callee != "iid"):
        for each, sort in () if is_callable(scope.get(written.callee)) else _implied_sorts(written, scope):
            if each.kind == "name" and scope.get(each.text) is None:
                declare(scope, each, sort)
                functions += [each] if sort == function_sort(REAL, REAL) else []
    for each in (name for text in (*uses, *others) for name in objectives(text, scope)):
        declare(scope, each, function_sort(REAL, REAL))
        functions.append(each)
    _settle_functions(scope, functions, (*uses, *others))
    return others


def free_indices(term: Term) -> set[Term]:
    """The real names that stand in the index of a sequence."""
    entries = (part for part in term.subterms() if part.op == "app" and part.args[0].sort.domain == INTEGER)
    indices = [entry.args[1] for entry in entries]
    indices += [index for part in term.subterms() if part.op == "entry" for index in part.args[1:]]
    return {free for index in indices for free in _outside_calls(index) if free.sort == REAL}


def _outside_calls(term: Term) -> set[Term]:
    """The index `f(x)` says nothing about `x`."""
    if term.op in ("var", "app"):
        return {term} if term.op == "var" else set()
    return set().union(*map(_outside_calls, term.args[:1] if term.op == "named" else term.args))


def as_integers(term: Term, names: Iterable[Term]) -> Term:
    return substitute(term, {each: variable(each.name, INTEGER, each.hint) for each in names})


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


def family_ranges(hypotheses: Iterable[Term], claim: Term) -> list[Term]:
    """`1 <= i <= n` for each entry `X[i]`, with a free index, of a vector or of a family that is `iid(X, n)`."""
    sizes = {each.args[0](OMEGA): each.args[1] for each in hypotheses if each.op == "iid"}
    ranges: dict[Term, None] = {}
    for entry in (part for part in claim.subterms() if part.op == "entry"):
        sides = [side for side in entry.args[0].sort.parts if side.kind == "dimension"]
        for index, side in zip(entry.args[1:], sides, strict=True):
            if index.free and not index.loose:
                ranges |= dict.fromkeys((node("le", ONE, index), index <= size_of(side)))
    for part in claim.subterms() if sizes else ():
        if part.op == "app" and not part.args[1].loose and part.args[1].free:
            for family, size in sizes.items():
                if part.args[0].args[:1] == family.args[:1] and part.args[1] != size:
                    ranges |= dict.fromkeys((node("le", ONE, part.args[1]), part.args[1] <= size))
    return list(ranges)


def build_statement(builder: Builder, written: Syntax) -> Term:
    built = builder.term(written)
    if built.sort != PROPOSITION:
        raise written.error("this is a value, where a statement such as `a <= b` is expected")
    return push_negation(built)


def generalise(stated: Sequence[Term], scope: Scope, particular: Iterable[Term] = ()) -> list[list[Term]]:
    """Each hypothesis as its conjuncts, where one with a free index holds for every index.

    Beside `n >= 1`, though, `a[n] > 0` is about that one n.
    """
    indices = [{index for index in free_indices(each) if index.name not in scope.names} for each in stated]
    fixed = {free for each, own in zip(stated, indices, strict=True) for free in each.free - own}
    fixed.update(particular)
    result = []
    for each, own in zip(stated, indices, strict=True):
        parts = []
        for part in conjuncts(each):
            if generic := sorted((own - fixed) & part.free, key=lambda index: index.name):
                ranges = [limit for limit in family_ranges(stated, part) if not limit.free.isdisjoint(generic)]
                body = as_integers(notation.implies(conjunction(ranges), part) if ranges else part, generic)
                part = notation.forall(tuple(as_integers(index, generic) for index in generic), body)
            parts += _surely_inside(part)
        result.append(parts)
    return result
