"""Changes of measure: what a divergence says of probabilities and means under its two laws."""

from collections.abc import Iterator, Sequence

from ...kernel.proofs import Proof
from ...language.terms import INFINITY, Term, node
from ..core.binders import binder_at
from ..core.building import is_order, leaves
from ..core.cited import Cite
from ..core.context import ROUTINE, SEARCH, Context
from ..core.instantiation import instances
from ..probability.generating import proxies
from .divergences import OF_LAWS, Facts, definitions, order_of

_BY_TWO_DENSITIES = {"TV": Cite.tv_definition_common, "hellinger2": Cite.hellinger_definition_common}
_OF_EVENTS = {
    "KL": (Cite.change_of_measure_kl,),
    "hellinger2": (Cite.hellinger_event,),
    "chi2": (Cite.change_of_measure_chi2_event,),
    "renyi": (Cite.change_of_measure_renyi, Cite.change_of_measure_infinity),
}


def _body(mean: Term) -> Term:
    return mean.args[0].args[0] if mean.args[0].op == "lam" else mean.args[0]


def _densities(*terms: Term) -> list[tuple[Term, ...]]:
    laws = (part.args[:2] for term in terms for part in term.subterms() if part.op == "density")
    return [pair for pair in dict.fromkeys(laws) if not any(law.loose for law in pair)]


def complement(context: Context, chance: Term, opposite: Term) -> Proof | None:
    """That a probability is one minus that of the opposite event, which is a term in the same bound point."""
    other = node("E", chance.args[0].with_args([node("indicator", opposite)]), chance.args[1])
    proof = None
    with context.budget.share(300):
        proof = context.child().prove(node("eq", chance, 1 - other), SEARCH)
    return proof


def _of_event(context: Context, goal: Term, leaf: Term, chance: Term) -> Facts:
    event = _body(chance).args[0]
    if event.op == "not":
        event = event.args[0]
        yield complement(context, chance, event)
    values = {"C": chance.args[0].with_args([event]), "P": leaf.args[-2], "Q": leaf.args[-1], "alpha": order_of(leaf)}
    binary = (Cite.data_processing_event,) if leaf.op == "KL" and any(p.op == "kl" for p in goal.subterms()) else ()
    yield from (context.use(name, ROUTINE, **values) for name in (Cite.tv_event, *_OF_EVENTS.get(leaf.op, ()), *binary))


def _constant_bounds(context: Context, function: Term) -> Iterator[tuple[Term, Term]]:
    """Numbers that the hypotheses may put on either side of a function."""
    lows, highs = [], []
    for fact in (fact for fact in context.known if fact.op == "forall" and not function.free.isdisjoint(fact.free)):
        for low, high in (part.args for part in fact.subterms() if part.op in ("le", "lt")):
            if high.loose and not low.loose:
                lows.append(low)
            elif low.loose and not high.loose:
                highs.append(high)
                lows += [-high] if low.op == "abs" else []
    yield from ((low, high) for low in lows[:2] for high in highs[:2])


def _of_function(context: Context, leaf: Term, function: Term, seen: Sequence[Term]) -> Facts:
    """For a function whose mean under the first law is in sight."""
    P, Q = leaf.args[-2:]
    if leaf.op == "renyi" and leaf.args[0] == INFINITY:
        yield context.use(Cite.change_of_measure_largest, g=function, P=P, Q=Q)
    elif leaf.op == "renyi":
        for other in (mean.args[0] for mean in seen if mean.op == "E" and mean.args[1] == Q):
            values = {"f": function, "g": other, "alpha": leaf.args[0], "P": P, "Q": Q}
            yield context.use(Cite.change_of_measure_holder, **values) if other != function else None
    if node("E", function, Q) in seen:
        binder = binder_at(context, node("E", function, Q)) if leaf.op == "KL" else None
        for body, proxy in proxies(binder) if binder else ():
            if binder is not None and binder.function(body) == function:
                yield context.use(Cite.transportation, f=function, v=proxy, P=P, Q=Q)
        yield context.use(Cite.change_of_measure_chi2, f=function, P=P, Q=Q) if leaf.op == "chi2" else None
        yield from (
            context.use(Cite.tv_mean, a=a, b=b, f=function, P=P, Q=Q) for a, b in _constant_bounds(context, function)
        )
    elif leaf.op == "chi2":
        yield context.use(Cite.change_of_measure_moment, f=function, P=P, Q=Q)


def _variational(context: Context, goal: Term, seen: Sequence[Term]) -> Facts:
    """Donsker–Varadhan, where the test function has to be found inside terms in random variables or a hypothesis."""
    tilted = [leaf for leaf in seen if leaf.op == "E" and _body(leaf).op == "exp"]
    if tilted and any(leaf.op == "KL" and leaf.args[0].op == "law" for leaf in seen):
        yield from instances(context, Cite.donsker_varadhan_variables, goal)
    if any(mean.args[1].op == "product_law" for mean in tilted) and any(leaf.op == "information" for leaf in seen):
        yield from instances(context, Cite.donsker_varadhan_information, goal)
    kinds = [leaf.op for leaf in leaves(goal)]
    general = (part for fact in context.known if fact.op == "forall" for part in fact.subterms())
    if "KL" in kinds and kinds.count("E") > 1 and any(part.op == "exp" for part in general):
        yield from instances(context, Cite.transportation, goal)


def changes_of_measure(context: Context, goal: Term, seen: Sequence[Term]) -> Facts:
    yield from _variational(context, goal, seen)
    densities = _densities(*(leaf for leaf in seen if leaf.op in ("E", "esssup")))
    for leaf in (leaf for leaf in seen if leaf.op in OF_LAWS):
        P, Q = leaf.args[-2:]
        if (P, Q) in densities:
            yield from definitions(context, leaf)
        for R in (R for first, R in densities if first == P and (Q, R) in densities):
            yield context.use(_BY_TWO_DENSITIES[leaf.op], P=P, Q=Q, R=R) if leaf.op in _BY_TWO_DENSITIES else None
        for mean in (mean for mean in seen if mean.op == "E" and mean.args[1] in (P, Q)):
            function, body = mean.args[0], _body(mean)
            if body.op == "indicator":
                yield from _of_event(context, goal, leaf, mean)
            elif body.op == "exp" and leaf.op == "KL" and mean.args[1] == Q:
                yield context.use(Cite.donsker_varadhan, g=function.with_args(body.args), P=P, Q=Q)
            elif mean.args[1] == P:
                yield from _of_function(context, leaf, function, seen)


def describe_density_mass(context: Context, leaf: Term) -> None:
    for P, Q in _densities(leaf.args[0]):
        if Q != leaf.args[1] or Q.op == "product_law" or not context.first_time("mass", P, Q):
            continue
        if mass := context.use(Cite.density_mass_dominated, P=P, Q=Q) or context.use(Cite.density_mass, P=P, Q=Q):
            context.describe(mass.conclusion)
            context.add(mass)


def reweighted(context: Context, goal: Term, level: int) -> Proof | None:
    """An expectation under P is one under Q, where the goal has the density of P."""
    means = [leaf for leaf in leaves(goal) if leaf.op == "E"] if is_order(goal) else []
    for P, Q in _densities(*means):
        for mean in (mean for mean in means if mean.args[1] == P and ("reweighted", mean) not in context.done):
            inner = context.child(("reweighted", mean))
            with context.budget.share(500 * level):
                moved = inner.use(Cite.change_of_measure, f=mean.args[0], P=P, R=Q)
                if proof := inner.prove_by([moved], goal, level):
                    return proof
    return None
