"""Which expectations and integrals are finite, given some that are."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from weakref import WeakKeyDictionary

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...kernel.rules.signs import FINITE, signs_from
from ...language.binding import replace
from ...language.definitions import expand
from ...language.terms import FALSE, ONE, ZERO, Term, node, number
from ..binders.linearity import Combination, combine, distribute, grouped, is_finite, nonnegative, parts, product_of
from ..core.binders import Binder, binder_at
from ..core.budget import Budget
from ..core.building import assume, by_logic, combined, is_order, leaves, modus_ponens, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.linear_systems import weights_for
from ..core.logic import by_contradiction
from .ranges import size_bound

MAX_DEPTH = 7
Powers = dict[Term, Fraction]


@dataclass
class _Attempt:
    """The functions tried in one search for finiteness. An inner failure may be due to a cycle, so is forgotten."""

    path: list[Term] = field(default_factory=list)
    tried: set[object] = field(default_factory=set)


_ATTEMPTS: WeakKeyDictionary[Budget, _Attempt] = WeakKeyDictionary()


def surely_constant(context: Context, law: Term, surely: Proof) -> Proof | None:
    """An almost-sure claim that does not mention its point is true."""
    claim = surely.conclusion.args[0].args[0]
    denied = context.assuming(~claim)
    denied.add(surely)
    nowhere = denied.prove(node("ae", surely.conclusion.args[0].with_args([FALSE]), law), OBVIOUS)
    mass = nowhere and context.use(Cite.law_has_mass, OBVIOUS, P=law)
    return nowhere and mass and by_contradiction(claim, by_logic(FALSE, nowhere, mass))


def _finite_inside(binder: Binder, body: Term, inner: Term) -> Proof | None:
    binder.catch_up()
    claim, whole = node("finite", inner), binder.context.known.get(node("finite", body))
    facts = {~claim: assume(~claim), **binder.context.known}
    why = whole and signs_from(list(facts), FALSE)
    return by_contradiction(claim, Proof("sign", FALSE, [p for f, p in facts.items() if f in why])) if why else None


def _unpack(context: Context, leaf: Term) -> None:
    """An integrable function is finite, and so are the constants in it that would otherwise make it infinite."""
    if leaf.op != "E" or not context.first_time("unpacked", leaf):
        return
    binder = binder_at(context, leaf)
    body = binder.at(leaf.args[0])
    if binder.context.by_sign(node("finite", body)):
        return
    context.add(context.use(Cite.integrable_finite, OBVIOUS, f=leaf.args[0], P=leaf.args[1]), derived=True)
    for inner in leaves(body):
        if binder.point not in inner.free and not is_finite(context, inner):
            surely = binder.close(_finite_inside(binder, body, inner))
            if context.add(surely and surely_constant(context, leaf.args[1], surely)):
                _unpack(context, inner)
    context.add(nonnegative(binder, leaf, OBVIOUS))


def describe(context: Context, leaf: Term) -> None:
    if is_finite(context, leaf):
        _unpack(context, leaf)


def _harvest(context: Context) -> None:
    """Notes the leaves that a stated fact shows to be finite."""
    for fact in [fact for fact in context.known if fact not in context.derived and fact.op != "ae"]:
        if context.first_time("harvested", fact):
            for leaf in leaves(fact):
                if leaf.op in ("E", "integral") and context.prove(node("finite", leaf), OBVIOUS):
                    _unpack(context, leaf)


def known_finite(binder: Binder) -> list[Term]:
    """The functions, at the binder's point, on which the operator is known to be finite."""
    limits = binder.outer.signs.limits
    alike = [leaf for leaf in limits if leaf.op == binder.op and leaf.args[1:] == binder.range]
    bodies = [binder.at(leaf.args[0]) for leaf in alike if not limits[leaf][0] & ~FINITE]
    return [body for body in bodies if binder.point in body.free]


def integrable(binder: Binder, body: Term) -> Proof | None:
    return binder.outer.prove(node("finite", binder.of(body)), ROUTINE)


def _all_integrable(binder: Binder, combination: Combination) -> bool:
    return all(part == ONE or integrable(binder, part) is not None for _, part in combination)


def _varying(binder: Binder, body: Term) -> set[Term]:
    """The innermost quantities that vary with the point."""
    return {part for part in (*leaves(body), binder.point) if binder.point in part.free and part in surface(body)}


def related_finite(binder: Binder, body: Term) -> list[Term]:
    ours = _varying(binder, body)
    ours = ours - {binder.point} or ours
    return [other for other in known_finite(binder) if other != body and ours & _varying(binder, other)]


