"""Sums and maxima over a family of random variables whose size is a symbol."""

from collections.abc import Callable, Iterator
from functools import partial

from ...kernel.algebra import polynomials as poly
from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import carrier
from ...language.terms import BASE, ONE, ZERO, Term, apply, node, number
from ..binders.linearity import Combination, congruent, distribute, grouped, linearise, nearby_leaves, parts, product_of
from ..core.binders import Binder, binder_at, opened
from ..core.building import by_order, combined, leaves, rewrite
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from .generating import Plan, carried_out, plans, simplify_means, with_values
from .laws import learn_entry
from .tail_bounds import alternatives, best_tilt, exponential_bound, taylor, upper_bounds


def independent_families(context: Context, size: Term) -> Iterator[tuple[Term, Cite, Proof]]:
    """Each family whose first entries are independent, the lemma that factorises a mean, and why it applies."""
    for fact, proof in list(context.known.items()):
        if fact.op == "iid" and fact.args[1] == size:
            yield fact.args[0], Cite.independence_family, proof
        elif (
            fact.op == "forall" and (rule := fact.args[0].args[0]).op == "implies" and rule.args[1].op == "independent"
        ):
            entries = [part for part in rule.args[1].free if part.sort.kind == "function"]
            if len(entries) == 1 and rule.args[0].op == "and" and rule.args[0].args[-1].args[-1] == size:
                yield entries[0], Cite.independence_in_turn, proof


class Family:
    """The terms of a sum or maximum that stands under an expectation, at a typical index."""

    def __init__(self, binder: Binder, fold: Term) -> None:
        self.outer, self.fold = binder, fold
        self.low, self.high = fold.args[1:]
        self.index = Binder(binder.outer, node("sum", fold.args[0], self.low, self.high))
        self.index.context.done.add(("index", self.index.point))
        learn_entry(self.index.context, self.index.point)
        self.binder = Binder(self.index.context, binder.of(ZERO))
        self.term = self.moved(self.index.at(fold.args[0]))

    @staticmethod
    def of(binder: Binder, fold: Term) -> "Family | None":
        ends = fold.args[1:]
        if fold.op not in ("sum", "max_over") or any(end.op == "oo" or binder.point in end.free for end in ends):
            return None
        if ("family", fold) not in binder.outer.memo:
            binder.outer.memo["family", fold] = Family(binder, fold)
        family: Family = binder.outer.memo["family", fold]
        family.index.catch_up()
        family.binder.catch_up()
        return family

    def moved(self, body: Term) -> Term:
        """A term in the outer point, at the point that belongs to the index."""
        return self.binder.at(self.outer.function(body))

    def function(self, body: Term) -> Term:
        return self.index.function(self.binder.function(body))

    def of_entry(self, body: Term, entries: Term) -> Term | None:
        """As a function of the index and of that one entry."""
        entry = expand(apply(self.binder.at(entries), self.index.point))
        z = self.outer.outer.fresh("z", carrier(entry.sort))
        inner = replace(body, {entry: z})
        return None if self.binder.point in inner.free else self.index.function(bind(z, inner))

    def sample(self) -> Proof | None:
        for fact, proof in self.outer.outer.known.items() if self.low == ONE and self.outer.range == (BASE,) else ():
            if fact.op == "iid" and fact.args[1] == self.high and self.of_entry(self.term, fact.args[0]) is not None:
                return proof
        return None

    def independent(self) -> tuple[Term, Cite, Proof] | None:
        """The same where the entries need not have one law."""
        is_ours = self.low == ONE and self.outer.range == (BASE,)
        found = independent_families(self.outer.outer, self.high) if is_ours else ()
        return next((each for each in found if self.of_entry(self.term, each[0]) is not None), None)

    def take_inside(self, factor: Term) -> None:
        """Learns, at the outer point, that a factor can be taken into the sum."""
        inner = binder_at(self.outer.context, self.fold)
        summand = inner.at(self.fold.args[0])
        self.outer.context.add(distribute(inner, expand(factor * summand), [(factor, summand)]))

    def summed(self, body: Term) -> Term:
        """The sum of a term over the index, with its constants outside."""
        count = self.index.context.tidy(self.high - self.low + 1)
        groups = grouped(self.index.context.normal_form(body), self.index.point)
        summands = (poly.to_term(c) * (self.index.of(product_of(m)) if m else count) for m, c in groups.items())
        return expand(combined("add", summands))


