"""Turns a solution of the entropy program into an inference of the kernel, and into lines that a person can follow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...kernel.proofs import Proof
from ...kernel.rules.information_terms import SHANNON, Triple, triple
from ...kernel.rules.shannon import copy_identity, discrete_variables, weighted_terms
from ...kernel.rules.signs import FINITE
from ...language.terms import ZERO, Term, node, number
from ..core.building import by_logic, combined, leaves, noted
from ..core.context import DEEP, ROUTINE, SEARCH, Context
from . import entropy_program as program
from .dependence import Elements, connected, definedness, elements, information, null_terms, of_outcome
from .entropy_program import Column

Weighted = Sequence[tuple[Fraction, Term]]

MAX_LINES = 8
MAX_COPIED = 5
_MOST_VARIABLES = {ROUTINE: 6, SEARCH: 8, DEEP: 10}  # in a program with all the elemental rows


class Solution(NamedTuple):
    rows: Sequence[tuple[Fraction, Triple]] = ()
    nulls: Sequence[tuple[Fraction, Proof]] = ()
    copy: tuple[int, ...] = ()
    identities: Sequence[tuple[Fraction, int]] = ()


def weighted_sum(terms: Weighted) -> Term:
    return combined("add", (term if weight == 1 else number(weight) * term for weight, term in terms if weight))


def finite_measures(context: Context) -> list[Term]:
    mentioned = leaves(*(fact for fact in context.known if fact.op in ("finite", "le", "lt", "eq")))
    return [leaf for leaf in mentioned if leaf.op in SHANNON and not context.sign(leaf) & ~FINITE]


class Frame:
    """Some random elements, numbered, with the terms in them that are known to vanish."""

    def __init__(self, context: Context, parts: Elements) -> None:
        self.context, self.parts = context, list(parts)
        self.bits = {part: 1 << k for k, part in enumerate(parts)}
        self.nulls = null_terms(context, parts)
        self.null_triples = [triple(proof.conclusion.args[0], self.bits) for proof in self.nulls]

    def holds(self, measure: Term) -> bool:
        return all(part in self.bits for part in elements(measure))

    def term(self, row: Triple) -> Term:
        return information(*([part for part, bit in self.bits.items() if bit & side] for side in row))

    def row_sets(self, terms: Sequence[Triple], level: int) -> Iterator[list[Triple]]:
        """A few rows that often suffice, then all."""
        terms = [*terms, *self.null_triples]
        blocks = program.blocks_of(terms)
        yield program.ordered_rows(terms, blocks)
        if len(blocks) > _MOST_VARIABLES[ROUTINE]:
            yield program.ordered_rows(terms, blocks[::-1])
        if len(blocks) <= _MOST_VARIABLES[max(level, ROUTINE)]:
            yield program.elemental_rows(blocks)

    def cone(self, rows: Sequence[Triple]) -> list[Column]:
        nulls = [Column(program.negated(null.entropies()), 0.1) for null in self.null_triples]
        return nulls + [Column(row.entropies()) for row in rows]

    def _solve(
        self, target: program.Vector, rows: Sequence[Triple], copy: tuple[int, ...] = (), parts: Sequence[int] = ()
    ) -> Solution | None:
        identities = [Column(copy_identity(len(self.parts), copy, part), 0, True) for part in parts]
        found = program.exact_multipliers(self.cone(rows) + identities, target, self.context.budget)
        if found is None:
            return None
        first_row, first_identity = len(self.nulls), len(self.nulls) + len(rows)
        return Solution(
            [(y, rows[k - first_row]) for k, y in found.items() if first_row <= k < first_identity],
            [(y, self.nulls[k]) for k, y in found.items() if k < first_row],
            copy,
            [(y, parts[k - first_identity]) for k, y in found.items() if k >= first_identity],
        )

    def solutions(self, difference: Sequence[tuple[Fraction, Triple]], level: int) -> Iterator[Solution | None]:
        target = program.combination((weight, term.entropies()) for weight, term in difference)
        terms = [term for _, term in difference]
        yield from (self._solve(target, rows) for rows in self.row_sets(terms, level))
        blocks = program.blocks_of([*terms, *self.null_triples])
        if level >= DEEP and len(blocks) <= MAX_COPIED:
            rows = program.elemental_rows([*blocks, 1 << len(self.parts)])
            for source, over, parts in program.copies(blocks):
                yield self._solve(target, rows, (source, over), [-1, *parts])

    def _order(self, left: Weighted, right: Weighted, finite: Sequence[Term]) -> list[Term] | None:
        net: dict[Triple, Fraction] = defaultdict(Fraction)
        for weight, measure in (*right, *((-weight, measure) for weight, measure in left)):
            net[triple(measure, self.bits)] += weight
        bounded = [triple(measure, self.bits) for measure in (*finite, *(measure for _, measure in right))]
        discrete = discrete_variables(bounded)
        upper = [term.without(discrete) for term, weight in net.items() if weight > 0]
        first = program.limit_order(upper, [term.without(discrete) for term in bounded], self.context.budget)
        if first is None:
            return None
        return list(dict.fromkeys([*(self.parts[bit.bit_length() - 1] for bit in first), *self.parts]))

    def inference(self, claim: Term, solution: Solution) -> Proof | None:
        """None when no order of limits is found that carries the inequality beyond finite alphabets."""
        left, right = (weighted_terms(side) or [] for side in claim.args)
        right += [(y, proof.conclusion.args[0]) for y, proof in solution.nulls]
        finite: list[Term] = []
        if (order := self._order(left, right, finite)) is None:
            finite = [measure for measure in finite_measures(self.context) if self.holds(measure)]
            order = self._order(left, right, finite)
        defined = definedness(self.context, [*finite, *(measure for _, measure in left + right)])
        bounds = self.context.prove_all((node("finite", measure) for measure in finite), ROUTINE)
        if order is None or defined is None or bounds is None:
            return None
        moves = [*((self.bits[part], 1 << k) for k, part in enumerate(order)), (1 << len(order), 1 << len(order))]

        def moved(variables: int) -> int:
            return sum(new for old, new in moves if old & variables) if variables >= 0 else variables

        data = (
            tuple(map(of_outcome, order)),
            tuple((*y.as_integer_ratio(), *map(moved, row)) for y, row in solution.rows),
            tuple((*y.as_integer_ratio(), proof.conclusion.args[0]) for y, proof in solution.nulls),
            tuple(map(moved, solution.copy)),
            tuple((*y.as_integer_ratio(), moved(part)) for y, part in solution.identities),
        )
        return Proof("shannon", claim, [*(proof for _, proof in solution.nulls), *bounds, *defined], data)

    def _lines(self, claim: Term, solution: Solution) -> Iterator[Proof]:
        """The chain rule ties the two sides to some terms that are not negative and some that vanish."""
        rows = [(y, self.term(row)) for y, row in solution.rows]
        nulls = [(y, proof.conclusion.args[0]) for y, proof in solution.nulls]
        left, right = (weighted_terms(side) or [] for side in claim.args)
        sides = weighted_sum([*left, *rows]), weighted_sum([*right, *nulls])
        up, down = (self.inference(node("le", *way), Solution()) for way in (sides, sides[::-1]))
        if up is not None and sides[0] != sides[1]:
            identity = Proof("order", node("eq", *sides), [up, down]) if down else up
            yield noted(identity, "chain_rule", "the chain rule")
        for _, row in rows:
            if (defined := definedness(self.context, [row])) is not None:
                sign = Proof("measure_range", node("le", ZERO, row), defined)
                if row.op == "entropy":
                    yield noted(sign, "nonnegativity", "non-negativity of entropy")
                else:
                    yield noted(sign, "conditioning", "the fact that conditioning reduces entropy")

    def explained(self, claim: Term, solution: Solution) -> Proof | None:
        proof = self.inference(claim, solution)
        if proof is None:
            return None
        if solution.identities:
            return noted(proof, "copy_lemma", "the copy lemma and Shannon's inequalities")
        if len(solution.rows) > MAX_LINES:
            lines = [
                noted(proof, "chain_rule", f"the chain rule, and {len(solution.rows)} terms that are not negative")
            ]
        else:
            lines = list(self._lines(claim, solution))
        whole = by_logic(claim, proof, *lines)
        processed = any(null.data[:1] != ("independence",) for _, null in solution.nulls)
        return noted(whole, "data_processing", "data processing") if processed and solution.rows else whole


def frames(context: Context, measures: Sequence[Term]) -> Iterator[Frame]:
    """First the elements of these measures alone, then with those that the hypotheses tie to them."""
    chains = elements(*(fact for fact in context.known if fact.op == "markov"))
    ours = elements(*measures)
    wider = connected(context, ours)
    for parts in [ours, wider] if len(wider) > len(ours) else [ours]:
        yield Frame(context, sorted(parts, key=lambda part: chains.index(part) if part in chains else -1))


def inequality(context: Context, claim: Term, level: int, within: Frame | None = None) -> Proof | None:
    """`left <= right`, where each side is a sum of entropies and informations with positive weights."""
    left, right = (weighted_terms(side) or [] for side in claim.args)
    for frame in [within] if within else frames(context, [measure for _, measure in left + right]):
        if not right and not frame.nulls and len(left) == 1 and all(triple(left[0][1], frame.bits)[:2]):
            continue
        difference = [(y, triple(measure, frame.bits)) for y, measure in (*right, *((-y, m) for y, m in left))]
        for solution in frame.solutions(difference, level):
            if solution is not None and (proof := frame.explained(claim, solution)) is not None:
                return proof
    return None


def bound_by(frame: Frame, measure: Term, others: Sequence[Term], level: int) -> Proof | None:
    """`measure` is at most some positive combination of the others."""
    ours, *theirs = (triple(term, frame.bits) for term in (measure, *others))
    columns = [Column(program.negated(term.entropies())) for term in theirs]
    target = program.combination([(Fraction(-1), ours.entropies())])
    for rows in frame.row_sets([ours, *theirs], level):
        found = program.exact_multipliers(columns + frame.cone(rows), target, frame.context.budget)
        if found is not None:
            bound = weighted_sum([(found.get(k, Fraction(0)), other) for k, other in enumerate(others)])
            return inequality(frame.context, node("le", measure, bound), level, frame)
    return None
