"""Computes limits: by the laws of each operator, dominant terms, logarithms and L'Hôpital's rule."""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.regularity import ARITHMETIC
from ...kernel.rules.limits import direction, signed
from ...kernel.rules.signs import NEGATIVE, POSITIVE
from ...language.binding import open_binder, replace
from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.terms import ONE, ZERO, Term, apply, node, number
from ..binders.linearity import Combination, grouped, product_of
from ..core.building import by_logic, by_order, combined, modus_ponens, noted, rewritten, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.logic import bound_name
from ..scalar.differentiation import derivative, derivative_term
from .approach import Approach, decide_sign, questions, simplified, tidy, value_of
from .evaluation import EVALUATED, is_explicit
from .special import values_near

MAX_LHOPITAL = 5
_LHOPITAL = {"": Cite.lhopital, "+": Cite.lhopital_right, "-": Cite.lhopital_left}
_OSCILLATING = ("sin", "cos")
Factors = list[tuple[Term, poly.Exponent]]


def power(base: Term, exponent: poly.Exponent) -> Term:
    return base if exponent == 1 else base ** number(exponent)


def multiplied(factors: Factors) -> Term:
    return expand(combined("mul", (power(base, exponent) for base, exponent in factors)))


def written_factors(term: Term, power: int = 1) -> Iterator[tuple[Term, int]]:
    """Its factors as they are written, each with its whole exponent."""
    if term.op in ("mul", "div"):
        yield from written_factors(term.args[0], power)
        yield from written_factors(term.args[1], -power if term.op == "div" else power)
    elif term.op == "neg":
        yield number(-1), power
        yield from written_factors(term.args[0], power)
    elif term.op == "pow" and term.args[1].op == "num" and term.args[1].data.denominator == 1:
        yield from written_factors(term.args[0], power * int(term.args[1].data))
    else:
        yield term, power


def terms_in(form: poly.Poly, x: Term) -> Combination:
    """A polynomial as constants times the products that vary with `x`."""
    return [(expand(poly.to_term(constant)), product_of(part)) for part, constant in grouped(form, x).items()]


def scaled(constant: Term, part: Term) -> Term:
    return part if constant == ONE else constant if part == ONE else constant * part


def is_elementary(body: Term, x: Term) -> bool:
    """Whether `x` is reached through built-in functions, choices and explicit integrals alone."""
    if body == x or x not in body.free or (body.op in EVALUATED and is_explicit(body)):
        return True
    passes = body.op in (*ARITHMETIC, *FUNCTIONS, "ite", "indicator", "le", "lt", "and", "or", "not")
    return passes and all(is_elementary(arg, x) for arg in body.args)


