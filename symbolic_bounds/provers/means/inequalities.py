"""Inequalities among means: those that hold at a random point, averaged, and the classical ones for vectors."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ...kernel.proofs import Proof
from ...kernel.rules.means import CONDITIONALS
from ...language.binding import replace
from ...language.definitions import expand
from ...language.linear.definitions import inner
from ...language.terms import BASE, ZERO, Term, conjuncts, node
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder
from ..core.building import by_logic, by_order, combined, flipped, is_order, rewrite, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH
from ..linear.sight import Sight, atoms_of
from .conditions import given, tower
from .integrable import lengths, outer_factor
from .reducing import Means, exists, has_mean, wholes

Facts = Iterator[Proof | None]
_MAX_VECTORS, _MAX_POINTWISE = 4, 12


class View(NamedTuple):
    """A goal as written and reduced, with the reduced facts. A goal about conditional means has their condition."""

    means: Means
    binder: Binder
    group: Term | None
    goal: Term
    reduced: Term
    facts: list[Term]
    is_far: Callable[[Term], bool]

    def at_the_point(self, statement: Term, *, numbers_only: bool = False) -> Term:
        """With each mean replaced by its function."""
        ours = (w for w in wholes(statement) if w.op in CONDITIONALS or w.args[1:] == self.binder.range)
        bodies = {w: self.binder.at(w.args[0]) for w in ours if not (numbers_only and w.sort.is_matrix)}
        return expand(replace(statement, bodies))


def semidefinite(means: Means, goal: Term) -> Iterator[Proof | None]:
    """Second moments are semidefinite, and so are covariances."""
    for statement in (goal, *(proof.conclusion for proof in means.stated if proof.conclusion.op != "finite")):
        for whole in (each for each in wholes(statement) if each.op == "matrix_mean"):
            binder, body = means.opened(whole)
            if (vector := outer_factor(body)) is None or not means.finite(whole):
                continue
            for each in (vector, expand(vector - binder.of(vector))) if not has_mean(vector) else (vector,):
                if means.finite(binder.of(each * each.T)):
                    proof = means.context.use(Cite.second_moment_psd, ROUTINE, f=binder.function(each), P=whole.args[1])
                    is_stated = statement.op == "eq" and whole in statement.args and each == vector
                    if proof and is_stated and statement in means.context.known:
                        equation = means.context.known[statement]
                        yield rewrite(proof, equation if whole == statement.args[0] else flipped(equation))
                    else:
                        yield proof


def _gap(proofs: Sequence[Proof]) -> Term:
    return expand(combined("add", (proof.conclusion.args[1] - proof.conclusion.args[0] for proof in proofs)))


def _averaged(view: View, *proofs: Proof) -> Proof | None:
    """The sum of inequalities at the point, in the mean or given the condition."""
    means, binder, gap = view.means, view.binder, _gap(proofs)
    if not means.finite(binder.of(gap)):
        return None
    binder.catch_up()
    finite = binder.context.prove(node("finite", gap), ROUTINE)
    surely = finite and binder.close(by_arithmetic(binder.context, ZERO <= gap, OBVIOUS, *proofs))
    if surely is None or view.group is None:
        return surely and binder.signed("le", binder.function(gap), surely, OBVIOUS)
    values = {"X": binder.function(ZERO), "Z": binder.function(gap), "U": view.group}
    signed = means.finite(binder.of(ZERO)) and means.context.use(Cite.conditional_monotone, ROUTINE, surely, **values)
    return means.at_the_point(signed)


def _evident(view: View) -> Iterator[Term]:
    """Markov's inequality for a length, and that a projection moves a point by no negative amount."""
    for part in surface(view.at_the_point(view.reduced)):
        if part.op == "projection":
            yield inner(part.args[1] - part, part.args[1] - part) >= 0
        if part.op == "indicator" and part.args[0].op in ("le", "lt") and any(True for _ in lengths(part)):
            level, size = part.args[0].args
            yield from (level**k * part <= size**k for k in (1, 2) if view.binder.point not in level.free)


def _at_the_point(view: View) -> Facts:
    binder = view.binder
    binder.catch_up()
    context = binder.context.child()
    for fact in (proof.conclusion for proof in view.means.stated):
        claim = binder.at(fact.args[0]) if fact.op == "ae" and fact.args[1:] == binder.range else ZERO
        if claim.op in ("le", "lt") and claim in context.known and not view.is_far(claim):
            yield context.known[claim]
    context.derived |= {fact for fact in context.known if (has_mean(fact) and is_order(fact)) or view.is_far(fact)}
    yield from (context.prove(claim, ROUTINE) for claim in _evident(view))
    shapes = [view.at_the_point(each) for each in (view.reduced, *view.facts) if is_order(each)]
    shapes += [view.at_the_point(view.goal, numbers_only=True)] * (not view.is_far(view.goal))
    parts = [side for shape in shapes for side in shape.args]
    # Jensen's inequality is the tangent at the mean.
    values = (part for part in surface(view.goal) if part.op == "app" and part.args[1].op == "matrix_mean")
    parts += [node("norm", node("grad", *p.args)) for p in values if p.sort.is_numeric and p.args[1].sort.is_vector]
    for suppliers in context.search.strategy.suppliers[:2]:
        sight = Sight(context, expand(combined("add", parts) <= 0))
        for proof in filter(None, (proof for supply in suppliers for proof in supply(sight))):
            new = [part for part in conjuncts(proof.conclusion) if part not in context.known]
            context.add(proof)
            yield from (context.known[part] for part in new if part.op == "le" and binder.point in part.free)