def _evened(family: Family, total: Term) -> Iterator[Proof | None]:
    """Simplifies a sum of expectations whose terms have known or equal values."""
    context, body = family.index.context, family.index.at(total.args[0])
    simplify_means(context, body)
    simpler = with_values(context, body)
    if simpler != body and (each := family.index.everywhere(node("same", body, simpler), ROUTINE)):
        same = family.index.compare("same", total.args[0], family.index.function(simpler), each, ROUTINE)
        family.outer.outer.describe(family.index.of(simpler))
        defined = same and family.outer.outer.prove(node("defined", family.index.of(simpler)), ROUTINE)
        yield same and defined and by_order(node("eq", *same.conclusion.args), same, defined)


def _exchanged(binder: Binder, leaf: Term, fold: Term, factor: Term) -> Iterator[Proof | None]:
    """The expectation of a factor times a sum, as a sum of expectations."""
    family = Family.of(binder, fold)
    if family is None:
        return
    term = family.term if factor == ONE else expand(family.moved(factor) * family.term)
    each = family.index.everywhere(node("finite", family.binder.of(term)), ROUTINE)
    values = {"f": family.function(term), "m": family.low, "n": family.high, "P": binder.range[0]}
    swapped = each and binder.outer.use(Cite.linearity_family, ROUTINE, each, **values)
    if swapped is None:
        return
    if factor != ONE:
        family.take_inside(factor)
    claim = node("same", binder.at(leaf.args[0]), binder.at(swapped.conclusion.args[0].args[0]))
    surely = binder.everywhere(claim, ROUTINE)
    same = surely and binder.compare("same", leaf.args[0], swapped.conclusion.args[0].args[0], surely, ROUTINE)
    if same is not None:
        binder.outer.describe(swapped.conclusion)
        yield by_order(node("eq", leaf, swapped.conclusion.args[1]), same, swapped)
        yield from _evened(family, swapped.conclusion.args[1])


def _squared(binder: Binder, fold: Term) -> Iterator[Proof | None]:
    family = Family.of(binder, fold)
    sample = None if family is None else family.sample()
    if family is None or sample is None:
        return
    entries = sample.conclusion.args[0]
    each = family.index.everywhere(node("finite", family.binder.of(family.term**2)), ROUTINE)
    values = {"S": entries, "n": family.high, "u": family.of_entry(family.term, entries)}
    square = each and binder.outer.use(Cite.independence_variance, ROUTINE, sample, each, **values)  # type: ignore[arg-type]
    if square is not None:
        binder.outer.describe(square.conclusion)
        yield square
        for total in (part for part in leaves(square.conclusion) if part.op == "sum"):
            yield from _evened(family, total)


def _exponentiated(binder: Binder, leaf: Term, exponent: Term) -> Iterator[Proof | None]:
    """The generating function of an independent sum is a product."""
    found = parts(binder, exponent) or []
    family = Family.of(binder, found[0][1]) if len(found) == 1 and found[0][1].op == "sum" else None
    if family is None or (apart := family.independent()) is None:
        return
    term, (entries, name, sample) = expand(found[0][0] * family.term), apart
    each = family.index.everywhere(node("finite", family.binder.of(node("exp", term))), ROUTINE)
    values = {"S": entries, "n": family.high, "u": family.of_entry(term, entries)}
    product = each and binder.outer.use(name, ROUTINE, sample, each, **values)  # type: ignore[arg-type]
    if product is None:
        return
    family.take_inside(found[0][0])
    whole, value = product.conclusion.args
    if same := congruent(binder, binder.at(leaf.args[0]), binder.at(whole.args[0])):
        context = binder.outer
        context.describe(value)
        product = by_order(node("eq", leaf, value), same, product)
        evened = next(_evened(family, value.args[0]), None)
        counted = evened and family.index.law("constant", c=family.index.at(evened.conclusion.args[1].args[0]))
        constant = evened and not evened.conclusion.args[1].args[0].args[0].loose
        yield rewrite(rewrite(product, evened), counted) if evened and counted and constant else product


def _sums_inside(context: Context, leaf: Term) -> Iterator[Proof | None]:
    if leaf.op != "E" or not any(part.op == "sum" for part in leaf.subterms()) or ("exchanged", leaf) in context.done:
        return
    if any(move[0] == "index" and move[1] not in leaf.free for move in context.done):
        return
    binder = binder_at(context, leaf)
    body = binder.at(leaf.args[0])
    if parts(binder, body) != [(ONE, body)]:
        return
    found = list(filter(None, _opened(binder, leaf, body)))
    if found:
        context.done.add(("exchanged", leaf))
    yield from found


