"""Conditional means: known factors leave them, independence and the tower rule remove them."""

from collections.abc import Iterator
from itertools import product

from ...kernel.proofs import Proof
from ...kernel.rules.independence import components, determined_by
from ...kernel.rules.means import CONDITIONALS, SUMS
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import carrier
from ...language.terms import BASE, ONE, Term, node
from ..core.binders import Binder
from ..core.building import congruence, flipped, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from ..probability.independence import entries, has_independence, independent_groups
from .families import typical_index, without_last
from .probing import Links, Measure, by_probe, measured, passed, surely_by_probe
from .reducing import Means, chained, exists, like, wholes
from .splitting import Splitter


def given(binder: Binder, body: Term, group: Term) -> Term:
    return node("condexp", binder.function(body), group, binder.point)


def _entries(context: Context, body: Term, past: Term) -> list[Proof]:
    """Equations that write the entries of a sequence as entries of a slice that holds them."""
    (whole, first, last), found = past.args, []
    for index in (each for each in entries(body, whole) if context.prove(each <= last, OBVIOUS)):
        k = index if first == ONE else context.tidy(index - first + 1)
        found.append(context.use(Cite.slice_entry, ROUTINE, s=whole, a=first, b=last, k=k, i=index))
    return [flipped(entry) for entry in found if entry]


def _sums_of(body: Term, past: Term) -> list[Term]:
    return [part for part in surface(body) if part.op in SUMS and past.args[0] in part.args[0].subterms()]


def _past(means: Means, body: Term, past: Term) -> list[Proof]:
    """The same for the entries inside sums. Each equation is kept, to spell the result back."""
    context = means.place().context
    found = _entries(context, body, past)
    for total in _sums_of(body, past):
        index = typical_index(context, total)
        term = index.at(total.args[0])
        if earlier := _entries(index.context, term, past):
            link, hole = congruence(term, *earlier), means.hole(term)
            here = Means(context, means.rules)
            found += filter(None, [here.combine(total, index, hole, {link.conclusion.args[1]: hole}, link)])
    for equation in found:
        means.respelt[equation.conclusion.args[1]] = flipped(equation)
    return found


def _present(means: Means, body: Term, past: Term) -> list[Proof]:
    """Takes from a sum the one term that comes after the slice."""
    context = means.place().context
    later = (each for each in _sums_of(body, past) if context.tidy(each.args[2] - past.args[2]) == ONE)
    return list(filter(None, (without_last(Means(context, means.rules), total) for total in later)))


def _split(means: Means, body: Term, group: Term) -> tuple[Term, Splitter, list[Proof]]:
    binder = means.place()
    sources = components(group, binder.point)
    body, links = means.reduced(body, binder.point)
    for past, respell in product((source for source in sources if source.op == "slice"), (_present, _past)):
        if equations := respell(means, body, past):
            links.append(congruence(body, *equations))
            body = links[-1].conclusion.args[1]
    splitter = Splitter(
        binder,
        lambda part: determined_by(part, sources, binder.point),
        lambda part: means.finite(binder.of(part)),
    )
    return splitter.form(body), splitter, links


def known_factors(means: Means, whole: Term) -> Proof | None:
    binder, body = means.opened(whole)
    if whole.args[2] != binder.point or not means.finite(binder.of(body)):
        return None
    form, splitter, links = _split(means, body, whole.args[1])
    if splitter.doubtful or splitter.holes == {body: form}:
        return None
    # A product that holds both known and unknown entries would only be respelt, and then spelt back.
    if any(part in means.respelt for core in splitter.holes for part in core.subterms()):
        return None
    for core in splitter.holes:
        exists(means, given(binder, core, whole.args[1]))
    return means.combine(whole, binder, form, splitter.holes, *links)


def unaffected(means: Means, whole: Term) -> Proof | None:
    """An independent condition changes nothing."""
    (binder, body), group, context = means.opened(whole), whole.args[1], means.context
    if whole.args[2] != binder.point or not has_independence(context) or not means.finite(binder.of(body)):
        return None

    def argue(measure: Measure) -> Links:
        apart = independent_groups(context, [binder.function(node("tuple", measure(body))), group])
        outside = apart and measured(means, measure, binder.of(body))
        if apart is None or outside is None or not means.finite_by(outside):
            return [None]
        surely = context.use(Cite.independence_conditional, ROUTINE, apart, X=binder.function(measure(body)), U=group)
        return [means.at_the_point(surely), outside, measured(means, measure, whole)]

    return surely_by_probe(means, whole, binder.of(body), argue)


