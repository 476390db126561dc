"""Axioms of analysis."""

from ...language.statements import Fact

AXIOMS: tuple[Fact, ...] = ()
