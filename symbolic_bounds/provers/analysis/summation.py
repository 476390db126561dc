"""Closed forms of finite sums and products. A guess is checked by its difference and its first value."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.signs import NOUGHT
from ...language.definitions import expand
from ...language.terms import ONE, ZERO, Term, node, number
from ..binders.linearity import distribute, linearise
from ..core.binders import Binder
from ..core.building import combined, congruence, surface
from ..core.cited import Cite
from ..core.context import DEEP, ROUTINE, SEARCH, Context
from .antiderivatives import Calculus
from .approach import chained, identity, questions, simplified, value_of
from .evaluation import is_explicit, values_in, with_body, worked_out
from .folds import is_fold, names_of, typical, written_out
from .limits import terms_in, written_factors
from .proposals import sympy_antidifference
from .special import GAMMAS

MAX_ROUNDS = 14
MAX_SHIFT = 4
_BINOMIAL_MOMENTS = (Cite.binomial_theorem, Cite.binomial_theorem_mean, Cite.binomial_theorem_square)


class Differences(Calculus):
    """The calculus of finite differences in the index `x`."""

    def shifted(self, term: Term, by: int) -> Term:
        return self.at(term, self.x + number(by)) if by else term

    def antidifference(self, body: Term) -> Term | None:
        total: list[Term] = []
        for _ in range(MAX_ROUNDS):
            self.context.budget.spend(2)
            groups = terms_in(poly.divide_out(self.context.normal_form(expand(body))), self.x)
            if not groups:
                return self.tidy(combined("add", total))
            guess = next(self._guesses(groups), None)
            if guess is None:
                return None
            total.append(guess)
            body = self.tidy(body - self.shifted(guess, 1) + guess)
        return None

    def _guesses(self, groups: list[tuple[Term, Term]]) -> Iterator[Term]:
        """Terms whose difference cancels one product of the summand, and leaves only simpler ones."""
        powers = {part: dict(poly.leading(self.context.normal_form(part))) for _, part in groups}
        for constant, part in sorted(groups, key=lambda group: -powers[group[1]].get(self.x, 0)):
            if (guess := self._geometric(part, powers[part].get(self.x, 0))) is not None:
                yield constant * guess
        for (_, first), (constant, second) in permutations(groups[:6], 2):
            for shift in range(1, MAX_SHIFT + 1):
                ratio = None if ONE in (first, second) else self.constant(second / self.shifted(first, shift))
                if ratio is not None:  # forwards from the first, since an index under a binder is never tidied
                    yield constant * ratio * combined("add", (self.shifted(first, on) for on in range(shift)))
        for constant, part in groups:
            inside = self.coefficients(part.args[0], 1) if part.op == "log" else None
            if inside is not None and inside[1].op == "num" and inside[1].data > 0:
                yield constant * (
                    self.x * node("log", inside[1]) + node("log", node("Gamma", part.args[0] / inside[1]))
                )

    def _geometric(self, part: Term, degree: poly.Exponent) -> Term | None:
        """A power of the index times a geometric progression."""
        if degree < 0 or degree.denominator > 1:
            return None
        progression = self.tidy(part / self.x ** number(degree))
        ratio = self.constant(self.shifted(progression, 1) / progression)
        if ratio is None:
            return None
        gap = self.tidy(ratio - 1)
        if gap != ZERO and self.nonzero(gap):
            return part / gap
        return part * self.x / number(degree + 1) if self.outer.sign(gap) == NOUGHT else None


def differences(binder: Binder) -> Differences:
    return Differences(binder.outer, binder.context, binder.point)


def _is_long_enough(context: Context, leaf: Term) -> bool:
    claim = expand(leaf.args[1] <= leaf.args[2] + 1)
    if context.prove(claim, ROUTINE):
        return True
    questions(context).append(claim)
    return False


def _telescoped(binder: Binder, leaf: Term, level: int) -> Proof | None:
    body, calculus = binder.at(leaf.args[0]), differences(binder)
    guess = calculus.antidifference(body)
    if guess is None and level >= DEEP and any(p.op in GAMMAS and binder.point in p.free for p in surface(body)):
        guess = sympy_antidifference(calculus, body)
    if guess is None or not _is_long_enough(binder.outer, leaf):
        return None
    each = binder.close(identity(binder.context, body, calculus.shifted(guess, 1) - guess))
    return each and binder.outer.use(Cite.sum_telescoping, ROUTINE, each, **names_of(leaf), v=binder.function(guess))


def _binomial(binder: Binder, leaf: Term) -> Proof | None:
    """A binomial coefficient, times powers with the index or its complement, times a quadratic in the index."""
    (_, low, top), k, calculus = leaf.args, binder.point, differences(binder)
    body = binder.at(leaf.args[0])
    choose = node("binomial", top, k)
    if low != ZERO or choose not in surface(body):
        return None
    rising, falling = [], []
    for factor, sign in written_factors(body):
        base, exponent = (node("e"), factor.args[0]) if factor.op == "exp" else factor.args[:2] or (k, k)
        line = calculus.coefficients(exponent, 1) if factor.op in ("exp", "pow") and k not in base.free else None
        if line is not None and line[1] != ZERO:
            slope = calculus.tidy(number(sign) * line[1])
            if slope == number(-1) and line[0] != ZERO and sign > 0:
                falling.append(base)
            else:
                rising.append(expand(base if slope == ONE else base**slope))
    x, y = (expand(combined("mul", bases)) for bases in (rising, falling))
    plain = expand(choose * x**k * y ** (top - k))
    weights = calculus.coefficients(body / plain, 2)
    if weights is None:
        return None
    return _binomial_moments(binder, body, plain, weights, {"x": x, "y": y, "n": top})


def _binomial_moments(
    binder: Binder, body: Term, plain: Term, weights: list[Term], values: dict[str, Term]
) -> Proof | None:
    k, context = binder.point, binder.outer
    constants = [weights[0], differences(binder).tidy(weights[1] + weights[2]), weights[2]]
    parts = [plain, expand(k * plain), expand(k * (k - 1) * plain)]
    wanted = [row for row in zip(constants, parts, _BINOMIAL_MOMENTS, strict=True) if row[0] != ZERO]
    known = [found for _, _, name in wanted if (found := context.use(name, ROUTINE, **values))]
    if len(known) < len(wanted):
        questions(context).append(expand(values["n"] >= (2 if weights[2] != ZERO else 1)))
        return None
    spread = distribute(binder, body, [(constant, part) for constant, part, _ in wanted])
    return spread and chained("eq", spread, congruence(value_of(spread), *known))


def sum_value(context: Context, leaf: Term, level: int) -> Proof | None:
    if (short := written_out(context, leaf, level, most=8)) is not None:
        return short
    explicit = is_explicit(leaf)
    # With vectors it is tried early, since their own methods would multiply a telescoping sum out.
    is_due = level >= SEARCH or any(part.sort.is_vector for part in leaf.subterms())
    if not explicit and not (is_due and is_explicit(leaf, sequences=True)):
        return None
    binder = typical(context, leaf)
    body = binder.at(leaf.args[0])
    if inner := values_in(binder.context, body, level):
        return with_body(binder, leaf, inner, level)
    if not binder.context.prove(node("finite", body), ROUTINE):
        return None
    proof = _binomial(binder, leaf) or _telescoped(binder, leaf, level) or written_out(context, leaf, level)
    if proof is not None:
        return simplified(context, proof)
    spread = linearise(context, leaf) if explicit else None
    worked = spread and worked_out(context, spread, level)
    return None if worked is spread else worked


def product_value(context: Context, leaf: Term, level: int) -> Proof | None:
    if not is_fold(leaf) or (short := written_out(context, leaf, level, most=8)) is not None:
        return short if is_fold(leaf) else None
    if not is_explicit(leaf, sequences=level >= SEARCH):
        return None
    binder = typical(context, leaf)
    body = binder.at(leaf.args[0])
    if binder.point not in body.free:
        questions(context).append(expand(leaf.args[1] <= leaf.args[2]))
        return context.use(Cite.product_constant, ROUTINE, c=body, m=leaf.args[1], n=leaf.args[2])
    logs = context.use(Cite.product_logarithms, ROUTINE, **names_of(leaf))
    worked = logs and worked_out(context, logs, level)
    if worked is not None and not any(map(is_fold, surface(value_of(worked)))):
        return simplified(context, worked)
    return written_out(context, leaf, level)
