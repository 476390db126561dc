"""Entries of slices, and the finiteness of vectors that are given by a formula."""

from collections.abc import Iterator

from ...kernel.membership import plainly_finite
from ...kernel.proofs import Proof
from ...language.binding import replace
from ...language.definitions import expand
from ...language.sorts import carrier, is_space
from ...language.terms import ONE, Term, node
from ..core.building import by_logic, generalise
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..core.instantiation import specialise

_HOLDERS = ("slice", "app", "tuple")


def describe_entry(context: Context, leaf: Term) -> None:
    head, index = leaf.args
    if head.op == "slice":
        whole, first, last = head.args
        position = index if first == ONE else context.normal_form.tidy(expand(first + index - 1))
        # An identity: among the known facts, arithmetic would describe their slices in turn.
        counted = Context(context.search).prove(node("eq", position, first + index - 1), ROUTINE)
        context.add(
            counted and context.use(Cite.slice_entry, ROUTINE, counted, s=whole, a=first, b=last, k=index, i=position)
        )


def _formulas(term: Term) -> Iterator[Term]:
    if term.op == "lam" and is_space(carrier(term.sort)) and not plainly_finite(term):
        yield term
    elif term.op in _HOLDERS:
        for part in term.args:
            yield from _formulas(part)


def finite_formula(context: Context, goal: Term, level: int) -> Proof | None:
    """Proves finiteness for an arbitrary sequence or function, then puts in the one that a formula gives."""
    if goal.op == "finite" and goal.args[0].op == "law" and goal.args[0].args[0].sort.result.kind == "function":
        return context.use(Cite.image_is_law, ROUTINE, T=goal.args[0].args[0], P=goal.args[0].args[1])
    formulas = dict.fromkeys(_formulas(goal.args[0])) if goal.op == "finite" else {}
    if not formulas:
        return None
    names = {formula: context.fresh("s", carrier(formula.sort)) for formula in formulas}
    general = replace(goal, names)
    if not plainly_finite(general.args[0]):
        return None
    proof = by_logic(general)
    for name in reversed(names.values()):
        proof = generalise(name, proof)
    return specialise(context, proof, names, max(level, ROUTINE))
