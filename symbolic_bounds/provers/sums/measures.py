"""Entropies, informations and divergences of variables in finite sets, as the means that define them."""

from ...kernel.proofs import Proof
from ...language.binding import bind
from ...language.definitions import expand
from ...language.terms import BASE, Term, apply, node
from ..core.building import combined
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from .masses import AT, Letters, finite_variables

_OF_TWO_LAWS = {"KL": Cite.kl_masses, "TV": Cite.tv_masses, "chi2": Cite.chi2_masses}
MEASURES = ("entropy", "information", "sibson", "leakage", *_OF_TWO_LAWS)


def _slot(function: Term) -> list[Term]:
    value = expand(apply(function, AT))
    return list(value.args) if value.op == "tuple" else [value]


def _entropy(values: list[Term]) -> Term:
    return node("entropy", bind(AT, node("tuple", *values)), bind(AT, node("tuple")))


def describe(context: Context, leaf: Term) -> None:
    """A variable in a finite set has a finite entropy, of at most the logarithm of the set's size."""
    inside = {value for slot in leaf.args for value in _slot(slot)}
    for letters in finite_variables(context):
        if letters.value in inside and context.first_time("alphabet", letters.value, letters.elements):
            context.add(context.use(Cite.entropy_size, OBVIOUS, letters.proof, **letters.names))


def _by_entropies(context: Context, leaf: Term, variables: list[Letters]) -> Proof | None:
    *slots, given = map(_slot, leaf.args)
    order = list(dict.fromkeys(letters.value for letters in variables))
    if not {value for slot in (*slots, given) for value in slot} <= set(order):
        return None
    context.describe(leaf)
    groups = [(1, slots[0] + given), (-1, given)]
    if leaf.op == "information":
        groups += [(1, slots[1] + given), (-1, slots[0] + slots[1] + given)]
    joint = [(sign, _entropy([value for value in order if value in group])) for sign, group in groups if group]
    if joint == [(1, leaf)]:
        return context.use(Cite.entropy_masses, ROUTINE, X=leaf.args[0])
    return context.prove(
        node("eq", leaf, combined("add", (each if sign > 0 else -each for sign, each in joint))), ROUTINE
    )


def as_masses(context: Context, leaf: Term) -> Proof | None:
    """One step towards a sum over masses."""
    variables = finite_variables(context)
    if leaf.op in ("entropy", "information"):
        return _by_entropies(context, leaf, variables)
    if leaf.op in ("sibson", "leakage"):
        listed = {letters.value: letters for letters in variables}
        source, output = (listed.get(expand(apply(slot, AT))) for slot in leaf.args[-2:])
        if source is None or output is None:
            return None
        names = {**source.names, "Y": leaf.args[-1], "T": output.elements, "size(T)": output.size}
        name = Cite.sibson_masses if leaf.op == "sibson" else Cite.leakage_masses
        return context.use(name, ROUTINE, **names, alpha=leaf.args[0])
    if leaf.op in _OF_TWO_LAWS and all(law.op == "law" and law.args[1] == BASE for law in leaf.args):
        values = [expand(apply(law.args[0], AT)) for law in leaf.args]
        for letters in (each for each in variables if each.value == values[1]):
            names = {**letters.names, "X": leaf.args[0].args[0], "Y": leaf.args[1].args[0]}
            return context.use(_OF_TWO_LAWS[leaf.op], ROUTINE, **names)
    return None