def _by_subtraction(binder: Binder, body: Term, combination: Combination) -> Proof | None:
    """A finite leaf holds a multiple of this function, and all its other parts are finite."""
    lead, first = next(((c, part) for c, part in combination if part != ONE), (ZERO, ONE))
    for other in related_finite(binder, body):
        theirs = parts(binder, other) or []
        weight = next((constant for constant, part in theirs if part == first), None)
        if weight is None or not binder.outer.prove(node("ne", weight, 0), OBVIOUS):
            continue
        ratio = binder.context.normal_form.tidy(expand(lead / weight))
        rest = parts(binder, expand(body - ratio * other))
        if rest is None or not _all_integrable(binder, rest):
            continue
        if proof := _finite_from(binder, body, [(expand(ratio), other), *rest]):
            return proof
    return None


def _finite_from(binder: Binder, body: Term, combination: Combination) -> Proof | None:
    aside = binder.outer.child()
    value = distribute(binder, body, combination)
    if value is None:
        return None
    aside.add(binder.outer.prove(node("finite", value.conclusion.args[1]), ROUTINE))
    aside.add(value)
    return aside.by_sign(node("finite", binder.of(body)))


def _absolute(binder: Binder, body: Term) -> Term | None:
    """The absolute value of an integrable function, once it is known to be integrable too."""
    context = binder.outer
    if body == ONE:
        return body
    if (finite := integrable(binder, body)) is None:
        return None
    if binder.context.by_sign(body >= 0):
        return body
    if (both := context.use(Cite.integrable, OBVIOUS, f=binder.function(body), P=binder.range[0])) is None:
        return None
    size = binder.of(abs(body))
    context.describe(size)
    context.add(modus_ponens(both, finite), derived=True)
    return abs(body)


def by_domination(binder: Binder, body: Term, bound: Combination, level: int = ROUTINE) -> Proof | None:
    """The function is no larger in size than a combination of the sizes of integrable ones."""
    sizes = []
    for constant, part in bound:
        if (size := _absolute(binder, part)) is None:
            return None
        sizes.append((expand(constant), size))
    if (found := combine(binder, sizes)) is None:
        return None
    total, value = found
    below = None
    with binder.outer.budget.share(250):
        below = binder.everywhere(abs(body) <= total, level)
    summed = below and binder.outer.prove(node("finite", value.conclusion.args[1]), ROUTINE)
    if below is None or summed is None:
        return None
    finite = Proof("sign", node("finite", binder.of(total)), [value, summed])
    functions = {"f": binder.function(body), "g": binder.function(total)}
    return binder.outer.use(Cite.dominated_integrable, OBVIOUS, below, finite, **functions, P=binder.range[0])


def _monomial(binder: Binder, body: Term) -> poly.Monomial | None:
    groups = grouped(binder.context.normal_form(body), binder.point)
    return next(iter(groups)) if len(groups) == 1 else None


def _powers(monomial: poly.Monomial) -> Powers:
    """The exponent of each atom, with |x| counted as x."""
    powers: Powers = {}
    for atom, exponent in monomial:
        bare = atom.args[0] if atom.op == "abs" else atom
        powers[bare] = powers.get(bare, Fraction(0)) + exponent
    return powers


def _shifted_powers(binder: Binder, other: Term) -> Iterator[tuple[Term, Combination]]:
    """From an integrable power of a sum: that power of each summand, and what bounds it."""
    base, exponent = other.args if other.op == "pow" else other.args if other.op == "mul" else (other, ONE)
    if other.op == "mul" and base == exponent:
        exponent = number(2)
    elif other.op == "mul":
        return
    if exponent.op != "num" or exponent.data.denominator != 1 or not 1 <= exponent.data <= 8:
        return
    if base.op != "abs" and other.op not in ("pow", "mul"):
        return
    summands = parts(binder, base.args[0] if base.op == "abs" else base) or []
    spread = number(len(summands) ** int(exponent.data))
    for weight, part in summands if len(summands) > 1 or (summands and summands[0][0] != ONE) else ():
        if part != ONE and binder.outer.prove(node("ne", weight, 0), OBVIOUS):
            scale = spread / abs(weight) ** exponent
            rest = [(scale * abs(c) ** exponent, _raised(binder, p, exponent)) for c, p in summands if p != part]
            yield _raised(binder, part, exponent), [(scale, other), *rest]


def _raised(binder: Binder, part: Term, exponent: Term) -> Term:
    return expand(binder.context.normal_form.tidy(part**exponent))


