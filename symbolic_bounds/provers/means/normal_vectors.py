"""Means under a known law: equal laws, and the moments, generating function and divergences of normal vectors."""

from collections.abc import Iterator

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import word_term
from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.terms import BASE, ONE, Term, node
from ..core.binders import Binder
from ..core.building import by_logic, combined, modus_ponens, operands, rewrite, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..linear.equations import identity
from ..linear.sight import word_of
from ..probability.independence import entries
from ..probability.laws import law_facts, transfer
from .probing import Links, Measure, by_probe, passed
from .reducing import Means, chained, wholes


def parameters(context: Context, law: Term) -> Proof | None:
    """Learns that a normal law exists just when its covariance is semidefinite, and gives its first two moments."""
    if (both := context.use(Cite.multinormal_law, ROUTINE, mu=law.args[0], S=law.args[1])) is None:
        return None
    criterion, moments = (by_logic(part, both) for part in both.conclusion.args)
    images = (each for each in law_facts(context) if each.conclusion.args[1] == law)
    stated = ((context.prove(node("finite", each.conclusion.args[0]), OBVIOUS), each) for each in images)
    is_law = context.by_sign(node("finite", law)) or next((rewrite(f, each) for f, each in stated if f), None)
    valid = modus_ponens(criterion, is_law) if is_law else context.prove(criterion.conclusion.args[1], SEARCH)
    if valid is None:
        return None
    context.add(valid)
    context.add(modus_ponens(criterion, valid, backwards=True), derived=True)
    return modus_ponens(moments, valid)


def _moments(means: Means, law: Term) -> None:
    if law.op == "multinormal" and ("moments", law) not in means.seen:
        means.seen.add(("moments", law))
        if (both := parameters(means.context, law)) is not None:
            for part in both.conclusion.args:
                means.finite_by(means.learnt(by_logic(part, both)))


def _slope(context: Context, exponent: Term, point: Term) -> Term | None:
    """The t for which the exponent is inner(t, point)."""
    summands = []
    for monomial, size in context.normal_form(exponent).items():
        varying = [power for power in monomial if point in power[0].free]
        word = word_of(context, varying[0][0]) if len(varying) == 1 and varying[0][1] == 1 else ()
        word = word if not word or word[-1].base == point else context.normal_form.matrices.flipped(word) or ()
        if len(word) < 2 or word[-1].base != point or point in word_term(word[:-1]).free:
            return None
        summands.append(poly.to_term({tuple(p for p in monomial if p not in varying): size}) * word_term(word[:-1]).T)
    return context.tidy(combined("add", summands)) if summands else None


def _exponent(body: Term) -> Term | None:
    powers = [part.args if part.op == "pow" else (part, ONE) for part in operands("mul", body)]
    is_exponential = all(base.op == "exp" for base, _ in powers)
    return expand(combined("add", (power * base.args[0] for base, power in powers))) if is_exponential else None


def normal_mean(means: Means, whole: Term) -> Proof | None:
    law, context = whole.args[1], means.context
    if law.op != "multinormal":
        return None
    _moments(means, law)
    binder, body = means.opened(whole)
    exponent = _exponent(body)
    tilt = None if exponent is None else _slope(binder.context, exponent, binder.point)
    if whole in means.steps or tilt is None:
        return means.steps.get(whole)
    value = context.use(Cite.multinormal_mgf, ROUTINE, mu=law.args[0], S=law.args[1], t=tilt)
    if value is None or not means.finite_by(value) or value.conclusion.args[0] == whole:
        return value
    same = means.same_function(whole, binder, binder.at(value.conclusion.args[0].args[0]))
    return same and chained(same, value)


def _equal_laws(means: Means, binder: Binder, body: Term) -> Iterator[Proof]:
    context = means.context
    yield from (each for each in law_facts(context) if each.conclusion.args[0].args[0].sort.result.kind != "function")
    for fact, proof in list(context.known.items()):
        indices = entries(body, binder.at(fact.args[0])) if fact.op == "iid" else []
        if len(indices) == 1 and indices[0] != ONE and binder.point not in indices[0].free:
            yield from filter(
                None, [context.use(Cite.iid_entry, ROUTINE, proof, S=fact.args[0], n=fact.args[1], i=indices[0])]
            )


def moved(means: Means, whole: Term) -> Proof | None:
    """The same mean under the known law of its variable, or at another variable with that law."""
    binder, body = means.opened(whole)
    for equation in _equal_laws(means, binder, body) if whole.args[1] == BASE else ():
        image, law = equation.conclusion.args
        y = means.context.fresh("x", law.sort.domain)
        shape = expand(replace(body, {binder.at(image.args[0]): y}))
        if binder.point in shape.free or law.op not in ("law", "multinormal"):
            continue
        if law.op == "law" and law.args[1] != BASE:  # `reading.py` works out its moments
            continue
        _moments(means, law)
        other = binder.function(replace(shape, {y: binder.at(law.args[0])})) if law.op == "law" else bind(y, shape)
        value = node("E", other, BASE if law.op == "law" else law)

        def argue(measure: Measure, equation: Proof = equation, value: Term = value) -> Links:
            return [transfer(means.context, binder.of(measure(body)), [equation]), passed(means, measure, value)]

        if proof := by_probe(means, whole, value, argue):
            return proof
    return None


