"""The facts that tie Sibson informations and maximal leakages to one another, and to Shannon's measures."""

from collections.abc import Sequence
from itertools import permutations

from ...kernel.rules.information_terms import SHANNON, components
from ...language.terms import BASE, INFINITY, ONE, ZERO, Term, node
from ..core.building import by_order
from ..core.cited import Cite
from ..core.context import OBVIOUS, Context
from .dependence import as_one
from .divergences import Facts, by_orders, order_of

OF_VARIABLES = ("sibson", "leakage")
Channel = tuple[Term, ...]  # an input and an output


def channel_of(leaf: Term) -> Channel | None:
    """Of an information without a condition."""
    if leaf.op in OF_VARIABLES:
        return leaf.args[-2:]
    groups = [components(group) for group in leaf.args] if leaf.op == "information" else []
    return (as_one(groups[0]), as_one(groups[1])) if groups and groups[0] and groups[1] and not groups[2] else None


def _one_channel(context: Context, X: Term, Y: Term, orders: Sequence[Term], seen: Sequence[Term]) -> Facts:
    for size in [fact.args[1] for fact in context.known if fact.op == "alphabet"]:
        yield context.use(Cite.leakage_alphabet, OBVIOUS, X=X, Y=Y, M=size)
    if INFINITY in orders:
        yield context.use(Cite.leakage_as_sibson, X=X, Y=Y)
    if ONE in orders:
        yield context.use(Cite.sibson_one, X=X, Y=Y)
    yield from by_orders(context, Cite.sibson_monotone, orders, X=X, Y=Y)
    if any(fact.op == "independent" or (fact.op == "eq" and ZERO in fact.args) for fact in context.known):
        yield from (context.use(Cite.sibson_independent, alpha=order, X=X, Y=Y) for order in orders)
    for alpha, joint, product in (leaf.args for leaf in seen if leaf.op == "renyi"):
        is_ours = joint.op == "law" and product.op == "product_law" and product.args[0] == node("law", X, BASE)
        if is_ours and product.args[1].sort == node("law", Y, BASE).sort:
            yield context.use(Cite.sibson_least, alpha=alpha, X=X, Y=Y, Q=product.args[1])


def _cascades(context: Context, channels: Sequence[Channel], orders: Sequence[Term]) -> Facts:
    """From (U, V) to (X, Z): first the output is processed, and then the input."""
    for (X, Z), (U, V) in permutations(channels, 2):
        for order in orders:
            if Z != V:
                yield context.use(Cite.data_processing_sibson, alpha=order, X=U, Y=V, Z=Z)
            if X != U:
                yield context.use(Cite.data_processing_sibson, alpha=order, X=X, Y=U, Z=Z)


def among_variables(context: Context, seen: Sequence[Term]) -> Facts:
    measures = [leaf for leaf in seen if leaf.op in OF_VARIABLES]
    if not measures:
        return
    narrow = [as_one(components(fact.args[0])) for fact in context.known if fact.op == "alphabet"]
    orders = [*map(order_of, measures), *([ONE] if any(leaf.op in SHANNON for leaf in seen) else [])]
    orders = list(dict.fromkeys([*orders, *([INFINITY] if narrow else [])]))
    channels = [leaf.args[-2:] for leaf in measures]
    channels += [(X, middle) for X, Y in channels for middle in narrow if middle not in (X, Y)]
    channels = list(dict.fromkeys(channels))
    for X, Y in channels:
        yield from _one_channel(context, X, Y, orders, seen)
    yield from _cascades(context, channels, orders)


def _under_joint_law(context: Context, divergence: Term, seen: Sequence[Term]) -> Facts:
    """A mean of a function of two variables, where the same function is averaged over independent copies."""
    joint, apart = divergence.args
    for mean in (leaf for leaf in seen if leaf.op == "E" and leaf.args[1] == apart):
        pushed = context.use(Cite.pushforward, h=mean.args[0], T=joint.args[0], P=BASE)
        if pushed and pushed.conclusion.args[1] in seen and context.add(pushed):
            defined = context.by_sign(node("defined", pushed.conclusion.args[1]))
            yield defined and by_order(node("eq", *pushed.conclusion.args), pushed, defined)


def as_divergences(context: Context, seen: Sequence[Term]) -> Facts:
    """Mutual information, where the product of its two laws is in sight."""
    products = {law.args for leaf in seen for law in leaf.args if law.op == "product_law"}
    for channel in (channel_of(leaf) for leaf in seen if leaf.op == "information"):
        if channel is not None and tuple(node("law", side, BASE) for side in channel) in products:
            equation = context.use(Cite.information_as_divergence, X=channel[0], Y=channel[1])
            yield equation
            yield from _under_joint_law(context, equation.conclusion.args[1], seen) if equation else ()
        elif channel is not None:
            for first, output in sorted(products, key=lambda laws: laws[1].key):
                if first == node("law", channel[0], BASE) and output.sort == node("law", channel[1], BASE).sort:
                    yield context.use(Cite.information_least, X=channel[0], Y=channel[1], Q=output)
