"""Signs, infinities and definedness, by recursion on a term."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any

from ...language.definitions import expand
from ...language.operators import FUNCTIONS
from ...language.signatures import COMPARISONS
from ...language.sorts import VALUE
from ...language.terms import Term, conjuncts, node
from ..membership import TOTAL_ON_MATRICES, is_square, membership, plainly_finite, plainly_integer
from ..proofs import rule
from ..regularity import PARTIAL_ON_MATRICES, domain

# A set of these classes is a bit mask. The first five are in increasing order.
MINUS_INFINITY, NEGATIVE, NOUGHT, POSITIVE, PLUS_INFINITY, UNDEFINED = CLASSES = (1, 2, 4, 8, 16, 32)
FINITE = NEGATIVE | NOUGHT | POSITIVE
INFINITE = MINUS_INFINITY | PLUS_INFINITY
DEFINED = FINITE | INFINITE
ANYTHING = DEFINED | UNDEFINED
_MIRROR = dict(zip(CLASSES[:5], CLASSES[4::-1], strict=True))

Reasons = frozenset[Term]
_NONE: Reasons = frozenset()


def _add(a: int, b: int) -> int:
    if (a | b) & INFINITE:
        return UNDEFINED if a | b == INFINITE else (a | b) & INFINITE
    return FINITE if a | b == NEGATIVE | POSITIVE else (a | b) & ~NOUGHT or NOUGHT


def _mul(a: int, b: int) -> int:
    if NOUGHT in (a, b):
        return NOUGHT
    size = PLUS_INFINITY if (a | b) & INFINITE else POSITIVE
    return size if (a > NOUGHT) == (b > NOUGHT) else _MIRROR[size]


def _div(a: int, b: int) -> int:
    if b == NOUGHT or (a & INFINITE and b & INFINITE):
        return UNDEFINED
    return NOUGHT if b & INFINITE else _mul(a, b)


def _pow(base: int, exponent: int) -> int:
    if exponent & INFINITE:
        return ANYTHING  # the base may be e
    if base == MINUS_INFINITY:
        return UNDEFINED
    if exponent == NOUGHT or base == POSITIVE:
        return POSITIVE
    if base == NEGATIVE:
        return POSITIVE | NEGATIVE | UNDEFINED
    return base if exponent == POSITIVE else UNDEFINED if base == NOUGHT else NOUGHT


_TABLES: dict[str, Callable[..., int]] = {
    "add": _add,
    "mul": _mul,
    "div": _div,
    "pow": _pow,
    "neg": _MIRROR.__getitem__,
    "abs": lambda a: max(a, _MIRROR[a]),
    "min": min,
    "max": max,
    "exp": lambda a: {MINUS_INFINITY: NOUGHT, PLUS_INFINITY: a}.get(a, POSITIVE),
    "log": lambda a: {POSITIVE: FINITE, PLUS_INFINITY: a}.get(a, UNDEFINED),
}


def _members(mask: int) -> list[int]:
    return [member for member in CLASSES if member & mask]


@cache
def _image(op: str, masks: tuple[int, ...]) -> int:
    image = 0
    for classes in product(*map(_members, masks)):
        image |= UNDEFINED if UNDEFINED in classes else _TABLES[op](*classes)
    return image


def _outcomes(op: str, a: int, b: int) -> set[bool]:
    """The truth values that a comparison can take on two classes."""
    if UNDEFINED in (a, b):
        return {op == "same" and a == b}
    if a == b and a in (NEGATIVE, POSITIVE):
        return {True, False}
    return {{"le": a <= b, "lt": a < b, "ne": a != b}.get(op, a == b)}


@cache
def _compatible(op: str, truth: bool, left: int, right: int) -> tuple[int, int]:
    pairs = [(a, b) for a, b in product(_members(left), _members(right)) if truth in _outcomes(op, a, b)]
    return sum({a for a, _ in pairs}), sum({b for _, b in pairs})


def _is_numeric_comparison(fact: Term) -> bool:
    return fact.op in ("eq", "ne", "le", "lt", "same") and fact.args[0].sort.is_numeric


@lru_cache(maxsize=1 << 14)
def _matrices_in(term: Term) -> frozenset[Term]:
    """Those without which a term is undefined."""
    own = frozenset([term] if term.sort.is_matrix and not plainly_finite(term) else [])
    is_strict = term.op in (*COMPARISONS, "finite", *_TABLES, *TOTAL_ON_MATRICES, *PARTIAL_ON_MATRICES)
    return own.union(*map(_matrices_in, term.args)) if is_strict else own


class Signs:
    """Which classes each term can lie in, given some facts, and which of the facts show it."""

    def __init__(self, parent: Signs | None = None) -> None:
        self.facts: dict[Term, Term] = dict(parent.facts) if parent else {}
        self.limits: dict[Term, tuple[int, Reasons]] = dict(parent.limits) if parent else {}
        self.contradiction: Reasons | None = parent.contradiction if parent else None
        self._found: dict[Term, tuple[int, Reasons]] = {}

    def learn(self, fact: Term) -> None:
        for part in conjuncts(fact):
            self.facts.setdefault(part, fact)
            self._found.clear()
            for matrix in _matrices_in(part) if part.op in (*COMPARISONS, "finite") else ():
                self.facts.setdefault(node("finite", matrix), fact)
            truth = part.op != "not"
            atom = part if truth else part.args[0]
            if atom.op in ("finite", "defined", "integer") and atom.args[0].sort.is_numeric:
                mask = DEFINED if atom.op == "defined" else FINITE
                if truth or atom.op != "integer":
                    self._limit(atom.args[0], mask if truth else ANYTHING & ~mask, frozenset([fact]))
            elif _is_numeric_comparison(atom):
                (left, why_left), (right, why_right) = map(self.of, atom.args)
                for side, mask in zip(atom.args, _compatible(atom.op, truth, left, right), strict=True):
                    self._limit(side, mask, why_left | why_right | {fact})

    def _limit(self, term: Term, mask: int, reasons: Reasons) -> None:
        before, why = self.of(term)
        if before & mask != before or not before:
            self.limits[term] = before & mask, reasons | why
            self._found.clear()
            if not before & mask and self.contradiction is None:
                self.contradiction = reasons | why

    def of(self, term: Term) -> tuple[int, Reasons]:
        if term not in self._found:
            mask, reasons = self._by_form(term)
            limit, why = self.limits.get(term, (ANYTHING, _NONE))
            if mask & limit != mask:
                mask, reasons = mask & limit, why if mask & limit == limit else reasons | why
            self._found[term] = mask, reasons
        return self._found[term]

    def _by_form(self, term: Term) -> tuple[int, Reasons]:
        op, args = term.op, term.args
        if op == "num":
            return POSITIVE if term.data > 0 else NEGATIVE if term.data < 0 else NOUGHT, _NONE
        if op in ("pi", "e", "oo"):
            return PLUS_INFINITY if op == "oo" else POSITIVE, _NONE
        if op in _TABLES:
            found = [self.of(arg) for arg in args]
            masks = tuple(mask for mask, _ in found)
            mask, reasons = _image(op, masks), _NONE.union(*(why for _, why in found))
            if op == "pow" and not (masks[0] | masks[1]) & ~FINITE and masks[0] & NEGATIVE:
                return self._power_of_negative(term, masks, mask, reasons)
            return mask, reasons
        if op == "ite":
            decided = self.proves(node("finite", args[0]))
            (then, why_then), (otherwise, why_otherwise) = self.of(args[1]), self.of(args[2])
            return (ANYTHING, _NONE) if decided is None else (then | otherwise, decided | why_then | why_otherwise)
        conditions = self._finite_when(term)
        why = None if conditions is None else self._proves_all(conditions)
        if why is None:
            return ANYTHING, _NONE
        if op in ("indicator", "density", "norm") or is_square(term):
            return NOUGHT | POSITIVE, why
        return POSITIVE if op == "dimension" or (op in FUNCTIONS and FUNCTIONS[op].positive) else FINITE, why

    def _power_of_negative(self, term: Term, masks: tuple[int, ...], mask: int, why: Reasons) -> tuple[int, Reasons]:
        exponent = term.args[1]
        whole = self.proves(node("integer", exponent))
        if whole is None:
            return mask, why
        negative = POSITIVE | NEGATIVE if exponent.op != "num" else NEGATIVE if exponent.data % 2 else POSITIVE
        return negative | _image("pow", (masks[0] & ~NEGATIVE, masks[1])), why | whole

    @staticmethod
    def _finite_when(term: Term) -> list[Term] | None:
        if plainly_finite(term):
            return []
        if term.op in FUNCTIONS:
            return [*(node("finite", arg) for arg in term.args), *map(expand, FUNCTIONS[term.op].domain(*term.args))]
        if term.op in ("indicator", "density", "tuple", "product_law", "proj", "ite", "and", "or", "not"):
            return [node("finite", arg) for arg in term.args]
        if term.op in (*TOTAL_ON_MATRICES, *PARTIAL_ON_MATRICES):
            return [*(node("finite", arg) for arg in term.args), *domain(term)]
        if term.op in COMPARISONS:
            return [node("defined" if arg.sort.is_numeric else "finite", arg) for arg in term.args]
        if term.op == "app" and term.sort != VALUE:
            argument = membership(term.args[1], term.args[0].sort.domain)
            return [node("finite", term.args[0]), *([] if argument is None else [argument])]
        return None

    def _proves_all(self, claims: Iterable[Term]) -> Reasons | None:
        reasons = _NONE
        for claim in claims:
            if (why := self.proves(claim)) is None:
                return None
            reasons |= why
        return reasons

    def proves(self, claim: Term) -> Reasons | None:
        """The facts from which `claim` follows, or None."""
        op, args = claim.op, claim.args
        if op == "true" or (op == "integer" and plainly_integer(args[0])):
            return _NONE
        if claim in self.facts:
            return frozenset([self.facts[claim]])
        if self.contradiction is not None:
            return self.contradiction
        if op == "and":
            return self._proves_all(args)
        if op == "or":
            return next((why for why in map(self.proves, args) if why is not None), None)
        if op == "integer" and args[0].op in ("add", "mul", "neg", "abs", "min", "max"):
            return self._proves_all(node("integer", arg) for arg in args[0].args)
        if op == "integer" and args[0].op in ("floor", "ceil", "indicator"):
            return self.proves(node("finite", args[0]))
        if op == "finite" and not args[0].sort.is_numeric:
            conditions = self._finite_when(args[0])
            return None if conditions is None else self._proves_all(conditions)
        truth = op != "not"
        atom = claim if truth else args[0]
        if atom.op in ("finite", "defined") and atom.args[0].sort.is_numeric:
            mask, why = self.of(atom.args[0])
            wanted = FINITE if atom.op == "finite" else DEFINED
            return None if mask & (~wanted if truth else wanted) else why
        if _is_numeric_comparison(atom):
            (left, why_left), (right, why_right) = map(self.of, atom.args)
            return None if any(_compatible(atom.op, not truth, left, right)) else why_left | why_right
        return None


def signs_from(facts: Sequence[Term], goal: Term) -> Reasons | None:
    """Facts feed each other, so they are read again until nothing changes."""
    signs = Signs()
    while True:
        before = {term: mask for term, (mask, _) in signs.limits.items()}
        for fact in facts:
            signs.learn(fact)
        why = signs.proves(goal)
        if why is not None or before == {term: mask for term, (mask, _) in signs.limits.items()}:
            return why


@rule("sign")
def _sign(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    return signs_from(premises, conclusion) is not None