def as_trace(means: Means, whole: Term) -> Proof | None:
    """The mean of an inner product is the trace of a second moment, when that is known to be finite."""
    binder, body = means.opened(whole)
    word = word_of(binder.context, body) if body.op == "matmul" and body.sort.is_numeric else ()
    _moments(means, whole.args[1])
    for way in (word, binder.context.normal_form.matrices.flipped(word) or word) if len(word) == 2 else ():
        outer = expand(word_term(way[::-1]))
        if means.context.by_sign(node("finite", binder.of(outer))):
            hole = means.hole(outer)
            return means.combine(whole, binder, node("trace", hole), {outer: hole})
    return None


def functionals(means: Means, goal: Term) -> Iterator[Proof]:
    """The law of an inner product with a normal vector, where a mean depends on that number alone."""
    if not any(each.conclusion.args[1].op == "multinormal" for each in law_facts(means.context)):
        return
    for whole in (each for each in wholes(goal) if each.op == "E" and each.args[1] == BASE):
        binder, body = means.opened(whole)
        found = [p for p in surface(body) if p.op == "matmul" and p.sort.is_numeric and binder.point in p.free]
        is_linear = len(found) == 1 and sum(binder.point in side.free for side in found[0].args) == 1
        if is_linear and found != [body] and means.context.first_time("functional", binder.function(found[0])):
            mean, square = (means.reduced(binder.of(power))[0] for power in (found[0], found[0] ** 2))
            law = node("normal", means.context.tidy(mean), means.context.tidy(square - mean**2))
            claim = node("eq", node("law", binder.function(found[0]), BASE), law)
            yield from filter(None, [normal_law(means.context, claim, SEARCH)])


def _divergence(context: Context, leaf: Term) -> Proof | None:
    *order, first, second = leaf.args
    if first.op != "multinormal" or second.op != "multinormal":
        return None
    values = {"mu": first.args[0], "nu": second.args[0], "S": first.args[1]}
    if not order:
        return context.use(Cite.multinormal_kl, SEARCH, **values, T=second.args[1])
    return (
        context.use(Cite.multinormal_renyi, SEARCH, **values, alpha=order[0])
        if first.args[1] == second.args[1]
        else None
    )


def divergences(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op == "finite" and goal.args[0].op == "multinormal":
        return parameters(context, goal.args[0]) and context.by_sign(goal)
    leaves = [part for part in surface(goal) if part.op in ("KL", "renyi") and part.args[-1].sort.domain.is_vector]
    for leaf in leaves:
        if ("divergence", leaf) not in context.memo:
            context.memo["divergence", leaf] = None
            context.memo["divergence", leaf] = _divergence(context, leaf)
    equations = [context.memo["divergence", leaf] for leaf in leaves]
    named = [
        each for each in law_facts(context) if leaves and any(each.conclusion.args[0] in leaf.args for leaf in leaves)
    ]
    return context.prove_by(equations if any(equations) else named, goal, level) if leaves else None


def _respelt(context: Context, known: Proof, goal: Term) -> Proof | None:
    """A known normal law, with its parameters written in another way."""
    pairs = [pair for pair in zip(goal.args[1].args, known.conclusion.args[1].args, strict=True) if pair[0] != pair[1]]
    if any(context.tidy(ours) != context.tidy(theirs) for ours, theirs in pairs):
        return None
    equations = [identity(context, node("eq", *pair)) for pair in pairs]
    return context.prove_by(equations, goal, OBVIOUS) if all(equations) else None


def normal_law(context: Context, goal: Term, level: int) -> Proof | None:
    """A vector or a number is normal when its generating function is."""
    if goal.op != "eq" or goal.args[0].op != "law" or goal.args[0].args[1] != BASE:
        return None
    image, law = goal.args
    if law.op == "normal" and any(each.conclusion.args[1].op == "multinormal" for each in law_facts(context)):
        return context.child().use(Cite.normal_characterisation, level, Y=image.args[0], m=law.args[0], v=law.args[1])
    if law.op != "multinormal":
        return None
    for each in law_facts(context):
        if each.conclusion.args[1].op == "multinormal":
            if each.conclusion.args[0] == image and (proof := _respelt(context, each, goal)):
                return proof
            parameters(context, each.conclusion.args[1])
    return context.child().use(Cite.multinormal_of_mgf, level, X=image.args[0], mu=law.args[0], S=law.args[1])
