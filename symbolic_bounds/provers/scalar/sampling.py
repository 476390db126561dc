"""Points that meet the hypotheses. They tell the search which claims are worth trying, and prove nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random

from flint import arb

from ...kernel.algebra.enclosures import ball, precision
from ...kernel.membership import plainly_integer
from ...kernel.regularity import CONNECTIVES, is_comparison
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.terms import INFINITY, ONE, Term, node
from ..core.building import is_transparent
from .equations import size, solve_for

BITS = 200
COUNT = 36
UNDEFINED = 2  # beside the signs -1, 0 and 1; None stands for a value too close to call
_UNCLEAR, _UNSEEN = arb("nan"), arb("nan")
_ACCURATE: dict[str, Callable[[arb], arb]] = {
    "erfc": arb.erfc,
    "Q": lambda x: (x / arb(2).sqrt()).erfc() / 2,
    "Phi": lambda x: (-x / arb(2).sqrt()).erfc() / 2,
}
_ALLOWED = {"le": (0, 1), "lt": (1,), "eq": (0,), "same": (0,), "ne": (-1, 1)}


@lru_cache(maxsize=1 << 14)
def names_in(term: Term) -> tuple[Term, ...]:
    """The variables and leaves at the surface of a term, which sampling takes to vary independently."""
    if is_transparent(term):
        return tuple(dict.fromkeys(name for arg in term.args for name in names_in(arg)))
    return (term,) if term.op == "var" or term.args else ()


def is_infinite(term: Term) -> bool:
    return term in (INFINITY, -INFINITY)


def sign_of(value: arb | None) -> int | None:
    if value is None:
        return UNDEFINED
    return 1 if value > 0 else -1 if value < 0 else 0 if value.is_zero() else None


class Sample:
    """Values for some names, and of each term met so far. An undefined value is None."""

    def __init__(self, names: dict[Term, arb], on_edge: bool = False) -> None:
        self.names, self.on_edge = names, on_edge
        self._values: dict[Term, arb | None] = dict(names)

    def extended(self, name: Term, value: arb, on_edge: bool = False) -> Sample:
        sample = Sample({**self.names, name: value}, self.on_edge or on_edge)
        sample._values.update(self._values)
        return sample

    def __call__(self, term: Term) -> arb | None:
        value = self._values.get(term, _UNSEEN)
        if value is _UNSEEN:
            value = self._values[term] = self._evaluate(term)
        return value

    def _evaluate(self, term: Term) -> arb | None:
        op = term.op
        if op in ("num", "pi", "e"):
            return ball(term.data) if op == "num" else arb.pi() if op == "pi" else arb(1).exp()
        if op in ("ite", "indicator"):
            test = self.holds(term.args[0])
            return _UNCLEAR if test is None else arb(int(test)) if op == "indicator" else self(term.args[2 - test])
        if not is_transparent(term):
            return arb("inf") if op == "oo" else _UNCLEAR
        a, b = self(term.args[0]), self(term.args[-1])
        if a is None or b is None:
            return None
        if op == "add":
            total = a + b
            return arb(0) if self.on_edge and total.rad() < 1e-40 and total.contains(0) else total
        if op in ("mul", "neg"):
            return a * b if op == "mul" else -a
        if op == "div":
            return None if b.is_zero() else a / b
        return _power(a, b) if op == "pow" else self._function(term, a, b)

    def _function(self, term: Term, a: arb, b: arb) -> arb | None:
        record = FUNCTIONS[term.op]
        if term.op == "log":
            return None if a <= 0 else a.log()
        if term.op in _ACCURATE:
            return _ACCURATE[term.op](a)
        if any(self.holds(expand(condition)) is False for condition in record.domain(*term.args)):
            return None
        if record.definition:
            return self(expand(record.definition(*term.args)))
        return record.ball(*(a, b)[: len(term.args)]) if record.ball else _UNCLEAR

    def vanishes(self, term: Term) -> bool:
        with precision(BITS):
            value = self(term)
        return value is not None and bool(abs(value) < 1e-40)

    def holds(self, claim: Term) -> bool | None:
        op = claim.op
        if op in CONNECTIVES:
            parts = [self.holds(part) for part in claim.args]
            if op in ("not", "implies"):
                parts[0] = None if parts[0] is None else not parts[0]
            if op == "iff":
                return None if None in parts else parts[0] == parts[1]
            decisive = op != "and"
            return decisive if decisive in parts else None if None in parts else not decisive
        if op in _ALLOWED and claim.args[0].sort.is_numeric:
            sign = sign_of(self(gap_of(claim)))
            return None if sign is None else sign in _ALLOWED[op]
        if op in ("finite", "defined", "integer") and claim.args[0].sort.is_numeric:
            value = self(claim.args[0])
            return value is not None and (op != "integer" or value.contains_integer())
        return {"true": True, "false": False}.get(op)


def _power(base: arb, exponent: arb) -> arb | None:
    whole = exponent.unique_fmpz() if exponent.is_exact() and abs(exponent) < 1e6 else None
    if base.is_zero():
        return None if exponent < 0 else arb(int(exponent.is_zero()))
    if whole is not None:
        return base ** int(whole)
    return None if base < 0 else (exponent * base.log()).exp()


@lru_cache(maxsize=1 << 14)
def gap_of(comparison: Term) -> Term:
    """The right side less the left."""
    left, right = comparison.args
    return right if left.op == "num" and left.data == 0 else expand(right - left)


def comparisons_in(fact: Term) -> Iterator[Term]:
    if fact.op in CONNECTIVES:
        for part in fact.args:
            yield from comparisons_in(part)
    elif is_comparison(fact) and not any(map(is_infinite, fact.args)):
        yield fact


@lru_cache(maxsize=1 << 12)
def edges(fact: Term, name: Term) -> tuple[Term, ...]:
    """The values of a name at which a fact may change from true to false."""
    found: list[Term] = []
    for comparison in comparisons_in(fact):
        other = comparison.args[comparison.args[0] == name]
        if name in comparison.args and name not in names_in(other):
            found.append(other)
        elif name in names_in(comparison):
            found += solve_for(gap_of(comparison), name)
    return tuple(dict.fromkeys(found))


def _with_constant_bounds(facts: Sequence[Term]) -> list[Term]:
    """Adds `x <= 1` for `x <= y <= 1`."""
    links = [fact.args for fact in facts if fact.op in ("le", "lt")]
    links += [fact.args[0].args[::-1] for fact in facts if fact.op == "not" and fact.args[0].op in ("le", "lt")]
    links = [link for link in links if not any(map(is_infinite, link))]
    links = [link for link in links if all(names_in(side) in ((), (side,)) for side in link)]
    stated = len(links)
    for low, middle in links:
        for start, high in links[:stated]:
            if start == middle and names_in(middle) and (low, high) not in links:
                links.append((low, high))
    return [*facts, *(node("le", a, b) for a, b in links[stated:] if bool(names_in(a)) != bool(names_in(b)))]


def _between(low: arb | None, high: arb | None, random: Random) -> arb:
    """Near the ends and far away, more often than by chance."""
    if low is None or high is None:
        distance = arb(10 ** random.choice((random.uniform(-1, 1), random.uniform(-0.5, 0.7), random.uniform(-4, 4))))
        return (
            low + distance
            if low is not None
            else high - distance
            if high is not None
            else distance * random.choice((-1, 1))
        )
    near = 10 ** random.uniform(-4, -0.7)
    return low + (high - low) * arb(random.choice((random.random(), random.random(), random.random(), near, 1 - near)))


class Region:
    """The points at which some facts hold."""

    def __init__(self, facts: Sequence[Term], names: Iterable[Term], samples: Iterable[Sample] = ()) -> None:
        self.names = list(dict.fromkeys([*names, *(name for fact in facts for name in names_in(fact))]))
        unsaid = [node("le", ONE, name) for name in self.names if name.op == "dimension"]
        self.stated, self.facts = tuple(facts), _with_constant_bounds([*facts, *unsaid])
        self.samples = list(samples)
        self.work = 0.0
        self._signs: dict[Term, list[int | None]] = {}
        if len(self.samples) < COUNT * 2 // 3:
            with precision(BITS):
                self._draw()

    def _lateness(self, name: Term) -> tuple[int, int]:
        """A name that a formula bounds is drawn after the names in the formula."""
        ours = [c for fact in self.facts for c in comparisons_in(fact) if name in c.args]
        equations = [size(c) for c in ours if c.op == "eq" and c in self.facts]
        return max(equations, default=0), max((size(c) for c in ours if len(names_in(c)) > 1), default=0)

    def _draw(self) -> None:
        random, order = Random(len(self.facts)), sorted(self.names, key=self._lateness)
        stages = []
        for position, name in enumerate(order):
            due = [f for f in self.facts if name in names_in(f) and set(names_in(f)) <= set(order[: position + 1])]
            stages.append((name, due, list(dict.fromkeys(edge for fact in due for edge in edges(fact, name)))))
        for attempt in range(8 * COUNT):
            sample: Sample | None = Sample({})
            for name, due, cuts in stages:
                sample = sample and self._assign(sample, name, due, cuts, random, attempt % 3 == 0)
            self.samples += [sample] if sample else []
            if len(self.samples) >= COUNT or (attempt > 2 * COUNT and not self.samples):
                return

    def _assign(
        self, sample: Sample, name: Term, due: list[Term], cuts: list[Term], random: Random, edgy: bool
    ) -> Sample | None:
        points = sorted((v for v in map(sample, cuts) if v is not None and v.is_finite()), key=arb.mid)
        ends, whole = [None, *points, None], plainly_integer(name)
        choices = [(cell, False) for cell in range(len(points) + 1)] * (1 + whole)
        random.shuffle(choices)
        on_edge = [(cell, True) for cell in random.sample(range(len(points)), len(points))]
        for cell, exact in on_edge + choices if edgy and random.random() < 0.6 else choices + on_edge:
            self.work += 0.03
            value = points[cell] if exact else _between(ends[cell], ends[cell + 1], random)
            if not exact and not value.is_exact():
                value = value.mid()
            trial = sample.extended(name, (value.mid() + 0.5).floor() if whole else value, exact)
            if all(trial.holds(fact) is not False for fact in due):
                return trial
        return None

    def assuming(self, *facts: Term) -> Region:
        with precision(BITS):
            kept = [sample for sample in self.samples if all(sample.holds(fact) for fact in facts)]
        return Region([*self.stated, *facts], self.names, kept)

    def with_point(self, name: Term, low: Term, high: Term) -> Region:
        """With one more name, strictly between two terms."""
        random, kept = Random(len(self.facts)), []
        with precision(BITS):
            for sample in self.samples:
                a, b = (None if is_infinite(end) else sample(end) for end in (low, high))
                if a is None or b is None or a < b:
                    kept.append(sample.extended(name, _between(a, b, random).mid()))
        return Region([*self.stated, low < name, name < high], [*self.names, name], kept)

    def with_value(self, name: Term, value: Term) -> Region:
        found = zip(self.samples, self.values(value), strict=True)
        kept = [sample.extended(name, there) for sample, there in found if there is not None]
        return Region([*self.stated, node("eq", name, value)], [*self.names, name], kept)

    def satisfied(self, claim: Term) -> list[bool | None]:
        with precision(BITS):
            return [sample.holds(claim) for sample in self.samples]

    def values(self, term: Term) -> list[arb | None]:
        with precision(BITS):
            return [sample(term) for sample in self.samples]

    def signs(self, term: Term) -> list[int | None]:
        if term not in self._signs:
            self._signs[term] = [sign_of(value) for value in self.values(term)]
        return self._signs[term]

    def sign_set(self, term: Term) -> set[int]:
        return {sign for sign in self.signs(term) if sign is not None}

    def allows(self, claim: Term) -> bool:
        """Whether no sample refutes the claim."""
        with precision(BITS):
            return all(sample.holds(claim) is not False for sample in self.samples)

    def bounds(self, name: Term) -> list[Term]:
        """The terms that the facts set as an edge for a name."""
        return list(dict.fromkeys(edge for fact in self.facts if name in names_in(fact) for edge in edges(fact, name)))
