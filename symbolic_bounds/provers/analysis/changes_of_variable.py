"""Changes of variable: to a Gamma or a Beta integral, or to another integral of the goal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ...kernel.proofs import Proof
from ...kernel.rules.limits import direction
from ...language.definitions import expand
from ...language.terms import INFINITY, ONE, ZERO, Term, node
from ..binders.linearity import congruent
from ..core.binders import Binder
from ..core.building import is_order, leaves, rewritten, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..scalar.differentiation import derivative
from .antiderivatives import Calculus, calculus_in
from .approach import chained, decide_sign, value_of
from .folds import is_forwards, typical
from .limits import is_elementary, limit_at, terms_in


def _changes_of_variable(binder: Binder, body: Term) -> Iterator[Term]:
    calculus, x, (a, b) = calculus_in(binder), binder.point, binder.range
    groups = terms_in(binder.context.normal_form(body), x)
    for part in surface(body):
        if part.op == "exp" and x in part.free:
            yield from (-c * p for c, p in terms_in(binder.context.normal_form(part.args[0]), x) if p != ONE)
    if not direction(a) and not direction(b):
        yield (x - a) / (b - a)
    for base in (part.args[0] for part in surface(body) if part.op == "pow" and x in part.args[0].free):
        yield from (base, 1 / base, -base) if base != x else ()
        if base.op == "log":
            yield from (base * k for k in _rates(calculus, groups[0][1] if len(groups) == 1 else body, base))
    if direction(b) and not direction(a):
        yield 1 / (1 + x - a)


def _rates(calculus: Calculus, body: Term, logarithm: Term) -> Iterator[Term]:
    """The k for which the body, in the variable u = `logarithm`, is a power of u times exp(-k u)."""
    slope, growth = calculus.slope(logarithm), calculus.slope(body)
    second = None if slope is None else calculus.slope(slope)
    if slope is not None and growth is not None and second is not None:
        rate = calculus.slope(calculus.tidy((growth / body - second / slope) / slope * logarithm))
        if rate is not None and (k := calculus.constant(-rate / slope)) is not None:
            yield k


def _standard_form(binder: Binder, body: Term, u: Term) -> Proof | None:
    """The Gamma or the Beta integral that the body may be a multiple of, in the variable `u`."""
    calculus, context = calculus_in(binder), binder.outer
    slope, growth = calculus.slope(u), calculus.slope(body)
    second = None if slope is None or slope == ZERO else calculus.slope(slope)
    if slope is None or growth is None or second is None:
        return None
    logarithmic = (growth / body - second / slope) / slope
    if (power := calculus.constant((logarithmic + 1) * u)) is not None:
        s = calculus.tidy(power + 1)
        return context.use(Cite.gamma_integral, s=s) if decide_sign(context, s) == 1 else None
    line = calculus.tidy(logarithmic * u * (1 - u))
    change = calculus.slope(line)
    rate = None if change is None else calculus.constant(change / slope)
    power = None if rate is None else calculus.constant(line - rate * u)
    if rate is None or power is None:
        return None
    return context.use(Cite.beta_integral, s=calculus.tidy(power + 1), t=calculus.tidy(1 - rate - power))


def substituted(binder: Binder, function: Term, u: Term, low: Term, high: Term) -> Proof | None:
    """The integral of f(u)|u'| is the same as that of f from `low` to `high`, between which `u` runs."""
    context, (a, b), change = binder.outer.child(), binder.range, binder.function(u)
    ends = [limit_at(binder.outer, change, *end) for end in ((a, "+"), (b, "-"))]
    slope = derivative(binder.context, change, binder.point)
    moves = slope and binder.context.prove(node("ne", value_of(slope), 0), ROUTINE)
    if ends[0] is None or ends[1] is None or slope is None or moves is None:
        return None
    context.add(ends[0])
    context.add(ends[1])
    steep = binder.close(Proof("rewrite", node("ne", slope.conclusion.args[0], 0), [moves, slope]))
    context.add(steep)
    same = context.use(Cite.substitution, ROUTINE, f=function, g=change, a=a, b=b, p=low, q=high)
    if same is None:
        return None
    written = binder.at(same.conclusion.args[0].args[0])
    plain = rewritten(written, slope)
    each = binder.close(Proof("congruence", node("same", plain, written), [slope]))
    first = each and binder.compare("same", binder.function(plain), binder.function(written), each, ROUTINE)
    return chained("same", first, same)