def _unnested(binder: Binder, leaf: Term, body: Term) -> Iterator[Proof | None]:
    """A sum whose terms hold another random sum, such as a sample variance, is first multiplied out."""
    context, expanded = binder.outer, linearise(binder.context, body)
    same = expanded and binder.rewritten(leaf, expanded)
    if same and (split := linearise(context, same.conclusion.args[1])):
        yield by_order(node("eq", leaf, split.conclusion.args[1]), same, split)
        for part in leaves(split.conclusion.args[1]):
            yield from _sums_inside(context, part)


def _opened(binder: Binder, leaf: Term, body: Term) -> Iterator[Proof | None]:
    deviations = (part for part in body.args[0].subterms() if part.op == "add") if body.op == "sum" else ()
    inner = (part for deviation in deviations for part in deviation.subterms() if part.op == "sum")
    nested = any(binder.point in part.free and not part.loose for part in inner)
    if nested and (found := list(_unnested(binder, leaf, body))):
        yield from found
        return
    (monomial,) = grouped(binder.context.normal_form(body), binder.point)
    for atom, exponent in monomial:
        if atom.op == "sum" and exponent == 1:
            yield from _exchanged(binder, leaf, atom, product_of(tuple(p for p in monomial if p[0] != atom)))
            return
        if atom.op == "exp" and len(monomial) == 1:
            yield from _exponentiated(binder, leaf, expand(number(exponent) * atom.args[0]))
        if atom.op == "sum" and exponent == 2 and len(monomial) == 1:
            yield from _squared(binder, atom)


def finite_sum(context: Context, goal: Term, level: int) -> Proof | None:
    learnt = [context.add(proof) for proof in _sums_inside(context, goal.args[0])] if goal.op == "finite" else []
    return context.by_sign(goal) if learnt else None