def _squeezed(view: View, pair: Sequence[Proof]) -> Facts:
    """Two gaps that are not negative are integrable when their sum is."""
    means, binder, total = view.means, view.binder, _gap(pair)
    if not means.finite(binder.of(total)):
        return
    yield _averaged(view, *pair)
    for proof in pair if view.group is not None else ():
        below = binder.close(by_arithmetic(binder.context, abs(_gap([proof])) <= total, OBVIOUS, *pair))
        values = {"f": binder.function(_gap([proof])), "g": binder.function(total), "P": binder.range[0]}
        if means.context.add(
            below and means.context.use(Cite.dominated_integrable, ROUTINE, below, **values), derived=True
        ):
            yield _averaged(view, proof)


def pointwise(view: View) -> Facts:
    found = list(filter(None, _at_the_point(view)))[:_MAX_POINTWISE]
    averaged = {proof: _averaged(view, proof) for proof in found}
    yield from averaged.values()
    # Two inequalities may add up to one without the values that are not known to be integrable.
    for pair in combinations([proof for proof, mean in averaged.items() if mean is None], 2):
        alone, together = (set(atoms_of(view.binder.context, _gap(some))) for some in (pair[:1], pair))
        if any(atom.op == "app" and view.binder.point in atom.free for atom in alone - together):
            yield from _squeezed(view, pair)


def as_written(view: View) -> Facts:
    """The goal itself may hold at each point."""
    claim, proof = view.at_the_point(view.goal), None
    view.binder.catch_up()
    with view.means.context.budget.share(250):
        proof = view.binder.context.child().prove(claim, SEARCH) if not has_mean(claim) else None
    yield proof and _averaged(view, proof)


def last_factor(view: View) -> Facts:
    """A mean is at most that of a bound on its conditional mean, as at each step of a martingale bound."""
    means, binder = view.means, view.binder
    stated = (proof.conclusion for proof in means.stated)
    claims = [binder.at(fact.args[0]) for fact in stated if fact.op == "ae" and fact.args[1] == BASE == binder.range[0]]
    bounds = {each.args[0]: each.args[1] for each in claims if each.op == "le" and each.args[0].op == "condexp"}
    for whole in (each for each in wholes(view.reduced.args[0]) if each.op == "E" and means.finite(each)):
        for group in dict.fromkeys(each.args[1] for each in bounds):
            conditional = given(binder, binder.at(whole.args[0]), group)
            value, links = means.reduced(conditional, binder.point)
            larger = expand(replace(value, bounds))
            if not links or larger == value or has_mean(larger) or not means.finite(binder.of(larger)):
                continue
            averaged = tower(means, binder.of(conditional))
            below = (
                means.finite_by(averaged)
                and exists(means, conditional)
                and binder.context.prove(value <= larger, ROUTINE)
            )
            surely = below and binder.close(by_order(conditional <= larger, below, *links))
            compared = surely and binder.compare(
                "le", binder.function(conditional), binder.function(larger), surely, ROUTINE
            )
            yield averaged and compared and by_order(whole <= binder.of(larger), averaged, compared)


def _written(view: View) -> list[Term]:
    """The random vectors whose lengths, products or means the goal and the hypotheses speak of."""
    binder, found = view.binder, list[Term]()
    stated = (proof.conclusion for proof in view.means.stated)
    for statement in (view.goal, *(fact for fact in stated if fact.op != "finite" and not view.is_far(fact))):
        for whole in (w for w in wholes(statement) if w.op in CONDITIONALS or w.args[1:] == binder.range):
            body = binder.at(whole.args[0])
            products = (p for p in surface(body) if p.op == "matmul" and p.args[0].op == "transpose")
            found += [*lengths(body), body, *(v for p in products for v in (p.args[0].args[0], p.args[1]))]
    vectors = (each for each in found if each.sort.is_vector and binder.point in each.free)
    return list({binder.context.tidy(each): each for each in vectors}.values())[:_MAX_VECTORS]


def _squares(view: View) -> list[Term]:
    return [each for each in _written(view) if view.means.finite(view.binder.of(inner(each, each)))]


def jensen(view: View) -> Facts:
    """For each vector; and the difference of two has no negative mean square."""
    means, binder, squares = view.means, view.binder, _squares(view)
    for vector in squares:
        if view.group is None:
            yield means.context.use(Cite.jensen_squared_norm, ROUTINE, f=binder.function(vector), P=binder.range[0])
        elif both := means.context.use(Cite.conditional_square, ROUTINE, X=binder.function(vector), U=view.group):
            yield means.at_the_point(by_logic(both.conclusion.args[1], both))
    for first, second in (pair for pair in combinations(squares, 2) if pair[0].sort == pair[1].sort):
        binder.catch_up()
        signed = binder.context.prove(inner(first - second, first - second) >= 0, ROUTINE)
        yield signed and _averaged(view, signed)


def products(view: View) -> Facts:
    """Mean lengths, and the Cauchy–Schwarz inequality for each pair."""
    means, binder, squares = view.means, view.binder, _squares(view)
    gap = means.context.tidy(view.reduced.args[1] - view.reduced.args[0])
    has_length = view.group is None and any(part.op == "norm" for part in gap.subterms())
    for vector in _written(view) if has_length else ():
        values = {"f": binder.function(vector), "P": binder.range[0]}
        if means.finite(binder.of(node("norm", vector))):
            yield means.context.use(Cite.jensen_norm, ROUTINE, **values)
            yield means.context.use(Cite.mean_length, ROUTINE, **values) if vector in squares else None
    for first, second in combinations(squares, 2) if view.group is None else ():
        values = {"f": binder.function(first), "g": binder.function(second), "P": binder.range[0]}
        yield means.context.use(Cite.cauchy_schwarz_means, ROUTINE, **values) if first.sort == second.sort else None


SUPPLIERS = (pointwise, last_factor, jensen, as_written, products)
