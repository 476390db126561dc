"""Writes a number or a matrix as a linear form, with fixed coefficients, in the shortest products that vary."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import Word, word_term
from ...language.binding import replace
from ...language.definitions import expand
from ...language.sorts import REAL, UNIT
from ...language.terms import ONE, ZERO, Term, node, variable, zero_of
from ..binders.linearity import product_of
from ..core.binders import Binder
from ..core.building import combined
from ..linear.sight import word_of

Test = Callable[[Term], object]
Option = tuple[Term, Callable[[Term], Term]]  # a product that varies, and the linear map that restores the rest


class Splitter:
    """`is_usable` chooses among the products that could stand for one summand. Failing all, it is `doubtful`."""

    def __init__(self, binder: Binder, is_fixed: Test, is_usable: Test, *, affine: bool = True) -> None:
        self.context, self.is_fixed, self.is_usable, self.affine = binder.context, is_fixed, is_usable, affine
        # Normal forms order their factors by name, and one mean must be spelt alike at every point.
        self._point, self._standard = binder.point, variable("point#", binder.point.sort)
        self.holes: dict[Term, Term] = {}  # by the product that each stands for
        self.doubtful: list[Term] = []
        self._flipped = self.context.normal_form.matrices.flipped

    def form(self, body: Term) -> Term:
        normal = self.context.normal_form
        words = normal.matrices(body) if body.sort.is_matrix else {(): normal(body)}
        summands = []
        for word, coefficient in words.items():
            groups: dict[poly.Monomial, poly.Poly] = {}
            for monomial, size in poly.divide_out(coefficient).items():
                varying = tuple(power for power in monomial if not self.is_fixed(product_of((power,))))
                groups.setdefault(varying, {})[tuple(power for power in monomial if power not in varying)] = size
            for varying, constant in groups.items():
                factor, summand = expand(poly.to_term(constant)), self._summand(body, word, varying)
                summands.append(summand if factor == ONE else factor if summand == ONE else factor * summand)
        nought = zero_of(body.sort) if body.sort.is_matrix else ZERO
        if not summands:
            return nought if self.affine else expand(self._hole(ONE) * nought)
        return expand(combined("add", summands))

    def _hole(self, core: Term) -> Term:
        if core not in self.holes:
            self.holes[core] = self.context.fresh("h", core.sort if core.sort.is_matrix else REAL)
        return self.holes[core]

    def _summand(self, body: Term, word: Word, varying: poly.Monomial) -> Term:
        if body.sort.is_matrix and len(self._prefix(word)) == len(word):
            number, fixed = self._summand(ONE, (), varying), word_term(word, body.sort)
            return fixed if number == ONE else number * fixed
        if not word and not varying:
            return ONE if self.affine else self._hole(ONE)
        for core, restored in ((self._spelt(core), way) for core, way in self._options(word, varying)):
            if self.is_usable(core):
                return restored(self._hole(core))
        self.doubtful += [] if core in self.holes else [core]
        return restored(self._hole(core))

    def _spelt(self, core: Term) -> Term:
        tidy = self.context.search.plain.normal_form.tidy(replace(expand(core), {self._point: self._standard}))
        return expand(replace(tidy, {self._standard: self._point}))

    def _prefix(self, word: Word) -> Word:
        return tuple(takewhile(lambda factor: self.is_fixed(word_term((factor,))), word))

    def _options(self, word: Word, varying: poly.Monomial) -> Iterator[Option]:
        atom = varying[0][0] if not word and len(varying) == 1 and varying[0][1] == 1 else ONE
        if atom.op == "entry" and all(map(self.is_fixed, atom.args[1:])):
            yield atom.args[0], lambda hole: node("entry", hole, *atom.args[1:])
        elif cycle := word_of(self.context, atom):
            yield from self._around(cycle)
        else:
            yield from self._between(word, varying)
        scalar = product_of(varying)
        yield (scalar if not word else scalar * word_term(word) if varying else word_term(word)), lambda hole: hole

    def _around(self, cycle: Word) -> Iterator[Option]:
        """An inner product or a trace is turned until its longest fixed stretch comes first."""
        turns = (way[k:] + way[:k] for way in (cycle, self._flipped(cycle) or ()) for k in range(len(way)))
        word = max(turns, key=lambda each: (len(self._prefix(each)), each[0].base.sort.rows == UNIT))
        fixed = self._prefix(word)
        core, turned = self._upright(word[len(fixed) :]) if fixed or word[0].base.sort.rows != UNIT else (ONE, None)

        def restored(hole: Term) -> Term:
            assert turned is not None
            product = word_term(fixed) * turned(hole) if fixed else turned(hole)
            return product if product.sort.is_numeric else node("trace", product)

        if turned is not None and core.sort.is_matrix:
            yield core, restored

    def _opened(self, powers: dict[Term, poly.Exponent]) -> Word:
        """Takes one inner product with a fixed end from the powers, with that end first."""
        for atom, exponent in powers.items():
            word = word_of(self.context, atom) if atom.op == "matmul" and exponent >= 1 and exponent % 1 == 0 else ()
            for way in (word, self._flipped(word) or ()):
                if self._prefix(way):
                    powers[atom] -= 1
                    return way
        return ()

    def _between(self, word: Word, varying: poly.Monomial) -> Iterator[Option]:
        """Inner products join the word at its varying ends, so that (a.X)(b.X) is a form in the outer product."""
        powers = dict(varying)
        if not word or (word[0].base.sort.rows == UNIT and not self._prefix(word)):
            word = self._opened(powers) + word
        if word and word[-1].base.sort.columns == UNIT and not self._prefix(word[::-1]):
            word += self._flipped(self._opened(powers)) or ()
        left, right = self._prefix(word), self._prefix(word[::-1])[::-1]
        if not word:
            return
        core, turned = self._upright(word[len(left) : len(word) - len(right)])
        rest = tuple((atom, exponent) for atom, exponent in powers.items() if exponent)

        def restored(hole: Term) -> Term:
            inside = turned(hole) * word_term(right) if right else turned(hole)
            return word_term(left) * inside if left else inside

        yield (product_of(rest) * core if rest else core), restored

    def _upright(self, word: Word) -> Option:
        """One of a product and its transpose stands for both."""

        def rank(each: Word) -> tuple[bool, int, int]:
            transposes = sum(factor.base.op == "transpose" for factor in each)
            return (
                each[0].base.sort.rows == UNIT,
                transposes,
                replace(word_term(each), {self._point: self._standard}).key,
            )

        other = self._flipped(word)
        if other is not None and rank(other) < rank(word):
            return word_term(other), lambda hole: node("transpose", hole)
        return word_term(word), lambda hole: hole
