"""The laws of powers, exponentials and logarithms, as a normal form.

The form equals the term wherever the term and all its parts are finite, and means nothing elsewhere: `regularity` says
where that is. Signs that would simplify it are put as questions to `known`, which says yes only to what is proved.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import floor

import flint

from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.operators import FUNCTIONS
from ...language.terms import ONE, PI, ZERO, Term, node, number
from . import polynomials as p
from .enclosures import closed_floor, closed_sign
from .matrices import NUMBERS_OF_MATRICES, MatrixForm
from .polynomials import Base, Exponent, Poly


def _prime_powers(value: Fraction) -> dict[Term, Exponent]:
    """Of a positive rational. A large factor is left whole."""
    powers: dict[Term, Exponent] = {}
    for whole, sign in ((value.numerator, 1), (value.denominator, -1)):
        for prime in (2, 3, 5, 7):
            while whole % prime == 0:
                whole //= prime
                atom = Base(p.constant(prime))
                powers[atom] = powers.get(atom, 0) + sign
        for factor, times in flint.fmpz(whole).factor() if whole < 1 << 64 else [(whole, 1)]:
            powers[Base(p.constant(int(factor)))] = sign * times
    return powers


class NormalForm:
    def __init__(self, known: Callable[[Term], bool] = lambda _: False) -> None:
        self._known = known
        self.answers: dict[Term, bool] = {}
        self._forms: dict[Term, Poly] = {}
        self.matrices = MatrixForm(self)

    def knows(self, question: Term) -> bool:
        """The first answer stands, so that a replay with the same answers takes the same path."""
        question = expand(question)
        if question not in self.answers:
            self.answers.setdefault(question, _closed_truth(question) or self._known(question))
        return self.answers[question]

    def __call__(self, term: Term) -> Poly:
        if term not in self._forms:
            self._forms.setdefault(term, self._form(term))
        return self._forms[term]

    def tidy(self, term: Term) -> Term:
        """The normal form as a term; in a point of a space, its numbers are tidied."""
        if term.sort.is_numeric:
            return p.to_term(p.divide_out(self(term)))
        if term.sort.is_matrix:
            return self.matrices.tidy(term)
        return term.with_args(map(self.tidy, term.args)) if term.op in ("app", "tuple") else term

    def _form(self, term: Term) -> Poly:
        op, args = term.op, term.args
        if op == "num":
            return p.constant(term.data)
        if op == "e":
            return self._exp(p.constant(1))
        if op == "add":
            return p.add(self(args[0]), self(args[1]))
        if op == "neg":
            return p.scale(self(args[0]), -1)
        if op == "mul":
            return p.multiply(self(args[0]), self(args[1]))
        if op == "div":
            return p.multiply(self(args[0]), p.inverse(self(args[1])))
        if op == "pow":
            return self._pow(*args)
        if op == "exp":
            return self._exp(self(args[0]))
        if op == "log":
            return self._log(self(args[0]))
        if op == "abs":
            return self._magnitude_power(self(args[0]), Fraction(1))
        if op in NUMBERS_OF_MATRICES:
            return self.matrices.number(term)
        if op in FUNCTIONS and (definition := FUNCTIONS[op].definition):
            return self(expand(definition(*args)))
        if op in FUNCTIONS:
            return self._function(op, [self.tidy(arg) for arg in args])
        return p.power_of(term.with_args(map(self.tidy, args)) if op == "app" else term)

    def _magnitude(self, atom: Term) -> Term:
        """An atom equal to the absolute value of this one."""
        if atom.op in ("exp", "abs", "pi", "indicator", "density", "norm", "dimension") or self.knows(atom >= 0):
            return atom
        if self.knows(atom <= 0):
            return Base(p.scale(p.power_of(atom), -1))
        return node("abs", atom)

    def _magnitudes(self, poly: Poly) -> list[tuple[Term, Exponent]] | None:
        """Powers of non-negative atoms whose product is the absolute value; None for 0."""
        coefficient, powers = p.factorise(poly)
        if not coefficient:
            return None
        # A fractional exponent already shows that its atom is not negative.
        atoms = [(atom if power.denominator > 1 else self._magnitude(atom), power) for atom, power in powers.items()]
        return [*_prime_powers(abs(coefficient)).items(), *atoms]

    def _magnitude_power(self, poly: Poly, exponent: Fraction) -> Poly:
        magnitudes = self._magnitudes(poly)
        if magnitudes is None:
            return {}
        return reduce(p.multiply, (self._power(atom, power * exponent) for atom, power in magnitudes), p.constant(1))

    def _power(self, atom: Term, exponent: Exponent) -> Poly:
        if atom.op == "abs" and exponent % 2 == 0:
            return self._whole_power(self(atom.args[0]), int(exponent))
        if atom.op == "norm" and exponent % 2 == 0:
            return self._whole_power(self(inner(atom.args[0], atom.args[0])), int(exponent) // 2)
        return p.power_of(atom, exponent)

    @staticmethod
    def _whole_power(base: Poly, exponent: int) -> Poly:
        return p.whole_power(base if exponent >= 0 else p.inverse(base), abs(exponent))

    def _pow(self, base: Term, exponent: Term) -> Poly:
        form, power = self(base), p.divide_out(self(exponent))
        if (value := p.as_constant(power)) is not None:
            if value.denominator > 1:
                return self._magnitude_power(form, value)
            if len(form) == 1 and any(atom.op in ("abs", "norm") for atom in p.atoms(form)) and value % 2 == 0:
                return self._magnitude_power(form, value)
            try:
                return self._whole_power(form, int(value))
            except p.TooLarge:
                return p.power_of(self.tidy(base) ** number(value))
        if self.knows(base > 0):
            return self._exp(p.multiply(power, self._log(form)))
        whole = max(floor(power.get((), 0)), 0)
        rest = p.to_term(p.subtract(power, p.constant(whole)))
        if 0 < whole <= 8 and self.knows(rest >= 0):
            return p.multiply(p.power_of(self.tidy(base) ** rest), p.whole_power(form, whole))
        return p.power_of(self.tidy(base) ** p.to_term(power))

    def _exp(self, exponent: Poly) -> Poly:
        total = p.constant(1)
        for monomial, coefficient in p.divide_out(exponent).items():
            if len(monomial) == 1 and monomial[0][0].op == "log" and monomial[0][1] == 1:
                factor = self._magnitude_power(self(monomial[0][0].args[0]), coefficient)
            else:
                factor = p.power_of(node("exp", p.to_term({monomial: Fraction(1)})), coefficient)
            total = p.multiply(total, factor)
        return total

    def _log(self, argument: Poly) -> Poly:
        logs = [
            p.scale(self(atom.args[0]) if atom.op == "exp" else p.power_of(node("log", atom)), power)
            for atom, power in self._magnitudes(argument) or ()
        ]
        return p.add(*logs)

    def _function(self, op: str, args: list[Term]) -> Poly:
        record, first, form = FUNCTIONS[op], args[0], self(args[0])
        if all(arg.op == "num" for arg in args) and (value := record.exact(*(arg.data for arg in args))) is not None:
            return p.constant(value)
        if op in ("floor", "ceil") and not first.free:
            sign = 1 if op == "floor" else -1
            if (whole := closed_floor(number(sign) * first)) is not None:
                return p.constant(sign * whole)
        elif op in ("min", "max"):
            args.sort(key=lambda arg: arg.key)
            if args[0] == args[1]:
                return form
        elif op == "atan" and p.as_constant(form) in (1, -1):
            return p.scale(p.power_of(PI), form[()] / 4)
        elif op == "xlogx" and self.knows(first > 0):
            return p.multiply(form, self._log(form))
        elif record.successor and 1 <= form.get((), 0) <= 64 and self.knows((lower := self.tidy(first - ONE)) > 0):
            return self(expand(record.successor(node(op, lower), lower)))
        elif op in ("sin", "cos") and (quarters := 2 * form.get(((PI, 1),), Fraction(0))) and quarters.denominator == 1:
            turned = int(quarters) + (op == "cos")
            rest = p.to_term({monomial: c for monomial, c in form.items() if monomial != ((PI, 1),)})
            return p.scale(self._function("cos" if turned % 2 else "sin", [rest]), -1 if turned % 4 >= 2 else 1)
        elif record.parity and form and form[p.leading(form)] < 0:
            return p.scale(p.power_of(node(op, p.to_term(p.scale(form, -1)))), record.parity)
        return p.power_of(node(op, *args))


def _closed_truth(question: Term) -> bool:
    left, right = question.args
    return not question.free and left.sort.is_numeric and closed_sign(right if left == ZERO else right - left) == 1
