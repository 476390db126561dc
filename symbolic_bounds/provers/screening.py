"""A quick look at sample points, to spare the search a claim that is plainly false."""

from ..language.definitions import expand
from ..language.terms import Term
from .building import is_transparent, leaves
from .context import Context
from .planning import scope_for


def _may_coincide(claim: Term) -> bool:
    """Sampling takes leaves to vary freely, which two sums, or two values of one function, may not do."""
    heads = [leaf.args[0] if leaf.op == "app" else leaf.op for leaf in leaves(claim) if not _is_variable(leaf)]
    return len(set(heads)) < len(heads)


def _is_variable(leaf: Term) -> bool:
    return leaf.op in ("E", "condexp") or (leaf.op == "app" and leaf.args[1].op in ("var", "num"))


def plausible(context: Context, claim: Term) -> bool:
    """False only when some values that meet the known facts break the claim."""
    claim = expand(claim)
    points = claim.free & context.search.random_points
    nested = any(leaf.op == "E" and leaf.free & points for leaf in leaves(claim))
    if nested or not is_transparent(claim) or _may_coincide(claim):
        return True
    context.describe(claim)
    scope = scope_for(context, claim)
    return scope is None or scope.region.allows(claim)
