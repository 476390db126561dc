"""Where in a name a hypothesis speaks, and which entries of other names it reads there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from ....language.binding import bind, fresh, replace
from ....language.sorts import INTEGER, REAL, Sort
from ....language.terms import Term, conjunction, node
from ..plans import Clause, signature

FIXED, IRREGULAR = "fixed", "irregular"
_TOTAL = {"num", "lam", "app", "tuple", "add", "neg", "mul", "abs", "dimension", "identity", "zero", "trace", "det"}
_TOTAL |= {"matrix_add", "matrix_neg", "scale", "matmul", "transpose", "inner", "norm"}
Offset = int | str  # of an index that is read, from the index that is being computed


@lru_cache(maxsize=1024)
def is_linear(sort: Sort) -> bool:
    return sort.kind in ("matrix", "dimension", "unit") or any(map(is_linear, sort.parts))


def has_entries(name: Term) -> bool:
    return is_linear(name.sort) and name.sort.kind not in ("dimension", "unit")


def index_sorts(name: Term) -> list[Sort]:
    """The arguments that come before any vector or real: outcomes, integers and points of spaces."""
    domains = signature(name.sort)[0]
    count = next((k for k, sort in enumerate(domains) if sort.kind not in ("outcome", "integer", "space")), None)
    return domains[:count]


def is_valued(name: Term) -> bool:
    """Whether it is a matrix once it has its indices."""
    domains, result = signature(name.sort)
    return result.is_matrix and len(domains) == len(index_sorts(name))


def is_series(name: Term) -> bool:
    """Whether it is a sequence of reals."""
    return signature(name.sort) == ([INTEGER], REAL)


def is_total(term: Term) -> bool:
    """Whether it is plainly finite: a polynomial in declared names at whole indices, or a norm of one."""
    if term.op in ("var", "bound"):
        return signature(term.sort)[1].kind != "value"
    if term.op == "pow":
        return (shift_from(term.args[1], None) or 0) > 0 and is_total(term.args[0])
    if term.op in ("sum", "matrix_sum", "slice"):
        return is_total(term.args[0]) and all(map(_is_whole, term.args[1:]))
    if term.op == "app" and term.args[0].sort.domain == INTEGER:
        return is_total(term.args[0]) and _is_whole(term.args[1])
    return term.op in _TOTAL and all(map(is_total, term.args))


def _is_whole(term: Term) -> bool:
    if term.op in ("add", "neg", "mul"):
        return all(map(_is_whole, term.args))
    return (term.op in ("var", "bound", "dimension") and term.sort == INTEGER) or shift_from(term, None) is not None


def time_of(name: Term) -> int | None:
    """The position of its first integer argument."""
    return index_sorts(name).index(INTEGER) if INTEGER in index_sorts(name) else None


def spine(term: Term) -> tuple[Term, tuple[Term, ...]]:
    arguments: tuple[Term, ...] = ()
    while term.op in ("app", "named"):
        term, arguments = term.args[0], (*term.args[1:2] * (term.op == "app"), *arguments)
    return term, arguments


def calls(term: Term) -> Iterator[tuple[Term, Term]]:
    """Each name in a term, with the whole of its application."""
    head, arguments = spine(term)
    if head.op == "var":
        yield head, term
    for part in (*arguments, *head.args):
        if part.free:
            yield from calls(part)


def shift_from(index: Term, origin: Term | None) -> int | None:
    """The integer k with index = origin + k. With no origin, a numeral's value."""
    if index == origin:
        return 0
    if index.op == "num" and origin is None:
        return int(index.data) if index.data.denominator == 1 else None
    if index.op == "neg" and origin is None:
        return None if (found := shift_from(index.args[0], None)) is None else -found
    for a, b in (index.args, index.args[::-1]) if index.op == "add" else ():
        if (first := shift_from(a, origin)) is not None and (second := shift_from(b, None)) is not None:
            return first + second
    return None