def by_standard_integral(binder: Binder, leaf: Term) -> Proof | None:
    body, calculus, context = binder.at(leaf.args[0]), calculus_in(binder), binder.outer
    for u in list(dict.fromkeys(map(expand, _changes_of_variable(binder, body))))[:8]:
        context.budget.spend(3)
        standard = _standard_form(binder, body, u)
        if standard is None or not binder.context.prove(u > 0, ROUTINE) or not is_forwards(context, leaf):
            continue
        function, low, high = standard.conclusion.args[0].args
        if high != INFINITY:
            binder.context.prove(1 - u > 0, ROUTINE)
        moved = chained("eq", substituted(binder, function, u, low, high), standard)
        if moved is None:
            continue
        context.add(moved)
        plain = binder.at(moved.conclusion.args[0].args[0])
        constant = calculus.constant(body / plain)
        same = None if constant is None else congruent(binder, body, expand(constant * plain))
        scaled = same and binder.law("scale", binder.function(plain), c=constant)
        if scaled is not None and constant is not None:
            last = Proof("congruence", node("same", value_of(scaled), constant * value_of(moved)), [moved])
            return chained("eq", same, scaled, last)
    return None


def _in_terms_of(binder: Binder, leaf: Term, other: Term) -> Proof | None:
    """One integral is the same as a multiple of another, under a change of variable that is guessed."""
    calculus, body, x = calculus_in(binder), binder.at(leaf.args[0]), binder.point
    (a, b), (function, low, high) = binder.range, other.args
    inside = [part for part in body.subterms() if x in part.free and not part.loose and part.sort.is_numeric]
    guesses = [part for part in inside if part not in (x, body) and is_elementary(part, x)][:10]
    if not any(map(direction, (a, b, low, high))):
        guesses += [start + (x - a) * (end - start) / (b - a) for start, end in ((low, high), (high, low))]
    elif not direction(a) and not direction(low):
        guesses += [x - a + low, x * low / a]
    guesses.append(1 / x)
    for u in (calculus.tidy(guess) for guess in guesses if binder.context.prove(node("finite", guess), OBVIOUS)):
        binder.outer.budget.spend(2)
        slope = calculus.slope(u)
        if slope is None or slope == ZERO:
            continue
        written = next((guess for guess in guesses if calculus.tidy(guess) == u), u)
        constant = calculus.constant(body / (function(expand(written)) * abs(slope)))
        if constant is None:
            continue
        scaled = function if constant == ONE else binder.function(constant * function(x))
        moved = substituted(binder, scaled, expand(written), low, high)
        same = moved and congruent(binder, body, binder.at(moved.conclusion.args[0].args[0]))
        if (proof := chained("same", same, moved)) is not None:
            return proof
    return None


def change_of_variable(context: Context, goal: Term, level: int) -> Proof | None:
    """Between two integrals of one goal."""
    found = [leaf for leaf in leaves(goal) if leaf.op == "integral"] if is_order(goal) else []
    for leaf, other in permutations(found[:3] if ("substituted",) not in context.done else [], 2):
        inner = context.child(("substituted",))
        with context.budget.share(300 * level):
            same = _in_terms_of(typical(inner, leaf), leaf, other)
            if same and value_of(same) != other:
                inner.prove(node("finite", other), level)
            if same and (proof := inner.prove_by([same], goal, level)):
                return proof
    return None
