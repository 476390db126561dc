"""Statements as SMT-LIB formulas over polynomials.

Each atom is one real variable and each statement that is not arithmetic one Boolean. Every lemma that comes with a
formula is true when those have their real values, and the variables of terms that are not finite have any.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.operators import FUNCTIONS
from ...language.terms import Term, node
from ..membership import is_square, plainly_finite, plainly_integer
from ..regularity import CONNECTIVES, Regularity, is_comparison, joined, regularity
from . import polynomials as p
from .enclosures import closed_bounds, closed_sign
from .normal_form import NormalForm
from .polynomials import Base, Exponent, Poly

MAX_DEGREE = 48
_RELATIONS = {"le": "<=", "lt": "<", "eq": "=", "ne": "distinct"}
_TRUE_SIGNS = {"le": (-1, 0), "lt": (-1,), "eq": (0,), "ne": (-1, 1)}
_WORDS = {"implies": "=>", "iff": "="}

# What a formula needs: ("Real" or "Bool", symbol), ("lemma", text), or ("power", symbol, base text, exponent).
Need = tuple[Any, ...]


def _all(parts: Iterable[str]) -> str:
    kept = [part for part in dict.fromkeys(parts) if part != "true"]
    return (
        "false" if "false" in kept else "true" if not kept else kept[0] if len(kept) == 1 else f"(and {' '.join(kept)})"
    )


def _rational(value: Fraction) -> str:
    if max(abs(value.numerator), value.denominator).bit_length() > 12_000:
        raise p.TooLarge
    size = (
        f"{abs(value.numerator)}.0" if value.denominator == 1 else f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    )
    return f"(- {size})" if value < 0 else size


def _applied(operator: str, parts: Sequence[str], empty: str) -> str:
    return empty if not parts else parts[0] if len(parts) == 1 else f"({operator} {' '.join(parts)})"


def _is_sum_of_logarithms(poly: Poly) -> bool:
    logarithms = all(len(monomial) == 1 and monomial[0][0].op == "log" and monomial[0][1] == 1 for monomial in poly)
    return len(poly) > 1 and logarithms and sum(abs(c.numerator) + c.denominator - 1 for c in poly.values()) <= 12


@lru_cache(maxsize=4096)
def _bounds(atom: Term) -> list[Term]:
    """What is known of an atom's value, where it is regular."""
    if atom.op in FUNCTIONS:
        return FUNCTIONS[atom.op].bounds(atom, *atom.args)
    if atom.op == "indicator":
        return [node("implies", atom.args[0], node("eq", atom, 1)), atom.args[0] | node("eq", atom, 0)]
    if atom.op == "ite":
        test, then, otherwise = atom.args
        return [node("implies", test, node("eq", atom, then)), test | node("eq", atom, otherwise)]
    if atom.op == "pow":
        base, exponent = atom.args
        return [
            node("implies", base > 0, atom > 0),
            node("implies", node("eq", base, 0) & (exponent > 0), node("eq", atom, 0)),
            node("implies", node("eq", base, 1) | node("eq", exponent, 0), node("eq", atom, 1)),
            node("implies", node("eq", exponent, 1), node("eq", atom, base)),
        ]
    if atom.op == "norm":
        return [atom >= 0, node("eq", atom * atom, inner(atom.args[0], atom.args[0]))]
    if atom.op == "dimension":
        return [atom >= 1]
    return [atom >= 0] if atom.op == "density" or is_square(atom) else []


