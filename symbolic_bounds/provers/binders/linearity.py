"""Signs and linearity of expectations, sums and integrals."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from fractions import Fraction
from itertools import combinations

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.regularity import joined, regularity
from ...kernel.rules.signs import FINITE
from ...language.definitions import expand
from ...language.terms import ONE, ZERO, Term, node
from ..core.arithmetic import arithmetic, by_arithmetic, relevant
from ..core.binders import Binder, binder_at, has_binder
from ..core.building import by_logic, by_order, combined, leaves, noted, rewrite
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..core.descent import descend
from ..scalar.screening import plausible

MAX_LINEARISED = 20
Combination = list[tuple[Term, Term]]  # constants, and the terms in the point that they multiply


def is_finite(context: Context, term: Term) -> bool:
    return not context.sign(term) & ~FINITE


def constant_bound(binder: Binder, leaf: Term, bound: Term, upper: bool, level: int) -> Proof | None:
    """Compares a leaf with the operator's value on a constant that bounds its function."""
    body = binder.at(leaf.args[0])
    everywhere = binder.everywhere(body <= bound if upper else bound <= body, level)
    value = everywhere and binder.law("constant", c=bound)
    if everywhere is None or value is None:
        return None
    binder.outer.add(value, derived=True)
    functions = (leaf.args[0], binder.function(bound))[:: 1 if upper else -1]
    compared = binder.compare("le", functions[0], functions[1], everywhere, level)
    return compared and rewrite(compared, value)


def nonnegative(binder: Binder, leaf: Term, level: int) -> Proof | None:
    everywhere = binder.everywhere(binder.at(leaf.args[0]) >= 0, level)
    return everywhere and binder.signed("le", leaf.args[0], everywhere, OBVIOUS if leaf.op == "E" else ROUTINE)


def describe(context: Context, leaf: Term) -> None:
    binder = binder_at(context, leaf)
    body = binder.at(leaf.args[0])
    if leaf.op == "sum" and (finite := binder.each_finite(leaf.args[0])) is not None:
        context.add(context.use(Cite.sum_finite, ROUTINE, finite, u=leaf.args[0], m=leaf.args[1], n=leaf.args[2]))
    if binder.point not in body.free:
        context.add(binder.law("constant", c=body))
    if not context.add(nonnegative(binder, leaf, OBVIOUS)) or leaf.op != "E":
        return
    if body.op == "indicator":
        context.add(constant_bound(binder, leaf, ONE, True, OBVIOUS))
    elif (positive := binder.close(binder.context.by_sign(body > 0))) is not None:
        context.add(binder.signed("lt", leaf.args[0], positive, OBVIOUS))


def describe_esssup(context: Context, leaf: Term) -> None:
    values = {"f": leaf.args[0], "P": leaf.args[1]}
    if context.add(context.use(Cite.esssup_upper, ROUTINE, **values)):
        context.add(context.use(Cite.esssup_lower, ROUTINE, **values, c=0))
        context.add(context.use(Cite.esssup_least, OBVIOUS, **values, c=1))


def grouped(form: poly.Poly, point: Term) -> dict[poly.Monomial, poly.Poly]:
    """The coefficient of each product that varies with the point."""
    groups: dict[poly.Monomial, poly.Poly] = {}
    for monomial, coefficient in form.items():
        varying = tuple(power for power in monomial if point in power[0].free)
        fixed = tuple(power for power in monomial if power not in varying)
        groups.setdefault(varying, {})[fixed] = coefficient
    return groups


def product_of(monomial: poly.Monomial) -> Term:
    return expand(poly.to_term({monomial: Fraction(1)}))


def parts(binder: Binder, body: Term) -> Combination | None:
    """A function as constants times products that vary with the point; a constant function is `ONE`."""
    binder.catch_up()
    if not binder.context.prove(node("finite", body), ROUTINE):
        return None
    groups = grouped(poly.divide_out(binder.context.normal_form(body)), binder.point)
    return [(expand(poly.to_term(constant)), product_of(varying)) for varying, constant in groups.items()]


def combine(binder: Binder, combination: Combination, level: int = ROUTINE) -> tuple[Term, Proof] | None:
    """Returns the function sum c*f, with a proof that its mean, sum or integral is sum c*(that of f)."""
    for constant, part in combination:
        binder.outer.prove(node("finite", constant), level)
        if part == ONE:
            binder.outer.add(binder.law("constant", c=ONE), derived=True)
        elif binder.op != "sum":
            binder.outer.prove(node("defined", binder.of(part)), level)
    # The partial sums are of no use afterwards, and would slow every later search.
    aside = copy(binder)
    aside.outer = binder.outer.child()
    running, total = ZERO, None
    for constant, part in combination or [(ZERO, ONE)]:
        if part == ONE:
            summand, scaled = constant, aside.law("constant", c=constant, level=level)
        else:
            summand = expand(constant * part)
            scaled = aside.law("scale", binder.function(part), c=constant, level=level)
        if scaled is None:
            return None
        aside.outer.add(scaled, derived=True)
        if total is None:
            running, total = summand, scaled
            continue
        added = aside.law("add", binder.function(running), binder.function(summand), level=level)
        if added is None:
            return None
        whole, halves = added.conclusion.args
        value = total.conclusion.args[1] + scaled.conclusion.args[1]
        inner = Proof("congruence", node("same", halves, value), [total, scaled])
        running, total = expand(running + summand), by_order(node("eq", whole, value), added, inner)
        aside.outer.add(total, derived=True)
    return None if total is None else (running, total)