class Limits(Approach):
    """Each answer is a proof of `limit(body) = value`."""

    def __init__(self, outer: Context, target: Term, side: str, name: str = "x") -> None:
        super().__init__(outer, target, side, name)
        self._found: dict[Term, Proof | None] = {}
        self._leading: dict[Term, tuple[Term, Term] | None] = {}
        self._differentiated = 0
        self._undecided = False  # which term dominates depends on a constant, and differentiating will not tell

    def limit(self, body: Term) -> Proof | None:
        body = expand(body)
        if body not in self._found:
            self.outer.budget.spend(1)
            self._found[body] = None
            if body == self.x or self.x not in body.free:
                self._remember(body, self.elementary(body))
            else:
                self._remember(body, self._spelt_out(body) or self._by_arguments(body) or self._reshaped(body))
        return self._found[body]

    def _remember(self, body: Term, proof: Proof | None) -> None:
        self._found[body] = proof
        if proof is not None:
            self.assume(node("finite", body), proof)

    def sign_near(self, body: Term) -> int | None:
        """The strict sign that a function has near the point."""
        limit = None if self.context.sign(body) in (POSITIVE, NEGATIVE) else self.limit(body)
        if (
            limit is not None
            and self.assume_sign(body, limit) == 0
            and self.x in body.free
            and not self._shown_sign(body)
        ):
            self._sign_by_order(body)
        return {POSITIVE: 1, NEGATIVE: -1}.get(self.context.sign(body))

    def _shown_sign(self, body: Term) -> bool:
        return any(self.context.prove(signed(body, sign), ROUTINE) for sign in (1, -1))

    def _sign_by_order(self, body: Term) -> None:
        """A function that vanishes has the sign of its first term in powers of the distance."""
        distance = 1 / self.x if direction(self.target) else self.x - self.target
        for order in (1, 2) if self._differentiated < 2 else ():
            ratio = expand(body / power(distance, order))
            if (limit := self.limit(ratio)) is None or (self.assume_sign(ratio, limit) and self._shown_sign(body)):
                return

    def _by_arguments(self, body: Term) -> Proof | None:
        if body.op not in ARITHMETIC and body.op not in FUNCTIONS:
            return None
        limits = []
        for argument in body.args:
            if (limit := self.limit(argument)) is None:
                return None
            limits.append(limit)
        return self.compose(body, limits, self.sign_near)

    def _via(self, body: Term, other: Term) -> Proof | None:
        return None if expand(other) == body else self.equal_to(body, other, self.limit(other))

    def _composed(self, body: Term, other: Term) -> Proof | None:
        """The limit of `body`, from an equal term whose outermost operation is not indeterminate."""
        other = expand(other)
        plain = other == self.x or self.x not in other.free
        limit = self._found.get(other) or (self.limit(other) if plain else self._by_arguments(other))
        if limit is not None:
            self._remember(other, limit)
        return self.equal_to(body, other, limit)

    def _reshaped(self, body: Term) -> Proof | None:
        op, args = body.op, body.args
        if op in ("ite", "indicator"):
            return self._chosen(body)
        if op in FUNCTIONS and (definition := FUNCTIONS[op].definition):
            return self._via(body, definition(*args))
        if op == "pow" and self.x in args[1].free:
            if self.sign_near(args[0]) == 1:
                return self._via(body, node("exp", args[1] * node("log", args[0])))
            vanishes = self.x not in args[0].free and self._size(args[0]) == -1 and self.sign_near(args[1]) == 1
            return self._via(body, ZERO) if vanishes else None
        if op == "pow" and args[1].op == "num" and args[1].data.denominator == 1 and self.sign_near(args[0]) == -1:
            return self._composed(body, number((-1) ** (args[1].data % 2)) * (-args[0]) ** args[1])
        if op in ("floor", "ceil"):
            return self._stepped(body)
        if op not in ARITHMETIC:
            return None
        if (stepped := self._squeezed_step(body)) is not None:
            return stepped
        self._prepare(body)
        groups = terms_in(self.context.normal_form(body), self.x)
        if all(part == ONE for _, part in groups):
            return self._via(body, groups[0][0] if groups else ZERO)
        factors = self._factors(body)
        if [k for base, k in factors if self.x in base.free] == [1] and len(groups) > 1 and op == "add":
            return self._sum(body, groups)
        if op == "add" and (proof := self._composed(body, combined("add", (scaled(*group) for group in groups)))):
            return proof
        if (proof := self._product(body, factors)) is not None or len(groups) > 1:
            return proof or self._sum(body, groups)
        if decide_sign(self.outer, groups[0][0]) == 0:
            return self._via(body, ZERO)
        return self._without_logarithms(body, groups)

    def _spelt_out(self, body: Term) -> Proof | None:
        """The limit, once integrals are evaluated and binomial coefficients are written with Gamma."""
        equations = values_near(self, body, self.sign_near)
        other = rewritten(body, *equations)
        limit = self.limit(other) if other != body else None
        finite = limit and self.context.prove(node("finite", other), ROUTINE)
        if finite is None:
            return None
        same = Proof("congruence", node("same", body, other), equations)
        self.context.add(by_order(node("eq", body, other), same, finite), derived=True)
        return self.equal_to(body, other, limit)

    def _factors(self, body: Term) -> Factors:
        """Factorises each written factor, unless it has a finite limit other than 0 or vanishes by cancellation."""
        powers: dict[Term, poly.Exponent] = {}
        for factor, k in written_factors(body):
            if self.x not in factor.free or (factor != body and self._is_whole(factor)):
                parts: Factors = [(factor, 1)]
            else:
                coefficient, found = poly.factorise(self.context.normal_form(factor))
                parts = [(number(coefficient), 1), *((expand(base), j) for base, j in found.items())]
            for base, j in parts:
                powers[base] = powers.get(base, 0) + j * k
        return [(base, k) for base, k in powers.items() if k and base != ONE]

    def _is_whole(self, factor: Term) -> bool:
        if factor.op != "add" or self._size(factor) != -1:
            return self._size(factor) == 0 or self._cancels(factor)
        sizes = {self._size(part) for _, part in terms_in(self.context.normal_form(factor), self.x)}
        return 0 in sizes and sizes <= {0, -1}

    def _cancels(self, factor: Term) -> bool:
        """Whether a function vanishes although its parts do not."""
        if factor.op in FUNCTIONS:
            return factor.op not in ("exp", "abs") and self._size(factor) == -1
        return factor.op == "add" and self._size(factor) == -1 and self.leading(factor) is None

    def _prepare(self, body: Term) -> None:
        """Learns the signs that let the normal form take powers and logarithms apart."""
        for part in surface(body):
            whole = part.op == "pow" and part.args[1].op == "num" and part.args[1].data.denominator == 1
            if part.op in ("log", "pow", "abs") and not whole and self.x in part.args[0].free:
                self.sign_near(part.args[0])
                self.sign_near(self.x)
            elif (part.op == "div" or (whole and part.args[1].data < 0)) and self.x in part.free:
                divisor = part.args[part.op == "div"]
                if not self.context.by_sign(node("ne", divisor, 0)):
                    self.sign_near(divisor)

    def _chosen(self, body: Term) -> Proof | None:
        test = body.args[0]
        for part in surface(test):
            if part.op in ("le", "lt"):
                self.sign_near(expand(part.args[1] - part.args[0]))
        then, otherwise = body.args[1:] or (ONE, ZERO)
        if self.context.prove(test, ROUTINE):
            return self._via(body, then)
        return self._via(body, otherwise) if self.context.prove(~test, ROUTINE) else None

    def _stepped(self, body: Term) -> Proof | None:
        """A floor or a ceiling, whose argument tends to an integer from one side."""
        inner = self.limit(body.args[0])
        at = None if inner is None else tidy(self.outer, value_of(inner))
        sign = None if at is None or direction(at) else self.sign_near(expand(body.args[0] - at))
        if at is None or not sign:
            return None
        self.sign_near(expand(body.args[0] - at - sign))
        value = at + sign if (sign > 0) == (body.op == "ceil") else at
        for gap in (body - value, body - value - 1, body - value + 1):
            self.context.prove((gap <= -1) | node("eq", gap, 0) | (gap >= 1), OBVIOUS)
        return self._via(body, value)

    def _squeezed_step(self, body: Term) -> Proof | None:
        """Squeezes floor(u) or ceil(u) between u - 1 and u + 1, where u tends to an infinity."""
        step = next((p for p in surface(body) if p.op in ("floor", "ceil") and self.x in p.free), None)
        inner = None if step is None else self.limit(step.args[0])
        if step is None or inner is None or not direction(value_of(inner)):
            return None
        bounds = [expand(replace(body, {step: step.args[0] + shift})) for shift in (-1, 1)]
        return self._between(body, bounds[0], bounds[1]) or self._between(body, bounds[1], bounds[0])

    def _between(self, body: Term, low: Term, high: Term) -> Proof | None:
        below, above = self.limit(low), self.limit(high)
        if below is None or above is None:
            return None
        value = value_of(below)
        agree = self.outer.prove(node("eq", value_of(above), value), ROUTINE)
        near = None if agree is None else self.nearby((low <= body) & (body <= high) & node("finite", body))
        if agree is None or near is None:
            return None
        above = by_order(node("eq", self.limit_of(high), value), above, agree)
        proof = self.infer("squeeze", body, value, [below, above], *near)
        return proof and noted(proof, "squeeze", "squeezing")

    def _size(self, body: Term) -> int | None:
        """-1 when a function tends to 0, 1 when to an infinity, and 0 when to any other number."""
        limit = self.limit(body)
        sign = None if limit is None else self.assume_sign(body, limit)
        return None if limit is None or sign is None else 1 if direction(value_of(limit)) else 0 if sign else -1

    def _dominant(self, parts: list[Term]) -> Term | None:
        best, asked = parts[0], len(questions(self.outer))
        for part in parts[1:]:
            ratio = self.limit(tidy(self.context, part / best))
            if ratio is None:
                if len(open_cases := questions(self.outer)) > asked:
                    self._undecided = True
                    open_cases.insert(0, open_cases.pop())
                return None
            best = part if direction(value_of(ratio)) else best
        return best

    def _relative(self, groups: Combination) -> tuple[Term, Term] | None:
        """A sum as its dominant product times a sum of ratios."""
        parts = [part for _, part in groups if not _oscillates(part) or self.limit(part)]
        best = self._dominant(parts) if parts else None
        if best is None or not (self.context.prove(node("ne", best, 0), OBVIOUS) or self.sign_near(best)):
            return None
        return best, expand(combined("add", (scaled(c, tidy(self.context, part / best)) for c, part in groups)))

    def leading(self, base: Term) -> tuple[Term, Term] | None:
        """A simpler function, and the ratio of `base` to it, which tends to a positive number."""
        if base not in self._leading:
            self._leading[base] = None
            self._leading[base] = self._stirling(base) if base.op == "Gamma" else self._leading_term(base)
        return self._leading[base]

    def _leading_term(self, base: Term) -> tuple[Term, Term] | None:
        groups = terms_in(self.context.normal_form(base), self.x) if base.op == "add" else []
        if len(groups) < 2 or (self._size(base) == -1 and any(self._size(part) != -1 for _, part in groups)):
            return None
        found = self._relative(groups)
        if found is None or self._size(found[1]) != 0:
            return None
        if self.sign_near(found[1]) == 1:
            return found
        return (expand(-found[0]), expand(-found[1])) if self._size(expand(-found[1])) == 0 else None

    def _stirling(self, base: Term) -> tuple[Term, Term] | None:
        inner, formula = self.limit(base.args[0]), self.outer.use(Cite.stirling)
        if inner is None or formula is None or self.assume_sign(base.args[0], inner) != 1 or self._size(base) != 1:
            return None
        outer = formula.conclusion.args[0].args[0]
        ratio = expand(apply(outer, base.args[0]))
        data = (outer, self.function(base.args[0]))
        self._remember(ratio, self.infer("composition", ratio, ONE, [inner], formula, data=data))
        return (ratio.args[1], ratio) if self._size(ratio) == 0 else None

    def _sum(self, body: Term, groups: Combination) -> Proof | None:
        termwise = expand(combined("add", (scaled(*group) for group in groups)))
        proof = (
            self._composed(body, termwise) or self._collected(body, groups) or self._without_logarithms(body, groups)
        )
        if proof is not None or (found := self._relative(groups)) is None:
            return proof
        best, ratios = found
        if self._size(ratios) == -1 and self._size(best) == 1:
            return self._lhopital(body, ratios, tidy(self.context, 1 / best))
        return self._composed(body, best * ratios) if best != ONE else None

    def _collected(self, body: Term, groups: Combination) -> Proof | None:
        """Groups the terms that share an unbounded or vanishing factor, so that their coefficients may cancel."""
        weights: dict[Term, list[Term]] = {}
        for constant, part in groups:
            factors = [(expand(base), k) for base, k in poly.leading(self.context.normal_form(part))]
            tame = [factor for factor in factors if self._size(factor[0]) == 0]
            wild = multiplied([factor for factor in factors if factor not in tame])
            weights.setdefault(wild, []).append(scaled(constant, multiplied(tame)))
        if not 0 < len(weights) < len(groups):
            return None
        return self._composed(body, combined("add", (scaled(combined("add", ws), w) for w, ws in weights.items())))

    def _without_logarithms(self, body: Term, groups: Combination) -> Proof | None:
        """Writes log(u) as the logarithm of u's leading term, plus that of a ratio."""
        tame, wild = [], []
        # Stirling's formula comes first and alone: the logarithms that it brings may cancel the others.
        gammas = [p for _, part in groups for p in surface(part) if p.op == "Gamma" and self._size(p) == 1]
        for constant, part in groups:
            logs = [atom for atom, k in poly.leading(self.context.normal_form(part)) if atom.op == "log" and k == 1]
            inside = expand(logs[0].args[0]) if len(logs) == 1 else None
            waits = inside is None or (gammas and inside not in gammas)
            found = None if inside is None or waits or self._size(inside) == 0 else self.leading(inside)
            if found is None:
                wild.append(scaled(constant, part))
                continue
            weight = tidy(self.context, constant * part / logs[0])
            tame.append(scaled(weight, node("log", found[1])))
            wild.append(scaled(weight, node("log", found[0])))
        if not tame:
            return None
        self._prepare(expand(combined("add", wild)))
        rest = tidy(self.context, combined("add", wild))
        left = [group for group in terms_in(self.context.normal_form(rest), self.x) if group[1] != ONE]
        if len(left) == 1 and self._size(left[0][1]) == 1 and decide_sign(self.outer, left[0][0]) is None:
            self._undecided = True
        return self._composed(body, combined("add", tame) + rest)

    def _product(self, body: Term, factors: Factors) -> Proof | None:
        exponents = [scaled(number(k), base.args[0]) for base, k in factors if base.op == "exp" and self.x in base.free]
        factors = [(base, k) for base, k in factors if base.op != "exp" or self.x not in base.free]
        if exponents:
            factors.append((expand(node("exp", combined("add", exponents))), 1))
        tame: Factors = []
        wild: Factors = []
        changed = False
        for base, k in factors:
            size = 0 if self.x not in base.free else self._size(base)
            found = self.leading(base) if size != 0 else None
            if size is None and found is None:
                return self._bounded_times_null(body, base, k, factors)
            if found is not None:
                tame.append((found[1], k))
                changed = True
            (wild if size != 0 else tame).append((base if found is None else found[0], k))
        rest = multiplied(wild)
        if changed or not wild or multiplied([factor for factor in tame if factor[0] != ONE]) != ONE:
            return self._composed(body, multiplied(tame) * rest)
        return self._composed(body, rest) or self._indeterminate(body, wild)

    def _bounded_times_null(self, body: Term, base: Term, k: poly.Exponent, factors: Factors) -> Proof | None:
        if k < 0 or not _oscillates(base):
            return None
        rest = multiplied([(other, j) for other, j in factors if other != base])
        return self._between(body, -abs(rest), abs(rest)) if self._size(rest) == -1 else None

    def _indeterminate(self, body: Term, factors: Factors) -> Proof | None:
        """Some factors vanish and the others blow up."""
        plain = all(not self._cancels(base) or self._is_linear(base) for base, _ in factors)
        steep = any(base.op == "exp" or (base.op == "log" and not -1 <= k <= 1) for base, k in factors)
        if plain and steep and (proof := self._by_logarithms(body, factors)):
            return proof
        # The factor that differentiation simplifies most goes on top.
        ranks = [(base.op != "exp", self._is_hard(base), base.op == "log", k > 0) for base, k in factors]
        hardest = factors[ranks.index(max(ranks))]
        if hardest[1] < 0:
            return self._composed(body, 1 / multiplied([(base, -k) for base, k in factors]))
        grows = {factor: (self._size(factor[0]) == 1) == (factor[1] > 0) for factor in factors}
        alike = tuple(factor for factor in factors if grows[factor] == grows[hardest] and factor[1] > 0)
        for top in dict.fromkeys([(hardest,), alike]):
            bottom = [(base, -k) for base, k in factors if (base, k) not in top]
            if bottom and (proof := self._lhopital(body, multiplied(list(top)), multiplied(bottom))):
                return proof
        return None

    def _is_linear(self, base: Term) -> bool:
        return all(part in (ONE, self.x) for _, part in terms_in(self.context.normal_form(base), self.x))

    def _is_hard(self, base: Term) -> bool:
        return not self._is_linear(base) and (base.op != "log" or self._cancels(base))

    def _by_logarithms(self, body: Term, factors: Factors) -> Proof | None:
        sign, logs = 1, []
        for base, k in factors:
            if not (near := self.sign_near(base)):
                return None
            sign *= near if k % 2 else 1
            logs.append(
                scaled(number(k), base.args[0] if base.op == "exp" else node("log", scaled(number(near), base)))
            )
        return self._composed(body, number(sign) * node("exp", combined("add", logs)))

    def _lhopital(self, body: Term, top: Term, bottom: Term) -> Proof | None:
        if self._undecided or self._differentiated >= MAX_LHOPITAL:
            return None
        if not self._size(bottom) or self._size(top) != self._size(bottom):
            return None
        self._differentiated += 1
        try:
            slopes = self._ratio_of_slopes(top, bottom)
        finally:
            self._differentiated -= 1
        limits = [self.limit(top), self.limit(bottom)]
        if slopes is None or limits[0] is None or limits[1] is None:
            return None
        for limit in limits:
            self.outer.add(limit)
        self.outer.add(slopes)
        values = {"f": self.function(top), "g": self.function(bottom), "a": self.target}
        rule = self.outer.use(_LHOPITAL[self.side], OBVIOUS, **values)
        quotient = rule and by_order(node("eq", rule.conclusion.args[0], value_of(slopes)), rule, slopes)
        if quotient is not None:
            self._remember(expand(top / bottom), quotient)
        return self.equal_to(body, top / bottom, quotient)

    def _ratio_of_slopes(self, top: Term, bottom: Term) -> Proof | None:
        slopes = [derivative_term(part, self.x) for part in (top, bottom)]
        if slopes[0] is None or slopes[1] is None:
            return None
        ratio = expand(slopes[0] / slopes[1])
        self._prepare(ratio)
        limit = self.limit(ratio)
        limit = limit and simplified(self.outer, limit)
        equations = limit and [derivative(self.context, self.function(part), self.x) for part in (top, bottom)]
        if not equations or equations[0] is None or equations[1] is None:
            return None
        written = equations[0].conclusion.args[0] / equations[1].conclusion.args[0]
        same = Proof("congruence", node("same", written, ratio), [equations[0], equations[1]])
        defined = self.context.prove(node("finite", ratio), OBVIOUS)
        self.context.add(defined and by_order(node("eq", written, ratio), same, defined), derived=True)
        return self.equal_to(expand(written), ratio, limit)


