"""Axioms of divergences."""

from ...language.statements import Fact

AXIOMS: tuple[Fact, ...] = ()