def distribute(binder: Binder, body: Term, combination: Combination, level: int = ROUTINE) -> Proof | None:
    """The operator on `body` is the combination of its values on the parts, when `body` is that combination."""
    if (found := combine(binder, combination, level)) is None:
        return None
    running, total = found
    same = congruent(binder, body, running, level)
    if same is None:
        return None
    proof = by_order(node("eq", binder.of(body), total.conclusion.args[1]), same, total)
    return noted(proof, "linearity", "linearity")


def congruent(binder: Binder, body: Term, other: Term, level: int = ROUTINE) -> Proof | None:
    """The operator has the same value on two ways of writing one function."""
    if body == other:
        return by_logic(node("same", binder.of(body), binder.of(body)))
    binder.catch_up()
    claim = expand(node("same", body, other))
    finite = binder.context.prove_all((node("finite", side) for side in claim.args), ROUTINE)
    here = None if finite is None else arithmetic(binder.context, claim, finite_parts(binder.context, claim), OBVIOUS)
    everywhere = binder.close(here) or binder.everywhere(claim, ROUTINE)
    return everywhere and binder.compare("same", binder.function(body), binder.function(other), everywhere, level)


def finite_parts(context: Context, *terms: Term) -> list[Proof]:
    """All that arithmetic needs for an identity: that each leaf is finite, and each operator within its domain."""
    needs = joined(*(regularity(side) for term in terms for side in term.args))
    return [proof for need in (*needs.assumed, *needs.required) if (proof := context.prove(need, OBVIOUS))]


def nonnegativity(context: Context, goal: Term, level: int) -> Proof | None:
    applies = goal.op == "le" and goal.args[0] == ZERO and has_binder(goal.args[1])
    return nonnegative(binder_at(context, goal.args[1]), goal.args[1], level) if applies else None


def linearise(context: Context, leaf: Term) -> Proof | None:
    """A leaf as a combination of the leaves of its simplest parts, where these are finite or all positive."""
    if not has_binder(leaf):
        return None
    binder = binder_at(context, leaf)
    body = binder.at(leaf.args[0])
    combination = parts(binder, body)
    if combination is None or combination == [(ONE, body)] or len(combination) > 24:
        return None
    unsure = [
        constant * binder.of(part)
        for constant, part in combination
        if part != ONE and not context.prove(node("finite", binder.of(part)), ROUTINE)
    ]
    if unsure and not context.by_sign(node("defined", combined("add", unsure))):
        return None
    return distribute(binder, body, combination)


def open_leaves(context: Context, goal: Term, *others: Term) -> list[Term]:
    """The leaves worth looking into. At a random point, those that do not vary with it are mere constants."""
    points = goal.free & context.search.random_points
    return [leaf for leaf in leaves(goal, *others) if not points or leaf.free & points]


def nearby_leaves(context: Context, goal: Term) -> list[Term]:
    """The leaves of the goal, then those of the facts that bear on it."""
    facts = (proof.conclusion for proof in relevant(context, goal))
    return open_leaves(context, goal, *(fact for fact in facts if fact.op != "finite"))


def linearised(context: Context, *terms: Term) -> Iterator[Proof]:
    """Linearises each leaf of these terms once, and the leaves that stand in its coefficients."""
    queue = leaves(*terms)[:MAX_LINEARISED]
    for leaf in queue:
        if ("linear", leaf) not in context.done and (proof := _linearise_once(context, leaf)):
            yield proof
            queue += [inner for inner in leaves(proof.conclusion) if inner not in queue and inner in leaf.subterms()]


def _linearise_once(context: Context, leaf: Term) -> Proof | None:
    context.done.add(("linear", leaf))
    with suppress(poly.TooLarge):
        return linearise(context, leaf)
    return None


def linear_parts(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    stated = [fact for fact, proof in context.known.items() if proof.rule == "assume" and fact.op in ("le", "lt", "eq")]
    yield from linearised(context, *nearby_leaves(context, goal), *open_leaves(context, goal, *stated))


def by_linearity(context: Context, goal: Term, level: int) -> Proof | None:
    """An equation among several sums. Their terms seldom match in the order in which they are written."""
    if goal.op != "eq" or sum(leaf.op in ("sum", "integral") for leaf in leaves(goal)) < 4:
        return None
    with context.budget.share(400):
        for proof in linearised(context, goal):
            context.add(proof)
        return by_arithmetic(context, goal, ROUTINE)
    return None


def _look_different(context: Context, left: Term, right: Term) -> bool:
    if not has_binder(left) or left.args[1:] != right.args[1:]:
        return False
    binder = binder_at(context, left)
    return not plausible(binder.context, node("eq", binder.at(left.args[0]), binder.at(right.args[0])))


def equal_leaves(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """Leaves that are written differently and have one value."""
    for left, right in combinations(nearby_leaves(context, goal)[:12], 2):
        functions = [{name for name in leaf.free if not name.sort.is_numeric} for leaf in (left, right)]
        if left.op != right.op or functions[0] != functions[1] or not context.first_time("equal", left, right):
            continue
        same = None
        if _look_different(context, left, right):
            continue
        with context.budget.share(60):
            same = descend(context, node("same", left, right), ROUTINE)
        if same is not None:
            context.add(same)
            defined = context.by_sign(node("defined", left)) or context.by_sign(node("defined", right))
            yield defined and by_order(node("eq", left, right), same, defined)
