"""Guesses at the roots of an equation and the stationary points of a function. Nothing here is proved."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.normal_form import NormalForm
from ...kernel.algebra.polynomials import Base, Poly
from ...language.binding import replace
from ...language.definitions import expand
from ...language.terms import ONE, PI, ZERO, Term, node, number, variable
from ..core.building import combined
from .differentiation import derivative_term

_UNKNOWN = variable("unknown#")


def as_written(atom: Term) -> Term:
    return written(atom.poly) if isinstance(atom, Base) else expand(atom)


def _product(monomial: poly.Monomial, coefficient: Fraction) -> Term:
    powers = [(as_written(atom), k) for atom, k in monomial if atom.op != "exp"]
    exponents = [atom.args[0] if k == 1 else number(k) * atom.args[0] for atom, k in monomial if atom.op == "exp"]
    powers += [(node("exp", combined("add", exponents)), 1)] if exponents else []
    above, below = (
        [number(whole)] * (whole != 1) + [_root(base, 1 / Fraction(sign * k)) for base, k in powers if sign * k > 0]
        for whole, sign in ((abs(coefficient.numerator), 1), (coefficient.denominator, -1))
    )
    term = combined("mul", above) / combined("mul", below) if below else combined("mul", above)
    return -term if coefficient < 0 else term


def written(form: Poly) -> Term:
    """A polynomial as one would write it, with differences, quotients and one exponential to a term."""
    if len(form) > 60:
        return expand(poly.to_term(form))
    ordered = sorted(form.items(), key=lambda item: (item[1] < 0, [(atom.key, k) for atom, k in item[0]]))
    return expand(combined("add", (_product(*item) for item in ordered)))


def _root(value: Term, degree: Fraction | int) -> Term:
    return value if degree == 1 else value ** number(1 / Fraction(degree))


def _quotient(top: Poly, bottom: Poly) -> Term:
    return expand(written(top) / written(bottom))


def _inverted(atom: Term, value: Term, turns: int) -> list[Term]:
    """Differences that vanish where the atom has this value."""
    if isinstance(atom, Base):
        return [atom - value]
    inner = atom.args[0] if atom.args else atom
    if atom.op in ("exp", "log"):
        return [inner - node("log" if atom.op == "exp" else "exp", value)]
    if atom.op == "abs":
        return [inner - value, inner + value]
    if atom.op == "pow":
        return [node("log", inner) * atom.args[1] - node("log", value)]
    if atom.op in ("sin", "cos") and value == ZERO:
        halves = sorted(range(2 * turns, -2 * turns - 1, -1), key=abs)
        return [inner - PI * number(Fraction(k, 2)) for k in halves if k % 2 == (atom.op == "cos")]
    return [inner - node("tan", value)] if atom.op == "atan" else []


def _values(by_degree: dict[Fraction | int, Poly]) -> list[Term]:
    """The roots of a binomial, or of a quadratic in some power."""
    top = max(by_degree)
    lowest = poly.scale(by_degree.get(0, {}), -1)
    if not lowest:
        return [ZERO] if len(by_degree) == 1 else []
    if len(by_degree) == 2:
        roots, degree = [_quotient(lowest, by_degree[top])], Fraction(top)
    elif set(by_degree) == {0, Fraction(top, 2), top}:
        degree = Fraction(top, 2)
        a, b, c = (poly.to_term(by_degree[k]) for k in (top, degree, 0))
        roots = [(-b + sign * node("sqrt", b**2 - 4 * a * c)) / (2 * a) for sign in (ONE, -ONE)]
    else:
        return []
    found = [_root(root, degree) for root in roots]
    return found + [-root for root in found if degree % 2 == 0]


class _Solver:
    def __init__(self, x: Term, form: NormalForm, turns: int) -> None:
        self.x, self.form, self.turns = x, form, turns

    def roots(self, difference: Term, depth: int = 0) -> Iterator[Term]:
        if depth > 4:
            return
        for factor, exponent in poly.factorise(self.form(expand(difference)))[1].items():
            if exponent > 0 and self.x in factor.free and factor.op != "exp":
                yield from self._of_factor(factor.poly if isinstance(factor, Base) else poly.power_of(factor), depth)

    def _of_factor(self, factor: Poly, depth: int) -> Iterator[Term]:
        varying = [atom for atom in poly.atoms(factor) if self.x in atom.free]
        groups: dict[poly.Monomial, Poly] = {}
        for monomial, coefficient in factor.items():
            ours = tuple(power for power in monomial if power[0] in varying)
            groups.setdefault(ours, {})[tuple(power for power in monomial if power not in ours)] = coefficient
        if len(varying) == 1:
            for value in _values({key[0][1] if key else 0: part for key, part in groups.items()}):
                if varying[0] == self.x:
                    yield value
                for simpler in _inverted(varying[0], value, self.turns):
                    yield from self.roots(simpler, depth + 1)
            return
        for simpler in self._combined(varying, groups):
            yield from self.roots(simpler, depth + 1)

    def _combined(self, varying: list[Term], groups: dict[poly.Monomial, Poly]) -> Iterator[Term]:
        """With several atoms in the unknown: removes a root, or takes logarithms, or undoes them."""
        parts = {key: poly.multiply({key: Fraction(1)}, part) for key, part in groups.items()}
        for atom in varying:
            if atom.op == "abs":
                whole = written(poly.add(*parts.values()))
                yield from (replace(whole, {atom: inner}) for inner in (atom.args[0], -atom.args[0]))
                return
            rooted = poly.add(*(part for key, part in parts.items() if dict(key).get(atom, 0).denominator == 2))
            if rooted and isinstance(atom, Base):
                yield poly.to_term(rooted) ** 2 - poly.to_term(poly.subtract(poly.add(*parts.values()), rooted)) ** 2
                return
        if all(len(key) == 1 and key[0][0].op == "log" and key[0][1] == 1 for key in groups if key):
            scaled = poly.multiply(poly.add(*parts.values()), poly.inverse(next(groups[key] for key in groups if key)))
            yield node("exp", poly.to_term(scaled)) - 1
        elif len(parts) == 2 and any(atom.op == "exp" for atom in varying):
            yield node("log", -_quotient(*parts.values()))


def _hopeful(question: Term) -> bool:
    return question.args[0] == ZERO and not (question.args[1].op == "num" and question.args[1].data <= 0)


_ALL_POSITIVE = NormalForm(_hopeful)


def solve_for(difference: Term, unknown: Term, form: NormalForm | None = None, turns: int = 1) -> list[Term]:
    """Values of `unknown` at which `difference` may vanish. Some may be undefined or spurious, and some be missed.

    `unknown` is a name or any other subterm. `form` knows the signs of things; without it, they are taken as positive.
    The zeros of a sine or a cosine are sought within `turns` half turns of 0.
    """
    x = unknown if unknown.op == "var" else _UNKNOWN
    difference = replace(expand(difference), {unknown: x})
    try:
        roots = list(_Solver(x, form or NormalForm(), turns).roots(difference))
        # A wrong guess at a sign changes a root or a logarithm, so signs are guessed only as a last resort.
        roots = roots or list(_Solver(x, _ALL_POSITIVE, turns).roots(difference))
        return list(dict.fromkeys(_tidied(expand(root), form) for root in roots))
    except poly.TooLarge:
        return []


def _tidied(root: Term, form: NormalForm | None) -> Term:
    """The shorter of two ways to write it. With no knowledge of signs, roots and logarithms are left as they are."""
    if form is None and any(p.op == "log" or (p.op == "pow" and not _is_whole(p.args[1])) for p in root.subterms()):
        return root
    return min(written((form or NormalForm())(root)), root, key=size)


def _is_whole(term: Term) -> bool:
    return term.op == "num" and term.data.denominator == 1


@lru_cache(maxsize=1 << 14)
def size(term: Term) -> int:
    return 1 + sum(map(size, term.args))


def stationary_points(body: Term, variable: Term, form: NormalForm | None = None) -> list[Term]:
    """Values of `variable` at which the derivative of `body` may vanish."""
    slope = derivative_term(body, variable)
    return [] if slope is None else solve_for(slope, variable, form)
