"""Derivatives and continuity, one operator at a time, from the records of the functions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...language.binding import bind, fresh, open_binder, substitute
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.operators import FUNCTIONS
from ...language.sorts import REAL
from ...language.terms import FALSE, ONE, TWO, ZERO, Term, apply, conjunction, node, number, zero_of
from ..membership import plainly_finite, plainly_integer
from ..proofs import rule
from ..regularity import ARITHMETIC, domain
from .logic import follows


def _plus(a: Term, b: Term) -> Term:
    return b if a == ZERO else a if b == ZERO else a + b


def _times(a: Term, b: Term) -> Term:
    return ZERO if ZERO in (a, b) else b if a == ONE else a if b == ONE else a * b


def _finite(term: Term) -> list[Term]:
    return [] if plainly_finite(term) else [node("finite", term)]


def _moving(slope: Term) -> frozenset[Term]:
    """The names of a derivative, apart from those in a product with zero."""
    is_nil = slope.op in ("matmul", "scale") and any(arg.op == "zero" or arg == ZERO for arg in slope.args)
    if is_nil or slope.op not in ("matrix_add", "matmul", "scale", "transpose"):
        return frozenset() if is_nil else slope.free
    return frozenset().union(*map(_moving, slope.args))


class _Differentiator:
    """Where `conditions` hold, each term met so far is finite near `x` and has the derivative that was returned."""

    def __init__(self, x: Term, termwise: bool = False) -> None:
        self.x, self.termwise = x, termwise  # otherwise a sum is an unknown function
        self.conditions: list[Term] = []
        self.met_unknown = False  # if not, the conditions hold near every point at which they hold
        self._done: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        if term not in self._done:
            self._done[term] = self._derivative(term)
        return self._done[term]

    def _derivative(self, term: Term) -> Term:
        op, args = term.op, term.args
        if self.x not in term.free:
            self.conditions += _finite(term)
            return zero_of(term.sort) if term.sort.is_matrix else ZERO
        if term == self.x:
            return ONE
        if (found := self._of_matrices(term)) is not None:
            return found
        if term.sort.is_matrix:
            self.conditions.append(FALSE)
            return term
        if op == "sum" and self.termwise and all(plainly_integer(end) and self.x not in end.free for end in args[1:]):
            return self._termwise(term)
        if op in ARITHMETIC:
            return self._arithmetic(term, *map(self, args))
        if op in ("abs", "min", "max", "floor", "ceil"):
            return self._piecewise(term, *map(self, args))
        record = FUNCTIONS.get(op)
        if record is not None and (record.derivative or record.definition):
            slopes = [self(arg) for arg in args]
            self.conditions += [node("lt", *c.args) if c.op == "le" else c for c in domain(term)]
            if record.derivative:
                return _times(expand(record.derivative(args[0])), slopes[0])
            return self(expand(record.definition(*args)))  # type: ignore[misc]
        if op == "diff" and self.x not in args[0].free:
            return self._second(term)
        if op == "app" and self.x not in args[0].free and args[0].sort.domain == REAL:
            return _times(self._unknown(args[0](self.x), args[1]), self(args[1]))
        return self._unknown(term, self.x)

    def _of_matrices(self, term: Term) -> Term | None:
        op, args = term.op, term.args
        a, b = args[0], args[-1]
        if op == "pow" and a.op == "norm" and b == TWO:
            return 2 * inner(a.args[0], self(a.args[0]))
        if op in ("matrix_add", "transpose", "trace"):
            return term.with_args(map(self, args))
        if op in ("matmul", "scale"):
            return term.with_args((self(a), b)) + term.with_args((a, self(b)))
        if op == "entry" and all(plainly_integer(index) and self.x not in index.free for index in args[1:]):
            return term.with_args((self(a), *args[1:]))
        if op in ("norm", "det") or (op == "matrix_power" and b == number(-1)):
            da = self(a)
            self.conditions.append(term > 0 if op == "norm" else expand(node("invertible", a)))
            if op == "norm":
                return inner(a, da) / term
            return term * node("trace", node("inverse", a) * da) if op == "det" else -(term * da * term)
        if (
            op in ("app", "grad")
            and self.x not in a.free
            and b.sort.is_vector
            and (op == "grad" or term.sort.is_numeric)
        ):
            # These are derivatives along lines only, so the point must move on one.
            slope, direction = node("grad" if op == "app" else "hessian", a, b), self(b)
            self.met_unknown = True
            self.conditions.append(node("finite", slope) if self.x not in _moving(direction) else FALSE)
            return inner(slope, direction) if op == "app" else slope * direction
        return None

    def _termwise(self, total: Term) -> Term:
        index, body = open_binder(total.args[0], total.free)
        each = _Differentiator(self.x, termwise=True)
        slope, (low, high) = each(body), total.args[1:]
        self.met_unknown |= each.met_unknown
        needs = node("implies", (low <= index) & (index <= high), conjunction(each.conditions))
        self.conditions += [node("forall", bind(index, needs))] if each.conditions else []
        return total.with_args((bind(index, slope), low, high))

    def _unknown(self, body: Term, at: Term) -> Term:
        self.met_unknown = True
        slope = node("diff", bind(self.x, body), at)
        self.conditions.append(node("finite", slope))
        return slope

    def _second(self, term: Term) -> Term:
        y, body = open_binder(term.args[0], term.free)
        first = _Differentiator(y, self.termwise)
        slope = first(body)
        if first.met_unknown:
            return self._unknown(term, self.x)
        self(term.args[1])
        self.conditions += [substitute(condition, {y: term.args[1]}) for condition in first.conditions]
        return self(expand(substitute(slope, {y: term.args[1]})))

    def _arithmetic(self, term: Term, da: Term, db: Term = ZERO) -> Term:
        op, a, b = term.op, term.args[0], term.args[-1]
        if op == "neg":
            return ZERO if da == ZERO else -da
        if op == "add":
            return _plus(da, db)
        if op == "mul":
            return _plus(_times(da, b), _times(a, db))
        if op == "div":
            self.conditions.append(node("ne", b, 0))
            return _plus(ZERO if da == ZERO else da / b, ZERO if db == ZERO else -(_times(a, db) / b**2))
        if self.x in b.free:
            self.conditions.append(a > 0)
            return _times(term, _plus(_times(db, node("log", a)), ZERO if da == ZERO else _times(b, da) / a))
        if b.op != "num":
            self.conditions.append((a > 0) | (node("integer", b) & ((b >= 1) | node("ne", a, 0))))
            return _times(b * a ** (b - 1), da)
        if b.data.denominator > 1 or b.data < 0:
            self.conditions.append(a > 0 if b.data.denominator > 1 else node("ne", a, 0))
        return _times(_times(b, a if b.data == 2 else a ** number(b.data - 1)), da)

    def _piecewise(self, term: Term, da: Term, db: Term = ZERO) -> Term:
        op, a = term.op, term.args[0]
        if op in ("floor", "ceil"):
            self.conditions.append(~node("integer", a))
            return ZERO
        if op == "abs":
            self.conditions.append(node("ne", a, 0))
            return _times(a / term, da)
        b = term.args[1]
        self.conditions.append(node("ne", a, b))
        return node("ite", a < b if op == "min" else b < a, da, db)


@lru_cache(maxsize=4096)
def derivative_at(function: Term, point: Term, termwise: bool = False) -> tuple[Term, tuple[Term, ...]]:
    """The value of `diff(function, point)`, and the conditions for it, innermost first."""
    x, body = open_binder(function, point.free)
    differentiate = _Differentiator(x, termwise)
    value = differentiate(expand(body))
    value, *conditions = (expand(substitute(part, {x: point})) for part in (value, *differentiate.conditions))
    return value, tuple(dict.fromkeys([*_finite(point), *conditions]))


@rule("derivative")
def _derivative(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    if conclusion.op != "eq" or conclusion.args[0].op != "diff":
        return False
    value, conditions = derivative_at(*conclusion.args[0].args, data == ("termwise",))
    return conclusion.args[1] == value and all(follows(condition, premises) for condition in conditions)


def _continuous_at(term: Term, x: Term, low: Term, high: Term) -> list[Term]:
    """Conditions for `term` to be finite at `x`, and continuous there among the points that also meet them."""
    op, args = term.op, term.args
    if x not in term.free or term == x:
        return _finite(term)
    if op not in ARITHMETIC and op not in FUNCTIONS:
        function = bind(x, term)
        return [node("continuous", function, low, high) | node("finite", node("diff", function, x))]
    parts = [condition for arg in args for condition in _continuous_at(arg, x, low, high)]
    if op == "pow" and x in args[1].free:
        return [*parts, (args[0] > 0) | ((args[0] >= 0) & (args[1] > 0))]
    if op in ("floor", "ceil"):
        return [*parts, ~node("integer", args[0])]
    return [*parts, *domain(term)] if op in ARITHMETIC or FUNCTIONS[op].continuous else [node("false")]


def continuity_conditions(claim: Term) -> list[Term]:
    """What gives `continuous(f, a, b)`."""
    function, low, high = claim.args
    x = fresh("t", REAL, claim.free)
    pointwise = dict.fromkeys(map(expand, _continuous_at(expand(apply(function, x)), x, low, high)))
    everywhere = node("forall", bind(x, node("implies", (low <= x) & (x <= high), conjunction(pointwise))))
    return [node("defined", low), node("defined", high), *([everywhere] if pointwise else [])]


@rule("continuity")
def _continuity(conclusion: Term, premises: Sequence[Term], data: tuple[Any, ...]) -> bool:
    return conclusion.op == "continuous" and all(follows(c, premises) for c in continuity_conditions(conclusion))