class Encoder:
    def __init__(self, normal_form: NormalForm) -> None:
        self.normal_form = normal_form
        self.symbols: dict[str, Term] = {}
        self._done: dict[tuple[str, Term], tuple[str, frozenset[Need]]] = {}
        self._needs: set[Need] = set()
        self._open_atoms: set[Term] = set()

    def encode(self, statement: Term) -> tuple[str, frozenset[Need]]:
        self._needs = set()
        return self._formula(statement), frozenset(self._needs)

    def _once(self, kind: str, term: Term, build: Callable[[], str]) -> str:
        if (kind, term) not in self._done:
            outer, self._needs = self._needs, set()
            try:
                self._done[kind, term] = build(), frozenset(self._needs)
            finally:
                self._needs = outer
        text, needs = self._done[kind, term]
        self._needs |= needs
        return text

    def _symbol(self, term: Term, sort: str) -> str:
        name = f"t{term.key & (1 << 64) - 1:x}"
        while self.symbols.setdefault(name, term) != term:
            name += "x"
        self._needs.add((sort, name))
        return name

    def _lemma(self, guard: str, text: str) -> None:
        if text != "true":
            self._needs.add(("lemma", text if guard == "true" else f"(=> {guard} {text})"))

    def _formula(self, statement: Term) -> str:
        return self._once("exact", statement, lambda: self._exact(statement))

    def _exact(self, statement: Term) -> str:
        op, args = statement.op, statement.args
        if op in ("true", "false"):
            return op
        if op in CONNECTIVES:
            return f"({_WORDS.get(op, op)} {' '.join(map(self._formula, args))})"
        arithmetic = op in (*_RELATIONS, "same", "finite", "defined", "integer") and args[0].sort.is_numeric
        if op == "eq" and args[0].sort.is_matrix:
            with suppress(p.TooLarge):
                self._equal_matrices(statement)
        if not arithmetic:
            return self._opaque(statement)
        conditions = joined(*map(regularity, args))
        try:
            assumed, required = (_all(map(self._raw, part)) for part in conditions)
            if op == "same":
                guard = _all([assumed, required])
                return f"(ite {guard} {self._raw(node('eq', *args))} {self._symbol(statement, 'Bool')})"
            value = _all([required, "true" if op in ("finite", "defined") else self._raw(statement)])
        except p.TooLarge:
            return self._opaque(statement)
        return value if assumed == "true" else f"(ite {assumed} {value} {self._opaque(statement)})"

    def _equal_matrices(self, equation: Term) -> None:
        """They are equal when each product has one coefficient in both, and perhaps otherwise."""
        left, right = equation.args
        guard = self._guard(joined(regularity(left), regularity(right)))
        difference = self.normal_form.matrices(node("matrix_add", left, node("scale", -1, right)))
        vanish = (self._compare("eq", coefficient, guard) for coefficient in difference.values())
        self._lemma(_all([guard, *vanish]), self._opaque(equation))

    def _opaque(self, statement: Term) -> str:
        if statement.op == "finite" and plainly_finite(statement.args[0]):
            return "true"
        if statement.op == "ne" and all(map(plainly_finite, statement.args)):
            return f"(not {self._opaque(node('eq', *statement.args))})"
        return self._symbol(statement, "Bool")

    def _raw(self, statement: Term) -> str:
        """Right only where the statement's terms are regular."""
        return self._once("raw", statement, lambda: self._unguarded(statement, None))

    def _guard(self, conditions: Regularity) -> str:
        return _all(map(self._raw, conditions.assumed + conditions.required))

    def _unguarded(self, statement: Term, guard: str | None) -> str:
        op, args = statement.op, statement.args
        if op in ("true", "false"):
            return op
        if op in CONNECTIVES:
            return f"({_WORDS.get(op, op)} {' '.join(self._unguarded(part, guard) for part in args)})"
        if op == "integer":
            value = p.as_constant(self.normal_form(args[0]))
            if plainly_integer(args[0]) or value is not None:
                return "true" if value is None or value.denominator == 1 else "false"
        if op not in _RELATIONS or not is_comparison(statement):
            return self._opaque(statement)
        if guard is None:
            guard = self._guard(joined(*map(regularity, args)))
        difference = p.subtract(*map(self.normal_form, args))
        if all(map(plainly_integer, args)) and p.as_constant(difference) is None:
            self._whole(self._polynomial(difference, guard), guard)
        if _is_sum_of_logarithms(difference):
            # Splitting log(2*b) must not lose that it has the sign of 2*b - 1.
            raised = p.subtract(self.normal_form(node("exp", p.to_term(difference))), p.constant(1))
            for sign in ("lt", "le"):
                self._lemma(guard, f"(= {self._compare(sign, difference, guard)} {self._compare(sign, raised, guard)})")
        return self._compare(op, difference, guard)

    def _whole(self, value: str, guard: str) -> None:
        self._lemma(guard, f"(or (<= {value} (- 1.0)) (= {value} 0.0) (>= {value} 1.0))")

    def _compare(self, op: str, difference: Poly, guard: str) -> str:
        numerator, denominator = p.together(difference)
        value = p.as_constant(numerator)
        if value == 0 or (value is not None and not denominator):
            return str((value > 0) - (value < 0) in _TRUE_SIGNS[op]).lower()
        if not any(atom.free for atom in p.atoms(difference)) and (sign := closed_sign(p.to_term(difference))):
            return str(sign in _TRUE_SIGNS[op]).lower()
        text, signed = self._polynomial(numerator, guard), []
        for atom, exponent in denominator.items():
            divisor = self._atom(atom, guard)
            self._lemma(guard, f"({'distinct' if exponent.denominator == 1 else '>'} {divisor} 0.0)")
            if exponent % 2 == 1 and atom.op not in ("exp", "abs") and op in ("le", "lt"):
                signed.append(f"(< {divisor} 0.0)")
        relation = _RELATIONS[op]
        if not signed:
            return f"({relation} {text} 0.0)"
        return f"(ite {_applied('xor', signed, '')} ({relation} 0.0 {text}) ({relation} {text} 0.0))"

    def _polynomial(self, poly: Poly, guard: str) -> str:
        summands = []
        for monomial in sorted(poly, key=lambda powers: [(atom.key, power) for atom, power in powers]):
            factors = [self._power(atom, exponent, guard) for atom, exponent in monomial]
            summands.append(_applied("*", [_rational(poly[monomial])] * (poly[monomial] != 1) + factors, "1.0"))
        return _applied("+", summands, "0.0")

    def _power(self, atom: Term, exponent: Exponent, guard: str) -> str:
        base = self._atom(atom, guard)
        if exponent == 1:
            return base
        if exponent < 0 or exponent.denominator.bit_length() + exponent.numerator.bit_length() > 200:
            raise p.TooLarge
        if exponent.denominator > 1:
            self._lemma(guard, f"(>= {base} 0.0)")
        name = self._symbol(atom, "Real")
        self._needs.add(("power", name, base, Fraction(exponent)))
        return _power_symbol(name, Fraction(exponent))

    def _atom(self, atom: Term, guard: str) -> str:
        if isinstance(atom, Base):
            return self._polynomial(atom.poly, guard)
        name = self._symbol(atom, "Real")
        if atom not in self._open_atoms:
            self._open_atoms.add(atom)
            try:
                self._lemma(guard, self._once(f"bounds under {guard}", atom, lambda: self._known(atom, name, guard)))
            finally:
                self._open_atoms.remove(atom)
        return name

    def _known(self, atom: Term, name: str, guard: str) -> str:
        if not atom.free and (ends := closed_bounds(atom)):
            self._lemma("true", f"(<= {_rational(ends[0])} {name} {_rational(ends[1])})")
        if atom.op in ("floor", "ceil") or (plainly_integer(atom) and atom.op != "indicator"):
            self._whole(name, guard)
        return _all(self._unguarded(expand(bound), guard) for bound in _bounds(atom))


