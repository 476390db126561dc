"""Applies the kernel's rules for limits, and keeps what is known of the variable near its target."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.limits import ENDS, Case, beside, cases, direction, signed
from ...kernel.rules.signs import MINUS_INFINITY, NEGATIVE, NOUGHT, PLUS_INFINITY, POSITIVE
from ...language.binding import bind
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import ZERO, Term, node
from ..binders.linearity import finite_parts
from ..core.arithmetic import arithmetic, by_arithmetic
from ..core.building import by_order, discharge, generalise, surface
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.definedness import settle_sign

_TIDY_BEYOND = 5  # the depth at which a value is worth simplifying
_SIGNS = {POSITIVE: 1, NEGATIVE: -1, NOUGHT: 0}
_INFINITIES = {1: PLUS_INFINITY, -1: MINUS_INFINITY}


def value_of(equation: Proof) -> Term:
    return equation.conclusion.args[1]


def tidy(context: Context, term: Term) -> Term:
    """Like `Context.tidy`, for a term that may be infinite."""
    if any(part.op == "oo" for part in surface(term)):
        return next((end for sign, end in ENDS.items() if context.sign(expand(term)) == _INFINITIES[sign]), term)
    return context.tidy(term)


def simplified(context: Context, equation: Proof) -> Proof:
    """The same equation, with its right side in normal form."""
    left, value = equation.conclusion.args
    short = tidy(context, value)
    same = None if short == value else context.by_sign(node("eq", value, short)) or identity(context, value, short)
    return equation if same is None else by_order(node("eq", left, short), equation, same)


def identity(context: Context, left: Term, right: Term) -> Proof | None:
    """That two finite terms are equal, by arithmetic alone."""
    claim = expand(node("eq", left, right))
    finite = context.prove_all((node("finite", side) for side in claim.args), ROUTINE)
    if finite is None:
        return None
    if claim.args[0] == claim.args[1]:
        return by_order(claim, *finite)
    return arithmetic(context, claim, finite_parts(context, claim), OBVIOUS) or by_arithmetic(context, claim, ROUTINE)


def chained(relation: str, *links: Proof | None) -> Proof | None:
    """From the left side of the first link to the right side of the last, when there is a proof of each."""
    shown = [link for link in links if link is not None]
    if len(shown) < len(links):
        return None
    return by_order(node(relation, shown[0].conclusion.args[0], value_of(shown[-1])), *shown)


def questions(context: Context) -> list[Term]:
    """Undecided conditions that stopped a computation. `parameter_cases` later splits on them."""
    return context.memo.setdefault("questions", [])


def decide_sign(context: Context, value: Term) -> int | None:
    """1, -1 or 0, with the comparison made known; otherwise the matter is recorded as a question."""
    if direction(value):
        return direction(value)
    if context.sign(value) not in _SIGNS:
        if not poly.together(context.normal_form(value))[0]:
            context.add(identity(context, value, ZERO), derived=True)
        elif settle_sign(context, value, ROUTINE) not in _SIGNS:
            context.prove(signed(value, 0), ROUTINE)
    mask = context.sign(value)
    if mask not in _SIGNS and value.free:
        case = signed(tidy(context, value), 1 if mask & POSITIVE else -1)
        questions(context).append(signed(value.args[0], 0) if value.op == "abs" else case)
    return _SIGNS.get(mask)


class Approach:
    """`context` knows what is assumed of `x` so far, all of which holds once `x` is near enough to the target."""

    def __init__(self, outer: Context, target: Term, side: str, name: str = "x") -> None:
        self.outer, self.target, self.side = outer, target, side
        self.x = outer.fresh(name, REAL)
        self._assumed: dict[Term, list[Proof]] = {beside(self.x, target, side): []}
        self.context = outer.assuming(*self._assumed)
        self._proper = self.proper(target)

    def proper(self, value: Term) -> list[Proof] | None:
        """What the kernel needs in order to take a term as the value of a limit."""
        return [] if direction(value) else self.outer.prove_all([node("finite", value)], ROUTINE)

    def function(self, body: Term) -> Term:
        return expand(bind(self.x, body))

    def limit_of(self, body: Term) -> Term:
        return node("limit", self.function(body), self.target, data=self.side)

    def infer(
        self, rule: str, body: Term, value: Term, limits: Sequence[Proof], *others: Proof, data: tuple[Term, ...] = ()
    ) -> Proof | None:
        premises = [*limits, *others]
        for needed in (self._proper, *(self.proper(value_of(limit)) for limit in limits)):
            if needed is None:
                return None
            premises += needed
        return Proof(rule, node("eq", self.limit_of(body), value), list(dict.fromkeys(premises)), data)

    def elementary(self, body: Term) -> Proof | None:
        """The limit of the variable or of a constant."""
        if body == self.x:
            return self.infer("limit", body, self.target, [])
        finite = self.outer.prove(node("finite", body), ROUTINE)
        return finite and self.infer("limit", body, body, [], finite)

    def assume(self, condition: Term, limit: Proof, *reasons: Proof) -> None:
        """Assumes near the target that a function is finite, or has the sign of its limit."""
        proper = self.proper(value_of(limit))
        if proper is not None and not self.context.by_sign(condition):
            self._assumed[condition] = [limit, *proper, *reasons]
            self.context = self.context.assuming(condition)

    def assume_sign(self, body: Term, limit: Proof) -> int | None:
        """The sign of a limit. A function has it too, near the point, unless it is 0."""
        value = value_of(limit)
        sign = decide_sign(self.outer, value)
        if sign and (reason := self.outer.by_sign(signed(value, sign))):
            self.assume(signed(body, sign), limit, reason)
        return sign

    def nearby(self, claim: Term, level: int = ROUTINE) -> list[Proof] | None:
        """The premises which show that a claim holds near the point."""
        self.context.learn_from(self.outer)
        claim = expand(claim)
        if claim.op == "eq" and claim not in self.context.known:
            proof = identity(self.context, *claim.args)
        else:
            proof = self.context.prove(claim, level)
        if proof is None:
            return None
        used = {step.conclusion for step in proof.nodes() if step.rule == "assume"}
        reasons = []
        for condition in (condition for condition in self._assumed if condition in used):
            proof = discharge(condition, proof)
            reasons += self._assumed[condition]
        return [generalise(self.x, proof), *reasons]

    def equal_to(self, body: Term, other: Term, limit: Proof | None) -> Proof | None:
        """The limit of `body`, from that of a function which it equals near the point."""
        if limit is None or expand(other) == body:
            return limit
        near = self.nearby(node("eq", body, other))
        return None if near is None else self.infer("squeeze", body, value_of(limit), [limit], *near)

    def compose(self, body: Term, limits: Sequence[Proof], sign_near: Callable[[Term], int | None]) -> Proof | None:
        """The limit of one operator, from those of its arguments."""
        values = [value_of(limit) for limit in limits]
        for case in cases(body, values, self.x):
            if (premises := self._conditions(case, sign_near)) is not None:
                proof = self.infer("limit", body, case.value, limits, *premises)
                return simplified(self.outer, proof) if proof and case.value.depth > _TIDY_BEYOND else proof
        return None

    def _conditions(self, case: Case, sign_near: Callable[[Term], int | None]) -> list[Proof] | None:
        premises = []
        for condition in case.conditions:
            subject = _compared_with_zero(condition)
            if subject is not None and not self.outer.by_sign(condition):
                decide_sign(self.outer, subject)
            proof = self.outer.prove(condition, ROUTINE) if subject is None else self.outer.by_sign(condition)
            if proof is None:
                return None
            premises.append(proof)
        for claim in case.nearby:
            subject = _compared_with_zero(claim.args[0] if claim.op == "or" else claim)
            if subject is not None and not self.context.by_sign(claim):
                sign_near(subject)
            elif claim.op in ("lt", "le") and not self.context.prove(claim, OBVIOUS):
                sign_near(expand(claim.args[1] - claim.args[0]))
            if self.context.by_sign(~claim) or (near := self.nearby(claim)) is None:
                return None
            premises += near
        return premises


def _compared_with_zero(claim: Term) -> Term | None:
    zeros = [side.op == "num" and side.data == 0 for side in claim.args]
    return claim.args[zeros[0]] if claim.op in ("lt", "le", "eq", "ne") and any(zeros) else None
