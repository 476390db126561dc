"""A product of means of independent factors: it is the mean of one exponential, and is bounded factor by factor."""

from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import INTEGER, OUTCOME, carrier
from ...language.terms import BASE, ONE, Term, node
from ..analysis.folds import is_fold, names_of, typical
from ..binders.linearity import linearise
from ..core.arithmetic import by_arithmetic
from ..core.binders import binder_at
from ..core.building import by_order, is_order, leaves, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from ..probability.families import independent_families
from ..probability.laws import learn_entry
from ..sums.normalising import simplified

_WORK = 1200


def _products(*terms: Term) -> list[Term]:
    return [leaf for leaf in leaves(*terms) if leaf.op == "product" and is_fold(leaf) and leaf.args[1] == ONE]


def _learn_entry(context: Context, entries: Term, index: Term) -> None:
    """Its law, its values and their probabilities."""
    learn_entry(context, index)
    for fact in context.search.hypotheses:
        is_general = fact.op == "forall" and fact.args[0].data == INTEGER and entries in fact.free
        if is_general and fact in context.known and all(part.op != "independent" for part in fact.subterms()):
            context.add(specialise(context, context.known[fact], [index], OBVIOUS))


def _as_one_mean(context: Context, product: Term, exponent: Term, index: Term, outcome: Term) -> Proof | None:
    """`E[exp(sum of the exponents)] = product`, where each factor is the mean of the exponential of one."""
    binder = typical(context, product)
    for entries, name, fact in independent_families(context, product.args[2]):
        entry = expand(entries(outcome)(index))
        z = context.fresh("z", carrier(entry.sort))
        if outcome in (shape := replace(exponent, {entry: z})).free:
            continue
        _learn_entry(binder.context, entries, index)
        mean = expand(node("E", bind(outcome, node("exp", exponent)), BASE))
        values = {"S": entries, "n": product.args[2], "u": bind(index, bind(z, shape))}
        each = binder.everywhere(node("finite", mean), SEARCH)
        whole = each and context.use(name, ROUTINE, fact, each, **values)
        inside = binder_at(binder.context, mean)
        surely = whole and inside.everywhere(inside.at(mean.args[0]) > 0, ROUTINE)
        positive = surely and binder.close(inside.signed("lt", mean.args[0], surely, ROUTINE))
        means = names_of(product) | {"u": bind(index, mean)}
        logs = each and positive and context.use(Cite.product_logarithms, ROUTINE, each, positive, **means)
        if whole and logs:
            return by_order(node("eq", whole.conclusion.args[0], logs.conclusion.args[0]), whole, logs)
    return None


def _same_exponential(context: Context, first: Term, second: Term) -> Proof | None:
    """Two means of exponentials, whose exponents differ only in how their sums are written."""
    binder = binder_at(context, first)
    ours, theirs = (binder.at(each.args[0]) for each in (first, second))
    if ours.op != "exp" or theirs.op != "exp":
        return None
    inner = binder.context
    inner.describe(ours, theirs)
    claim = node("eq", ours.args[0], theirs.args[0])
    equal = by_arithmetic(inner, claim, ROUTINE, *filter(None, (simplified(inner, side) for side in claim.args)))
    surely = equal and binder.close(Proof("congruence", node("same", ours, theirs), [equal]))
    return surely and binder.compare("same", first.args[0], second.args[0], surely, ROUTINE)


def _exponent_of_each(context: Context, mean: Term, product: Term, outcome: Term) -> Term | None:
    """The share of a typical index in the exponent of a mean, if that is a multiple of one sum."""
    body = expand(mean.args[0](outcome))
    exponent = body.args[0] if body.op == "exp" else body
    totals = [each for each in leaves(exponent) if each.op == "sum" and each.args[1:] == product.args[1:]]
    if exponent is body or len(totals) != 1:
        return None
    return expand(replace(exponent, {totals[0]: totals[0].args[0](typical(context, product).point)}))


def _equation(context: Context, mean: Term, product: Term, level: int) -> Proof | None:
    binder, outcome = typical(context, product), context.fresh("w", OUTCOME)
    factor = binder.at(product.args[0])
    body = expand(factor.args[0](outcome)) if factor.op == "E" and factor.args[1] == BASE else factor
    is_stated = body is not factor and body.op == "exp"
    exponent = body.args[0] if is_stated else _exponent_of_each(context, mean, product, outcome)
    if exponent is None or (whole := _as_one_mean(context, product, exponent, binder.point, outcome)) is None:
        return None
    joint, means = whole.conclusion.args
    if (same := _same_exponential(context, mean, joint)) is None or is_stated:
        return same and by_order(node("eq", mean, product), same, whole)
    if (each := binder.everywhere(node("eq", binder.at(means.args[0]), factor), level)) is None:
        return None
    alike = context.use(Cite.product_congruence, ROUTINE, each, **names_of(means), v=product.args[0])
    return alike and by_order(node("eq", mean, product), same, whole, alike)


def factorised(context: Context, goal: Term, level: int) -> Proof | None:
    """A mean of an exponential beside a product."""
    found = _products(goal) if is_order(goal) and ("factorised", goal) not in context.done else []
    means = [leaf for leaf in leaves(goal) if leaf.op == "E" and leaf.args[1] == BASE] if found else []
    if len(found) != 1 or len(means) != 1 or not any(independent_families(context, found[0].args[2])):
        return None
    inner = context.child(("factorised", goal))
    with context.budget.share(_WORK * level):
        if (equation := _equation(inner, means[0], found[0], level)) is not None:
            return by_arithmetic(inner, goal, ROUTINE, equation) or inner.prove_by([equation], goal, level)
    return None


def evenly(context: Context, goal: Term, level: int) -> Proof | None:
    """A product of means against an exponential, of which each factor gets an equal share."""
    if goal.op != "le" or _products(goal.args[0]) != [goal.args[0]] or goal.args[1].op != "exp":
        return None
    product, (exponent,) = goal.args[0], goal.args[1].args
    if any(part.op == "sum" for part in surface(exponent)) or all(part.op != "E" for part in product.subterms()):
        return None
    binder, share = typical(context, product), context.tidy(exponent / product.args[2])
    with context.budget.share(_WORK * level):
        if (each := binder.everywhere(binder.at(product.args[0]) <= node("exp", share), level)) is None:
            return None
        larger = binder.function(node("exp", share))
        below = context.use(Cite.product_monotone, ROUTINE, **names_of(product), v=larger)
        logs = below and context.use(Cite.product_logarithms, ROUTINE, **names_of(below.conclusion.args[1]))
        total = logs and linearise(context, logs.conclusion.args[1].args[0])
        same = total and by_arithmetic(context, node("eq", total.conclusion.args[0], exponent), ROUTINE, total)
        if each and below and logs and same:
            return by_order(
                goal, below, logs, Proof("congruence", node("same", logs.conclusion.args[1], goal.args[1]), [same])
            )
    return None
