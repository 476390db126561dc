"""Guesses antiderivatives. Nothing here is proved: the kernel differentiates each guess."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from ...kernel.algebra import polynomials as poly
from ...language.binding import substitute
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import ONE, PI, ZERO, Term, node, number
from ..core.binders import Binder
from ..core.building import combined, surface
from ..core.context import OBVIOUS, ROUTINE, Context
from ..scalar.differentiation import derivative_term
from .approach import decide_sign, questions, tidy
from .limits import scaled, terms_in

MAX_DEPTH = 8
_SIMPLER_DERIVATIVE = ("log", "atan", "erf")


class Calculus:
    """Formal calculus in `x`. `context` knows the range of `x`, and `outer` does not."""

    def __init__(self, outer: Context, context: Context, x: Term) -> None:
        self.outer, self.context, self.x = outer, context, x

    def tidy(self, term: Term) -> Term:
        return tidy(self.context, term)

    def slope(self, term: Term) -> Term | None:
        found = derivative_term(term, self.x)
        return None if found is None else self.tidy(found)

    def constant(self, term: Term) -> Term | None:
        """The value of a term that does not really vary."""
        factored = self._cancelled(term)
        return None if self.x in factored.free else self.tidy(factored)

    def _cancelled(self, term: Term) -> Term:
        coefficient, powers = poly.factorise(self.context.normal_form(expand(term)))
        # Under a root a polynomial keeps the sign that makes it positive, which need not be its usual one.
        for base in [base for base in powers if isinstance(base, poly.Base)]:
            opposite = poly.Base(poly.scale(base.poly, -1))
            if opposite in powers and powers[base].denominator == 1:
                coefficient *= -1 if powers[base] % 2 else 1
                powers[opposite] += powers.pop(base)
        powers = {base: k for base, k in powers.items() if k}
        return expand(combined("mul", [number(coefficient), *(base ** number(k) for base, k in powers.items())]))

    def coefficients(self, term: Term, degree: int) -> list[Term] | None:
        """Those of a polynomial in `x`, lowest first."""
        powers = [ONE, self.x, *(self.x ** number(k) for k in range(2, degree + 1))][: degree + 1]
        found = {part: c for c, part in terms_in(self.context.normal_form(expand(term)), self.x)}
        return [found.get(part, ZERO) for part in powers] if found.keys() <= set(powers) else None

    def factors(self, part: Term) -> tuple[Term, dict[Term, poly.Exponent]]:
        """The whole exponent of a product's exponentials, and its other powers."""
        powers = {expand(base): k for base, k in poly.leading(self.context.normal_form(part))}
        exponent = combined("add", (number(k) * base.args[0] for base, k in powers.items() if base.op == "exp"))
        return self.tidy(exponent), {base: k for base, k in powers.items() if base.op != "exp"}

    def at(self, term: Term, value: Term) -> Term:
        return expand(substitute(term, {self.x: value}))

    def nonzero(self, constant: Term) -> bool:
        if self.outer.prove(node("ne", constant, 0), ROUTINE):
            return True
        if constant.free and decide_sign(self.outer, constant) is None:
            questions(self.outer)[-1] = node("eq", constant, ZERO)
        return False

    def log_size(self, term: Term) -> Term:
        if self.context.prove(term > 0, OBVIOUS):
            return node("log", term)
        return node("log", -term if self.context.prove(term < 0, OBVIOUS) else abs(term))


def calculus_in(binder: Binder) -> Calculus:
    return Calculus(binder.outer, binder.context, binder.point)