def _power_symbol(name: str, exponent: Fraction) -> str:
    return f"{name}p{exponent.numerator}d{exponent.denominator}"


def _powers(name: str, base: str, exponents: list[Fraction]) -> list[str]:
    """Each power of one atom as a product of one root; only its sign when the degree would be too high."""
    degree = 1
    for exponent in sorted(exponents, key=lambda value: value.denominator):
        degree = wider if (wider := lcm(degree, exponent.denominator)) <= MAX_DEGREE // 4 else degree
    root, lines = f"{name}r", []
    if degree > 1:
        lines += [f"(declare-const {root} Real)"]
        lines += [f"(assert (=> (>= {base} 0.0) (and (>= {root} 0.0) (= {base} (* {' '.join([root] * degree)})))))"]
    for exponent in exponents:
        symbol = _power_symbol(name, exponent)
        factor, times = (base, exponent) if exponent.denominator == 1 else (root, exponent * degree)
        if times.denominator == 1 and times <= MAX_DEGREE:
            lines += [f"(define-fun {symbol} () Real {_applied('*', [factor] * int(times), '1.0')})"]
        else:
            signs = f"(>= {symbol} 0.0) (= (> {base} 0.0) (> {symbol} 0.0))"
            ones = f"(= (> {base} 1.0) (> {symbol} 1.0)) (= (< {base} 1.0) (< {symbol} 1.0))"
            lines += [f"(declare-const {symbol} Real)", f"(assert (=> (>= {base} 0.0) (and {signs} {ones})))"]
    return lines


def preamble(needs: Iterable[Need]) -> str:
    """The declarations and lemmas for some formulas, in one fixed order."""
    declared, lemmas = [], []
    powers: dict[tuple[str, str], list[Fraction]] = {}
    for kind, *rest in sorted(needs):
        if kind == "power":
            powers.setdefault((rest[0], rest[1]), []).append(rest[2])
        elif kind == "lemma":
            lemmas.append(f"(assert {rest[0]})")
        else:
            declared.append(f"(declare-const {rest[0]} {kind})")
    # A power is defined after the powers inside its base.
    ordered = sorted(powers.items(), key=lambda item: _nesting(item[0][1], powers))
    return "\n".join([*declared, *(line for key, exponents in ordered for line in _powers(*key, exponents)), *lemmas])


def _nesting(base: str, powers: Iterable[tuple[str, str]]) -> int:
    return max((1 + _nesting(inner, powers) for name, inner in powers if f"{name}p" in base), default=0)
