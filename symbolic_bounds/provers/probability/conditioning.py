"""Conditional expectations: each is reduced to those of its simplest parts, and then removed by the tower rule."""

from collections.abc import Iterator

from ...kernel.proofs import Proof
from ...kernel.rules.independence import components, determined_by
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import REAL, carrier
from ...language.terms import BASE, INFINITY, ONE, ZERO, Term, conjunction, node
from ..binders.linearity import congruent, grouped, linearised, nearby_leaves, parts, product_of
from ..core.binders import Binder, binder_at
from ..core.building import by_order, discharge, generalise, is_order, leaves, noted, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from ..scalar.planning import planned
from ..scalar.screening import narrowed
from .independence import independent_groups
from .integrability import integrable


def describe(context: Context, leaf: Term) -> None:
    context.add(context.use(Cite.conditional_finite, ROUTINE, X=leaf.args[0], U=leaf.args[1], w=leaf.args[2]))


class Condition:
    """Conditional expectation given one group of variables. What it learns is almost sure, and goes to the binder."""

    def __init__(self, binder: Binder, group: Term) -> None:
        self.binder, self.context, self.group = binder, binder.outer, group
        self.sources = components(group, binder.point)

    def of(self, body: Term) -> Term:
        return node("condexp", self.binder.function(body), self.group, self.binder.point)

    def knows(self, value: Term) -> bool:
        return determined_by(value, self.sources, self.binder.point)

    def use(self, name: Cite, *shown: Proof, **bodies: Term) -> Proof | None:
        functions = {key: self.binder.function(body) for key, body in bodies.items()}
        proof = self.context.use(name, ROUTINE, *shown, U=self.group, **functions)
        self.context.add(proof, derived=name != Cite.tower)
        return proof

    def _by_rule(self, rule: str, body: Term, value: Term, *integrable_too: Term) -> Proof | None:
        finite = [*map(self.binder.of, (body, *integrable_too)), self.group]
        needs = self.context.prove_all((node("finite", part) for part in finite), ROUTINE)
        claim = node("ae", bind(self.binder.point, node("eq", self.of(body), value)), BASE)
        proof = None if needs is None else noted(Proof(rule, claim, needs), "known_factor", "taking out what is known")
        self.context.add(proof, derived=True)
        return proof

    def known_value(self, value: Term) -> Proof | None:
        return self._by_rule("known_value", value, value)

    def known_factor(self, factor: Term, rest: Term) -> Proof | None:
        return self._by_rule("known_factor", factor * rest, factor * self.of(rest), rest)

    def compare(self, smaller: Term, larger: Term, level: int = ROUTINE) -> Proof | None:
        below = self.binder.everywhere(smaller <= larger, level)
        return below and self.use(Cite.conditional_monotone, below, X=smaller, Z=larger)

    def compare_as_numbers(self, smaller: Term, larger: Term) -> Proof | None:
        """Where both are functions of one random quantity, the search sees it as a number with its known range."""
        binder, x = self.binder, self.context.fresh("x", REAL)
        shared = (part for part in surface(smaller) if part.sort.is_numeric and part in surface(larger))
        value = next((part for part in shared if binder.point not in replace(smaller <= larger, {part: x}).free), None)
        if value is None:
            return self.compare(smaller, larger, SEARCH)
        binder.catch_up()
        stated = (
            replace(fact, {value: x}) for fact in binder.context.known if is_order(fact) and value in surface(fact)
        )
        limits = expand(conjunction(fact for fact in stated if binder.point not in fact.free))
        inner = self.context.assuming(limits)
        claim = expand(replace(smaller <= larger, {value: x}))
        inner.describe(claim)
        if (shown := planned(narrowed(inner, claim, limits), claim, SEARCH)) is not None:
            binder.context.add(specialise(binder.context, generalise(x, discharge(limits, shown)), [value], ROUTINE))
        return self.compare(smaller, larger, ROUTINE if shown else SEARCH)

    def equate(self, first: Term, second: Term) -> bool:
        return first == second or bool(self.compare(first, second) and self.compare(second, first))

    def simplest(self, body: Term) -> Term:
        """The conditional expectation of something with no known factor."""
        apart = independent_groups(self.context, [self.binder.function(node("tuple", body)), self.group])
        if apart and self.use(Cite.independence_conditional, apart, X=body):
            return self.binder.of(body)
        if body.op == "condexp" and body.args[2] == self.binder.point:
            finer = components(body.args[1], self.binder.point)
            z = self.context.fresh("z", carrier(body.args[1].sort.result))
            picked = replace(node("tuple", *self.sources), {s: node("proj", z, data=k) for k, s in enumerate(finer)})
            values = {"X": body.args[0], "U": body.args[1], "T": bind(z, picked)}
            coarser = self.binder.point not in picked.free
            if coarser and self.context.add(self.context.use(Cite.tower_nested, ROUTINE, **values), derived=True):
                return self.reduced(self.binder.at(body.args[0]))
        return self.of(body)

    def _summand(self, constant: Term, part: Term) -> tuple[Term, Term] | None:
        """A summand as it is best written, and its conditional expectation."""
        (monomial,) = grouped(self.binder.context.normal_form(part), self.binder.point)
        known = product_of(tuple(power for power in monomial if self.knows(power[0])))
        rest = product_of(tuple(power for power in monomial if not self.knows(power[0])))
        factor = known if constant == ONE else constant if known == ONE else expand(constant * known)
        if rest == ONE:
            return (factor, factor) if self.known_value(factor) else None
        if factor == ONE:
            return rest, self.simplest(rest)
        if self.known_factor(factor, rest):
            return expand(factor * rest), expand(factor * self.simplest(rest))
        return None

    def reduced(self, body: Term) -> Term:
        """The value of the conditional expectation of `body`."""
        if self.knows(body) and self.known_value(body):
            return body
        running = value = ZERO
        for constant, part in parts(self.binder, body) or []:
            if (found := self._summand(constant, part)) is None:
                return self.of(body)
            if running == ZERO:
                running, value = found
            elif self.use(Cite.linearity_conditional, X=running, Z=found[0]):
                running, value = expand(running + found[0]), expand(value + found[1])
            else:
                return self.of(body)
        return value if running != ZERO and self.equate(body, running) else self.of(body)

    def jensen(self, outer: Term, inner: Term) -> Term | None:
        """Learns Jensen's inequality for `outer`, a curved function of the conditional expectation of `inner`.

        Returns that function or its negative, whichever is convex.
        """
        y = self.context.fresh("y", REAL)
        shape = expand(replace(outer, {self.of(inner): y}))
        if self.binder.point in shape.free or not integrable(self.binder, expand(replace(shape, {y: inner}))):
            return None
        low = ZERO if self.binder.everywhere(inner > 0, OBVIOUS) else expand(-INFINITY)
        for function in (bind(y, shape), bind(y, -shape)):
            curved = None
            with self.context.budget.share(500):
                curved = convexity(self.context, function, low, INFINITY)
            values = {"f": function, "a": low, "b": INFINITY, "X": self.binder.function(inner), "U": self.group}
            if curved and (proof := self.context.child().use(Cite.jensen_conditional, ROUTINE, curved, **values)):
                self.context.add(proof, derived=True)
                return expand(function)
        return None


