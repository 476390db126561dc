"""Inequalities that are linear in inner products.

Non-negative multiples of the facts are taken from the goal until a quadratic form is left, and the scalar provers show
that it is not negative on the line. Sample values of the scalars guide the choice of facts, and prove nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, NamedTuple

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import word_term
from ...kernel.proofs import Proof
from ...kernel.rules.linear import quadratic_form
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.terms import ONE, ZERO, Term, node
from ..core.arithmetic import by_arithmetic, relevant
from ..core.building import by_order, combined, noted, surface
from ..core.context import ROUTINE, SEARCH, Context
from ..scalar.planning import is_numeric
from ..scalar.sampling import Region, gap_of, names_in
from .equations import identity
from .sight import is_semidefinite, word_of

if TYPE_CHECKING:
    from numpy import ndarray

Row = dict[Term, poly.Poly]  # the coefficient of each column; ONE has the constant part
Sampled = dict[Term, "ndarray"]
Pair = tuple[Term, Term]
Choice = tuple[int, Term]  # a fact, and the column that it cancels
_MAX_FACTS, _MAX_DEPTH, _MAX_NODES = 30, 5, 150


class Known(NamedTuple):
    proof: Proof
    row: Row

    @property
    def is_equation(self) -> bool:
        return self.proof.conclusion.op == "eq"


def _is_column(atom: Term) -> bool:
    """Whether it depends on a vector, or is a trace. The other numbers are coefficients."""
    is_mean = atom.op in ("E", "sum", "condexp") and any(part.sort.is_vector for part in atom.subterms())
    return is_mean or atom.op == "trace" or (atom.op != "det" and any(part.sort.is_vector for part in surface(atom)))


def _row(context: Context, comparison: Term) -> Row | None:
    row: Row = {}
    for monomial, coefficient in context.normal_form(gap_of(comparison)).items():
        own = [(atom, power) for atom, power in monomial if _is_column(atom)]
        if len(own) > 1 or any(power != 1 for _, power in own):
            return None
        rest = tuple(power for power in monomial if power not in own)
        row.setdefault(own[0][0] if own else ONE, {})[rest] = coefficient
    return row


def _halves(context: Context, atom: Term) -> Term | None:
    """The v of an atom that is inner(v, v), where a definite matrix in the middle is split into its roots."""
    word = word_of(context, atom)
    middle = len(word) // 2
    if len(word) % 2 == 0:
        half = word_term(word[middle:]) if word else None
    else:
        base, exponent = word[middle]
        if not base.sort.is_square or not is_semidefinite(context, base):
            return None
        half = node("matrix_power", base, context.tidy(exponent / 2))
        half = half * word_term(word[middle + 1 :]) if middle else half
    return half if half is not None and context.normal_form(inner(half, half)) == poly.power_of(atom) else None


class _Search:
    def __init__(self, context: Context, goal: Row, facts: list[Known], region: Region) -> None:
        import numpy

        self.numpy, self.context, self.facts, self.region = numpy, context, facts, region
        self.goal, self.rows = self._sampled(goal), [self._sampled(fact.row) for fact in facts]
        values = numpy.array([value for row in (self.goal, *self.rows) for value in row.values()])
        sizes = numpy.abs(numpy.log(numpy.abs(numpy.where(values == 0, 1, values)))).max(axis=0)
        self.kept = numpy.argsort(sizes)[: min(12, numpy.isfinite(sizes).sum())]
        self.goal, *self.rows = ({c: v[self.kept] for c, v in row.items()} for row in (self.goal, *self.rows))
        columns = dict.fromkeys(column for row in (self.goal, *self.rows) for column in row)
        self.squares = {column: half for column in columns if (half := _halves(context, column)) is not None}
        self.pairs: dict[Term, list[Pair]] = {}
        for a, b in combinations_with_replacement(self.squares, 2):
            if self.squares[a].sort == self.squares[b].sort:
                form = context.normal_form(inner(self.squares[a], self.squares[b]))
                for atom in poly.atoms(form) if len(form) == 1 and set(form.values()) == {1} else ():
                    self.pairs.setdefault(atom, []).append((a, b))
        self.nodes = 0

    def _sampled(self, row: Row) -> Sampled:
        values = ((column, self.region.values(expand(poly.to_term(c)))) for column, c in row.items())
        return {c: self.numpy.array([float("nan" if v is None else v.mid()) for v in each]) for c, each in values}

    def places(self, left: Sampled) -> dict[Term, Pair]:
        """For each inner product, the two squares that it stands between."""
        pairs = ((column, pair) for column in left for pair in self.pairs.get(column, ()))
        return dict(sorted(pairs, key=lambda item: item[1][0] in left and item[1][1] in left))

    def _violation(self, left: Sampled) -> dict[Term, float] | None:
        """Values of the inner products, at the first sample that has any, where the quadratic part is negative."""
        places, numpy = self.places(left), self.numpy
        index = {square: k for k, square in enumerate(dict.fromkeys(s for pair in places.values() for s in pair))}
        form = numpy.zeros((len(self.kept), len(index), len(index)))
        for column, (a, b) in places.items():
            form[:, index[a], index[b]] += left[column] / 2
            form[:, index[b], index[a]] += left[column] / 2
        values, vectors = numpy.linalg.eigh(form)
        for k in range(len(self.kept)) if index else ():
            if values[k, 0] < -1e-9 * abs(values[k]).max():
                return {c: vectors[k, index[a], 0] * vectors[k, index[b], 0] for c, (a, b) in places.items()}
        return None

    def _less(self, left: Sampled, choice: Choice) -> Sampled | None:
        row, numpy = self.rows[choice[0]], self.numpy
        with numpy.errstate(all="ignore"):
            times = numpy.where(left[choice[1]] == 0, 0, left[choice[1]] / row[choice[1]])
        if not numpy.isfinite(times).all() or (not self.facts[choice[0]].is_equation and (times < 0).any()):
            return None
        rest: Sampled = {}
        for column in dict.fromkeys((*left, *row)):
            own, taken = left.get(column, 0 * times), row.get(column, 0) * times
            value = numpy.where(abs(own - taken) <= 1e-9 * (abs(own) + abs(taken)), 0, own - taken)
            rest |= {column: value} if value.any() else {}
        return rest

    def paths(
        self, left: Sampled, path: tuple[Choice, ...], depth: int
    ) -> Iterator[tuple[tuple[Choice, ...], Sampled]]:
        self.nodes += 1
        self.context.budget.spend(0.1)
        pivots = [column for column in left if column != ONE and column not in self.pairs][:1]
        if not pivots and (point := self._violation(left)) is not None:
            pivots = sorted(point, key=lambda column: left[column][0] * point[column])
        elif not pivots:
            if ONE not in left or (left[ONE] >= 0).all():
                yield path, left
                return
            pivots = list(left)
        unused = [k for k in range(len(self.rows)) if all(k != used for used, _ in path)]
        for choice in ((k, pivot) for pivot in pivots for k in unused if pivot in self.rows[k]) if depth else ():
            if self.nodes < _MAX_NODES and (rest := self._less(left, choice)) is not None:
                yield from self.paths(rest, (*path, choice), depth - 1)


def _on_the_line(context: Context, search: _Search, places: dict[Term, Pair], row: Row) -> list[Proof] | None:
    """That the quadratic part is not negative: one statement for the vectors of each shape."""
    proofs = []
    coefficient = {pair: context.tidy(poly.to_term(row.get(column, {}))) for column, pair in places.items()}
    used = [square for square in search.squares if any(square in pair for pair in places.values())]
    for sort in dict.fromkeys(search.squares[square].sort for square in used):
        squares = [square for square in used if search.squares[square].sort == sort]
        vectors = tuple(expand(search.squares[square]) for square in squares)
        coefficients = tuple(coefficient.get(pair, ZERO) for pair in combinations_with_replacement(squares, 2))
        on_line, claim = quadratic_form(vectors, coefficients)
        finite = context.prove_all((node("finite", part) for part in (*vectors, *coefficients)), ROUTINE)
        if finite is None or (shown := context.prove(on_line, SEARCH)) is None:
            return None
        proof = Proof("on_the_line", claim, [shown, *finite], (vectors, coefficients))
        proofs.append(noted(proof, "squares", "completing squares"))
    return proofs


def _certified(
    context: Context, goal: Term, row: Row, search: _Search, path: tuple[Choice, ...], left: Sampled
) -> Proof | None:
    """The goal's gap as a sum of parts, none of which is negative."""
    context, parts = context.child(), []
    for k, pivot in path:
        fact = search.facts[k]
        times = poly.divide_out(poly.multiply(row[pivot], poly.inverse(fact.row[pivot])))
        taken = {column: poly.multiply(times, c) for column, c in fact.row.items()}
        row = {column: poly.subtract(row.get(column, {}), taken.get(column, {})) for column in {**row, **taken}}
        factor, gap = expand(poly.to_term(times)), gap_of(fact.proof.conclusion)
        sign = node(fact.proof.conclusion.op, ZERO, gap)
        need = node("finite", factor) if fact.is_equation else factor >= 0
        if not (context.add(by_arithmetic(context, sign, ROUTINE)) and context.prove(need, SEARCH)):
            return None
        parts.append(factor * gap)
    constant = expand(poly.to_term(row.get(ONE, {}))) if ONE in left else ZERO
    squares = _on_the_line(context, search, search.places(left), row)
    if squares is None or not (
        context.prove(node(goal.op, 0, constant), SEARCH) or context.prove(constant >= 0, SEARCH)
    ):
        return None
    for proof in squares:
        context.add(proof)
    total = expand(combined("add", [constant, *parts, *(proof.conclusion.args[1] for proof in squares)]))
    equation = identity(context, node("eq", total, gap_of(goal)))
    signed = equation and context.by_sign(node(goal.op, 0, total))
    if equation is None or signed is None:
        return None
    context.add(by_order(node(goal.op, 0, gap_of(goal)), signed, equation))
    return by_arithmetic(context, goal, ROUTINE)