def coarser(means: Means, whole: Term) -> Proof | None:
    """The tower rule for a condition that is part of the one inside."""
    (binder, body), group = means.opened(whole), whole.args[1]
    if body.op not in CONDITIONALS or body.args[2] != binder.point or not means.finite(binder.of(body)):
        return None
    z, finer = means.context.fresh("z", carrier(body.args[1].sort.result)), components(body.args[1], binder.point)
    picked = replace(binder.at(group), {part: node("proj", z, data=k) for k, part in enumerate(finer)})
    value = like(whole, body.args[0])

    def argue(measure: Measure) -> Links:
        inside = measured(means, measure, body)
        function = inside.conclusion.args[0].args[0] if inside else ONE
        nested = inside and means.context.use(Cite.tower_nested, ROUTINE, X=function, U=body.args[1], T=bind(z, picked))
        first = measured(means, measure, whole)
        if inside is None or first is None or not means.finite(binder.of(inside.conclusion.args[0])):
            return [None]
        moved = means.same_function(first.conclusion.args[0], binder, inside.conclusion.args[0], flipped(inside))
        return [first, moved, means.at_the_point(nested), measured(means, measure, value)]

    return None if binder.point in picked.free else surely_by_probe(means, whole, value, argue)


def tower(means: Means, whole: Term) -> Proof | None:
    binder, body = means.opened(whole)
    if whole.args[1] != BASE or body.op not in CONDITIONALS or body.args[2] != binder.point:
        return None
    value = like(whole, body.args[0])

    def argue(measure: Measure) -> Links:
        inside = measured(means, measure, body)
        if inside is None:
            return [None]
        scalar, outside = inside.conclusion.args
        averaged = means.context.use(Cite.tower, ROUTINE, X=scalar.args[0], U=body.args[1])
        same = means.finite_by(averaged) and means.same_function(binder.of(outside), binder, scalar, flipped(inside))
        return [same, averaged, passed(means, measure, value)]

    return by_probe(means, whole, value, argue)


def _through(means: Means, whole: Term, group: Term, target: Term | None = None) -> Proof | None:
    """A finite mean as the mean of its simplest conditional mean, when that is the target or has no condition left."""
    binder, body = means.opened(whole)
    conditional = given(binder, body, group)
    value, links = means.reduced(conditional, binder.point)
    is_left = any(part.op in CONDITIONALS and part not in wholes(body) for part in wholes(value))
    if not links or (is_left if target is None else binder.context.tidy(value - target).op not in ("num", "zero")):
        return None
    value = value if target is None else target
    averaged = tower(means, binder.of(conditional))
    same = averaged and means.finite_by(averaged) and exists(means, conditional)
    last = same and binder.context.prove(node("eq", links[-1].conclusion.args[1], value), ROUTINE)
    if averaged is None or last is None or value == body:
        return None
    moved = means.same_function(binder.of(value), binder, conditional, flipped(chained(*links, last)))
    return means.finite_by(moved) and moved and chained(flipped(averaged), flipped(moved))


def _random_names(term: Term, point: Term) -> Iterator[Term]:
    head = term
    while head.op == "app" and point not in head.args[1].free:
        head = head.args[0]
    if head.op == "app" and head.args[1] == point and not term.loose:
        yield term
    elif head.op == "app" and head.args[1] == point:
        yield head
    else:
        yield from (name for arg in term.args for name in _random_names(arg, point))


def _groups(means: Means, body: Term) -> Iterator[Term]:
    """The conditions under which something has a known mean; then, for independence, all the names but one."""
    binder = means.place()
    solved = [whole for whole in means.steps if whole.op in CONDITIONALS and ("solved", whole) in means.seen]
    solved += [whole for whole in wholes(body) if whole.op in CONDITIONALS and whole != body]
    yield from dict.fromkeys(whole.args[1] for whole in solved if whole.args[2] == binder.point)
    names = list(dict.fromkeys(_random_names(body, binder.point)))
    for name in names if has_independence(means.context) and len(names) > 1 else ():
        group = binder.function(node("tuple", *(other for other in names if other != name)))
        if independent_groups(means.context, [binder.function(node("tuple", name)), group]):
            yield group


def conditioned(means: Means, whole: Term) -> Proof | None:
    body = means.opened(whole)[1]
    if whole.args[1] != BASE or not means.finite(whole):
        return None
    for group in _groups(means, body):
        if _split(means, body, group)[1].holes and (proof := _through(means, whole, group)):
            return proof
    return None


def unconditioned(means: Means, whole: Term) -> Proof | None:
    """E[Z·E[X | U]] is E[Z·X], for a function Z of U."""
    binder, body = means.opened(whole)
    found = [part for part in surface(body) if part.op in CONDITIONALS and part.args[2] == binder.point]
    for conditional in found if whole.args[1] == BASE else ():
        plain = binder.of(expand(replace(body, {conditional: binder.at(conditional.args[0])})))
        sources = components(conditional.args[1], binder.point)
        is_known = determined_by(body, sources, binder.point) and means.finite(plain)
        if is_known and (proof := _through(means, plain, conditional.args[1], body)):
            return flipped(proof)
    return None
