"""Axioms of calculus."""

from ...language.statements import Fact

AXIOMS: tuple[Fact, ...] = ()