def convexity(context: Context, function: Term, low: Term, high: Term) -> Proof | None:
    shape = function.args[0]
    if shape.op == "pow" and shape.args[0].op == "abs" and shape.args[0].args[0].op == "bound":
        order = shape.args[1]
        if not order.loose and (proof := context.child().use(Cite.power_convex, ROUTINE, p=order, a=low, b=high)):
            return proof
    return context.child().prove(node("convex", function, low, high), SEARCH)


def conditionals(binder: Binder, body: Term) -> list[Term]:
    return [part for part in surface(body) if part.op == "condexp" and part.args[2] == binder.point]


def reduction(binder: Binder, conditional: Term) -> Proof | None:
    """At the binder's point, that a conditional expectation equals a simpler term."""
    key = ("reduced", conditional)
    if key not in binder.outer.memo:
        binder.outer.memo[key] = None
        value = Condition(binder, conditional.args[1]).reduced(binder.at(conditional.args[0]))
        binder.catch_up()
        if value != conditional:
            binder.outer.memo[key] = binder.context.prove(node("eq", conditional, value), ROUTINE)
    return binder.outer.memo[key]


def _simplified(binder: Binder, leaf: Term) -> Proof | None:
    body = binder.at(leaf.args[0])
    equations = [equation for part in conditionals(binder, body) if (equation := reduction(binder, part))]
    if not equations:
        return None
    same = binder.rewritten(leaf, *equations)
    if not binder.outer.add(same) or same is None:
        return None
    defined = binder.outer.prove(node("defined", leaf), ROUTINE)
    return defined and by_order(node("eq", *same.conclusion.args), same, defined)


