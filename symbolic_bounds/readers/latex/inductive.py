"""A theorem's claim at an earlier index, as a hypothesis of the inductive step of its proof."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...language import notation
from ...language.binding import substitute
from ...language.errors import InputError
from ...language.sorts import INTEGER
from ...language.terms import Term, conjunction, variable
from ..declarations import as_integers
from .document.roles import Display
from .elaborate.setting import Setting
from .generality import may_hide
from .relations import Relation
from .syntax.hypotheses import Entry


def _at(claim: Relation, name: str, value: Term, given: Sequence[Term]) -> Term | None:
    """The claim at that value, under those of its hypotheses that are not in force as they stand."""
    step = claim.open_variants[0].step
    names = step.as_fact().variables
    old = [each for each in names if each.name == name and each.sort.is_numeric]
    is_moved = value.op != "var" or value.name != name
    # What is not read, or is read as one number, would stay behind at the old value.
    if len(old) != 1 or (is_moved and (claim.blobs or not claim.reach.is_portable or may_hide(names, name))):
        return None
    conditions = (substitute(each, {old[0]: value}) for each in step.given)
    premises, moved = [each for each in conditions if each not in given], substitute(step.claim, {old[0]: value})
    return notation.implies(conjunction(premises), moved) if premises else moved


def suppose(relation: Relation, claims: Sequence[tuple[Relation, Display]], display: Display, setting: Setting) -> None:
    """Adds the induction hypothesis to each reading of a step. `claims` are those that the text says to hold."""
    said = display.induction
    if said is None or said.value is None or len(claims) != 1 or not relation.variants:
        return
    ((claim, stated),) = claims
    others = claim.names - {said.name}
    is_same = all(display.context.name(key).since == stated.context.name(key).since for key in others)
    if not is_same or len(claim.open_variants) != 1 or claim.is_asymptotic:
        return
    for position, variant in enumerate(relation.variants):
        step = variant.step
        counts = {variable(each.name) for each in step.as_fact().variables if each.sort == INTEGER}
        try:
            value = setting.term(said.value)
            counts |= value.free if _is_count(claim, said.name) else set()
            step = replace(
                step,
                given=tuple(as_integers(each, counts) for each in step.given),
                claim=as_integers(step.claim, counts),
            )
            hypothesis = _at(claim, said.name, as_integers(value, counts), step.given)
        except InputError:
            return
        if hypothesis is not None:
            hypothesis = as_integers(hypothesis, counts)
            relation.variants[position] = replace(variant, step=replace(step, given=(*step.given, hypothesis)))
            relation.inferred = tuple(dict.fromkeys((*relation.inferred, hypothesis)))
            relation.sources[hypothesis] = Entry(said.value, said.value.place, is_inferred=True, quote=said.quote)


def _is_count(claim: Relation, name: str) -> bool:
    return variable(name, INTEGER) in claim.open_variants[0].step.as_fact().variables
