"""A normal form for vectors and matrices: sums of products that do not commute, with scalar coefficients.

As in `normal_form.py`, the form equals the term wherever the term and all its parts are finite. A row times a column
leaves its product as a scalar atom, so arithmetic sees inner products, traces and determinants as unknown numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, Protocol

from ...language.linear.definitions import inner
from ...language.sorts import UNIT, Sort
from ...language.terms import ONE, ZERO, Term, dimension_token, node, number, size_of, zero_of
from ..membership import plainly_integer
from . import polynomials as p
from .polynomials import Poly

NUMBERS_OF_MATRICES = ("matmul", "trace", "det", "norm", "entry", "lambda_max")
AT_A_POINT = ("grad", "hessian", "projection")  # the last argument is put in normal form
_MAX_DEPTH, _MAX_PRODUCTS = 40, 2000
_MINUS_ONE = number(-1)


class Factor(NamedTuple):
    """An atom or its transpose, to any power; or a sum of products, to a power that is no natural number."""

    base: Term
    exponent: Term = ONE


Word = tuple[Factor, ...]  # empty for the identity
Form = dict[Word, Poly]
Rewrite = tuple[int, int, Form]  # a stretch of a word, and what it equals


class Scalars(Protocol):
    def __call__(self, term: Term) -> Poly: ...
    def knows(self, question: Term) -> bool: ...
    def tidy(self, term: Term) -> Term: ...


def _one(*word: Factor) -> Form:
    return {word: p.constant(1)}


def add(*forms: Form) -> Form:
    total: Form = {}
    for form in forms:
        for word, coefficient in form.items():
            total[word] = p.add(total.get(word, {}), coefficient)
    return {word: coefficient for word, coefficient in total.items() if coefficient}


def scale(form: Form, factor: Poly) -> Form:
    return add({word: p.multiply(coefficient, factor) for word, coefficient in form.items()})


def _rank(word: Word) -> tuple[int, list[tuple[int, int]]]:
    return len(word), [(base.key, exponent.key) for base, exponent in word]


def _is_natural(exponent: Term) -> bool:
    return exponent.op == "num" and exponent.data.denominator == 1 and exponent.data >= 0


def word_term(word: Word, sort: Sort | None = None) -> Term:
    """`sort` is needed for the identity alone."""
    factors = [base if exponent == ONE else Term("matrix_power", (base, exponent)) for base, exponent in word]
    if not factors:
        assert sort is not None
        return node("identity", dimension_token(sort.rows))
    return reduce(lambda right, left: Term("matmul", (left, right)), reversed(factors))


def form_term(form: Form, sort: Sort) -> Term:
    summands = []
    for word in sorted(form, key=_rank):
        coefficient, product = p.to_term(p.divide_out(p.cancelled(form[word]))), word_term(word, sort)
        if coefficient != ZERO:
            summands.append(product if coefficient == ONE else Term("scale", (coefficient, product)))
    return reduce(lambda a, b: Term("matrix_add", (a, b)), summands) if summands else zero_of(sort)


class MatrixForm:
    def __init__(self, scalars: Scalars) -> None:
        self._scalars = scalars
        self._forms: dict[Term, Form] = {}
        self._depth = 0

    def __call__(self, term: Term) -> Form:
        if term not in self._forms:
            self._forms.setdefault(term, self._form(term))
        return self._forms[term]

    def tidy(self, term: Term) -> Term:
        return form_term(self(term), term.sort)

    def _form(self, term: Term) -> Form:
        op, args = term.op, term.args
        if op in ("identity", "zero"):
            return _one() if op == "identity" else {}
        if op == "matrix_add":
            return add(self(args[0]), self(args[1]))
        if op == "scale":
            return scale(self(args[1]), self._scalars(args[0]))
        if op == "matmul":
            return self.times(self(args[0]), self(args[1]))
        if op == "transpose":
            return self.transposed(self(args[0]))
        if op == "matrix_power":
            return self._power(self(args[0]), self._scalars.tidy(args[1]), term.sort)
        if op == "app":
            return _one(Factor(term.with_args(map(self._scalars.tidy, args))))
        return _one(Factor(term.with_args((args[0], self.tidy(args[1]))) if op in AT_A_POINT else term))

    def _power(self, form: Form, exponent: Term, sort: Sort) -> Form:
        if _is_natural(exponent):
            if exponent.data > 24:
                raise p.TooLarge
            return reduce(self.times, [form] * int(exponent.data), _one())
        if len(form) == 1:
            ((word, coefficient),) = form.items()
            is_whole = plainly_integer(exponent)
            if not word or (is_whole and len(word) == 1) or (exponent == _MINUS_ONE and _are_square(word)):
                # Each factor of an invertible product of square matrices is invertible.
                powers = [self._raised(base, self._scalars.tidy(own * exponent)) for base, own in reversed(word)]
                return scale(reduce(self.times, powers, _one()), self._scalars(p.to_term(coefficient) ** exponent))
            if len(word) == 1 and coefficient == p.constant(1) and word[0].exponent in (ONE, _MINUS_ONE):
                return self._raised(word[0].base, self._scalars.tidy(word[0].exponent * exponent))
        return _one(Factor(form_term(form, sort), exponent))

    def _raised(self, base: Term, exponent: Term) -> Form:
        return self._power(self(base), exponent, base.sort) if _is_natural(exponent) else _one(Factor(base, exponent))

    def times(self, left: Form, right: Form) -> Form:
        """A product that is a number is a multiple of the empty word."""
        if len(left) * len(right) > _MAX_PRODUCTS:
            raise p.TooLarge
        pairs = ((self._joined(u, v), p.multiply(a, b)) for u, a in left.items() for v, b in right.items())
        return add(*(scale(form, coefficient) for form, coefficient in pairs))

    def _joined(self, left: Word, right: Word) -> Form:
        if not left or not right:
            return _one(*left, *right)
        if self._depth > _MAX_DEPTH:
            raise p.TooLarge
        self._depth += 1
        try:
            whole = left + right
            if (found := self._merged(whole, len(left)) or self._divided(whole) or self._number_in(whole)) is None:
                return _one(*whole)
            start, end, middle = found
            return self.times(self.times(_one(*whole[:start]), middle), _one(*whole[end:]))
        finally:
            self._depth -= 1

    def _merged(self, whole: Word, at: int) -> Rewrite | None:
        """Two powers of one base. Plain factors stay apart, so that a part of their product can be matched."""
        first, second = whole[at - 1 : at + 1]
        if first.base != second.base or first.exponent == second.exponent == ONE:
            return None
        return at - 1, at + 1, self._raised(first.base, self._scalars.tidy(first.exponent + second.exponent))

    def _divided(self, whole: Word) -> Rewrite | None:
        """With M = c*lead + rest, lead * M^e is (M^(e+1) - rest * M^e) / c, and likewise on the right."""
        for k, (base, exponent) in enumerate(whole):
            form = self(base) if base.op in ("matrix_add", "matmul", "scale") else {}
            lead = max(form, key=lambda word: (bool(word) and _has_no_vector(word), _rank(word)), default=())
            before, after = whole[:k][-len(lead) :] == lead, whole[k + 1 :][: len(lead)] == lead
            if lead and (before or after) and (size := p.as_constant(form[lead])):
                rest, power = {word: c for word, c in form.items() if word != lead}, _one(whole[k])
                beside = self.times(rest, power) if before else self.times(power, rest)
                higher = self._raised(base, self._scalars.tidy(exponent + 1))
                middle = scale(add(higher, scale(beside, p.constant(-1))), p.constant(1 / size))
                return (k - len(lead), k + 1, middle) if before else (k, k + 1 + len(lead), middle)
        return None

    def _number_in(self, whole: Word) -> Rewrite | None:
        """The stretch from a row to a column."""
        row = next((k for k, factor in enumerate(whole) if factor.base.sort.rows == UNIT), len(whole))
        for k in range(row, len(whole)):
            if whole[k].base.sort.columns == UNIT:
                word = whole[row : k + 1]
                return row, k + 1, {(): self._least(filter(None, (word, self.flipped(word))), lambda a: a)}
        return None

    def _transpose_of(self, factor: Factor) -> Form:
        base, exponent = factor
        if exponent.op == "num" and exponent.data.denominator > 1:
            return _one(factor)  # a root is symmetric
        if base.op in ("matrix_add", "matmul", "scale", "matrix_power", "zero"):
            return self._power(self.transposed(self(base)), exponent, base.sort)
        if base.op == "transpose":
            return _one(Factor(base.args[0], exponent))
        flipped = node("transpose", base)
        is_symmetric = base.sort.is_square and self._scalars.knows(node("eq", flipped, base))
        return _one(factor if is_symmetric else Factor(flipped, exponent))

    def flipped(self, word: Word) -> Word | None:
        """The transpose, when that is one word as it stands."""
        flipped = [self._transpose_of(factor) for factor in reversed(word)]
        words = [word for form in flipped for word in form if form == _one(*word) and len(word) == 1]
        return tuple(factor for (factor,) in words) if len(words) == len(word) else None

    def transposed(self, form: Form) -> Form:
        words = ((reduce(self.times, map(self._transpose_of, reversed(word)), _one()), c) for word, c in form.items())
        return add(*(scale(flipped, coefficient) for flipped, coefficient in words))

    def _least(self, words: Iterable[Word], close: Callable[[Term], Term]) -> Poly:
        """One atom for words of equal value. A square is written as one, so that its sign is plain."""
        ordered = sorted(words, key=_rank)
        for word in ordered:
            half = word[len(word) // 2 :]
            if self.flipped(half) == word[: len(word) // 2]:
                return p.power_of(inner(word_term(half), word_term(half)))
        return p.power_of(close(word_term(ordered[0])))

    def _trace(self, form: Form, side: Sort) -> Poly:
        return p.add(*(p.multiply(coefficient, self._cycle(word, side)) for word, coefficient in form.items()))

    def _cycle(self, word: Word, side: Sort) -> Poly:
        """The trace of a word is that of each rotation, and of its transpose."""
        if not word:
            return p.constant(1) if side == UNIT else self._scalars(size_of(side))
        for k in range(1, len(word)):
            if (turned := self._joined(word[k:], word[:k])) != _one(*word[k:], *word[:k]):
                return self._trace(turned, word[k].base.sort.rows)
        both = filter(None, (word, self.flipped(word)))
        return self._least((each[k:] + each[:k] for each in both for k in range(len(each))), lambda a: node("trace", a))

    def _det(self, form: Form, sort: Sort) -> Poly:
        if len(form) == 1:
            ((word, coefficient),) = form.items()
            if _are_square(word) and (coefficient != p.constant(1) or len(word) != 1 or word[0].exponent != ONE):
                parts = (node("det", base) ** exponent for base, exponent in word)
                return self._scalars(reduce(Term.__mul__, parts, p.to_term(coefficient) ** size_of(sort.rows)))
        either = (form_term(each, sort) for each in (form, self.transposed(form)))
        return p.power_of(node("det", min(either, key=lambda term: term.key))) if form else {}

    def _norm(self, form: Form, sort: Sort) -> Poly:
        """A common factor of the coefficients comes out."""
        if not form:
            return {}
        common = form[max(form, key=_rank)]
        lead = p.leading(common)
        shares = {word: c.get(lead, Fraction(0)) / common[lead] for word, c in form.items()}
        if all(p.scale(common, shares[word]) == c for word, c in form.items()):
            form = {word: p.constant(share) for word, share in shares.items()}
        else:
            form, common = scale(form, p.constant(1 / common[lead])), p.constant(common[lead])
        return p.multiply(self._scalars(abs(p.to_term(common))), p.power_of(node("norm", form_term(form, sort))))

    def number(self, term: Term) -> Poly:
        """The value of a term in NUMBERS_OF_MATRICES."""
        op, first = term.op, term.args[0]
        form, sort = self(first), first.sort
        if op == "matmul":
            return self._trace(self.times(form, self(term.args[1])), UNIT)
        if op == "trace":
            return self._trace(form, sort.rows)
        if op == "entry":
            at = [self._scalars.tidy(index) for index in term.args[1:]]
            entries = ((p.power_of(node(op, word_term(word, sort), *at)), c) for word, c in form.items())
            return p.add(*(p.multiply(entry, coefficient) for entry, coefficient in entries))
        if op == "lambda_max":
            return p.power_of(node(op, form_term(form, sort)))
        return self._det(form, sort) if op == "det" else self._norm(form, sort)


def _are_square(word: Word) -> bool:
    return all(factor.base.sort.is_square for factor in word)


def _has_no_vector(word: Word) -> bool:
    return all(UNIT not in factor.base.sort.parts for factor in word)