class _Table(Calculus):
    def antiderivative(self, body: Term, depth: int = 0) -> Term | None:
        self.context.budget.spend(2)
        form = self.context.normal_form(expand(body))
        if depth > MAX_DEPTH:
            return None
        whole = self._chain_rule(self.tidy(body), _inner_functions(expand(body), self.x)) if len(form) > 6 else None
        total = []
        for constant, part in terms_in(poly.divide_out(form), self.x) if whole is None else ():
            found = self._of_product(part, depth)
            if found is None:
                return None if len(form) == 1 else self._chain_rule(body, _inner_functions(expand(body), self.x))
            total.append(scaled(constant, found))
        return combined("add", total) if whole is None else whole

    def _of_product(self, part: Term, depth: int) -> Term | None:
        if part == ONE:
            return self.x
        exponent, powers = self.factors(part)
        inner = [self.x, *_inner_functions(part, self.x), *([exponent] if exponent != ZERO else [])]
        for found in self._guesses(part, exponent, powers, inner, depth):
            if found is not None:
                return found
        return None

    def _guesses(
        self, part: Term, exponent: Term, powers: dict[Term, poly.Exponent], inner: list[Term], depth: int
    ) -> Iterator[Term | None]:
        yield self._chain_rule(part, inner)
        yield self._gaussian(part, exponent, powers, depth)
        yield self._over_quadratic(exponent, powers, depth)
        yield self._partial_fractions(part, powers, depth)
        yield self._waves(part, exponent, powers, depth)
        yield self._without_roots(part, depth)
        yield self._without_exponentials(part, depth)
        yield self._by_parts(part, powers, depth)

    def _without_exponentials(self, part: Term, depth: int) -> Term | None:
        """In the variable exp(cx), when that makes the integrand algebraic."""
        inside = [p for base in self.factors(part)[1] for p in surface(base) if p.op == "exp" and self.x in p.free]
        line = self.coefficients(inside[0].args[0], 1) if inside else None
        if line is None or not self.nonzero(line[1]):
            return None
        t = self.context.fresh("t", REAL)
        table = _Table(self.outer, self.outer.assuming(t > 0), t)
        found = table.antiderivative(self.at(part, node("log", t) / line[1]) / (line[1] * t), depth + 2)
        return None if found is None else self.tidy(table.at(found, node("exp", line[1] * self.x)))

    def _without_roots(self, part: Term, depth: int) -> Term | None:
        """In a variable that is a root of a linear function of `x`."""
        roots = [p for p in surface(part) if p.op == "pow" and p.args[1].op == "num" and p.args[1].data.denominator > 1]
        bases = list(dict.fromkeys(root.args[0] for root in roots if self.x in root.free))
        line = self.coefficients(bases[0], 1) if len(bases) == 1 else None
        if line is None or not self.nonzero(line[1]):
            return None
        order = lcm(*(root.args[1].data.denominator for root in roots if root.args[0] == bases[0]))
        t = self.context.fresh("t", REAL)
        body = self.at(part, (t**order - line[0]) / line[1]) * order * t ** (order - 1) / line[1]
        table = _Table(self.outer, self.outer.assuming(t > 0), t)
        found = table.antiderivative(body, depth + 2)
        return None if found is None else table.at(found, bases[0] ** number(Fraction(1, order)))

    def _fitted(self, part: Term, guess: Term) -> Term | None:
        slope = derivative_term(guess, self.x)
        ratio = None if slope is None else self.constant(slope / part)
        return guess / ratio if ratio is not None and ratio != ZERO and self.nonzero(ratio) else None

    def _chain_rule(self, part: Term, inner: list[Term]) -> Term | None:
        """The integrand is a power, a logarithm or an exponential of some function, times its slope."""
        for u in list(dict.fromkeys(inner))[:10]:
            self.context.budget.spend(1)
            slope = self.slope(u)
            if slope is None or slope == ZERO:
                continue
            if (ratio := self.constant(part * u / slope)) is not None:
                return ratio * self.log_size(u)
            turned = {"sin": "cos", "cos": "sin"}.get(u.op)
            for guess in (part * u / slope, part / slope, *([node(turned, *u.args)] if turned else [])):
                if (found := self._fitted(part, self._factored(guess))) is not None:
                    return found
            if (
                u.op in ("exp", "pow", "log", "sin", "cos")
                and (ratio := self.constant(part * (1 + u**2) / slope)) is not None
            ):
                return ratio * node("atan", u)
        return None

    def _factored(self, term: Term) -> Term:
        _, powers = poly.factorise(self.context.normal_form(expand(term)))
        exponents = [number(k) * base.args[0] for base, k in powers.items() if base.op == "exp"]
        others = [base if k == 1 else base ** number(k) for base, k in powers.items() if base.op != "exp"]
        return expand(combined("mul", [*others, *([node("exp", combined("add", exponents))] if exponents else [])]))

    def _degree(self, powers: dict[Term, poly.Exponent]) -> int | None:
        degree = powers.get(self.x, 0)
        return int(degree) if degree >= 0 and degree.denominator == 1 else None

    def _gaussian(self, part: Term, exponent: Term, powers: dict[Term, poly.Exponent], depth: int) -> Term | None:
        """A power of `x` times the exponential of a quadratic."""
        found, degree, x = self.coefficients(exponent, 2), self._degree(powers), self.x
        if found is None or degree is None or found[2] == ZERO or powers.keys() - {x}:
            return None
        c, b, a = found[0], found[1], self.tidy(-found[2])
        if decide_sign(self.outer, a) != 1:
            return None
        if degree == 0:
            root = self.tidy(node("sqrt", a))
            height = node("sqrt", PI) / (2 * root) * node("exp", c + b**2 / (4 * a))
            return self.tidy(height) * node("erf", self.tidy(root * (x - b / (2 * a))))
        rest = self.antiderivative(self.tidy(((degree - 1) / x**2 + b / x) * part), depth + 1)
        return None if rest is None else (rest - self.tidy(part / x)) / (2 * a)

    def _over_quadratic(self, exponent: Term, powers: dict[Term, poly.Exponent], depth: int) -> Term | None:
        bases, degree, x = [base for base in powers if base != self.x], self._degree(powers), self.x
        found = self.coefficients(bases[0], 2) if len(bases) == 1 and exponent == ZERO else None
        if found is None or degree not in (0, 1) or found[2] == ZERO or powers[bases[0]] >= 0:
            return None
        (c, b, a), q, k = found, bases[0], -Fraction(powers[bases[0]])
        if degree == 1:
            rest = self.antiderivative(q ** number(-k), depth + 1)
            main = self.log_size(q) if k == 1 else q ** number(1 - k) / number(1 - k)
            return None if rest is None else (main - b * rest) / (2 * a)
        gap = self.tidy(4 * a * c - b**2)
        if k > 1:
            rest = ZERO if 2 * k == 3 else self.antiderivative(q ** number(1 - k), depth + 1)
            top = (2 * a * x + b) * q ** number(1 - k)
            return None if rest is None else (top + 2 * a * number(2 * k - 3) * rest) / (number(k - 1) * gap)
        if 2 * k == 1 and decide_sign(self.outer, a) == 1:
            return self.log_size(2 * a * x + b + 2 * node("sqrt", a) * node("sqrt", q)) / node("sqrt", a)
        if 2 * k == 1:
            return -node("atan", (2 * a * x + b) / (2 * node("sqrt", -a) * node("sqrt", q))) / node("sqrt", -a)
        sign = decide_sign(self.outer, gap) if k == 1 else None
        root = self.tidy(node("sqrt", (sign or 1) * gap))
        if sign == 1:
            return 2 * node("atan", self.tidy((2 * a * x + b) / root)) / root
        return (self.log_size(2 * a * x + b - root) - self.log_size(2 * a * x + b + root)) / root if sign else None

    def _partial_fractions(self, part: Term, powers: dict[Term, poly.Exponent], depth: int) -> Term | None:
        """One step, where the coefficients hold parameters or the other factor is not linear."""
        divisors = {base: found for base, k in powers.items() if k <= -1 and (found := self.coefficients(base, 2))}
        for base, (c, b, a) in divisors.items():
            degree, lead = (1, b) if a == ZERO else (2, a)
            if base != self.x and powers.get(self.x, 0) >= degree and self.nonzero(lead):
                return self._shared(part, base, lead * self.x**degree, depth)
            for other in divisors if a == ZERO else ():
                if other != base and self.nonzero(b) and self.nonzero(there := self.tidy(self.at(other, -c / b))):
                    return self._shared(part, other, there, depth)
        return None

    def _shared(self, part: Term, divisor: Term, piece: Term, depth: int) -> Term | None:
        """Multiplies by divisor/piece - (divisor - piece)/piece, which is 1, and lets each half cancel."""
        halves = [self._cancelled(part * top / piece) for top in (divisor, self.tidy(divisor - piece))]
        first = self.antiderivative(halves[0], depth + 1)
        second = None if first is None else self.antiderivative(halves[1], depth + 1)
        return None if first is None or second is None else first - second

    def _waves(self, part: Term, exponent: Term, powers: dict[Term, poly.Exponent], depth: int) -> Term | None:
        """A sine or a cosine times an exponential, or squared."""
        waves = [base for base in powers if base.op in ("sin", "cos")]
        if len(waves) == 2 and waves[0].args == waves[1].args:
            for wave, other in (waves, waves[::-1]):
                if powers[wave] >= 2 and (powers[wave] % 2 or not powers[other] % 2):
                    return self.antiderivative(self.tidy(part / wave**2 * (1 - other**2)), depth + 1)
        angle = self.coefficients(waves[0].args[0], 1) if len(waves) == len(powers) == 1 else None
        rate = self.coefficients(exponent, 1)
        if angle is None or rate is None or not self.nonzero(angle[1]):
            return None
        wave, k, slope = waves[0], powers[waves[0]], self.slope(waves[0])
        if slope is not None and k == 1:
            return self.tidy(part / wave) * (rate[1] * wave - slope) / (rate[1] ** 2 + angle[1] ** 2)
        if slope is None or exponent != ZERO or k < 2 or k.denominator > 1:
            return None
        rest = self.antiderivative(wave ** number(k - 2), depth + 1)
        return (
            None if rest is None else (number(k - 1) * rest - wave ** number(k - 1) * slope / angle[1] ** 2) / number(k)
        )

    def _by_parts(self, part: Term, powers: dict[Term, poly.Exponent], depth: int) -> Term | None:
        """Differentiates a logarithm if there is one, and otherwise a power of `x`."""
        natural = [base for base, k in powers.items() if k > 0 and k.denominator == 1]
        chosen = [base for base in natural if base.op in _SIMPLER_DERIVATIVE] or [b for b in natural if b == self.x]
        if not chosen:
            return None
        u = chosen[0] ** number(powers[chosen[0]])
        v, slope = self.antiderivative(self.tidy(part / u), depth + 2), self.slope(u)
        if v is None or slope is None or (chosen[0] == self.x and any(p.op in _SIMPLER_DERIVATIVE for p in surface(v))):
            return None
        rest = self.antiderivative(self.tidy(v * slope), depth + 1)
        return None if rest is None else u * v - rest


def _inner_functions(term: Term, x: Term) -> list[Term]:
    """The bases of powers and the arguments of functions, and the functions themselves."""
    found = []
    for part in surface(term):
        if part.op not in ("add", "mul", "neg") and part.args:
            found += [part.args[part.op == "div"], *([] if part.op == "div" else [part])]
    return [part for part in found if x in part.free]


def antiderivative(outer: Context, context: Context, x: Term, body: Term) -> Term | None:
    found = _Table(outer, context, x).antiderivative(body)
    return None if found is None else expand(found)
