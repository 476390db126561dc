"""Ties together the divergences, Sibson informations and leakages that stand in a goal or in the hypotheses."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations

from ..kernel.measures import components
from ..kernel.proofs import Proof
from ..language.signatures import DIVERGENCES
from ..language.terms import BASE, INFINITY, ONE, TWO, ZERO, Term, node, number
from .arithmetic import is_arithmetic
from .building import is_order, leaves, restore, rewritten
from .context import OBVIOUS, ROUTINE, SEARCH, Context, describer, method, relater
from .dependence import of_outcome, slot
from .schemas import instances

Facts = Iterator[Proof | None]

OF_LAWS = ("renyi", *DIVERGENCES)
OF_VARIABLES = ("sibson", "leakage")
MAX_MEASURES = 8
# Each of these is a function of the Rényi divergence of one order, by the fact named.
_AS_RENYI = {
    "KL": (ONE, "renyi_one"),
    "chi2": (TWO, "chi2_renyi"),
    "hellinger2": (number(Fraction(1, 2)), "hellinger_renyi"),
}
_BETWEEN = {
    ("KL", "TV"): ("pinsker", "bretagnolle_huber"),
    ("KL", "chi2"): ("kl_chi2",),
    ("KL", "hellinger2"): ("hellinger_kl",),
    ("chi2", "TV"): ("tv_chi2",),
    ("chi2", "hellinger2"): ("kl_chi2", "hellinger_kl"),
    ("hellinger2", "TV"): ("le_cam",),
    ("renyi", "TV"): ("pinsker", "bretagnolle_huber", "le_cam"),
}
_SYMMETRIC = ("TV", "hellinger2")


@describer(*_SYMMETRIC)
def _bounded(context: Context, leaf: Term) -> None:
    name = "tv_finite" if leaf.op == "TV" else "hellinger_finite"
    context.add(context.use(name, P=leaf.args[0], Q=leaf.args[1]))


def _in_sight(context: Context, goal: Term) -> list[Term]:
    """The leaves of the goal, and of what was assumed or cited."""
    stated = [
        fact
        for fact, proof in context.known.items()
        if is_arithmetic(fact)
        and (proof.rule == "assume" or (proof.rule == "fact" and _is_the_authors(context, proof)))
    ]
    return leaves(goal, *stated)


def _is_the_authors(context: Context, instance: Proof) -> bool:
    return instance.data[0] not in context.search.library


def _order(leaf: Term) -> Term:
    return (
        leaf.args[0] if leaf.op in ("renyi", "sibson") else _AS_RENYI[leaf.op][0] if leaf.op in _AS_RENYI else INFINITY
    )


def _by_order(context: Context, name: str, orders: Sequence[Term], **values: Term) -> Facts:
    for low, high in permutations(dict.fromkeys(orders), 2):
        yield context.use(name, alpha=low, beta=high, **values)


def _one_pair(context: Context, P: Term, Q: Term, measures: Sequence[Term], with_means: bool) -> Facts:
    """The facts on divergences from P to Q; `measures` also has those from Q to P."""
    ours = [leaf for leaf in measures if leaf.args[-2] == P or leaf.op in _SYMMETRIC]
    kinds = {leaf.op for leaf in ours} | ({"TV"} if with_means else set())
    for both, names in _BETWEEN.items():
        yield from (context.use(name, P=P, Q=Q) for name in names if kinds.issuperset(both))
    if "renyi" in kinds and len(measures) + with_means > 1:
        orders = [_order(leaf) for leaf in ours if leaf.op != "TV"]
        hubs = {"KL", "hellinger2"} if "TV" in kinds else set()
        for kind in sorted((kinds | hubs) & _AS_RENYI.keys()):
            orders.append(_AS_RENYI[kind][0])
            yield context.use(_AS_RENYI[kind][1], P=P, Q=Q)
        for alpha in (leaf.args[0] for leaf in measures if leaf.op == "renyi" and leaf.args[1] == Q):
            orders += [context.normal_form.tidy(1 - alpha)] if context.prove(alpha < 1, ROUTINE) else []
            yield context.use("renyi_skew_symmetry", alpha=alpha, P=Q, Q=P)
            yield from _same_order(context, 1 - alpha, orders, P, Q)
        yield from _by_order(context, "renyi_monotone", orders, P=P, Q=Q)


def _same_order(context: Context, order: Term, others: Sequence[Term], P: Term, Q: Term) -> Facts:
    for other in others:
        if other != order and (equal := context.prove(node("eq", order, other), OBVIOUS)):
            yield Proof("congruence", node("same", *(node("renyi", a, P, Q) for a in (order, other))), [equal])


def _of_means(context: Context, P: Term, Q: Term, measures: Sequence[Term], means: Sequence[Term]) -> Facts:
    """Changes of measure from P to Q."""
    ours = [leaf for leaf in measures if leaf.args[-2:] == (P, Q)]
    for function in dict.fromkeys(mean.args[0] for mean in means if mean.args[0].op == "lam"):
        body, shared = function.args[0], {node("E", function, P), node("E", function, Q)} <= set(means)
        for leaf in ours:
            if body.op == "indicator":
                values = {"C": function.with_args(body.args), "P": P, "Q": Q}
                yield context.use("tv_event", **values)
                yield from (
                    context.use(name, alpha=_order(leaf) if leaf.op != "TV" else ONE, **values)
                    for name in _OF_EVENTS.get(leaf.op, ())
                )
            elif body.op == "exp" and leaf.op == "KL" and node("E", function, Q) in means:
                yield context.use("donsker_varadhan", g=function.with_args(body.args), P=P, Q=Q)
            elif shared:
                yield from _of_function(context, function, leaf)


_OF_EVENTS = {
    "KL": ("data_processing_event", "change_of_measure_kl"),
    "chi2": ("change_of_measure_chi2_event",),
    "renyi": ("change_of_measure_renyi", "change_of_measure_infinity"),
}


def _constant_bounds(context: Context, function: Term) -> Iterator[tuple[Term, Term]]:
    """Numbers that the hypotheses may put on either side of a function."""
    lows, highs = [], []
    for fact in context.known:
        body = fact.args[0].args[0] if fact.op == "forall" and not function.free.isdisjoint(fact.free) else fact
        for part in body.subterms() if body is not fact else ():
            if part.op in ("le", "lt") and part.args[0].loose != part.args[1].loose:
                low, high = part.args
                lows += [-high] if low.op == "abs" else [] if low.loose else [low]
                highs += [] if high.loose else [high]
    yield from ((low, high) for low in lows[:2] for high in highs[:2] if not low.loose)


def _of_function(context: Context, function: Term, leaf: Term) -> Facts:
    values = {"f": function, "P": leaf.args[-2], "Q": leaf.args[-1]}
    if leaf.op == "chi2":
        yield context.use("change_of_measure_chi2", **values)
    for low, high in _constant_bounds(context, function):
        yield context.use("tv_mean", a=low, b=high, **values)


def _definitions(context: Context, leaf: Term) -> Facts:
    values = {"P": leaf.args[-2], "Q": leaf.args[-1], "alpha": leaf.args[0]}
    name = {"hellinger2": "hellinger"}.get(leaf.op, leaf.op.lower())
    for fact in (f"{name}_definition", f"{name}_definition_mean", f"{name}_infinity"):
        yield context.use(fact, **values)


def _by_form(context: Context, leaf: Term) -> Facts:
    """Divergences of a law from itself, and of products, samples, images and Bernoulli laws."""
    P, Q = leaf.args[-2:]
    prefix, values = leaf.op.lower(), {"alpha": leaf.args[0]}
    if P == Q:
        yield context.use("renyi_self", P=P, alpha=ONE if leaf.op == "TV" else _order(leaf))
        names = (
            {"TV": ("renyi_one", "pinsker"), "renyi": ()}.get(leaf.op)
            if leaf.op not in _AS_RENYI
            else _AS_RENYI[leaf.op][1:]
        )
        yield from (context.use(name, P=P, Q=P) for name in names or ())
    elif P.op == Q.op == "product_law":
        yield context.use(f"{prefix}_additive", P=P.args[0], U=P.args[1], Q=Q.args[0], V=Q.args[1], **values)
    elif P.op == Q.op == "power_law" and P.args[1] == Q.args[1]:
        yield context.use(f"{prefix}_additive_sample", P=P.args[0], Q=Q.args[0], n=P.args[1], **values)
    elif P.op == Q.op == "bernoulli":
        yield context.use(f"{prefix}_bernoulli", p=P.args[0], q=Q.args[0])
    elif P.op == Q.op == "law" and P.args[0] == Q.args[0]:
        name = "data_processing_divergence" if leaf.op in ("renyi", "TV") else f"data_processing_{prefix}"
        order = leaf.args[0] if leaf.op == "renyi" else ONE
        yield context.use(name, T=P.args[0], P=P.args[1], Q=Q.args[1], alpha=order)


def _among_laws(context: Context, seen: Sequence[Term]) -> Facts:
    measures = [leaf for leaf in seen if leaf.op in OF_LAWS][:MAX_MEASURES]
    formed = [proof for leaf in measures for proof in _by_form(context, leaf) if proof is not None]
    yield from formed
    measures = [leaf for leaf in leaves(*measures, *(proof.conclusion for proof in formed)) if leaf.op in OF_LAWS]
    laws = list(dict.fromkeys(law for leaf in measures for law in leaf.args[-2:]))
    kinds = {leaf.op for leaf in measures}
    triangles = [three for three in combinations(laws[:4], 3) if len({law.sort for law in three}) == 1]
    for P, Q, R in (way for three in triangles if "TV" in kinds for way in permutations(three)):
        yield context.use("tv_metric", P=P, Q=Q, R=R)
    for P, Q in permutations(laws, 2):
        pair = [leaf for leaf in measures if set(leaf.args[-2:]) == {P, Q}]
        means = [leaf for leaf in seen if leaf.op in ("E", "esssup") and leaf.args[1] in (P, Q)]
        if not pair:
            continue
        if any(part.op == "density" for mean in means for part in mean.subterms()):
            yield from (proof for leaf in pair if leaf.args[-2] == P for proof in _definitions(context, leaf))
        changes = [proof for proof in _of_means(context, P, Q, pair, [m for m in means if m.op == "E"]) if proof]
        yield from changes
        with_distance = any(leaf.op == "TV" for leaf in leaves(*(proof.conclusion for proof in changes)))
        with_distance |= "TV" in kinds and bool(triangles)
        yield from _one_pair(context, P, Q, pair, with_distance)
        if len(pair) > 1 or with_distance:
            yield context.use("tv_symmetric", P=P, Q=Q) if with_distance or "TV" in kinds else None
            yield context.use("hellinger_symmetric", P=P, Q=Q) if "hellinger2" in kinds else None


def _channel(leaf: Term) -> tuple[Term, Term] | None:
    """The input and the output of an information without a condition."""
    if leaf.op in OF_VARIABLES:
        return leaf.args[-2], leaf.args[-1]
    groups = [components(group) for group in leaf.args] if leaf.op == "information" else []
    if not groups or groups[2] or not (groups[0] and groups[1]):
        return None
    first, second = (of_outcome(group[0]) if len(group) == 1 else slot(group) for group in groups[:2])
    return first, second


def _among_variables(context: Context, seen: Sequence[Term]) -> Facts:
    measures = [leaf for leaf in seen if leaf.op in OF_VARIABLES][:MAX_MEASURES]
    if not measures:
        return
    with_shannon = any(leaf.op in ("entropy", "information") for leaf in seen)
    orders = list(dict.fromkeys([*map(_order, measures), *([ONE] if with_shannon else [])]))
    channels = list(dict.fromkeys(leaf.args[-2:] for leaf in measures))
    for X, Y in channels:
        bounds = [
            p
            for fact in list(context.known)
            if fact.op == "alphabet"
            if (p := context.use("leakage_alphabet", OBVIOUS, X=X, Y=Y, M=fact.args[1]))
        ]
        yield from bounds
        wanted = [*orders, *([INFINITY] if bounds else [])]
        if INFINITY in wanted:
            yield context.use("leakage_as_sibson", X=X, Y=Y)
        if ONE in wanted:
            yield context.use("sibson_one", X=X, Y=Y)
        yield from _by_order(context, "sibson_monotone", wanted, X=X, Y=Y)
        if any(fact.op == "independent" or (fact.op == "eq" and ZERO in fact.args) for fact in context.known):
            yield from (context.use("sibson_independent", alpha=order, X=X, Y=Y) for order in orders)
        for leaf in (leaf for leaf in seen if leaf.op == "renyi" and leaf.args[2].op == "product_law"):
            if leaf.args[2].args[1].sort.domain == node("law", Y, BASE).sort.domain:
                yield context.use("sibson_least", alpha=leaf.args[0], X=X, Y=Y, Q=leaf.args[2].args[1])
    for (X, Z), (U, V) in permutations(channels, 2):
        for order in orders:
            if X != U:
                yield context.use("data_processing_sibson", alpha=order, X=X, Y=U, Z=Z)
            if Z != V:
                yield context.use("data_processing_sibson", alpha=order, X=U, Y=V, Z=Z)


def _across(context: Context, goal: Term, seen: Sequence[Term]) -> Facts:
    """Mutual information as a divergence, and the variational bounds that need their terms matched."""
    products = [
        law
        for leaf in seen
        for law in leaf.args
        if law.op == "product_law" and all(part.op == "law" for part in law.args)
    ]
    for leaf in (leaf for leaf in seen if leaf.op == "information" and products):
        if (channel := _channel(leaf)) is not None:
            yield context.use("information_as_divergence", X=channel[0], Y=channel[1])
    if not any(leaf.op in ("KL", "information") for leaf in seen):
        return
    if any(leaf.op == "E" and leaf.args[0].op == "lam" and leaf.args[0].args[0].op == "exp" for leaf in seen):
        if any(leaf.op == "KL" and leaf.args[0].op == "law" for leaf in seen):
            yield from instances(context, "donsker_varadhan_variables", goal)
        if products:
            yield from instances(context, "donsker_varadhan_information", goal)
    if any(fact.op == "forall" and any(part.op == "exp" for part in fact.subterms()) for fact in context.known):
        if sum(leaf.op == "E" for leaf in leaves(goal)) > 1 and any(leaf.op == "KL" for leaf in leaves(goal)):
            yield from instances(context, "transportation", goal)


def _relate(context: Context, goal: Term) -> None:
    seen = _in_sight(context, goal)
    wanted = (*OF_LAWS, *OF_VARIABLES, "information")
    key = ("divergences", frozenset(leaf for leaf in seen if leaf.op in (*wanted, "entropy", "E")))
    if key in context.done or not any(leaf.op in wanted for leaf in seen):
        return
    context.done.add(key)
    found = [proof for proof in _across(context, goal, seen) if proof is not None]
    seen = leaves(*seen, *(proof.conclusion for proof in found))
    found += [proof for proof in (*_among_laws(context, seen), *_among_variables(context, seen)) if proof is not None]
    for proof in found:
        context.describe(proof.conclusion)
        context.add(proof)
    # Finiteness passes down a chain of bounds one link at a time.
    for fact in [fact for fact in context.known if is_order(fact) or fact.op == "same"] * (3 if found else 0):
        context.signs.learn(fact)


@relater(SEARCH, 10)
def relations(context: Context, goal: Term, level: int) -> Facts:
    if any(leaf.op in (*OF_LAWS, *OF_VARIABLES, "E", "esssup", "information") for leaf in leaves(goal)):
        _relate(context, goal)
    yield from ()


@method(ROUTINE, 24)
def finite_divergence(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "finite" or goal.args[0].op not in (*OF_LAWS, *OF_VARIABLES, "information"):
        return None
    if not any(leaf.op in (*OF_LAWS, *OF_VARIABLES) and leaf != goal.args[0] for leaf in _in_sight(context, goal)):
        return None
    inner = context.child()
    with context.budget.share(200):
        _relate(inner, goal)
    return inner.by_sign(goal)


@method(ROUTINE, 34)
def domination(context: Context, goal: Term, level: int) -> Proof | None:
    """A law is dominated when a divergence of order one or more is finite."""
    if goal.op != "dominated":
        return None
    P, Q = goal.args
    for leaf in leaves(*(fact for fact in context.known if is_arithmetic(fact))):
        proof, channel = None, _channel(leaf)
        if leaf.op in ("KL", "chi2", "renyi") and leaf.args[-2:] == goal.args:
            proof = context.use(
                "renyi_dominated" if leaf.op == "renyi" else "kl_dominated", alpha=leaf.args[0], P=P, Q=Q
            )
        elif (
            channel is not None
            and Q.op == "product_law"
            and Q.args == tuple(node("law", side, BASE) for side in channel)
        ):
            proof = context.use(f"{leaf.op}_dominated", alpha=leaf.args[0], X=channel[0], Y=channel[1])
        if proof is not None and proof.conclusion == goal:
            return proof
    return None


@describer("E")
def _density_mass(context: Context, leaf: Term) -> None:
    function, Q = leaf.args
    for P in dict.fromkeys(part.args[0] for part in function.subterms() if part.op == "density" and part.args[1] == Q):
        if not P.loose and Q.op != "product_law" and ("mass", P, Q) not in context.done:
            context.done.add(("mass", P, Q))
            if mass := context.use("density_mass_dominated", P=P, Q=Q) or context.use("density_mass", P=P, Q=Q):
                context.describe(mass.conclusion)
                context.add(mass)


@method(SEARCH, 49)
def reweighted(context: Context, goal: Term, level: int) -> Proof | None:
    """An expectation under P is one under Q, where the goal has the density of P."""
    if not is_order(goal):
        return None
    means = [leaf for leaf in leaves(goal) if leaf.op == "E"]
    densities = dict.fromkeys(part.args[:2] for mean in means for part in mean.subterms() if part.op == "density")
    for P, Q in (laws for laws in densities if not any(law.loose for law in laws)):
        for mean in (mean for mean in means if mean.args[1] == P and ("reweighted", mean) not in context.done):
            inner = context.child()
            inner.done.add(("reweighted", mean))
            with context.budget.share(500 * level):
                moved = inner.use("change_of_measure", f=mean.args[0], P=P, R=Q)
                proof = moved and inner.prove(rewritten(goal, moved), level)
                if moved and proof:
                    return restore(goal, proof, moved)
    return None
