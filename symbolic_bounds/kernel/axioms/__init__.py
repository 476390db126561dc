"""The textbook principles that are taken without proof."""

from ...language.statements import Fact
from . import information, measure, sums

AXIOMS: dict[str, Fact] = {
    axiom.name: axiom
    for module in (
        measure,
        information,
        sums,
    )
    for axiom in module.AXIOMS
}