def towered(binder: Binder, leaf: Term) -> Proof | None:
    """E[Z·E[X | U]] is E[Z·X], for a function Z of U."""
    body = binder.at(leaf.args[0])
    if parts(binder, body) != [(ONE, body)]:
        return None
    (monomial,) = grouped(binder.context.normal_form(body), binder.point)
    for atom, exponent in monomial:
        if atom.op != "condexp" or exponent < 1 or not (condition := Condition(binder, atom.args[1])).knows(body):
            continue
        inner, factor = (
            binder.at(atom.args[0]),
            product_of(tuple((a, e - (a == atom)) for a, e in monomial if (a, e) != (atom, 1))),
        )
        if factor == ONE:
            return condition.use(Cite.tower, X=inner)
        whole = expand(factor * inner)
        if condition.known_factor(factor, inner):
            tower, same = condition.use(Cite.tower, X=whole), congruent(binder, body, condition.of(whole))
            return tower and same and by_order(node("eq", leaf, binder.of(whole)), same, tower)
    return None


def _by_jensen(binder: Binder, leaf: Term) -> Proof | None:
    """Compares E φ(E[X | U]) with E φ(X), and so shows that a non-negative one is finite."""
    body = binder.at(leaf.args[0])
    found = conditionals(binder, body)
    if len(found) != 1 or found == [body] or not binder.outer.first_time("conditional jensen", leaf):
        return None
    condition, inner = Condition(binder, found[0].args[1]), binder.at(found[0].args[0])
    if (curve := condition.jensen(body, inner)) is None:
        return None
    larger = expand(curve(inner))
    tower = condition.use(Cite.tower, X=larger)
    smaller = expand(curve(found[0]))
    below = binder.everywhere(smaller <= condition.of(larger), ROUTINE)
    compared = below and binder.compare(
        "le", binder.function(smaller), binder.function(condition.of(larger)), below, ROUTINE
    )
    return tower and compared and by_order(binder.of(smaller) <= binder.of(larger), compared, tower)


def _binder_over(context: Context, leaf: Term) -> Binder | None:
    if leaf.op != "E" or leaf.args[1] != BASE or not any(part.op == "condexp" for part in leaf.subterms()):
        return None
    return binder_at(context, leaf)


def finite_conditional(context: Context, goal: Term, level: int) -> Proof | None:
    binder = _binder_over(context, goal.args[0]) if goal.op == "finite" else None
    if binder is None:
        return None
    leaf = goal.args[0]
    body = binder.at(leaf.args[0])
    if body.op == "condexp":
        context.add(towered(binder, leaf))
    elif binder.context.prove(body >= 0, OBVIOUS) and parts(binder, body) == [(ONE, body)]:
        context.add(_by_jensen(binder, leaf))
    return context.by_sign(goal)


def towers(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    queue = nearby_leaves(context, goal)
    for leaf in queue:
        binder = _binder_over(context, leaf)
        if binder is None or len(queue) > 60 or not context.first_time("towered", leaf):
            continue
        found = _simplified(binder, leaf) or towered(binder, leaf)
        for proof in [found, *linearised(context, found.conclusion)] if found else [_by_jensen(binder, leaf)]:
            yield proof
            queue += [part for part in leaves(proof.conclusion) if part not in queue] if proof else []


def conditionally(context: Context, goal: Term, level: int) -> Proof | None:
    """Gathers what is almost sure of the conditional expectations in an almost-sure goal, which others then prove."""
    if goal.op != "ae" or goal.args[1] != BASE or not any(part.op == "condexp" for part in goal.subterms()):
        return None
    binder = binder_at(context, node("E", goal.args[0].with_args([ZERO]), BASE))
    claim = binder.at(goal.args[0])
    found = conditionals(binder, claim)
    for conditional in found:
        reduction(binder, conditional)
    if proof := binder.everywhere(claim, ROUTINE):
        return proof
    for conditional in found:
        condition, inner = Condition(binder, conditional.args[1]), binder.at(conditional.args[0])
        others = [
            binder.at(other.args[0]) for other in found if other != conditional and other.args[1] == condition.group
        ]
        constants = [
            side for side in claim.args if is_order(claim) and condition.knows(side) and not conditionals(binder, side)
        ]
        if claim.op == "le" and claim.args[0] == conditional and claim.args[1] in found and len(others) == 1:
            with context.budget.share(800):
                condition.compare_as_numbers(inner, others[0])
        for other in (*others, *(c for c in dict.fromkeys([ZERO, *constants]) if condition.known_value(c))):
            condition.compare(inner, other) or condition.compare(other, inner)
        for other in others:
            shape = expand(replace(other, {inner: conditional}))
            if shape != other and (curve := condition.jensen(shape, inner)) is not None:
                reduction(binder, condition.of(expand(curve(inner))))
    return None
