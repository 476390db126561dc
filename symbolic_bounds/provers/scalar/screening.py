"""A quick look at sample points, to spare the search a claim that is plainly false."""

from functools import lru_cache

from ...language.definitions import expand
from ...language.terms import Term
from ..core.arithmetic import relevant
from ..core.building import is_transparent, leaves
from ..core.context import Context
from .planning import MAX_NAMES, is_numeric
from .sampling import Region, names_in


def _may_coincide(claim: Term) -> bool:
    """Sampling takes leaves to vary freely, which two sums, or two values of one function, may not do."""
    heads = [leaf.args[0] if leaf.op == "app" else leaf.op for leaf in leaves(claim) if not _is_variable(leaf)]
    return len(set(heads)) < len(heads)


def _is_variable(leaf: Term) -> bool:
    return leaf.op in ("E", "condexp") or (leaf.op == "app" and leaf.args[1].op in ("var", "num"))


def narrowed(context: Context, *about: Term) -> Context:
    """A context without the facts on other expectations and sums, which make points hard to draw."""
    kept, inner = set(leaves(*about)), context.child()
    for fact in context.known:
        if any(leaf not in kept and leaf.op != "app" for leaf in leaves(fact)) and fact.op not in ("finite", "defined"):
            inner.derived.add(fact)
    return inner


@lru_cache(maxsize=256)
def _region(facts: tuple[Term, ...], names: tuple[Term, ...]) -> Region:
    return Region(facts, names)


def plausible(context: Context, claim: Term) -> bool:
    """False only when some values that meet the known facts break the claim."""
    claim = expand(claim)
    points = claim.free & context.search.random_points
    nested = any(leaf.op == "E" and leaf.free & points for leaf in leaves(claim))
    if nested or not is_transparent(claim) or _may_coincide(claim):
        return True
    context.describe(claim)
    facts = tuple(filter(is_numeric, (proof.conclusion for proof in relevant(narrowed(context, claim), claim))))
    if len({name for term in (claim, *facts) for name in names_in(term)}) > MAX_NAMES:
        return True
    context.budget.spend(3)
    return _region(facts, names_in(claim)).allows(claim)
