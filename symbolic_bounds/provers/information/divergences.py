"""The facts that tie together divergences of different kinds and orders, and of laws that are built from others."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations

from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.signatures import DIVERGENCES
from ...language.terms import BASE, INFINITY, ONE, TWO, Term, node, number
from ..core.building import flipped, leaves, rewrite
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context

Facts = Iterator[Proof | None]

OF_LAWS = ("renyi", *DIVERGENCES)
MAX_LAWS_IN_TRIANGLES = 4
_SYMMETRY = {"TV": Cite.tv_symmetric, "hellinger2": Cite.hellinger_symmetric}
# Each of these is a function of the Rényi divergence of one order, by the fact named.
_AS_RENYI = {
    "KL": (ONE, Cite.renyi_one),
    "chi2": (TWO, Cite.chi2_renyi),
    "hellinger2": (number(Fraction(1, 2)), Cite.hellinger_renyi),
}
_OF_PRODUCTS = {  # of two laws, and of samples
    "renyi": (Cite.renyi_additive, Cite.renyi_additive_sample),
    "KL": (Cite.kl_additive, Cite.kl_additive_sample),
    "chi2": (Cite.chi2_additive, Cite.chi2_additive_sample),
    "hellinger2": (Cite.hellinger2_additive, Cite.hellinger2_additive_sample),
}
_PROCESSING = {
    "renyi": Cite.data_processing_divergence,
    "TV": Cite.data_processing_divergence,
    "KL": Cite.data_processing_kl,
    "chi2": Cite.data_processing_chi2,
    "hellinger2": Cite.data_processing_hellinger2,
}
_DEFINITIONS = {
    "renyi": (Cite.renyi_definition,),
    "TV": (Cite.tv_definition, Cite.tv_definition_mean),
    "KL": (Cite.kl_definition, Cite.kl_definition_mean),
    "chi2": (Cite.chi2_definition,),
    "hellinger2": (Cite.hellinger_definition,),
}
_BETWEEN = {
    ("KL", "TV"): (Cite.pinsker, Cite.bretagnolle_huber),
    ("KL", "chi2"): (Cite.kl_chi2,),
    ("KL", "hellinger2"): (Cite.hellinger_kl,),
    ("chi2", "TV"): (Cite.tv_chi2,),
    ("chi2", "hellinger2"): (Cite.kl_chi2, Cite.hellinger_kl),
    ("hellinger2", "TV"): (Cite.le_cam,),
    ("renyi", "hellinger2"): (Cite.hellinger_logarithm,),
    ("renyi", "TV"): (Cite.pinsker, Cite.bretagnolle_huber, Cite.le_cam),
}


def order_of(leaf: Term) -> Term:
    """Of the Rényi divergence or Sibson information to which a measure is related."""
    if leaf.op in ("renyi", "sibson"):
        return leaf.args[0]
    return INFINITY if leaf.op == "leakage" else _AS_RENYI[leaf.op][0] if leaf.op in _AS_RENYI else ONE


def by_orders(context: Context, name: Cite, orders: Sequence[Term], **values: Term) -> Facts:
    for low, high in permutations(dict.fromkeys(orders), 2):
        yield context.use(name, alpha=low, beta=high, **values)


def _mirrored_orders(context: Context, P: Term, Q: Term, pair: Sequence[Term], orders: list[Term]) -> Facts:
    """Skew symmetry turns divergences from Q to P into ones from P to Q, whose orders join the list."""
    for alpha in (leaf.args[0] for leaf in pair if leaf.op == "renyi" and leaf.args[1] == Q):
        if (skew := context.use(Cite.renyi_skew_symmetry, alpha=alpha, P=Q, Q=P)) is None:
            continue
        yield skew
        mirrored = 1 - alpha
        for other in orders:
            if other != mirrored and (equal := context.prove(node("eq", mirrored, other), OBVIOUS)):
                yield Proof("congruence", node("same", *(node("renyi", a, P, Q) for a in (mirrored, other))), [equal])
        orders.append(mirrored)


def _from_one_to_another(context: Context, P: Term, Q: Term, pair: Sequence[Term]) -> Facts:
    """`pair` has the divergences between P and Q in both directions."""
    ours = [leaf for leaf in pair if leaf.args[-2] == P or leaf.op in _SYMMETRY]
    kinds = {leaf.op for leaf in ours}
    for both, names in _BETWEEN.items():
        yield from (context.use(name, P=P, Q=Q) for name in names if kinds.issuperset(both))
    yield from (context.use(name, P=P, Q=Q) for kind, name in _SYMMETRY.items() if kind in kinds)
    if "renyi" in kinds:
        orders = [leaf.args[0] for leaf in ours if leaf.op == "renyi"]
        for kind, (order, name) in _AS_RENYI.items():
            if kind in kinds or ("TV" in kinds and kind != "chi2"):
                orders.append(order)
                yield context.use(name, P=P, Q=Q)
        yield from _mirrored_orders(context, P, Q, pair, orders)
        yield from by_orders(context, Cite.renyi_monotone, orders, P=P, Q=Q)


def _by_form(context: Context, leaf: Term) -> Facts:
    """Divergences of a law from itself, and of products, samples, images and Bernoulli laws."""
    P, Q = leaf.args[-2:]
    alpha, additive = order_of(leaf), _OF_PRODUCTS.get(leaf.op)
    if P == Q:
        yield context.use(Cite.renyi_self, P=P, alpha=alpha)
        yield from (context.use(name, P=P, Q=P) for _, name in _AS_RENYI.values() if leaf.op != "renyi")
        yield context.use(Cite.pinsker, P=P, Q=P) if leaf.op == "TV" else None
    elif additive and P.op == Q.op == "product_law":
        yield context.use(additive[0], P=P.args[0], U=P.args[1], Q=Q.args[0], V=Q.args[1], alpha=alpha)
    elif additive and P.op == Q.op == "power_law" and P.args[1] == Q.args[1]:
        yield context.use(additive[1], P=P.args[0], Q=Q.args[0], n=P.args[1], alpha=alpha)
    elif P.op == Q.op == "bernoulli" and leaf.op == "KL":
        yield context.use(Cite.kl_bernoulli, p=P.args[0], q=Q.args[0])
    elif P.op == Q.op == "law" and P.args[0] == Q.args[0]:
        yield context.use(_PROCESSING[leaf.op], T=P.args[0], P=P.args[1], Q=Q.args[1], alpha=alpha)


def _statistic(context: Context, part: Term, whole: Term) -> Term | None:
    """The function by which one law's variable comes from the other's."""
    if not part.op == whole.op == "law" or not part.args[1] == whole.args[1] == BASE:
        return None
    outcome, z = context.fresh("w", BASE.sort.domain), context.fresh("z", whole.sort.domain)
    value, source = (expand(law.args[0](outcome)) for law in (part, whole))
    pieces = {p: node("proj", z, data=k) for k, p in enumerate(source.args)} if source.op == "tuple" else {source: z}
    body = expand(replace(value, pieces))
    return None if outcome in body.free else bind(z, body)


def _processed(context: Context, measures: Sequence[Term]) -> Facts:
    """Data processing between the laws of variables, such as a marginal law and a joint one."""
    for low, high in permutations((leaf for leaf in measures if leaf.args[-1].op == "law"), 2):
        if low.op != high.op or low.args[:-2] != high.args[:-2]:
            continue
        pairs = list(zip(low.args[-2:], high.args[-2:], strict=True))
        T, other = (_statistic(context, *pair) for pair in pairs)
        if T is None or T != other:
            continue
        images = [context.use(Cite.image_of_law, V=part.args[0], U=whole.args[0], T=T) for part, whole in pairs]
        bound = context.use(_PROCESSING[low.op], T=T, P=high.args[-2], Q=high.args[-1], alpha=order_of(low))
        yield rewrite(bound, *(flipped(image) for image in images if image)) if bound and all(images) else None


def _stepping_stones(measures: Sequence[Term]) -> Iterator[Term]:
    """Divergences to bring in for a distance between products or images, since they are additive and it is not."""
    for leaf in (leaf for leaf in measures if leaf.op in _SYMMETRY and all(law.args for law in leaf.args)):
        for other in (other for other in measures if other.op in ("KL", "renyi")):
            yield from (node(other.op, *other.args[:-2], *laws) for laws in (leaf.args, leaf.args[::-1]))


def _triangles(context: Context, measures: Sequence[Term]) -> Facts:
    laws = list(dict.fromkeys(law for leaf in measures for law in leaf.args[-2:]))[:MAX_LAWS_IN_TRIANGLES]
    for three in combinations(laws, 3) if any(leaf.op == "TV" for leaf in measures) else ():
        if len({law.sort for law in three}) == 1:
            yield from (context.use(Cite.triangle_tv, P=P, Q=Q, R=R) for P, Q, R in permutations(three))


def definitions(context: Context, leaf: Term) -> Facts:
    """A divergence in terms of the density."""
    for fact in _DEFINITIONS[leaf.op]:
        yield context.use(fact, ROUTINE, P=leaf.args[-2], Q=leaf.args[-1], alpha=order_of(leaf))
    if leaf.op == "renyi" and leaf.args[0] == INFINITY:
        yield context.use(Cite.renyi_infinity, P=leaf.args[1], Q=leaf.args[2])


def among_laws(context: Context, seen: Sequence[Term]) -> Facts:
    measures = [leaf for leaf in seen if leaf.op in OF_LAWS]
    measures = list(dict.fromkeys([*measures, *_stepping_stones(measures)]))
    found = [proof for leaf in measures for proof in _by_form(context, leaf) if proof is not None]
    found += filter(None, (*_triangles(context, measures), *_processed(context, measures)))
    yield from found
    measures = [leaf for leaf in leaves(*measures, *(proof.conclusion for proof in found)) if leaf.op in OF_LAWS]
    for P, Q in dict.fromkeys(way for leaf in measures for way in permutations(leaf.args[-2:])):
        pair = [leaf for leaf in measures if set(leaf.args[-2:]) == {P, Q}]
        if P != Q and len(pair) > 1:
            yield from _from_one_to_another(context, P, Q, pair)