def sums_of_means(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    for leaf in nearby_leaves(context, goal):
        yield from _sums_inside(context, leaf)


def _taken_out(family: Family, scale: Term, whole: Proof | None) -> Proof | None:
    """A bound on E exp(sum of scale·term), with the scale in front of the sum."""
    if whole is None:
        return None
    family.take_inside(scale)
    binder, (leaf, limit) = family.outer, whole.conclusion.args
    functions = {"f": binder.function(binder.at(leaf.args[0]).args[0]), "g": binder.function(scale * family.fold)}
    bounds = {"a": limit.args[0], "b": limit.args[0], "c": ZERO}
    return binder.outer.use(Cite.mgf_shift, ROUTINE, whole, **functions, **bounds, P=binder.range[0])


def _summed_bound(family: Family, weight: Term, plan: Plan) -> Callable[[Term], Proof | None]:
    def prove(tilt: Term) -> Proof | None:
        context = family.outer.outer
        family.index.catch_up()
        scale = expand(tilt * weight)
        exponent = expand(scale * family.term)
        single, apart = carried_out(family.binder, plan, tilt, exponent), family.independent()
        if single is None or apart is None or (each := family.index.close(single)) is None:
            return None
        (entries, name, sample), bounds = apart, family.index.function(single.conclusion.args[1].args[0])
        values = {"S": entries, "n": family.high, "c": bounds, "u": family.of_entry(exponent, entries)}
        name = Cite.independence_mgf if name == Cite.independence_family else Cite.independence_in_turn_mgf
        whole = context.use(name, ROUTINE, sample, each, **values)  # type: ignore[arg-type]
        return _taken_out(family, scale, whole)

    return prove


def independent_sum(binder: Binder, varying: Combination) -> Iterator[Plan]:
    weight, fold = varying[0]
    family = Family.of(binder, fold) if len(varying) == 1 and fold.op == "sum" else None
    for plan in plans(family.binder, expand(weight * family.term)) if family and family.independent() else ():
        assert family is not None
        yield Plan(plan.kind, family.summed(plan.exponent), _summed_bound(family, weight, plan))


def sample_sum(binder: Binder, varying: Combination) -> Iterator[Plan]:
    """Bounds the generating function of a sum under a power of a law, where the point is the sample itself."""
    (weight, fold), law, context = varying[0], binder.range[0], binder.outer
    if law.op != "power_law" or len(varying) > 1 or fold.op != "sum" or fold.args[1:] != (ONE, law.args[1]):
        return
    single = binder_at(context, node("E", bind(context.fresh("x", law.args[0].sort.domain), ZERO), law.args[0]))
    family = Family.of(binder, fold)
    assert family is not None
    term = expand(replace(family.term, {family.binder.point[family.index.point]: single.point}))
    if not term.free.isdisjoint((family.binder.point, family.index.point)):
        return

    def prove(plan: Plan, tilt: Term) -> Proof | None:
        exponent = expand(tilt * weight * term)
        bound = carried_out(single, plan, tilt, exponent)
        if bound is None:
            return None
        values = {"f": single.function(exponent), "a": bound.conclusion.args[1].args[0], "n": law.args[1]}
        return _taken_out(
            family, expand(tilt * weight), context.use(Cite.independence_power, ROUTINE, bound, **values, P=law.args[0])
        )

    for plan in plans(single, expand(weight * term)):
        yield Plan(plan.kind, expand(law.args[1] * plan.exponent), partial(prove, plan))


def _largest_of_any_count(binder: Binder, family: Family, plan: Plan) -> Proof | None:
    """The maximal inequality for a quadratic ψ, by a tilt that, unlike the usual one, also works for one term."""
    cumulants = taylor(plan.exponent, 3)
    if cumulants is None or cumulants[2] != ZERO or any(family.index.point in part.free for part in cumulants):
        return None
    centre, proxy, _ = cumulants
    tilt = expand(abs(binder.of(family.fold) - centre) / proxy)
    family.index.catch_up()
    bound = expand(tilt * centre + tilt**2 * proxy / 2)
    each = family.index.close(carried_out(family.binder, plan, tilt, expand(tilt * family.term), bound))
    values = {"f": family.function(family.term), "m": family.low, "n": family.high, "P": binder.range[0]}
    return each and binder.outer.use(
        Cite.maximal_inequality_subgaussian, ROUTINE, each, **values, s=tilt, a=centre, v=proxy
    )


def _largest(binder: Binder, family: Family) -> Proof | None:
    sides = alternatives(family.term, family.binder.point)
    chosen = [plan for side in sides if (plan := next(plans(family.binder, side), None))]
    count = expand(binder.outer.normal_form.tidy(expand(len(sides) * (family.high - family.low + 1))))
    tilt = best_tilt(binder.outer, chosen[0], count) if len(chosen) == len(sides) else None
    if tilt is None or family.index.point in tilt.free:
        return _largest_of_any_count(binder, family, chosen[0]) if len(chosen) == len(sides) == 1 else None
    family.index.catch_up()
    single = exponential_bound(family.binder, family.term, list(zip(sides, chosen, strict=True)), tilt)
    each = family.index.close(single)
    if single is None or each is None or family.index.point in single.conclusion.args[1].free:
        return None
    values = {"f": family.function(family.term), "m": family.low, "n": family.high, "P": binder.range[0]}
    return binder.outer.use(
        Cite.maximal_inequality_family, ROUTINE, each, **values, s=tilt, b=single.conclusion.args[1]
    )


def _union(binder: Binder, leaf: Term, family: Family, goal: Term) -> Iterator[Proof | None]:
    context, event = binder.outer, binder.at(leaf.args[0]).args[0]
    single = family.moved(expand(replace(event, {family.fold: family.outer.at(family.binder.function(family.term))})))
    values = {"f": family.function(family.term), "m": family.low, "n": family.high, "P": binder.range[0]}
    z = context.fresh("z", ZERO.sort)
    test = bind(z, expand(replace(event, {family.fold: z})))
    union = None if binder.point in test.free else context.use(Cite.union_bound_family, ROUTINE, **values, D=test)
    if union is None:
        return
    total = union.conclusion.args[1]
    context.describe(total)
    for proof in _evened(family, total):
        context.add(proof)
    yield union
    for bound in filter(None, upper_bounds(family.binder, single, goal, [])):
        each, larger = family.index.close(bound), family.index.function(bound.conclusion.args[1])
        summed = each and family.index.compare("le", total.args[0], larger, each, ROUTINE)
        yield summed and by_order(leaf <= summed.conclusion.args[1], union, summed)


def maxima(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for leaf, binder, body in opened(context, ours):
        for fold in (part for part in leaves(body) if part.op == "max_over"):
            if (family := Family.of(binder, fold)) is not None and body == fold:
                yield _largest(binder, family)
            elif family is not None and body.op == "indicator":
                yield from _union(binder, leaf, family, goal)
