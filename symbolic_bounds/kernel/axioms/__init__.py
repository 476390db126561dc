"""The textbook principles that are taken without proof."""

from ...language.statements import Fact
from . import (
    analysis,
    calculus,
    differential,
    divergences,
    information,
    linear,
    measure,
    normal_vectors,
    optimisation,
    probability,
    sums,
)

_MODULES = (
    calculus,
    sums,
    analysis,
    measure,
    probability,
    information,
    differential,
    divergences,
    linear,
    optimisation,
    normal_vectors,
)
AXIOMS: dict[str, Fact] = {axiom.name: axiom for module in _MODULES for axiom in module.AXIOMS}