def by_squares(context: Context, goal: Term) -> Proof | None:
    if goal.op not in ("le", "lt") or (row := _row(context, goal)) is None or row.keys() <= {ONE}:
        return None
    stated = [proof for proof in relevant(context, goal) if is_numeric(proof.conclusion)]
    rows = ((proof, _row(context, proof.conclusion)) for proof in stated if proof.conclusion.op in ("le", "lt", "eq"))
    facts = [Known(proof, row) for proof, row in rows if row and row.keys() != {ONE}][-_MAX_FACTS:]
    coefficients = [expand(poly.to_term(c)) for each in (row, *(fact.row for fact in facts)) for c in each.values()]
    scalar = [proof.conclusion for proof in stated if not any(map(_is_column, names_in(proof.conclusion)))]
    region = Region(scalar, (name for coefficient in coefficients for name in names_in(coefficient)))
    context.budget.spend(3 + region.work)
    search = _Search(context, row, facts, region) if region.samples else None
    if search is None or not len(search.kept):
        return None
    tried = set()
    for depth in range(min(_MAX_DEPTH, len(facts)) + 1):
        search.nodes = 0
        for path, left in search.paths(search.goal, (), depth):
            if frozenset(path) not in tried:
                tried.add(frozenset(path))
                if (proof := _certified(context, goal, row, search, path, left)) or len(tried) > 2:
                    return proof
    return None