def _oscillates(term: Term) -> bool:
    return any(part.op in _OSCILLATING for part in surface(term))


def limit_at(context: Context, function: Term, target: Term, side: str) -> Proof | None:
    """`limit(function, target) = value`."""
    x, body = open_binder(function)
    if not is_elementary(expand(body), x):
        return None
    key = ("limits", target, side)
    if key not in context.memo:
        context.memo[key] = Limits(context, target, side, bound_name(function))
    limits: Limits = context.memo[key]
    proof = limits.limit(apply(function, limits.x))
    return proof and simplified(context, proof)


def from_each_side(context: Context, leaf: Term) -> list[Proof] | None:
    sides = [limit_at(context, leaf.args[0], leaf.args[1], side) for side in "+-"]
    return [side for side in sides if side] if all(sides) else None


def limit_value(context: Context, leaf: Term, level: int) -> Proof | None:
    """`leaf = value`, for a limit."""
    function, target = leaf.args
    proof = limit_at(context, function, target, leaf.data)
    if proof is not None or leaf.data or direction(target):
        return proof
    sides = from_each_side(context, leaf)
    agree = sides and context.prove(node("eq", value_of(sides[1]), value_of(sides[0])), ROUTINE)
    if not sides or not agree:
        if sides and not any(direction(value_of(side)) for side in sides):
            decide_sign(context, expand(value_of(sides[0]) - value_of(sides[1])))
        return None
    rule = context.use(Cite.limit_sides, f=function, c=target, p=value_of(sides[0]))
    left = by_order(node("eq", sides[1].conclusion.args[0], value_of(sides[0])), sides[1], agree)
    return rule and modus_ponens(rule, by_logic(rule.conclusion.args[1], sides[0], left), backwards=True)
