"""Compares expectations after conditioning: an error is orthogonal to the data, and independent noise adds spread."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import permutations, product

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.sorts import INTEGER
from ...language.terms import BASE, ONE, ZERO, Term, node
from ..binders.linearity import Combination, combine, is_finite, linearised, open_leaves, parts, product_of
from ..core.arithmetic import by_arithmetic
from ..core.binders import Binder, binder_at
from ..core.building import by_order, combined, is_order, is_transparent, leaves, noted, rewrite, rewritten
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from ..scalar.differentiation import slopes_at
from ..scalar.screening import plausible
from .conditioning import Condition, conditionals, reduction, towered
from .independence import has_independence, independent
from .integrability import integrable

MAX_UNKNOWN_PARTS = 5


def _known_coefficients(condition: Condition, body: Term) -> Combination:
    """A function as factors that the condition determines, times products that it does not."""
    groups: dict[poly.Monomial, poly.Poly] = {}
    for monomial, coefficient in condition.binder.context.normal_form(body).items():
        unknown = tuple(power for power in monomial if not condition.knows(power[0]))
        groups.setdefault(unknown, {})[tuple(power for power in monomial if power not in unknown)] = coefficient
    return [(expand(poly.to_term(known)), product_of(unknown)) for unknown, known in groups.items()]


def _take_out(condition: Condition, body: Term, combination: Combination) -> Proof | None:
    """At the point, that known factors leave the conditional expectation of an integrable combination.

    Its summands need not be integrable. They are once all is divided by a known size that bounds each factor.
    """
    binder, context = condition.binder, condition.context
    size = expand(combined("add", [ONE, *(abs(factor) for factor, _ in combination)]))
    pairs, sums = [(ONE, body), *combination], []
    for factor, part in pairs:
        functions = {"f": binder.function(part), "g": binder.function(factor), "h": binder.function(size)}
        finite = context.use(Cite.damped_integrable, ROUTINE, **functions, P=BASE)
        if not context.add(finite, derived=True) or not condition.known_factor(expand(factor / size), part):
            return None
    running, *summands = (expand(factor / size * part) for factor, part in combination)
    for summand in summands:
        context.add(binder.law("add", binder.function(running), binder.function(summand)), derived=True)
        if not condition.use(Cite.linearity_conditional, X=running, Z=summand):
            return None
        running = expand(running + summand)
        sums.append(node("eq", condition.of(running), condition.of(running.args[0]) + condition.of(summand)))
    if not condition.equate(expand(ONE / size * body), running):
        return None
    binder.catch_up()
    whole = node("eq", condition.of(expand(ONE / size * body)), condition.of(running))
    taken = [node("eq", condition.of(expand(f / size * p)), f / size * condition.of(p)) for f, p in pairs]
    if (equations := binder.context.prove_all([whole, *reversed(sums), *taken], ROUTINE)) is None:
        return None
    damped = reduce(rewrite, equations)
    value = combined("add", (factor * condition.of(part) for factor, part in combination))
    values = {"h": size, "a": condition.of(body), "b": damped.conclusion.args[1], "c": value}
    return binder.context.use(Cite.common_divisor, ROUTINE, damped, **values)


def _signed(condition: Condition, body: Term, relation: str) -> Proof | None:
    """Compares the mean of an integrable function with 0, by its conditional expectation."""
    binder, context = condition.binder, condition.context
    combination = _known_coefficients(condition, body)
    if len(combination) > MAX_UNKNOWN_PARTS or not all(integrable(binder, part) for _, part in combination):
        return None
    values = [ONE if part == ONE else condition.simplest(part) for _, part in combination]
    value = combined("add", (factor * mean for (factor, _), mean in zip(combination, values, strict=True)))
    binder.catch_up()
    claim = expand(node(relation, ZERO, binder.context.normal_form.tidy(expand(value))))
    if not plausible(binder.context, claim) or not binder.context.prove(claim, SEARCH):
        return None
    condition.known_value(ONE)
    taken, tower = _take_out(condition, body, combination), condition.use(Cite.tower, X=body)
    binder.context.add(taken)
    mean, zero = condition.of(body), binder.law("constant", c=ZERO)
    surely = taken and binder.everywhere(node(relation, ZERO, mean), SEARCH)
    if surely is None or tower is None or zero is None:
        return None
    context.add(surely)
    context.add(zero)
    law = Cite.expectation_monotone if relation == "le" else Cite.expectation_congruence
    compared = context.use(law, ROUTINE, f=binder.function(ZERO), g=binder.function(mean), P=BASE)
    return compared and by_order(node(relation, ZERO, binder.of(body)), zero, compared, tower)


def learn_at_times(context: Context, goal: Term, level: int) -> Proof | None:
    """Learns each almost-sure hypothesis "for all t" at the times that the goal speaks of."""
    for fact in (fact for fact in context.search.hypotheses if _sure_at_all_times(fact) and fact in context.known):
        if all(name.sort.is_numeric for name in goal.free):
            times = []
        elif _is_at_all_times(fact):
            names = sorted((name for name in goal.free if name.sort == INTEGER), key=lambda name: name.name)
            times = [*names[:3], *(after for name in names[:3] if (after := expand(name + 1)) in goal.subterms())]
        else:
            times = _times(goal, fact) if goal.op in ("ae", "finite") else []
        for time in times:
            if context.first_time("at time", fact, time):
                context.add(specialise(context, context.known[fact], [time], OBVIOUS))
    return None


@lru_cache(maxsize=1 << 10)
def _sure_at_all_times(fact: Term) -> bool:
    body = fact.args[0].args[0] if fact.op == "forall" and fact.args[0].data == INTEGER else ZERO
    return (body.args[1] if body.op == "implies" else body).op == "ae"


@lru_cache(maxsize=1 << 10)
def _is_at_all_times(fact: Term) -> bool:
    return _sure_at_all_times(fact) and any(part.op == "condexp" for part in fact.subterms())


def _times(goal: Term, fact: Term) -> list[Term]:
    """The names at which a goal about a conditional mean reads the random sequences of a fact."""
    if all(part.op != "condexp" for part in goal.subterms()):
        return []
    entries = (part for part in goal.subterms() if part.op == "app" and part.args[0].op == "app")
    indices = {part.args[1] for part in entries if part.args[0].args[0] in fact.free and part.args[1].op == "var"}
    return sorted((each for each in indices if each.sort == INTEGER), key=lambda name: name.name)[:2]


def _stated(context: Context) -> list[Term]:
    """The hypotheses on a conditional expectation, as functions of the outcome."""
    facts = context.known if any(map(_is_at_all_times, context.search.hypotheses)) else context.search.hypotheses
    surely = (fact.args[0] for fact in facts if fact.op == "ae" and fact.args[1] == BASE)
    return [claim for claim in surely if claim.args[0].op in ("le", "eq") and claim.args[0].args[0].op == "condexp"]


def by_conditioning(context: Context, goal: Term, level: int) -> Proof | None:
    """A linear comparison of means, some of them of conditional expectations, that holds given each condition."""
    if goal.op not in ("le", "eq") or not is_order(goal):
        return None
    if not _stated(context) and not any(part.op == "condexp" for part in goal.subterms()):
        return None
    opened = [leaf for leaf in open_leaves(context, goal) if leaf.op == "E" and leaf.args[1] == BASE]
    if not opened or ("conditioned", goal) in context.done or not all(is_finite(context, leaf) for leaf in opened):
        return None
    context.done.add(("conditioned", goal))
    slopes = slopes_at(context, goal, opened)
    if slopes is None or any(leaf in opened for leaf in leaves(*slopes)):
        return None
    inner = context.child()
    binder = binder_at(inner, opened[0])
    found = combine(binder, [(slope, binder.at(leaf.args[0])) for slope, leaf in zip(slopes, opened, strict=True)])
    if found is None:
        return None
    body, value = found
    inner.add(value)
    for mean in (leaf for leaf in leaves(body) if leaf.op == "E" and leaf.args[1] == BASE):
        inner.add(towered(binder, mean))
    binder.catch_up()
    in_sight = [part for term in (body, *map(binder.at, _stated(context))) for part in conditionals(binder, term)]
    for group in dict.fromkeys(part.args[1] for part in in_sight):
        with context.budget.share(2500):
            signed = _signed(Condition(binder, group), body, goal.op)
            summed = signed and by_order(node(goal.op, ZERO, value.conclusion.args[1]), signed, value)
            if summed and (proof := by_arithmetic(context, goal, ROUTINE, summed)):
                return noted(proof, "tower", "the tower rule")
    return None


def last_factor(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """Replaces a factor of a mean by the bound on its conditional expectation, as in a martingale bound."""
    for claim, leaf in product(_stated(context), (leaf for leaf in ours if leaf.args[1] == BASE)):
        binder = binder_at(context, leaf)
        conditional, bound = binder.at(claim).args
        rest = binder.context.normal_form.tidy(expand(binder.at(leaf.args[0]) / binder.at(conditional.args[0])))
        smaller = expand(binder.of(bound * rest) if binder.point in bound.free else bound * binder.of(rest))
        known = binder.point in rest.free and Condition(binder, conditional.args[1]).knows(expand(rest))
        if known and context.prove(node("finite", smaller), ROUTINE):
            yield by_conditioning(context, leaf <= smaller, SEARCH)


def _arguments(first: Term, second: Term) -> tuple[Term, Term]:
    """a and b, where the terms are f(a) and f(b) for one f."""
    if first.op == second.op and first.op != "add" and (is_transparent(first) or first.op == "app"):
        differing = [(a, b) for a, b in zip(first.args, second.args, strict=True) if a != b]
        if len(differing) == 1 and all(side.sort.is_numeric for side in differing[0]):
            return _arguments(*differing[0])
    return first, second


def _with_noise(binder: Binder, plain: Term, noisy: Term) -> Proof | None:
    """Compares the means of a curved function at a value, and at that value plus independent centred noise."""
    context, (signal, whole) = binder.outer, _arguments(plain, noisy)
    if signal == plain or whole.op != "add" or binder.point not in signal.free:
        return None
    noise = binder.context.tidy(whole - signal)
    if binder.point not in noise.free or not independent(binder, signal, noise):
        return None
    sources = [part for _, part in parts(binder, signal) or [] if part != ONE]
    condition = Condition(binder, binder.function(node("tuple", *sources)))
    mean = condition.of(whole)
    context.describe(binder.of(whole))
    for proof in linearised(context, binder.of(whole)):
        context.add(proof)
    curved = expand(replace(plain, {signal: mean}))
    centred = integrable(binder, whole) and reduction(binder, mean)
    centred = centred and binder.context.prove(node("eq", mean, signal), ROUTINE)
    if centred is None or (curve := condition.jensen(curved, whole)) is None:
        return None
    larger = expand(curve(whole))
    tower, claim = condition.use(Cite.tower, X=larger), expand(curve(mean) <= condition.of(larger))
    binder.catch_up()
    below = binder.context.prove(claim, ROUTINE)
    surely = below and binder.close(Proof("rewrite", rewritten(claim, centred), [below, centred]))
    functions = binder.function(curve(signal)), binder.function(condition.of(larger))
    compared = surely and binder.compare("le", *functions, surely, ROUTINE)
    return tower and compared and by_order(binder.of(curve(signal)) <= binder.of(larger), compared, tower)


def added_noise(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    means = [leaf for leaf in ours if leaf.args[1] == BASE] if has_independence(context) else []
    for plain, noisy in permutations(means, 2):
        binder = binder_at(context, plain)
        yield _with_noise(binder, binder.at(plain.args[0]), binder.at(noisy.args[0]))
