"""Signs, finiteness and linearity of expectations, sums and integrals."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from ..kernel import polynomials as poly
from ..kernel.proofs import Proof
from ..kernel.signs import FINITE
from ..language.definitions import expand
from ..language.terms import ONE, ZERO, Term, node, number
from .arithmetic import relevant
from .binders import Binder, binder_at
from .building import by_order, combined, leaves, modus_ponens, rewrite
from .context import OBVIOUS, ROUTINE, SEARCH, Context, describer, method, relater
from .descent import descend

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


def _nonnegative(context: Context, binder: Binder, leaf: Term, level: int) -> Proof | None:
    everywhere = binder.everywhere(binder.at(leaf.args[0]) >= 0, level)
    if everywhere is None:
        return None
    if leaf.op == "E":
        return context.use("expectation_nonnegative", OBVIOUS, everywhere, f=leaf.args[0], P=leaf.args[1])
    if leaf.op == "integral":
        return context.use("integral_nonnegative", ROUTINE, everywhere, f=leaf.args[0], a=leaf.args[1], b=leaf.args[2])
    return context.use("sum_nonnegative", ROUTINE, everywhere, u=leaf.args[0], m=leaf.args[1], n=leaf.args[2])


@describer("E", "sum", "integral")
def _describe(context: Context, leaf: Term) -> None:
    binder = binder_at(context, leaf)
    assert binder is not None
    body = binder.at(leaf.args[0])
    if leaf.op == "sum":
        context.add(context.use("sum_finite", ROUTINE, u=leaf.args[0], m=leaf.args[1], n=leaf.args[2]))
    if binder.point not in body.free:
        context.add(binder.law("constant", c=body))
    if not context.add(_nonnegative(context, binder, leaf, OBVIOUS)) or leaf.op != "E":
        return
    if body.op == "indicator":
        context.add(constant_bound(binder, leaf, ONE, True, OBVIOUS))
    elif (positive := binder.close(binder.context.by_sign(body > 0))) is not None:
        context.add(context.use("expectation_positive", OBVIOUS, positive, f=leaf.args[0], P=leaf.args[1]))


@describer("esssup")
def _describe_esssup(context: Context, leaf: Term) -> None:
    values = {"f": leaf.args[0], "P": leaf.args[1]}
    if context.add(context.use("esssup_upper", ROUTINE, **values)):
        context.add(context.use("esssup_lower", ROUTINE, **values, c=0))
        context.add(context.use("esssup_least", OBVIOUS, **values, c=1))


def parts(binder: Binder, body: Term) -> Combination | None:
    """A function as constants times products that vary with the point; a constant function is `ONE`."""
    if not binder.context.prove(node("finite", body), ROUTINE):
        return None
    groups: dict[poly.Monomial, poly.Poly] = {}
    for monomial, coefficient in poly.divide_out(binder.context.normal_form(body)).items():
        varying = tuple(power for power in monomial if binder.point in power[0].free)
        fixed = tuple(power for power in monomial if power not in varying)
        groups.setdefault(varying, {})[fixed] = coefficient
    return [(expand(poly.to_term(c)), expand(poly.to_term({varying: Fraction(1)}))) for varying, c in groups.items()]


def distribute(binder: Binder, body: Term, combination: Combination, level: int = ROUTINE) -> Proof | None:
    """The operator on `body` is the combination of its values on the parts, when `body` is that combination."""
    context = binder.outer
    combination = combination or [(ZERO, ONE)]
    total, running = None, None
    for constant, part in combination:
        if part == ONE:
            context.add(binder.law("constant", c=ONE))
        scaled = binder.law("scale", binder.function(part), c=constant, level=level)
        if not context.add(scaled, derived=True) or scaled is None:
            return None
        if running is None or total is None:
            running, total = expand(constant * part), scaled
            continue
        added = binder.law("add", binder.function(running), binder.function(constant * part), level=level)
        if not context.add(added, derived=True) or added is None:
            return None
        sides = added.conclusion.args[1]
        inner = Proof(
            "congruence", node("same", sides, total.conclusion.args[1] + scaled.conclusion.args[1]), [total, scaled]
        )
        total = by_order(node("eq", added.conclusion.args[0], inner.conclusion.args[1]), added, inner)
        running = expand(running + constant * part)
    assert running is not None and total is not None
    everywhere = binder.everywhere(node("same", body, running), ROUTINE)
    same = everywhere and binder.compare("same", binder.function(body), binder.function(running), everywhere, level)
    return same and by_order(node("eq", binder.of(body), total.conclusion.args[1]), same, total)


def known_finite(context: Context, binder: Binder) -> list[Term]:
    """The leaves over this range that the context mentions and knows to be finite."""
    mentioned = leaves(*(fact for fact in context.known if fact not in context.derived or fact.op == "finite"))
    alike = [leaf for leaf in mentioned if (leaf.op, leaf.args[1:]) == (binder.op, binder.range)]
    return [leaf for leaf in alike if context.prove(node("finite", leaf), OBVIOUS)]


def _finite_by_subtraction(context: Context, binder: Binder, part: Term) -> Proof | None:
    """A finite leaf holds this part, and all its other parts are finite."""
    for leaf in known_finite(context, binder):
        body = binder.at(leaf.args[0])
        combination = parts(binder, body) or []
        weight = next((constant for constant, other in combination if other == part), None)
        if weight is None or body == part or not context.prove(node("ne", weight, 0), ROUTINE):
            continue
        others = [(expand(-constant / weight), other) for constant, other in combination if other != part]
        if context.prove_all((node("finite", binder.of(other)) for _, other in others), ROUTINE) is not None:
            context.add(distribute(binder, part, [(expand(1 / weight), body), *others]), derived=True)
            if proof := context.by_sign(node("finite", binder.of(part))):
                return proof
    return None


def _finite_by_domination(context: Context, binder: Binder, leaf: Term) -> Proof | None:
    """The function is at most a multiple of one plus the absolute values of some integrable ones."""
    body, law = binder.at(leaf.args[0]), leaf.args[1]
    bodies = [binder.at(other.args[0]) for other in known_finite(context, binder)]
    bodies = [other for other in bodies if binder.point in other.free and other.op != "indicator"]
    constants = [abs(part) for other in bodies for part in leaves(other) if binder.point not in part.free]
    related = [
        other for other in bodies if any(binder.point in part.free for part in set(leaves(other)) & set(leaves(body)))
    ]
    for chosen in ([], related[:4]) if related else ([],):
        level = combined("add", [ONE, *(c**2 for c in dict.fromkeys(constants) if chosen)])
        bound = expand(4 * combined("add", [level, *map(abs, chosen)]))
        if binder.context.prove(abs(body) <= bound, ROUTINE) is None:
            continue
        for other in chosen:
            if absolute := context.use("integrable", OBVIOUS, f=binder.function(other), P=law):
                finite = context.prove(absolute.conclusion.args[0], OBVIOUS)
                context.add(finite and modus_ponens(absolute, finite), derived=True)
                context.describe(binder.of(abs(other)))
        four = number(4)
        context.add(
            distribute(binder, bound, [(expand(4 * level), ONE), *((four, abs(other)) for other in chosen)]),
            derived=True,
        )
        return context.use("dominated_integrable", ROUTINE, f=leaf.args[0], g=binder.function(bound), P=law)
    return None


@method(ROUTINE, 22)
def finiteness(context: Context, goal: Term, level: int) -> Proof | None:
    leaf = goal.args[0] if goal.op in ("finite", "defined") else None
    binder = None if leaf is None or leaf.op == "sum" else binder_at(context, leaf)
    if leaf is None or binder is None:
        return None
    if goal.op == "defined":
        context.add(_nonnegative(context, binder, leaf, ROUTINE)) or context.prove(node("finite", leaf), level)
        return context.by_sign(goal)
    body = binder.at(leaf.args[0])
    combination = parts(binder, body)
    if combination is not None and combination != [(ONE, body)]:
        if context.prove_all((node("finite", binder.of(part)) for _, part in combination), level) is not None:
            context.add(distribute(binder, body, combination))
    elif combination is not None and (proof := _finite_by_subtraction(context, binder, body)):
        return proof
    return context.by_sign(goal) or (
        _finite_by_domination(context, binder, leaf) if leaf.op == "E" and combination is not None else None
    )


@method(ROUTINE, 33)
def nonnegativity(context: Context, goal: Term, level: int) -> Proof | None:
    binder = binder_at(context, goal.args[1]) if goal.op == "le" and goal.args[0] == ZERO else None
    return None if binder is None else _nonnegative(context, binder, goal.args[1], level)


def linearise(context: Context, leaf: Term) -> Proof | None:
    """A leaf as a combination of the leaves of its simplest parts, where these are finite or all positive."""
    binder = binder_at(context, leaf)
    if binder is None:
        return None
    body = binder.at(leaf.args[0])
    combination = parts(binder, body)
    if combination is None or combination == [(ONE, body)] or len(combination) > 24:
        return None
    for _, part in combination:
        context.prove(node("finite", binder.of(part)), ROUTINE)
    return distribute(binder, body, combination)


def nearby_leaves(context: Context, goal: Term) -> list[Term]:
    """The leaves of the goal, then those of the facts that bear on it."""
    return leaves(goal, *(proof.conclusion for proof in relevant(context, goal) if proof.conclusion.op != "finite"))


@relater(SEARCH, 20)
def linear_parts(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    stated = [fact for fact, proof in context.known.items() if proof.rule == "assume" and fact.op in ("le", "lt", "eq")]
    for leaf in leaves(*nearby_leaves(context, goal), *stated)[:16]:
        if ("linear", leaf) not in context.done:
            context.done.add(("linear", leaf))
            yield linearise(context, leaf)


@relater(SEARCH, 30)
def equal_leaves(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    """Leaves that are written differently and have one value."""
    for left, right in combinations(nearby_leaves(context, goal)[:12], 2):
        functions = [{name for name in leaf.free if not name.sort.is_numeric} for leaf in (left, right)]
        if left.op != right.op or functions[0] != functions[1] or ("equal", left, right) in context.done:
            continue
        context.done.add(("equal", left, right))
        same = None
        with context.budget.share(60):
            same = descend(context, node("same", left, right), ROUTINE)
        if same is not None:
            context.add(same)
            defined = context.by_sign(node("defined", left)) or context.by_sign(node("defined", right))
            yield defined and by_order(node("eq", left, right), same, defined)
