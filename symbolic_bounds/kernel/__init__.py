"""The proof checker and its axioms: the only code that can accept a proof."""
