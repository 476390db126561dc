"""Rewrites with equations between points of a space, which arithmetic cannot use."""

from ...kernel.proofs import Proof
from ...language.definitions import expand
from ...language.sorts import carrier, is_space
from ...language.terms import ONE, Term, node
from ..core.building import by_order, congruence, flipped, is_order
from ..core.cited import Cite
from ..core.context import ROUTINE, Context


def _is_between_points(fact: Term) -> bool:
    is_symmetry = fact.op == "eq" and fact.args[0].op == "transpose"
    return (
        fact.op == "eq"
        and not is_symmetry
        and not fact.args[0].sort.is_numeric
        and is_space(carrier(fact.args[0].sort))
    )


def equal_points(context: Context, goal: Term, level: int) -> Proof | None:
    equations = [proof for fact, proof in context.known.items() if _is_between_points(fact)] if is_order(goal) else []
    parts = set(goal.subterms()) if equations else set()
    for equation in (way for proof in equations for way in (proof, flipped(proof))):
        if equation.conclusion.args[0] in parts and (shown := context.prove_by([equation], goal, ROUTINE)):
            return shown
    return None


def describe_coordinate(context: Context, leaf: Term) -> None:
    """A number that is read from an entry of a slice, where the entry is a vector or a point, or from its image."""
    for entry in (part for arg in leaf.args for part in (arg, *(arg.args if arg.op == "app" else ()))):
        if entry.op == "app" and entry.args[0].op == "slice" and not entry.sort.is_numeric:
            (whole, first, last), index = entry.args[0].args, entry.args[1]
            position = index if first == ONE else context.normal_form.tidy(expand(first + index - 1))
            equation = context.use(Cite.slice_entry, ROUTINE, s=whole, a=first, b=last, k=index, i=position)
            if equation and (itself := context.by_sign(node("defined", leaf))):
                same = congruence(leaf, equation)
                context.add(by_order(node("eq", *same.conclusion.args), same, itself))
