"""Asymptotic expansions at infinity with rigorous error terms, used to certify limits and the tails of integrals.

A germ is a list of (coefficient, scale), the fastest growing first. A scale is exp(Σ k·g), where each g is
x**q · log(x)**r, filed under (q, r), or log(log(x)), filed under (0, 0). The meaning is pointwise: at each x >= start,
the function equals the sum for some values of its spans. Balls and rationals do not vary with x.
"""

from __future__ import annotations

from fractions import Fraction
from math import factorial
from typing import TypeAlias

from flint import arb, fmpq

from .arithmetic import Lifted, Number, Signs, Undecided
from .derivatives import taylor
from .exact import Exact, Span, ball, upper

Scale: TypeAlias = dict[tuple[fmpq, fmpq], Number]
Terms: TypeAlias = list[tuple[Number, Scale]]
_0, _1 = fmpq(0), fmpq(1)
POWER, LOGARITHM = (_0, _1), (_0, _0)  # where the exponents of x and of log(x) are filed


def _is_zero(x: Number) -> bool:
    return x.signs() == (0, 0) if isinstance(x, Span) else type(x) is fmpq and x == 0


def _rounded_up(N: Exact, k: Number) -> fmpq:
    whole = N.whole(N.primitive("floor", upper(N.mul(upper(k), fmpq(2**40)))))
    if whole is None:
        raise Undecided("a rate of growth is not known")
    return fmpq(whole + 2, 2**40)


class Tail:
    """The range x >= start, with start >= 16."""

    def __init__(self, N: Exact, start: Number, length: int = 4, whole: bool = False) -> None:
        self.N, self.start, self.length, self.whole = N, start, length, whole
        self.log = arb(start).log()
        self._exponents: dict[tuple[object, ...], tuple[Number, Number, Number]] = {}

    def exponent(self, operation: str, a: Number, b: Number) -> Number:
        """The same operands give the same object, so that equal inexact exponents are seen to be equal."""
        if type(a) is fmpq and type(b) is fmpq:
            return getattr(self.N, operation)(a, b)
        key = operation, *(x if type(x) is fmpq else (id(x),) for x in (a, b))
        if key not in self._exponents:
            self._exponents[key] = getattr(self.N, operation)(a, b), a, b
        return self._exponents[key][0]

    @property
    def variable(self) -> Germ:
        return Germ(self, [(_1, {POWER: _1})])

    def product(self, a: Scale, b: Scale) -> Scale:
        result = dict(a)
        for key, k in b.items():
            result[key] = self.exponent("add", result[key], k) if key in result else k
        return {key: k for key, k in result.items() if not _is_zero(k)}

    def ratio(self, a: Scale, b: Scale) -> Scale:
        """One object is one number, so it cancels even when it is inexact."""
        kept = {key: k for key, k in a.items() if b.get(key) is not k}
        return self.product(kept, {key: self.exponent("mul", k, -_1) for key, k in b.items() if a.get(key) is not k})

    def growth(self, scale: Scale) -> int:
        """1, 0 or -1 as the scale tends to infinity, is 1, or tends to 0."""
        if not scale:
            return 0
        if (sign := self.N.sign(scale[max(scale)])) == 0:
            raise Undecided("a rate of growth is not known")
        return sign

    def _at_start(self, key: tuple[fmpq, fmpq]) -> arb:
        return self.log.log() if key == LOGARITHM else (self.log * key[0] + self.log.log() * key[1]).exp()

    def largest(self, scale: Scale) -> Number:
        """An upper bound, over the whole range, of a scale that tends to 0."""
        lead = max(scale)
        rate = arb(upper(scale[lead]))
        if not self.log * lead[0] + min(lead[1], _0) >= 0:
            raise Undecided("the range starts too early")
        for key, k in scale.items():
            if key != lead and not upper(k) <= 0:
                # Each slower g must fall against the leading one from the start on.
                logs = 1 / self.log.log() - lead[1] if key == LOGARITHM else arb(key[1] - lead[1])
                if not (logs <= 0 or self.log * (lead[0] - key[0]) >= logs):
                    raise Undecided("the range starts too early")
                rate += upper(k) * self._at_start(key) / self._at_start(lead)
        if not rate < 0:
            raise Undecided("the range starts too early")
        return (rate * self._at_start(lead)).upper().max(arb(-(10**6))).upper().exp().upper()

    def collapse(self, terms: Terms) -> tuple[Number, Scale]:
        """All the terms as one, on the scale of the first."""
        N, (total, lead) = self.N, terms[0]
        for coefficient, scale in terms[1:]:
            total = N.add(total, N.mul(coefficient, N.span(_0, self.largest(self.ratio(scale, lead)))))
        return total, lead

    def _place(self, scale: Scale, ordered: Terms) -> tuple[int, int]:
        place, growth = len(ordered), -1
        while place and (growth := self.growth(self.ratio(scale, ordered[place - 1][1]))) > 0:
            place -= 1
        return place, growth

    def germ(self, terms: Terms) -> Germ:
        self.N.spend(4 * len(terms))
        ordered: Terms = []
        for coefficient, scale in terms:
            try:
                place, growth = self._place(scale, ordered)
            except Undecided:  # inexact rates that may be equal: bound this term by a slightly faster one
                coefficient = self.N.mul(coefficient, self.N.span(_0, _1))
                scale = {key: k if type(k) is fmpq else _rounded_up(self.N, k) for key, k in scale.items()}
                place, growth = self._place(scale, ordered)
            if place and growth == 0:
                ordered[place - 1] = (self.N.add(ordered[place - 1][0], coefficient), scale)
            else:
                ordered.insert(place, (coefficient, scale))
        ordered = [term for term in ordered if not _is_zero(term[0])]
        if len(ordered) > self.length:
            ordered[self.length - 1 :] = [self.collapse(ordered[self.length - 1 :])]
        return Germ(self, ordered)

    def lift(self, x: Number) -> Germ:
        if isinstance(x, Germ) and x.tail is self:
            return x
        return Germ(self, [] if _is_zero(x) else [(self.N.plain(x), {})])


