"""Signs, finiteness and comparisons of divergences and informations, from the facts on those that are in sight."""

from ...kernel.proofs import Proof
from ...kernel.rules.information_terms import MEASURES, SHANNON, well_posed
from ...language.terms import BASE, ZERO, Term, node
from ..core.arithmetic import by_arithmetic, is_arithmetic, transitivity
from ..core.building import is_order, leaves
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..core.definedness import prepare
from .divergences import OF_LAWS, Facts, among_laws
from .sibson import OF_VARIABLES, among_variables, as_divergences, channel_of
from .transport import changes_of_measure

MAX_IN_SIGHT = 16
_BEYOND_SHANNON = (*OF_LAWS, *OF_VARIABLES)
_RELATED = (*MEASURES, "E", "esssup")
_DOMINATED = {
    "information": Cite.information_dominated,
    "sibson": Cite.sibson_dominated,
    "leakage": Cite.leakage_dominated,
}
_UPPER_BOUND = {"TV": Cite.tv_finite, "hellinger2": Cite.hellinger_finite}


def describe_range(context: Context, leaf: Term) -> None:
    for law in (arg for arg in leaf.args if arg.sort.kind == "law"):
        prepare(context, law, ROUTINE)
    if (premises := context.prove_all(well_posed(leaf), ROUTINE)) is not None:
        context.add(Proof("measure_range", node("le", ZERO, leaf), premises))
        if leaf.op in _UPPER_BOUND:
            context.add(context.use(_UPPER_BOUND[leaf.op], P=leaf.args[0], Q=leaf.args[1]))


def _in_sight(context: Context, goal: Term) -> list[Term]:
    """The measures and means of the goal, and of what was assumed or is an earlier result of the author's."""

    def is_stated(proof: Proof) -> bool:
        origin = proof.premises[0] if proof.rule == "logic" and proof.premises else proof
        return origin.rule == "assume" or (origin.rule == "fact" and origin.data[0] not in context.search.library)

    stated = [fact for fact, proof in context.known.items() if is_stated(proof) and is_arithmetic(fact)]
    return [leaf for leaf in leaves(goal, *stated) if leaf.op in _RELATED][:MAX_IN_SIGHT]


def _relate(context: Context, goal: Term) -> bool:
    """Adds the facts on what is in sight, once. True when there were any."""
    if not any(leaf.op in _RELATED for leaf in leaves(goal)):
        return False
    seen = _in_sight(context, goal)
    move = ("measures", frozenset(seen))
    if move in context.done or not any(leaf.op in (*_BEYOND_SHANNON, "information") for leaf in seen):
        return False
    context.done.add(move)
    found = list(filter(None, as_divergences(context, seen)))
    found += filter(None, changes_of_measure(context, goal, leaves(*seen, *(proof.conclusion for proof in found))))
    seen = leaves(*seen, *(proof.conclusion for proof in found))
    found += filter(None, (*among_laws(context, seen), *among_variables(context, seen)))
    statements = [proof.conclusion for proof in found]
    context.describe(*statements)
    for proof in found:
        context.add(proof)
    for leaf in (leaf for leaf in leaves(*statements) if leaf.op in SHANNON):
        context.prove(node("finite", leaf), ROUTINE)
    # Finiteness passes down a chain of bounds one link at a time.
    for fact in [fact for fact in context.known if is_order(fact)] * (3 if found else 0):
        context.signs.learn(fact)
    return bool(found)


def by_known_relations(context: Context, goal: Term, level: int) -> Proof | None:
    """Most claims about divergences are a step of arithmetic away from the library, so this comes early."""
    if not is_order(goal) or not any(leaf.op in _BEYOND_SHANNON for leaf in leaves(goal)) or not _relate(context, goal):
        return None
    return context.by_sign(goal) or transitivity(context, goal, level) or by_arithmetic(context, goal, ROUTINE)


def relations(context: Context, goal: Term, level: int) -> Facts:
    _relate(context, goal)
    yield from ()


def finite_divergence(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op != "finite" or goal.args[0].op not in (*_BEYOND_SHANNON, "information"):
        return None
    if not any(leaf.op in _BEYOND_SHANNON and leaf != goal.args[0] for leaf in _in_sight(context, goal)):
        return None
    inner = context.child()
    with context.budget.share(200):
        _relate(inner, goal)
    return inner.by_sign(goal)


def _dominated_by(context: Context, leaf: Term, P: Term, Q: Term) -> Proof | None:
    if leaf.op in ("KL", "chi2", "renyi") and leaf.args[-2:] == (P, Q):
        return context.use(
            Cite.renyi_dominated if leaf.op == "renyi" else Cite.kl_dominated, alpha=leaf.args[0], P=P, Q=Q
        )
    channel = channel_of(leaf)
    if channel is not None and Q.op == "product_law" and Q.args == tuple(node("law", side, BASE) for side in channel):
        return context.use(_DOMINATED[leaf.op], alpha=leaf.args[0], X=channel[0], Y=channel[1])
    return None


def domination(context: Context, goal: Term, level: int) -> Proof | None:
    """A law is dominated when a divergence of order one or more is finite."""
    known = leaves(*filter(is_arithmetic, context.known)) if goal.op == "dominated" else []
    proofs = (_dominated_by(context, leaf, *goal.args) for leaf in known)
    return next((proof for proof in proofs if proof is not None and proof.conclusion == goal), None)
