"""What terms denote, other than numbers: points, sequences, outcomes and laws.

A point of an abstract space is an int or a str, a tuple is a tuple, and a function is a callable of one argument.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from ...language.sorts import Sort
from ..systems.arithmetic import Arithmetic, Lifted, Number, Undecided, Undefined
from ..systems.matrices import Matrix
from .continuous_draws import Polynomial, Source, draw
from .named_laws import FAMILIES

MOST_ATOMS = 70000


def index_of(N: Arithmetic, i: Number, low: int, high: int) -> int:
    """An integer argument, clamped to [low, high]."""
    found = None if isinstance(i, Lifted) or N.infinite(i) else N.whole(i)
    if found is not None:
        return max(low, min(high, found))
    if isinstance(i, Lifted) and i.is_whole():
        if N.compare("ge", i, N.number(high)):
            return high
        if N.compare("le", i, N.number(low)):
            return low
    raise Undecided("an index is not an integer")


class Entries:
    """A sequence with the given entries from 1 on, and `rest` everywhere else."""

    def __init__(self, N: Arithmetic, items: tuple[Any, ...], rest: Any) -> None:
        self.N, self.items, self.rest = N, items, rest

    def __call__(self, i: Number) -> Any:
        return self.entry(index_of(self.N, i, 0, len(self.items) + 1))

    def entry(self, k: int) -> Any:
        return self.items[k - 1] if 0 < k <= len(self.items) else self.rest

    def __hash__(self) -> int:
        return hash(self.items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entries) and self.items == other.items and self.rest == other.rest


class Outcome:
    """A point of the base space: a label, and the values of the random variables that a table gives."""

    def __init__(self, label: Any, values: dict[Any, Any]) -> None:
        self.label, self.values = label, values


class Atom(NamedTuple):
    weight: Number
    point: Any


@dataclass(frozen=True, eq=False)
class Law:
    """Atoms of positive weight, whose points may be polynomials in `sources`; `after` is then applied to the point."""

    atoms: list[Atom]
    sources: tuple[Source, ...] = ()
    after: Callable[[Any], Any] | None = None

    def finite_atoms(self) -> list[Atom]:
        if self.sources:
            raise Undecided("this is only evaluated for finite laws")
        return self.atoms

    def copy(self, N: Arithmetic) -> Law:
        """The same law, drawn independently of every other."""
        if not self.sources:
            return self
        fresh = {source: source.again() for source in self.sources}
        draws = {old: draw(N, new) for old, new in fresh.items()}
        return Law([Atom(weight, fill(point, draws)) for weight, point in self.atoms], (*fresh.values(),), self.after)


def fill(point: Any, draws: dict[Source, Number]) -> Any:
    if isinstance(point, Polynomial):
        return point.at(draws)
    if type(point) is Matrix:
        return point.like(fill(entry, draws) for entry in point)
    if isinstance(point, tuple):
        return tuple(fill(part, draws) for part in point)
    if isinstance(point, Entries):
        return Entries(point.N, fill(point.items, draws), fill(point.rest, draws))
    if isinstance(point, Outcome):
        return Outcome(point.label, {name: fill(value, draws) for name, value in point.values.items()})
    return point


def leaves(point: Any) -> list[Any]:
    if not isinstance(point, tuple | Entries):
        return [point]
    parts = point if isinstance(point, tuple) else (*point.items, point.rest)
    return [leaf for part in parts for leaf in ((part,) if type(part) in _LABELS else leaves(part))]


_LABELS = frozenset((int, bool, str, Outcome))


def is_label(x: Any) -> bool:
    return type(x) in _LABELS


def padding(N: Arithmetic, sort: Sort, first: Callable[[Sort], Any]) -> Any:
    """The fixed point that stands past the end of a slice or a power."""
    if sort.is_numeric:
        return N.zero
    if sort.kind == "tuple":
        return tuple(padding(N, part, first) for part in sort.parts)
    return Entries(N, (), padding(N, sort.result, first)) if sort.kind == "function" else first(sort)


def is_proper(N: Arithmetic, point: Any) -> bool:
    for leaf in leaves(point):
        if callable(leaf) and not N.sampling:
            raise Undecided("a sequence with no end cannot be inspected")
        if N.infinite(leaf):
            return False
    return True


def equal(N: Arithmetic, a: Any, b: Any) -> bool:
    if a is b and not isinstance(a, Lifted):
        return True
    if isinstance(a, tuple):
        return all(equal(N, x, y) for x, y in zip(a, b, strict=True))
    if isinstance(a, Entries) and isinstance(b, Entries):
        return all(equal(N, a.entry(k), b.entry(k)) for k in range(max(len(a.items), len(b.items)) + 1))
    if callable(a):
        same = all(equal(N, a(N.number(k)), b(N.number(k))) for k in range(-2, 12))
        if same and not N.sampling:
            raise Undecided("two sequences with no end may differ")
        return same
    return a == b if is_label(a) else N.holds("eq", a, b)


class Classes:
    """Numbers the distinct points in the order of their first appearance."""

    def __init__(self, N: Arithmetic) -> None:
        self.N = N
        self.points: list[Any] = []
        self._known: dict[Any, int] = {}
        self._numbers: list[Number] = []
        self._ranks: dict[Any, int] = {}

    def _key(self, x: Any) -> Any:
        if type(x) in _LABELS:
            return x
        if isinstance(x, tuple):
            return tuple(map(self._key, x))
        if callable(x):
            if not isinstance(x, Entries):
                if not self.N.sampling:
                    raise Undecided("a sequence with no end cannot be inspected")
                x = Entries(self.N, tuple(x(self.N.number(k)) for k in range(1, 12)), x(self.N.zero))
            rest, *items = [item if type(item) in _LABELS else self._key(item) for item in (x.rest, *x.items)]
            while items and items[-1] == rest:
                items.pop()
            return rest, *items
        if isinstance(x, Lifted):
            raise x.refusal()
        hashable = type(x).__name__ != "arb"
        if hashable and x in self._ranks:
            return self._ranks[x]
        rank = next((k for k, y in enumerate(self._numbers) if self.N.holds("eq", x, y)), len(self._numbers))
        self._numbers[rank:] = self._numbers[rank:] or [x]
        if hashable:
            self._ranks[x] = rank
        return rank

    def of(self, point: Any) -> int:
        number = self._known.setdefault(self._key(point), len(self.points))
        if number == len(self.points):
            self.points.append(point)
        return number


def masses(N: Arithmetic, weighted: Iterable[tuple[Number, Any]]) -> dict[Any, Number]:
    """The total weight under each key."""
    totals: dict[Any, Number] = {}
    for weight, key in weighted:
        totals[key] = N.add(totals[key], weight) if key in totals else weight
    return totals


def merged(N: Arithmetic, atoms: list[Atom]) -> Law:
    classes = Classes(N)
    totals = masses(N, ((weight, classes.of(point)) for weight, point in atoms))
    return Law([Atom(weight, classes.points[number]) for number, weight in totals.items()])


def joined(N: Arithmetic, laws: list[Law], build: Callable[[tuple[Any, ...]], Any]) -> Law:
    """The law of independent draws, put together by `build`."""
    laws, size = [law.copy(N) for law in laws], 1
    for law in laws:
        size *= len(law.atoms)
        if size > MOST_ATOMS:
            raise Undecided("a product law has too many atoms")
    N.spend(size)
    atoms = []
    for choice in product(*(law.atoms for law in laws)):
        weight = N.one
        for atom in choice:
            weight = N.mul(weight, atom.weight)
        atoms.append(Atom(weight, tuple(atom.point for atom in choice)))
    sources = tuple(source for law in laws for source in law.sources)
    if any(law.after for law in laws):
        return Law(atoms, sources, lambda xs: build(tuple(map(_finished, laws, xs))))
    return Law([Atom(weight, build(points)) for weight, points in atoms], sources)


def _finished(law: Law, point: Any) -> Any:
    return law.after(point) if law.after else point


def named_law(N: Arithmetic, name: str, *parameters: Number) -> Law:
    if any(map(N.infinite, parameters)):
        raise Undefined(f"{name} needs finite parameters")
    if name == "bernoulli":
        atoms = [Atom(N.sub(N.one, parameters[0]), N.zero), Atom(parameters[0], N.one)]
        if any(N.sign(atom.weight) < 0 for atom in atoms):
            raise Undefined("bernoulli needs a parameter in [0, 1]")
        return Law([atom for atom in atoms if N.sign(atom.weight)])
    family = FAMILIES[name]
    if not family.valid(N, *parameters):
        raise Undefined(f"the parameters of {name} are out of range")
    source = Source(name, None if family.standard else parameters[0])
    return Law([Atom(N.one, family.placed(N, draw(N, source), *parameters))], (source,))
