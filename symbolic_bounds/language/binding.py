"""Binding and capture-free substitution."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from .sorts import Sort, replace_spaces
from .terms import Term, apply, dimension_token, rebuild, remember, shift, variable

_SUBSTITUTED: dict[tuple[object, ...], tuple[Term, object]] = {}


def bind(bound: Term | tuple[Term, ...], body: Term) -> Term:
    """The function that takes a variable, or a tuple of variables, to `body`. The hint keeps the variables."""
    names = bound if isinstance(bound, tuple) else (bound,)
    among = frozenset(names)
    done: dict[tuple[int, int], Term] = {}
    sort = Sort("tuple", tuple(name.sort for name in names)) if isinstance(bound, tuple) else bound.sort

    def walk(term: Term, depth: int) -> Term:
        if term.free.isdisjoint(among):
            return term
        if term.op == "var":
            index = Term("bound", (), (depth, sort))
            return Term("proj", (index,), names.index(term)) if isinstance(bound, tuple) else index
        if (key := (id(term), depth)) not in done:
            done[key] = term.with_args([walk(arg, depth + (term.op == "lam")) for arg in term.args])
        return done[key]

    shifted = shift(body, 1)  # held, so that the ids of its parts stay theirs
    return Term("lam", (walk(shifted, 0),), sort, bound)


def fresh(name: str, sort: Sort, avoid: Iterable[Term]) -> Term:
    """A variable whose name is that of no variable in `avoid`."""
    taken = {other.name for other in avoid}
    while name in taken:
        name += "'"
    return variable(name, sort)


def open_binder(function: Term, avoid: Iterable[Term] = ()) -> tuple[Term, Term]:
    """A fresh variable, named as the author named it where that is free, and the function's value there."""
    written = function.hint if function.op == "lam" else None
    name = written.name if isinstance(written, Term) else "x"
    point = fresh(name, function.sort.domain, [*function.free, *avoid])
    if isinstance(written, Term) and written == point:
        point = written
    return point, apply(function, point)


def substitute(term: Term, values: Mapping[Term, Term], spaces: Mapping[Sort, Sort] | None = None) -> Term:
    """Replaces free variables by closed terms, and abstract spaces by spaces, all at once."""
    put = [(name, value) for name, value in values.items() if name in term.free]
    key = (id(term), *[(name, id(value)) for name, value in put], *(spaces or {}).items())
    if (found := _SUBSTITUTED.get(key)) is None:
        remember(_SUBSTITUTED, key, found := (_substituted(term, dict(put), spaces), (term, put)))
    return found[0]


def _substituted(term: Term, values: dict[Term, Term], spaces: Mapping[Sort, Sort] | None) -> Term:
    names = frozenset(values)
    done: dict[Term, Term] = {}

    def walk(part: Term) -> Term:
        if not spaces and part.free.isdisjoint(names):
            return part
        if part.op == "var" and part in values:
            return values[part]
        if part not in done:
            if spaces and part.sort.kind == "dimension":
                done[part] = dimension_token(replace_spaces(part.sort, spaces))
            elif spaces and part.op in ("var", "bound"):
                done[part] = Term(part.op, (), (part.data[0], replace_spaces(part.sort, spaces)), part.hint)
            elif spaces and part.op == "lam":
                done[part] = Term("lam", (walk(part.args[0]),), replace_spaces(part.data, spaces), part.hint)
            else:
                done[part] = rebuild(part, map(walk, part.args))
        return done[part]

    return walk(term)


def replace(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replaces every occurrence of some closed subterms, outermost first."""
    if term in replacements:
        return replacements[term]
    return rebuild(term, (replace(arg, replacements) for arg in term.args)) if term.args else term


@lru_cache(maxsize=1 << 14)
def is_well_bound(term: Term, binders: tuple[Sort, ...] = ()) -> bool:
    """Whether each index points at a binder of its own sort."""
    if term.op == "bound":
        return term.data[0] < len(binders) and binders[term.data[0]] == term.sort
    inner = (term.data, *binders) if term.op == "lam" else binders
    return all(is_well_bound(arg, inner) for arg in term.args)
