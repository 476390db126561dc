"""Rewrites means, conditional means and sums of means, one step at a time, until only simplest ones are left."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import Factor
from ...kernel.proofs import Proof
from ...kernel.rules.linear import tested
from ...kernel.rules.means import CONDITIONALS, MEANS, SUMS, combination
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import REAL
from ...language.terms import BASE, ZERO, Term, conjuncts, node, variable, zero_of
from ..core.binders import Binder, binder_at
from ..core.building import by_logic, by_order, congruence, generalise, noted, rewrite
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..linear.equations import identity
from .splitting import Splitter

MAX_ROUNDS = 14
AT_A_POINT = ("means are constants",)  # marks the context of a random point
Step = Callable[["Means", Term], Proof | None]


class Rules(NamedTuple):
    """What `Means` may try. `moments.py` fills it in."""

    steps: Mapping[tuple[str, ...], Sequence[Step]]  # by operator: each proves `whole = something simpler`
    finiteness: Sequence[Step]  # each proves that a mean is finite
    read: Callable[[Means, Iterable[Term]], None]  # learns what the known facts say, at some indices


@lru_cache(maxsize=1 << 14)
def has_mean(term: Term) -> bool:
    return term.op in MEANS or term.op in CONDITIONALS or any(map(has_mean, term.args))


@lru_cache(maxsize=1 << 14)
def wholes(term: Term) -> tuple[Term, ...]:
    """The outermost means, conditional means and sums of means that hold no bound variable."""
    if not has_mean(term):
        return ()
    if term.op in (*MEANS, *CONDITIONALS, *SUMS):
        return () if term.loose else (term,)
    return tuple(dict.fromkeys(found for arg in term.args for found in wholes(arg)))


def like(whole: Term, function: Term) -> Term:
    """The same operator on another function, of numbers or of matrices."""
    return node(next(kind for kind in (MEANS, SUMS, CONDITIONALS) if whole.op in kind)[0], function, *whole.args[1:])


def nought(term: Term) -> Term:
    return zero_of(term.sort) if term.sort.is_matrix else ZERO


def chained(*links: Proof) -> Proof:
    """The equation between the first link's left side and the last one's right side."""
    return by_order(node("eq", links[0].conclusion.args[0], links[-1].conclusion.args[1]), *links)


def lone_coefficient(context: Context, term: Term, atom: Term) -> Term | None:
    """The c with `term = c*atom + rest`, where the rest does not hold the atom and c is not 0."""
    form = context.normal_form
    size = form.matrices(term).get((Factor(atom),)) if term.sort.is_matrix else None
    if not term.sort.is_matrix and not atom.sort.is_matrix:
        size = {tuple(p for p in m if p != (atom, 1)): c for m, c in form(term).items() if (atom, 1) in m}
    factor = expand(poly.to_term(size)) if size else None
    if factor is None or atom in {*factor.subterms(), *context.tidy(term - factor * atom).subterms()}:
        return None
    return factor if context.prove(node("ne", factor, 0), ROUTINE) else None


class Means:
    """The equations found in one context. Those for a conditional mean or a random name hold at the random point."""

    def __init__(self, context: Context, rules: Rules, parent: Means | None = None) -> None:
        self.context, self.rules = context, rules
        self.steps: dict[Term, Proof] = dict(parent.steps) if parent else {}
        self.names: dict[Term, Proof] = {}  # the definitions of random names, by their normal form
        self.respelt: dict[Term, Proof] = {}  # what was written through a slice, and how it is written back
        self.seen: set[object] = set(parent.seen) if parent else set()
        self.indices: tuple[Term, ...] = parent.indices if parent else ()
        self.stated: list[Proof] = list(parent.stated) if parent else []  # the facts about random variables
        self._failed: set[object] = set()
        self._open: set[object] = parent._open if parent else set()  # shared, or each index would ask again

    def within(self, context: Context, *indices: Term) -> Means:
        inner = Means(context, self.rules, self)
        context.memo["means"] = inner
        self.rules.read(inner, indices)
        return inner

    def place(self, law: Term = BASE) -> Binder:
        binder = binder_at(self.context, node("E", bind(variable("x", law.sort.domain), ZERO), law))
        binder.context.done.add(AT_A_POINT)
        return binder

    def opened(self, whole: Term) -> tuple[Binder, Term]:
        binder = self.place(whole.args[1] if whole.op in MEANS else BASE)
        return binder, binder.at(whole.args[0])

    def learnt(self, equation: Proof | None) -> Proof | None:
        """Keeps an equation as the step for its left side."""
        if equation is not None:
            self.steps[equation.conclusion.args[0]] = equation
        return equation

    def forget_failures(self) -> None:
        self._failed.clear()

    def _attempt(self, key: object, whole: Term, ways: Iterable[Step]) -> Proof | None:
        if key in self._failed or key in self._open:
            return None
        self.context.budget.spend(0.5)
        self._open.add(key)
        failed = set(self._failed)
        try:
            proof = next((found for way in ways if (found := way(self, whole))), None)
        finally:
            self._open.discard(key)
        if proof is None:
            self._failed.add(key)
        else:
            self._failed &= failed  # an attempt inside this one may have failed for want of it
        return proof

    def finite(self, term: Term) -> Proof | None:
        goal = expand(node("finite", term))
        if (proof := self.context.by_sign(goal)) is not None:
            return proof
        if term.op not in MEANS:
            return self.context.prove(goal, ROUTINE)
        proof = self._attempt(("finite", term), term, self.rules.finiteness)
        self.context.add(proof, derived=True)
        return proof

    def finite_by(self, equation: Proof | None, side: int = 0) -> Proof | None:
        """That one side of an equation is finite, since the other is."""
        if equation is None:
            return None
        own, other = equation.conclusion.args[side], equation.conclusion.args[1 - side]
        finite = [] if own.sort.is_matrix and equation.conclusion.op == "eq" else [self.finite(other)]
        proof = Proof("sign", node("finite", own), [equation, *filter(None, finite)]) if all(finite) else None
        self.context.add(proof, derived=True)
        return proof

    def step(self, whole: Term) -> Proof | None:
        if whole in self.steps:
            return self.steps[whole]
        ways = next(ways for kind, ways in self.rules.steps.items() if whole.op in kind)
        proof = self.learnt(self._attempt(("step", whole), whole, ways))
        if proof is not None and whole.op not in CONDITIONALS:
            self.finite_by(proof)
        return proof

    def _named(self, term: Term) -> Iterator[Proof]:
        if term in self.respelt:
            yield self.respelt[term]
            return
        if term.op == "app" and term.sort.kind != "function" and not term.loose:
            context = self.place().context
            if (equation := self.names.get(context.tidy(term))) is not None:
                own = equation.conclusion.args[0]
                same = equation if own == term else identity(context, node("eq", term, own))
                yield from filter(None, [same and (equation if own == term else chained(same, equation))])
                return
        for arg in term.args if term.op not in (*MEANS, *CONDITIONALS) else ():
            yield from self._named(arg)

    def rounds(self, term: Term, point: Term | None = None) -> Iterator[list[Proof]]:
        """The equations that rewrite a term, a round at a time. A term at the random point comes with that point."""
        for _ in range(MAX_ROUNDS):
            found = (w for w in wholes(term) if w.op not in SUMS or point not in w.free)
            equations = [proof for whole in found if (proof := self.step(whole))]
            equations += self._named(term) if point is not None and point.sort == BASE.sort.domain else ()
            if not equations:
                return
            yield equations
            term = expand(replace(term, dict(equation.conclusion.args for equation in equations)))  # type: ignore[misc]

    def reduced(self, term: Term, point: Term | None = None) -> tuple[Term, list[Proof]]:
        """The simplest form of a number or a matrix, and the links that lead to it."""
        links = []
        for equations in self.rounds(term, point):
            links.append(congruence(term, *equations))
            term = links[-1].conclusion.args[1]
        return term, links

    def rewritten(self, proof: Proof, point: Term | None = None) -> Proof:
        for equations in self.rounds(proof.conclusion, point):
            proof = rewrite(proof, *equations)
        return proof

    def combine(
        self, whole: Term, binder: Binder, form: Term, holes: Mapping[Term, Term], *links: Proof
    ) -> Proof | None:
        """`whole` as the form at the means of some products. The links and the normal form equate their functions."""
        parts = tuple((hole, like(whole, binder.function(core))) for core, hole in holes.items())
        found = combination(whole, binder.point, form, parts)
        if found is None:
            return None
        claim, here, needs = found
        finite = [self.finite(need.args[0]) for need in needs]
        binder.catch_up()
        equation, *others = conjuncts(here)
        start = links[-1].conclusion.args[1] if links else equation.args[0]
        fixed = binder.context.prove_all(others, ROUTINE) if all(finite) else None
        same = None if fixed is None else identity(binder.context, node("eq", start, equation.args[1]))
        if fixed is None or same is None:
            return None
        surely = binder.close(by_logic(here, chained(*links, same), *fixed))
        if surely is None:
            return None
        proof = Proof("linear_combination", claim, [surely, *filter(None, finite)], (whole, binder.point, form, parts))
        if whole.op not in CONDITIONALS:
            return noted(proof, "linearity", "linearity")
        return self.at_the_point(noted(proof, "known_factor", "taking out what is known"))

    def same_function(self, whole: Term, binder: Binder, body: Term, *links: Proof) -> Proof | None:
        hole = self.hole(body)
        return self.combine(whole, binder, hole, {body: hole}, *links)

    def hole(self, value: Term) -> Term:
        return self.context.fresh("h", value.sort if value.sort.is_matrix else REAL)

    def at_the_point(self, surely: Proof | None) -> Proof | None:
        if not self.context.add(surely, derived=True) or surely is None:
            return None
        binder = self.place(surely.conclusion.args[1])
        claim = binder.at(surely.conclusion.args[0])
        binder.context.derived.add(claim)
        return binder.context.by_sign(claim)


def exists(means: Means, whole: Term) -> Proof | None:
    """At the point, that a conditional mean is finite."""
    (binder, body), goal = means.opened(whole), node("finite", whole)
    if (known := binder.context.by_sign(goal)) or not means.finite(binder.of(body)):
        return known
    probe = means.hole(whole)
    scalar = expand(tested(goal).args[0](probe)).args[0] if whole.sort.is_matrix else whole
    values = dict(zip("XUw", scalar.args, strict=True))
    proof = means.finite(node("E", values["X"], BASE)) and means.context.use(Cite.conditional_finite, ROUTINE, **values)
    if proof and whole.sort.is_matrix:
        proof = Proof("entrywise", goal, [generalise(probe, proof)])
    binder.context.add(proof, derived=True)
    return proof


def linear(means: Means, whole: Term) -> Proof | None:
    """A mean by linearity. When it is finite and so are all its parts but one, that part is finite too."""
    binder, body = means.opened(whole)
    for inside in wholes(body):
        if inside.op in MEANS and binder.point not in inside.free:
            means.finite(inside)
        elif inside.op in CONDITIONALS and inside.args[2] == binder.point:
            exists(means, inside)
    simpler, links = means.reduced(body, binder.point)
    binder.catch_up()
    splitter = Splitter(binder, lambda part: binder.point not in part.free, lambda part: means.finite(binder.of(part)))
    form = splitter.form(simpler)
    if splitter.holes == {body: form}:
        return None
    if splitter.doubtful and not _remaining(means, whole, form, splitter, links):
        return None
    return means.combine(whole, binder, form, splitter.holes, *links)


def _remaining(means: Means, whole: Term, form: Term, splitter: Splitter, links: list[Proof]) -> Proof | None:
    (core, *more), (binder, body) = splitter.doubtful, means.opened(whole)
    hole = splitter.holes[core]
    if more or not means.context.by_sign(node("finite", whole)):
        return None
    if (size := lone_coefficient(means.context, form, hole)) is None:
        return None
    own = means.hole(body)
    rest = expand(1 / size * (own - replace(form, {hole: nought(hole)})))
    holes = {**{part: name for part, name in splitter.holes.items() if part != core}, body: own}
    parts = {name: part for part, name in holes.items()}
    simpler = links[-1].conclusion.args[1] if links else body
    plain, written = (expand(replace(rest, {**parts, own: value})) for value in (simpler, body))
    same = identity(binder.context, node("eq", core, plain))
    if same is None or len(holes) != len(splitter.holes):
        return None
    back = Proof("congruence", node("same", plain, written), [by_order(node("same", body, simpler), *links)])
    return means.finite_by(means.combine(binder.of(core), binder, rest, holes, same, back))