def _bounds(binder: Binder, body: Term) -> Iterator[Combination]:
    """Guesses at what dominates a product of powers."""
    monomial = _monomial(binder, body)
    if monomial is None:
        return
    sizes = {power: size_bound(binder, product_of((power,))) for power in monomial}
    if bounded := [size for size in sizes.values() if size is not None]:
        yield [(combined("mul", bounded), product_of(tuple(power for power in monomial if sizes[power] is None)))]
    target, related = _powers(monomial), related_finite(binder, body)
    shifted = [found for other in related for found in _shifted_powers(binder, other)]
    yield from (bound for power, bound in shifted if power == body)
    simple = dict.fromkeys([*related, *(power for power, _ in shifted if power != body)])
    corners = [(other, _powers(m)) for other in simple if (m := _monomial(binder, other)) is not None]
    for chosen in (*combinations(corners, 1), *combinations(corners[:10], 2)):
        weights = weights_for(target, [powers for _, powers in chosen])
        if weights and min(weights) > 0 and sum(weights) <= 1:  # a convex combination of these exponents and 0
            yield [(ONE, ONE), *((ONE, product_of(_monomial(binder, other) or ())) for other, _ in chosen)]
    for atom, exponent in monomial:
        if atom.op == "abs" and exponent.denominator == 1 and exponent > 0:
            yield [(ONE, expand(binder.context.normal_form.tidy(replace(body, {atom: atom.args[0]}))))]
    if (
        choice := next((p for p in surface(body) if p.op in ("max", "min") and binder.point in p.free), None)
    ) is not None:
        yield [(ONE, expand(replace(body, {choice: side}))) for side in choice.args]
    for size in (p for p in surface(body) if p.op == "abs" and binder.point in p.free and _has_choice(body)):
        yield [(ONE, expand(replace(body, {size: side}))) for side in (size.args[0], -size.args[0])]
    degree = sum((abs(Fraction(exponent)) for _, exponent in monomial), Fraction(0))
    if len(monomial) > 1 and degree.denominator == 1:
        yield [(ONE, product_of(((atom, degree if exponent > 0 else -degree),))) for atom, exponent in monomial]


def _has_choice(body: Term) -> bool:
    return any(part.op in ("max", "min", "abs") for p in surface(body) if p.op == "exp" for part in surface(p))


def _finite(binder: Binder, body: Term) -> Proof | None:
    combination = parts(binder, body)
    if combination is None:
        return None
    if combination != [(ONE, body)] and _all_integrable(binder, combination):
        return _finite_from(binder, body, combination)
    if proof := _by_subtraction(binder, body, combination):
        return proof
    for bound in _bounds(binder, body) if binder.op == "E" and combination == [(ONE, body)] else ():
        if proof := by_domination(binder, body, bound, SEARCH if _has_choice(body) else ROUTINE):
            return proof
    if binder.op == "E" and len(combination) > 1 and abs(body) in known_finite(binder):
        return by_domination(binder, body, [(ONE, abs(body))])
    return None


def _evidence(binder: Binder, leaf: Term) -> frozenset[Term]:
    """The facts that a search for finiteness uses. A failed search is repeated only when these change."""
    context = binder.outer
    stated = (
        f for f in context.known if f.op == "ae" and f not in context.derived and not f.free.isdisjoint(leaf.free)
    )
    ranges = (f for f in context.local if is_order(f) and not f.free.isdisjoint(leaf.free))
    return frozenset([*stated, *ranges, *map(binder.of, related_finite(binder, binder.at(leaf.args[0])))])


def finiteness(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op not in ("finite", "defined") or (leaf := goal.args[0]).op not in ("E", "integral"):
        return None
    binder = binder_at(context, leaf)
    if goal.op == "defined":
        context.add(nonnegative(binder, leaf, ROUTINE)) or context.prove(node("finite", leaf), level)
        return context.by_sign(goal)
    _harvest(context)
    if proof := context.by_sign(goal):
        return proof
    attempt = _ATTEMPTS.setdefault(context.budget, _Attempt())
    failure = ("not finite", leaf, _evidence(binder, leaf))
    if failure in context.done or failure in attempt.tried or leaf in attempt.path or len(attempt.path) >= MAX_DEPTH:
        return None
    attempt.tried.add(failure)
    attempt.path.append(leaf)
    try:
        with context.budget.share(600):
            proof = _finite(binder, binder.at(leaf.args[0]))
    finally:
        attempt.path.pop()
        if not attempt.path:
            attempt.tried.clear()
    if proof is not None:
        attempt.tried.discard(failure)
    elif not attempt.path:
        context.done |= {failure, ("not finite", leaf, _evidence(binder, leaf))}
    return proof