class Place(NamedTuple):
    """A clause, seen from one application of a name, whose arguments have become `parameters`."""

    name: Term
    parameters: tuple[Term, ...]
    meanings: dict[Term, Term]  # of the clause's points
    applies: Term
    time: Term | None  # the parameter that runs over the integers
    rest: Clause  # the points that no argument fixes, and their guards

    def of(self, term: Term, *more: Term) -> Term:
        """As a function of the parameters."""
        body = replace(term, self.meanings)
        return reduce(lambda inner, parameter: bind(parameter, inner), reversed((*self.parameters, *more)), body)

    def reads(self, *terms: Term) -> list[tuple[Term, Offset]]:
        found: list[tuple[Term, Offset]] = []
        for name, call in (pair for term in terms for pair in calls(replace(term, self.meanings))):
            position, arguments = time_of(name), spine(call)[1]
            if name in self.parameters:
                continue
            if position is None:
                found.append((name, FIXED))
            elif position >= len(arguments) or (index := arguments[position]).loose:
                found.append((name, IRREGULAR))
            elif self.time is not None and (shift := shift_from(index, self.time)) is not None:
                found.append((name, shift))
            else:
                found.append((name, IRREGULAR if index.free & {*self.parameters, *self.rest.points} else FIXED))
        return found


def place_of(call: Term, clause: Clause, avoid: Sequence[Term]) -> Place | None:
    name, arguments = spine(call)
    if name.op != "var" or call.loose:
        return None
    taken, time = [*avoid, *clause.points], None
    sorts = zip(arguments, signature(name.sort)[0], strict=False)
    parameters = tuple(fresh(f"·{k}", sort, taken) for k, (_, sort) in enumerate(sorts))
    meanings, conditions = dict[Term, Term](), list[Term]()
    for position, (argument, parameter) in enumerate(zip(arguments, parameters, strict=True)):
        point = next((each for each in clause.points if each in argument.free), None)
        if point is None:
            conditions.append(node("eq", parameter, argument))
            continue
        if point in meanings or point.sort != parameter.sort or (shift := shift_from(argument, point)) is None:
            return None
        meanings[point] = parameter - shift if shift else parameter
        time = parameter if position == time_of(name) else time
    others = tuple(point for point in clause.points if point not in meanings)
    own = [guard for guard in clause.guards if guard.free.isdisjoint((*others, name))]
    rest = Clause(others, tuple(guard for guard in clause.guards if guard not in own), clause.body)
    return Place(name, parameters, meanings, conjunction([*conditions, *own]), time, rest)


def closed(clause: Clause) -> Term:
    """The statement that a clause stands for."""
    body = node("implies", conjunction(clause.guards), clause.body) if clause.guards else clause.body
    return reduce(lambda inner, point: node("forall", bind(point, inner)), reversed(clause.points), body)


class Dependencies:
    """Which names each one reads. A circle is allowed only if it goes back in time."""

    def __init__(self) -> None:
        self.reads: dict[Term, set[tuple[Term, Offset]]] = {}

    def paths(self, start: Term, stops: set[Term]) -> Iterator[list[tuple[Term, Offset]]]:
        """From a name to the first of `stops` on the way."""
        pending: list[list[tuple[Term, Offset]]] = [[]]
        while pending:
            path = pending.pop()
            for edge in self.reads.get(path[-1][0] if path else start, ()):
                if edge[0] in stops:
                    yield [*path, edge]
                elif edge[0] in self.reads and all(edge[0] != name for name, _ in path):
                    pending.append([*path, edge])

    def admits(self, name: Term, reads: list[tuple[Term, Offset]]) -> bool:
        """Records the reads, unless they would close a vicious circle."""
        before = self.reads.get(name, set())
        self.reads[name] = before | set(reads)
        for circle in self.paths(name, {name}):
            total = total_offset(circle)
            if any(time_of(each) is None for each, _ in circle) or (isinstance(total, int) and total >= 0):
                self.reads[name] = before
                return False
        return True

    def is_recursive(self, name: Term, stops: frozenset[Term] = frozenset()) -> bool:
        return any(path[-1][0] == name and total_offset(path) != FIXED for path in self.paths(name, {name, *stops}))


def total_offset(path: list[tuple[Term, Offset]]) -> Offset:
    offsets = [offset for _, offset in path]
    return FIXED if FIXED in offsets else IRREGULAR if IRREGULAR in offsets else sum(map(int, offsets))