class Germ(Lifted):
    rank = 1

    def __init__(self, tail: Tail, terms: Terms) -> None:
        self.tail, self.N, self.terms = tail, tail.N, terms

    def plus(self, other: Number) -> Germ:
        return self.tail.germ(self.terms + self.tail.lift(other).terms)

    def times(self, other: Number) -> Germ:
        theirs = self.tail.lift(other).terms
        return self.tail.germ([(self.N.mul(a, b), self.tail.product(s, t)) for a, s in self.terms for b, t in theirs])

    def signs(self) -> Signs:
        return self.N.signs(self.tail.collapse(self.terms)[0]) if self.terms else (0, 0)

    def magnitude(self) -> Number:
        coefficient, scale = self.tail.collapse(self.terms)
        return Germ(self.tail, [(self.N.span(coefficient).magnitude(), scale)])

    def is_whole(self) -> bool:
        def natural(k: Number) -> bool:
            return (self.N.whole(k) or 0) > 0

        return self.tail.whole and all(
            self.N.whole(coefficient) is not None and all(key == POWER and natural(k) for key, k in scale.items())
            for coefficient, scale in self.terms
        )

    def split(self) -> tuple[Terms, Number, Germ]:
        """The growing terms, the constant, and the rest."""
        parts: dict[int, Terms] = {1: [], 0: [], -1: []}
        for term in self.terms:
            parts[self.tail.growth(term[1])].append(term)
        return parts[1], parts[0][0][0] if parts[0] else _0, Germ(self.tail, parts[-1])

    def values(self) -> Span:
        """All the values of a germ that does not grow."""
        growing, constant, rest = self.split()
        if growing:
            raise Undecided("the function is not bounded")
        if not rest.terms:
            return self.N.span(constant)
        coefficient, scale = self.tail.collapse(rest.terms)
        return self.N.span(self.N.add(constant, self.N.mul(coefficient, self.N.span(_0, self.tail.largest(scale)))))

    def limit(self) -> Number:
        growing, constant, _ = self.split()
        if growing and (sign := self.N.sign(growing[0][0])):
            return sign * float("inf")
        if growing or isinstance(constant, Span):
            raise Undecided("the function may not settle")
        return constant

    def _polynomial(self, coefficients: list[Number]) -> Germ:
        result = self.tail.lift(coefficients[-1])
        for coefficient in reversed(coefficients[:-1]):
            result = result.times(self).plus(coefficient)
        return result

    def _reach(self, centre: Number) -> Span:
        """The points between the centre and centre + self, where Lagrange's remainder is taken."""
        return self.N.span(centre, self.N.add(centre, self.values()))

    def _factored(self) -> tuple[Number, Scale, Germ]:
        """c, s and a small u with self = c·s·(1 + u)."""
        (lead, scale), N = self.terms[0], self.N
        rest = Germ(self.tail, [(N.div(c, lead), self.tail.ratio(s, scale)) for c, s in self.terms[1:]])
        if N.sign(rest._reach(_1)) <= 0:
            raise Undecided("the range starts too early")
        return lead, scale, rest

    def raised(self, exponent: Number) -> Number:
        N, count, order = self.N, self.N.whole(exponent), self.tail.length - 1
        if not self.terms:
            return self
        if count is not None and 0 < count <= 4 and len(self.terms) > 1:
            return self if count == 1 else self.times(self.raised(exponent - 1))
        lead, scale, rest = self._factored()
        scale = {key: self.tail.exponent("mul", k, exponent) for key, k in scale.items()}
        head = Germ(self.tail, [(N.power(lead, exponent), scale)])
        if not rest.terms:
            return head
        binomials = [_1]
        for j in range(order):
            binomials.append(N.div(N.mul(binomials[-1], N.sub(exponent, fmpq(j))), fmpq(j + 1)))
        binomials[-1] = N.mul(binomials[-1], N.power(rest._reach(_1), N.sub(exponent, fmpq(order))))
        return head.times(rest._polynomial(binomials))

    def anchor(self) -> Number:
        return next((c for c, scale in self.terms if not scale and type(c) is fmpq), None)

    def _log(self) -> Germ:
        N, order = self.N, self.tail.length
        lead, scale, rest = self._factored()
        terms: Terms = [(N.log(lead), {})]
        for (q, r), k in scale.items():
            if (q, r) == LOGARITHM:  # 0 <= log(L) <= sqrt(L)
                terms.append((N.mul(k, N.span(_0, _1)), {LOGARITHM: fmpq(1, 2)}))
            else:
                terms.append((k, {key: power for key, power in ((POWER, q), (LOGARITHM, r)) if power}))
        series = [_0, *(fmpq((-1) ** (j + 1), j) for j in range(1, order + 1))]
        series[-1] = N.div(series[-1], N.power(rest._reach(_1), fmpq(order)))
        return self.tail.germ(terms).plus(rest._polynomial(series))

    def _exp(self) -> Germ:
        N, order = self.N, self.tail.length - 1
        growing, constant, rest = self.split()
        scale: Scale = {}
        for coefficient, inner in growing:
            if not all(key in (POWER, LOGARITHM) and type(k) is fmpq for key, k in inner.items()):
                return self._exp_of_fast()
            scale[inner.get(POWER, _0), inner.get(LOGARITHM, _0)] = coefficient
        series = [fmpq(1, factorial(j)) for j in range(order + 1)]
        series[-1] = N.mul(series[-1], N.exp(rest._reach(_0)))
        return Germ(self.tail, [(N.exp(constant), scale)]).times(rest._polynomial(series))

    def _exp_of_fast(self) -> Germ:
        """exp(-u) for a u that outgrows x is at most exp(-c·x)."""
        coefficient, scale = self.tail.collapse(self.terms)
        slower = self.tail.ratio({POWER: _1}, scale)
        if self.N.sign(coefficient) >= 0 or self.tail.growth(slower) >= 0:
            raise Undecided("the function grows too fast")
        rate = upper(self.N.div(upper(coefficient), self.tail.largest(slower)))
        return Germ(self.tail, [(self.N.span(_0, _1), {(_1, _0): rate})])

    def primitive(self, name: str) -> Number:
        if name in ("exp", "log"):
            return self._exp() if name == "exp" else self._log()
        N, order = self.N, self.tail.length - 1
        growing, constant, rest = self.split()
        if growing:
            return self._at_infinity(name)
        if name == "floor":
            if N.whole(constant) is not None and N.holds("lt", rest.values().magnitude(), _1):
                return constant if N.holds("ge", rest, _0) else constant - 1
            return self.values().primitive(name)
        if not rest.terms:
            return N.primitive_of(name, constant)

        def coefficients(at: Number) -> list[Number]:
            found = taylor(N, lambda x: x.primitive(name), ball(at), order + 1)
            return [N.span(c) if isinstance(at, Span) else N.settled(c) for c in found]

        return rest._polynomial([*coefficients(constant)[:order], coefficients(rest._reach(constant))[order]])

    def _gaussian_tail(self, rate: fmpq) -> Number:
        """erfc(sqrt(rate)·x), which lies between the first two partial sums of its expansion."""
        N, square = self.N, self.times(self).times(rate)
        lead = N.div(N.exp(N.neg(square)), self.times(N.sqrt(rate * arb.pi())))
        return N.mul(lead, N.sub(_1, N.div(N.span(_0, fmpq(1, 2)), square)))

    def normal_tail(self) -> Number:
        N, half = self.N, fmpq(1, 2)
        if not self.split()[0]:
            return None
        return N.mul(half, self._gaussian_tail(half)) if N.sign(self) > 0 else N.sub(_1, N.neg(self).normal_tail())

    def _at_infinity(self, name: str) -> Number:
        N, half = self.N, fmpq(1, 2)
        if name in ("sin", "cos"):
            return N.straddling("sign")
        if name == "floor":
            return self if self.is_whole() else N.sub(self, N.straddling("indicator"))
        if name == "erf":
            return N.sub(_1, self._at_infinity("erfc"))
        sign, inverse = N.sign(self), N.div(_1, self)
        if name == "atan":
            return N.sub(N.mul(sign * half, arb.pi()), inverse.primitive("atan"))
        if name == "erfc" and sign < 0:
            return N.sub(N.two, N.neg(self).primitive("erfc"))
        if name == "erfc":
            return self._gaussian_tail(_1)
        if name == "Gamma" and sign > 0:  # Stirling's series, whose remainder lies in (0, 1/(12x))
            main = N.sub(N.mul(self.plus(-half), self._log()), self)
            return N.mul(N.sqrt(2 * arb.pi()), N.exp(N.add(main, inverse.times(N.span(_0, fmpq(1, 12))))))
        raise Undecided(f"the growth of {name} is not known")

    def mass(self, discrete: bool = False) -> Number:
        """The integral from the start on, or the sum over the integers after it; infinite when that diverges."""
        N, tail = self.N, self.tail
        total: Number = _0
        for coefficient, scale in self.terms:
            weighted = tail.product(scale, {POWER: _1})
            if tail.growth(tail.product(weighted, {LOGARITHM: _1})) >= 0:
                if (sign := N.sign(self.terms[0][0])) == 0:
                    raise Undecided("convergence is not known")
                return sign * float("inf")
            lead = max(weighted)
            if set(weighted) == {POWER} and not isinstance(weighted[POWER], Span):
                starts = (tail.start, tail.start + 1) if discrete else (tail.start,)
                size = N.span(*(N.div(N.power(start, weighted[POWER]), N.neg(weighted[POWER])) for start in starts))
            elif lead >= POWER:
                margin = N.number(N.fraction(upper(weighted[POWER])) / -2) if lead == POWER else _1
                spare = tail.largest(tail.product(weighted, {POWER: margin}))
                size = N.span(_0, N.div(N.mul(spare, N.power(tail.start, -margin)), margin))
            else:
                raise Undecided("convergence is too slow")
            total = N.add(total, N.mul(coefficient, size))
        return total


def approach(tail: Tail, point: Number, side: int) -> Germ:
    """The variable near a point, or near an infinity, as x grows. `side` is 1 from above and -1 from below."""
    N = tail.N
    if N.infinite(point):
        return tail.variable.times(N.number(Fraction(-side)))
    return Germ(tail, [(N.number(Fraction(side)), {POWER: -_1})]).plus(point)
