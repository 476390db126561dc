"""Axioms of probability."""

from ...language.statements import Fact

AXIOMS: tuple[Fact, ...] = ()
