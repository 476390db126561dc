"""Independent draws from the named laws that are not finite, and polynomials in them."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import TypeAlias

from ..systems.arithmetic import Arithmetic, Lifted, Number, Signs, Undecided
from .named_laws import FAMILIES, Family

_serials = count()
_HIGHEST_DEGREE = 12


@dataclass(eq=False, slots=True)
class Source:
    """A family's standard draw, with `mean` for its shape. It may be known to lie strictly `between` two numbers."""

    kind: str
    mean: Number = None
    serial: int = field(default_factory=lambda: next(_serials))
    between: tuple[Number, Number] | None = None

    def __lt__(self, other: Source) -> bool:
        return self.serial < other.serial

    def again(self) -> Source:
        return Source(self.kind, self.mean)

    @property
    def family(self) -> Family:
        return FAMILIES[self.kind]

    def support(self, N: Arithmetic) -> tuple[Number, ...]:
        return tuple(end if abs(end) == inf else N.number(int(end)) for end in self.family.support)


class Needs(Exception):
    """Something other than a polynomial was asked of a draw, so the expectation that made it must integrate."""

    def __init__(self, polynomial: Polynomial) -> None:
        self.polynomial, self.sources = polynomial, polynomial.sources


Monomial: TypeAlias = tuple[Source, ...]


class Polynomial(Lifted):
    rank = inf

    def __init__(self, N: Arithmetic, terms: dict[Monomial, Number]) -> None:
        self.N, self.terms = N, terms

    @property
    def sources(self) -> set[Source]:
        return {source for monomial in self.terms for source in monomial}

    def refusal(self) -> Exception:
        return Needs(self)

    def _lone_pareto(self) -> Source | None:
        source, *others = self.sources
        return source if source.kind == "pareto" and not others else None

    def signs(self) -> Signs:
        """Known for a line in a Pareto draw that has no root in the draw's range."""
        N, source = self.N, self._lone_pareto()
        if source is not None and max(map(len, self.terms)) == 1:
            (low, high), slope = source.between or source.support(N), self.terms[source,]
            root, sign = N.div(N.neg(self.terms.get((), N.zero)), slope), N.sign(slope)
            if N.compare("le", root, low):
                return sign, sign
            if N.compare("ge", root, high):
                return -sign, -sign
        raise self.refusal()

    def _from(self, terms: list[tuple[Monomial, Number]]) -> Number:
        N, merged = self.N, dict[Monomial, "Number"]()
        N.spend(len(terms))
        for monomial, coefficient in terms:
            merged[monomial] = N.add(merged[monomial], coefficient) if monomial in merged else coefficient
        merged = {
            key: c
            for key, c in merged.items()
            if (c if type(c) is float else isinstance(c, Lifted) or N.signs(c) != (0, 0))
        }
        return Polynomial(N, merged) if any(merged) else merged.get((), N.zero)

    def plus(self, other: Number) -> Number:
        return self._from([*self.terms.items(), *_terms(other)])

    def times(self, other: Number) -> Number:
        if type(other) is not Polynomial:
            return self._from([(monomial, self.N.mul(a, other)) for monomial, a in self.terms.items()])
        return self._from(
            [(tuple(sorted(m + n)), self.N.mul(a, b)) for m, a in self.terms.items() for n, b in _terms(other)]
        )

    def raised(self, exponent: Number) -> Number:
        count = self.N.whole(exponent)
        if count is None or not 0 < count * max(map(len, self.terms)) <= _HIGHEST_DEGREE:
            raise self.refusal()
        return self if count == 1 else self.times(self.raised(self.N.number(count - 1)))

    def at(self, values: dict[Source, Number]) -> Number:
        N, total = self.N, self.N.zero
        if len(self.terms) == 1 and len(only := next(iter(self.terms))) == 1 and self.terms[only] is N.one:
            return values.get(only[0], self)
        for monomial, term in self.terms.items():
            for source in monomial:
                term = N.mul(term, values[source] if source in values else draw(N, source))
            total = N.add(total, term)
        return total

    def _infinite_means(self, own: set[Source]) -> list[Number]:
        """For a sum of polynomials in one draw each. The draws are independent, so no heavy tail cancels another."""
        N, found = self.N, []
        for pareto in sorted(source for source in own & self.sources if source.kind == "pareto"):
            if any(len(set(monomial)) > 1 for monomial in self.terms):
                return []
            highest = max((monomial for monomial in self.terms if pareto in monomial), key=len)
            if N.holds("le", pareto.mean, N.number(len(highest))):
                if not (sign := N.sign(self.terms[highest])):
                    raise Undecided("a moment may be infinite")
                found.append(sign * inf)
        return found

    def mean(self, own: set[Source]) -> Number:
        """The expectation over some of the sources."""
        if infinities := self._infinite_means(own):
            return self.N.total(infinities)
        terms = []
        for monomial, coefficient in self.terms.items():
            for source in sorted(own.intersection(monomial)):
                coefficient = self.N.mul(coefficient, source.family.moment(self.N, monomial.count(source), source.mean))
            terms.append((tuple(source for source in monomial if source not in own), coefficient))
        return self._from(terms)


def _terms(x: Number) -> list[tuple[Monomial, Number]]:
    return list(x.terms.items()) if isinstance(x, Polynomial) else [((), x)]


def draw(N: Arithmetic, source: Source) -> Polynomial:
    return Polynomial(N, {(source,): N.one})


def rotation(N: Arithmetic, slopes: dict[Source, Number], along: Source) -> dict[Source, Number]:
    """The same normal draws, rewritten so that the given combination of them depends on `along` alone."""
    square = N.total(N.mul(slope, slope) for slope in slopes.values())
    combination = N.total(N.mul(slope, draw(N, source)) for source, slope in slopes.items())
    change = N.sub(N.div(draw(N, along), N.sqrt(square)), N.div(combination, square))
    return {source: N.add(draw(N, source), N.mul(slope, change)) for source, slope in slopes.items()}


def affine(N: Arithmetic, x: Number) -> tuple[Number, dict[Source, Number]]:
    """The constant and the slopes of a polynomial of degree at most 1."""
    terms = dict(_terms(x))
    if any(len(monomial) > 1 for monomial in terms):
        raise Undecided("a law is neither finite nor a named one")
    return terms.pop((), N.zero), {monomial[0]: slope for monomial, slope in terms.items()}
